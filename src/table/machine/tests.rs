//! The table on a clock that the tests turn by hand.

use super::*;
use crate::table::{GameId, Millis, OfferKind, OfferStatus, Player, Serial, record_of};

const SOUTH: Seat = Seat::FIRST;
const NORTH: Seat = Seat::SECOND;
const TERMS: Terms = Terms { grace: Duration::from_secs(30), seed: [7; 32] };

/// A table whose every change is stored at once.
struct Rig {
    table: Table,
    now: Instant,
}

impl Rig {
    fn new(game: &str, clock: &str) -> Self {
        let spec: crate::games::GameSpec = game.parse().unwrap();
        let players = (0..spec.seats() as u64).map(|n| Player::person(Name::guest(n))).collect();
        let (id, clock) = (GameId::parse("222222222222").unwrap(), clock.parse().ok());
        let header = Header { id, serial: Serial(1), spec, clock, code: None, players, draws: 0 };
        let now = Instant::now();
        let mut rig = Self { table: Table::new(header, TERMS, now), now };
        rig.settle();
        rig
    }

    /// The same game from a log, a day later, with nobody back yet.
    fn restored(&self, log: Vec<Entry>) -> Self {
        let now = self.now + Duration::from_secs(86_400);
        Self {
            table: Table::restore((**self.table.header()).clone(), log, TERMS, now).unwrap(),
            now,
        }
    }

    fn settle(&mut self) -> Vec<Notice> {
        self.table.saved(self.now);
        self.table.take_notices().collect()
    }

    fn pass(&mut self, seconds: u64) -> Vec<Notice> {
        self.now += Duration::from_secs(seconds);
        self.table.tick(self.now);
        self.settle()
    }

    fn play(&mut self, seat: Seat, word: &str) -> Vec<Notice> {
        self.table.play(seat, word, None, self.now).unwrap();
        self.settle()
    }

    fn play_any(&mut self, seat: Seat) -> Vec<Notice> {
        let word = self.table.view(Some(seat)).legal(seat).next().unwrap();
        self.play(seat, &word)
    }

    fn offer(&mut self, seat: Seat, kind: OfferKind) -> Vec<Notice> {
        self.table.offer(seat, kind, self.now).unwrap();
        self.settle()
    }

    fn clocks(&self) -> Vec<u64> {
        let look = self.table.look(None, self.now);
        let seconds = |&left: &Millis| Duration::from(left).as_secs();
        look.state().unwrap().clocks.iter().flatten().map(seconds).collect()
    }

    fn result(&self) -> Option<(Vec<usize>, Reason)> {
        let ending = self.table.ending()?;
        Some((ending.winners?.iter().map(Seat::index).collect(), ending.reason))
    }
}

fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

fn has(notices: &[Notice], test: impl Fn(&NoticeKind) -> bool) -> bool {
    notices.iter().any(|notice| test(&notice.kind))
}

#[test]
fn only_the_mover_is_charged_and_gets_the_increment() {
    let mut rig = Rig::new("kalah", "1+5");
    rig.pass(10);
    rig.play(SOUTH, "1");
    rig.pass(20);
    assert_eq!(rig.clocks(), [55, 40]);
    assert_eq!(rig.table.deadline(), Some(rig.now + Duration::from_secs(40)));
}

#[test]
fn a_move_after_the_flag_loses_even_before_the_tick() {
    let mut rig = Rig::new("kalah", "1+0");
    let late = rig.now + Duration::from_secs(60);
    assert_eq!(rig.table.play(SOUTH, "1", None, late), Err(Denied::GameOver));
    assert_eq!(rig.result(), Some((vec![1], Reason::Timeout)));
}

#[test]
fn a_move_just_before_the_flag_stands() {
    let mut rig = Rig::new("kalah", "1+0");
    rig.now += Duration::from_millis(59_999);
    rig.play(SOUTH, "1");
    rig.pass(59);
    assert_eq!(rig.result(), None);
}

#[test]
fn two_flags_at_once_are_a_draw() {
    let mut rig = Rig::new("nimmt", "1+0");
    rig.pass(60);
    assert_eq!(rig.result(), Some((vec![], Reason::Timeout)));
}

