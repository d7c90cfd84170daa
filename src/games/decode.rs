//! From a file's bytes to text with LF line ends, whichever editor saved it.

use std::io::{self, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Fault;

pub(crate) fn text(bytes: &[u8], max_bytes: usize) -> Result<String, Fault> {
    check_size("The file", bytes.len(), max_bytes)?;
    let text = tidy(&encoding(bytes, true).decode(bytes).0)?;
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines of a file of any length. Its first `max_bytes` tell the encoding, and no line may be
/// longer than that.
pub(super) fn lines(
    mut source: impl Read,
    max_bytes: usize,
) -> Result<impl Iterator<Item = Result<String, Fault>>, Fault> {
    let mut head = Vec::new();
    source.by_ref().take(max_bytes as u64).read_to_end(&mut head).map_err(unreadable)?;
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding(&head, head.len() < max_bytes)))
        .build(io::Cursor::new(head).chain(source));
    let mut bytes = BufReader::new(decoder).bytes().peekable();
    let mut is_second_return = false;
    Ok(std::iter::from_fn(move || {
        if std::mem::take(&mut is_second_return) {
            return Some(Ok(String::new()));
        }
        bytes.peek()?;
        let mut line = Vec::new();
        while line.len() <= max_bytes {
            match bytes.next() {
                None | Some(Ok(b'\n')) => break,
                Some(Ok(b'\r')) => {
                    // CR LF and CR CR LF end one line, and CR CR ends two.
                    let mut skips = |end| bytes.next_if(|it| matches!(it, Ok(it) if *it == end));
                    is_second_return = skips(b'\r').is_some() & skips(b'\n').is_none();
                    break;
                }
                Some(Ok(byte)) => line.push(byte),
                Some(Err(error)) => return Some(Err(unreadable(error))),
            }
        }
        let size = check_size("A line", line.len(), max_bytes);
        Some(tidy(&String::from_utf8_lossy(&line)).and_then(|line| size.map(|()| line)))
    }))
}

/// `what` is the subject of the refusal.
pub(super) fn check_size(what: &str, bytes: usize, max_bytes: usize) -> Result<(), Fault> {
    if bytes <= max_bytes {
        return Ok(());
    }
    let limit = match max_bytes >> 20 {
        0 => format!("{} KiB", max_bytes >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    Err(Fault::in_file(format!("{what} is larger than {limit}, the limit for its kind.")))
}

fn unreadable(error: io::Error) -> Fault {
    Fault::in_file(format!("The file cannot be read: {error}."))
}

fn tidy(text: &str) -> Result<String, Fault> {
    if text.contains('\0') {
        return Err(Fault::in_file("The file is not text. Save it as plain text in UTF-8."));
    }
    // DOS ends a file with Ctrl-Z, and joining files leaves byte-order marks in the middle.
    Ok(text.trim_end_matches('\u{1a}').replace(['\u{feff}', '\u{200b}'], ""))
}

fn encoding(head: &[u8], is_whole_file: bool) -> &'static Encoding {
    let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(head)).unwrap_or_else(|| detect(head, is_whole_file))
}

/// These files are mostly ASCII, so in UTF-16 one side of each pair of bytes is mostly zeros.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    let encoding = if first > second { UTF_16BE } else { UTF_16LE };
    (first.max(second) >= (bytes.len() / 4).max(1)).then_some(encoding)
}

fn detect(bytes: &[u8], is_whole_file: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole_file);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // These two code pages share their dashes, quotes and spaces, so a wrong guess keeps the moves.
    if [UTF_8, WINDOWS_1251].contains(&guess) { guess } else { WINDOWS_1252 }
}
