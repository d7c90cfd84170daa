//! Clients that misbehave and resources that run out, each while another game goes on.

use std::thread;

use crate::support::{Server, assert_says, play_move, play_out, play_some, rng};

/// Two people play game after game, with every move checked, for as long as the fault lasts.
fn beside_a_game(server: &Server, fault: impl FnOnce() + Send) {
    let (mut table, rng) = (server.table::<2>("oware"), &mut rng(18));
    thread::scope(|scope| {
        let fault = scope.spawn(fault);
        while !fault.is_finished() {
            play_out(&mut table, rng);
            table.iter_mut().for_each(|player| drop(player.run("rematch")));
            table[0].drain();
        }
    });
    play_out(&mut table, rng);
}

#[test]
#[cfg(target_os = "linux")]
fn descriptors_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::storing(&folder, "--max-connections 0");
    let (mut table, mut timer) = (server.table::<2>("oware"), server.program());
    server.limit(rlimit::Resource::NOFILE, 40);
    let mut crowd: Vec<_> = (0..60).map(|_| server.dial()).collect();
    play_out(&mut table, &mut rng(19));
    table[0].query("history");

    let cpu_ticks = || -> u64 {
        let stat = server.proc_file("stat");
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let before = cpu_ticks();
    timer.run("bot kalah 0+1");
    timer.await_end();
    assert!(cpu_ticks() - before < 10, "it used a tenth of a second in one of waiting");
    assert_eq!(server.log().matches("cannot accept").count(), 1);

    let mut last = crowd.pop().unwrap();
    crowd.clear();
    assert_says(last.drain(), "Welcome");
}

#[test]
fn a_burst_of_connections() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::lobby("--max-connections 302");
    beside_a_game(&server, || {
        let mut burst: Vec<_> = (0..600).map(|_| server.dial()).collect();
        burst.iter_mut().for_each(|terminal| drop(terminal.line()));
        let told = |start| burst.iter().map(|terminal| terminal.count(start)).sum::<usize>();
        assert_eq!((told("Welcome"), told("Error server_full:")), (300, 300));
    });
}

#[test]
fn a_reader_that_never_reads() {
    let server = Server::lobby("");
    beside_a_game(&server, || {
        let [mut talker, mut deaf] = server.table("");
        let chatter = format!("say {}", "x".repeat(1000));
        (0..3000).for_each(|_| assert_eq!(talker.run(&chatter).kinds(), ["chat"]));
        talker.run("1");
        deaf.next("skipped");
        assert!(deaf.await_turn());
    });
}

#[test]
#[cfg(target_os = "linux")]
fn spectators_that_read_nothing_of_long_moves_take_little_memory() {
    let server = Server::lobby("");
    let mut words = include_str!("../fixtures/long-move.txt").split_whitespace();
    let (mut table, long_move) = (server.table::<2>(words.next().unwrap()), words.next_back());
    words
        .zip([0, 1].into_iter().cycle())
        .for_each(|(word, seat)| play_move(&mut table, seat, word));
    let mut spectators = [(); 30].map(|()| server.watch(&table[0]));
    spectators.iter_mut().for_each(|spectator| drop(spectator.run("mode json detail")));
    let before = server.peak_kib();
    for _ in 0..110 {
        for (seat, line) in [(0, long_move.unwrap()), (0, "undo"), (1, "undo")] {
            table[seat].run(line);
        }
    }
    assert!(server.peak_kib() < before + (128 << 10), "{before} to {}", server.peak_kib());
}

#[test]
fn a_long_word_in_any_command_is_refused() {
    let server = Server::lobby("");
    let (mut sender, word) = (server.program(), "x".repeat(1000));
    for command in ["play", "host", "bot", "rules"] {
        sender.refused(&format!("{command} {word}"), "unknown_game");
        sender.refused(&format!("{command} kalah:{word}=1"), "bad_argument");
    }
    sender.refused(&word, "unknown_command");
    assert_says(sender.refused("play owre", "unknown_game"), "oware");
}

#[test]
fn a_byte_at_a_time() {
    let server = Server::lobby("");
    let (mut table, mut slow) = (server.table::<2>("toguz"), server.terminal());
    for byte in "name Айгүл".as_bytes() {
        slow.write(&[*byte]);
        play_some(&mut table, 1, &mut rng(20));
    }
    assert_says(slow.run(""), "You are now Айгүл.");
}

#[test]
fn a_flood_of_lines() {
    let server = Server::pairing("--lobby");
    beside_a_game(&server, || {
        let mut flooder = server.program();
        flooder.terminal.write("who\n".repeat(10_000).as_bytes());
        flooder.bye("too_fast");
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_line_takes_no_memory_and_gets_one_error() {
    let server = Server::lobby("");
    let (mut table, mut sender) = (server.table::<2>("toguz"), server.program());
    let before = server.peak_kib();
    for _ in 0..16 {
        sender.terminal.write(&vec![b'x'; 1 << 20]);
        play_some(&mut table, 1, &mut rng(21));
    }
    sender.send("");
    assert_eq!(sender.drain().one("error")["code"], "line_too_long");
    assert!(server.peak_kib() < before + 4096);
}

#[test]
fn many_bots_and_hints_at_once() {
    let server = Server::lobby("");
    let mut table = server.table::<2>("oware");
    let mut crowd: Vec<_> = (0..200).map(|_| server.after("bot oware 5")).collect();
    let (movers, askers) = crowd.split_at_mut(100);
    movers.iter_mut().for_each(|player| player.begin("1"));
    askers.iter_mut().for_each(|player| player.begin("hint"));
    play_out(&mut table, &mut rng(22));
    for player in movers {
        player.finish();
        assert!(player.await_turn() && player.ply() == 2);
    }
    for player in askers {
        let (events, end) = player.finish();
        assert!(end["code"] == "busy" || events.kinds() == ["hint"], "{end}");
    }
}
