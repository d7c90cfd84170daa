//! Positions in the protocol's JSON: writing them, and checking those that users supply.

mod pit_lists;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use smallvec::SmallVec;

use self::pit_lists::{PitListKey, PitLists, PitName};
use super::cell::{Cell, Cells};
use super::position::{Pie, Position};
use super::round::verdict_on_score;
use super::rule_set::{Leftovers, MAX_SEEDS, RuleSet, Whose};
use crate::games::BadPosition;
use crate::games::rules::ensure;
use crate::games::scene::Side;

/// A position as it is written. Keys that a game has no use for are left out.
#[derive(Serialize, Deserialize)]
struct PositionJson {
    south: SideJson,
    north: SideJson,
    /// The end pit on south's right, and then the one on north's.
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<[u16; 2]>,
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
    uurs: Option<PitLists>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    truce: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    again: Option<Again>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starter: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    captor: Option<Side>,
}

/// Each list runs from its owner's left.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SideJson {
    Row(SmallVec<[u16; 16]>),
    Folded { front: Vec<u16>, back: Vec<u16> },
}

/// Which extra move of a turn is due: `true` for the first, and then a number.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
enum Again {
    First(bool),
    Later(u8),
}

pub(super) fn write(rules: &RuleSet, position: &Position, out: &mut Vec<u8>) {
    let (shape, in_match) = (rules.shape, rules.rounds() > 1);
    let side = |side| {
        let mut seeds = position.row(side);
        if !shape.is_folded {
            return SideJson::Row(seeds.collect());
        }
        let back = seeds.by_ref().take(shape.width()).collect();
        SideJson::Folded { front: seeds.rev().collect(), back }
    };
    let has_tuzdyks = PitListKey::Tuzdyk.exists_in(rules);
    let json = PositionJson {
        south: side(Side::South),
        north: side(Side::North),
        ends: shape.has_ends.then(|| Side::BOTH.map(|side| position[shape.end(side)])),
        stores: position.stores(),
        turn: position.turn(),
        tuzdyk: has_tuzdyks.then(|| Side::BOTH.map(|side| position.tuzdyk(side))),
        wegs: PitListKey::Wegs.write(rules, position, true),
        uurs: PitListKey::Uurs.write(rules, position, true),
        closed: PitListKey::Closed.write(rules, position, in_match),
        held: PitListKey::Held.write(rules, position, in_match),
        round: in_match.then_some(position.round),
        pie: position.pie,
        swapped: position.swapped,
        truce: Some(position.truce).filter(|&moves| moves > 0),
        again: match position.extra_moves {
            0 => None,
            1 => Some(Again::First(true)),
            number => Some(Again::Later(number)),
        },
        starter: Some(position.starter).filter(|&side| side == Side::North),
        captor: position.captor,
    };
    serde_json::to_writer(out, &json).expect("numbers and names always serialise");
}

