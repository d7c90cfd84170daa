//! The screen's state. [`App::update`] is the only way in, and does no I/O.

mod actions;
mod editor;
mod form;
mod game;
mod journal;
mod link;
mod lobby;
mod overlay;
mod picker;
mod playing;
mod review;
mod session;
mod stage;
mod waiting;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use self::actions::Action;
pub(super) use self::editor::Editor;
pub(super) use self::form::Form;
pub(super) use self::game::Game;
use self::game::Update;
pub(super) use self::journal::{Journal, Line, Tone};
pub(super) use self::link::Link;
pub(super) use self::lobby::{Lobby, Tab};
pub(super) use self::overlay::{Menu, Overlay, Question};
pub(super) use self::picker::Picker;
pub(super) use self::review::Review;
use self::session::{NO_GAME, Purpose};
pub(super) use self::stage::{Accents, Stage};
use self::waiting::Waiting;
use super::input::{Effect, Hit, Input, Key, Order, Ticket};
use crate::games::GameSpec;
use crate::protocol::wire;
use crate::table::Ask;

const MOVE_TAG: &str = "move";
/// A turn that comes after this long without a key is rung in.
const LONG_WAIT: Duration = Duration::from_secs(10);
const SCROLL_LINES: usize = 3;

#[derive(Debug)]
pub(crate) struct App {
    pub(super) now: Instant,
    pub(super) animates: bool,
    /// Its address, or `None` at one computer.
    pub(super) server: Option<String>,
    pub(super) link: Link,
    /// What the server calls the reader.
    pub(super) name: String,
    pub(super) lobby: Lobby,
    pub(super) waiting: Option<Waiting>,
    pub(super) game: Option<Game>,
    pub(super) overlay: Option<Overlay>,
    /// News for one who is not at a table. The next key clears it.
    pub(super) flash: Option<Line>,
    /// A move or a command.
    pub(super) typed: Editor,
    pub(super) chat: Editor,
    pub(super) is_chatting: bool,
    /// Which of [`Self::buttons`] is selected.
    pub(super) button: usize,
    /// How far the text in front is scrolled from where it starts.
    pub(super) scroll: usize,
    review: Option<Review>,
    /// Whether the lobby is shown although there is a game.
    is_browsing: bool,
    chosen_name: Option<String>,
    /// The command that takes a new connection to where the reader was. `None` is to be paired.
    aim: Option<String>,
    tries: u8,
    retry_aim_at: Option<Instant>,
    was_cut_off: bool,
    /// Whether the server has warned of its idle limit.
    is_idle: bool,
    fetches: VecDeque<Purpose>,
    last_touched: Instant,
    /// The latest decision that the reader was asked for.
    last_ask: Option<Ask>,
    quits_once_saved: bool,
    last_words: Option<String>,
    effects: Vec<Effect>,
}

/// How someone comes to a server.
#[derive(Debug, Default)]
pub(crate) struct Arrival {
    pub(crate) server: String,
    pub(crate) name: Option<String>,
    /// The command that the flags stand for.
    pub(crate) wish: Option<String>,
    /// A game that was left unfinished.
    pub(crate) ticket: Option<Ticket>,
}

