//! Each mistake gets its own error, to the sender alone, and changes nothing.

use crate::support::{Server, assert_has, assert_says};

/// Checks each refusal in the middle of a game, on the sender's turn.
#[track_caller]
fn assert_refused(cases: &[(&str, &str, &str)]) {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    north.run("name Ben");
    south.run("3");
    north.drain();
    let before = south.state.clone();
    for (line, code, advice) in cases {
        assert_says(south.refused(line, code), advice);
        assert_eq!(south.run("board").0, std::slice::from_ref(&before), "{line}");
        north.drain().assert_none();
    }
    south.run(&format!("1 @{}", before["ask"]));
}

#[test]
fn a_move_that_the_board_lacks() {
    let lines = ["3", "0", "7", "-1", "123456789012345678901234567890", "N1", "move x", "1 2"];
    assert_refused(&lines.map(|line| (line, "illegal_move", "1, 2, 4, 5 or 6")));
}

#[test]
fn an_unknown_word() {
    assert_refused(&[
        ("hlep", "unknown_command", "'help'"),
        ("resing", "unknown_command", "'resign'"),
        ("good luck", "unknown_command", "say"),
        ("привет", "unknown_command", "help"),
    ]);
}

#[test]
fn a_bad_game_or_clock() {
    assert_refused(&[
        ("play kalha", "unknown_game", "kalah"),
        ("rules chess", "unknown_game", "games"),
        ("play kalah:pits=13", "bad_argument", "12"),
        ("host kalah:colour=red", "bad_argument", "seeds"),
        ("play kalah:pie=maybe", "bad_argument", "off"),
        ("play kalah 5", "bad_argument", "5+3"),
        ("play kalah 0+0", "bad_argument", "5+3"),
        ("bot kalah 6", "bad_argument", "1 to 5"),
    ]);
}

#[test]
fn a_bad_name() {
    assert_refused(&[
        ("name", "bad_argument", "name Ann"),
        ("name \u{202e}\u{200b}", "bad_argument", "visible"),
        ("name abcdefghijklmnopqrstu", "bad_argument", "20"),
        ("name bEN", "name_taken", "another"),
        ("name You", "name_taken", "another"),
        ("name Level 5 bot", "name_taken", "another"),
    ]);
}

#[test]
fn a_command_with_the_wrong_words() {
    assert_refused(&[
        ("move", "bad_argument", "move MOVE"),
        ("mode xml", "bad_argument", "json"),
        ("say", "bad_argument", "say TEXT"),
        ("join", "bad_argument", "join CODE"),
        ("resign now", "bad_argument", "resign"),
        ("help me", "bad_argument", "help"),
        ("rematch", "already_playing", "resign"),
        ("decline", "not_found", "no offer"),
    ]);
}

#[test]
fn a_key_that_opens_nothing() {
    assert_refused(&[
        ("join ABCDEF", "not_found", "code"),
        ("watch abcdefghjkmn", "not_found", "tables"),
        ("record 1", "not_found", "history"),
        ("resume abcde-fghjk-23456", "not_found", "token"),
    ]);
}

#[test]
fn a_line_past_the_limit() {
    let (fits, tag) = (1024 - "#t say ".len(), "#t ");
    assert_refused(&[(&"x".repeat(1025 - tag.len()), "line_too_long", "1024")]);
    let server = Server::lobby("");
    let words = "x".repeat(fits);
    assert_eq!(server.after("bot").run(&format!("say {words}")).one("chat")["text"], words);
}

#[test]
fn a_line_that_is_not_utf8() {
    let server = Server::lobby("");
    let mut player = server.after("bot");
    player.terminal.write(b"#t 3\xe9\n");
    assert_has!(player.event(), {"code": "bad_encoding", "tag": "t"});
    assert_eq!(player.run("board").one("state")["ply"], 0);
}

#[test]
fn a_move_out_of_turn() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("");
    assert_says(north.refused("3", "not_your_turn"), "Guest1");
    north.refused("hint", "not_your_turn");
    south.drain().assert_none();
}

#[test]
fn a_table_command_without_a_seat() {
    let server = Server::lobby("");
    let [south, _north] = server.table("");
    let (mut idle, mut spectator) = (server.program(), server.watch(&south));
    for command in [
        "3", "hint", "undo", "draw", "resign", "rematch", "decline", "token", "pause", "wait",
        "abort",
    ] {
        idle.refused(command, "not_playing");
        spectator.refused(command, "not_playing");
    }
    for command in ["board", "moves"] {
        idle.refused(command, "not_playing");
    }
}
