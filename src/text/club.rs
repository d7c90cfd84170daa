//! Accounts, ratings and the operator's acts as text.

use super::columns::{self, row};
use super::lists;
use super::page::Page;
use super::terms::{EPHEMERAL, game_title};
use crate::games::{count, list};
use crate::protocol::PASSWORD_WARNING;
use crate::protocol::wire::{
    Ladder, LadderRow, LoggedIn, LoginCause, LogoutReason, NewRating, OperatorAct, Profile,
    SanctionRow, Strength,
};

/// A screenful. JSON has more.
const LADDER_ROWS: usize = 20;
const PROFILE_GAMES: usize = 10;

pub(super) fn logged_in(LoggedIn { name, key, cause, ephemeral }: &LoggedIn, page: &mut Page<'_>) {
    page.wrapped(&match cause {
        LoginCause::Register => format!("Your account {name} is made, and you are logged in."),
        LoginCause::Password => {
            "Your password is changed, and other devices are logged out.".into()
        }
        LoginCause::Login | LoginCause::Key => format!("You are logged in as {name}."),
    });
    if *cause != LoginCause::Key {
        page.wrapped(&format!("In place of the password you can use: login {}", key.0));
    }
    if *cause == LoginCause::Register {
        page.wrapped(PASSWORD_WARNING);
        page.wrapped("Type 'play 10+5 rated' for a rated game. 'help club' has the rest.");
    }
    if *ephemeral {
        page.wrapped(EPHEMERAL);
    }
}

pub(crate) fn logged_out(reason: LogoutReason) -> &'static str {
    match reason {
        LogoutReason::Logout => "You are logged out.",
        LogoutReason::Password => "The password was changed elsewhere, so you are logged out.",
        LogoutReason::Reset => "The operator has reset your password, so you are logged out.",
        LogoutReason::Banned => "The operator has banned your account.",
        LogoutReason::Deleted => "Your account is deleted.",
    }
}

pub(crate) fn rated(game: &str, players: &[NewRating]) -> String {
    let each = players.iter().map(|it| format!("{} {} ({:+})", it.name, it.shown, it.change));
    format!("New ratings in {}: {}.", game_title(game), list(each, "and"))
}

pub(super) fn ladder(Ladder { game, players, total, own }: &Ladder, page: &mut Page<'_>) {
    let title = game_title(game);
    if players.is_empty() {
        let advice = format!("Log in, and type: play {game} 10+5 rated");
        return page.wrapped(&format!("Nobody has a rating in {title} yet. {advice}"));
    }
    page.wrapped(&format!("Ratings in {title}, of {}:", count(*total, "player")));
    let shown = &players[..players.len().min(LADDER_ROWS)];
    let own = own.iter().filter(|own| !shown.contains(own));
    let line = |it: &LadderRow| [row![it.rank, it.name], figures(it.strength)].concat();
    let heading = [row!["", "Name"], FIGURES.map(String::from).into()].concat();
    let rows: Vec<_> = [heading].into_iter().chain(shown.iter().chain(own).map(line)).collect();
    columns::write(&rows, 1, page);
    page.wrapped("A question mark means that a rating is still uncertain. Try 'profile NAME'.");
}

pub(super) fn profile(Profile { name, since, ratings, games }: &Profile, page: &mut Page<'_>) {
    page.wrapped(&format!("{name} has had an account since {since}."));
    if ratings.is_empty() {
        page.wrapped("No rated game yet.");
    } else {
        let mut rows = vec![[row!["Game"], FIGURES.map(String::from).into()].concat()];
        rows.extend(
            ratings.iter().map(|it| [row![game_title(&it.game)], figures(it.strength)].concat()),
        );
        columns::write(&rows, 0, page);
    }
    lists::history(&games[..games.len().min(PROFILE_GAMES)], Some(name), page);
}

const FIGURES: [&str; 6] = ["Rating ", "+/-", "Games", "Won", "Drawn", "Lost"];

fn figures(Strength { shown, deviation, games, wins, draws, losses }: Strength) -> Vec<String> {
    let rating = format!("{shown}{}", if shown.provisional { "" } else { " " });
    row![rating, deviation, games, wins, draws, losses]
}

pub(super) fn operator(OperatorAct { text, password, .. }: &OperatorAct, page: &mut Page<'_>) {
    page.wrapped(text);
    page.lines(password.iter().map(|password| format!("The new password is: {}", password.0)));
}

pub(super) fn sanctions(sanctions: &[SanctionRow], total: usize, page: &mut Page<'_>) {
    page.wrapped(match sanctions {
        [] => "Nobody is banned or silenced.",
        _ => "Newest first. 'unban' and 'unsilence' take the name or the address:",
    });
    for SanctionRow { kind, name, address, date } in sanctions {
        let whom = match (name.as_deref(), address) {
            (Some(name), Some(address)) => format!("the address {address}, for the guest {name}"),
            (None, Some(address)) => format!("the address {address}"),
            (name, None) => format!("the account {}", name.unwrap_or_default()),
        };
        page.wrapped(&format!("  {date}  {kind}: {whom}"));
    }
    columns::remainder(total.saturating_sub(sanctions.len()), page);
}
