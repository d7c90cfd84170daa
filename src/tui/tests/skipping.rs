//! States that skip moves, as a slow reader gets them.

use super::*;
use crate::table::record_of;
use crate::tui::app::Game;

/// Plays the first legal move, and returns the spectators' state without delivering it.
fn play_unseen(seated: &mut Seated) -> Value {
    let (table, now) = (&mut seated.table, seated.user.now);
    let seat = table.view(None).to_move().first().unwrap();
    let word = table.view(Some(seat)).legal(seat).next().unwrap();
    table.play(seat, &word, None, now).unwrap();
    table.saved(now);
    detailed(table.take_notices().find(|notice| notice.reader.is_none()).unwrap())
}

fn watch(game: &str) -> Seated {
    let mut seated = Seated::at(game, ANN);
    for notice in seated.table.join_notices(None, None, seated.user.now) {
        seated.user.receive(detailed(notice));
    }
    seated
}

fn game(seated: &Seated) -> &Game {
    seated.user.app.game.as_ref().unwrap()
}

#[test]
fn a_state_after_missed_moves_is_shown_at_once_and_the_next_is_animated() {
    for is_look in [false, true] {
        let mut seated = watch("kalah");
        let [first, _, mut third] = [(); 3].map(|()| play_unseen(&mut seated));
        if is_look {
            third = detailed(seated.table.current_state(None, seated.user.now));
        }
        seated.user.receive(first);
        seated.user.receive(third.clone());
        let animator = &game(&seated).animator;
        assert_eq!(json!(animator.scene), third["layout"]);
        assert!(!animator.is_animating() && animator.highlights.place.is_none());

        let fourth = play_unseen(&mut seated);
        seated.user.receive(fourth);
        assert!(game(&seated).animator.is_animating());
    }
}

#[test]
fn skipped_moves_come_from_one_request_for_the_record() {
    let mut seated = watch("kalah");
    let [_, second, _, fourth] = [(); 4].map(|()| play_unseen(&mut seated));
    seated.user.receive(second);
    seated.user.receive(fourth);
    assert_eq!(seated.user.sent(), [format!("#record record {}", seated.table.header().id)]);
    let text = record_of(seated.table.header(), seated.table.log()).to_string();
    seated.user.receive(json!({"event": "record", "id": "one", "text": text}));
    assert_eq!(Vec::from_iter(game(&seated).log.moves.iter().map(|ply| ply.number)), [1, 2, 3, 4]);
}

#[test]
fn revealed_cards_are_not_listed_for_a_turn_whose_end_was_skipped() {
    let mut seated = watch("nimmt:players=2");
    // Two cards, the choice of a row, and the first card of the next turn.
    let [first, ..] = [(); 4].map(|()| play_unseen(&mut seated));
    let look = detailed(seated.table.current_state(None, seated.user.now));
    let reveal = play_unseen(&mut seated);
    assert_eq!(reveal["steps"][0]["step"], "reveal");
    [first, look, reveal].into_iter().for_each(|state| seated.user.receive(state));
    seated.user.wait(8000);
    assert_eq!(game(&seated).log.moves[0].word, None);
}
