//! A stored game as it stood after one of its moves, for one reader.

use super::Terms;
use super::log::{self, Entry};
use super::progress::BadLog;
use crate::games::{Played, Seat, View};

/// How many moves before the one asked for are reported with it.
const RECENT_MOVES: u32 = 40;

pub(crate) struct Replayed {
    pub(crate) view: View,
    pub(crate) ply: u32,
    /// How many moves the game has.
    pub(crate) plies: u32,
    /// The next ply that is no secret choice, or else the last. `None` at the end.
    pub(crate) next: Option<u32>,
    /// The latest moves that are no secret, each with its ply.
    pub(crate) recent: Vec<(u32, Played)>,
}

/// Plays up to `ply` and any deal that follows it. A `ply` past the end means the end.
pub(crate) fn replay_to(
    terms: &Terms,
    log: &[Entry],
    reader: Option<Seat>,
    ply: u32,
) -> Result<Replayed, BadLog> {
    let entries = log::not_undone(log);
    let plies = entries.iter().filter(|(_, entry)| matches!(entry, Entry::Move(..))).count() as u32;
    let (ply, mut game) = (ply.min(plies), terms.first_position());
    let (mut at, mut view, mut recent) = (0, None, Vec::new());
    for (index, entry) in entries {
        let refused = |refusal| BadLog { index, refusal };
        match entry {
            Entry::Deal(word) => game.deal(word).map_err(refused)?,
            Entry::Move(seat, word, _) => {
                if at == ply {
                    view = Some(game.view(reader));
                }
                let played = game.play(*seat, word).map_err(refused)?;
                at += 1;
                match played.story.is_secret() {
                    false if at > ply => break,
                    false if at + RECENT_MOVES > ply => recent.push((at, played)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    let view = view.unwrap_or_else(|| game.view(reader));
    Ok(Replayed { view, ply, plies, next: (at > ply).then_some(at), recent })
}
