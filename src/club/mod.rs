//! The club's rules, without I/O: credentials, ratings and tournaments.

mod credentials;
mod rating;
mod result;
mod robin;
mod settings;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;
mod tournament;

pub(crate) use credentials::{LoginKey, Password, check_account_name, operator_key};
pub(crate) use rating::{Rating, check_ratable};
pub(crate) use result::{Board, GameResult, Points};
pub(crate) use settings::{Settings, System};
pub(crate) use standings::{Standing, standings};
pub(crate) use tournament::{EndReason, Person, PersonId, Refusal, Status, Tournament};
