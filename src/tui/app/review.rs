//! Steps through a record. Unlike live play this needs the rules: a record holds only moves.

use std::time::Instant;

use super::App;
use super::animator::Animator;
use super::game::MAX_ANIMATION;
use super::log::{self, GameLog, LineKind};
use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::tags::REVIEW_TAG;
use crate::engine::Level;
use crate::games::record::Record;
use crate::games::{SeatNames, Seats};
use crate::protocol::GameRequest;
use crate::protocol::wire::{self, Lead, Mistake};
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
    /// The computer's verdict, as far as it has come.
    pub(crate) leads: Vec<Lead>,
    pub(crate) mistakes: Vec<Mistake>,
    /// The first move of the part that has been asked for.
    pub(crate) awaited: Option<u32>,
    id: String,
}

impl App {
    pub(super) fn open_review(&mut self, id: String, record: Record) {
        let is_over = record.ending.is_some();
        self.review = Some(Review::new(id, record, self.now));
        self.ask_for_verdict(is_over.then_some(1));
    }

    /// It comes in parts, so that no other command waits long behind it.
    fn ask_for_verdict(&mut self, from: Option<u32>) {
        let Some(review) = &mut self.review else { return };
        review.awaited = from;
        if let Some(from) = from {
            let line = format!("#{REVIEW_TAG} review {} {from}", review.id);
            self.send(line);
        }
    }

    pub(super) fn on_verdict(&mut self, part: wire::Review) {
        let Some(review) = self.review.as_mut().filter(|review| review.id == part.id) else {
            return;
        };
        let first = part.moves.first().map(|it| it.ply).or(review.awaited);
        if review.awaited.is_none() || first != review.awaited {
            return;
        }
        let is_shown = part.mistakes.iter().any(|mistake| review.is_near(mistake));
        review.leads.extend(part.moves);
        review.mistakes.extend(part.mistakes);
        if is_shown {
            review.go_to(review.at, self.now);
            review.animator.skip();
        }
        let is_onward =
            |next: &u32| Some(*next) > first && *next as usize <= review.log.moves.len();
        let next = part.next.filter(is_onward);
        self.ask_for_verdict(next);
    }

    /// Offers to play the position that is shown against the computer.
    pub(super) fn offer_to_play_on(&mut self) {
        let Some(review) = &self.review else { return };
        if review.record.ending.is_none() {
            return self.show_error("That game is still running. Ask again when it is over.");
        }
        let request = match GameRequest::retry(&review.record, review.at as u32 + 1) {
            Ok(request) => request,
            Err(failure) => return self.show_error(&failure.message),
        };
        let labels =
            ["Level 1, the gentlest", "Level 2", "Level 3", "Level 4", "Level 5, its best"];
        let mut menu = Menu::new("Play on from here", "You take the side that is to move.");
        for ((key, number), label) in ('1'..).zip(1..).zip(labels) {
            menu = menu.item(key, label, Action::Send(request.line("bot", Level::new(number))));
        }
        self.open(Overlay::Menu(Menu { selected: 2, ..menu }));
    }
}

impl Review {
    fn new(id: String, record: Record, now: Instant) -> Self {
        let log = GameLog { moves: log::plies(&record), ..GameLog::default() };
        let mut review = Self {
            record,
            animator: Animator::default(),
            log,
            at: 0,
            to_move: Seats::NONE,
            leads: Vec::new(),
            mistakes: Vec::new(),
            awaited: None,
            id,
        };
        review.go_to(0, now);
        review
    }

    pub(crate) fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply as usize == ply)
    }

    /// Whether it is the move that is shown, or the next.
    fn is_near(&self, mistake: &Mistake) -> bool {
        (self.at..=self.at + 1).contains(&(mistake.ply as usize))
    }

    pub(super) fn press(&mut self, key: Key, now: Instant) {
        self.animator.skip();
        let to = match key {
            Key::Right | Key::Enter | Key::Char(' ') => self.at + 1,
            Key::Left | Key::Backspace => self.at.saturating_sub(1),
            Key::Down => self.at + JUMP,
            Key::Up => self.at.saturating_sub(JUMP),
            Key::Char('m') => {
                let before = || self.mistakes.iter().map(|it| (it.ply as usize).saturating_sub(1));
                before().find(|&at| at > self.at).or(before().next()).unwrap_or(self.at)
            }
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
        let remark = |it: &Mistake| {
            let when = if it.ply as usize == to { "" } else { "Next, " };
            let name = self.record.players.get(it.seat.index()).map_or("?", String::as_str);
            format!("{when}{name}'s {}", it.text)
        };
        let near = self.mistakes.iter().filter(|mistake| self.is_near(mistake));
        for remark in near.map(remark).collect::<Vec<_>>() {
            self.log.push(LineKind::News, &remark);
        }
        if to == self.log.moves.len() {
            let result = self.record.ending.as_ref().map(|end| result::of_record(end, &names));
            self.log.push(LineKind::Notice, result.as_deref().unwrap_or("The record stops here."));
        }
    }
}
