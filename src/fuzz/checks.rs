//! What several targets ask of text.

use crate::games::clean;
use crate::protocol::{Event, Mode};
use crate::table::Name;
use crate::text::Style;

pub(super) fn render(event: &Event, mode: Mode) -> String {
    let mut out = Vec::new();
    Style { mode, colour: false }.write(event, &mut out);
    String::from_utf8(out).unwrap()
}

pub(super) fn check_name(name: &Name) {
    assert!(!name.as_str().contains(char::is_control), "{name:?}");
    assert_eq!(name.as_str().parse().as_ref(), Ok(name));
}

/// Any script, but nothing that could steer a terminal.
pub(super) fn assert_clean(text: &str) {
    text.lines().for_each(|line| assert_eq!(clean(line), line));
}

pub(super) fn assert_plain(text: &str) {
    assert!(text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "not plain: {text:?}");
}

pub(super) fn assert_fits(lines: impl IntoIterator<Item = impl AsRef<str>>) {
    for line in lines {
        let line = line.as_ref();
        assert_plain(line);
        assert!(line.len() <= 80, "too wide: {line}");
    }
}

/// As Windows' tools save it.
pub(super) fn as_utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
