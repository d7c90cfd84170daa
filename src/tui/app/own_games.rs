//! The list of what waits for the user: the saved seats, merged with all that an account has.

use super::game_menus::challenge_menu;
use super::overlay::Overlay;
use super::tags::ACCOUNT_TAG;
use super::tournament_view::View;
use super::{App, Game, LineKind, Tab};
use crate::games::list;
use crate::protocol::wire::{Challenge, GameStatus, Mine, OwnGame, TournamentRow};
use crate::text::terms::game_title;
use crate::tui::stored::mine_commands;

/// More than a server lists, with the saved seats.
const MAX_ROWS: usize = 512;
/// The most games that a login names.
const MAX_NAMED: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct OwnGames {
    /// Those that need the user come first.
    pub(crate) rows: Vec<OwnRow>,
    /// The rows of the latest answer.
    latest: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum OwnRow {
    Challenge(Challenge),
    Tournament(TournamentRow),
    Game(OwnGame),
}

impl OwnRow {
    /// The same for each answer that has this row. One seat may have two tokens.
    pub(super) fn key(&self) -> String {
        match self {
            Self::Challenge(challenge) => format!("challenge {}", challenge.from),
            Self::Tournament(row) => format!("tournament {}", row.code),
            Self::Game(game) => format!("{:?} {}", game.listing.id, game.seat.index()),
        }
    }

    pub(super) fn token(&self) -> Option<&String> {
        match self {
            Self::Challenge(_) => None,
            Self::Tournament(row) => row.token.as_ref(),
            Self::Game(game) => Some(&game.token),
        }
    }

    fn urgency(&self) -> u8 {
        match self {
            Self::Game(game) if game.is_due() => 0,
            Self::Challenge(_) => 1,
            Self::Tournament(_) => 2,
            Self::Game(game) if game.status == GameStatus::Over => 3,
            Self::Game(_) => 4,
        }
    }
}

impl App {
    pub(super) fn own_games_commands(&self) -> Vec<String> {
        let (mut commands, has_key) =
            (mine_commands(self.saved_tokens()), self.account.login.is_some());
        if has_key {
            commands.retain(|command| command != "mine");
            commands.push(format!("#{ACCOUNT_TAG} mine"));
        }
        commands
    }

    pub(super) fn on_mine(
        &mut self,
        Mine { games, finished, gone, tournaments, challenges }: Mine,
    ) {
        for token in gone {
            self.forget_place(|place| place.token == token);
            self.forget_seat(token);
        }
        self.greet(&games);
        let saved: Vec<String> = self.saved_tokens().cloned().collect();
        let (is_logged_in, games) = (self.account.is_logged_in, games.into_iter().chain(finished));
        let is_own = |game: &OwnGame| {
            saved.contains(&game.token) || is_logged_in && game.status != GameStatus::Over
        };
        let new: Vec<_> = (games.filter(is_own).map(OwnRow::Game))
            .chain(tournaments.into_iter().map(OwnRow::Tournament))
            .chain(challenges.into_iter().map(OwnRow::Challenge))
            .collect();
        let selected = self.lobby.selected_own_row();
        let OwnGames { rows, latest } = &mut self.lobby.own;
        *latest = new.iter().map(OwnRow::key).collect();
        rows.retain(|old| !latest.contains(&old.key()));
        rows.extend(new);
        rows.sort_by_cached_key(|row| (row.urgency(), row.key()));
        rows.truncate(MAX_ROWS);
        self.lobby.select_own_row(selected);
    }

    /// What the account's list has left out has ended on another device.
    pub(super) fn on_account_listed(&mut self) {
        let latest = std::mem::take(&mut self.lobby.own.latest);
        self.drop_account_rows(&latest);
    }

    pub(super) fn drop_account_rows(&mut self, except: &[String]) {
        let saved: Vec<String> = self.saved_tokens().cloned().collect();
        let is_saved = |row: &OwnRow| row.token().is_some_and(|token| saved.contains(token));
        self.lobby.own.rows.retain(|row| is_saved(row) || except.contains(&row.key()));
    }

    pub(super) fn open_own_row(&mut self, row: OwnRow) {
        match row {
            OwnRow::Challenge(challenge) => self.open(Overlay::Menu(challenge_menu(&challenge))),
            OwnRow::Tournament(TournamentRow { code, token, .. }) => {
                if let Some(token) = token.filter(|_| !self.holds_place(&code)) {
                    self.return_to_place(&code, &token);
                }
                self.show_tournament(code, View::Standings);
            }
            OwnRow::Game(OwnGame { token, listing, .. }) => {
                let is_open = |game: &Game| Some(&game.start.id) == listing.id.as_ref();
                self.shows_lobby &= !self.game.as_ref().is_some_and(is_open);
                self.send(format!("resume {token}"));
            }
        }
    }

    fn saved_tokens(&self) -> impl Iterator<Item = &String> {
        let places = self.places.iter().map(|place| &place.saved.token);
        self.seats.iter().map(|seat| &seat.token).chain(places)
    }

    /// After a login, says where it is the user's move.
    fn greet(&mut self, games: &[OwnGame]) {
        let Some(greeting) = self.account.greeting.take() else { return };
        let describe = |OwnGame { listing, seat, .. }: &OwnGame| {
            let others = listing.players.iter().enumerate().filter(|it| it.0 != seat.index());
            let others = list(others.map(|(_, name)| name), "and");
            format!("{} against {others}", game_title(&listing.terms.game))
        };
        let mut due: Vec<_> = games.iter().filter(|game| game.is_due()).map(describe).collect();
        if due.is_empty() {
            return;
        }
        if due.len() > MAX_NAMED {
            let more = due.drain(MAX_NAMED - 1..).count();
            due.push(format!("{more} more games"));
        }
        self.lobby.open_tab(Tab::Own as usize);
        let text = format!("{greeting} It is your move in {}.", list(due, "and"));
        self.notify(LineKind::News, &text);
    }
}
