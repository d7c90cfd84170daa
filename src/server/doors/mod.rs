//! The ways into the server. A door frames input for a peer, and renders the peer's events.

mod admission;
pub(crate) mod foreign;
pub(crate) mod kgp;
mod line_socket;
pub(crate) mod listener;
pub(crate) mod metrics;
mod socket;
pub(crate) mod tcp;
pub(crate) mod tls;
pub(crate) mod web;

pub(super) use admission::Refusals;
