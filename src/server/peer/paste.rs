//! `paste`: a record that the client sends line by line, to step through and review.

use std::sync::Arc;

use data_encoding::BASE64;

use super::Peer;
use super::answer::{Answer, later, now};
use crate::games::record::{Broken, Chosen, ReadOptions, Record};
use crate::protocol::wire::Pasted;
use crate::protocol::{Command, ErrorCode, Failure, Message, PasteRequest, Request};
use crate::server::limits::Reservation;
use crate::server::lock;
use crate::table::Denied;

/// The word that stands for the pasted game, in place of an id.
pub(super) const PASTED: &str = "pasted";
const MAX_BYTES: usize = 256 << 10;
/// Names are repeated in each move of a replay and of a review.
const MAX_TAG_CHARS: usize = 40;

/// The lines so far, or the first thing that went wrong. The lines after that are still no commands.
pub(super) type Pasting = Result<Upload, Failure>;

pub(super) struct Upload {
    request: PasteRequest,
    bytes: Vec<u8>,
    lines: usize,
    _room: Reservation,
}

/// The record that was pasted last.
pub(super) struct PastedGame {
    pub(super) record: Record,
    _room: Reservation,
}

impl Peer {
    pub(super) fn begin_paste(&mut self, request: Result<PasteRequest, Failure>) -> Answer {
        let upload = request.and_then(|request| {
            self.check_not_playing()?;
            let _room = self.quota().reserve(2 * MAX_BYTES).ok_or_else(no_room)?;
            Ok(Upload { request, bytes: Vec::new(), lines: 0, _room })
        });
        self.pasting = Some(Box::new(upload));
        now(Message::Paste { max_bytes: MAX_BYTES })
    }

    /// A pasted record could be that of the game at hand.
    pub(super) fn check_not_playing(&self) -> Result<(), Failure> {
        if self.is_playing() { Err(Denied::StillPlaying.into()) } else { Ok(()) }
    }

    /// Takes the queued line into the record, unless it is the dot that ends it.
    pub(super) fn take_pasted_line(&mut self) {
        let Some((pasting, request)) = self.pasting.as_mut().zip(self.queued.as_mut()) else {
            return;
        };
        if request.text() == Some(".") {
            request.command = Ok(Command::EndPaste);
            return;
        }
        match pasting.as_mut().as_mut().map(|upload| upload.add(request)) {
            Ok(Ok(())) => {}
            Ok(Err(failure)) => **pasting = Err(failure),
            Err(_) => self.count_control_message(),
        }
        self.queued = None;
    }

    pub(super) fn end_paste(&mut self) -> Result<Answer, Failure> {
        let pasting = self.pasting.take().ok_or_else(nothing_pasted)?;
        let (caller, slot) = (self.caller(), Arc::clone(self.pasted.get_or_insert_default()));
        *lock(&slot) = None;
        let upload = (*pasting)?;
        self.check_not_playing()?;
        Ok(later(Arc::clone(self.quota()).in_background(async move {
            let (record, pasted) = caller.shared().off_thread(move || upload.read()).await?;
            let bytes = size_of_val(&record.words[..]) + record.to_string().len();
            let _room = caller.quota.reserve(2 * bytes).ok_or_else(no_room)?;
            *lock(&slot) = Some(Arc::new(PastedGame { record, _room }));
            Ok(Message::Pasted(Box::new(pasted)))
        })))
    }

    pub(super) fn pasted_game(&self) -> Option<Arc<PastedGame>> {
        lock(self.pasted.as_ref()?).clone()
    }
}

impl Upload {
    fn add(&mut self, request: &Request) -> Result<(), Failure> {
        self.lines += 1;
        let in_line = |code: ErrorCode, cause: &str| {
            let advice = match code {
                ErrorCode::LineTooLong => "Break it at a blank, or type",
                _ => "Type",
            };
            code.failure(format!(
                "Line {}: {cause} {advice} 'paste base64' and send what 'base64 FILE' prints.",
                self.lines
            ))
        };
        match (request.text(), &request.command) {
            (None, Err(failure)) if failure.code != ErrorCode::BadArgument => {
                return Err(in_line(failure.code, &failure.message));
            }
            (Some(line), _) if self.request.is_base64 => {
                let bytes = BASE64.decode(line.as_bytes());
                let bytes = bytes.map_err(|_| in_line(ErrorCode::BadArgument, "It is no base64."));
                self.bytes.extend(bytes?);
            }
            (line, _) => {
                // Here a leading `#word` is a part of the record, such as a comment.
                let tag = request.tag.iter().flat_map(|tag| ["#", tag.as_str(), " "]);
                self.bytes.extend(tag.chain(line).chain(["\n"]).flat_map(str::bytes));
            }
        }
        if self.bytes.len().max(self.lines) > MAX_BYTES {
            return Err(Failure::bad_argument(format!(
                "A pasted file holds at most {} KiB. Paste one game of it, or use 'mancala analyse \
                 --file'.",
                MAX_BYTES >> 10
            )));
        }
        Ok(())
    }

    fn read(self) -> Result<(Record, Pasted), Failure> {
        let PasteRequest { game, number, file_name, .. } = &self.request;
        let options = ReadOptions {
            game: game.as_ref(),
            file_name: file_name.as_deref(),
            game_flag: Some("'paste GAME'"),
            position: None,
            catalogue_only: true,
        };
        let Chosen { games, reading } = Chosen::from_bytes(&self.bytes, Some(*number), options);
        let (mut record, fault) = match reading {
            Ok(reading) => (reading.record, None),
            Err(Broken { fault, good: Some(good) }) if good.record.plies() > 0 => {
                (good.record, Some(fault.to_string()))
            }
            Err(Broken { fault, .. }) => {
                return Err(Failure::bad_argument(format!("That record cannot be read: {fault}")));
            }
        };
        let texts = record.players.iter_mut().chain(&mut record.date).chain(&mut record.clock);
        texts.for_each(|text| *text = text.chars().take(MAX_TAG_CHARS).collect());
        let (game, players) = (record.spec.to_string(), record.players.clone());
        let pasted = Pasted { game, players, plies: record.plies(), number: *number, games, fault };
        Ok((Record { id: Some(PASTED.into()), ..record }, pasted))
    }
}

pub(super) fn nothing_pasted() -> Failure {
    ErrorCode::NotFound.failure("No record has been pasted. Type 'paste', and then its lines.")
}

fn no_room() -> Failure {
    ErrorCode::Busy.failure("There is no memory for another record just now. Try again soon.")
}
