//! Computer players.

pub(crate) mod solver;
