//! Whom one connection does not want to hear from.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use crate::protocol::{ErrorCode, Failure, Message};
use crate::table::{Header, Identity, Name, Notice, NoticeKind, Player};

const MAX_PEOPLE: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mutes {
    pub(super) everyone: bool,
    pub(super) spectators: bool,
    /// Each with the name that they had when muted.
    people: Vec<(Identity, Name)>,
}

impl Mutes {
    /// Shared by all who have muted nobody.
    pub(super) fn none() -> Arc<Self> {
        static NONE: LazyLock<Arc<Mutes>> = LazyLock::new(Arc::default);
        Arc::clone(&NONE)
    }

    pub(super) fn hides(&self, speaker: Identity) -> bool {
        self.everyone || self.name_of(speaker).is_some()
    }

    /// Whether anyone's talk and new names are hidden. Muting spectators hides only talk.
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
        let mut names = self.people.iter().map(|(_, muted)| muted);
        let known =
            names.find(|muted| muted.is_confusable_with(name)).or_else(|| self.name_of(current?));
        let unknown = || ErrorCode::NotFound.failure("You have muted nobody of that name.");
        // One person may be here once for each stored game.
        let known = known.ok_or_else(unknown)?.clone();
        self.people.retain(|(_, muted)| *muted != known);
        Ok(())
    }

    /// A muted person's old name, and anyone else's own.
    pub(super) fn known_name<'a>(&'a self, player: &'a Player) -> &'a Name {
        self.name_of(player.identity).unwrap_or(&player.name)
    }

    pub(super) fn settings(&self, colour: bool) -> Message {
        let muted: BTreeSet<_> = self.people.iter().map(|(_, name)| name.to_string()).collect();
        let muted = muted.into_iter().collect();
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
            let seen = seen
                .find(|player| player.identity.is_same_person(identity))
                .map(|player| &player.name);
            let old = seen.or(self.name_of(identity));
            if let Some(old) = old.filter(|&old| *old != notice.header.players[seat.index()].name) {
                Arc::make_mut(&mut notice.header).players[seat.index()].name = old.clone();
            }
        }
        Some(notice)
    }

    fn name_of(&self, person: Identity) -> Option<&Name> {
        self.people.iter().find(|(muted, _)| muted.is_same_person(person)).map(|(_, name)| name)
    }
}
