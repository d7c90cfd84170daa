//! A program that plays one game over the Kalah Game Protocol.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::time::{Instant, timeout_at};

use super::ledger::Outcome;
use super::site::Site;
use crate::dialect::between;

/// Agents share their queue with abusers, who may never move.
const STAY: Duration = Duration::from_secs(20);

pub(super) async fn play(site: &Site, visit: usize) -> Result<()> {
    let (mut link, deadline) = (site.kgp_link(visit).await?, Instant::now() + STAY);
    link.send("mode freeplay\n").await?;
    let (mut game, mut own_moves) = (None, 0);
    while let Ok(line) = timeout_at(deadline, link.line()).await {
        let line = line?;
        let (id, command) = line.split_once(' ').context("a line has no id")?;
        if let Some(id) = between(command, "game:id \"", '"') {
            (game, own_moves) = (Some(id.to_owned()), 0);
        } else if let Some(board) = between(command, "state <", '>') {
            // A board names no move, but each shows that the agent's last one was made.
            if own_moves > 0 {
                site.ledger.game(game.as_ref().context("no game")?).note_move(own_moves, None);
            }
            let pit = board.split(',').skip(3).position(|seeds| seeds != "0").context("no seed")?;
            let reply = format!("@{id} move {}\n@{id} yield\n", pit + 1);
            link.send(&reply).await?;
            own_moves += 1;
        } else if let Some(reason) = between(command, "(", ')')
            && command.contains("Game over")
        {
            let outcome = Outcome::read(command, reason)?;
            site.ledger.game(&game.context("no game")?).outcome = Some(outcome);
            return Ok(());
        } else if command == "ping" {
            let reply = format!("@{id} pong\n");
            link.send(&reply).await?;
        }
    }
    ensure!(game.is_some(), "no game within {STAY:?}");
    Ok(())
}
