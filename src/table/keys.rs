//! The random words that name games, private tables and seats.

use std::fmt;

use rand::{Rng, RngExt};

/// No 0, 1, i, l or o, which are mistaken for each other.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";

/// Names a game. At 59 bits, that of a private game cannot be guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(Word<12>);

/// Admits to a private table. It is short enough to say aloud, so guesses are rate-limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(Word<6>);

/// Gives its holder a seat. It has over 70 bits, and `Debug` hides it from logs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token(Word<15>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Word<const LENGTH: usize>([u8; LENGTH]);

impl<const LENGTH: usize> Word<LENGTH> {
    /// It has a digit and a letter, so that typed alone it is neither a word nor a number.
    fn random(rng: &mut impl Rng) -> Self {
        loop {
            let word = std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]);
            if word.iter().any(u8::is_ascii_digit) && word.iter().any(u8::is_ascii_alphabetic) {
                return Self(word);
            }
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let letters = text.bytes().filter(|byte| !matches!(byte, b'-' | b' '));
        let letters: Vec<u8> = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        let is_word = letters.iter().all(|letter| ALPHABET.contains(letter));
        letters.try_into().ok().filter(|_| is_word).map(Self)
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl<const LENGTH: usize> fmt::Debug for Word<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

macro_rules! keys {
    ($($key:ident),*) => {$(
        impl $key {
            pub(crate) fn random(rng: &mut impl Rng) -> Self {
                Self(Word::random(rng))
            }

            /// Ignores letter case, hyphens and blanks.
            pub(crate) fn parse(text: &str) -> Option<Self> {
                Word::parse(text).map(Self)
            }
        }
    )*};
}

keys!(GameId, Code, Token);

impl Token {
    /// The same for the same digest in every release, since only its hash is stored.
    pub(crate) fn from_digest(digest: [u8; 32]) -> Self {
        let (digits, letters) = ALPHABET.split_at(8);
        Self(Word(std::array::from_fn(|index| {
            let choices = [digits, letters].get(index).copied().unwrap_or(ALPHABET);
            let number = u16::from_le_bytes([digest[2 * index], digest[2 * index + 1]]);
            choices[usize::from(number) % choices.len()]
        })))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.as_str().to_ascii_uppercase())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.0.as_str();
        write!(f, "{}-{}-{}", &word[..5], &word[5..10], &word[10..])
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::games::GameRng;

    #[test]
    fn keys_read_back_however_they_are_typed() {
        let rng = &mut GameRng::seed_from_u64(1);
        let (code, token) = (Code::random(rng), Token::random(rng));
        assert_eq!(Code::parse(&code.to_string().to_lowercase()), Some(code));
        assert_eq!(Token::parse(&token.to_string().to_uppercase()), Some(token));
        assert_eq!(Token::parse(&token.to_string().replace('-', " ")), Some(token));
        assert_eq!(Code::parse("ABCDE"), None);
        assert_eq!(Code::parse("ABCD\u{e9}"), None);
    }

    #[test]
    fn a_token_stays_out_of_debug_output() {
        let token = Token::random(&mut GameRng::seed_from_u64(1));
        assert!(!format!("{token:?}").contains(&token.to_string()[..5]));
    }
}
