//! The [`Variant`] implementation for Omweso: positions, words and questions.

use std::hash::Hash;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::arranging::{self, CUSTOM, PRESETS, SEEDS, SET};
use super::rules::{FORWARD, MAX_LAPS, MidMove, Omweso, Pending, REVERSE, WIDTH};
use crate::games::four_row::{Board, Log, Pit, State, Variant, ensure, position};
use crate::games::scene::{self, Selector, Side, Target};
use crate::games::{BadPosition, GameSpec, Move, Moves, count, list};

#[derive(Clone, Copy, Debug)]
enum Decision {
    Sow(Pit),
    Forward,
    Reverse,
    /// An index into [`PRESETS`].
    Preset(usize),
    Custom,
    Keep(u8),
}

#[derive(Hash, Serialize, Deserialize)]
struct Extra {
    #[serde(skip_serializing_if = "Option::is_none")]
    pending: Option<Pending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    truce: Option<u8>,
}

impl Variant for Omweso {
    const TYPING_ADVICE: &'static str = "To move, type a pit's name, such as B1. To arrange your \
        front and back rows at once, type them as in set:0.0.0.0.1.1.1.1/7.6.5.4.3.2.1.0";

    fn start(spec: &GameSpec) -> Self {
        let mut game = Self {
            state: State::new(Board::filled(WIDTH, 0)),
            pending: Some(Pending::Setup),
            truce: if spec.is_on("first_capture") { 0 } else { 2 },
            allows_reverse: spec.is_on("reverse"),
            two_heads_win: spec.is_on("two_heads"),
        };
        // Players count their seeds into the back row before arranging them.
        for side in Side::BOTH {
            game.lay_out(side, PRESETS[0].rows);
        }
        game
    }

