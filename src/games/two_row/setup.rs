//! From a catalogue entry and its options to a game.

use serde_json::Value;

use super::game::TwoRow;
use super::json;
use super::position::Position;
use super::rule_set::{Capture, Cycle, GrandSlam, Notation, RuleSet, Target};
use crate::games::spec::{GameOption, Setup, Values};
use crate::games::{BadPosition, GameSpec, Rules};

impl Setup for RuleSet {
    fn typing_advice(&self) -> &'static str {
        match (self.notation, self.shared_pits) {
            (Notation::Grid, _) => "To move, type a pit's name, such as R2P3.",
            (_, true) => "To move, type a pit's name, such as S3 or N3.",
            (_, false) => "To move, type a pit's number.",
        }
    }

    fn start(&self, spec: &GameSpec) -> Box<dyn Rules> {
        let rules = self.with_options(spec);
        Box::new(TwoRow::new(rules, Position::initial(&rules)))
    }

    fn load(&self, spec: &GameSpec, position: &Value) -> Result<Box<dyn Rules>, BadPosition> {
        let rules = self.with_options(spec);
        let position = json::read(&rules, position)?;
        Ok(Box::new(TwoRow::new(rules, position)))
    }

    fn read_fen(&self, fen: &str) -> Option<Value> {
        json::from_fen(fen)
    }
}

impl RuleSet {
    /// Applies whichever of the options below the game offers.
    fn with_options(mut self, spec: &GameSpec) -> Self {
        let small = |option| spec.value(option).and_then(|value| u8::try_from(value).ok());
        self.pits = small(PITS).unwrap_or(self.pits);
        self.seeds = spec.value(SEEDS).unwrap_or(self.seeds);
        self.rounds = small(ROUNDS.name).unwrap_or(self.rounds);
        self.pie |= spec.is_on(PIE.name);
        if spec.is_on(EMPTY_CAPTURE.name) {
            self.capture = Capture::Opposite { even_if_empty: true };
        }
        if spec.is_on(EARLY_END.name) {
            self.target = Some(Target::Majority);
        }
        if let Some(rule) = spec.value(GRAND_SLAM.name) {
            self.grand_slam = GRAND_SLAM_RULES[usize::from(rule)];
        }
        if spec.is_on(BOTH_ROWS.name) {
            self.cycle = self.cycle.map(|cycle| Cycle { needs_both_rows: true, ..cycle });
        }
        self
    }
}

const PITS: &str = "pits";
const SEEDS: &str = "seeds";

pub(super) const fn pits(least: u16, most: u16, default: fn(&GameSpec) -> u16) -> GameOption {
    GameOption { name: PITS, values: Values::Range(least, most), default, help: "pits in a row" }
}

pub(super) const fn seeds(least: u16, most: u16, default: fn(&GameSpec) -> u16) -> GameOption {
    GameOption { name: SEEDS, values: Values::Range(least, most), default, help: "seeds in a pit" }
}

pub(super) const SEEDS_LIKE_PITS: GameOption = GameOption {
    help: "seeds in a pit; follows pits",
    ..seeds(1, 12, |spec| spec.value(PITS).unwrap_or(1))
};

pub(super) const ROUNDS: GameOption =
    GameOption::range("rounds", 1, 50, "most rounds in a match; try 10").with_default(|_| 1);

pub(super) const EMPTY_CAPTURE: GameOption =
    GameOption::switch("empty_capture", "capture even facing an empty pit");
pub(super) const EARLY_END: GameOption =
    GameOption::switch("early_end", "stop once a store has over half");
pub(super) const PIE: GameOption = GameOption::switch("pie", "north may swap after the first turn");
pub(super) const BOTH_ROWS: GameOption =
    GameOption::switch("both_rows", "a repeat needs seeds in both rows");

pub(super) const GRAND_SLAM: GameOption = GameOption {
    name: "grand_slam",
    values: Values::Words(&["void", "illegal", "ends", "feeds", "loses"]),
    default: |_| 0,
    help: "what a grand slam does",
};

/// In the order of [`GRAND_SLAM`]'s words.
const GRAND_SLAM_RULES: [GrandSlam; 5] = [
    GrandSlam::Void,
    GrandSlam::Forbidden,
    GrandSlam::Ends,
    GrandSlam::MovesAgain,
    GrandSlam::Loses,
];
