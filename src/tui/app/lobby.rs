//! The lobby: games to start, tables to watch or join, past games, the user's own, and people.

use std::time::{Duration, Instant};

use super::form::Form;
use super::overlay::{Overlay, TextInput};
use super::{Action, App, People, RecordUse};
use crate::games::Entry;
use crate::protocol::wire::{GameStatus, Listing, OwnGame, Person};
use crate::text::drawing;
use crate::tui::input::{Key, SavedSeat};

const REFRESH: Duration = Duration::from_secs(3);
/// The server replays each game for it.
const REFRESH_OWN_GAMES: Duration = Duration::from_secs(15);

#[derive(Debug)]
pub(crate) struct Lobby {
    pub(crate) tab: Tab,
    pub(crate) games: Vec<&'static Entry>,
    /// Queues first, then running games.
    tables: Vec<Listing>,
    pub(super) history: Vec<Listing>,
    pub(crate) own_games: Vec<OwnGame>,
    pub(crate) people: People,
    /// The selected row of each tab.
    selected: [usize; Tab::ALL.len()],
    refreshed: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Play,
    Watch,
    Past,
    Own,
    People,
}

impl Tab {
    pub(crate) const ALL: [Self; 5] =
        [Self::Play, Self::Watch, Self::Past, Self::Own, Self::People];
}

impl Lobby {
    pub(super) fn new() -> Self {
        Self {
            tab: Tab::Play,
            games: drawing::entries_by_group(),
            tables: Vec::new(),
            history: Vec::new(),
            own_games: Vec::new(),
            people: People::default(),
            selected: Default::default(),
            refreshed: None,
        }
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
                .is_some_and(|old| (&old.id, &old.terms) == (&new.id, &new.terms))
        };
        *selected = tables.iter().position(is_same).unwrap_or(*selected);
        self.tables = tables;
    }

    /// The selection follows its person, as it does its table.
    pub(super) fn set_people(&mut self, people: Vec<Person>, own_name: &str) {
        let selected = &mut self.selected[Tab::People as usize];
        let name = self.people.here.get(*selected).map(|person| person.name.clone());
        self.people.set_here(people, own_name);
        let now_at = self.people.here.iter().position(|it| Some(&it.name) == name.as_ref());
        *selected = now_at.unwrap_or(*selected);
    }

    /// Replaces the rows with the same tokens. Those that need the user come first.
    pub(super) fn update_own_games(&mut self, games: Vec<OwnGame>, seats: &[SavedSeat]) {
        self.own_games.retain(|old| games.iter().all(|new| new.token != old.token));
        let is_own = |game: &OwnGame| seats.iter().any(|seat| seat.token == game.token);
        self.own_games.extend(games.into_iter().filter(is_own));
        self.own_games.sort_by_key(|game| {
            (!game.is_due(), game.status != GameStatus::Over, game.listing.id.clone())
        });
    }

    pub(super) fn refresh_soon(&mut self) {
        self.refreshed = None;
    }

    /// The commands that bring the open list up to date, when that is due.
    pub(super) fn refresh(&mut self, seats: &[SavedSeat], now: Instant) -> Vec<String> {
        let is_due = |interval| self.refreshed.is_none_or(|last| now - last >= interval);
        let commands = match self.tab {
            Tab::Past if self.refreshed.is_none() => vec!["history".into()],
            Tab::Watch if is_due(REFRESH) => vec!["tables".into()],
            Tab::People if is_due(REFRESH) => vec!["who".into()],
            Tab::Own if is_due(REFRESH_OWN_GAMES) => SavedSeat::mine_commands(seats),
            _ => return Vec::new(),
        };
        self.refreshed = Some(now);
        commands
    }

    /// The rows of the open tab, if it lists tables or past games.
    pub(crate) fn listings(&self) -> &[Listing] {
        if self.tab == Tab::Watch { &self.tables } else { &self.history }
    }

    fn length(&self) -> usize {
        match self.tab {
            Tab::Play => self.games.len(),
            Tab::Watch | Tab::Past => self.listings().len(),
            Tab::Own => self.own_games.len(),
            Tab::People => self.people.here.len(),
        }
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
            Key::Char('t') if is_online => self.open(Overlay::TextInput(TextInput::talk())),
            Key::Char('?') => self.perform(Action::Keys),
            Key::Char('q') => self.perform(Action::ConfirmQuit),
            Key::Esc if self.game.is_some() => self.shows_lobby = false,
            Key::Esc => self.show_waiting(),
            Key::Enter => self.open_selected(),
            Key::PageUp | Key::PageDown => {
                self.scroll_by((key == Key::PageDown) != (self.lobby.tab == Tab::People))
            }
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
                let rival = self.lobby.people.rival.take();
                self.open(Overlay::Form(Form::new(
                    self.lobby.games[index],
                    self.is_local(),
                    rival,
                )));
            }
            (Tab::Own, _) => {
                let token = self.lobby.own_games.get(index).map(|game| game.token.clone());
                self.shows_lobby &= token != self.own_token();
                if let Some(token) = token {
                    self.send(format!("resume {token}"));
                }
            }
            (Tab::People, _) => {
                let people = &self.lobby.people;
                if let Some(person) = people.here.get(index) {
                    self.open(Overlay::Menu(people.menu_for(person)));
                }
            }
            (Tab::Watch, Some(Listing { id: Some(id), .. })) => self.send(format!("watch {id}")),
            (Tab::Watch, Some(queue)) => self.send(queue.terms.command("play")),
            (_, Some(Listing { id: Some(id), .. })) => self.fetch_record(&id, RecordUse::Review),
            _ => {}
        }
    }
}
