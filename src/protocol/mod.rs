//! The line protocol: bytes to [`Command`]s, and [`Event`]s to text or JSON.

mod codec;
mod command;
mod event;
mod failure;
pub(crate) mod help;

pub(crate) use codec::{Input, LineCodec};
pub(crate) use command::{Command, GameRequest, Mode, Request, Tag};
pub(crate) use event::{
    Activity, ByeReason, Event, FinishedGame, Hosted, ListedPerson, ListedQueue, ListedTable,
};
pub(crate) use failure::{ErrorCode, Failure};

/// Raised only by a change that would break a program, which is not meant to happen.
pub(crate) const VERSION: u32 = 1;

/// The most bytes in a line from a client, without its ending.
pub(crate) const MAX_LINE: usize = 1024;
