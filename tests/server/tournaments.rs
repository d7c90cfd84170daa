//! Making, entering and running a tournament.

use std::time::Duration;

use serde_json::json;

use crate::support::club::column;
use crate::support::{Program, Server, assert_has, assert_says, rng, text};

const TINY: &str = "kalah:pits=2,seeds=1";

/// Those with south resign.
fn finish_round(entrants: &mut [Program]) {
    entrants.iter_mut().for_each(|entrant| drop(entrant.next("start")));
    for south in entrants.iter_mut().filter(|entrant| entrant.start["seat"] == 0) {
        south.send("resign");
    }
}

#[test]
fn a_round_robin_runs_by_itself_from_its_start_to_its_standings() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament(&format!("robin {TINY}/micro-wari break=0"));
    let entrants = server.entrants::<3>(&code);
    assert_has!(maker.last("tournament"), {"status": "open", "round": 0, "rounds": 3, "players": ["P0", "P1", "P2"], "clock": "10+5"});
    maker.run("tournament start");
    let play = |mut entrant: Program| {
        let mut games = Vec::new();
        for round in 1..=3 {
            let pairing = entrant.next("pairing");
            assert_eq!(pairing["round"], round);
            if pairing["kind"] != "rest" {
                let start = entrant.event();
                let seat = usize::from(pairing["side"] == "north");
                assert_has!(start, {"event": "start", "seat": seat, "id": pairing["id"], "tournament": code, "round": round});
                assert_eq!(start["players"][1 - seat], pairing["opponent"]);
                entrant.next("state");
                entrant.play_to_the_end(&mut rng(round));
                games.push((round, text(&start["game"])));
            }
            assert_has!(entrant.next("standings"), {"round": round, "finished": round == 3});
        }
        assert_eq!(entrant.terminal.count(r#"{"event":"presence""#), 0);
        games
    };
    let games = std::thread::scope(|scope| {
        entrants.map(|it| scope.spawn(|| play(it))).map(|it| it.join().unwrap())
    });
    assert_eq!(games[0], [(2, "micro-wari".into()), (3, TINY.into())]);
    assert_has!(maker.news("finished"), {"status": "finished", "ending": "complete"});
    let points = column(&maker.next("standings")["players"], "points");
    assert_eq!(points.as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).sum::<f64>(), 3.0);
    assert_has!(server.program().query("tournaments")["tournaments"][0], {"code": code, "status": "finished"});
}

#[test]
fn bad_settings_are_refused_with_what_would_work() {
    let server = Server::lobby("");
    let mut maker = server.program();
    for (words, advice) in [
        ("", "swiss|robin"),
        ("knockout kalah", "swiss|robin"),
        ("swiss kalah rounds 4", "rounds=N"),
        ("swiss kalah rounds=0", "1 to 50"),
        ("swiss kalah break=-1", "0 to 86400"),
        ("swiss kalah break=nan", "0 to 86400"),
        ("swiss kalah 5+", "as in 5+3"),
        ("swiss kalah//oware", "GAME[/GAME...]"),
        ("swiss nimmt:players=3", "for two"),
        ("swiss kalah/kalah:pie=on rated", "cannot be rated"),
        (&format!("swiss {}", "bao/".repeat(13)), "at most 12"),
    ] {
        assert_says(maker.refused(&format!("tournament new {words}"), "bad_argument"), advice);
    }
    maker.refused("tournament new swiss chess", "unknown_game");
    for command in ["standings", "tournament", "tournament join ABC234", "crosstable nonsense"] {
        maker.refused(command, "not_found");
    }
    maker.refused("tournament leave", "not_playing");
    let made = maker.last("tournament new SWISS rated break=90 En Gehe / bao rounds=4 3+2");
    assert_has!(made, {"games": ["en-gehe", "bao"], "clock": "3+2", "rounds": 4, "break_ms": 90_000, "rated": true});
    maker.refused("tournament start", "not_allowed");
}

