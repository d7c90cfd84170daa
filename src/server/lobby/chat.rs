//! Talk among those who are idle or waiting, and its limits.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Lobby;
use crate::protocol::wire::Activity;
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::limits::{Bucket, Quota, Rate};
use crate::server::messages::{Delivery, Outbox, PeerId};

const PER_CONNECTION: Rate = Rate { interval: Duration::from_secs(1), burst: 10 };
/// For the whole server, counting each listener of each line.
const DELIVERIES: Rate = Rate { interval: Duration::from_micros(200), burst: 20_000 };
/// So many deliveries count as one more line for the speaker's address, which can therefore
/// have a fifth of the server's.
const DELIVERIES_PER_LINE: u32 = 500;
/// Looking at so many people who do not listen costs about as much as one delivery.
const SKIPS_PER_DELIVERY: usize = 20;
/// Listeners are woken in batches, so that no move waits behind thousands of them.
const BATCH: usize = 50;
const BATCH_PAUSE: Duration = Duration::from_millis(2);

/// The limits that a speaker is under.
pub(super) struct ChatLimits<'a> {
    pub(super) connection: &'a mut Bucket,
    pub(super) address: &'a Quota,
    pub(super) server: &'a mut Bucket,
}

impl Lobby {
    /// Those who hear a line, the speaker first.
    pub(super) fn listeners(
        &self,
        id: PeerId,
        limits: ChatLimits<'_>,
    ) -> Result<Vec<PeerId>, Failure> {
        let is_in_lobby =
            |member| matches!(self.activity(member), Activity::Idle | Activity::Waiting);
        // A line that was meant for a table must not reach the lobby.
        let speaker = self.members.get(&id).filter(|member| is_in_lobby(member));
        let speaker = speaker.ok_or_else(super::busy)?;
        let (is_limited, now) = (self.config.max_rate.is_some(), Instant::now());
        if is_limited {
            limits.check(now)?;
        }
        let others = self.members.iter().filter(|&(&other, member)| {
            other != id && is_in_lobby(member) && !member.mutes.hides(speaker.identity)
        });
        let listeners: Vec<_> = std::iter::once(id).chain(others.map(|(&id, _)| id)).collect();
        if is_limited {
            limits.charge((listeners.len() + self.members.len() / SKIPS_PER_DELIVERY) as u32, now);
        }
        Ok(listeners)
    }
}

impl ChatLimits<'_> {
    fn check(&self, now: Instant) -> Result<(), Failure> {
        let limit = if self.connection.is_empty(PER_CONNECTION, now) {
            "one line a second"
        } else if !self.address.may_chat(now) {
            "two lines a second for one address, and fewer in a crowd"
        } else if self.server.is_empty(DELIVERIES, now) {
            "5,000 deliveries a second for the whole server"
        } else {
            return Ok(());
        };
        Err(ErrorCode::TooFast.failure(format!("The lobby's limit is {limit}. Wait a moment.")))
    }

    fn charge(self, deliveries: u32, now: Instant) {
        self.connection.charge(1, PER_CONNECTION, now);
        self.address.count_chat(deliveries.div_ceil(DELIVERIES_PER_LINE), now);
        self.server.charge(deliveries, DELIVERIES, now);
    }
}

/// Runs in the speaker's task, so that the lobby does not wait.
pub(super) async fn broadcast(event: Event, listeners: &[Outbox]) {
    let event = Arc::new(event);
    for (index, batch) in listeners.chunks(BATCH).enumerate() {
        if index > 0 {
            sleep(BATCH_PAUSE).await;
        }
        batch.iter().for_each(|outbox| outbox.deliver(Delivery::Event(Arc::clone(&event))));
    }
}
