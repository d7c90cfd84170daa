//! The exact bytes of every event, in text, JSON, detail and the Kalah Game Protocol.
//!
//! A release may add keys and events, and reword text. Any other change to a snapshot breaks
//! someone's program.

#![cfg(target_os = "linux")]

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::time::Duration;

use regex_lite::Regex;
use rlimit::Resource;

use crate::support::{MANUAL, Server, Terminal};

/// Each line is a client's letter and what it sends. `HANGS UP` closes its input, ` | ` ends a
/// line, and `{id}`, `{code}` and `{token}` stand for the latest of each that any client has read.
const SCRIPT: &str = "\
A name Ann
A #7 ping
A hlep
A #x play chess
A help
A help ?
A games
A rules kalah:pits=2
A variant nano-wari
A mute
A unmute
A play kalah:pits=2,seeds=2 5+3
C tables
C who
B play kalah:pits=2,seeds=2 5+3
C tables
C watch {id}
A board
A moves
A 3
B 1
A 2
A undo
B undo
B draw
A decline
A say Your move, or is it? \u{202e}Привет
C say hello
B name Ben
A color on
B token
B HANGS UP
B resume {token}
A 1
A hint
A 2
B resign
C history
C record
C replay 1
C replay {id}
C qr Ann
A rematch
B rematch
A draw
B draw
B rematch
A rematch
B resign
A leave
B quit
A host nimmt:players=3,deals=1
C invitation {code}
B join {code}
C join {code}
C moves
C 14
C 88
A 1
B 90
A row 2
C 2
C resign
A resign
B record
A play kalah:pits=1,seeds=1
B play kalah:pits=1,seeds=1
A 1
C history
A review
A retry 9
C paste | 3 6 1 | .
C learn
C learn kalah 6
C 4
C hint
C hint
C 2";

/// For a server with no grace.
const FRIENDS_SCRIPT: &str = "\
I say anyone?
J mute Guest1
J unmute Guest1
I challenge Guest2 kalah:pits=2,seeds=2 north serious keep
J yes
I pause
J no
J pause
I yes
I leave
I mine
J resume
I resume
J 1
I abort
I host kalah:pits=2,seeds=1 1d public
I abort
I play nimmt:players=3,deals=1
J play nimmt:players=3,deals=1
L play nimmt:players=3,deals=1
L 2
L token";

/// For a server with an operator. A round robin draws no lots. `...` waits for its end.
const CLUB_SCRIPT: &str = "\
M register Ann password
N register Ben password
N quit
M challenge Ben oware 3d rated
N login Ben password
N no
M tournament new robin kalah/oware 5+3 break=0 rated
M tournament join {code}
N join {code}
O tournament show {code}
M tournament start
O standings {code}
N resign ...
O tournaments
M crosstable
M tournament records
M tournament csv
M ratings
M profile Ben
M history Ann
M who
N logout
O operator key
O silence Ann
O sanctions
O announce Pizza is here
O reset Ann";

