//! The strength of level 5: a match against another program, refereed by this one.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::Parser;
use mancala::{Game, Rules};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// Plays each of some random openings from both sides, one move at a time.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo bench --bench strength --")]
struct Flags {
    /// A game of two players, with any options
    game: String,
    /// Another build of `mancala`, whose `hint` is asked for each move
    #[arg(long, value_name = "PROGRAM", required_unless_present = "uci", conflicts_with = "uci")]
    hint: Option<String>,
    /// A shell command that starts an Oware engine which speaks UCI, as Aalina does
    #[arg(long, value_name = "COMMAND")]
    uci: Option<String>,
    /// How many openings to play twice
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    /// The random moves of an opening
    #[arg(long, default_value_t = 4)]
    opening: usize,
    /// Milliseconds for each move of either side
    #[arg(long, default_value_t = 20)]
    time: u64,

    #[arg(long = "bench", hide = true)]
    _from_cargo: bool,
}

enum Opponent {
    Hint(String),
    Uci(Uci),
}

struct Uci {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` starts this program too, but without the flag.
    if !std::env::args_os().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let flags = Flags::parse();
    let rules: Rules = flags.game.parse()?;
    let mut opponent = match (&flags.hint, &flags.uci) {
        (Some(program), _) => Opponent::Hint(program.clone()),
        (_, command) => Opponent::Uci(Uci::start(command.as_deref().unwrap_or_default())?),
    };
    // Games by our half points, and our share of each pair's points.
    let (mut games, mut shares) = ([0; 3], Vec::new());
    for pair in 0..flags.pairs {
        let mut half_points = 0;
        for seat in 0..2 {
            let result = play(&flags, &rules, pair, seat, &mut opponent)?;
            games[result] += 1;
            half_points += result;
        }
        shares.push(half_points as f64 / 4.0);
        eprint!("\r+{} ={} -{}", games[2], games[1], games[0]);
    }
    let count = shares.len() as f64;
    let mean = shares.iter().sum::<f64>() / count;
    let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
    // If all pairs ended alike, the rule of three bounds how often one would not.
    let radius = if variance > 0.0 { 1.96 * (variance / count).sqrt() } else { 3.0 / count };
    println!("\n{rules}: {:.1}% ± {:.1} of the points", 100.0 * mean, 100.0 * radius);
    Ok(())
}

/// Our half points from one game.
fn play(
    flags: &Flags,
    rules: &Rules,
    pair: u64,
    own: usize,
    opponent: &mut Opponent,
) -> anyhow::Result<usize> {
    let (mut game, mut rng) = (rules.start(pair), ChaCha8Rng::seed_from_u64(pair));
    if let Opponent::Uci(uci) = opponent {
        uci.ask("ucinewgame\nisready", "readyok")?;
    }
    while let [seat, ..] = game.to_move()[..] {
        let word = match opponent {
            _ if game.played().len() < flags.opening => game.moves(seat).choose(&mut rng).cloned(),
            _ if seat == own => game.best_move(seat, Duration::from_millis(flags.time)),
            Opponent::Hint(program) => Some(hint(program, &game, flags.time)?),
            Opponent::Uci(uci) => uci.best_move(&game, flags.time)?,
        };
        let played = word.context("no move").and_then(|word| Ok(game.play(seat, &word)?));
        played.with_context(|| format!("seat {seat} cannot go on:\n{}", game.record()))?;
    }
    let winners = game.outcome().context("the game has no result")?.winners;
    Ok(if winners.is_empty() { 1 } else { 2 * usize::from(winners.contains(&own)) })
}

fn hint(program: &str, game: &Game, time: u64) -> anyhow::Result<String> {
    let flags =
        ["hint", "--json", "--game", &game.rules().to_string(), "--time", &time.to_string()];
    let output = Command::new(program).args(flags).args(game.played()).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let hint: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(hint["move"].as_str().context("the hint has no move")?.into())
}

impl Uci {
    fn start(command: &str) -> anyhow::Result<Self> {
        let mut shell = Command::new("sh");
        let mut child =
            shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let mut uci = Self { child, input, output: BufReader::new(output) };
        uci.ask("uci", "uciok")?;
        Ok(uci)
    }

    /// South's pits are `A` to `F`, and north's `a` to `f`.
    fn best_move(&mut self, game: &Game, time: u64) -> anyhow::Result<Option<String>> {
        let letter = |(first, pit): (&u8, String)| char::from(first + (pit.as_bytes()[0] - b'1'));
        let moves: String = b"Aa".iter().cycle().zip(game.played()).map(letter).collect();
        let moves = if moves.is_empty() { moves } else { format!(" moves {moves}") };
        let answer =
            self.ask(&format!("position startpos{moves}\ngo movetime {time}"), "bestmove ")?;
        let pit = answer.chars().next().and_then(|it| "abcdef".find(it.to_ascii_lowercase()));
        Ok(pit.map(|index| (index + 1).to_string()))
    }

    /// The rest of the first line that begins with `start`.
    fn ask(&mut self, lines: &str, start: &str) -> anyhow::Result<String> {
        writeln!(self.input, "{lines}")?;
        for line in (&mut self.output).lines() {
            if let Some(rest) = line?.strip_prefix(start) {
                return Ok(rest.into());
            }
        }
        bail!("the engine has stopped")
    }
}

impl Drop for Uci {
    fn drop(&mut self) {
        writeln!(self.input, "quit").and_then(|()| self.child.wait()).ok();
    }
}
