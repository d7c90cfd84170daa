//! The Kalah Game Protocol, spoken over real sockets by mock agents as fussy as the real clients.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{self, TIMEOUT};

const SMALL: &str = "kalah:pits=3,seeds=3";
const OPENING: &str = "<3,0,0,3,3,3,3,3,3>";

/// A server with its door for agents open.
struct Server {
    process: support::Server,
    for_people: String,
    for_agents: String,
}

impl Server {
    fn start(game: &str, flags: &[&str]) -> Self {
        let mut command = support::command(&format!("--kgp 127.0.0.1:0 --game {game}"));
        let mut process =
            support::Server::spawn(command.args(flags).env("RUST_LOG", "mancala=trace"));
        let for_agents = process.announced("kgp listening on ");
        Self { for_people: process.address.to_string(), for_agents, process }
    }

    /// An agent that has been greeted, and has said nothing.
    fn stranger(&self) -> Agent {
        let mut agent = Agent { link: Link::to(&self.for_agents), ids: HashSet::new() };
        assert_eq!(agent.next().unwrap().text, "kgp 1 0 1");
        agent
    }

    /// An agent that opens as the Python client does.
    fn agent(&self, name: &str) -> Agent {
        let mut agent = self.stranger();
        agent.link.send(&format!("1 set \"info:name\" \"{name}\"\r\n3 mode \"freeplay\""));
        assert_eq!(agent.until("ok").reference, Some(3));
        agent
    }

    /// A person in JSON mode, who is not paired without asking.
    fn person(&self) -> Person {
        let mut person = Person(Link::to(&self.for_people));
        person.0.send("leave\r\nmode json");
        person.until("hello");
        person
    }

    /// An agent who sits south, facing a person.
    fn duel(&self) -> (Agent, Person) {
        let (mut person, agent) = (self.person(), self.agent("Bot"));
        while person.ask("tables", "tables")["waiting"] == json!([]) {
            std::thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(person.ask("play", "start")["players"][0], "Bot");
        (agent, person)
    }
}

struct Link(BufReader<TcpStream>);

impl Link {
    fn to(address: &str) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self(BufReader::new(socket))
    }

    fn send(&mut self, lines: &str) {
        self.0.get_mut().write_all(format!("{lines}\r\n").as_bytes()).unwrap();
    }

    fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        let length = self.0.read_line(&mut line).unwrap();
        (length > 0).then(|| line.strip_suffix("\r\n").expect("a line ends in CR LF").into())
    }

    #[track_caller]
    fn assert_silent(&mut self) {
        self.0.get_ref().set_read_timeout(Some(Duration::from_millis(300))).unwrap();
        let sent = self.0.fill_buf().map(String::from_utf8_lossy).map_err(|error| error.kind());
        assert!(matches!(sent, Err(ErrorKind::WouldBlock | ErrorKind::TimedOut)), "{sent:?}");
        self.0.get_ref().set_read_timeout(Some(TIMEOUT)).unwrap();
    }
}

struct Person(Link);

impl Person {
    fn until(&mut self, event: &str) -> Value {
        let lines = std::iter::from_fn(|| self.0.line());
        let mut events = lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        events.find(|found| found["event"] == event).expect(event)
    }

    fn ask(&mut self, command: &str, event: &str) -> Value {
        self.0.send(command);
        self.until(event)
    }

    fn next_move(&mut self) -> Value {
        let mut moves = std::iter::repeat_with(|| self.until("state")["last"]["move"].take());
        moves.find(|word| !word.is_null()).unwrap()
    }
}

struct Agent {
    link: Link,
    ids: HashSet<u64>,
}

#[derive(Debug)]
struct Line {
    id: u64,
    reference: Option<u64>,
    /// Without the prefix.
    text: String,
}

