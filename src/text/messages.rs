//! A message as text for people: plain ASCII within 80 columns, users' own words aside.

use super::page::Page;
use super::sentences::{duration, return_advice, token_advice};
use super::terms::{self, explanation, title};
use super::{club, drawing, lesson, lists, qr, replay, review, standings, tournament};
use crate::games::{count, list};
use crate::protocol::wire::{Hosted, Invitation};
use crate::protocol::{ByeReason, Message};

/// The first lines on a connection that starts in text mode.
pub(crate) fn write_greeting(name: &str, is_paired_unasked: bool, out: &mut Vec<u8>) {
    let page = &mut Page::new(out);
    page.wrapped(&format!("Welcome to Mancala! You are {name}; 'name NAME' changes that."));
    page.wrapped("Type 'help' for the commands, or 'resume TOKEN' to return to a game.");
    if !is_paired_unasked {
        page.wrapped(WAYS_TO_START);
    }
}

/// As in "Ann, Ben and spectators".
pub(crate) fn muted_list(people: &[String], spectators: bool) -> String {
    list(people.iter().map(String::as_str).chain(spectators.then_some("spectators")), "and")
}

pub(super) fn write(message: &Message, page: &mut Page<'_>) {
    match message {
        Message::Hello { name, .. } => page.wrapped(&format!("This is text mode. You are {name}.")),
        Message::Named { name } => page.wrapped(&format!("You are now {name}.")),
        Message::Settings { colour, mute, muted, mute_spectators } => {
            let muted = muted_list(muted, *mute_spectators);
            let talk = match (mute, &*muted) {
                (true, _) => "what others say is hidden ('mute off' shows it)".into(),
                (false, "") => "what others say is shown".into(),
                (false, muted) => format!("you have muted {muted} ('unmute' undoes that)"),
            };
            page.wrapped(&format!("Colour is {}, and {talk}.", if *colour { "on" } else { "off" }));
        }
        Message::Waiting { terms, needed } => {
            let who =
                if *needed == 1 { "an opponent".into() } else { count(*needed, "more player") };
            page.wrapped(&format!("Waiting for {who} to connect for {}.", title(terms)));
            page.wrapped(
                "Type 'bot' to play the computer instead, 'rules', or 'learn' for lessons.",
            );
        }
        Message::Hosted(hosted) => write_hosted(hosted, page),
        Message::Challenge(challenge) => {
            page.wrapped(&terms::challenge(challenge));
            match (challenge.open, challenge.incoming) {
                (true, true) => page.wrapped("Type 'yes' to play, or 'no'."),
                // The `hosted` that follows says how it waits.
                (true, false) if challenge.kept => {}
                (true, false) => page.wrapped("Wait for the answer, or type 'leave' to withdraw."),
                _ => {}
            }
        }
        Message::Kept { token, .. } => {
            page.wrapped(&format!("Your seat is kept. To come back, type: resume {token}"));
        }
        Message::LobbyChat { from, text } => page.quote(&format!("<{from} (lobby)> {text}")),
        Message::Mine(mine) => lists::mine(mine, page),
        Message::LoggedIn(login) => club::logged_in(login, page),
        Message::LoggedOut { reason } => page.wrapped(club::logged_out(*reason)),
        Message::Ratings(ladder) => club::ladder(ladder, page),
        Message::Profile(profile) => club::profile(profile, page),
        Message::Rated { game, players, .. } => page.wrapped(&club::rated(game, players)),
        Message::Tournament(news) => tournament::write(news, page),
        Message::Tournaments { tournaments, total } => {
            tournament::write_list(tournaments, *total, page);
        }
        Message::Pairing(pairing) => page.wrapped(&format!("\n{}", tournament::pairing(pairing))),
        Message::Standings(table) => standings::write(table, page),
        Message::Crosstable(table) => standings::write_crosstable(table, page),
        Message::Operator(act) => club::operator(act, page),
        Message::Sanctions { sanctions, total } => club::sanctions(sanctions, *total, page),
        Message::Announcement { text } => {
            page.quote(&format!("*** The operator announces: {text}"))
        }
        Message::Seating(hosted) => page.wrapped(&seating(hosted)),
        Message::Left => page.wrapped(&format!("You have left. {WAYS_TO_START}")),
        Message::Closed { unfinished, .. } => {
            let what =
                if *unfinished { "The game is put away for now." } else { "The table has closed." };
            page.wrapped(&format!("{what} {WAYS_TO_START}"));
        }
        Message::Chat { from, text, seat } => {
            let role = if seat.is_some() { "" } else { " (watching)" };
            page.quote(&format!("<{from}{role}> {text}"));
        }
        Message::Moves { legal } if legal.is_empty() => {
            page.wrapped("You have no move to make now.")
        }
        Message::Moves { legal } => page.wrapped(&format!("You can play: {}", legal.join(" "))),
        Message::Hint { word, reason } => page.wrapped(&format!("Hint: play {word}. {reason}")),
        Message::Token { token } => page.wrapped(&token_advice(token)),
        Message::Tables { tables, total, waiting } => lists::tables(tables, *total, waiting, page),
        Message::Who { people, total } => lists::people(people, *total, page),
        Message::History { games, name } => lists::history(games, name.as_deref(), page),
        Message::Record { text, .. }
        | Message::Records { text, .. }
        | Message::Variant { text, .. }
        | Message::Csv { text, .. } => page.lines(text.lines()),
        Message::Rules(rules) => page.lines(rules.text.lines()),
        Message::Replay(replayed) => replay::write(replayed, page),
        Message::Review(verdict) => review::write(verdict, page),
        Message::Paste { .. } => page.wrapped("Paste the record, and then a line with only a dot."),
        Message::Pasted(pasted) => review::write_pasted(pasted, page),
        Message::Lessons { games } => lesson::write_list(games, "learn", page),
        Message::Lesson(shown) => {
            lesson::write(shown, &format!("type: bot {} 1", shown.course.game), page)
        }
        Message::Invitation(invitation) => write_invitation(invitation, page),
        Message::Qr { text, rows } => qr::write(text, rows, page),
        Message::Games { .. } => page.lines(drawing::games_page()),
        Message::Help { text } => page.wrapped(text),
        Message::IdleWarning { closes_in_ms } => page.wrapped(&format!(
            "You have been idle for a while. Press Enter within {} to stay connected.",
            duration(*closes_in_ms)
        )),
        Message::Skipped => {
            page.wrapped("Your connection has fallen behind, so some messages are left out.")
        }
        Message::Pong => page.wrapped("pong"),
        Message::Ok { tag } => page.wrapped(&format!("ok #{}", tag.as_str())),
        Message::Error { failure, tag } => {
            let tag = tag.as_ref().map(|tag| format!(" (#{})", tag.as_str())).unwrap_or_default();
            page.promised(&format!("Error {}: {}{tag}", failure.code, failure.message));
        }
        Message::Bye { reason, token, url } => {
            if let Some(token) = token {
                page.wrapped(&format!(
                    "To go on with your game, connect again and type: resume {token}"
                ));
            }
            page.wrapped(goodbye(*reason));
            page.lines(url.iter().map(|url| format!("The web page is at {url}")));
        }
    }
}

