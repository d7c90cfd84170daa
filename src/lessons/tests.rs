//! Plays every lesson, and checks what it claims against the rules.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Learner;
use super::course::{Answer, COURSES, Step};
use super::learner::{LEARNER, OPPONENT};
use crate::games::scene::{Place, Scene, Side};
use crate::games::{self, Game, Seat};
use crate::protocol::LessonAction;
use crate::protocol::wire::LessonCause;

/// What a lesson says about a move. Those of the right moves must fit no other legal move.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Claims {
    /// The seeds that it adds to the learner's score.
    gains: Option<i32>,
    /// The most that the whole turn can gain, if it starts with this move.
    turn_gains: Option<i32>,
    /// The most that the opponent can then gain in one turn.
    risks: Option<i32>,
    /// What the learner is sure to be able to gain in the next turn, whatever the reply.
    secures: Option<i32>,
    /// The seeds that the set reply gains.
    reply_gains: Option<i32>,
    /// Where its last seed falls: `store`, `S3`, `N3` or `A3`.
    ends: Option<String>,
    again: Option<bool>,
    wins: Option<bool>,
    /// Keys of the position after it.
    leaves: Option<Map<String, Value>>,
}

impl Claims {
    /// What is true of a move, for the keys that are claimed.
    fn measure(&self, before: &Game, word: &str, reply: &[String]) -> Self {
        let mut after = before.clone();
        let steps = after.play(LEARNER, word).unwrap().story.steps();
        let last = steps.iter().rev().find_map(|step| match step {
            games::Step::Sow { into } => into.last().copied(),
            _ => None,
        });
        let gains = gain(before, &after, LEARNER);
        let replies = || successors(&after, OPPONENT);
        let position = serde_json::to_value(after.position()).unwrap();
        let left = |key: &String| (key.clone(), position[key].clone());
        Self {
            gains: self.gains.map(|_| gains),
            turn_gains: self.turn_gains.map(|_| gains + best_turn(&after, LEARNER)),
            risks: self.risks.map(|_| best_turn(&after, OPPONENT)),
            secures: (self.secures)
                .map(|_| replies().map(|next| best_turn(&next, LEARNER)).min().unwrap_or(0)),
            reply_gains: self.reply_gains.map(|_| gain(&after, &replied(&after, reply), OPPONENT)),
            ends: self.ends.as_ref().and(last).map(|place| name(&after, place)),
            again: self.again.map(|_| after.to_move().contains(LEARNER)),
            wins: self
                .wins
                .map(|_| after.outcome().is_some_and(|end| end.winners.contains(LEARNER))),
            leaves: self.leaves.as_ref().map(|keys| keys.keys().map(left).collect()),
        }
    }
}

fn gain(before: &Game, after: &Game, seat: Seat) -> i32 {
    i32::from(after.score()[seat.index()]) - i32::from(before.score()[seat.index()])
}

fn successors(game: &Game, seat: Seat) -> impl Iterator<Item = Game> {
    game.legal(seat).map(move |word| {
        let mut next = game.clone();
        next.play(seat, &word).unwrap();
        next
    })
}

/// Zero if the seat is not to move.
fn best_turn(game: &Game, seat: Seat) -> i32 {
    let total = |next| gain(game, &next, seat) + best_turn(&next, seat);
    successors(game, seat).map(total).max().unwrap_or(0)
}

fn replied(game: &Game, reply: &[String]) -> Game {
    let mut game = game.clone();
    for word in reply {
        game.play(OPPONENT, word).unwrap_or_else(|why| panic!("the reply {word}: {why}"));
    }
    game
}

fn name(game: &Game, place: Place) -> String {
    let Scene::Pits(board) = game.scene() else { panic!("a card game has no pits") };
    let named = board.rows.iter().find_map(|row| {
        let pit = row.pits.iter().find(|pit| pit.place == place)?;
        let side = if row.side == Side::South { "S" } else { "N" };
        Some(format!("{}{}", if row.label.is_empty() { side } else { &row.label }, pit.label))
    });
    named.unwrap_or_else(|| "store".into())
}

