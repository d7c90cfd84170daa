//! The ways into the server. A door frames input for a peer, and renders the peer's events.

mod foreign;
pub(crate) mod kgp;
pub(crate) mod listener;
pub(crate) mod metrics;
mod socket;
pub(crate) mod tcp;
