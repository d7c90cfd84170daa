//! One game being played: seats, clocks, offers and absence, as a state machine without I/O.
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
mod progress;

pub(crate) use clock::{Millis, TimeControl};
pub(crate) use denied::Denied;
pub(crate) use header::{Header, Player, Serial};
pub(crate) use keys::{Code, GameId, Token};
pub(crate) use log::{Entry, ending_of, has_moves, record_of};
pub(crate) use machine::{BotTurn, Table, TableConfig};
pub(crate) use name::Name;
pub(crate) use notice::{Ask, Cause, Notice, NoticeKind, OfferKind, OfferStatus, State};
pub(crate) use progress::BadLog;
