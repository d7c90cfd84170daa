//! One machine that does its worst, inside the server's default limits on connections and lines.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::Result;
use futures::future::{join, join_all, try_join, try_join_all};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::child::Child;
use crate::club;
use crate::door::{self, Door};
use crate::link::{OWN_ADDRESS, connect};
use crate::party::Party;
use crate::websocket;

/// A game, and moves of which the last takes 7,600 laps.
pub(crate) const LONG_MOVE: &str = include_str!("../../tests/fixtures/long-move.txt");
/// Just inside the limit of 100 lines a second.
const LINE_INTERVAL: Duration = Duration::from_millis(11);
const CONNECTIONS: usize = 490;
const ACCOUNTS: usize = 40;

#[derive(Clone, Copy, Debug, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    /// Commands with a word of 1,000 letters
    LongWords,
    /// The commands with the longest answers
    LongAnswers,
    /// The history, and the record of a long game
    Records,
    /// Bytes that never end a line
    Bytes,
    /// Moves of 7,600 laps, before spectators in detail mode who read 10 kB a second
    SlowReaders,
    /// The same before spectators who read at once
    FastReaders,
    /// Lines of 1,000 letters, to opponents who read nothing
    Chat,
    /// Lines of 1,000 letters in the lobby, with challenges and mutes
    Lobby,
    /// Talk and offers in slow games, each stored
    SlowGames,
    /// Asking where 20 long games stand
    Mine,
    /// Moves without a pause
    Moves,
    /// A new name again and again, each stored
    Renames,
    /// Leaving a long game and resuming it
    Resumes,
    /// Starting a game, moving once, and leaving
    NewGames,
    /// Joining the queue and hanging up
    HangUps,
    /// Level-5 bots, at tables of ten and in Oware, and hints
    DeepBots,
    /// Right and wrong passwords, keys and new accounts
    Logins,
    /// Entering and leaving a full tournament, and asking for its tables and files
    Entries,
    /// A round robin of 256 who resign at once, with no breaks
    Rounds,
    /// HTTP requests
    Http,
    /// The longest lines of the Kalah Game Protocol
    Kgp,
    /// Requests for the page, without a pause
    WebRequests,
    /// Empty WebSocket frames of a message that never ends, and pings
    WebFrames,
    /// The first message of a TLS handshake, and hanging up
    Handshakes,
}

impl Kind {
    pub(crate) fn door(self) -> Door {
        match self {
            Self::WebRequests | Self::WebFrames => Door::WebSocket,
            Self::Handshakes => Door::Tls,
            _ => Door::Tcp,
        }
    }

