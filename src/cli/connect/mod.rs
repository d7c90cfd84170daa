//! `mancala connect`: playing on a server.

pub(crate) mod address;
mod backend;
mod dialler;
mod keepalive;
mod line_reader;
mod lines;
mod race;
mod store;
mod tls;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};

use self::address::Address;
use self::backend::RemoteBackend;
use self::dialler::Dialler;
use self::keepalive::Keepalive;
use self::store::Store;
use self::tls::Tls;
use super::offline::wrapped_error;
use super::terms::TermsArgs;
use crate::engine::Level;
use crate::protocol::GameRequest;
use crate::table::{Code, GameId, Name, Token};
use crate::tui::{App, ConnectOptions, DisplayOptions, mine_commands};

pub(super) const EXAMPLES: &str = "\
Examples:
  mancala connect                          meet whoever comes next
  mancala connect example.org --name Ann
  mancala connect example.org:4001 --tls
  mancala connect --game oware --bot 3
  mancala connect --game bao --clock 5+3 --host
  mancala connect --clock 3d --side north --host
  mancala connect --mine                   your unfinished games
  mancala connect [::1]:4000 --join K7M2QX
  echo tables | mancala connect";

const TIMEOUT: Duration = Duration::from_secs(10);

const NEW_GAME: [&str; 4] = ["terms", "rated", "public", "keep"];

#[derive(Debug, clap::Args)]
pub(super) struct Connect {
    /// The server; the port is 4000 unless given
    #[arg(value_name = "HOST[:PORT]", default_value = "localhost")]
    address: Address,
    /// Encrypt the connection; give the server's --tls-listen port
    #[arg(long)]
    tls: bool,
    /// Trust the certificates in this PEM file, instead of the system's
    #[arg(long, value_name = "FILE", requires = "tls")]
    ca: Option<PathBuf>,
    /// Your name; with another than that of the saved login, you play as a guest
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    terms: TermsArgs,
    /// The result moves your rating; both players must be logged in
    #[arg(long, conflicts_with = "bot")]
    rated: bool,
    /// List the game, so that anyone can watch
    #[arg(long)]
    public: bool,
    /// The table waits a week, and a game with no clock waits for anyone who drops out
    #[arg(long)]
    keep: bool,
    /// Play the computer, from 1 (gentle) to 5 (its best)
    #[arg(long, value_name = "LEVEL", group = "opponent")]
    bot: Option<Level>,
    /// Open a private table, and get a code for a friend
    #[arg(long, group = "opponent")]
    host: bool,
    /// Offer a game to someone who is connected, or a slow one to an account
    #[arg(long, value_name = "NAME", group = "opponent")]
    challenge: Option<Name>,
    /// Sit down at a friend's private table, or enter a tournament
    #[arg(long, value_name = "CODE", value_parser = parse_code)]
    #[arg(group = "opponent", conflicts_with_all = NEW_GAME)]
    join: Option<Code>,
    /// Watch a game, by its id or its table's code
    #[arg(long, value_name = "ID", value_parser = parse_table_key)]
    #[arg(group = "opponent", conflicts_with_all = NEW_GAME)]
    watch: Option<String>,
    /// Take a seat or a place in a tournament back, by its token
    #[arg(long, value_name = "TOKEN", value_parser = parse_token)]
    #[arg(group = "opponent", conflicts_with_all = NEW_GAME)]
    resume: Option<Token>,
    /// List your unfinished games, and whose move it is
    #[arg(long, group = "opponent", conflicts_with_all = NEW_GAME)]
    mine: bool,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Connect {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let (name, first_command) =
            (self.name.as_ref().map(Name::to_string), self.first_command()?);
        let (dialler, server) = (self.dialler()?, self.address.to_string());
        let stream = dialler.clone().connect(TIMEOUT).await;
        let stream = stream.map_err(|error| anyhow!(dialler.explain_failure(&error)))?;
        let mut store = Store::new(&server, self.tls);
        if !self.display.is_full_screen() {
            let name = name.map(|name| format!("name {name}"));
            let mut lines: Vec<_> = name.into_iter().chain(first_command).collect();
            if self.mine {
                lines.extend(mine_commands(store.tokens().iter()));
            }
            return lines::run(stream, lines).await;
        }
        let (seats, wants_offer) = (store.seats(), !self.mine && self.resume.is_none());
        let interrupted = wants_offer.then(|| store.claim_interrupted()).flatten();
        let places = store.claim_places(self.name.as_ref());
        let has_kept = seats.iter().any(|seat| seat.is_kept) || !places.is_empty();
        let shows_own_games = self.mine || first_command.is_none() && has_kept;
        let options = ConnectOptions {
            server,
            tls_flags: self.tls_flags(),
            name,
            login: store.login(self.name.as_ref()),
            places,
            first_command,
            seats,
            interrupted,
            shows_own_games,
        };
        let app = App::online(options, Instant::now());
        self.display.run(app, RemoteBackend::new(dialler, stream, store)).await
    }

