//! Aborts, serious games, undone time, pestering and stand-ins.

use super::*;

#[test]
fn a_game_can_be_aborted_until_everyone_has_moved() {
    let mut f = Fixture::new("kalah", "");
    f.play(SOUTH, "1");
    for seat in [SOUTH, NORTH] {
        let mut f = f.restored(f.table.log().to_vec());
        f.table.abort(seat, f.now).unwrap();
        assert_eq!(
            f.table.ending().map(|it| (it.winners, it.reason)),
            Some((None, Reason::Aborted))
        );
    }
    f.play(NORTH, "1");
    f.offer(NORTH, OfferKind::Undo);
    f.offer(SOUTH, OfferKind::Undo);
    assert_eq!(f.table.abort(NORTH, f.now), Err(Denied::TooLateToAbort));
}

#[test]
fn a_serious_game_has_no_hint_and_no_undo() {
    let terms = Terms::new("kalah".parse().unwrap(), None);
    let mut f = Fixture::with_terms(Terms { serious: true, ..terms });
    f.play(SOUTH, "3");
    assert_eq!(f.table.check_hint(SOUTH), Err(Denied::Serious));
    assert_eq!(f.table.offer(SOUTH, OfferKind::Undo, f.now), Err(Denied::Serious));
}

#[test]
fn an_undo_takes_the_time_back_too() {
    let mut f = Fixture::new("kalah", "1+10");
    f.advance(4);
    f.play(SOUTH, "1");
    for _ in 0..3 {
        f.advance(7);
        f.play(NORTH, "1");
        f.advance(2);
        f.offer(NORTH, OfferKind::Undo);
        f.offer(SOUTH, OfferKind::Undo);
        assert_eq!(f.clocks(), [66, 60]);
    }
    assert_eq!(f.restored(f.table.log().to_vec()).clocks(), [66, 60]);
}

#[test]
fn after_three_offers_in_vain_one_must_play_between_them_but_may_always_accept() {
    let mut f = Fixture::new("oware", "");
    let offers_taken = |f: &mut Fixture| {
        let offer = |_: &u8| {
            f.table.offer(SOUTH, OfferKind::Draw, f.now).is_ok() && f.table.decline(NORTH).is_ok()
        };
        (0..30).filter(offer).count()
    };
    assert_eq!(offers_taken(&mut f), 3);
    for (seat, allowed) in [(SOUTH, 0), (NORTH, 0), (SOUTH, 0), (NORTH, 1)] {
        f.play_any(seat);
        assert_eq!(offers_taken(&mut f), allowed);
    }
    f.offer(NORTH, OfferKind::Draw);
    f.offer(SOUTH, OfferKind::Draw);
    assert_eq!(f.result(), Some((vec![], Reason::Agreed)));
}

#[test]
fn a_plain_yes_does_not_guess_between_offers() {
    let mut f = Fixture::new("kalah", "");
    f.offer(SOUTH, OfferKind::Pause);
    assert_eq!(f.table.offer_to_accept(SOUTH), Err(Denied::NoOffer));
    assert_eq!(f.table.offer_to_accept(NORTH), Ok(OfferKind::Pause));
    f.offer(SOUTH, OfferKind::Draw);
    assert!(matches!(f.table.offer_to_accept(NORTH), Err(Denied::SeveralOffers(_))));
}

#[test]
fn a_seat_is_taken_back_after_the_grace_but_not_after_resigning() {
    let mut f = Fixture::new("nimmt:players=4", "10+10");
    f.table.resign(SOUTH, f.now).unwrap();
    f.table.depart(SOUTH, f.now);
    f.table.depart(NORTH, f.now);
    f.advance(30);
    let turn = f.table.bot_turns(f.now).find(|turn| turn.seat == NORTH).unwrap();
    [SOUTH, NORTH].into_iter().for_each(|seat| drop(f.arrive(seat)));
    assert_eq!([SOUTH, NORTH].map(|seat| f.table.is_active(seat)), [false, true]);
    let word = f.table.view(Some(NORTH)).legal(NORTH).next().unwrap();
    assert_eq!(f.table.play_bot(NORTH, &word, turn.ask, f.now), Err(Denied::StaleMove));
    f.play(NORTH, &word);
    assert!(f.restored(f.table.log().to_vec()).table.is_active(NORTH));
}
