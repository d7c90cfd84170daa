//! Which game a record is of: by its tags, by the caller's word, or by how it is written.

use std::path::Path;

use serde_json::Value;

use super::parts::{Engine, Parts};
use super::sheet::Written;
use super::tags::Tags;
use super::{Fault, ReadOptions, bao};
use crate::games::{Catalogue, GameSpec, SpecError};

/// PlayStrategy ends a game by repetition only while both rows hold seeds.
const PLAYSTRATEGY_OPTION: &str = "both_rows=on";
/// Irving's program captures even opposite an empty pit.
const IRVING_OPTION: &str = "empty_capture=on";

pub(super) enum Identity {
    Named(GameSpec),
    /// The games that are written in this way, the likeliest first: from one to six.
    Guessed(Vec<GameSpec>),
}

pub(super) fn game(parts: &Parts<'_>, options: ReadOptions<'_>) -> Result<Identity, Fault> {
    let named = named_game(&parts.tags, options.game, parts.is_ours)?;
    if let Some(spec) = named.or_else(|| by_extension(options.file_name?)) {
        return Ok(Identity::Named(with_writers_rules(spec, parts)));
    }
    let specs = match &parts.engine {
        Some(Engine::Irving(start)) => irving_games(start.as_ref().map(|(_, json)| json)),
        _ => by_notation(parts, options).iter().map(|&name| name.into()).collect(),
    };
    let specs = specs.iter().filter_map(|name| Catalogue::bundled().parse(name).ok());
    Ok(Identity::Guessed(specs.map(|spec| with_writers_rules(spec, parts)).collect()))
}

/// The game that the tags or the caller name.
fn named_game(
    tags: &Tags,
    asked: Option<&GameSpec>,
    ours: bool,
) -> Result<Option<GameSpec>, Fault> {
    let tag = match tags.find_known(&["Variant"])? {
        Some(tag) if !ours => tag,
        _ => match tags.find_known(&["Game"])? {
            Some(tag) => tag,
            None => return Ok(asked.cloned()),
        },
    };
    let name = tag.value.trim();
    let is_abapa = name.split_whitespace().any(|word| word.eq_ignore_ascii_case("abapa"));
    let rules: Vec<&str> = tags.all("Rules").map(|tag| tag.value.as_str()).collect();
    let tagged = match ours && rules.iter().any(|line| line.starts_with("name")) {
        true => GameSpec::from_carried(name, Some(&rules.join("\n")))
            .map_err(|why| SpecError::UnknownGame(format!("Its Rules tags have a mistake. {why}"))),
        // A user's file may have taken one of a bundled game's aliases as its name.
        false => {
            let name = if is_abapa { "oware" } else { name };
            Catalogue::bundled().parse(name).or_else(|_| name.parse())
        }
    };
    match (tagged, asked) {
        (Ok(tagged), None) => Ok(Some(tagged)),
        (Ok(tagged), Some(asked)) if tagged.is_meant_by(asked) => Ok(Some(tagged)),
        // Other programs do not write our options, or use the tag for something else.
        (Ok(tagged), Some(asked)) if !ours && asked.is_meant_by(&tagged) => Ok(Some(asked.clone())),
        (Err(_), Some(asked)) if !ours => Ok(Some(asked.clone())),
        (Ok(_), Some(asked)) => Err(tag.error(&format!("But {asked} was asked for."))),
        (Err(why), _) => Err(tag.error(&why.to_string())),
    }
}

fn extension(file_name: &str) -> Option<String> {
    Some(Path::new(file_name).extension()?.to_str()?.to_ascii_lowercase())
}

fn by_extension(file_name: &str) -> Option<GameSpec> {
    let name = match extension(file_name)?.as_str() {
        "ogn" => "oware",
        "tgk" => "toguz",
        _ => return None,
    };
    Catalogue::bundled().parse(name).ok()
}

fn by_notation(parts: &Parts<'_>, options: ReadOptions<'_>) -> &'static [&'static str] {
    let (headers, words) = (&parts.headers, &parts.movetext.words);
    let first = words.first().map_or("", |word| &word.text);
    let is_like_bao = bao::is_move(first) && first.len() > 1;
    let has_board = headers.find("opening").is_some_and(|it| it.value.starts_with('['));
    let is_from_donkers = has_board
        || (headers.are_closed() && (is_like_bao || words.is_empty()))
        || options.file_name.and_then(extension).is_some_and(|it| it == "bao");
    let is_letters = !first.is_empty() && first.chars().all(|c| matches!(c, 'a'..='f' | 'A'..='F'));
    match Written::parse(first) {
        _ if parts.engine.is_some() => &["oware"],
        _ if is_from_donkers && headers.says("opening", "novice") => &[bao::KUJIFUNZA],
        _ if is_from_donkers => &[bao::KISWAHILI],
        _ if is_like_bao && words.iter().any(|word| word.text.contains(['*', '<', '>'])) => {
            &[bao::KISWAHILI, bao::KUJIFUNZA]
        }
        Some(Written::Digits { .. }) if parts.is_from_playok() => &["toguz", "oware"],
        None if parts.is_from_playok() && !first.parse::<u8>().is_ok_and(|pit| pit < 10) => {
            &["toguz"]
        }
        Some(Written::Squares(_)) => &["toguz", "bestemshe", "oware"],
        _ if parts.tags.mentions("FEN", "/") => &["toguz", "bestemshe", "oware"],
        Some(Written::Digits { .. }) => &["toguz", "bestemshe", "oware", "ouri", "warri"],
        // The hyphen form of a position is Auale's, which plays Oware alone.
        _ if is_letters && parts.tags.has("FEN") => &["oware"],
        _ if is_letters => &["oware", "ouri", "warri"],
        _ => &["kalah"],
    }
}

/// Without the first board, only the moves can tell how many seeds there were.
fn irving_games(start: Option<&Value>) -> Vec<String> {
    let Some(pits) = start.and_then(|start| start["south"].as_array()) else {
        return [4, 3, 6, 5, 2, 1].map(|seeds| format!("kalah:seeds={seeds}")).into();
    };
    let seeds =
        pits[0].as_u64().filter(|it| (1..=24).contains(it) && pits.iter().all(|pit| pit == it));
    vec![format!("kalah:pits={},seeds={}", pits.len().min(12), seeds.unwrap_or(4))]
}

/// Sets the options that the file's writer plays by, but does not name.
fn with_writers_rules(spec: GameSpec, parts: &Parts<'_>) -> GameSpec {
    let first = parts.movetext.words.first().and_then(|word| Written::parse(&word.text));
    let is_playstrategy =
        parts.is_from_playstrategy() || matches!(first, Some(Written::Squares(_)));
    let has_takasia = parts.headers.has("opening") && !parts.headers.says("takasia", "no");
    let option = match &*spec.variant().name {
        _ if parts.is_ours => return spec,
        "oware"
            if is_playstrategy && spec.is_plain() && !parts.tags.mentions("Variant", "abapa") =>
        {
            PLAYSTRATEGY_OPTION
        }
        "kalah" if matches!(parts.engine, Some(Engine::Irving(_))) => IRVING_OPTION,
        bao::KUJIFUNZA if has_takasia => "takasia=on",
        _ => return spec,
    };
    let given = spec.settings().filter(|it| it.value != it.default).map(|it| format!("{it},"));
    // An option that is set already is refused as given twice.
    spec.with_options(&(given.collect::<String>() + option)).unwrap_or(spec)
}
