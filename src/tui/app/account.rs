//! The user's account: its menu, logging in and out, and the key that stands for the password.

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::secret_form::{SecretCommand, SecretForm};
use super::tags::{KEY_TAG, QUIET_TAG, SECRET_TAG};
use super::text_input::TextInput;
use super::{App, ConnectionState};
use crate::protocol::wire::{LoggedIn, LoginCause, LogoutReason};
use crate::protocol::{ErrorCode, Failure, Secret};
use crate::table::Name;
use crate::text::club::logged_out;
use crate::text::terms::EPHEMERAL;
use crate::tui::input::BackendRequest;
use crate::tui::stored::SavedLogin;

#[derive(Debug, Default)]
pub(super) struct Account {
    pub(super) login: Option<SavedLogin>,
    /// It stays true while the connection is being made again.
    pub(super) is_logged_in: bool,
    pub(super) is_operator: bool,
    /// What a login has said, until all that waits for the account has arrived.
    pub(super) greeting: Option<String>,
    /// Typed while disconnected, and sent in place of the key.
    first_line: Option<Secret>,
}

/// Whether the server gave this name for want of another.
pub(super) fn is_guest_name(name: &str) -> bool {
    name.parse::<Name>().is_ok_and(|name| name.is_guest_name())
}

impl App {
    pub(crate) fn is_logged_in(&self) -> bool {
        self.account.is_logged_in
    }

    pub(super) fn account_menu(&self) -> Menu {
        let (is_in, is_operator) = (self.account.is_logged_in, self.account.is_operator);
        let text = match is_in {
            true => format!("You are logged in as {}.", self.name),
            false => format!(
                "You are playing as the guest {}. An account is optional: it keeps your name, \
                 your ratings, and your games on any device.",
                self.name
            ),
        };
        let delete = Menu::confirm(
            "Delete your account?",
            "Your ratings go for good, and anyone may take your name. The records of your games \
             stay.",
            "Yes, delete it",
            Action::AskSecret(SecretCommand::Unregister),
        );
        let (ask, has_key) = (Action::AskSecret, self.account.login.is_some());
        Menu::new("Account", text)
            .item_if(!is_in && has_key, 'k', "Try the saved login again", Action::LogInByKey)
            .item_if(!is_in, 'l', "Log in", ask(SecretCommand::Login))
            .item_if(!is_in, 'r', "Make an account", ask(SecretCommand::Register))
            .item_if(!is_in, 'n', "Change your guest name", Action::Ask(TextInput::name))
            .item_if(is_in, 'v', "Your profile", Action::send("profile"))
            .item_if(is_in, 'p', "Change your password", ask(SecretCommand::Password))
            .item_if(is_in, 'o', "Log out", Action::send("logout"))
            .item_if(is_in, 'd', "Delete your account", delete)
            .item('f', "Find someone's profile", Action::Ask(TextInput::profile))
            .item_if(!is_operator, 'x', "Operator: type the key", ask(SecretCommand::Operator))
            .item_if(is_operator, 'a', "Operator: announce", Action::Ask(TextInput::announcement))
            .item_if(is_operator, 's', "Operator: bans and silences", Action::send("sanctions"))
    }

    pub(super) fn ask_secret(&mut self, command: SecretCommand) {
        let name = if is_guest_name(&self.name) { "" } else { &self.name };
        self.open(Overlay::SecretForm(SecretForm::new(command, name, !self.tls_flags.is_empty())));
    }

    pub(super) fn send_secret(&mut self, line: &str) {
        let line = format!("#{SECRET_TAG} {line}");
        // From a banned address, only a connection that begins with it stays open.
        if self.connection.state() == ConnectionState::Kicked {
            self.account.first_line = Some(Secret(line.into()));
            self.connection.reconnect(self.now);
        } else if self.check_connection() {
            self.send(line);
        } else {
            return self.refuse_secret("That was not sent. Try again once the server is back.");
        }
        if let Some(Overlay::SecretForm(form)) = &mut self.overlay {
            (form.is_sent, form.error) = (true, None);
        }
    }

    /// Returns whether there was anything to log in with.
    pub(super) fn log_in(&mut self) -> bool {
        let by_key = self.account.login.as_ref().map(|it| format!("#{KEY_TAG} login {}", it.key.0));
        let line = self.account.first_line.take().map(|line| line.0.into()).or(by_key);
        line.map(|line| self.send(line)).is_some()
    }

    pub(super) fn on_secret_accepted(&mut self) {
        self.overlay.take_if(|it| matches!(it, Overlay::SecretForm(form) if form.is_sent));
        self.account.greeting = None;
    }

    pub(super) fn refuse_secret(&mut self, why: &str) {
        match &mut self.overlay {
            Some(Overlay::SecretForm(form)) => form.refuse(why),
            _ => self.show_error(why),
        }
    }

    /// The server forgets the operator with the connection, and any answer that was due.
    pub(super) fn suspend_account(&mut self) {
        (self.account.is_operator, self.account.first_line) = (false, None);
        if matches!(&self.overlay, Some(Overlay::SecretForm(form)) if form.is_sent) {
            self.refuse_secret("The connection was lost before the answer came.");
        }
    }

    pub(super) fn on_logged_in(&mut self, LoggedIn { name, key, cause, ephemeral }: LoggedIn) {
        let was_logged_in = std::mem::replace(&mut self.account.is_logged_in, true);
        let text = match cause {
            LoginCause::Register => format!("Your account {name} is made, and you are logged in."),
            LoginCause::Password => "Your password is changed.".into(),
            LoginCause::Login | LoginCause::Key => format!("You are logged in as {name}."),
        };
        let login = SavedLogin { name, key };
        (self.account.login, self.chosen_name) = (Some(login.clone()), None);
        self.lobby.refresh_soon();
        if !was_logged_in || cause != LoginCause::Key {
            self.request(BackendRequest::SaveLogin(login));
            // The form gives way to any challenge that waits.
            self.on_secret_accepted();
            let text = if ephemeral { format!("{text} {EPHEMERAL}") } else { text };
            self.show_notice(&text);
            self.account.greeting = Some(text);
        }
    }

    pub(super) fn on_logged_out(&mut self, reason: LogoutReason) {
        self.forget_login();
        self.show_notice(logged_out(reason));
    }

    pub(super) fn on_key_refused(&mut self, failure: &Failure) {
        self.account.is_logged_in = false;
        if failure.code != ErrorCode::LoginFailed {
            return self.show_error(&format!("You are not logged in. {}", failure.message));
        }
        if let Some(SavedLogin { name, .. }) = self.forget_login() {
            // The name is free if the server has lost the account.
            self.send(format!("#{QUIET_TAG} name {name}"));
            self.show_error(&format!(
                "The saved login of {name} no longer works, so you are a guest. To log in, press \
                 a in the lobby."
            ));
        }
    }

    fn forget_login(&mut self) -> Option<SavedLogin> {
        self.account.is_logged_in = false;
        self.drop_account_rows(&[]);
        let login = self.account.login.take()?;
        self.request(BackendRequest::ForgetLogin(login.clone()));
        Some(login)
    }
}
