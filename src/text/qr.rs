//! The answer to `qr`, as a message and as text.

use qrcodegen::{QrCode, QrCodeEcc};

use super::page::Page;
use crate::protocol::{Failure, Message};

/// The code then has at most 45 modules a side.
const MAX_BYTES: usize = 120;
/// Light modules round the code, which a camera needs to find it.
const MARGIN: usize = 4;

pub(crate) fn qr(text: String) -> Result<Message, Failure> {
    let code = (text.len() <= MAX_BYTES).then(|| QrCode::encode_text(&text, QrCodeEcc::Medium));
    let too_long = || Failure::bad_argument(format!("A QR code holds at most {MAX_BYTES} bytes."));
    let code = code.and_then(Result::ok).ok_or_else(too_long)?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    Ok(Message::Qr { text, rows: (0..code.size()).map(row).collect() })
}

pub(super) fn write(text: &str, rows: &[String], page: &mut Page<'_>) {
    page.lines(qr_lines(rows));
    page.quote(&format!("A phone's camera reads that as: {text}"));
}

/// Two modules to a character. Ink is light, as on a dark terminal.
pub(crate) fn qr_lines(rows: &[String]) -> Vec<String> {
    let is_light = |x: usize, y: usize| {
        let row = y.checked_sub(MARGIN).and_then(|y| rows.get(y));
        row.zip(x.checked_sub(MARGIN)).is_none_or(|(row, x)| row.as_bytes().get(x) != Some(&b'1'))
    };
    let size = rows.len() + 2 * MARGIN;
    let block = |x, y| match (is_light(x, y), is_light(x, y + 1)) {
        (true, true) => '\u{2588}',
        (true, false) => '\u{2580}',
        (false, true) => '\u{2584}',
        (false, false) => ' ',
    };
    (0..size).step_by(2).map(|y| (0..size).map(|x| block(x, y)).collect()).collect()
}
