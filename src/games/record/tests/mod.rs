mod collections;
mod export;
mod notations;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::{Game, GameRng, Reason, Seats, catalogue};

const OGN: &str = "[Variant \"Oware Abapa\"]\n[South \"Am\u{e9}\"]\n[North \"Kofi\"]\n\
                   [Result \"*\"]\n\n1. B e 2. A c\n3. A e 4. E d\n5. D+3 b\n";

fn read_as(game: &str, text: &str) -> Result<Record, Fault> {
    let game = game.parse().ok();
    Record::read(text.as_bytes(), ReadOptions { game: game.as_ref(), ..ReadOptions::default() })
}

#[track_caller]
fn moves(game: &str, text: &str) -> String {
    read_as(game, text).unwrap().words.join(" ")
}

#[track_caller]
fn assert_refused(game: &str, text: &str, line: usize, cause: &str) {
    let error = read_as(game, text).unwrap_err();
    assert!(error.line == Some(line) && error.cause.contains(cause), "{text:?} gave: {error}");
}

/// Plays up to `most` random moves, showing `visit` each before it is made. Seats that move at
/// once do so in any order.
pub(crate) fn random_game(
    spec: &GameSpec,
    most: usize,
    rng: &mut GameRng,
    mut visit: impl FnMut(&Game, Seat, &str),
) -> (Record, Game) {
    let (mut record, mut game) = (Record::new(spec), Game::new(spec));
    for _ in 0..most {
        record.words.extend(game.deal_at_random(rng));
        let seats: Vec<Seat> = game.to_move().iter().collect();
        let Some(&seat) = seats.choose(rng) else { break };
        let word = game.notate(seat, *game.moves(seat).choose(rng).expect("a move"));
        visit(&game, seat, &word);
        record.words.push(game.play(seat, &word).unwrap().word);
    }
    record.ending = game.outcome().map(Ending::from);
    (record, game)
}

#[test]
fn the_file_has_a_fixed_form() {
    let mut record = read_as("kalah:seeds=5", "2 1 3 1 2 5 4 1 6 3 2").unwrap();
    record.revision = Some(1);
    record.players = vec!["A \"B\" \\".into(), "Ben\n".into()];
    let expected = "[Format \"Mancala 1\"]\n[Game \"kalah:seeds=5\"]\n[Revision \"1\"]\n\
                    [South \"A \\\"B\\\" \\\\\"]\n[North \"Ben\"]\n[Result \"*\"]\n\n\
                    1. 2 1 3 1 2 5 4 1 6 3\n11. 2\n";
    assert_eq!(record.to_string(), expected);
}

#[test]
fn every_game_comes_back_from_its_file() {
    let mut rng = GameRng::seed_from_u64(1);
    let others = ["kalah:pits=12,pie=on,random_start=on", "tchouba:pits=40", "nimmt:players=10"];
    let others = others.map(|name| name.parse().unwrap());
    for spec in catalogue::games().iter().chain(&others) {
        for most in [0, 7, 1500] {
            let (record, game) = random_game(spec, most, &mut rng, |_, _, _| {});
            let text = record.to_string();
            assert!(text.lines().all(|line| line.len() <= 80), "{text}");
            let read = read_as("", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(read, record);
            assert_eq!(read.game().unwrap().position().get(), game.position().get());
        }
    }
}

#[test]
fn names_and_endings_come_back_whatever_they_are() {
    let names =
        ["?", "\"]", "a\\", "\u{201d}]", "{", "(", "# x", "1.", "\u{674e}\u{660e}", "[x \"y"];
    let mut rng = GameRng::seed_from_u64(2);
    for (game, most) in [("kalah", 1), ("nimmt", 9), ("nimmt:players=10", 45)] {
        let (mut record, game) = random_game(&game.parse().unwrap(), most, &mut rng, |_, _, _| {});
        let seats = record.players.len();
        record.players = names[..seats].iter().map(|&name| name.into()).collect();
        (record.id, record.clock) = (Some("k3x9".into()), Some("5+3".into()));
        record.date = Some("2026.12.25".into());
        for (winners, reason) in [
            (Some(Seat::SECOND.into()), Reason::Resigned),
            (Some(Seat::FIRST.into()), Reason::Timeout),
            (Some(Seats::all(seats)), Reason::Abandoned),
            (Some(Seats::NONE), Reason::Agreed),
            (None, Reason::Aborted),
        ] {
            record.ending = Some(Ending { winners, score: game.score(), reason });
            assert_eq!(read_as("", &record.to_string()).unwrap(), record);
        }
    }
}

#[test]
fn a_first_position_comes_back() {
    let mut record = Record::new(&"kalah".parse().unwrap());
    let position =
        r#"{"south":[0,0,0,0,1,1],"north":[2,0,0,0,0,0],"stores":[22,22],"turn":"south"}"#;
    record.start = serde_json::from_str(position).ok();
    record.words.push("6".into());
    assert_eq!(read_as("", &record.to_string()).unwrap(), record);
}

#[test]
fn deals_belong_to_the_move_before_them() {
    let (record, _) =
        random_game(&"nimmt".parse().unwrap(), 60, &mut GameRng::seed_from_u64(3), |_, _, _| {});
    let replay = record.replay().unwrap();
    assert_eq!(replay.game().to_move(), Seats::all(2));
    let games: Vec<Game> = replay.map(|step| step.unwrap().1).collect();
    assert_eq!(games.len(), 60);
    assert!(games.iter().all(|game| !game.to_move().is_empty()));
}

#[test]
fn a_replay_stops_at_a_bad_word() {
    let mut record = Record::new(&"kalah".parse().unwrap());
    record.words = ["3", "3", "4"].map(SmolStr::new).into();
    let steps: Vec<_> = record.replay().unwrap().collect();
    assert_eq!(steps.len(), 2);
    assert!(steps[1].as_ref().unwrap_err().to_string().starts_with("move 2, '3', cannot"));
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    let wide = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{OGN}").encode_utf16().flat_map(unit).collect()
    };
    let expected = read_as("", OGN).unwrap();
    assert_eq!(expected.players, ["Am\u{e9}", "Kofi"]);
    for bytes in [
        OGN.replace('\n', "\r\n").into_bytes(),
        OGN.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{OGN}\u{1a}").into_bytes(),
        OGN.chars().map(|c| c as u8).collect(),
        wide("\u{feff}", u16::to_le_bytes),
        wide("\u{feff}", u16::to_be_bytes),
        wide("", u16::to_le_bytes),
        wide("", u16::to_be_bytes),
    ] {
        assert_eq!(
            Record::read(&bytes, ReadOptions::default()).as_ref(),
            Ok(&expected),
            "{bytes:x?}"
        );
    }
}

