//! The commands that find an opponent, where they take more than one step.

use futures::future::OptionFuture;
use smol_str::SmolStr;

use super::Peer;
use super::answer::{Answer, done};
use crate::engine::Level;
use crate::games::GameSpec;
use crate::protocol::{ErrorCode, Failure, GameRequest, Message, Mode, informal, wire};
use crate::server::lobby::{Intent, Someone};
use crate::server::messages::Action;
use crate::table::{Denied, Name, OfferStatus};

impl Peer {
    /// Fills the table that the peer waits at, or starts the game that it was queueing for.
    pub(super) fn play_bot(&self, mut game: GameRequest, level: Level) -> Result<Answer, Failure> {
        match self.state.waiting() {
            Some(Message::Hosted(hosted)) if is_satisfied_by(&game, &hosted.terms) => {
                self.quota().check_new_game()?;
                return self.ask_table(Action::FillWithBots(level));
            }
            Some(Message::Waiting { terms, .. }) if game.game.is_none() => {
                game.game = terms.game.parse().ok();
                game.clock = game.clock.or_else(|| terms.clock.as_ref()?.parse().ok());
                game.serious |= terms.words.serious;
            }
            _ => {}
        }
        let terms = game.terms(&self.server.shared.config.game)?;
        Ok(self.move_to(Intent::Bot(terms, game.side, level), None))
    }

    /// The name is the longest start of `text` that someone has.
    pub(super) fn challenge(&self, text: SmolStr) -> Answer {
        let (caller, is_informal) = (self.caller(), self.style.mode == Mode::Text);
        done(async move {
            let ends = text.match_indices(' ').map(|(end, _)| end).chain([text.len()]);
            let starts = ends
                .take(Name::MAX_COLUMNS)
                .filter_map(|end| Some((end, text[..end].parse().ok()?)));
            let (mut ends, mut names): (Vec<usize>, Vec<Name>) = starts.unzip();
            ends.reverse();
            names.reverse();
            let (index, person) = caller.server.lobby.find_person(names).await?;
            let rest = &text[ends[index]..];
            let game = GameRequest::parse(rest).or_else(|failure| match is_informal {
                true => GameRequest::parse(&informal::plain_terms(rest, false)),
                false => Err(failure),
            })?;
            let terms = game.terms(&caller.server.shared.config.game)?;
            if terms.spec.seats() != 2 {
                return Err(Failure::bad_argument("A challenge is for two. For more, use 'host'."));
            }
            match person {
                Someone::Connected(peer) => {
                    caller.go(Intent::Challenge(peer, terms, game.side)).await
                }
                Someone::Away(account) => caller.invite(account, terms, game.side).await,
            }
        })
    }

    pub(super) fn accept(&self, name: Option<Name>) -> Answer {
        let at_table = name.is_none().then(|| self.request(Action::Accept).ok()).flatten();
        let caller = self.caller();
        done(async move {
            match OptionFuture::from(at_table).await {
                Some(Err(failure)) if means_no_offer(&failure) => {}
                Some(result) => return result,
                None => {}
            }
            match caller.go(Intent::Accept(name.clone())).await {
                Err(failure) if failure.code == ErrorCode::NotFound => {
                    caller.answer_invitation(name.as_ref(), OfferStatus::Accepted, failure).await
                }
                result => result,
            }
        })
    }

    pub(super) fn decline(&self, name: Option<Name>) -> Answer {
        let at_table = name.is_none().then(|| self.request(Action::Decline));
        // In a game, a late `no` is meant for an offer that has lapsed.
        let (caller, may_be_invitation) = (self.caller(), name.is_some() || !self.is_playing());
        done(async move {
            let at_table = match OptionFuture::from(at_table.map(|it| async { it?.await })).await {
                Some(Err(failure)) if means_no_offer(&failure) => Some(failure.code),
                Some(result) => return result,
                None => None,
            };
            let Err(failure) = caller.server.lobby.clone().decline(caller.id, name.clone()).await
            else {
                return Ok(());
            };
            // With no challenge either, the code is the table's.
            let failure =
                at_table.map_or(failure, |code| code.failure(Denied::NoOffer.to_string()));
            if !may_be_invitation {
                return Err(failure);
            }
            caller.answer_invitation(name.as_ref(), OfferStatus::Declined, failure).await
        })
    }
}

fn means_no_offer(failure: &Failure) -> bool {
    matches!(failure.code, ErrorCode::NotFound | ErrorCode::NotPlaying)
}

/// False if the request asks for anything that a hosted table is not.
fn is_satisfied_by(request: &GameRequest, hosted: &wire::Terms) -> bool {
    let is_its_game =
        |game: &GameSpec| hosted.spec.as_ref().is_some_and(|own| own.is_meant_by(game));
    *request == GameRequest::new(request.game.clone(), request.clock)
        && request.game.as_ref().is_none_or(is_its_game)
        && request.clock.is_none_or(|clock| Some(clock.to_string()) == hosted.clock)
}
