//! Recognises a client that speaks HTTP, TLS or SSH.
//!
//! Any web page can make a browser send a request here, and its body must not be carried out.

use smallvec::SmallVec;

use crate::games::GameSpec;
use crate::protocol::{Command, Input, Request};

/// These show at once, before a long path has ended or pairing has begun.
#[rustfmt::skip]
const OPENINGS: &[&[u8]] = &[
    b"\x16\x03", b"SSH-", b"PRI *", b"GET /", b"HEAD /", b"POST /", b"PUT /", b"PATCH /",
    b"DELETE /", b"OPTIONS /",
];
const LONGEST_OPENING: usize = 9;

#[derive(Default)]
pub(crate) struct Detector {
    first_bytes: SmallVec<[u8; LONGEST_OPENING]>,
    /// Set by the first line that can be read, unless one that cannot came before it.
    is_cleared: bool,
    has_unreadable_line: bool,
}

impl Detector {
    /// Call with all bytes as they come.
    pub(crate) fn is_foreign_opening(&mut self, bytes: &[u8]) -> bool {
        let missing = LONGEST_OPENING - self.first_bytes.len();
        self.first_bytes.extend(bytes.iter().copied().take(missing));
        missing > 0 && OPENINGS.iter().any(|opening| self.first_bytes.starts_with(opening))
    }

    /// Call with all that the codec yields.
    pub(crate) fn is_foreign_line(&mut self, input: &Input) -> bool {
        match input {
            _ if self.is_cleared => {}
            // An empty line ends the headers, and may also come before a request.
            Input::Line(line) if line.is_empty() => self.is_cleared = self.has_unreadable_line,
            Input::Line(line) | Input::Unfinished(line) => {
                self.is_cleared = !self.has_unreadable_line;
                return is_request_line(line) || is_host_header(line);
            }
            Input::TooLong(_) | Input::BadEncoding(_) => self.has_unreadable_line = true,
            Input::TimingMark | Input::End => {}
        }
        false
    }
}

fn is_request_line(line: &str) -> bool {
    line.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with("HTTP/"))
        && matches!(Request::parse(line).command, Ok(Command::Unknown { .. }))
}

/// `host: oware` is a slip for `host oware`.
fn is_host_header(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, value)| {
        name.eq_ignore_ascii_case("host") && value.parse::<GameSpec>().is_err()
    })
}
