//! Waiting in a queue or at a private table.

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::{App, LEAVE};
use crate::games::{count, list};
use crate::protocol::wire::Hosted;
use crate::text::title;

#[derive(Debug)]
pub(crate) struct Waiting {
    pub(super) game: String,
    /// One line for the lobby.
    pub(crate) summary: String,
    menu: Menu,
}

impl App {
    pub(super) fn show_waiting(&mut self) {
        if let Some(menu) = self.waiting.as_ref().map(|waiting| waiting.menu.clone()) {
            self.open(Overlay::Menu(menu));
        }
    }

    pub(super) fn on_queued(&mut self, game: String, clock: Option<String>, needed: usize) {
        let who = if needed <= 1 { "an opponent".into() } else { count(needed, "more player") };
        let summary = format!("Waiting for {who} for {}", title(&game, clock.as_deref()));
        let text = format!("{summary}. The game starts by itself when someone comes.");
        let menu = Menu::new("Waiting", text)
            .item('l', "Look round the lobby: other games and tables", Action::Nothing)
            .item('b', "Play the computer instead", Action::send("bot"));
        self.connection.update_rejoin_command(format!("play {game} {}", clock.unwrap_or_default()));
        self.start_waiting(game, summary, menu);
    }

    pub(super) fn on_hosted(&mut self, Hosted { code, game, clock, players, seats }: Hosted) {
        let is_host = players.first() == Some(&self.name);
        let missing = count(seats.saturating_sub(players.len()), "more player");
        let text = format!(
            "A friend presses j in the lobby and types this code, or runs:\n\
             mancala connect {} --join {code}\n\nSeated: {}. Waiting for {missing}.",
            self.server.as_deref().unwrap_or_default(),
            list(&players, "and"),
        );
        let summary = format!("Table {code} is waiting for {missing}");
        let mut menu =
            Menu::new(format!("Private table: {}", title(&game, clock.as_deref())), text)
                .item('l', "Look round the lobby meanwhile", Action::Nothing)
                .item_if(is_host, 'b', "Fill the empty seats with bots", Action::send("bot"));
        let clock = clock.unwrap_or_default();
        let rejoin = if is_host { format!("host {game} {clock}") } else { format!("join {code}") };
        self.connection.set_rejoin_command(rejoin);
        menu.headline = Some(code);
        self.start_waiting(game, summary, menu);
    }

    fn start_waiting(&mut self, game: String, summary: String, menu: Menu) {
        let menu = menu
            .item('g', "Read the rules", Action::Rules)
            .item('s', "Stop waiting", Action::send(LEAVE))
            .item('q', "Quit", Action::Quit);
        if let Some(result) = self.game.take().and_then(|game| game.result) {
            self.show_notice(&result.text);
        }
        self.waiting = Some(Waiting { game, summary, menu });
        if matches!(self.overlay, None | Some(Overlay::Menu(_))) {
            self.show_waiting();
        }
    }
}
