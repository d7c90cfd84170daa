//! The speed of the rules core: random games on one thread, by the wall clock.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use clap::Parser;
use mancala::bench::{RandomPlay, game_names};

/// Games between two looks at the clock.
const BATCH: u64 = 16;

/// Times random play through the general rules interface.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo bench --features bench --bench rules --")]
struct Flags {
    /// Games with any options, such as kalah:pits=8, or 'all'
    #[arg(default_values = ["kalah", "oware", "toguz", "congkak", "bao", "nimmt"])]
    games: Vec<String>,

    /// How long to play each game
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,

    #[arg(long = "bench", hide = true)]
    _from_cargo: bool,
}

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` starts this program too, but without the flag.
    if !std::env::args_os().any(|argument| argument == "--bench") {
        eprintln!("Run this with: cargo bench --features bench --bench rules");
        return Ok(());
    }
    let Flags { mut games, seconds, .. } = Flags::parse();
    if games == ["all"] {
        games = game_names().map(String::from).collect();
    }
    let start = |game: &String| RandomPlay::new(game).map_err(|error| anyhow!("{game:?}: {error}"));
    let workloads: Vec<_> = games.iter().map(start).collect::<Result<_, _>>()?;

    println!("{:<24}{:>12}{:>12}{:>14}", "game", "moves/s", "ns a move", "moves a game");
    for (game, mut workload) in games.iter().zip(workloads) {
        let (mut played, mut moves) = (0, 0);
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(seconds) {
            moves += (0..BATCH).map(|_| workload.play_game()).sum::<u64>();
            played += BATCH;
        }
        let rate = moves as f64 / began.elapsed().as_secs_f64();
        let length = moves as f64 / played as f64;
        println!("{game:<24}{rate:>12.0}{:>12.1}{length:>14.1}", 1e9 / rate);
    }
    Ok(())
}
