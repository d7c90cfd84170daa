//! Fetches a tournament's files. A server cannot have one written unasked.

use super::App;
use super::tags::DOWNLOAD_TAG;
use crate::tui::input::Effect;

/// Room for a round robin of 256.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(super) enum FileKind {
    Records,
    Csv,
}

#[derive(Debug)]
pub(super) struct Download {
    code: String,
    kind: FileKind,
    text: String,
}

impl App {
    pub(super) fn start_download(&mut self, code: String, kind: FileKind) {
        if self.download.is_some() {
            self.show_error("Another file is still on its way.");
        } else if self.check_connection() {
            self.send(format!("#{DOWNLOAD_TAG} tournament {kind} {code}"));
            self.download = Some(Download { code, kind, text: String::new() });
        }
    }

    pub(super) fn on_file_part(&mut self, kind: FileKind, part: &str, is_last: bool) {
        let Some(mut download) = self.download.take_if(|it| it.kind == kind) else { return };
        let (line_end, extension) = match kind {
            FileKind::Records => ("\n", "txt"),
            FileKind::Csv => ("\r\n", "csv"),
        };
        // Reading a line of JSON has made its line ends plain, and dropped the last.
        for line in part.split('\n').filter(|_| !part.is_empty()) {
            download.text.extend([line, line_end]);
        }
        if download.text.len() > MAX_BYTES {
            self.show_error("That file is too large to save.");
        } else if !is_last {
            self.download = Some(download);
        } else if download.text.is_empty() {
            self.show_error("No game of this tournament has been finished yet.");
        } else {
            let name = format!("tournament-{}", download.code);
            self.effects.push(Effect::Save { text: download.text, name, extension });
        }
    }
}
