//! Running statements, and turning columns into checked values.

use std::error::Error;
use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Connection, Params, Result, Row};

use crate::table::{Code, GameId};

pub(super) fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params).map(drop)
}

/// Every row of a query.
pub(super) fn select<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(params, read)?.collect()
}

pub(super) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("keys are strings")
}

pub(super) fn json<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: &str) -> Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(invalid)
}

pub(super) fn parse<T: FromStr<Err: Error + Send + Sync + 'static>>(text: String) -> Result<T> {
    text.parse().map_err(invalid)
}

pub(super) fn game_id(text: String) -> Result<GameId> {
    GameId::parse(&text).ok_or_else(|| invalid("not a game id"))
}

pub(super) fn code(text: String) -> Result<Code> {
    Code::parse(&text).ok_or_else(|| invalid("not a code"))
}

/// A column that may be null, through one of the functions above.
pub(super) fn optional<T>(
    row: &Row<'_>,
    column: &str,
    read: impl FnOnce(String) -> Result<T>,
) -> Result<Option<T>> {
    row.get::<_, Option<String>>(column)?.map(read).transpose()
}

pub(super) fn timestamp(milliseconds: i64) -> Result<Timestamp> {
    Timestamp::from_millisecond(milliseconds).map_err(invalid)
}

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

pub(super) fn invalid(cause: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.into())
}
