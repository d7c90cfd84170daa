//! Every wording of a game's result.

use crate::games::{Ending, Reason, Seat, SeatNames, Seats, count, hyphenate, list};
use crate::protocol::wire::{Listing, Outcome};
use crate::table::Header;

/// For those at the table, after "Game over: ": `you won, 30 to 18.`
pub(super) fn at_table(header: &Header, ending: &Ending, names: &SeatNames<'_>) -> String {
    let Some(winners) = ending.winners else {
        return "The game is called off. Not everyone had moved, so it has no result.".into();
    };
    let how = match (ending.reason, &ending.score[..]) {
        (Reason::Rules, &[south, north]) if winners == Seat::SECOND.into() => {
            format!(", {north} to {south}")
        }
        (Reason::Rules, &[south, north]) => format!(", {south} to {north}"),
        (Reason::Rules, score) => format!(". Scores: {}", list(scores(score, names), "and")),
        (Reason::Agreed, _) => " by agreement".into(),
        (reason, [_, _]) => {
            format!(", as {} {}", name_all(header.seats().without(winners), names), forfeit(reason))
        }
        (reason, _) => format!(", as the last rival {}", forfeit(reason)),
    };
    format!("{}{how}.{}", verdict(winners, names), running_score(header, ending, names))
}

/// For the end of a record: `Game over: Ann won on time. Score: Ann 30, Ben 18.`
pub(crate) fn of_record(ending: &Ending, names: &SeatNames<'_>) -> String {
    let Some(winners) = ending.winners else { return ABORTED.into() };
    let how = match ending.reason {
        Reason::Rules | Reason::Aborted => "",
        Reason::Resigned => " by resignation",
        Reason::Agreed => " by agreement",
        Reason::Timeout => " on time",
        Reason::Abandoned => ", as the game was abandoned",
    };
    let scores = scores(&ending.score, names).join(", ");
    format!("Game over: {}{how}. Score: {scores}.", verdict(winners, names))
}

/// For a Kalah agent, with its own score first: `Game over: won 30-18 (rules).`
pub(crate) fn for_agent(ending: &Ending, seat: Seat) -> String {
    let verdict = match ending.winners {
        None => return ABORTED.into(),
        Some(Seats::NONE) => "drawn",
        Some(winners) if winners.contains(seat) => "won",
        Some(_) => "lost",
    };
    let [own, other] = [seat.index(), 1 - seat.index()].map(|index| ending.score[index]);
    format!("Game over: {verdict} {own}-{other} ({}).", ending.reason)
}

/// After the players in a row of `history`: `Ann won 30-18`.
pub(super) fn in_history(players: &[String], outcome: &Outcome) -> String {
    let [winners, _] = winners_and_losers(players, outcome);
    let verdict = if winners.is_empty() { "a draw".into() } else { format!("{winners} won") };
    if outcome.reason.parse() != Ok(Reason::Rules) {
        return format!("{verdict} ({})", outcome.reason);
    }
    format!("{verdict} {}", hyphenate(&outcome.score))
}

/// The players of a listed game: `Ann beat Ben`, or `Ann and Ben` until it has a result.
pub(crate) fn of_listing(Listing { players, result, .. }: &Listing) -> String {
    match result.as_ref().map(|result| winners_and_losers(players, &result.outcome)) {
        None => list(players, "and"),
        Some([won, lost]) if won.is_empty() || lost.is_empty() => format!("{won}{lost} drew"),
        Some([won, lost]) => format!("{won} beat {lost}"),
    }
}

const ABORTED: &str = "The game was aborted.";

fn verdict(winners: Seats, names: &SeatNames<'_>) -> String {
    match winners.len() {
        0 => "a draw".into(),
        1 => format!("{} won", name_all(winners, names)),
        _ => format!("{} share the win", name_all(winners, names)),
    }
}

fn name_all(seats: Seats, names: &SeatNames<'_>) -> String {
    list(seats.iter().map(|seat| names.object(seat)), "and")
}

fn scores(score: &[u16], names: &SeatNames<'_>) -> Vec<String> {
    let by_seat = Seats::all(names.by_seat.len()).iter().zip(score);
    by_seat.map(|(seat, points)| format!("{} {points}", names.object(seat))).collect()
}

fn winners_and_losers(players: &[String], outcome: &Outcome) -> [String; 2] {
    let winners = outcome.winners.unwrap_or_default();
    [winners, Seats::all(players.len()).without(winners)]
        .map(|seats| list(seats.iter().filter_map(|seat| players.get(seat.index())), "and"))
}

/// Empty after a first game, where it would only repeat the result.
fn running_score(header: &Header, ending: &Ending, names: &SeatNames<'_>) -> String {
    if header.draws == 0 && header.players.iter().all(|player| player.wins == 0) {
        return String::new();
    }
    let tally = header.with_result(ending);
    let wins = tally.seats().iter().zip(&tally.players);
    let wins = wins.map(|(seat, player)| format!("{} {}", names.object(seat), player.wins));
    let draws = (tally.draws > 0).then(|| count(tally.draws as usize, "draw"));
    format!("\nGames won so far: {}.", wins.chain(draws).collect::<Vec<_>>().join(", "))
}

/// What the loser did.
pub(super) fn forfeit(reason: Reason) -> &'static str {
    match reason {
        Reason::Timeout => "ran out of time",
        Reason::Abandoned => "abandoned the game",
        _ => "resigned",
    }
}
