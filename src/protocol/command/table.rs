//! The table of commands: each one's names, parser and help.

use super::Command::*;
use super::arguments::{
    Arguments, Parsed, parse_game, parse_mine, parse_move, parse_mute, parse_replay,
};
use super::club::{parse_login, parse_password, parse_register, parse_talk, parse_unregister};
use super::learn::parse_learn;
use super::study::{parse_paste, parse_retry, parse_review};
use super::tournament::{parse_crosstable, parse_standings, parse_tournament};
use super::{
    AccountCommand, GameRequest, OperatorCommand, Sanction, Secret, Topic, TournamentCommand, Usage,
};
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
    entry(&["pause"], "", |a| a.none(Offer(OfferKind::Pause)), "Offers to put the game away for up to 90 days, or agrees. The clocks stop, and leaving does not resign. It goes on when everyone has typed 'resume'."),
    entry(&["wait"], "", |a| a.none(Wait), "While an opponent is cut off, pauses the game until they are back, where you would otherwise win it."),
    entry(&["accept", "yes"], "[NAME]", |a| a.optional_person().map(Accept), "Says yes to the open offer, or to the latest challenge. With a name, to that person's challenge."),
    entry(&["decline", "no"], "[NAME]", |a| a.optional_person().map(Decline), "Says no to an offer or a challenge, or withdraws your own. A move closes an offer too."),
    entry(&["abort"], "", |a| a.none(Abort), "Calls a game off with no result, as long as someone has yet to move. Before the game, the host closes a kept table with it."),
    entry(&["resign"], "", |a| a.none(Resign), "Gives the game up."),
    entry(&["rematch"], "", |a| a.none(Offer(OfferKind::Rematch)), "After a game, asks for another with the seats changed, or accepts."),
    entry(&["say"], "TEXT", |a| parse_talk(a).map(Say), "Talks to everyone at the table. Away from one, talks to all who are idle or waiting."),
    entry(&["mute", "unmute"], "[NAME|spectators|off]", parse_mute, "Hides the talk, new names and challenges of one person, whatever they call themselves; or the talk of spectators; or all of it. 'unmute' takes the same words."),
    entry(&["play"], "[GAME] [CLOCK] [serious|rated]", |a| GameRequest::parse_for_queue(a.text).map(Play), "Waits for anyone who wants the same game, as in 'play oware' or 'play kalah:seeds=6 5+3'. A clock is minutes+seconds: the seconds are added for each move. With 3d, each move may take 3 days.").choosing_game(),
    entry(&["bot"], "[GAME] [LEVEL] [TERMS]", |a| GameRequest::parse_for_bot(a.text).map(|(game, level)| Bot(game, level)), "Plays the computer, from level 1 (gentle) to 5 (its best). At a table that you host, it fills the empty seats. 'help terms' lists the terms.").choosing_game(),
    entry(&["host"], "[GAME] [TERMS]", |a| GameRequest::parse(a.text).map(Host), "Opens a private table and gives you a code for your friends. The game starts when the table is full. 'help terms' lists the terms, such as a clock, your side, or 'keep'.").choosing_game(),
    entry(&["challenge"], "NAME [GAME] [TERMS]", |a| a.required().map(Challenge), "Offers a game to someone in 'who' who is not playing, as in 'challenge Ann oware 5+3'. They answer 'yes' or 'no'. Someone with an account can be challenged to a slow game while away. 'help terms' lists the terms.").choosing_game(),
    entry(&["join"], "CODE", |a| a.required().map(Join), "Sits down at a friend's private table, or enters a tournament.").choosing_game(),
    entry(&["invitation"], "CODE", |a| a.required().map(Invitation), "Shows a private table's game, clock and players, without sitting down at it.").choosing_game(),
    entry(&["qr"], "[TEXT]", |a| Ok(Qr(a.chat().ok())), "Draws the link to the table that you host, or any short text, as a QR code. It needs a terminal that shows UTF-8."),
    entry(&["watch"], "ID", |a| a.required().map(Watch), "Watches a game from 'tables', or a private one by its code.").choosing_game(),
    entry(&["leave"], "", |a| a.none(Leave), "Leaves the queue, the table or the watching. This resigns a game, unless it is paused or slow.").choosing_game(),
    entry(&["token"], "", |a| a.none(Token), "Shows the token that gives you your seat back. Keep it to yourself."),
    entry(&["resume"], "TOKEN", |a| Ok(Resume(a.required().ok())), "Takes your seat back after a lost connection, a pause or a restart of the server; or returns to a tournament. The token may be left out if you have not disconnected.").choosing_game(),
    entry(&["mine"], "[TOKEN...]", parse_mine, "Says where your games stand and whose move it is, without sitting down at them. Give their tokens, or none for your account's games and your last.").choosing_game(),
    entry(&["tables"], "", |a| a.none(Tables), "Lists the public games being played, and those waiting for a player."),
    entry(&["who"], "", |a| a.none(Who), "Lists the people who are connected."),
    entry(&["history"], "[NAME]", |a| a.optional_person().map(History), "Lists the latest finished public games, or those of one account."),
    entry(&["record"], "[ID|TOKEN]", |a| a.optional_word().map(Record), "Prints a game's moves as a file that 'mancala replay --file' reads. Without an id, it is the game at your table, or else your last."),
    entry(&["replay"], "[ID|TOKEN] [N]", parse_replay, "Shows a game's board after its Nth move, by default the last. Without an id, it is the game at your table, or else your last."),
    entry(&["review", "analyse"], "[ID|TOKEN] [N]", parse_review, "After a game, finds its mistakes and the better moves, and plots the lead. It takes a few seconds. Without an id, it is the game that you pasted, or the one at your table, or else your last. With N, it reviews only some moves, from the Nth on."),
    entry(&["retry"], "[ID|TOKEN] N [LEVEL]", parse_retry, "Goes back to the Nth move of a finished game, and lets you play on from there against the computer, at level 1 to 5. You take the side that made that move.").choosing_game(),
    entry(&["paste"], "[GAME] [N] [FILE] [base64]", parse_paste, "Reads a record from elsewhere: paste its lines, and then a line with only a dot. 'review', 'replay' and 'retry' then work on it. Give the game or the file's name if the record does not tell its game, and N for the Nth game of a collection. With 'base64', the lines are the file in base64, which suits long lines and any encoding.").choosing_game(),
    entry(&["games"], "", |a| a.none(Games), "Lists the games that you can play."),
    entry(&["rules"], "[GAME]", |a| parse_game(a.words).map(Rules), "Explains a game and its options."),
    entry(&["learn", "lessons"], "[GAME] [N]", parse_learn, "Teaches a game in set positions, from its first lesson or its Nth. Alone, it lists the games that have lessons. In a lesson, type a move, or 'hint', 'board', 'next', 'back', 'again' or 'leave'.").choosing_game(),
    entry(&["variant"], "[GAME]", |a| parse_game(a.words).map(Variant), "Prints a game as a variant file, which you can change into a game of your own."),
    entry(&["register"], "NAME PASSWORD", parse_register, "Makes an account, which keeps your name, your games and your ratings. The password is one word of 8 to 128 characters. It is not encrypted on a plain connection, and netcat shows it on screen, so use one that you use nowhere else.").choosing_game(),
    entry(&["login"], "NAME PASSWORD|KEY", parse_login, "Logs in to your account, with its name and password or with a key from an earlier login. You are told where it is your move.").choosing_game(),
    entry(&["logout"], "", |a| a.none(AccountCommand::Logout.into()), "Makes you a guest again. The key of this login stops working."),
    entry(&["password"], "OLD NEW", parse_password, "Changes your password, and logs your other devices out."),
    entry(&["unregister"], "PASSWORD", parse_unregister, "Deletes your account with its ratings, for good, and frees its name. The records of your games stay."),
    entry(&["ratings"], "[GAME]", |a| parse_game(a.words).map(Ratings), "Shows a game's ladder. A rating with a question mark is still uncertain."),
    entry(&["profile"], "[NAME]", |a| a.optional_person().map(Profile), "Shows an account's ratings and latest games, by default your own."),
    entry(&["tournament"], "[new|join|leave|start|hold|release|remove|end|show|records|csv] ...", parse_tournament, "Makes, enters or runs a tournament. Alone, it shows yours.").choosing_game(),
    entry(&["tournaments"], "", |a| a.none(TournamentCommand::List.into()), "Lists the tournaments that are open or running, and the latest finished ones."),
    entry(&["standings"], "[CODE]", parse_standings, "Shows a tournament's table and the games of its round, by default for your own.").choosing_game(),
    entry(&["crosstable"], "[CODE] [ROUND]", parse_crosstable, "Shows whom each entrant has played, and how it ended, from that round on.").choosing_game(),
    entry(&["operator"], "KEY", |a| a.required().map(|key| OperatorCommand::Unlock(Secret(key)).into()), "Makes this connection the operator's. The key is in the server's --operator-key-file.").choosing_game(),
    entry(&["kick"], "NAME|ADDRESS", |a| a.required().map(|whom| OperatorCommand::Kick(whom).into()), "For the operator: disconnects someone, who may come back."),
    entry(&["ban"], "NAME|ADDRESS", |a| a.required().map(|whom| OperatorCommand::Impose(Sanction::Ban, whom).into()), "For the operator: shuts out an account, or the guests of an address. A guest's name stands for that guest, and for those who connect from their address later."),
    entry(&["unban"], "NAME|ADDRESS", |a| a.required().map(|whom| OperatorCommand::Lift(Sanction::Ban, whom).into()), "For the operator: lifts a ban."),
    entry(&["silence"], "NAME|ADDRESS", |a| a.required().map(|whom| OperatorCommand::Impose(Sanction::Silence, whom).into()), "For the operator: stops someone's talk and changes of name. It takes names and addresses as 'ban' does."),
    entry(&["unsilence"], "NAME|ADDRESS", |a| a.required().map(|whom| OperatorCommand::Lift(Sanction::Silence, whom).into()), "For the operator: lets someone talk again."),
    entry(&["sanctions", "bans"], "", |a| a.none(OperatorCommand::List.into()), "For the operator: lists who is banned or silenced."),
    entry(&["announce"], "TEXT", |a| parse_talk(a).map(|text| OperatorCommand::Announce(text).into()), "For the operator: tells everyone who is connected."),
    entry(&["reset"], "NAME", |a| a.person().map(|name| OperatorCommand::Reset(name).into()), "For the operator: gives an account a new random password, and logs it out everywhere."),
    entry(&["name"], "NAME", |a| a.person().map(Name), "Sets your name, in any script, up to 20 characters."),
    entry(&["colour", "color"], "[on|off]", |a| a.switch().map(Colour), "Marks the pits that the last move changed."),
    entry(&["mode"], "text|json [detail]", |a| a.mode().map(Mode), "Chooses how the server writes to you. JSON is for programs."),
    entry(&["help", "?"], "[COMMAND|more|terms|away|club]", parse_help, "Lists the commands, or explains one. 'more' has the rarer commands, 'terms' how to set a game up, 'away' how to play over days, and 'club' has accounts, ratings and tournaments."),
    entry(&["ping"], "", |a| a.none(Ping), "Checks that the server is there."),
    entry(&["quit", "exit"], "", |a| a.none(Quit), "Disconnects. This resigns a game, unless it is paused or slow."),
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

