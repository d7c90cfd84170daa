//! The line protocol.

pub(crate) mod drawing;
