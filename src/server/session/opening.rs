//! How a session gets its game: a new one, a stored one, or a rematch.

use jiff::{SignedDuration, Timestamp};
use rand::RngExt;

use super::participants::{Participants, SeatedPeer};
use super::searches::Searches;
use super::{Session, SessionContext, now, storage_failed};
use crate::engine::Level;
use crate::games::{GameSpec, Reason, Seat, Seats};
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::messages::{Delivery, PeerHandle, PeerId, Reply, SeatClaim};
use crate::server::shared::{Shared, secret_rng};
use crate::store::Journal;
use crate::table::{Code, GameId, Header, Player, Table, TableConfig, TimeControl, Token};

/// How long a game that everyone has left can be resumed.
const RESUMABLE_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

pub(crate) enum Opening {
    New(NewGame),
    Resume(PeerHandle, SeatClaim),
}

/// A table as the lobby has filled it.
pub(crate) struct NewGame {
    pub(crate) spec: GameSpec,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) code: Option<Code>,
    /// From seat 0, each with whether they asked for this game.
    pub(crate) players: Vec<(PeerHandle, bool)>,
    /// Who plays the seats after them.
    pub(crate) bots: Level,
}

/// A game that is stored and ready to be played.
type ReadyGame = (Table, Journal, Searches);

impl<'a> Session<'a> {
    /// On success the opener has been answered.
    pub(super) async fn open(
        context: &'a SessionContext,
        peers: &'a mut Participants,
        opening: Opening,
        opener: &mut Option<(PeerId, Reply)>,
    ) -> Result<Self, Failure> {
        let shared = &*context.shared;
        let ((table, journal, searches), claim) = match opening {
            Opening::New(game) => (create_game(shared, game, peers).await?, None),
            Opening::Resume(peer, claim) => {
                (load_game(shared, claim.game).await?, Some((peer, claim)))
            }
        };
        let mut session =
            Self { context, peers, table, journal, searches, reported_over: false, retry_at: None };
        for player in &session.peers.players {
            player.peer.outbox.deliver(Delivery::Attach(context.handle.clone()));
        }
        session.announce_game().await;
        if let Some((peer, claim)) = claim {
            session.resume(peer, claim).await;
        }
        session.settle().await.ok();
        if let Some((_, reply)) = opener.take() {
            reply.send(Ok(())).ok();
        }
        Ok(session)
    }

    /// Replaces the finished game. If the new one cannot be stored, the old one stays.
    pub(super) async fn rematch(&mut self) -> Result<(), Failure> {
        let (shared, old) = (&*self.context.shared, self.table.header());
        let rng = &mut secret_rng();
        let header = self.table.rematch(GameId::random(rng), shared.store.next_serial());
        let seats = self.peers.players.iter().map(|player| old.rotated(player.seat));
        let tokens: Vec<_> = seats.map(|seat| (seat, Token::random(rng))).collect();
        (self.table, self.journal, self.searches) = store_game(shared, header, &tokens).await?;
        for (player, (seat, token)) in self.peers.players.iter_mut().zip(tokens) {
            (player.seat, player.token, player.chose_game) = (seat, token, true);
        }
        self.announce_game().await;
        self.searches.update(&self.table, &self.context.shared, now());
        Ok(())
    }

    /// Tells the lobby, and then everyone who is here.
    async fn announce_game(&mut self) {
        let header = self.table.header();
        tracing::Span::current().record("game", tracing::field::display(header.id));
        tracing::debug!(spec = %header.spec, "game open");
        self.reported_over = self.table.ending().is_some();
        self.report_change().await;
        let players =
            self.peers.players.iter().map(|player| (Some(player.seat), Some(player.token)));
        let spectators = (!self.peers.spectators.is_empty()).then_some((None, None));
        for (reader, token) in players.chain(spectators) {
            let notices = self.table.join_notices(reader, token, now());
            notices.into_iter().for_each(|notice| self.peers.show(notice));
        }
    }

    /// Brings one newcomer up to date.
    pub(super) fn welcome(&self, peer: &PeerHandle, seat: Option<(Seat, Token)>) {
        let (reader, token) = seat.unzip();
        peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
        for notice in self.table.join_notices(reader, token, now()) {
            peer.outbox.send(Event::Table(notice));
        }
    }
}

async fn create_game(
    shared: &Shared,
    game: NewGame,
    peers: &mut Participants,
) -> Result<ReadyGame, Failure> {
    let NewGame { spec, clock, code, players: seated, bots } = game;
    let (rng, seats) = (&mut secret_rng(), spec.seats());
    let persons = seated.iter().map(|(peer, _)| Player::person(peer.name.clone()));
    let players =
        persons.chain((seated.len()..seats).map(|index| Player::bot(bots, index, seats))).collect();
    for (seat, (peer, chose_game)) in Seats::all(seats).iter().zip(seated) {
        let token = Token::random(rng);
        peers.players.push(SeatedPeer { peer, seat, token, chose_game, has_moved: false });
    }
    let tokens: Vec<_> = peers.players.iter().map(|player| (player.seat, player.token)).collect();
    let (id, serial) = (GameId::random(rng), shared.store.next_serial());
    store_game(shared, Header { id, serial, spec, clock, code, players, draws: 0 }, &tokens).await
}

async fn store_game(
    shared: &Shared,
    header: Header,
    tokens: &[(Seat, Token)],
) -> Result<ReadyGame, Failure> {
    let (config, searches) = table_setup(shared);
    let mut table = Table::new(header, config, now());
    let created = shared.store.create(table.header(), tokens, table.log()).await;
    let journal = created.map_err(|_| storage_failed())?;
    table.saved(now());
    Ok((table, journal, searches))
}

async fn load_game(shared: &Shared, id: GameId) -> Result<ReadyGame, Failure> {
    let unreadable = |error: &dyn std::error::Error| {
        tracing::error!(%id, %error, "cannot resume a stored game");
        ErrorCode::StorageFailed.failure(format!("That game cannot be loaded. Try 'record {id}'."))
    };
    let reopened = shared.store.reopen(id).await.map_err(|error| unreadable(&error))?;
    let (saved, journal) =
        reopened.ok_or_else(|| ErrorCode::NotFound.failure("That game is no longer kept."))?;
    let (config, searches) = table_setup(shared);
    let mut table = Table::restore(saved.header, saved.log, config, now())
        .map_err(|error| unreadable(&error))?;
    if saved.left.is_some_and(|left| Timestamp::now().duration_since(left) > RESUMABLE_FOR) {
        table.end_without_winner(Reason::Abandoned, now());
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

fn table_setup(shared: &Shared) -> (TableConfig, Searches) {
    let mut rng = shared.table_rng();
    (TableConfig { grace: shared.config.grace, seed: rng.random() }, Searches::new(rng.random()))
}
