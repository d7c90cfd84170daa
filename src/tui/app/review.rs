//! Steps through a record. Unlike live play this needs the rules: a record holds only moves.

use std::time::Instant;

use super::animator::Animator;
use super::game::MAX_ANIMATION;
use super::log::{self, GameLog, LineKind};
use crate::games::record::Record;
use crate::games::{SeatNames, Seats};
use crate::text::result;
use crate::tui::input::Key;

const JUMP: usize = 10;

#[derive(Debug)]
pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) animator: Animator,
    /// All the moves, and the story of the one that is shown.
    pub(crate) log: GameLog,
    /// How many moves have been played.
    pub(crate) at: usize,
    pub(crate) to_move: Seats,
}

impl Review {
    pub(super) fn new(record: Record, now: Instant) -> Self {
        let log = GameLog { moves: log::plies(&record), ..GameLog::default() };
        let mut review =
            Self { record, animator: Animator::default(), log, at: 0, to_move: Seats::NONE };
        review.go_to(0, now);
        review
    }

    pub(super) fn press(&mut self, key: Key, now: Instant) {
        self.animator.skip();
        let to = match key {
            Key::Right | Key::Enter | Key::Char(' ') => self.at + 1,
            Key::Left | Key::Backspace => self.at.saturating_sub(1),
            Key::Down => self.at + JUMP,
            Key::Up => self.at.saturating_sub(JUMP),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return,
        };
        let (from, to) = (self.at, to.min(self.log.moves.len()));
        self.go_to(to, now);
        if to != from + 1 {
            self.animator.skip();
        }
    }

    fn go_to(&mut self, to: usize, now: Instant) {
        let Ok(moves) = self.record.replay() else { return };
        let (mut game, mut last) = (moves.game().clone(), None);
        for (played, after) in moves.map_while(Result::ok).take(to) {
            last = Some((played, std::mem::replace(&mut game, after)));
        }
        (self.at, self.to_move, self.animator) = (to, game.to_move(), Animator::default());
        self.log.lines.clear();
        let names: Vec<&str> = self.record.players.iter().map(String::as_str).collect();
        let names = SeatNames { reader: None, by_seat: &names };
        let scene = game.view(None).scene();
        match last {
            Some((played, before)) => {
                self.animator.show(before.view(None).scene());
                self.animator.play(&played.story.steps(), scene, MAX_ANIMATION, now);
                self.log.push(LineKind::Story, &played.story.tell(&names));
            }
            None => {
                self.animator.show(scene);
                self.log.push(LineKind::Story, "The game begins.");
            }
        }
        if to == self.log.moves.len() {
            let result = self.record.ending.as_ref().map(|end| result::of_record(end, &names));
            self.log.push(LineKind::Notice, result.as_deref().unwrap_or("The record stops here."));
        }
    }
}
