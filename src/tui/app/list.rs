//! A dialog with rows that come from the server, such as a ladder or someone's games.

use super::menu::Action;
use crate::tui::input::Key;

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) title: String,
    /// One line above the rows.
    pub(crate) text: String,
    /// What Enter does.
    pub(crate) verb: &'static str,
    pub(crate) rows: Vec<ListRow>,
    pub(crate) selected: usize,
}

#[derive(Debug)]
pub(crate) struct ListRow {
    /// Of the section that begins with this row.
    pub(crate) heading: Option<String>,
    pub(crate) text: String,
    action: Action,
}

impl List {
    pub(super) fn new(title: impl Into<String>, text: String, verb: &'static str) -> Self {
        Self { title: title.into(), text, verb, rows: Vec::new(), selected: 0 }
    }

    pub(super) fn section(
        mut self,
        heading: &str,
        rows: impl IntoIterator<Item = (String, Action)>,
    ) -> Self {
        let mut heading = Some(heading.to_owned()).filter(|heading| !heading.is_empty());
        let row = |(text, action)| ListRow { heading: heading.take(), text, action };
        self.rows.extend(rows.into_iter().map(row));
        self
    }

    /// Moves the selection, or returns the chosen row's action.
    pub(super) fn press(&mut self, key: Key) -> Option<Action> {
        self.selected = key.move_in_long_list(self.selected, self.rows.len());
        let row = self.rows.get(self.selected);
        (key == Key::Enter).then(|| row.map_or(Action::Nothing, |row| row.action.clone()))
    }
}
