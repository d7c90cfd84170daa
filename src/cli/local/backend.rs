//! The stand-in server behind the full screen, which gets the same JSON as from a real one.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::host::{Host, Output, shared_opening};
use crate::protocol::{Event, Mode};
use crate::text::Style;
use crate::tui::{Backend, Input, Message, Order};

/// Bots among themselves wait this long between moves, so that they can be followed.
const BOT_PACE: Duration = Duration::from_millis(1500);

pub(crate) struct LocalBackend {
    host: Host,
    messages: VecDeque<Message>,
    next_bot_move: Instant,
}

impl LocalBackend {
    pub(super) fn new(host: Host) -> Self {
        Self { host, messages: VecDeque::new(), next_bot_move: Instant::now() }
    }
}

impl Backend for LocalBackend {
    async fn next(&mut self) -> Input {
        loop {
            self.messages.extend(self.host.take_output().into_iter().filter_map(message));
            if let Some(message) = self.messages.pop_front() {
                return Input::Message(message);
            }
            if self.host.people().is_empty() {
                sleep_until(self.next_bot_move).await;
            }
            self.host.advance().await;
            self.next_bot_move = Instant::now() + BOT_PACE;
        }
    }

    async fn carry_out(&mut self, order: Order) {
        if let Order::Send(line) = order {
            self.host.handle(&line);
        }
    }
}

fn message(output: Output) -> Option<Message> {
    let event = match output {
        Output::Event(event) => event,
        Output::Turn(notice) => Event::Table(notice),
        Output::Handover(name) => return Some(Message::Handover(name)),
        Output::Note(text) => return Some(Message::Note { text }),
        Output::Quit => return None,
    };
    let mut line = Vec::new();
    Style { mode: Mode::DetailedJson, ..Style::default() }.write(&event, &mut line);
    let mut message = Message::parse(&String::from_utf8_lossy(&line))?;
    if let (Message::Start(start), Event::Table(notice)) = (&mut message, &event)
        && let Some(opening) = shared_opening(notice)
    {
        start.text = opening;
    }
    Some(message)
}
