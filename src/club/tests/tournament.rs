use std::time::Duration;

use jiff::SignedDuration;

use super::{NOW, finish_round, guest, open, rng, started};
use crate::club::{EndReason, GameResult, PersonId, Refusal, Settings, Status, System, Tournament};
use crate::table::AccountId;

const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);

fn next_round(tournament: &mut Tournament) {
    finish_round(tournament, |_| GameResult::SouthWon);
    tournament.advance(NOW, &mut rng(2));
}

#[test]
fn the_default_number_of_rounds_follows_the_field() {
    let rounds = |system, games, entrants| open(system, games, None, entrants).planned_rounds();
    let swiss = [2, 3, 8, 9, 256].map(|entrants| rounds(System::Swiss, "kalah", entrants));
    assert_eq!(swiss, [1, 2, 3, 4, 8]);
    assert_eq!(rounds(System::Swiss, "kalah/oware/bao/toguz", 8), 4);
    assert_eq!([2, 5, 6].map(|entrants| rounds(System::Robin, "kalah", entrants)), [1, 5, 5]);
}

#[test]
fn it_takes_2_to_256_entrants_with_different_names() {
    assert_eq!(open(System::Swiss, "kalah", None, 1).start(NOW), Err(Refusal::TooFewEntrants));
    let mut tournament = open(System::Swiss, "kalah", None, 255);
    assert_eq!(tournament.enter(None, guest("p 7")), Err(Refusal::NameTaken));
    assert_eq!(tournament.enter(Some(PersonId::MAKER), guest("Maker")), Ok(PersonId::MAKER));
    assert_eq!(tournament.enter(None, guest("Late")), Err(Refusal::Full));
    assert_eq!(tournament.enter(Some(PersonId(7)), guest("P7")), Ok(PersonId(7)));
}

#[test]
fn a_swiss_takes_late_entries_until_more_than_half_its_rounds_have_begun() {
    let mut swiss = started(System::Swiss, "kalah", Some(4), 10);
    for (name, expected) in [("A", Ok(())), ("B", Ok(())), ("C", Err(Refusal::TooLate))] {
        assert_eq!(swiss.enter(None, guest(name)).map(drop), expected);
        next_round(&mut swiss);
    }
    assert_eq!(swiss.boards().len(), 6);
    let mut robin = started(System::Robin, "kalah", None, 4);
    assert_eq!(robin.enter(None, guest("A")), Err(Refusal::TooLate));
}

#[test]
fn a_round_waits_for_every_game_then_for_the_break_and_for_a_release() {
    let settings = open(System::Swiss, "kalah", Some(3), 0).settings().clone();
    let settings = Settings { break_time: Duration::from_secs(60), ..settings };
    let mut tournament = Tournament::new(settings, guest("Maker"), NOW);
    ["A", "B", "C", "D"].iter().for_each(|name| _ = tournament.enter(None, guest(name)).unwrap());
    assert_eq!(tournament.hold(true, NOW), Err(Refusal::NotStarted));
    tournament.start(NOW).unwrap();
    tournament.advance(NOW, &mut rng(1));
    tournament.record(tournament.boards()[0].game.unwrap(), GameResult::Draw, NOW);
    assert_eq!(tournament.deadline(), None);

    finish_round(&mut tournament, |_| GameResult::Draw);
    let minute = SignedDuration::from_secs(60);
    assert_eq!(tournament.next_round_at(), Some(NOW + minute));
    tournament.hold(true, NOW).unwrap();
    tournament.advance(NOW + minute * 9, &mut rng(1));
    assert_eq!((tournament.rounds().len(), tournament.next_round_at()), (1, None));
    tournament.hold(false, NOW + minute * 9).unwrap();
    for (minutes, rounds) in [(9, 1), (10, 2)] {
        tournament.advance(NOW + minute * minutes, &mut rng(1));
        assert_eq!(tournament.rounds().len(), rounds);
    }
}

#[test]
fn a_no_show_is_withdrawn_and_may_come_back_unless_removed() {
    let mut tournament = started(System::Swiss, "kalah", Some(4), 8);
    let first = tournament.boards()[0];
    let absent = tournament.entrants()[first.south].person.clone();
    tournament.record(first.game.unwrap(), GameResult::SouthForfeited, NOW);
    next_round(&mut tournament);
    assert_eq!(tournament.board_of(first.south), None);

    assert_eq!(tournament.enter(Some(absent.id), guest("Other")), Ok(absent.id));
    next_round(&mut tournament);
    assert!(tournament.board_of(first.south).is_some());
    assert_eq!(tournament.remove(&absent.name), Ok(absent.id));
    assert_eq!(tournament.enter(Some(absent.id), guest("Other")), Err(Refusal::Removed));
}

