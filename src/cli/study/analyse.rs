//! `mancala analyse`: a game's mistakes, the better moves, and a chart of the margin.

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{BudgetArgs, progress_bar, rounded};
use crate::cli::offline::{PositionArgs, wrapped_error};
use crate::engine::{self, Budget, Evaluation, GradedMove};
use crate::games::record::Record;
use crate::games::{GameSpec, Seat};
use crate::text;

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala analyse --file game.ogn
  mancala analyse 3 6 1 2 5         a game of Kalah, move by move
  mancala analyse --file - --time 1000 --json < game.txt";

#[derive(Debug, clap::Args)]
pub(crate) struct Analyse {
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    limits: BudgetArgs<100>,
}

#[derive(Serialize)]
struct Json<'a> {
    game: GameSpec,
    players: &'a [String],
    moves: Vec<JsonMove<'a>>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
    number: u32,
    seat: Seat,
    #[serde(rename = "move")]
    word: &'a str,
    value: f64,
    best: &'a str,
    best_value: f64,
    exact: bool,
    fault: Option<&'static str>,
    lead: f64,
}

impl Analyse {
    pub(super) fn run(&self) -> anyhow::Result<Vec<String>> {
        let record = self.start.record()?;
        // This reports a bad move before any time is spent on the good ones.
        record.game().map_err(wrapped_error)?;
        let graded = grade_all(&record, &self.limits.budget())?;
        ensure!(
            !graded.is_empty(),
            "there are no moves to analyse. Give some, or use --file FILE."
        );
        if self.start.json {
            let moves = graded.iter().map(JsonMove::from).collect();
            let json = Json { game: record.spec, players: &record.players, moves };
            return Ok(vec![serde_json::to_string(&json)?]);
        }
        Ok(text::report(&text::review(&record, &graded, None), &record.spec.variant().title))
    }
}

fn grade_all(record: &Record, budget: &Budget) -> anyhow::Result<Vec<GradedMove>> {
    let (bar, replay) = (progress_bar(record.plies() as usize, "moves"), record.replay()?);
    let (mut before, mut graded) = (replay.game().clone(), Vec::new());
    for (ply, next) in (1..).zip(replay) {
        let (played, after) = next?;
        let grade = engine::grade(ply, &played, [&before, &after], budget);
        graded.push(grade.context("a move cannot be judged")?);
        before = after;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(graded)
}

impl<'a> From<&'a GradedMove> for JsonMove<'a> {
    fn from(note: &'a GradedMove) -> Self {
        Self {
            number: note.ply,
            seat: note.seat,
            word: &note.word,
            value: rounded(note.review.as_played.margin(), 2),
            best: &note.best,
            best_value: rounded(note.review.if_best.margin(), 2),
            exact: matches!(note.review.as_played, Evaluation::Exact(_)),
            fault: note.review.fault.map(Into::into),
            lead: rounded(note.lead, 2),
        }
    }
}
