//! A tournament's news as text.

use super::columns::remainder;
use super::names::with_rating;
use super::page::Page;
use super::sentences::duration;
use super::terms::EPHEMERAL;
use super::terms::{game_title, title};
use crate::club::{EndReason, Status, System};
use crate::games::{count, list};
use crate::protocol::wire::{
    Pairing, PairingKind, Part, Tournament, TournamentCause, TournamentRow,
};

/// With more entrants, only the latest are named.
const NAMES_SHOWN: usize = 12;

/// As in `Swiss of Kalah and Oware (10+5, rated)`.
pub(crate) fn tournament_title(row: &TournamentRow) -> String {
    let system = if row.system == System::Swiss { "Swiss" } else { "Round robin" };
    let games = list(row.games.iter().map(|game| game_title(game)), "and");
    format!("{system} of {games} ({}{})", row.clock, if row.rated { ", rated" } else { "" })
}

/// As in `round 2 of 5, 12 entrants`.
pub(crate) fn tournament_progress(row: &TournamentRow) -> String {
    let stage = match row.status {
        Status::Open => "open".into(),
        Status::Running => format!("round {} of {}", row.round, row.rounds),
        Status::Finished => "finished".into(),
    };
    format!("{stage}, {}", count(row.entrants, "entrant"))
}

/// What has happened, in words that suit both a line of text and a full screen.
pub(crate) fn tournament_news(tournament: &Tournament) -> String {
    let Tournament { row, cause, players, .. } = tournament;
    let code = &row.code;
    match cause {
        TournamentCause::Made => format!("You have made tournament {code}."),
        TournamentCause::Joined => format!("You have entered tournament {code}."),
        TournamentCause::Left => format!("You have left tournament {code}."),
        TournamentCause::Removed => format!("You have been removed from tournament {code}."),
        TournamentCause::NoShow => {
            format!("You missed a game, so you are out of tournament {code}.")
        }
        TournamentCause::Replaced => {
            format!("Another connection has your place in tournament {code}.")
        }
        TournamentCause::Entries => format!("Tournament {code} has {}", entrants(players)),
        TournamentCause::Round => format!("Round {} of {} has begun.", row.round, row.rounds),
        TournamentCause::Schedule | TournamentCause::Finished => tournament_outlook(tournament),
        TournamentCause::Seated => format!("You are back in tournament {code}."),
        TournamentCause::Look => format!("This is tournament {code}, made by {}.", row.maker),
    }
}

/// What happens next, or why nothing does.
pub(crate) fn tournament_outlook(tournament: &Tournament) -> String {
    let Tournament { row, held, next_round_ms, ending, .. } = tournament;
    let (round, next) = (row.round, row.round.saturating_add(1));
    match (ending, row.status, next_round_ms) {
        (Some(reason), ..) => format!("The tournament is over{}.", why_over(*reason)),
        (_, Status::Open, _) => format!("It begins when {} starts it.", row.maker),
        _ if round >= row.rounds => format!("Round {round} is the last."),
        _ if *held => format!("Round {next} is on hold until {} releases it.", row.maker),
        (.., Some(time)) => {
            format!("Round {next} of {} begins in {}.", row.rounds, duration(*time))
        }
        (.., None) => format!("Round {next} of {} follows the games of round {round}.", row.rounds),
    }
}

pub(super) fn write(tournament: &Tournament, page: &mut Page<'_>) {
    let Tournament { row, cause, you, .. } = tournament;
    let (is_playing, is_maker) =
        you.as_ref().map_or((false, false), |you| (you.playing, you.maker));
    match cause {
        // Their pairing says so.
        TournamentCause::Round if is_playing => {}
        // These would come between a board's prompt and the move.
        TournamentCause::Seated => {}
        TournamentCause::Entries if row.status != Status::Open && is_playing && !is_maker => {}
        TournamentCause::Made | TournamentCause::Joined | TournamentCause::Look => {
            page.wrapped(&tournament_news(tournament));
            write_details(tournament, page);
        }
        TournamentCause::Left | TournamentCause::NoShow if row.status != Status::Finished => {
            page.wrapped(&tournament_news(tournament));
            page.wrapped(&format!("To enter again, type: tournament join {}", row.code));
        }
        _ => page.wrapped(&tournament_news(tournament)),
    }
}

