//! Omweso's set-up: a ready-made arrangement, or a count for each pit in turn.

use smol_str::{SmolStr, format_smolstr};

use super::rules::{Omweso, Pending, WIDTH};
use crate::games::four_row::{Event, Log, Pit, Row};
use crate::games::scene::Side;

/// Each side's seeds at the start.
pub(super) const SEEDS: u8 = 32;

/// The word that starts an arrangement pit by pit.
pub(super) const CUSTOM: &str = "custom";

/// Starts a whole arrangement in one word.
pub(super) const SET: &str = "set";
const EXAMPLE: &str = "set:0.0.0.0.1.1.1.1/7.6.5.4.3.2.1.0";

pub(super) const PRESETS: [Preset; 3] = [
    Preset { word: "fours", caption: "four in each back pit", rows: [[0; 8], [4; 8]] },
    Preset { word: "twos", caption: "two in every pit, which is risky", rows: [[2; 8], [2; 8]] },
    Preset {
        word: "stairs",
        caption: "seven down to one in the back row",
        rows: [[0; 8], [7, 6, 5, 4, 4, 3, 2, 1]],
    },
];

const PITS: usize = 2 * WIDTH as usize;
const LAST_PIT: Pit = Pit::back(WIDTH);

#[derive(Debug)]
pub(super) struct Preset {
    pub(super) word: &'static str,
    pub(super) caption: &'static str,
    /// The front row and the back row.
    pub(super) rows: [[u8; WIDTH as usize]; 2],
}

impl Omweso {
    pub(super) fn lay_out(&mut self, side: Side, [front, back]: [[u8; WIDTH as usize]; 2]) {
        self.state.board.row_mut(side, Row::Front).copy_from_slice(&front);
        self.state.board.row_mut(side, Row::Back).copy_from_slice(&back);
    }

    /// Puts all the mover's seeds in the first pit.
    pub(super) fn begin_arranging(&mut self, log: &mut impl Log) {
        let pit = Pit::front(1);
        self.lay_out(self.state.turn, Default::default());
        self.state.board[(self.state.turn, pit)] = SEEDS;
        self.pending = Some(Pending::Count { pit });
        log.push(Event::BeganArranging);
    }

    /// Leaves `seeds` in this pit and moves the rest to the next.
    pub(super) fn keep(&mut self, pit: Pit, seeds: u8, log: &mut impl Log) {
        let side = self.state.turn;
        let rest = self.state.mover_seeds(pit) - seeds;
        let next = self.later_pits(pit).next().unwrap_or(LAST_PIT);
        self.state.board[(side, pit)] = seeds;
        self.state.board[(side, next)] = rest;
        self.pending = Some(Pending::Count { pit: next });
        log.push(Event::LeftInPit { pit, seeds });
        if rest == 0 || next == LAST_PIT {
            self.finish_arranging(log);
        }
    }

    pub(super) fn finish_arranging(&mut self, log: &mut impl Log) {
        self.pending = (self.state.turn == Side::South).then_some(Pending::Setup);
        self.state.turn = self.state.turn.other();
        log.push(Event::Arranged);
    }

    /// Whether this pit could be the one that holds the unplaced seeds.
    pub(super) fn can_be_arranging_at(&self, pit: Pit) -> bool {
        self.state.board.has(pit)
            && pit != LAST_PIT
            && self.state.mover_seeds(pit) > 0
            && self.later_pits(pit).all(|later| self.state.mover_seeds(later) == 0)
    }

    fn later_pits(&self, pit: Pit) -> impl Iterator<Item = Pit> + use<> {
        self.state.board.pits().skip_while(move |&other| other != pit).skip(1)
    }
}

/// Turns what follows [`SET`] into the words that would make that arrangement pit by pit.
pub(super) fn split_set(counts: &str) -> Result<Vec<&str>, String> {
    let words: Vec<&str> = counts.trim_start_matches(':').split(['.', '/']).collect();
    let seeds: Result<Vec<u8>, _> = words.iter().map(|word| word.parse()).collect();
    let seeds = seeds.ok().filter(|seeds| seeds.len() == PITS).ok_or_else(|| {
        format!("Give eight numbers for your front row and eight for the back, as in {EXAMPLE}")
    })?;
    let total: u16 = seeds.iter().copied().map(u16::from).sum();
    if total != u16::from(SEEDS) {
        return Err(format!("Your seeds must add up to {SEEDS}, and those make {total}."));
    }
    // Nothing is asked once the seeds run out, or about the last pit.
    let asked = seeds.iter().rposition(|&seeds| seeds > 0).map_or(0, |last| last + 1).min(PITS - 1);
    Ok([&[CUSTOM], &words[..asked]].concat())
}

/// The inverse of [`split_set`], from the counts that were asked for.
pub(super) fn join_set(mut counts: Vec<u8>) -> SmolStr {
    counts.resize(PITS - 1, 0);
    counts.push(SEEDS - counts.iter().sum::<u8>());
    let words: Vec<String> = counts.iter().map(u8::to_string).collect();
    let (front, back) = words.split_at(WIDTH.into());
    format_smolstr!("{SET}:{}/{}", front.join("."), back.join("."))
}
