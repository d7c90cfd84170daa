//! What is needed to draw a table, from either a game or a review.

use std::time::{Duration, Instant};

use ratatui::style::Style;

use super::canvas::{Area, Canvas};
use super::theme::{
    ACCENT, ALERT, BOLD, Border, DIM, DOUBLE, GOOD, HEAVY, PLAIN, ROUND, SEED, WOOD, inverse,
};
use crate::games::scene::Target;
use crate::games::{Seat, Seats};
use crate::table::Millis;
use crate::tui::app::{Animator, Game, GameLog, Picker, Review};

/// Below this a clock turns red and shows tenths.
const LOW_TIME: Duration = Duration::from_secs(10);

pub(super) struct DrawContext<'a> {
    pub(super) animator: &'a Animator,
    pub(super) log: &'a GameLog,
    pub(super) review: Option<&'a Review>,
    /// The legal moves, while the user can make one.
    pub(super) picker: Option<&'a Picker>,
    pub(super) to_move: Seats,
    names: &'a [String],
    /// The live game, with the time to read its clocks at.
    game: Option<(&'a Game, Instant)>,
}

/// Why a pit or a card stands out. Each has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Emphasis {
    Selected,
    Landing,
    /// It is being sown or emptied.
    Touched,
    /// It lost this many seeds in the latest move.
    Captured(u16),
    Legal,
    None,
}

impl<'a> DrawContext<'a> {
    pub(super) fn of_game(game: &'a Game, now: Instant) -> Self {
        Self {
            animator: &game.animator,
            log: &game.log,
            review: None,
            picker: game.ask().map(|_| &game.picker),
            to_move: game.to_move,
            names: &game.start.players,
            game: Some((game, now)),
        }
    }

    pub(super) fn of_review(review: &'a Review) -> Self {
        Self {
            animator: &review.animator,
            log: &review.log,
            review: Some(review),
            picker: None,
            to_move: if review.animator.is_animating() { Seats::NONE } else { review.to_move },
            names: &review.record.players,
            game: None,
        }
    }

    pub(super) fn name(&self, seat: Seat) -> &'a str {
        self.names.get(seat.index()).map_or("?", String::as_str)
    }

    pub(super) fn is_legal(&self, target: Target) -> bool {
        self.picker.is_some_and(|picker| !picker.at(Some(target)).is_empty())
    }

    /// In a review, what should have been played in place of the next move.
    fn better_target(&self) -> Option<Target> {
        let review = self.review.filter(|review| !review.animator.is_animating())?;
        review.mistake_at(review.at + 1)?.selector.target
    }

    pub(super) fn emphasis(&self, target: Target) -> Emphasis {
        let choice = self.picker.and_then(Picker::current);
        let is_here = |place| Some(target) == Option::map(place, Target::Pit);
        let highlights = &self.animator.highlights;
        let captured = highlights.captured.iter().rfind(|(place, _)| is_here(Some(*place)));
        match (choice, captured) {
            _ if self.better_target() == Some(target) => Emphasis::Selected,
            (Some(choice), _) if choice.selector.target == Some(target) => Emphasis::Selected,
            (Some(choice), _) if is_here(choice.lands) => Emphasis::Landing,
            (_, Some(&(_, seeds))) => Emphasis::Captured(seeds),
            _ if self.animator.is_animating() && is_here(highlights.place) => Emphasis::Touched,
            _ if self.is_legal(target) => Emphasis::Legal,
            _ => Emphasis::None,
        }
    }

    /// A player's name, with a pointer if they are to move. Returns the rest of the line.
    pub(super) fn draw_name(&self, canvas: &mut Canvas<'_>, line: Area, seat: Seat) -> Area {
        let is_to_move = self.to_move.contains(seat);
        let line = canvas.text(line, if is_to_move { "▸ " } else { "  " }, ACCENT);
        let is_user = self.game.is_some_and(|(game, _)| game.start.seat == Some(seat));
        let rating = self.game.and_then(|(game, _)| *game.start.ratings.get(seat.index())?);
        let rating = rating.map(|rating| format!(" {rating}")).unwrap_or_default();
        let note = rating + if is_user { " (you)" } else { "" };
        let name = line.until(line.right() - note.len() as i32);
        let end = canvas.text(name, self.name(seat), if is_to_move { ACCENT } else { BOLD }).x;
        canvas.text(line.from(end), &note, DIM)
    }

    pub(super) fn status(&self, seat: Seat) -> Option<(&'static str, Style)> {
        let (game, _) = self.game?;
        let has_won = game.result.as_ref().is_some_and(|result| result.winners.contains(seat));
        let away = game.absent.contains(seat).then_some(("away", ALERT));
        has_won.then_some(("won", GOOD)).or(away)
    }

    pub(super) fn clock(&self, seat: Seat) -> Option<(String, Style)> {
        let (game, now) = self.game?;
        let left = game.time_left(seat, now)?;
        let (time, style) = match left {
            _ if left < LOW_TIME => (format!("{:.1}", left.as_secs_f32()), ALERT),
            _ => (Millis::from(left).to_string(), PLAIN),
        };
        let style = if self.to_move.contains(seat) { inverse(style) } else { style };
        Some((format!(" {time} "), style))
    }
}

impl Emphasis {
    pub(super) fn outline(self) -> (Border, Style) {
        match self {
            Self::Selected => (HEAVY, ACCENT),
            Self::Landing => (DOUBLE, GOOD),
            Self::Touched => (HEAVY, SEED),
            Self::Captured(_) => (DOUBLE, ALERT),
            Self::Legal | Self::None => (ROUND, WOOD),
        }
    }
}
