//! Both backends against the same expectations. Crashes and bad files are tested on the real program.

use std::iter::{once, repeat_n};

use futures::future::join_all;
use rand::SeedableRng;

use super::memory::{MAX_IDLE_ENTRIES, MAX_IDLE_GAMES};
use super::*;
use crate::engine::Level;
use crate::games::{GameRng, GameSpec, Reason, Seats};
use crate::table::{Code, Identity, Player, Terms};

const HOME: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

fn a_move() -> Entry {
    Entry::Move(Seat::FIRST, "3".into(), None)
}

fn new_game(store: &Store, rng: &mut GameRng) -> (Header, Token) {
    let terms = Terms::new("kalah:seeds=6".parse().unwrap(), "0.05+1.5".parse().ok());
    let players = vec![Player::person("Айгүл".parse().unwrap()), Player::bot(Level::BEST, 1, 2)];
    let first = Header::new(GameId::random(rng), store.next_serial(), terms, players);
    let mut header = Header { draws: 2, ..first };
    for (seat, player) in header.players.iter_mut().enumerate() {
        player.identity = Identity::of_seat(header.serial, seat, None);
    }
    (header, Token::random(rng))
}

fn saved(header: &Header, log: &[Entry]) -> SavedGame {
    SavedGame::new(header.clone(), log, None)
}

fn end(winners: Option<Seats>) -> Entry {
    Entry::End(Box::new(Ending { winners, score: [3, 4][..].into(), reason: Reason::Resigned }))
}

async fn on_both_backends(test: impl AsyncFn(Store, &mut GameRng)) {
    let folder = tempfile::tempdir().unwrap();
    for store in [Store::in_memory(), Store::open(folder.path(), drop).unwrap()] {
        test(store, &mut GameRng::seed_from_u64(1)).await;
    }
}

#[tokio::test]
async fn a_game_comes_back_as_it_was_stored() {
    on_both_backends(async |store, rng| {
        let (mut header, token) = new_game(&store, rng);
        let log = [
            Entry::Deal("deal:1.2".into()),
            Entry::Move(Seat::FIRST, "3".into(), Some(Duration::from_secs(2).into())),
            Entry::Undo(1),
            Entry::Forfeit(Seat::SECOND, Reason::Timeout),
        ];
        let journal =
            store.create(saved(&header, &log[..1]), &[(Seat::FIRST, token)], HOME).await.unwrap();
        journal.append(1, &log[1..], None).await.unwrap();
        header.players[0].name = "Ann".parse().unwrap();
        journal.rename(Seat::FIRST, header.players[0].name.clone()).await.unwrap();
        drop(journal);

        let (saved, _) = store.reopen(header.id).await.unwrap().unwrap();
        assert_eq!((&saved.header, &saved.log[..]), (&header, &log[..]));
        assert_eq!(store.find(token).await.unwrap(), Some((header.id, Seat::FIRST)));
        assert_eq!(store.find(Token::random(rng)).await.unwrap(), None);
    })
    .await;
}

#[tokio::test]
async fn a_kept_game_is_indexed_and_falls_due_until_it_ends() {
    on_both_backends(async |store, rng| {
        let ((mut header, host), guest) = (new_game(&store, rng), Token::random(rng));
        let code = *header.code.insert(Code::random(rng));
        let hold = Some(Hold { owner: HOME, due: Timestamp::UNIX_EPOCH });
        let game = |vacant| {
            SavedGame::new(
                header.clone(),
                &[],
                Some(Keeping { vacant, hold, ..Keeping::default() }),
            )
        };
        let state = || (store.kept.count_of(HOME), store.kept.waiting_table(code));

        let journal =
            store.create(game(Seat::SECOND.into()), &[(Seat::FIRST, host)], HOME).await.unwrap();
        assert_eq!(state(), (1, Some(header.id)));
        journal.reseat(game(Seats::NONE), &[(Seat::SECOND, guest)]).await.unwrap();
        drop(journal);
        assert_eq!(state(), (1, None));
        assert_eq!(store.overdue(Timestamp::UNIX_EPOCH, 9).await.unwrap(), [header.id]);

        let (_, journal) = store.reopen(header.id).await.unwrap().unwrap();
        journal.append(0, &[end(None)], Some(Box::default())).await.unwrap();
        journal.discard_if_unplayed().await;
        drop(journal);
        assert_eq!(
            (state(), store.overdue(Timestamp::now(), 9).await.unwrap()),
            ((0, None), vec![])
        );
        for (token, seat) in [(host, Seat::FIRST), (guest, Seat::SECOND)] {
            assert_eq!(store.find(token).await.unwrap(), Some((header.id, seat)));
        }
    })
    .await;
}

