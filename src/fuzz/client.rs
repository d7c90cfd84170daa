//! What the terminal client reads: its arguments, a server's lines, its saved files and keys.

use std::time::{Duration, Instant};

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::checks::{assert_clean, assert_plain};
use crate::cli::Arguments;
use crate::cli::connect::address::Address;
use crate::games::clean;
use crate::protocol::wire;
use crate::tui::input::{Effect, Key};
use crate::tui::view::{self, DrawOutput, Theme};
use crate::tui::{App, BackendRequest, ConnectOptions, Input};

/// The arguments of `mancala`, a line each. They are only parsed.
pub fn arguments(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    Arguments::try_parse_from(["mancala"].into_iter().chain(text.lines())).ok();
    for address in text.lines().filter_map(|line| line.parse::<Address>().ok()) {
        assert_plain(&address.to_string());
        assert_eq!(address.to_string().parse(), Ok(address));
    }
}

/// One line from a server, as the client reads it.
pub fn message(bytes: &[u8]) {
    let written = match wire::Line::parse(&String::from_utf8_lossy(bytes)) {
        Some(wire::Line::Message(message)) => serde_json::to_string(&message).unwrap(),
        Some(wire::Line::Table(message)) => serde_json::to_string(&message).unwrap(),
        None => return,
    };
    // JSON escapes a control character as one of these, and a backslash as two.
    let unescaped = written.replace(r"\\", "");
    assert!(![r"\u00", r"\r", r"\t", r"\b", r"\f"].iter().any(|escape| unescaped.contains(escape)));
    assert_eq!(clean(&written), written);
    assert!(wire::Line::parse(&written).is_some(), "what was written is read");
}

/// Lines: what the client has saved, and then a server's events, or else keys.
///
/// The lowest bytes stand for special keys, a line after `~` is pasted, and a click follows either.
pub fn screen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (saved, script) = text.split_once('\n').unwrap_or_default();
    let options = ConnectOptions {
        server: "example.org:4000".into(),
        login: serde_json::from_str(saved).ok(),
        places: serde_json::from_str(saved).into_iter().collect(),
        seats: serde_json::from_str(saved).into_iter().collect(),
        interrupted: serde_json::from_str(saved).ok(),
        ..ConnectOptions::default()
    };
    let mut app = App::online(options, Instant::now());
    update(&mut app, Input::Connected);
    for line in script.split('\n') {
        let event = wire::Line::parse(line);
        let is_keys = event.is_none();
        match event {
            Some(event) => update(&mut app, Input::Line(event)),
            None if let Some(text) = line.strip_prefix('~') => {
                update(&mut app, Input::Paste(text.into()));
            }
            None => line.chars().for_each(|c| update(&mut app, Input::Key(key(c)))),
        }
        // The line's length chooses the window, and the place of the click.
        let choice = line.len() as u16 % 1024;
        let drawn = draw(&app, 58 + choice % 67, 17 + choice % 21, choice.is_multiple_of(3));
        app.limit_scroll(drawn.scroll_limit);
        if let Some(hit) = drawn.hit(choice * 7 % 60, choice % 18).filter(|_| is_keys) {
            update(&mut app, Input::Click(hit));
        }
    }
}

fn update(app: &mut App, input: Input) {
    for effect in app.update(input, app.now + Duration::from_millis(200)) {
        match effect {
            Effect::Backend(BackendRequest::Send(line)) => assert_eq!(clean(&line), line),
            Effect::Save { text, .. } => assert_clean(&text),
            _ => {}
        }
    }
}

fn draw(app: &App, width: u16, height: u16, ascii: bool) -> DrawOutput {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let mut output = DrawOutput::default();
    let theme = Theme { colour: true, ascii };
    let frame = terminal.draw(|frame| output = view::draw(app, theme, frame)).unwrap();
    let shown: String = frame.buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(clean(&shown), shown);
    output
}

fn key(typed: char) -> Key {
    use Key::*;
    #[rustfmt::skip]
    const SPECIAL: [Key; 20] = [
        Left, Right, Up, Down, Home, End, PageUp, PageDown, Backspace, Tab, Delete, BackTab, Esc,
        Enter, Ctrl('a'), Ctrl('c'), Ctrl('e'), Ctrl('k'), Ctrl('u'), Ctrl('w'),
    ];
    SPECIAL.get(typed as usize).copied().unwrap_or(Char(typed))
}
