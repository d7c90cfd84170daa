//! `learn`: lessons over the line protocol, and how they keep clear of real games.

use serde_json::Value;

use crate::support::client::{error_message, printed};
use crate::support::{Program, Server, assert_has, assert_says, items, text};

#[track_caller]
fn ask(program: &mut Program, line: &str) -> Value {
    program.run(line).one("lesson").clone()
}

#[test]
fn a_person_in_the_queue_leaves_it_and_learns_with_bare_moves() {
    let server = Server::pairing("");
    let mut person = server.dial();
    person.until("Waiting for an opponent");
    assert_says(person.run("learn"), "learn kalah");
    assert_says(person.run("learn mancala"), "Kalah, lesson 1 of");
    assert!(items(&server.after("leave").query("tables")["waiting"]).is_empty());
    for (line, answer) in [
        ("1", "Not that one. That is one short."),
        ("9", "Error illegal_move"),
        ("hint", "Hint: Every pit has 4 seeds"),
        ("hint", "Hint: play 2."),
        ("pit 2", "Lesson 1 is done."),
        ("2", "This lesson is done."),
        ("Next!", "lesson 2 of"),
        ("back", "lesson 1 of"),
        ("learn 6", "lesson 6 of"),
        ("skip", "To play the computer, type: bot kalah 1"),
        ("bot kalah 1", "Your move (1 2 3 4 5 6):"),
    ] {
        assert_says(person.run(line), answer);
    }
}

#[test]
fn a_script_may_send_its_answers_ahead_and_is_not_paired() {
    let server = Server::pairing("");
    let mut script = server.dial();
    script.send("learn kalah 2\n3\n6");
    let all = script.hang_up();
    assert_says(&all, "Lesson 2 is done.");
    assert!(!all.contains("Waiting"), "{all}");
}

#[test]
fn a_wrong_move_is_shown_with_its_reply_and_taken_back() {
    let server = Server::lobby("");
    let mut program = server.program();
    let start = ask(&mut program, "learn kalah 6");
    let told = ask(&mut program, "learn move 4");
    assert_has!(told, {"cause": "wrong", "position": start["position"], "legal": start["legal"]});
    let seats: Vec<_> = items(&told["played"]).iter().map(|it| it["seat"].clone()).collect();
    assert_eq!(seats, [0, 1]);
    assert_has!(ask(&mut program, "2"), {"cause": "right", "task": null, "legal": []});
}

#[test]
fn a_lesson_and_a_game_never_take_each_others_moves() {
    let server = Server::lobby("");
    let [mut south, _north] = server.table("kalah");
    south.refused("learn kalah", "already_playing");
    south.refused("learn move 3", "not_playing");
    assert_has!(south.run("3").one("state"), {"ply": 1});

    for way_out in ["play oware", "host", "leave"] {
        let mut learner = server.after("learn kalah");
        learner.refused("2 @10000000", "not_playing");
        learner.run(way_out);
        learner.refused("2", "not_playing");
    }
    let mut learner = server.after("learn kalah");
    learner.run("bot kalah");
    assert_has!(learner.run("3").one("state"), {"ply": 1});
    learner.run("leave");
    learner.refused("learn next", "not_playing");
}

#[test]
fn a_refusal_says_what_would_work_and_keeps_the_lesson() {
    let server = Server::lobby("");
    let mut learner = server.after("learn kalah 2");
    for (line, code, advice) in [
        ("learn nimmt", "not_found", "'rules nimmt'"),
        ("learn omweso", "not_found", "lessons for kalah"),
        ("learn chess", "unknown_game", "'games'"),
        ("learn kalah 0", "not_found", "1 to 6"),
        ("learn 99999999999999999999999", "not_found", "1 to 6"),
        ("learn kalah two", "bad_argument", "learn [GAME] [N]"),
        ("learn move", "bad_argument", "learn [GAME] [N]"),
    ] {
        assert_says(learner.refused(line, code), advice);
    }
    assert_has!(ask(&mut learner, "board"), {"number": 2});
}

#[test]
fn every_course_can_be_finished_from_its_hints_in_ascii_within_80_columns() {
    let server = Server::lobby("");
    for course in items(&server.program().query("lessons")["games"]) {
        let mut person = server.terminal();
        let mut page = person.run(&format!("learn {}", text(&course["game"])));
        while !page.contains("That was the last lesson.") {
            let line = match page.contains("Your move") {
                true => {
                    let hints = person.run("hint\nhint");
                    hints.split("Hint: play ").nth(1).unwrap().split('.').next().unwrap().into()
                }
                false => String::from("next"),
            };
            page = person.run(&line);
            assert!(!page.contains("Error") && !page.contains("Not that one"), "{page}");
        }
        assert_eq!(person.count("Lesson ") + 1, items(&course["lessons"]).len());
        assert!(person.seen.iter().all(|line| line.is_ascii() && line.len() <= 80));
    }
}

#[test]
fn mancala_learn_prints_what_the_server_sends() {
    let lines = "A7R\nA1L\nA3L\nhint\nA3R\nnext\nback\nlearn oware 2\n";
    let sent = Server::lobby("").terminal().run(&format!("learn bao 7\n{lines}"));
    assert_says(&sent, "Lesson 7 is done.");
    assert_eq!(printed(&["learn", "bao", "7"], lines), sent);
}

#[test]
fn mancala_learn_speaks_of_its_own_commands() {
    assert_says(printed(&["learn"], ""), "mancala learn toguz");
    let last = printed(&["learn", "kalah", "6"], "2\nbot\nquit\nback\n");
    assert_eq!(last.matches("mancala local --game kalah --bot 1").count(), 2, "{last}");
    assert!(!last.contains("lesson 5"), "{last}");
    assert_says(error_message(&["learn", "omweso"]), "kalah, oware, toguz and bao");
    assert_says(error_message(&["learn", "kalah", "7"]), "1 to 6");
}
