//! Games from diagrams and back, for the tests of each variant.

use serde_json::{Value, json};

use crate::games::scene::Scene;
use crate::games::{Game, SeatNames};

pub(super) fn start(spec: &str) -> Game {
    Game::new(spec.parse().unwrap())
}

/// A position from rows as south sees them, `b / a / A / B`, with south to move.
/// A dash is an empty row of eight.
pub(super) fn json_of(diagram: &str, extra: Value) -> Value {
    let read = |row: &str| match row.trim() {
        "-" => vec![0; 8],
        row => row.split(' ').map(|seeds| seeds.parse::<u32>().unwrap()).collect(),
    };
    let mut rows: Vec<Vec<u32>> = diagram.split('/').map(read).collect();
    rows[..2].iter_mut().for_each(|row| row.reverse());
    let mut position = json!({
        "south": {"front": rows[2], "back": rows[3]},
        "north": {"front": rows[1], "back": rows[0]},
        "turn": "south",
    });
    for (key, value) in extra.as_object().unwrap() {
        position[key] = value.clone();
    }
    position
}

pub(super) fn load(spec: &str, diagram: &str, extra: Value) -> Game {
    Game::from_position(spec.parse().unwrap(), &json_of(diagram, extra)).unwrap()
}

pub(super) fn is_loadable(spec: &str, diagram: &str, extra: Value) -> bool {
    Game::from_position(spec.parse().unwrap(), &json_of(diagram, extra)).is_ok()
}

pub(super) fn diagram(game: &Game) -> String {
    let Scene::Pits(board) = game.scene() else { panic!("not a board") };
    let rows = board.rows.iter().map(|row| {
        let counts: Vec<String> = row.pits.iter().map(|pit| pit.seeds.to_string()).collect();
        if row.pits.iter().all(|pit| pit.seeds == 0) { "-".into() } else { counts.join(" ") }
    });
    rows.collect::<Vec<String>>().join(" / ")
}

pub(super) fn position(game: &Game) -> Value {
    serde_json::from_str(game.position().get()).unwrap()
}

/// Plays the words, and returns what a spectator is told of the last.
pub(super) fn play(game: &mut Game, words: &str) -> String {
    let mut told = String::new();
    for word in words.split_whitespace() {
        let seat = game.to_move().first().expect("the game is still on");
        let played = game.play(seat, word).unwrap_or_else(|why| panic!("{word}: {why}"));
        told = played.story.tell(&SeatNames { reader: None, by_seat: &["South", "North"] });
    }
    told
}

pub(super) fn after(game: &Game, words: &str) -> Game {
    let mut game = game.clone();
    play(&mut game, words);
    game
}

pub(super) fn legal(game: &Game) -> String {
    let words: Vec<_> = game.to_move().iter().flat_map(|seat| game.legal(seat)).collect();
    words.join(" ")
}

/// The listed form of a word, or why it is refused.
pub(super) fn answer(game: &Game, typed: &str) -> String {
    match game.clone().play(game.to_move().first().unwrap(), typed) {
        Ok(played) => played.word.into(),
        Err(refusal) => refusal.0,
    }
}

pub(super) fn winners(game: &Game) -> Option<Vec<usize>> {
    Some(game.outcome()?.winners.iter().map(|seat| seat.index()).collect())
}
