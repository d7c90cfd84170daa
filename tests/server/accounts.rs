//! Registering, logging in and out, passwords and keys.

use std::fs;

use serde_json::json;

use crate::support::club::{PASSWORD, column};
use crate::support::database::{database, select};
use crate::support::{Server, assert_has, assert_says, command, text};

#[test]
fn an_account_outlasts_a_kill_and_opens_by_password_or_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let mut ann = server.program();
    let events = ann.run(&format!("register Ann {PASSWORD}"));
    assert_eq!(events.kinds(), ["named", "logged_in"]);
    assert_eq!(events.one("logged_in").get("ephemeral"), None);
    server.kill();

    let server = Server::storing(&folder, "");
    let by_key = server.program().run(&format!("login {}", ann.key()));
    assert_has!(by_key.one("logged_in"), {"name": "Ann", "key": ann.key(), "cause": "key"});
    assert_ne!(server.log_in("ANN").key(), ann.key());
    let mut stranger = server.program();
    let lowercase = format!("login Ann {}", PASSWORD.to_lowercase());
    for wrong in [&lowercase, "login Ann x", "login Nobody password", "login Ann"] {
        stranger.refused(wrong, "login_failed");
    }
    stranger.refused(&format!("login {}", "0".repeat(32)), "login_failed");
}

#[test]
fn an_accounts_name_is_closed_to_guests_and_to_lookalikes() {
    let server = Server::lobby("");
    let (mut ann, mut guest) = (server.register("Ann"), server.after("name Ben"));
    ann.refused("name Anne", "not_allowed");
    ann.run("name Ann");
    ann.refused("register Ben password", "name_taken");
    ann.terminal.hang_up();
    for name in ["Ann", "ann", "\u{410}nn"] {
        guest.refused(&format!("name {name}"), "name_taken");
        guest.refused(&format!("register {name} password"), "name_taken");
    }
    for reserved in ["you", "Guest12", "operator", "Admin", "server", "Level5bot"] {
        guest.refused(&format!("register {reserved} password"), "name_taken");
    }
    for bad in ["register Ben short", "register Ben Lee password", "register"] {
        guest.refused(bad, "bad_argument");
    }
    guest.run("register Ben password");
}

#[test]
fn of_several_who_register_one_name_at_once_one_gets_it() {
    let server = Server::lobby("");
    let mut rivals = [(); 4].map(|()| server.program());
    rivals.iter_mut().for_each(|rival| rival.begin("register Ann password"));
    let codes = rivals.each_mut().map(|rival| rival.finish().1["code"].clone());
    assert_eq!(codes.iter().filter(|code| **code == "name_taken").count(), 3, "{codes:?}");
    assert!(codes.contains(&json!(null)));
}

#[test]
fn logging_out_revokes_one_key_and_a_new_password_all() {
    let server = Server::lobby("");
    let (mut phone, mut laptop, mut desk) =
        (server.register("Ann"), server.log_in("Ann"), server.log_in("Ann"));
    let mut tab = server.after(&format!("login {}", phone.key()));
    assert_eq!(phone.run("logout").kinds(), ["logged_out", "named"]);
    assert_has!(tab.next("logged_out"), {"reason": "logout"});
    phone.refused("logout", "not_logged_in");
    phone.refused("password a b", "not_logged_in");
    phone.refused(&format!("login {}", phone.key()), "login_failed");
    desk.drain().assert_none();

    let old_key = laptop.key();
    laptop.refused("password wrong-one NewPassword", "login_failed");
    laptop.refused(&format!("password {PASSWORD} short"), "bad_argument");
    laptop.run(&format!("password {PASSWORD} NewPassword"));
    assert_has!(desk.next("logged_out"), {"reason": "password"});
    for old in [old_key, desk.key(), format!("Ann {PASSWORD}")] {
        phone.refused(&format!("login {old}"), "login_failed");
    }
    phone.run("login Ann NewPassword");
    desk.run(&format!("login {}", laptop.key()));
}

#[test]
fn deleting_an_account_frees_its_name_and_leaves_nothing_to_the_next_holder() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    let (mut ben, mut ann) = (server.register("Ben"), server.register("Ann"));
    ann.run("play rated");
    ben.run("play rated");
    ben.run("resign");
    ann.run("host 3d");
    ann.refused("unregister wrong-one", "login_failed");
    assert_has!(ann.run(&format!("unregister {PASSWORD}")).one("logged_out"), {"reason": "deleted"});
    ben.refused("profile Ann", "not_found");
    assert_eq!(column(&ben.query("ratings")["players"], "name"), json!(["Ben"]));
    server.kill();

    let server = Server::storing(&folder, "");
    server.program().refused(&format!("login {}", ann.key()), "login_failed");
    let mut other = server.register("Ann");
    assert_has!(other.query("profile"), {"ratings": [], "games": []});
    assert_has!(other.query("mine"), {"games": []});
    assert_eq!(select::<u32>(&database(&folder), "SELECT max(id) FROM accounts"), 3);
}

