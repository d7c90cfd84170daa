//! What the server says.

use super::game::{DetailedState, Game, Update};
use super::journal::Journal;
use super::link::RETURN_TAG;
use super::overlay::Overlay;
use super::review::Review;
use super::{App, MOVE_TAG, Tone};
use crate::games::list;
use crate::games::record::{Assumed, Record};
use crate::protocol::wire::{Start, TableEvent, TableMessage};
use crate::protocol::{Failure, Message, Tag};
use crate::text::title;
use crate::tui::input::{Effect, Order, Ticket};

/// The command that asks for no game at all.
pub(super) const NO_GAME: &str = "leave";
const MAX_FETCHES: usize = 8;
const RECORD_TAG: &str = "record";

/// Why a record was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Save,
    Review,
    MoveList,
}

impl App {
    pub(super) fn fetch_own_record(&mut self, purpose: Purpose) {
        if let Some(id) = self.game.as_ref().map(|game| game.start.id.clone()) {
            self.fetch_record(&id, purpose);
        }
    }

    pub(super) fn fetch_record(&mut self, id: &str, purpose: Purpose) {
        if self.fetches.len() < MAX_FETCHES && self.check_link() {
            self.fetches.push_back(purpose);
            self.send(format!("#{RECORD_TAG} record {id}"));
        }
    }

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Hello { name, .. } => self.greeted(name),
            Message::Named { name } => {
                if let Some(game) = &mut self.game {
                    game.start.seat.into_iter().for_each(|seat| game.rename(seat, name.clone()));
                }
                (self.chosen_name, self.name) = (Some(name.clone()), name);
            }
            Message::Waiting { game, clock, needed } => self.queued(game, clock, needed),
            Message::Hosted(hosted) | Message::Seating(hosted) => self.hosted(hosted),
            Message::Left => self.leave_table(),
            Message::Closed { .. } => {
                // The end of a game is still worth looking at.
                let finished = self.game.take().filter(Game::is_over);
                self.leave_table();
                self.game = finished;
                self.say(Tone::Notice, "The table has closed.");
            }
            Message::Chat { from, text, seat } => {
                let role = if seat.is_some() { "" } else { " (watching)" };
                self.say(Tone::Chat, &format!("<{from}{role}> {}", text.replace('\n', " ")));
            }
            Message::Hint { word, reason } => {
                self.game.iter_mut().for_each(|game| game.picker.select_word(&word));
                self.say(Tone::Notice, &format!("Hint: play {word}. {reason}"));
            }
            Message::Moves { legal } => {
                self.say(Tone::Notice, &format!("Moves: {}", legal.join(" ")))
            }
            Message::Token { token } => self.say(Tone::Notice, &format!("Your token: {token}")),
            Message::Who { people, .. } => {
                let people =
                    people.iter().map(|one| format!("{} ({})", one.name, one.status.name()));
                self.say(Tone::Notice, &format!("Here: {}.", list(people, "and")));
            }
            Message::Tables { tables, mut waiting, .. } => {
                waiting.retain(|queue| !queue.players.contains(&self.name));
                self.lobby.list_tables([waiting, tables].concat());
            }
            Message::History { games } => self.lobby.history = games,
            Message::Record { text, .. } => self.use_record(text),
            Message::Help { text } | Message::Rules { text, .. } => {
                self.open(Overlay::Page { title: "Help".into(), text })
            }
            Message::IdleWarning { .. } => {
                self.is_idle = true;
                self.effects.push(Effect::Bell);
                self.say(Tone::Problem, "Are you still there? Press any key to stay connected.");
            }
            Message::Error { failure, tag } => self.refused(&failure, tag.as_ref()),
            Message::Bye { reason, .. } => self.dismissed(reason),
            Message::Settings { .. }
            | Message::Games { .. }
            | Message::Pong
            | Message::Ok { .. } => {}
        }
    }

    pub(super) fn receive_at_table(&mut self, TableMessage { event, text, detail }: TableMessage) {
        let text = text.unwrap_or_default();
        match (event, detail, &self.game) {
            (TableEvent::Start(start), ..) => self.sit_down(start, &text),
            (TableEvent::State(state), Some(detail), Some(game)) => {
                // Only a game's first state can follow moves that were not seen.
                if game.stage.scene.is_none() && game.journal.lacks_moves(&state, &detail) {
                    self.fetch_own_record(Purpose::MoveList);
                }
                self.update_game(Update::State(DetailedState { state, detail, text }));
            }
            (TableEvent::State(_), ..) | (.., None) => {}
            (event, _, Some(game)) => {
                if matches!(event, TableEvent::Over { .. }) && game.start.token.is_some() {
                    self.order(Order::Forget);
                }
                self.update_game(Update::Event(event, text));
            }
        }
    }

    pub(super) fn update_game(&mut self, update: Update) {
        if let Some(game) = &mut self.game {
            game.receive(update, self.now);
        }
    }

    pub(super) fn leave_table(&mut self) {
        (self.game, self.waiting, self.aim) = (None, None, Some(NO_GAME.into()));
    }

    fn sit_down(&mut self, start: Start, text: &str) {
        self.aim = Some(match &start.token {
            Some(token) => format!("resume {token}"),
            None => format!("watch {}", start.id),
        });
        if let Some((token, seat)) = start.token.clone().zip(start.seat) {
            let others = start.players.iter().enumerate().filter(|&(at, _)| at != seat.index());
            let others = list(others.map(|(_, name)| name), "and");
            let about = format!("{} against {others}", title(&start.game, None));
            self.order(Order::Keep(Ticket { token, about }));
        }
        let journal = match self.game.take().filter(|game| game.start.id == start.id) {
            Some(mut game) => {
                game.advance(false, self.now);
                game.journal
            }
            None => {
                (self.waiting, self.review) = (None, None);
                (self.is_browsing, self.button) = (false, 0);
                self.typed.take();
                self.close();
                let mut journal = Journal::default();
                journal.say(Tone::Story, text);
                journal.lines.extend(self.flash.take().filter(|news| news.tone == Tone::Problem));
                journal
            }
        };
        self.game = Some(Game::new(start, journal));
    }

    fn use_record(&mut self, text: String) {
        let Some(purpose) = self.fetches.pop_front() else { return };
        let read = || {
            Record::read(text.as_bytes(), Assumed { game: None, position: None, extension: None })
        };
        match (purpose, &mut self.game) {
            (Purpose::Save, game) => {
                let game = game.as_ref().map(|game| game.start.game.clone()).unwrap_or_default();
                self.effects.push(Effect::Save { text: text + "\n", game });
            }
            (Purpose::MoveList, game) => {
                if let (Some(game), Ok(record)) = (game, read()) {
                    game.journal.fill_from(&record);
                }
            }
            (Purpose::Review, _) => match read() {
                Ok(record) => self.review = Some(Review::new(record, self.now)),
                Err(why) => self.say(Tone::Problem, &format!("That game cannot be shown: {why}")),
            },
        }
    }

    fn refused(&mut self, failure: &Failure, tag: Option<&Tag>) {
        self.quits_once_saved = false;
        match (tag.map(Tag::as_str), &mut self.game) {
            (Some(MOVE_TAG), Some(game)) => game.reopen(),
            (Some(RECORD_TAG), _) => _ = self.fetches.pop_front(),
            (Some(RETURN_TAG), _) => return self.turned_away(failure),
            _ => {}
        }
        self.say(Tone::Problem, &failure.message);
    }
}
