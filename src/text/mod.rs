//! Renders events: as boards and sentences for people, and as wire types for programs.

pub(crate) mod drawing;
mod events;
mod json;
mod lists;
mod page;
mod sentences;
mod style;
mod table;

pub(crate) use style::Style;
pub(crate) use table::write_prompt;
