//! A result as a file writes it.

use super::folding::folded;
use crate::games::Score;

/// A result as the `Result` tag or the last word gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stated {
    Unfinished,
    Drawn,
    /// Seeds or heads by seat, or in other programs' files `1-0` and `0-1`.
    Numbers(Score),
}

impl Stated {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text: String = folded(text).split_whitespace().collect();
        match text.as_str() {
            "*" => Some(Self::Unfinished),
            "1/2-1/2" | "1/2" | "0.5-0.5" | "0,5-0,5" => Some(Self::Drawn),
            _ => {
                let score: Option<Score> = text.split(['-', ':']).map(|n| n.parse().ok()).collect();
                score.filter(|score| score.len() > 1).map(Self::Numbers)
            }
        }
    }

    /// Whether it is `1-0`, `0-1`, `1/2-1/2` or `*`, and so neither seeds nor pits.
    pub(super) fn is_conventional(&self) -> bool {
        !matches!(self, Self::Numbers(score) if score[..] != [1, 0] && score[..] != [0, 1])
    }
}
