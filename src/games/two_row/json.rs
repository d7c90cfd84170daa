//! Positions in the protocol's JSON: writing them, and checking those that users supply.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smallvec::SmallVec;

use super::cell::{Cell, Cells};
use super::position::{Pie, Position};
use super::rule_set::{Capture, Refill, RuleSet};
use super::turn::verdict_on_score;
use crate::games::scene::Side;

/// The most seeds in a position that a user sets up. Three digits fit every screen.
const MAX_SEEDS: u64 = 999;

/// A list of pit numbers for each side, south's first.
type PitLists = [Vec<usize>; 2];

/// A position as it is written. Keys that a game has no use for are left out.
#[derive(Serialize, Deserialize)]
struct PositionJson {
    south: SmallVec<[u16; 16]>,
    north: SmallVec<[u16; 16]>,
    #[serde(default)]
    stores: [u16; 2],
    /// Null at the end. A missing key is more likely a mistake, so it is an error.
    #[serde(deserialize_with = "Option::deserialize")]
    turn: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tuzdyk: Option<[Option<usize>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wegs: Option<PitLists>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<PitLists>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<PitLists>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pie: Option<Pie>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    swapped: bool,
}

pub(super) fn write(rules: &RuleSet, position: &Position, out: &mut Vec<u8>) {
    let in_match = rules.rounds > 1;
    let lists = |key: PitListKey, shown_empty: bool| {
        let pits = key.exists_in(rules).then(|| Side::BOTH.map(|side| key.pits(position, side)))?;
        let shown = shown_empty || pits != [Cells::NONE; 2];
        shown.then(|| Side::BOTH.map(|side| key.numbers(position, side, pits[side.index()])))
    };
    let json = PositionJson {
        south: position.row(Side::South).collect(),
        north: position.row(Side::North).collect(),
        stores: position.stores(),
        turn: position.turn(),
        tuzdyk: rules.tuzdyks.then(|| Side::BOTH.map(|side| position.tuzdyk(side))),
        wegs: lists(PitListKey::Wegs, true),
        closed: lists(PitListKey::Closed, in_match),
        held: lists(PitListKey::Held, in_match),
        round: in_match.then_some(position.round),
        pie: position.pie,
        swapped: position.swapped,
    };
    serde_json::to_writer(out, &json).expect("numbers and names always serialise");
}

/// Checks a position. Its legal moves have yet to be worked out.
pub(super) fn read(rules: &RuleSet, json: &Value) -> Result<Position, String> {
    // Serde's own message can quote the input, so show an example instead.
    let parsed = PositionJson::deserialize(json).map_err(|_| {
        let mut example = Vec::new();
        write(rules, &Position::initial(rules), &mut example);
        let example = String::from_utf8_lossy(&example);
        format!("it needs whole numbers of seeds, in this form: {example}")
    })?;
    let mut position = Position::initial(rules);
    parsed.place_seeds(rules, &mut position)?;
    parsed.place_held_pits(rules, &mut position)?;
    parsed.place_claims(rules, &mut position)?;
    parsed.set_round_and_turn(rules, &mut position)?;
    Ok(position)
}

/// Reads the hyphen form of OGN files: south's pits, north's pits, both stores, and `S` or `N`.
pub(super) fn from_fen(fen: &str) -> Option<Value> {
    let (counts, turn) = fen.trim().rsplit_once('-')?;
    let turn = match turn {
        "S" | "s" => Side::South,
        "N" | "n" => Side::North,
        _ => return None,
    };
    let counts: Vec<u16> = counts.split('-').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let (pits, stores) = counts.split_last_chunk::<2>()?;
    let (south, north) = pits.split_at(pits.len() / 2);
    (!south.is_empty() && south.len() == north.len()).then(
        || serde_json::json!({"south": south, "north": north, "stores": stores, "turn": turn}),
    )
}

impl PositionJson {
    fn place_seeds(&self, rules: &RuleSet, position: &mut Position) -> Result<(), String> {
        for (side, row) in Side::BOTH.into_iter().zip([&self.south, &self.north]) {
            if row.len() != rules.row_length() {
                let (name, pits, given) = (side.name(), rules.pits, row.len());
                return Err(format!("{name} must list {pits} pits in this game, not {given}"));
            }
            for (number, &seeds) in (1..).zip(row) {
                let pit = position.cell(side, number);
                position[pit] = seeds;
            }
            position[Cell::store(side)] = self.stores[side.index()];
        }
        let counts = self.south.iter().chain(&self.north).chain(&self.stores);
        let total: u64 = counts.map(|&seeds| u64::from(seeds)).sum();
        let usual = u64::from(rules.all_seeds());
        // A target or a refill assumes the usual supply of seeds. Other rules work with any.
        let most = if rules.target.is_some() { usual } else { MAX_SEEDS };
        if rules.rounds > 1 && total != usual {
            return Err(format!("it has {total} seeds, and this match needs exactly {usual}"));
        }
        if total > most {
            return Err(format!("it has {total} seeds, and this game allows at most {most}"));
        }
        Ok(())
    }

