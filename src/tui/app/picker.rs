//! Selects among the legal moves, in their order on the screen.

use crate::games::scene::{Choice, Scene, Target};
use crate::tui::input::Key;

/// In a row of more choices than this, Up and Down move by this many.
const JUMP: usize = 10;

#[derive(Debug, Default)]
pub(crate) struct Picker {
    pub(crate) choices: Vec<Choice>,
    pub(crate) selected: Option<usize>,
    /// Each choice's row and column.
    cells: Vec<(usize, usize)>,
}

impl Picker {
    pub(super) fn new(mut choices: Vec<Choice>, scene: &Scene) -> Self {
        choices.sort_by_cached_key(|choice| cell(choice, scene));
        let cells = choices.iter().map(|choice| cell(choice, scene)).collect();
        Self { choices, selected: None, cells }
    }

    pub(crate) fn current(&self) -> Option<&Choice> {
        self.choices.get(self.selected?)
    }

    /// The choices with this target, or with none.
    pub(crate) fn at(&self, target: Option<Target>) -> Vec<usize> {
        let indices = 0..self.choices.len();
        indices.filter(|&index| self.choices[index].selector.target == target).collect()
    }

    pub(super) fn select_word(&mut self, word: &str) {
        self.selected = self.choices.iter().position(|c| c.word.eq_ignore_ascii_case(word.trim()));
    }

    /// Keeps the selection if it is at this target already.
    pub(super) fn select_target(&mut self, target: Target) {
        if self.current().is_none_or(|choice| choice.selector.target != Some(target)) {
            self.selected = self.at(Some(target)).first().copied();
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        let Some(last) = self.choices.len().checked_sub(1) else { return };
        let jump = if last > JUMP { JUMP } else { 1 };
        self.selected = Some(match (key, self.selected) {
            (Key::End, _) | (Key::Left, None | Some(0)) => last,
            (Key::Left, Some(at)) => at - 1,
            (Key::Right, Some(at)) if at < last => at + 1,
            (Key::Up, Some(at)) => self.other_row(at, true).unwrap_or(at.saturating_sub(jump)),
            (Key::Down, Some(at)) => self.other_row(at, false).unwrap_or(last.min(at + jump)),
            _ => 0,
        });
    }

    /// The nearest choice in a row above or below.
    fn other_row(&self, from: usize, upwards: bool) -> Option<usize> {
        let &(row, column) = self.cells.get(from)?;
        let others = self.cells.iter().enumerate();
        others
            .filter(|(_, cell)| cell.0 != row && (cell.0 < row) == upwards)
            .min_by_key(|(_, cell)| (cell.0.abs_diff(row), cell.1.abs_diff(column)))
            .map(|(index, _)| index)
    }
}

/// A choice's row and column. Choices with no target sort last.
fn cell(choice: &Choice, scene: &Scene) -> (usize, usize) {
    let found = match (choice.selector.target, scene) {
        (Some(Target::Pit(place)), Scene::Pits(board)) => {
            board.rows.iter().enumerate().find_map(|(index, row)| {
                Some((index, row.pits.iter().position(|pit| pit.place == place)?))
            })
        }
        (Some(Target::Card(number)), _) => Some((0, number.into())),
        (Some(Target::Row(row)), _) => Some((row, 0)),
        _ => None,
    };
    found.unwrap_or((usize::MAX, 0))
}
