//! The lobby: games to start, tables to watch or join, past games, the user's own, people, ladders
//! and tournaments.

use std::time::{Duration, Instant};

use super::form::{Asker, Form};
use super::overlay::Overlay;
use super::own_games::{OwnGames, OwnRow};
use super::ratings::ladder_list;
use super::text_input::TextInput;
use super::tournament_form::TournamentForm;
use super::tournament_view::View;
use super::{Action, App, People, RecordUse};
use crate::games::{Catalogue, GameSpec};
use crate::protocol::wire::{Ladder, Listing, Person, TournamentRow};
use crate::tui::input::Key;

const REFRESH: Duration = Duration::from_secs(3);
/// For the lists that the server reads from its store.
const SLOW_REFRESH: Duration = Duration::from_secs(15);

#[derive(Debug)]
pub(crate) struct Lobby {
    pub(crate) tab: Tab,
    /// Online, those of the server.
    pub(crate) catalogue: Catalogue,
    /// Queues first, then running games.
    tables: Vec<Listing>,
    pub(super) history: Vec<Listing>,
    pub(crate) own: OwnGames,
    pub(super) ladder: Option<Ladder>,
    /// Listed after the row that makes one.
    pub(crate) tournaments: Vec<TournamentRow>,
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
    Ladder,
    Tournaments,
}

impl Tab {
    pub(crate) const ALL: [Self; 7] = [
        Self::Play,
        Self::Watch,
        Self::Past,
        Self::Own,
        Self::People,
        Self::Ladder,
        Self::Tournaments,
    ];
}

