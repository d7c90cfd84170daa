//! What the reader knows about a file besides its bytes.

use serde_json::Value;

use crate::games::GameSpec;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions<'a> {
    /// The game, for a file that names none. A file that names another is refused.
    pub(crate) game: Option<&'a GameSpec>,
    /// The first position, for a file that gives none. A file that gives another is refused.
    pub(crate) position: Option<&'a Value>,
    /// Its ending picks the game if nothing else does.
    pub(crate) file_name: Option<&'a str>,
    /// What the user names a game with, such as `--game`. Without it, messages suggest a tag.
    pub(crate) game_flag: Option<&'a str>,
    /// Refuses a record whose own rules are those of no game in the catalogue.
    pub(crate) catalogue_only: bool,
}
