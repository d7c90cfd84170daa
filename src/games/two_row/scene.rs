//! A position as something to draw.

use smol_str::SmolStr;

use super::cell::Cell;
use super::notation::Notator;
use super::rule_set::{Capture, Notation, RuleSet, Stores};
use crate::games::scene::{Board, Direction, End, Mark, Pit, Row, Side, Store};

pub(super) fn board(notator: Notator<'_>) -> Board {
    let Notator { rules, position } = notator;
    let pit = |cell: Cell| Pit {
        place: cell.place(),
        label: notator.label(cell),
        seeds: position[cell],
        mark: mark(notator, cell),
    };
    let row = |side, pits| Row { side, label: SmolStr::default(), pits };
    let store = |side| Store {
        place: Cell::store(side).place(),
        side,
        end: store_end(rules, side),
        seeds: position.store(side),
        reserve: false,
    };
    let round = (rules.rounds > 1).then(|| format!("Round {} of {}", position.round, rules.rounds));
    Board {
        rows: vec![
            row(Side::North, position.row_cells(Side::North).rev().map(pit).collect()),
            row(Side::South, position.row_cells(Side::South).map(pit).collect()),
        ],
        stores: if has_stores(rules) { Side::BOTH.map(store).into() } else { Vec::new() },
        seats: Side::BOTH.map(|side| position.seat(side)),
        sowing: Some(rules.direction),
        fixed: rules.notation == Notation::Grid,
        notes: round.into_iter().collect(),
    }
}

fn has_stores(rules: &RuleSet) -> bool {
    rules.stores != Stores::Neither || rules.capture != Capture::Nothing || rules.fours.is_some()
}

/// A store that is sown stands where its row's sowing leads; any other on its owner's right.
fn store_end(rules: &RuleSet, side: Side) -> End {
    let on_owners_left = rules.stores != Stores::Neither && rules.direction == Direction::Clockwise;
    if on_owners_left == (side == Side::South) { End::Left } else { End::Right }
}

fn mark(notator: Notator<'_>, pit: Cell) -> Option<Mark> {
    let Notator { rules, position } = notator;
    if !position.open().contains(pit) {
        return Some(Mark { symbol: 'x', meaning: "closed pit".into(), owner: None, hollow: true });
    }
    let owner = position.owner(pit);
    let (symbols, meaning, hollow) = if position.claimed.contains(pit) {
        (['*', '+'], notator.claim_name(), rules.tuzdyks)
    } else if owner != pit.side() {
        (['s', 'n'], "pit for this round", false)
    } else {
        return None;
    };
    let (symbol, owner) = (symbols[owner.index()], Some(position.seat(owner)));
    Some(Mark { symbol, meaning: meaning.into(), owner, hollow })
}