#[test]
fn a_slow_disk_is_charged_to_nobody() {
    let mut rig = Rig::new("kalah", "1+0");
    rig.table.play(SOUTH, "1", None, rig.now).unwrap();
    rig.now += Duration::from_secs(9);
    rig.settle();
    assert_eq!(rig.clocks(), [60, 60]);
}

#[test]
fn a_failed_write_takes_the_move_back_and_stops_time() {
    let mut rig = Rig::new("kalah", "1+5");
    rig.pass(10);
    rig.table.depart(NORTH, rig.now);
    let ask = rig.table.ask(SOUTH);
    rig.table.play(SOUTH, "1", ask, rig.now).unwrap();
    rig.table.save_failed(rig.now);
    let told: Vec<_> = rig.table.take_notices().collect();
    assert!(!has(&told, |kind| matches!(kind, NoticeKind::State(_))));
    assert!(has(&told, |kind| matches!(kind, NoticeKind::Storage { working: false })));

    rig.now += Duration::from_secs(1000);
    assert_eq!(
        (rig.clocks(), rig.table.deadline(), rig.table.ask(SOUTH)),
        (vec![50, 60], None, ask)
    );
    rig.table.probe_storage(rig.now);
    assert!(has(&rig.settle(), |kind| matches!(kind, NoticeKind::Storage { working: true })));
    rig.pass(29);
    assert_eq!((rig.clocks(), rig.result()), (vec![21, 60], None));
}

#[test]
fn the_grace_runs_out_unless_the_player_is_back() {
    let mut rig = Rig::new("kalah", "");
    rig.table.depart(SOUTH, rig.now);
    rig.pass(29);
    rig.table.arrive(SOUTH, rig.now);
    rig.pass(100);
    assert_eq!(rig.result(), None);
    rig.table.depart(SOUTH, rig.now);
    rig.pass(30);
    assert_eq!(rig.result(), Some((vec![1], Reason::Abandoned)));
}

#[test]
fn after_a_restart_a_clock_waits_for_its_owner() {
    let mut rig = Rig::new("kalah", "1+0");
    rig.pass(10);
    rig.play(SOUTH, "1");
    rig.pass(5);
    rig.table.adjourn(rig.now);
    let mut back = rig.restored(rig.table.log().to_vec());
    back.table.arrive(SOUTH, back.now);
    back.pass(20);
    assert_eq!((back.clocks(), back.table.ask(NORTH)), (vec![50, 55], rig.table.ask(NORTH)));
    back.table.arrive(NORTH, back.now);
    back.pass(20);
    assert_eq!((back.clocks(), back.result()), (vec![50, 35], None));
}

#[test]
fn an_undo_goes_back_to_the_asker_and_never_reuses_an_ask() {
    let mut rig = Rig::new("kalah", "");
    let (start, first_ask) = (rig.table.view(None).key(), rig.table.ask(SOUTH));
    rig.play(SOUTH, "1");
    rig.play(NORTH, "1");
    rig.offer(SOUTH, OfferKind::Undo);
    assert_ne!(rig.table.view(None).key(), start);
    rig.offer(NORTH, OfferKind::Undo);
    assert_eq!(rig.table.view(None).key(), start);
    assert_eq!(rig.table.play(SOUTH, "1", first_ask, rig.now), Err(Denied::StaleMove));
    rig.play(SOUTH, "2");
    assert_eq!(record_of(rig.table.header(), rig.table.log()).words, ["2"]);
    assert_eq!(rig.restored(rig.table.log().to_vec()).table.ask(NORTH), rig.table.ask(NORTH));
}

#[test]
fn a_move_makes_an_offer_lapse() {
    let mut rig = Rig::new("kalah", "");
    rig.offer(NORTH, OfferKind::Draw);
    let told = rig.play(SOUTH, "1");
    assert!(has(&told, |kind| matches!(
        kind,
        NoticeKind::Offer { status: OfferStatus::Lapsed, .. }
    )));
    rig.offer(SOUTH, OfferKind::Draw);
    assert_eq!(rig.result(), None);
    rig.offer(NORTH, OfferKind::Draw);
    assert_eq!(rig.result(), Some((vec![], Reason::Agreed)));
}

