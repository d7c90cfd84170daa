//! What the dearest line of each command costs: the thread that serves sockets, and all threads.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::abuser::{LONG_MOVE, long_game};
use crate::child::{Child, data_folder};
use crate::link::{connect, patiently};
use crate::party::{Guest, Party};
use crate::report::Columns;
use crate::usage::{CpuMeter, main_thread_time};

const REPEATS: u32 = 100;

/// A label, what a connection sends first, and then the lines that it repeats. `WORD` is 1,000
/// letters, `NAME` normalises to 18 times its length, `OPTIONS` fills the line, `LINK` is 120 bytes,
/// `ID` is that of a game of 2,000 moves, and `CODE` that of a table for ten.
const CASES: &[(&str, &str, &str)] = &[
    ("ping", "", "ping"),
    ("long word", "", "WORD"),
    ("play WORD", "", "play WORD"),
    ("bot WORD x", "", "bot WORD x"),
    ("option WORD", "", "host kalah:WORD=1"),
    ("many options", "", "rules kalah:OPTIONS"),
    ("near miss", "", "bot toguz-kumalakk 5 5+3"),
    ("help WORD", "", "help WORD"),
    ("help", "", "help"),
    ("games", "", "games"),
    ("rules", "", "rules bao"),
    ("name", "bot", "name NAME"),
    ("say", "bot", "say WORD"),
    ("move WORD", "bot bao", "move WORD"),
    ("board", "mode json detail\nbot tchouba:pits=40", "board"),
    ("board, text", "bot tchouba:pits=40", "board"),
    ("moves", "bot tchouba:pits=40", "moves"),
    ("mode", "bot nimmt:players=10 1", "mode json detail"),
    ("lobby say", "", "say WORD"),
    ("challenge", "", "challenge a b c d e f g h i j NAME WORD"),
    ("mute", "", "mute NAME"),
    ("host from", "", "host kalah from [[[OPTIONS"),
    ("host keep", "", "host nimmt:players=10 keep\nabort"),
    ("who", "", "who"),
    ("tables", "", "tables"),
    ("history", "", "history"),
    ("record", "", "record ID"),
    ("replay", "", "replay ID"),
    ("invitation", "", "invitation CODE"),
    ("qr", "", "qr LINK"),
    ("watch", "", "watch ID"),
    ("bot, leave", "", "bot nimmt:players=10 1\nleave"),
    ("hint", "bot bao", "hint"),
];

struct Meter {
    server: Child,
    table: Columns<2>,
}

pub(crate) async fn run() -> Result<()> {
    let folder = data_folder()?;
    let server = Child::one_thread_server(folder.path()).await?;
    let (port, kgp_port) = (server.port, server.other_port("kgp").context("no KGP port")?);
    let _crowd = fill_lists(port).await?;
    let long = long_game(port).await?;
    let mut host = Guest::arrive(port, "host nimmt:players=10").await?;
    let hosted = host.expect("hosted").await?;
    let code = hosted["code"].as_str().context("the table has no code")?;
    let table = Columns::begin("line", [("sockets", "us"), ("in all", "us")]);
    let meter = Meter { server, table };

    let word = "x".repeat(1000);
    for (label, opening, lines) in CASES {
        let lines = lines.replace("WORD", &word).replace("NAME", &"\u{fdfa}".repeat(20));
        let lines = lines.replace("OPTIONS", &["pits=6"; 140].join(",")).replace("ID", long.id()?);
        let lines = lines.replace("LINK", &word[..120]).replace("CODE", code);
        let mut send = sender(port, opening, "#end", "end").await?;
        meter.row(label, async || send(&lines).await).await?;
    }

    let (mine, mut send) = (format!("{} ", long.token()?), sender(port, "", "#end", "end").await?);
    meter.row("mine", async || send(&format!("mine {}", mine.repeat(20))).await).await?;

    let resume = format!("resume {}", long.token()?);
    drop(long);
    meter.row("resume", async || sender(port, &resume, "#end", "end").await.map(drop)).await?;

    let (mut party, last) = Party::before_last_move(port, LONG_MOVE).await?;
    meter.row("long move", async || party.play_and_undo(last).await).await?;
    let watch = format!("mode json detail\nwatch {}", party.id()?);
    let mut spectator = sender(port, &watch, "#end", "end").await?;
    meter
        .row("in detail", async || party.play_and_undo(last).await.and(spectator("").await))
        .await?;

    let mut agent = sender(kgp_port, "", "ping", "pong").await?;
    let line = format!("set info:name \"{}\"", word.repeat(16));
    meter.row("KGP name", async || agent(&line).await).await?;
    let line = format!("move{}", " 1".repeat(8000));
    meter.row("KGP words", async || agent(&line).await).await
}

impl Meter {
    async fn row(&self, label: &str, mut step: impl AsyncFnMut() -> Result<()>) -> Result<()> {
        let process = self.server.id();
        let (before, mut all) = (main_thread_time(process)?, CpuMeter::start(process)?);
        for _ in 0..REPEATS {
            patiently(step()).await.with_context(|| label.to_owned())?;
        }
        let times = [main_thread_time(process)? - before, all.lap()?];
        self.table.row(label, times.map(|time| (time / REPEATS).as_micros() as f64));
        Ok(())
    }
}

/// A function that sends lines and then `mark`, and reads up to the answer to that.
async fn sender(
    port: u16,
    opening: &str,
    mark: &'static str,
    answer: &'static str,
) -> Result<impl AsyncFnMut(&str) -> Result<()> + use<>> {
    let mut socket = BufReader::new(connect(port).await?);
    let mut send = async move |lines: &str| {
        socket.write_all(format!("{lines}\n{mark}\n").as_bytes()).await?;
        let mut line = String::new();
        while line.len() > 30 || !line.trim_end_matches(['"', '}', '\r', '\n']).ends_with(answer) {
            line.clear();
            anyhow::ensure!(socket.read_line(&mut line).await? > 0, "the connection was closed");
        }
        Ok(())
    };
    send(opening).await.map(|()| send)
}

/// Enough people, tables, queues and results to fill each list.
async fn fill_lists(port: u16) -> Result<(Vec<Party>, Vec<Guest>)> {
    let (mut parties, mut waiters) = (Vec::new(), Vec::new());
    for number in 1..=20 {
        let mut party = Party::public(port, "kalah", number).await?;
        party.play(usize::MAX, Duration::ZERO).await?;
        party.rematch_if_over().await?;
        parties.push(party);
        waiters.push(Guest::arrive(port, &format!("play oware {number}+0")).await?);
    }
    Ok((parties, waiters))
}