impl Lobby {
    pub(super) fn new() -> Self {
        Self {
            tab: Tab::Play,
            catalogue: Catalogue::current().clone(),
            tables: Vec::new(),
            history: Vec::new(),
            own: OwnGames::default(),
            ladder: None,
            tournaments: Vec::new(),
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
        if self.tab == Tab::Ladder {
            self.refresh_soon();
        }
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

    pub(super) fn set_tournaments(&mut self, rows: Vec<TournamentRow>) {
        let selected = &mut self.selected[Tab::Tournaments as usize];
        let old = selected.checked_sub(1).and_then(|at| self.tournaments.get(at));
        let now_at = rows.iter().position(|new| old.is_some_and(|old| old.code == new.code));
        *selected = now_at.map_or(*selected, |at| at + 1);
        self.tournaments = rows;
    }

    /// The top row stands for whatever is most urgent, so it is not followed.
    pub(super) fn selected_own_row(&self) -> Option<String> {
        let at = self.selected[Tab::Own as usize];
        self.own.rows.get(at).filter(|_| at > 0).map(OwnRow::key)
    }

    pub(super) fn select_own_row(&mut self, key: Option<String>) {
        if let Some(at) = self.own.rows.iter().position(|row| Some(row.key()) == key) {
            self.selected[Tab::Own as usize] = at;
        }
    }

    pub(super) fn select_ladder(&mut self, game: &str) {
        let at = self.catalogue.games().iter().position(|it| it.variant().name == game);
        self.selected[Tab::Ladder as usize] = at.unwrap_or(0);
    }

    /// The selected one, on a tab that lists games.
    pub(crate) fn game(&self) -> &GameSpec {
        let games = self.catalogue.games();
        games.get(self.selected()).unwrap_or(&games[0])
    }

    /// That of the selected game, once it has arrived.
    pub(crate) fn ladder(&self) -> Option<&Ladder> {
        self.ladder.as_ref().filter(|ladder| ladder.game == self.game().variant().name)
    }

    pub(super) fn refresh_soon(&mut self) {
        self.refreshed = None;
    }

    /// The rows of the open tab, if it lists tables or past games.
    pub(crate) fn listings(&self) -> &[Listing] {
        if self.tab == Tab::Watch { &self.tables } else { &self.history }
    }

    fn length(&self) -> usize {
        match self.tab {
            Tab::Play | Tab::Ladder => self.catalogue.games().len(),
            Tab::Tournaments => self.tournaments.len() + 1,
            Tab::Watch | Tab::Past => self.listings().len(),
            Tab::Own => self.own.rows.len(),
            Tab::People => self.people.here.len(),
        }
    }
}

impl App {
    /// Brings the open list up to date, when that is due.
    pub(super) fn refresh_lobby(&mut self) {
        let lobby = &self.lobby;
        let is_due = |interval| lobby.refreshed.is_none_or(|last| self.now - last >= interval);
        let commands = match lobby.tab {
            Tab::Past if lobby.refreshed.is_none() => vec!["history".into()],
            Tab::Watch if is_due(REFRESH) => vec!["tables".into()],
            Tab::People if is_due(REFRESH) => vec!["who".into()],
            Tab::Tournaments if is_due(REFRESH) => vec!["tournaments".into()],
            Tab::Own if is_due(SLOW_REFRESH) => self.own_games_commands(),
            Tab::Ladder if is_due(SLOW_REFRESH) => {
                vec![format!("ratings {}", lobby.game())]
            }
            _ => return,
        };
        self.lobby.refreshed = Some(self.now);
        commands.into_iter().for_each(|command| self.send(command));
    }

    pub(super) fn press_in_lobby(&mut self, key: Key) {
        let (tab, is_online) = (self.lobby.tab as usize, !self.is_local());
        match key {
            Key::Tab | Key::Right if is_online => self.lobby.open_tab(tab + 1),
            Key::BackTab | Key::Left if is_online => self.lobby.open_tab(tab + Tab::ALL.len() - 1),
            Key::Char('j') if is_online => self.perform(Action::Ask(TextInput::code)),
            Key::Char('n' | 'a') if self.is_logged_in() => self.perform(Action::Account),
            Key::Char('a') if is_online => self.perform(Action::Account),
            Key::Char('n') if is_online => self.perform(Action::Ask(TextInput::name)),
            Key::Char('t') if is_online => self.perform(Action::Ask(TextInput::talk)),
            Key::Char('f') if is_online => self.perform(Action::Ask(TextInput::profile)),
            Key::Char('/') if is_online => self.perform(Action::Ask(TextInput::command)),
            Key::Char('?') => self.perform(Action::Keys),
            Key::Char('q') => self.perform(Action::ConfirmQuit),
            Key::Esc if self.game.is_some() => self.shows_lobby = false,
            Key::Esc if self.waiting.is_some() => self.show_waiting(),
            Key::Esc => {
                let code = self.live_tournament().map(|news| news.tournament.row.code.clone());
                code.into_iter().for_each(|code| self.show_tournament(code, View::Standings));
            }
            Key::Enter => self.open_selected(),
            Key::PageUp | Key::PageDown if matches!(self.lobby.tab, Tab::Play | Tab::People) => {
                self.scroll_by((key == Key::PageDown) != (self.lobby.tab == Tab::People))
            }
            _ => {
                self.lobby
                    .select(key.move_in_long_list(self.lobby.selected(), self.lobby.length()));
                self.scroll = 0;
            }
        }
    }

    fn open_selected(&mut self) {
        let index = self.lobby.selected();
        match (self.lobby.tab, self.lobby.listings().get(index).cloned()) {
            (Tab::Play, _) => {
                let rival = self.lobby.people.rival.take();
                let asker = match self.is_logged_in() {
                    _ if self.is_local() => Asker::Local,
                    true => Asker::Account,
                    false => Asker::Guest,
                };
                self.open(Overlay::Form(Form::new(self.lobby.game().clone(), asker, rival)));
            }
            (Tab::Own, _) => {
                let row = self.lobby.own.rows.get(index).cloned();
                row.into_iter().for_each(|row| self.open_own_row(row));
            }
            (Tab::Ladder, _) => {
                let list = self.lobby.ladder().filter(|it| !it.players.is_empty()).map(ladder_list);
                list.into_iter().for_each(|list| self.open(Overlay::List(list)));
            }
            (Tab::Tournaments, _) => {
                match index.checked_sub(1).and_then(|at| self.lobby.tournaments.get(at)) {
                    Some(row) => self.open_tournament(row.code.clone(), View::Standings),
                    None => self.open(Overlay::TournamentForm(TournamentForm::new(
                        self.lobby.catalogue.games(),
                    ))),
                }
            }
            (Tab::People, _) => {
                let people = &self.lobby.people;
                if let Some(person) = people.here.get(index) {
                    self.open(Overlay::Menu(people.menu_for(person, self.account.is_operator)));
                }
            }
            (Tab::Watch, Some(Listing { id: Some(id), .. })) => self.send(format!("watch {id}")),
            (Tab::Watch, Some(queue)) => self.send(queue.terms.command("play")),
            (_, Some(Listing { id: Some(id), .. })) => self.fetch_record(&id, RecordUse::Review),
            _ => {}
        }
    }
}
