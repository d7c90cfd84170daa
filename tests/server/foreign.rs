//! HTTP, TLS and SSH at a port for lines.

use crate::support::{Server, Terminal, assert_has, assert_says};

const TLS_HELLO: &[u8] = b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03";

#[test]
fn the_body_of_an_http_request_is_not_carried_out() {
    let server = Server::lobby("");
    let (code, mut host) = server.host("");
    let long = "x".repeat(3000);
    for request in [
        "POST / HTTP/1.1\r\nHost: localhost".into(),
        format!("POST /{long} HTTP/1.1\r\nHost: localhost"),
        "POST http://localhost/ HTTP/1.0".into(),
        "\r\nPROPFIND / HTTP/1.1".into(),
        format!("PROPFIND /{long} HTTP/1.1\r\nAccept: */*\r\nhost:localhost:4000"),
    ] {
        let mut browser = server.dial();
        browser.write(format!("{request}\r\n\r\njoin {code}\r\n").as_bytes());
        assert_says(browser.rest(), "not HTTP or TLS");
        host.drain().assert_none();
    }
}

#[test]
fn another_protocol_is_closed_without_a_whole_line() {
    let mut server = Server::pairing("--kgp 127.0.0.1:0");
    let (agents, mut waiter) = (server.announced("kgp listening on "), server.after("play"));
    for opening in [TLS_HELLO, b"SSH-2.0-OpenSSH", b"GET /a/slow/pa"] {
        let mut client = server.dial();
        client.write(opening);
        assert_says(client.rest(), "not HTTP or TLS");
        let mut client = Terminal::connect(&agents);
        client.write(opening);
        assert_says(client.rest(), "plain TCP");
    }
    waiter.drain().assert_none();
    assert_has!(waiter.query("who"), {"total": 1});
}

#[test]
fn a_person_may_type_what_resembles_http() {
    let server = Server::lobby("");
    for line in ["host: oware", "get help", "name GET / HTTP/1.1", "who\nHost: example.org"] {
        let mut person = server.dial();
        line.lines().for_each(|line| drop(person.run(line)));
        assert_says(person.run("host"), "join");
    }
}
