//! What the people of one visit do.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::future::{try_join, try_join_all};
use strum::VariantArray;
use tokio::time::sleep;

use super::site::Site;
use super::{agent, typist};
use crate::link::patiently;
use crate::party::{Guest, Party, text};

pub(super) const THINK: Duration = Duration::from_millis(40);
/// Well within the grace.
const ABSENCE: Duration = Duration::from_millis(200);
/// No game here can end this soon.
const OPENING_MOVES: usize = 4;
/// A longer game is resigned.
const MAX_MOVES: usize = 100;
/// Their number shares no factor with that of the visits, so each visit gets each game.
const GAMES: [&str; 5] = ["kalah", "oware", "toguz", "nimmt:deals=2", "bao"];
/// How many left games are not resumed yet, so that some always lie in the store.
const LEFT_ALONE: usize = 4;
const ENTRANTS: usize = 4;
const ROUNDS: usize = 2;

#[derive(Clone, Copy, Debug, VariantArray)]
enum Visit {
    Watched,
    Rematched,
    AgainstBot,
    Resigned,
    OneResumes,
    BothResume,
    OneAbandons,
    LeavesSlowGame,
    /// To games that were left, or that a kill cut off.
    Returns,
    Tournament,
    Typist,
    Agent,
    Page,
}

struct Visitors<'a> {
    site: &'a Site,
    number: usize,
    game: &'static str,
}

pub(super) async fn make(site: &Site, number: usize) -> Result<()> {
    let (visit, game) =
        (Visit::VARIANTS[number % Visit::VARIANTS.len()], GAMES[number % GAMES.len()]);
    let ended = Visitors { site, number, game }.act(visit).await;
    ended.with_context(|| format!("visit {number} failed: {visit:?}, {game}"))
}

impl Visitors<'_> {
    async fn act(&self, visit: Visit) -> Result<()> {
        let &Self { site, number, game } = self;
        match visit {
            Visit::Watched => {
                let mut party = self.queue().await?;
                party.admit(self.guest().await?, &format!("watch {}", party.id()?)).await?;
                party.guests[0].send("say Have a good game!").await?;
                party.all_expect("chat").await?;
                finish(&mut party, MAX_MOVES).await
            }
            Visit::Rematched => {
                let mut party = self.host("").await?;
                finish(&mut party, MAX_MOVES).await?;
                party.rematch().await?;
                finish(&mut party, MAX_MOVES).await
            }
            Visit::AgainstBot => {
                let mut player = self.guest().await?;
                player.send(&format!("bot {game} 1")).await?;
                finish(&mut Party::seated(vec![player], self.seed()).await?, MAX_MOVES).await
            }
            Visit::Resigned => {
                let mut party = self.queue().await?;
                finish(&mut party, 0).await?;
                party.guests[0].ask("history", "history").await?;
                party.guests[0].ask("quit", "bye").await.map(drop)
            }
            Visit::OneResumes => {
                let mut party = self.queue().await?;
                let token = party.guests.pop().context("nobody is seated")?.token()?;
                sleep(ABSENCE).await;
                party.admit(self.guest().await?, &format!("resume {token}")).await?;
                finish(&mut party, MAX_MOVES).await
            }
            Visit::BothResume => {
                let tokens = leave(self.host("").await?)?;
                sleep(ABSENCE).await;
                self.resume(tokens).await
            }
            Visit::OneAbandons => {
                let mut party = self.host("").await?;
                party.guests.pop();
                party.all_expect("over").await
            }
            Visit::LeavesSlowGame => {
                let tokens = leave(self.host("3d").await?)?;
                site.left.borrow_mut().push_back(tokens);
                Ok(())
            }
            Visit::Returns => {
                let due = site.left.borrow().len().saturating_sub(LEFT_ALONE);
                let games: Vec<_> = site.left.borrow_mut().drain(..due).collect();
                try_join_all(games.into_iter().map(|tokens| self.resume(tokens))).await.map(drop)
            }
            Visit::Tournament => self.hold_tournament().await,
            Visit::Typist => typist::play(site, number).await,
            Visit::Agent => agent::play(site, number).await,
            Visit::Page => {
                let mut link = site.http_link(number).await?;
                link.send("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await?;
                let status = patiently(link.line()).await?;
                ensure!(status == "HTTP/1.1 200 OK", "the page was answered with {status}");
                Ok(())
            }
        }
    }

    /// Some moves into a public game. Its clock keeps it apart from the abusers' queue.
    async fn queue(&self) -> Result<Party> {
        let mut guests = vec![self.guest().await?, self.guest().await?];
        let alone = self.site.queue.lock().await;
        for guest in &mut guests {
            guest.send(&format!("play {} 5+3", self.game)).await?;
        }
        let mut party = Party::seated(guests, self.seed()).await?;
        drop(alone);
        party.play(OPENING_MOVES, THINK).await.map(|()| party)
    }

    /// Some moves into a private game.
    async fn host(&self, terms: &str) -> Result<Party> {
        let guests = [self.guest().await?, self.guest().await?];
        let mut party =
            Party::hosted(guests, &format!("{} {terms}", self.game), self.seed()).await?;
        party.play(OPENING_MOVES, THINK).await.map(|()| party)
    }

    async fn resume(&self, tokens: Vec<String>) -> Result<()> {
        let guests = try_join_all(tokens.iter().map(|_| self.guest())).await?;
        let mut party = Party::resumed(guests, &tokens, self.seed()).await?;
        // A bot may have made the last move at once.
        if party.is_over() { Ok(()) } else { finish(&mut party, MAX_MOVES).await }
    }

    async fn hold_tournament(&self) -> Result<()> {
        let (mut maker, system) = (self.guest().await?, ["swiss", "robin"][self.number % 2]);
        let new = format!("tournament new {system} kalah rounds={ROUNDS} break=1");
        let join =
            format!("tournament join {}", text(&maker.ask(&new, "tournament").await?, "code")?);
        let mut entrants = try_join_all((0..ENTRANTS).map(|_| self.guest())).await?;
        try_join_all(entrants.iter_mut().map(|entrant| entrant.ask(&join, "tournament"))).await?;
        maker.send("tournament start").await?;
        let compete = async |(seed, entrant)| {
            let mut guests = vec![entrant];
            for _ in 0..ROUNDS {
                let mut party = Party::seated(guests, seed).await?;
                finish(&mut party, usize::MAX).await?;
                guests = party.guests;
            }
            anyhow::Ok(())
        };
        let follow = async {
            while maker.expect("standings").await?["finished"] != true {}
            Ok(())
        };
        try_join(try_join_all((self.seed()..).zip(entrants).map(compete)), follow).await.map(drop)
    }

    async fn guest(&self) -> Result<Guest> {
        self.site.guest(self.number).await
    }

    fn seed(&self) -> u64 {
        self.number as u64
    }
}

/// Hangs up, and returns the tokens.
fn leave(party: Party) -> Result<Vec<String>> {
    party.guests.iter().map(Guest::token).collect()
}

/// Plays on, and resigns if the game has not ended within `most` moves.
async fn finish(party: &mut Party, most: usize) -> Result<()> {
    party.play(most, THINK).await?;
    party.resign().await?;
    party.all_expect("over").await
}
