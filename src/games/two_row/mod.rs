//! Mancala on two rows: one engine, driven by a [`RuleSet`](rule_set::RuleSet) for each game.
//!
//! A move passes through `legality` (which pits may be chosen), `sowing` (laps and captures) and
//! `turn` (passes, endings and new rounds). All three work on a `Copy` position and know nothing
//! of earlier ones; `history` watches for cycles. None of them knows a game by name.

mod cell;
mod engine_api;
mod entries;
mod event;
mod game;
mod history;
mod json;
mod legality;
mod narration;
mod notation;
mod position;
mod rule_set;
mod scene;
mod setup;
mod sowing;
mod story;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use engine_api::Family;
pub(super) use entries::ENTRIES;
pub(crate) use game::TwoRow;
pub(crate) use position::Position;
