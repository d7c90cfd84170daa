//! The client on a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::client::CLIENT;

/// Only a failing test waits this long.
pub(super) const TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Window {
    pub(super) client: Box<dyn Child + Send + Sync>,
    pub(super) pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub(super) terminal: vt100::Parser,
    /// All that the client has written so far.
    pub(super) written: Vec<u8>,
}

impl Window {
    pub(super) fn open(arguments: &[&str], home: &Path) -> Self {
        Self::run(CLIENT, arguments, home)
    }

    /// Runs a script in a shell with job control. `$0` is the client.
    pub(super) fn shell(script: &str, home: &Path) -> Self {
        Self::run("/bin/sh", &["-mc", script, CLIENT], home)
    }

    fn run(program: &str, arguments: &[&str], home: &Path) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home);
        command.env("XDG_STATE_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        let client = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..length].to_vec()).ok();
            }
        });
        let (keyboard, terminal) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Self { client, pty: pair.master, keyboard, output, terminal, written: Vec::new() }
    }

    pub(super) fn types(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(super) fn signal_foreground(&self, signal: Signal) {
        let leader = Pid::from_raw(self.pty.process_group_leader().unwrap()).unwrap();
        kill_process(leader, signal).unwrap();
    }

    fn show(&mut self, bytes: &[u8]) {
        self.terminal.process(bytes);
        self.written.extend(bytes);
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, text: &str) {
        self.wait_until(&format!("{text:?}"), |screen| screen.contains(text));
    }

    #[track_caller]
    pub(super) fn wait_until(&mut self, awaited: &str, is_there: impl Fn(&str) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !is_there(&self.terminal.screen().contents()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.show(&bytes),
                Err(_) => panic!("no {awaited} in:\n{}", self.terminal.screen().contents()),
            }
        }
    }

    /// Waits for the client to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub(super) fn assert_clean_exit(&mut self) {
        loop {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.show(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("{}", self.terminal.screen().contents()),
            }
        }
        assert!(self.client.wait().unwrap().success());
        self.assert_restored();
    }

    #[track_caller]
    pub(super) fn assert_restored(&self) {
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", self.pty.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.client.try_wait() {
            self.client.kill().ok();
        }
    }
}
