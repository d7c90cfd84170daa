//! The messages that describe a waiting table, and what a game has done to its players' ratings.

use crate::games::Seat;
use crate::protocol::Message;
use crate::protocol::wire::{Challenge, Hosted, NewRating, player_ratings, ratings_of};
use crate::server::shared::Shared;
use crate::store::RatingChanges;
use crate::table::{Header, OfferStatus, Seating, Side};

/// As anyone with its code may see it.
pub(in crate::server) fn describe_table(seating: &Seating, shared: &Shared) -> Hosted {
    let (code, terms) = (seating.code(), seating.terms());
    let invited = seating.invited().and_then(|account| shared.store.club.accounts.name(account));
    Hosted {
        code: code.map(|code| code.to_string()).unwrap_or_default(),
        terms: terms.into(),
        players: seating.players().iter().map(|player| player.name.to_string()).collect(),
        ratings: ratings_of(seating.players()),
        seats: terms.spec.seats(),
        to: invited.map(|name| name.to_string()),
        side: (seating.host_seat() == Seat::SECOND).then_some(Side::North),
        token: None,
        link: shared.config.web_url.as_ref().zip(code).map(|(url, code)| url.invitation(code)),
    }
}

/// As its challenger sees it. `None` unless the table was opened for an account.
pub(in crate::server) fn describe_invitation(
    seating: &Seating,
    shared: &Shared,
    status: OfferStatus,
) -> Option<Challenge> {
    let (accounts, host) = (&shared.store.club.accounts, seating.players().first()?);
    Some(Challenge {
        from: host.name.to_string(),
        to: accounts.name(seating.invited()?)?.to_string(),
        terms: seating.terms().into(),
        side: (seating.host_seat() == Seat::SECOND).then_some(Side::North),
        open: status == OfferStatus::Open,
        status,
        incoming: false,
        ratings: player_ratings([host.rating, accounts.shown(seating.invited(), seating.terms())]),
        kept: true,
    })
}

pub(super) fn rated(header: &Header, changes: &RatingChanges) -> Message {
    let players = header.players.iter().zip(changes.iter()).map(|(player, change)| {
        let [before, shown] = [change.before, change.after].map(|record| record.rating.shown());
        NewRating { name: player.name.to_string(), shown, change: shown.rating - before.rating }
    });
    let (id, game) = (header.id.to_string(), header.terms.spec.to_string());
    Message::Rated { id, game, players: players.collect() }
}
