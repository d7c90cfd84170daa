use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::state::{Phase, Settings};
use super::{Card, Cards, Nimmt, Rows};
use crate::games::testing::{seat, start};
use crate::games::{GameRng, Rules, Seat, SeatNames, Seats, Story};

const NAMES: [&str; 5] = ["Ana", "Ben", "Cy", "Di", "Ed"];
const ROWS: [&[u8]; 4] = [&[7, 18], &[22, 30, 31, 34, 38], &[55, 60], &[71, 77, 80, 86]];

fn card(number: u8) -> Card {
    Card::new(number).unwrap()
}

/// A match to 66 with these rows, as late in its first deal as the hands imply.
fn table(rows: [&[u8]; 4], hands: &[&[u8]]) -> Nimmt {
    let settings = Settings { players: hands.len(), deck_size: 104, deals: None, limit: Some(66) };
    let mut game = Nimmt::new(settings);
    let mut laid = Rows::new(rows.map(|row| card(row[0])));
    for (index, row) in rows.iter().enumerate() {
        for &number in &row[1..] {
            laid.put(card(number), index);
        }
    }
    for (secrets, hand) in game.secrets.iter_mut().zip(hands) {
        secrets.hand = hand.iter().copied().map(card).collect();
    }
    game.rows = Some(laid);
    game.turns = Nimmt::HAND_SIZE - hands[0].len();
    game.phase = Phase::Choosing(game.seats());
    game
}

/// Plays each word for the first seat that is due, and returns the last story.
fn play(game: &mut Nimmt, words: &[&str]) -> Box<dyn Story> {
    let stories = words.iter().map(|word| {
        let seat = game.to_move().first().unwrap();
        game.play(seat, &game.parse(seat, word).unwrap())
    });
    stories.collect::<Vec<_>>().pop().unwrap()
}

fn position(game: &dyn Rules) -> Value {
    serde_json::from_str(game.position().get()).unwrap()
}

fn tell(story: &dyn Story, reader: Option<Seat>) -> String {
    story.tell(&SeatNames { reader, by_seat: &NAMES })
}

fn worked_turn() -> Nimmt {
    let mut game = table(ROWS, &[&[3, 4], &[21, 23], &[40, 41], &[90, 91], &[93, 94]]);
    play(&mut game, &["3", "21", "40", "90", "93"]);
    game
}

/// Plays at random to the end, calling `check` before each move.
fn play_out(spec: &str, mut check: impl FnMut(&Nimmt)) -> Nimmt {
    let mut rng = GameRng::seed_from_u64(6);
    let mut game = start(spec);
    while game.outcome().is_none() {
        while let Some(word) = game.draw(&mut rng) {
            assert!(word.len() <= 60 && game.to_move().is_empty());
            game.deal(&word).unwrap();
        }
        check(game.downcast().unwrap());
        let seat = game.to_move().first().unwrap();
        game.apply(seat, *game.moves(seat).choose(&mut rng).unwrap());
    }
    game.downcast::<Nimmt>().unwrap().clone()
}

#[test]
fn the_deck_has_171_heads() {
    let heads = [55, 100, 5, 10, 11, 99, 101, 104].map(|number| card(number).heads());
    assert_eq!(heads, [7, 3, 2, 3, 5, 5, 1, 1]);
    assert_eq!(Cards::up_to(104).iter().map(Card::heads).sum::<u8>(), 171);
}

#[test]
fn a_turn_is_settled_from_the_lowest_card() {
    let mut game = worked_turn();
    let story = play(&mut game, &["row1"]);
    assert_eq!(position(&game)["rows"], json!([[3, 21], [40], [55, 60], [93]]));
    assert_eq!(game.heads(), [2, 0, 11, 0, 13]);
    assert_eq!(
        tell(&*story, Some(seat(1))),
        "Ana took row 1 for 2 heads and started it with 3.\n\
         You put 21 on row 1.\n\
         Cy put 40 sixth on row 2 and took the row for 11 heads.\n\
         Di put 90 on row 4.\n\
         Ed put 93 sixth on row 4 and took the row for 13 heads."
    );
}

