//! The user's places in tournaments: their news, and the way back to them.

use std::time::{Duration, Instant};

use super::tags::PLACE_TAG;
use super::tournament_view::View;
use super::{App, LEAVE, LineKind, Screen};
use crate::club::Status;
use crate::protocol::wire::{Pairing, PairingKind, Tournament, TournamentCause};
use crate::protocol::{ErrorCode, Failure};
use crate::table::TimeControl;
use crate::text::tournament::{pairing, tournament_news, tournament_outlook};
use crate::tui::input::{BackendRequest, Effect};
use crate::tui::stored::SavedPlace;

/// As many as a server remembers for a connection.
pub(crate) const MAX_PLACES: usize = 20;

/// The user's part in an unfinished tournament, as its maker or an entrant.
#[derive(Debug)]
pub(crate) struct Place {
    pub(crate) saved: SavedPlace,
    pub(crate) holder: Holder,
    pub(crate) news: Option<News>,
    pub(crate) pairing: Option<Pairing>,
}

/// Which connection gets a place's news and games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Here,
    Elsewhere,
    /// It can wait, and is resumed when it is opened.
    Nobody,
}

/// A tournament as it stood at one time.
#[derive(Clone, Debug)]
pub(crate) struct News {
    pub(crate) tournament: Tournament,
    at: Instant,
}

impl From<SavedPlace> for Place {
    fn from(saved: SavedPlace) -> Self {
        let holder = if saved.is_live { Holder::Here } else { Holder::Nobody };
        Self { saved, holder, news: None, pairing: None }
    }
}

impl News {
    /// What happens next, with the break counted down.
    pub(crate) fn outlook(&self, now: Instant) -> String {
        let left = |time| Duration::from(time).saturating_sub(now - self.at).into();
        let next_round_ms = self.tournament.next_round_ms.map(left);
        tournament_outlook(&Tournament { next_round_ms, ..self.tournament.clone() })
    }
}

impl App {
    pub(crate) fn place(&self, code: &str) -> Option<&Place> {
        self.places.iter().find(|place| place.saved.code == code)
    }

    /// The latest tournament whose rounds call the user to this window.
    pub(crate) fn live_tournament(&self) -> Option<&News> {
        self.live_tournaments().next()
    }

    pub(super) fn holds_place(&self, code: &str) -> bool {
        self.place(code).is_some_and(|place| place.holder == Holder::Here)
    }

    /// Whether a round may seat the user at any moment.
    pub(super) fn awaits_round(&self) -> bool {
        self.live_tournaments().any(|News { tournament, .. }| {
            let is_entered = tournament.you.as_ref().is_some_and(|you| you.playing);
            is_entered && tournament.row.status == Status::Running
        })
    }

    fn live_tournaments(&self) -> impl Iterator<Item = &News> {
        let live = self.places.iter().filter(|it| it.holder == Holder::Here && it.saved.is_live);
        live.filter_map(|place| place.news.as_ref())
    }

    /// On a new connection. Returns whether there was any.
    pub(super) fn return_to_places(&mut self) -> bool {
        let (shown, mut due) = (self.tournament.as_ref().map(|screen| &screen.code), Vec::new());
        for Place { saved, holder, .. } in self.places.iter_mut().rev() {
            match holder {
                Holder::Here if saved.is_live || Some(&saved.code) == shown => {
                    due.push(saved.clone())
                }
                // Resuming would open a slow game unasked.
                Holder::Here => *holder = Holder::Nobody,
                Holder::Elsewhere | Holder::Nobody => {}
            }
        }
        due.iter().for_each(|place| self.return_to_place(&place.code, &place.token));
        !due.is_empty()
    }

    pub(super) fn return_to_place(&mut self, code: &str, token: &str) {
        if self.check_connection() {
            self.returning_to.push(code.into());
            self.send(format!("#{PLACE_TAG}{code} resume {token}"));
        }
    }

    pub(super) fn on_place_answered(&mut self, code: &str) {
        self.returning_to.retain(|other| other != code);
    }

    pub(super) fn on_place_refused(&mut self, code: &str, failure: &Failure) {
        self.on_place_answered(code);
        if matches!(failure.code, ErrorCode::NotFound | ErrorCode::NotPlaying) {
            self.forget_place(|place| place.code == code);
            return self.show_error(&format!("You have no place in tournament {code} any more."));
        }
        self.set_holder(code, Holder::Nobody);
        self.show_error(&format!("You are not back in tournament {code}. {}", failure.message));
    }

