//! One agent's task, which translates between its [`Dialogue`] and its [`Peer`].
//!
//! An agent that is not in a running game always has a [`Scheduled`] command, so it returns to
//! the queue. One that races with a pairing is harmless: a running game refuses a request for
//! another. Only the end of the connection resigns.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use smol_str::ToSmolStr;
use tokio::time::Instant;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::board::Question;
use super::dialogue::{Dialogue, Effect};
use super::line::{self, Line, MAX_LINE};
use super::{Door, naming};
use crate::engine::Level;
use crate::games::Seat;
use crate::protocol::{Command, ErrorCode, Event, GameRequest, Input, LineCodec, Message};
use crate::server::clock::Clock;
use crate::server::doors::line_socket::{LineSocket, Read};
use crate::server::doors::socket::Stream;
use crate::server::messages::PeerId;
use crate::server::peer::{Peer, PeerOptions};
use crate::server::secret_rng;
use crate::table::{Notice, NoticeKind, OfferStatus};
use crate::text::result;

/// Between games, and before something that failed is tried again.
const PAUSE: Duration = Duration::from_secs(1);
/// South pauses this much longer, so that two agents take turns to move first.
const SOUTH_DELAY: Duration = Duration::from_millis(250);
const WAIT_FOR_ANYONE: Duration = Duration::from_secs(3);
/// After a game with the bot, the longest wait for another agent to finish its own. Without it,
/// two slow agents could miss each other for ever.
const WAIT_FOR_AGENT: Duration = Duration::from_secs(120);
/// Lines that do not count against the rate, for each move of the game.
const FREE_LINES: u32 = 256;

struct Agent<'a, S> {
    door: &'a Door,
    peer: Box<Peer>,
    socket: &'a mut LineSocket<S>,
    dialogue: &'a mut Dialogue,
    scheduled: Option<(Scheduled, Instant)>,
    /// Held from the start of a game with the bot until it is back in the queue.
    bot_game: Option<TaskTrackerToken>,
    /// Until then it waits for an agent that is playing the bot, rather than play the bot itself.
    no_bot_until: Instant,
    free_lines: u32,
}

/// A command to give later, unless an event replaces it first.
#[derive(Clone, Copy)]
enum Scheduled {
    Queue,
    Bot,
    /// Ask for the state again, after a move that could not be stored.
    Board,
}

/// Why a connection ends.
enum End {
    /// With the error to send first, if any.
    Goodbye(Option<String>),
    Disconnected,
}

pub(super) async fn serve(door: Door, id: PeerId, stream: impl Stream, address: SocketAddr) {
    let mut socket = LineSocket::new(stream, LineCodec::with_limit(MAX_LINE));
    let clock = &door.server.shared.clock;
    let mut dialogue = Dialogue::new(secret_rng(), clock.now());
    let permit = door.server.gate.admit(address.ip().into());
    let end = match Peer::admit(&door.server, id, permit, PeerOptions::default()).await {
        Ok(peer) => {
            let (door, socket, dialogue) = (&door, &mut socket, &mut dialogue);
            let (scheduled, bot_game, no_bot_until) = (None, None, clock.now());
            Agent { door, peer, socket, dialogue, scheduled, bot_game, no_bot_until, free_lines: 0 }
                .run()
                .await
        }
        Err(failure) => End::Goodbye(Some(failure.message)),
    };
    if let End::Goodbye(error) = end {
        socket.out().extend(dialogue.close(error.as_deref(), clock.now()).bytes());
        socket.close(&door.server).await;
    }
}

