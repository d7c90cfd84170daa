//! Local play for the full-screen client, which gets the same wire types as from a server.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::server::{LocalServer, Output, local_wording};
use crate::protocol::Event;
use crate::protocol::wire::Line;
use crate::text;
use crate::tui::{Backend, BackendRequest, Input};

/// The pause between moves when only bots play, so that the game can be followed.
const BOT_MOVE_DELAY: Duration = Duration::from_millis(1500);

pub(crate) struct LocalBackend {
    server: LocalServer,
    inputs: VecDeque<Input>,
    next_bot_move: Instant,
}

impl LocalBackend {
    pub(super) fn new(server: LocalServer) -> Self {
        Self { server, inputs: VecDeque::new(), next_bot_move: Instant::now() }
    }
}

impl Backend for LocalBackend {
    async fn next(&mut self) -> Input {
        loop {
            self.inputs.extend(self.server.take_output().into_iter().filter_map(input));
            if let Some(input) = self.inputs.pop_front() {
                return input;
            }
            if self.server.people().is_empty() {
                sleep_until(self.next_bot_move).await;
            }
            self.server.advance().await;
            self.next_bot_move = Instant::now() + BOT_MOVE_DELAY;
        }
    }

    async fn execute(&mut self, request: BackendRequest) {
        if let BackendRequest::Send(line) = request {
            self.server.handle(&line);
        }
    }
}

fn input(output: Output) -> Option<Input> {
    Some(match output {
        Output::Event(Event::Message(message)) => Input::Line(Line::Message(message)),
        Output::Event(Event::Table(notice)) | Output::Turn(notice) => {
            let mut message = text::table_message(&notice, true);
            message.text = local_wording(&notice).or(message.text);
            Input::Line(Line::Table(message))
        }
        Output::Handover(name) => Input::Handover(name),
        Output::Note(text) => Input::Note(text),
        Output::Event(Event::Prompt(_)) | Output::Quit => return None,
    })
}