#[tokio::test]
async fn history_holds_the_latest_public_results() {
    on_both_backends(async |store, rng| {
        let mut listed = Vec::new();
        for number in 0..HISTORY_LENGTH + 8 {
            let (mut header, _) = new_game(&store, rng);
            header.code = (number == 24).then(|| Code::random(rng));
            let journal = store.create(saved(&header, &[a_move()]), &[], HOME).await.unwrap();
            if number != 25 {
                journal
                    .append(1, &[end((number != 26).then_some(Seats::NONE))], None)
                    .await
                    .unwrap();
            }
            if !(24..=26).contains(&number) {
                listed.insert(0, header.id);
            }
        }
        let history = store.history().await.unwrap();
        assert_eq!(
            history.iter().map(|game| game.header.id).collect::<Vec<_>>(),
            listed[..HISTORY_LENGTH]
        );
    })
    .await;
}

#[tokio::test]
async fn memory_forgets_old_results_but_not_for_them_an_unfinished_game() {
    let (store, rng) = (Store::in_memory(), &mut GameRng::seed_from_u64(1));
    let mut tokens = Vec::new();
    for number in 0..MAX_IDLE_GAMES + 2 {
        let (header, token) = new_game(&store, rng);
        let log = if number == 0 { vec![] } else { vec![a_move(), end(None)] };
        store.create(saved(&header, &log), &[(Seat::FIRST, token)], HOME).await.unwrap();
        tokens.push(token);
    }
    for (token, is_kept) in tokens.into_iter().zip([true, false, true]) {
        assert_eq!(store.find(token).await.unwrap().is_some(), is_kept);
    }
}

/// Puts these games away in memory, and says which are still there.
async fn kept(games: impl Iterator<Item = (u8, Vec<Entry>)>) -> Vec<bool> {
    let (store, rng) = (Store::in_memory(), &mut GameRng::seed_from_u64(1));
    let (mut ids, mut kept) = (Vec::new(), Vec::new());
    for (owner, log) in games {
        let (header, _) = new_game(&store, rng);
        store.create(saved(&header, &log), &[], [10, 0, 0, owner].into()).await.unwrap();
        ids.push(header.id);
    }
    for id in ids {
        kept.push(store.load(id).await.unwrap().is_some());
    }
    kept
}

#[tokio::test]
async fn memory_evicts_games_without_a_move_first() {
    let games = once((1, vec![a_move()])).chain(repeat_n((1, vec![]), MAX_IDLE_GAMES));
    assert_eq!(kept(games).await[..3], [true, false, true]);
}

#[tokio::test]
async fn memory_then_evicts_from_the_owner_with_most() {
    for log in [vec![], vec![a_move()], vec![a_move(), end(None)]] {
        let games = once((1, log.clone())).chain(repeat_n((2, log), MAX_IDLE_GAMES));
        assert_eq!(kept(games).await[..3], [true, false, true]);
    }
}

#[tokio::test]
async fn memory_bounds_the_entries_too() {
    let long = (2, vec![a_move(); MAX_IDLE_ENTRIES / 2]);
    let games = [(1, vec![]), (1, vec![a_move()]), long.clone(), long];
    assert_eq!(kept(games.into_iter()).await, [true, true, false, true]);
}

