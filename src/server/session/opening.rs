//! How a session gets its game: a new one, a stored one, or a rematch.

use std::pin::pin;
use std::sync::Arc;

use rand::RngExt;

use super::participants::{Participants, SeatedPeer};
use super::searches::Searches;
use super::{Session, SessionContext, storage_failed};
use crate::engine::Level;
use crate::games::{GameSpec, Seat, Seats};
use crate::protocol::{ErrorCode, Event, Failure};
use crate::server::archive::{self, RestoreError, Restored};
use crate::server::limits::Quota;
use crate::server::messages::{Delivery, PeerHandle, PeerId, Reply, SeatClaim};
use crate::server::shared::{Shared, secret_rng};
use crate::store::Journal;
use crate::table::{
    Code, GameId, Header, Player, Table, TableConfig, TimeControl, Token, has_moves,
};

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
        let shared = &context.shared;
        let quota = Arc::clone(match &opening {
            Opening::New(game) => &game.players[0].0.quota,
            Opening::Resume(peer, _) => &peer.quota,
        });
        let ((table, journal, searches), claim) = match opening {
            Opening::New(game) => (create_game(shared, game, peers).await?, None),
            Opening::Resume(peer, claim) => {
                (load_game(shared, &quota, claim.game).await?, Some((peer, claim)))
            }
        };
        let (reported_over, retry_at) = (false, None);
        let mut session =
            Self { context, peers, table, journal, searches, quota, reported_over, retry_at };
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
        let (shared, old) = (&self.context.shared, self.table.header());
        let rng = &mut secret_rng();
        let header = self.table.rematch(GameId::random(rng), shared.store.next_serial());
        let seats = self.peers.players.iter().map(|player| old.rotated(player.seat));
        let tokens: Vec<_> = seats.map(|seat| (seat, Token::random(rng))).collect();
        let next = store_game(shared, header, &tokens, self.peers).await?;
        if !has_moves(self.table.log()) {
            // Not awaited, because the new game's clock is running.
            self.write_in_background(self.journal.discard_if_unplayed(), drop);
        }
        (self.table, self.journal, self.searches) = next;
        for (player, (seat, token)) in self.peers.players.iter_mut().zip(tokens) {
            (player.seat, player.token, player.chose_game) = (seat, token, true);
        }
        self.announce_game().await;
        self.searches.update(&self.table, self.context.now());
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
            let notices = self.table.join_notices(reader, token, self.context.now());
            notices.into_iter().for_each(|notice| self.peers.show(notice));
        }
    }

    /// Brings one newcomer up to date.
    pub(super) fn welcome(&self, peer: &PeerHandle, seat: Option<(Seat, Token)>) {
        let (reader, token) = seat.unzip();
        peer.outbox.deliver(Delivery::Attach(self.context.handle.clone()));
        for notice in self.table.join_notices(reader, token, self.context.now()) {
            peer.outbox.send(Event::Table(notice));
        }
    }
}

async fn create_game(
    shared: &Arc<Shared>,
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
        peers.players.push(SeatedPeer { peer, seat, token, chose_game });
    }
    let tokens: Vec<_> = peers.players.iter().map(|player| (player.seat, player.token)).collect();
    let (id, serial) = (GameId::random(rng), shared.store.next_serial());
    store_game(shared, Header { id, serial, spec, clock, code, players, draws: 0 }, &tokens, peers)
        .await
}

/// The game counts against every address at the table.
async fn store_game(
    shared: &Arc<Shared>,
    header: Header,
    tokens: &[(Seat, Token)],
    peers: &Participants,
) -> Result<ReadyGame, Failure> {
    let mut quotas: Vec<_> = peers.players.iter().map(|player| &player.peer.quota).collect();
    let owner = quotas[0];
    let (config, searches) = table_setup(shared, owner);
    let mut table = Table::new(header, config, shared.clock.now().into_std());
    let created = shared.store.create(table.header(), tokens, table.log(), owner.address.0);
    let journal = owner.write(pin!(created)).await.map_err(|_| storage_failed())?;
    table.saved(shared.clock.now().into_std());
    quotas.sort_by_key(|quota| quota.address.0);
    quotas.dedup_by_key(|quota| quota.address);
    quotas.into_iter().for_each(|quota| quota.count_game());
    Ok((table, journal, searches))
}

async fn load_game(
    shared: &Arc<Shared>,
    quota: &Arc<Quota>,
    id: GameId,
) -> Result<ReadyGame, Failure> {
    let ((config, searches), for_task) = (table_setup(shared, quota), Arc::clone(shared));
    let restore = async move { archive::restore(&for_task, id, config).await };
    let restored = Arc::clone(quota).in_background(restore).await;
    let mut game = restored.map_err(|error| cannot_resume(id, &error))?;
    game.end_if_expired(shared).await.map_err(|_| storage_failed())?;
    let Restored { mut table, journal, .. } = game;
    if table.ending().is_none() {
        // If this fails the game still opens, and pauses at its first move.
        quota.write(journal.set_left(None)).await.ok();
        table.restart_graces(shared.clock.now().into_std());
    }
    Ok((table, journal, searches))
}

fn cannot_resume(id: GameId, error: &RestoreError) -> Failure {
    let why = match error {
        RestoreError::Gone => return ErrorCode::NotFound.failure("That game is no longer kept."),
        RestoreError::Revision { .. } => format!("That game cannot go on: {error}."),
        RestoreError::Log(_) | RestoreError::Store(_) => "That game cannot be loaded.".into(),
    };
    tracing::error!(%id, %error, "cannot resume a stored game");
    ErrorCode::StorageFailed.failure(format!("{why} Try 'record {id}'."))
}

fn table_setup(shared: &Arc<Shared>, quota: &Arc<Quota>) -> (TableConfig, Searches) {
    let mut rng = shared.table_rng();
    let config = TableConfig { grace: shared.config.grace, seed: rng.random() };
    (config, Searches::new(rng.random(), Arc::clone(shared), Arc::clone(quota)))
}
