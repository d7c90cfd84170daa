//! Both backends against the same expectations. Crashes and bad files are tested on the real program.

use rand::SeedableRng;

use super::*;
use crate::engine::Level;
use crate::games::{GameRng, Reason, Seats};
use crate::table::{Code, Player};

fn new_game(store: &Store, rng: &mut GameRng) -> (Header, Token) {
    let header = Header {
        id: GameId::random(rng),
        serial: store.next_serial(),
        spec: "kalah:seeds=6".parse().unwrap(),
        clock: "0.05+1.5".parse().ok(),
        code: None,
        players: vec![Player::person("Айгүл".parse().unwrap()), Player::bot(Level::BEST, 1, 2)],
        draws: 2,
    };
    (header, Token::random(rng))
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
        let journal = store.create(&header, &[(Seat::FIRST, token)], &log[..1]).await.unwrap();
        journal.append(1, &log[1..]).await.unwrap();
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
async fn history_holds_the_latest_public_results() {
    on_both_backends(async |store, rng| {
        let mut listed = Vec::new();
        for number in 0..HISTORY_LENGTH + 8 {
            let (mut header, _) = new_game(&store, rng);
            header.code = (number == 24).then(|| Code::random(rng));
            let journal = store.create(&header, &[], &[]).await.unwrap();
            if number != 25 {
                journal.append(0, &[end((number != 26).then_some(Seats::NONE))]).await.unwrap();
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
    for number in 0..memory::MAX_IDLE_GAMES + 2 {
        let (header, token) = new_game(&store, rng);
        let log = if number == 0 { vec![] } else { vec![end(None)] };
        store.create(&header, &[(Seat::FIRST, token)], &log).await.unwrap();
        tokens.push(token);
    }
    for (token, is_kept) in tokens.into_iter().zip([true, false, true]) {
        assert_eq!(store.find(token).await.unwrap().is_some(), is_kept);
    }
}

#[tokio::test]
async fn games_that_write_together_share_a_commit() {
    let (folder, commits) = (tempfile::tempdir().unwrap(), Arc::new(AtomicI64::new(0)));
    let counter = Arc::clone(&commits);
    let store =
        Store::open(folder.path(), move |_| _ = counter.fetch_add(1, Ordering::Relaxed)).unwrap();
    let rng = &mut GameRng::seed_from_u64(1);
    let headers: Vec<_> = (0..20).map(|_| new_game(&store, rng).0).collect();
    let created = headers.iter().map(|header| store.create(header, &[], &[]));
    futures::future::try_join_all(created).await.unwrap();
    assert_eq!(commits.load(Ordering::Relaxed), 1);
}
