//! Opens the table of a game that begins, or that the user comes back to.

use super::menu::{Action, Menu};
use super::{App, Game, GameLog, LineKind, Overlay};
use crate::protocol::wire::Start;
use crate::text::tournament::pairing;
use crate::tui::input::Effect;

impl App {
    pub(super) fn enter_table(&mut self, start: Start, text: &str) {
        self.connection.set_rejoin_command(match &start.token {
            Some(token) => format!("resume {token}"),
            None => format!("watch {}", start.id),
        });
        self.save_seat_at(&start, false);
        let mut previous = self.game.take();
        previous.iter_mut().for_each(|game| game.advance(false, self.now));
        let log = match previous {
            Some(game) if game.start.id == start.id => game.log,
            previous => {
                let log = self.first_lines(&start, text, previous);
                self.make_way_for(&start);
                log
            }
        };
        self.game = Some(Game::new(start, log));
    }

    fn first_lines(&mut self, start: &Start, text: &str, previous: Option<Game>) -> GameLog {
        let mut log = GameLog::default();
        // After a short break, the user may not have read it yet.
        if let Some(result) = previous.filter(Game::is_in_tournament).and_then(|game| game.result) {
            log.push(LineKind::Notice, &result.text);
        }
        // For someone who has come back, the last line tells the last move.
        let parts = text.rsplit_once('\n').filter(|_| !start.missed.is_empty());
        let (intro, missed) = parts.unwrap_or((text, ""));
        log.push(LineKind::Intro, intro);
        let mut pairings = self.places.iter().filter_map(|place| place.pairing.as_ref());
        if let Some(own) =
            pairings.find(|it| it.id.as_ref() == Some(&start.id) && missed.is_empty())
        {
            log.push(LineKind::News, &pairing(own));
        }
        log.push(LineKind::Story, missed);
        let banner = self.banner.take();
        log.lines.extend(banner.filter(|it| matches!(it.kind, LineKind::Error | LineKind::News)));
        log
    }

    /// Closes whatever would cover a new game.
    fn make_way_for(&mut self, start: &Start) {
        (self.waiting, self.review, self.tournament) = (None, None, None);
        (self.shows_lobby, self.button, self.scroll) = (false, 0, 0);
        if !self.typing.focused().is_hiding() {
            self.typing.take_command();
        }
        // The rest of a password must not land in the line for moves. It has no blank.
        let catcher = self.overlay.take().filter(Overlay::takes_secret).map(|_| {
            Menu::new("Your game has begun", "What you were typing was not sent.").item(
                ' ',
                "Go to the board",
                Action::Nothing,
            )
        });
        self.overlay = catcher.or(self.first_menu.take()).map(Overlay::Menu);
        if start.tournament.is_some() && start.seat.is_some() {
            self.effects.push(Effect::Bell);
        }
    }
}
