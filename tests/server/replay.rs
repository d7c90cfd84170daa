//! `replay`: a stored game as it stood after each move.

use serde_json::{Value, json};

use crate::support::{
    Program, Server, assert_has, assert_says, items, number, play_move, play_out, play_some, rng,
    text,
};

const CARDS: &str = "nimmt:players=3";

fn story(replay: &Value) -> Vec<String> {
    items(&replay["story"]).iter().map(|told| text(&told["move"])).collect()
}

#[test]
fn every_game_replays_as_it_was_shown() {
    let server = Server::lobby("--seed 1");
    for game in items(&server.program().query("games")["games"]) {
        let mut table = server.full_table(&text(&game["name"]));
        table.push(server.watch(&table[0]));
        for reader in &mut table {
            reader.run("mode json detail");
            reader.run("board");
        }

        let (mut shown, rng) = (Vec::new(), &mut rng(4));
        while shown.len() < 30 && table[0].over.is_null() {
            shown.push(table.iter().map(|reader| reader.state.clone()).collect::<Vec<_>>());
            play_some(&mut table, 1, rng);
        }
        for (ply, states) in shown.iter().enumerate() {
            for (reader, state) in table.iter_mut().zip(states) {
                assert_has!(reader.query(&format!("replay {ply}")), {
                    "ply": ply, "plies": shown.len(), "seat": reader.start["seat"],
                    "reached": state["position"], "to_move": state["to_move"],
                    "layout": state["layout"], "steps": state["steps"],
                });
            }
        }
    }
}

#[test]
fn a_move_that_was_taken_back_is_left_out() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("oware");
    play_move(&mut table, 0, "1");
    play_move(&mut table, 1, "2");
    table[1].run("undo");
    table[0].run("undo");
    table[1].run("3");
    let replay = table[1].query("replay");
    assert_has!(replay, {"ply": 2, "plies": 2, "previous": 1, "next": null});
    assert_eq!(replay["reached"], table[1].state["position"]);
    assert_eq!(story(&replay), ["1", "3"]);
}

#[test]
fn a_finished_game_has_its_result_and_its_last_40_moves() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("toguz");
    let (over, plies) = (play_out(&mut table, &mut rng(5)), table[0].ply());
    let mut stranger = server.program();
    let end = stranger.query(&format!("replay {} 1000000", table[0].id()));
    assert_has!(end, {"ply": plies, "to_move": [], "seat": null, "winners": over["winners"]});
    assert_eq!((story(&end).len(), number(&end["story"][0]["ply"])), (40, plies - 39));
    let start = stranger.query(&format!("replay {} 0", table[1].token()));
    assert_has!(start, {"previous": null, "next": 1, "story": [], "steps": [], "seat": 1});
}

#[test]
fn stepping_passes_over_secret_choices() {
    let server = Server::lobby("--seed 1");
    let mut table = server.table::<3>(CARDS);
    play_some(&mut table, 4, &mut rng(6));
    let mut spectator = server.watch(&table[0]);
    for (ply, previous, next) in [(0, None, 3), (1, Some(0), 3), (2, Some(0), 3), (3, Some(0), 4)] {
        let replay = spectator.query(&format!("replay {ply}"));
        assert_has!(replay, {"previous": previous, "next": next});
    }
}

/// Seat 0 chooses its nth card. Returns all that `replay` then shows, first to seat 0 and then to
/// a rival, a spectator and a player from another game.
fn replays_after_choosing(nth: usize, mode: &str) -> Vec<String> {
    let server = Server::lobby("--seed 1");
    let [mut keeper, rival, _third] = server.table(CARDS);
    keeper.run(&keeper.legal()[nth]);
    let (id, spectator, outsider) = (keeper.id(), server.watch(&keeper), server.after("bot"));
    let pry = |reader: &mut Program| {
        reader.drain();
        reader.send(&format!("mode {mode}\n#ready"));
        while !reader.terminal.line().contains("ready") {}
        reader.terminal.seen.clear();
        reader.send(&format!("replay {id} 0\nreplay {id} 1\nreplay {id}\n#done"));
        while !reader.terminal.line().contains("done") {}
        reader.terminal.seen.join("\n").replace(&id, "")
    };
    // All stay connected, or news of one who goes would reach the others.
    [keeper, rival, spectator, outsider].iter_mut().map(pry).collect()
}

#[test]
fn a_chosen_card_shows_only_to_its_own_seat() {
    for mode in ["text", "json"] {
        let [lowest, highest] = [0, 9].map(|nth| replays_after_choosing(nth, mode));
        assert_ne!(lowest[0], highest[0]);
        assert_eq!(lowest[1..], highest[1..]);
    }
}

#[test]
fn an_id_shows_no_hand_but_the_readers_own() {
    let server = Server::lobby("");
    let [first, mut second, _third] = server.table(CARDS);
    let hand = |reader: &mut Program, key: String| {
        reader.query(&format!("replay {key}"))["layout"]["hand"].clone()
    };
    let hands = [first.token(), second.token()].map(|token| hand(&mut server.program(), token));
    assert!(items(&hands[0]).len() == 10 && hands[0] != hands[1]);
    assert_eq!(hand(&mut second, first.id()), hands[1]);
    assert_eq!(hand(&mut server.after(&format!("bot {CARDS}")), first.id()), json!([]));
}

#[test]
fn a_person_is_told_how_to_step_on() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("oware");
    play_some(&mut table, 2, &mut rng(7));
    table[1].run("resign");
    let (id, mut person) = (table[0].id(), server.terminal());
    let middle = person.run(&format!("replay {id} 1"));
    for phrase in ["after move 1 of 2", "[ 0]", "Guest1 sowed", &format!("type: replay {id} 2")] {
        assert_says(&middle, phrase);
    }
    assert_says(person.run(&format!("replay {id}")), "Result: Guest1 won (resigned).");
}

#[test]
fn bad_arguments_are_refused_and_wrong_keys_are_counted() {
    let server = Server::lobby("");
    let (id, mut guesser) = (server.after_a_move().id(), server.program());
    for arguments in ["", "3", &format!("{id} x"), &format!("{id} -1"), &format!("{id} 1 2")] {
        guesser.refused(&format!("replay {arguments}"), "bad_argument");
    }
    let token = text(&server.program().run("host keep").one("hosted")["token"]);
    assert_says(guesser.refused(&format!("replay {token}"), "not_playing"), "started");
    (0..10).for_each(|_| drop(guesser.refused("replay abcde-fghjk-23456", "not_found")));
    guesser.refused(&format!("replay {id}"), "too_many_guesses");
}
