//! Tokens on disk, so that a game can be resumed after the client was closed.
//!
//! Each seat has a file that only its owner can read. A running client keeps its file locked, so
//! a second window on the same computer is never offered the first one's game.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::games::clean;
use crate::tui::SavedSeat;

/// A server keeps a game that was put away no longer than this.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const MAX_BYTES: u64 = 4096;

/// The saved seats for one server.
pub(super) struct SeatStore {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
    prefix: String,
    locked: Option<(PathBuf, File)>,
}

impl SeatStore {
    pub(super) fn for_server(server: &str) -> Self {
        let base = etcetera::choose_base_strategy().ok();
        let state = base.map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
        Self::new(state.map(|state| state.join("mancala").join("seats")), server)
    }

    fn new(folder: Option<PathBuf>, server: &str) -> Self {
        Self { folder, prefix: format!("{}-", digest(server)), locked: None }
    }

    /// Locks and returns the newest seat that no other client has locked.
    pub(super) fn claim(&mut self) -> Option<SavedSeat> {
        let mut found = Vec::new();
        for entry in fs::read_dir(self.folder.as_ref()?).ok()?.flatten() {
            let age = entry.metadata().and_then(|file| file.modified()).map(|at| at.elapsed());
            let age = age.ok().and_then(Result::ok).unwrap_or_default();
            if age > MAX_AGE {
                fs::remove_file(entry.path()).ok();
            } else if entry.file_name().to_string_lossy().starts_with(&self.prefix) {
                found.push((age, entry.path()));
            }
        }
        found.sort();
        found.into_iter().find_map(|(_, path)| {
            let file = File::open(&path).ok()?;
            file.try_lock().ok()?;
            let seat: SavedSeat = serde_json::from_reader((&file).take(MAX_BYTES)).ok()?;
            self.locked = Some((path, file));
            Some(SavedSeat { token: clean(&seat.token), description: clean(&seat.description) })
        })
    }

    pub(super) fn save(&mut self, seat: &SavedSeat) -> io::Result<()> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("no home folder"))?;
        let path = folder.join(format!("{}{}", self.prefix, digest(&seat.token)));
        self.locked = None;
        let mut file = create_private(folder, &path)?;
        // It is locked already if the seat was just taken over from another window.
        file.try_lock().ok();
        file.write_all(&serde_json::to_vec(seat)?)?;
        self.locked = Some((path, file));
        Ok(())
    }

    pub(super) fn remove(&mut self) {
        if let Some((path, _)) = self.locked.take() {
            fs::remove_file(path).ok();
        }
    }
}

fn create_private(folder: &Path, path: &Path) -> io::Result<File> {
    let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        options.mode(0o600);
    }
    folders.recursive(true).create(folder)?;
    options.write(true).create(true).truncate(true).open(path)
}

/// A safe file name that does not reveal `text`.
fn digest(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_offered_only_for_its_server_and_once_its_client_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let store = |server| SeatStore::new(Some(folder.path().join("seats")), server);
        let seat = SavedSeat { token: "abc".into(), description: "Kalah against Ben".into() };
        assert_eq!(serde_json::to_value(&seat).unwrap()["about"], "Kalah against Ben");
        let mut first = store("here:4000");
        first.save(&seat).unwrap();
        assert_eq!(store("here:4000").claim(), None);
        drop(first);
        assert_eq!(store("there:4000").claim(), None);
        let mut second = store("here:4000");
        assert_eq!(second.claim(), Some(seat));
        second.remove();
        assert_eq!(store("here:4000").claim(), None);
    }
}