#[test]
fn later_cards_wait_for_the_choice_of_any_row() {
    let mut game = worked_turn();
    assert_eq!((game.to_move(), game.moves(seat(0)).len()), (seat(0).into(), 4));
    assert_eq!(position(&game)["rows"], json!(ROWS));
    assert_eq!(position(&game)["shown"], json!([3, 21, 40, 90, 93]));
    assert!(game.question(seat(0)).is_some() && game.question(seat(1)).is_none());
    play(&mut game, &["row2"]);
    // The rows keep their places, so their ends are no longer sorted.
    assert_eq!(position(&game)["rows"], json!([[7, 18, 21, 40], [3], [55, 60], [93]]));
    assert_eq!(game.heads(), [11, 0, 0, 0, 13]);
}

#[test]
fn a_card_follows_the_nearest_lower_end() {
    let rows = table(ROWS, &[&[1]]).rows().unwrap();
    assert_eq!(rows.target(card(59)), Some(1), "a full row, though 60 is closer");
    assert_eq!(rows.target(card(35)), Some(0), "first cards do not count");
    assert_eq!(rows.target(card(17)), None);
    assert_eq!(rows.target(card(104)), Some(3));
}

#[test]
fn a_fifth_card_is_free() {
    let mut game = table(ROWS, &[&[87, 1], &[61, 2]]);
    play(&mut game, &["87", "61"]);
    assert_eq!(position(&game)["rows"][3], json!([71, 77, 80, 86, 87]));
    assert_eq!(game.heads(), [0, 0]);
}

#[test]
fn only_the_lowest_of_two_low_cards_takes_a_row() {
    let mut game = table(ROWS, &[&[2, 98], &[1, 99]]);
    play(&mut game, &["2", "1"]);
    assert_eq!(game.to_move(), seat(1).into());
    play(&mut game, &["row3"]);
    assert_eq!(position(&game)["rows"][2], json!([1, 2]));
    assert_eq!(game.heads(), [0, 10]);
}

#[test]
fn one_row_can_be_taken_twice_in_a_turn() {
    let mut game = table(ROWS, &[&[39], &[41], &[42], &[43], &[46], &[47]]);
    play(&mut game, &["39", "41", "42", "43", "46", "47"]);
    assert_eq!(game.heads(), [11, 0, 0, 0, 0, 5]);
}

#[test]
fn the_tenth_turn_may_ask_for_a_row() {
    let mut game = table(ROWS, &[&[1], &[61]]);
    let story = play(&mut game, &["1", "61", "row1"]);
    assert!(tell(&*story, None).ends_with("Deal 1 is over. Heads in all: Ana 2 and Ben 0."));
    assert_eq!((game.phase, game.outcome()), (Phase::Dealing(0), None));
    assert_eq!(position(&game)["shown"], json!([1, 61]));
}

#[test]
fn exactly_66_ends_the_match_but_not_the_deal() {
    let mut game = table(ROWS, &[&[39, 41], &[61, 62], &[63, 19]]);
    game.heads = [55, 9, 9][..].into();
    play(&mut game, &["39", "61", "63"]);
    assert_eq!((game.heads()[0], game.outcome()), (66, None));
    play(&mut game, &["41", "62", "19"]);
    assert_eq!(game.outcome().unwrap().winners, Seats::all(3).without(seat(0)));
}

#[test]
fn a_number_of_deals_replaces_the_limit_unless_both_are_given() {
    let fixed = play_out("nimmt:deals=20", |_| {});
    assert!(fixed.deal == 20 && fixed.heads().iter().all(|&heads| heads > 66));
    assert_eq!(play_out("nimmt:deals=20,limit=1", |_| {}).deal, 1);
}

