//! What the server says, and finding the way back after a connection is lost.

use std::time::{Duration, Instant};

use super::game::Game;
use super::journal::Journal;
use super::overlay::{Menu, Overlay};
use super::review::Review;
use super::{Action, App, MOVE_TAG, Tone, title};
use crate::client::screen::input::{Effect, Order, Ticket};
use crate::client::screen::message::{Hosted, Message, Start};
use crate::games::record::{Assumed, Record};
use crate::games::{count, list};

const RETRY: Duration = Duration::from_secs(1);
/// After a restart a table opens only when its players are back, so a spectator may need several.
const MOST_TRIES: u8 = 5;
const MOST_FETCHES: usize = 8;
const RETURN_TAG: &str = "return";
const RECORD_TAG: &str = "record";
/// The command that asks for no game at all.
pub(super) const NO_GAME: &str = "leave";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::client::screen) enum Link {
    /// Connected, but not greeted yet.
    Opening,
    Up,
    Down {
        retry_at: Instant,
    },
    Reconnecting,
    /// The server sent us away, so coming back is for the user to decide.
    Dismissed,
}

/// Why a record was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Save,
    Review,
    MoveList,
}

/// A game that lacks players.
#[derive(Debug)]
pub(in crate::client::screen) struct Waiting {
    pub(super) game: String,
    /// One line for the lobby.
    pub(in crate::client::screen) summary: String,
    menu: Menu,
}

impl App {
    pub(super) fn connected(&mut self) {
        self.link = Link::Opening;
        self.order(Order::Send("mode json detail".into()));
        // A seat comes with its name, which the old connection may still be holding.
        let resumes = self.aim.as_ref().is_some_and(|aim| aim.starts_with("resume "));
        if let Some(name) = self.chosen_name.as_ref().filter(|_| !resumes) {
            self.order(Order::Send(format!("name {name}")));
        }
        self.tries = 0;
        self.pursue_aim();
    }

    pub(super) fn disconnected(&mut self) {
        if self.link == Link::Up {
            self.was_cut_off = true;
            self.say(Tone::Problem, "The connection was lost. Reconnecting...");
        }
        if self.link != Link::Dismissed {
            self.link = Link::Down { retry_at: self.now + RETRY };
        }
        self.fetches.clear();
        self.retry_aim_at = None;
        self.game.iter_mut().for_each(|game| game.suspend(self.now));
    }

    pub(super) fn keep_in_touch(&mut self) {
        if matches!(self.link, Link::Down { retry_at } if retry_at <= self.now) {
            self.link = Link::Reconnecting;
            self.order(Order::Reconnect);
        }
        if self.retry_aim_at.take_if(|at| *at <= self.now).is_some() {
            self.pursue_aim();
        }
    }

    pub(super) fn fetch_own_record(&mut self, purpose: Purpose) {
        if let Some(id) = self.game.as_ref().map(|game| game.start.id.clone()) {
            self.fetch_record(&id, purpose);
        }
    }

    pub(super) fn fetch_record(&mut self, id: &str, purpose: Purpose) {
        if self.fetches.len() < MOST_FETCHES && self.check_link() {
            self.fetches.push_back(purpose);
            self.send(format!("#{RECORD_TAG} record {id}"));
        }
    }

