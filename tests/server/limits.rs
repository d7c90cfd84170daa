//! Each limit, and that its refusal names it.

use std::time::{Duration, Instant};

use crate::support::{Server, assert_says, play_out, rng, text};

#[test]
fn connections() {
    let server = Server::lobby("--max-connections 2");
    let [mut first, _second] = [server.terminal(), server.terminal()];
    assert_says(server.dial().rest(), "Error server_full: The server is at its limit of 2");
    first.hang_up();
    server.terminal();
}

#[test]
#[cfg(target_os = "linux")]
fn connections_for_one_address() {
    let server = Server::lobby("--max-per-address 2");
    let _both = [server.terminal(), server.terminal()];
    assert_says(server.dial().rest(), "server_full: The limit of 2 connections for one address");
    assert_says(server.dial_from(2).drain(), "Welcome");
}

#[test]
#[cfg(target_os = "linux")]
fn open_tables_for_one_address() {
    let server = Server::lobby("--max-per-address 1");
    let (code, mut host) = server.host("");
    let mut guest = crate::support::Program::new(server.dial_from(2));
    guest.run(&format!("join {code}"));
    host.drain();
    let token = host.hang_up();
    let mut again = server.program();
    for command in ["host", "play", "bot"] {
        assert_says(again.refused(command, "server_full"), "1 open table");
    }
    again.run(&format!("resume {token}"));
    guest.run("leave");
    again.run("host");
}

#[test]
fn lines_a_second() {
    let server = Server::lobby("--max-rate 5");
    let mut program = server.program();
    program.send(&format!("{}quit", "ping\n".repeat(500)));
    let events: Vec<_> = std::iter::from_fn(|| program.try_event()).collect();
    assert_eq!(events.len(), 501, "every line is answered");
    assert!(events[..9].iter().all(|event| event["event"] == "pong"));
    let refusal = events.iter().find(|event| event["code"] == "too_fast").unwrap();
    assert_says(text(&refusal["message"]), "5 lines a second");
}

#[test]
fn accepted_moves_do_not_count_but_refused_ones_do() {
    let server = Server::lobby("--max-rate 3");
    let mut table = server.table::<2>("toguz");
    play_out(&mut table, &mut rng(6));
    table[0].send(&format!("{}quit", "1\n".repeat(100)));
    assert_says(table[0].terminal.rest(), "too_fast");
}

#[test]
fn zero_lifts_a_limit() {
    let server = Server::pairing("--max-rate 0 --max-connections 0 --max-per-address 0 --idle 0");
    let mut program = server.after("bot");
    program.send(&"ping\n".repeat(1000));
    assert_eq!(program.drain().kinds(), ["pong"; 1000]);
}

#[test]
fn wrong_guesses_on_one_connection() {
    let server = Server::lobby("");
    let (code, _host) = server.host("");
    let mut guesser = server.program();
    let guesses =
        ["join ABCDEF", "watch ABCDEF", "resume abcde-fghjk-23456", "record abcdefghjkmn"];
    for guess in guesses.iter().cycle().take(10) {
        guesser.refused(guess, "not_found");
    }
    let right = format!("join {code}");
    assert_says(guesser.refused(&right, "too_many_guesses"), "connection");
    server.after(&right);
}

#[test]
#[cfg(target_os = "linux")]
fn wrong_codes_from_one_address() {
    let server = Server::lobby("");
    let token = server.after("bot").hang_up();
    let ten_guesses = "join ABCDEF\n".repeat(10);
    let mut answers = (0..40).map(|_| server.dial().run(&ten_guesses)).enumerate();
    let (connections, refusal) = answers.find(|(_, all)| all.contains("too_many_guesses")).unwrap();
    assert!(connections >= 20);
    assert_says(&refusal, "address");
    server.resume(&token);
    assert_says(server.dial_from(2).run("join ABCDEF"), "Error not_found:");
}

#[test]
fn guesses_made_all_at_once_are_all_charged() {
    let server = Server::lobby("");
    let mut crowd: Vec<_> = (0..150).map(|_| server.terminal()).collect();
    let began = Instant::now();
    let mut volley = || -> u64 {
        let guesses = "join ABCDEF\n".repeat(3);
        server.while_stalled(|| crowd.iter_mut().for_each(|one| one.send(&guesses)));
        crowd.iter_mut().map(|one| one.drain().matches("not_found").count() as u64).sum()
    };
    let first = volley();
    server.let_pass(Duration::from_millis(1100));
    let (second, earned) = (volley(), 201 + began.elapsed().as_secs());
    assert!(first >= 200 && (second == 0 || first < earned), "{first}, then {second}");
}

#[test]
fn spectators_share_one_limit_on_chat() {
    let server = Server::pairing("--lobby");
    let [mut south, _north] = server.table("");
    let mut crowd: Vec<_> = (0..20).map(|_| server.watch(&south)).collect();
    crowd.iter_mut().for_each(|one| one.send(&"say boo\n".repeat(20)));
    let refused: usize = crowd.iter_mut().map(|one| one.drain().all("error").len()).sum();
    assert!(refused > 200, "{refused}");
    assert_eq!(south.run("say hush").all("chat").len(), 400 - refused + 1);
}

#[test]
fn a_classroom_behind_one_address_meets_no_default_limit() {
    let server = Server::pairing("--lobby");
    let mut class: Vec<_> = (0..60).map(|_| server.program()).collect();
    for pupil in &mut class {
        pupil.refused("join ABCDEF", "not_found");
        pupil.refused("join ABCDEG", "not_found");
        pupil.run("bot");
    }
}
