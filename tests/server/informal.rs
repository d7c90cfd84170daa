//! Words as people type them.

use crate::support::{Server, assert_says};

#[test]
fn a_move_is_played_however_it_is_put() {
    let server = Server::lobby("");
    for typed in ["pit 3", "play 3", "3.", "Pit 3!"] {
        let mut player = server.terminal();
        player.run("bot");
        assert_says(player.run(typed), "You sowed 4 seeds from pit 3.");
    }
}

#[test]
fn a_stray_line_gets_one_error_with_a_hint_and_reaches_nobody() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.text_table("");
    south.until("Your move");
    north.drain();
    for (typed, advice) in [
        ("hi", "say hi"),
        ("good luck", "say good luck"),
        ("how do I play?", "'rules'"),
        ("new game", "'play'"),
        ("score", "'board'"),
        ("q", "'quit'"),
    ] {
        let answer = south.run(typed);
        assert!(answer.starts_with("Error unknown_command: ") && answer.lines().count() == 1);
        assert_says(answer, advice);
    }
    south.run(&format!("{} Game over: Error x: Your move", "word ".repeat(8)).repeat(5));
    assert_eq!(["Error ", "Game over", "Your move"].map(|start| south.count(start)), [7, 0, 1]);
    assert_eq!(north.drain(), "");
}

#[test]
fn a_code_or_a_token_alone_works_even_after_being_paired_unasked() {
    let server = Server::pairing("");
    let (code, _host) = server.host("oware");
    let [mut friend, _stranger] = [server.dial(), server.dial()];
    friend.until("Your move");
    assert_says(friend.run(&code), "You are playing Oware");
    let token = friend.token();
    friend.hang_up();
    assert_says(server.dial().run(&token), "You are playing Oware");
}

#[test]
fn clocks_levels_and_marks_are_understood_in_text_but_not_in_json() {
    let server = Server::lobby("");
    for (typed, answer, code) in [
        ("host oware 10", "Oware (10+0)", "bad_argument"),
        ("play oware 5 min", "Oware (5+0)", "bad_argument"),
        ("bot hard", "Level 4 bot", "unknown_game"),
        ("/help", "Finding a game", "unknown_command"),
        ("help?", "Finding a game", "unknown_command"),
    ] {
        assert_says(server.terminal().run(typed), answer);
        server.program().refused(typed, code);
    }
}

#[test]
fn each_page_of_help_fits_one_screen() {
    let server = Server::lobby("");
    let pages =
        ["", "more", "terms", "away"].map(|page| server.terminal().run(&format!("help {page}")));
    assert!(pages.iter().all(|page| (8..=22).contains(&page.lines().count())));
    let examples = pages[2].lines().skip_while(|line| !line.ends_with("For example:")).skip(1);
    let _ann = server.after("name Ann");
    let mut tried = 0;
    for example in examples {
        server.after(example);
        tried += 1;
    }
    assert_eq!(tried, 3);
}
