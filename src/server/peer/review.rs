//! The commands for studying a game that is over: `review` and `retry`.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::caller::Caller;
use super::past_games::{self, GameKey};
use crate::engine::{self, Level};
use crate::games::record::Record;
use crate::protocol::{ErrorCode, Failure, GameRequest, Message};
use crate::server::joined;
use crate::server::lobby::Intent;
use crate::text;

/// After this long, a review is answered with the moves that it has reached.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The same for the moves of one answer.
const MAX_MOVES: usize = 1000;
/// The longest wait for a part's turn. The clients' pings wait behind it, and must not time out.
const PART_WAIT: Duration = Duration::from_secs(3);

impl Caller {
    /// The whole game, or only the part that begins with move `from`.
    pub(super) async fn review(self, key: GameKey, from: Option<u32>) -> Result<Message, Failure> {
        let _room = past_games::reserve_answer(&self.quota)?;
        let record = Arc::new(self.finished_record(key).await?);
        // A task, because others wait behind it, and a peer whose write is stalled polls nothing.
        joined(AbortOnDropHandle::new(tokio::spawn(self.grade(record, from)))).await
    }

    /// Starts a game against a bot, in which the caller makes move `ply` again.
    pub(super) async fn retry(self, key: GameKey, ply: u32, level: Level) -> Result<(), Failure> {
        let (record, shared) = (self.finished_record(key).await?, Arc::clone(self.shared()));
        let request =
            async move { shared.off_thread(move || GameRequest::retry(&record, ply)).await };
        let request = Arc::clone(&self.quota).in_background(request).await?;
        let terms = request.terms(&self.shared().config.game)?;
        self.go(Intent::Bot(terms, request.side, level)).await
    }

    async fn finished_record(&self, key: GameKey) -> Result<Record, Failure> {
        let server = self.server.clone();
        Arc::clone(&self.quota).in_background(past_games::finished_record(server, key)).await
    }

    async fn grade(self, record: Arc<Record>, from: Option<u32>) -> Result<Message, Failure> {
        let deadline = Instant::now() + if from.is_some() { PART_WAIT } else { TIME_LIMIT };
        let (mut graded, mut next) = (Vec::new(), Some(from.unwrap_or(1)));
        while let Some(first) = next.filter(|_| graded.len() < MAX_MOVES) {
            let record = Arc::clone(&record);
            let work = move || engine::review_part(&record, first);
            match self.shared().pool.review(&self.quota, deadline, work).await {
                Some(part) => {
                    let part = part.map_err(past_games::unplayable)?;
                    graded.extend(part.moves);
                    next = part.next;
                }
                None if graded.is_empty() => {
                    let why = "Too many reviews are waiting. Try again soon.";
                    return Err(ErrorCode::Busy.failure(why));
                }
                None => break,
            }
            if from.is_some() {
                break;
            }
        }
        Ok(Message::Review(Box::new(text::review(&record, &graded, next))))
    }
}
