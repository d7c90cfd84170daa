//! The JSON in the store's rows, which may be damaged.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use rand::SeedableRng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checks::{assert_clean, render};
use crate::club::{GameResult, Tournament};
use crate::games::{GameRng, GameSpec, Seats};
use crate::protocol::{Event, Mode};
use crate::table::{
    Entry, GameId, Header, Name, Pending, Player, Serial, Table, TableConfig, Terms, record_of,
    replay_to,
};

/// A tournament. Or else lines: a game, its clock, what is pending, and the entries of its log.
pub fn stored(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match read(&text) {
        Some(tournament) => play_rounds(tournament),
        None => restore_table(&text).into_iter().for_each(check_table),
    }
}

/// What is read can be stored and read again.
fn read<T: Serialize + DeserializeOwned>(json: &str) -> Option<T> {
    let written = serde_json::to_string(&serde_json::from_str::<T>(json).ok()?).unwrap();
    Some(serde_json::from_str(&written).expect("what was written is read"))
}

fn play_rounds(tournament: Tournament) {
    let (rng, mut now) = (&mut GameRng::seed_from_u64(0), Timestamp::UNIX_EPOCH);
    let mut tournament = tournament.restore(Vec::new(), now).expect("no round can be at odds");
    tournament.start(now).ok();
    for _ in 0..4 {
        now = tournament.deadline().unwrap_or(now);
        tournament.advance(now, rng);
        let boards = tournament.boards().to_vec();
        let mut seated: Vec<_> = boards.iter().flat_map(|it| it.seats()).map(|it| it.0).collect();
        seated.sort_unstable();
        assert!(seated.is_sorted_by(|one, other| one < other), "someone plays twice");
        for game in boards.iter().filter_map(|board| board.game) {
            tournament.record(game, GameResult::Draw, now);
        }
        assert_eq!(tournament.standings().len(), tournament.entrants().len());
    }
}

fn restore_table(text: &str) -> Option<Table> {
    let mut lines = text.lines();
    let spec: GameSpec = lines.next()?.parse().ok()?;
    let (clock, seats) = (lines.next()?.parse().ok(), Seats::all(spec.seats()));
    let pending = read(lines.next()?).filter(|it: &Pending| it.fits(seats)).unwrap_or_default();
    let log = lines.filter_map(read).filter(|entry| fits(entry, seats)).collect();
    let players = (1..=seats.len() as u64).map(|number| Player::person(Name::guest(number)));
    let id = GameId::random(&mut GameRng::seed_from_u64(0));
    let header = Header::new(id, Serial(1), Terms::new(spec, clock), players.collect());
    let config = TableConfig { grace: Duration::from_secs(30), seed: [0; 32] };
    Table::restore(header, log, pending, config, Instant::now()).ok()
}

/// The store refuses an entry for other seats.
fn fits(entry: &Entry, seats: Seats) -> bool {
    match entry {
        Entry::Move(seat, ..) | Entry::Forfeit(seat, _) | Entry::Reclaim(seat) => {
            seats.contains(*seat)
        }
        Entry::End(ending) => {
            ending.score.len() == seats.len()
                && ending.winners.unwrap_or_default().without(seats).is_empty()
        }
        _ => true,
    }
}

/// A table that is restored can be replayed, returned to, and left to run out of time.
fn check_table(mut table: Table) {
    let (header, now) = (table.header().clone(), Instant::now());
    replay_to(&header.terms, table.log(), None, u32::MAX).expect("what was restored replays");
    assert_clean(&record_of(&header, table.log()).to_string());
    let mut notices = Vec::new();
    for seat in header.seats().iter() {
        table.arrive(seat, now);
        table.take_chat(seat);
        notices.extend(table.join_notices(Some(seat), None, now));
    }
    table.saved(now);
    table.tick(table.deadline().unwrap_or(now).max(now));
    for event in notices.into_iter().chain(table.take_notices()).map(Event::Table) {
        assert_clean(&render(&event, Mode::Text));
        serde_json::from_str::<serde_json::Value>(&render(&event, Mode::DetailedJson)).unwrap();
    }
}
