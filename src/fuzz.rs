//! What must hold for any bytes given to one of our parsers. Each check panics if it does not.
//!
//! The targets in `fuzz/` call these. The tests below run them on a few seeds, and on every input
//! that has ever broken one.

use rand::SeedableRng;
use serde_json::Value;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::games::record::{Broken, Games, ReadOptions, Reading, Record};
use crate::games::{
    Catalogue, Game, GameRng, GameSpec, Played, Seat, SeatNames, Setting, Variant, clean, decode,
};
use crate::lessons::{Course, Learner};
use crate::protocol::informal::{self, Situation};
use crate::protocol::{
    Command, Event, GameRequest, Input, LearnCommand, LineCodec, Message, Mode, Request, wire,
};
use crate::server::doors::kgp::line::{Command as AgentCommand, Id, Line, Quoted};
use crate::server::doors::kgp::naming;
use crate::server::doors::web::frames::{FrameDecoder, Received};
use crate::table::Name;
use crate::text::{Style, drawing};

/// Two bytes that choose the line limit and the size of each read, and then what a client sends.
pub fn codec(bytes: &[u8]) {
    let [limit, read, stream @ ..] = bytes else { return };
    let (limit, read) = (usize::from(*limit) + 4, usize::from(*read) + 1);
    let inputs = decode(limit, [stream]);
    assert_eq!(decode(limit, stream.chunks(read)), inputs, "the reads matter");
    for input in inputs {
        if let Input::Line(line) | Input::Unfinished(line) = input {
            assert!(line.len() <= limit && !line.contains(|c: char| c.is_ascii_control()));
            assert_eq!(decode(limit, [line.as_bytes(), b"\r\n"]), [Input::Line(line)]);
        }
    }
    // Whatever sequence was left open, enough line ends get a client out of it.
    let recovered = decode(limit, [stream, &[b'\n'; 260], b"ping\n"]);
    assert_eq!(recovered.last(), Some(&Input::Line("ping".into())));
}

/// A byte that chooses the size of each read, and then what a client sends on a WebSocket.
pub fn frames(bytes: &[u8]) {
    let [read, stream @ ..] = bytes else { return };
    let (received, pongs) = decode_frames([stream]);
    let in_pieces = decode_frames(stream.chunks(usize::from(*read) + 1));
    assert_eq!((&in_pieces.0, &in_pieces.1), (&received, &pongs), "the reads matter");
    assert!(pongs.len() <= stream.len(), "the answer is longer than the question");
    for message in received {
        let Received::Text(text) = message else { continue };
        let command = Request::from_message(&text).expect("a message is a request").command;
        assert!(text.len() <= 4096);
        if text.trim_end_matches(['\r', '\n']).contains(['\r', '\n']) {
            assert!(command.is_err(), "several lines were taken");
        }
        if let Ok(Command::Say(said)) = command {
            assert!(!said.contains(char::is_control));
        }
    }
}

/// One line of the line protocol.
pub fn command(bytes: &[u8]) {
    let line = String::from_utf8_lossy(bytes);
    let request = Request::parse(&line);
    assert_eq!(Request::parse(&format!("  {line} ")), request, "blanks around it matter");
    if !line.trim_start().starts_with('#') {
        let tagged = Request::parse(&format!("#7 {line}"));
        assert!(tagged.tag.is_some());
        assert_eq!(tagged.command, request.command, "a tag matters");
    }
    for is_playing in [false, true] {
        let situation =
            Situation { is_playing, may_join: !is_playing, knows_word: &|_| false, may_talk: true };
        if let Ok(Some(meant)) = informal::rewrite(&line, &situation) {
            let is_chat = matches!(Request::parse(&meant).command, Ok(Command::Say(_)));
            assert!(!is_chat || line.to_lowercase().contains("say"), "a stray line became chat");
        }
    }
    let reads_as = |line: String, command| assert_eq!(Request::parse(&line).command, Ok(command));
    match request.command {
        Ok(Command::Name(name)) => check_name(&name),
        Ok(Command::Say(text)) => assert!(!text.contains(char::is_control)),
        Ok(Command::Play(game) | Command::Host(game)) => {
            game.game.as_ref().map(|spec| game.terms(spec));
            let game = without_fractions(game);
            reads_as(game.line("host", None), Command::Host(game));
        }
        Ok(Command::Bot(game, level)) => {
            let game = without_fractions(game);
            reads_as(game.line("bot", Some(level)), Command::Bot(game, level));
        }
        Ok(Command::Learn(LearnCommand::Open(Some(game), number))) => {
            if let Ok(learner) = Course::of(&game).and_then(|it| Learner::new(it, number)) {
                let event = Message::Lesson(Box::new(learner.show())).into();
                assert_fits(render(&event, Mode::Text).lines());
            }
        }
        Ok(_) => {}
        Err(failure) => {
            let event = Message::Error { failure, tag: request.tag }.into();
            assert_fits(render(&event, Mode::Text).lines());
            let json: Value = serde_json::from_str(&render(&event, Mode::Json)).unwrap();
            assert_eq!(json["event"], "error");
        }
    }
}

