//! Whose address counts behind a reverse proxy.

use std::net::SocketAddr;

use crate::support::{Browser, Server, WebSocket, assert_has, command};

fn forwarded(web: SocketAddr, lines: &[&str]) -> WebSocket {
    let headers: String = lines.iter().map(|line| format!("X-Forwarded-For: {line}\n")).collect();
    Browser::connect(web).upgrade(&headers)
}

/// Checks the address that the log gives to a connection with each of these headers.
#[track_caller]
fn assert_addresses(flags: &str, cases: &[(&[&str], &str)]) {
    let mut command = command(&format!("--web 127.0.0.1:0 {flags}"));
    let mut server = Server::spawn(command.env("RUST_LOG", "debug"));
    let web = server.door("web");
    for (id, (lines, address)) in (1..).zip(cases) {
        forwarded(web, lines).event();
        let log = server.log();
        assert!(log.contains(&format!("websocket{{id={id} peer={address}}}")), "{lines:?}: {log}");
    }
}

#[test]
fn the_last_entry_that_is_no_trusted_proxy_counts() {
    assert_addresses(
        "--trusted-proxy 127.0.0.1,192.0.2.9",
        &[
            (&["192.0.2.1"], "192.0.2.1"),
            (&["198.51.100.6, 192.0.2.1"], "192.0.2.1"),
            (&["198.51.100.6", "192.0.2.1"], "192.0.2.1"),
            (&["nonsense,192.0.2.1", "192.0.2.9, ::ffff:127.0.0.1"], "192.0.2.1"),
            (&["192.0.2.1:50000"], "192.0.2.1"),
            (&["[2001:db8::1]:50000"], "2001:db8::1"),
            (&["198.51.100.6, unknown"], "127.0.0.1"),
            (&["198.51.100.6,"], "127.0.0.1"),
            (&["192.0.2.9"], "127.0.0.1"),
            (&[], "127.0.0.1"),
        ],
    );
}

#[test]
fn the_header_is_believed_only_from_a_trusted_proxy() {
    for flags in ["", "--trusted-proxy 192.0.2.9"] {
        assert_addresses(flags, &[(&["192.0.2.1"], "127.0.0.1")]);
    }
}

#[test]
fn each_forwarded_address_has_its_own_limit_and_all_share_the_servers() {
    let flags = "--trusted-proxy 127.0.0.1 --max-per-address 1 --max-connections 3";
    let (_server, web) = Server::with_web(flags);
    let admitted = |address| forwarded(web, &[address]).program();
    let refused = |line| assert_has!(forwarded(web, &[line]).event(), {"code": "server_full"});
    let _first = admitted("192.0.2.1");
    refused("198.51.100.6, 192.0.2.1");
    let _others = ["192.0.2.2", "192.0.2.3"].map(admitted);
    refused("192.0.2.4");
}

#[test]
fn a_proxys_connection_counts_for_whom_it_last_spoke() {
    let (_server, web) = Server::with_web("--trusted-proxy 127.0.0.1 --max-per-address 1");
    let mut proxy = Browser::connect(web);
    for address in ["192.0.2.1", "192.0.2.1", "192.0.2.2"] {
        assert_eq!(proxy.request("GET /", &format!("X-Forwarded-For: {address}")).status, 200);
    }
    assert_has!(forwarded(web, &["192.0.2.1"]).event(), {"event": "hello"});
    assert_has!(forwarded(web, &["192.0.2.2"]).event(), {"code": "server_full"});
}
