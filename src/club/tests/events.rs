//! Whole tournaments with random results, entries, withdrawals, holds and restarts.

use std::collections::HashSet;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{NOW, guest, open, rng};
use crate::club::{Board, EndReason, GameResult, PersonId, Points, Status, System, Tournament};
use crate::games::GameRng;

/// What a server has on disk. A result gets there without the state being written.
struct Disk {
    state: String,
    rounds: Vec<Arc<[Board]>>,
}

/// How often the rarer things have happened, so that the checks are known to meet them.
#[derive(Debug, Default)]
struct Seen {
    second_byes: u32,
    failed_pairings: u32,
    restarts: u32,
    complete: u32,
}

#[test]
fn whole_events_keep_their_promises() {
    let mut seen = Seen::default();
    (0..1500).for_each(|seed| play(&mut rng(seed), &mut seen));
    let Seen { second_byes, failed_pairings, restarts, complete } = seen;
    assert!([second_byes, failed_pairings, restarts, complete].iter().all(|&n| n > 20), "{seen:?}");
}

fn play(rng: &mut GameRng, seen: &mut Seen) {
    let system = if rng.random_bool(0.75) { System::Swiss } else { System::Robin };
    let rounds = rng.random_bool(0.8).then(|| rng.random_range(1..=9));
    let entrants = if rng.random_bool(0.05) { 33 } else { rng.random_range(2..=11) };
    let mut tournament =
        open(system, ["kalah", "kalah/oware"].choose(rng).unwrap(), rounds, entrants);
    tournament.start(NOW).unwrap();
    while tournament.status() == Status::Running {
        let before = tournament.clone();
        tournament.advance(NOW, rng);
        check_round(&before, &tournament, seen);
        let mut disk = Disk { state: String::new(), rounds: tournament.rounds().to_vec() };
        let mut boards: Vec<_> = tournament.boards().iter().copied().enumerate().collect();
        boards.shuffle(rng);
        for (index, game) in
            boards.iter().filter_map(|(i, board)| Some((*i, board.running_game()?)))
        {
            if disk.state.is_empty() | meddle(&mut tournament, rng) {
                disk.state = serde_json::to_string(&tournament).unwrap();
            }
            let result = random_result(rng);
            Arc::make_mut(disk.rounds.last_mut().unwrap())[index].result = Some(result);
            tournament.record(game, result, NOW);
            if rng.random_bool(0.2) {
                let stored: Tournament = serde_json::from_str(&disk.state).unwrap();
                assert_eq!(stored.restore(disk.rounds.clone(), NOW).as_ref(), Some(&tournament));
                seen.restarts += 1;
            }
            // A result that is reported again changes nothing.
            let recorded = tournament.clone();
            tournament.record(game, random_result(rng), NOW);
            assert_eq!(tournament, recorded);
        }
        tournament.hold(false, NOW).ok();
        check_points(&tournament);
    }
    seen.complete += u32::from(tournament.ending() == Some(EndReason::Complete));
    assert!(tournament.rounds().len() <= tournament.planned_rounds());
}

fn random_result(rng: &mut GameRng) -> GameResult {
    let results = if rng.random_bool(0.08) { ["+-", "-+", "--"] } else { ["1-0", "0-1", "1/2"] };
    results.choose(rng).unwrap().parse().unwrap()
}

/// True if it did something that a server would store.
fn meddle(tournament: &mut Tournament, rng: &mut GameRng) -> bool {
    let person = tournament.entrants().choose(rng).unwrap().person.clone();
    match rng.random_range(0..40) {
        0 => tournament.withdraw(person.id).is_ok(),
        1 => tournament.remove(&person.name).is_ok(),
        2 | 3 => tournament.enter(Some(person.id), (person.name, None)).is_ok(),
        4 => {
            tournament.enter(None::<PersonId>, guest(&format!("L{}", rng.random::<u32>()))).is_ok()
        }
        5 => tournament.hold(true, NOW).is_ok(),
        _ => false,
    }
}

fn check_round(before: &Tournament, after: &Tournament, seen: &mut Seen) {
    let is_playing = |player: &usize| !before.entrants()[*player].is_withdrawn;
    let playing: Vec<_> = (0..before.entrants().len()).filter(is_playing).collect();
    let earlier = || before.rounds().iter().flat_map(|round| round.iter());
    let seats = earlier().flat_map(|board| board.seats());
    let met: HashSet<_> = seats.filter_map(|(player, _, other)| Some((player, other?))).collect();
    let had_free_point = |player| {
        earlier().any(|board| match board.result.unwrap() {
            GameResult::Bye | GameResult::NorthForfeited => board.south == player,
            GameResult::SouthForfeited => board.north == Some(player),
            _ => false,
        })
    };
    if after.ending() == Some(EndReason::NoPairing) {
        assert!(!can_pair(&playing, &met, &|_| true));
        seen.failed_pairings += 1;
    }
    if after.ending().is_some() {
        return assert_eq!(after.rounds(), before.rounds());
    }
    assert_eq!(after.rounds().len(), before.rounds().len() + 1);
    let mut seated = HashSet::new();
    for board in after.boards() {
        for (player, _, other) in board.seats() {
            assert!(seated.insert(player), "two boards for one player");
            assert!(
                other.is_none_or(|other| !met.contains(&(player, other))),
                "a repeated pairing"
            );
            assert!(is_playing(&player) || board.game.is_none(), "a game for someone who has left");
        }
        if board.north.is_none() && had_free_point(board.south) {
            assert!(!can_pair(&playing, &met, &|player| !had_free_point(player)), "a needless bye");
            seen.second_byes += 1;
        }
    }
    if after.settings().system == System::Swiss {
        assert_eq!(seated, playing.into_iter().collect());
    }
}

/// By trying every way.
fn can_pair(
    players: &[usize],
    met: &HashSet<(usize, usize)>,
    may_have_bye: &dyn Fn(usize) -> bool,
) -> bool {
    let Some((&first, rest)) = players.split_first() else { return true };
    let with = |other| {
        let others: Vec<_> = rest.iter().copied().filter(|&player| player != other).collect();
        !met.contains(&(first, other)) && can_pair(&others, met, may_have_bye)
    };
    players.len() % 2 == 1 && may_have_bye(first) && can_pair(rest, met, may_have_bye)
        || rest.iter().copied().any(with)
}

/// Each board gives out one point, unless both its players have forfeited.
fn check_points(tournament: &Tournament) {
    let boards = tournament.rounds().iter().flat_map(|round| round.iter());
    let scored = boards.filter(|board| board.result != Some(GameResult::BothForfeited)).count();
    let standings = tournament.standings();
    assert_eq!(f64::from(standings.iter().map(|it| it.points).sum::<Points>()), scored as f64);
    assert_eq!(standings.len(), tournament.entrants().len());
    assert!(standings.is_sorted_by(|a, b| a.points >= b.points && a.rank <= b.rank));
}
