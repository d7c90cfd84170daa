//! Compares a restarted server's records with all that was shown before.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use tokio::time::sleep;

use super::ledger::{Outcome, Shown};
use super::site::Site;
use crate::dialect::between;
use crate::party::{Guest, text};

const READERS: usize = 16;
/// Keeps a reader within the limit of 100 lines a second.
const PAUSE: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Verified {
    pub(super) games: usize,
    pub(super) moves: usize,
    pub(super) results: usize,
}

struct Record(String);

/// Also lines the unfinished games up to be resumed.
pub(super) async fn run(site: &Site) -> Result<Verified> {
    let mut games: Vec<_> = site.ledger.games().clone().into_iter().collect();
    // The server does not keep a game that ends without a move.
    games.retain(|(_, shown)| !shown.moves.is_empty());
    let read = async |number| {
        let mut reader = site.guest(number).await?;
        for (key, shown) in games.iter().skip(number).step_by(READERS) {
            let checked = check(site, &mut reader, key, shown).await;
            checked.with_context(|| format!("after a kill, game {key} is not as it was shown"))?;
        }
        anyhow::Ok(())
    };
    try_join_all((0..READERS).map(read)).await?;
    Ok(Verified {
        games: games.len(),
        moves: games.iter().map(|(_, shown)| shown.moves.len()).sum(),
        results: games.iter().filter(|(_, shown)| shown.outcome.is_some()).count(),
    })
}

async fn check(site: &Site, reader: &mut Guest, key: &str, shown: &Shown) -> Result<()> {
    let mut record = Record::fetch(reader, key).await?;
    let stored = record.outcome()?;
    if let Some(outcome) = &shown.outcome {
        let is_same = |stored: &Outcome| {
            (&stored.score, &stored.reason) == (&outcome.score, &outcome.reason)
                && (outcome.winners.is_none() || stored.winners == outcome.winners)
        };
        ensure!(stored.as_ref().is_some_and(is_same), "{outcome:?} has become {stored:?}");
    }
    if stored.is_none() && record.is_of_cards() {
        // The record of a running card game leaves out its current deal.
        let token = shown.tokens.values().flatten().next().context("no token")?;
        reader.ask(&format!("resume {token}"), "state").await?;
        reader.ask("resign", "over").await?;
        record = Record::fetch(reader, key).await?;
    } else if stored.is_none() && !shown.tokens.is_empty() {
        site.left.borrow_mut().extend(shown.tokens.values().cloned().collect::<Option<Vec<_>>>());
    }
    let mut stored = record.moves();
    for (ply, word) in (1..).zip(&shown.moves) {
        let stored = stored.next().with_context(|| format!("move {ply} is lost"))?;
        let word = word.as_deref().unwrap_or(stored);
        ensure!(word == stored, "move {ply} was {word}, and has become {stored}");
    }
    Ok(())
}

impl Record {
    async fn fetch(reader: &mut Guest, key: &str) -> Result<Self> {
        sleep(PAUSE).await;
        Ok(Self(text(&reader.ask(&format!("record {key}"), "record").await?, "text")?.into()))
    }

    fn tag(&self, name: &str) -> Option<&str> {
        between(&self.0, &format!("[{name} \""), '"')
    }

    fn is_of_cards(&self) -> bool {
        self.tag("Player1").is_some()
    }

    fn outcome(&self) -> Result<Option<Outcome>> {
        let Some(reason) = self.tag("Termination") else { return Ok(None) };
        let (score, winner) = self.tag("Result").zip(self.tag("Winner")).context("no result")?;
        let names = if self.is_of_cards() { ["1", "2"] } else { ["South", "North"] };
        let winners = (0..).zip(names).filter(|(_, name)| winner.contains(name));
        let winners = Some(winners.map(|(seat, _)| seat).collect());
        Ok(Some(Outcome { winners, ..Outcome::read(score, reason)? }))
    }

    /// Each line of moves opens with a number, and no other line does.
    fn moves(&self) -> impl Iterator<Item = &str> {
        let lines = self.0.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        lines.flat_map(|line| line.split(' ').skip(1))
    }
}
