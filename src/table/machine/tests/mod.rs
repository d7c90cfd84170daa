//! The table on a fake clock.

mod away;
mod club;
mod fair_play;
mod properties;

use super::*;
use crate::games::testing::seat;
use crate::table::{GameId, Millis, OfferKind, OfferStatus, Player, Serial, Terms, record_of};

const SOUTH: Seat = Seat::FIRST;
const NORTH: Seat = Seat::SECOND;
const CONFIG: TableConfig = TableConfig { grace: Duration::from_secs(30), seed: [7; 32] };

/// A table whose every change is stored at once.
struct Fixture {
    table: Table,
    now: Instant,
}

impl Fixture {
    fn new(game: &str, clock: &str) -> Self {
        Self::with_terms(Terms::new(game.parse().unwrap(), clock.parse().ok()))
    }

    fn with_terms(terms: Terms) -> Self {
        let players =
            (0..terms.spec.seats() as u64).map(|n| Player::person(Name::guest(n))).collect();
        let id = GameId::parse("222222222222").unwrap();
        let header = Header::new(id, Serial(1), terms, players);
        let now = Instant::now();
        let mut f = Self { table: Table::new(header, CONFIG, now), now };
        f.save();
        f
    }

    /// The same game from a log, a day later, with nobody back yet.
    fn restored(&self, log: Vec<Entry>) -> Self {
        let now = self.now + Duration::from_secs(86_400);
        let (header, pending) = ((**self.table.header()).clone(), self.table.pending().clone());
        Self { table: Table::restore(header, log, pending, CONFIG, now).unwrap(), now }
    }

    fn arrive(&mut self, seat: Seat) -> Vec<Notice> {
        self.table.arrive(seat, self.now);
        self.save()
    }

    fn pause(&mut self) {
        for seat in self.table.header().seats().iter() {
            self.offer(seat, OfferKind::Pause);
        }
    }

    fn save(&mut self) -> Vec<Notice> {
        self.table.saved(self.now);
        self.table.take_notices().collect()
    }

    fn advance(&mut self, seconds: u64) -> Vec<Notice> {
        self.now += Duration::from_secs(seconds);
        self.table.tick(self.now);
        self.save()
    }

    fn play(&mut self, seat: Seat, word: &str) -> Vec<Notice> {
        self.table.play(seat, word, None, self.now).unwrap();
        self.save()
    }

    fn play_any(&mut self, seat: Seat) -> Vec<Notice> {
        let word = self.table.view(Some(seat)).legal(seat).next().unwrap();
        self.play(seat, &word)
    }

    fn offer(&mut self, seat: Seat, kind: OfferKind) -> Vec<Notice> {
        self.table.offer(seat, kind, self.now).unwrap();
        self.save()
    }

    fn clocks(&self) -> Vec<u64> {
        let look = self.table.current_state(None, self.now);
        let seconds = |&left: &Millis| Duration::from(left).as_secs();
        look.state().unwrap().clocks.iter().flatten().map(seconds).collect()
    }

    fn result(&self) -> Option<(Vec<usize>, Reason)> {
        let ending = self.table.ending()?;
        Some((ending.winners?.iter().map(Seat::index).collect(), ending.reason))
    }
}

fn has(notices: &[Notice], test: impl Fn(&NoticeKind) -> bool) -> bool {
    notices.iter().any(|notice| test(&notice.kind))
}

#[test]
fn only_the_mover_is_charged_and_gets_the_increment() {
    let mut f = Fixture::new("kalah", "1+5");
    f.advance(10);
    f.play(SOUTH, "1");
    f.advance(20);
    assert_eq!(f.clocks(), [55, 40]);
    assert_eq!(f.table.deadline(), Some(f.now + Duration::from_secs(40)));
}

#[test]
fn a_move_after_the_timeout_loses_even_before_the_tick() {
    let mut f = Fixture::new("kalah", "1+0");
    let late = f.now + Duration::from_secs(60);
    assert_eq!(f.table.play(SOUTH, "1", None, late), Err(Denied::GameOver));
    assert_eq!(f.result(), Some((vec![1], Reason::Timeout)));
}

#[test]
fn a_move_just_before_the_timeout_counts() {
    let mut f = Fixture::new("kalah", "1+0");
    f.now += Duration::from_millis(59_999);
    f.play(SOUTH, "1");
    f.advance(59);
    assert_eq!(f.result(), None);
}

