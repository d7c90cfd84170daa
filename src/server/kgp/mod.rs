//! The Kalah Game Protocol, as an adapter onto the same tables.

use std::net::SocketAddr;

use super::connection::Socket;
use super::hub::Hub;

pub(super) fn spawn(_hub: &Hub, _socket: impl Socket, _peer: SocketAddr) {}
