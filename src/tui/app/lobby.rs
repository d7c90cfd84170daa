//! The lobby: games to start, tables to watch or join, and past games.

use std::time::{Duration, Instant};

use super::form::Form;
use super::overlay::{Overlay, TextInput};
use super::{Action, App, RecordUse};
use crate::games::Entry;
use crate::protocol::wire::Listing;
use crate::text::drawing;
use crate::tui::input::Key;

const REFRESH: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(crate) struct Lobby {
    pub(crate) tab: Tab,
    pub(crate) games: Vec<&'static Entry>,
    /// Queues first, then running games.
    tables: Vec<Listing>,
    pub(super) history: Vec<Listing>,
    /// The selected row of each tab.
    selected: [usize; Tab::ALL.len()],
    refreshed: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Play,
    Watch,
    Past,
}

impl Tab {
    pub(crate) const ALL: [Self; 3] = [Self::Play, Self::Watch, Self::Past];
}

impl Lobby {
    pub(super) fn new() -> Self {
        let (games, tables, history) = (drawing::entries_by_group(), Vec::new(), Vec::new());
        Self { tab: Tab::Play, games, tables, history, selected: [0; 3], refreshed: None }
    }

    pub(crate) fn selected(&self) -> usize {
        self.selected[self.tab as usize].min(self.length().saturating_sub(1))
    }

    pub(super) fn select(&mut self, index: usize) {
        self.selected[self.tab as usize] = index;
    }

    pub(super) fn open_tab(&mut self, tab: usize) {
        (self.tab, self.refreshed) = (Tab::ALL[tab % Tab::ALL.len()], None);
    }

    /// The selection follows its table, so that a refresh cannot change what Enter opens.
    pub(super) fn set_tables(&mut self, tables: Vec<Listing>) {
        let selected = &mut self.selected[Tab::Watch as usize];
        let is_same = |new: &Listing| {
            self.tables
                .get(*selected)
                .is_some_and(|old| (&old.id, &old.game) == (&new.id, &new.game))
        };
        *selected = tables.iter().position(is_same).unwrap_or(*selected);
        self.tables = tables;
    }

    /// The command that brings the open list up to date, when that is due.
    pub(super) fn refresh(&mut self, now: Instant) -> Option<&'static str> {
        let command = match (self.tab, self.refreshed) {
            (Tab::Past, None) => "history",
            (Tab::Watch, last) if last.is_none_or(|last| now - last >= REFRESH) => "tables",
            _ => return None,
        };
        self.refreshed = Some(now);
        Some(command)
    }

    /// The rows of the open tab, unless it lists games.
    pub(crate) fn listings(&self) -> &[Listing] {
        if self.tab == Tab::Watch { &self.tables } else { &self.history }
    }

    fn length(&self) -> usize {
        if self.tab == Tab::Play { self.games.len() } else { self.listings().len() }
    }
}

impl App {
    pub(super) fn press_in_lobby(&mut self, key: Key) {
        let (tab, is_online) = (self.lobby.tab as usize, !self.is_local());
        match key {
            Key::Tab | Key::Right if is_online => self.lobby.open_tab(tab + 1),
            Key::BackTab | Key::Left if is_online => self.lobby.open_tab(tab + Tab::ALL.len() - 1),
            Key::Char('j') if is_online => self.open(Overlay::TextInput(TextInput::code())),
            Key::Char('n') if is_online => self.open(Overlay::TextInput(TextInput::name())),
            Key::Char('?') => self.perform(Action::Keys),
            Key::Char('q') => self.perform(Action::ConfirmQuit),
            Key::Esc if self.game.is_some() => self.shows_lobby = false,
            Key::Esc => self.show_waiting(),
            Key::Enter => self.open_selected(),
            Key::PageUp | Key::PageDown => self.scroll_by(key == Key::PageDown),
            _ => {
                self.lobby.select(key.move_selection(self.lobby.selected(), self.lobby.length()));
                self.scroll = 0;
            }
        }
    }

    fn open_selected(&mut self) {
        let index = self.lobby.selected();
        match (self.lobby.tab, self.lobby.listings().get(index).cloned()) {
            (Tab::Play, _) => {
                self.open(Overlay::Form(Form::new(self.lobby.games[index], self.is_local())));
            }
            (Tab::Watch, Some(Listing { id: Some(id), .. })) => self.send(format!("watch {id}")),
            (Tab::Watch, Some(Listing { game, clock, .. })) => {
                self.send(format!("play {game} {}", clock.unwrap_or_default()));
            }
            (_, Some(Listing { id: Some(id), .. })) => self.fetch_record(&id, RecordUse::Review),
            _ => {}
        }
    }
}
