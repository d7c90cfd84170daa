//! One client: reads its lines, carries them out one at a time, and writes what it is told.

mod commands;
mod lookups;
mod state;

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use self::state::PeerState;
pub(crate) use super::doors::socket::{LineSocket, SocketError};
use super::hub::Server;
pub(crate) use super::limits::connection::Throttle;
use super::limits::connection::{Idleness, Verdict};
use super::lobby::Intent;
use super::messages::{Delivery, Mailbox, Outbox, PeerId};
use crate::protocol::{ByeReason, Event, Failure, Input, LineCodec, Message};
use crate::server::limits::gate::Permit;
use crate::text::Style;

/// Time for a script to say what it wants, before it is paired for the default game.
const PAIRING_DELAY: Duration = Duration::from_millis(200);

/// Any byte stream will do.
pub(crate) trait Socket: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin + 'static> Socket for S {}

struct Connection<S> {
    server: Server,
    id: PeerId,
    permit: Permit,
    wire: LineSocket<S>,
    mailbox: Mailbox,
    /// Read while an earlier command was under way.
    next_input: Option<Input>,
    style: Style,
    muted: bool,
    state: PeerState,
    connected: Instant,
    /// Whether it will be paired without asking.
    awaits_pairing: bool,
    idleness: Idleness,
    throttle: Throttle,
}

/// The outer error ends the connection. The inner one refuses the command.
type Outcome<T = ()> = Result<Result<T, Failure>, End>;

/// Why a connection ends.
enum End {
    Bye(ByeReason),
    SocketError(SocketError),
}

pub(crate) fn spawn(server: &Server, socket: impl Socket, peer: SocketAddr) {
    server.spawn(|id| {
        let span = tracing::debug_span!("connection", id = id.0, %peer);
        serve(server.clone(), id, LineSocket::new(socket, LineCodec::default()), peer)
            .instrument(span)
    });
}

async fn serve<S: Socket>(server: Server, id: PeerId, wire: LineSocket<S>, peer: SocketAddr) {
    // Only `run` stays in the task for long, so the rest is boxed to keep the task small.
    let Some(mut connection) = Box::pin(Connection::admit(server, id, wire, peer)).await else {
        return;
    };
    let end = connection.run().await;
    Box::pin(connection.close(end)).await;
}

impl<S: Socket> Connection<S> {
    async fn admit(
        server: Server,
        id: PeerId,
        mut wire: LineSocket<S>,
        peer: SocketAddr,
    ) -> Option<Box<Self>> {
        let (connected, (outbox, mailbox)) = (Instant::now(), Outbox::new());
        let admitted = async {
            let permit = server.gate.admit(peer.ip().into())?;
            let name = server.lobby.enter(id, permit.address, outbox).await?;
            Ok::<_, Failure>((permit, name))
        };
        let (permit, name) = match admitted.await {
            Ok(admitted) => admitted,
            Err(failure) => {
                server.shared.metrics.refused(failure.code);
                Style::default().write(&failure.into(), wire.out());
                wire.close(&server.lingering).await;
                return None;
            }
        };
        tracing::debug!("connected");
        let config = &server.shared.config;
        crate::text::write_greeting(name.as_str(), !config.lobby, wire.out());
        Some(Box::new(Self {
            id,
            permit,
            wire,
            mailbox,
            next_input: None,
            style: Style::default(),
            muted: false,
            state: PeerState::new(name.to_string()),
            connected,
            awaits_pairing: !config.lobby,
            idleness: Idleness::new(connected),
            throttle: Throttle::new(connected),
            server,
        }))
    }

    async fn run(&mut self) -> End {
        // Set anew only when it rings, so that a line costs no timer.
        let mut timer = pin!(sleep_until(self.next_alarm()));
        loop {
            let step = async {
                self.flush().await?;
                let input = match self.next_input.take() {
                    Some(input) => input,
                    None => tokio::select! {
                        biased;
                        delivery = self.mailbox.recv() => return self.receive(delivery),
                        // Before the timer: a line that came in time counts, however late it is read.
                        input = self.wire.read() => input?,
                        () = &mut timer => {
                            Box::pin(self.ring()).await?;
                            timer.as_mut().reset(self.next_alarm());
                            return Ok(());
                        }
                    },
                };
                self.take(input).await
            };
            if let Err(end) = step.await {
                return end;
            }
        }
    }

