//! Challenges to an account holder who is away. Each is a kept table that only they may join.

use std::sync::Arc;

use super::caller::Caller;
use crate::protocol::wire::Challenge;
use crate::protocol::{ErrorCode, Failure, Message};
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::server::session::describe_invitation;
use crate::table::{AccountId, Code, GameId, Name, OfferStatus, Seating, Side, Terms};

/// The most that wait for one account.
const MAX_WAITING: usize = 8;

pub(super) struct Invitation {
    code: Code,
    game: GameId,
    from: Name,
    /// As the one who is challenged sees it.
    pub(super) challenge: Challenge,
}

impl Caller {
    pub(super) async fn invite(
        &self,
        account: AccountId,
        terms: Terms,
        side: Option<Side>,
    ) -> Result<(), Failure> {
        let name = self.club().accounts.name(account).ok_or_else(Failure::no_such_account)?;
        if !terms.is_slow() {
            return Err(ErrorCode::NotFound.failure(format!(
                "{name} is away, and can be challenged only to a slow game: challenge {name} 3d"
            )));
        }
        if self.waiting_tables(account).await?.len() >= MAX_WAITING {
            let why = format!("{name} has the most open challenges that one can. Try later.");
            return Err(ErrorCode::Busy.failure(why));
        }
        self.go(Intent::Invite(account, terms, side)).await
    }

    /// Those to its own account, oldest first.
    pub(super) async fn invitations(&self) -> Result<Vec<Invitation>, Failure> {
        let Some(account) = self.account() else { return Ok(Vec::new()) };
        let mut all = Vec::new();
        for (code, game) in self.waiting_tables(account).await? {
            // One that cannot be read is left out.
            let saved = self.read(|shared| async move { shared.store.load(game).await }).await;
            let seating =
                saved.ok().flatten().map(|it| Seating::restore(it.header.clone(), it.vacant()));
            all.extend(seating.and_then(|seating| {
                let challenge = describe_invitation(&seating, self.shared(), OfferStatus::Open)?;
                let from = seating.players().first()?.name.clone();
                Some(Invitation {
                    code,
                    game,
                    from,
                    challenge: Challenge { incoming: true, ..challenge },
                })
            }));
        }
        Ok(all)
    }

    /// Answers the latest, or the one under this name. With none, the result is `otherwise`.
    pub(super) async fn answer_invitation(
        &self,
        name: Option<&Name>,
        status: OfferStatus,
        otherwise: Failure,
    ) -> Result<(), Failure> {
        let is_meant = |it: &Invitation| name.is_none_or(|name| name.is_confusable_with(&it.from));
        let found = self.invitations().await?.into_iter().rfind(is_meant);
        let Invitation { code, game, challenge, .. } = found.ok_or(otherwise)?;
        if status == OfferStatus::Accepted {
            self.go(Intent::Join(code)).await?;
        } else {
            self.server
                .lobby
                .ask_game(game, Arc::clone(&self.quota), Action::DeclineInvitation)
                .await?;
        }
        let closed = Challenge { open: false, status, ..challenge };
        self.handle().await.map(|peer| peer.outbox.send(Message::Challenge(Box::new(closed))))
    }

    async fn waiting_tables(&self, account: AccountId) -> Result<Vec<(Code, GameId)>, Failure> {
        let codes = self.read(|shared| async move { shared.store.club.invitations(account).await });
        let table = |code| Some((code, self.shared().store.kept.waiting_table(code)?));
        Ok(codes.await?.into_iter().filter_map(table).collect())
    }
}
