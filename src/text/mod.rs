//! Renders events: as boards and sentences for people, and as wire types for programs.

pub(crate) mod club;
mod columns;
pub(crate) mod drawing;
mod help;
mod json;
pub(crate) mod lesson;
mod lists;
mod messages;
pub(crate) mod names;
mod page;
mod plot;
mod qr;
mod replay;
pub(crate) mod result;
mod review;
mod sentences;
pub(crate) mod standings;
mod style;
mod table;
pub(crate) mod terms;
pub(crate) mod tournament;
mod wrapping;

pub(crate) use help::{games, help, rules, variant};
pub(crate) use json::table_message;
pub(crate) use lists::standing;
pub(crate) use messages::{muted_list, write_greeting};
pub(crate) use qr::{qr, qr_lines};
pub(crate) use replay::replay;
pub(crate) use review::{report, review};
pub(crate) use style::{Style, as_text};
pub(crate) use terms::title;
