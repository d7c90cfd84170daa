//! Playing games without knowing their rules.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::{Program, client, items};

pub(crate) type GameRng = rand::rngs::ChaCha8Rng;

pub(crate) fn rng(seed: u64) -> GameRng {
    GameRng::seed_from_u64(seed)
}

/// Plays one move, and checks that it sends everyone one state.
#[track_caller]
pub(crate) fn play_move(table: &mut [Program], mover: usize, word: &str) {
    let (ply, ask) = (table[mover].ply(), table[mover].state["ask"].clone());
    table[mover].run(&format!("move {word} @{ask}")).one("state");
    for (index, reader) in table.iter_mut().enumerate() {
        if index != mover {
            reader.next("state");
        }
        assert_eq!(reader.ply(), ply + 1);
        if items(&reader.state["to_move"]).is_empty() && index != mover {
            assert_eq!(reader.event()["event"], "over");
        }
    }
}

/// Plays so many random moves, or fewer if nobody here is to move. Spectators may be included.
#[track_caller]
pub(crate) fn play_some(table: &mut [Program], moves: usize, rng: &mut GameRng) {
    for _ in 0..moves {
        let Some(mover) = table.iter().position(Program::is_asked) else { return };
        let word = table[mover].legal().choose(rng).unwrap().clone();
        play_move(table, mover, &word);
    }
}

/// Plays at random to the end, and returns the `over` that everyone got.
#[track_caller]
pub(crate) fn play_out(table: &mut [Program], rng: &mut GameRng) -> Value {
    play_some(table, 20_000, rng);
    let over = table[0].over.clone();
    assert_eq!(over["reason"], "rules");
    // In detail mode each reader is told it in their own words.
    let facts = |over: &Value| {
        let mut facts = over.clone();
        facts["text"].take();
        facts
    };
    table.iter().for_each(|reader| assert_eq!(facts(&reader.over), facts(&over)));
    over
}

impl Program {
    /// Reads on until it owes a move or the game is over, and says whether it owes one.
    #[track_caller]
    pub(crate) fn await_turn(&mut self) -> bool {
        while !self.is_asked() && self.over.is_null() {
            self.event();
        }
        self.is_asked()
    }

    /// Reads on, without moving, until the game is over.
    #[track_caller]
    pub(crate) fn await_end(&mut self) {
        while self.over.is_null() {
            self.event();
        }
    }

    #[track_caller]
    pub(crate) fn move_at_random(&mut self, rng: &mut GameRng) {
        let word = self.legal().choose(rng).unwrap().clone();
        self.run(&format!("move {word} @{}", self.state["ask"]));
    }

    /// Plays its own seat at random, whoever plays the others, and returns the `over`.
    #[track_caller]
    pub(crate) fn play_to_the_end(&mut self, rng: &mut GameRng) -> Value {
        while self.await_turn() {
            self.move_at_random(rng);
        }
        self.over.clone()
    }
}

/// The lines that `mancala replay --json` prints for a record.
#[track_caller]
pub(crate) fn replayed(record: &str) -> Vec<Value> {
    let printed = client::printed(&["replay", "--json", "--file", "-"], record);
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
