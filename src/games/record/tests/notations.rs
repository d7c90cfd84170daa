//! Other programs' ways of writing a game.

use super::*;

const TOGUZ: &str = "3 5 8 2 4 1";
const OWARE: &str = "3 2 6 4 1 5 2 6";
const PLAYOK: &str = "[Site \"PlayOK\"]\n[Result \"0-1\"]\n\n1. 32(10) 54 2. 88 23 3.\n45X 13X";
const ENDGAME: &str = "1-0-0-0-2-3-2-1-2-0-0-1-20-16-S";
/// B6R blocks a2, and north's sowing from a6 stops there.
const TAKASIA: &str = "opening: [ 3 4 1 5 4 2 4 1 | 1 1 7 2 4 0 8 0 | 0 0 0 0 0 1 1 1 | \
                       6 1 0 1 2 2 2 0 | 0 0 | F F | 255 | 0 ];\n1: B6R* a6R**;\n";

/// Files that no flag goes with, each with its game and its moves.
pub(super) const SAMPLES: [(&str, &str, &str); 15] = [
    ("[Site \"PlayOK\"]\n1. 32(10) 54 2. 88 23 3.\n45X 13X 0-1 {zero}", "toguz", TOGUZ),
    ("[Site \"PlayOK\"]\n[Result \"1-0\"]\n\n1-0", "toguz", ""),
    ("1. 32 54\n2. 88 23\n3. 45x 13x", "toguz", TOGUZ),
    ("[P1 \"A\"]\n[Variant \"Togyzqumalaq\"]\n1. c1h2 { [%clk 0:05:00] } e2d1 *", "toguz", "3 5"),
    ("[P1 \"A\"]\n[Variant \"Oware\"]\n1. c1f2 e2a2 *", "oware:both_rows=on", "3 2"),
    ("[FEN \"3,2S,1S,2S/1S,3,2S,3S 20 17 N 50\"]\n50. .. f2d2 *", "oware:both_rows=on", "1"),
    ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves CbFdAeBf", "oware", OWARE),
    ("position startpos moves CbFd\nAeBf", "oware", OWARE),
    ("1-0-0-0-2-3-2-1-2-0-0-1-20-16-N", "oware", ""),
    ("1. 3-6 2-1\n2. 5", "kalah", "3 6 2 1 5"),
    ("Moves: 30-4-1-5-3", "kalah:seeds=3,empty_capture=on", "4 1 5 2 6 4"),
    (
        "3 3 3 3 0 3 3 3 3 0 \nMove: s 0, m 1\nMoves: 10\u{2013}1\nNodes searched: 9",
        "kalah:pits=4,seeds=3,empty_capture=on",
        "2 1 2",
    ),
    ("south: Ali; (guest\n1: 7R* 6L*; 5L is next\n% (so\n2: A5L; 12:30", "bao", "A7R* a6L* A5L"),
    ("1: A7>* a6<*; 2: A5<", "bao", "A7R* a6L* A5L"),
    ("opening: novice;\n1: A7L a5R;", "bao-kujifunza:takasia=on", "A7L a5R"),
];

fn reading(game: &str, text: &str) -> Result<Reading, Broken> {
    let game = game.parse().ok();
    let options =
        ReadOptions { game: game.as_ref(), game_flag: Some("--game"), ..Default::default() };
    Chosen::from_bytes(text.as_bytes(), None, options).reading
}

fn position(game: &str, text: &str) -> serde_json::Value {
    serde_json::from_str(read_as(game, text).unwrap().game().unwrap().position().get()).unwrap()
}

