//! Accounts and tournaments in the full screen, against a real server.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::window::Window;
use crate::support::{Server, text};

const PASSWORD: &str = "swordfish-1987";

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn quit(mut window: Window) {
    window.types("\x03");
    window.assert_clean_exit();
    assert!(!String::from_utf8_lossy(&window.written).contains("swordfish"));
}

#[test]
fn a_login_is_kept_by_its_key_and_the_password_is_nowhere() {
    let (server, home) = (Server::lobby(""), tempfile::tempdir().unwrap());
    let address = server.address.to_string();
    let connect =
        |flags: &[&str]| Window::open(&[&["connect", &address], flags].concat(), home.path());
    let mut window = connect(&[]);
    window.wait_for("Guest1 at");
    window.types(&format!("arAnn\r{PASSWORD}\r{PASSWORD}"));
    window.wait_until("two rows of stars", |screen| screen.matches("**************").count() == 2);
    window.types("\r");
    window.wait_for("Your account Ann is made");
    quit(window);
    let [file] = &files_in(home.path())[..] else { panic!("more than the login is on disk") };
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(!fs::read_to_string(file).unwrap().contains(PASSWORD));

    let mut window = connect(&["--name", "Cy"]);
    window.wait_for("Cy at");
    quit(window);

    let mut ben = server.after("name Ben");
    ben.run("challenge Ann oware 3d north");
    let mut window = connect(&[]);
    window.wait_for("A challenge from Ben");
    window.types("y");
    window.wait_for("Your move");
    quit(window);

    let elsewhere = tempfile::tempdir().unwrap();
    let mut window = Window::open(&["connect", &address], elsewhere.path());
    window.wait_for(" at 127.0.0.1");
    window.types(&format!("/login Ann {PASSWORD}"));
    window.wait_for("login *** **************");
    window.types("\r");
    window.wait_for("your move in Oware against Ben");
    window.types("ao");
    window.wait_for("You are logged out.");
    quit(window);
    assert_eq!(files_in(elsewhere.path()), [] as [PathBuf; 0]);
}

#[test]
fn an_entrant_plays_a_tournament_through_a_restart_of_the_server_and_of_the_client() {
    let (data, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = Server::storing(&data, "--grace 600");
    let (address, mut ben) = (server.address.to_string(), server.after("name Ben"));
    let made = ben.run("tournament new robin kalah 30+0").one("tournament").clone();
    let code = text(&made["code"]);
    ben.run(&format!("join {code}"));
    let mut window =
        Window::open(&["connect", &address, "--name", "Ann", "--join", &code], home.path());
    window.wait_for("You have entered.");
    quit(window);

    let mut window = Window::open(&["connect", &address], home.path());
    window.wait_for("You have entered.");
    drop(server);
    window.wait_for("Reconnecting");
    let server = Server::storing(&data, &format!("--grace 600 --listen {address}"));
    window.wait_for("Connected again.");
    window.types("?");
    window.wait_for("these keys");
    let mut ben = server.resume(&text(&made["token"]));
    ben.run("tournament start");
    window.wait_for("Round 1 of 1: you play");
    ben.run("tournament leave");
    window.wait_for("[ Standings ]");
    window.types("\r");
    window.wait_for("First place: Ann.");

    let csv = home.path().join(format!("tournament-{code}-1.csv"));
    fs::write(&csv, "an older file").unwrap();
    for (key, file, event) in [("g", "1.txt", "records"), ("c", "2.csv", "csv")] {
        let file = format!("tournament-{code}-{file}");
        window.types(key);
        window.wait_for(&format!("Saved as {file}."));
        let sent = text(&ben.run(&format!("tournament {event} {code}")).one(event)["text"]);
        assert_eq!(fs::read_to_string(home.path().join(file)).unwrap(), sent);
    }
    assert_eq!(fs::read_to_string(csv).unwrap(), "an older file");
    quit(window);
    assert_eq!(files_in(&home.path().join("mancala")), [] as [PathBuf; 0]);
}
