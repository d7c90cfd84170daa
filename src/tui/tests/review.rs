//! The computer's marks in a review, and playing on from it.

use insta::assert_snapshot;
use rand::SeedableRng;
use serde_json::json;

use super::bad_server::{CONTROLS, corrupt};
use super::{ANN, Input, Line, Seated, User};
use crate::engine::{self, Budget, GradedMove};
use crate::games::GameRng;
use crate::games::record::Record;
use crate::protocol::{Command, Message, Request};
use crate::table::record_of;
use crate::text;
use crate::tui::input::Key;

/// With a node limit, so that the verdict is always the same.
fn graded(record: &Record) -> Vec<GradedMove> {
    let (replay, budget) = (record.replay().unwrap(), Budget::new(std::time::Duration::MAX));
    let mut before = replay.game().clone();
    let grade = |(ply, step): (u32, Result<_, _>)| {
        let (played, after) = step.unwrap();
        let before = std::mem::replace(&mut before, Clone::clone(&after));
        engine::grade(ply, &played, [&before, &after], &budget.clone().with_nodes(3000)).unwrap()
    };
    (1..).zip(replay).map(grade).collect()
}

fn reviewing(moves: usize) -> (User, Record) {
    let mut ann = Seated::at("kalah:pits=5", ANN);
    ann.play_on(moves);
    let record =
        Record { id: Some("one".into()), ..record_of(ann.table.header(), ann.table.log()) };
    ann.user.types("review\n");
    ann.user.sent();
    ann.user.receive(json!({"event": "record", "id": "one", "text": record.to_string()}));
    (ann.user, record)
}

#[test]
fn the_verdict_comes_in_parts_and_marks_the_moves() {
    let (mut user, record) = reviewing(100);
    let graded = graded(&record);
    let part = |moves, next| json!(Message::Review(Box::new(text::review(&record, moves, next))));
    assert_eq!(user.sent(), ["#review review one 1"]);
    user.receive(part(&graded[..5], Some(6)));
    user.sees("looking at move 6");
    // An answer to an earlier look at the same game.
    user.receive(part(&graded[..5], Some(6)));
    assert_eq!(user.sent(), ["#review review one 6"]);
    user.receive(part(&graded[5..], None));
    assert!(user.sent().is_empty());

    let second = graded.iter().filter(|it| it.review.fault.is_some() && it.ply > 1).nth(1).unwrap();
    user.types("mm");
    user.sees(&format!("Move {} of", second.ply - 1));
    user.sees(&format!("'s {} was a", second.word));
    assert_snapshot!(user.screen());
}

#[test]
fn playing_on_starts_from_the_position_that_is_shown() {
    let (mut user, record) = reviewing(100);
    user.press(&[Key::Right, Key::Right, Key::Right]);
    user.sent();
    user.types("p4");
    let Ok(Command::Bot(request, level)) = Request::parse(&user.sent()[0]).command else {
        panic!("no game was asked for");
    };
    let (_, shown) = record.replay().unwrap().nth(2).unwrap().unwrap();
    let start = request.terms(&record.spec).unwrap().start.unwrap();
    assert_eq!((level.get(), &**start.json()), (4, &json!(shown.position())));
}

#[test]
fn a_running_game_gets_no_help() {
    let (mut user, _) = reviewing(4);
    user.types("p");
    user.sees("still running");
    assert!(user.sent().is_empty());
}

#[test]
fn a_corrupt_verdict_is_drawn_cleanly_or_ignored() {
    let (rng, record) = (&mut GameRng::seed_from_u64(1), reviewing(12).1);
    let verdict = json!(Message::Review(Box::new(text::review(&record, &graded(&record), None))));
    let mut understood = 0;
    for rarity in (10..60).cycle().take(100) {
        let (mut user, mut verdict) = (reviewing(12).0, verdict.clone());
        corrupt(&mut verdict, rarity, rng);
        let Some(message) = Line::parse(&verdict.to_string()) else { continue };
        understood += 1;
        user.input(Input::Line(message));
        for key in [Key::Char('m'), Key::Left, Key::End] {
            user.press(&[key]);
            assert!(!user.screen().contains(CONTROLS));
        }
    }
    assert!(understood > 20, "only {understood} were put to the test");
}
