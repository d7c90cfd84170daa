//! Performs actions, and builds the menus of a game.

use super::menu::{Action, Item, Menu};
use super::overlay::Overlay;
use super::{App, Game, RecordUse};
use crate::games::GameSpec;
use crate::tui::format::rules_text;
use crate::tui::input::{BackendRequest, Effect};

impl App {
    /// The buttons under a finished game.
    pub(crate) fn buttons(&self) -> Vec<Item> {
        Menu::new("", "")
            .item_if(self.has_seat(), 'r', "Rematch", Action::send("rematch"))
            .item('n', "New game", Action::Lobby)
            .item('v', "Review", Action::Review)
            .item('s', "Save", Action::Save)
            .item('q', "Quit", Action::Quit)
            .items
    }

    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Nothing => {}
            Action::Send(command) => self.send(command),
            Action::Resume(token) => self.connection.rejoin(format!("resume {token}"), self.now),
            Action::DiscardSeat(command) => {
                self.request(BackendRequest::ForgetSeat);
                self.send(command);
            }
            Action::Reconnect => self.connection.reconnect(self.now),
            Action::Menu => self.open(Overlay::Menu(self.game_menu())),
            Action::Keys => self.open(Overlay::Keys),
            Action::Rules => self.show_rules(),
            Action::Lobby => {
                if !self.is_local() && !self.is_playing() {
                    self.send("leave".into());
                }
                (self.shows_lobby, self.scroll) = (true, 0);
            }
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
                self.send("quit".into());
                self.request(BackendRequest::ForgetSeat);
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

    fn game_menu(&self) -> Menu {
        let (playing, has_seat) = (self.is_playing(), self.has_seat());
        let undo = if self.is_local() { "Undo a move" } else { "Ask to undo a move" };
        let draw = if self.is_local() { "Agree a draw" } else { "Offer a draw" };
        let has_offered = self.game.as_ref().is_some_and(|game| {
            game.offer.as_ref().is_some_and(|(offer, _)| Some(offer.seat) == game.start.seat)
        });
        let animation = if self.animates { "Turn animation off" } else { "Turn animation on" };
        let no_show = self.game.as_ref().filter(|game| playing && !game.no_shows.is_empty());
        let play_again = no_show.map(|Game { start, .. }| {
            format!("play {} {}", start.game, start.clock.as_deref().unwrap_or_default())
        });
        Menu::new("Menu", "")
            .item_if(
                no_show.is_some(),
                'o',
                "Meet someone else",
                Action::Send(play_again.unwrap_or_default()),
            )
            .item_if(playing, 'h', "Hint", Action::send("hint"))
            .item('g', "Rules of the game", Action::Rules)
            .item_if(playing, 'u', undo, Action::send("undo"))
            .item_if(playing, 'd', draw, Action::send("draw"))
            .item_if(has_offered, 'w', "Withdraw your offer", Action::send("decline"))
            .item_if(playing, 'r', "Resign", Action::ConfirmResign)
            .item_if(has_seat && !playing, 'r', "Rematch", Action::send("rematch"))
            .item('v', "Review the moves", Action::Review)
            .item('s', "Save the record", Action::Save)
            .item('a', animation, Action::ToggleAnimation)
            .item('l', "Lobby: other games", Action::Lobby)
            .item('?', "Keys", Action::Keys)
            .item('q', "Quit", Action::ConfirmQuit)
    }

    /// `None` if quitting loses nothing.
    fn quit_menu(&self) -> Option<Menu> {
        let game = self.game.as_ref().filter(|_| self.is_playing())?;
        let stay = |text| Menu::new("Quit?", text).item('n', "No, play on", Action::Nothing);
        if !self.is_local() {
            let menu = stay("The server keeps your seat for a short while.")
                .item('q', "Quit, and come back later", Action::Quit)
                .item('r', "Resign and quit", Action::ResignAndQuit);
            return Some(menu);
        }
        let menu = stay("The game is not finished.")
            .item('s', "Save it and quit", Action::SaveAndQuit)
            .item('q', "Quit without saving", Action::Quit);
        (!game.log.moves.is_empty()).then_some(menu)
    }

    fn show_rules(&mut self) {
        let waited_for = self.waiting.as_ref().map(|waiting| &waiting.game);
        let name = waited_for.or(self.game.as_ref().map(|game| &game.start.game));
        match name.map(|name| name.parse::<GameSpec>()) {
            Some(Ok(spec)) => {
                let title = format!("Rules of {}", spec.entry().title);
                self.open(Overlay::Page { title, text: rules_text(&spec) });
            }
            // Only the server knows this game.
            Some(Err(_)) => self.send("rules".into()),
            None => self.show_error("Pick a game to see its rules."),
        }
    }
}
