//! Stepping through a record. This alone needs the rules, since a record holds only moves.

use std::time::Instant;

use super::game::LEISURELY;
use super::journal::{self, Journal, Tone};
use super::stage::Stage;
use crate::games::record::Record;
use crate::games::{SeatNames, Seats};
use crate::text::result;
use crate::tui::input::Key;

const LEAP: usize = 10;

#[derive(Debug)]
pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) stage: Stage,
    /// All the moves, and the story of the one that is shown.
    pub(crate) journal: Journal,
    /// How many moves have been played.
    pub(crate) at: usize,
    pub(crate) to_move: Seats,
}

impl Review {
    pub(super) fn new(record: Record, now: Instant) -> Self {
        let journal = Journal { moves: journal::plies(&record).into(), ..Journal::default() };
        let mut review =
            Self { record, stage: Stage::default(), journal, at: 0, to_move: Seats::NONE };
        review.go_to(0, now);
        review
    }

    pub(super) fn press(&mut self, key: Key, now: Instant) {
        self.stage.skip();
        let to = match key {
            Key::Right | Key::Enter | Key::Char(' ') => self.at + 1,
            Key::Left | Key::Backspace => self.at.saturating_sub(1),
            Key::Down => self.at + LEAP,
            Key::Up => self.at.saturating_sub(LEAP),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return,
        };
        let (from, to) = (self.at, to.min(self.journal.moves.len()));
        self.go_to(to, now);
        if to != from + 1 {
            self.stage.skip();
        }
    }

    fn go_to(&mut self, to: usize, now: Instant) {
        let Ok(moves) = self.record.replay() else { return };
        let (mut game, mut last) = (moves.game().clone(), None);
        for (played, after) in moves.map_while(Result::ok).take(to) {
            last = Some((played, std::mem::replace(&mut game, after)));
        }
        (self.at, self.to_move, self.stage) = (to, game.to_move(), Stage::default());
        self.journal.lines.clear();
        let names: Vec<&str> = self.record.players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: None, by_seat: &names };
        let scene = game.view(None).scene();
        match last {
            Some((played, before)) => {
                self.stage.show(before.view(None).scene(), None);
                self.stage.play(&played.story.steps(), scene, None, LEISURELY, now);
                self.journal.say(Tone::Story, &played.story.tell(&names));
            }
            None => {
                self.stage.show(scene, None);
                self.journal.say(Tone::Story, "The game begins.");
            }
        }
        if to == self.journal.moves.len() {
            let result = self.record.ending.as_ref().map(|end| result::of_record(end, &names));
            self.journal.say(Tone::Notice, result.as_deref().unwrap_or("The record stops here."));
        }
    }
}