#[test]
fn an_address_may_have_ten_unfinished_tournaments() {
    let server = Server::lobby("");
    let mut makers = [(); 11].map(|()| server.program());
    server
        .while_stalled(|| makers.iter_mut().for_each(|maker| maker.begin("tournament new robin")));
    let refused = makers.each_mut().map(|maker| maker.finish().1["code"] == "server_full");
    assert_eq!(refused.iter().filter(|&&is_refused| is_refused).count(), 1);
    makers[usize::from(refused[0])].run("tournament end");
    assert_eq!(server.tournament("robin").1.query("tournaments")["total"], 10);
}

#[test]
fn only_the_maker_starts_holds_removes_and_ends() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament("swiss rounds=3 break=0");
    let mut entrants = server.entrants::<6>(&code);
    for command in ["start", "hold", "remove P1", "end", &format!("end {code}")] {
        entrants[0].refused(&format!("tournament {command}"), "not_allowed");
    }
    maker.run("tournament start");
    maker.run("tournament hold");
    finish_round(&mut entrants);
    maker.next("standings");
    assert_has!(maker.news("schedule"), {"round": 1, "held": true, "next_round_ms": null});

    maker.refused("tournament remove Nobody", "not_found");
    maker.run("tournament remove p4");
    maker.run("tournament remove P5");
    assert_has!(entrants[5].news("removed")["you"], {"playing": false});
    entrants[5].refused(&format!("tournament join {code}"), "not_allowed");
    assert_has!(maker.last("tournament"), {"round": 1, "players": ["P0", "P1", "P2", "P3"]});
    maker.run("tournament release");
    assert_has!(maker.last("tournament end"), {"status": "running", "round": 2, "rounds": 2});
    finish_round(&mut entrants[..4]);
    assert_has!(entrants[5].news("finished"), {"ending": "by_maker", "round": 2});
    assert_says(maker.refused("tournament start", "not_allowed"), "is over");
}

#[test]
fn a_bye_scores_and_a_late_entrant_plays_from_the_next_round() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament("swiss rounds=2 break=0");
    let mut entrants = Vec::from(server.entrants::<3>(&code));
    maker.run("tournament start");
    let kinds: Vec<_> =
        entrants.iter_mut().map(|entrant| entrant.next("pairing")["kind"].clone()).collect();
    let bye = entrants.remove(kinds.iter().position(|kind| kind == "bye").unwrap());
    let late = server.after(&format!("join {code}"));
    finish_round(&mut entrants);
    assert_eq!(column(&maker.next("standings")["players"], "points"), json!([1.0, 1.0, 0.0, 0.0]));
    entrants.extend([bye, late]);
    assert!(entrants.iter_mut().all(|entrant| entrant.next("start")["round"] == 2));
    assert_says(server.program().refused(&format!("join {code}"), "not_allowed"), "too late");
}

#[test]
fn no_shows_forfeit_and_are_withdrawn_whether_they_are_connected_or_not() {
    let server = Server::lobby("--grace 0.5");
    let (code, mut maker) = server.tournament("robin break=0");
    let [mut idle, mut p1, mut p2, mut p3] = server.entrants(&code);
    for gone in [&mut p1, &mut p2] {
        gone.terminal.hang_up();
    }
    maker.run("tournament start");
    assert_has!(idle.news("no_show")["you"], {"playing": false});
    assert_has!(p3.news("finished"), {"ending": "too_few_players"});
    let standings = maker.last("standings");
    assert_eq!(column(&standings["boards"], "result"), json!(["-+", "--"]));
    assert_eq!(column(&standings["players"], "withdrawn"), json!([null, true, true, true]));
    assert_eq!(server.resume(&p1.tournament_token()).last("standings")["own"], 2);
}