impl<S: Stream> Agent<'_, S> {
    async fn run(mut self) -> End {
        let quota = Arc::clone(self.peer.quota());
        let end = loop {
            if let Err(end) = quota.measure(self.peer.lane(), pin!(self.step())).await {
                break end;
            }
        };
        // An agent cannot resume, so it resigns at once. A stopping server refuses this.
        self.peer.execute(Command::Leave).await.ok();
        self.peer.close().await;
        end
    }

    async fn step(&mut self) -> Result<(), End> {
        let clock = &self.door.server.shared.clock;
        while let Some(event) = self.peer.next_event() {
            self.observe(&event).await;
        }
        if self.peer.bye_reason().is_some() {
            return Err(End::Goodbye(None));
        }
        self.socket.out().extend(self.dialogue.take_output(clock.now()).bytes());
        self.socket.flush(&mut self.peer).await.map_err(|_| End::Disconnected)?;
        // An agent that owes a pong may be dead, so it joins no game.
        let scheduled = self.scheduled.filter(|_| self.dialogue.is_ready());
        let effect = tokio::select! {
            biased;
            () = self.peer.wait() => None,
            () = clock.sleep_until(self.dialogue.deadline()) => self.dialogue.on_deadline(self.door.now()),
            scheduled = when_due(clock, scheduled) => {
                self.run_scheduled(scheduled).await;
                None
            }
            read = self.socket.read() => {
                self.peer.wait_turn_to_read(false).await;
                self.on_read(read)?
            }
        };
        match effect {
            None => {}
            Some(Effect::Ready) => self.schedule(Scheduled::Queue, Duration::ZERO),
            Some(Effect::Rename(wanted)) => self.rename(&wanted).await,
            Some(Effect::Play(pit, ask)) => {
                let command = Command::Move { typed: pit.to_smolstr(), ask: Some(ask) };
                if self.peer.execute(command).await.is_err() {
                    self.schedule(Scheduled::Board, PAUSE);
                }
            }
            Some(Effect::Close(error)) => return Err(End::Goodbye(error.map(String::from))),
        }
        Ok(())
    }

    /// The protocol cannot refuse a line, so past the rate only those that cost work are dropped.
    fn on_read(&mut self, read: Read) -> Result<Option<Effect>, End> {
        let line = match read {
            Read::Input(Input::Line(text)) => Line::parse(&text),
            Read::Input(Input::End) => return Err(End::Goodbye(None)),
            Read::Input(_) => None,
            Read::Partial => return Ok(None),
            Read::Foreign => return Err(End::Goodbye(Some("This port takes plain TCP.".into()))),
        };
        let is_costly = matches!(
            line,
            Some(Line { command: line::Command::Name(_) | line::Command::Ping, .. })
        );
        if self.free_lines > 0 && !is_costly {
            self.free_lines -= 1;
        } else if self.peer.throttle.count(Instant::now()).is_err() {
            if self.peer.throttle.is_flooded() {
                self.door.server.shared.metrics.refused(ErrorCode::TooFast);
                let error = "Too many lines. Send a move only when it changes.";
                return Err(End::Goodbye(Some(error.into())));
            } else if is_costly {
                return Ok(None);
            }
        }
        Ok(line.and_then(|line| self.dialogue.on_line(line, self.door.now())))
    }

    async fn observe(&mut self, event: &Event) {
        match event {
            Event::Table(notice) => self.observe_table(notice).await,
            Event::Message(Message::Waiting { .. }) => {
                self.schedule(Scheduled::Bot, WAIT_FOR_ANYONE)
            }
            Event::Message(Message::Named { name }) => {
                self.dialogue.comment(&format!("You play as {name}."));
            }
            Event::Message(Message::Challenge(challenge)) if challenge.open => {
                self.peer.execute(Command::Decline(challenge.from.parse().ok())).await.ok();
            }
            // The table has gone: its session closed, failed to open or panicked.
            Event::Message(Message::Closed { .. } | Message::Error { .. }) => self.end_game(PAUSE),
            _ => {}
        }
    }

    async fn observe_table(&mut self, notice: &Notice) {
        let (Some(seat), header) = (notice.reader, &notice.header) else { return };
        match &notice.kind {
            NoticeKind::Start { .. } => {
                let opponent = &header.players[1 - seat.index()];
                self.dialogue.set("game:id", &header.id.to_string());
                self.dialogue.set("game:opponent", opponent.name.as_str());
                (self.scheduled, self.bot_game) =
                    (None, opponent.bot.map(|_| self.door.bot_games.token()));
            }
            NoticeKind::State(_) => {
                self.free_lines = FREE_LINES;
                self.dialogue.set_question(Question::of(notice), self.door.now());
            }
            NoticeKind::Over(ending) => {
                self.dialogue.comment(&result::for_agent(ending, seat));
                let wait = if self.bot_game.is_some() { WAIT_FOR_AGENT } else { PAUSE };
                self.no_bot_until = self.door.now() + wait;
                self.end_game(if seat == Seat::FIRST { PAUSE + SOUTH_DELAY } else { PAUSE });
            }
            // The protocol has no offers, so decline rather than leave the opponent waiting.
            NoticeKind::Offer { status: OfferStatus::Open, .. } => {
                self.peer.execute(Command::Decline(None)).await.ok();
            }
            _ => {}
        }
    }

    fn end_game(&mut self, pause: Duration) {
        self.dialogue.set_question(None, self.door.now());
        self.schedule(Scheduled::Queue, pause);
    }

    fn schedule(&mut self, scheduled: Scheduled, delay: Duration) {
        self.scheduled = Some((scheduled, self.door.now() + delay));
    }

    async fn run_scheduled(&mut self, scheduled: Scheduled) {
        let game = GameRequest::new(Some(self.door.game.clone()), None);
        let command = match scheduled {
            Scheduled::Queue => Command::Play(game),
            Scheduled::Bot
                if self.door.now() < self.no_bot_until && !self.door.bot_games.is_empty() =>
            {
                return self.schedule(Scheduled::Bot, WAIT_FOR_ANYONE);
            }
            Scheduled::Bot => Command::Bot(game, Level::DEFAULT),
            Scheduled::Board => {
                self.scheduled = None;
                return self.peer.execute(Command::Board).await.unwrap_or_default();
            }
        };
        self.bot_game = None;
        // Retry later, unless queued or seated first.
        self.schedule(Scheduled::Queue, WAIT_FOR_ANYONE);
        if let Err(failure) = self.peer.execute(command).await
            && failure.code != ErrorCode::AlreadyPlaying
        {
            self.dialogue.comment(&failure.message);
        }
    }

    /// Keeps the name that it has if no form of the new one is free.
    async fn rename(&mut self, wanted: &str) {
        for name in naming::candidates(wanted, self.peer.id.0) {
            if self.peer.execute(Command::Name(name)).await.is_ok() {
                break;
            }
        }
    }
}

async fn when_due(clock: &Clock, scheduled: Option<(Scheduled, Instant)>) -> Scheduled {
    let Some((scheduled, due)) = scheduled else { return std::future::pending().await };
    clock.sleep_until(due).await;
    scheduled
}
