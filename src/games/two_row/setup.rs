//! From a variant file's keys to a game.

use std::sync::Arc;

use serde_json::Value;

use super::game::TwoRow;
use super::position::Position;
use super::rule_set::{Notation, RuleSet, Whose};
use super::{description, fen, json, reading};
use crate::games::keys::Keys;
use crate::games::setup::{Description, Setup, SetupResult};
use crate::games::{BadPosition, Rules};

pub(in crate::games) fn setup(keys: &Keys<'_>, is_folded: bool) -> SetupResult {
    let rules = Arc::new(reading::rule_set(keys, is_folded)?);
    let is_on = TwoRow::new(Arc::clone(&rules), Position::initial(&rules)).is_in_first_round();
    let why = "The game is over before its first move. Check seeds, [choice] and [ending], and \
               that a first move can come to an end.";
    keys.ensure(is_on, &["seeds", "north_seeds", "choice", "ending"], why)?;
    Ok(Box::new(rules))
}

impl Setup for Arc<RuleSet> {
    fn start(&self) -> Box<dyn Rules> {
        let game = TwoRow::new(Arc::clone(self), Position::initial(self));
        Box::new(TwoRow { awaits_deal: self.start.is_random, ..game })
    }

    fn load(&self, position: &Value) -> Result<Box<dyn Rules>, BadPosition> {
        Ok(Box::new(TwoRow::new(Arc::clone(self), json::read(self, position)?)))
    }

    fn typing_advice(&self) -> String {
        let RuleSet { shape, notation, choice, .. } = &**self;
        let (what, example) = match (shape.is_folded, choice.row == Whose::Own, notation) {
            (true, true, _) => ("name", "B2"),
            (true, false, _) => ("name", "SB2 or NB2"),
            (_, false, Notation::Grid) => ("name", "R2P3"),
            (_, false, _) => ("name", "S3 or N3"),
            _ if self.sows_both_ways() => ("number", "3"),
            _ => return "To move, type a pit's number.".into(),
        };
        if !self.sows_both_ways() {
            return format!("To move, type a pit's {what}, such as {example}.");
        }
        let example = example.split(' ').next().unwrap_or_default();
        format!("To move, type a pit's {what} and L (clockwise) or R (anticlockwise): {example}R.")
    }

    fn describe(&self) -> Option<Description> {
        Some(description::describe(self))
    }

    fn has_pie_rule(&self) -> bool {
        self.pie
    }

    fn read_fen(&self, fen: &str) -> Option<Value> {
        fen::read(fen)
    }
}
