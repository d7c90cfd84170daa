//! What the client keeps on disk for one server: seats, places in tournaments, and a login key.

use std::time::Duration;
use std::{io, iter};

use crate::cli::saved_files::SavedFiles;
use crate::protocol::MAX_TOKENS;
use crate::table::Name;
use crate::tui::{BackendRequest, MAX_PLACES, SavedLogin, SavedPlace, SavedSeat};

/// A server keeps an ordinary game that was put away no longer than this.
const OFFERED_FOR: Duration = Duration::from_hours(7 * 24);
const MAX_LISTED_SEATS: usize = 5 * MAX_TOKENS;
/// There is one for each server.
const LOGIN: &str = "login";

pub(super) struct Store {
    seats: SavedFiles,
    places: SavedFiles,
    login: SavedFiles,
}

impl Store {
    pub(super) fn new(server: &str, has_tls: bool) -> Self {
        Self {
            seats: SavedFiles::of_seats(server),
            places: SavedFiles::of_places(server),
            login: SavedFiles::of_login(server, has_tls),
        }
    }

    /// Newest first.
    pub(super) fn seats(&self) -> Vec<SavedSeat> {
        self.seats.all().take(MAX_LISTED_SEATS).collect()
    }

    /// Those of all the seats and places.
    pub(super) fn tokens(&self) -> Vec<String> {
        let places = self.places.all().take(MAX_PLACES).map(|place: SavedPlace| place.token);
        self.seats().into_iter().map(|seat| seat.token).chain(places).collect()
    }

    /// The newest game that was left by accident, and that no other window has open.
    pub(super) fn claim_interrupted(&mut self) -> Option<SavedSeat> {
        self.seats.claim(|seat: &SavedSeat, age| !seat.is_kept && age < OFFERED_FOR)
    }

    /// Those that no other window has open. With a name, only that person's.
    pub(super) fn claim_places(&mut self, name: Option<&Name>) -> Vec<SavedPlace> {
        let claim = || self.places.claim(|place: &SavedPlace, _| is_meant(name, &place.name));
        iter::from_fn(claim).take(MAX_PLACES).collect()
    }

    /// With a name, only that account's.
    pub(super) fn login(&self, name: Option<&Name>) -> Option<SavedLogin> {
        self.login.all().find(|login: &SavedLogin| is_meant(name, &login.name))
    }

    /// Carries out a request for the disk. The error is a message for the user.
    pub(super) fn execute(&mut self, request: BackendRequest) -> Result<(), String> {
        let failed = |what: &str, advice: &str, error: io::Error| {
            format!("Your {what} could not be noted on disk ({error}). {advice}")
        };
        match request {
            BackendRequest::SaveSeat(seat) => {
                let saved = self.seats.save(&seat.token, &seat);
                saved.map_err(|error| failed("seat", "'token' shows it.", error))?;
            }
            BackendRequest::SavePlace(place) => {
                let advice = format!("To come back, use --resume {}", place.token);
                let saved = self.places.add(&place.token, &place);
                saved.map_err(|error| failed("tournament", &advice, error))?;
            }
            BackendRequest::SaveLogin(login) => {
                let saved = self.login.save(LOGIN, &login);
                self.login.unlock();
                saved.map_err(|error| failed("login", "It lasts until you quit.", error))?;
            }
            BackendRequest::ForgetSeat(token) => self.seats.remove(&token),
            BackendRequest::ForgetPlace(token) => self.places.remove(&token),
            BackendRequest::ForgetLogin(login) if self.login(None).as_ref() == Some(&login) => {
                self.login.remove(LOGIN);
            }
            BackendRequest::ForgetLogin(_)
            | BackendRequest::Send(_)
            | BackendRequest::Reconnect => {}
        }
        Ok(())
    }
}

fn is_meant(asked: Option<&Name>, saved: &str) -> bool {
    asked.is_none_or(|asked| saved.parse().is_ok_and(|saved| asked.is_confusable_with(&saved)))
}
