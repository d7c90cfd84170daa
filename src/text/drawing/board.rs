//! A mancala board as text. One that is too wide for a line is cut into blocks of columns.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, INDENT, clipped, push_list, push_notes};
use crate::games::SeatNames;
use crate::games::scene::{Board, End, Mark, Pit, Place, Row, Side, Store};
use crate::text::page::{Line, Page};

const RIGHTWARDS: &str = " -->";
const LEFTWARDS: &str = " <--";
const CAPTION: &str = " sowing";
const COLOUR: &str = "\x1b[1;33m";
const PLAIN: &str = "\x1b[0m";

pub(super) fn draw(board: &Board, names: &SeatNames<'_>, highlight: &[Place], page: &mut Page<'_>) {
    let turned = !board.fixed && names.is_reader(board.seats[Side::North.index()]);
    let layout = Layout::new(board, turned, highlight);
    let near = if turned { Side::North } else { Side::South };
    page.line(&layout.name_line(near.other(), names));
    for first in (0..layout.columns).step_by(layout.block) {
        if first > 0 {
            page.line("");
        }
        layout.draw_block(page, first..layout.columns.min(first + layout.block));
    }
    page.line(&layout.name_line(near, names));
    let mut notes = Vec::new();
    if layout.block < layout.columns {
        notes.push(format!("{INDENT}This is one long board: each block goes on in the next."));
    }
    push_legend(&mut notes, board, names);
    push_notes(&mut notes, &board.notes);
    page.lines(notes);
}

/// A board from its reader's side, with the widths of its parts. Rows count from the top.
struct Layout<'a> {
    board: &'a Board,
    turned: bool,
    highlight: &'a [Place],
    columns: usize,
    /// How many columns go on a line.
    block: usize,
    /// The room between a pit's brackets.
    pit_width: usize,
    /// The room between a store's brackets.
    store_width: usize,
    /// The room before the first pit.
    margin: usize,
    /// Whether there is room to say what the arrows mean.
    captioned: bool,
}

impl<'a> Layout<'a> {
    fn new(board: &'a Board, turned: bool, highlight: &'a [Place]) -> Self {
        let width = |row: &Row, pit: &Pit| {
            let count = digits(pit.seeds) + usize::from(pit.mark.is_some());
            // A label may extend over the opening bracket.
            count.max(column_label(row, pit).len().saturating_sub(1))
        };
        let pits =
            board.rows.iter().flat_map(|row| row.pits.iter().map(move |pit| width(row, pit)));
        let pit_width =
            pits.chain(board.ends.iter().map(|end| digits(end.seeds))).fold(2, usize::max);
        let store_width = board.stores.iter().map(|store| digits(store.seeds)).fold(2, usize::max);
        let labels = board.rows.iter().filter(|row| !row.label.is_empty());
        let label_room = labels.map(|row| row.label.len() + 2).max().unwrap_or(0);
        let store_room = if board.stores.is_empty() { 0 } else { store_width + 2 };
        let end_room = if board.ends.is_empty() { 0 } else { pit_width + 2 };
        let margin = (label_room + store_room).max(INDENT.len()) + end_room;
        // Two or three rows have their arrows beside the labels, above and below the stores.
        let right_margin = match board.rows.len() {
            ..=3 => (end_room + store_room).max(RIGHTWARDS.len()),
            _ => store_room + RIGHTWARDS.len(),
        };
        let columns = board.rows.iter().map(|row| row.pits.len()).min().unwrap_or(0);
        let max_columns = (COLUMNS.saturating_sub(margin + right_margin) / (pit_width + 2)).max(1);
        let block = columns.div_ceil(columns.div_ceil(max_columns).max(1)).max(1);
        Self {
            board,
            turned,
            highlight,
            columns,
            block,
            pit_width,
            store_width,
            margin,
            captioned: margin + block * (pit_width + 2) + right_margin + CAPTION.len() <= COLUMNS,
        }
    }

