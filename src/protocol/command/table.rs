//! The table of commands: each one's names, parser and help.

use super::Command::*;
use super::Usage;
use super::arguments::{Arguments, Parsed, parse_bot, parse_game, parse_game_request, parse_move};
use crate::games::edits_within;
use crate::protocol::Failure;
use crate::table::OfferKind;

#[rustfmt::skip]
pub(super) const COMMANDS: &[Entry] = &[
    entry(&["move"], "MOVE [@ASK]", parse_move, "Plays a move. The move alone, such as 3, does the same. Programs add the ask of the state that they answer, so that a late move is refused."),
    entry(&["board"], "", |a| a.none(Board), "Shows the board again, and your token."),
    entry(&["moves"], "", |a| a.none(Moves), "Lists your legal moves."),
    entry(&["hint"], "", |a| a.none(Hint), "Asks the computer for a good move and why. The other players are told."),
    entry(&["undo"], "", |a| a.none(Offer(OfferKind::Undo)), "Asks to take back your last move, or agrees to another player's request."),
    entry(&["draw"], "", |a| a.none(Offer(OfferKind::Draw)), "Offers a draw, or accepts one."),
    entry(&["decline"], "", |a| a.none(Decline), "Says no to an offer, or withdraws your own. A move does that too."),
    entry(&["resign"], "", |a| a.none(Resign), "Gives the game up."),
    entry(&["rematch"], "", |a| a.none(Offer(OfferKind::Rematch)), "After a game, asks for another with the seats changed, or accepts."),
    entry(&["say"], "TEXT", |a| a.chat().map(Say), "Talks to everyone at the table."),
    entry(&["mute", "unmute"], "[on|off]", |a| if a.name == "unmute" { Ok(Mute(false)) } else { a.switch().map(Mute) }, "Hides what others say, or shows it again."),
    entry(&["play"], "[GAME] [CLOCK]", |a| parse_game_request(a.words).map(Play), "Waits for anyone who wants the same game, as in 'play oware' or 'play kalah:seeds=6 5+3'. A clock is minutes+seconds: the seconds are added for each move.").choosing_game(),
    entry(&["bot"], "[GAME] [LEVEL] [CLOCK]", |a| parse_bot(a.words), "Plays the computer, from level 1 (gentle) to 5 (its best). At a table that you host, it fills the empty seats.").choosing_game(),
    entry(&["host"], "[GAME] [CLOCK]", |a| parse_game_request(a.words).map(Host), "Opens a private table and gives you a code for your friends. The game starts when the table is full.").choosing_game(),
    entry(&["join"], "CODE", |a| a.required().map(Join), "Sits down at a friend's private table.").choosing_game(),
    entry(&["watch"], "ID", |a| a.required().map(Watch), "Watches a game from 'tables', or a private one by its code.").choosing_game(),
    entry(&["leave"], "", |a| a.none(Leave), "Leaves the queue, the table or the watching. In a game, this resigns.").choosing_game(),
    entry(&["token"], "", |a| a.none(Token), "Shows the token that gives you your seat back. Keep it to yourself."),
    entry(&["resume"], "TOKEN", |a| a.required().map(Resume), "Takes your seat back after a lost connection or a restart of the server.").choosing_game(),
    entry(&["tables"], "", |a| a.none(Tables), "Lists the public games being played, and those waiting for a player."),
    entry(&["who"], "", |a| a.none(Who), "Lists the people who are connected."),
    entry(&["history"], "", |a| a.none(History), "Lists the latest finished public games."),
    entry(&["record"], "[ID]", |a| a.optional_word().map(Record), "Prints a game's moves as a file that 'mancala replay --file' reads. Without an id, it is the game at your table."),
    entry(&["games"], "", |a| a.none(Games), "Lists the games that you can play."),
    entry(&["rules"], "[GAME]", |a| parse_game(a.words).map(Rules), "Explains a game and its options."),
    entry(&["name"], "NAME", |a| a.text.parse().map(Name).map_err(Failure::bad_argument), "Sets your name, in any script, up to 20 characters."),
    entry(&["colour", "color"], "[on|off]", |a| a.switch().map(Colour), "Marks the pits that the last move changed."),
    entry(&["mode"], "text|json [detail]", |a| a.mode().map(Mode), "Chooses how the server writes to you. JSON is for programs."),
    entry(&["help", "?"], "[COMMAND]", parse_help, "Lists the commands, or explains one."),
    entry(&["ping"], "", |a| a.none(Ping), "Checks that the server is there."),
    entry(&["quit", "exit"], "", |a| a.none(Quit), "Disconnects. In a game, this resigns."),
];

pub(super) struct Entry {
    /// The usual name, and then its aliases.
    pub(super) names: &'static [&'static str],
    pub(super) usage: Usage,
    /// True if typing it cancels automatic pairing.
    pub(super) chooses_game: bool,
    parser: fn(&Arguments<'_>) -> Parsed,
}

const fn entry(
    names: &'static [&'static str],
    arguments: &'static str,
    parser: fn(&Arguments<'_>) -> Parsed,
    description: &'static str,
) -> Entry {
    let usage = Usage { name: names[0], arguments, description };
    Entry { names, usage, chooses_game: false, parser }
}

impl Entry {
    const fn choosing_game(self) -> Self {
        Self { chooses_game: true, ..self }
    }

    pub(super) fn parse(&self, name: &str, text: &str) -> Parsed {
        let lowercase = text.to_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        (self.parser)(&Arguments { usage: &self.usage, name, text, words: &words })
    }
}

pub(super) fn find(name: &str) -> Option<&'static Entry> {
    COMMANDS.iter().find(|entry| entry.names.contains(&name))
}

/// A sentence that suggests the command nearest to an unknown word.
pub(super) fn suggestion(word: &str) -> String {
    let allowed = if word.len() < 5 { 1 } else { 2 };
    let distance = |name: &str| match word.len() {
        3.. if name.starts_with(word) => Some(1),
        _ => edits_within(name, word, allowed),
    };
    let names = COMMANDS.iter().map(|entry| entry.usage.name);
    match names.filter_map(|name| Some((distance(name)?, name))).min_by_key(|near| near.0) {
        Some((_, nearest)) => format!("Did you mean '{nearest}'?"),
        _ => "Type 'help' for the commands, or 'say TEXT' to talk.".into(),
    }
}

fn parse_help(arguments: &Arguments<'_>) -> Parsed {
    let Some(name) = arguments.optional_word()? else { return Ok(Help(None)) };
    find(&name).map(|entry| Help(Some(entry.usage))).ok_or_else(|| {
        Failure::bad_argument(format!("There is no such command. {}", suggestion(&name)))
    })
}
