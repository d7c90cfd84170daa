//! Words as people type them, for text mode and the terminal client.
//!
//! A line that is a command as it stands keeps its meaning. Another becomes the command that it
//! plainly means, or gets a hint. None becomes chat, since it may hold a password.

use super::arguments::resembles_move;
use super::game_request::{is_numeric, split_position, starts_with_long_name};
use super::{Command, Request, may_hold_secret, table};
use crate::games::clean;
use crate::protocol::{ErrorCode, Failure};
use crate::table::{Code, Token};

const ALIASES: [(&str, &str); 2] = [("y", "accept"), ("n", "decline")];
/// As in `pit 3`.
const WORDS_BEFORE_MOVE: [&str; 6] = ["pit", "hole", "house", "sow", "card", "play"];
const LEVELS: [(&[&str], &str); 5] = [
    (&["easy", "beginner", "weak"], "1"),
    (&["normal"], "2"),
    (&["medium"], "3"),
    (&["hard", "strong"], "4"),
    (&["hardest", "expert", "best"], "5"),
];
/// What follows a number, and how a clock writes that.
const UNITS: [(&[&str], &str); 2] =
    [(&["m", "min", "mins", "minute", "minutes"], "+0"), (&["d", "day", "days"], "d")];
/// With a question mark, these are taken for questions.
const IRREVERSIBLE: [&str; 5] = ["resign", "leave", "quit", "exit", "abort"];
/// The first row with a phrase that starts the line applies.
const HINTS: [(&[&str], &str); 11] = [
    (
        &["how", "what do", "instructions", "tutorial", "teach"],
        "Type 'rules', 'learn' for lessons, or 'help'.",
    ),
    (&["new", "start", "restart", "again"], "Type 'play', 'bot', 'host' or 'rematch' for a game."),
    (&["score", "show", "look", "time", "clock"], "Type 'board' for the board, score and clocks."),
    (&["q", "stop", "disconnect"], "Type 'quit' to disconnect, or 'pause' for a break."),
    (&["give up", "i give up", "i resign", "surrender"], "Type 'resign' to give the game up."),
    (&["back", "take back", "takeback", "oops"], "Type 'undo' to ask to take a move back."),
    (&["computer", "ai", "cpu"], "Type 'bot' to play the computer."),
    (&["invite", "friend"], "Type 'host' for a code to send, or 'challenge NAME'."),
    (&["log in", "sign in", "signin", "logon"], "To log in, type: login NAME PASSWORD"),
    (&["sign up", "signup", "account"], "For an account, type: register NAME PASSWORD"),
    (&["h", "commands", "menu"], "Type 'help' for the commands."),
];

/// What the typist is doing, as far as that decides what a line means.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) is_playing: bool,
    /// False where a word like a table's code is more likely a move.
    pub(crate) may_join: bool,
    /// Whether a lowercase word is a move of the game at hand, or a command of the caller's own.
    pub(crate) knows_word: &'a dyn Fn(&str) -> bool,
    /// Whether there is anyone to talk to.
    pub(crate) may_talk: bool,
}

