//! Choosing among the legal moves, in the order that they stand on the screen.

use crate::games::scene::{Choice, Scene, Target};
use crate::tui::input::Key;

/// In a row of more choices than this, up and down leap along it.
const LEAP: usize = 10;

#[derive(Debug, Default)]
pub(crate) struct Picker {
    pub(crate) choices: Vec<Choice>,
    pub(crate) selected: Option<usize>,
    /// Each choice's row and column.
    spots: Vec<(usize, usize)>,
}

impl Picker {
    pub(super) fn new(mut choices: Vec<Choice>, scene: &Scene) -> Self {
        choices.sort_by_cached_key(|choice| spot(choice, scene));
        let spots = choices.iter().map(|choice| spot(choice, scene)).collect();
        Self { choices, selected: None, spots }
    }

    pub(crate) fn current(&self) -> Option<&Choice> {
        self.choices.get(self.selected?)
    }

    /// The choices with this target, or with none.
    pub(crate) fn at(&self, target: Option<Target>) -> Vec<usize> {
        let indices = 0..self.choices.len();
        indices.filter(|&index| self.choices[index].handle.target == target).collect()
    }

    pub(super) fn select_word(&mut self, word: &str) {
        self.selected = self.choices.iter().position(|c| c.word.eq_ignore_ascii_case(word.trim()));
    }

    /// Keeps the selection if it is at this target already.
    pub(super) fn select_target(&mut self, target: Target) {
        if self.current().is_none_or(|choice| choice.handle.target != Some(target)) {
            self.selected = self.at(Some(target)).first().copied();
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        let Some(last) = self.choices.len().checked_sub(1) else { return };
        let leap = if last > LEAP { LEAP } else { 1 };
        self.selected = Some(match (key, self.selected) {
            (Key::End, _) | (Key::Left, None | Some(0)) => last,
            (Key::Left, Some(at)) => at - 1,
            (Key::Right, Some(at)) if at < last => at + 1,
            (Key::Up, Some(at)) => self.across(at, true).unwrap_or(at.saturating_sub(leap)),
            (Key::Down, Some(at)) => self.across(at, false).unwrap_or(last.min(at + leap)),
            _ => 0,
        });
    }

    /// The nearest choice in a row above or below.
    fn across(&self, from: usize, upwards: bool) -> Option<usize> {
        let &(row, column) = self.spots.get(from)?;
        let others = self.spots.iter().enumerate();
        others
            .filter(|(_, spot)| spot.0 != row && (spot.0 < row) == upwards)
            .min_by_key(|(_, spot)| (spot.0.abs_diff(row), spot.1.abs_diff(column)))
            .map(|(index, _)| index)
    }
}

/// Moves that are only words come after the board.
fn spot(choice: &Choice, scene: &Scene) -> (usize, usize) {
    let found = match (choice.handle.target, scene) {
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