/// The command nearest to an unknown word, if one is near.
pub(super) fn nearest(word: &str) -> Option<&'static str> {
    let allowed = if word.len() < 5 { 1 } else { 2 };
    let distance = |name: &str| match word.len() {
        3.. if name.starts_with(word) => Some(1),
        _ => edits_within(name, word, allowed),
    };
    let names = COMMANDS.iter().map(|entry| entry.usage.name);
    let near = names.filter_map(|name| Some((distance(name)?, name)));
    near.min_by_key(|near| near.0).map(|(_, name)| name)
}

/// A sentence that says what would work in place of an unknown word.
pub(super) fn suggestion(word: &str) -> String {
    match nearest(word) {
        Some(name) => format!("Did you mean '{name}'?"),
        None => "Type 'help' for the commands, or 'say TEXT' to talk.".into(),
    }
}

fn parse_help(arguments: &Arguments<'_>) -> Parsed {
    let Some(name) = arguments.optional_word()? else { return Ok(Help(Topic::Overview)) };
    Ok(Help(match (&*name, find(&name)) {
        ("tournament", _) => Topic::Tournaments,
        ("operator", _) => Topic::Operator,
        (_, Some(entry)) => Topic::Command(entry.usage),
        ("more" | "all", _) => Topic::More,
        ("terms" | "clock" | "south" | "north" | "serious" | "public" | "from", _) => Topic::Terms,
        ("away" | "keep" | "days", _) => Topic::Away,
        ("club" | "account" | "accounts" | "rated" | "rating", _) => Topic::Club,
        _ => {
            let why = format!("There is no such command. {}", suggestion(&name));
            return Err(Failure::bad_argument(why));
        }
    }))
}
