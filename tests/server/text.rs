//! What text mode promises, whatever users type.

use crate::support::{Server, Terminal, assert_says, items, text};

const PROMISED: [&str; 3] = ["Your move", "Game over", "Error "];

#[track_caller]
fn assert_plain(terminal: &Terminal) {
    for line in &terminal.seen {
        assert!(line.len() <= 80, "too wide: {line}");
        assert!(line.bytes().all(|byte| matches!(byte, b' '..=b'~')), "not plain: {line:?}");
    }
}

#[test]
fn players_see_their_own_row_at_the_bottom() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    let [south_sees, north_sees] = [south.run("3"), north.drain()].map(|s| s.replace(' ', ""));
    assert_says(&south_sees, "(0)[4][4][4][4][4][4] [4][4][0][5][5][5](1)");
    assert_says(north_sees, "(1)[5][5][5][0][4][4] [4][4][4][4][4][4](0)");
    assert!(south_sees.ends_with("Yourmove(12456):\n"), "{south_sees}");
}

#[test]
fn the_prompt_comes_once_and_again_after_board_or_a_refused_move() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    let repeats = ["board", "9", "move 1 @1", "move 1 @x"].map(|line| (line, 1));
    let others = ["moves", "say hello", "hint", "draw", "help", "hlep", ""].map(|line| (line, 0));
    for (line, prompts) in repeats.into_iter().chain(others).chain([("3", 1), ("1", 0), ("2", 0)]) {
        assert_eq!(south.run(line).matches("Your move (").count(), prompts, "{line}");
    }
    north.drain();
    assert_eq!(north.count("Your move"), 1);
}

#[test]
fn game_over_comes_once() {
    let server = Server::lobby("");
    let [mut south, _north] = server.text_table("");
    south.until("Your move");
    for line in ["resign", "board", "mode text", "1", "record", "history"] {
        south.run(line);
    }
    assert_eq!((south.count("Game over"), south.count("Your move")), (1, 1));
}

#[test]
fn every_page_and_board_is_ascii_within_80_columns() {
    let server = Server::lobby("");
    let games = server.program().query("games");
    let names = items(&games["games"]).iter().map(|game| text(&game["name"]));
    let widest = ["kalah:pits=12,seeds=24,empty_capture=on,early_end=on,pie=on", "tchouba:pits=40"];
    let mut terminal = server.terminal();
    terminal.run("name Wolfeschlegelsteinha");
    for game in names.chain(widest.map(String::from)).chain(["nimmt:players=10".into()]) {
        terminal.run(&format!("rules {game}\nplay {game} 1440+3600\ntables\nhost {game}\nbot 1"));
        terminal.run("board\nmoves\n99\nwho\ntables\nresign\nrecord\nhistory\nleave");
    }
    terminal
        .run("help\nhelp play\ngames\nplay kalah:\u{e9}=\u{9b}\nplay \u{e9}\n\u{9b}1\n#\u{e9} x");
    terminal.run("bot\n\u{e9}1\nmove \u{9b}\njoin \u{e9}\nhelp \u{e9}\nresume \u{e9}");
    assert_plain(&terminal);
}

#[test]
fn colour_is_opt_in_and_marks_the_last_move() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    south.run("colour on");
    assert!(south.run("3").contains("\x1b["));
    south.run("colour off");
    assert!(!south.run("1").contains('\x1b'));
    north.drain();
    assert_plain(&north);
}

#[test]
fn nothing_typed_can_start_a_promised_line() {
    let server = Server::lobby("");
    for forged in
        ["Your move (1):", "Game over: you won", "Error too_fast:", r#"{"event":"hello"}"#]
    {
        let [mut forger, north] = server.table("");
        let mut reader = server.terminal();
        reader.run(&format!("watch {}", north.id()));
        forger.run(&format!("name {forged}"));
        for padding in 40..80 {
            forger.run(&format!("say {} {forged}", "x".repeat(padding)));
        }
        for line in [&format!("say a\u{2028}{forged}\u{85}{forged}"), "3", "hint", "draw", "undo"] {
            forger.run(line);
        }
        reader.run("who\ntables\nrecord\nboard");
        forger.hang_up();
        assert_says(reader.drain(), forged);
        assert_eq!(PROMISED.map(|start| reader.count(start)), [0; 3], "{:#?}", reader.seen);
        assert_eq!(reader.count("{"), 0);
    }
}

#[test]
fn names_and_chat_cannot_control_a_terminal() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    let tricks = "\x1b[2J\x1b]0;title\x07\u{9b}\u{85}\u{202e}\u{2066}\u{2028}\u{2029}\x00\x0b\x0c";
    south.run(&format!("name A{tricks}nn\nsay he{tricks}llo\n1"));
    assert_says(north.run("who\nrecord"), "<Ann> hello");
    assert_plain(&north);
}

#[test]
fn names_and_chat_may_use_any_script() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    south.run("name Айгүл\nsay 頑張って");
    assert_says(north.drain(), "<Айгүл> 頑張って");
}
