//! Options, positions, moves, variant files and records.

use rand::SeedableRng;
use serde_json::Value;

use super::checks::{as_utf16, assert_fits, assert_plain};
use crate::cli::variants;
use crate::games::record::{Broken, Games, ReadOptions, Reading, Record};
use crate::games::{Catalogue, Game, GameRng, GameSpec, Played, Seat, SeatNames, Setting, clean};
use crate::text::drawing;

/// A game's name with its options.
pub fn options(bytes: &[u8]) {
    match String::from_utf8_lossy(bytes).parse::<GameSpec>() {
        Ok(spec) => {
            assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
            assert_fits(drawing::rules_page(&spec));
            let mut game = Game::new(&spec);
            deal(&mut game);
            check_game(&game);
        }
        Err(error) => assert_plain(&error.to_string()),
    }
}

/// Lines: a game, a position in JSON or nothing for the usual one, and then words to play.
///
/// A word that is refused picks a legal move instead, so that games get somewhere.
pub fn position(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let Some(Ok(spec)) = lines.next().map(str::parse) else { return };
    let load = |json| Game::from_position(&spec, &serde_json::from_str(json).ok()?).ok();
    let position = lines.next().filter(|json| !json.is_empty());
    let Some(game) = position.map_or_else(|| Some(Game::new(&spec)), load) else { return };
    play_all(game, lines);
}

/// A variant file. Its own words are then played as moves.
pub fn variant(bytes: &[u8]) {
    let read = |bytes: &[u8]| variants::read(bytes, Catalogue::bundled());
    match read(bytes) {
        Ok(spec) => {
            let carried = GameSpec::from_carried(&spec.with_every_option(), spec.carried());
            assert_eq!(carried.as_ref(), Ok(&spec), "what is carried is another game");
            let printed = read(spec.to_file().as_bytes()).expect("what was printed is read");
            assert_eq!(json(&Game::new(&printed)), json(&Game::new(&spec)));
            assert!(drawing::rules_page(&spec).iter().all(|line| clean(line) == *line));
            for Setting { option, .. } in spec.settings() {
                for value in option.values.extremes() {
                    spec.with_options(&format!("{}={}", option.name, option.values.show(value)))
                        .ok();
                }
            }
            // The checks on a game's text allow only ASCII, which a file's own words need not be.
            if spec.to_file().is_ascii() {
                play_all(Game::new(&spec), String::from_utf8_lossy(bytes).split_whitespace());
            }
        }
        Err(fault) => assert_eq!(clean(&fault.to_string()), fault.to_string()),
    }
}

/// A file of records.
pub fn record(bytes: &[u8]) {
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
        let games = |bytes: &[u8]| format!("{:?}", Vec::from_iter(Games::new(bytes)));
        assert_eq!(games(&as_utf16(text)), games(bytes), "the encoding matters");
    }
    let file_name = [None, Some("a.ogn"), Some("a.tgk"), Some("a.bao")][bytes.len() % 4];
    let named = ReadOptions { file_name, catalogue_only: true, ..ReadOptions::default() };
    for text in Games::new(bytes) {
        if let Ok(Ok(reading)) = text.as_ref().map(|text| text.read(named)) {
            check_reading(&reading);
        }
        match text.map_err(Broken::from).and_then(|text| text.read(ReadOptions::default())) {
            Ok(reading) => check_reading(&reading),
            Err(Broken { fault, good }) => {
                assert!(!fault.to_string().contains(char::is_control), "{fault:?}");
                good.iter().for_each(|good| check_reading(good));
            }
        }
    }
}

fn check_reading(reading: &Reading) {
    let mut record = reading.record.clone();
    let game = record.game().expect("what was read replays");
    check_game(&game);
    record.ending = record.ending.or_else(|| game.outcome().map(Into::into));
    // Another program's file may claim any score for a game that stops early. Ours may not.
    if let Some(ending) = record.ending.as_mut().filter(|_| game.outcome().is_none()) {
        ending.score = game.score();
    }
    for text in [record.to_string(), reading.export().expect("what was read is exported")] {
        let copy = Record::read(text.as_bytes(), ReadOptions::default());
        let copy = copy.expect("what was written is read");
        assert_eq!(json(&copy.game().unwrap()), json(&game));
        assert_eq!((&copy.spec, &copy.words), (&record.spec, &record.words));
        let winners =
            |record: &Record| record.ending.as_ref().map(|it| it.winners.map(|it| it.first()));
        assert_eq!(winners(&copy), winners(&record));
    }
}

fn deal(game: &mut Game) {
    game.deal_at_random(&mut GameRng::seed_from_u64(game.key()));
}

fn play_all<'a>(mut game: Game, words: impl Iterator<Item = &'a str>) {
    deal(&mut game);
    check_game(&game);
    for word in words {
        let Some(seat) = game.to_move().first() else { break };
        let played = play(&mut game, seat, word);
        assert_plain(&played.story.tell(&names(&game, None)));
        played.story.steps();
        deal(&mut game);
        check_game(&game);
    }
}

fn play(game: &mut Game, seat: Seat, word: &str) -> Played {
    let mut twin = game.clone();
    let played = game.play(seat, word).unwrap_or_else(|refusal| {
        assert_plain(&refusal.0);
        assert_eq!(json(game), json(&twin), "a refusal changed the game");
        let legal: Vec<_> = game.legal(seat).collect();
        let pick = word.bytes().map(usize::from).sum::<usize>() % legal.len();
        game.play(seat, &legal[pick]).expect("a listed move is accepted")
    });
    twin.play(seat, &played.word).expect("a move is accepted as it is recorded");
    assert_eq!(json(game), json(&twin), "the recorded move is another");
    played
}

/// The game can go on unless it is over, can be drawn, and loads back from its position.
fn check_game(game: &Game) {
    let awaits_deal = game.draw(&mut GameRng::seed_from_u64(0)).is_some();
    assert_eq!(game.outcome().is_some(), game.to_move().is_empty() && !awaits_deal);
    for seat in game.to_move().iter() {
        assert!(!game.choices(seat).is_empty(), "seat {seat} is stuck");
    }
    let reader = game.to_move().first();
    assert_fits(drawing::scene(&game.view(reader).scene(), &names(game, reader), &[]));
    if !game.has_secrets() && reader.is_some() {
        let loaded = Game::from_position(game.spec(), &json(game));
        let loaded = loaded.unwrap_or_else(|why| panic!("{why}: {}", game.position()));
        assert_eq!(json(&loaded), json(game));
    }
}

fn json(game: &Game) -> Value {
    serde_json::from_str(game.position().get()).unwrap()
}

fn names(game: &Game, reader: Option<Seat>) -> SeatNames<'static> {
    SeatNames { reader, by_seat: &["Ann"; Seat::MAX][..game.spec().seats()] }
}
