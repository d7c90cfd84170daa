//! The full screen, on a pseudo-terminal.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use portable_pty::PtySize;
use rustix::process::Signal;
use serde_json::Value;

use super::window::{TIMEOUT, Window};
use crate::support::{Certificate, Server, command};

/// The other player, who speaks JSON.
struct Opponent(BufReader<TcpStream>);

impl Opponent {
    fn connect(server: &Server, command: &str) -> Self {
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut opponent = Self(BufReader::new(stream));
        opponent.send(&format!("mode json\n{command}"));
        opponent
    }

    fn send(&mut self, line: &str) {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    fn next(&mut self, kind: &str) -> Value {
        let mut lines = (&mut self.0).lines();
        let event = lines.find_map(|line| {
            serde_json::from_str::<Value>(&line.unwrap()).ok().filter(|e| e["event"] == kind)
        });
        event.unwrap()
    }
}

/// Plays until `until` moves are made or the game ends. The window uses the arrow keys.
fn play(window: &mut Window, opponent: &mut Opponent, until: u64) -> u64 {
    loop {
        let state = opponent.next("state");
        let ply = state["ply"].as_u64().unwrap();
        if ply > 0 {
            window.wait_for(&format!(" {ply}. {}", state["last"]["move"].as_str().unwrap()));
        }
        if ply == until || state["to_move"][0].is_null() {
            return ply;
        }
        match state["legal"][0].as_str() {
            Some(word) => opponent.send(word),
            None => {
                window.wait_for("Your move");
                window.types("\x1b[C\r");
            }
        }
    }
}

#[test]
fn a_game_survives_a_restart_of_the_server_and_of_the_client() {
    let (data, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let start = |flags: &str| Server::spawn(command(flags).arg("--data").arg(data.path()));
    let server = start("--grace 600");
    let address = server.address.to_string();
    let arguments = ["connect", &address, "--name", "Ann", "--no-animation"];
    let mut window = Window::open(&arguments, home.path());
    window.wait_for("Waiting for an opponent");
    let mut opponent = Opponent::connect(&server, "name Ben\nplay");
    let resume = format!("resume {}", opponent.next("start")["token"].as_str().unwrap());
    play(&mut window, &mut opponent, 3);

    drop(server);
    window.wait_for("Reconnecting");
    let server = start(&format!("--grace 600 --listen {address}"));
    window.wait_for("Connected again.");
    let mut opponent = Opponent::connect(&server, &resume);
    play(&mut window, &mut opponent, 6);

    window.types("\x03");
    window.assert_clean_exit();
    let seats = home.path().join("mancala/seats");
    let seat_file = seats.read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(seat_file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let mut window = Window::open(&arguments, home.path());
    window.wait_for("Kalah against Ben is unfinished");
    window.types("y");
    opponent.send("board");
    let moves = play(&mut window, &mut opponent, u64::MAX);
    assert!(moves > 6);
    assert_eq!(opponent.next("over")["reason"], "rules");

    window.wait_for("Rematch");
    window.types("save\r");
    window.wait_for("Saved as kalah-1.txt.");
    let record = std::fs::read_to_string(home.path().join("kalah-1.txt")).unwrap();
    assert!(record.contains("[South \"Ann\"]"), "{record}");
    window.types("quit\r");
    window.assert_clean_exit();
    assert_eq!(seats.read_dir().unwrap().count(), 0);
}

#[test]
fn it_follows_a_resize_and_restores_the_terminal_when_killed() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&["local", "--bot", "1"], home.path());
    window.wait_for("Your move");
    window.types("1\r");
    window.wait_for("Level 1 bot sowed");
    window.pty.resize(PtySize { rows: 10, ..PtySize::default() }).unwrap();
    window.wait_for("Please make this window");
    window.signal_foreground(Signal::TERM);
    window.assert_clean_exit();
}

/// A [`Window`] answers no query, such as that for the cursor's position.
#[test]
fn ctrl_l_redraws_without_asking_the_terminal_anything() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&["local", "--bot", "1"], home.path());
    window.wait_for("Your move");
    window.terminal.process(b"\x1b[2J\x1b[Hnoise from another program");
    window.types("\x0c");
    window.wait_until("redraw", |screen| screen.contains("Your move") && !screen.contains("noise"));
    window.types("\x03");
    window.assert_clean_exit();
}

