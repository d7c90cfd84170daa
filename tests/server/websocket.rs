//! The line protocol over a WebSocket.

use std::net::SocketAddr;

use tungstenite::Message;

use crate::support::{
    Browser, Server, UPGRADE, WebSocket, assert_has, assert_says, command, play_out, rng,
};

const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const FIRST_PART: u8 = 0x01;
const MIDDLE_PART: u8 = 0x00;
const LAST_PART: u8 = 0x80;

/// With a mask of zero.
fn frame(kind: u8, payload: &[u8]) -> Vec<u8> {
    [&[kind, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
}

fn greeted(web: SocketAddr) -> WebSocket {
    let mut socket = WebSocket::connect(web);
    assert_has!(socket.event(), {"event": "hello", "protocol": 1});
    socket
}

#[test]
fn a_whole_game_against_tcp_starts_in_detail_mode() {
    let (server, web) = Server::with_web("");
    let mut south = WebSocket::connect(web).program();
    south.run("play oware");
    let north = server.after("play oware");
    south.drain();
    assert!(south.state["layout"].is_object() && north.state["layout"].is_null());
    play_out(&mut [south, north], &mut rng(1));
}

#[test]
fn it_is_never_paired_unasked() {
    let mut server = Server::pairing("--web 127.0.0.1:0");
    let mut browser = WebSocket::connect(server.door("web")).program();
    // This one came later, so the browser's time to be paired has passed too.
    server.dial().until("Waiting for");
    browser.drain().assert_none();
}

#[test]
fn a_message_that_comes_with_the_handshake_is_not_lost() {
    let (_server, web) = Server::with_web("");
    let mut socket = Browser::connect(web).upgrade_and_send("", &frame(TEXT, b"ping"));
    assert_eq!([socket.event(), socket.event()].map(|it| it["event"].clone()), ["hello", "pong"]);
}

#[test]
fn a_connection_that_has_loaded_the_page_can_be_upgraded_in_chromes_form() {
    let (_server, web) = Server::with_web("");
    let mut browser = Browser::connect(web);
    browser.request("GET /", "");
    let response = browser.request("GET /ws", &UPGRADE.replace("keep-alive, ", ""));
    assert_eq!(response.status, 101);
    assert_eq!(response.headers["sec-websocket-accept"], "ICX+Yqv66kxgM0FcWaLWlFLwTAI=");
}

#[test]
fn only_the_pages_own_origin_is_let_in() {
    let (server, web) = Server::with_web("--public-url https://games.example/mancala/");
    let status = |origin: &str, host: &str| {
        let headers = format!("{UPGRADE}\nOrigin: {origin}\nHost: {host}");
        Browser::connect(web).request("GET /ws", &headers).status
    };
    for (origin, host) in [
        ("http://192.0.2.7:4080", "192.0.2.7:4080"),
        ("http://[2001:db8::1]:4080", "[2001:db8::1]:4080"),
        ("https://example.org", "Example.org:443"),
        ("https://games.example", "127.0.0.1:4080"),
    ] {
        assert_eq!(status(origin, host), 101, "{origin}");
    }
    for origin in [
        "null",
        "",
        "http://example.org:8080",
        "https://example.org.evil.example",
        "https://example.org@evil.example",
        "http://games.example",
    ] {
        assert_eq!(status(origin, "example.org"), 403, "{origin}");
    }
    assert_says(server.log(), r#"origin="http://games.example" host="example.org""#);

    (0..50).for_each(|_| assert_eq!(status("null", "example.org"), 403));
    assert!(server.log().lines().count() < 20, "any client can fill the log");
}

#[test]
fn a_message_holds_one_line() {
    let (_server, web) = Server::with_web("");
    let mut socket = greeted(web);
    for line in ["ping", "ping\n", "ping\r\n", "ping\r"] {
        socket.send(line);
        assert_has!(socket.event(), {"event": "pong"});
    }
    for lines in ["#1 say hi\nquit", "#1 say hi\rquit", "#1 ping\n\n"] {
        socket.send(lines);
        assert_has!(socket.event(), {"code": "bad_argument", "tag": "1"});
    }
    socket.send("quit");
    let (bye, code) = socket.end();
    assert_eq!((&bye["reason"], code), (&"quit".into(), 1000));
}

#[test]
fn a_long_message_is_refused_and_a_longer_one_closes() {
    let (_server, web) = Server::with_web("");
    let mut socket = greeted(web);
    for (length, event) in [(1024, "pong"), (1025, "error"), (4096, "error")] {
        socket.send(format!("{:length$}", "ping"));
        let answer = socket.event();
        assert_eq!(answer["event"], event);
        assert_eq!(answer["code"] == "line_too_long", event == "error");
    }
    socket.send("x".repeat(4097));
    assert_eq!(socket.end().1, 1009);
}

#[test]
fn a_bad_frame_closes_with_its_code_and_keeps_the_seat() {
    let (server, web) = Server::with_web("");
    let endless = [frame(FIRST_PART, b""), frame(MIDDLE_PART, &[b'x'; 100]).repeat(41)].concat();
    for (bytes, code) in [
        (frame(0x82, b"ping"), 1003),
        (frame(TEXT, b"say \xff"), 1007),
        (b"\x81\x04ping".to_vec(), 1002),
        (frame(LAST_PART, b"ping"), 1002),
        (b"\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xff\0\0\0\0".to_vec(), 1009),
        (endless, 1009),
        (frame(0x88, &1001_u16.to_be_bytes()), 1000),
    ] {
        let mut socket = greeted(web);
        socket.send_raw(&[frame(TEXT, b"bot"), frame(TEXT, b"3"), bytes].concat());
        let (bye, closed_with) = socket.end();
        assert_eq!((&bye["event"], closed_with), (&"bye".into(), code));
        assert_eq!(server.resume(bye["token"].as_str().unwrap()).ply(), 1);
    }
}

#[test]
fn a_stop_says_bye_and_then_closes() {
    let (mut server, web) = Server::with_web("");
    let (mut socket, _idle) = (greeted(web), Browser::connect(web));
    server.stop();
    let (bye, code) = socket.end();
    assert_eq!((&bye["reason"], code), (&"shutdown".into(), 1001));
}

#[test]
fn a_ping_is_answered_and_a_flood_of_them_is_too_fast() {
    let (_server, web) = Server::with_web("--max-rate 1");
    let mut socket = greeted(web);
    socket.send(Message::Ping("marco".into()));
    assert_eq!(socket.message(), Message::Pong("marco".into()));
    socket.send_raw(&frame(PING, b"").repeat(3000));
    assert_has!(socket.end().0, {"event": "bye", "reason": "too_fast"});
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_empty_frames_takes_no_memory_and_stops_no_game() {
    let (server, web) = Server::with_web("");
    let (mut socket, mut table) = (greeted(web), server.table::<2>("toguz"));
    socket.send_raw(&frame(FIRST_PART, b"pi"));
    let before = server.peak_kib();
    for _ in 0..20 {
        socket.send_raw(&frame(MIDDLE_PART, b"").repeat(10_000));
        crate::support::play_some(&mut table, 1, &mut rng(2));
    }
    socket.send_raw(&frame(LAST_PART, b"ng"));
    assert_has!(socket.event(), {"event": "pong"});
    assert!(server.peak_kib() < before + 4096);
}

#[test]
fn no_token_reaches_the_log() {
    for (filter, is_busy) in [("trace", true), ("tungstenite::protocol=trace", false)] {
        let mut command = command("--lobby --web 127.0.0.1:0");
        let mut server = Server::spawn(command.env("RUST_LOG", filter));
        let web = server.door("web");
        let [mut first, mut second] = [(); 2].map(|()| WebSocket::connect(web).program());
        first.run("bot");
        second.run(&format!("resume {}", first.token()));
        server.stop();
        let log = server.log();
        assert!(!log.contains(&first.token()), "{log}");
        assert_eq!(log.contains("websocket{id=2 peer=127.0.0.1}"), is_busy, "{log}");
    }
}