impl Agent {
    /// Fails at any line that would make one of the real clients quit, crash or misread it.
    fn next(&mut self) -> Option<Line> {
        let raw = self.link.line()?;
        assert!(raw.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{raw:?}");
        let (prefix, text) = raw.split_once(' ').expect(&raw);
        let (id, reference) = prefix.split_once('@').unwrap_or((prefix, ""));
        let line =
            Line { id: id.parse().unwrap(), reference: reference.parse().ok(), text: text.into() };
        assert!(line.id != 0 && self.ids.insert(line.id), "{raw}");
        match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["kgp", ..] => assert_eq!(self.ids.len(), 1),
            ["ok" | "ping" | "pong" | "goodbye"] => {}
            ["stop"] => assert!(self.ids.contains(&line.reference.unwrap()), "{raw}"),
            ["state", _] => assert!(!line.legal().is_empty(), "{raw}"),
            ["set", "time:clock", seconds] => assert!(seconds.parse::<u32>().is_ok(), "{raw}"),
            ["set", _, value] => assert!(is_one_string(value), "{raw}"),
            ["error", ..] => {
                assert!(is_one_string(&text["error ".len()..]), "{raw}");
                self.assert_dismissed();
            }
            _ => panic!("no client knows this line: {raw}"),
        }
        Some(line)
    }

    /// Skips to a line that starts so. Only `set` lines and `stop`s may come first.
    #[track_caller]
    fn until(&mut self, start: &str) -> Line {
        loop {
            let line = self.next().expect(start);
            if line.text.starts_with(start) {
                return line;
            }
            assert!(line.text.starts_with("set ") || line.text == "stop", "{line:?} for {start}");
        }
    }

    fn answer(&mut self, state: &Line, commands: &[&str]) {
        let lines: Vec<_> = commands.iter().map(|line| format!("@{} {line}", state.id)).collect();
        self.link.send(&lines.join("\r\n"));
    }

    /// Plays the last legal pit to the end of a game, and returns the game's `set` lines.
    fn play_out(&mut self) -> Vec<String> {
        let mut news = Vec::new();
        while !news.last().is_some_and(|line: &String| line.contains("Game over")) {
            let line = self.next().unwrap();
            if line.text.starts_with("state") {
                // The Python client would lose whatever came along with a line that it answers.
                assert_eq!(self.link.0.buffer(), b"");
                self.answer(&line, &[&format!("move {}", line.legal().last().unwrap()), "yield"]);
                assert_eq!(self.until("stop").reference, Some(line.id));
            } else {
                news.push(line.text);
            }
        }
        news
    }

    fn assert_dismissed(&mut self) {
        self.until("goodbye");
        assert_eq!(self.link.line(), None);
    }
}

impl Line {
    fn legal(&self) -> Vec<usize> {
        let board = self.text.strip_prefix("state <").and_then(|rest| rest.strip_suffix('>'));
        let numbers: Vec<usize> = board.unwrap().split(',').map(|n| n.parse().unwrap()).collect();
        assert_eq!(numbers.len(), 2 * numbers[0] + 3);
        (1..=numbers[0]).filter(|pit| numbers[2 + pit] > 0).collect()
    }
}

fn is_one_string(argument: &str) -> bool {
    serde_json::from_str::<String>(argument).is_ok()
}

fn value_of<'a>(news: &'a [String], key: &str) -> &'a str {
    let start = format!("set {key} ");
    news.iter().rev().find_map(|line| line.strip_prefix(&start)).expect(key).trim_matches('"')
}

#[test]
fn two_agents_meet_again_and_again_and_change_sides() {
    let server = Server::start("kalah:pits=2,seeds=2", &[]);
    let agents = [server.agent("Twin"), server.agent("twin")];
    let [one, other] = agents
        .map(|mut agent| std::thread::spawn(move || [agent.play_out(), agent.play_out()]))
        .map(|games| games.join().unwrap());
    for (one, other) in one.iter().zip(&other) {
        assert_eq!(value_of(one, "game:id"), value_of(other, "game:id"));
        assert_eq!(value_of(one, "game:opponent"), "twin 2");
        assert_eq!(value_of(other, "game:opponent"), "Twin");
    }
    assert_ne!(value_of(&one[0], "game:id"), value_of(&one[1], "game:id"));
    // Both play alike, so a change of sides trades the results.
    assert_ne!(value_of(&one[0], "info:comment"), value_of(&other[0], "info:comment"));
    assert_eq!(value_of(&one[0], "info:comment"), value_of(&other[1], "info:comment"));
}

