//! Finds the lines at which a file's next game begins, without knowing the games.

use super::comments::Comments;
use super::folding::folded;
use super::headers::{Header, Headers};
use super::lines::{is_ignored, move_number, name_and_rest, starts_moves, starts_tag};
use super::stated::Stated;
use super::tags::Tags;
use super::{engines, is_deal};

/// The tags that programs begin a game with.
const OPENING_TAGS: [&str; 4] = ["Format", "Variant", "Game", "Event"];
/// The tags that a person may put after a game's moves by mistake.
const CLOSING_TAGS: [&str; 3] = ["Result", "Winner", "Termination"];

/// Where a line belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Within,
    /// With the next game, if that begins before any more moves come.
    MaybeTitle,
    /// With the line before it.
    Blank,
    NextGame,
}

/// What the current game's lines have held so far.
#[derive(Default)]
pub(super) struct Boundaries {
    comments: Comments,
    tags: Tags,
    headers: Headers,
    has_moves: bool,
    /// Whether a move number above 1 or a result has come, so that a number 1 starts afresh.
    is_under_way: bool,
    has_engine_line: bool,
    open_variations: usize,
    follows_blank: bool,
    is_in_title: bool,
}

impl Boundaries {
    pub(super) fn read(&mut self, line: usize, text: &str) -> Place {
        if self.begins_game(line, text) {
            *self = Self::default();
            self.note(line, text);
            return Place::NextGame;
        }
        let place = self.note(line, text);
        self.follows_blank = text.trim().is_empty();
        self.is_in_title =
            place == Place::MaybeTitle || (self.is_in_title && place == Place::Blank);
        place
    }

    /// Cuts a line in front of the next game's first tag. Joining files leaves one there if the
    /// earlier file has no last line end. The front is empty on any other line.
    pub(super) fn split_joined<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let at = text.rfind('[').filter(|&at| {
            let (front, back) = text.split_at(at);
            let is_comment = self.comments.open.is_some()
                || front.rfind('{') > front.rfind('}')
                || front.contains('#')
                || front.contains("//");
            !is_comment && !is_ignored(front) && !starts_tag(front) && self.repeats_first_tag(back)
        });
        text.split_at(at.unwrap_or(0))
    }

    fn begins_game(&self, line: usize, text: &str) -> bool {
        if self.comments.open.is_some() {
            // A comment that is never closed must not hide the games after it.
            return self.has_moves && self.follows_blank && self.repeats_first_tag(text);
        }
        if let Some((name, _)) = name_and_rest(text).filter(|_| starts_tag(text)) {
            return self.tag_begins_game(name, text);
        }
        if let Some(header) = Header::parse(line, text) {
            let is_repeated = self.headers.has(header.key);
            let is_done = self.has_moves || (header.is_closed && self.tags.has("Result"));
            return match header.is_closed {
                true => is_repeated || (is_done && header.key == "title"),
                false => is_repeated && is_done && self.tags.is_empty(),
            };
        }
        if engines::is_game(text) {
            return self.has_moves;
        }
        if self.has_engine_line && engines::kalah_position(text).is_some() {
            return true;
        }
        let text = folded(text.trim_start());
        let is_first = matches!(move_number(&text), Some((1, _)));
        is_first && self.tags.is_empty() && self.is_under_way && self.open_variations == 0
    }

    fn tag_begins_game(&self, name: &str, text: &str) -> bool {
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        if self.tags.is_empty() {
            let is_bao =
                self.headers.are_closed() && (self.has_moves || self.headers.has("opening"));
            return is_bao || self.has_engine_line;
        }
        if self.has_moves {
            let is_repeated = self.tags.has(name) && !is_among(&CLOSING_TAGS);
            return is_repeated || self.repeats_first_tag(text) || is_among(&OPENING_TAGS);
        }
        // A game without moves ends with its tags.
        let is_ended = self.tags.has("Result") || self.follows_blank;
        let is_named = self.tags.has("Game") || self.tags.has("Variant");
        (self.tags.len() > 1 && is_ended && self.repeats_first_tag(text))
            || (is_named
                && self.tags.has("Result")
                && is_among(&["Format", "Variant"])
                && self.follows_blank)
    }

    fn repeats_first_tag(&self, text: &str) -> bool {
        let names = self.tags.first().zip(name_and_rest(text));
        names.is_some_and(|(first, (name, _))| first.name.eq_ignore_ascii_case(name))
    }

    fn note(&mut self, line: usize, text: &str) -> Place {
        let was_open = self.comments.open.is_some();
        let Some(text) = self.comments.skip(line, text) else {
            return if was_open || text.contains('{') { self.within() } else { Place::Blank };
        };
        if starts_tag(text) {
            let is_late = self.has_moves;
            // A broken tag is reported when its game is read.
            self.has_moves |= self.tags.read_line(line, text, &mut self.comments).is_err();
            return if is_late { Place::MaybeTitle } else { Place::Within };
        }
        if let Some(header) = Header::parse(line, text) {
            let is_title = !header.is_closed && !self.tags.is_empty() && self.may_begin_title();
            self.headers.add(header);
            return if is_title { Place::MaybeTitle } else { Place::Within };
        }
        let outside = self.comments.read_moves(line, text);
        let outside = folded(outside.trim());
        if self.may_begin_title() && is_prose(&outside) && !engines::is_game(&outside) {
            return Place::MaybeTitle;
        }
        self.has_moves |= !self.tags.is_empty() || starts_moves(&outside);
        if self.has_moves && self.tags.is_empty() {
            self.note_moves(&outside);
        }
        Place::Within
    }

    fn within(&self) -> Place {
        if self.is_in_title { Place::Blank } else { Place::Within }
    }

    fn may_begin_title(&self) -> bool {
        (self.has_moves || self.tags.has("Result")) && (self.follows_blank || self.is_in_title)
    }

    fn note_moves(&mut self, text: &str) {
        self.has_engine_line |= engines::is_game(text);
        let last = text.split_whitespace().next_back().and_then(Stated::parse);
        self.is_under_way |= last.is_some_and(|stated| stated.is_conventional())
            || text.split_whitespace().any(|word| matches!(move_number(word), Some((2.., _))));
        let open = self.open_variations + text.matches('(').count();
        self.open_variations = open.saturating_sub(text.matches(')').count());
    }
}

/// Whether a line starts with a capitalised word that is no move, nor several in Oware's letters.
fn is_prose(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    word.starts_with(char::is_uppercase)
        && word.chars().count() > 2
        && word.contains(|c: char| !c.is_ascii_hexdigit())
        && !word.eq_ignore_ascii_case("swap")
        && !is_deal(text)
}