/// Checks one step, and returns the game after each right move and its reply.
fn check_step(game: &Game, step: &Step, at: &str) -> Vec<Game> {
    let legal: Vec<_> = game.legal(LEARNER).collect();
    let answers = || std::iter::once(&step.right).chain(&step.wrong);
    let mut reached = Vec::new();
    for Answer { moves, claims, reply, .. } in answers() {
        assert!(!moves.is_empty() && *claims != Claims::default(), "{at}: an answer is empty");
        for word in moves {
            assert!(legal.iter().any(|it| it == word), "{at}: {word} is not among {legal:?}");
            assert_eq!(answers().filter(|it| it.has(word)).count(), 1, "{at}: {word} is repeated");
            assert_eq!(&claims.measure(game, word, reply), claims, "{at}: {word}");
            let mut after = game.clone();
            after.play(LEARNER, word).unwrap();
            let after = replied(&after, reply);
            reached.extend(step.right.has(word).then_some(after));
        }
    }
    for word in legal.iter().filter(|word| !step.right.has(word)) {
        let claims = &step.right.claims;
        assert_ne!(&claims.measure(game, word, &[]), claims, "{at}: {word} is right too");
    }
    let is_any_left = legal.iter().any(|word| !answers().any(|answer| answer.has(word)));
    assert_eq!(is_any_left, !step.otherwise.line().is_empty(), "{at}: `otherwise`, of {legal:?}");
    for word in &step.illegal {
        assert!(game.clone().play(LEARNER, word).is_err(), "{at}: {word} is legal");
    }
    reached
}

#[test]
fn every_lesson_says_what_the_rules_do() {
    for course in &*COURSES {
        for lesson in &course.lessons {
            assert!(!lesson.steps.is_empty(), "{} has no step", lesson.title);
            let mut games = vec![lesson.start(&course.spec())];
            for (number, step) in (1..).zip(&lesson.steps) {
                let at = format!("{}, {}, step {number}", course.game, lesson.title);
                games = games.iter().flat_map(|game| check_step(game, step, &at)).collect();
            }
        }
    }
}

#[test]
fn a_learner_who_tries_every_wrong_move_first_still_reaches_the_end() {
    for course in &*COURSES {
        let mut learner = Learner::new(course, 1).unwrap();
        for (number, lesson) in (1..).zip(&course.lessons) {
            for step in &lesson.steps {
                let before = learner.show();
                assert_eq!((before.number, &before.closing), (number, &None));
                for word in before.legal.iter().filter(|word| !step.right.has(word)) {
                    let told = learner.act(&LessonAction::Move(word.clone())).unwrap();
                    assert_eq!((told.cause, &told.layout), (LessonCause::Wrong, &before.layout));
                    assert!(told.comment.is_some_and(|why| why.ends_with(['.', '?'])));
                }
                assert_eq!(learner.act(&LessonAction::Hint).unwrap().answer, None);
                let word = learner.act(&LessonAction::Hint).unwrap().answer.unwrap();
                let told = learner.act(&LessonAction::Move(word.into())).unwrap();
                assert_eq!(told.cause, LessonCause::Right);
            }
            assert_eq!(learner.show().task, None);
            learner.act(&LessonAction::Next).unwrap();
        }
        assert!(learner.show().closing.is_some());
    }
}

#[test]
#[should_panic(expected = "4 is right too")]
fn a_task_with_an_unlisted_solution_is_found_out() {
    let step = r#"task = ""
        hint = ""
        right = { moves = ["3"], why = "", claims = { gains = 1 } }"#;
    check_step(&Game::new(&"kalah".parse().unwrap()), &toml::from_str(step).unwrap(), "");
}