/// One line from a server, as the client reads it.
pub fn message(bytes: &[u8]) {
    let written = match wire::Line::parse(&String::from_utf8_lossy(bytes)) {
        Some(wire::Line::Message(message)) => serde_json::to_string(&message).unwrap(),
        Some(wire::Line::Table(message)) => serde_json::to_string(&message).unwrap(),
        None => return,
    };
    // JSON escapes a control character as one of these, and a backslash as two.
    let unescaped = written.replace(r"\\", "");
    assert!(![r"\u00", r"\r", r"\t", r"\b", r"\f"].iter().any(|escape| unescaped.contains(escape)));
    assert_eq!(clean(&written), written);
    assert!(wire::Line::parse(&written).is_some(), "what was written is read");
}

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
    let text = decode::text(bytes, Variant::MAX_BYTES);
    let read = |text: &str| Catalogue::bundled().read(text);
    match text.clone().and_then(|text| read(&text)) {
        Ok(spec) => {
            let carried = GameSpec::from_carried(&spec.with_every_option(), spec.carried());
            assert_eq!(carried.as_ref(), Ok(&spec), "what is carried is another game");
            let printed = read(&spec.to_file()).expect("what was printed is read");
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
                play_all(Game::new(&spec), text.unwrap().split_whitespace());
            }
        }
        Err(fault) => assert_eq!(clean(&fault.to_string()), fault.to_string()),
    }
}

/// A file of records.
pub fn record(bytes: &[u8]) {
    for text in Games::new(bytes) {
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

/// One line of the Kalah Game Protocol, which also serves as an agent's name.
pub fn kgp(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(line @ Line { id: None, reference: None, .. }) = Line::parse(&text)
        && !text.contains('@')
    {
        let numbered = Line { id: Some(Id(7)), reference: Some(Id(4)), ..line };
        assert_eq!(Line::parse(&format!("7@4 {text}")), Some(numbered), "a prefix matters");
    }
    let written = format!("set info:name {}", Quoted(&text));
    let plain = text.replace(|c| !matches!(c, ' '..='~'), "?");
    assert_eq!(Line::parse(&written).map(|line| line.command), Some(AgentCommand::Name(plain)));
    naming::candidates(&text, 1234).for_each(|name| check_name(&name));
}

/// JSON does not read every fraction back as it was, and no position has one.
fn without_fractions(game: GameRequest) -> GameRequest {
    let position = game.position.filter(|json| !json.to_string().contains('.'));
    GameRequest { position, ..game }
}

fn decode<'a>(limit: usize, reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let (mut codec, mut buffer) = (LineCodec::with_limit(limit), BytesMut::new());
    let mut inputs = Vec::new();
    for read in reads {
        buffer.extend_from_slice(read);
        inputs.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty(), "bytes pile up");
    }
    inputs.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    inputs
}

/// The messages up to the first `End`, and what was written in answer.
fn decode_frames<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Received>, Vec<u8>) {
    let (mut decoder, mut buffer) = (FrameDecoder::new(), BytesMut::new());
    let (mut received, mut out) = (Vec::new(), Vec::new());
    for read in reads {
        buffer.extend_from_slice(read);
        while let Some(message) = decoder.decode((&mut buffer, &mut out)) {
            received.push(message);
            if let Some(Received::End(_)) = received.last() {
                return (received, out);
            }
        }
        assert!(buffer.is_empty(), "bytes pile up");
    }
    (received, out)
}

