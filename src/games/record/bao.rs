//! Bao as its players write it: the files of Donkers's program, and the arrows of kibao.org.

use serde_json::{Value, json};

use super::Fault;
use super::folding::folded;
use super::headers::Header;
use super::lines::move_number;
use super::movetext::Word;
use super::stated::Stated;
use crate::games::scene::Side;
use crate::games::{Game, GameSpec};

pub(super) const KISWAHILI: &str = "bao";
pub(super) const KUJIFUNZA: &str = "bao-kujifunza";

/// The rows in an `opening` header. North's run from its right, as south sees them.
const ROWS: [(&str, &str); 4] =
    [("north", "back"), ("north", "front"), ("south", "front"), ("south", "back")];
const NO_TAKASIA: u64 = 255;

pub(super) fn is_bao(spec: &GameSpec) -> bool {
    spec.carried().is_none() && [KISWAHILI, KUJIFUNZA].contains(&&*spec.variant().name)
}

/// Whether a word has the form of a move: `A6L*`, `7>` or `a5<`.
pub(super) fn is_move(word: &str) -> bool {
    let word = word.strip_prefix(['A', 'B', 'a', 'b']).unwrap_or(word);
    let marks = word.strip_prefix(|c| matches!(c, '1'..='8'));
    marks.is_some_and(|marks| marks.chars().all(|c| "LRlr<>*+!?".contains(c)))
}

/// A numbered line without the comment after its `;`. The program writes one round on a line, but
/// a log has them all on one, and people also put `;` between moves.
pub(super) fn without_comment(line: &str, is_from_program: bool) -> &str {
    let is_round = |text: &str| {
        let first = text.split_whitespace().next().filter(|it| is_from_program || it.contains(':'));
        first.and_then(move_number).is_some_and(|(_, rest)| rest.is_empty() || is_move(rest))
    };
    let goes_on = |text: &&&str| {
        let text = text.trim_matches([' ', '\t', ';']);
        let first = text.split([' ', '\t', ',', '{']).next().unwrap_or_default();
        match Stated::parse(first) {
            Some(stated) if is_from_program => stated.is_conventional(),
            stated => !is_from_program && (stated.is_some() || first.is_empty() || is_move(first)),
        }
    };
    let parts: Vec<&str> = line.split_inclusive(';').collect();
    let Some(last) = parts.iter().rposition(|part| is_round(part)) else { return line };
    let kept = last + 1 + parts[last + 1..].iter().take_while(goes_on).count();
    let front = &line[..parts[..kept].iter().map(|part| part.len()).sum()];
    let is_inside = front.matches(['{', '(']).count() > front.matches(['}', ')']).count();
    if is_inside { line } else { front }
}

/// Whether `<` and `>` are left and right in these moves. In the other notation `>` is safari.
pub(super) fn has_arrows(words: &[Word], is_usual_start: bool) -> bool {
    let letters = words.iter().filter(|word| word.text.contains(['L', 'R', 'l', 'r'])).count();
    let is_arrow =
        |word: &&Word| word.text.contains('<') || word.text.contains(">*") || word.marks.has_plus;
    // A game's first move always names its direction.
    words.iter().filter(is_arrow).count() > letters || (letters == 0 && is_usual_start)
}

/// `a5>+` as `a5R>`.
pub(super) fn from_arrows(word: &Word) -> String {
    let safari = if word.marks.has_plus { ">" } else { "" };
    word.text.replace('<', "L").replace('>', "R") + safari
}

/// Whether a move would do the same without the takasia rule, which this program always applies.
pub(super) fn ignores_takasia(game: &Game, word: &str) -> bool {
    let json = |game: &Game| serde_json::from_str::<Value>(game.position().get()).ok();
    let after = |mut game: Game| {
        game.play(game.to_move().first()?, word).ok()?;
        json(&game)
    };
    let Some(mut unblocked) = json(game).filter(|it| !it["takasia"].is_null()) else { return true };
    unblocked["takasia"] = Value::Null;
    Game::from_position(game.spec(), &unblocked).ok().and_then(after) == after(game.clone())
}

/// An `opening` header's position, in the protocol's JSON.
pub(super) fn read_opening(header: &Header) -> Result<Value, Fault> {
    let value = folded(&header.value).to_ascii_uppercase();
    let position = match value.as_str() {
        "OFFICIAL" => {
            "[ 0 0 0 0 0 0 0 0 | 0 2 2 6 0 0 0 0 | 0 0 0 0 6 2 2 0 | 0 0 0 0 0 0 0 0 \
                       | 22 22 | T T | 255 | 0 ]"
        }
        "NOVICE" => &format!("[ {} 0 0 | F F | 255 | 0 ]", "2 2 2 2 2 2 2 2 | ".repeat(4)),
        position => position,
    };
    read_position(position).ok_or_else(|| {
        header.error(
            "It takes official, novice, or in square brackets and parted by |: rows b, a, A and B, \
             the stores, the houses (T or F), takasia (255 for none) and the mover (0 or 1).",
        )
    })
}

fn read_position(text: &str) -> Option<Value> {
    let fields: Vec<&str> = text.strip_prefix('[')?.strip_suffix(']')?.split('|').collect();
    let [rows @ .., stores, houses, takasia, turn] = <[&str; 8]>::try_from(fields).ok()?;
    let numbers = |field: &str| -> Option<Vec<u8>> {
        field.split_whitespace().map(|number| number.parse().ok()).collect()
    };
    let is_owned = |flag| ["F", "T"].contains(&flag).then_some(flag == "T");
    let takasia: u8 = takasia.trim().parse().ok()?;
    let mut json = json!({
        "stores": numbers(stores)?,
        "houses": houses.split_whitespace().map(is_owned).collect::<Option<Vec<_>>>()?,
        "takasia": (u64::from(takasia) != NO_TAKASIA).then(|| takasia + 1),
        "turn": Side::BOTH.get(turn.trim().parse::<usize>().ok()?)?,
    });
    for ((side, row), field) in ROWS.into_iter().zip(rows) {
        let mut seeds = numbers(field)?;
        if side == "north" {
            seeds.reverse();
        }
        json[side][row] = seeds.into();
    }
    Some(json)
}

/// A position of Bao la Kiswahili as an `opening` header has it.
pub(super) fn write_opening(game: &Game) -> Option<String> {
    let json: Value = serde_json::from_str(game.position().get()).ok()?;
    let field = |list: &Value, is_reversed| {
        let word = |item: &Value| match item.as_bool() {
            Some(is_owned) => if is_owned { "T" } else { "F" }.to_owned(),
            None => item.to_string(),
        };
        let mut words: Vec<String> = list.as_array()?.iter().map(word).collect();
        if is_reversed {
            words.reverse();
        }
        Some(words.join(" "))
    };
    let rows = ROWS.into_iter().map(|(side, row)| field(&json[side][row], side == "north"));
    let fields = rows.chain(["stores", "houses"].map(|key| field(&json[key], false)));
    let fields = fields.collect::<Option<Vec<_>>>()?.join(" | ");
    let takasia = json["takasia"].as_u64().map_or(NO_TAKASIA, |pit| pit - 1);
    Some(format!("[ {fields} | {takasia} | {} ]", game.to_move().first()?.index()))
}
