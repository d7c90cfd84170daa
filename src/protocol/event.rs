//! What a reader is told, before it is rendered in that reader's mode.

use super::wire::Message;
use crate::games::Step;
use crate::table::{Cause, Notice, NoticeKind, State};

/// About what a name takes in a list, and a row in a table.
const NAME_BYTES: usize = 16;
const ROW_BYTES: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Message(Message),
    /// Kept as a notice, because text needs a board and JSON only a position.
    Table(Notice),
    /// Repeats the prompt of a state, as after a refused move. JSON has no prompts.
    Prompt(Notice),
}

impl Event {
    /// The size of what has no small bound: a text, a long list, or the story of a move.
    pub(crate) fn variable_bytes(&self) -> usize {
        match self {
            Self::Message(
                Message::Chat { text, .. }
                | Message::LobbyChat { text, .. }
                | Message::Announcement { text }
                | Message::Record { text, .. }
                | Message::Records { text, .. }
                | Message::Variant { text, .. }
                | Message::Csv { text, .. },
            ) => text.len(),
            Self::Message(Message::Games { games }) => {
                games.iter().map(|game| ROW_BYTES * (1 + game.options.len())).sum()
            }
            Self::Message(Message::Tournament(it)) => NAME_BYTES * it.players.len(),
            Self::Message(Message::Standings(it)) => {
                ROW_BYTES * (it.players.len() + it.boards.len())
            }
            Self::Message(Message::Crosstable(it)) => ROW_BYTES * it.players.len() * it.games.len(),
            Self::Message(Message::Ratings(it)) => ROW_BYTES * it.players.len(),
            Self::Message(Message::Profile(it)) => {
                it.ratings.iter().map(|rating| ROW_BYTES * rating.history.len()).sum()
            }
            Self::Message(Message::Review(it)) => {
                NAME_BYTES * it.moves.len() + ROW_BYTES * it.mistakes.len()
            }
            Self::Message(Message::Replay(replay)) => {
                let story = replay.story.iter().map(|told| told.text.len()).sum::<usize>();
                story + size_of::<Step>() * replay.steps.iter().map(Step::length).sum::<usize>()
            }
            Self::Table(Notice {
                kind: NoticeKind::Start { missed: Some(missed), .. }, ..
            }) => missed.last.story.heap_bytes(),
            Self::Table(Notice { kind: NoticeKind::State(state), .. }) => {
                state.last.as_ref().map_or(0, |played| played.story.heap_bytes())
            }
            _ => 0,
        }
    }

    /// A state as `board` would show it, without how it came about. `None` for other events.
    pub(crate) fn as_look(&self) -> Option<Self> {
        let Self::Table(notice) = self else { return None };
        let state = notice.state()?;
        let look = State { cause: Cause::Look, prompt: state.ask.is_some(), ..state.clone() };
        let (header, reader) = (notice.header.clone(), notice.reader);
        Some(Self::Table(Notice { header, reader, kind: NoticeKind::State(look) }))
    }
}

impl<M: Into<Message>> From<M> for Event {
    fn from(message: M) -> Self {
        Self::Message(message.into())
    }
}
