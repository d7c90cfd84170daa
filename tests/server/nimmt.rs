//! 6 nimmt!: many seats, simultaneous moves, and stand-ins.

use std::thread;

use serde_json::{Value, json};

use crate::support::{
    Program, Server, assert_has, assert_says, items, number, play_move, play_out, play_some,
    replayed, rng,
};

const THREE: &str = "nimmt:players=3,deals=1";

fn is_asked_for_a_row(player: &Program) -> bool {
    player.legal().contains(&"row1".into())
}

/// Plays until someone's card is too low, and returns their seat.
fn play_until_a_row_is_asked_for(table: &mut [Program]) -> usize {
    let rng = &mut rng(8);
    loop {
        if let Some(seat) = table.iter().position(is_asked_for_a_row) {
            return seat;
        }
        assert!(table[0].over.is_null(), "no card was too low");
        play_some(table, 1, rng);
    }
}

/// Each plays on a thread of their own, so choices come in any order.
fn finish_side_by_side(players: &mut [Program]) -> Value {
    thread::scope(|scope| {
        for (seed, player) in (0..).zip(&mut *players) {
            scope.spawn(move || player.play_to_the_end(&mut rng(seed)));
        }
    });
    players.iter().for_each(|player| assert_eq!(player.over, players[0].over));
    players[0].over.clone()
}

