//! From a file's bytes to text with LF line ends, whichever editor saved it.

use super::{BadRecord, Record};

/// Windows-1252 from 0x80 to 0x9F, where it differs from Latin-1.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

pub(super) fn text(bytes: &[u8]) -> Result<String, BadRecord> {
    if bytes.len() > Record::MAX_BYTES {
        return Err(BadRecord::in_file("The file is larger than 1 MiB, the limit for a record."));
    }
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes),
        _ if bytes.contains(&0) => unmarked_utf16(bytes),
        _ => eight_bit(bytes),
    };
    if text.contains('\0') {
        return Err(BadRecord::in_file("The file is not text. Save it as plain text in UTF-8."));
    }
    // DOS ends a file with Ctrl-Z, and joining files leaves byte-order marks in the middle.
    let text = text.trim_end_matches('\u{1a}').replace(['\u{feff}', '\u{200b}'], "");
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// A record is mostly ASCII, so the side of each pair that holds the zeros gives the byte order.
fn unmarked_utf16(bytes: &[u8]) -> String {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (first, second) if first.max(second) < bytes.len() / 4 => eight_bit(bytes),
        (first, second) if first > second => utf16(bytes, u16::from_be_bytes),
        _ => utf16(bytes, u16::from_le_bytes),
    }
}

/// UTF-8, with any other byte read in a Windows code page. Only names depend on the guess.
fn eight_bit(bytes: &[u8]) -> String {
    // Accented Latin letters stand among plain ones, while Cyrillic ones come in runs.
    let cyrillic = bytes.windows(4).any(|run| run.iter().all(|&byte| byte >= 0xc0));
    let legacy = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
        0xc0.. if cyrillic => char::from_u32(u32::from('А') + u32::from(byte - 0xc0)),
        _ => Some(char::from(byte)),
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(legacy));
    }
    text
}
