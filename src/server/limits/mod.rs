//! What one connection, and one address, may use.

pub(super) mod bucket;
pub(super) mod connection;
pub(super) mod gate;
