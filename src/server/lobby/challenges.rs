//! Offers of a game to one person.

use std::time::Duration;

use tokio::time::Instant;

use super::people::nobody_of_that_name;
use super::{Effect, Lobby, NewTable, Place, Waiter};
use crate::protocol::{ErrorCode, Failure, Message, wire};
use crate::server::limits::{Address, Bucket, Rate};
use crate::server::messages::PeerId;
use crate::server::session::Stage;
use crate::table::{Denied, Name, OfferStatus, Side, Terms};

/// The most that are open to one person.
const MAX_OPEN: usize = 8;
/// From one address to one person.
const RATE: Rate = Rate { interval: Duration::from_secs(20), burst: 5 };
/// How many addresses may have challenged one person lately.
const MAX_ADDRESSES: usize = 64;

/// A connection has at most one, as its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Challenge {
    to: PeerId,
    /// Of the challenger and the challenged when it was made, so that it carries no later name.
    names: [Name; 2],
    ratings: wire::PlayerRatings,
    terms: Terms,
    side: Option<Side>,
}

/// The challenges to one person.
#[derive(Default)]
pub(super) struct Received {
    /// Who has one open, oldest first.
    from: Vec<PeerId>,
    recent: Vec<(Address, Bucket)>,
}

impl Lobby {
    pub(super) fn check_challenge(&self, id: PeerId, to: PeerId) -> Result<(), Failure> {
        let (member, target) =
            (&self.members[&id], self.members.get(&to).ok_or_else(nobody_of_that_name)?);
        let refuse =
            |code: ErrorCode, why: &str| Err(code.failure(format!("{} {why}", target.name)));
        if to == id || member.has_account_of(target) {
            return refuse(ErrorCode::NotAllowed, "is you. Name someone else, or type 'bot'.");
        }
        // Two who were paired unasked may choose another game, since leaving then aborts theirs.
        if self.stage_of(target) == Some(Stage::Playing) && target.place != member.place {
            return refuse(ErrorCode::NotAllowed, "is playing. Ask again after the game.");
        }
        if target.mutes.hides(member.identity) {
            return refuse(
                ErrorCode::NotAllowed,
                "is not taking challenges. Try 'play' or 'host'.",
            );
        }
        let Some(Received { from, recent }) = self.challenges.get(&to) else { return Ok(()) };
        if from.iter().filter(|&&other| other != id).count() >= MAX_OPEN {
            return refuse(
                ErrorCode::Busy,
                "has the most open challenges that one can. Try later.",
            );
        }
        let now = Instant::now();
        let is_too_often = match recent.iter().find(|(address, _)| *address == member.address) {
            Some((_, bucket)) => bucket.is_empty(RATE, now),
            None => recent.iter().filter(|(_, it)| !it.is_full(now)).count() >= MAX_ADDRESSES,
        };
        if is_too_often {
            return refuse(ErrorCode::TooFast, "has been challenged too often. Wait 20 seconds.");
        }
        Ok(())
    }

    pub(super) fn challenge(&mut self, id: PeerId, to: PeerId, terms: Terms, side: Option<Side>) {
        let (address, now) = (self.members[&id].address, Instant::now());
        let Received { from, recent } = self.challenges.entry(to).or_default();
        from.push(id);
        if self.config.max_rate.is_some() {
            let own = recent.extract_if(.., |(other, _)| *other == address).next();
            let mut bucket = own.map_or(Bucket::full(now), |(_, bucket)| bucket);
            bucket.charge(1, RATE, now);
            recent.retain(|(_, bucket)| !bucket.is_full(now));
            recent.push((address, bucket));
        }
        let names = [id, to].map(|id| self.members[&id].name.clone());
        let rating = |id| self.club.accounts.shown(self.members[&id].account(), &terms);
        let ratings = wire::player_ratings([id, to].map(rating));
        let challenge = Challenge { to, names, ratings, terms, side };
        self.notify_challenge(id, &challenge, OfferStatus::Open);
        self.set_place(id, Place::Challenging(Box::new(challenge)));
    }

    /// Who made the latest challenge to a peer, or the one under this name.
    pub(super) fn challenger(&self, id: PeerId, name: Option<&Name>) -> Result<PeerId, Failure> {
        let is_meant = |from: &PeerId| match (&self.members[from].place, name) {
            (Place::Challenging(it), Some(name)) => it.names[0].is_confusable_with(name),
            _ => true,
        };
        self.challengers(id).rfind(is_meant).ok_or_else(|| match name {
            Some(_) => ErrorCode::NotFound.failure(
                "Nobody of that name has challenged you. For an offer, type 'yes' or 'no' alone.",
            ),
            None => Denied::NoOffer.into(),
        })
    }

    pub(super) fn accept_challenge(&mut self, id: PeerId, from: PeerId) {
        let Some(Challenge { terms, side, .. }) = self.close_challenge(from, OfferStatus::Accepted)
        else {
            return;
        };
        let players = [from, id].map(|id| Waiter { id, chose_game: true }).into();
        let code = Some(self.new_code());
        self.open_table(NewTable { code, side, ..NewTable::new(terms, players) });
    }

    /// Declines a challenge to the peer, or else withdraws its own.
    pub(super) fn decline(&mut self, id: PeerId, name: Option<&Name>) -> Result<(), Failure> {
        match self.challenger(id, name) {
            Ok(from) => _ = self.close_challenge(from, OfferStatus::Declined),
            Err(failure) if name.is_some() => return Err(failure),
            Err(failure) => _ = self.close_challenge(id, OfferStatus::Withdrawn).ok_or(failure)?,
        }
        Ok(())
    }

    pub(super) fn decline_muted(&mut self, id: PeerId) {
        let is_muted = |from: &PeerId| self.members[&id].mutes.hides(self.members[from].identity);
        for from in self.challengers(id).filter(is_muted).collect::<Vec<_>>() {
            self.close_challenge(from, OfferStatus::Declined);
        }
    }

    /// The peer has begun a game, or gone.
    pub(super) fn lapse_challenges_to(&mut self, id: PeerId) {
        for from in self.challengers(id).collect::<Vec<_>>() {
            self.close_challenge(from, OfferStatus::Lapsed);
        }
    }

    /// Leaves the challenger idle.
    pub(super) fn close_challenge(
        &mut self,
        from: PeerId,
        status: OfferStatus,
    ) -> Option<Challenge> {
        let Place::Challenging(challenge) = self.members.get(&from)?.place.clone() else {
            return None;
        };
        self.set_place(from, Place::Idle);
        self.challenges.entry(challenge.to).and_modify(|it| it.from.retain(|&id| id != from));
        self.notify_challenge(from, &challenge, status);
        Some(*challenge)
    }

    /// Oldest first.
    fn challengers(&self, id: PeerId) -> impl DoubleEndedIterator<Item = PeerId> {
        self.challenges.get(&id).into_iter().flat_map(|received| received.from.iter().copied())
    }

    fn notify_challenge(&mut self, from: PeerId, challenge: &Challenge, status: OfferStatus) {
        let Challenge { to, names, ratings, terms, side } = challenge;
        for (reader, incoming) in [(from, false), (*to, true)] {
            let [from, to] = names.each_ref().map(Name::to_string);
            let (terms, side, open) = (terms.into(), *side, status == OfferStatus::Open);
            let (ratings, kept) = (ratings.clone(), false);
            let challenge =
                wire::Challenge { from, to, terms, side, open, status, incoming, ratings, kept };
            self.effects.push(Effect::Send(reader, Message::Challenge(Box::new(challenge))));
        }
    }
}