    fn load(spec: &GameSpec, json: &Value) -> Result<Self, BadPosition> {
        let start = Self::start(spec);
        let state = position::read(json, WIDTH)?;
        position::ensure_at_most_64(&state)?;
        let Extra { pending, truce } =
            position::read_keys(json, "pending and truce must be as the game wrote them")?;
        let truce = truce.unwrap_or(0);
        ensure(truce <= start.truce, "truce is at most 2, and needs first_capture=off")?;
        let mut game = Self { state, pending, truce, ..start };
        ensure(game.is_pending_possible(), "that choice cannot be pending on this board")?;
        game.check_end();
        Ok(game)
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn extra(&self) -> impl Serialize + Hash {
        Extra { pending: self.pending, truce: (self.truce > 0).then_some(self.truce) }
    }

    fn moves(&self) -> Moves {
        use Decision::*;
        match self.pending {
            None => self.sowable_pits(self.state.turn).map(|pit| Sow(pit).into()).collect(),
            Some(Pending::Direction(_)) => [Forward, Reverse].into_iter().map(Move::from).collect(),
            Some(Pending::Setup) => {
                (0..PRESETS.len()).map(Preset).chain([Custom]).map(Move::from).collect()
            }
            Some(Pending::Count { pit }) => {
                (0..=self.state.mover_seeds(pit)).map(|seeds| Keep(seeds).into()).collect()
            }
        }
    }

    fn decide(&mut self, decision: Move, log: &mut impl Log) {
        match (decision.into(), self.pending) {
            (Decision::Sow(pit), _) => self.start_move(pit, log),
            (Decision::Preset(index), _) => {
                self.lay_out(self.state.turn, PRESETS[index].rows);
                self.finish_arranging(log);
            }
            (Decision::Custom, _) => self.begin_arranging(log),
            (Decision::Keep(seeds), Some(Pending::Count { pit })) => self.keep(pit, seeds, log),
            (answer, Some(Pending::Direction(mid))) => {
                // One move can ask hundreds of times, so answers count towards the limit.
                self.state.moves += 1;
                let direction = if matches!(answer, Decision::Reverse) { REVERSE } else { FORWARD };
                self.continue_move(mid, Some(direction), log);
            }
            _ => {}
        }
    }

    fn notate(&self, decision: Move) -> SmolStr {
        match decision.into() {
            Decision::Sow(pit) => pit.name(self.state.turn),
            Decision::Forward => "f".into(),
            Decision::Reverse => "r".into(),
            Decision::Preset(index) => PRESETS[index].word.into(),
            Decision::Custom => CUSTOM.into(),
            Decision::Keep(seeds) => seeds.to_smolstr(),
        }
    }

    fn split<'a>(&self, word: &'a str) -> Result<Vec<&'a str>, String> {
        match (self.pending, word.strip_prefix(SET)) {
            (Some(Pending::Setup), Some(counts)) => return arranging::split_set(counts),
            (Some(Pending::Setup | Pending::Count { .. }), _) => return Ok(vec![word]),
            _ => {}
        }
        let (pit, answers) = word.split_at(word.trim_end_matches(['f', 'r']).len());
        let pit = (!pit.is_empty() || answers.is_empty()).then_some(pit);
        Ok(pit.into_iter().chain(answers.split_inclusive(['f', 'r'])).collect())
    }

    fn parse_part(&self, part: &str) -> Result<Move, String> {
        let part = match part {
            "forward" => "f",
            "reverse" => "r",
            part => part,
        };
        let why = match self.pending {
            None if matches!(part, "f" | "r") => "There is no direction to choose now.",
            None => {
                let pit = self.state.parse_pit(self.state.turn, part)?;
                return self.state.check_sowable(pit).map(|()| Decision::Sow(pit).into());
            }
            Some(Pending::Count { pit }) => {
                let unplaced = self.state.mover_seeds(pit);
                let seeds = part.parse().ok().filter(|&seeds| seeds <= unplaced);
                let why = || format!("Give a number of seeds from 0 to {unplaced}.");
                return seeds.map(|seeds| Decision::Keep(seeds).into()).ok_or_else(why);
            }
            Some(Pending::Setup) => "First choose how to arrange your seeds.",
            Some(Pending::Direction(_)) => "First choose forward or reverse.",
        };
        self.moves().into_iter().find(|&listed| self.notate(listed) == part).ok_or(why.into())
    }

    fn join(&self, decisions: &[Move]) -> SmolStr {
        let counts = decisions.iter().filter_map(|&decision| match decision.into() {
            Decision::Keep(seeds) => Some(seeds),
            _ => None,
        });
        let counts: Vec<u8> = counts.collect();
        if decisions.len() > 1 && !counts.is_empty() {
            return arranging::join_set(counts);
        }
        decisions.iter().map(|&part| self.notate(part)).collect::<Vec<_>>().concat().into()
    }

    fn knows_word(word: &str) -> bool {
        [CUSTOM, SET, "forward", "reverse"].contains(&word)
            || PRESETS.iter().any(|preset| preset.word == word)
            || (!word.is_empty() && word.trim_matches(['f', 'r']).is_empty())
    }

    fn question(&self) -> Option<String> {
        let name = |pit: Pit| pit.name(self.state.turn);
        Some(match self.pending? {
            Pending::Setup => {
                let presets = PRESETS.map(|preset| format!("{} ({})", preset.word, preset.caption));
                format!(
                    "How do your {SEEDS} seeds start? Choose {}, or else {CUSTOM}.",
                    list(presets, "or"),
                )
            }
            Pending::Count { pit } => {
                let unplaced = count(self.state.mover_seeds(pit), "seed");
                format!("You have {unplaced} to place. How many stay in {}?", name(pit))
            }
            Pending::Direction(MidMove { origin, capture, .. }) => {
                let lap = match capture {
                    Some(pit) => format!("You capture at {}. Sow those seeds from", name(pit)),
                    None => "Sow".into(),
                };
                format!("{lap} {} forward (f), or in reverse to capture (r)?", name(origin))
            }
        })
    }

    fn selector(&self, decision: Move) -> Selector {
        let pending_pit = match self.pending {
            Some(Pending::Count { pit } | Pending::Direction(MidMove { origin: pit, .. })) => {
                Some(pit)
            }
            _ => None,
        };
        let (pit, caption) = match decision.into() {
            Decision::Sow(pit) => (Some(pit), SmolStr::default()),
            Decision::Forward => (pending_pit, "sow forward".into()),
            Decision::Reverse => (pending_pit, "sow in reverse and capture".into()),
            Decision::Preset(index) => (None, PRESETS[index].caption.into()),
            Decision::Custom => (None, "fill the pits one by one".into()),
            Decision::Keep(seeds) => (pending_pit, format_smolstr!("leave {seeds} here")),
        };
        Selector { target: pit.map(|pit| Target::Pit(pit.place(self.state.turn))), caption }
    }

    fn scene(&self) -> scene::Board {
        let mut scene = self.state.board.scene(Some(FORWARD));
        if matches!(self.pending, Some(Pending::Setup | Pending::Count { .. })) {
            scene.notes.push("The players are arranging their seeds, south first.".into());
        } else if self.truce > 0 {
            scene.notes.push("A player's first move captures nothing.".into());
        }
        scene
    }

    /// Rewards pits that can be sown, and penalises full columns, which can be captured.
    fn evaluate(&self, side: Side) -> i32 {
        let board = &self.state.board;
        let in_progress = match self.pending.filter(|_| side == self.state.turn) {
            // A search cannot see to the end of a custom arrangement, so it is steered away.
            Some(Pending::Count { .. }) => -100 * i32::from(SEEDS),
            // A pending capture counts double: the mover gains what the opponent loses.
            Some(Pending::Direction(MidMove { capture: Some(pit), .. })) => board
                .opposite(pit)
                .iter()
                .map(|&pit| 200 * i32::from(board[(side.other(), pit)]))
                .sum(),
            _ => 0,
        };
        let columns =
            (1..=WIDTH).map(|n| [Pit::front(n), Pit::back(n)].map(|pit| board[(side, pit)]));
        let exposed: u8 = columns.filter(|column| !column.contains(&0)).flatten().sum();
        in_progress + 30 * self.sowable_pits(side).count() as i32 - 20 * i32::from(exposed)
    }
}

