//! What the client keeps on disk between runs. Its text is cleaned as it is read.

use serde::{Deserialize, Deserializer, Serialize};

use crate::games::clean;
use crate::protocol::{MAX_TOKENS, Secret};
use crate::table::Token;

/// Resumes a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    #[serde(deserialize_with = "cleaned")]
    pub(crate) token: String,
    /// As in "Kalah against Ben".
    #[serde(rename = "about", deserialize_with = "cleaned")]
    pub(crate) description: String,
    /// Whether the game was slow, paused or kept, so that leaving it was no accident.
    #[serde(default, rename = "kept")]
    pub(crate) is_kept: bool,
}

/// Returns a guest to a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedPlace {
    #[serde(deserialize_with = "cleaned")]
    pub(crate) code: String,
    #[serde(deserialize_with = "cleaned")]
    pub(crate) token: String,
    /// The user's name in it.
    #[serde(deserialize_with = "cleaned")]
    pub(crate) name: String,
    /// Whether it has a clock of minutes and the user is not out, so that it cannot wait.
    #[serde(rename = "live")]
    pub(crate) is_live: bool,
}

/// Stands in for a password.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedLogin {
    #[serde(deserialize_with = "cleaned")]
    pub(crate) name: String,
    #[serde(deserialize_with = "cleaned_secret")]
    pub(crate) key: Secret,
}

/// A saved file's text is shown and sent, so it must neither steer a terminal nor end a line.
fn cleaned<'de, D: Deserializer<'de>>(saved: D) -> Result<String, D::Error> {
    String::deserialize(saved).map(|text| clean(&text))
}

fn cleaned_secret<'de, D: Deserializer<'de>>(saved: D) -> Result<Secret, D::Error> {
    cleaned(saved).map(|text| Secret(text.into()))
}

/// The commands that ask where these tokens' games and tournaments stand.
pub(crate) fn mine_commands<'a>(tokens: impl Iterator<Item = &'a String>) -> Vec<String> {
    let tokens: Vec<_> = tokens.filter_map(|token| Token::parse(token)).collect();
    let command =
        |tokens: &[Token]| tokens.iter().fold("mine".into(), |line, it| format!("{line} {it}"));
    let commands = tokens.chunks(MAX_TOKENS).map(command);
    commands.chain(tokens.is_empty().then(|| command(&[]))).collect()
}
