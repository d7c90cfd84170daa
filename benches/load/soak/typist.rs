//! Someone who plays the computer in text, as with netcat.

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tokio::time::sleep;

use super::ledger::Outcome;
use super::site::Site;
use super::visit::THINK;
use crate::dialect::{Cue, Dialect, between, pick};
use crate::link::patiently;

pub(super) async fn play(site: &Site, visit: usize) -> Result<()> {
    let (mut link, mut rng) = (site.text_link(visit).await?, SmallRng::seed_from_u64(visit as u64));
    link.send("bot kalah 1\n").await?;
    let token = link.until(|line| Some(line.split_once("type: resume ")?.1.to_owned()));
    let token = patiently(token).await?;
    loop {
        let line = patiently(link.line()).await?;
        if line.contains(" sowed ") {
            let pit = between(line, " pit ", '.').with_context(|| format!("no pit in '{line}'"))?;
            site.ledger.game(&token).moves.push(Some(pit.into()));
        }
        match Dialect::Text.cue(line, 0) {
            Some(Cue::MyTurn(legal)) => {
                let reply = format!("{}\n", pick(legal, &mut rng).context("no legal move")?);
                sleep(THINK).await;
                link.send(&reply).await?;
            }
            Some(Cue::GameOver) => {
                site.ledger.game(&token).outcome =
                    Some(Outcome::read(&line.replace(" to ", "-"), "rules")?);
                return Ok(());
            }
            Some(Cue::OtherTurn) | None => {}
        }
    }
}
