//! Enters the full screen, and restores the terminal on exit, panic or signal.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyCode,
    KeyEvent, KeyEventKind, KeyModifiers,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::input::Key;

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Raw mode and the alternate screen, until this is dropped or the program panics.
pub(super) struct FullScreen(pub(super) Terminal<CrosstermBackend<Stdout>>);

impl FullScreen {
    pub(super) fn enter(mouse: bool) -> io::Result<Self> {
        let (default_hook, main) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            // A bot's search may fail on its own thread without ending the game.
            if std::thread::current().id() == main {
                restore();
            }
            default_hook(panic);
        }));
        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        IS_FULL_SCREEN.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Old terminals lack bracketed paste and mouse capture, so errors are ignored.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        if mouse {
            execute!(io::stdout(), EnableMouseCapture).ok();
        }
        Ok(screen)
    }

    /// Makes the next frame be drawn whole.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        // `Terminal::clear` asks where the cursor is, and fails if the terminal does not answer.
        let size = self.0.size()?;
        self.0.resize(size.into())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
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

/// Completes on a termination signal, so that the terminal can be restored first.
#[cfg(unix)]
pub(super) fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let kinds =
        [SignalKind::terminate, SignalKind::hangup, SignalKind::interrupt, SignalKind::quit];
    let mut signals = kinds.iter().map(|kind| signal(kind())).collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        futures::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

#[cfg(not(unix))]
pub(super) fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