#[test]
fn a_lone_agent_gets_the_bot_and_can_be_watched() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, mut spectator) = (server.agent("Solo"), server.person());
    let state = agent.until("state");
    let table = spectator.ask("tables", "tables")["tables"][0].take();
    assert_eq!(table["players"], json!(["Solo", "Level 2 bot"]));
    spectator.ask(&format!("watch {}", table["id"].as_str().unwrap()), "start");
    agent.answer(&state, &["move 1", "yield"]);
    let news = agent.play_out();
    let score = spectator.until("over")["score"].take();
    assert!(
        value_of(&news, "info:comment").ends_with(&format!("{}-{} (rules).", score[0], score[1]))
    );
}

#[test]
fn north_sees_itself_as_south() {
    let server = Server::start(SMALL, &[]);
    let mut person = server.person();
    person.ask("play", "waiting");
    let mut agent = server.agent("Bot");
    person.until("start");
    person.0.send("3");
    let state = agent.until("state");
    assert_eq!(state.text, "state <3,0,1,4,4,3,3,3,0>");
    agent.answer(&state, &["move 1", "move 3", "yield"]);
    assert_eq!([person.next_move(), person.next_move()], ["3", "3"]);
}

#[test]
fn a_game_that_agents_do_not_know_gives_way_to_plain_kalah() {
    let server = Server::start("oware", &[]);
    let (mut agent, mut person) = (server.agent("Bot"), server.person());
    assert_eq!(person.ask("play kalah", "start")["game"], "kalah");
    person.0.send("6");
    assert!(agent.until("state").text.starts_with("state <6,"));
}

#[test]
fn the_java_opening_and_any_noise_get_only_safe_answers() {
    let server = Server::start(SMALL, &[]);
    let mut agent = server.stranger();
    agent.link.send(r#"1 set info:name "Quiet \"one\"\nand \\ more than twenty""#);
    agent
        .link
        .send(&format!("\n# comment\nresult 1\nset x:y z\n@9 move 1\n{}", "x".repeat(20_000)));
    agent.link.0.get_mut().write_all(b"\xff\xfd\x06set info:name \xe9\n").unwrap();
    agent.link.assert_silent();
    agent.link.send("9 mode freeplay");
    assert_eq!(agent.next().unwrap().reference, Some(9));
    agent.until(r#"set time:mode "relative""#);
    agent.until("set time:clock 5");
    agent.until(r#"set info:comment "You play as Quiet \"one\" and \\ mo.""#);
    agent.link.send("11 ping");
    assert_eq!(agent.until("pong").reference, Some(11));
    agent.link.send("13 goodbye");
    agent.assert_dismissed();
}

#[test]
fn a_yield_without_a_move_is_asked_again_and_never_forfeits() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, mut person) = server.duel();
    let first = agent.until("state");
    agent.answer(&first, &["yield"]);
    assert_eq!(agent.until("stop").reference, Some(first.id));
    let second = agent.until("state");
    assert_eq!(second.text, format!("state {OPENING}"));
    agent.answer(&second, &["move 1", "yield"]);
    assert_eq!(person.next_move(), "1");
    for _ in 0..=20 {
        let state = agent.until("state");
        agent.answer(&state, &["yield"]);
    }
    let chosen = person.next_move();
    agent.until(&format!("set info:comment \"No legal move came, so {}", chosen.as_str().unwrap()));
}

#[test]
fn an_illegal_move_is_ignored_and_explained() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, mut person) = server.duel();
    let state = agent.until("state");
    agent.answer(&state, &["move 2", "move 0", "move 4", "move resign", "yield"]);
    assert_eq!(person.next_move(), "2");
    agent.until("set info:comment \"An illegal move was ignored. You could play 1, 2 or 3.");
}

