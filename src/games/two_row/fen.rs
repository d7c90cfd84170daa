//! Positions as other programs' `FEN` tags have them.

use serde_json::{Value, json};

use super::position::Position;
use crate::games::scene::Side;

/// Turns either form, in upper case, into the protocol's JSON.
pub(super) fn read(fen: &str) -> Option<Value> {
    if fen.contains('/') { read_ranks(fen) } else { read_hyphens(fen) }
}

impl Position {
    /// OGN's form: south's pits, north's pits, both stores and the mover. `None` at the end.
    pub(in crate::games) fn hyphen_fen(&self) -> Option<String> {
        let pits = Side::BOTH.into_iter().flat_map(|side| self.row(side));
        let counts: String = pits.chain(self.stores()).map(|seeds| format!("{seeds}-")).collect();
        Some(format!("{counts}{}", letter(self.turn()?)))
    }

    /// PlayStrategy's form: both rows as south sees them, both stores, the mover and a move number.
    pub(in crate::games) fn rank_fen(&self) -> Option<String> {
        let rank = |side: Side| {
            let tuzdyk = self.tuzdyk(side.other());
            let item = |(number, seeds)| match seeds {
                _ if tuzdyk == Some(number) => Some("t".to_owned()),
                0 => None,
                _ => Some(format!("{seeds}S")),
            };
            let mut items: Vec<_> = (1..).zip(self.row(side)).map(item).collect();
            if side == Side::North {
                items.reverse();
            }
            let runs = items.chunk_by(|a, b| a.is_none() && b.is_none());
            let runs = runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string()));
            runs.collect::<Vec<_>>().join(",")
        };
        let ([south, north], turn) = (self.stores(), letter(self.turn()?));
        Some(format!("{}/{} {south} {north} {turn} 1", rank(Side::North), rank(Side::South)))
    }
}

fn read_hyphens(fen: &str) -> Option<Value> {
    let (counts, turn) = fen.trim().rsplit_once('-')?;
    let turn = side(turn)?;
    let counts: Vec<u16> = counts.split('-').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let (pits, stores) = counts.split_last_chunk::<2>()?;
    let (south, north) = pits.split_at(pits.len() / 2);
    (!south.is_empty() && south.len() == north.len())
        .then(|| json!({"south": south, "north": north, "stores": stores, "turn": turn}))
}

fn read_ranks(fen: &str) -> Option<Value> {
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let ([ranks, south, north, turn] | [ranks, south, north, turn, _]) = fields[..] else {
        return None;
    };
    let stores: [u16; 2] = [south.parse().ok()?, north.parse().ok()?];
    let (north, south) = ranks.split_once('/')?;
    let (south, in_south) = read_rank(south.split(','))?;
    let (north, in_north) = read_rank(north.rsplit(','))?;
    let mut json = json!({"south": south, "north": north, "stores": stores, "turn": side(turn)?});
    if in_south.or(in_north).is_some() {
        json["tuzdyk"] = json!([in_north, in_south]);
    }
    Some(json)
}

/// A row's seeds, and the number of the tuzdyk in it. A bare digit counts empty pits.
fn read_rank<'a>(items: impl Iterator<Item = &'a str>) -> Option<(Vec<u16>, Option<usize>)> {
    let (mut pits, mut tuzdyk) = (Vec::new(), None);
    for item in items {
        match item.as_bytes() {
            b"T" if tuzdyk.is_none() => {
                pits.push(0);
                tuzdyk = Some(pits.len());
            }
            &[digit @ b'1'..=b'9'] => pits.resize(pits.len() + usize::from(digit - b'0'), 0),
            _ => pits.push(item.strip_suffix('S')?.parse().ok()?),
        }
    }
    Some((pits, tuzdyk))
}

fn letter(side: Side) -> &'static str {
    ["S", "N"][side.index()]
}

fn side(text: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| letter(side).eq_ignore_ascii_case(text))
}