#[test]
fn a_rematch_rotates_the_seats_and_carries_the_score() {
    let mut rig = Rig::new("kalah", "");
    rig.table.resign(SOUTH, rig.now).unwrap();
    rig.offer(SOUTH, OfferKind::Rematch);
    assert!(!rig.table.take_rematch());
    rig.offer(NORTH, OfferKind::Rematch);
    assert!(rig.table.take_rematch());
    let next = rig.table.rematch(rig.table.header().id, Serial(2));
    let players: Vec<_> = next.players.iter().map(|p| (p.name.as_str(), p.wins)).collect();
    assert_eq!(players, [("Guest1", 1), ("Guest0", 0)]);
    assert_eq!(rig.table.header().rotated(NORTH), SOUTH);
}

#[test]
fn a_seat_with_a_stand_in_cannot_win() {
    let finish = |rig: &mut Rig| {
        while let Some(seat) = rig.table.to_move().first() {
            let word = rig.table.view(Some(seat)).legal(seat).next().unwrap();
            rig.table.play_bot(seat, &word, rig.table.ask(seat).unwrap(), rig.now).unwrap();
        }
        rig.result().unwrap().0
    };
    let winner = seat(finish(&mut Rig::new("nimmt:players=3,deals=1", ""))[0]);
    let mut rig = Rig::new("nimmt:players=3,deals=1", "");
    rig.table.resign(winner, rig.now).unwrap();
    assert_eq!(rig.table.bot_turns(rig.now).map(|turn| turn.seat).collect::<Vec<_>>(), [winner]);
    assert_eq!(rig.table.play(winner, "1", None, rig.now), Err(Denied::Forfeited));
    let winners = finish(&mut rig);
    assert!(!winners.is_empty() && !winners.contains(&winner.index()));
}

#[test]
fn a_secret_card_is_prompted_for_once() {
    let mut rig = Rig::new("nimmt:players=3", "");
    let ask = rig.table.ask(NORTH);
    let told = rig.play_any(SOUTH);
    assert!(told.iter().filter_map(Notice::state).all(|state| !state.prompt));
    assert_eq!(rig.table.ask(NORTH), ask);
    assert!(matches!(rig.table.play(SOUTH, "1", None, rig.now), Err(Denied::AlreadyChosen(_))));
}

#[test]
fn a_hand_changes_no_byte_that_others_get() {
    let dealt = Rig::new("nimmt:players=3", "");
    let Entry::Deal(word) = &dealt.table.log()[0] else { panic!("the log opens with a hand") };
    let all_dealt = format!("{:?}", dealt.table.log()).replace([':', '"'], ".");
    let mut spare = (1..=104).filter(|card| !all_dealt.contains(&format!(".{card}.")));
    let hand: Vec<_> = word.split('.').map(|_| spare.next().unwrap().to_string()).collect();
    let mut other_log = dealt.table.log().to_vec();
    other_log[0] = Entry::Deal(format!("deal:{}", hand.join(".")).into());

    let seen = |log: Vec<Entry>, by_south: bool| {
        let mut rig = dealt.restored(log);
        (0..3).for_each(|index| rig.table.arrive(seat(index), rig.now));
        let mut told = [rig.play_any(SOUTH), rig.play_any(NORTH)].concat();
        for reader in [None, Some(SOUTH), Some(NORTH), Some(seat(2))] {
            told.extend(rig.table.welcome(reader, None, rig.now));
        }
        told.retain(|notice| (notice.reader == Some(SOUTH)) == by_south);
        // The debug form holds all that any renderer could show.
        format!("{}{told:?}", record_of(rig.table.header(), rig.table.log()))
    };
    let log = dealt.table.log().to_vec();
    assert_eq!(seen(log.clone(), false), seen(other_log.clone(), false));
    assert_ne!(seen(log, true), seen(other_log, true));
}
