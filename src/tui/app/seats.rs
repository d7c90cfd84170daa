//! The seats that the user holds on a server, which the backend keeps on disk.

use super::App;
use crate::games::list;
use crate::protocol::wire::Start;
use crate::text::title;
use crate::tui::input::BackendRequest;
use crate::tui::stored::SavedSeat;

impl App {
    /// That of the user's game, or of the kept table that they wait at.
    pub(super) fn own_token(&self) -> Option<String> {
        let waiting = self.waiting.as_ref().and_then(|waiting| waiting.token.clone());
        waiting.or_else(|| self.game.as_ref()?.start.token.clone())
    }

    pub(super) fn save_seat_at(&mut self, start: &Start, is_paused: bool) {
        let Some((token, seat)) = start.token.clone().zip(start.seat) else { return };
        let others = start.players.iter().enumerate().filter(|&(at, _)| at != seat.index());
        let others = list(others.map(|(_, name)| name), "and");
        let description = format!("{} against {others}", title(&start.terms()));
        self.save_seat(SavedSeat {
            token,
            description,
            // A tournament calls its entrants back itself, so its games are not offered.
            is_kept: is_paused || start.waits_for_players() || start.tournament.is_some(),
        });
    }

    pub(super) fn save_seat(&mut self, seat: SavedSeat) {
        self.seats.retain(|saved| saved.token != seat.token);
        self.seats.insert(0, seat.clone());
        self.request(BackendRequest::SaveSeat(seat));
    }

    pub(super) fn forget_seat(&mut self, token: String) {
        self.seats.retain(|saved| saved.token != token);
        self.lobby.own.rows.retain(|row| row.token() != Some(&token));
        self.request(BackendRequest::ForgetSeat(token));
    }

    pub(super) fn forget_own_seat(&mut self) {
        if let Some(token) = self.own_token() {
            self.forget_seat(token);
        }
    }
}
