//! One client: reads its lines, carries them out one at a time, and writes what it is told.

mod commands;
mod lookups;
mod standing;
mod wire;

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use self::standing::Standing;
pub(crate) use self::wire::{Broken, Wire};
use super::hub::Hub;
pub(crate) use super::limits::connection::Throttle;
use super::limits::connection::{Idleness, Verdict};
use super::lobby::Intent;
use super::messages::{Delivery, Mailbox, Outbox, PersonId};
use crate::protocol::{ByeReason, Event, Failure, Input, LineCodec, Message};
use crate::server::limits::gate::Pass;
use crate::text::Style;

/// Time for a script to say what it wants, before it is paired for the default game.
const PAIRING_DELAY: Duration = Duration::from_millis(200);

/// Any byte stream will do.
pub(crate) trait Socket: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin + 'static> Socket for S {}

struct Connection<S> {
    hub: Hub,
    id: PersonId,
    pass: Pass,
    wire: Wire<S>,
    mailbox: Mailbox,
    /// Read while an earlier command was under way.
    next_input: Option<Input>,
    style: Style,
    muted: bool,
    standing: Standing,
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
    Broken(Broken),
}

pub(crate) fn spawn(hub: &Hub, socket: impl Socket, peer: SocketAddr) {
    hub.spawn(|id| {
        let span = tracing::debug_span!("connection", id = id.0, %peer);
        serve(hub.clone(), id, Wire::new(socket, LineCodec::default()), peer).instrument(span)
    });
}

async fn serve<S: Socket>(hub: Hub, id: PersonId, wire: Wire<S>, peer: SocketAddr) {
    // Only `run` stays in the task for long, so the rest is boxed to keep the task small.
    let Some(mut connection) = Box::pin(Connection::admit(hub, id, wire, peer)).await else {
        return;
    };
    let end = connection.run().await;
    Box::pin(connection.close(end)).await;
}

impl<S: Socket> Connection<S> {
    async fn admit(
        hub: Hub,
        id: PersonId,
        mut wire: Wire<S>,
        peer: SocketAddr,
    ) -> Option<Box<Self>> {
        let (connected, (outbox, mailbox)) = (Instant::now(), Outbox::new());
        let admitted = async {
            let pass = hub.gate.admit(peer.ip().into())?;
            let name = hub.lobby.enter(id, pass.address, outbox).await?;
            Ok::<_, Failure>((pass, name))
        };
        let (pass, name) = match admitted.await {
            Ok(admitted) => admitted,
            Err(failure) => {
                hub.services.metrics.refused(failure.code);
                Style::default().write(&failure.into(), wire.out());
                wire.close(&hub.lingering).await;
                return None;
            }
        };
        tracing::debug!("connected");
        let config = &hub.services.config;
        crate::text::write_greeting(name.as_str(), !config.lobby, wire.out());
        Some(Box::new(Self {
            id,
            pass,
            wire,
            mailbox,
            next_input: None,
            style: Style::default(),
            muted: false,
            standing: Standing::new(name.to_string()),
            connected,
            awaits_pairing: !config.lobby,
            idleness: Idleness::new(connected),
            throttle: Throttle::new(connected),
            hub,
        }))
    }

    async fn run(&mut self) -> End {
        // Set anew only when it rings, so that a line costs no timer.
        let mut alarm = pin!(sleep_until(self.next_alarm()));
        loop {
            let step = async {
                self.flush().await?;
                let input = match self.next_input.take() {
                    Some(input) => input,
                    None => tokio::select! {
                        biased;
                        delivery = self.mailbox.recv() => return self.receive(delivery),
                        // Before the alarm: a line that came in time counts, however late it is read.
                        input = self.wire.read() => input?,
                        () = &mut alarm => {
                            Box::pin(self.ring()).await?;
                            alarm.as_mut().reset(self.next_alarm());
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
                if self.standing.observe(&event) {
                    self.idleness = Idleness::new(Instant::now());
                }
                if !(self.muted && self.standing.is_others_chat(&event)) {
                    self.send(&event);
                }
            }
            Delivery::Attach(session) => self.standing.attach(session),
            Delivery::Detach => self.standing.detach(),
            Delivery::Close(farewell) => return Err(End::Bye(farewell)),
        }
        Ok(())
    }

    fn send(&mut self, event: &Event) {
        if let Event::Message(Message::Error { failure, .. }) = event {
            self.hub.services.metrics.refused(failure.code);
        }
        self.style.write(event, self.wire.out());
    }

    fn next_alarm(&self) -> Instant {
        match self.awaits_pairing {
            true => self.connected + PAIRING_DELAY,
            false => self.idleness.next_check(self.hub.services.config.idle),
        }
    }

    async fn ring(&mut self) -> Result<(), End> {
        self.pair().await?;
        let now = Instant::now();
        if self.standing.waits_for_others() || self.hub.services.config.idle.is_none() {
            self.idleness = Idleness::new(now);
        }
        match self.idleness.check(self.hub.services.config.idle, now) {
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
        self.hub.lobby.hang_up(self.id).await;
        match end {
            End::Bye(reason) => {
                tracing::debug!(?reason, "closing");
                let is_kept = reason != ByeReason::Shutdown || self.hub.services.store.is_durable();
                let token =
                    self.standing.token_worth_keeping().filter(|_| is_kept).map(|t| t.to_string());
                self.send(&Message::Bye { reason, token }.into());
                let Self { hub, pass, wire, .. } = *self;
                drop(pass);
                wire.close(&hub.lingering).await;
            }
            End::Broken(broken) => {
                tracing::debug!(?broken, "lost");
                if matches!(broken, Broken::NotReading) {
                    self.hub.services.metrics.dropped_readers.inc();
                }
            }
        }
    }
}

impl From<Broken> for End {
    fn from(broken: Broken) -> Self {
        Self::Broken(broken)
    }
}
