//! What the client sends on a new connection, and what it does when one ends.

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::secret_form::SecretCommand;
use super::tags::QUIET_TAG;
use super::{App, LEAVE};
use crate::protocol::ByeReason;

impl App {
    pub(super) fn on_connected(&mut self) {
        self.connection.on_connected(self.now);
        self.send("mode json detail".into());
        // Before any other command, which would close a connection from a banned address.
        let logs_in = self.log_in();
        // Resuming restores the name, which the old connection may still hold.
        let needs_name = !logs_in && self.connection.resumed_token().is_none();
        match self.chosen_name.as_ref().filter(|_| needs_name) {
            Some(name) if !self.places.is_empty() => self.send(format!("#{QUIET_TAG} name {name}")),
            Some(name) => self.send(format!("name {name}")),
            None => {}
        }
        let has_place = self.return_to_places();
        // Both stop the pairing, and both may lead to a game, which `leave` would resign.
        if (logs_in || has_place) && !self.connection.has_destination() {
            self.connection.set_rejoin_command(LEAVE.into());
            self.connection.skip_rejoin();
            self.waiting = None;
        }
    }

    pub(super) fn on_disconnected(&mut self) {
        if self.connection.on_disconnected(self.now) {
            self.show_error("The connection was lost. Reconnecting...");
        }
        self.record_requests.clear();
        self.returning_to.clear();
        (self.download, self.looking_at) = (None, None);
        self.suspend_account();
        self.game.iter_mut().for_each(|game| game.suspend(self.now));
    }

    pub(super) fn on_refused(&mut self, why: &str) {
        self.connection.on_kicked();
        self.on_disconnected();
        self.show_disconnected(why);
    }

    pub(super) fn on_bye(&mut self, reason: ByeReason) {
        let why = match reason {
            ByeReason::Idle => "You were away for too long, so the server hung up.",
            ByeReason::Replaced => "Your seat was taken up from another window.",
            ByeReason::TooFast => "The server hung up, because it got too many commands.",
            ByeReason::Kicked => "The operator has disconnected you.",
            ByeReason::Banned => "The operator has banned you, or the guests of your address.",
            _ => return,
        };
        self.connection.on_kicked();
        match &mut self.overlay {
            // It shows why the login failed, and sending it again makes a new connection.
            Some(Overlay::SecretForm(form)) if form.is_sent => form.refuse(why),
            Some(Overlay::SecretForm(_)) => {}
            _ => self.open(Overlay::Menu(disconnected_menu(why, reason == ByeReason::Banned))),
        }
    }

    pub(super) fn show_disconnected(&mut self, why: &str) {
        self.open(Overlay::Menu(disconnected_menu(why, false)));
    }
}

fn disconnected_menu(why: &str, is_banned: bool) -> Menu {
    let ask = Action::AskSecret;
    Menu::new("Disconnected", why)
        .item('c', "Connect again", Action::Reconnect)
        .item_if(is_banned, 'l', "Log in to an account", ask(SecretCommand::Login))
        .item_if(is_banned, 'x', "Operator: type the key", ask(SecretCommand::Operator))
        .item('q', "Quit", Action::Quit)
}
