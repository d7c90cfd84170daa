//! The server as a child process.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use super::{Program, Terminal, number, text};

pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    child: Child,
    output: BufReader<ChildStdout>,
    log: NamedTempFile,
}

/// The server's command, on a free loopback port and deaf to the tester's own settings.
pub(crate) fn command(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mancala-server"));
    command.env_clear().env("MANCALA_LISTEN", "127.0.0.1:0").args(flags.split_whitespace());
    command
}

/// The one line with which a server refuses to start.
#[track_caller]
pub(crate) fn complaint(command: &mut Command) -> String {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_started = child.stdout.take().unwrap().read(&mut [0]).unwrap() > 0;
    if has_started {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert!(!has_started && !output.status.success(), "the server started");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

impl Server {
    /// With every default, so that connections are paired.
    pub(crate) fn pairing(flags: &str) -> Self {
        Self::spawn(&mut command(flags))
    }

    /// Pairs nobody unasked, and has no rate limit unless the flags give one.
    pub(crate) fn lobby(flags: &str) -> Self {
        Self::spawn(&mut Self::lobby_command(flags))
    }

    /// As [`Self::lobby`], with a database.
    pub(crate) fn storing(folder: impl AsRef<Path>, flags: &str) -> Self {
        Self::spawn(Self::lobby_command(flags).arg("--data").arg(folder.as_ref()))
    }

    /// As [`Self::lobby`], with the address of its web port.
    pub(crate) fn with_web(flags: &str) -> (Self, SocketAddr) {
        let mut server = Self::lobby(&format!("--web 127.0.0.1:0 {flags}"));
        let web = server.door("web");
        (server, web)
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        command.stdout(Stdio::piped()).stderr(log.reopen().unwrap());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { address: ([127, 0, 0, 1], 0).into(), child, output, log };
        server.address = server.announced("listening on ").parse().unwrap();
        server
    }

    /// The rest of the next line of standard output, which must start like this.
    #[track_caller]
    pub(crate) fn announced(&mut self, start: &str) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let rest = line.trim_end().strip_prefix(start);
        rest.unwrap_or_else(|| panic!("no {start:?} in {line:?}")).into()
    }

    /// The address of the door that is announced next.
    #[track_caller]
    pub(crate) fn door(&mut self, name: &str) -> SocketAddr {
        self.announced(&format!("{name} listening on ")).parse().unwrap()
    }

    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into()
    }

    /// A connection that has read nothing yet.
    pub(crate) fn dial(&self) -> Terminal {
        Terminal::connect(self.address)
    }

    /// The same from 127.0.0.`host`, which only Linux has without set-up.
    #[cfg(target_os = "linux")]
    pub(crate) fn dial_from(&self, host: u8) -> Terminal {
        let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None);
        let socket = socket.unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into()).unwrap();
        socket.connect(&self.address.into()).unwrap();
        Terminal::new(super::terminal::tuned(socket.into()))
    }

    /// A connection in text mode, past its greeting.
    pub(crate) fn terminal(&self) -> Terminal {
        let mut terminal = self.dial();
        terminal.drain();
        terminal
    }

    pub(crate) fn program(&self) -> Program {
        Program::new(self.dial())
    }

    /// A program that has already carried out a command.
    #[track_caller]
    pub(crate) fn after(&self, command: &str) -> Program {
        let mut program = self.program();
        program.run(command);
        program
    }

    /// A public game, by seat, with everything read up to its first state.
    #[track_caller]
    pub(crate) fn table<const SEATS: usize>(&self, game: &str) -> [Program; SEATS] {
        let mut players = std::array::from_fn(|_| self.after(&format!("play {game}")));
        players.iter_mut().for_each(|player: &mut Program| drop(player.drain()));
        players
    }

    /// The same for as many as the game seats.
    #[track_caller]
    pub(crate) fn full_table(&self, game: &str) -> Vec<Program> {
        let seats = number(&self.program().query(&format!("rules {game}"))["seats"]);
        let mut players: Vec<_> = (0..seats).map(|_| self.after(&format!("play {game}"))).collect();
        players.iter_mut().for_each(|player| drop(player.drain()));
        players
    }

    /// The same for two people in text mode, who have not read the start yet.
    pub(crate) fn text_table(&self, game: &str) -> [Terminal; 2] {
        let [mut south, mut north] = [self.terminal(), self.terminal()];
        south.run(&format!("play {game}"));
        north.send(&format!("play {game}"));
        [south, north]
    }

    /// The code of a new private table, and its host.
    #[track_caller]
    pub(crate) fn host(&self, game: &str) -> (String, Program) {
        let mut host = self.program();
        (text(&host.run(&format!("host {game}")).one("hosted")["code"]), host)
    }

    /// A public game against the computer, after its player's first move and still their turn.
    #[track_caller]
    pub(crate) fn after_a_move(&self) -> Program {
        let mut player = self.after("bot kalah");
        player.run("3");
        player
    }

    #[track_caller]
    pub(crate) fn resume(&self, token: &str) -> Program {
        self.after(&format!("resume {token}"))
    }

    #[track_caller]
    pub(crate) fn watch(&self, player: &Program) -> Program {
        self.after(&format!("watch {}", player.id()))
    }

    /// Returns once so much time has passed by the server's own clock.
    pub(crate) fn let_pass(&self, time: Duration) {
        self.after(&format!("bot kalah 0+{}", time.as_secs_f64())).await_end();
    }

    /// Sets one of the running process's soft limits.
    #[cfg(target_os = "linux")]
    pub(crate) fn limit(&self, resource: rlimit::Resource, soft: u64) {
        let (_, hard) = resource.get().unwrap();
        let pid = self.child.id().try_into().unwrap();
        rlimit::prlimit(pid, resource, Some((soft.min(hard), hard)), None).unwrap();
    }

    /// One of the files in which Linux describes the process.
    #[cfg(target_os = "linux")]
    pub(crate) fn proc_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.child.id())).unwrap()
    }

    /// The most memory that the process has ever held.
    #[cfg(target_os = "linux")]
    pub(crate) fn peak_kib(&self) -> usize {
        let status = self.proc_file("status");
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse().unwrap()
    }

    /// Freezes the process meanwhile, so that it finds all that was sent waiting at once.
    pub(crate) fn while_stalled(&self, send: impl FnOnce()) {
        self.signal(Signal::STOP);
        send();
        self.signal(Signal::CONT);
    }

    /// Stops it as `kill -9` does.
    pub(crate) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Stops it with a signal, and checks that it exits cleanly.
    #[track_caller]
    pub(crate) fn stop_with(&mut self, signal: Signal) {
        self.signal(signal);
        assert!(self.child.wait().unwrap().success());
    }

    #[track_caller]
    pub(crate) fn stop(&mut self) {
        self.stop_with(Signal::TERM);
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn lobby_command(flags: &str) -> Command {
        let mut command = command(flags);
        command.arg("--lobby").env("MANCALA_MAX_RATE", "0");
        command
    }
}

/// A panic in one of the server's tasks leaves the rest running, so only its log shows it.
impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("The server's log:\n{log}");
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}