#[test]
fn after_a_timeout_nothing_follows_the_ping_until_its_pong() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, mut person) = server.duel();
    let late = agent.until("state");
    agent.answer(&late, &["move 1"]);
    assert_eq!(agent.until("stop").reference, Some(late.id));
    assert_eq!(person.next_move(), "1");
    let ping = agent.next().unwrap();
    assert_eq!(ping.text, "ping");
    agent.link.assert_silent();
    agent.answer(&ping, &["pong"]);
    let extra_turn = agent.until("state");
    assert_eq!(extra_turn.text, "state <3,1,0,0,4,4,3,3,3>");
    agent.answer(&extra_turn, &["move 2"]);
    agent.answer(&late, &["move 3"]);
    agent.answer(&extra_turn, &["yield"]);
    assert_eq!(person.next_move(), "2");
}

#[test]
fn offers_are_declined_and_a_resignation_frees_the_agent() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, mut person) = server.duel();
    let state = agent.until("state");
    assert_eq!(person.ask("draw", "offer")["open"], true);
    assert_eq!(person.until("offer")["open"], false);
    person.ask("resign", "over");
    assert_eq!(agent.until("stop").reference, Some(state.id));
    let ping = agent.until("ping");
    agent.answer(&ping, &["pong"]);
    agent.until("set info:comment \"Game over: won 0-0 (resigned).");
    assert!(person.ask("play", "start")["players"].as_array().unwrap().contains(&json!("Bot")));
}

#[test]
fn an_aborted_game_leaves_the_agent_in_the_queue() {
    let server = Server::start(SMALL, &[]);
    let (mut agent, passer_by) = (server.agent("Bot"), Link::to(&server.for_people));
    agent.until("set game:opponent");
    drop(passer_by);
    let news = std::iter::from_fn(|| {
        let line = agent.next()?;
        if line.text == "ping" {
            agent.answer(&line, &["pong"]);
        }
        Some(line.text)
    });
    let mut later = news.skip_while(|line| !line.contains("The game was aborted."));
    assert!(later.any(|line| line == r#"set game:opponent "Level 2 bot""#));
}

#[test]
fn a_hang_up_resigns_at_once() {
    let server = Server::start(SMALL, &[]);
    let (agent, mut person) = server.duel();
    drop(agent);
    let over = person.until("over");
    assert_eq!((&over["reason"], &over["winners"]), (&json!("resigned"), &json!([1])));
}

#[test]
fn an_error_is_the_last_word_but_goodbye() {
    let server = Server::start(SMALL, &["--max-connections", "2"]);
    let (mut verifier, mut flooder) = (server.stranger(), server.stranger());
    assert!(server.stranger().until("error").text.contains("limit of 2"));
    verifier.link.send("1 mode verify");
    assert!(verifier.until("error").text.contains("freeplay"));
    flooder.link.send(&"move 1\r\n".repeat(5000));
    assert!(flooder.until("error").text.contains("Too many lines"));
}

#[test]
fn a_stop_says_goodbye_and_no_token_is_logged() {
    let mut server = Server::start(SMALL, &[]);
    let (mut stranger, (mut agent, _person)) = (server.stranger(), server.duel());
    let state = agent.until("state");
    agent.link.send("set auth:token \"hunter2\"\r\nping");
    agent.until("pong");
    server.process.stop();
    assert_eq!(agent.until("stop").reference, Some(state.id));
    agent.assert_dismissed();
    stranger.assert_dismissed();
    let log = server.process.log();
    assert!(log.contains("agent") && !log.contains("hunter2"), "{log}");
}