#[test]
fn two_timeouts_at_once_are_a_draw() {
    let mut f = Fixture::new("nimmt", "1+0");
    f.advance(60);
    assert_eq!(f.result(), Some((vec![], Reason::Timeout)));
}

#[test]
fn a_slow_disk_is_charged_to_nobody() {
    let mut f = Fixture::new("kalah", "1+0");
    f.table.play(SOUTH, "1", None, f.now).unwrap();
    f.now += Duration::from_secs(9);
    f.save();
    assert_eq!(f.clocks(), [60, 60]);
}

#[test]
fn a_slow_disk_shortens_no_grace() {
    let mut f = Fixture::new("kalah", "");
    f.table.depart(NORTH, f.now);
    f.advance(10);
    f.table.play(SOUTH, "1", None, f.now).unwrap();
    f.now += Duration::from_secs(60);
    f.save();
    assert_eq!(f.table.deadline(), Some(f.now + Duration::from_secs(20)));
}

#[test]
fn putting_a_game_away_again_and_again_does_not_grow_its_log() {
    let mut f = Fixture::new("kalah", "1+0");
    f.play(SOUTH, "1");
    for seconds_used in 1..=10 {
        f = f.restored(f.table.log().to_vec());
        f.table.arrive(NORTH, f.now);
        f.advance(1);
        f.table.log_running_clocks(f.now);
        assert_eq!(f.table.unsaved().0, 1);
        f.save();
        assert_eq!((f.table.log().len(), f.clocks()), (2, vec![60, 60 - seconds_used]));
    }
}

#[test]
fn a_failed_write_takes_the_move_back_and_stops_time() {
    let mut f = Fixture::new("kalah", "1+5");
    f.advance(10);
    f.table.depart(NORTH, f.now);
    let ask = f.table.ask(SOUTH);
    f.table.play(SOUTH, "1", ask, f.now).unwrap();
    f.table.save_failed(f.now);
    let notices: Vec<_> = f.table.take_notices().collect();
    assert!(!has(&notices, |kind| matches!(kind, NoticeKind::State(_))));
    assert!(has(&notices, |kind| matches!(kind, NoticeKind::Storage { working: false })));

    f.now += Duration::from_secs(1000);
    assert_eq!((f.clocks(), f.table.deadline(), f.table.ask(SOUTH)), (vec![50, 60], None, ask));
    f.table.probe_storage(f.now);
    assert!(has(&f.save(), |kind| matches!(kind, NoticeKind::Storage { working: true })));
    f.advance(29);
    assert_eq!((f.clocks(), f.result()), (vec![21, 60], None));
}

#[test]
fn the_grace_runs_out_unless_the_player_is_back() {
    let mut f = Fixture::new("kalah", "");
    f.table.depart(SOUTH, f.now);
    f.advance(29);
    f.table.arrive(SOUTH, f.now);
    f.advance(100);
    assert_eq!(f.result(), None);
    f.table.depart(SOUTH, f.now);
    f.advance(30);
    assert_eq!(f.result(), Some((vec![1], Reason::Abandoned)));
}

#[test]
fn after_a_restart_a_clock_waits_for_its_owner() {
    let mut f = Fixture::new("kalah", "1+0");
    f.advance(10);
    f.play(SOUTH, "1");
    f.advance(5);
    f.table.log_running_clocks(f.now);
    let mut back = f.restored(f.table.log().to_vec());
    back.table.arrive(SOUTH, back.now);
    back.advance(20);
    assert_eq!((back.clocks(), back.table.ask(NORTH)), (vec![50, 55], f.table.ask(NORTH)));
    back.table.arrive(NORTH, back.now);
    back.advance(20);
    assert_eq!((back.clocks(), back.result()), (vec![50, 35], None));
}

#[test]
fn an_undo_goes_back_to_the_asker_and_never_reuses_an_ask() {
    let mut f = Fixture::new("kalah", "");
    let (start, first_ask) = (f.table.view(None).key(), f.table.ask(SOUTH));
    f.play(SOUTH, "1");
    f.play(NORTH, "1");
    f.offer(SOUTH, OfferKind::Undo);
    assert_ne!(f.table.view(None).key(), start);
    f.offer(NORTH, OfferKind::Undo);
    assert_eq!(f.table.view(None).key(), start);
    assert_eq!(f.table.play(SOUTH, "1", first_ask, f.now), Err(Denied::StaleMove));
    f.play(SOUTH, "2");
    assert_eq!(record_of(f.table.header(), f.table.log()).words, ["2"]);
    assert_eq!(f.restored(f.table.log().to_vec()).table.ask(NORTH), f.table.ask(NORTH));
}

