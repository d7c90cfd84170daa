//! Handles the server's messages.

use super::account::is_guest_name;
use super::downloads::FileKind;
use super::game::{DetailedState, Update};
use super::operator::sanctions_list;
use super::overlay::Overlay;
use super::ratings::{history_list, profile_list};
use super::tags::{
    ACCOUNT_TAG, DOWNLOAD_TAG, KEY_TAG, LOOK_TAG, MOVE_TAG, PLACE_TAG, QUIET_TAG, RECORD_TAG,
    REJOIN_TAG, REVIEW_TAG, SECRET_TAG,
};
use super::{App, ConnectionState, LEAVE, LineKind, Screen, Tab};
use crate::games::list;
use crate::games::record::{ReadOptions, Record};
use crate::protocol::wire::{NewRating, TableEvent, TableMessage};
use crate::protocol::{ErrorCode, Failure, Message, Tag};
use crate::text::club::rated;
use crate::text::names::with_rating;
use crate::text::{as_text, qr_lines};
use crate::tui::input::Effect;

const MAX_RECORD_REQUESTS: usize = 8;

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

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Hello { name, variants, .. } => {
                self.name = name;
                if self.connection.on_hello() {
                    self.show_notice("Connected again.");
                    self.restore_people();
                }
                self.fetch_variants(variants);
            }
            Message::Named { name } => {
                if let Some(game) = &mut self.game {
                    game.start.seat.into_iter().for_each(|seat| game.rename(seat, name.clone()));
                }
                let is_chosen = !self.is_logged_in() && !is_guest_name(&name);
                (self.chosen_name, self.name) = (is_chosen.then(|| name.clone()), name);
            }
            Message::Waiting { terms, needed } => self.on_queued(&terms, needed),
            Message::Hosted(hosted) | Message::Seating(hosted) => self.on_hosted(*hosted),
            Message::Challenge(challenge) => self.on_challenge(*challenge),
            Message::LobbyChat { from, text } => self.on_lobby_chat(&from, &text),
            Message::Settings { mute, muted, mute_spectators, .. } => {
                self.on_settings(mute, muted, mute_spectators);
            }
            Message::Mine(mine) => self.on_mine(*mine),
            Message::LoggedIn(login) => self.on_logged_in(*login),
            Message::LoggedOut { reason } => self.on_logged_out(reason),
            Message::Ratings(ladder) => self.lobby.ladder = Some(*ladder),
            Message::Profile(profile) => {
                self.open(Overlay::List(profile_list(&profile, profile.name == self.name)));
            }
            Message::Rated { id, game, players } => self.on_rated(&id, &game, &players),
            Message::Tournament(tournament) => self.on_tournament(*tournament),
            Message::Tournaments { tournaments, .. } => self.lobby.set_tournaments(tournaments),
            Message::Pairing(pairing) => self.on_pairing(*pairing),
            Message::Standings(table) => {
                if let Some(screen) = self.shown_tournament(&table.code) {
                    screen.set_standings(*table);
                }
            }
            Message::Crosstable(table) => {
                if let Some(screen) = self.shown_tournament(&table.code) {
                    screen.crosstable = Some(*table);
                }
            }
            Message::Records { text, next, .. } => {
                self.on_file_part(FileKind::Records, &text, next.is_none());
            }
            Message::Csv { text, .. } => self.on_file_part(FileKind::Csv, &text, true),
            Message::Operator(act) => self.on_operator(*act),
            Message::Sanctions { sanctions, total } => {
                self.open(Overlay::List(sanctions_list(&sanctions, total)));
            }
            Message::Announcement { text } => self.on_announcement(&text),
            Message::Kept { .. } => {
                self.leave_table();
                self.lobby.open_tab(Tab::Own as usize);
                self.show_notice("Your seat is kept. It is listed under Your games.");
            }
            Message::Left => self.leave_table(),
            // The user has gone from it already.
            Message::Closed { .. } if self.game.is_none() && self.waiting.is_none() => {}
            Message::Closed { .. } => {
                self.leave_closed_table();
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
                let people = people
                    .iter()
                    .map(|one| format!("{} ({})", with_rating(&one.name, one.rating), one.status));
                self.show_notice(&format!("Here: {}.", list(people, "and")));
            }
            Message::Tables { tables, mut waiting, .. } => {
                waiting.retain(|queue| !queue.players.contains(&self.name));
                self.lobby.set_tables([waiting, tables].concat());
            }
            Message::History { games, name: Some(name) } => {
                self.open(Overlay::List(history_list(&name, &games)));
            }
            Message::History { games, name: None } => self.lobby.history = games,
            Message::Record { id, text } => self.on_record(id, text),
            Message::Help { text } => self.show_page("Help", text),
            Message::Variant { game, text } => self.on_variant(&game, text),
            Message::Rules(rules) => self.show_page("Help", rules.text),
            Message::Replay(_) => self.show_page("Replay", as_text(message)),
            Message::Review(part) => self.on_verdict(*part),
            Message::Paste { .. } | Message::Pasted(_) => {}
            Message::Lessons { .. } => self.show_page("Lessons", as_text(message)),
            Message::Lesson(lesson) => self.on_lesson(lesson),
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
            Message::Ok { tag } => match tag.as_str() {
                KEY_TAG => self.account.greeting = None,
                SECRET_TAG => self.on_secret_accepted(),
                ACCOUNT_TAG => self.on_account_listed(),
                LOOK_TAG => self.looking_at = None,
                tag if let Some(code) = tag.strip_prefix(PLACE_TAG) => self.on_place_answered(code),
                _ => {}
            },
            Message::Games { .. } | Message::Pong | Message::Skipped => {}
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

    fn on_rated(&mut self, id: &str, game: &str, players: &[NewRating]) {
        let text = rated(game, players);
        let Some(game) = self.game.as_mut().filter(|game| game.start.id == id) else {
            return self.show_notice(&text);
        };
        game.start.ratings = players.iter().map(|player| Some(player.shown)).collect();
        // It follows the result, which waits for the last move's animation.
        self.update_game(Update::Note(text));
    }

    fn on_record(&mut self, id: String, text: String) {
        let Some(record_use) = self.record_requests.pop_front() else { return };
        let read = || Record::read(text.as_bytes(), ReadOptions::default());
        match (record_use, &mut self.game) {
            (RecordUse::Save, game) => {
                let name = game.as_ref().map(|game| game.start.game.clone()).unwrap_or_default();
                self.effects.push(Effect::Save { text: text + "\n", name, extension: "txt" });
            }
            (RecordUse::MoveList, game) => {
                if let (Some(game), Ok(record)) = (game, read()) {
                    game.log.fill_from(&record);
                }
            }
            (RecordUse::Review, _) => match read() {
                Ok(record) => self.open_review(id, record),
                Err(why) => self.show_error(&format!("That game cannot be shown: {why}")),
            },
        }
    }

    fn on_error(&mut self, failure: &Failure, tag: Option<&Tag>) {
        self.quits_once_saved = false;
        let is_logging_in = self.account.login.is_some()
            && self.connection.state() == ConnectionState::AwaitingHello;
        let resumed = self.connection.resumed_token().map(String::from);
        let lost_seat = resumed.filter(|_| failure.code == ErrorCode::NotFound);
        match (tag.map(Tag::as_str), &mut self.game) {
            (Some(MOVE_TAG), Some(game)) => game.reopen_ask(),
            (Some(RECORD_TAG), _) => _ = self.record_requests.pop_front(),
            (Some(REVIEW_TAG), _) => {
                self.review.iter_mut().for_each(|review| review.awaited = None);
                // An older server has no reviews.
                if failure.code == ErrorCode::UnknownCommand {
                    return;
                }
            }
            (Some(QUIET_TAG), _) => return,
            (Some(KEY_TAG), _) => return self.on_key_refused(failure),
            (Some(SECRET_TAG), _) => return self.refuse_secret(&failure.message),
            (Some(LOOK_TAG), _) => return self.on_look_refused(failure),
            (Some(DOWNLOAD_TAG), _) => self.download = None,
            (Some(tag), _) if let Some(code) = tag.strip_prefix(PLACE_TAG) => {
                return self.on_place_refused(code, failure);
            }
            // A ban on guests is told before the login that is on its way.
            (None, _) if failure.code == ErrorCode::Banned && is_logging_in => return,
            // A tournament has seated the user meanwhile.
            (Some(REJOIN_TAG), _) if failure.code == ErrorCode::AlreadyPlaying => return,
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
}
