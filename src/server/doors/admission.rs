//! Counts a connection from its first byte, on the doors that begin with a handshake.

use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::protocol::Failure;
use crate::server::limits::{Gate, Lane, Permit, Quota};
use crate::server::{MAX_REFUSING, Server};

/// What all refused connections share, while each is told why.
pub(in crate::server) struct Refusals {
    slots: Arc<Semaphore>,
    quota: Arc<Quota>,
}

pub(super) struct Admission {
    pub(super) permit: Result<Permit, Failure>,
    pub(super) quota: Arc<Quota>,
    _refusal_slot: Option<OwnedSemaphorePermit>,
}

impl Refusals {
    pub(in crate::server) fn new(gate: &Gate) -> Self {
        Self { slots: Arc::new(Semaphore::new(MAX_REFUSING)), quota: gate.quota_of_server() }
    }
}

impl Admission {
    /// `None` if the connection is refused and cannot even be told so.
    pub(super) fn new(server: &Server, address: IpAddr) -> Option<Self> {
        Self::from_permit(server, server.gate.admit(address.into()))
    }

    pub(super) fn from_permit(server: &Server, permit: Result<Permit, Failure>) -> Option<Self> {
        let Refusals { slots, quota } = &server.refusals;
        let (quota, slot) = match &permit {
            Ok(permit) => (&permit.quota, None),
            Err(_) => (quota, Some(Arc::clone(slots).try_acquire_owned().ok()?)),
        };
        Some(Self { quota: Arc::clone(quota), permit, _refusal_slot: slot })
    }

    /// Runs a library's future within the address's share: each poll waits for a turn, and is
    /// charged. The future must not wait for a turn itself.
    pub(super) fn in_turns<F: Future>(&self, work: F) -> impl Future<Output = F::Output> + use<F> {
        let quota = Arc::clone(&self.quota);
        async move {
            let mut work = pin!(work);
            let mut measured = pin!(quota.measure(Lane::Other, work.as_mut()));
            loop {
                quota.wait_turn(Lane::Other).await;
                let mut is_woken = false;
                let poll_once = poll_fn(|context| match std::mem::replace(&mut is_woken, true) {
                    false => measured.as_mut().poll(context).map(Some),
                    true => Poll::Ready(None),
                });
                if let Some(output) = poll_once.await {
                    return output;
                }
            }
        }
    }
}