/// Checks a position. Its legal moves have yet to be worked out.
pub(super) fn read(rules: &RuleSet, json: &Value) -> Result<Position, BadPosition> {
    // Serde's own message can quote the input, so show an example instead.
    let parsed = PositionJson::deserialize(json).ok().filter(|parsed| parsed.fits(rules));
    let parsed = parsed.ok_or_else(|| {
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
    parsed.set_counters(rules, &mut position)?;
    Ok(position)
}

impl PositionJson {
    /// Whether it has the rows and end pits of this board. One row may still be of any length.
    fn fits(&self, rules: &RuleSet) -> bool {
        let shape = rules.shape;
        let side_fits = |side: &SideJson| match side {
            SideJson::Row(_) => !shape.is_folded,
            SideJson::Folded { front, back } => {
                shape.is_folded && back.len() == shape.width() && 2 * front.len() == back.len()
            }
        };
        side_fits(&self.south) && side_fits(&self.north) && self.ends.is_some() == shape.has_ends
    }

    fn place_seeds(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        let mut total = 0;
        for (side, json) in Side::BOTH.into_iter().zip([&self.south, &self.north]) {
            let row: Vec<u16> = match json {
                SideJson::Row(row) => row.to_vec(),
                SideJson::Folded { front, back } => {
                    back.iter().chain(front.iter().rev()).copied().collect()
                }
            };
            let (name, pits, given) = (side.name(), rules.shape.pits(), row.len());
            let why = format!("{name} must list {pits} pits in this game, not {given}");
            ensure(given == pits, why)?;
            position.fill(side, &row);
            let (store, end) = (self.stores[side.index()], self.ends.map(|it| it[side.index()]));
            position[Cell::store(side)] = store;
            if let Some(seeds) = end {
                position[rules.shape.end(side)] = seeds;
            }
            total += row.into_iter().chain([store]).chain(end).map(u32::from).sum::<u32>();
        }
        let usual = rules.start.total();
        // A target or a refill assumes the usual supply of seeds. Other rules work with any.
        let most = if rules.ending.target.is_some() { usual } else { MAX_SEEDS.into() };
        let fits_match = rules.rounds() == 1 || total == usual;
        ensure(fits_match, format!("it has {total} seeds, and this match needs exactly {usual}"))?;
        ensure(total <= most, format!("it has {total} seeds, and this game allows at most {most}"))
    }

    fn place_held_pits(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        let closed = PitListKey::Closed.read(rules, self.closed.as_ref())?;
        let won = PitListKey::Held.read(rules, self.held.as_ref())?;
        ensure(position.seeds_in(closed[0] | closed[1]) == 0, "a closed pit must be empty")?;
        for side in Side::BOTH {
            let (own, other) = (side.index(), side.other().index());
            position.held[own] = (rules.shape.side(side) - closed[own] - won[other]) | won[own];
            let has_pit = !position.held[own].is_empty();
            ensure(has_pit, format!("{} must have at least one pit to play from", side.name()))?;
        }
        Ok(())
    }

    fn place_claims(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        let tuzdyks = self.tuzdyk.unwrap_or_default();
        let has_none = tuzdyks == [None; 2] || PitListKey::Tuzdyk.exists_in(rules);
        ensure(has_none, "this game has no tuzdyks")?;
        let tuzdyks = tuzdyks.map(|number| number.into_iter().map(PitName::Number).collect());
        let lists = [
            PitListKey::Tuzdyk.read(rules, Some(&tuzdyks))?,
            PitListKey::Wegs.read(rules, self.wegs.as_ref())?,
            PitListKey::Uurs.read(rules, self.uurs.as_ref())?,
        ];
        position.claims = [0, 1].map(|side| lists[0][side] | lists[1][side] | lists[2][side]);
        let Some(claim) = &rules.claim else { return Ok(()) };
        let (name, [south, north]) = (&claim.name, position.claims);
        let is_free =
            (south & north).is_empty() && (position.claimed() - position.open()).is_empty();
        ensure(is_free, format!("a {name} must be an open pit, and only one side's"))?;
        let is_empty = !claim.collects || position.seeds_in(south | north) == 0;
        if claim.pair.is_none() {
            for (side, pits) in Side::BOTH.into_iter().zip([south, north]) {
                let holder = if claim.test.row == Whose::Own { "its own" } else { "the other" };
                let is_in_row = (pits - claim.test.row.of(position.held, side)).is_empty();
                ensure(is_in_row, format!("a {name} must be a pit that {holder} side holds"))?;
                let allowed = claim.test.pits[side.index()];
                if let Some(pit) = (pits - allowed).iter().next() {
                    let allowed = rules.shape.describe(allowed, pit.side());
                    return Err(BadPosition(format!("a {name} in that row must lie in {allowed}")));
                }
            }
            let differ = claim.same_number || (south & Cells([north.0[1], north.0[0]])).is_empty();
            ensure(differ, format!("{name}s must have different numbers"))?;
        }
        ensure(is_empty, format!("a {name} must be empty"))
    }

    fn set_turn(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        position.round = self.round.unwrap_or(1);
        let is_valid = (1..=rules.rounds()).contains(&position.round);
        ensure(is_valid, format!("round must be from 1 to the option rounds, {}", rules.rounds()))?;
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

    fn set_counters(&self, rules: &RuleSet, position: &mut Position) -> Result<(), BadPosition> {
        position.truce = self.truce.unwrap_or(0);
        ensure(position.truce <= rules.truce, format!("truce is at most {} here", rules.truce))?;
        position.extra_moves = match self.again {
            None => 0,
            Some(Again::First(is_due)) => is_due.into(),
            Some(Again::Later(number)) => number,
        };
        let most = rules.extra_moves.unwrap_or(0);
        ensure(
            position.extra_moves <= most,
            format!("again counts at most {most} extra moves here"),
        )?;
        let starter = self.starter.filter(|_| rules.leaves_seeds_to(Leftovers::Starter));
        position.starter = starter.unwrap_or(Side::South);
        position.captor = self.captor.filter(|_| rules.leaves_seeds_to(Leftovers::LastCapturer));
        Ok(())
    }
}
