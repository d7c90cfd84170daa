//! The flags for a new game that `connect` and `local` share.

use std::sync::Arc;

use serde_json::Value;

use crate::games::GameSpec;
use crate::protocol::GameRequest;
use crate::table::{Side, TimeControl};

#[derive(Debug, clap::Args)]
#[group(id = "terms")]
pub(super) struct TermsArgs {
    /// As in oware or kalah:pits=8
    #[arg(long)]
    game: Option<GameSpec>,
    /// Minutes for the game + seconds for each move, as in 5+3; on a server also days, as in 3d
    #[arg(long)]
    clock: Option<TimeControl>,
    /// Your side: south, who moves first, north or random
    #[arg(long, value_parser = parse_side)]
    side: Option<Side>,
    /// No hints, and no move is taken back
    #[arg(long)]
    serious: bool,
    /// Start from this position, as 'replay --json' prints it
    #[arg(long, value_name = "JSON", value_parser = parse_position)]
    position: Option<Arc<Value>>,
}

impl TermsArgs {
    pub(super) fn request(&self) -> GameRequest {
        let (side, serious, position) = (self.side, self.serious, self.position.clone());
        GameRequest { side, serious, position, ..GameRequest::new(self.game, self.clock) }
    }
}

fn parse_side(typed: &str) -> Result<Side, &'static str> {
    typed.parse().map_err(|_| "A side is south, north or random.")
}

fn parse_position(typed: &str) -> Result<Arc<Value>, &'static str> {
    serde_json::from_str(typed).map_err(|_| "A position is JSON, as 'replay --json' prints it.")
}
