//! Tests of the state and the view, driven by a real table and a fake clock.

mod accounts;
mod bad_server;
mod clocks;
mod connection;
mod friends;
mod lessons;
mod playing;
mod review;
mod screens;
mod skipping;
mod tournaments;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use serde_json::{Value, json};

use super::input::Effect;
pub(crate) use super::input::Key;
use super::view::{self, DrawOutput, Theme};
use super::{App, BackendRequest, ConnectOptions, Input};
use crate::games::{GameRng, GameSpec, Seat};
use crate::protocol::wire::Line;
use crate::protocol::{Event, Mode};
use crate::table::{GameId, Header, Notice, Player, Serial, Table, TableConfig, Terms, Token};
use crate::text::Style;

const ANN: Seat = Seat::FIRST;
const BEN: Seat = Seat::SECOND;
const COLOUR: Theme = Theme { colour: true, ascii: false };

pub(crate) struct User {
    app: App,
    now: Instant,
    effects: Vec<Effect>,
}

/// A user at a server's table.
struct Seated {
    user: User,
    table: Table,
    seat: Seat,
    token: Token,
}

impl User {
    fn new(app: App) -> Self {
        Self { now: app.now, app, effects: Vec::new() }
    }

    pub(crate) fn without_animation(mut app: App) -> Self {
        app.animates = false;
        Self::new(app)
    }

    fn online(options: ConnectOptions) -> Self {
        let options = ConnectOptions { server: "example.org:4000".into(), ..options };
        let mut user = Self::new(App::online(options, Instant::now()));
        user.connect();
        user
    }

    fn connect(&mut self) {
        self.input(Input::Connected);
        self.receive(json!({"event": "hello", "protocol": 1, "name": "Ann"}));
    }

    /// Drops the effects so far.
    fn reconnect(&mut self) {
        self.input(Input::Disconnected);
        self.effects.clear();
        self.connect();
    }

    fn has_requested(&self, request: BackendRequest) -> bool {
        self.effects.contains(&Effect::Backend(request))
    }

    pub(crate) fn input(&mut self, input: Input) {
        self.effects.extend(self.app.update(input, self.now));
    }

    pub(crate) fn receive(&mut self, event: Value) {
        self.input(Input::Line(Line::parse(&event.to_string()).expect("a known event")));
    }

    pub(crate) fn press(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.input(Input::Key(key)));
    }

    /// A line feed stands for Enter.
    pub(crate) fn types(&mut self, text: &str) {
        text.chars().for_each(|c| self.press(&[if c == '\n' { Key::Enter } else { Key::Char(c) }]));
    }

    fn wait(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        self.input(Input::Tick);
    }

    /// Takes the lines that were sent, and drops all other effects.
    pub(crate) fn sent(&mut self) -> Vec<String> {
        let line = |effect| match effect {
            Effect::Backend(BackendRequest::Send(line)) => Some(line),
            _ => None,
        };
        self.effects.drain(..).filter_map(line).collect()
    }

    fn draw(&self, width: u16, height: u16, theme: Theme) -> (Buffer, DrawOutput) {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut output = DrawOutput::default();
        terminal.draw(|frame| output = view::draw(&self.app, theme, frame)).unwrap();
        (terminal.backend().buffer().clone(), output)
    }

    pub(crate) fn screen(&self) -> String {
        text_of(&self.draw(80, 24, COLOUR).0)
    }

    #[track_caller]
    pub(crate) fn sees(&self, text: &str) {
        assert!(self.screen().contains(text), "no {text:?} in:\n{}", self.screen());
    }

    #[track_caller]
    pub(crate) fn does_not_see(&self, text: &str) {
        assert!(!self.screen().contains(text), "{text:?} is in:\n{}", self.screen());
    }

    /// Clicks on the first place where this text starts.
    fn click(&mut self, text: &str) {
        let screen = self.screen();
        let found =
            screen.lines().zip(0..).find_map(|(line, y)| Some((line.split_once(text)?.0, y)));
        let (before, y) = found.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"));
        let hit = self.draw(80, 24, COLOUR).1.hit(before.chars().count() as u16, y);
        self.input(Input::Click(hit.expect("something to click")));
    }
}

impl Seated {
    /// `terms` are a game and perhaps a clock.
    fn at(terms: &str, seat: Seat) -> Self {
        let (game, clock) = terms.split_once(' ').unwrap_or((terms, ""));
        let (user, rng) = (User::online(ConnectOptions::default()), &mut GameRng::seed_from_u64(1));
        let spec: GameSpec = game.parse().unwrap();
        let names = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"];
        let players = names[..spec.seats()].iter().map(|n| Player::person(n.parse().unwrap()));
        let terms = Terms::new(spec, clock.parse().ok());
        let header = Header::new(GameId::random(rng), Serial(0), terms, players.collect());
        let mut table =
            Table::new(header, TableConfig { grace: Duration::ZERO, seed: [7; 32] }, user.now);
        table.saved(user.now);
        let mut seated = Self { user, table, seat, token: Token::random(rng) };
        seated.welcome();
        seated.user.effects.clear();
        seated
    }

    fn welcome(&mut self) {
        self.welcome_with(json!({}));
    }

    /// Adds these keys to the `start`.
    fn welcome_with(&mut self, mut keys: Value) {
        for notice in self.table.join_notices(Some(self.seat), Some(self.token), self.user.now) {
            let mut event = detailed(notice);
            event.as_object_mut().unwrap().append(keys.as_object_mut().unwrap());
            self.user.receive(event);
        }
    }

    fn relay(&mut self) {
        self.table.saved(self.user.now);
        for notice in self.table.take_notices().filter(|n| n.reader == Some(self.seat)) {
            self.user.receive(detailed(notice));
        }
    }

    fn play(&mut self, seat: Seat, word: &str) {
        self.table.play(seat, word, None, self.user.now).unwrap();
        self.relay();
    }

    /// Plays the first legal move `moves` times, and lets each animation finish.
    fn play_on(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some(seat) = self.table.view(None).to_move().first() else { return };
            let word = self.table.view(Some(seat)).legal(seat).next().unwrap();
            self.play(seat, &word);
            self.user.wait(8000);
        }
    }
}

fn refusal(code: &str, tag: &str) -> Value {
    json!({"event": "error", "code": code, "message": "Refused.", "tag": tag})
}

fn detailed(notice: Notice) -> Value {
    let mut line = Vec::new();
    Style { mode: Mode::DetailedJson, ..Style::default() }.write(&Event::Table(notice), &mut line);
    serde_json::from_slice(&line).unwrap()
}

fn text_of(buffer: &Buffer) -> String {
    let lines = buffer.content.chunks(buffer.area.width.max(1).into());
    let line = |cells: &[ratatui::buffer::Cell]| {
        cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    lines.map(line).collect()
}