    fn name_line(&self, side: Side, names: &SeatNames<'_>) -> String {
        let name = clipped(names.subject(self.board.seats[side.index()]));
        let says_side = name.eq_ignore_ascii_case(side.name());
        let width = name.width() + if says_side { 0 } else { side.name().len() + " ()".len() };
        let middle = self.margin + self.block * (self.pit_width + 2) / 2;
        let indent = middle.saturating_sub(width.div_ceil(2)).max(INDENT.len());
        let mut line = String::with_capacity(COLUMNS);
        (0..indent).for_each(|_| line.push(' '));
        line.push_str(name);
        if !says_side {
            line.extend([" (", side.name(), ")"]);
        }
        line
    }

    /// Labels go on the outer side of a row. An inner row gets its own only if they differ.
    fn draw_block(&self, page: &mut Page<'_>, columns: Range<usize>) {
        let rows = self.board.rows.len();
        for row in 0..rows {
            if (rows, row) == (3, 1) {
                page.draw_line(|line| self.push_middle_edge(line, &columns, true));
                page.draw_line(|line| self.push_pits(line, row, &columns));
                page.draw_line(|line| self.push_middle_edge(line, &columns, false));
                continue;
            }
            let far = row < rows / 2;
            let outer = if far { 0 } else { rows - 1 };
            let labelled =
                row == outer || !self.labels(row, &columns).eq(self.labels(outer, &columns));
            if row == rows / 2 && !self.board.ends.is_empty() {
                page.draw_line(|line| self.push_ends(line, &columns));
            }
            if row == rows / 2 && rows > 3 {
                page.draw_line(|line| {
                    line.repeat(b' ', self.margin);
                    line.repeat(b'-', columns.len() * (self.pit_width + 2));
                });
            }
            if labelled && far {
                page.draw_line(|line| self.push_labels(line, row, &columns));
            }
            page.draw_line(|line| self.push_pits(line, row, &columns));
            if labelled && !far {
                page.draw_line(|line| self.push_labels(line, row, &columns));
            }
        }
    }

    fn push_labels(&self, line: &mut Line<'_>, row: usize, columns: &Range<usize>) {
        line.repeat(b' ', self.margin);
        self.labels(row, columns).for_each(|label| self.push_label(line, label));
        if self.board.rows.len() <= 3 {
            self.push_arrow(line, row);
        }
    }

    fn push_label(&self, line: &mut Line<'_>, label: &str) {
        line.right_aligned(label, self.pit_width + 1);
        line.push(" ");
    }

    /// The line above or below the middle row of three. It names the half that belongs with the
    /// outer row on that side, and walls off the other half.
    fn push_middle_edge(&self, line: &mut Line<'_>, columns: &Range<usize>, is_far: bool) {
        line.repeat(b' ', self.margin);
        for (column, label) in columns.clone().zip(self.labels(1, columns)) {
            if (column < self.columns / 2) == is_far {
                self.push_label(line, label);
            } else {
                line.repeat(b'-', self.pit_width + 2);
            }
        }
    }

    /// The end pits stand between the two rows, just outside them.
    fn push_ends(&self, line: &mut Line<'_>, columns: &Range<usize>) {
        let (ends, cell) = (&self.board.ends, self.pit_width + 2);
        let (first, last) = (ends.first(), ends.last());
        let (left, right) = if self.turned { (last, first) } else { (first, last) };
        line.repeat(b' ', self.margin - cell);
        match left.filter(|_| columns.start == 0) {
            Some(end) => self.push_pit(line, end),
            None => line.repeat(b' ', cell),
        }
        if let Some(end) = right.filter(|_| columns.end == self.columns) {
            line.repeat(b' ', columns.len() * cell);
            self.push_pit(line, end);
        }
    }

    fn push_pits(&self, line: &mut Line<'_>, row: usize, columns: &Range<usize>) {
        let mut room = self.margin;
        if let Some(store) = self.store(row, End::Left).filter(|_| columns.start == 0) {
            self.push_store(line, store);
            room -= self.store_width + 2;
        }
        match self.row(row).label.as_str() {
            "" => line.repeat(b' ', room),
            label => {
                line.right_aligned(label, room - 1);
                line.push(" ");
            }
        }
        for column in columns.clone() {
            self.push_pit(line, self.pit(row, column));
        }
        let store = self.store(row, End::Right).filter(|_| columns.end == self.columns);
        if let Some(store) = store {
            if !self.board.ends.is_empty() {
                line.repeat(b' ', self.pit_width + 2);
            }
            self.push_store(line, store);
        }
        if self.board.rows.len() > 3 {
            // Without a store here, the blank keeps the arrows in a column.
            if store.is_none() && self.stores_at(End::Right).next().is_some() {
                line.repeat(b' ', self.store_width + 2);
            }
            self.push_arrow(line, row);
        }
    }

