//! Colours and characters, and their fallbacks for terminals without colour or Unicode.
//!
//! Text keeps the terminal's own colours. The few that are added are middle tones, which show on
//! both light and dark backgrounds. Colour only repeats what a shape or a word shows.

use ratatui::style::{Color, Modifier, Style};

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub(super) const DIM: Style = PLAIN.fg(Color::Indexed(244));
pub(super) const WOOD: Style = PLAIN.fg(Color::Indexed(137));
pub(super) const SEED: Style = PLAIN.fg(Color::Indexed(166));
/// What can be chosen or pressed.
pub(super) const ACCENT: Style = BOLD.fg(Color::Indexed(32));
pub(super) const SELECTED: Style = ACCENT.add_modifier(Modifier::REVERSED);
pub(super) const GOOD: Style = BOLD.fg(Color::Indexed(29));
pub(super) const ALERT: Style = BOLD.fg(Color::Indexed(167));
pub(super) const CHAT: Style = PLAIN.fg(Color::Indexed(133));
/// For a QR code, which many cameras cannot read in the colours of a light terminal.
pub(super) const WHITE_ON_BLACK: Style = PLAIN.fg(Color::Indexed(231)).bg(Color::Indexed(16));

/// The corners in reading order, then the horizontal and the vertical line.
pub(super) type Border = [char; 6];

pub(super) const ROUND: Border = ['╭', '╮', '╰', '╯', '─', '│'];
pub(super) const SQUARE: Border = ['┌', '┐', '└', '┘', '─', '│'];
pub(super) const HEAVY: Border = ['┏', '┓', '┗', '┛', '━', '┃'];
pub(super) const DOUBLE: Border = ['╔', '╗', '╚', '╝', '═', '║'];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) colour: bool,
    pub(crate) ascii: bool,
}

impl Theme {
    pub(super) fn style(self, style: Style) -> Style {
        if self.colour { style } else { Style { fg: None, ..style } }
    }

    /// Unlisted characters are kept even in ASCII mode, so that names are not lost.
    pub(super) fn glyph(self, c: char) -> char {
        match c {
            _ if !self.ascii => c,
            '╭' | '╮' | '·' => '.',
            '╰' | '╯' => '\'',
            '┌' | '┐' | '└' | '┘' | '┬' | '╔' | '╗' | '╚' | '╝' => '+',
            '─' => '-',
            '│' => '|',
            '┏' | '┓' | '┗' | '┛' | '━' | '┃' => '#',
            '═' => '=',
            '║' | '┆' => ':',
            '●' | '•' => 'o',
            '←' | '◂' => '<',
            '→' | '▸' | '›' => '>',
            '↑' => '^',
            '↓' | '▼' => 'v',
            '…' => '~',
            '×' => 'x',
            '▁' => '_',
            '▂' | '▃' => '.',
            '▄' => '-',
            '▅' | '▆' => '=',
            '█' => '#',
            _ => c,
        }
    }
}

pub(super) fn inverse(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED | Modifier::BOLD)
}
