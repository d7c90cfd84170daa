//! Holds every event that any test reads against `protocol.md`.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::Value;

pub(crate) const MANUAL: &str = include_str!("../../protocol.md");

/// The words that the page sets as code, outside its transcripts.
static TERMS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let prose = MANUAL.split("```").step_by(2);
    let code = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
    code.flat_map(|code| code.split(|c: char| !c.is_ascii_lowercase() && c != '_')).collect()
});

/// Checks each key, and each value that a client would branch on.
#[track_caller]
pub(super) fn assert_documented(value: &Value) {
    value.as_array().into_iter().flatten().for_each(assert_documented);
    for (key, value) in value.as_object().into_iter().flatten() {
        let term =
            value.as_str().filter(|_| matches!(&**key, "event" | "status" | "step" | "cause"));
        for word in term.into_iter().chain([&**key]) {
            assert!(TERMS.contains(word), "protocol.md does not mention `{word}`");
        }
        // The games' own pages describe their positions.
        if key != "position" && key != "reached" {
            assert_documented(value);
        }
    }
}
