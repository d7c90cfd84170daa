//! Handles the server's messages, and connecting and disconnecting.

use super::connection::REJOIN_TAG;
use super::game::{DetailedState, Game, Update};
use super::log::GameLog;
use super::menu::{Action, Menu};
use super::overlay::Overlay;
use super::people::QUIET_TAG;
use super::review::Review;
use super::{App, LineKind, MOVE_TAG, Screen, Tab};
use crate::games::list;
use crate::games::record::{ReadOptions, Record};
use crate::protocol::wire::{Start, TableEvent, TableMessage};
use crate::protocol::{ByeReason, ErrorCode, Failure, Message, Tag};
use crate::text::{as_text, qr_lines};
use crate::tui::input::Effect;

/// As a rejoin command, this stops the server from pairing the user.
pub(super) const LEAVE: &str = "leave";
const MAX_RECORD_REQUESTS: usize = 8;
const RECORD_TAG: &str = "record";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(super) fn on_connected(&mut self) {
        self.connection.on_connected(self.now);
        self.send("mode json detail".into());
        // Resuming restores the name, which the old connection may still hold.
        if let Some(name) =
            self.chosen_name.as_ref().filter(|_| self.connection.resumed_token().is_none())
        {
            self.send(format!("name {name}"));
        }
    }

    pub(super) fn on_disconnected(&mut self) {
        if self.connection.on_disconnected(self.now) {
            self.show_error("The connection was lost. Reconnecting...");
        }
        self.record_requests.clear();
        self.game.iter_mut().for_each(|game| game.suspend(self.now));
    }

    pub(super) fn on_refused(&mut self, why: &str) {
        self.connection.on_kicked();
        self.on_disconnected();
        self.show_disconnected(why);
    }

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Hello { name, .. } => {
                self.name = name;
                if self.connection.on_hello() {
                    self.show_notice("Connected again.");
                    self.restore_people();
                }
            }
            Message::Named { name } => {
                if let Some(game) = &mut self.game {
                    game.start.seat.into_iter().for_each(|seat| game.rename(seat, name.clone()));
                }
                (self.chosen_name, self.name) = (Some(name.clone()), name);
            }
            Message::Waiting { terms, needed } => self.on_queued(&terms, needed),
            Message::Hosted(hosted) | Message::Seating(hosted) => self.on_hosted(*hosted),
            Message::Challenge(challenge) => self.on_challenge(*challenge),
            Message::LobbyChat { from, text } => self.on_lobby_chat(&from, &text),
            Message::Settings { mute, muted, mute_spectators, .. } => {
                self.on_settings(mute, muted, mute_spectators);
            }
            Message::Mine(mine) => {
                let crate::protocol::wire::Mine { games, finished, gone, .. } = *mine;
                gone.into_iter().for_each(|token| self.forget_seat(token));
                self.lobby.update_own_games([games, finished].concat(), &self.seats);
            }
            Message::Kept { .. } => {
                self.leave_table();
                self.lobby.open_tab(Tab::Own as usize);
                self.show_notice("Your seat is kept. It is listed under Your games.");
            }
            Message::Left => self.leave_table(),
            Message::Closed { .. } => {
                if self.waiting.is_some() {
                    self.forget_own_seat();
                    self.close();
                }
                // Keep showing a finished game.
                let finished = self.game.take().filter(Game::is_over);
                self.leave_table();
                self.game = finished;
                self.show_notice("The table has closed.");
            }
            Message::Chat { from, text, seat } => {
                let role = if seat.is_some() { "" } else { " (watching)" };
                self.notify(LineKind::Chat, &format!("<{from}{role}> {}", text.replace('\n', " ")));
            }
            Message::Hint { word, reason } => {
                self.game.iter_mut().for_each(|game| game.picker.select_word(&word));
                self.show_notice(&format!("Hint: play {word}. {reason}"));
            }
            Message::Moves { legal } => self.show_notice(&format!("Moves: {}", legal.join(" "))),
            Message::Token { token } => self.show_notice(&format!("Your token: {token}")),
            Message::Who { people, .. } if matches!(self.screen(), Screen::Lobby) => {
                self.lobby.set_people(people, &self.name);
            }
            Message::Who { people, .. } => {
                let people = people.iter().map(|one| format!("{} ({})", one.name, one.status));
                self.show_notice(&format!("Here: {}.", list(people, "and")));
            }
            Message::Tables { tables, mut waiting, .. } => {
                waiting.retain(|queue| !queue.players.contains(&self.name));
                self.lobby.set_tables([waiting, tables].concat());
            }
            Message::History { games, .. } => self.lobby.history = games,
            Message::Record { text, .. } => self.on_record(text),
            Message::Help { text } => self.show_page("Help", text),
            Message::Rules(rules) => self.show_page("Help", rules.text),
            Message::Replay(_) => self.show_page("Replay", as_text(message)),
            Message::Invitation(_) => self.show_page("Invitation", as_text(message)),
            Message::Qr { text, rows } => {
                self.open(Overlay::Qr { text: text.replace('\n', " "), lines: qr_lines(&rows) });
            }
            Message::IdleWarning { .. } => {
                self.has_idle_warning = true;
                self.effects.push(Effect::Bell);
                self.show_error("Are you still there? Press any key to stay connected.");
            }
            Message::Error { failure, tag } => self.on_error(&failure, tag.as_ref()),
            Message::Bye { reason, .. } => self.on_bye(reason),
            Message::Games { .. } | Message::Pong | Message::Skipped | Message::Ok { .. } => {}
            message => self.show_page("Club", as_text(message)),
        }
    }

    pub(super) fn receive_at_table(&mut self, TableMessage { event, text, detail }: TableMessage) {
        let text = text.unwrap_or_default();
        match (event, detail, &self.game) {
            (TableEvent::Start(start), ..) => self.enter_table(*start, &text),
            (TableEvent::State(state), Some(detail), Some(game)) => {
                let is_first = game.animator.scene.is_none();
                let lacks_moves = is_first && game.log.lacks_moves(&state, &detail)
                    || game.has_skipped_to(&state, detail.cause);
                if lacks_moves && !self.record_requests.contains(&RecordUse::MoveList) {
                    self.fetch_own_record(RecordUse::MoveList);
                }
                self.update_game(Update::State(DetailedState { state, detail, text }));
            }
            (TableEvent::State(_), ..) | (.., None) => {}
            (event, _, Some(game)) => {
                match event {
                    TableEvent::Over { .. } => self.forget_own_seat(),
                    TableEvent::Paused { paused, .. } => {
                        self.save_seat_at(&game.start.clone(), paused)
                    }
                    _ => {}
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
        self.lobby.refresh_soon();
        (self.game, self.waiting) = (None, None);
        self.connection.set_rejoin_command(LEAVE.into());
    }

    fn show_page(&mut self, title: &str, text: String) {
        self.open(Overlay::Page { title: title.into(), text });
    }

    fn enter_table(&mut self, start: Start, text: &str) {
        self.connection.set_rejoin_command(match &start.token {
            Some(token) => format!("resume {token}"),
            None => format!("watch {}", start.id),
        });
        self.save_seat_at(&start, false);
        let log = match self.game.take().filter(|game| game.start.id == start.id) {
            Some(mut game) => {
                game.advance(false, self.now);
                game.log
            }
            None => {
                (self.waiting, self.review) = (None, None);
                (self.shows_lobby, self.button) = (false, 0);
                self.typing.take_command();
                (self.overlay, self.scroll) = (self.first_menu.take().map(Overlay::Menu), 0);
                let mut log = GameLog::default();
                // For someone who has come back, the last line tells the last move.
                let parts = text.rsplit_once('\n').filter(|_| !start.missed.is_empty());
                let (intro, missed) = parts.unwrap_or((text, ""));
                log.push(LineKind::Intro, intro);
                log.push(LineKind::Story, missed);
                log.lines.extend(self.banner.take().filter(|line| line.kind == LineKind::Error));
                log
            }
        };
        self.game = Some(Game::new(start, log));
    }

    fn on_record(&mut self, text: String) {
        let Some(record_use) = self.record_requests.pop_front() else { return };
        let read = || Record::read(text.as_bytes(), ReadOptions::default());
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
                Err(why) => self.show_error(&format!("That game cannot be shown: {why}")),
            },
        }
    }

    fn on_error(&mut self, failure: &Failure, tag: Option<&Tag>) {
        self.quits_once_saved = false;
        let resumed = self.connection.resumed_token().map(String::from);
        let lost_seat = resumed.filter(|_| failure.code == ErrorCode::NotFound);
        match (tag.map(Tag::as_str), &mut self.game) {
            (Some(MOVE_TAG), Some(game)) => game.reopen_ask(),
            (Some(RECORD_TAG), _) => _ = self.record_requests.pop_front(),
            (Some(QUIET_TAG), _) => return,
            (Some(REJOIN_TAG), game) if lost_seat.is_some() => {
                let is_known = game.is_some()
                    || self.seats.iter().any(|it| Some(&it.token) == lost_seat.as_ref());
                self.leave_table();
                if let Some(token) = lost_seat {
                    self.forget_seat(token);
                }
                return self.show_error(if is_known {
                    "The server no longer has your game."
                } else {
                    &failure.message
                });
            }
            (Some(REJOIN_TAG), Some(_)) if self.connection.retry_rejoin(self.now) => return,
            (Some(REJOIN_TAG), _) => self.leave_table(),
            _ => {}
        }
        self.show_error(&failure.message);
    }

    fn on_bye(&mut self, reason: ByeReason) {
        let why = match reason {
            ByeReason::Idle => "You were away for too long, so the server hung up.",
            ByeReason::Replaced => "Your seat was taken up from another window.",
            ByeReason::TooFast => "The server hung up, because it got too many commands.",
            _ => return,
        };
        self.connection.on_kicked();
        self.show_disconnected(why);
    }

    pub(super) fn show_disconnected(&mut self, why: &str) {
        let menu = Menu::new("Disconnected", why)
            .item('c', "Connect again", Action::Reconnect)
            .item('q', "Quit", Action::Quit);
        self.open(Overlay::Menu(menu));
    }
}