#[test]
fn a_wrong_guess_at_the_code_page_changes_no_move_or_result() {
    const OPENING: &str = "1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48";
    // The first is taken for Windows-1252. The last holds the bytes of the second's moves.
    for (encoding, name, moves) in [
        (WINDOWS_1251, "Иван", "36х 1/2"),
        (WINDOWS_1252, "Þór", "36× ½–½"),
        (WINDOWS_1251, "Пётр", "36Ч Ѕ–Ѕ"),
    ] {
        let text =
            format!("[Game toguz]\n[South \"{name}\"]\n[North \"{name}\"]\n{OPENING} {moves}");
        let record = Record::read(&encoding.encode(&text).0, ReadOptions::default()).unwrap();
        assert_eq!(record.words.len(), 10);
        assert_eq!(record.ending.unwrap().winners, Some(crate::games::Seats::NONE));
    }
}

#[test]
fn windows_code_pages_keep_their_names_and_moves() {
    let cyrillic = ["Ася Ben", "Пётр Ben", "Асан Ben", "Ася Пётр", "Айгуль Иван"];
    let western = ["José Ben", "Müller Ben", "José Müller", "Søren Hélène", "Núñez Zoë", "Ann Ben"];
    for (encoding, pairs) in [(WINDOWS_1251, &cyrillic[..]), (WINDOWS_1252, &western)] {
        for (south, north) in pairs.iter().filter_map(|pair| pair.split_once(' ')) {
            for moves in ["1. B e", "1.\u{a0}B e", "1. B 1…e 0–1"] {
                let text =
                    format!("[Game oware]\n[South \"{south}\"]\n[North \"{north}\"]\n{moves}");
                let record =
                    Record::read(&encoding.encode(&text).0, ReadOptions::default()).unwrap();
                assert_eq!(record.players, [south, north]);
                assert_eq!(record.words, ["2", "5"]);
            }
        }
    }
}

#[test]
fn oware_files_read_as_people_type_them() {
    let expected = "2 5 1 3 1 5 5 4 4 2";
    for text in [
        OGN,
        &OGN.to_lowercase(),
        &OGN.to_uppercase(),
        &OGN.replace(' ', "\u{a0}"),
        &OGN.replace('\n', "\n\n  "),
        &OGN.replace(" \"", " \u{201c}").replace("\"]", "\u{201d}]"),
        &format!("1. Club night [draft]\n[Final]\n=====\n{OGN}"),
        "[Game oware] [Event \"?\"]\nBeAcAeEdD+3b",
        "[Game \"Awal\u{e9}\"]\n1.B 1...e 2) A c! {two\n[%clk lines]} 3: A (3. C (d)) e\nE,d;D b *",
        "[Game \"oware\"]\n# one (\nB e A c // two (\nA e $1 E d D b\n6.\n7.",
    ] {
        assert_eq!(moves("", text), expected, "{text}");
    }
}

