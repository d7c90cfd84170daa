//! One agent's task: its socket, its place in the queue, and its seat.
//!
//! An agent that is not in a running game always has an [`Task`] ahead of it, so nothing loses
//! it from the queue. Errands only ever ask for a game, which a running one refuses, so one that
//! crosses with a pairing does no harm. Only the end of the connection resigns.

use std::net::SocketAddr;
use std::time::Duration;

use smol_str::ToSmolStr;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::board::Question;
use super::dialogue::{Dialogue, Effect};
use super::line::{Command, Line, MAX_LINE};
use super::{Door, naming};
use crate::engine::Level;
use crate::games::Seat;
use crate::protocol::{ErrorCode, Event, Failure, GameRequest, Input, LineCodec, Message};
use crate::server::lobby::Intent;
use crate::server::messages::{Action, Delivery, Mailbox, Outbox, PeerId, SessionHandle};
use crate::server::peer::{LineSocket, Socket, SocketError, Throttle};
use crate::server::shared::secret_rng;
use crate::table::{Ask, Header, Notice, NoticeKind, OfferStatus};
use crate::text::result;

/// Between games, and before something that failed is tried again.
const REST: Duration = Duration::from_secs(1);
/// South rests this much longer, so that two agents take turns to move first.
const SOUTH_LINGERS: Duration = Duration::from_millis(250);
const WAIT_FOR_ANYONE: Duration = Duration::from_secs(3);
/// After a game with the bot, the longest wait for another agent to finish its own. Without it,
/// two slow agents could miss each other for ever.
const WAIT_FOR_AGENT: Duration = Duration::from_secs(120);
/// Lines that do not count against the rate, for each move of the game.
const FREE_LINES: u32 = 256;

struct Agent<S> {
    door: Door,
    id: PeerId,
    wire: LineSocket<S>,
    mailbox: Mailbox,
    dialogue: Dialogue,
    session: Option<SessionHandle>,
    task: Option<(Task, Instant)>,
    /// Held from the start of a game with the bot until it is back in the queue.
    sparring: Option<TaskTrackerToken>,
    /// Until when the bot is put off for the sake of another agent.
    patience: Instant,
    throttle: Throttle,
    free_lines: u32,
}

/// Something to ask for when its time comes, unless news from the table or lobby overtakes it.
#[derive(Clone, Copy)]
enum Task {
    Queue,
    Bot,
    /// The state again, after a move that could not be stored.
    Look,
}

/// Why a connection ends.
enum End {
    /// With the agent's fault, if it is one.
    Bye(Option<&'static str>),
    SocketError(SocketError),
}

pub(super) async fn serve(door: Door, id: PeerId, socket: impl Socket, peer: SocketAddr) {
    let (server, now, (outbox, mailbox)) = (door.server.clone(), Instant::now(), Outbox::new());
    let mut agent = Agent {
        door,
        id,
        wire: LineSocket::new(socket, LineCodec::with_limit(MAX_LINE)),
        mailbox,
        dialogue: Dialogue::new(secret_rng(), now),
        session: None,
        task: None,
        sparring: None,
        patience: now,
        throttle: Throttle::new(now),
        free_lines: 0,
    };
    let admitted = async {
        let permit = server.gate.admit(peer.ip().into())?;
        server.lobby.enter(id, permit.address, outbox).await.map(|_guest| permit)
    };
    let permit = match admitted.await {
        Ok(permit) => permit,
        Err(Failure { code, message }) => {
            server.shared.metrics.refused(code);
            return agent.say_goodbye(Some(&message)).await;
        }
    };
    tracing::debug!("connected");
    let end = loop {
        if let Err(end) = agent.step().await {
            break end;
        }
    };
    // An agent cannot resume, so its opponent is spared the grace. A stopping lobby refuses this.
    server.lobby.go(id, Intent::Leave).await.ok();
    server.lobby.hang_up(id).await;
    drop(permit);
    match end {
        End::Bye(fault) => agent.say_goodbye(fault).await,
        End::SocketError(SocketError::NotReading) => {
            _ = server.shared.metrics.dropped_readers.inc()
        }
        End::SocketError(SocketError::Gone) => tracing::debug!("lost"),
    }
}

impl<S: Socket> Agent<S> {
    async fn step(&mut self) -> Result<(), End> {
        while let Some(delivery) = self.mailbox.try_recv() {
            self.receive(delivery).await?;
        }
        self.wire.out().extend(self.dialogue.speak(Instant::now()).bytes());
        self.wire.flush(&mut self.mailbox).await.map_err(End::SocketError)?;
        // An agent that owes a pong may be dead, and is not sent to spoil anyone's game.
        let task = self.task.filter(|_| self.dialogue.is_quiet());
        let effect = tokio::select! {
            biased;
            delivery = self.mailbox.recv() => return self.receive(delivery).await,
            () = sleep_until(self.dialogue.due()) => self.dialogue.wake(Instant::now()),
            task = when_due(task) => {
                self.run(task).await;
                None
            }
            input = self.wire.read() => self.take(input.map_err(End::SocketError)?)?,
        };
        match effect {
            None => {}
            Some(Effect::Ready) => self.plan(Task::Queue, Duration::ZERO),
            Some(Effect::Rename(wanted)) => self.rename(&wanted).await,
            Some(Effect::Play(pit, ask)) => self.play(pit, ask).await,
            Some(Effect::Part(fault)) => return Err(End::Bye(fault)),
        }
        Ok(())
    }