#[test]
fn a_move_makes_an_offer_lapse() {
    let mut f = Fixture::new("kalah", "");
    f.offer(NORTH, OfferKind::Draw);
    let notices = f.play(SOUTH, "1");
    assert!(has(&notices, |kind| matches!(
        kind,
        NoticeKind::Offer { status: OfferStatus::Lapsed, .. }
    )));
    f.offer(SOUTH, OfferKind::Draw);
    assert_eq!(f.result(), None);
    f.offer(NORTH, OfferKind::Draw);
    assert_eq!(f.result(), Some((vec![], Reason::Agreed)));
}

#[test]
fn a_rematch_rotates_the_seats_and_carries_the_score() {
    let mut f = Fixture::new("kalah", "");
    f.table.resign(SOUTH, f.now).unwrap();
    f.offer(SOUTH, OfferKind::Rematch);
    assert!(!f.table.take_rematch());
    f.offer(NORTH, OfferKind::Rematch);
    assert!(f.table.take_rematch());
    let next = f.table.rematch(f.table.header().id, Serial(2));
    let players: Vec<_> = next.players.iter().map(|p| (p.name.as_str(), p.wins)).collect();
    assert_eq!(players, [("Guest1", 1), ("Guest0", 0)]);
    assert_eq!(f.table.header().rotated(NORTH), SOUTH);
}

#[test]
fn a_seat_with_a_stand_in_cannot_win() {
    let finish = |f: &mut Fixture| {
        while let Some(seat) = f.table.to_move().first() {
            let word = f.table.view(Some(seat)).legal(seat).next().unwrap();
            f.table.play_bot(seat, &word, f.table.ask(seat).unwrap(), f.now).unwrap();
        }
        f.result().unwrap().0
    };
    let winner = seat(finish(&mut Fixture::new("nimmt:players=3,deals=1", ""))[0]);
    let mut f = Fixture::new("nimmt:players=3,deals=1", "");
    f.table.resign(winner, f.now).unwrap();
    assert_eq!(f.table.bot_turns(f.now).map(|turn| turn.seat).collect::<Vec<_>>(), [winner]);
    assert_eq!(f.table.play(winner, "1", None, f.now), Err(Denied::Forfeited));
    let winners = finish(&mut f);
    assert!(!winners.is_empty() && !winners.contains(&winner.index()));
}

#[test]
fn a_secret_card_is_prompted_for_once() {
    let mut f = Fixture::new("nimmt:players=3", "");
    let ask = f.table.ask(NORTH);
    let notices = f.play_any(SOUTH);
    assert!(notices.iter().filter_map(Notice::state).all(|state| !state.prompt));
    assert_eq!(f.table.ask(NORTH), ask);
    assert!(matches!(f.table.play(SOUTH, "1", None, f.now), Err(Denied::AlreadyChosen(_))));
}

#[test]
fn a_hand_changes_no_byte_that_others_get() {
    let dealt = Fixture::new("nimmt:players=3", "");
    let Entry::Deal(word) = &dealt.table.log()[0] else { panic!("the log opens with a hand") };
    let all_dealt = format!("{:?}", dealt.table.log()).replace([':', '"'], ".");
    let mut spare = (1..=104).filter(|card| !all_dealt.contains(&format!(".{card}.")));
    let hand: Vec<_> = word.split('.').map(|_| spare.next().unwrap().to_string()).collect();
    let mut other_log = dealt.table.log().to_vec();
    other_log[0] = Entry::Deal(format!("deal:{}", hand.join(".")).into());

    let seen = |log: Vec<Entry>, by_south: bool| {
        let mut f = dealt.restored(log);
        (0..3).for_each(|index| f.table.arrive(seat(index), f.now));
        let mut notices = [f.play_any(SOUTH), f.play_any(NORTH)].concat();
        for reader in [None, Some(SOUTH), Some(NORTH), Some(seat(2))] {
            notices.extend(f.table.join_notices(reader, None, f.now));
        }
        notices.retain(|notice| (notice.reader == Some(SOUTH)) == by_south);
        // The debug form holds all that any renderer could show.
        format!("{}{notices:?}", record_of(f.table.header(), f.table.log()))
    };
    let log = dealt.table.log().to_vec();
    assert_eq!(seen(log.clone(), false), seen(other_log.clone(), false));
    assert_ne!(seen(log, true), seen(other_log, true));
}
