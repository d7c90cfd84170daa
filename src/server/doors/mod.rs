//! The ways into the server. A door frames input and renders output, and does nothing else.

pub(crate) mod kgp;
pub(crate) mod listener;
pub(crate) mod socket;