impl Omweso {
    fn sowable_pits(&self, side: Side) -> impl Iterator<Item = Pit> {
        self.state.board.pits().filter(move |&pit| self.state.board[(side, pit)] >= 2)
    }

    fn is_pending_possible(&self) -> bool {
        let board = &self.state.board;
        let is_even = Side::BOTH.iter().all(|&side| board.total(side) == u16::from(SEEDS));
        match self.pending {
            None => true,
            Some(Pending::Setup) => is_even,
            Some(Pending::Count { pit }) => is_even && self.can_be_arranging_at(pit),
            Some(Pending::Direction(mid)) => {
                let has_seeds = || match mid.capture {
                    Some(pit) => board.has(pit) && self.captures_at(board, pit),
                    None => self.state.mover_seeds(mid.origin) >= 2,
                };
                mid.laps < MAX_LAPS && board.has(mid.origin) && has_seeds() && self.can_reverse(mid)
            }
        }
    }
}

impl From<Decision> for Move {
    fn from(decision: Decision) -> Self {
        let (kind, detail) = match decision {
            Decision::Sow(pit) => (0, pit.code() as u8),
            Decision::Forward => (1, 0),
            Decision::Reverse => (2, 0),
            Decision::Preset(index) => (3, index as u8),
            Decision::Custom => (4, 0),
            Decision::Keep(seeds) => (5, seeds),
        };
        Self(u16::from_be_bytes([kind, detail]))
    }
}

impl From<Move> for Decision {
    fn from(Move(code): Move) -> Self {
        match code.to_be_bytes() {
            [0, pit] => Self::Sow(Pit::from_code(pit.into())),
            [1, _] => Self::Forward,
            [2, _] => Self::Reverse,
            [3, index] => Self::Preset(index.into()),
            [4, _] => Self::Custom,
            [_, seeds] => Self::Keep(seeds),
        }
    }
}
