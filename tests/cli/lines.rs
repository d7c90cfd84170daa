//! Line mode, through pipes.

use std::io::Write;
use std::net::TcpListener;

use crate::support::Server;
use crate::support::client::{error_message, printed, spawn};

fn last_prompt(text: &str) -> &str {
    text.lines().rfind(|line| line.starts_with("Your move")).unwrap()
}

#[test]
fn connect_passes_its_flags_and_its_input() {
    let server = Server::pairing("");
    let address = server.address.to_string();
    let flags = ["connect", &address, "--game", "oware", "--bot", "1", "--name", "Ann"];
    let text = printed(&flags, "3");
    for part in ["You are now Ann.", "against Level 1 bot", "You sowed 4 seeds", "Goodbye."] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn connect_cleans_what_it_is_sent_and_ends_with_the_server() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = spawn(&["connect", &listener.local_addr().unwrap().to_string()]);
    let _still_open = client.stdin.take();
    listener.accept().unwrap().0.write_all(b"a\x1b]0;title\x07b\xff\r\n").unwrap();
    let output = client.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "a]0;titleb\u{fffd}\n");
}

#[test]
fn connect_says_why_it_cannot() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let message = error_message(&["connect", &address]);
    assert!(message.contains(&format!("cannot connect to {address}: nothing is listening")));
    assert!(error_message(&["connect", "127.0.0.1:port"]).contains("HOST:PORT"));
}

#[test]
fn local_plays_several_moves_from_one_line_and_stops_at_a_bad_one() {
    let text = printed(&["local", "--game", "simple"], "R2P3;R2P1\nR2P1;R2P2\n");
    assert!(text.contains("[  0][  5][  1][  6][  6][  5]( 1)"), "{text}");
    assert_eq!(text.matches(" sowed ").count(), 2);
    assert_eq!(text.matches("Error illegal_move").count(), 1);
}

#[test]
fn local_bots_play_a_whole_game_that_a_seed_repeats() {
    let play = |seed| printed(&["local", "--players", "bot1,bot1", "--seed", seed], "");
    let game = play("1");
    assert_eq!(game.matches("\nGame over").count(), 1);
    assert_eq!(game, play("1"));
    assert_ne!(game, play("2"));
}

#[test]
fn local_undoes_resigns_and_plays_again() {
    let text = printed(&["local", "--players", "Ann,Ben"], "1\nundo\nresign\nrematch\n");
    assert!(text.contains("Game over: Ben won, as Ann resigned."), "{text}");
    assert!(text.ends_with("It is Ben's turn.\nYour move (1 2 3 4 5 6):\n"), "{text}");
}

#[test]
fn local_goes_on_from_what_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    let file = file.to_str().unwrap();
    for (game, moves) in [("kalah", "3\n"), ("nimmt", "")] {
        let before =
            printed(&["local", "--game", game, "--bot", "1"], &format!("{moves}save {file}"));
        let after = printed(&["local", "--file", file], "");
        assert!(after.contains("against Level 1 bot"), "{after}");
        assert_eq!(last_prompt(&after), last_prompt(&before));
    }
}

#[test]
fn local_refuses_what_cannot_be_played() {
    assert!(error_message(&["local", "--players", "a,b,c"]).contains("kalah has 2 seats"));
    assert!(error_message(&["local", "--players", "bot9"]).contains("from 1"));
    assert!(printed(&["local"], "join ABCDEF\n").contains("That needs a server"));
}

#[test]
fn there_is_help_a_version_and_completions() {
    assert!(printed(&["connect", "--help"], "").contains("Examples:"));
    assert!(printed(&["--version"], "").contains(env!("CARGO_PKG_VERSION")));
    assert!(printed(&["completions", "bash"], "").contains("--no-animation"));
}

#[test]
fn local_play_goes_on_from_a_records_own_position() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    let (file, position) =
        (file.to_str().unwrap(), r#"{"south":[1,2],"north":[2,1],"turn":"north"}"#);
    printed(
        &["local", "--game", "kalah:pits=2", "--position", position],
        &format!("2\nsave {file}\n"),
    );
    let shown = printed(&["local", "--file", file], "record\n");
    assert!(
        shown.contains("[Position") && shown.contains("1. 2") && shown.contains("Your move (1):"),
        "{shown}"
    );
}

#[test]
fn local_play_takes_a_side_a_serious_game_and_a_pause() {
    let flags = ["local", "--game", "oware", "--bot", "1", "--side", "north", "--serious"];
    let shown = printed(&flags, "hint\npause\n1\nresume\nplay 3d\n");
    assert!(shown.contains("You (north)"), "{shown}");
    let errors: Vec<_> = shown.lines().filter(|line| line.starts_with("Error ")).collect();
    assert_eq!(errors.len(), 3, "{shown}");
    for (error, why) in errors.iter().zip(["serious", "paused", "Clocks of days"]) {
        assert!(error.contains(why), "{error}");
    }
}
