//! `mancala hint`: the engine's move.

use anyhow::{Context, ensure};
use serde::Serialize;
use smol_str::SmolStr;

use super::{BudgetArgs, rounded};
use crate::cli::offline::{PositionArgs, wrapped_error};
use crate::engine::{self, Advice, Analysis, Evaluation};
use crate::games::{Seat, SeatNames};
use crate::text::drawing;

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala hint 3 6                  after the moves 3 and 6
  mancala hint --game oware --time 5000
  mancala hint --file game.ogn --json";

#[derive(Debug, clap::Args)]
pub(crate) struct Hint {
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    limits: BudgetArgs<1000>,
}

#[derive(Serialize)]
struct Json {
    #[serde(rename = "move")]
    word: SmolStr,
    seat: Seat,
    reason: String,
    value: f64,
    exact: bool,
    line: Vec<SmolStr>,
    depth: u8,
    nodes: u64,
    nodes_per_second: u64,
}

impl Hint {
    pub(super) fn run(&self) -> anyhow::Result<Vec<String>> {
        let record = self.start.record()?;
        let game = record.game().map_err(wrapped_error)?;
        ensure!(game.outcome().is_none(), "the game is over, so there is no move to suggest.");
        let seat = game.to_move().first().context("the record stops before the next deal.")?;
        let view = game.view(Some(seat));
        let Analysis { advice: Advice { word, reason }, evaluation, line, depth, nodes, time } =
            engine::analyse(&view, seat, &self.limits.budget()).context("there is no move")?;
        if self.start.json {
            let json = Json {
                word,
                seat,
                reason,
                value: rounded(evaluation.margin(), 2),
                exact: matches!(evaluation, Evaluation::Exact(_)),
                line,
                depth,
                nodes,
                nodes_per_second: (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64,
            };
            return Ok(vec![serde_json::to_string(&json)?]);
        }
        let names: Vec<&str> = record.players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: Some(seat), by_seat: &names };
        let mut text = format!("Play {word}. {reason}");
        if line.len() > 1 {
            text += &format!("\nExpected play: {}", line.join(" "));
        }
        Ok([drawing::scene(&view.scene(), &names, &[]), drawing::wrap(&text)].concat())
    }
}
