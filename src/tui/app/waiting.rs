//! Waiting in a queue, at a private table, or for the answer to a challenge.

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::{App, Game, LEAVE};
use crate::games::{count, list};
use crate::protocol::wire::{Challenge, Hosted, Terms};
use crate::table::OfferStatus;
use crate::text::names::with_ratings;
use crate::text::{terms, title};
use crate::tui::stored::SavedSeat;

#[derive(Debug)]
pub(crate) struct Waiting {
    pub(super) game: String,
    /// At a table that is kept.
    pub(super) token: Option<String>,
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

    pub(super) fn on_queued(&mut self, terms: &Terms, needed: usize) {
        let who = if needed <= 1 { "an opponent".into() } else { count(needed, "more player") };
        let summary = format!("Waiting for {who} for {}", title(terms));
        let text = format!("{summary}. The game starts by itself when someone comes.");
        let menu = Menu::new("Waiting", text)
            .item('l', "Look round the lobby: other games and tables", Action::Nothing)
            .item('b', "Play the computer instead", Action::send("bot"));
        self.connection.update_rejoin_command(terms.command("play"));
        self.start_waiting(Waiting { game: terms.game.clone(), token: None, summary, menu });
    }

    pub(super) fn on_hosted(&mut self, hosted: Hosted) {
        let Hosted { code, terms, players, ratings, seats, side, token, link, to } = hosted;
        if let Some(token) = token.clone() {
            self.connection.set_rejoin_command(format!("resume {token}"));
            self.save_seat(SavedSeat { token, description: title(&terms), is_kept: true });
        }
        if let Some(to) = to {
            let text = format!(
                "{to} is away. Your challenge to {} waits a week for their answer, even if you quit.",
                title(&terms)
            );
            let menu = Menu::new("Waiting", text)
                .item('l', "Look round the lobby meanwhile", Action::Nothing)
                .item('c', "Withdraw the challenge", Action::send("abort"));
            let summary = format!("Waiting for {to} to answer");
            return self.start_waiting(Waiting { game: terms.game, token, summary, menu });
        }
        let is_host = players.first() == Some(&self.name);
        let missing = count(seats.saturating_sub(players.len()), "more player");
        let lasts = match token {
            Some(_) => "The table waits a week, even if you quit.",
            None => "The code works while you stay.",
        };
        let friend = match &link {
            Some(link) => format!("A friend opens this link in any browser:\n  {link}\nor"),
            None => "A friend".into(),
        };
        let text = format!(
            "{friend} presses j in the lobby and types this code, or runs:\n  \
             {} --join {code}\n\nSeated: {}. Waiting for {missing}. {lasts}",
            self.connect_command().unwrap_or_default(),
            list(with_ratings(&players, &ratings), "and"),
        );
        let summary = format!("Table {code} is waiting for {missing}");
        let kind = if terms.words.public { "Table" } else { "Private table" };
        let mut menu = Menu::new(format!("{kind}: {}", title(&terms)), text)
            .item('l', "Look round the lobby meanwhile", Action::Nothing)
            .item_if(link.is_some(), 'p', "Show the link to a phone's camera", Action::send("qr"))
            .item_if(is_host, 'b', "Fill the empty seats with bots", Action::send("bot"))
            .item_if(
                is_host && token.is_some(),
                'c',
                "Close the table for good",
                Action::send("abort"),
            );
        if token.is_none() {
            self.connection.set_rejoin_command(match side {
                _ if !is_host => format!("join {code}"),
                Some(side) => terms.command(&format!("host {side}")),
                None => terms.command("host"),
            });
        }
        menu.headline = Some(code);
        self.start_waiting(Waiting { game: terms.game, token, summary, menu });
    }

    pub(super) fn on_own_challenge(&mut self, challenge: &Challenge) {
        let text = terms::challenge(challenge);
        // It is a table, whose own events follow.
        if challenge.kept {
            let is_off = !challenge.open && challenge.status != OfferStatus::Accepted;
            if is_off && self.waiting.is_some() {
                self.leave_closed_table();
            }
            return self.show_notice(&text);
        }
        self.leave_table();
        if !challenge.open {
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Menu(_)));
            return self.show_notice(&text);
        }
        let menu = Menu::new("Waiting", text).item('l', "Look round the lobby", Action::Nothing);
        let (game, summary) =
            (challenge.terms.game.clone(), format!("Waiting for {} to answer", challenge.to));
        self.start_waiting(Waiting { game, token: None, summary, menu });
    }

    pub(super) fn leave_closed_table(&mut self) {
        if self.waiting.is_some() {
            self.forget_own_seat();
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Menu(_)));
        }
        // Keep showing a finished game.
        let finished = self.game.take().filter(Game::is_over);
        self.leave_table();
        self.game = finished;
    }

    fn start_waiting(&mut self, waiting: Waiting) {
        let is_kept = waiting.token.is_some();
        let menu = (waiting.menu)
            .item('g', "Read the rules", Action::Rules)
            .item_if(!is_kept, 's', "Stop waiting", Action::send(LEAVE))
            .item_if(is_kept, 's', "Step away, and keep the table", Action::send(LEAVE))
            .item('q', "Quit", Action::Quit);
        if let Some(result) = self.game.take().and_then(|game| game.result) {
            self.show_notice(&result.text);
        }
        self.waiting = Some(Waiting { menu, ..waiting });
        if matches!(self.overlay, None | Some(Overlay::Menu(_))) {
            self.show_waiting();
        }
    }
}
