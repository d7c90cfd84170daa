//! Seeded clients that type at random.

use std::time::Duration;

use futures::FutureExt;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tokio::time::sleep;

use super::{Client, start_with};
use crate::games::GameRng;
use crate::server::{Config, OperatorKey, Server};
use crate::store::Store;
use crate::table::Code;

/// A client that types at random, and remembers what it needs to type sensibly now and then.
struct RandomClient {
    client: Client,
    unanswered: std::collections::VecDeque<String>,
    legal: Vec<String>,
    is_playing: bool,
    is_closed: bool,
}

/// The commands that the clients have learnt from one another's codes, ids and tokens.
type SharedCommands = Vec<String>;

#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "play", "play", "play kalah:pits=2,seeds=1,pie=on 0.01+1", "play nimmt:players=3,deals=1",
    "host", "host nimmt:players=3,deals=1 0.05+0", "host tchouba:pits=4", "bot 1", "bot micro-wari 1",
    "leave", "resign", "quit", "draw", "undo", "rematch", "rematch", "decline", "say hello", "name A",
    "name B", "board", "moves", "token", "tables", "who", "history", "record", "mode json detail",
    "host keep", "host nimmt:players=3,deals=1 keep north", "host nimmt:players=3,deals=1 3d", "play 1d",
    "bot 1 north 1d", "host random serious public", "pause", "pause", "wait", "resume", "abort", "yes",
    "no", "challenge A", "challenge B 3d", "mute A", "unmute B", "mine",
    "mute", "7", "swap", "move 1 @1", "join", "\u{e9}\u{1b}[A",
];

#[rustfmt::skip]
const CLUB_COMMANDS: &[&str] = &[
    "tournament new swiss kalah:pits=2,seeds=1/kalah:pits=3,seeds=1 rounds=3 break=0",
    "tournament new robin nimmt:players=2,deals=1 0.05+0 break=0", "tournament new robin 1d break=0",
    "tournament start", "tournament start", "tournament start", "tournament start", "tournament start",
    "tournament leave", "tournament hold", "tournament release", "tournament remove A", "tournament",
    "standings", "crosstable", "tournament records", "tournament csv", "tournaments", "mine", "leave",
    "resign", "resign", "quit", "draw", "name A", "name B", "bot 1", "host", "play rated", "abort",
    "challenge Ann 1d", "challenge Ben rated", "yes", "no", "ratings", "profile Ann", "who",
];

impl RandomClient {
    async fn connect(server: &Server) -> Self {
        let client = Client::connect(server).await;
        let (unanswered, legal) = Default::default();
        Self { client, unanswered, legal, is_playing: false, is_closed: false }
    }

    async fn send(&mut self, tag: usize, command: &str) {
        self.unanswered.push_back(tag.to_string());
        self.client.send(&format!("#{tag} {command}")).await;
    }

    fn read_pending(&mut self, learnt: &mut SharedCommands) {
        while let Some(event) = self.client.event().now_or_never().filter(|_| !self.is_closed) {
            let Some(event) = event else { return self.is_closed = true };
            if let Some(tag) = event["tag"].as_str() {
                let oldest = self.unanswered.pop_front();
                assert_eq!(oldest.as_deref(), Some(tag), "answers come once, in order");
            }
            for (key, command) in
                [("code", "join"), ("token", "resume"), ("id", "watch"), ("id", "record")]
            {
                let has_keys = matches!(event["event"].as_str(), Some("hosted" | "start"));
                let is_news = matches!(event["cause"].as_str(), Some("made" | "joined"));
                let key = event[key].as_str().filter(|_| has_keys || is_news);
                learnt.extend(key.map(|key| format!("{command} {key}")));
            }
            match event["event"].as_str().unwrap() {
                "start" => self.is_playing = !event["seat"].is_null(),
                "state" => {
                    self.legal = serde_json::from_value(event["legal"].clone()).unwrap();
                    self.is_playing &= event["to_move"] != Value::Array(vec![]);
                }
                "over" | "left" | "closed" | "waiting" | "hosted" | "kept" => {
                    self.is_playing = false
                }
                "paused" => self.is_playing &= event["paused"] == false,
                // A slow game may wait for days for someone who has gone.
                "presence" => {
                    self.is_playing &= event["present"] == true || !event["grace_ms"].is_null()
                }
                _ => {}
            }
        }
    }
}

async fn connect_some(server: &Server, rng: &mut GameRng) -> Vec<RandomClient> {
    let mut clients = Vec::new();
    for _ in 0..rng.random_range(2..6) {
        clients.push(RandomClient::connect(server).await);
    }
    clients
}

