//! The menus and buttons of a game, and of a challenge to one.

use super::menu::{Action, Item, Menu};
use super::{App, Game};
use crate::protocol::wire::Challenge;
use crate::text::terms;

impl App {
    /// The buttons under a finished game.
    pub(crate) fn buttons(&self) -> Vec<Item> {
        let in_tournament = self.game.as_ref().is_some_and(Game::is_in_tournament);
        Menu::new("", "")
            .item_if(in_tournament, 't', "Standings", Action::Standings)
            .item_if(self.has_seat() && !in_tournament, 'r', "Rematch", Action::send("rematch"))
            .item('n', if in_tournament { "Lobby" } else { "New game" }, Action::Lobby)
            .item('v', "Review", Action::Review)
            .item('s', "Save", Action::Save)
            .item('q', "Quit", Action::Quit)
            .items
    }

    pub(super) fn game_menu(&self) -> Menu {
        let (playing, has_seat) = (self.is_playing(), self.has_seat());
        let undo = if self.is_local() { "Undo a move" } else { "Ask to undo a move" };
        let draw = if self.is_local() { "Agree a draw" } else { "Offer a draw" };
        let has_offered = self.game.as_ref().is_some_and(|game| {
            game.offer.as_ref().is_some_and(|(offer, _)| Some(offer.seat) == game.start.seat)
        });
        let animation = if self.animates { "Turn animation off" } else { "Turn animation on" };
        let no_show = self.game.as_ref().filter(|game| playing && !game.no_shows.is_empty());
        let play_again = no_show.map(|game| game.start.terms().command("play"));
        let can = |test: fn(&Game) -> bool| playing && self.game.as_ref().is_some_and(test);
        let (runs, is_casual) =
            (can(|game| game.awaited.is_none()), can(|game| !game.start.words.serious));
        let pause = if self.is_local() { "Pause" } else { "Offer a pause" };
        let (mute, mute_command) = match self.lobby.people.mutes_everyone {
            true => ("Show the chat again", "unmute"),
            false => ("Mute the chat", "mute"),
        };
        let in_tournament = self.game.as_ref().is_some_and(Game::is_in_tournament);
        Menu::new("Menu", "")
            .item_if(in_tournament, 't', "The tournament's standings", Action::Standings)
            .item_if(
                no_show.is_some(),
                'o',
                "Meet someone else",
                Action::Send(play_again.unwrap_or_default()),
            )
            .item_if(
                runs && can(Game::has_grace),
                't',
                "Wait for them: pause",
                Action::send("wait"),
            )
            .item_if(can(Game::awaits_user), 'p', "Go on with the game", Action::send("resume"))
            .item_if(runs && is_casual, 'h', "Hint", Action::send("hint"))
            .item('g', "Rules of the game", Action::Rules)
            .item_if(runs && is_casual, 'u', undo, Action::send("undo"))
            .item_if(playing, 'd', draw, Action::send("draw"))
            .item_if(runs && !in_tournament, 'p', pause, Action::send("pause"))
            .item_if(has_offered, 'w', "Withdraw your offer", Action::send("decline"))
            .item_if(can(Game::may_abort), 'b', "Call the game off", Action::send("abort"))
            .item_if(playing, 'r', "Resign", Action::ConfirmResign)
            .item_if(
                has_seat && !playing && !in_tournament,
                'r',
                "Rematch",
                Action::send("rematch"),
            )
            .item('v', "Review the moves", Action::Review)
            .item('s', "Save the record", Action::Save)
            .item_if(!self.is_local(), 'm', mute, Action::send(mute_command))
            .item('a', animation, Action::ToggleAnimation)
            .item('l', "Lobby: other games", Action::Lobby)
            .item('?', "Keys", Action::Keys)
            .item('q', "Quit", Action::ConfirmQuit)
    }

    /// `None` if quitting loses nothing.
    pub(super) fn quit_menu(&self) -> Option<Menu> {
        let stay = |text| Menu::new("Quit?", text).item('n', "No, play on", Action::Nothing);
        let Some(game) = self.game.as_ref().filter(|_| self.is_playing()) else {
            let text =
                "You stay in the tournament, but you are out if you miss the start of a game.";
            let you = self.live_tournament()?.tournament.you.as_ref()?;
            return you.playing.then(|| stay(text).item('q', "Quit", Action::Quit));
        };
        if !self.is_local() {
            if game.is_free_to_leave() {
                return None;
            }
            let text = match game.is_kept() {
                true => "The game waits for you.",
                false if game.is_in_tournament() => {
                    "Your clock runs on, and your seat is kept only for a short while."
                }
                false => {
                    "The server keeps your seat for a short while. After a pause, it waits for months."
                }
            };
            let menu = stay(text)
                .item_if(
                    !game.is_in_tournament(),
                    'p',
                    "Offer a pause first",
                    Action::send("pause"),
                )
                .item('q', "Quit, and come back later", Action::Quit)
                .item('r', "Resign and quit", Action::ResignAndQuit);
            return Some(menu);
        }
        let menu = stay("The next 'mancala local' offers to go on with this game.")
            .item('s', "Also save it to a file, and quit", Action::SaveAndQuit)
            .item('q', "Quit", Action::Quit);
        (!game.log.moves.is_empty()).then_some(menu)
    }
}

/// Its first item does nothing, in case it opens under a finger that is on Enter.
pub(super) fn challenge_menu(challenge: &Challenge) -> Menu {
    let from = &challenge.from;
    Menu::new(format!("A challenge from {from}"), terms::challenge(challenge))
        .item('l', "Decide later, under People", Action::Nothing)
        .item('y', "Accept", Action::Send(format!("accept {from}")))
        .item('n', "Decline", Action::Send(format!("decline {from}")))
        .item('m', "Mute them", Action::Send(format!("mute {from}")))
}