#[test]
fn ten_players_play_a_match() {
    let server = Server::lobby("");
    let (code, host) = server.host("6nimmt:players=10");
    let guests = (1..10).map(|_| server.after(&format!("join {code}")));
    let mut table: Vec<_> = [host].into_iter().chain(guests).collect();
    let over = finish_side_by_side(&mut table);

    let heads: Vec<_> = items(&over["score"]).iter().map(number).collect();
    let fewest: Vec<_> = (0..10).filter(|&seat| heads.iter().all(|&h| h >= heads[seat])).collect();
    assert_has!(over, {"reason": "rules", "winners": fewest});
    assert!(heads.iter().any(|&total| total >= 66));
    for (seat, player) in table.iter().enumerate() {
        assert_eq!(player.start["seat"], seat);
        assert_eq!(player.terminal.count(r#"{"event":"state""#) as u64, player.ply() + 1);
    }
    assert_has!(replayed(&table[9].record()).pop().unwrap(), {"score": heads, "winners": fewest});
}

#[test]
fn the_state_that_ends_a_deal_carries_the_next() {
    let server = Server::lobby("");
    let (mut table, rng) = (server.table::<2>("nimmt:deals=2"), &mut rng(9));
    while table[0].state["position"]["deal"] == 1 {
        assert!(table.iter().any(Program::is_asked));
        play_some(&mut table, 1, rng);
    }
    assert!(table[0].ply() >= 20, "the tenth card is a move too");
    table.iter().for_each(|player| assert_eq!(player.legal().len(), 10));
    play_out(&mut table, rng);
}

#[test]
fn a_seed_repeats_the_deals_but_never_the_keys() {
    let [first, again, other] = ["--seed 1", "--seed 1", "--seed 2"].map(|flags| {
        let server = Server::lobby(flags);
        let (code, mut host) = server.host("nimmt");
        let hand = host.run("bot").all("state")[0]["position"]["hand"].clone();
        (hand, [code, host.id(), host.token()])
    });
    assert_eq!(first.0, again.0);
    assert_ne!(first.0, other.0);
    assert!(first.1.iter().all(|key| !again.1.contains(key)));
}

#[test]
fn each_mistake_has_its_error() {
    let server = Server::lobby("--seed 1");
    for players in [1, 11] {
        let message =
            server.program().refused(&format!("host nimmt:players={players}"), "bad_argument");
        assert_says(&message, "2 to 10");
    }
    let mut table = server.table::<3>(THREE);
    let (own, others) = (table[0].legal(), table[1].legal());
    for wrong in [&others[0], "105", "0", "row2", "row 2"] {
        table[0].refused(wrong, "illegal_move");
    }
    play_move(&mut table, 0, &own[0]);
    assert_says(table[0].refused(&own[1], "not_your_turn"), "already chosen");
    table[0].refused("undo", "not_allowed");

    let seat = play_until_a_row_is_asked_for(&mut table);
    table[seat].refused("row5", "illegal_move");
    table[(seat + 1) % 3].refused("row1", "not_your_turn");
    play_move(&mut table, seat, "row 2");
    assert_has!(table[seat].state["last"], {"move": "row2"});
}

#[test]
fn the_prompt_comes_once_however_many_choose_meanwhile() {
    let server = Server::lobby("");
    let mut reader = server.terminal();
    reader.run(&format!("play {THREE}"));
    let [mut second, mut third] = [(); 2].map(|()| server.after(&format!("play {THREE}")));
    for other in [&mut second, &mut third] {
        other.await_turn();
        other.move_at_random(&mut rng(0));
    }
    assert_says(reader.drain(), "Guest3 has chosen. Waiting for you.");
    assert_eq!(reader.count("Your move"), 1);
}

#[test]
fn a_stand_in_plays_for_one_who_resigns_and_cannot_win() {
    let server = Server::lobby("");
    let [mut resigner, second, third] = server.table(THREE);
    assert_has!(resigner.run("resign").one("stand_in"), {"seat": 0, "reason": "resigned"});
    resigner.refused("1", "not_playing");
    let mut table = [second, third];
    let over = finish_side_by_side(&mut table);
    assert_eq!(resigner.next("over"), over);
    assert_eq!(over["reason"], "rules");
    assert!(!items(&over["winners"]).contains(&json!(0)));
    assert_has!(replayed(&table[1].record()).pop().unwrap(), {"winners": over["winners"]});
}

#[test]
fn a_stand_in_plays_once_the_grace_or_the_clock_runs_out() {
    for (flags, clock, reason) in [("--grace 0.1", "", "abandoned"), ("", "0.05+60", "timeout")] {
        let server = Server::lobby(flags);
        let [absent, mut rest @ ..] = server.table::<3>(&format!("{THREE} {clock}"));
        rest.iter_mut().for_each(|player| player.move_at_random(&mut rng(0)));
        absent.hang_up();
        assert_has!(rest[0].next("stand_in"), {"seat": 0, "reason": reason});
        assert_eq!(finish_side_by_side(&mut rest)["reason"], "rules");
    }
}

#[test]
fn one_who_is_back_within_the_grace_keeps_their_seat() {
    let server = Server::lobby("");
    let [absent, second, third] = server.table(THREE);
    let mut table = [server.resume(&absent.hang_up()), second, third];
    play_out(&mut table, &mut rng(10));
    assert_eq!(table[1].terminal.count(r#"{"event":"stand_in""#), 0);
}

#[test]
fn the_last_seat_in_the_contest_wins() {
    let server = Server::lobby("");
    let mut table = server.table::<3>(THREE);
    table[0].run("leave");
    assert_has!(table[2].run("resign").one("over"), {"winners": [1], "reason": "resigned"});
}

#[test]
fn a_latecomer_learns_which_seats_have_stand_ins() {
    let server = Server::lobby("");
    let mut table = server.table::<3>(THREE);
    table[0].run("leave");
    for command in [format!("watch {}", table[0].id()), format!("resume {}", table[0].token())] {
        assert_eq!(server.program().run(&command).one("stand_in")["seat"], 0);
    }
}

#[test]
fn one_who_is_out_cannot_run_down_the_grace_of_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut table = server.table::<3>(THREE);
    table[0].run("leave");
    server.kill();
    let server = Server::storing(&folder, "--grace 0.2");
    let mut out = server.resume(&table[0].token());
    while out.terminal.count(r#"{"event":"closed""#) == 0 {
        out.event();
    }
    assert_eq!(server.resume(&table[1].token()).over, json!(null));
}

#[test]
fn a_restart_keeps_the_hands_and_the_pending_choices() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "--seed 1");
    let restart = |server: &mut Server, table: &mut [Program; 3]| {
        server.kill();
        *server = Server::storing(&folder, "");
        for player in table {
            let back = server.resume(&player.token());
            assert_eq!(back.state, player.state);
            *player = back;
        }
    };
    let mut table = server.table(THREE);
    play_some(&mut table, 2, &mut rng(11));
    assert!(table[1].state["position"]["chosen"].is_number());
    restart(&mut server, &mut table);
    play_until_a_row_is_asked_for(&mut table);
    restart(&mut server, &mut table);
    play_out(&mut table, &mut rng(11));
}