/// The line that was meant, or `None` if the line should be taken as it is.
pub(crate) fn rewrite(line: &str, situation: &Situation<'_>) -> Result<Option<String>, Failure> {
    let line = line.trim();
    if line.bytes().all(|byte| byte.is_ascii_digit()) && Code::parse(line).is_none() {
        return Ok(None);
    }
    let unslashed = line.strip_prefix('/').unwrap_or(line).trim_start();
    let bare = unslashed.trim_end_matches(['.', '?', '!']).trim_end();
    let lowercase = bare.to_lowercase();
    if line.contains('?') && IRREVERSIBLE.contains(&&*lowercase) {
        return Ok(Some(format!("help {lowercase}")));
    }
    let mut forms = vec![line, unslashed, bare];
    forms.dedup();
    if let Some(form) = forms.into_iter().find(|form| is_command(form)) {
        return Ok((form != line).then(|| form.into()));
    }
    let (first, rest) = bare.split_once(char::is_whitespace).unwrap_or((bare, ""));
    let (first, rest) = (&*first.to_lowercase(), rest.trim_start());
    let is_move = |text: &str| {
        let word = text.split_whitespace().next().unwrap_or_default().to_lowercase();
        resembles_move(&word) || (situation.knows_word)(&word)
    };
    let is_one_move = is_move(rest) && !rest.contains([' ', '+']);
    let meant = if let Some(command) = key_command(bare, situation) {
        format!("{command} {bare}")
    } else if WORDS_BEFORE_MOVE.contains(&first)
        && is_one_move
        && (situation.is_playing || first != "play")
    {
        format!("move {rest}")
    } else if matches!(first, "play" | "host" | "bot") {
        format!("{first} {}", plain_terms(rest, first == "bot"))
    } else if table::find(first).is_some() || (situation.knows_word)(first) {
        bare.into()
    } else if let Some((_, command)) = ALIASES.iter().find(|(alias, _)| *alias == lowercase) {
        (*command).into()
    } else if let Some(hint) = hint(&lowercase) {
        return Err(ErrorCode::UnknownCommand.failure(hint));
    } else if is_move(first) && (!is_alphabetic(first) || rest.is_empty() || rest.starts_with('@'))
    {
        bare.into()
    } else {
        return Err(unknown(line, first, situation));
    };
    Ok((meant != line).then_some(meant))
}

/// Writes `10`, `5 min`, `3 days` and for a bot `hard` as the strict parser wants them.
pub(crate) fn plain_terms(text: &str, has_level: bool) -> String {
    let (text, position) = split_position(text);
    let lowercase = text.to_lowercase();
    let words: Vec<&str> = lowercase.split_whitespace().collect();
    let (name, rest) = words.split_at(usize::from(starts_with_long_name(&words)));
    let mut plain: Vec<String> = name.iter().map(|&word| word.into()).collect();
    let mut rest = rest.iter().copied().peekable();
    while let Some(word) = rest.next() {
        let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        let is_number = is_numeric(number) && number.parse::<f32>().is_ok();
        let unit = match unit {
            "" => rest.next_if(|next| is_number && look_up(&UNITS, next).is_some()).unwrap_or(""),
            unit => unit,
        };
        plain.push(match (look_up(&UNITS, unit), look_up(&LEVELS, word)) {
            (Some(unit), _) if is_number => format!("{number}{unit}"),
            (_, Some(level)) if has_level => level.into(),
            _ if is_number && unit.is_empty() && !has_level => format!("{number}+0"),
            _ if has_level && word == "level" => continue,
            _ => word.into(),
        });
    }
    plain.extend(position.map(|json| format!("from {json}")));
    plain.join(" ")
}

fn is_command(line: &str) -> bool {
    match Request::parse(line).command {
        Ok(Command::Move { .. }) => line.get(..5).is_some_and(|s| s.eq_ignore_ascii_case("move ")),
        Ok(Command::Unknown { .. } | Command::Nothing) | Err(_) => false,
        Ok(_) => true,
    }
}

