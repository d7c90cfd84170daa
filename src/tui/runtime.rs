//! The loop that feeds the state, carries out its effects and draws it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::pin::pin;
use std::time::Instant;

use crossterm::event::{Event, EventStream, MouseButton, MouseEventKind};
use futures::StreamExt;

use super::app::App;
use super::input::{Effect, Input, Key, Order};
use super::terminal::{self, FullScreen};
use super::view::{self, Drawn, Theme};
use crate::tui::saving;

/// What the screen talks to.
pub(crate) trait Backend {
    /// Waits for something to happen. Safe to cancel.
    async fn next(&mut self) -> Input;

    async fn carry_out(&mut self, order: Order);
}

pub(super) async fn run(
    mut app: App,
    mut backend: impl Backend,
    theme: Theme,
    mouse: bool,
) -> anyhow::Result<()> {
    let mut stop = pin!(terminal::stop_requested()?);
    let mut screen = FullScreen::enter(mouse)?;
    let (mut events, mut drawn) = (EventStream::new(), Drawn::default());
    loop {
        screen.0.draw(|frame| drawn = view::draw(&app, theme, frame))?;
        app.limit_scroll(drawn.scroll_limit);
        let input = tokio::select! {
            () = &mut stop => break,
            event = events.next() => match event.transpose()? {
                Some(event) => translate(event, &drawn),
                None => break,
            },
            input = backend.next() => input,
            () = tokio::time::sleep(app.patience()) => Input::Tick,
        };
        if matches!(input, Input::Key(Key::Ctrl('l'))) {
            screen.0.clear()?;
        } else if !feed(&mut app, &mut backend, input).await? {
            break;
        }
    }
    drop(screen);
    app.farewell().map_or(Ok(()), |words| writeln!(io::stdout(), "{words}"))?;
    Ok(())
}

/// Returns whether to go on.
async fn feed(app: &mut App, backend: &mut impl Backend, input: Input) -> io::Result<bool> {
    let mut effects = VecDeque::from(app.update(input, Instant::now()));
    while let Some(effect) = effects.pop_front() {
        match effect {
            Effect::Order(order) => backend.carry_out(order).await,
            Effect::Save { text, game } => {
                let saved = saving::save(&text, None, &game);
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

/// Whatever has no meaning of its own, such as a resize, still leads to a fresh drawing.
fn translate(event: Event, drawn: &Drawn) -> Input {
    let input = match event {
        Event::Key(key) => terminal::key(key).map(Input::Key),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                drawn.hit(mouse.column, mouse.row).map(Input::Click)
            }
            MouseEventKind::Moved => drawn.hit(mouse.column, mouse.row).map(Input::Hover),
            MouseEventKind::ScrollUp => Some(Input::Key(drawn.wheel(mouse.column, true))),
            MouseEventKind::ScrollDown => Some(Input::Key(drawn.wheel(mouse.column, false))),
            _ => None,
        },
        _ => None,
    };
    input.unwrap_or(Input::Tick)
}
