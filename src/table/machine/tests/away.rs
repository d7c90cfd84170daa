//! Pauses, slow games and kept ones.

use super::*;
use crate::table::{Presence, Token};

const DAY: u64 = 86_400;

fn kept(clock: &str) -> Fixture {
    let terms = Terms::new("kalah".parse().unwrap(), clock.parse().ok());
    Fixture::with_terms(Terms { keep: true, ..terms })
}

#[test]
fn a_pause_stops_the_clocks_until_all_are_back_together() {
    let mut f = Fixture::new("kalah", "1+0");
    f.advance(10);
    let ask = f.table.ask(SOUTH);
    f.pause();
    assert_eq!(f.table.play(SOUTH, "1", ask, f.now), Err(Denied::Paused));
    let mut f = f.restored(f.table.log().to_vec());
    f.arrive(NORTH);
    f.advance(DAY);
    f.table.depart(NORTH, f.now);
    f.arrive(SOUTH);
    f.advance(DAY);
    assert_eq!((f.clocks(), f.result(), f.table.is_paused()), (vec![50, 60], None, true));
    let notices = f.arrive(NORTH);
    assert!(notices.iter().any(|notice| notice.state().is_some_and(|state| state.prompt)));
    assert_eq!(f.table.play(SOUTH, "1", ask, f.now), Err(Denied::StaleMove));
    f.advance(5);
    assert_eq!(f.clocks(), [45, 60]);
}

#[test]
fn waiting_needs_a_grace_and_only_the_absent_must_resume() {
    let mut f = Fixture::new("kalah", "");
    assert_eq!(f.table.wait(SOUTH, f.now), Err(Denied::NobodyToWaitFor));
    f.table.depart(NORTH, f.now);
    f.advance(29);
    f.table.wait(SOUTH, f.now).unwrap();
    f.advance(DAY);
    assert!(f.table.is_free_to_leave());
    f.arrive(NORTH);
    assert!(f.table.ask(SOUTH).is_some() && !f.table.is_kept());
}

#[test]
fn a_pause_that_cannot_be_stored_leaves_the_grace_and_an_end_of_one_is_tried_again() {
    let mut f = Fixture::new("kalah", "");
    f.table.depart(NORTH, f.now);
    f.table.wait(SOUTH, f.now).unwrap();
    f.table.save_failed(f.now);
    f.table.probe_storage(f.now);
    assert!(!has(&f.save(), |kind| matches!(kind, NoticeKind::Paused { .. })));
    assert!(f.table.deadline().is_some());

    f.table.wait(SOUTH, f.now).unwrap();
    f.save();
    f.table.arrive(NORTH, f.now);
    f.table.save_failed(f.now);
    assert!(f.table.is_paused());
    f.table.probe_storage(f.now);
    assert!(has(&f.save(), |kind| matches!(kind, NoticeKind::Unpaused)));
}

#[test]
fn a_kept_game_pauses_after_the_grace_only_if_it_has_no_clock() {
    for (clock, result) in [("", None), ("5+0", Some((vec![0], Reason::Abandoned)))] {
        let mut f = kept(clock);
        f.table.depart(NORTH, f.now);
        f.advance(30);
        assert_eq!((f.table.is_paused(), f.result()), (result.is_none(), result));
    }
}

#[test]
fn a_game_with_minutes_does_not_start_without_its_host() {
    let mut f = kept("1+0");
    f.table.start_without(SOUTH.into(), f.now);
    f.advance(DAY);
    assert_eq!((f.clocks(), f.table.is_paused()), (vec![60, 60], true));
}

#[test]
fn pauses_are_limited_and_a_kept_game_is_not_lost_past_the_limit() {
    let mut f = kept("");
    for _ in 0..300 {
        f.table.depart(NORTH, f.now);
        f.advance(30);
        f.arrive(NORTH);
    }
    assert_eq!((f.table.log().len(), f.result()), (400, None));
    assert_eq!(f.table.offer(SOUTH, OfferKind::Pause, f.now), Err(Denied::TooManyPauses(200)));
}

#[test]
fn each_move_of_a_slow_game_has_all_its_days_and_no_grace_runs() {
    let mut f = Fixture::new("kalah", "3d");
    f.table.depart(NORTH, f.now);
    f.advance(2 * DAY);
    f.play(SOUTH, "1");
    f.advance(DAY);
    assert_eq!((f.clocks(), f.result()), (vec![3 * DAY, 2 * DAY], None));
    assert_eq!(f.table.time_to_keep(f.now).as_secs(), 2 * DAY);
}

#[test]
fn the_days_pass_while_a_slow_game_is_stored() {
    let f = Fixture::new("kalah", "3d");
    for (left, result) in [(DAY, None), (0, Some((vec![1], Reason::Timeout)))] {
        let mut f = f.restored(Vec::new());
        f.table.catch_up(Duration::from_secs(left), f.now);
        assert_eq!((f.clocks(), f.result()), (vec![left, 3 * DAY], result));
    }
}

#[test]
fn a_paused_slow_game_goes_on_without_a_meeting_but_only_with_its_mover_there() {
    let mut f = Fixture::new("kalah", "3d");
    f.pause();
    for (visitor, is_paused) in [(SOUTH, true), (NORTH, true), (SOUTH, false)] {
        f = f.restored(f.table.log().to_vec());
        f.arrive(visitor);
        assert_eq!(f.table.is_paused(), is_paused);
    }
}

#[test]
fn a_pause_that_expires_has_no_winner() {
    let mut f = Fixture::new("kalah", "3d");
    f.pause();
    assert_eq!(f.table.time_to_keep(f.now).as_secs(), 90 * DAY);
    f.table.catch_up(Duration::ZERO, f.now);
    assert_eq!(f.result(), Some((vec![], Reason::Abandoned)));
}

#[test]
fn whoever_returns_learns_the_moves_the_offers_and_the_latest_talk() {
    let mut f = Fixture::new("kalah", "3d");
    f.table.depart(NORTH, f.now);
    f.play(SOUTH, "3");
    f.play(SOUTH, "1");
    f.offer(SOUTH, OfferKind::Draw);
    (0..12).for_each(|line| f.table.keep_chat(SOUTH, &line.to_string()));
    let mut f = f.restored(f.table.log().to_vec());
    f.arrive(NORTH);
    let notices = f.table.return_notices(NORTH, Token::parse(&"2".repeat(15)).unwrap(), f.now);
    let NoticeKind::Start { missed: Some(missed), .. } = &notices[0].kind else { panic!() };
    assert_eq!(missed.moves, [(SOUTH, "3".into()), (SOUTH, "1".into())]);
    assert!(has(&notices, |kind| matches!(kind, NoticeKind::Offer { kind: OfferKind::Draw, .. })));
    assert!(has(&notices, |it| matches!(
        it,
        NoticeKind::Presence { presence: Presence::Away, .. }
    )));
    let lines: Vec<_> = f.table.take_chat(NORTH).into_iter().map(|(_, text)| text).collect();
    assert_eq!(lines.join(" "), "2 3 4 5 6 7 8 9 10 11");
    assert_eq!(f.table.take_chat(NORTH), []);
}

#[test]
fn a_returning_player_is_not_told_a_secret_card() {
    let mut f = Fixture::new("nimmt", "3d");
    f.play_any(SOUTH);
    let notices = f.table.return_notices(NORTH, Token::parse(&"2".repeat(15)).unwrap(), f.now);
    assert!(matches!(notices[0].kind, NoticeKind::Start { missed: None, .. }));
}
