//! What all doors share: one count of connections, and a bound on the memory for each.

use std::net::SocketAddr;

use crate::support::{
    Browser, Certificate, Program, Server, Terminal, WebSocket, assert_has, assert_says, dial,
    eventually,
};

/// A server, its HTTPS port and its TLS port.
fn start(certificate: &Certificate, flags: &str) -> (Server, SocketAddr, SocketAddr) {
    let (mut server, web) = Server::with_web(&format!("{} {flags}", certificate.flags()));
    let tls = server.door("tls");
    (server, web, tls)
}

fn is_full(server: &Server) -> bool {
    server.dial().hang_up().starts_with("Error server_full")
}

#[test]
fn one_count_covers_every_door() {
    for flag in ["--max-connections", "--max-per-address"] {
        let certificate = Certificate::new();
        let (server, web, tls) = start(&certificate, &format!("{flag} 4"));
        let browser = || Browser::new(certificate.dial(web));
        let mut loading = browser();
        assert_eq!(loading.request("GET /", "").status, 200);
        let _others = [
            server.program(),
            Program::new(Terminal::new(certificate.dial(tls))),
            browser().upgrade("").program(),
        ];

        assert!(is_full(&server));
        assert_says(Terminal::new(certificate.dial(tls)).rest(), "Error server_full");
        let (error, code) = browser().upgrade("").end();
        assert_eq!((&error["code"], code), (&"server_full".into(), 1013));
        assert_eq!(browser().request("GET /", "").status, 503);

        drop(loading);
        eventually(|| !is_full(&server));
    }
}

#[test]
fn a_connection_counts_before_its_handshake() {
    let certificate = Certificate::new();
    let (server, web, tls) = start(&certificate, "--max-connections 4");
    let _silent = [dial(web), dial(tls)];
    // Each port accepts in order, so the silent ones have been counted after these.
    let _later = [certificate.dial(web), certificate.dial(tls)];
    assert!(is_full(&server));
}

#[test]
fn a_refused_browser_is_told_the_limit_and_not_kept_connected() {
    let (server, web) = Server::with_web("--max-connections 1");
    let _only = server.program();
    let mut browser = Browser::connect(web);
    let refusal = browser.request("GET /", "");
    assert_says(refusal.text(), "limit of 1 connections");
    assert_eq!((&*refusal.headers["connection"], &*browser.rest()), ("close", ""));
    assert_has!(WebSocket::connect(web).event(), {"event": "error", "code": "server_full"});
}

#[test]
fn the_line_port_names_the_page_to_a_browser() {
    for public_url in [None, Some("https://games.example/")] {
        let flags = public_url.map(|url| format!("--public-url {url}")).unwrap_or_default();
        let (server, web) = Server::with_web(&flags);
        let mut browser = server.dial();
        browser.write(b"GET / HTTP/1.1\r\n\r\n");
        let url = public_url.map_or(format!("http://{web}/"), String::from);
        assert_says(browser.rest(), format!("The web page is at {url}"));
    }
}

/// The bound is loose, because the allocator takes memory 2 MiB at a time. A library's default
/// buffer alone is twice as much.
#[cfg(target_os = "linux")]
#[test]
fn a_connection_takes_little_memory() {
    const CONNECTIONS: usize = 200;
    const MAX_KIB: usize = 64;
    let certificate = Certificate::new();
    let (server, web, _) = start(&certificate, "");
    let arrive = |_| {
        let mut program = Browser::new(certificate.dial(web)).upgrade("").program();
        program.run("games");
        program
    };
    let (_first, before) = (arrive(0), server.peak_kib());
    let _crowd: Vec<_> = (0..CONNECTIONS).map(arrive).collect();
    // The kernel's count is approximate, and can fall a little.
    let each = server.peak_kib().saturating_sub(before) / CONNECTIONS;
    assert!(each < MAX_KIB, "{each} KiB");
}
