//! `mancala learn`: the server's lessons and its text for them, without the server.

use std::io::{self, Write};

use futures::StreamExt;
use tokio_util::codec::FramedRead;

use crate::lessons::{self, Course, Learner};
use crate::protocol::informal::Situation;
use crate::protocol::{
    Command, ErrorCode, Failure, Input, LearnCommand, LessonAction, LineCodec, Message, Request,
};
use crate::text;

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala learn            list the games that have lessons
  mancala learn kalah
  mancala learn bao 16     start at the 16th lesson";

const HELP: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
  hint                       some help; a second time, the move
  board   rules              show the lesson again; the rules in full
  next    back    again      go on, go back, or start this lesson over
  learn [GAME] [N]           go to another game's lessons, or to the Nth
  quit";

#[derive(Debug, clap::Args)]
pub(super) struct Learn {
    /// The game to learn
    game: Option<String>,
    /// The lesson to start at
    #[arg(default_value_t = 1)]
    number: usize,
}

impl Learn {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let Some(game) = self.game else { return Ok(print(lessons::list())?) };
        let learner = Course::of(&game.parse()?).and_then(|it| Learner::new(it, self.number));
        let mut learner = learner.map_err(|failure| anyhow::anyhow!(failure.message))?;
        print(learner.show().into())?;
        let mut inputs = FramedRead::new(tokio::io::stdin(), LineCodec::default());
        while let Some(input) = inputs.next().await.transpose()?.filter(|it| *it != Input::End) {
            let Some(mut request) = Request::from_input(&input) else { continue };
            request.read_informally(&Situation {
                is_playing: true,
                may_join: false,
                knows_word: &|word| LessonAction::from_word(word).is_some(),
                may_talk: false,
            });
            match request.command.map(Command::in_lesson) {
                Ok(Command::Quit | Command::Leave) => break,
                Ok(Command::Nothing) => {}
                command => {
                    let answer = command.and_then(|command| answer(&mut learner, command));
                    print(answer.unwrap_or_else(Message::from))?;
                }
            }
        }
        Ok(())
    }
}

fn answer(learner: &mut Learner, command: Command) -> Result<Message, Failure> {
    Ok(match command {
        Command::Learn(LearnCommand::List) => lessons::list(),
        Command::Learn(LearnCommand::Open(game, number)) => {
            *learner = Learner::new(Course::of(game.as_ref().unwrap_or(learner.spec()))?, number)?;
            learner.show().into()
        }
        Command::Learn(LearnCommand::Act(action)) => learner.act(&action)?.into(),
        Command::Rules(game) => text::rules(game.as_ref().unwrap_or(learner.spec())),
        Command::Help(_) => Message::Help { text: HELP.into() },
        Command::Unknown { first_word, .. } => return Err(Failure::unknown_command(&first_word)),
        _ => {
            let how = text::lesson::local_command(&learner.spec().to_string());
            let why = format!("Only lessons work here: see 'help'. For a game, run:\n{how}");
            return Err(ErrorCode::NotAllowed.failure(why));
        }
    })
}

fn print(message: Message) -> io::Result<()> {
    io::stdout().write_all(text::lesson::offline_text(&message).as_bytes())
}
