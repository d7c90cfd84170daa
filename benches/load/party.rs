//! The people at one table, scripted step by step in JSON. For variety rather than speed.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use crate::link::{Link, patiently};

/// Dropping a party hangs up on the server.
pub(crate) struct Party {
    /// The players, then the spectators.
    pub(crate) guests: Vec<Guest>,
    rng: SmallRng,
}

/// Is given every line that a guest reads.
pub(crate) type Observer = Box<dyn Fn(&str)>;

pub(crate) struct Guest {
    link: Link,
    pub(crate) observer: Option<Observer>,
    /// The latest events of these names.
    start: Value,
    state: Value,
    /// The `ask` of the last move sent. Where seats move at once, later states may still offer it.
    answered: Value,
}

impl Party {
    /// Two players from the queue. They get each other, so long as parties form one at a time.
    pub(crate) async fn public(port: u16, game: &str, seed: u64) -> Result<Self> {
        let play = format!("play {game}");
        let guests = vec![Guest::arrive(port, &play).await?, Guest::arrive(port, &play).await?];
        Self::seated(guests, seed).await
    }

    pub(crate) async fn private(port: u16, game: &str, seed: u64) -> Result<Self> {
        let connect = async || Guest::on(Link::open(port).await?).await;
        Self::hosted([connect().await?, connect().await?], game, seed).await
    }

    pub(crate) async fn hosted(
        [mut host, mut friend]: [Guest; 2],
        game: &str,
        seed: u64,
    ) -> Result<Self> {
        host.send(&format!("host {game}")).await?;
        friend.send(&format!("join {}", text(&host.expect("hosted").await?, "code")?)).await?;
        Self::seated(vec![host, friend], seed).await
    }

    /// `script` is a game and its moves. Also returns the last move, which is not played.
    pub(crate) async fn before_last_move(port: u16, script: &str) -> Result<(Self, &str)> {
        let mut words = script.split_whitespace();
        let (game, last) = words.next().zip(words.next_back()).context("the script is empty")?;
        let mut party = Self::private(port, game, 0).await?;
        for word in words {
            party.mover()?.send(word).await?;
            party.all_see_a_change().await?;
        }
        Ok((party, last))
    }

    /// Each guest takes the seat of a token. The game may have been paused, or have ended.
    pub(crate) async fn resumed(
        mut guests: Vec<Guest>,
        tokens: &[String],
        seed: u64,
    ) -> Result<Self> {
        for (guest, token) in guests.iter_mut().zip(tokens) {
            guest.send(&format!("resume {token}")).await?;
        }
        let mut party = Self::seated(guests, seed).await?;
        // The end of a pause changes the ask, so the first state may be out of date.
        for guest in &mut party.guests {
            guest.ask("ping", "pong").await?;
            guest.state = guest.ask("board", "state").await?;
        }
        Ok(party)
    }

    /// Makes random moves, until there have been `most` or the game is over.
    pub(crate) async fn play(&mut self, most: usize, think: Duration) -> Result<()> {
        for _ in 0..most {
            if self.is_over() {
                break;
            }
            // Where no guest can move, the bot does.
            if let Some(mover) = self.guests.iter_mut().find(|guest| !guest.legal().is_empty()) {
                let word = mover.legal().choose(&mut self.rng).and_then(Value::as_str);
                let line = format!("move {}", word.context("a move is not a string")?);
                if !think.is_zero() {
                    tokio::time::sleep(think).await;
                }
                mover.send(&line).await?;
                mover.answered = mover.state["ask"].clone();
            }
            self.all_see_a_change().await?;
        }
        Ok(())
    }

    pub(crate) async fn play_and_undo(&mut self, word: &str) -> Result<()> {
        let mover = self.guests.iter().position(|guest| !guest.legal().is_empty());
        let mover = mover.context("nobody is to move")?;
        self.guests[mover].send(&format!("{word}\nundo")).await?;
        self.all_see_a_change().await?;
        self.guests[1 - mover].expect("offer").await?;
        self.guests[1 - mover].send("undo").await?;
        self.all_see_a_change().await
    }

    pub(crate) async fn rematch_if_over(&mut self) -> Result<()> {
        if self.is_over() { self.rematch().await } else { Ok(()) }
    }