#[test]
fn a_suspended_client_gives_the_terminal_back_and_takes_it_again() {
    let ctrl_z: fn(&mut Window) = |window| window.types("\x1a");
    let signal: fn(&mut Window) = |window| window.signal_foreground(Signal::TSTP);
    let wrapped = r#"sh -c '"$0" local --bot 1; exit' "$0""#;
    let plain = r#""$0" local --bot 1"#;
    for (client, suspend) in [(plain, ctrl_z), (plain, signal), (wrapped, ctrl_z)] {
        let home = tempfile::tempdir().unwrap();
        let script = format!("{client}; echo At the shell; read line; fg");
        let mut window = Window::shell(&script, home.path());
        window.wait_for("Your move");
        suspend(&mut window);
        window.wait_for("At the shell");
        window.assert_restored();
        window.types("\r");
        window.wait_for("Your move");
        assert_ne!(window.terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        window.types("\x1b[C");
        window.wait_for("The last seed lands");
        window.types("\x03");
        window.assert_clean_exit();
    }
}

#[test]
fn a_suspended_client_leaves_the_terminal_alone_in_the_background_and_can_be_ended() {
    let home = tempfile::tempdir().unwrap();
    let script = r#""$0" local --bot 1; kill %1; bg; wait %1; echo "Ended with $?""#;
    let mut window = Window::shell(script, home.path());
    window.wait_for("Your move");
    window.types("\x1a");
    window.wait_for("Ended with 0");
    window.assert_clean_exit();
}

#[test]
fn it_takes_the_terminal_again_after_a_stop_that_it_could_not_catch() {
    let home = tempfile::tempdir().unwrap();
    let script = r#""$0" local --bot 1; stty sane; printf '\033[2JAt the shell'; read line; fg"#;
    let mut window = Window::shell(script, home.path());
    window.wait_for("Your move");
    window.signal_foreground(Signal::STOP);
    window.wait_for("At the shell");
    window.types("\n");
    window.wait_for("Your move");
    window.types("\x1b[C");
    window.wait_for("The last seed lands");
    window.types("\x03");
    window.assert_clean_exit();
}

#[test]
fn ctrl_z_does_not_stop_a_client_that_no_shell_could_continue() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(&["local", "--bot", "1"], home.path());
    window.wait_for("Your move");
    window.types("\x1a\x1b[C");
    window.wait_for("The last seed lands");
}

#[test]
fn line_mode_wipes_a_hand_before_the_keyboard_is_passed() {
    let home = tempfile::tempdir().unwrap();
    let arguments = ["local", "--plain", "--game", "nimmt", "--players", "Ann,Ben"];
    let mut window = Window::open(&arguments, home.path());
    window.wait_for("Pass the keyboard to Ann");
    window.types("\r");
    window.wait_for("Your move (");
    window.types("ping\r");
    window.wait_for("pong");
    let screen = window.terminal.screen().contents();
    let card = screen.split_once("Your move (").unwrap().1.split(' ').next().unwrap();
    window.types(&format!("{card}\r"));
    window.wait_for("Pass the keyboard to Ben");
    assert!(!window.terminal.screen().contents().contains("Your "));
}

#[test]
fn an_interrupted_local_game_is_offered_until_it_ends() {
    let home = tempfile::tempdir().unwrap();
    let flags =
        ["local", "--no-animation", "--game", "oware", "--players", "Ann,Ben", "--clock", "9+30"];
    let mut window = Window::open(&flags, home.path());
    window.wait_for("Ann's move");
    window.types("3\r");
    window.wait_for("Ben's move");
    window.client.kill().unwrap();
    window.client.wait().unwrap();
    for last_keys in ["\x03", "resign\ry"] {
        let mut window = Window::open(&flags[..2], home.path());
        window.wait_for("Oware between Ann and Ben");
        window.types("y");
        window.wait_for("Ben's move");
        window.wait_for(" 9:");
        window.types(last_keys);
        if last_keys.starts_with("resign") {
            window.wait_for("Rematch");
            window.types("\x03");
        }
        window.assert_clean_exit();
    }
    assert_eq!(home.path().join("mancala/local").read_dir().unwrap().count(), 0);
}

#[test]
fn a_slow_game_is_hosted_by_flags_and_listed_at_the_next_start() {
    let (server, home) = (Server::lobby(""), tempfile::tempdir().unwrap());
    let address = server.address.to_string();
    let flags = ["connect", &address, "--host", "--clock", "3d", "--side", "north", "--serious"];
    let mut window = Window::open(&flags, home.path());
    window.wait_for("even if you quit");
    let screen = window.terminal.screen().contents();
    let code = &screen.split_once("--join ").unwrap().1[..6];
    window.types("q");
    window.assert_clean_exit();
    server.after(&format!("join {code}")).run("1");

    let mut window = Window::open(&flags[..2], home.path());
    window.wait_for("your move, 3d 0h left");
    window.types("\r");
    window.wait_for("Your move");
}

#[test]
fn over_tls_it_connects_again_but_only_to_a_server_that_it_trusts() {
    let (certificate, home) = (Certificate::new(), tempfile::tempdir().unwrap());
    std::fs::copy(&certificate.file, home.path().join("ca.pem")).unwrap();
    let mut server = Server::storing(&home, &certificate.flags());
    let address = server.door("tls").to_string();
    let restart = |certificate: &Certificate| {
        Server::storing(&home, &certificate.flags().replace("127.0.0.1:0", &address))
    };
    let arguments = ["connect", &address, "--tls", "--ca", "ca.pem", "--host", "--keep"];
    let mut window = Window::open(&arguments, home.path());
    window.wait_for(&format!("mancala connect {address} --tls --ca ca.pem --join "));
    window.types("b");
    window.wait_for("Your move");

    drop(server);
    let server = restart(&certificate);
    window.wait_for("Connected again.");
    window.wait_for("Your move");
    window.types("3\r");
    window.wait_for("You sowed 4 seeds from pit 3.");

    drop(server);
    let _impostor = restart(&Certificate::new());
    window.wait_for("its certificate is not signed");
    window.types("q");
    window.assert_clean_exit();
    window.wait_for(&format!("your game: mancala connect {address} --tls --ca ca.pem"));
}

#[test]
fn without_tls_at_a_tls_port_it_shows_the_servers_line_and_stops_trying() {
    let (certificate, home) = (Certificate::new(), tempfile::tempdir().unwrap());
    let mut server = Server::lobby(&certificate.flags());
    let mut window = Window::open(&["connect", &server.door("tls").to_string()], home.path());
    window.wait_for("This port needs TLS");
    window.wait_for("Connect again");
}
