//! Turns what real terminals send into lines.
//!
//! Each byte passes three stages: telnet commands, escape sequences, then editing keys and line
//! ends. UTF-8 is checked last. A bad line is an item like any other, because a stream that has
//! yielded an error is over.

mod escape;
mod telnet;
#[cfg(test)]
mod tests;

use std::io;

use smol_str::SmolStr;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use self::escape::EscapeFilter;
use self::telnet::{Signal, TelnetFilter};
use super::MAX_LINE;

/// One thing that a client sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(SmolStr),
    /// The input ended inside this line, so it may have been cut short.
    Unfinished(SmolStr),
    /// A line past the limit, with its first few characters.
    TooLong(SmolStr),
    /// A line that is not UTF-8, with its first few characters.
    BadEncoding(SmolStr),
    /// Telnet shows nothing more until it gets [`LineCodec::NO_TIMING_MARK`].
    TimingMark,
    /// Ctrl-D on an empty line.
    End,
}

/// Holds one line of at most the limit, however much arrives.
#[derive(Debug)]
pub(crate) struct LineCodec {
    limit: usize,
    telnet: TelnetFilter,
    escape: EscapeFilter,
    line: Vec<u8>,
    overflowed: bool,
    after_cr: bool,
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7f;
/// Enough of a bad line to hold its tag.
const HEAD: usize = 40;

impl LineCodec {
    /// The answer to [`Input::TimingMark`]: IAC WONT TIMING-MARK.
    pub(crate) const NO_TIMING_MARK: [u8; 3] = [0xff, 0xfc, 0x06];

    pub(crate) fn with_limit(limit: usize) -> Self {
        Self {
            limit,
            telnet: TelnetFilter::default(),
            escape: EscapeFilter::default(),
            line: Vec::new(),
            overflowed: false,
            after_cr: false,
        }
    }

    /// Reads a line that came whole, without its ending.
    pub(crate) fn read_whole(line: &str) -> Input {
        let mut codec = Self::default();
        line.bytes().for_each(|byte| drop(codec.key(byte)));
        codec.take_line(Input::Line)
    }

    fn feed(&mut self, byte: u8) -> Option<Input> {
        match self.telnet.feed(byte)? {
            Signal::Data(byte) => self.key(byte),
            Signal::NotTelnet(byte) => {
                self.key(0xff);
                self.key(byte)
            }
            Signal::Unterminated(line_end) => {
                self.overflowed = true;
                self.key(line_end)
            }
            Signal::EraseCharacter => self.key(DELETE),
            Signal::EraseLine => self.key(CTRL_C),
            Signal::EndOfFile => self.key(CTRL_D),
            Signal::TimingMark => Some(Input::TimingMark),
        }
    }

    fn key(&mut self, byte: u8) -> Option<Input> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if self.escape.swallows(byte) {
            return None;
        }
        match byte {
            b'\n' if after_cr => {}
            b'\r' | b'\n' => return Some(self.take_line(Input::Line)),
            CTRL_D if self.is_blank() => return Some(Input::End),
            CTRL_C | CTRL_U => self.clear(),
            BACKSPACE | DELETE => self.erase_character(),
            b'\t' => self.push(b' '),
            ..b' ' => {}
            _ => self.push(byte),
        }
        None
    }

    fn push(&mut self, byte: u8) {
        if self.line.len() == self.limit {
            self.overflowed = true;
            return;
        }
        self.line.push(byte);
        if self.line == BYTE_ORDER_MARK {
            self.line.clear();
        }
    }

    /// Removes the last character, or the last byte if it is not valid UTF-8.
    fn erase_character(&mut self) {
        let end = self.line.len();
        let start =
            (end.saturating_sub(4)..end).rfind(|&at| str::from_utf8(&self.line[at..]).is_ok());
        self.line.truncate(start.unwrap_or(end.saturating_sub(1)));
    }

    fn is_blank(&self) -> bool {
        self.line.is_empty() && !self.overflowed
    }

    fn clear(&mut self) {
        self.line.clear();
        self.line.shrink_to(HEAD);
        self.overflowed = false;
    }

    fn take_line(&mut self, good: fn(SmolStr) -> Input) -> Input {
        let head = || String::from_utf8_lossy(&self.line[..self.line.len().min(HEAD)]).into();
        let input = match str::from_utf8(&self.line) {
            _ if self.overflowed => Input::TooLong(head()),
            Ok(line) => good(line.into()),
            Err(_) => Input::BadEncoding(head()),
        };
        self.clear();
        input
    }
}

impl Default for LineCodec {
    fn default() -> Self {
        Self::with_limit(MAX_LINE)
    }
}

impl Decoder for LineCodec {
    type Item = Input;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        let found =
            (1..).zip(bytes.iter()).find_map(|(used, &byte)| Some((used, self.feed(byte)?)));
        bytes.advance(found.as_ref().map_or(bytes.len(), |(used, _)| *used));
        Ok(found.map(|(_, input)| input))
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Input>> {
        let input = self.decode(bytes)?;
        Ok(input.or_else(|| (!self.is_blank()).then(|| self.take_line(Input::Unfinished))))
    }
}
