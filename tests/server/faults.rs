//! Clients that misbehave and resources that run out, each while another game goes on.

use std::thread;

use crate::support::{Server, assert_says, play_out, play_some, rng};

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
        let [mut talker, deaf] = server.table("");
        let chatter = format!("say {}", "x".repeat(1000));
        let is_dropped = (0..20_000).any(|_| !talker.run(&chatter).all("presence").is_empty());
        assert!(is_dropped);
        server.resume(&deaf.token());
    });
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
    let peak_kib = || -> usize {
        let status = server.proc_file("status");
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse().unwrap()
    };
    let (mut table, mut sender) = (server.table::<2>("toguz"), server.program());
    let before = peak_kib();
    for _ in 0..16 {
        sender.terminal.write(&vec![b'x'; 1 << 20]);
        play_some(&mut table, 1, &mut rng(21));
    }
    sender.send("");
    assert_eq!(sender.drain().one("error")["code"], "line_too_long");
    assert!(peak_kib() < before + 4096);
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