    pub(super) fn show_waiting(&mut self) {
        if let Some(menu) = self.waiting.as_ref().map(|waiting| waiting.menu.clone()) {
            self.open(Overlay::Menu(menu));
        }
    }

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Hello { name } => self.greeted(name),
            Message::Named { name } => {
                if let Some(game) = &mut self.game {
                    game.start.seat.into_iter().for_each(|seat| game.rename(seat, name.clone()));
                }
                (self.chosen_name, self.name) = (Some(name.clone()), name);
            }
            Message::Waiting { game, clock, needed } => self.queued(game, clock, needed),
            Message::Hosted(hosted) => self.hosted(hosted),
            Message::Left => self.leave_table(),
            Message::Closed => {
                // The end of a game is still worth looking at.
                let finished = self.game.take().filter(Game::is_over);
                self.leave_table();
                self.game = finished;
                self.say(Tone::Notice, "The table has closed.");
            }
            Message::Start(start) => self.sit_down(start),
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
            Message::Who { people } => {
                let people = people.iter().map(|one| format!("{} ({})", one.name, one.status));
                self.say(Tone::Notice, &format!("Here: {}.", list(people, "and")));
            }
            Message::Tables { tables, mut waiting } => {
                waiting.retain(|queue| !queue.players.contains(&self.name));
                self.lobby.list_tables([waiting, tables].concat());
            }
            Message::History { games } => self.lobby.history = games,
            Message::Record { text } => self.use_record(text),
            Message::Help { text } => self.open(Overlay::Page { title: "Help".into(), text }),
            Message::IdleWarning => {
                self.is_idle = true;
                self.effects.push(Effect::Bell);
                self.say(Tone::Problem, "Are you still there? Press any key to stay connected.");
            }
            Message::Error { code, message, tag } => self.refused(&code, &message, tag.as_deref()),
            Message::Bye { reason } => self.dismissed(&reason),
            Message::Note { text } if self.quits_once_saved => {
                self.last_words = Some(text);
                self.act(Action::Quit);
            }
            news => self.pass_to_table(news),
        }
    }

    fn pass_to_table(&mut self, news: Message) {
        let Some(game) = &mut self.game else { return };
        // Only a game's first state can follow moves that were not seen.
        let lacks_moves = game.stage.scene.is_none()
            && matches!(&news, Message::State(state) if game.journal.lacks_moves(state));
        let is_over = matches!(news, Message::Over { .. }) && game.start.token.is_some();
        game.receive(news, self.now);
        if lacks_moves {
            self.fetch_own_record(Purpose::MoveList);
        }
        if is_over {
            self.order(Order::Forget);
        }
    }

    pub(super) fn pursue_aim(&mut self) {
        if let Some(aim) = &self.aim {
            self.order(Order::Send(format!("#{RETURN_TAG} {aim}")));
        }
    }

    fn greeted(&mut self, name: String) {
        (self.link, self.name) = (Link::Up, name);
        if std::mem::take(&mut self.was_cut_off) {
            self.say(Tone::Notice, "Connected again.");
        }
    }

    fn queued(&mut self, game: String, clock: Option<String>, needed: usize) {
        let who = if needed <= 1 { "an opponent".into() } else { count(needed, "more player") };
        let summary = format!("Waiting for {who} for {}", title(&game, clock.as_deref()));
        let text = format!("{summary}. The game starts by itself when someone comes.");
        let menu = Menu::new("Waiting", text)
            .item('l', "Look round the lobby: other games and tables", Action::Nothing)
            .item('b', "Play the computer instead", Action::send("bot"));
        // One who was paired without asking is paired again, and may still walk away.
        if self.aim.is_some() {
            self.aim = Some(format!("play {game} {}", clock.unwrap_or_default()));
        }
        self.wait(game, summary, menu);
    }

    fn hosted(&mut self, Hosted { code, game, clock, players, seats }: Hosted) {
        let is_host = players.first() == Some(&self.name);
        let missing = count(seats.saturating_sub(players.len()), "more player");
        let text = format!(
            "A friend presses j in the lobby and types this code, or runs:\n\
             mancala connect {} --join {code}\n\nSeated: {}. Waiting for {missing}.",
            self.server.as_deref().unwrap_or_default(),
            list(&players, "and"),
        );
        let summary = format!("Table {code} is waiting for {missing}");
        let mut menu =
            Menu::new(format!("Private table: {}", title(&game, clock.as_deref())), text)
                .item('l', "Look round the lobby meanwhile", Action::Nothing)
                .item_if(is_host, 'b', "Fill the empty seats with bots", Action::send("bot"));
        self.aim = Some(match is_host {
            true => format!("host {game} {}", clock.unwrap_or_default()),
            false => format!("join {code}"),
        });
        menu.headline = Some(code);
        self.wait(game, summary, menu);
    }

    fn wait(&mut self, game: String, summary: String, menu: Menu) {
        let menu = menu
            .item('g', "Read the rules", Action::Rules)
            .item('s', "Stop waiting", Action::send(NO_GAME))
            .item('q', "Quit", Action::Quit);
        if let Some(verdict) = self.game.take().and_then(|game| game.verdict) {
            self.say(Tone::Notice, &verdict.text);
        }
        self.waiting = Some(Waiting { game, summary, menu });
        if matches!(self.overlay, None | Some(Overlay::Menu(_))) {
            self.show_waiting();
        }
    }

    fn leave_table(&mut self) {
        (self.game, self.waiting, self.aim) = (None, None, Some(NO_GAME.into()));
    }

    fn sit_down(&mut self, start: Start) {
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
                journal.say(Tone::Story, &start.text);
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
                game.as_mut()
                    .zip(read().ok())
                    .into_iter()
                    .for_each(|(g, r)| g.journal.fill_from(&r));
            }
            (Purpose::Review, _) => match read() {
                Ok(record) => self.review = Some(Review::new(record, self.now)),
                Err(why) => self.say(Tone::Problem, &format!("That game cannot be shown: {why}")),
            },
        }
    }

    fn refused(&mut self, code: &str, message: &str, tag: Option<&str>) {
        self.quits_once_saved = false;
        match (tag, &mut self.game) {
            (Some(MOVE_TAG), Some(game)) => game.reopen(),
            (Some(RECORD_TAG), _) => _ = self.fetches.pop_front(),
            (Some(RETURN_TAG), game) => {
                let is_gone = code == "not_found";
                let resumes = self.aim.as_ref().is_some_and(|aim| aim.starts_with("resume "));
                if game.is_some() && !(is_gone && resumes) && self.tries < MOST_TRIES {
                    self.tries += 1;
                    return self.retry_aim_at = Some(self.now + RETRY);
                }
                self.leave_table();
                if is_gone && resumes {
                    self.order(Order::Forget);
                    return self.say(Tone::Problem, "The server no longer has your game.");
                }
            }
            _ => {}
        }
        self.say(Tone::Problem, message);
    }

    fn dismissed(&mut self, reason: &str) {
        let why = match reason {
            "idle" => "You were away for too long, so the server hung up.",
            "replaced" => "Your seat was taken up from another window.",
            "too_fast" => "The server hung up, because it got too many commands.",
            _ => return,
        };
        self.link = Link::Dismissed;
        self.was_cut_off = true;
        self.show_dismissal(why);
    }

    pub(super) fn show_dismissal(&mut self, why: &str) {
        let menu = Menu::new("Disconnected", why)
            .item('c', "Connect again", Action::Reconnect)
            .item('q', "Quit", Action::Quit);
        self.open(Overlay::Menu(menu));
    }
}