#[test]
fn mine_gives_an_accounts_games_to_any_device_and_a_login_says_whose_move_it_is() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["--ephemeral".into(), format!("--data {}", folder.path().display())] {
        let server = Server::lobby(&flags);
        let mut ann = server.register("Ann");
        let tokens = ["south", "north"].map(|side| {
            let hosted = ann.run(&format!("host oware 3d {side}")).one("hosted").clone();
            server.after(&format!("join {}", text(&hosted["code"])));
            hosted["token"].clone()
        });
        ann.terminal.hang_up();

        let mut phone = server.program();
        let told = phone.run(&format!("login Ann {PASSWORD}")).one("mine")["games"].clone();
        assert_eq!(column(&told, "your_move"), json!([true, false]));
        assert_eq!(column(&phone.query("mine")["games"], "token"), json!(tokens));
        phone.run(&format!("resume {}", text(&tokens[0])));
        phone.run("resign");
        assert_eq!(
            column(&server.log_in("Ann").query("mine")["games"], "token"),
            json!([tokens[1]])
        );
    }
}

#[test]
fn a_token_gives_an_accounts_seat_but_not_its_name_or_its_rights() {
    let server = Server::lobby("");
    let mut ann = server.register("Ann");
    ann.run("bot");
    let mut holder = server.resume(&ann.hang_up());
    holder.run("name Eve");
    assert_eq!(holder.run("mode json").one("start")["players"][0], "Ann");
    holder.refused("profile", "not_logged_in");
}

#[test]
#[cfg(target_os = "linux")]
fn wrong_passwords_lock_out_neither_other_addresses_nor_a_key() {
    let server = Server::lobby("");
    let key = server.register("Ann").key();
    for name in ["Ann", "ann", "ANN", "\u{410}nn", "aNn"] {
        server.program().refused(&format!("login {name} wrong-one"), "login_failed");
    }
    let mut neighbour = server.program();
    neighbour.refused(&format!("login Ann {PASSWORD}"), "too_many_guesses");
    neighbour.run(&format!("login {key}"));
    crate::support::Program::new(server.dial_from(2)).run(&format!("login Ann {PASSWORD}"));
}

#[test]
fn a_password_reaches_no_answer_no_other_person_no_log_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("--lobby --max-rate 0 --data");
    let mut server = Server::spawn(command.arg(folder.path()).env("RUST_LOG", "trace"));
    let (mut typist, mut listener) = (server.terminal(), server.terminal());
    let lines = [
        "register Ann S",
        "logout",
        "login Ann S",
        "login Ann S extra",
        "login Ben S",
        "login S",
        "logn Ann S",
        "lgoin Ann S",
        "log in Ann S",
        "l0gin Ann S",
        "/login Ann S",
        "LOGIN: Ann S",
        "loginAnn S",
        "signin Ann S",
        "regster Ann S",
        "passwd S S",
        "password S S",
        "pasword S S",
        "operator S",
        "operater S",
        "say login Ann S",
        "say /Register Ann S",
        "say password S S",
        "say operator S",
        "say unregister S",
        "announce login Ann S",
    ];
    for secret in ["secret", "hunter2hunter2", "correcthorse"] {
        for opening in ["leave", "host"] {
            typist.run(opening);
            lines.iter().for_each(|line| drop(typist.run(&line.replace('S', secret))));
        }
    }
    [
        "say logn Ann correcthorse",
        "say log in Ann correcthorse",
        "correcthorse",
        "Ann correcthorse",
        "bot",
        "l0gin Ann secret",
    ]
    .iter()
    .for_each(|it| drop(typist.run(it)));
    listener.drain();
    let key =
        typist.seen.iter().find_map(|line| line.split("use: login ").nth(1)).unwrap().to_owned();
    server.kill();

    let files = fs::read_dir(&folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    let stored =
        files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect::<String>();
    assert!(stored.contains("$argon2id$v=19$m=19456,t=2,p=1$"));
    let hidden = [stored, server.log(), listener.seen.concat()].concat();
    assert!(!hidden.contains(&key));
    let everything = hidden.replace("token_secret (secret", "").replace("token_secret", "")
        + &typist.seen.concat();
    for secret in ["secret", "hunter2", "correcthorse"] {
        assert!(!everything.contains(secret), "{secret}");
    }
}

#[test]
fn text_warns_about_the_password_and_says_that_nothing_is_kept() {
    let mut server = Server::lobby("--ephemeral");
    let answer = server.terminal().run("register Ann password");
    assert_says(&answer, "not encrypted");
    assert_says(&answer, "in memory only");
    assert_says(server.terminal().run("tournament new swiss"), "in memory only");
    assert_has!(server.program().run("login Ann password").one("logged_in"), {"ephemeral": true});
    server.announced("To play");
    assert_says(server.announced("Games are not kept"), "accounts");
}
