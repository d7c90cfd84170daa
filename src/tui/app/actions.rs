//! Performs actions.

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::tournament_view::View;
use super::{App, Game, RecordUse, Tab};
use crate::tui::format::rules_text;
use crate::tui::input::Effect;
use crate::tui::stored::SavedSeat;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Nothing => {}
            Action::Send(command) => self.send(command),
            Action::Open(menu) => self.open(Overlay::Menu(*menu)),
            Action::Ask(input) => self.open(Overlay::TextInput(input())),
            Action::AskSecret(command) => self.ask_secret(command),
            Action::Account => self.open(Overlay::Menu(self.account_menu())),
            Action::LogInByKey => _ = self.log_in(),
            Action::Tab(tab) => {
                self.lobby.open_tab(tab as usize);
                self.perform(Action::Lobby);
            }
            Action::Ladder(game) => {
                self.lobby.select_ladder(&game);
                self.perform(Action::Tab(Tab::Ladder));
            }
            Action::ReviewOf(id) => self.fetch_record(&id, RecordUse::Review),
            Action::Tournament(code, view) => self.open_tournament(code, view),
            Action::Standings => {
                let code = self.game.as_ref().and_then(|game| game.start.tournament.clone());
                if !self.is_playing() {
                    self.perform(Action::Tab(Tab::Tournaments));
                }
                code.into_iter().for_each(|code| self.show_tournament(code, View::Standings));
            }
            Action::Return { code, token } => self.return_to_place(&code, &token),
            Action::Download(code, kind) => self.start_download(code, kind),
            Action::Resume(token) => self.connection.rejoin(format!("resume {token}"), self.now),
            Action::SetAside { seat, next } => {
                self.save_seat(SavedSeat { is_kept: true, ..seat });
                self.send(next);
            }
            Action::Challenge(rival) => {
                self.perform(Action::Tab(Tab::Play));
                self.show_notice(&format!("Pick the game that you offer to {}.", rival.name));
                self.lobby.people.rival = Some(rival);
            }
            Action::Reconnect => self.connection.reconnect(self.now),
            Action::Menu => self.open(Overlay::Menu(self.game_menu())),
            Action::Keys => self.open(Overlay::Keys),
            Action::Rules => self.show_rules(),
            Action::Lobby => self.go_to_lobby(),
            Action::Save if self.is_local() => self.send("save".into()),
            Action::Save => self.fetch_own_record(RecordUse::Save),
            Action::Review => self.fetch_own_record(RecordUse::Review),
            Action::ToggleAnimation => self.animates = !self.animates,
            Action::ConfirmResign => {
                let menu = Menu::new("Resign?", "The game will count as lost.")
                    .item('n', "No, play on", Action::Nothing)
                    .item('y', "Yes, resign", Action::send("resign"));
                self.open(Overlay::Menu(menu));
            }
            Action::ConfirmQuit => match self.quit_menu() {
                Some(menu) => self.open(Overlay::Menu(menu)),
                None => self.perform(Action::Quit),
            },
            Action::Quit => self.effects.push(Effect::Quit),
            Action::ResignAndQuit => {
                if self.game.as_ref().is_some_and(Game::is_kept) {
                    self.send("resign".into());
                }
                self.send("quit".into());
                self.forget_own_seat();
                self.game = None;
                self.perform(Action::Quit);
            }
            Action::SaveAndQuit => {
                // Quit on the reply to `save`, so that a failed write does not lose the game.
                self.quits_once_saved = true;
                self.perform(Action::Save);
            }
        }
    }

    fn go_to_lobby(&mut self) {
        match self.game.as_ref().filter(|_| !self.is_local()) {
            Some(game) if self.is_playing() && !game.is_free_to_leave() => {}
            // A `leave` that crossed the start of the next round would resign its game.
            Some(_) if !self.is_playing() && self.awaits_round() => self.leave_table(),
            Some(_) => self.send("leave".into()),
            None => {}
        }
        (self.shows_lobby, self.scroll) = (true, 0);
        (self.tournament, self.review) = (None, None);
    }

    fn show_rules(&mut self) {
        let waited_for = self.waiting.as_ref().map(|waiting| &waiting.game);
        let name = waited_for.or(self.game.as_ref().map(|game| &game.start.game));
        match name
            .map(|name| self.spec(name).filter(|it| it.carried().is_none() || self.is_local()))
        {
            Some(Some(spec)) => {
                let title = format!("Rules of {}", spec.variant().title);
                self.open(Overlay::Page { title, text: rules_text(&spec) });
            }
            // Only the server knows this game, or which version of its file the table has.
            Some(None) => self.send("rules".into()),
            None => self.show_error("Pick a game to see its rules."),
        }
    }
}