    pub(crate) async fn rematch(&mut self) -> Result<()> {
        for guest in &mut self.guests {
            guest.send("rematch").await?;
        }
        self.all_sit().await
    }

    pub(crate) fn id(&self) -> Result<&str> {
        text(&self.guests[0].start, "id")
    }

    pub(crate) fn token(&self) -> Result<String> {
        self.guests[0].token()
    }

    /// Resigns, unless the game ends first. It waits for a guest's turn, as a bot may be moving.
    pub(crate) async fn resign(&mut self) -> Result<()> {
        while !self.is_over() {
            if let Some(mover) = self.guests.iter_mut().find(|guest| !guest.legal().is_empty()) {
                return mover.send("resign").await;
            }
            self.play(1, Duration::ZERO).await?;
        }
        Ok(())
    }

    /// Waits until everyone has had an event of this name.
    pub(crate) async fn all_expect(&mut self, event: &str) -> Result<()> {
        for guest in &mut self.guests {
            guest.expect(event).await?;
        }
        Ok(())
    }

    /// Waits until everyone has the opening of a new game.
    async fn all_sit(&mut self) -> Result<()> {
        for guest in &mut self.guests {
            guest.sit().await?;
        }
        Ok(())
    }

    async fn all_see_a_change(&mut self) -> Result<()> {
        for guest in &mut self.guests {
            let ply = guest.state["ply"].clone();
            while guest.state["ply"] == ply {
                guest.state = guest.expect("state").await?;
            }
        }
        Ok(())
    }

    fn mover(&mut self) -> Result<&mut Guest> {
        self.guests.iter_mut().find(|guest| !guest.legal().is_empty()).context("nobody is to move")
    }

    pub(crate) fn is_over(&self) -> bool {
        self.guests[0].state["to_move"].as_array().is_some_and(Vec::is_empty)
    }

    /// Adds a guest who comes to the table with this command.
    pub(crate) async fn admit(&mut self, mut guest: Guest, command: &str) -> Result<()> {
        guest.send(command).await?;
        guest.sit().await?;
        self.guests.push(guest);
        Ok(())
    }

    pub(crate) async fn seated(guests: Vec<Guest>, seed: u64) -> Result<Self> {
        let mut party = Self { guests, rng: SmallRng::seed_from_u64(seed) };
        party.all_sit().await?;
        Ok(party)
    }
}

impl Guest {
    /// Connects, and sends a first command.
    pub(crate) async fn arrive(port: u16, command: &str) -> Result<Self> {
        let mut guest = Self::on(Link::open(port).await?).await?;
        guest.send(command).await?;
        Ok(guest)
    }

    pub(crate) async fn on(mut link: Link) -> Result<Self> {
        link.send("mode json\n").await?;
        Ok(Self {
            link,
            observer: None,
            start: Value::Null,
            state: Value::Null,
            answered: Value::Null,
        })
    }

    pub(crate) async fn send(&mut self, command: &str) -> Result<()> {
        self.link.send(&format!("{command}\n")).await
    }

    /// Sends a command, and skips to its answer.
    pub(crate) async fn ask(&mut self, command: &str, answer: &str) -> Result<Value> {
        self.send(command).await?;
        self.expect(answer).await
    }

    /// Skips to the next event of this name, and fails if that takes too long.
    pub(crate) async fn expect(&mut self, event: &str) -> Result<Value> {
        let found = self.link.until(|line| {
            self.observer.iter().for_each(|observer| observer(line));
            let (name, _) = line.strip_prefix(r#"{"event":""#)?.split_once('"')?;
            (name == event).then(|| line.parse::<Value>())
        });
        Ok(patiently(found).await.with_context(|| format!("while waiting for '{event}'"))??)
    }

    pub(crate) fn token(&self) -> Result<String> {
        text(&self.start, "token").map(String::from)
    }

    async fn sit(&mut self) -> Result<()> {
        self.start = self.expect("start").await?;
        self.state = self.expect("state").await?;
        Ok(())
    }

    fn legal(&self) -> &[Value] {
        let legal = self.state["legal"].as_array().filter(|_| self.state["ask"] != self.answered);
        legal.map_or(&[], Vec::as_slice)
    }
}

pub(crate) fn text<'a>(event: &'a Value, key: &str) -> Result<&'a str> {
    event[key].as_str().with_context(|| format!("no '{key}' in {event}"))
}
