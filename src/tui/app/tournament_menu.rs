//! What the user can do in the tournament that is shown, and to one of its entrants.

use super::App;
use super::downloads::FileKind;
use super::menu::{Action, Menu};
use super::text_input::TextInput;
use crate::club::Status;
use crate::protocol::wire::Tournament;

pub(super) fn confirm_leaving(has_begun: bool, leave: Action) -> Action {
    let cost = match has_begun {
        true => "This resigns any game that you are playing in it. Your results stand.",
        false => "You can enter again until it starts.",
    };
    Menu::confirm("Leave the tournament?", cost, "Yes, leave", leave)
}

impl App {
    /// Its keys also work while it is closed.
    pub(crate) fn tournament_menu(&self) -> Menu {
        let menu = self.shown_news().map_or(Menu::new("Tournament", ""), |it| self.controls(it));
        menu.item('t', "Talk", Action::Ask(TextInput::talk))
            .item('a', "Account", Action::Account)
            .item('q', "Quit", Action::ConfirmQuit)
    }

    pub(super) fn entrant_menu(&self, name: &String) -> Menu {
        let menu =
            Menu::new(name, "").item('p', "Profile", Action::Send(format!("profile {name}")));
        let Some(Tournament { row, you, players, .. }) = self.shown_news() else { return menu };
        let remove = Menu::confirm(
            format!("Remove {name}?"),
            "They get no further game, and cannot enter again. A running game still counts.",
            "Yes, remove them",
            Action::Send(format!("tournament remove {name} {}", row.code)),
        );
        let runs_it = you.as_ref().is_some_and(|you| you.maker) || self.account.is_operator;
        let may_remove = runs_it && row.status != Status::Finished && players.contains(name);
        menu.item_if(may_remove, 'r', "Remove from the tournament", remove)
    }

    fn shown_news(&self) -> Option<&Tournament> {
        self.tournament.as_ref()?.tournament()
    }

    fn controls(&self, Tournament { row, you, held, link, ending, .. }: &Tournament) -> Menu {
        let code = &row.code;
        let command = |verb: &str| Action::Send(format!("tournament {verb} {code}"));
        let download = |kind| Action::Download(code.clone(), kind);
        let (is_open, is_on) = (row.status == Status::Open, row.status != Status::Finished);
        let is_entered = is_on && you.as_ref().is_some_and(|you| you.playing);
        let is_maker = you.as_ref().is_some_and(|you| you.maker);
        let runs_it = is_on && ending.is_none() && (is_maker || self.account.is_operator);
        let has_results = self.tournament.as_ref().is_some_and(|it| it.own_row().is_some());
        let may_enter = !is_entered && (row.entry_open || is_on && has_results);
        let has_next = runs_it && !is_open && row.round < row.rounds;
        let token = row.token.clone().or(self.place(code).map(|place| place.saved.token.clone()));
        let token = token.filter(|_| is_on && !self.holds_place(code));
        let take_over = token.map(|token| Action::Return { code: code.clone(), token });
        let start = Menu::confirm(
            "Start the tournament?",
            format!("The first round begins at once, with {} entered.", row.entrants),
            "Yes, start it",
            command("start"),
        );
        let leave = confirm_leaving(!is_open, command("leave"));
        let end = Menu::confirm(
            "End the tournament?",
            "No further round begins. Games that are running still count.",
            "Yes, end it",
            command("end"),
        );
        let qr = link.as_ref().map(|link| Action::Send(format!("qr {link}")));
        Menu::new(format!("Tournament {code}"), "")
            .item_with('r', "Get its news and games in this window", take_over)
            .item_if(may_enter, 'j', "Join: play in it", command("join"))
            .item_if(runs_it && is_open, 's', "Start the first round", start)
            .item_if(has_next && !held, 'h', "Hold the next round", command("hold"))
            .item_if(has_next && *held, 'h', "Release the next round", command("release"))
            .item_with('p', "Show the link to a phone's camera", qr)
            .item_if(
                row.round > 0,
                'g',
                "Save all the games to a file",
                download(FileKind::Records),
            )
            .item_if(row.round > 0, 'c', "Save the standings as CSV", download(FileKind::Csv))
            .item_if(is_entered, 'l', "Leave the tournament", leave)
            .item_if(runs_it, 'e', "End the tournament", end)
    }
}
