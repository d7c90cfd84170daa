//! Commands, as they are parsed.

use serde_json::Value;

use super::checks::{assert_clean, assert_fits, check_name, render};
use crate::club::Settings;
use crate::games::clean;
use crate::lessons::{Course, Learner};
use crate::protocol::informal::{self, Situation};
use crate::protocol::{
    AccountCommand, Command, Failure, GameRequest, LearnCommand, Message, Mode, OperatorCommand,
    Request, TournamentCommand, may_hold_secret,
};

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
        match informal::rewrite(&line, &situation) {
            Ok(None) => {}
            Ok(Some(meant)) => {
                let is_chat = matches!(Request::parse(&meant).command, Ok(Command::Say(_)));
                assert!(
                    !is_chat || line.to_lowercase().contains("say"),
                    "a stray line became chat"
                );
            }
            Err(Failure { message, .. }) => {
                assert_clean(&message);
                let is_repeated = message.contains("type: say ");
                assert!(!(is_repeated && may_hold_secret(&line)), "a secret was offered as chat");
            }
        }
    }
    let reads_as = |line: String, command| assert_eq!(Request::parse(&line).command, Ok(command));
    match request.command {
        Ok(Command::Name(name)) => check_name(&name),
        Ok(Command::Say(text) | Command::Operator(OperatorCommand::Announce(text))) => {
            assert_eq!(clean(&text), text);
            let first = text.split(' ').next().unwrap_or_default();
            assert!(!["login", "register", "operator"].contains(&first), "a secret became chat");
        }
        Ok(Command::Account(command)) => match *command {
            AccountCommand::Register(name, _) => check_name(&name),
            AccountCommand::LoginByKey(Some(key)) => {
                reads_as(format!("login {}", key.reveal()), Command::Account(command));
            }
            _ => {}
        },
        Ok(Command::Tournament(TournamentCommand::New(settings))) => check_settings(&settings),
        Ok(Command::Tournament(TournamentCommand::Run(action, Some(code)))) => {
            // A code without a digit, which no server gives, is taken as a part of the name.
            if code.to_string().contains(char::is_numeric) {
                let line = format!("tournament {action} {code}");
                reads_as(line, TournamentCommand::Run(action, Some(code)).into());
            }
        }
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

/// What a maker may ask for is within the limits, and is read back from the store.
fn check_settings(settings: &Settings) {
    assert!(settings.games.len() <= Settings::MAX_GAMES);
    assert!(settings.break_time <= Settings::MAX_BREAK);
    let is_playable = settings.games.iter().map(|game| game.seats()).max() == Some(2);
    match serde_json::from_str(&serde_json::to_string(settings).unwrap()) {
        // JSON does not read every fraction back as it was.
        Ok(read) => assert_eq!(Settings { break_time: settings.break_time, ..read }, *settings),
        Err(why) => assert!(!is_playable, "{why}"),
    }
}

/// JSON does not read every fraction back as it was, and no position has one.
fn without_fractions(game: GameRequest) -> GameRequest {
    let position = game.position.filter(|json| !json.to_string().contains('.'));
    GameRequest { position, ..game }
}
