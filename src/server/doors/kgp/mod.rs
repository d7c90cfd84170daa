//! The Kalah Game Protocol in freeplay mode, as an adapter onto the same tables.
//!
//! To the lobby and the sessions an agent is a person like any other. `line` reads and writes the
//! protocol's lines, `dialogue` is the conversation as a state machine without I/O, and `agent`
//! is the task that joins it to a socket and keeps it supplied with games.

mod agent;
mod board;
mod dialogue;
pub(crate) mod line;
pub(crate) mod naming;

use std::net::SocketAddr;

use tokio_util::task::TaskTracker;
use tracing::Instrument;

use crate::games::GameSpec;
use crate::server::hub::Server;
use crate::server::peer::Socket;

/// The way in for agents, and what they share.
#[derive(Clone)]
pub(crate) struct Door {
    server: Server,
    game: GameSpec,
    /// Holds a token for each agent that is playing the bot.
    sparring: TaskTracker,
}

impl Door {
    pub(crate) fn new(server: Server) -> Self {
        let game = board::playable(server.shared.config.game);
        Self { server, game, sparring: TaskTracker::new() }
    }

    pub(crate) fn spawn(&self, socket: impl Socket, peer: SocketAddr) {
        self.server.spawn(|id| {
            let span = tracing::debug_span!("agent", id = id.0, %peer);
            agent::serve(self.clone(), id, socket, peer).instrument(span)
        });
    }
}