fn write_details(tournament: &Tournament, page: &mut Page<'_>) {
    let Tournament { row, players, you, link, ephemeral, .. } = tournament;
    let code = &row.code;
    page.wrapped(&format!(
        "{}, planned for {}.",
        tournament_title(row),
        count(row.rounds, "round")
    ));
    page.wrapped(&format!("It has {} {}", entrants(players), tournament_outlook(tournament)));
    if row.status == Status::Finished {
        return page.wrapped(&format!("For the results, type: standings {code}"));
    }
    if row.entry_open && you.as_ref().is_none_or(|you| you.maker || !you.playing) {
        page.wrapped(&format!("Whoever wants to play types: tournament join {code}"));
    }
    if let Some(link) = link {
        // Not wrapped, so that it can be copied.
        page.line(&format!("In a browser, for joining or for a projector: {link}"));
    }
    if let Some((Part { maker, playing, guest, .. }, token)) = you.as_ref().zip(row.token.as_ref())
    {
        let advice = [
            (*maker && row.status == Status::Open, "When all are in, type: tournament start"),
            (*maker, "'help tournament' shows how to hold a round, remove someone, or end it."),
            (*playing, "Each of your games opens here by itself. 'standings' shows the table."),
            (*playing && *guest && row.rated, "You are a guest, so your games are not rated."),
        ];
        advice.iter().filter(|(applies, _)| *applies).for_each(|(_, text)| page.wrapped(text));
        page.wrapped(&format!("If you get cut off, connect again and type: resume {token}"));
    }
    if *ephemeral {
        page.wrapped(EPHEMERAL);
    }
}

pub(super) fn write_list(tournaments: &[TournamentRow], total: usize, page: &mut Page<'_>) {
    page.wrapped(match tournaments {
        [] => "There is no tournament. 'help tournament' shows how to make one.",
        _ => "Type 'tournament join CODE' to enter one, or 'standings CODE' to see it:",
    });
    for row in tournaments {
        let (title, progress) = (tournament_title(row), tournament_progress(row));
        page.wrapped(&format!("  {}  {title} by {}: {progress}", row.code, row.maker));
    }
    let listed = tournaments.iter().filter(|row| row.status != Status::Finished).count();
    remainder(total.saturating_sub(listed), page);
}

pub(crate) fn pairing(pairing: &Pairing) -> String {
    let Pairing { round, rounds, kind, terms, opponent, rating, side, board, grace_ms, .. } =
        pairing;
    let opponent = with_rating(opponent.as_deref().unwrap_or_default(), *rating);
    let what = match kind {
        PairingKind::Bye => "you have the bye, which is worth a point.".into(),
        PairingKind::Rest => "you rest in this round.".into(),
        PairingKind::Forfeit => format!("{opponent} has withdrawn, so you get the point."),
        PairingKind::Game => format!(
            "you play {}{} against {opponent}, on board {}.{}",
            side.map(|side| format!("{side} in ")).unwrap_or_default(),
            title(terms),
            board.unwrap_or(1),
            grace_ms
                .map(|time| format!(" Make your first move within {}.", duration(time)))
                .unwrap_or_default(),
        ),
    };
    format!("Round {round} of {rounds}: {what}")
}

fn entrants(names: &[String]) -> String {
    let number = count(names.len(), "entrant");
    match names.len().checked_sub(NAMES_SHOWN) {
        _ if names.is_empty() => "no entrants.".into(),
        None | Some(0) => format!("{number}: {}.", list(names, "and")),
        Some(_) => format!("{number}, lastly {}.", list(&names[names.len() - 3..], "and")),
    }
}

fn why_over(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Complete => "",
        EndReason::ByMaker => ": it was ended early",
        EndReason::TooFewPlayers => ": fewer than two entrants were left",
        EndReason::NoPairing => ": in another round, some players would have met again",
        EndReason::Expired => ": it waited a week for its maker",
    }
}