    /// The protocol cannot refuse a line, so past the rate only those that cost work are dropped.
    fn take(&mut self, input: Input) -> Result<Option<Effect>, End> {
        let (now, rate) = (Instant::now(), self.door.server.shared.config.max_rate);
        let line = match input {
            Input::Line(text) => Line::parse(&text),
            Input::End => return Err(End::Bye(None)),
            _ => None,
        };
        let is_costly =
            matches!(line, Some(Line { command: Command::Name(_) | Command::Ping, .. }));
        if self.free_lines > 0 && !is_costly {
            self.free_lines -= 1;
        } else if self.throttle.count(rate, now).is_err() {
            if self.throttle.is_flooded() {
                self.door.server.shared.metrics.refused(ErrorCode::TooFast);
                return Err(End::Bye(Some("Too many lines. Send a move only when it changes.")));
            } else if is_costly {
                return Ok(None);
            }
        }
        Ok(line.and_then(|line| self.dialogue.hear(line, now)))
    }

    async fn receive(&mut self, delivery: Delivery) -> Result<(), End> {
        match delivery {
            Delivery::Attach(session) => (self.session, self.task) = (Some(session), None),
            Delivery::Detach => {
                self.session = None;
                self.get_up(REST);
            }
            Delivery::Close(_) => return Err(End::Bye(None)),
            Delivery::Event(event) => match &*event {
                Event::Table(notice) => self.observe(notice).await,
                Event::Message(Message::Waiting { .. }) => self.plan(Task::Bot, WAIT_FOR_ANYONE),
                Event::Message(Message::Named { name }) => {
                    self.dialogue.comment(&format!("You play as {name}."))
                }
                _ => {}
            },
        }
        Ok(())
    }

    async fn observe(&mut self, notice: &Notice) {
        let (Some(seat), header) = (notice.reader, &notice.header) else { return };
        match &notice.kind {
            NoticeKind::Start { .. } => self.sit_down(header, seat),
            NoticeKind::State(_) => {
                self.free_lines = FREE_LINES;
                self.dialogue.pose(Question::of(notice), Instant::now());
            }
            NoticeKind::Over(ending) => {
                self.dialogue.comment(&result::for_agent(ending, seat));
                let patience = if self.sparring.is_some() { WAIT_FOR_AGENT } else { REST };
                self.patience = Instant::now() + patience;
                self.get_up(if seat == Seat::FIRST { REST + SOUTH_LINGERS } else { REST });
            }
            // The protocol has no offers, and a person should not wait for an answer in vain.
            NoticeKind::Offer { status: OfferStatus::Open, .. } => {
                self.ask_table(Action::Decline).await;
            }
            _ => {}
        }
    }

    fn sit_down(&mut self, header: &Header, seat: Seat) {
        let opponent = &header.players[opponent(seat).index()];
        self.dialogue.set("game:id", &header.id.to_string());
        self.dialogue.set("game:opponent", opponent.name.as_str());
        self.sparring = opponent.bot.map(|_| self.door.sparring.token());
    }

    fn get_up(&mut self, rest: Duration) {
        self.dialogue.pose(None, Instant::now());
        self.plan(Task::Queue, rest);
    }

    fn plan(&mut self, task: Task, delay: Duration) {
        self.task = Some((task, Instant::now() + delay));
    }

    async fn run(&mut self, task: Task) {
        let wish = GameRequest { game: Some(self.door.game), clock: None };
        let intent = match task {
            Task::Queue => Intent::Play(wish),
            Task::Bot if Instant::now() < self.patience && !self.door.sparring.is_empty() => {
                return self.plan(Task::Bot, WAIT_FOR_ANYONE);
            }
            Task::Bot => Intent::Bot(wish, Level::DEFAULT),
            Task::Look => {
                self.task = None;
                self.ask_table(Action::Look).await;
                return;
            }
        };
        self.sparring = None;
        // Stands only if neither a place in the queue nor a seat comes of this.
        self.plan(Task::Queue, WAIT_FOR_ANYONE);
        if let Err(failure) = self.door.server.lobby.go(self.id, intent).await
            && failure.code != ErrorCode::AlreadyPlaying
        {
            self.dialogue.comment(&failure.message);
        }
    }

    async fn play(&mut self, pit: usize, ask: Ask) {
        if !self.ask_table(Action::Move(pit.to_smolstr(), Some(ask))).await {
            self.plan(Task::Look, REST);
        }
    }

    /// Keeps the name that it has if no form of the new one is free.
    async fn rename(&mut self, wanted: &str) {
        for name in naming::candidates(wanted, self.id.0) {
            if self.door.server.lobby.rename(self.id, name).await.is_ok() {
                break;
            }
        }
    }

    /// Returns whether the table did it.
    async fn ask_table(&mut self, action: Action) -> bool {
        let Some(session) = self.session.clone() else { return false };
        matches!(session.ask(self.id, action).await, Some(Ok(())))
    }

    async fn say_goodbye(mut self, fault: Option<&str>) {
        tracing::debug!(fault, "closing");
        self.sparring = None;
        self.wire.out().extend(self.dialogue.part(fault, Instant::now()).bytes());
        self.wire.close(&self.door.server.lingering).await;
    }
}

async fn when_due(task: Option<(Task, Instant)>) -> Task {
    let Some((task, due)) = task else { return std::future::pending().await };
    sleep_until(due).await;
    task
}

fn opponent(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
}