#[test]
fn a_fen_tag_sets_the_position() {
    let text = "[Variant \"Oware Abapa\"]\n[FEN \"1-2-3-4-5-6-1-1-1-1-1-1-10-11-N\"]\n1... a";
    let game = read_as("", text).unwrap().game().unwrap();
    assert_eq!(game.score()[..], [10, 11]);
    assert_eq!(game.to_move(), Seat::FIRST.into());
}

#[test]
fn toguz_score_sheets_are_read() {
    let expected = "7 9 6 8 1 7 2 7 4 3";
    for text in [
        "1. 76 98\n2. 66 87\n3. 12 76\n4. 25 78\n5. 48 36x",
        "Round 3\n1.76 98+ 2.66(10) 87 3.12 76 4.25 78 5.48 36\u{425}",
        "7968172743",
    ] {
        assert_eq!(moves("toguz", text), expected, "{text}");
    }
    let sheet = b"[White \"Asel\"]\n[Black \"Dana\"]\n\n1. 76 98";
    let record = Record::read(
        sheet,
        ReadOptions { file_name: Some("Round 3.TGK"), ..ReadOptions::default() },
    );
    assert_eq!(record.unwrap().players, ["Asel", "Dana"]);
}

#[test]
fn moves_above_the_first_number_are_not_taken_for_a_title() {
    assert_eq!(moves("kalah", "3 6\n1. 2"), "3 6 2");
    assert_eq!(moves("kalah", "S3 S6\n2"), "3 6 2");
    assert_eq!(moves("kalah", "2026\n1. 2"), "2");
}

#[test]
fn a_comment_may_stand_anywhere_and_hold_anything() {
    let files = [
        "@\n[Game oware]\n[South Ann]\n1. B e",
        "Club night @\n[Game oware]\n[South Ann]\n1. B e",
        "@ [Game oware]\n[South Ann]\n1. B e",
        "[Game oware]\n@\n[South Ann]\n1. B e",
        "[Game oware] @ [South Ann]\n1. B e",
        "[Game oware]\n[South Ann] @\n1. B e",
        "[Game oware]\n[South Ann] @\n@ 1. B e",
        "[Game oware]\n[South Ann]\n@\n1. B\n@\ne\n@",
        "@\n1. B e",
        "Club night\n@ 1. B e",
        "B @\ne",
    ];
    let comments = [
        "{\nA note.\n}",
        "  {  \n\nA note.}",
        "{}",
        "{one} {two}",
        "{one} {\ntwo}",
        "{\n[Game kalah]\n[North Ben]\n}",
        "{ Or:\n1. A a\n3 6\n}",
        "{\n# one (\n-----\n; two }",
        "\u{ff5b}\n1. A a\n\u{ff5d}",
    ];
    for (file, comment) in files.iter().flat_map(|file| comments.map(|comment| (file, comment))) {
        let text = file.replace('@', comment);
        assert_eq!(read_as("oware", &text), read_as("oware", &file.replace('@', "")), "{text}");
        assert_eq!(moves("oware", &text), "2 5", "{text}");
    }
    assert_eq!(moves("kalah", "3 6 {both}\n1. 2"), "3 6 2");
}

#[test]
fn a_brace_in_a_title_a_value_or_a_skipped_line_opens_no_comment() {
    for head in ["Lost :-{", "{", "# {", "[Event \"{\"]", "[Event \"x\"] // {"] {
        assert_eq!(moves("", &format!("{head}\n[Game oware]\n1. B {{good}} e")), "2 5", "{head}");
    }
}

#[test]
fn bao_records_are_read() {
    let short = moves("bao", "south: Omar\n1: 6L* 5L;\n2: 3L 7;");
    assert_eq!(short, moves("bao", "A6L* a5L A3L a7R"));
}

#[test]
fn a_result_alone_gives_the_ending() {
    let ending = |result: &str| {
        let Ending { winners, score, reason } = read_as("oware", result).unwrap().ending?;
        Some((winners?, score.to_vec(), reason))
    };
    assert_eq!(ending("B e *"), None);
    assert_eq!(ending("B e 0\u{2013}1"), Some((Seat::SECOND.into(), vec![0, 0], Reason::Resigned)));
    assert_eq!(ending("B e \u{bd}-\u{bd}"), Some((Seats::NONE, vec![0, 0], Reason::Agreed)));
    assert_eq!(ending("B e 25-17"), Some((Seat::FIRST.into(), vec![25, 17], Reason::Resigned)));
}

