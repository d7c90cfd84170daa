//! A queue to one task, whose senders never wait.
//!
//! Every peer and every session has one, and it is nearly always empty. Tokio's channel then
//! holds about a kilobyte, spread over several allocations; this one holds a seventh of that.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker, ready};

use super::lock;

/// Room kept after a burst.
const SPARE: usize = 8;

/// Holds the items, and decides what happens when there are too many.
pub(crate) trait Queue {
    type Item;

    fn push(&mut self, item: Self::Item);

    fn pop(&mut self) -> Option<Self::Item>;
}

pub(crate) struct Sender<Q>(Arc<Mutex<Channel<Q>>>);

pub(crate) struct Receiver<Q>(Arc<Mutex<Channel<Q>>>);

struct Channel<Q> {
    /// `None` once the receiver has gone.
    queue: Option<Q>,
    receiver: Option<Waker>,
}

pub(crate) fn channel<Q: Queue>(queue: Q) -> (Sender<Q>, Receiver<Q>) {
    let channel = Arc::new(Mutex::new(Channel { queue: Some(queue), receiver: None }));
    (Sender(Arc::clone(&channel)), Receiver(channel))
}

impl<Q: Queue> Sender<Q> {
    /// Drops the item if there is no receiver any more.
    pub(crate) fn send(&self, item: Q::Item) {
        let mut channel = lock(&self.0);
        let Some(queue) = &mut channel.queue else { return };
        queue.push(item);
        let receiver = channel.receiver.take();
        drop(channel);
        if let Some(receiver) = receiver {
            receiver.wake();
        }
    }
}

impl<Q> Sender<Q> {
    pub(crate) fn is_closed(&self) -> bool {
        lock(&self.0).queue.is_none()
    }
}

impl<Q> Clone for Sender<Q> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<Q: Queue> Receiver<Q> {
    /// Never completes while the queue is empty, even without senders. Safe to cancel.
    pub(crate) fn recv(&mut self) -> impl Future<Output = Q::Item> {
        poll_fn(|context| {
            let budget = ready!(tokio::task::coop::poll_proceed(context));
            let mut channel = lock(&self.0);
            if let Some(item) = channel.queue.as_mut().and_then(Q::pop) {
                budget.made_progress();
                return Poll::Ready(item);
            }
            let waker = context.waker();
            channel.receiver.get_or_insert_with(|| waker.clone()).clone_from(waker);
            Poll::Pending
        })
    }

    pub(crate) fn try_recv(&mut self) -> Option<Q::Item> {
        lock(&self.0).queue.as_mut()?.pop()
    }
}

/// Drops the queued items, so that senders who await a reply are woken.
impl<Q> Drop for Receiver<Q> {
    fn drop(&mut self) {
        let mut channel = lock(&self.0);
        let unread = (channel.queue.take(), channel.receiver.take());
        drop(channel);
        drop(unread);
    }
}

/// Without a limit.
impl<T> Queue for VecDeque<T> {
    type Item = T;

    fn push(&mut self, item: T) {
        // Most never hold a second item.
        if self.capacity() == 0 {
            self.reserve_exact(1);
        }
        self.push_back(item);
    }

    fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            self.shrink_to(SPARE);
        }
        self.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_kept_for_a_receiver_that_has_gone() {
        let (item, (sender, receiver)) = (Arc::new(()), channel(VecDeque::new()));
        sender.send(Arc::clone(&item));
        drop(receiver);
        sender.send(Arc::clone(&item));
        assert_eq!(Arc::strong_count(&item), 1);
    }
}
