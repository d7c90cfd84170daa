//! What the server says.

use super::connection::REJOIN_TAG;
use super::game::{DetailedState, Game, Update};
use super::log::GameLog;
use super::overlay::Overlay;
use super::review::Review;
use super::{App, LineKind, MOVE_TAG};
use crate::games::list;
use crate::games::record::{Assumed, Record};
use crate::protocol::wire::{Start, TableEvent, TableMessage};
use crate::protocol::{Failure, Message, Tag};
use crate::text::title;
use crate::tui::input::{BackendRequest, Effect, SavedSeat};

/// The command that asks for no game at all.
pub(super) const LEAVE: &str = "leave";
const MAX_RECORD_REQUESTS: usize = 8;
const RECORD_TAG: &str = "record";

/// Why a record was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum RecordUse {
    Save,
    Review,
    MoveList,
}

impl App {
    pub(super) fn fetch_own_record(&mut self, record_use: RecordUse) {
        if let Some(id) = self.game.as_ref().map(|game| game.start.id.clone()) {
            self.fetch_record(&id, record_use);
        }
    }

    pub(super) fn fetch_record(&mut self, id: &str, record_use: RecordUse) {
        if self.record_requests.len() < MAX_RECORD_REQUESTS && self.check_connection() {
            self.record_requests.push_back(record_use);
            self.send(format!("#{RECORD_TAG} record {id}"));
        }
    }

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Hello { name, .. } => self.on_hello(name),
            Message::Named { name } => {
                if let Some(game) = &mut self.game {
                    game.start.seat.into_iter().for_each(|seat| game.rename(seat, name.clone()));
                }
                (self.chosen_name, self.name) = (Some(name.clone()), name);
            }
            Message::Waiting { game, clock, needed } => self.on_queued(game, clock, needed),
            Message::Hosted(hosted) | Message::Seating(hosted) => self.on_hosted(hosted),
            Message::Left => self.leave_table(),
            Message::Closed { .. } => {
                // The end of a game is still worth looking at.
                let finished = self.game.take().filter(Game::is_over);
                self.leave_table();
                self.game = finished;
                self.notify(LineKind::Notice, "The table has closed.");
            }
            Message::Chat { from, text, seat } => {
                let role = if seat.is_some() { "" } else { " (watching)" };
                self.notify(LineKind::Chat, &format!("<{from}{role}> {}", text.replace('\n', " ")));
            }
            Message::Hint { word, reason } => {
                self.game.iter_mut().for_each(|game| game.picker.select_word(&word));
                self.notify(LineKind::Notice, &format!("Hint: play {word}. {reason}"));
            }
            Message::Moves { legal } => {
                self.notify(LineKind::Notice, &format!("Moves: {}", legal.join(" ")))
            }
            Message::Token { token } => {
                self.notify(LineKind::Notice, &format!("Your token: {token}"))
            }
            Message::Who { people, .. } => {
                let people =
                    people.iter().map(|one| format!("{} ({})", one.name, one.status.name()));
                self.notify(LineKind::Notice, &format!("Here: {}.", list(people, "and")));
            }
            Message::Tables { tables, mut waiting, .. } => {
                waiting.retain(|queue| !queue.players.contains(&self.name));
                self.lobby.set_tables([waiting, tables].concat());
            }
            Message::History { games } => self.lobby.history = games,
            Message::Record { text, .. } => self.on_record(text),
            Message::Help { text } | Message::Rules { text, .. } => {
                self.open(Overlay::Page { title: "Help".into(), text })
            }
            Message::IdleWarning { .. } => {
                self.has_idle_warning = true;
                self.effects.push(Effect::Bell);
                self.notify(
                    LineKind::Error,
                    "Are you still there? Press any key to stay connected.",
                );
            }
            Message::Error { failure, tag } => self.on_error(&failure, tag.as_ref()),
            Message::Bye { reason, .. } => self.on_bye(reason),
            Message::Settings { .. }
            | Message::Games { .. }
            | Message::Pong
            | Message::Ok { .. } => {}
        }
    }

    pub(super) fn receive_at_table(&mut self, TableMessage { event, text, detail }: TableMessage) {
        let text = text.unwrap_or_default();
        match (event, detail, &self.game) {
            (TableEvent::Start(start), ..) => self.enter_table(start, &text),
            (TableEvent::State(state), Some(detail), Some(game)) => {
                // Only a game's first state can follow moves that were not seen.
                if game.animator.scene.is_none() && game.log.lacks_moves(&state, &detail) {
                    self.fetch_own_record(RecordUse::MoveList);
                }
                self.update_game(Update::State(DetailedState { state, detail, text }));
            }
            (TableEvent::State(_), ..) | (.., None) => {}
            (event, _, Some(game)) => {
                if matches!(event, TableEvent::Over { .. }) && game.start.token.is_some() {
                    self.request(BackendRequest::ForgetSeat);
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
        (self.game, self.waiting, self.aim) = (None, None, Some(LEAVE.into()));
    }

    fn enter_table(&mut self, start: Start, text: &str) {
        self.aim = Some(match &start.token {
            Some(token) => format!("resume {token}"),
            None => format!("watch {}", start.id),
        });
        if let Some((token, seat)) = start.token.clone().zip(start.seat) {
            let others = start.players.iter().enumerate().filter(|&(at, _)| at != seat.index());
            let others = list(others.map(|(_, name)| name), "and");
            let description = format!("{} against {others}", title(&start.game, None));
            self.request(BackendRequest::SaveSeat(SavedSeat { token, description }));
        }
        let log = match self.game.take().filter(|game| game.start.id == start.id) {
            Some(mut game) => {
                game.advance(false, self.now);
                game.log
            }
            None => {
                (self.waiting, self.review) = (None, None);
                (self.shows_lobby, self.button) = (false, 0);
                self.typed.take();
                self.close();
                let mut log = GameLog::default();
                log.push(LineKind::Story, text);
                log.lines
                    .extend(self.banner.take().filter(|message| message.kind == LineKind::Error));
                log
            }
        };
        self.game = Some(Game::new(start, log));
    }

    fn on_record(&mut self, text: String) {
        let Some(record_use) = self.record_requests.pop_front() else { return };
        let read = || {
            Record::read(text.as_bytes(), Assumed { game: None, position: None, extension: None })
        };
        match (record_use, &mut self.game) {
            (RecordUse::Save, game) => {
                let game = game.as_ref().map(|game| game.start.game.clone()).unwrap_or_default();
                self.effects.push(Effect::Save { text: text + "\n", game });
            }
            (RecordUse::MoveList, game) => {
                if let (Some(game), Ok(record)) = (game, read()) {
                    game.log.fill_from(&record);
                }
            }
            (RecordUse::Review, _) => match read() {
                Ok(record) => self.review = Some(Review::new(record, self.now)),
                Err(why) => {
                    self.notify(LineKind::Error, &format!("That game cannot be shown: {why}"))
                }
            },
        }
    }

    fn on_error(&mut self, failure: &Failure, tag: Option<&Tag>) {
        self.quits_once_saved = false;
        match (tag.map(Tag::as_str), &mut self.game) {
            (Some(MOVE_TAG), Some(game)) => game.reopen_ask(),
            (Some(RECORD_TAG), _) => _ = self.record_requests.pop_front(),
            (Some(REJOIN_TAG), _) => return self.on_rejoin_refused(failure),
            _ => {}
        }
        self.notify(LineKind::Error, &failure.message);
    }
}
