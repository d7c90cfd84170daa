//! The screen of one tournament, which asks the server for its state while it is open.

use std::time::{Duration, Instant};

use super::menu::Action;
use super::overlay::Overlay;
use super::places::{Holder, News};
use super::tags::{LOOK_TAG, QUIET_TAG};
use super::text_input::TextInput;
use super::tournament_view::View;
use super::{App, RecordUse};
use crate::club::Status;
use crate::protocol::wire::{BoardRow, Crosstable, Standing, Standings, Tournament};
use crate::protocol::{ErrorCode, Failure};
use crate::tui::input::Key;

const REFRESH: Duration = Duration::from_secs(2);
/// Added for each entrant: all may be asking, and from one address, whose work a server limits.
const REFRESH_PER_ENTRANT: Duration = Duration::from_millis(40);
/// As many rounds of the cross-table as fit the narrowest screen.
const ROUNDS_PER_STEP: usize = 4;

#[derive(Debug)]
pub(crate) struct TournamentScreen {
    pub(crate) code: String,
    pub(crate) view: View,
    pub(crate) news: Option<News>,
    pub(crate) standings: Option<Standings>,
    pub(crate) crosstable: Option<Crosstable>,
    /// Of the cross-table.
    first_round: usize,
    /// With `None`, the user's own row.
    selected: Option<usize>,
    refreshed: Option<Instant>,
}

impl TournamentScreen {
    pub(crate) fn tournament(&self) -> Option<&Tournament> {
        self.news.as_ref().map(|news| &news.tournament)
    }

    pub(crate) fn players(&self) -> &[Standing] {
        self.standings.as_ref().map_or(&[], |standings| &standings.players)
    }

    pub(crate) fn boards(&self) -> &[BoardRow] {
        self.standings.as_ref().map_or(&[], |standings| &standings.boards)
    }

    pub(crate) fn own_row(&self) -> Option<&Standing> {
        self.players().get(self.standings.as_ref()?.own?)
    }

    pub(crate) fn is_own_board(&self, BoardRow { south, north, .. }: &BoardRow) -> bool {
        self.own_row().is_some_and(|own| own.name == *south || Some(&own.name) == north.as_ref())
    }

    pub(crate) fn selected(&self) -> usize {
        let own = match self.view {
            View::Boards => self.boards().iter().position(|board| self.is_own_board(board)),
            _ => self.standings.as_ref().and_then(|standings| standings.own),
        };
        self.selected.or(own).unwrap_or(0).min(self.length().saturating_sub(1))
    }

    pub(super) fn select(&mut self, index: usize) {
        self.selected = Some(index);
    }

    pub(super) fn open_view(&mut self, index: usize) {
        self.view = View::ALL[index % View::ALL.len()];
        (self.selected, self.refreshed) = (None, None);
    }

    pub(super) fn set_news(&mut self, news: News) {
        // A change of entrants is told to all of them, so only the maker asks at once.
        let stage = |Tournament { row, you, players, .. }: &Tournament| {
            let field = you.as_ref().filter(|you| you.maker).map(|_| players.len());
            (row.status, row.round, you.clone(), field)
        };
        let (old, new) = (self.tournament().map(stage), stage(&news.tournament));
        if self.view == View::Invitation && old.as_ref().is_some_and(|old| old.0 != new.0) {
            self.open_view(View::Standings as usize);
        }
        if old.is_some_and(|old| old != new) {
            self.refreshed = None;
        }
        self.news = Some(news);
    }

    /// The selection follows its player, so that a refresh cannot change whom Enter opens.
    pub(super) fn set_standings(&mut self, mut new: Standings) {
        let name = self.selected.and(self.selected_name()).filter(|_| self.view == View::Standings);
        let now_at = new.players.iter().position(|player| Some(&player.name) == name);
        self.selected = now_at.or(self.selected);
        // Standings that come unasked have no boards.
        if let Some(old) = self.standings.take().filter(|old| old.round == new.round)
            && new.boards.is_empty()
        {
            new.boards = old.boards;
        }
        self.standings = Some(new);
    }

    fn selected_name(&self) -> Option<&String> {
        match self.view {
            View::Standings => Some(&self.players().get(self.selected())?.name),
            View::Crosstable => Some(&self.crosstable.as_ref()?.players.get(self.selected())?.name),
            View::Boards | View::Invitation => None,
        }
    }

    fn length(&self) -> usize {
        match self.view {
            View::Standings => self.players().len(),
            View::Boards => self.boards().len(),
            View::Crosstable => self.crosstable.as_ref().map_or(0, |table| table.players.len()),
            View::Invitation => 0,
        }
    }

    fn step_rounds(&mut self, forwards: bool) {
        let last = self.tournament().map_or(0, |tournament| tournament.row.round);
        let later = self.first_round + ROUNDS_PER_STEP;
        self.first_round = match forwards {
            true if later <= last => later,
            true => self.first_round,
            false => self.first_round.saturating_sub(ROUNDS_PER_STEP).max(1),
        };
        self.refreshed = None;
    }

