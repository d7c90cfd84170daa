//! The connection, and finding the way back after it is lost.

use std::time::{Duration, Instant};

use super::overlay::{Menu, Overlay};
use super::{Action, App, Tone};
use crate::protocol::{ByeReason, ErrorCode, Failure};
use crate::tui::input::Order;

const RETRY: Duration = Duration::from_secs(1);
/// After a restart a table opens only when its players are back, so a spectator may need several.
const MAX_TRIES: u8 = 5;
pub(super) const RETURN_TAG: &str = "return";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// Connected, but not greeted yet.
    Opening,
    Up,
    Down {
        retry_at: Instant,
    },
    Reconnecting,
    /// The server sent us away, so coming back is for the user to decide.
    Dismissed,
}

impl App {
    pub(super) fn connected(&mut self) {
        self.link = Link::Opening;
        self.order(Order::Send("mode json detail".into()));
        // A seat comes with its name, which the old connection may still be holding.
        if let Some(name) = self.chosen_name.as_ref().filter(|_| !self.aims_to_resume()) {
            self.order(Order::Send(format!("name {name}")));
        }
        self.tries = 0;
        self.pursue_aim();
    }

    pub(super) fn greeted(&mut self, name: String) {
        (self.link, self.name) = (Link::Up, name);
        if std::mem::take(&mut self.was_cut_off) {
            self.say(Tone::Notice, "Connected again.");
        }
    }

    pub(super) fn disconnected(&mut self) {
        if self.link == Link::Up {
            self.was_cut_off = true;
            self.say(Tone::Problem, "The connection was lost. Reconnecting...");
        }
        if self.link != Link::Dismissed {
            self.link = Link::Down { retry_at: self.now + RETRY };
        }
        self.fetches.clear();
        self.retry_aim_at = None;
        self.game.iter_mut().for_each(|game| game.suspend(self.now));
    }

    pub(super) fn keep_in_touch(&mut self) {
        if matches!(self.link, Link::Down { retry_at } if retry_at <= self.now) {
            self.link = Link::Reconnecting;
            self.order(Order::Reconnect);
        }
        if self.retry_aim_at.take_if(|at| *at <= self.now).is_some() {
            self.pursue_aim();
        }
    }

    pub(super) fn pursue_aim(&mut self) {
        if let Some(aim) = &self.aim {
            self.order(Order::Send(format!("#{RETURN_TAG} {aim}")));
        }
    }

    /// The server has refused the aim.
    pub(super) fn turned_away(&mut self, Failure { code, message }: &Failure) {
        let is_game_gone = *code == ErrorCode::NotFound && self.aims_to_resume();
        if self.game.is_some() && !is_game_gone && self.tries < MAX_TRIES {
            self.tries += 1;
            self.retry_aim_at = Some(self.now + RETRY);
            return;
        }
        self.leave_table();
        if is_game_gone {
            self.order(Order::Forget);
            self.say(Tone::Problem, "The server no longer has your game.");
        } else {
            self.say(Tone::Problem, message);
        }
    }

    pub(super) fn dismissed(&mut self, reason: ByeReason) {
        let why = match reason {
            ByeReason::Idle => "You were away for too long, so the server hung up.",
            ByeReason::Replaced => "Your seat was taken up from another window.",
            ByeReason::TooFast => "The server hung up, because it got too many commands.",
            _ => return,
        };
        self.link = Link::Dismissed;
        self.was_cut_off = true;
        self.show_dismissal(why);
    }

    pub(super) fn show_dismissal(&mut self, why: &str) {
        let menu = Menu::new("Disconnected", why)
            .item('c', "Connect again", Action::Reconnect)
            .item('q', "Quit", Action::Quit);
        self.open(Overlay::Menu(menu));
    }

    fn aims_to_resume(&self) -> bool {
        self.aim.as_ref().is_some_and(|aim| aim.starts_with("resume "))
    }
}