async fn play_at_random(
    server: &Server,
    mut clients: Vec<RandomClient>,
    commands: &[&str],
    rng: &mut GameRng,
) -> usize {
    let (mut learnt, mut tags) = (SharedCommands::new(), 0..);
    for tag in tags.by_ref().take(40) {
        let index = rng.random_range(0..clients.len());
        let client = &mut clients[index];
        client.read_pending(&mut learnt);
        let recent = &learnt[learnt.len().saturating_sub(8)..];
        match (rng.random_range(0..20), client.legal.choose(rng).cloned(), recent.choose(rng)) {
            (roll, ..) if roll == 0 || client.is_closed => {
                *client = RandomClient::connect(server).await
            }
            (1..8, Some(word), _) => client.send(tag, &word).await,
            (8..12, _, Some(command)) => client.send(tag, command).await,
            _ => client.send(tag, commands.choose(rng).unwrap()).await,
        }
        // With no pause, the next command races this one.
        if let Some(&pause @ 1..) = [0, 0, 0, 1, 1, 1, 1, 300, 2000].choose(rng) {
            sleep(Duration::from_millis(pause)).await;
        }
    }
    // No table is stuck: with everyone moving when asked, each game comes to an end.
    let give_up = std::time::Instant::now() + Duration::from_secs(120);
    while clients
        .iter()
        .any(|client| !client.is_closed && (client.is_playing || !client.unanswered.is_empty()))
    {
        assert!(std::time::Instant::now() < give_up, "a table or a command is stuck");
        sleep(Duration::from_millis(50)).await;
        for client in &mut clients {
            client.read_pending(&mut learnt);
            if let Some(word) = std::mem::take(&mut client.legal).choose(rng) {
                client.send(tags.next().unwrap(), word).await;
            }
        }
    }
    learnt.len()
}

#[tokio::test(start_paused = true)]
async fn random_commands_cause_no_panic_no_stuck_table_and_no_leak() {
    // Short, because the server's clock ticks through all the time that the test skips.
    let grace = Duration::from_secs(3);
    let config = Config {
        grace,
        lobby: false,
        max_per_address: None,
        max_rate: None,
        ..Config::for_tests()
    };
    let (server, mut keys_seen) = (start_with(config, Store::in_memory()), 0);
    let runtime = tokio::runtime::Handle::current().metrics();
    let tasks_at_rest = runtime.num_alive_tasks();
    for seed in 0..2000 {
        let rng = &mut GameRng::seed_from_u64(seed);
        keys_seen += play_at_random(&server, connect_some(&server, rng).await, COMMANDS, rng).await;
        // Longer than an early move waits, but shorter than the grace, which would hide a leak.
        sleep(grace / 2).await;
        // A bot in a slow game still moves, on a real thread. Yielding lets no time pass.
        let give_up = std::time::Instant::now() + Duration::from_secs(30);
        while runtime.num_alive_tasks() > tasks_at_rest && std::time::Instant::now() < give_up {
            tokio::task::yield_now().await;
        }
        assert_eq!(server.shared.metrics.panics.get(), 0, "seed {seed}");
        assert_eq!(runtime.num_alive_tasks(), tasks_at_rest, "seed {seed}");
        assert_eq!(server.lobby.entries().await, 0, "seed {seed}");
    }
    assert!(keys_seen > 20_000, "the sequences hardly reached a table: {keys_seen}");
}

#[tokio::test(start_paused = true)]
async fn random_club_commands_cause_no_panic_and_every_tournament_can_be_ended() {
    let (grace, operator_key) = (Duration::from_secs(3), Some(OperatorKey::new("key")));
    let limits = Config { max_per_address: None, max_rate: None, ..Config::for_tests() };
    let server = start_with(Config { grace, operator_key, ..limits }, Store::in_memory());
    let mut logins = Vec::new();
    for name in ["Ann", "Ben"] {
        let mut client = Client::connect(&server).await;
        client.send(&format!("register {name} password")).await;
        // A timeout would pass at once, since the hash is on a thread that the clock does not know.
        while let Some(event) = client.event().await {
            logins.extend(event["key"].as_str().map(|key| format!("login {key}")));
            if event["key"].is_string() {
                break;
            }
        }
    }
    let commands: Vec<_> =
        CLUB_COMMANDS.iter().copied().chain(logins.iter().map(|it| &**it)).collect();
    let mut rounds = 0;
    for seed in 0..300 {
        let rng = &mut GameRng::seed_from_u64(seed);
        let mut clients = connect_some(&server, rng).await;
        let made = clients[0].client.run(CLUB_COMMANDS[..3].choose(rng).unwrap()).await;
        let code = made[0]["code"].as_str().unwrap();
        for (client, tag) in clients.iter_mut().zip(1000..) {
            client.send(tag, &format!("join {code}")).await;
        }
        play_at_random(&server, clients, &commands, rng).await;
        let made = server.shared.tournaments.get(Code::parse(code).unwrap());
        rounds += made.map_or(0, |state| state.rounds().len());
        let mut operator = Client::connect(&server).await;
        operator.run("operator key").await;
        for (code, state) in server.shared.tournaments.unfinished() {
            operator.attempt(&format!("tournament end {code}")).await;
            // A slow game would take days.
            let is_on =
                || server.shared.tournaments.get(code).is_some_and(|it| it.ending().is_none());
            for graces in (0..).take_while(|_| !state.settings().is_slow() && is_on()) {
                assert!(graces < 9, "seed {seed}: a round is stuck");
                sleep(grace).await;
            }
        }
        assert_eq!(server.shared.metrics.panics.get(), 0, "seed {seed}");
    }
    assert!(rounds > 150, "the sequences hardly reached a round: {rounds}");
}
