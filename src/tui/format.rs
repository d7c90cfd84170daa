//! Commands of the protocol, as the client writes them.

use crate::engine::Level;
use crate::games::GameSpec;
use crate::table::TimeControl;

/// `play`, `host` or `bot`, with its terms.
pub(crate) fn game_command(
    verb: &str,
    game: Option<GameSpec>,
    level: Option<Level>,
    clock: Option<TimeControl>,
) -> String {
    let terms = [
        game.map(|game| game.to_string()),
        level.map(|level| level.to_string()),
        clock.map(|clock| clock.to_string()),
    ];
    terms.into_iter().flatten().fold(verb.into(), |line, term| format!("{line} {term}"))
}