#[test]
fn the_notation_tells_the_game() {
    for (text, game, expected) in SAMPLES {
        for text in [text.to_owned(), text.to_uppercase(), text.replace(' ', "\u{a0}")] {
            let record = read_as("", &text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
            assert_eq!(
                [record.spec.to_string(), record.words.join(" ")],
                [game, expected],
                "{text}"
            );
        }
    }
}

#[test]
fn moves_that_fit_several_games_ask_for_the_flag() {
    for (text, games) in [
        ("1. 21", "toguz or bestemshe"),
        ("1. C b", "oware, ouri or warri"),
        ("1. 31 26", "oware, ouri or warri"),
    ] {
        let cause = reading("", text).unwrap_err().fault.cause;
        assert!(cause.ends_with(&format!("could be {games}. Name it with --game.")), "{cause}");
    }
}

#[test]
fn numbers_beside_a_move_may_be_totals_or_gains() {
    assert_eq!(moves("oware", "1. 31 26\n2. 65 44\n3. 16 56 (2)\n4. 23 61"), OWARE);
    for last in ["66(10)", "66(0)", "66 (10)", "66 (89)"] {
        assert_eq!(moves("toguz", &format!("76(10) 98 {last}")), "7 9 6");
    }
    // The last move's gain, without the sweep and with it.
    for gain in [8, 11] {
        assert_eq!(moves("oware", &format!("[FEN \"{ENDGAME}\"]\nF+{gain}")), "6");
    }
    assert_eq!(moves("kalah", "3 (4) 6+9"), "3 6");
    assert_eq!(moves("toguz", "76 98 4").split(' ').count(), 3);
}

#[test]
fn a_game_that_goes_wrong_keeps_its_good_moves() {
    for (game, text, good, cause) in [
        ("toguz", "32(12) 54", 0, "move 1, '32', cannot be played. It captures 10 seeds"),
        ("toguz", "32 54x", 1, "written 54."),
        ("oware", "31 26 65 44 16 56 2", 6, "lacks its second digit"),
        ("oware", "31 25", 1, "falls in pit 6"),
        ("oware", "31 26 65 44 16 56 (3)", 5, "leaves 2 in the store"),
        ("oware", "C b F d A e+3", 5, "captures 2 seeds, not 3"),
        ("oware", "C b F A e", 3, "north's turn, and that letter is south's"),
        ("oware", "c1f2 e2b2", 1, "falls in a2"),
        ("oware", "c1f2 b1f1", 1, "north's turn"),
        ("oware", "C b {open", 2, "no '}'"),
        ("oware", "[Result \"26-22\"]\nC b", 2, "cut short: move 3 is missing"),
        ("oware", "[Result \"17-25\"]\nC b F", 3, "cut short: move 4 is missing"),
        ("", PLAYOK, 6, "cut short: move 7 is missing"),
        ("", &format!("{ENDGAME} moves FfA"), 1, "move 3, 'A'"),
        ("oware", &format!("[FEN \"{ENDGAME}\"]\n1. F f"), 1, "The game is over"),
        ("", "1-2", 1, "A hyphen joins the moves of one turn"),
        ("bao", "3-6", 0, "move 1, '3-6'"),
        ("kalah", "Moves: 2-5", 1, "The turn before it is not over"),
        ("kalah", "Moves: 01", 0, "move 1, 'Moves:'"),
        ("kalah", "Moves: 01-2", 1, "The turn is over. In this file pit 1 is written 0"),
        ("kalah", "Moves: 25-10\n3-3", 4, "must stay on that one line"),
        ("", "1: A7>* a6<*; 2: A5< zz; 3: A1<", 3, "move 4, 'zz'"),
        ("", "winner: Juma;\n1: 7R* 6L*;", 2, "south, north or draw"),
        ("", "winner: north;\n1: 7R* 6L*; 1-0", 2, "another result"),
        ("", &format!("takasia: no;\n{TAKASIA}"), 1, "turns takasia off"),
    ] {
        let Broken { fault, good: shown } = reading(game, text).expect_err(text);
        let record = shown.unwrap().record;
        assert!(fault.cause.contains(cause), "{text:?} gave: {fault}");
        assert_eq!((record.words.len(), record.ending), (good, None), "{text}");
    }
}

#[test]
fn a_string_of_moves_may_run_past_the_winning_one() {
    let Reading { record, note, .. } = reading("", &format!("{ENDGAME} moves FfE")).unwrap();
    assert_eq!(record.words, ["6"]);
    assert_eq!(record.ending.unwrap().score[..], [31, 17]);
    assert!(note.unwrap().contains("(2 moves) is left out"));
}

#[test]
fn hyphens_join_a_turn_unless_they_give_the_score() {
    let read = |text| read_as("kalah", text).map(|it| (it.words.len(), it.ending.is_some()));
    assert_eq!(read("3-6"), Ok((2, false)));
    assert_eq!(read("3-6 2-1 2-1"), Ok((4, true)));
    assert_eq!(read("3 6 1-1"), Ok((2, true)));
    let both = r#"[Position "4-4-4-4-4-4-4-4-4-4-4-4-3-6-S"]"#;
    assert_refused("kalah", &format!("{both}\n3-6"), 2, "the score or two moves");
}

#[test]
fn playstrategy_positions_and_endings_are_read() {
    let fen = "[Variant \"Togyzqumalaq\"]\n[FEN \"1S,2,t,5S,4/2S,t,6,3S 70 71 N 9\"]\n";
    let expected = serde_json::json!({
        "south": [2, 0, 0, 0, 0, 0, 0, 0, 3], "north": [0, 0, 0, 0, 5, 0, 0, 0, 1],
        "stores": [70, 71], "turn": "north", "tuzdyk": [6, 2],
    });
    assert_eq!(position("", fen), expected);
    for (result, termination, reason) in
        [("0-1", "Time forfeit", Reason::Timeout), ("*", "Abandoned", Reason::Aborted)]
    {
        let tags = format!("[P1 Ann]\n[P2 Ben]\n[Result {result}]\n[Termination {termination}]");
        let record = read_as("oware", &format!("{tags}\n{result}")).unwrap();
        assert_eq!(record.players, ["Ann", "Ben"]);
        assert_eq!(record.ending.unwrap().reason, reason);
    }
}

#[test]
fn bao_headers_give_the_players_the_start_and_the_winner() {
    for winner in ["North", "juma"] {
        let text = format!("South: Ali {{;\nnorth: Juma;\n1: 7R* 6L*;\nwinner: {winner};");
        let record = read_as("", &text).unwrap();
        assert_eq!(record.players, ["Ali {", "Juma"]);
        assert_eq!(record.ending.unwrap().winners, Some(Seat::SECOND.into()));
    }
    assert_eq!(
        position("", TAKASIA)["north"]["front"],
        serde_json::json!([1, 9, 0, 4, 2, 0, 2, 2])
    );
    assert_eq!(read_as("", "opening: official;").unwrap().start, None);
    assert_eq!(position("bao", "opening: novice;")["stores"], serde_json::json!([0, 0]));
    assert_eq!(moves("", "takasia: no;\n1: A7R>* a6L*;"), "A7R* a6L*");
    assert_refused("", "opening: [ 1 2 ];", 1, "It takes official, novice");
    // In another game's file, such lines are only its title.
    assert_eq!(moves("", "Opening: the long one\nTime: 10:30\n1. 3 6"), "3 6");
}

#[test]
fn without_headers_a_semicolon_may_also_part_bao_moves() {
    for text in ["1. 7R; 6L\n2. 5L; 0-1", "1: 7R; 6L {good}\n2: 5L; 0-1", "1: 7R 6L; ok\n2: 5L 0-1"]
    {
        let record = read_as("bao", text).unwrap();
        assert_eq!((record.words.len(), record.ending.is_some()), (3, true), "{text}");
    }
    assert_refused("bao", "1. 7R; 9L", 1, "move 2, '9L'");
}

#[test]
fn a_plus_among_arrows_goes_on_from_the_house() {
    let mut rng = GameRng::seed_from_u64(6);
    let games = (0..20).map(|_| random_game(&"bao".parse().unwrap(), 30, &mut rng, |_, _, _| {}).0);
    let mut safaris = 0;
    for record in games {
        let round = |(n, pair): (u32, &[SmolStr])| format!("{n}: {}; ", pair.join(" "));
        let log: String = (1..).zip(record.words.chunks(2)).map(round).collect();
        safaris += log.matches('>').count();
        let log = log.replace('>', "+").replace('L', "<").replace('R', ">");
        assert_eq!(read_as("bao", &log).unwrap().words, record.words, "{log}");
    }
    assert!(safaris > 0);
}