/// What differs from run to run, and the word that takes its place.
const MASKS: [(&str, &str); 9] = [
    (r"\b[2-9a-z]{5}-[2-9a-z]{5}-[2-9a-z]{5}\b", "{token}"),
    (r"\b[2-9a-hjkmnp-z]{12}\b", "{id}"),
    (r#""clocks":\[\d+,\d+\]"#, r#""clocks":[{ms},{ms}]"#),
    (r"\b\d:\d\d\b", "{clock}"),
    (r"\b[2-9A-HJKMNP-Z]{6}\b", "{code}"),
    (r"\b[0-9a-f]{32}\b", "{key}"),
    (r"\b[2-9a-z]{5}\.[2-9a-z]{5}\.[2-9a-z]{5}\b", "{password}"),
    (r"\b\d{13}\b", "{time}"),
    (r"\d{4}[.-]\d\d[.-]\d\d", "{date}"),
];

/// Clients in one mode, and all that passed between them and their servers.
struct Transcript {
    mode: &'static str,
    clients: BTreeMap<char, Terminal>,
    masks: [(Regex, &'static str); MASKS.len()],
    latest: BTreeMap<&'static str, String>,
    text: String,
}

impl Transcript {
    fn new(mode: &'static str) -> Self {
        let masks = MASKS.map(|(pattern, mask)| (Regex::new(pattern).unwrap(), mask));
        Self { mode, clients: BTreeMap::new(), masks, latest: BTreeMap::new(), text: String::new() }
    }

    fn play(&mut self, server: &Server, script: &str) {
        for step in script.lines() {
            let (letter, line) = (step.chars().next().unwrap(), &step[2..]);
            if let Entry::Vacant(client) = self.clients.entry(letter) {
                client.insert(server.dial());
                self.send(letter, &format!("mode {}", self.mode));
            }
            self.send(letter, line);
        }
    }

    fn send(&mut self, letter: char, line: &str) {
        writeln!(self.text, "{letter}> {}", line.replace('\u{202e}', "{RLO}")).unwrap();
        let client = self.clients.get_mut(&letter).unwrap();
        if line != "HANGS UP" {
            let fill = |line: String, (mask, word): (&&str, &String)| line.replace(mask, word);
            client.send(
                &self.latest.iter().fold(line.trim_end_matches(" ...").replace(" | ", "\n"), fill),
            );
        }
        let answer = match line {
            "HANGS UP" => client.hang_up(),
            "quit" => client.rest(),
            // The rest of the list changes with every new game.
            "games" => unread(client).chars().take(600).collect(),
            _ if line.ends_with(" ...") => {
                let last =
                    if self.mode == "text" { "Final standings" } else { r#"{"event":"standings"# };
                client.until(last) + "\n" + &unread(client)
            }
            _ => unread(client),
        };
        self.add(letter, &answer);
        if matches!(line, "HANGS UP" | "quit") {
            self.clients.remove(&letter);
        }
        for other in self.clients.keys().copied().collect::<Vec<_>>() {
            let lines = unread(self.clients.get_mut(&other).unwrap());
            self.add(other, &lines);
        }
    }

    fn add(&mut self, letter: char, lines: &str) {
        for mut line in lines.lines().map(String::from) {
            for (pattern, mask) in &self.masks {
                self.latest.extend(pattern.find(&line).map(|word| (*mask, word.as_str().into())));
                line = pattern.replace_all(&line, *mask).into();
            }
            writeln!(self.text, "{letter}< {line}").unwrap();
        }
    }
}

/// Every line that is waiting for a client.
fn unread(client: &mut Terminal) -> String {
    client.send("#sync");
    let is_end = |line: &String| line == "ok #sync" || line == r#"{"event":"ok","tag":"sync"}"#;
    let lines = std::iter::repeat_with(|| client.line()).take_while(|line| !is_end(line));
    lines.map(|line| line + "\n").collect()
}

fn transcript(mode: &'static str) -> String {
    let mut transcript = Transcript::new(mode);
    transcript.play(&Server::lobby("--seed 1"), SCRIPT);
    transcript.clients.clear();

    let server = Server::lobby("--seed 1 --grace 0");
    transcript.play(&server, FRIENDS_SCRIPT);
    let mut others = std::mem::take(&mut transcript.clients);
    others.remove(&'L').unwrap().hang_up();
    server.let_pass(Duration::from_millis(20));
    transcript.play(&server, "L resume {token}");
    transcript.clients.clear();

    let key = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&key, "key").unwrap();
    let server = Server::lobby(&format!("--operator-key-file {}", key.path().display()));
    transcript.play(&server, CLUB_SCRIPT);
    transcript.clients.clear();

    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::storing(&folder, "");
    transcript.play(&server, "D play\nE play");
    server.limit(Resource::FSIZE, 0);
    transcript.play(&server, "D 1");
    server.limit(Resource::FSIZE, u64::MAX);
    let mut player = transcript.clients.remove(&'D').unwrap();
    let recovery = player.line() + "\n" + &unread(&mut player);
    server.stop();
    transcript.add('D', &(recovery + &player.rest()));

    transcript.clients.clear();
    let server = Server::lobby("");
    transcript.play(&server, "G play kalah:pits=1\nH play kalah:pits=1");
    let mut slow = transcript.clients.remove(&'H').unwrap();
    let (talker, chatter) = (transcript.clients.get_mut(&'G').unwrap(), "x".repeat(1000));
    for _ in 0..3000 {
        talker.send(&format!("say {chatter}"));
        unread(talker);
    }
    let is_no_chat = |line: &&str| !line.contains("xxx") && !line.contains("Guest1");
    // It may fall behind more than once.
    transcript.add('H', unread(&mut slow).lines().find(is_no_chat).unwrap());
    slow.hang_up();
    transcript.play(&server, "G leave");

    let server = Server::lobby("--idle 3");
    let mut idler = server.dial();
    idler.send(&format!("mode {mode}"));
    transcript.add('F', &idler.rest());
    transcript.text
}

#[test]
fn text() {
    insta::assert_snapshot!(transcript("text"));
}

#[test]
fn json() {
    let transcript = transcript("json");
    let events = MANUAL.split("\n| `event` |").skip(1).flat_map(|table| {
        let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
        rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next())
    });
    let pinned =
        transcript.split(r#"{"event":""#).skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(pinned.collect::<BTreeSet<_>>(), events.collect());
    insta::assert_snapshot!(transcript);
}

#[test]
fn detail() {
    insta::assert_snapshot!(transcript("json detail"));
}

#[test]
fn kgp() {
    let mut server = Server::lobby("--kgp 127.0.0.1:0 --game kalah:pits=2,seeds=2");
    let address = server.announced("kgp listening on ");
    let mut person = server.after("play");
    let (mut agent, mut transcript) = (Terminal::connect(&address), Transcript::new(""));
    let mut exchange = |line: &str, last: &str| {
        agent.send(line);
        let mut lines = vec![agent.line()];
        while !lines[lines.len() - 1].contains(last) {
            lines.push(agent.line());
        }
        writeln!(transcript.text, "K> {}", line.replace('\n', "\nK> ")).unwrap();
        transcript.add('K', &lines.join("\n"));
    };
    exchange("1 set info:name Bot\n3 mode freeplay", "game:opponent");
    person.await_turn();
    person.run("2");
    exchange("", "state");
    exchange("move 9\nmove 1\nyield", "illegal");
    person.await_turn();
    person.run("resign");
    exchange("", "Game over");
    exchange("5 ping", "pong");
    exchange("mode verify", "goodbye");
    insta::assert_snapshot!(transcript.text);
}
