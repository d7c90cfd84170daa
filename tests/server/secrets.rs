//! Cards and tokens reach nobody but their owners.

use std::fs;

use serde_json::json;

use crate::support::{Program, Server, command, items, play_some, replayed, rng, text};

const GAME: &str = "nimmt:players=3";
const MODES: [&str; 3] = ["text", "json", "json detail"];

/// Seat 0 chooses its nth card. Returns all that seat 1 and a spectator hear in a mode, however
/// they pry, with the keys blanked.
fn overheard(server: &Server, table: [Program; 3], nth: usize, mode: &str) -> Vec<String> {
    let [mut keeper, rival, mut third] = table;
    let (keys, own) = ([rival.id(), rival.token()], rival.legal());
    let mut readers = [rival, server.watch(&keeper)].map(|mut reader| {
        reader.drain();
        reader.terminal.seen.clear();
        reader.send(&format!("mode {mode}\n#ready"));
        while !reader.terminal.line().contains("ready") {}
        reader.terminal
    });
    let card = keeper.legal().swap_remove(nth);
    keeper.run(&card);
    keeper.refused(&card, "not_your_turn");
    third.run(&third.legal()[0]);

    let probes = (1..=104).map(|card| card.to_string()).filter(|card| !own.contains(card));
    let probes = probes.collect::<Vec<_>>().join("\n");
    let heard = readers.iter_mut().flat_map(|reader| {
        reader.send(&format!("board\nmoves\nrecord\nundo\nrow1\ntables\n{probes}\n#done"));
        while !reader.line().contains("done") {}
        reader.seen.iter().map(|line| line.replace(&keys[0], "").replace(&keys[1], ""))
    });
    heard.collect()
}

#[test]
fn games_that_differ_in_a_chosen_card_send_the_others_identical_bytes() {
    for mode in MODES {
        let [lowest, highest] = [0, 9].map(|nth| {
            let server = Server::lobby("--seed 1");
            overheard(&server, server.table(GAME), nth, mode)
        });
        assert!(lowest.len() > 200);
        assert_eq!(lowest, highest);
    }
}

#[test]
fn games_that_differ_in_a_whole_hand_send_the_others_identical_bytes() {
    for mode in MODES {
        let [dealt, exchanged] = [false, true].map(|exchanges| {
            let folder = tempfile::tempdir().unwrap();
            let table = Server::storing(&folder, "--seed 1").table::<3>(GAME);
            if exchanges {
                exchange_the_first_hand(&folder.path().join("games.db"), &table);
            }
            let server = Server::storing(&folder, "");
            let back = table.each_ref().map(|player| server.resume(&player.token()));
            assert_eq!(back[0].legal() != table[0].legal(), exchanges);
            overheard(&server, back, 0, mode)
        });
        assert_eq!(dealt, exchanged);
    }
}

/// Gives seat 0 ten cards that nobody was dealt.
fn exchange_the_first_hand(database: &std::path::Path, table: &[Program; 3]) {
    let rows = items(&table[0].state["position"]["rows"]).iter().map(|row| row[0].to_string());
    let dealt: Vec<_> = table.iter().flat_map(Program::legal).chain(rows).collect();
    let unseen = (1..=104).map(|card| card.to_string()).filter(|card| !dealt.contains(card));
    let hands = (table[0].legal().join("."), unseen.take(10).collect::<Vec<_>>().join("."));
    let database = rusqlite::Connection::open(database).unwrap();
    database.execute("UPDATE entries SET entry = replace(entry, ?, ?)", hands).unwrap();
}

#[test]
fn a_chosen_card_shows_only_at_the_reveal() {
    let server = Server::lobby("");
    let [mut first, mut second] = server.table("nimmt");
    let mut spectator = server.watch(&first);
    assert_eq!(spectator.state["position"]["hand"], json!([]));
    let cards = [&first, &second].map(|player| player.state["position"]["hand"][9].clone());
    first.run(&cards[0].to_string());
    assert_eq!(first.state["position"]["chosen"], cards[0]);
    for other in [&mut second, &mut spectator] {
        let before = other.state["position"].clone();
        assert_eq!(other.next("state")["last"], json!({"seat": 0, "move": null}));
        assert_eq!(other.state["position"], before);
    }
    second.run(&cards[1].to_string());
    assert_eq!(spectator.next("state")["position"]["shown"], json!(cards));
}

#[test]
fn a_hint_names_no_card_of_another_hand() {
    let server = Server::lobby("--seed 1");
    let [mut first, mut second] = server.table("nimmt");
    let hidden = first.legal();
    first.run(&hidden[9]);
    let hint = second.query("hint");
    assert!(second.legal().contains(&text(&hint["move"])));
    // A small number may be a row or a count of heads.
    let reason = text(&hint["reason"]);
    let words: Vec<_> = reason.split(' ').map(|word| word.trim_end_matches(['.', ','])).collect();
    assert!(!hidden[5..].iter().any(|card| words.contains(&card.as_str())), "{reason}");
    assert_eq!(first.next("hinted"), json!({"event": "hinted", "seat": 1}));
}

#[test]
fn the_record_of_a_running_game_stops_before_the_current_deal() {
    let server = Server::lobby("");
    let (mut table, rng) = (server.table::<2>("nimmt:deals=3"), &mut rng(12));
    while table[0].state["position"]["deal"] == 1 {
        assert!(!table[0].record().contains("deal:"));
        play_some(&mut table, 1, rng);
    }
    let first_deal = table[0].record();
    assert_eq!(first_deal.matches("deal:").count(), 3, "two hands and the rows");
    assert_eq!(
        replayed(&first_deal).pop().unwrap()["position"]["heads"],
        table[0].state["position"]["heads"]
    );
    play_some(&mut table, 5, rng);
    assert_eq!(table[0].record(), first_deal);
    table[0].run("resign");
    assert_eq!(table[0].record().matches("deal:").count(), 6);
}

#[test]
fn a_token_is_in_no_file_no_log_and_nobody_elses_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("--lobby --data");
    let mut server = Server::spawn(command.arg(folder.path()).env("RUST_LOG", "trace"));
    let [mut south, mut north] = server.table("");
    let token = south.token();
    let mut spectator = server.watch(&south);
    south.run("3");
    south.refused(&format!("resume {token}x"), "not_found");
    south.hang_up();
    server.resume(&token).run("resign");
    for other in [&mut north, &mut spectator] {
        other.record();
    }
    server.kill();

    assert!(server.log().contains("DEBUG"));
    let files = folder.path().read_dir().unwrap().map(|file| fs::read(file.unwrap().path()));
    let files: String =
        files.map(|bytes| String::from_utf8_lossy(&bytes.unwrap()).into_owned()).collect();
    assert!(files.contains(&north.id()));
    for place in
        [files, server.log(), north.terminal.seen.concat(), spectator.terminal.seen.concat()]
    {
        assert!(!place.replace('-', "").contains(&token.replace('-', "")));
    }
}
