//! `mancala connect`: playing on a server.

mod address;
mod backend;
mod keepalive;
mod line_reader;
mod lines;
mod race;
mod seat_store;

use std::time::{Duration, Instant};

use anyhow::anyhow;
use tokio::net::TcpStream;

use self::address::Address;
use self::backend::RemoteBackend;
use self::keepalive::Keepalive;
use self::seat_store::SeatStore;
use crate::engine::Level;
use crate::games::GameSpec;
use crate::table::{Code, GameId, Name, TimeControl};
use crate::tui::{App, ConnectOptions, DisplayOptions, format};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala connect                          meet whoever comes next
  mancala connect example.org --name Ann
  mancala connect --game oware --bot 3
  mancala connect --game bao --clock 5+3 --host
  mancala connect [::1]:4000 --join K7M2QX
  echo tables | mancala connect";

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub(super) struct Connect {
    /// The server; the port is 4000 unless given
    #[arg(value_name = "HOST[:PORT]", default_value = "localhost")]
    address: Address,
    /// Your name
    #[arg(long)]
    name: Option<Name>,
    /// Wait for this game, as in oware or kalah:pits=8
    #[arg(long)]
    game: Option<GameSpec>,
    /// Minutes for the game + seconds for each move, as in 5+3
    #[arg(long)]
    clock: Option<TimeControl>,
    /// Play the computer, from 1 (gentle) to 5 (its best)
    #[arg(long, value_name = "LEVEL", group = "opponent")]
    bot: Option<Level>,
    /// Open a private table, and get a code for a friend
    #[arg(long, group = "opponent")]
    host: bool,
    /// Sit down at a friend's private table
    #[arg(long, value_name = "CODE", value_parser = parse_code)]
    #[arg(group = "opponent", conflicts_with_all = ["game", "clock"])]
    join: Option<Code>,
    /// Watch a game, by its id or its table's code
    #[arg(long, value_name = "ID", value_parser = parse_table_key)]
    #[arg(group = "opponent", conflicts_with_all = ["game", "clock"])]
    watch: Option<String>,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Connect {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let stream = self.open().await?;
        let (name, first_command) = (self.name.as_ref().map(Name::to_string), self.first_command());
        if !self.display.is_full_screen() {
            let name = name.map(|name| format!("name {name}"));
            return lines::run(stream, name.into_iter().chain(first_command).collect()).await;
        }
        let server = self.address.to_string();
        let mut store = SeatStore::for_server(&server);
        let options = ConnectOptions { server, name, first_command, saved_seat: store.claim() };
        let app = App::online(options, Instant::now());
        self.display.run(app, RemoteBackend::new(self.address, stream, store)).await
    }

    async fn open(&self) -> anyhow::Result<TcpStream> {
        let keepalive =
            if self.display.is_full_screen() { Keepalive::QUICK } else { Keepalive::PATIENT };
        let stream = self.address.clone().connect(TIMEOUT, keepalive).await;
        stream.map_err(|error| anyhow!(self.address.explain_failure(&error)))
    }

    /// The command that the flags translate to. Without one, the server pairs the user.
    fn first_command(&self) -> Option<String> {
        let terms = |verb| format::game_command(verb, self.game, self.bot, self.clock);
        match self {
            Self { join: Some(code), .. } => Some(format!("join {code}")),
            Self { watch: Some(key), .. } => Some(format!("watch {key}")),
            Self { host: true, .. } => Some(terms("host")),
            Self { bot: Some(_), .. } => Some(terms("bot")),
            Self { game: None, clock: None, .. } => None,
            _ => Some(terms("play")),
        }
    }
}

fn parse_code(typed: &str) -> Result<Code, &'static str> {
    Code::parse(typed).ok_or("A code is the six letters and digits that the host was given.")
}

fn parse_table_key(typed: &str) -> Result<String, &'static str> {
    let id = GameId::parse(typed).map(|id| id.to_string());
    id.or_else(|| Code::parse(typed).map(|code| code.to_string()))
        .ok_or("Give a game's id from 'tables', or a private table's code.")
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::Command;

    #[tokio::test]
    async fn line_mode_outlasts_an_outage_of_90_seconds() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let command = Command::parse_from(["mancala", "connect", "--plain", &address]);
        let Command::Connect(connect) = command else { panic!("{command:?}") };
        let stream = connect.open().await.unwrap();
        let socket = socket2::SockRef::from(&stream);
        assert!(socket.keepalive().unwrap());
        // At worst the outage starts just before the first probe, and only the last is answered.
        let first_to_last = socket.tcp_keepalive_interval().unwrap()
            * (socket.tcp_keepalive_retries().unwrap() - 1);
        assert!(first_to_last >= Duration::from_secs(90), "{first_to_last:?}");
        let last_probe = socket.tcp_keepalive_time().unwrap() + first_to_last;
        assert!(socket.tcp_user_timeout().unwrap() > Some(last_probe));
    }
}
