//! What `export` writes, and that it reads back.

use rand::seq::SliceRandom;

use super::*;

fn exported(game: &str, text: &str) -> String {
    let game = game.parse().ok();
    let options = ReadOptions { game: game.as_ref(), ..ReadOptions::default() };
    Chosen::from_bytes(text.as_bytes(), None, options).reading.unwrap().export().unwrap()
}

/// A random game, which may begin in the middle of another and may end early.
fn varied_game(spec: &GameSpec, rng: &mut GameRng) -> Record {
    let most = *[0, 1, 9, 40, 300].choose(rng).unwrap();
    let (mut record, _) = random_game(spec, most, rng, |_, _, _| {});
    if !Game::new(spec).has_secrets() && record.words.len() > 1 && rng.random() {
        let later = record.words.split_off(rng.random_range(1..record.words.len()));
        record.start = serde_json::from_str(record.game().unwrap().position().get()).ok();
        record.words = later;
    }
    let game = record.game().unwrap();
    let early = [
        (Some(Seat::SECOND.into()), Reason::Resigned),
        (Some(Seat::FIRST.into()), Reason::Timeout),
        (Some(Seat::FIRST.into()), Reason::Abandoned),
        (Some(Seats::NONE), Reason::Agreed),
        (None, Reason::Aborted),
    ];
    let early = early.get(rng.random_range(0..7));
    let early = early.map(|&(winners, reason)| Ending { winners, score: game.score(), reason });
    record.ending = game.outcome().map(Ending::from).or(early);
    record.players[0] = "\u{c1}ma \"{#1\" \\".into();
    record.date = Some("2026.12.25".into());
    record
}

#[test]
fn every_game_comes_back_from_its_export_alone_and_in_a_collection() {
    let mut rng = GameRng::seed_from_u64(7);
    let with_notations = [
        "oware",
        "oware:both_rows=on",
        "oware:grand_slam=feeds",
        "oware:grand_slam=loses",
        "toguz",
        "bestemshe",
        "bao",
        "bao-kujifunza",
        "bao-kujifunza:takasia=on",
        "kalah:pits=4,pie=on",
    ];
    let mut specs: Vec<GameSpec> =
        with_notations.repeat(25).iter().flat_map(|it| it.parse()).collect();
    specs.extend([catalogue::games(); 2].concat());
    specs.shuffle(&mut rng);
    let records: Vec<Record> = specs.iter().map(|spec| varied_game(spec, &mut rng)).collect();
    let files: Vec<_> =
        records.iter().map(|it| Reading::from(it.clone()).export().unwrap()).collect();
    let facts = |record: &Record| {
        let start = record.first_position().unwrap().position().to_string();
        (start, Record { start: None, revision: None, ..record.clone() })
    };
    let collection = files.join("\n");
    let texts: Vec<_> = Games::new(collection.as_bytes()).map(Result::unwrap).collect();
    for ((record, file), text) in records.iter().zip(&files).zip(&texts) {
        assert_eq!(text.text.trim(), file.trim());
        let read = read_as("", file).unwrap_or_else(|fault| panic!("{fault}\n{file}"));
        assert_eq!(facts(&read), facts(record), "{file}");
    }
    assert_eq!(texts.len(), records.len());
}

#[test]
fn oware_is_written_as_ogn() {
    let text =
        "[Event \"Cup [\\\"A\\\"]\"]\n[North Kofi]\n[FEN 1-0-0-0-2-4-2-1-2-0-1-0-20-15-N]\n5 6";
    let expected = "[Variant \"Oware Abapa\"]\n[Event \"Cup [\\\"A\\\")\"]\n[Site \"?\"]\n\
                    [Date \"?\"]\n[Round \"?\"]\n[South \"?\"]\n[North \"Kofi\"]\n\
                    [Result \"*\"]\n[FEN \"1-0-0-0-2-4-2-1-2-0-1-0-20-15-N\"]\n\n\
                    1... e 2. F\n";
    assert_eq!(exported("oware", text), expected);
    let won = exported("", "1-0-0-0-2-3-2-1-2-0-0-1-20-16-S moves F");
    assert!(won.contains("[Result \"28-16\"]") && won.ends_with("\n\n1. F+8 28-16\n"), "{won}");
}

#[test]
fn toguz_is_written_as_a_score_sheet() {
    let expected = "[White \"Asel\"]\n[Black \"?\"]\n[Result \"0-1\"]\n[Termination \"resigned\"]\n\n\
                    1. 32 54\n2. 88 23\n3. 45x 13x\n0-1\n";
    let sheet = exported("toguz", "[South Asel]\n3 5 8 2 4 1 0-1");
    assert!(
        sheet.starts_with("[Variant \"Togyzkumalak\"]\n") && sheet.ends_with(expected),
        "{sheet}"
    );
    let fen = "[FEN \"1S,2,t,5S,4/2S,t,6,3S 70 71 N 1\"]";
    assert!(exported("toguz", fen).contains(fen));
}

#[test]
fn bao_is_written_as_donkers_does() {
    let expected = "title: ;\nsouth: Ali, Jr;\nnorth: ;\nplace: ;\nevent: ;\ndate: ;\n\
                    opening: official;\ntime: ;\nwinner: south; resigned\n1: A7R* a6L*;\n2: A5L;\n";
    assert_eq!(exported("bao", "[South \"Ali; Jr\"]\n7R 6L 5L 1-0"), expected);
}

#[test]
fn other_games_keep_our_format_and_their_tournament() {
    let mut record =
        random_game(&"kalah".parse().unwrap(), 9, &mut GameRng::seed_from_u64(8), |_, _, _| {}).0;
    record.event = Some(("Tournament K3X9".into(), 2));
    assert_eq!(exported("", &record.to_string()), record.to_string());
}