#[test]
fn an_account_is_one_entrant_from_any_device_and_stays_removed() {
    let mut tournament = open(System::Swiss, "kalah", None, 1);
    let ann = || (guest("Ann").0, Some(AccountId(9)));
    tournament.rename(PersonId(1), ann());
    assert_eq!(tournament.enter(None, ann()), Ok(PersonId(1)));
    tournament.remove(&ann().0).unwrap();
    assert_eq!(tournament.enter(None, ann()), Err(Refusal::Removed));
    assert!(tournament.entrants().is_empty());
}

#[test]
fn the_remaining_games_of_a_round_robin_are_forfeits() {
    let mut tournament = started(System::Robin, "kalah", None, 4);
    tournament.withdraw(PersonId(1)).unwrap();
    next_round(&mut tournament);
    let (_, board, _) = tournament.board_of(0).unwrap();
    assert_eq!((board.game, board.result), (None, Some(GameResult::SouthForfeited)));
}

#[test]
fn it_ends_only_after_its_running_games_and_says_why() {
    let ending = |mut tournament: Tournament, now| {
        tournament.advance(now, &mut rng(1));
        assert_eq!(tournament.ending().is_none(), tournament.has_running_games());
        finish_round(&mut tournament, |_| GameResult::Draw);
        tournament.advance(now, &mut rng(1));
        assert_eq!(tournament.status(), Status::Finished);
        assert_eq!(tournament.end(), Err(Refusal::Finished));
        tournament.ending().unwrap()
    };
    assert_eq!(ending(started(System::Swiss, "kalah", Some(1), 4), NOW), EndReason::Complete);
    assert_eq!(ending(started(System::Swiss, "kalah", Some(2), 2), NOW), EndReason::NoPairing);
    assert_eq!(ending(open(System::Swiss, "kalah", None, 4), NOW + WEEK), EndReason::Expired);
    let mut tournament = started(System::Robin, "kalah", None, 3);
    let mut ended = tournament.clone();
    ended.end().unwrap();
    assert_eq!(ending(ended, NOW), EndReason::ByMaker);
    [1, 2].into_iter().for_each(|id| tournament.withdraw(PersonId(id)).unwrap());
    assert_eq!(ending(tournament, NOW), EndReason::TooFewPlayers);
}

#[test]
fn the_stored_form_reads_back_and_a_damaged_one_does_not() {
    let stored = r#"{"settings":{"system":"robin","games":["oware"],"clock":"5+3","rounds":null,
        "break_seconds":1.5,"rated":true},"maker":{"id":0,"name":"Ann","account":4},
        "entrants":[{"person":{"id":2,"name":"Ben","account":null},"is_withdrawn":true,"entered_after":0}],
        "removed":[],"last_person":2,"planned":3,"is_held":true,"is_ending":false,"ending":"by_maker",
        "since":1800000000000}"#;
    let tournament: Tournament = serde_json::from_str(stored).unwrap();
    assert_eq!(tournament.settings().break_time, Duration::from_millis(1500));
    assert_eq!(tournament.person_with(AccountId(4)).unwrap().name.as_str(), "Ann");
    assert_eq!(tournament.restore(super::rounds("0 1 1-0"), NOW), None);
    assert!(serde_json::from_str::<Tournament>(&stored.replace(r#""oware""#, "")).is_err());
}

#[test]
fn a_maker_with_an_account_enters_as_that_account_and_only_once() {
    let (ann, settings) = (
        (guest("Ann").0, Some(AccountId(9))),
        open(System::Swiss, "kalah", None, 0).settings().clone(),
    );
    let mut tournament = Tournament::new(settings, ann.clone(), NOW);
    assert_eq!(tournament.enter(Some(PersonId::MAKER), guest("Guest4")), Ok(PersonId::MAKER));
    tournament.rename(PersonId::MAKER, (guest("Bob").0, Some(AccountId(10))));
    assert_eq!(tournament.enter(None, ann), Ok(PersonId::MAKER));
    let people: Vec<_> = tournament.entrants().iter().map(|entrant| &entrant.person).collect();
    assert_eq!(people, [tournament.maker()]);
}