#[test]
fn only_a_fixed_number_of_deals_can_do_without_a_limit() {
    let listed = |name: &str| name.parse::<crate::games::GameSpec>().map(|spec| spec.to_string());
    assert_eq!(listed("nimmt:deals=1,limit=0").unwrap(), "nimmt:deals=1");
    assert!(listed("nimmt:limit=0").is_err());
}

#[test]
fn rows_rise_and_no_head_is_lost() {
    for (spec, deck_heads) in [("players=10,deals=1", 171), ("known_deck=on,deals=1", 38)] {
        play_out(&format!("nimmt:{spec}"), |game| {
            let rows = game.rows().unwrap();
            let mut cards: Vec<Card> = game.unplaced().iter().map(|&(card, _)| card).collect();
            for row in (0..Rows::COUNT).map(|row| rows.cards(row)) {
                assert!((1..=5).contains(&row.len()) && row.is_sorted_by(|a, b| a < b));
                cards.extend(row);
            }
            assert!(cards.iter().all(|&card| game.seen().contains(card)));
            cards.extend(game.secrets.iter().flat_map(|own| own.hand.iter().chain(own.chosen)));
            let in_play: u16 = cards.iter().map(|card| u16::from(card.heads())).sum();
            assert_eq!(in_play + game.heads().iter().sum::<u16>(), deck_heads);
        });
    }
}

#[test]
fn a_view_holds_nothing_of_another_seats_cards() {
    let views = |hand: &[u8], choice: &str| {
        let mut game = table(ROWS, &[hand, &[61, 62]]);
        let before = position(&*game.seen_by(Some(seat(1))));
        let story = play(&mut game, &[choice]);
        assert!(story.is_secret() && story.steps().is_empty());
        assert_eq!(tell(&*story, None), "Ana has chosen.");
        assert_eq!(position(&*game.seen_by(Some(seat(1)))), before);
        assert_eq!(position(&*game.seen_by(Some(seat(0))))["chosen"], json!(hand[0]));
        let refusals = ["1", "2", "98"].map(|word| game.parse(seat(1), word));
        // `Debug` prints every field, so this covers whatever is worked out from a view.
        format!("{:?}", (game.seen_by(Some(seat(1))), game.seen_by(None), story, refusals))
    };
    assert_eq!(views(&[1, 2], "1"), views(&[98, 99], "98"));
}

#[test]
fn refusals_say_what_would_work() {
    let mut game = table(ROWS, &[&[1, 2], &[61, 62]]);
    let refusal = |game: &Nimmt, word| game.parse(seat(0), word).unwrap_err().0;
    assert_eq!(refusal(&game, "61"), "The 61 is not in your hand. Play 1 or 2.");
    assert_eq!(refusal(&game, "105"), "A card is a number from 1 to 104. Play 1 or 2.");
    assert!(refusal(&game, "row1").starts_with("You choose a row only when"));
    play(&mut game, &["1", "61"]);
    assert!(refusal(&game, "row5").starts_with("There are four rows."));
    assert!(refusal(&game, "62").starts_with("Your card is too low"));
    for word in ["row2", "ROW 2", "2"] {
        assert_eq!(game.parse(seat(0), word).unwrap()[..], [Nimmt::row_move(1)]);
    }
}

#[test]
fn a_bad_deal_is_refused() {
    let mut game = start("nimmt:known_deck=on");
    game.deal("deal:1.2.3.4.5.6.7.8.9.10").unwrap();
    for last in ["", ".10", ".11", ".25", ".0", ".x", ".20.21"] {
        assert!(game.deal(&format!("deal:11.12.13.14.15.16.17.18.19{last}")).is_err(), "{last}");
    }
    game.deal("deal:11.12.13.14.15.16.17.18.19.20").unwrap();
    game.deal("deal:24.21.22.23").unwrap();
    assert_eq!(position(&*game)["rows"], json!([[24], [21], [22], [23]]));
    assert!(game.deal("deal:24.21.22.23").is_err());
}