    pub(super) fn on_tournament(&mut self, tournament: Tournament) {
        use TournamentCause::*;

        let (code, cause) = (tournament.row.code.clone(), tournament.cause);
        // The answer to a look has the token too, even if another connection holds the place.
        let is_asked = cause == Look
            && self.looking_at.as_ref() == Some(&code)
            && !self.returning_to.contains(&code);
        let is_new = !is_asked && self.place(&code).is_none_or(|place| place.news.is_none());
        let is_playing = tournament.you.as_ref().is_some_and(|you| you.playing);
        let news = News { tournament, at: self.now };
        self.update_place(&news, is_asked);
        match cause {
            Made if !self.is_playing() => self.show_tournament(code.clone(), View::Invitation),
            Joined if !self.is_playing() => self.show_tournament(code.clone(), View::Standings),
            Look | Finished if is_new && matches!(self.screen(), Screen::Lobby) => {
                self.show_tournament(code.clone(), View::Standings);
            }
            _ => {}
        }
        let is_shown = self.tournament.as_ref().is_some_and(|screen| screen.code == code);
        let is_in_status_line = self.game.is_none()
            && self.waiting.is_none()
            && self.live_tournament().is_some_and(|live| live.tournament.row.code == code);
        let text = tournament_news(&news.tournament);
        match cause {
            Look | Seated | Entries => {}
            // The screen or the pairing says so.
            Schedule if is_in_status_line => {}
            Round | Schedule | Finished if is_shown || cause == Round && is_playing => {}
            Round | Schedule | Finished | Made | Joined | Left => self.show_notice(&text),
            Removed | NoShow | Replaced => self.show_error(&text),
        }
        if let Some(screen) = self.tournament.as_mut().filter(|_| is_shown) {
            screen.set_news(news);
        }
    }

    pub(super) fn on_pairing(&mut self, new: Pairing) {
        let (text, has_game) = (pairing(&new), new.kind == PairingKind::Game);
        let place = self.places.iter_mut().find(|place| place.saved.code == new.code);
        let is_repeated = place.is_some_and(|it| it.pairing.replace(new.clone()) == Some(new));
        // A game tells it when it opens, unless another game keeps the user from it.
        if !is_repeated && (!has_game || self.is_playing()) {
            self.notify(LineKind::News, &text);
            self.effects.push(Effect::Bell);
        }
    }

    pub(super) fn forget_place(&mut self, is_meant: impl Fn(&SavedPlace) -> bool) {
        if let Some(at) = self.places.iter().position(|place| is_meant(&place.saved)) {
            let token = self.places.remove(at).saved.token;
            self.lobby.own.rows.retain(|row| row.token() != Some(&token));
            self.request(BackendRequest::ForgetPlace(token));
        }
    }

    fn update_place(&mut self, news: &News, is_asked: bool) {
        let Tournament { row, cause, you, .. } = &news.tournament;
        // The flag that led here must not enter the user again after a reconnection.
        let resume = row.token.as_ref().map(|token| format!("resume {token}"));
        for command in resume.into_iter().chain([format!("join {}", row.code)]) {
            self.connection.replace_rejoin_command(&command, LEAVE);
        }
        let is_out = matches!(cause, TournamentCause::Left | TournamentCause::Removed);
        match you.as_ref().zip(row.token.clone()) {
            _ if row.status == Status::Finished => self.forget_place(|it| it.code == row.code),
            None if is_out => self.forget_place(|it| it.code == row.code),
            None if *cause == TournamentCause::Replaced => {
                self.set_holder(&row.code, Holder::Elsewhere);
            }
            Some((you, token)) if !is_asked => {
                let is_slow = row.clock.parse().ok().and_then(TimeControl::days).is_some();
                let (code, is_live) = (row.code.clone(), !is_slow && (you.maker || you.playing));
                self.hold_place(
                    SavedPlace { code, token, name: you.name.clone(), is_live },
                    you.guest,
                );
            }
            _ => {}
        }
        let place = self.places.iter_mut().find(|place| place.saved.code == row.code);
        place.into_iter().for_each(|place| place.news = Some(news.clone()));
    }

    /// An account's place is not noted on disk: a login leads to it, and a logout must not.
    fn hold_place(&mut self, saved: SavedPlace, is_guest: bool) {
        let at = self.places.iter().position(|place| place.saved.code == saved.code);
        let old = at.map(|at| self.places.remove(at));
        let was_guest =
            old.as_ref().and_then(|old| Some(old.news.as_ref()?.tournament.you.as_ref()?.guest));
        if was_guest != Some(is_guest) || old.as_ref().is_some_and(|old| old.saved != saved) {
            self.request(match is_guest {
                true => BackendRequest::SavePlace(saved.clone()),
                false => BackendRequest::ForgetPlace(saved.token.clone()),
            });
        }
        let pairing = old.and_then(|old| old.pairing);
        self.places.insert(0, Place { saved, holder: Holder::Here, news: None, pairing });
        if let Some(oldest) = self.places.get(MAX_PLACES).map(|place| place.saved.clone()) {
            self.forget_place(|place| *place == oldest);
        }
    }

    fn set_holder(&mut self, code: &str, holder: Holder) {
        let place = self.places.iter_mut().find(|place| place.saved.code == code);
        place.into_iter().for_each(|place| place.holder = holder);
    }
}
