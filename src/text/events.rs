//! An event as text for people: plain ASCII within 80 columns, users' own words aside.

use super::page::Page;
use super::sentences::{span, title, token_advice};
use super::{drawing, lists, table};
use crate::games::{count, list};
use crate::protocol::{ByeReason, Event, Hosted, help};

pub(super) fn write(event: &Event, colour: bool, out: &mut Vec<u8>) {
    let page = &mut Page::new(out);
    match event {
        Event::Table(notice) => table::write(notice, colour, page),
        Event::Greeting { name, lobby } => {
            page.say(&format!("Welcome to Mancala! You are {name}; 'name NAME' changes that."));
            page.say("Type 'help' for the commands, or 'resume TOKEN' to return to a game.");
            if *lobby {
                page.say(WAYS_TO_START);
            }
        }
        Event::Hello { name, .. } => page.say(&format!("This is text mode. You are {name}.")),
        Event::Named { name } => page.say(&format!("You are now {name}.")),
        Event::Settings { colour, mute } => page.say(&format!(
            "Colour is {}, and what others say is {}.",
            if *colour { "on" } else { "off" },
            if *mute { "hidden ('mute off' shows it)" } else { "shown" },
        )),
        Event::Waiting { game, clock, needed } => {
            let who =
                if *needed == 1 { "an opponent".into() } else { count(*needed, "more player") };
            page.say(&format!("Waiting for {who} to connect for {}.", title(game, *clock)));
            page.say("Type 'bot' to play the computer instead, or 'rules' to learn the game.");
        }
        Event::Hosted(hosted) => {
            let game = title(&hosted.game, hosted.clock);
            page.say(&format!("This is a private table for {game}. Its code is {}.", hosted.code));
            page.say(&format!("A friend connects and types: join {}", hosted.code));
            page.say(&format!(
                "{} The host can type 'bot' to let the computer in.",
                seating(hosted)
            ));
        }
        Event::Seating(hosted) => page.say(&seating(hosted)),
        Event::Left => page.say(&format!("You have left. {WAYS_TO_START}")),
        Event::Closed { unfinished, .. } => {
            let what =
                if *unfinished { "The game is put away for now." } else { "The table has closed." };
            page.say(&format!("{what} {WAYS_TO_START}"));
        }
        Event::Chat { from, text, seat } => {
            let role = if seat.is_some() { "" } else { " (watching)" };
            page.quote(&format!("<{from}{role}> {text}"));
        }
        Event::Moves { legal } if legal.is_empty() => page.say("You have no move to make now."),
        Event::Moves { legal } => page.say(&format!("You can play: {}", legal.join(" "))),
        Event::Hint { word, reason } => page.say(&format!("Hint: play {word}. {reason}")),
        Event::Token { token } => page.say(&token_advice(*token)),
        Event::Tables { tables, total, waiting } => lists::tables(tables, *total, waiting, page),
        Event::Who { people, total } => lists::people(people, *total, page),
        Event::History { games } => lists::history(games, page),
        Event::Record { text, .. } => text.lines().for_each(|line| page.line(line)),
        Event::Rules(game) => page.lines(drawing::rules_page(game)),
        Event::Games => page.lines(drawing::games_page()),
        Event::Help(topic) => page.say(&help::page(*topic)),
        Event::IdleWarning { closes_in_ms } => page.say(&format!(
            "You have been idle for a while. Press Enter within {} to stay connected.",
            span(*closes_in_ms)
        )),
        Event::Pong => page.say("pong"),
        Event::Ok { tag } => page.say(&format!("ok {tag}")),
        Event::Error { failure, tag } => {
            let tag = tag.as_ref().map(|tag| format!(" ({tag})")).unwrap_or_default();
            page.promised(&format!("Error {}: {}{tag}", failure.code.name(), failure.message));
        }
        Event::Bye { reason, token } => {
            if let Some(token) = token {
                page.say(&format!(
                    "To go on with your game, connect again and type: resume {token}"
                ));
            }
            page.say(farewell(*reason));
        }
    }
}

const WAYS_TO_START: &str = "To start a game, type 'play', 'bot', 'host' or 'join CODE'.";

fn farewell(reason: ByeReason) -> &'static str {
    match reason {
        ByeReason::Quit | ByeReason::EndOfInput => "Goodbye.",
        ByeReason::Idle => "You were silent for longer than the idle limit. Goodbye.",
        ByeReason::TooFast => "You kept sending more lines than the rate limit allows. Goodbye.",
        ByeReason::Replaced => "Another connection has resumed your seat. Goodbye.",
        ByeReason::Shutdown => "The server is stopping. Goodbye.",
    }
}

fn seating(hosted: &Hosted) -> String {
    let missing = count(hosted.seats - hosted.players.len(), "more player");
    format!("At the table: {}. Waiting for {missing}.", list(&hosted.players, "and"))
}
