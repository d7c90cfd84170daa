//! `mancala hint`: the engine's move.

use anyhow::{Context, ensure};
use serde::Serialize;
use smol_str::SmolStr;

use super::{BudgetArgs, rounded};
use crate::cli::offline::Start;
use crate::engine::{self, Analysis, Evaluation};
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
    start: Start,
    #[command(flatten)]
    limits: BudgetArgs<1000>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(rename = "move")]
    word: &'a str,
    seat: Seat,
    reason: &'a str,
    value: f64,
    exact: bool,
    line: &'a [SmolStr],
    depth: u8,
    nodes: u64,
    nodes_per_second: u64,
}

impl Hint {
    pub(super) fn run(&self) -> anyhow::Result<Vec<String>> {
        let game = self.start.game()?;
        ensure!(game.outcome().is_none(), "the game is over, so there is no move to suggest.");
        let seat = game.to_move().first().context("the record stops before the next deal.")?;
        let view = game.view(Some(seat));
        let analysis =
            engine::analyse(&view, seat, &self.limits.budget()).context("there is no move")?;
        if self.start.json {
            return Ok(vec![serde_json::to_string(&Json::new(&analysis, seat))?]);
        }
        let players = self.start.record()?.players;
        let names: Vec<&str> = players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: Some(seat), by_seat: &names };
        let mut text = format!("Play {}. {}", analysis.advice.word, analysis.advice.reason);
        if analysis.line.len() > 1 {
            text += &format!("\nExpected play: {}", analysis.line.join(" "));
        }
        Ok([drawing::scene(&view.scene(), &names, &[]), drawing::wrap(&text)].concat())
    }
}

impl<'a> Json<'a> {
    fn new(analysis: &'a Analysis, seat: Seat) -> Self {
        Self {
            word: &analysis.advice.word,
            seat,
            reason: &analysis.advice.reason,
            value: rounded(analysis.evaluation.margin(), 2),
            exact: matches!(analysis.evaluation, Evaluation::Exact(_)),
            line: &analysis.line,
            depth: analysis.depth,
            nodes: analysis.nodes,
            nodes_per_second: (analysis.nodes as f64 / analysis.time.as_secs_f64().max(1e-6))
                as u64,
        }
    }
}
