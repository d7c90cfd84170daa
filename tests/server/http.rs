//! The web port, as a browser loads the page.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::support::{Browser, Server, UPGRADE, assert_has, assert_says, command, complaint};

#[test]
fn the_page_is_checked_on_every_load_and_sent_only_if_it_has_changed() {
    let (_server, web) = Server::with_web("");
    let mut browser = Browser::connect(web);
    let page = browser.request("GET /?from=chat", "");
    assert_eq!((page.status, &*page.headers["content-type"]), (200, "text/html; charset=utf-8"));
    assert!(page.text().trim_start().starts_with('<'));
    assert_eq!(page.headers["cache-control"], "no-cache");

    let etag = &page.headers["etag"];
    let same = browser.request("GET /", &format!("If-None-Match: \"other\", {etag}"));
    assert_eq!((same.status, same.body.len(), &same.headers["etag"]), (304, 0, etag));
    assert_eq!(browser.request("GET /", "If-None-Match: W/\"older\"").body, page.body);
}

#[test]
fn the_page_is_compressed_for_those_who_ask() {
    let (_server, web) = Server::with_web("");
    let mut browser = Browser::connect(web);
    let plain = browser.request("GET /", "Accept-Encoding: br, gzip;q=0");
    assert!(!plain.headers.contains_key("content-encoding"));
    let packed = browser.request("GET /", "Accept-Encoding: deflate, gzip;q=0.5");
    assert_eq!(packed.headers["content-encoding"], "gzip");
    assert_eq!(packed.headers["vary"], "Accept-Encoding");
    let mut unpacked = Vec::new();
    GzDecoder::new(&*packed.body).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.body);
}

#[test]
fn only_get_and_head_work_and_only_for_the_pages_files() {
    let (_server, web) = Server::with_web("");
    let mut browser = Browser::connect(web);
    // A body after the head would be read as the next status line.
    let (head, page) = (browser.request("HEAD /", ""), browser.request("GET /", ""));
    assert_eq!((head.status, &head.headers["content-length"]), (200, &page.body.len().to_string()));
    for path in ["/missing.js", "/../Cargo.toml", "//index.html", "/mod.rs", "/ws/"] {
        assert_eq!(browser.request(&format!("GET {path}"), "").status, 404, "{path}");
    }
    for start in ["POST /", "PUT /index.html", "OPTIONS *", "POST /ws"] {
        let refusal = browser.request(start, "");
        assert_eq!((refusal.status, &*refusal.headers["allow"]), (405, "GET, HEAD"), "{start}");
    }
    assert_eq!(browser.request("GET /ws", "").status, 400);
}

#[test]
fn a_body_is_not_waited_for_and_a_head_is_bounded() {
    let (_server, web) = Server::with_web("");
    let mut browser = Browser::connect(web);
    assert_eq!(browser.request("POST /", "Content-Length: 1000000000").status, 405);
    assert_eq!(browser.rest(), "");

    let cookie = |length| format!("Cookie: {}", "x".repeat(length));
    assert_eq!(Browser::connect(web).request("GET /", &cookie(15_000)).status, 200);
    assert_eq!(Browser::connect(web).request("GET /", &cookie(40_000)).status, 431);
}

#[test]
fn every_answer_confines_the_page_and_names_its_socket() {
    let (_server, web) = Server::with_web("--public-url https://games.example/mancala");
    let mut browser = Browser::connect(web);
    for start in ["GET /", "GET /missing", "POST /"] {
        let headers = browser.request(start, "Host: 192.0.2.7:4080").headers;
        assert_eq!(headers["x-content-type-options"], "nosniff");
        assert_eq!(headers["referrer-policy"], "no-referrer");
        assert_eq!(
            headers["content-security-policy"],
            "default-src 'self'; connect-src 'self' ws://192.0.2.7:4080 wss://192.0.2.7:4080 \
             ws://games.example wss://games.example; base-uri 'none'; form-action 'none'; \
             frame-ancestors 'none'"
        );
    }
    let headers = browser.request("GET /", "Host: a; script-src *").headers;
    assert!(!headers["content-security-policy"].contains("script-src"));
}

#[test]
fn a_get_changes_nothing_and_its_url_is_not_logged() {
    let mut command = command("--lobby --web 127.0.0.1:0");
    let mut server = Server::spawn(command.env("RUST_LOG", "trace"));
    let (mut browser, (code, mut host)) = (Browser::connect(server.door("web")), server.host(""));
    browser.request(&format!("GET /?join={code}&marker"), "Referer: http://example.org/marker");
    browser.request(&format!("GET /marker/join/{code}"), "");
    browser.request("GET /ws?marker", &format!("{UPGRADE}\nOrigin: null"));
    assert_eq!(browser.request("GET /marker and more", "").status, 400);
    host.drain().assert_none();
    assert_has!(host.query("who"), {"total": 1});
    server.after(&format!("join {code}"));
    server.stop();
    assert_says(server.log(), "refused a WebSocket");
    assert!(!server.log().contains("marker"), "{}", server.log());
}

#[test]
fn there_is_no_page_with_listen_alone_or_when_it_is_off() {
    for flags in ["", "--web off"] {
        let mut server = Server::lobby(flags);
        server.announced("To play, on this machine only");
        server.announced("Games are not kept");
    }
    let (mut server, web) = Server::with_web("");
    server.announced("To play");
    assert_eq!(server.announced("In a browser or on a phone:").trim(), format!("http://{web}/"));
    assert_says(complaint(&mut command(&format!("--web {web}"))), "choose another with --web");
}
