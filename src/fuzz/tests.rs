use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::GameRng;

#[test]
fn random_frames_pass() {
    const KINDS: [u8; 10] = [0x81, 0x81, 0x81, 0x01, 0x00, 0x80, 0x89, 0x8a, 0x88, 0x82];
    const PIECES: [&str; 8] = ["say ", "#1 ", "x", "\n", "\r", "\x1b[", "\x7f", "\u{85}"];
    let rng = &mut GameRng::seed_from_u64(1);
    for _ in 0..2000 {
        let mut bytes = vec![rng.random_range(0..20)];
        for _ in 0..6 {
            let payload: String = PIECES.sample(rng, 4).copied().collect();
            bytes.extend([*KINDS.choose(rng).unwrap(), 0x80 | payload.len() as u8, 0, 0, 0, 0]);
            bytes.extend(payload.bytes());
        }
        *bytes.choose_mut(rng).unwrap() = rng.random();
        frames(&bytes);
    }
}

#[test]
fn the_seeds_pass() {
    codec(b"\x08\x02\xff\xfd\x06na\x1b[Ame A\x7f\xc3\xa9\r\n\xff\xfa\x18 too long a line\r\0x");
    codec(b"\x40\x01POST / HTTP/1.1\r\nHost: a\r\n\r\nsay hi");
    frames(b"\x00\x01\x84\0\0\0\0say \x89\x81\0\0\0\0p\x80\x83\0\0\0\0a\nb\x88\x80\0\0\0\0x");
    frames(b"\x02\x81\x87\0\0\0\0say \x1ba\n\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0");
    for line in [
        "#1 play en gehe 5+3",
        "bot kalah:pits=3 4",
        "name  A\tb",
        "#x host chess",
        "/pit 3.",
        "logn Ann secret",
        "login 0123456789abcdef0123456789ABCDEF",
        "tournament new swiss kalah/oware 5+3 rounds=3 break=0.1 rated",
        "tournament remove Ann Lee k7m2qx",
        r#"host kalah:pits=1 3d north keep from {"south":[1]}"#,
    ] {
        command(line.as_bytes());
    }
    message(br#"{"event":"chat","from":"A\u001b[2J","text":"a\r\n\\b\u202e","seat":0}"#);
    message(br#"{"event":"stand_in","seat":1,"reason":"new","text":"\u0007"}"#);
    for spec in ["Awal\u{e9}", "kalah:pits=12,seeds=24", "nimmt:players=10", "bao:x=1"] {
        options(spec.as_bytes());
    }
    position(b"kalah:pits=2\n{\"south\":[1,9],\"north\":[2,2],\"stores\":[0,3],\"turn\":\"south\"}\n2\nx\n9");
    position(b"nimmt:players=3\n\na\nb\nc\nrow 2\n104");
    position(b"bao\n\na\nb\nc\nd");
    variant(include_bytes!("../games/variant/bundled/selus.toml"));
    variant(b"\xef\xbb\xbfname = 'mine'\r\nbase = 'hus'\r\n[capture]\r\nback = 1");
    record(include_bytes!("../../tests/fixtures/records/resigned.txt"));
    record(b"[Game \"oware\"]\r\n1. A f {note} 2. ? *");
    record(include_bytes!("../../tests/fixtures/records/playok.txt"));
    record(include_bytes!("../../tests/fixtures/records/ending.bao"));
    record(b"");
    record(b"[Game \"hoyito\"]\n1. 11-05");
    for line in [r#"set "info:name" "a \"b\"\n""#, "9@8 move 1", "mode freeplay", "\u{202e}"] {
        kgp(line.as_bytes());
    }
}

#[test]
fn the_seeds_of_requests_and_files_pass() {
    http(b"/\nhttps://a.example/b\nHost: A:80\nOrigin: http://a\nAccept-Encoding: gzip;q=0");
    http(b"/../x\n\nHost: a; script-src *\nX-Forwarded-For: 10.0.0.1, [::ffff:192.0.2.1]:5");
    arguments(b"connect\n[fe80::1%eth0]:5000\n--join\nk7m2qx");
    arguments(b"fe80::1%eth0]:u");
    arguments(b"local\n--players\nAnn,bot3\n--clock\n5+3");
    secrets(b"-----BEGIN CERTIFICATE-----\r\nMAA=\r\n-----END CERTIFICATE-----\r\n");
    secrets(b"-----BEGIN PRIVATE KEY-----\nMAA=\n-----END PRIVATE KEY-----");
    secrets(b"\xef\xbb\xbf a long key \r\n");
    stored(b"kalah\n5+3\n\n{\"move\":[0,\"1\",9]}\n{\"undo\":9}\n\"pause\"\n{\"clocks\":[1]}");
    stored(
        br#"{"settings":{"system":"swiss","games":["oware"],"clock":"3d","rounds":null,
        "break_seconds":1,"rated":false},"maker":{"id":0,"name":"A"},"entrants":[
        {"person":{"id":0,"name":"A"},"is_withdrawn":false,"entered_after":0},
        {"person":{"id":1,"name":"B"},"is_withdrawn":false,"entered_after":0}],
        "removed":[],"last_person":1,"is_held":false,"is_ending":false,"since":0}"#,
    );
}

#[test]
fn the_seeds_of_conversations_pass() {
    peer(b"colour on\npaste oware\n1. A f\n.\nreplay 1\npaste base64\nMS4gMw==\n.\nlearn bao\nx\n");
    peer(b"\xff\xfd\x06say \x1b[2J\xe2\x80\xae\nchallenge Ann oware 5+3\noperator key\nban Ann\n");
    web(b"1GET / HTTP/1.1\r\nX-Forwarded-For: ::1\r\n\r\nPOST /ws HTTP/1.0\r\n\r\n");
    web(b"0GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n\
        \x81\x86\0\0\0\0say \x1ba");
    let saved = r#"{"token":"a\nb","about":"\u001b[2J","name":"\u0007","key":"c\nquit"}"#;
    let hello = r#"{"event":"hello","protocol":1,"name":"Ann"}"#;
    screen(format!("{saved}\n{hello}\ny\n\t\x03\r\n/login a b\x08\r").as_bytes());
}
