//! The commands for accounts and for the operator, and the care that their secrets need.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Command;
use super::arguments::{Arguments, Parsed};
use crate::club::{LoginKey, Password};
use crate::games::edits_within;
use crate::protocol::{ErrorCode, Failure};
use crate::table::Name;

/// The commands whose lines hold a secret.
const SECRET_COMMANDS: [&str; 5] = ["login", "register", "password", "unregister", "operator"];
/// What people type when they mean one of those.
const SECRET_SYNONYMS: [&str; 8] =
    ["signin", "signup", "logon", "passwd", "pass", "pw", "user", "admin"];

pub(crate) const PASSWORD_WARNING: &str = "A password is not encrypted on a plain connection, \
    and netcat shows it on screen. Use one that you use nowhere else.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AccountCommand {
    Register(Name, Password),
    /// `None` for a name that no account can have.
    Login(Option<Name>, Password),
    /// `None` for a word that is no key.
    LoginByKey(Option<LoginKey>),
    Logout,
    /// The old one and the new one.
    Password(Password, Password),
    Unregister(Password),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OperatorCommand {
    Unlock(Secret),
    Kick(SmolStr),
    /// On a name or an address.
    Impose(Sanction, SmolStr),
    Lift(Sanction, SmolStr),
    List,
    Announce(String),
    Reset(Name),
}

/// The words are a stored format.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Sanction {
    Ban,
    Silence,
}

/// Text that may hold a password or a key, which `Debug` therefore hides.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Secret(pub(crate) SmolStr);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

impl From<AccountCommand> for Command {
    fn from(command: AccountCommand) -> Self {
        Self::Account(Box::new(command))
    }
}

impl From<OperatorCommand> for Command {
    fn from(command: OperatorCommand) -> Self {
        Self::Operator(command)
    }
}

pub(super) fn parse_register(arguments: &Arguments<'_>) -> Parsed {
    let [name, password] = arguments.typed_words()[..] else {
        let usage = "Type it as: register NAME PASSWORD. Each is one word.";
        return Err(Failure::bad_argument(format!("{usage} {PASSWORD_WARNING}")));
    };
    let name = name.parse().map_err(Failure::bad_argument)?;
    Ok(AccountCommand::Register(name, Password::new(password)).into())
}

pub(super) fn parse_login(arguments: &Arguments<'_>) -> Parsed {
    Ok(Command::from(match arguments.typed_words()[..] {
        [key] => AccountCommand::LoginByKey(LoginKey::parse(key)),
        [name, password] => AccountCommand::Login(name.parse().ok(), Password::new(password)),
        _ => return Err(arguments.misuse()),
    }))
}

pub(super) fn parse_password(arguments: &Arguments<'_>) -> Parsed {
    let [old, new] = arguments.typed_words()[..] else { return Err(arguments.misuse()) };
    Ok(AccountCommand::Password(Password::new(old), Password::new(new)).into())
}

pub(super) fn parse_unregister(arguments: &Arguments<'_>) -> Parsed {
    let [password] = arguments.typed_words()[..] else { return Err(arguments.misuse()) };
    Ok(AccountCommand::Unregister(Password::new(password)).into())
}

/// Text that others will read.
pub(super) fn parse_talk(arguments: &Arguments<'_>) -> Parsed<String> {
    let text = arguments.chat()?;
    let ([first, second], words) = (first_words(&text), text.split_whitespace());
    let is_like_login = (3..=4).contains(&words.clone().count())
        && words.last().is_some_and(|last| last.len() >= 8);
    let is_meant = |command: &&&str| {
        let is_near =
            edits_within(command, &first, 1).is_some() || format!("{first}{second}") == **command;
        first == **command || is_like_login && is_near
    };
    let Some(command) = SECRET_COMMANDS.iter().find(is_meant) else { return Ok(text) };
    Err(ErrorCode::NotAllowed.failure(format!(
        "That was not sent, since it may hold a password. Type '{command}' as a command of its own."
    )))
}

/// Whether a line is, or may have been meant as, a command with a password or a key.
pub(crate) fn may_hold_secret(line: &str) -> bool {
    let [first, second] = first_words(line);
    let is_meant = |word: &str| {
        let is_near = |command: &&str| {
            let allowed = if command.len() < 6 { 1 } else { 2 };
            word.len() >= 3 && command.starts_with(word)
                || word.starts_with(command)
                || edits_within(command, word, allowed).is_some()
        };
        SECRET_COMMANDS.iter().any(is_near) || SECRET_SYNONYMS.contains(&word)
    };
    is_meant(&first) || is_meant(&format!("{first}{second}"))
}

/// In lower case, and without the punctuation around them.
fn first_words(line: &str) -> [String; 2] {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    [(); 2].map(|()| words.next().unwrap_or_default().to_lowercase())
}
