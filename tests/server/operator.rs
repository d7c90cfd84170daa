//! Kicks, bans, silences, announcements and resets.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::club::{PASSWORD, column};
use crate::support::{Program, Server, assert_has, assert_says, command, complaint, text};

const KEY: &str = "Open sesame, 42!";

fn start(folder: &Path) -> (Server, Program) {
    let file = folder.join("key");
    fs::write(&file, format!("{KEY}\n")).unwrap();
    let server =
        Server::storing(folder.join("data"), &format!("--operator-key-file {}", file.display()));
    let mut operator = server.program();
    // From a banned address, an error comes first.
    operator.run(&format!("operator {KEY}")).one("operator");
    (server, operator)
}

#[test]
fn nobody_else_may_act_and_guessing_the_key_is_limited() {
    Server::lobby("").program().refused("operator anything", "not_allowed");
    let folder = tempfile::tempdir().unwrap();
    let (server, _) = start(folder.path());
    let mut other = server.register("Ann");
    let acts = ["kick", "ban", "unban", "silence", "unsilence", "announce", "reset"];
    acts.iter().for_each(|act| drop(other.refused(&format!("{act} Ann"), "not_allowed")));
    other.refused("sanctions", "not_allowed");
    server.program().refused("name Operator", "name_taken");
    (0..5).for_each(|_| {
        drop(other.refused(&format!("operator {}", KEY.to_lowercase()), "not_allowed"))
    });
    server.program().refused(&format!("operator {KEY}"), "too_many_guesses");
}

#[test]
fn the_key_file_reads_as_editors_save_it_or_the_message_says_why_not() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = format!("--operator-key-file {}", file.path().display());
    let utf16 =
        "\u{feff}cl\u{e9}-secr\u{e8}te\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["\u{feff} cle\u{301}-secre\u{300}te \r\n\r\n".into(), utf16] {
        fs::write::<_, Vec<u8>>(&file, bytes).unwrap();
        Server::lobby(&flags).after("operator cl\u{e9}-secr\u{e8}te");
    }
    for (bytes, why) in
        [(&b"\n"[..], "one line"), (b"first\nsecond", "one line"), (b"cl\xe9", "UTF-8")]
    {
        fs::write(&file, bytes).unwrap();
        let message = complaint(&mut command(&flags));
        assert!(message.contains(why) && !message.contains("first"), "{message}");
    }
    assert_says(complaint(&mut command("--operator-key-file /no/such/file")), "cannot read");
}

#[test]
fn a_kick_is_a_hang_up_and_an_announcement_reaches_everyone() {
    let folder = tempfile::tempdir().unwrap();
    let (server, mut operator) = start(folder.path());
    let [mut south, mut north] = server.table("kalah");
    north.run("mute");
    operator.run("announce Ten minutes left");
    assert_has!(north.next("announcement"), {"text": "Ten minutes left"});
    operator.refused("kick Nobody", "not_found");
    operator.run("kick guest2");
    let token = text(&south.bye("kicked")["token"]);
    assert_has!(north.next("presence"), {"present": false});
    assert!(server.resume(&token).is_asked());
}

#[test]
fn an_accounts_ban_closes_every_way_in_and_outlasts_a_kill_until_it_is_lifted() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, mut operator) = start(folder.path());
    let mut troll = server.register("Troll");
    let code = text(&troll.last("tournament new swiss")["code"]);
    troll.run("bot");
    let mut by_token = server.resume(&troll.token());
    let mut phone = server.log_in("Troll");
    operator.run("ban troll");
    phone.bye("banned");
    by_token.bye("banned");
    server.kill();

    let (server, mut operator) = start(folder.path());
    let mut again = server.program();
    again.refused(&format!("login Troll {PASSWORD}"), "banned");
    again.refused(&format!("login {}", troll.key()), "login_failed");
    for token in [troll.token(), troll.tournament_token()] {
        again.refused(&format!("resume {token}"), "banned");
    }
    assert_has!(operator.query("sanctions")["sanctions"][0], {"kind": "ban", "name": "Troll", "address": null});
    assert_has!(operator.last(&format!("tournament end {code}")), {"status": "finished"});
    operator.refused("unsilence Troll", "not_found");
    operator.run("unban Troll");
    server.log_in("Troll");
}

