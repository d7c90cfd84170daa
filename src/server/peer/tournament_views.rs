//! The commands that only look at a tournament.

use std::sync::Arc;

use super::caller::Caller;
use super::past_games::{dated_record, reserve_answer};
use crate::club::{PersonId, Tournament};
use crate::protocol::wire::{Standings, TournamentCause};
use crate::protocol::{Failure, Message};
use crate::server::tournament::views::View;
use crate::table::Code;
use crate::text::standings::standings_csv;

/// Unfinished ones, besides the reader's own.
const MAX_LISTED: usize = 20;
/// A part of the file of records ends after this many boards, or once it has this many bytes.
const BOARDS_PER_PART: usize = 64;
const BYTES_PER_PART: usize = 24 << 10;

/// A tournament, and who the reader is in it.
type Place = (Code, Option<PersonId>);

impl Caller {
    pub(super) fn tournaments(&self, places: &[(Code, PersonId)]) -> Message {
        let (register, shared) = (&self.shared().tournaments, self.shared());
        let own = |code: Code| places.iter().find(|place| place.0 == code).map(|place| place.1);
        let (mut unfinished, mut others) = (register.unfinished(), 0..MAX_LISTED);
        let total = unfinished.len();
        unfinished.retain(|&(code, _)| own(code).is_some() || others.next().is_some());
        let row = |(code, state): (Code, Arc<Tournament>)| {
            View { shared, code, state: &state }
                .row(own(code).filter(|&it| state.person(it).is_some()))
        };
        let tournaments = unfinished.into_iter().chain(register.finished()).map(row).collect();
        Message::Tournaments { tournaments, total }
    }

    pub(super) async fn show(self, (code, person): Place) -> Result<Message, Failure> {
        let state = self.find_tournament(code).await?;
        let view = View { shared: self.shared(), code, state: &state };
        Ok(view.personal(&view.summary(TournamentCause::Look), person))
    }

    pub(super) async fn standings(self, (code, person): Place) -> Result<Message, Failure> {
        self.compute(code, move |view| {
            let (standings, people) = view.standings();
            let own = people.iter().position(|&other| Some(other) == person);
            Message::Standings(Box::new(Standings { boards: view.boards(), own, ..standings }))
        })
        .await
    }

    pub(super) async fn crosstable(self, code: Code, first: usize) -> Result<Message, Failure> {
        let _room = reserve_answer(&self.quota)?;
        self.compute(code, move |view| Message::Crosstable(Box::new(view.crosstable(first)))).await
    }

    pub(super) async fn csv(self, code: Code) -> Result<Message, Failure> {
        let file = |view: View<'_>| standings_csv(&view.standings().0.players);
        Ok(Message::Csv { code: code.to_string(), text: self.compute(code, file).await? })
    }

    /// The finished games from the board with the index `first` on, counting through the rounds.
    /// A game that is no longer kept is left out.
    pub(super) async fn records(self, code: Code, first: usize) -> Result<Message, Failure> {
        let (state, _room) = (self.find_tournament(code).await?, reserve_answer(&self.quota)?);
        let part = self.read(|shared| async move {
            let total: usize = state.rounds().iter().map(|round| round.len()).sum();
            let boards: Vec<_> = state
                .rounds()
                .iter()
                .flat_map(|it| it.iter())
                .skip(first)
                .take(BOARDS_PER_PART)
                .collect();
            let (mut text, mut next) = (String::new(), first);
            for board in boards {
                if text.len() >= BYTES_PER_PART {
                    break;
                }
                next += 1;
                let Some(game) = board.result.and(board.game) else { continue };
                if let Some(saved) = shared.store.load(game).await? {
                    text += &shared.off_thread(move || format!("{}\n", dated_record(&saved))).await;
                }
            }
            Ok((text, (next < total).then_some(next)))
        });
        part.await.map(|(text, next)| Message::Records { code: code.to_string(), text, next })
    }

    pub(super) async fn find_tournament(&self, code: Code) -> Result<Arc<Tournament>, Failure> {
        if let Some(state) = self.shared().tournaments.get(code) {
            return Ok(state);
        }
        let stored =
            self.read(|shared| async move { shared.store.club.load_tournament(code).await });
        stored.await?.map(|it| Arc::new(it.tournament)).ok_or_else(Failure::no_such_tournament)
    }

    /// A large round robin has tens of thousands of results to go through.
    async fn compute<T: Send + 'static>(
        &self,
        code: Code,
        work: impl FnOnce(View<'_>) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let state = self.find_tournament(code).await?;
        self.read(|shared| async move {
            let for_view = Arc::clone(&shared);
            Ok(shared
                .off_thread(move || work(View { shared: &for_view, code, state: &state }))
                .await)
        })
        .await
    }
}
