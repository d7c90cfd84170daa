//! Whom one connection does not want to hear from.

use std::sync::Arc;

use crate::protocol::{ErrorCode, Failure, Message};
use crate::table::{Header, Identity, Name, Notice, NoticeKind};

const MAX_PEOPLE: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mutes {
    pub(super) everyone: bool,
    pub(super) spectators: bool,
    /// Each with the name that they had when muted.
    people: Vec<(Identity, Name)>,
}

impl Mutes {
    pub(super) fn hides(&self, speaker: Identity) -> bool {
        self.everyone || self.name_of(speaker).is_some()
    }

    /// False if nobody's name is held still.
    pub(super) fn hides_anyone(&self) -> bool {
        self.everyone || !self.people.is_empty()
    }

    pub(super) fn add(&mut self, person: Identity, name: Name) -> Result<(), Failure> {
        if self.name_of(person).is_none() {
            if self.people.len() >= MAX_PEOPLE {
                return Err(ErrorCode::NotAllowed.failure(format!(
                    "You can mute up to {MAX_PEOPLE} people. 'mute' alone hides everyone."
                )));
            }
            self.people.push((person, name));
        }
        Ok(())
    }

    /// Unmutes whoever was muted under this name, or else `current`, who has it now.
    pub(super) fn remove(&mut self, name: &Name, current: Option<Identity>) -> Result<(), Failure> {
        let by_name = self.people.iter().position(|(_, muted)| muted.is_confusable_with(name));
        let index = by_name.or_else(|| self.people.iter().position(|(id, _)| Some(*id) == current));
        let unknown = || ErrorCode::NotFound.failure("You have muted nobody of that name.");
        self.people.remove(index.ok_or_else(unknown)?);
        Ok(())
    }

    pub(super) fn settings(&self, colour: bool) -> Message {
        let muted = self.people.iter().map(|(_, name)| name.to_string()).collect();
        Message::Settings { colour, mute: self.everyone, muted, mute_spectators: self.spectators }
    }

    /// The notice with muted players under the names that its reader last saw, in `shown`, since
    /// a new name is a way to send words. `None` if it only tells of such a name.
    pub(super) fn with_old_names(&self, notice: &Notice, shown: Option<&Header>) -> Option<Notice> {
        let mut notice = notice.clone();
        let people = notice.header.people();
        for seat in notice.reader.map_or(people, |own| people.without(own)).iter() {
            let identity = notice.header.players[seat.index()].identity;
            if !self.hides(identity) {
                continue;
            }
            if matches!(notice.kind, NoticeKind::Renamed { seat: renamed, .. } if renamed == seat) {
                return None;
            }
            let mut seen = shown.into_iter().flat_map(|header| &header.players);
            let seen = seen.find(|player| player.identity == identity).map(|player| &player.name);
            let old = seen.or(self.name_of(identity));
            if let Some(old) = old.filter(|&old| *old != notice.header.players[seat.index()].name) {
                Arc::make_mut(&mut notice.header).players[seat.index()].name = old.clone();
            }
        }
        Some(notice)
    }

    fn name_of(&self, person: Identity) -> Option<&Name> {
        self.people.iter().find(|(muted, _)| *muted == person).map(|(_, name)| name)
    }
}
