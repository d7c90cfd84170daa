//! How a session gets its game: a new one, a stored one, or a rematch.

use std::sync::Arc;

use super::new_game::{NewGame, ReadyGame, store_game, table_setup};
use super::participants::Participants;
use super::waiting_room::WaitingRoom;
use super::{Session, SessionContext};
use crate::games::{Seat, Seats};
use crate::protocol::{ErrorCode, Failure};
use crate::server::archive::{self, RestoreError, Restored, Stored};
use crate::server::limits::Quota;
use crate::server::messages::{Delivery, Inbox, PeerHandle, PeerId, Reply, SeatClaim};
use crate::server::secret_rng;
use crate::server::shared::Shared;
use crate::store::{Hold, Journal};
use crate::table::{GameId, Seating, has_moves};

pub(crate) enum Opening {
    New(NewGame),
    /// A stored game or table. Without a claim, the peer wants one of its vacant seats.
    Load(GameId, PeerHandle, Option<SeatClaim>),
    /// A stored game or table with nobody at it, and how many requests are on their way to it.
    Unattended(GameId, Arc<Quota>, usize),
}

impl<'a> Session<'a> {
    /// Answers `opener` once the game has begun. `None` if everyone left before that.
    pub(super) async fn open(
        context: &'a SessionContext,
        peers: &'a mut Participants,
        opening: Opening,
        opener: &mut Option<(PeerId, Reply)>,
        inbox: &mut Inbox,
    ) -> Result<Option<Self>, Failure> {
        let (mut returning, mut expected) = (None, 0);
        let game = match opening {
            Opening::New(game) => {
                WaitingRoom::open(context, peers, game).await?.run(inbox, opener).await?
            }
            Opening::Unattended(id, quota, requests) => {
                match load(&context.shared, &quota, id).await? {
                    Loaded::Game(game) => {
                        expected = requests;
                        Some(*game)
                    }
                    Loaded::Waiting(..) if requests == 0 => None,
                    Loaded::Waiting(seating, stored) => {
                        let mut room = WaitingRoom::reopen(context, peers, *seating, stored);
                        room.serve_request(inbox, opener).await;
                        room.run(inbox, opener).await?
                    }
                }
            }
            Opening::Load(id, peer, claim) => match load(&context.shared, &peer.quota, id).await? {
                Loaded::Game(game) => {
                    returning = Some((peer, claim.ok_or_else(Failure::no_such_code)?));
                    Some(*game)
                }
                Loaded::Waiting(seating, stored) => {
                    let mut room = WaitingRoom::reopen(context, peers, *seating, stored);
                    room.enter(peer, claim).await?;
                    room.run(inbox, opener).await?
                }
            },
        };
        let Some((owner, game)) = game.map(|game| (game.owner(), game)) else { return Ok(None) };
        let ReadyGame { table, journal, searches, quota, keeping } = game;
        let mut session = Self {
            context,
            peers,
            table,
            journal,
            searches,
            quota,
            keeping,
            owner,
            reported_over: false,
            rating_changes: None,
            retry_at: None,
        };
        for player in &session.peers.players {
            player.peer.outbox.deliver(Delivery::Attach(context.handle.clone()));
        }
        session.announce_game().await;
        if let Some((peer, claim)) = returning {
            session.resume(peer, claim).await;
        }
        session.gather(inbox, expected).await;
        session.settle().await.ok();
        if let Some((_, reply)) = opener.take() {
            reply.send(Ok(())).ok();
        }
        Ok(Some(session))
    }

    /// Replaces the finished game. If the new one cannot be stored, the old one stays.
    pub(super) async fn rematch(&mut self) -> Result<(), Failure> {
        let (shared, old) = (&self.context.shared, self.table.header());
        let mut header =
            self.table.rematch(GameId::random(&mut secret_rng()), shared.store.next_serial());
        for player in &mut header.players {
            player.rating = shared.store.club.accounts.shown(player.account, &header.terms);
        }
        let token = |seat: Seat| shared.new_token(header.id, header.players[seat.index()].account);
        let seats = self.peers.players.iter().map(|player| old.rotated(player.seat));
        let tokens: Vec<_> = seats.map(|seat| (seat, token(seat))).collect();
        let next = store_game(shared, (header, Seats::NONE), &tokens, self.peers, None).await?;
        if !has_moves(self.table.log()) {
            // Not awaited, because the new game's clock is running.
            self.write_in_background(self.journal.discard_if_unplayed(), drop);
        }
        self.owner = next.owner();
        ReadyGame {
            table: self.table,
            journal: self.journal,
            searches: self.searches,
            keeping: self.keeping,
            ..
        } = next;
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
        tracing::debug!(spec = %header.terms.spec, "game open");
        self.reported_over = self.table.ending().is_some();
        self.report_change().await;
        self.note_mutes();
        let players =
            self.peers.players.iter().map(|player| (Some(player.seat), Some(player.token)));
        let spectators = (!self.peers.spectators.is_empty()).then_some((None, None));
        for (reader, token) in players.chain(spectators) {
            let notices = self.table.join_notices(reader, token, self.context.now());
            notices.into_iter().for_each(|notice| self.peers.show(notice));
        }
    }
}

enum Loaded {
    Waiting(Box<Seating>, (Journal, Hold)),
    Game(Box<ReadyGame>),
}

async fn load(shared: &Arc<Shared>, quota: &Arc<Quota>, id: GameId) -> Result<Loaded, Failure> {
    let ((config, searches), for_task) = (table_setup(shared, quota), Arc::clone(shared));
    let restore = async move { archive::restore(&for_task, id, config).await };
    let restored = Arc::clone(quota).in_background(restore).await;
    let mut game = restored.map_err(|error| cannot_resume(id, &error))?;
    game.store_overdue(shared).await.map_err(|_| Failure::not_saved())?;
    let Restored { stored, journal, keeping } = game;
    let mut table = match (stored, keeping.as_ref().and_then(|keeping| keeping.hold)) {
        (Stored::Game(table), _) => *table,
        (Stored::Waiting(seating), Some(hold)) => {
            return Ok(Loaded::Waiting(seating, (journal, hold)));
        }
        _ => return Err(cannot_resume(id, &RestoreError::Gone)),
    };
    if table.ending().is_none() && !table.is_kept() {
        // If this fails the game still opens, and stops at its first move.
        quota.write(journal.set_left(None)).await.ok();
    }
    table.restart_graces(shared.clock.now().into_std());
    let quota = Arc::clone(quota);
    Ok(Loaded::Game(Box::new(ReadyGame { table, journal, searches, quota, keeping })))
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
