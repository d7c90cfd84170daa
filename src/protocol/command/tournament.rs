//! The words that follow `tournament`, `standings` and `crosstable`.

use std::time::Duration;

use super::Command;
use super::arguments::{Arguments, Parsed, parse_game};
use super::game_request::{is_clock, is_numeric};
use crate::club::Settings;
use crate::protocol::Failure;
use crate::table::{Code, Name};

const NEW_USAGE: &str = "Type it as: tournament new swiss|robin GAME[/GAME...] [CLOCK] \
    [rounds=N] [break=SECONDS] [rated]. For example: tournament new swiss kalah/oware 5+3";

/// Without a code, the connection's own tournament is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TournamentCommand {
    /// With no game, it is for the server's default.
    New(Box<Settings>),
    Join(Code),
    Leave(Option<Code>),
    Run(MakerAction, Option<Code>),
    Show(Option<Code>),
    Standings(Option<Code>),
    /// From this round on.
    Crosstable(Option<Code>, Option<u16>),
    Records(Option<Code>),
    Csv(Option<Code>),
    List,
}

/// What only the maker or the operator may do.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum MakerAction {
    Start,
    Hold,
    Release,
    End,
    #[strum(to_string = "remove {0}")]
    Remove(Name),
}

impl From<TournamentCommand> for Command {
    fn from(command: TournamentCommand) -> Self {
        Self::Tournament(command)
    }
}

pub(super) fn parse_tournament(arguments: &Arguments<'_>) -> Parsed {
    use TournamentCommand::*;

    let Some((&verb, rest)) = arguments.words.split_first() else { return Ok(Show(None).into()) };
    let code = || parse_code(arguments, rest);
    Ok(Command::from(match verb {
        "new" => New(Box::new(parse_settings(rest)?)),
        "join" => Join(code()?.ok_or_else(|| {
            Failure::bad_argument("Type it as: tournament join CODE. 'tournaments' has the codes.")
        })?),
        "leave" => Leave(code()?),
        "start" => Run(MakerAction::Start, code()?),
        "hold" => Run(MakerAction::Hold, code()?),
        "release" => Run(MakerAction::Release, code()?),
        "end" => Run(MakerAction::End, code()?),
        "remove" => {
            // Every code has a digit, which tells it from most names' last words.
            let last = rest.last().filter(|it| rest.len() > 1 && it.contains(char::is_numeric));
            let code = last.and_then(|word| Code::parse(word));
            let name = arguments.typed_words()[1..=rest.len() - usize::from(code.is_some())]
                .join(" ")
                .parse();
            let usage = |_| Failure::bad_argument("Type it as: tournament remove NAME.");
            Run(MakerAction::Remove(name.map_err(usage)?), code)
        }
        "show" => Show(code()?),
        "records" => Records(code()?),
        "csv" => Csv(code()?),
        word => {
            let code = Code::parse(word).filter(|_| rest.is_empty());
            Show(Some(code.ok_or_else(|| arguments.misuse())?))
        }
    }))
}

pub(super) fn parse_standings(arguments: &Arguments<'_>) -> Parsed {
    Ok(TournamentCommand::Standings(parse_code(arguments, arguments.words)?).into())
}

/// Every code has a letter, so a number is a round.
pub(super) fn parse_crosstable(arguments: &Arguments<'_>) -> Parsed {
    let round = arguments.words.last().and_then(|word| word.parse().ok());
    let rest = &arguments.words[..arguments.words.len() - usize::from(round.is_some())];
    Ok(TournamentCommand::Crosstable(parse_code(arguments, rest)?, round).into())
}

fn parse_code(arguments: &Arguments<'_>, words: &[&str]) -> Parsed<Option<Code>> {
    match words {
        [] => Ok(None),
        [word] => Code::parse(word).map(Some).ok_or_else(Failure::no_such_tournament),
        _ => Err(arguments.misuse()),
    }
}

fn parse_settings(words: &[&str]) -> Parsed<Settings> {
    let system = words.first().and_then(|word| word.trim_start_matches("round-").parse().ok());
    let mut settings = Settings::new(system.ok_or_else(|| Failure::bad_argument(NEW_USAGE))?);
    let mut games = Vec::new();
    for &word in &words[1..] {
        match word.split_once('=') {
            Some(("rounds", number)) => settings.rounds = Some(parse_rounds(number)?),
            Some(("break", seconds)) => settings.break_time = parse_break(seconds)?,
            _ if word == "rated" => settings.rated = true,
            _ if is_clock(word) => settings.clock = word.parse().map_err(Failure::bad_argument)?,
            _ => games.push(word),
        }
    }
    for name in games.join(" ").split_terminator('/') {
        let words: Vec<&str> = name.split_whitespace().collect();
        let game = match parse_game(&words) {
            // More likely a mistake in the other words than in the game's name.
            Err(_) if words.len() > 1 || is_numeric(name) => None,
            parsed => parsed?,
        };
        let game = game.ok_or_else(|| Failure::bad_argument(NEW_USAGE))?;
        settings.games.push(game);
    }
    if settings.games.len() > Settings::MAX_GAMES {
        let why = format!("A medley has at most {} games.", Settings::MAX_GAMES);
        return Err(Failure::bad_argument(why));
    }
    Ok(settings)
}

fn parse_rounds(number: &str) -> Parsed<u16> {
    let rounds = number.parse().ok().filter(|rounds| (1..=Settings::MAX_ROUNDS).contains(rounds));
    rounds.ok_or_else(|| {
        Failure::bad_argument(format!("Give 1 to {} rounds, as in rounds=4.", Settings::MAX_ROUNDS))
    })
}

fn parse_break(seconds: &str) -> Parsed<Duration> {
    let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|&time| time <= Settings::MAX_BREAK).ok_or_else(|| {
        let most = Settings::MAX_BREAK.as_secs();
        Failure::bad_argument(format!("A break is 0 to {most} seconds, as in break=60."))
    })
}
