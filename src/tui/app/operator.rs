//! The operator's menus and answers, and what everyone is shown of an announcement.

use std::time::{Duration, Instant};

use super::list::List;
use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::{App, LineKind, Screen};
use crate::protocol::Sanction;
use crate::protocol::wire::{OperatorAct, Person, SanctionRow};
use crate::tui::input::Effect;

/// Keys that are pressed sooner leave an announcement on the screen.
const READING_TIME: Duration = Duration::from_secs(8);

#[derive(Debug)]
pub(crate) struct Announcement {
    pub(crate) text: String,
    pub(super) shown_until: Instant,
}

/// Adds the operator's items to someone's menu.
pub(super) fn with_sanctions(menu: Menu, Person { name, account, .. }: &Person) -> Menu {
    let command = |verb: &str| Action::Send(format!("{verb} {name}"));
    let scope = match account {
        true => "Their account is shut out until you lift the ban.",
        false => "They are shut out, as are guests who come from their address later.",
    };
    let ban = Menu::confirm(format!("Ban {name}?"), scope, "Yes, ban", command("ban"));
    let reset = Menu::confirm(
        format!("Reset the password of {name}?"),
        "They are logged out everywhere, and you get a new password to pass on.",
        "Yes, reset it",
        command("reset"),
    );
    menu.item('k', "Kick: disconnect them", command("kick"))
        .item('s', "Silence", command("silence"))
        .item('b', "Ban", ban)
        .item_if(*account, 'r', "Reset their password", reset)
}

pub(super) fn sanctions_list(sanctions: &[SanctionRow], total: usize) -> List {
    let text = match total {
        0 => "Nobody is banned or silenced.".into(),
        _ => format!("The newest {} of {total}.", sanctions.len()),
    };
    let row = |SanctionRow { kind, name, address, date }: &SanctionRow| {
        let whom = match (name, address) {
            (Some(name), Some(address)) => format!("{address}, for the guest {name}"),
            (name, address) => address.as_ref().or(name.as_ref()).cloned().unwrap_or_default(),
        };
        let target = address.as_deref().or(name.as_deref()).unwrap_or_default();
        let lift = Action::Send(format!("un{kind} {target}"));
        let state = if *kind == Sanction::Ban { "banned  " } else { "silenced" };
        let confirm = Menu::confirm(format!("Lift the {kind}?"), &whom, "Yes, lift it", lift);
        (format!("{date}  {state}  {whom}"), confirm)
    };
    List::new("Bans and silences", text, "lift").section("", sanctions.iter().map(row))
}

impl App {
    pub(super) fn on_operator(&mut self, OperatorAct { act, text, password }: OperatorAct) {
        self.account.is_operator = true;
        self.lobby.refresh_soon();
        match password {
            // Only in a dialog, so that no log keeps it.
            Some(password) => {
                let mut menu = Menu::new("The new password", text);
                menu.headline = Some(password.0.into());
                self.open(Overlay::Menu(menu.item('c', "Close, and forget it", Action::Nothing)));
            }
            None if act == "operator" => self.show_notice(&format!(
                "{text} The menus under People and Account have more now, and / takes a command."
            )),
            None => self.show_notice(&text),
        }
    }

    /// It takes no key, so that it cannot swallow a move or a password.
    pub(super) fn on_announcement(&mut self, text: &str) {
        let text = format!("The operator announces: {}", text.replace('\n', " "));
        self.lobby.people.chat.push(LineKind::News, &text);
        if matches!(self.screen(), Screen::Table(_)) {
            self.notify(LineKind::News, &text);
        }
        self.effects.push(Effect::Bell);
        self.announcement = Some(Announcement { text, shown_until: self.now + READING_TIME });
    }
}