#[test]
fn what_is_unclear_is_refused_with_its_line() {
    for (game, text, line, cause) in [
        ("", "[Game \"oware\"]\n[Game \"kalah\"]", 2, "line 1 has 'oware'"),
        ("kalah", "\n[Game \"oware\"]", 2, "kalah was asked for"),
        ("", "[Game \"owarre\"]", 1, "oware"),
        ("", "[Game \"oware\n1. B", 1, "A tag is written"),
        ("", "[Format \"Mancala 2\"]", 1, "reads format 1"),
        ("", "[Game \"oware\"]\n[FEN \"4-4\"]", 2, "not a position"),
        ("", "1. B e\n[Game \"oware\"]", 1, "before the tags"),
        ("", "3 6\n[Game \"kalah\"]", 1, "before the tags"),
        ("", "[Game \"oware\"]\nB e\n[Result \"1-0\"]", 3, "A tag follows the moves"),
        ("", "[Result \"1-0\"]\n3\n0-1", 1, "line 3 ends"),
        ("", "[Result \"1-2-3\"]\n3", 1, "2 numbers"),
        ("", "3 1-0\n4", 2, "follows the result"),
        ("", "3\n{ open\n4", 2, "no '}'"),
        ("", "3\n{\n4", 2, "no '}'"),
        ("", "[Game kalah]\n{\n[South Ann]\n3", 2, "no '}'"),
        ("", "[Game kalah] {\n3", 1, "no '}'"),
        ("", "3 6\n[Game kalah]\n{\nA note.\n}", 1, "before the tags"),
        ("", "3\n( 4", 2, "no ')'"),
        ("", "1. 3\n3. 4\n2. 5", 3, "2 follows 3"),
        ("", "3. 4. 5.", 1, "has no move"),
        ("", "1 3 4\n2 5 6\n3 1 2", 1, "moves or their numbers"),
        ("", "1. 7 9", 1, "kalah was tried. Name it in a first line"),
        ("toguz", "1. 76 98\n2. 67", 2, "move 3, '67'"),
        ("toguz", "7698", 1, "each digit or for each two"),
        ("oware", "BaB", 1, "in 'BaB', move 3"),
        ("kalah:pits=12", "1112", 1, "move 1, '1112'"),
    ] {
        assert_refused(game, text, line, cause);
    }
}

#[test]
fn a_result_that_the_moves_do_not_reach_is_refused() {
    let (record, _) =
        random_game(&"kalah".parse().unwrap(), 500, &mut GameRng::seed_from_u64(4), |_, _, _| {});
    let mut cut = record.clone();
    cut.words.pop();
    cut.revision = Some(999);
    assert_refused("", &cut.to_string(), 6, "stop early. It was played under revision 999");
    let mut edited = record.clone();
    edited.ending.as_mut().unwrap().score[0] += 1;
    assert_refused("", &edited.to_string(), 6, "not this result");
    let south_won = record.ending.unwrap().winners == Some(Seat::FIRST.into());
    let text = format!("{} {}", record.words.join(" "), if south_won { "0-1" } else { "1-0" });
    assert_refused("kalah", &text, 1, "against this result");
}

#[test]
fn empty_binary_and_huge_files_are_refused() {
    let cause = |bytes: &[u8]| Record::read(bytes, ReadOptions::default()).unwrap_err().cause;
    assert!(cause(b"\n\n").contains("no tags and no moves"));
    assert!(cause(b"PK\x03\x04\x14\0\x06\x01\x08\x01").contains("not text"));
    assert!(cause(&vec![b' '; Record::MAX_BYTES + 1]).contains("1 MiB"));
}

#[test]
fn damaged_files_never_panic_or_pass_on_control_characters() {
    const NOISE: &[u8] = b"\x1b\x07\n\r\0\xff\xc3\"\\[]{}().:;+-*#019xAb <>|/,S";
    let mut rng = GameRng::seed_from_u64(5);
    let mut samples = vec![OGN.to_owned()];
    samples.extend(notations::SAMPLES.map(|(text, ..)| text.to_owned()));
    for game in ["kalah", "toguz", "bao", "nimmt:players=3"] {
        samples.push(random_game(&game.parse().unwrap(), 12, &mut rng, |_, _, _| {}).0.to_string());
    }
    for _ in 0..6000 {
        let mut bytes = samples.choose(&mut rng).unwrap().clone().into_bytes();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = *NOISE.choose(&mut rng).unwrap();
        }
        let shown = match Record::read(&bytes, ReadOptions::default()) {
            Ok(record) => record.game().map(|_| record.players.concat()).unwrap(),
            Err(error) => error.to_string(),
        };
        assert!(!shown.contains(char::is_control), "{shown:?}");
    }
}

#[test]
fn nameless_players_who_may_swap_are_not_called_after_a_side() {
    let record =
        Record::read(b"[Game \"kalah:pie=on\"]\n1. 1 swap", ReadOptions::default()).unwrap();
    assert_eq!(record.players, ["Player1", "Player2"]);
    assert_eq!(Record::new(&record.spec).players, record.players);
}