/// The command for a line that is only a table's code or a token.
fn key_command(line: &str, situation: &Situation<'_>) -> Option<&'static str> {
    let has_digit = line.contains(|c: char| c.is_ascii_digit());
    let is_one_word = situation.may_join && has_digit && !line.contains([' ', '-']);
    let is_grouped =
        line.split(['-', ' ']).all(|group| group.len() == 5) && (has_digit || !line.contains(' '));
    if Token::parse(line).is_some() && (is_grouped || is_one_word) {
        return Some("resume");
    }
    Code::parse(line).filter(|_| is_one_word).map(|_| "join")
}

fn hint(lowercase: &str) -> Option<&'static str> {
    let starts_line = |phrase: &&str| {
        lowercase.strip_prefix(phrase).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    HINTS.iter().find(|(phrases, _)| phrases.iter().any(starts_line)).map(|&(_, hint)| hint)
}

fn unknown(line: &str, first_word: &str, situation: &Situation<'_>) -> Failure {
    // A short line that ends in a long word may be a password on its own, or after a name.
    let words: Vec<&str> = line.split_whitespace().collect();
    let ends_like_password = words.len() <= 3 && words.last().is_some_and(|it| it.len() >= 8);
    let guess = match table::nearest(first_word) {
        _ if !situation.may_talk || ends_like_password || may_hold_secret(line) => {
            format!("That is no command. {}", table::suggestion(first_word))
        }
        Some(name) => format!("Did you mean '{name}'? To talk, type: say {}", clean(line)),
        None => format!("That is no command. To talk, type: say {}", clean(line)),
    };
    ErrorCode::UnknownCommand.failure(guess)
}

fn is_alphabetic(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

fn look_up(table: &[(&[&str], &'static str)], word: &str) -> Option<&'static str> {
    table.iter().find(|(words, _)| words.contains(&word)).map(|&(_, meaning)| meaning)
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDLE: Situation<'_> =
        Situation { is_playing: false, may_join: true, knows_word: &|_| false, may_talk: true };
    const PLAYING: Situation<'_> = Situation {
        is_playing: true,
        may_join: false,
        knows_word: &|word| ["swap", "a", "h"].contains(&word),
        may_talk: true,
    };

    #[track_caller]
    fn check(situation: Situation<'_>, pairs: &[(&str, &str)]) {
        for &(typed, meant) in pairs {
            let line = rewrite(typed, &situation).unwrap_or_else(|why| Some(why.message));
            assert_eq!(line.as_deref().unwrap_or(typed), meant, "{typed}");
        }
    }

    #[test]
    fn a_move_may_have_a_word_before_it_or_a_stop_after_it() {
        let moves = [("pit 3", "move 3"), ("Play 3", "move 3"), ("3.", "3"), ("swap!", "swap")];
        check(PLAYING, &moves);
        check(PLAYING, &[("play A6L*", "move A6L*"), ("h", "h"), ("a4frfr", "a4frfr")]);
        check(PLAYING, &[("play 5+3", "play 5+3"), ("3 @17", "3 @17"), ("a @17", "a @17")]);
    }

    #[test]
    fn a_slash_or_a_mark_is_dropped_but_a_question_gives_nothing_up() {
        check(IDLE, &[("/help", "help"), ("help?", "help"), ("/say hi!", "say hi!"), ("?", "?")]);
        check(
            PLAYING,
            &[
                ("draw?", "draw"),
                ("resign?", "help resign"),
                ("resign!", "resign"),
                ("resign?!", "help resign"),
            ],
        );
        check(PLAYING, &[("y", "accept"), ("N", "decline"), ("yes!", "yes")]);
    }

    #[test]
    fn a_bare_code_joins_and_a_bare_token_resumes() {
        let token = ("abcde-fghjk-23456", "resume abcde-fghjk-23456");
        check(IDLE, &[("K7M2QX", "join K7M2QX"), token]);
        check(PLAYING, &[token]);
        check(IDLE, &[("thanks", "That is no command. To talk, type: say thanks")]);
        assert!(rewrite("sweet dream every", &IDLE).is_err());
    }

    #[test]
    fn clocks_and_levels_may_be_said_in_words() {
        check(
            IDLE,
            &[("host oware 10", "host oware 10+0"), ("play oware 5 min", "play oware 5+0")],
        );
        check(IDLE, &[("play 3", "play 3+0"), ("host 6 nimmt 3 days", "host 6 nimmt 3d")]);
        check(IDLE, &[("bot hard", "bot 4"), ("bot level 3 oware 5min", "bot 3 oware 5+0")]);
        check(IDLE, &[("host 2 from {\"A\": 1}", "host 2+0 from {\"A\": 1}")]);
    }

    #[test]
    fn anything_else_is_told_what_would_work() {
        for (typed, advice) in [
            ("how do I play?", "'rules'"),
            ("new game", "'play'"),
            ("score", "'board'"),
            ("q", "'quit'"),
            ("hi", "say hi"),
            ("good luck!", "say good luck!"),
            ("I like this", "say I like this"),
            ("hello", "say hello"),
            ("hlep", "Did you mean 'help'?"),
        ] {
            let failure = rewrite(typed, &PLAYING).unwrap_err();
            assert!(failure.message.contains(advice), "{typed}: {}", failure.message);
        }
    }
}
