//! The line protocol and the page inside TLS.

use std::io::Write;

use rustls::NamedGroup;

use crate::support::{
    Browser, Certificate, Program, Server, Terminal, UPGRADE, assert_has, assert_says, dial,
    play_out, rng,
};

#[test]
fn a_whole_game_between_tls_and_a_secure_websocket() {
    let certificate = Certificate::new();
    let (mut server, web) = Server::with_web(&certificate.flags());
    let mut browser = Browser::new(certificate.dial(web));
    assert_eq!(browser.request("GET /", "").status, 200);
    let mut south = browser.upgrade("Origin: https://example.org").program();
    let link = south.run("host").one("hosted")["link"].clone();
    let code = link.as_str().unwrap().strip_prefix(&format!("https://{web}/#join/")).unwrap();
    let mut north = Program::new(Terminal::new(certificate.dial(server.door("tls"))));
    north.run(&format!("join {code}"));
    south.drain();
    let mut table = [south, north];
    play_out(&mut table, &mut rng(3));
    // Without the server's close_notify, the end of the stream would be an error.
    table[1].send("quit");
    table[1].bye("quit");
}

#[test]
fn a_client_that_omits_close_notify_has_only_hung_up() {
    let certificate = Certificate::new();
    let mut server = Server::lobby(&certificate.flags());
    let mut south = Program::new(Terminal::new(certificate.dial(server.door("tls"))));
    south.run("play");
    let mut north = server.after("play");
    south.run("1");
    north.run("1");
    assert_says(south.terminal.hang_up(), "end_of_input");
    assert_has!(north.next("presence"), {"seat": 0});
    assert_eq!(server.log(), "");
}

/// The test's client asks for P-384 first, as rustls does.
#[test]
fn a_client_cannot_choose_the_slow_key_exchange() {
    let certificate = Certificate::new();
    let mut server = Server::lobby(&certificate.flags());
    let stream = certificate.dial(server.door("tls"));
    assert_eq!(stream.conn.negotiated_key_exchange_group().unwrap().name(), NamedGroup::X25519);
}

#[test]
fn a_plain_client_is_told_to_use_tls() {
    let certificate = Certificate::new();
    let (mut server, web) = Server::with_web(&certificate.flags());
    let mut netcat = Terminal::connect(server.door("tls"));
    netcat.send("play");
    assert_says(netcat.rest(), "mancala connect --tls");

    let redirect = Browser::connect(web).request("GET /", "Host: example.org:4080");
    assert_eq!(redirect.status, 307);
    assert_eq!(redirect.headers["location"], "https://example.org:4080/");
    assert_eq!(Browser::connect(web).request("GET /ws", UPGRADE).status, 307);
}

#[test]
fn https_at_the_line_port_is_not_carried_out() {
    let certificate = Certificate::new();
    let mut server = Server::lobby(&certificate.flags());
    let (code, mut host) = server.host("");
    let mut browser = Terminal::new(certificate.dial(server.door("tls")));
    browser.write(format!("POST / HTTP/1.1\r\n\r\njoin {code}\r\n").as_bytes());
    assert_says(browser.rest(), "not HTTP");
    host.drain().assert_none();
}

#[test]
fn stalled_and_broken_handshakes_hold_nobody_up() {
    let certificate = Certificate::new();
    let (mut server, web) = Server::with_web(&certificate.flags());
    for port in [web, server.door("tls")] {
        let [stalled, _broken] = [&b"\x16\x03\x01"[..], b"\x16 nonsense"].map(|opening| {
            let mut socket = dial(port);
            socket.write_all(opening).unwrap();
            socket
        });
        certificate.dial(port);
        stalled.set_nonblocking(true).unwrap();
        assert!(stalled.peek(&mut [0]).is_err(), "the newcomer waited for its end");
    }
    assert_eq!(server.log(), "");
}
