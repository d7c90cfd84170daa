//! The line protocol: bytes to [`Request`]s, and the [`wire`] types of what a server sends.

mod codec;
mod command;
mod event;
mod failure;
pub(crate) mod wire;

pub(crate) use codec::{Input, LineCodec};
pub(crate) use command::{
    AccountCommand, Audience, Command, GameRequest, LearnCommand, LessonAction, MAX_TOKENS,
    MakerAction, Mode, OperatorCommand, PASSWORD_WARNING, PasteRequest, Request, Sanction, Secret,
    Tag, Topic, TournamentCommand, informal, may_hold_secret,
};
pub(crate) use event::Event;
pub(crate) use failure::{ErrorCode, Failure};
pub(crate) use wire::{ByeReason, Message};

/// Raised only by a change that would break a program, which is not meant to happen.
pub(crate) const VERSION: u32 = 1;

/// The most bytes in a line from a client, without its ending.
pub(crate) const MAX_LINE: usize = 1024;