    /// The port that it abuses, if the server has that open.
    pub(crate) fn port(self, server: &Child) -> Option<u16> {
        match self {
            Self::Kgp => server.other_port("kgp"),
            _ => self.door().port(server),
        }
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Abuser {
    kind: Kind,
    port: u16,
    source: Option<Ipv4Addr>,
}

impl Abuser {
    /// Returns only if the abuse cannot go on.
    pub(crate) async fn run(self) -> Result<()> {
        let Self { kind, port, source } = self;
        if let Some(source) = source {
            OWN_ADDRESS.get_or_init(|| source);
        }
        let word = "x".repeat(1000);
        let everyone_sends =
            async |opening, lines: &str| crowd(|_| repeat(port, opening, lines)).await;
        match kind {
            Kind::LongWords => {
                let lines = "play W\nhost W\nbot W x\nrules W\nhelp W\nW\nplay kalah:W=1\nname W\n";
                everyone_sends("", &lines.replace('W', &word)).await
            }
            Kind::LongAnswers => everyone_sends("", "games\nrules bao\nhelp\nwho\ntables\n").await,
            Kind::Records => {
                let party = long_game(port).await?;
                everyone_sends("", &format!("history\nrecord {}\n", party.id()?)).await
            }
            Kind::Bytes => crowd(|_| send_bytes(port)).await,
            Kind::SlowReaders => show_long_moves(port, Duration::from_millis(100)).await,
            Kind::FastReaders => show_long_moves(port, Duration::ZERO).await,
            Kind::Chat => {
                let say = format!("say {word}\n");
                let talk = async |_| {
                    let _deaf = send(port, "play\n").await?;
                    repeat(port, "play\n", &say).await
                };
                try_join_all((0..CONNECTIONS / 2).map(talk)).await.map(drop)
            }
            Kind::Lobby => {
                let lines =
                    format!("say {word}\nchallenge Guest9 oware\nmute Guest8\nunmute\nno\n");
                everyone_sends("", &lines).await
            }
            Kind::SlowGames => {
                let lines = format!("say {word}\npause\nno\nleave\nresume\ndraw\n");
                let play = async |_| {
                    let token = Party::private(port, "oware 3d", 0).await?.token()?;
                    repeat(port, &format!("resume {token}\n"), &lines).await
                };
                try_join_all((0..CONNECTIONS / 2).map(play)).await.map(drop)
            }
            Kind::Mine => {
                let token = format!(" {}", long_game(port).await?.token()?);
                everyone_sends("", &format!("mine{}\n", token.repeat(20))).await
            }
            Kind::Moves => {
                let play = async |seed| {
                    let mut party = Party::private(port, "toguz", seed as u64).await?;
                    loop {
                        party.play(usize::MAX, Duration::ZERO).await?;
                        party.rematch_if_over().await?;
                    }
                };
                try_join_all((0..CONNECTIONS / 2).map(play)).await.map(drop::<Vec<()>>)
            }
            Kind::Renames => {
                let rename =
                    async |n| repeat(port, "bot\n", &format!("name A{n}\nname B{n}\n")).await;
                crowd(rename).await
            }
            Kind::Resumes => {
                let resume = format!("resume {}\n", long_game(port).await?.token()?);
                crowd(|_| hang_up_after(port, &resume)).await
            }
            Kind::NewGames => everyone_sends("", "bot 1\n1\nleave\nbot\nleave\n").await,
            Kind::HangUps => crowd(|_| hang_up_after(port, "play\n")).await,
            Kind::DeepBots => {
                let cards: String = (1..=104).map(|card| format!("{card}\n")).collect();
                let scripts = [
                    ("bot nimmt:players=10 5\n", cards + "row1\nrematch\n"),
                    ("bot oware 5\n", "hint\n1\n2\n3\n4\n5\n6\nrematch\n".into()),
                ];
                crowd(|n| repeat(port, scripts[n % 2].0, &scripts[n % 2].1)).await
            }
            Kind::Logins => {
                // An earlier abuser's accounts may still be on the server.
                let name = |n: usize| format!("A{}x{}", std::process::id(), n % ACCOUNTS);
                let mut keys = Vec::new();
                for n in 0..ACCOUNTS {
                    keys.push(club::register(port, &name(n)).await?);
                }
                // Most give the right password, since wrong ones are soon refused unhashed.
                let lines = |n: usize| match n % 8 {
                    0 => format!("login {}\nratings\nprofile\n", keys[n % ACCOUNTS]),
                    1 => format!("register B{n} password\nunregister password\n"),
                    2 if n < 100 => format!("login Nobody{n} password\n"),
                    _ => format!("login {} password\n", name(n)),
                };
                crowd(async |n| repeat(port, "", &lines(n)).await).await
            }
            Kind::Entries => {
                let (code, _maker) = club::make(port, "swiss").await?;
                let lines =
                    "tournament join C\nstandings\ncrosstable\ntournament csv\ntournament leave\n";
                everyone_sends("", &lines.replace('C', &code)).await
            }
            Kind::Rounds => {
                let (code, mut maker) = club::make(port, "robin break=0").await?;
                let entrants = club::enter(port, &code, club::ENTRANTS).await?;
                maker.send("tournament start").await?;
                join_all(entrants.into_iter().map(club::resign_every_game)).await;
                Ok(())
            }
            Kind::Http => {
                let request = "POST / HTTP/1.1\r\nHost: localhost\r\n\r\nplay\r\n";
                crowd(|_| hang_up_after(port, request)).await
            }
            Kind::Kgp => {
                let lines =
                    format!("set info:name \"{}\"\nmove{}\n", word.repeat(16), " 1".repeat(8000));
                crowd(|_| repeat(port, "mode freeplay\n", &lines)).await
            }
            Kind::WebRequests => {
                let requests = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
                crowd(|_| flood(port, &[], requests.as_bytes())).await
            }
            Kind::WebFrames => {
                let opening = [websocket::UPGRADE.as_bytes(), &websocket::EMPTY_START].concat();
                let frames = [websocket::EMPTY_CONTINUATION, websocket::PING];
                let floods = frames.map(|frame| frame.repeat(600));
                crowd(|n| flood(port, &opening, &floods[n % 2])).await
            }
            Kind::Handshakes => {
                let hello = door::client_hello()?;
                crowd(|_| hang_up_after(port, &hello)).await
            }
        }
    }
}

async fn crowd<F: Future<Output = Result<()>>>(member: impl Fn(usize) -> F) -> Result<()> {
    try_join_all((0..CONNECTIONS).map(member)).await.map(drop)
}

async fn send(port: u16, bytes: impl AsRef<[u8]>) -> Result<TcpStream> {
    let mut socket = connect(port).await?;
    socket.write_all(bytes.as_ref()).await?;
    Ok(socket)
}

/// Sends the lines in turn for ever, and connects again if it is closed.
async fn repeat(port: u16, opening: &str, lines: &str) -> Result<()> {
    loop {
        let (mut input, mut output) = send(port, opening).await?.into_split();
        let mut pace = interval(LINE_INTERVAL);
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let write = async {
            for line in lines.split_inclusive('\n').cycle() {
                pace.tick().await;
                output.write_all(line.as_bytes()).await?;
            }
            Ok(())
        };
        try_join(write, copy(&mut input, &mut sink())).await.ok();
    }
}

/// The same for bytes, with no pause.
async fn flood(port: u16, opening: &[u8], bytes: &[u8]) -> Result<()> {
    loop {
        let (mut input, mut output) = send(port, opening).await?.into_split();
        let write = async { while output.write_all(bytes).await.is_ok() {} };
        join(write, copy(&mut input, &mut sink())).await.1.ok();
    }
}

async fn hang_up_after(port: u16, bytes: impl AsRef<[u8]>) -> Result<()> {
    loop {
        // The server may refuse or reset a connection, which is part of the abuse.
        if let Ok(mut socket) = send(port, &bytes).await {
            socket.shutdown().await.ok();
            copy(&mut socket, &mut sink()).await.ok();
        }
    }
}

async fn send_bytes(port: u16) -> Result<()> {
    let mut socket = connect(port).await?;
    loop {
        socket.write_all(&[b'x'; 4096]).await?;
    }
}

/// Plays and takes back the long move, as often as a game allows, in game after game.
async fn show_long_moves(port: u16, pause: Duration) -> Result<()> {
    const SPECTATORS: usize = 100;
    const UNDOS: usize = 190;
    let mut spectators = tokio::task::JoinSet::new();
    loop {
        let (mut party, last) = Party::before_last_move(port, LONG_MOVE).await?;
        let watch = format!("mode json detail\nwatch {}\n", party.id()?);
        spectators.shutdown().await;
        for socket in join_all((0..SPECTATORS).map(|_| send(port, &watch))).await {
            spectators.spawn(read_with_pauses(socket?, pause));
        }
        for _ in 0..UNDOS {
            join(party.play_and_undo(last), sleep(LINE_INTERVAL)).await.0?;
        }
    }
}

async fn read_with_pauses(mut socket: TcpStream, pause: Duration) {
    if pause.is_zero() {
        copy(&mut socket, &mut sink()).await.ok();
    }
    while let Ok(1..) = socket.read(&mut [0; 1000]).await {
        sleep(pause).await;
    }
}

/// An unfinished game of some thousands of moves.
pub(crate) async fn long_game(port: u16) -> Result<Party> {
    let mut party = Party::private(port, "nimmt:players=2,deals=100", 1).await?;
    party.play(2000, Duration::ZERO).await?;
    Ok(party)
}
