//! How to sit down and play with each kind of program.
//!
//! Lines are searched rather than parsed, to keep the driver cheap beside what it measures.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;

use crate::door::Dialler;
use crate::link::Link;
use crate::relay;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Dialect {
    Relay,
    Redis,
    Json,
    Detail,
    Text,
}

/// A line that matters to a player.
pub(crate) enum Cue<'a> {
    /// A position in which the reader moves, with the legal moves as the line lists them.
    MyTurn(&'a str),
    OtherTurn,
    GameOver,
}

/// Two players whose game has been asked for.
pub(crate) struct Table {
    pub(crate) players: [Link; 2],
    /// What a spectator asks for. Only the server has these.
    pub(crate) code: String,
}

impl Dialect {
    /// `number` tells this table from the others.
    pub(crate) async fn open_table(self, links: [Link; 2], number: usize) -> Result<Table> {
        let [host, friend] = links;
        let mut players = [self.greet(host).await?, self.greet(friend).await?];
        let mut code = String::new();
        match self {
            Self::Relay => {}
            Self::Redis => {
                for player in &mut players {
                    subscribe(player, number).await?;
                }
            }
            Self::Json | Self::Detail | Self::Text => {
                players[0].send("host kalah\n").await?;
                code = players[0].until(|line| self.code_in(line).map(String::from)).await?;
                players[1].send(&format!("join {code}\n")).await?;
            }
        }
        Ok(Table { players, code })
    }

    /// A spectator of the first table, which has this `code`.
    pub(crate) async fn watch(self, dialler: &Dialler, code: &str) -> Result<Link> {
        let mut link = self.greet(dialler.dial(None).await?).await?;
        match self {
            Self::Relay => {}
            Self::Redis => subscribe(&mut link, 0).await?,
            Self::Json | Self::Detail | Self::Text => link.send(&format!("watch {code}\n")).await?,
        }
        Ok(link)
    }

    async fn greet(self, mut link: Link) -> Result<Link> {
        match self {
            Self::Relay => drop(link.line().await?),
            // Version 3 lets a subscriber publish, so that a player needs only one connection.
            Self::Redis => link.send("HELLO 3\r\n").await?,
            Self::Json => link.send("mode json\n").await?,
            Self::Detail => link.send("mode json detail\n").await?,
            Self::Text => {}
        }
        Ok(link)
    }

    /// The line that a seat sends for every move, where the program knows no rules.
    pub(crate) fn fixed_move(self, table: usize, seat: usize) -> Option<String> {
        match self {
            Self::Relay => Some("3\n".into()),
            Self::Redis => Some(format!("PUBLISH t{table} {}", relay::message(1 - seat))),
            Self::Json | Self::Detail | Self::Text => None,
        }
    }

    pub(crate) fn cue(self, line: &str, seat: usize) -> Option<Cue<'_>> {
        match self {
            Self::Relay | Self::Redis => {
                let is_mine = relay::seat_to_move(line)? == seat;
                Some(if is_mine { Cue::MyTurn("") } else { Cue::OtherTurn })
            }
            Self::Json | Self::Detail if line.starts_with(r#"{"event":"state""#) => {
                let legal = between(line, r#""legal":["#, ']')?;
                Some(if legal.is_empty() { Cue::OtherTurn } else { Cue::MyTurn(legal) })
            }
            Self::Json | Self::Detail => {
                line.starts_with(r#"{"event":"over""#).then_some(Cue::GameOver)
            }
            Self::Text if line.starts_with("Your move") => between(line, "(", ')').map(Cue::MyTurn),
            Self::Text if line.starts_with("Waiting for") => Some(Cue::OtherTurn),
            Self::Text => line.starts_with("Game over").then_some(Cue::GameOver),
        }
    }

    fn code_in(self, line: &str) -> Option<&str> {
        match self {
            Self::Json | Self::Detail => between(line, r#""code":""#, '"'),
            _ => between(line, "Its code is ", '.'),
        }
    }
}

/// One of the moves in a [`Cue::MyTurn`], if it lists any.
pub(crate) fn pick<'a>(legal: &'a str, rng: &mut SmallRng) -> Option<&'a str> {
    legal.split([' ', ',', '"']).filter(|word| !word.is_empty()).choose(rng)
}

async fn subscribe(link: &mut Link, table: usize) -> Result<()> {
    link.send(&format!("SUBSCRIBE t{table}\r\n")).await?;
    link.until(|line| (line == "subscribe").then_some(())).await
}

pub(crate) fn between<'a>(line: &'a str, before: &str, after: char) -> Option<&'a str> {
    Some(line.split_once(before)?.1.split_once(after)?.0)
}