    /// Waits for some work, and meanwhile keeps the client up to date.
    ///
    /// Whatever the work sent to this connection has been rendered when this returns.
    async fn wait<T>(
        &mut self,
        mut work: std::pin::Pin<&mut impl Future<Output = T>>,
    ) -> Result<T, End> {
        loop {
            tokio::select! {
                biased;
                result = &mut work => return self.catch_up().map(|()| result),
                delivery = self.mailbox.recv() => self.receive(delivery)?,
                input = self.wire.read(), if self.next_input.is_none() => match input {
                    Ok(Input::TimingMark) => self.wire.answer_timing_mark(),
                    input => self.next_input = Some(input.unwrap_or(Input::End)),
                },
            }
            self.flush().await?;
        }
    }

    /// Renders all that is waiting, and sends it in one write.
    async fn flush(&mut self) -> Result<(), End> {
        self.catch_up()?;
        Ok(self.wire.flush(&mut self.mailbox).await?)
    }

    fn catch_up(&mut self) -> Result<(), End> {
        while let Some(delivery) = self.mailbox.try_recv() {
            self.receive(delivery)?;
        }
        Ok(())
    }

    fn receive(&mut self, delivery: Delivery) -> Result<(), End> {
        match delivery {
            Delivery::Event(event) => {
                if self.state.observe(&event) {
                    self.idleness = Idleness::new(Instant::now());
                }
                if !(self.muted && self.state.is_others_chat(&event)) {
                    self.send(&event);
                }
            }
            Delivery::Attach(session) => self.state.attach(session),
            Delivery::Detach => self.state.detach(),
            Delivery::Close(farewell) => return Err(End::Bye(farewell)),
        }
        Ok(())
    }

    fn send(&mut self, event: &Event) {
        if let Event::Message(Message::Error { failure, .. }) = event {
            self.server.shared.metrics.refused(failure.code);
        }
        self.style.write(event, self.wire.out());
    }

    fn next_alarm(&self) -> Instant {
        match self.awaits_pairing {
            true => self.connected + PAIRING_DELAY,
            false => self.idleness.next_check(self.server.shared.config.idle),
        }
    }

    async fn ring(&mut self) -> Result<(), End> {
        self.pair().await?;
        let now = Instant::now();
        if self.state.waits_for_others() || self.server.shared.config.idle.is_none() {
            self.idleness = Idleness::new(now);
        }
        match self.idleness.check(self.server.shared.config.idle, now) {
            Verdict::Fine => {}
            Verdict::Warn(left) => {
                self.send(&Message::IdleWarning { closes_in_ms: left.into() }.into())
            }
            Verdict::Close => return Err(End::Bye(ByeReason::Idle)),
        }
        Ok(())
    }

    /// Joins the queue for the default game, if that is still due.
    async fn pair(&mut self) -> Result<(), End> {
        if std::mem::take(&mut self.awaits_pairing)
            && let Err(failure) = self.go(Intent::Pair).await?
        {
            self.send(&failure.into());
        }
        Ok(())
    }

    /// The seat, the name and the place in the limits are free before the goodbye is sent.
    async fn close(mut self: Box<Self>, end: End) {
        self.server.lobby.hang_up(self.id).await;
        match end {
            End::Bye(reason) => {
                tracing::debug!(?reason, "closing");
                let is_kept =
                    reason != ByeReason::Shutdown || self.server.shared.store.is_durable();
                let token =
                    self.state.token_worth_keeping().filter(|_| is_kept).map(|t| t.to_string());
                self.send(&Message::Bye { reason, token }.into());
                let Self { server, permit, wire, .. } = *self;
                drop(permit);
                wire.close(&server.lingering).await;
            }
            End::SocketError(broken) => {
                tracing::debug!(?broken, "lost");
                if matches!(broken, SocketError::NotReading) {
                    self.server.shared.metrics.dropped_readers.inc();
                }
            }
        }
    }
}

impl From<SocketError> for End {
    fn from(broken: SocketError) -> Self {
        Self::SocketError(broken)
    }
}
