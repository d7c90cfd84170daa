//! Passwords, keys and the names of accounts. `Debug` shows no secret.

use std::fmt;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use rand::{Rng, RngExt};
use unicode_normalization::UnicodeNormalization;

use crate::table::{Name, Token};

/// It must fit a line with its command.
const MAX_OPERATOR_KEY_BYTES: usize = 512;

/// One word in NFC, so that it is the same from every keyboard.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Password(String);

/// What a client keeps in place of a password.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LoginKey(u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A password is one word of 8 to 128 characters.")]
pub(crate) struct BadPassword;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That name is reserved. Choose another.")]
pub(crate) struct ReservedName;

/// Its message follows the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadKeyFile {
    #[error("is not UTF-8 text; save it as UTF-8, or use a key of ASCII letters and digits")]
    NotText,
    #[error(
        "must hold the operator's key alone, on one line of up to {MAX_OPERATOR_KEY_BYTES} bytes"
    )]
    NotOneLine,
}

impl Password {
    /// Takes any word, since a wrong password must fail like any other.
    pub(crate) fn new(typed: &str) -> Self {
        Self(typed.nfc().collect())
    }

    /// One that can be read out to someone.
    pub(crate) fn random(rng: &mut impl Rng) -> Self {
        Self(Token::random(rng).to_string().replace('-', "."))
    }

    /// For a password that is being set.
    pub(crate) fn check_length(&self) -> Result<(), BadPassword> {
        (8..=128).contains(&self.0.chars().count()).then_some(()).ok_or(BadPassword)
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// The PHC string of Argon2id with 19 MiB and 2 passes. It takes tens of milliseconds.
    pub(crate) fn hash(&self, salt: [u8; 16]) -> String {
        let hash = Argon2::default().hash_password_with_salt(self.0.as_bytes(), &salt);
        hash.expect("the salt and the password have allowed lengths").to_string()
    }

    /// As slow as [`Self::hash`]. A damaged hash matches nothing.
    pub(crate) fn matches(&self, hash: &str) -> bool {
        let verify = |hash| Argon2::default().verify_password(self.0.as_bytes(), &hash).is_ok();
        PasswordHash::new(hash).is_ok_and(verify)
    }
}

impl LoginKey {
    pub(crate) fn random(rng: &mut impl Rng) -> Self {
        Self(rng.random())
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_key = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| is_key).map(Self)
    }

    pub(crate) fn reveal(self) -> String {
        format!("{:032x}", self.0)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

impl fmt::Debug for LoginKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LoginKey(..)")
    }
}

pub(crate) fn check_account_name(name: &Name) -> Result<(), ReservedName> {
    let is_reserved = name.is_reserved() || name.is_official() || name.is_guest_name();
    if is_reserved { Err(ReservedName) } else { Ok(()) }
}

/// The key that an operator's file holds.
pub(crate) fn operator_key(file: &[u8]) -> Result<String, BadKeyFile> {
    // This follows a byte order mark. Windows' tools write one, in UTF-8 or UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    let key = text.trim();
    if is_malformed || key.contains('\0') {
        return Err(BadKeyFile::NotText);
    }
    if key.is_empty() || key.len() > MAX_OPERATOR_KEY_BYTES || key.contains(char::is_control) {
        return Err(BadKeyFile::NotOneLine);
    }
    Ok(key.into())
}
