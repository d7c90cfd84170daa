//! One game being played: seats, clocks, offers, absence and pauses, as a state machine without I/O.
//!
//! A driver calls a method of [`Table`] with the time, stores [`Table::unsaved`], calls
//! [`Table::saved`] or [`Table::save_failed`], and only then shows [`Table::take_notices`].
//! It calls [`Table::tick`] at [`Table::deadline`] and plays the [`Table::bot_turns`].

mod clock;
mod denied;
mod header;
mod keys;
mod log;
mod machine;
mod name;
mod notice;
mod pending;
mod progress;
mod replay;
mod seating;
mod terms;

pub(crate) use clock::{Millis, TimeControl};
pub(crate) use denied::Denied;
pub(crate) use header::{
    AccountId, Header, Identity, Player, Serial, ShownRating, TournamentRound,
};
pub(crate) use keys::{Code, GameId, Token};
pub(crate) use log::{Entry, ending_of, has_moves, log_of, movers, record_of};
pub(crate) use machine::{BotTurn, KEPT_FOR_DAYS, Table, TableConfig};
pub(crate) use name::Name;
pub(crate) use notice::{
    Ask, Cause, Missed, Notice, NoticeKind, OfferKind, OfferStatus, Presence, State,
};
pub(crate) use pending::Pending;
pub(crate) use progress::BadLog;
pub(crate) use replay::{Replayed, replay_to};
pub(crate) use seating::Seating;
pub(crate) use terms::{Side, StartPosition, Terms};
