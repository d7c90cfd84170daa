//! `learn`. A peer is in a lesson only while it is in no queue and at no table.

use super::Peer;
use super::answer::{Answer, now};
use crate::lessons::{self, Course, Learner};
use crate::protocol::{ErrorCode, Failure, LearnCommand};
use crate::server::lobby::Intent;

impl Peer {
    pub(super) fn learn(&mut self, command: LearnCommand) -> Result<Answer, Failure> {
        Ok(match command {
            LearnCommand::List => now(lessons::list()),
            LearnCommand::Open(game, number) => {
                let first = Learner::new(Course::of(&self.game_meant(game))?, number)?.show();
                // The lobby may refuse, so the lesson begins only when its event is sent.
                self.move_to(Intent::Learn, Some(first.into()))
            }
            LearnCommand::Act(action) => {
                let why = "You are in no lesson. Type 'learn' for the games that have some.";
                let learner = self.state.learner.as_mut();
                let learner = learner.ok_or_else(|| ErrorCode::NotPlaying.failure(why))?;
                now(learner.act(&action)?.into())
            }
        })
    }
}
