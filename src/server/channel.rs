//! A bounded queue to one task, whose senders never wait.
//!
//! Every peer and every session has one, and it is nearly always empty. Tokio's channel then
//! holds about a kilobyte, spread over several allocations; this one holds a seventh of that.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};

/// Room kept after a burst.
const SPARE: usize = 8;

pub(crate) struct Sender<T>(Arc<Mutex<Queue<T>>>);

pub(crate) struct Receiver<T>(Arc<Mutex<Queue<T>>>);

struct Queue<T> {
    items: VecDeque<T>,
    limit: u32,
    status: Status,
    receiver: Option<Waker>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Open,
    /// An item was lost, so all later ones are too: the receiver never sees a gap.
    Overflowed,
    Closed,
}

pub(crate) fn channel<T>(limit: u32) -> (Sender<T>, Receiver<T>) {
    let queue = Queue { items: VecDeque::new(), limit, status: Status::Open, receiver: None };
    let queue = Arc::new(Mutex::new(queue));
    (Sender(Arc::clone(&queue)), Receiver(queue))
}

impl<T> Sender<T> {
    /// Drops the item if the queue is full, has been, or has no receiver any more.
    pub(crate) fn send(&self, item: T) {
        let mut queue = lock(&self.0);
        match queue.status {
            Status::Open if queue.items.len() < queue.limit as usize => queue.items.push_back(item),
            Status::Open => queue.status = Status::Overflowed,
            Status::Overflowed | Status::Closed => {}
        }
        let receiver = queue.receiver.take();
        drop(queue);
        if let Some(receiver) = receiver {
            receiver.wake();
        }
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Receiver<T> {
    /// Never completes while the queue is empty, even without senders. Safe to cancel.
    pub(crate) fn recv(&mut self) -> impl Future<Output = T> {
        poll_fn(|context| {
            let budget = ready!(tokio::task::coop::poll_proceed(context));
            let item = ready!(self.poll(context, Queue::pop));
            budget.made_progress();
            Poll::Ready(item)
        })
    }

    pub(crate) fn try_recv(&mut self) -> Option<T> {
        lock(&self.0).pop()
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        lock(&self.0).status == Status::Overflowed
    }

    /// Waits until an item is lost.
    pub(crate) fn overflow(&mut self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            self.poll(context, |queue| (queue.status == Status::Overflowed).then_some(()))
        })
    }

    fn poll<R>(
        &self,
        context: &Context<'_>,
        check: impl FnOnce(&mut Queue<T>) -> Option<R>,
    ) -> Poll<R> {
        let mut queue = lock(&self.0);
        if let Some(result) = check(&mut queue) {
            return Poll::Ready(result);
        }
        queue.receiver.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
        Poll::Pending
    }
}

/// Drops the queued items, so that senders who await a reply are woken.
impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0);
        queue.status = Status::Closed;
        let unread = (std::mem::take(&mut queue.items), queue.receiver.take());
        drop(queue);
        drop(unread);
    }
}

impl<T> Queue<T> {
    fn pop(&mut self) -> Option<T> {
        if self.items.is_empty() {
            self.items.shrink_to(SPARE);
        }
        self.items.pop_front()
    }
}

/// No update can leave a queue half changed, so a poisoned lock is safe to use.
fn lock<T>(queue: &Mutex<Queue<T>>) -> MutexGuard<'_, Queue<T>> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[tokio::test]
    async fn an_overflow_wakes_the_receiver_and_leaves_no_gap() {
        let (sender, mut receiver) = channel(2);
        (0..2).for_each(|item| sender.send(item));
        assert_eq!(receiver.overflow().now_or_never(), None);
        let late = sender.clone();
        tokio::spawn(async move { late.send(2) });
        receiver.overflow().await;
        assert_eq!(receiver.recv().await, 0);
        sender.send(3);
        assert_eq!([receiver.try_recv(), receiver.try_recv()], [Some(1), None]);
    }

    #[test]
    fn nothing_is_kept_for_a_receiver_that_has_gone() {
        let (item, (sender, receiver)) = (Arc::new(()), channel(2));
        sender.send(Arc::clone(&item));
        drop(receiver);
        sender.send(Arc::clone(&item));
        assert_eq!(Arc::strong_count(&item), 1);
    }
}
