//! A position as something to draw.

use smol_str::SmolStr;

use super::cell::Cell;
use super::notation::Notator;
use super::rule_set::{Notation, RuleSet, Whose};
use crate::games::count;
use crate::games::scene::{Board, Direction, End, Mark, Pit, Row, Side, Store};

pub(super) fn board(notator: Notator<'_>) -> Board {
    let Notator { rules, position } = notator;
    // Worked out once, since most pits have no mark and most labels no row.
    let marked = Side::BOTH.map(|side| position.closed(side) | position.won_pits(side));
    let (marked, names_rows) =
        (marked[0] | marked[1] | position.claimed(), notator.needs_row_names());
    let label = |cell| if names_rows { notator.label(cell) } else { rules.shape.name(cell) };
    let pit = |cell: Cell, label| Pit {
        place: cell.place(),
        label,
        seeds: position[cell],
        mark: if marked.contains(cell) { mark(notator, cell) } else { None },
    };
    let store = |side| Store {
        place: Cell::store(side).place(),
        side,
        end: store_end(rules, side),
        seeds: position.store(side),
        reserve: false,
    };
    let (shape, width) = (rules.shape, rules.shape.width());
    let row = |side, cell_at: &dyn Fn(usize) -> Cell| Row {
        side,
        label: SmolStr::default(),
        pits: (0..width).map(cell_at).map(|cell| pit(cell, label(cell))).collect(),
    };
    // North's inner pits come first, and then south's, whose last is beside them.
    let middle = |column: usize| match column.checked_sub(width / 2) {
        None => shape.cell(Side::North, width + 1 + column),
        Some(past_half) => shape.cell(Side::South, shape.pits() - past_half),
    };
    let mut rows = Vec::with_capacity(3);
    rows.push(row(Side::North, &|column| shape.cell(Side::North, width - column)));
    rows.extend(shape.is_folded.then(|| row(Side::South, &middle)));
    rows.push(row(Side::South, &|column| shape.cell(Side::South, column + 1)));
    let ends = [Side::North, Side::South].into_iter().filter(|_| shape.has_ends);
    let rounds = rules.rounds();
    let notes = [
        (rounds > 1).then(|| format!("Round {} of {rounds}", position.round)),
        (position.truce > 0 && position.verdict.is_none())
            .then(|| format!("Nothing can be won for {}.", count(position.truce, "more move"))),
    ];
    Board {
        rows,
        ends: ends.map(|side| pit(shape.end(side), SmolStr::default())).collect(),
        stores: if has_stores(rules) { Side::BOTH.map(store).into() } else { Vec::new() },
        seats: Side::BOTH.map(|side| position.seat(side)),
        sowing: (!rules.sows_both_ways() && !rules.turns_back).then_some(shape.direction),
        fixed: rules.notation == Notation::Grid,
        notes: notes.into_iter().flatten().collect(),
    }
}

/// False only where no seed can ever reach one.
fn has_stores(rules: &RuleSet) -> bool {
    use super::rule_set::Leftovers::*;
    let takers = [Owner, Starved, LastMover, LastCapturer, Starter, Split];
    rules.stores != Whose::Neither
        || !rules.captures.is_empty()
        || rules.passing.is_some()
        || rules.claim.is_some()
        || rules.last_resort.is_some_and(|resort| resort.is_gift)
        || takers.into_iter().any(|taker| rules.leaves_seeds_to(taker))
}

/// A store that is sown stands where its row's sowing leads; any other on its owner's right.
pub(super) fn store_end(rules: &RuleSet, side: Side) -> End {
    let on_owners_left =
        rules.stores != Whose::Neither && rules.shape.direction == Direction::Clockwise;
    if on_owners_left == (side == Side::South) { End::Left } else { End::Right }
}

fn mark(notator: Notator<'_>, pit: Cell) -> Option<Mark> {
    let Notator { rules, position } = notator;
    if !position.open().contains(pit) {
        return Some(Mark { symbol: 'x', meaning: "closed pit".into(), owner: None, hollow: true });
    }
    let holder = position.holder(pit)?;
    let (owner, symbols, meaning, hollow) = if position.claimed().contains(pit) {
        (position.owner(pit), ['*', '+'], rules.claim_name(), rules.claims_collect())
    } else if holder != pit.side() {
        (holder, ['s', 'n'], "pit for this round", false)
    } else {
        return None;
    };
    let (symbol, owner) = (symbols[owner.index()], Some(position.seat(owner)));
    Some(Mark { symbol, meaning: meaning.into(), owner, hollow })
}