    fn dialler(&self) -> anyhow::Result<Dialler> {
        let keepalive =
            if self.display.is_full_screen() { Keepalive::QUICK } else { Keepalive::PATIENT };
        let tls = self.tls.then(|| Tls::new(self.address.host_without_zone(), self.ca.as_deref()));
        Ok(Dialler { address: self.address.clone(), tls: tls.transpose()?, keepalive })
    }

    fn tls_flags(&self) -> String {
        match self.ca.as_ref().map(|file| file.display().to_string()) {
            Some(file) if file.contains(' ') => format!(" --tls --ca \"{file}\""),
            Some(file) => format!(" --tls --ca {file}"),
            None if self.tls => " --tls".into(),
            None => String::new(),
        }
    }

    /// The command that the flags translate to. Without one, the server pairs the user.
    fn first_command(&self) -> anyhow::Result<Option<String>> {
        let Self { rated, public, keep, .. } = *self;
        let (game, unknown) = self.terms.request_for_server();
        let game = GameRequest { rated, public, keep, ..game };
        let line = |verb: &str, level| match unknown {
            Some(name) => game.line(&format!("{verb} {name}"), level),
            None => game.line(verb, level),
        };
        if let Some(spec) = &game.game {
            game.terms(spec).map_err(|failure| wrapped_error(failure.message))?;
        }
        Ok(Some(match self {
            Self { join: Some(code), .. } => format!("join {code}"),
            Self { watch: Some(key), .. } => format!("watch {key}"),
            Self { resume: Some(token), .. } => format!("resume {token}"),
            Self { mine: true, .. } => return Ok(None),
            Self { challenge: Some(name), .. } => line(&format!("challenge {name}"), None),
            Self { host: true, .. } => line("host", None),
            Self { bot: Some(_), .. } => line("bot", self.bot),
            _ if game == GameRequest::default() && unknown.is_none() => return Ok(None),
            _ => {
                let why =
                    "--side, --position, --public and --keep need --host, --bot or --challenge";
                ensure!(game.suits_queue(), why);
                line("play", None)
            }
        }))
    }
}

fn parse_code(typed: &str) -> Result<Code, &'static str> {
    Code::parse(typed).ok_or("A code is the six letters and digits that the host was given.")
}

fn parse_token(typed: &str) -> Result<Token, &'static str> {
    Token::parse(typed).ok_or("A token looks like abcde-fghjk-23456.")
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
    use crate::cli::{Arguments, Command};

    #[tokio::test]
    async fn line_mode_outlasts_an_outage_of_90_seconds() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let command = Arguments::parse_from(["mancala", "connect", "--plain", &address]).command;
        let Command::Connect(connect) = command else { panic!("{command:?}") };
        let stream = connect.dialler().unwrap().connect(TIMEOUT).await.unwrap();
        let dialler::Stream::Left(stream) = stream else { panic!("it has TLS") };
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