    fn place_held_pits(&self, rules: &RuleSet, position: &mut Position) -> Result<(), String> {
        let closed = PitListKey::Closed.read(rules, position, self.closed.as_ref())?;
        let won = PitListKey::Held.read(rules, position, self.held.as_ref())?;
        if position.seeds_in(closed[0] | closed[1]) > 0 {
            return Err("a closed pit must be empty".into());
        }
        for side in Side::BOTH {
            let (own, other) = (side.index(), side.other().index());
            position.held[own] = (rules.row(side) - closed[own] - won[other]) | won[own];
            if position.held[own].is_empty() {
                return Err(format!("{} must have at least one pit to play from", side.name()));
            }
        }
        Ok(())
    }

    fn place_claims(&self, rules: &RuleSet, position: &mut Position) -> Result<(), String> {
        let wegs = PitListKey::Wegs.read(rules, position, self.wegs.as_ref())?;
        position.claimed = wegs[0] | wegs[1];
        if Side::BOTH.map(|side| position.claims(side)) != wegs {
            return Err("a weg must be a pit that the other side holds".into());
        }
        let tuzdyks = self.tuzdyk.unwrap_or_default();
        for (side, number) in Side::BOTH.into_iter().zip(tuzdyks) {
            let Some(number) = number else { continue };
            if !rules.tuzdyks {
                return Err("this game has no tuzdyks".into());
            }
            if !(1..rules.row_length()).contains(&number) || tuzdyks[0] == tuzdyks[1] {
                let most = rules.pits - 1;
                return Err(format!("tuzdyks must have different numbers, from 1 to {most}"));
            }
            let pit = position.cell(side.other(), number);
            if position[pit] > 0 {
                return Err("a tuzdyk must be empty".into());
            }
            position.claimed |= pit;
        }
        Ok(())
    }

    fn set_round_and_turn(&self, rules: &RuleSet, position: &mut Position) -> Result<(), String> {
        position.round = self.round.unwrap_or(1);
        if !(1..=rules.rounds).contains(&position.round) {
            return Err(format!("round must be from 1 to the option rounds, {}", rules.rounds));
        }
        if !rules.pie && (self.swapped || self.pie.is_some()) {
            return Err("pie and swapped need the option pie=on".into());
        }
        position.swapped = self.swapped;
        let Some(turn) = self.turn else {
            if !position.occupied().is_empty() && !rules.can_end_with_seeds() {
                return Err("turn must be south or north while the pits hold seeds".into());
            }
            (position.verdict, position.pie) = (Some(verdict_on_score(rules, position)), None);
            return Ok(());
        };
        position.turn = turn;
        // The opening position needs no key to say that the offer is still to come.
        if *position != Position::initial(rules) || self.pie.is_some() {
            position.pie = self.pie;
        }
        match (position.pie, turn, self.swapped) {
            (None, ..)
            | (Some(Pie::Pending), Side::South, false)
            | (Some(Pie::Offered), Side::North, false) => Ok(()),
            _ => Err("pie is pending on south's turn or offered on north's, before a swap".into()),
        }
    }
}

/// A key that lists special pits for each side.
#[derive(Clone, Copy)]
enum PitListKey {
    Wegs,
    Closed,
    Held,
}

impl PitListKey {
    fn name(self) -> &'static str {
        match self {
            Self::Wegs => "wegs",
            Self::Closed => "closed",
            Self::Held => "held",
        }
    }

    fn exists_in(self, rules: &RuleSet) -> bool {
        match self {
            Self::Wegs => rules.capture == Capture::Weg,
            Self::Closed => matches!(rules.refill, Some(Refill::FromPitOne | Refill::FromStore)),
            Self::Held => rules.refill == Some(Refill::Territory),
        }
    }

    fn pits(self, position: &Position, side: Side) -> Cells {
        match self {
            Self::Wegs => position.claims(side),
            Self::Closed => position.closed(side),
            Self::Held => position.won_pits(side),
        }
    }

    /// The pits that a side's numbers 1, 2, 3... stand for. In a match a weg can lie in its
    /// owner's own row, so those numbers run on round the board.
    fn numbering(self, position: &Position, side: Side) -> impl Iterator<Item = Cell> {
        let (first, rows) = match self {
            Self::Wegs => (side.other(), 2),
            Self::Closed => (side, 1),
            Self::Held => (side.other(), 1),
        };
        [first, first.other()].into_iter().take(rows).flat_map(|row| position.row_cells(row))
    }

    fn numbers(self, position: &Position, side: Side, pits: Cells) -> Vec<usize> {
        let numbered = (1..).zip(self.numbering(position, side));
        numbered.filter_map(|(number, pit)| pits.contains(pit).then_some(number)).collect()
    }

    fn read(
        self,
        rules: &RuleSet,
        position: &Position,
        lists: Option<&PitLists>,
    ) -> Result<[Cells; 2], String> {
        let (mut pits, name) = ([Cells::NONE; 2], self.name());
        for (side, numbers) in Side::BOTH.into_iter().zip(lists.into_iter().flatten()) {
            for number in numbers {
                if !self.exists_in(rules) {
                    return Err(format!("this game has no use for the key {name}"));
                }
                let pit = number.checked_sub(1).and_then(|n| self.numbering(position, side).nth(n));
                pits[side.index()] |=
                    pit.ok_or_else(|| format!("{name} lists pits from 1 to {}", rules.pits))?;
            }
        }
        Ok(pits)
    }
}