    /// The commands that bring it up to date, when that is due.
    fn refresh(&mut self, now: Instant) -> Vec<String> {
        let is_settled = self.standings.as_ref().is_some_and(|standings| standings.finished)
            && self.tournament().is_some_and(|it| it.row.status == Status::Finished)
            && (self.view != View::Crosstable || self.crosstable.is_some());
        let interval = REFRESH + REFRESH_PER_ENTRANT * self.players().len() as u32;
        if self.refreshed.is_some_and(|last| is_settled || now - last < interval) {
            return Vec::new();
        }
        self.refreshed = Some(now);
        let Self { code, first_round, .. } = self;
        let mut commands = vec![format!("#{QUIET_TAG} standings {code}")];
        if self.view == View::Crosstable {
            commands.push(format!("#{QUIET_TAG} crosstable {code} {first_round}"));
        }
        commands.push(format!("#{LOOK_TAG} tournament show {code}"));
        commands
    }
}

impl App {
    /// As [`Self::show_tournament`], and returns to a place there from an earlier run.
    pub(super) fn open_tournament(&mut self, code: String, view: View) {
        let waiting = self.place(&code).filter(|place| place.holder == Holder::Nobody);
        if let Some(token) = waiting.map(|place| place.saved.token.clone()) {
            self.return_to_place(&code, &token);
        }
        self.show_tournament(code, view);
    }

    pub(super) fn show_tournament(&mut self, code: String, view: View) {
        if let Some(screen) = self.tournament.as_mut().filter(|screen| screen.code == code) {
            return screen.open_view(view as usize);
        }
        self.tournament = Some(TournamentScreen {
            news: self.place(&code).and_then(|place| place.news.clone()),
            code,
            view,
            standings: None,
            crosstable: None,
            first_round: 1,
            selected: None,
            refreshed: None,
        });
    }

    /// One refresh at a time, so that they cannot pile up at a slow server.
    pub(super) fn refresh_tournament(&mut self) {
        let Some(screen) = self.tournament.as_mut().filter(|_| self.looking_at.is_none()) else {
            return;
        };
        let commands = screen.refresh(self.now);
        self.looking_at = (!commands.is_empty()).then(|| screen.code.clone());
        commands.into_iter().for_each(|command| self.send(command));
    }

    pub(super) fn on_look_refused(&mut self, failure: &Failure) {
        let code = self.looking_at.take();
        if failure.code == ErrorCode::NotFound {
            self.tournament.take_if(|screen| Some(&screen.code) == code.as_ref());
            self.show_error(&format!("The server has no tournament {}.", code.unwrap_or_default()));
        }
    }

    pub(super) fn shown_tournament(&mut self, code: &str) -> Option<&mut TournamentScreen> {
        self.tournament.as_mut().filter(|screen| screen.code == code)
    }

    pub(super) fn press_in_tournament(&mut self, key: Key) {
        let Some(screen) = &mut self.tournament else { return };
        let view = screen.view as usize;
        match key {
            Key::Tab | Key::Right => screen.open_view(view + 1),
            Key::BackTab | Key::Left => screen.open_view(view + View::ALL.len() - 1),
            Key::Char('<' | ',') => screen.step_rounds(false),
            Key::Char('>' | '.') => screen.step_rounds(true),
            Key::Esc => {
                self.tournament = None;
                self.lobby.refresh_soon();
            }
            Key::Enter => self.open_tournament_row(),
            Key::Char('m') => self.open(Overlay::Menu(self.tournament_menu())),
            Key::Char('/') => self.perform(Action::Ask(TextInput::command)),
            Key::Char('?') => self.perform(Action::Keys),
            Key::Char(_) => {
                self.tournament_menu().press(key).into_iter().for_each(|it| self.perform(it))
            }
            _ => screen.select(key.move_in_long_list(screen.selected(), screen.length())),
        }
    }

    fn open_tournament_row(&mut self) {
        let Some(screen) = &self.tournament else { return };
        if let Some(name) = screen.selected_name() {
            return self.open(Overlay::Menu(self.entrant_menu(name)));
        }
        let board = screen.boards().get(screen.selected()).filter(|_| screen.view == View::Boards);
        let Some(board @ BoardRow { id: Some(id), .. }) = board else { return };
        let token = screen.tournament().and_then(|tournament| tournament.row.token.clone());
        let (code, id) = (screen.code.clone(), id.clone());
        match token.filter(|_| screen.is_own_board(board)) {
            _ if board.result.is_some() => self.fetch_record(&id, RecordUse::Review),
            _ if self.game.as_ref().is_some_and(|game| game.start.id == id) => {
                (self.tournament, self.shows_lobby) = (None, false);
            }
            Some(token) => self.perform(Action::Return { code, token }),
            None => self.send(format!("watch {id}")),
        }
    }
}