    fn push_pit(&self, line: &mut Line<'_>, pit: &Pit) {
        self.push_cell(line, pit.place, ["[", "]"], |line| match &pit.mark {
            None => line.number(pit.seeds, self.pit_width),
            Some(Mark { symbol, hollow: true, .. }) => {
                line.right_aligned(&symbol.to_string(), self.pit_width);
            }
            Some(Mark { symbol, .. }) => {
                line.push(&symbol.to_string());
                line.number(pit.seeds, self.pit_width - 1);
            }
        });
    }

    fn push_store(&self, line: &mut Line<'_>, store: &Store) {
        self.push_cell(line, store.place, ["(", ")"], |line| {
            line.number(store.seeds, self.store_width)
        });
    }

    fn push_cell(
        &self,
        line: &mut Line<'_>,
        place: Place,
        [open, close]: [&str; 2],
        content: impl FnOnce(&mut Line<'_>),
    ) {
        let is_coloured = self.highlight.contains(&place);
        if is_coloured {
            line.push(COLOUR);
        }
        line.push(open);
        content(line);
        line.push(close);
        if is_coloured {
            line.push(PLAIN);
        }
    }

    fn push_arrow(&self, line: &mut Line<'_>, row: usize) {
        let Some(leftwards) = self.board.sows_leftwards(row) else { return };
        line.push(if leftwards { LEFTWARDS } else { RIGHTWARDS });
        if self.captioned && row == self.board.rows.len() - 1 {
            line.push(CAPTION);
        }
    }

    fn stores_at(&self, end: End) -> impl Iterator<Item = &'a Store> {
        self.board.stores.iter().filter(move |store| (store.end == end) != self.turned)
    }

    fn row(&self, row: usize) -> &'a Row {
        &self.board.rows[if self.turned { self.board.rows.len() - 1 - row } else { row }]
    }

    fn pit(&self, row: usize, column: usize) -> &'a Pit {
        &self.row(row).pits[if self.turned { self.columns - 1 - column } else { column }]
    }

    fn labels(&self, row: usize, columns: &Range<usize>) -> impl Iterator<Item = &'a str> {
        columns.clone().map(move |column| column_label(self.row(row), self.pit(row, column)))
    }

    /// A store is drawn beside its owner's outer row.
    fn store(&self, row: usize, end: End) -> Option<&'a Store> {
        let outer = row == 0 || row == self.board.rows.len() - 1;
        self.stores_at(end).find(|store| outer && store.side == self.row(row).side)
    }
}

fn push_legend(lines: &mut Vec<String>, board: &Board, names: &SeatNames<'_>) {
    let mut marks: Vec<&Mark> = board.pits().filter_map(|pit| pit.mark.as_ref()).collect();
    marks.sort_by_key(|mark| (mark.owner, mark.symbol));
    marks.dedup_by_key(|mark| (mark.owner, mark.symbol));
    let explain = |Mark { symbol, meaning, owner, .. }: &Mark| match *owner {
        None => format!("{symbol} = {meaning}"),
        Some(seat) if names.is_reader(seat) => format!("{symbol} = your {meaning}"),
        Some(seat) => format!("{symbol} = {}'s {meaning}", clipped(names.name(seat))),
    };
    push_list(lines, "", marks.into_iter().map(explain));
}

/// A pit's label without the prefix that is its row's label.
#[inline]
fn column_label<'a>(row: &Row, pit: &'a Pit) -> &'a str {
    match row.label.as_str() {
        "" => &pit.label,
        prefix => pit.label.strip_prefix(prefix).unwrap_or(&pit.label),
    }
}

fn digits(number: u16) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}
