//! What the client notes on disk, so that a game can go on after it was closed.
//!
//! Each game, tournament and login has a file that only its owner can read. A running client keeps
//! those of its game and its tournaments locked, so a second window never takes them over.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::games::record::Record;

/// A server keeps a game for less than this after the last visit, unless it is paused again.
const MAX_AGE: Duration = Duration::from_hours(120 * 24);

/// The files of one server's seats, tournaments or login, or of the local games.
pub(super) struct SavedFiles {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
    prefix: String,
    locked: Vec<(PathBuf, File)>,
}

impl SavedFiles {
    pub(super) fn of_seats(server: &str) -> Self {
        Self::new(state_folder("seats"), server)
    }

    pub(super) fn of_places(server: &str) -> Self {
        Self::new(state_folder("tournaments"), server)
    }

    /// A key that was got over TLS is never sent without it.
    pub(super) fn of_login(server: &str, has_tls: bool) -> Self {
        Self::new(state_folder("logins"), &format!("{server}{}", if has_tls { " tls" } else { "" }))
    }

    pub(super) fn of_local_games() -> Self {
        Self::new(state_folder("local"), "")
    }

    pub(super) fn new(folder: Option<PathBuf>, group: &str) -> Self {
        Self { folder, prefix: format!("{}-", digest(group)), locked: Vec::new() }
    }

    /// Newest first, locked or not.
    pub(super) fn all<T: DeserializeOwned>(&self) -> impl Iterator<Item = T> {
        self.paths().into_iter().filter_map(|(_, path)| read(&File::open(path).ok()?))
    }

    /// Locks and returns the newest that is wanted at its age, and that no other client has locked.
    pub(super) fn claim<T: DeserializeOwned>(
        &mut self,
        is_wanted: impl Fn(&T, Duration) -> bool,
    ) -> Option<T> {
        self.paths().into_iter().find_map(|(age, path)| {
            let file = File::open(&path).ok()?;
            file.try_lock().ok()?;
            let saved = read(&file).filter(|saved| is_wanted(saved, age))?;
            self.locked.push((path, file));
            Some(saved)
        })
    }

    /// Writes and locks the file for `key`, and unlocks any other.
    pub(super) fn save(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.unlock();
        self.add(key, value)
    }

    /// Writes and locks the file for `key`.
    pub(super) fn add(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("no home folder"))?;
        let (path, bytes) = (folder.join(self.name(key)), serde_json::to_vec(value)?);
        self.locked.retain(|(locked, _)| *locked != path);
        let mut file = create_private(folder, &path)?;
        // It is locked already if the seat was just taken over from another window.
        file.try_lock().ok();
        file.write_all(&bytes)?;
        file.set_len(bytes.len() as u64)?;
        self.locked.push((path, file));
        Ok(())
    }

    pub(super) fn unlock(&mut self) {
        self.locked.clear();
    }

    pub(super) fn remove(&mut self, key: &str) {
        if let Some(path) = self.folder.as_ref().map(|folder| folder.join(self.name(key))) {
            self.locked.retain(|(locked, _)| *locked != path);
            fs::remove_file(path).ok();
        }
    }

    fn name(&self, key: &str) -> String {
        format!("{}{}", self.prefix, digest(key))
    }

    /// With their ages, newest first. Files that are too old are deleted.
    fn paths(&self) -> Vec<(Duration, PathBuf)> {
        let mut found = Vec::new();
        for entry in self.folder.iter().flat_map(fs::read_dir).flatten().flatten() {
            let age = entry.metadata().and_then(|file| file.modified()).map(|at| at.elapsed());
            let age = age.ok().and_then(Result::ok).unwrap_or_default();
            if age > MAX_AGE {
                fs::remove_file(entry.path()).ok();
            } else if entry.file_name().to_string_lossy().starts_with(&self.prefix) {
                found.push((age, entry.path()));
            }
        }
        found.sort();
        found
    }
}

fn state_folder(name: &str) -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("mancala").join(name))
}

fn read<T: DeserializeOwned>(file: &File) -> Option<T> {
    serde_json::from_reader(BufReader::new(file.take(Record::MAX_BYTES as u64))).ok()
}

/// It is not emptied, so that a kill before the write loses nothing.
fn create_private(folder: &Path, path: &Path) -> io::Result<File> {
    let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        folders.mode(0o700);
        options.mode(0o600);
    }
    folders.recursive(true).create(folder)?;
    options.write(true).create(true).truncate(false).open(path)
}

/// A safe file name that does not reveal `text`.
fn digest(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::SavedSeat;

    #[test]
    fn a_seat_is_offered_only_for_its_server_and_once_its_client_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let files = |server| SavedFiles::new(Some(folder.path().join("seats")), server);
        let claim = |server| files(server).claim::<SavedSeat>(|_, _| true);
        let as_released = serde_json::json!({"token": "abc", "about": "Kalah against Ben"});
        let mut first = files("here:4000");
        first.save("abc", &[&as_released; 2]).unwrap();
        first.save("abc", &as_released).unwrap();
        let seat = SavedSeat {
            token: "abc".into(),
            description: "Kalah against Ben".into(),
            is_kept: false,
        };
        assert_eq!(serde_json::to_value(&seat).unwrap()["about"], as_released["about"]);
        assert_eq!(files("here:4000").all::<SavedSeat>().next().as_ref(), Some(&seat));
        assert_eq!(claim("here:4000"), None);
        drop(first);
        assert_eq!([claim("there:4000"), claim("here:4000")], [None, Some(seat)]);
        files("here:4000").remove("abc");
        assert_eq!(claim("here:4000"), None);
    }
}
