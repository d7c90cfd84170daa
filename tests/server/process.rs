//! The server as an operator sees it: flags, signals, logs and metrics.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use rustix::process::Signal;
use serde_json::Value;

use crate::support::{Server, TIMEOUT, assert_has, assert_says, command, complaint, eventually};

fn fetch(address: &str, request: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.write_all(format!("{request} HTTP/1.1\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
    let mut response = String::new();
    socket.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn it_prints_what_a_player_would_type() {
    let mut server = Server::pairing("");
    assert_says(server.announced(""), format!("nc 127.0.0.1 {}", server.address.port()));
}

#[test]
fn a_port_that_is_taken_gets_one_line() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = holder.local_addr().unwrap();
    let message = complaint(&mut command(&format!("--ephemeral --listen {address}")));
    assert_says(&message, format!("port {} is already in use", address.port()));
}

#[test]
fn a_signal_stops_it_and_tells_everyone() {
    for signal in [Signal::TERM, Signal::INT] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::storing(&folder, "");
        let [mut south, mut north] = server.text_table("");
        south.until("Your move");
        let mut waiter = server.after("play");
        server.stop_with(signal);
        let goodbye = south.rest();
        assert_says(&goodbye, format!("resume {} The server is stopping", south.token()));
        assert!(!north.rest().contains("disconnected"), "a stop is not a hang-up");
        assert_has!(waiter.bye("shutdown"), {"token": null});
    }
}

#[test]
fn sighup_changes_nothing() {
    let mut server = Server::lobby("");
    let mut player = server.after_a_move();
    server.signal(Signal::HUP);
    eventually(|| server.log().contains("still serving"));
    player.run("1");
    server.stop();
}

#[test]
fn a_server_that_keeps_nothing_promises_no_resume() {
    let mut server = Server::lobby("--ephemeral");
    let mut player = server.after("bot");
    server.stop();
    assert_has!(player.bye("shutdown"), {"token": null});
}

#[test]
#[cfg(target_os = "linux")]
fn by_default_each_port_has_a_database_and_port_0_has_none() {
    let home = tempfile::tempdir().unwrap();
    let start = |flags: &str| Server::spawn(command(flags).env("HOME", home.path()));
    let any_port = start("");
    // Nobody else is given that port while it is held.
    let listen = format!("--listen 127.0.0.2:{}", any_port.address.port());
    start(&format!("{listen} --ephemeral")).after("bot");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    let token = start(&listen).after("bot").token();
    start(&listen).resume(&token);
}

#[test]
fn every_flag_can_come_from_the_environment() {
    let help = String::from_utf8(command("--help").output().unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let flags: Vec<_> = flags.filter(|&flag| flag != "completions").collect();
    assert!(flags.contains(&"max-per-address"));
    for flag in flags {
        assert_says(&help, format!("MANCALA_{}", flag.replace('-', "_").to_uppercase()));
    }
}

#[test]
fn a_flag_beats_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    let settings = [("MANCALA_GAME", "oware"), ("MANCALA_LOBBY", "1"), ("MANCALA_GRACE", "7")];
    let mut command = command("--grace 9 --ephemeral");
    let server = Server::spawn(command.envs(settings).env("MANCALA_DATA", folder.path()));
    let [south, mut north] = server.table("");
    assert_eq!(south.start["game"], "oware");
    south.hang_up();
    assert_eq!(north.next("presence")["grace_ms"], 9000);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn json_logs_name_the_connection_and_the_game() {
    let mut server = Server::spawn(command("--lobby --log-format json").env("RUST_LOG", "debug"));
    let id = server.after("bot").run("resign").one("over")["id"].clone();
    server.stop();
    let log = server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["span"]["name"] == "connection"), "{log}");
    assert!(lines.iter().any(|line| line["span"]["game"] == id), "{log}");
}

#[test]
fn metrics_count_what_happened() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "--metrics 127.0.0.1:0");
    let address = server.announced("metrics listening on ");
    let [mut south, mut north] = server.table("");
    south.run("3");
    north.refused("1", "not_your_turn");
    south.run("1");
    let page = fetch(&address, "GET /metrics");
    assert!(page.starts_with("HTTP/1.1 200 "), "{page}");
    for line in [
        "mancala_connections 2",
        "mancala_tables 1",
        "mancala_moves_total 2",
        "mancala_move_latency_seconds_count 2",
        "mancala_commit_latency_seconds_count 3",
        r#"mancala_refusals_total{code="not_your_turn"} 1"#,
        "mancala_search_queue 0",
    ] {
        assert!(page.lines().any(|served| served == line), "no {line} in:\n{page}");
    }
    assert!(fetch(&address, "GET /").starts_with("HTTP/1.1 404 "));
    let head = fetch(&address, "HEAD /metrics");
    assert!(head.starts_with("HTTP/1.1 200 ") && head.ends_with("close\r\n\r\n"), "{head}");
}
