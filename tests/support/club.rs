//! Accounts and tournaments, set up in a line.

use serde_json::Value;

use super::{Program, Server, items, text};

pub(crate) const PASSWORD: &str = "Tr0ub4dor&3";

impl Server {
    /// A connection that has made this account.
    #[track_caller]
    pub(crate) fn register(&self, name: &str) -> Program {
        self.after(&format!("register {name} {PASSWORD}"))
    }

    #[track_caller]
    pub(crate) fn log_in(&self, name: &str) -> Program {
        self.after(&format!("login {name} {PASSWORD}"))
    }

    /// The code of a new tournament, and its maker.
    #[track_caller]
    pub(crate) fn tournament(&self, settings: &str) -> (String, Program) {
        let mut maker = self.program();
        (text(&maker.query(&format!("tournament new {settings}"))["code"]), maker)
    }

    /// Guests who have entered, called `P0` and so on.
    #[track_caller]
    pub(crate) fn entrants<const COUNT: usize>(&self, code: &str) -> [Program; COUNT] {
        std::array::from_fn(|number| {
            let mut entrant = self.after(&format!("name P{number}"));
            entrant.run(&format!("tournament join {code}"));
            entrant
        })
    }
}

impl Program {
    /// That of the latest `logged_in`.
    #[track_caller]
    pub(crate) fn key(&self) -> String {
        self.latest("logged_in", "key")
    }

    #[track_caller]
    pub(crate) fn tournament_token(&self) -> String {
        self.latest("tournament", "token")
    }

    /// As [`Self::query`], where events of that name also come unasked.
    #[track_caller]
    pub(crate) fn last(&mut self, command: &str) -> Value {
        self.run(command).all(command.split(' ').next().unwrap()).pop().unwrap().clone()
    }

    /// Skips to the next `tournament` that is sent for this reason.
    #[track_caller]
    pub(crate) fn news(&mut self, cause: &str) -> Value {
        std::iter::repeat_with(|| self.next("tournament")).find(|it| it["cause"] == cause).unwrap()
    }

    #[track_caller]
    fn latest(&self, kind: &str, key: &str) -> String {
        let events =
            self.terminal.seen.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
        text(&events.rev().find(|it| it["event"] == kind && it[key].is_string()).unwrap()[key])
    }
}

/// One value of each row of a list.
#[track_caller]
pub(crate) fn column(rows: &Value, key: &str) -> Value {
    items(rows).iter().map(|row| row[key].clone()).collect()
}
