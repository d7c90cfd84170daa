//! Enters the full screen, and restores the terminal on exit, panic or signal.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    EventStream, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::input::Key;

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Raw mode, the alternate screen and the keyboard, until this is dropped or the program panics.
pub(super) struct FullScreen {
    pub(super) terminal: Terminal<CrosstermBackend<Stdout>>,
    pub(super) events: EventStream,
}

impl FullScreen {
    pub(super) fn enter(mouse: bool) -> io::Result<Self> {
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let mut screen = Self { terminal, events: EventStream::new() };
        IS_FULL_SCREEN.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Old terminals lack bracketed paste and mouse capture, so errors are ignored.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        if mouse {
            execute!(io::stdout(), EnableMouseCapture).ok();
        }
        // Without an alternate screen, the shell's text is still there.
        screen.clear()?;
        Ok(screen)
    }

    /// Makes the next frame be drawn whole.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        // `Terminal::clear` asks where the cursor is, and fails if the terminal does not answer.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

pub(super) fn restore_on_panic() {
    let (default_hook, main) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        // A bot's search may fail on its own thread without ending the game.
        if std::thread::current().id() == main {
            restore();
        }
        default_hook(panic);
    }));
}

/// Each step is tried even if the one before it failed.
fn restore() {
    if IS_FULL_SCREEN.swap(false, Ordering::Relaxed) {
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), LeaveAlternateScreen, Show).ok();
        disable_raw_mode().ok();
    }
}

pub(super) fn key(event: KeyEvent) -> Option<Key> {
    if event.kind == KeyEventKind::Release {
        return None;
    }
    // Windows reports AltGr as Ctrl and Alt together.
    let is_ctrl = event.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::CONTROL;
    Some(match event.code {
        KeyCode::Char('h') if is_ctrl => Key::Backspace,
        KeyCode::Char('j') if is_ctrl => Key::Enter,
        KeyCode::Char(letter) if is_ctrl => Key::Ctrl(letter),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}