#[test]
fn leaving_resigns_the_running_game_and_forfeits_the_rest_of_a_round_robin() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament("robin break=0");
    let [mut leaver, mut p1, _p2, mut p3] = server.entrants(&code);
    maker.run("tournament start");
    leaver.next("start");
    for refused in ["hint", "pause", "abort", "leave"] {
        leaver.refused(refused, "not_allowed");
    }
    assert_has!(leaver.run("tournament leave").one("over"), {"winners": [1], "reason": "resigned"});
    assert_eq!(p3.next("over")["winners"], json!([1]));
    p3.refused("rematch", "not_allowed");
    p1.next("start");
    p1.send("resign");
    assert_has!(p1.next("pairing"), {"round": 2, "kind": "forfeit", "opponent": "P0", "id": null});

    assert!(leaver.run(&format!("tournament join {code}")).all("pairing").is_empty());
    p3.next("start");
    p3.send("resign");
    assert_has!(leaver.next("start"), {"round": 3, "players": ["P2", "P0"]});
}

#[test]
fn a_round_takes_entrants_from_whatever_they_can_leave_at_no_cost() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament("robin");
    let [mut queued, mut hosting, mut with_bot, mut with_person] = server.entrants(&code);
    queued.run("play oware");
    hosting.run("host");
    with_bot.run("bot");
    with_bot.run("3");
    let (put_away, mut friend) = (with_bot.token(), server.after("play bao"));
    with_person.run("play bao");
    maker.run("tournament start");
    assert_eq!(with_bot.next("kept")["token"], put_away);
    for entrant in [&mut queued, &mut hosting, &mut with_bot] {
        assert_eq!(entrant.next("start")["tournament"], code);
    }
    assert_eq!(with_person.next("error")["code"], "already_playing");
    friend.run("resign");
    assert_eq!(with_person.next("start")["tournament"], code);
    assert_eq!(server.resume(&put_away).ply(), 1);
}

#[test]
fn a_token_or_a_login_returns_to_the_tournament_and_its_game() {
    let server = Server::lobby("");
    let (code, mut maker) = server.tournament("swiss rated rounds=1");
    let [mut guest] = server.entrants(&code);
    let mut ann = server.after(&format!("tournament join {code}"));
    ann.run("register Ann password");
    guest.run("name Gus");
    server.program().refused("name Gus", "name_taken");
    for gone in [&mut ann, &mut guest, &mut maker] {
        gone.terminal.hang_up();
    }
    server.after("name Gus").refused(&format!("tournament join {code}"), "name_taken");

    let mut maker = server.resume(&maker.tournament_token());
    assert_has!(maker.last("tournament"), {"players": ["Gus", "Ann"]});
    maker.run("tournament start");
    let mut ann = server.after("login Ann password");
    let mut gus = server.resume(&guest.tournament_token());
    assert_eq!((&ann.start["round"], ann.id()), (&json!(1), gus.id()));
    assert_eq!(ann.start.get("rated"), None);
    let mine = server.after("login Ann password").query("mine");
    assert_has!(mine["tournaments"][0], {"code": code, "token": ann.tournament_token()});
    ann.drain();

    let mut phone = server.resume(&gus.token());
    gus.bye("replaced");
    phone.run("resign");
    assert_has!(phone.next("standings"), {"finished": true, "own": 1});
}

#[test]
fn a_connection_plays_in_one_live_tournament_but_may_make_several() {
    let server = Server::lobby("");
    let (first, mut maker) = server.tournament("swiss");
    let [second, slow] =
        ["robin", "robin 3d"].map(|it| text(&maker.last(&format!("tournament new {it}"))["code"]));
    maker.run(&format!("tournament join {first}"));
    maker.refused(&format!("tournament join {second}"), "already_playing");
    maker.run(&format!("tournament join {slow}"));
    assert_has!(maker.last(&format!("tournament leave {first}")), {"code": first, "players": []});
    maker.run(&format!("tournament join {second}"));
}

#[test]
fn entering_ends_a_pairing_that_nobody_asked_for_and_entrants_are_not_idle() {
    let server = Server::pairing("--idle 1");
    let (code, _maker) = server.tournament("swiss");
    let mut classmates = [server.terminal(), server.terminal()];
    classmates[0].until("Your move");
    for classmate in &mut classmates {
        assert_says(classmate.run(&code), "You have entered");
    }
    server.let_pass(Duration::from_millis(1300));
    assert_says(classmates[0].run("who"), "In the lobby: Guest3, Guest2 and Guest1");
}