const WAYS_TO_START: &str = "To start a game, type 'play', 'bot', 'host' or 'join CODE'.";

fn goodbye(reason: ByeReason) -> &'static str {
    match reason {
        ByeReason::Quit | ByeReason::EndOfInput | ByeReason::Unknown => "Goodbye.",
        ByeReason::Idle => "You were silent for longer than the idle limit. Goodbye.",
        ByeReason::TooFast => "You kept sending more lines than the rate limit allows. Goodbye.",
        ByeReason::Replaced => "Another connection has resumed your seat. Goodbye.",
        ByeReason::Shutdown => "The server is stopping. Goodbye.",
        ByeReason::Kicked => "The operator has disconnected you. Goodbye.",
        ByeReason::Banned => "The operator has banned you. Goodbye.",
        ByeReason::WrongProtocol => {
            "This port takes plain lines, not HTTP or TLS. Connect with nc."
        }
    }
}

fn write_hosted(hosted: &Hosted, page: &mut Page<'_>) {
    let Hosted { code, token, link, .. } = hosted;
    if let Some((to, token)) = hosted.to.as_ref().zip(token.as_ref()) {
        page.wrapped(&format!(
            "Your challenge waits a week for {to} to log in and answer, even if you disconnect. \
             'abort' withdraws it."
        ));
        return page.wrapped(&return_advice(token));
    }
    write_terms(hosted, page);
    page.wrapped(&format!("A friend connects and types: join {code}"));
    if let Some(link) = link {
        // Not wrapped, so that it can be copied.
        page.line(&format!("Or send them this link: {link}"));
        page.wrapped("It opens in any browser. 'qr' draws it for a phone's camera.");
    }
    page.wrapped(&format!("{} The host can type 'bot' to let the computer in.", seating(hosted)));
    match token {
        Some(token) => {
            page.wrapped(
                "The table waits a week, even if you disconnect. The host can 'abort' it.",
            );
            page.wrapped(&return_advice(token));
        }
        None => page.wrapped(
            "The table closes if everyone goes. After 'host' with 'keep', it waits a week.",
        ),
    }
}

fn write_invitation(Invitation { table, started }: &Invitation, page: &mut Page<'_>) {
    let Hosted { code, players, .. } = table;
    write_terms(table, page);
    page.wrapped(&match started {
        true => format!("{} have begun. To watch, type: watch {code}", list(players, "and")),
        false => format!("{}\nTo sit down, type: join {code}", seating(table)),
    });
}

fn write_terms(Hosted { code, terms, side, .. }: &Hosted, page: &mut Page<'_>) {
    let kind = if terms.words.public { "table" } else { "private table" };
    let side = side.map(|side| format!("The host plays {side}. ")).unwrap_or_default();
    let (what, key) =
        (format!("This is a {kind} for {}.", title(terms)), format!("Its code is {code}."));
    page.wrapped(&[&*what, &key].join(if what.len() + key.len() < 80 { " " } else { "\n" }));
    let notes = format!("{side}{}", explanation(terms));
    if !notes.is_empty() {
        page.wrapped(notes.trim_end());
    }
}

fn seating(hosted: &Hosted) -> String {
    let missing = count(hosted.seats.saturating_sub(hosted.players.len()), "more player");
    let players = list(super::names::with_ratings(&hosted.players, &hosted.ratings), "and");
    format!("At the table: {players}. Waiting for {missing}.")
}
