//! The ways into the server. A door frames input for a peer, and renders the peer's events.

pub(crate) mod kgp;
pub(crate) mod listener;
pub(crate) mod metrics;
mod socket;
pub(crate) mod tcp;
