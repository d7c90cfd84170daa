//! The errors that the offline commands share.

use std::fmt::Display;

use anyhow::anyhow;
use rand::SeedableRng;

use crate::games::GameRng;
use crate::games::record::Record;
use crate::text::drawing;

/// An error wrapped to the screen's width, allowing for the `mancala: ` prefix.
pub(crate) fn wrapped_error(error: impl Display) -> anyhow::Error {
    const NAME: &str = "mancala: ";
    let text = drawing::wrap(&format!("{NAME}{error}")).join("\n");
    anyhow!("{}", text.strip_prefix(NAME.trim_end()).unwrap_or(&text).trim_start())
}

/// Refuses a game with a random start that the record does not give.
pub(super) fn check_dealt(record: &Record) -> Result<(), String> {
    let mut rng = GameRng::seed_from_u64(0);
    let undealt = record.replay().ok().filter(|replay| !replay.game().has_secrets());
    let Some(example) = undealt.and_then(|replay| replay.game().draw(&mut rng)) else {
        return Ok(());
    };
    let advice = format!("Give --position, or before the moves a word such as {example}");
    Err(format!("{} starts at random. {advice}", record.spec))
}
