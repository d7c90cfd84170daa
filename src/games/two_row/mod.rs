//! Mancala on one ring of pits that both players sow: two rows, or two rows folded into three.
//!
//! One engine plays every such game, driven by a [`RuleSet`](rule_set::RuleSet) that `reading`
//! makes from a variant file's keys. A move passes through `legality` (which pits may be chosen),
//! `sowing` (laps and captures) and `turn` (passes and endings), and then `round` if it ends one.
//! These work on a `Copy` position and know nothing of earlier ones; `history` watches for cycles.
//! None of them knows a game by name.

mod cell;
mod deal;
mod description;
mod engine_api;
mod event;
mod fen;
mod game;
mod history;
mod json;
mod legality;
mod narration;
mod notation;
mod position;
mod reading;
mod ring;
mod round;
mod rule_set;
mod scene;
mod setup;
mod shape;
mod shortcuts;
mod sowing;
mod sown;
mod story;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use game::TwoRow;
pub(crate) use position::Position;
pub(super) use rule_set::Notation;
pub(super) use setup::setup;
pub(super) use sown::Sown;
