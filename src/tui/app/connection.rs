//! The connection, and finding the way back after it is lost.

use std::time::{Duration, Instant};

use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::{App, LineKind};
use crate::protocol::{ByeReason, ErrorCode, Failure};
use crate::tui::input::BackendRequest;

const RETRY: Duration = Duration::from_secs(1);
/// After a restart a table opens only when its players are back, so a spectator may need several.
const MAX_TRIES: u8 = 5;
pub(super) const REJOIN_TAG: &str = "return";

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
    Kicked,
}

impl App {
    pub(super) fn on_connected(&mut self) {
        self.link = Link::Opening;
        self.request(BackendRequest::Send("mode json detail".into()));
        // A seat comes with its name, which the old connection may still be holding.
        if let Some(name) = self.chosen_name.as_ref().filter(|_| !self.aims_to_resume()) {
            self.request(BackendRequest::Send(format!("name {name}")));
        }
        self.tries = 0;
        self.pursue_aim();
    }

    pub(super) fn on_hello(&mut self, name: String) {
        (self.link, self.name) = (Link::Up, name);
        if std::mem::take(&mut self.was_cut_off) {
            self.notify(LineKind::Notice, "Connected again.");
        }
    }

    pub(super) fn on_disconnected(&mut self) {
        if self.link == Link::Up {
            self.was_cut_off = true;
            self.notify(LineKind::Error, "The connection was lost. Reconnecting...");
        }
        if self.link != Link::Kicked {
            self.link = Link::Down { retry_at: self.now + RETRY };
        }
        self.record_requests.clear();
        self.retry_aim_at = None;
        self.game.iter_mut().for_each(|game| game.suspend(self.now));
    }

    pub(super) fn keep_in_touch(&mut self) {
        if matches!(self.link, Link::Down { retry_at } if retry_at <= self.now) {
            self.link = Link::Reconnecting;
            self.request(BackendRequest::Reconnect);
        }
        if self.retry_aim_at.take_if(|at| *at <= self.now).is_some() {
            self.pursue_aim();
        }
    }

    pub(super) fn pursue_aim(&mut self) {
        if let Some(aim) = &self.aim {
            self.request(BackendRequest::Send(format!("#{REJOIN_TAG} {aim}")));
        }
    }

    /// The server has refused the aim.
    pub(super) fn on_rejoin_refused(&mut self, Failure { code, message }: &Failure) {
        let is_game_gone = *code == ErrorCode::NotFound && self.aims_to_resume();
        if self.game.is_some() && !is_game_gone && self.tries < MAX_TRIES {
            self.tries += 1;
            self.retry_aim_at = Some(self.now + RETRY);
            return;
        }
        self.leave_table();
        if is_game_gone {
            self.request(BackendRequest::ForgetSeat);
            self.notify(LineKind::Error, "The server no longer has your game.");
        } else {
            self.notify(LineKind::Error, message);
        }
    }

    pub(super) fn on_bye(&mut self, reason: ByeReason) {
        let why = match reason {
            ByeReason::Idle => "You were away for too long, so the server hung up.",
            ByeReason::Replaced => "Your seat was taken up from another window.",
            ByeReason::TooFast => "The server hung up, because it got too many commands.",
            _ => return,
        };
        self.link = Link::Kicked;
        self.was_cut_off = true;
        self.show_disconnected(why);
    }

    pub(super) fn show_disconnected(&mut self, why: &str) {
        let menu = Menu::new("Disconnected", why)
            .item('c', "Connect again", Action::Reconnect)
            .item('q', "Quit", Action::Quit);
        self.open(Overlay::Menu(menu));
    }

    fn aims_to_resume(&self) -> bool {
        self.aim.as_ref().is_some_and(|aim| aim.starts_with("resume "))
    }
}