#[tokio::test]
async fn only_a_game_that_ended_without_a_move_is_discarded() {
    on_both_backends(async |store, rng| {
        let over = || end(Some(Seats::NONE));
        for (log, is_kept) in
            [(vec![], true), (vec![over()], false), (vec![a_move(), over()], true)]
        {
            let (header, token) = new_game(&store, rng);
            let journal =
                store.create(saved(&header, &[]), &[(Seat::FIRST, token)], HOME).await.unwrap();
            journal.append(0, &log, None).await.unwrap();
            journal.discard_if_unplayed().await;
            assert_eq!(store.load(header.id).await.unwrap().is_some(), is_kept);
            assert_eq!(store.find(token).await.unwrap().is_some(), is_kept);
        }
        assert_eq!(store.history().await.unwrap().len(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_write_that_meets_damage_fails_no_other_in_its_commit() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut GameRng::seed_from_u64(1));
    let store = Store::open(folder.path(), drop).unwrap();
    let headers = [(); 3].map(|()| new_game(&store, rng).0);
    let stray_row = "INSERT INTO seats (game, seat, name, wins) VALUES (2, 0, 'Ann', 0)";
    let db = rusqlite::Connection::open(folder.path().join(files::DATABASE)).unwrap();
    db.execute_batch(stray_row).unwrap();
    let created =
        join_all(headers.iter().map(|header| store.create(saved(header, &[]), &[], HOME))).await;
    assert_eq!(created.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert!(store.load(headers[1].id).await.unwrap().is_none());
}

#[test]
fn every_commit_reaches_the_disk_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut db = rusqlite::Connection::open(folder.path().join(files::DATABASE)).unwrap();
    schema::prepare(&mut db).unwrap();
    let value = |name| db.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
    assert_eq!(["synchronous", "fullfsync"].map(value), [2, 1]);
}

/// If a default must change, the step to version 2 must go on writing these.
#[test]
fn the_defaults_that_version_1_left_out_are_pinned() {
    let pinned = include_str!("../../tests/fixtures/store/v1-names.txt");
    for (short, full) in pinned.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(short.parse::<GameSpec>().unwrap(), full.parse().unwrap());
    }
    assert!(pinned.lines().count() > 29);
}

#[tokio::test]
async fn games_that_write_together_share_a_commit() {
    let (folder, commits) = (tempfile::tempdir().unwrap(), Arc::new(AtomicI64::new(0)));
    let counter = Arc::clone(&commits);
    let store =
        Store::open(folder.path(), move |_| _ = counter.fetch_add(1, Ordering::Relaxed)).unwrap();
    let rng = &mut GameRng::seed_from_u64(1);
    let headers: Vec<_> = (0..20).map(|_| new_game(&store, rng).0).collect();
    let created = headers.iter().map(|header| store.create(saved(header, &[]), &[], HOME));
    try_join_all(created).await.unwrap();
    assert_eq!(commits.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn the_log_restarts_before_sqlite_would_checkpoint_inside_a_commit() {
    let folder = tempfile::tempdir().unwrap();
    let (store, rng) = (Store::open(folder.path(), drop).unwrap(), &mut GameRng::seed_from_u64(1));
    let journal = store.create(saved(&new_game(&store, rng).0, &[]), &[], HOME).await.unwrap();
    let entry = [a_move()];
    for first in (0..).step_by(100) {
        try_join_all((first..first + 100).map(|at| journal.append(at, &entry, None)))
            .await
            .unwrap();
        let log = std::fs::read(folder.path().join("games.db-wal")).unwrap();
        assert!(log.len() < 8_000_000);
        // Bytes 12 to 15 of the log count its restarts.
        if log[15] >= 2 {
            break;
        }
    }
}
