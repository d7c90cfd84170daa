//! Positions in the protocol's JSON: writing them, and checking those that users supply.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smallvec::SmallVec;

use super::cell::{Cell, Cells};
use super::position::{Pie, Position};
use super::rule_set::{Capture, Refill, RuleSet};
use super::turn::verdict_on_score;
use crate::games::BadPosition;
use crate::games::rules::ensure;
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
pub(super) fn read(rules: &RuleSet, json: &Value) -> Result<Position, BadPosition> {
    // Serde's own message can quote the input, so show an example instead.
    let parsed = PositionJson::deserialize(json).map_err(|_| {
        let mut example = Vec::new();
        write(rules, &Position::initial(rules), &mut example);
        let example = String::from_utf8_lossy(&example);
        BadPosition(format!("it needs whole numbers of seeds, in this form: {example}"))
    })?;
    let mut position = Position::initial(rules);
    parsed.place_seeds(rules, &mut position)?;
    parsed.place_held_pits(rules, &mut position)?;
    parsed.place_claims(rules, &mut position)?;
    parsed.set_turn(rules, &mut position)?;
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
    fn place_seeds(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        for (side, row) in Side::BOTH.into_iter().zip([&self.south, &self.north]) {
            let (name, pits, given) = (side.name(), rules.row_length(), row.len());
            let why = format!("{name} must list {pits} pits in this game, not {given}");
            ensure(given == pits, why)?;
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
        let fits_match = rules.rounds == 1 || total == usual;
        ensure(fits_match, format!("it has {total} seeds, and this match needs exactly {usual}"))?;
        ensure(total <= most, format!("it has {total} seeds, and this game allows at most {most}"))
    }

    fn place_held_pits(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        let closed = PitListKey::Closed.read(rules, position, self.closed.as_ref())?;
        let won = PitListKey::Held.read(rules, position, self.held.as_ref())?;
        ensure(position.seeds_in(closed[0] | closed[1]) == 0, "a closed pit must be empty")?;
        for side in Side::BOTH {
            let (own, other) = (side.index(), side.other().index());
            position.held[own] = (rules.row(side) - closed[own] - won[other]) | won[own];
            let has_pit = !position.held[own].is_empty();
            ensure(has_pit, format!("{} must have at least one pit to play from", side.name()))?;
        }
        Ok(())
    }

    fn place_claims(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        let wegs = PitListKey::Wegs.read(rules, position, self.wegs.as_ref())?;
        position.claimed = wegs[0] | wegs[1];
        let claims = Side::BOTH.map(|side| position.claims(side));
        ensure(claims == wegs, "a weg must be a pit that the other side holds")?;
        let tuzdyks = self.tuzdyk.unwrap_or_default();
        for (side, number) in Side::BOTH.into_iter().zip(tuzdyks) {
            let Some(number) = number else { continue };
            ensure(rules.tuzdyks, "this game has no tuzdyks")?;
            let most = rules.row_length() - 1;
            let is_valid = (1..=most).contains(&number) && tuzdyks[0] != tuzdyks[1];
            ensure(is_valid, format!("tuzdyks must have different numbers, from 1 to {most}"))?;
            let pit = position.cell(side.other(), number);
            ensure(position[pit] == 0, "a tuzdyk must be empty")?;
            position.claimed |= pit;
        }
        Ok(())
    }

    fn set_turn(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        position.round = self.round.unwrap_or(1);
        let is_valid = (1..=rules.rounds).contains(&position.round);
        ensure(is_valid, format!("round must be from 1 to the option rounds, {}", rules.rounds))?;
        let uses_pie = self.swapped || self.pie.is_some();
        ensure(rules.pie || !uses_pie, "pie and swapped need the option pie=on")?;
        position.swapped = self.swapped;
        let Some(turn) = self.turn else {
            let can_be_over = position.occupied().is_empty() || rules.can_end_with_seeds();
            ensure(can_be_over, "turn must be south or north while the pits hold seeds")?;
            (position.verdict, position.pie) = (Some(verdict_on_score(rules, position)), None);
            return Ok(());
        };
        position.turn = turn;
        // The opening position needs no key to say that the offer is still to come.
        if *position != Position::initial(rules) || self.pie.is_some() {
            position.pie = self.pie;
        }
        let due = if turn == Side::South { Pie::Pending } else { Pie::Offered };
        let is_valid = position.pie.is_none_or(|pie| pie == due && !self.swapped);
        ensure(is_valid, "pie is pending on south's turn or offered on north's, before a swap")
    }
}

/// A key that lists special pits for each side.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
enum PitListKey {
    Wegs,
    Closed,
    Held,
}

impl PitListKey {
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
    ) -> Result<[Cells; 2], BadPosition> {
        let (mut pits, name) = ([Cells::NONE; 2], self.into_str());
        for (side, numbers) in Side::BOTH.into_iter().zip(lists.into_iter().flatten()) {
            for number in numbers {
                ensure(self.exists_in(rules), format!("this game has no use for the key {name}"))?;
                let pit = number.checked_sub(1).and_then(|n| self.numbering(position, side).nth(n));
                let off_board =
                    || BadPosition(format!("{name} lists pits from 1 to {}", rules.pits));
                pits[side.index()] |= pit.ok_or_else(off_board)?;
            }
        }
        Ok(pits)
    }
}
