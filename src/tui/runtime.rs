//! The event loop: updates the state, executes its effects and draws it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Instant;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use futures::StreamExt;
use futures::future::OptionFuture;

use super::app::App;
use super::input::{BackendRequest, Effect, Input, Key};
use super::saving;
use super::signals::{self, Signal, Signals};
use super::terminal::{self, FullScreen};
use super::view::{self, DrawOutput, Theme};

/// A server, or local play.
pub(crate) trait Backend {
    /// Cancel safe.
    async fn next(&mut self) -> Input;

    async fn execute(&mut self, request: BackendRequest);
}

pub(super) async fn run(
    mut app: App,
    mut backend: impl Backend,
    theme: Theme,
    mouse: bool,
) -> anyhow::Result<()> {
    let mut signals = Signals::listen()?;
    terminal::restore_on_panic();
    let (mut screen, mut output) = (None, DrawOutput::default());
    loop {
        // Checked on every tick, because `fg` sends no signal to a job that is running.
        if screen.is_none() && signals::is_foreground() {
            screen = Some(FullScreen::enter(mouse)?);
        }
        if let Some(screen) = &mut screen {
            screen.terminal.draw(|frame| output = view::draw(&app, theme, frame))?;
            app.limit_scroll(output.scroll_limit);
        }
        let event = OptionFuture::from(screen.as_mut().map(|screen| screen.events.next()));
        let input = tokio::select! {
            signal = signals.next() => match signal {
                Signal::Quit => break,
                Signal::Suspend => Input::Key(Key::Ctrl('z')),
                Signal::Continue => {
                    screen = None;
                    continue;
                }
            },
            Some(event) = event => match event.transpose()? {
                Some(event) => to_input(event, &output),
                None => break,
            },
            input = backend.next() => input,
            () = tokio::time::sleep(app.tick_interval()) => Input::Tick,
        };
        match input {
            Input::Key(Key::Ctrl('l')) => screen.as_mut().map_or(Ok(()), FullScreen::clear)?,
            Input::Key(Key::Ctrl('z')) => {
                screen = None;
                signals.stop_job().await?;
            }
            input => {
                if !dispatch(&mut app, &mut backend, input).await? {
                    break;
                }
            }
        }
    }
    drop(screen);
    app.exit_message().map_or(Ok(()), |message| writeln!(io::stdout(), "{message}"))?;
    Ok(())
}

/// Returns `false` to quit.
async fn dispatch(app: &mut App, backend: &mut impl Backend, input: Input) -> io::Result<bool> {
    let mut effects = VecDeque::from(app.update(input, Instant::now()));
    while let Some(effect) = effects.pop_front() {
        match effect {
            Effect::Backend(request) => backend.execute(request).await,
            Effect::Save { text, name, extension } => {
                let saved = saving::save_new(&text, &name, extension);
                effects.extend(app.update(Input::Saved(saved), Instant::now()));
            }
            Effect::Bell => {
                io::stdout().write_all(b"\x07")?;
                io::stdout().flush()?;
            }
            Effect::Quit => return Ok(false),
        }
    }
    Ok(true)
}

/// Other events, such as a resize, become a tick, which causes a redraw.
fn to_input(event: Event, output: &DrawOutput) -> Input {
    let input = match event {
        Event::Key(key) => terminal::key(key).map(Input::Key),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                output.hit(mouse.column, mouse.row).map(Input::Click)
            }
            MouseEventKind::Moved => output.hit(mouse.column, mouse.row).map(Input::Hover),
            MouseEventKind::ScrollUp => Some(Input::Key(output.wheel(mouse.column, true))),
            MouseEventKind::ScrollDown => Some(Input::Key(output.wheel(mouse.column, false))),
            _ => None,
        },
        _ => None,
    };
    input.unwrap_or(Input::Tick)
}