#[test]
#[cfg(target_os = "linux")]
fn a_guests_ban_covers_later_guests_from_their_address_but_no_account_or_operator() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, mut operator) = start(folder.path());
    let key = server.register("Ann").key();
    let (mut troll, mut classmate) = (server.after("name Troll"), server.program());
    assert_says(text(&operator.run("ban Troll").one("operator")["text"]), "unban Troll");
    troll.bye("banned");
    classmate.run("bot");
    server.kill();

    let (server, mut operator) = start(folder.path());
    for command in ["play", "register Troll2 password", "say hi", "ping"] {
        let mut guest = server.program();
        guest.refused(command, "banned");
        guest.bye("banned");
    }
    assert_says(server.dial().until("Error banned"), "Welcome");
    server.after(&format!("login {key}")).run("bot");
    let mut elsewhere = Program::new(server.dial_from(2));
    operator.run("unban troll");
    server.after("play");

    operator.run("ban 127.0.0.2");
    elsewhere.bye("banned");
    assert_eq!(column(&operator.query("sanctions")["sanctions"], "address"), json!(["127.0.0.2"]));
    operator.run("unban ::ffff:127.0.0.2");
    Program::new(server.dial_from(2)).run("ping");
}

#[test]
fn a_silence_stops_talk_and_new_names_but_not_play() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, mut operator) = start(folder.path());
    let (mut ann, mut guest, mut classmate) =
        (server.register("Ann"), server.after("name Gus"), server.after("name Cy"));
    operator.run("silence Ann");
    operator.run("silence Gus");
    for speech in ["say hi", "name Rude", "register Rude password"] {
        guest.refused(speech, "not_allowed");
        server.program().refused(speech, "not_allowed");
    }
    classmate.run("say hi");
    ann.run("bot");
    ann.refused("say hi", "not_allowed");
    ann.run("3");
    ann.refused(&format!("unregister {PASSWORD}"), "not_allowed");
    operator.run("silence Cy");
    assert_eq!(
        column(&operator.query("sanctions")["sanctions"], "name"),
        json!(["Cy", "Gus", "Ann"])
    );
    operator.run("unsilence Gus");
    guest.run("say sorry");
    classmate.refused("say hi", "not_allowed");
    operator.run("unsilence 127.0.0.1");
    server.kill();

    let (server, mut operator) = start(folder.path());
    let mut by_token = server.resume(&ann.token());
    by_token.refused("say hi", "not_allowed");
    operator.run("unsilence Ann");
    by_token.run("say hi");
}

#[test]
fn a_reset_gives_a_new_password_and_each_act_is_logged_without_a_secret() {
    let folder = tempfile::tempdir().unwrap();
    let (server, mut operator) = start(folder.path());
    let mut ann = server.register("Ann");
    operator.refused("reset Nobody", "not_found");
    let password = text(&operator.run("reset ann").one("operator")["password"]);
    assert_has!(ann.next("logged_out"), {"reason": "reset"});
    for old in [ann.key(), format!("Ann {PASSWORD}")] {
        ann.refused(&format!("login {old}"), "login_failed");
    }
    ann.run(&format!("login Ann {password}"));

    let acts = ["silence", "unsilence", "announce", "kick", "ban", "unban"];
    acts.iter().for_each(|act| drop(operator.run(&format!("{act} Ann"))));
    let log = server.log();
    for act in acts.iter().chain(&["reset"]) {
        assert!(
            log.lines()
                .any(|line| line.contains(&format!("act=\"{act}\"")) && line.contains("Ann")),
            "{log}"
        );
    }
    assert!(!log.contains(&password) && !log.contains(KEY), "{log}");
}