fn render(event: &Event, mode: Mode) -> String {
    let mut out = Vec::new();
    Style { mode, colour: false }.write(event, &mut out);
    String::from_utf8(out).unwrap()
}

fn check_name(name: &Name) {
    assert!(!name.as_str().contains(char::is_control), "{name:?}");
    assert_eq!(name.as_str().parse().as_ref(), Ok(name));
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

fn assert_plain(text: &str) {
    assert!(text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "not plain: {text:?}");
}

fn assert_fits(lines: impl IntoIterator<Item = impl AsRef<str>>) {
    for line in lines {
        let line = line.as_ref();
        assert_plain(line);
        assert!(line.len() <= 80, "too wide: {line}");
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::{IndexedMutRandom, IndexedRandom};

    use super::*;

    #[test]
    fn random_frames_pass() {
        const KINDS: [u8; 10] = [0x81, 0x81, 0x81, 0x01, 0x00, 0x80, 0x89, 0x8a, 0x88, 0x82];
        const PIECES: [&str; 8] = ["say ", "#1 ", "x", "\n", "\r", "\x1b[", "\x7f", "\u{85}"];
        let rng = &mut GameRng::seed_from_u64(1);
        for _ in 0..2000 {
            let mut bytes = vec![rng.random_range(0..20)];
            for _ in 0..6 {
                let payload: String = PIECES.sample(rng, 4).copied().collect();
                bytes.extend([*KINDS.choose(rng).unwrap(), 0x80 | payload.len() as u8, 0, 0, 0, 0]);
                bytes.extend(payload.bytes());
            }
            *bytes.choose_mut(rng).unwrap() = rng.random();
            frames(&bytes);
        }
    }

    #[test]
    fn the_seeds_pass() {
        codec(b"\x08\x02\xff\xfd\x06na\x1b[Ame A\x7f\xc3\xa9\r\n\xff\xfa\x18 too long a line\r\0x");
        frames(b"\x00\x01\x84\0\0\0\0say \x89\x81\0\0\0\0p\x80\x83\0\0\0\0a\nb\x88\x80\0\0\0\0x");
        frames(b"\x02\x81\x87\0\0\0\0say \x1ba\n\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0");
        for line in [
            "#1 play en gehe 5+3",
            "bot kalah:pits=3 4",
            "name  A\tb",
            "#x host chess",
            "/pit 3.",
            r#"host kalah:pits=1 3d north keep from {"south":[1]}"#,
        ] {
            command(line.as_bytes());
        }
        message(br#"{"event":"chat","from":"A\u001b[2J","text":"a\r\n\\b\u202e","seat":0}"#);
        message(br#"{"event":"stand_in","seat":1,"reason":"new","text":"\u0007"}"#);
        for spec in ["Awal\u{e9}", "kalah:pits=12,seeds=24", "nimmt:players=10", "bao:x=1"] {
            options(spec.as_bytes());
        }
        position(b"kalah:pits=2\n{\"south\":[1,9],\"north\":[2,2],\"stores\":[0,3],\"turn\":\"south\"}\n2\nx\n9");
        position(b"nimmt:players=3\n\na\nb\nc\nrow 2\n104");
        position(b"bao\n\na\nb\nc\nd");
        variant(include_bytes!("games/variant/bundled/selus.toml"));
        variant(b"\xef\xbb\xbfname = 'mine'\r\nbase = 'hus'\r\n[capture]\r\nback = 1");
        record(include_bytes!("../tests/fixtures/records/resigned.txt"));
        record(b"[Game \"oware\"]\r\n1. A f {note} 2. ? *");
        record(include_bytes!("../tests/fixtures/records/playok.txt"));
        record(include_bytes!("../tests/fixtures/records/ending.bao"));
        record(b"[Game \"hoyito\"]\n1. 11-05");
        for line in [r#"set "info:name" "a \"b\"\n""#, "9@8 move 1", "mode freeplay", "\u{202e}"] {
            kgp(line.as_bytes());
        }
    }
}
