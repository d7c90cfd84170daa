//! How a session comes by its game: a new one, a stored one, or a rematch.

use jiff::{SignedDuration, Timestamp};
use rand::RngExt;

use super::attendance::{Attendance, Seated};
use super::searches::Searches;
use super::{Session, Ties, now, storage_failed};
use crate::engine::Level;
use crate::games::{GameSpec, Reason, Seat, Seats};
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::messages::{Claim, Delivery, Person, PersonId, Reply};
use crate::server::services::{Services, secret_rng};
use crate::store::Journal;
use crate::table::{Code, GameId, Header, Player, Table, Terms, TimeControl, Token};

/// How long a game that everyone has left can be resumed.
const SHELF_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

pub(crate) enum Opening {
    New(Seating),
    Resume(Claim),
}

/// A table as the lobby has filled it.
pub(crate) struct Seating {
    pub(crate) spec: GameSpec,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) code: Option<Code>,
    /// From seat 0, each with whether they asked for this game.
    pub(crate) people: Vec<(Person, bool)>,
    /// Who plays the seats after them.
    pub(crate) bots: Level,
}

/// A game that is stored and ready to be played.
type Laid = (Table, Journal, Searches);

impl<'a> Session<'a> {
    /// On success the opener has been answered.
    pub(super) async fn open(
        ties: &'a Ties,
        people: &'a mut Attendance,
        opening: Opening,
        opener: &mut Option<(PersonId, Reply)>,
    ) -> Result<Self, Failure> {
        let services = &*ties.services;
        let ((table, journal, searches), claim) = match opening {
            Opening::New(seating) => (lay_new(services, seating, people).await?, None),
            Opening::Resume(claim) => (lay_stored(services, claim.game).await?, Some(claim)),
        };
        let mut session =
            Self { ties, people, table, journal, searches, reported_over: false, retry_at: None };
        for player in &session.people.players {
            player.person.outbox.deliver(Delivery::Attach(ties.handle.clone()));
        }
        session.begin().await;
        if let Some(claim) = claim {
            session.resume(claim).await;
        }
        session.settle().await.ok();
        if let Some((_, reply)) = opener.take() {
            reply.send(Ok(())).ok();
        }
        Ok(session)
    }

    /// Replaces the finished game. If the new one cannot be stored, the old one stays.
    pub(super) async fn rematch(&mut self) -> Result<(), Failure> {
        let (services, old) = (&*self.ties.services, self.table.header());
        let rng = &mut secret_rng();
        let header = self.table.rematch(GameId::random(rng), services.store.next_serial());
        let seats = self.people.players.iter().map(|player| old.rotated(player.seat));
        let tokens: Vec<_> = seats.map(|seat| (seat, Token::random(rng))).collect();
        (self.table, self.journal, self.searches) = lay(services, header, &tokens).await?;
        for (player, (seat, token)) in self.people.players.iter_mut().zip(tokens) {
            (player.seat, player.token, player.asked) = (seat, token, true);
        }
        self.begin().await;
        self.searches.update(&self.table, &self.ties.services, now());
        Ok(())
    }

    /// Tells the lobby, and then everyone who is here.
    async fn begin(&mut self) {
        let header = self.table.header();
        tracing::Span::current().record("game", tracing::field::display(header.id));
        tracing::debug!(spec = %header.spec, "game open");
        self.reported_over = self.table.ending().is_some();
        self.report_change().await;
        let players =
            self.people.players.iter().map(|player| (Some(player.seat), Some(player.token)));
        let spectators = (!self.people.spectators.is_empty()).then_some((None, None));
        for (reader, token) in players.chain(spectators) {
            self.table
                .welcome(reader, token, now())
                .into_iter()
                .for_each(|notice| self.people.show(notice));
        }
    }

    /// Brings one newcomer up to date.
    pub(super) fn welcome(&self, person: &Person, seat: Option<(Seat, Token)>) {
        let (reader, token) = seat.unzip();
        person.outbox.deliver(Delivery::Attach(self.ties.handle.clone()));
        for notice in self.table.welcome(reader, token, now()) {
            person.outbox.send(Event::Table(notice));
        }
    }
}

async fn lay_new(
    services: &Services,
    seating: Seating,
    people: &mut Attendance,
) -> Result<Laid, Failure> {
    let Seating { spec, clock, code, people: seated, bots } = seating;
    let (rng, seats) = (&mut secret_rng(), spec.seats());
    let persons = seated.iter().map(|(person, _)| Player::person(person.name.clone()));
    let players =
        persons.chain((seated.len()..seats).map(|index| Player::bot(bots, index, seats))).collect();
    for (seat, (person, asked)) in Seats::all(seats).iter().zip(seated) {
        people.players.push(Seated {
            person,
            seat,
            token: Token::random(rng),
            asked,
            has_moved: false,
        });
    }
    let tokens: Vec<_> = people.players.iter().map(|player| (player.seat, player.token)).collect();
    let (id, serial) = (GameId::random(rng), services.store.next_serial());
    lay(services, Header { id, serial, spec, clock, code, players, draws: 0 }, &tokens).await
}

async fn lay(
    services: &Services,
    header: Header,
    tokens: &[(Seat, Token)],
) -> Result<Laid, Failure> {
    let (terms, searches) = equip(services);
    let mut table = Table::new(header, terms, now());
    let created = services.store.create(table.header(), tokens, table.log()).await;
    let journal = created.map_err(|_| storage_failed())?;
    table.saved(now());
    Ok((table, journal, searches))
}

async fn lay_stored(services: &Services, id: GameId) -> Result<Laid, Failure> {
    let unreadable = |error: &dyn std::error::Error| {
        tracing::error!(%id, %error, "cannot resume a stored game");
        ErrorCode::StorageFailed.failure(format!("That game cannot be loaded. Try 'record {id}'."))
    };
    let reopened = services.store.reopen(id).await.map_err(|error| unreadable(&error))?;
    let (saved, journal) =
        reopened.ok_or_else(|| ErrorCode::NotFound.failure("That game is no longer kept."))?;
    let (terms, searches) = equip(services);
    let mut table = Table::restore(saved.header, saved.log, terms, now())
        .map_err(|error| unreadable(&error))?;
    if saved.left.is_some_and(|left| Timestamp::now().duration_since(left) > SHELF_LIFE) {
        table.call_off(Reason::Abandoned, now());
        let (first, entries) = table.unsaved();
        if !entries.is_empty() {
            journal.append(first, entries).await.map_err(|_| storage_failed())?;
        }
        table.saved(now());
        table.take_notices().for_each(drop);
    } else if table.ending().is_none() {
        // If this fails the game still opens, and pauses at its first move.
        journal.set_left(None).await.ok();
    }
    Ok((table, journal, searches))
}

fn equip(services: &Services) -> (Terms, Searches) {
    let mut rng = services.table_rng();
    (Terms { grace: services.config.grace, seed: rng.random() }, Searches::new(rng.random()))
}
