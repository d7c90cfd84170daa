//! Things that happen at the same moment. Either order is right, but everyone must see the same.

use serde_json::json;

use crate::support::{Program, Server, assert_has, replayed, rng};

const ROUNDS: usize = 25;

/// Runs a race many times, on several threads and with real commits between its steps.
fn race(round: impl Fn(&Server, usize)) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "--threads 3");
    (0..ROUNDS).for_each(|number| round(&server, number));
}

/// Sends both commands before reading either answer, and says which were accepted.
fn at_once(racers: [&mut Program; 2], commands: [&str; 2], round: usize) -> [bool; 2] {
    for index in [round % 2, 1 - round % 2] {
        racers[index].begin(commands[index]);
    }
    racers.map(|racer| racer.finish().1["event"] == "ok")
}

#[test]
fn a_move_against_the_flag() {
    race(|server, round| {
        let [mut south, mut north] = server.table("kalah 0.0005+0");
        while south.over.is_null() && south.clock(0) > round as u64 % 3 {
            south.run("board");
        }
        south.begin("1");
        let was_in_time = south.finish().1["event"] == "ok";
        south.await_end();
        north.await_end();
        let winner = if was_in_time { 0 } else { 1 };
        assert_has!(south.over, {"winners": [winner], "reason": "timeout"});
        assert_eq!((&north.over, north.ply()), (&south.over, was_in_time.into()));
        assert_eq!(north.terminal.count(r#"{"event":"over""#), 1);
    });
}

#[test]
fn both_players_leave() {
    race(|server, round| {
        let [mut south, mut north] = server.table("");
        south.run("1");
        assert_eq!(at_once([&mut south, &mut north], ["leave"; 2], round), [true; 2]);
        assert_eq!(south.over["reason"], "resigned");
        assert_eq!(south.over, north.over);
        assert_eq!(server.resume(&south.token()).over, south.over);
    });
}

#[test]
fn both_players_hang_up_and_come_back() {
    race(|server, round| {
        let tokens = server.table::<2>("").map(|player| format!("resume {}", player.token()));
        let [mut south, mut north] = [server.program(), server.program()];
        assert_eq!(at_once([&mut south, &mut north], [&tokens[0], &tokens[1]], round), [true; 2]);
        south.run("1");
        north.await_turn();
        north.move_at_random(&mut rng(0));
        assert_eq!(north.ply(), 2);
    });
}

#[test]
fn two_resumes_of_one_seat() {
    race(|server, round| {
        let [south, north] = server.table("");
        let resume = format!("resume {}", south.hang_up());
        let _still_seated = (round % 2 == 0).then_some(north);
        let mut claimants = [server.program(), server.program()];
        claimants.iter_mut().for_each(|claimant| claimant.send(&resume));
        claimants.iter_mut().for_each(|claimant| drop(claimant.next("state")));
        let last_words = claimants.map(|mut claimant| {
            claimant.terminal.try_write(b"3\n");
            let mut events = std::iter::from_fn(|| claimant.try_event());
            let last = events.find(|event| event["event"] == "bye" || event["ply"] == 1).unwrap();
            last["reason"].clone()
        });
        assert!(last_words.contains(&json!("replaced")) && last_words.contains(&json!(null)));
    });
}

#[test]
fn two_joins_for_the_last_seat() {
    race(|server, round| {
        let (code, mut host) = server.host("");
        let mut guests = [server.program(), server.program()];
        let join = format!("join {code}");
        let seated = at_once(guests.each_mut(), [&join; 2], round);
        assert_ne!(seated[0], seated[1]);
        assert_eq!(host.next("start")["id"], guests[usize::from(seated[1])].id());
        guests[usize::from(seated[0])].run("bot");
    });
}

#[test]
fn an_offer_against_the_move_that_makes_it_stale() {
    race(|server, round| {
        let [mut south, mut north] = server.table("");
        south.run("draw");
        let [has_moved, _] = at_once([&mut south, &mut north], ["1", "draw"], round);
        south.drain();
        assert_eq!(south.over.is_null(), has_moved, "the draw stands only if it came first");
        assert_eq!(south.terminal.seen.concat().contains("lapsed"), has_moved);
        assert_eq!(replayed(&south.record()).len(), 1 + usize::from(has_moved));
    });
}
