//! Games from the first move to the last.

use std::thread;

use serde_json::json;

use crate::support::{
    Server, Terminal, assert_has, assert_says, items, number, play_move, play_out, play_some,
    replayed, rng, text,
};

/// Answers each prompt with its first move, as a shell script would, and counts them.
fn play_by_the_prompts(terminal: &mut Terminal) -> usize {
    let mut moves = 0;
    loop {
        let line = terminal.line();
        if let Some(legal) = line.strip_prefix("Your move (") {
            terminal.send(legal.split([' ', ')']).next().unwrap());
            moves += 1;
        } else if line.starts_with("Game over") {
            return moves;
        }
    }
}

#[test]
fn two_people_type_nothing_but_pit_numbers() {
    let server = Server::pairing("");
    let mut people = [server.dial(), server.dial()];
    let moves: usize = thread::scope(|scope| {
        let games = people.each_mut().map(|person| scope.spawn(|| play_by_the_prompts(person)));
        games.map(|game| game.join().unwrap()).iter().sum()
    });
    for person in &mut people {
        person.drain();
        assert_eq!((person.count("Error"), person.count("Game over")), (0, 1));
        let rows = person.seen.iter().filter(|line| line.contains("]["));
        assert_eq!(rows.count(), 2 * (moves + 1), "a board at the start and after each move");
    }
    assert_says(people[0].seen.join("\n"), "Game over: Guest2 won, 36 to 12.");
    assert_says(people[1].seen.join("\n"), "Game over: you won, 36 to 12.");
}

#[test]
fn a_state_tells_each_reader_what_is_theirs() {
    let server = Server::lobby("");
    let [south, north] = server.table("kalah:seeds=4,pits=6");
    let spectator = server.watch(&south);
    let mut table = [south, north, spectator];
    assert_has!(table[1].start, {"game": "kalah", "players": ["Guest1", "Guest2"], "seat": 1});
    assert_has!(table[2].start, {"id": table[0].id(), "seat": null, "token": null});
    assert_has!(table[0].state, {"ply": 0, "last": null, "clocks": null, "to_move": [0]});
    play_move(&mut table, 0, "S3");
    for reader in &table {
        assert_has!(reader.state, {
            "position": {
                "south": [4, 4, 0, 5, 5, 5], "north": [4, 4, 4, 4, 4, 4],
                "stores": [1, 0], "turn": "south",
            },
            "to_move": [0],
            "last": {"seat": 0, "move": "3"},
        });
    }
    assert_eq!(table[0].legal(), ["1", "2", "4", "5", "6"]);
    table[1..].iter().for_each(|other| assert_has!(other.state, {"legal": [], "ask": null}));
}

#[test]
fn two_programs_play_to_the_end() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("");
    let over = play_out(&mut table, &mut rng(1));
    let score: Vec<_> = items(&over["score"]).iter().map(number).collect();
    let winners: Vec<_> = (0..2).filter(|&seat| score[seat] > 24).collect();
    assert_eq!(score[0] + score[1], 48);
    assert_has!(over, {"id": table[0].id(), "winners": winners});
    assert_has!(table[0].state["position"], {"stores": score, "turn": null});
    table[0].refused("1", "not_playing");
}

#[test]
fn many_games_at_once_stay_apart() {
    let server = Server::lobby("--threads 3");
    let tables: Vec<_> = (0..40).map(|_| server.table::<2>("")).collect();
    thread::scope(|scope| {
        for (seed, mut table) in (0..).zip(tables) {
            scope.spawn(move || {
                play_out(&mut table, &mut rng(seed));
                let id = table[0].id();
                let lines = table.iter().flat_map(|player| &player.terminal.seen);
                assert!(lines.filter(|line| line.contains(r#""id":"#)).all(|l| l.contains(&id)));
            });
        }
    });
    let mut reader = server.program();
    assert_eq!(items(&reader.query("history")["games"]).len(), 20);
    assert_eq!(reader.query("tables")["total"], 0);
}

#[test]
fn the_record_of_every_game_replays_to_its_position() {
    let server = Server::lobby("");
    let games = server.program().query("games");
    let rng = &mut rng(2);
    for name in items(&games["games"]).iter().map(|game| text(&game["name"])) {
        let mut table = server.table::<2>(&name);
        play_some(&mut table, 40, rng);
        if table[0].over.is_null() {
            table[0].run("resign");
        }
        let position = server.resume(&table[0].token()).state["position"].clone();
        let last = replayed(&table[1].record()).pop().unwrap();
        let shared = ["south", "north", "stores", "rows", "heads"];
        let [replayed, played] = [&last["position"], &position].map(|p| shared.map(|key| &p[key]));
        assert_eq!(replayed, played, "{name}");
    }
}

#[test]
fn players_keep_their_seats_after_a_swap() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("kalah:pie=on");
    table[0].run("1");
    assert!(items(&table[1].next("state")["legal"]).contains(&json!("swap")));
    table[1].run("SWAP");
    assert_has!(table[1].state, {"to_move": [0], "last": {"seat": 1, "move": "swap"}});
    assert_has!(table[1].state["position"], {"swapped": true, "turn": "north"});
}
