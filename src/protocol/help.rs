//! The commands by name: their help, and the nearest one to a slip of the finger.

use super::{ErrorCode, Failure};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Topic {
    pub(super) name: &'static str,
    arguments: &'static str,
    text: &'static str,
}

const fn topic(name: &'static str, arguments: &'static str, text: &'static str) -> Topic {
    Topic { name, arguments, text }
}

#[rustfmt::skip]
pub(super) const TOPICS: &[Topic] = &[
    topic("move", "MOVE [@ASK]", "Plays a move. The move alone, such as 3, does the same. Programs add the ask of the state that they answer, so that a late move is refused."),
    topic("board", "", "Shows the board again, and your token."),
    topic("moves", "", "Lists your legal moves."),
    topic("hint", "", "Asks the computer for a good move and why. The other players are told."),
    topic("undo", "", "Asks to take back your last move, or agrees to another player's request."),
    topic("draw", "", "Offers a draw, or accepts one."),
    topic("decline", "", "Says no to an offer, or withdraws your own. A move does that too."),
    topic("resign", "", "Gives the game up."),
    topic("rematch", "", "After a game, asks for another with the seats changed, or accepts."),
    topic("say", "TEXT", "Talks to everyone at the table."),
    topic("mute", "[on|off]", "Hides what others say, or shows it again."),
    topic("play", "[GAME] [CLOCK]", "Waits for anyone who wants the same game, as in 'play oware' or 'play kalah:seeds=6 5+3'. A clock is minutes+seconds: the seconds are added for each move."),
    topic("bot", "[GAME] [LEVEL] [CLOCK]", "Plays the computer, from level 1 (gentle) to 5 (its best). At a table that you host, it fills the empty seats."),
    topic("host", "[GAME] [CLOCK]", "Opens a private table and gives you a code for your friends. The game starts when the table is full."),
    topic("join", "CODE", "Sits down at a friend's private table."),
    topic("watch", "ID", "Watches a game from 'tables', or a private one by its code."),
    topic("leave", "", "Leaves the queue, the table or the watching. In a game, this resigns."),
    topic("token", "", "Shows the token that gives you your seat back. Keep it to yourself."),
    topic("resume", "TOKEN", "Takes your seat back after a lost connection or a restart of the server."),
    topic("tables", "", "Lists the public games being played, and those waiting for a player."),
    topic("who", "", "Lists the people who are connected."),
    topic("history", "", "Lists the latest finished public games."),
    topic("record", "[ID]", "Prints a game's moves as a file that 'mancala replay --file' reads. Without an id, it is the game at your table."),
    topic("games", "", "Lists the games that you can play."),
    topic("rules", "[GAME]", "Explains a game and its options."),
    topic("name", "NAME", "Sets your name, in any script, up to 20 characters."),
    topic("colour", "[on|off]", "Marks the pits that the last move changed."),
    topic("mode", "text|json [detail]", "Chooses how the server writes to you. JSON is for programs."),
    topic("help", "[COMMAND]", "Lists the commands, or explains one."),
    topic("ping", "", "Checks that the server is there."),
    topic("quit", "", "Disconnects. In a game, this resigns."),
];

const OVERVIEW: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
In a game
  board   moves   hint       see the board, your moves, or some advice
  undo    draw    rematch    make an offer or accept one; 'decline' says no
  resign  leave              give up, or give up and leave the table
  say TEXT        mute       talk to the table, or hide the talk
Finding a game
  play [GAME] [CLOCK]        meet anyone who wants the same: play oware 5+3
  bot [GAME] [LEVEL]         play the computer, at level 1 to 5
  host [GAME] [CLOCK]        open a private table; a friend types: join CODE
  tables  who     watch ID   see what is on and who is here, and watch
  token   resume TOKEN       get your seat back after a lost connection
Learning
  games   rules [GAME]       what you can play, and how
  history record [ID]        finished games, and their moves
Other
  name NAME       colour     set your name; mark the last move in colour
  mode json       ping       for programs
  help COMMAND    quit       more on one command; disconnect";

/// The page on one command, or the overview.
pub(crate) fn page(topic: Option<&Topic>) -> String {
    match topic {
        Some(topic) => format!("{}\n{}", topic.usage(), topic.text),
        None => OVERVIEW.into(),
    }
}

/// The usual name of a command that has another.
pub(super) fn usual_name(word: &str) -> &str {
    match word {
        "?" => "help",
        "color" => "colour",
        "exit" => "quit",
        _ => word,
    }
}

pub(super) fn find(name: &str) -> Option<&'static Topic> {
    TOPICS.iter().find(|topic| topic.name == usual_name(name))
}

/// A sentence that leads from an unknown word to a command.
pub(super) fn suggestion(word: &str) -> String {
    let distance = |topic: &Topic| match word.len() {
        3.. if topic.name.starts_with(word) => 1,
        _ => strsim::damerau_levenshtein(topic.name, word),
    };
    let allowed = if word.len() < 5 { 1 } else { 2 };
    match TOPICS.iter().min_by_key(|topic| distance(topic)) {
        Some(near) if distance(near) <= allowed => format!("Did you mean '{}'?", near.name),
        _ => "Type 'help' for the commands, or 'say TEXT' to talk.".into(),
    }
}

impl Topic {
    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().into()
    }

    pub(super) fn misused(&self) -> Failure {
        let message = format!("Type it as: {}. 'help {}' says more.", self.usage(), self.name);
        ErrorCode::BadArgument.failure(message)
    }
}