/// What lies behind any overlay.
pub(super) enum Screen<'a> {
    Lobby,
    Table(&'a Game),
    Review(&'a Review),
}

impl App {
    pub(crate) fn local(now: Instant) -> Self {
        Self {
            now,
            animates: true,
            server: None,
            link: Link::Up,
            name: String::new(),
            lobby: Lobby::new(),
            waiting: None,
            game: None,
            overlay: None,
            flash: None,
            typed: Editor::default(),
            chat: Editor::default(),
            is_chatting: false,
            button: 0,
            scroll: 0,
            review: None,
            is_browsing: false,
            chosen_name: None,
            aim: None,
            tries: 0,
            retry_aim_at: None,
            was_cut_off: false,
            is_idle: false,
            fetches: VecDeque::new(),
            last_touched: now,
            last_ask: None,
            quits_once_saved: false,
            last_words: None,
            effects: Vec::new(),
        }
    }

    pub(crate) fn online(arrival: Arrival, now: Instant) -> Self {
        let Arrival { server, name, wish, ticket } = arrival;
        let (server, link) = (Some(server), Link::Opening);
        let mut app = Self { server, link, chosen_name: name, aim: wish, ..Self::local(now) };
        if let Some(Ticket { token, about }) = ticket {
            let wish = app.aim.replace(NO_GAME.into()).unwrap_or_else(|| "play".into());
            let menu = Menu::new("Welcome back", format!("Your game of {about} is unfinished."))
                .item('y', "Go back to it", Action::Resume(token))
                .item('n', "Forget it, and start afresh", Action::StartAfresh(wish));
            app.open(Overlay::Menu(menu));
        }
        app
    }

    pub(super) fn update(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        self.now = now;
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.editor().into_iter().for_each(|editor| editor.insert(&text)),
            Input::Click(Hit::Key(key)) => self.press(key),
            Input::Click(hit) => {
                self.touch();
                self.point(hit, true);
            }
            Input::Hover(hit) => self.point(hit, false),
            Input::Line(wire::Line::Message(message)) => self.receive(message),
            Input::Line(wire::Line::Table(message)) => self.receive_at_table(message),
            Input::Handover(name) => self.update_game(Update::Handover(name)),
            Input::Note(text) if self.quits_once_saved => {
                self.last_words = Some(text);
                self.act(Action::Quit);
            }
            Input::Note(text) => self.update_game(Update::Note(text)),
            Input::Connected => self.connected(),
            Input::Disconnected => self.disconnected(),
            Input::Saved(Ok(news)) => self.say(Tone::Notice, &news),
            Input::Saved(Err(why)) => self.say(Tone::Problem, &why),
            Input::Tick => {}
        }
        self.pass_time();
        std::mem::take(&mut self.effects)
    }

    pub(super) fn screen(&self) -> Screen<'_> {
        match (&self.review, &self.game) {
            (Some(review), _) => Screen::Review(review),
            (None, Some(game)) if !self.is_browsing => Screen::Table(game),
            _ => Screen::Lobby,
        }
    }

    pub(super) fn is_local(&self) -> bool {
        self.server.is_none()
    }

    /// Whether the reader has a part in a game that is still on.
    pub(super) fn is_playing(&self) -> bool {
        self.has_seat() && self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    /// How long the screen stays right without an [`Input::Tick`].
    pub(super) fn patience(&self) -> Duration {
        Duration::from_millis(match self.screen() {
            Screen::Table(Game { stage, .. }) | Screen::Review(Review { stage, .. })
                if stage.is_moving() =>
            {
                25
            }
            Screen::Table(game) if game.start.clock.is_some() => 100,
            _ => 250,
        })
    }

    /// Only the drawing knows how many lines a text took.
    pub(super) fn limit_scroll(&mut self, limit: usize) {
        self.scroll = self.scroll.min(limit);
    }

    /// What to leave on the terminal.
    pub(super) fn farewell(&self) -> Option<String> {
        let server = self.server.as_ref().filter(|_| self.is_playing());
        let way_back = |server| format!("To go on with your game: mancala connect {server}");
        self.last_words.clone().or(server.map(way_back))
    }

    fn has_seat(&self) -> bool {
        self.game.as_ref().is_some_and(|game| {
            let has_people = game.start.bots.len() < game.start.players.len();
            game.start.seat.is_some() || self.is_local() && has_people
        })
    }

    fn pass_time(&mut self) {
        self.keep_in_touch();
        if let Some(review) = &mut self.review {
            if self.animates { review.stage.advance(self.now) } else { review.stage.skip() }
        }
        if let Some(game) = &mut self.game {
            game.advance(self.animates, self.now);
            if game.ask().is_some() && game.ask() != self.last_ask {
                self.last_ask = game.ask();
                game.picker.select_word(self.typed.text());
                if self.now - self.last_touched >= LONG_WAIT {
                    self.effects.push(Effect::Bell);
                }
            }
        }
        if matches!(self.screen(), Screen::Lobby)
            && self.link == Link::Up
            && let Some(command) = self.lobby.refresh(self.now)
        {
            self.send(command.into());
        }
    }

    fn touch(&mut self) {
        (self.last_touched, self.flash) = (self.now, None);
        if std::mem::take(&mut self.is_idle) {
            self.order(Order::Send("ping".into()));
        }
    }

    fn press(&mut self, key: Key) {
        self.touch();
        match (key, self.screen()) {
            (Key::Ctrl('c'), _) => self.act(Action::Quit),
            _ if self.overlay.is_some() => self.press_in_overlay(key),
            (_, Screen::Lobby) => self.press_in_lobby(key),
            (_, Screen::Table(_)) => self.press_at_table(key),
            (Key::Esc | Key::Char('q'), _) => (self.review, self.scroll) = (None, 0),
            (Key::Char('?'), _) => self.act(Action::Keys),
            (Key::PageUp | Key::PageDown, _) => self.scroll_by(key == Key::PageUp),
            (Key::Char('s'), Screen::Review(Review { record, .. })) => {
                let (text, game) = (record.to_string(), record.spec.to_string());
                self.effects.push(Effect::Save { text, game });
            }
            _ => self.review.iter_mut().for_each(|review| review.press(key, self.now)),
        }
    }

    fn point(&mut self, hit: Hit, is_click: bool) {
        let is_at_table = matches!(self.screen(), Screen::Table(_));
        match (hit, &mut self.overlay) {
            (Hit::Item(index), Some(overlay)) => {
                overlay.select(index);
                let key = if matches!(overlay, Overlay::Form(_)) { Key::Right } else { Key::Enter };
                if is_click {
                    self.press(key);
                }
            }
            (_, None) if is_at_table => self.point_at_table(hit, is_click),
            (Hit::Tab(tab), None) if is_click => self.lobby.turn_to(tab),
            // The first click shows a game's rules, and the second sets it up.
            (Hit::Item(index), None) if is_click && index == self.lobby.selected() => {
                self.press(Key::Enter);
            }
            (Hit::Item(index), None) if is_click => {
                self.lobby.select(index);
                self.scroll = 0;
            }
            _ => {}
        }
    }

    /// The line that has the keyboard.
    fn editor(&mut self) -> Option<&mut Editor> {
        let is_at_table = matches!(self.screen(), Screen::Table(_));
        match &mut self.overlay {
            Some(Overlay::Question(question)) => Some(&mut question.editor),
            None if is_at_table && self.is_chatting => Some(&mut self.chat),
            None if is_at_table => Some(&mut self.typed),
            _ => None,
        }
    }

    fn scroll_by(&mut self, further: bool) {
        self.scroll = if further {
            self.scroll + SCROLL_LINES
        } else {
            self.scroll.saturating_sub(SCROLL_LINES)
        };
    }

    fn say(&mut self, tone: Tone, text: &str) {
        if !matches!(self.screen(), Screen::Table(_)) {
            self.flash = Some(Line { tone, text: text.into() });
        }
        self.game.iter_mut().for_each(|game| game.journal.say(tone, text));
    }

    /// Returns whether a line can be sent, and explains if not.
    fn check_link(&mut self) -> bool {
        match self.link {
            Link::Up | Link::Opening => return true,
            Link::Dismissed => self.show_dismissal("There is no connection to the server."),
            _ => self.say(Tone::Problem, "That was not sent. Try again once the server is back."),
        }
        false
    }

    fn send(&mut self, line: String) {
        if self.check_link() {
            self.order(Order::Send(line));
        }
    }

    fn order(&mut self, order: Order) {
        self.effects.push(Effect::Order(order));
    }
}

/// The rules in unwrapped paragraphs, with the options as they are set.
pub(super) fn rules_text(spec: &GameSpec) -> String {
    let entry = spec.entry();
    let options = entry.options.iter().map(|option| {
        let value = option.values.show(spec.value(option.name).unwrap_or_default());
        format!("\n{}={value}: {}", option.name, option.help)
    });
    let options: String = options.collect();
    let heading = if options.is_empty() { "" } else { "\n\nOptions" };
    format!("{}{heading}{options}", entry.rules.trim_end())
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Where a key takes the selection in a list, which has no ends.
fn step(at: usize, length: usize, key: Key) -> usize {
    let last = length.saturating_sub(1);
    match key {
        Key::Down | Key::Tab if at < last => at + 1,
        Key::Up | Key::BackTab if at > 0 => at - 1,
        Key::Down | Key::Tab | Key::Home => 0,
        Key::Up | Key::BackTab | Key::End => last,
        _ => at.min(last),
    }
}
