//! What starting a command gives.

use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};

use crate::protocol::{Failure, Message};

/// How a command ends. There is no message where the lobby or a session sends the events.
pub(super) enum Answer {
    Now(Option<Message>),
    Later(Work),
}

pub(super) type Work = BoxFuture<'static, Result<Option<Message>, Failure>>;

pub(super) fn now(message: Message) -> Answer {
    Answer::Now(Some(message))
}

/// For work whose events come from the lobby or a session.
pub(super) fn done(work: impl Future<Output = Result<(), Failure>> + Send + 'static) -> Answer {
    later(work.map_ok(|()| None))
}

pub(super) fn later<M: Into<Option<Message>>>(
    work: impl Future<Output = Result<M, Failure>> + Send + 'static,
) -> Answer {
    Answer::Later(work.map(|result| result.map(M::into)).boxed())
}
