//! One person's way through a course: requests in, `lesson` events out.

use super::course::{Course, Lesson, Step};
use crate::games::{Game, GameSpec, Played, Seat, SeatNames};
use crate::protocol::wire::{self, LessonCause, LessonMove};
use crate::protocol::{ErrorCode, Failure, LessonAction};

pub(super) const LEARNER: Seat = Seat::FIRST;
pub(super) const OPPONENT: Seat = Seat::SECOND;
const PLAYERS: [&str; 2] = ["Learner", "Opponent"];

#[derive(Debug)]
pub(crate) struct Learner {
    course: &'static Course,
    /// Of the lesson, from 0.
    index: usize,
    steps_done: usize,
    /// Whether this step's hint has been given, so that the next one names the move.
    has_had_hint: bool,
    game: Game,
}

impl Learner {
    /// Starts the lesson with this number, counted from 1.
    pub(crate) fn new(course: &'static Course, number: usize) -> Result<Self, Failure> {
        let (game, total) = (&course.game, course.lessons.len());
        if !(1..=total).contains(&number) {
            let why = format!("The lessons of {game} are 1 to {total}, as in: learn {game} 1");
            return Err(ErrorCode::NotFound.failure(why));
        }
        Ok(Self::at(course, number - 1))
    }

    fn at(course: &'static Course, index: usize) -> Self {
        let game = course.lessons[index].start(&course.spec());
        Self { course, index, steps_done: 0, has_had_hint: false, game }
    }

    pub(crate) fn spec(&self) -> &GameSpec {
        self.game.spec()
    }

    /// The lesson as it stands, with its explanation.
    pub(crate) fn show(&self) -> wire::Lesson {
        self.event(if self.steps_done == 0 { LessonCause::Start } else { LessonCause::Look })
    }

    /// A refusal changes nothing.
    pub(crate) fn act(&mut self, action: &LessonAction) -> Result<wire::Lesson, Failure> {
        let index = match action {
            LessonAction::Move(typed) => return self.try_move(typed),
            LessonAction::Hint => return self.hint(),
            LessonAction::Look => return Ok(self.show()),
            LessonAction::Next if self.is_last() => return Ok(self.event(LessonCause::End)),
            LessonAction::Next => self.index + 1,
            LessonAction::Back => self.index.saturating_sub(1),
            LessonAction::Again => self.index,
        };
        *self = Self::at(self.course, index);
        Ok(self.show())
    }

    fn try_move(&mut self, typed: &str) -> Result<wire::Lesson, Failure> {
        let (step, mut game) = (self.open_step()?, self.game.clone());
        let own = game.play(LEARNER, typed).map_err(|why| ErrorCode::IllegalMove.failure(why.0))?;
        let answer = std::iter::once(&step.right).chain(&step.wrong).find(|it| it.has(&own.word));
        let mut played = vec![shown(&own, &game)];
        for word in answer.iter().flat_map(|answer| &answer.reply) {
            let reply = game.play(OPPONENT, word).expect("a test plays each reply");
            played.push(shown(&reply, &game));
        }
        let is_right = step.right.has(&own.word);
        if is_right {
            (self.game, self.steps_done, self.has_had_hint) = (game, self.steps_done + 1, false);
        }
        let comment = Some(answer.map_or(&step.otherwise, |answer| &answer.why).line());
        let cause = if is_right { LessonCause::Right } else { LessonCause::Wrong };
        Ok(wire::Lesson { played, comment, ..self.event(cause) })
    }

    fn hint(&mut self) -> Result<wire::Lesson, Failure> {
        let step = self.open_step()?;
        let names_move = std::mem::replace(&mut self.has_had_hint, true);
        let answer = step.right.moves.first().filter(|_| names_move).cloned();
        Ok(wire::Lesson {
            comment: Some(step.hint.line()),
            answer,
            ..self.event(LessonCause::Hint)
        })
    }

    fn event(&self, cause: LessonCause) -> wire::Lesson {
        let (lesson, game, step) = (self.lesson(), &self.game, self.step());
        let choices = step.map(|_| game.choices(LEARNER)).unwrap_or_default();
        let is_at_end = self.is_last() && (step.is_none() || cause == LessonCause::End);
        wire::Lesson {
            course: self.course.info(),
            number: self.index + 1,
            cause,
            paragraphs: lesson.text.paragraphs(),
            played: Vec::new(),
            comment: None,
            answer: None,
            task: step.map(|step| step.task.line()),
            closing: is_at_end.then(|| self.course.closing.line()),
            players: PLAYERS.map(String::from),
            position: serde_json::to_value(game.position()).expect("a game writes JSON"),
            legal: choices.iter().map(|choice| choice.word.clone()).collect(),
            layout: game.scene(),
            choices,
            question: step.and_then(|_| game.question(LEARNER)),
        }
    }

    fn lesson(&self) -> &'static Lesson {
        &self.course.lessons[self.index]
    }

    /// `None` once the lesson is done.
    fn step(&self) -> Option<&'static Step> {
        self.lesson().steps.get(self.steps_done)
    }

    fn open_step(&self) -> Result<&'static Step, Failure> {
        let why = "This lesson is done. Type 'next' to go on, or 'again' to repeat it.";
        self.step().ok_or_else(|| ErrorCode::NotYourTurn.failure(why))
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.course.lessons.len()
    }
}

fn shown(played: &Played, after: &Game) -> LessonMove {
    LessonMove {
        seat: played.seat,
        word: played.word.clone(),
        text: played.story.tell(&SeatNames { reader: Some(LEARNER), by_seat: &PLAYERS }),
        steps: played.story.steps(),
        layout: after.scene(),
    }
}
