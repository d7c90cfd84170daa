//! Writing a game's record to a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::games::clean;

const MAX_COPIES: usize = 1000;

/// Saves to `file`, or to a new file named after the game. Both results are messages for the user.
pub(crate) fn save(text: &str, file: Option<&str>, game: &str) -> Result<String, String> {
    let saved = match file {
        Some(file) => fs::write(file, text).map(|()| clean(file)),
        None => save_new(text, Path::new(""), game),
    };
    saved
        .map(|file| format!("Saved as {file}."))
        .map_err(|error| format!("The record could not be saved: {error}."))
}

/// `game` may come from a server, so it must not choose the folder or replace a file.
fn save_new(text: &str, folder: &Path, game: &str) -> io::Result<String> {
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
    let stem: String = game.chars().take_while(is_plain).take(20).collect();
    let stem = if stem.is_empty() { "game" } else { &stem };
    for number in 1..=MAX_COPIES {
        let name = format!("{stem}-{number}.txt");
        match File::create_new(folder.join(&name)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(text.as_bytes()).map(|()| name),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let save = |text, game| save_new(text, folder.path(), game).unwrap();
        assert_eq!(save("first", "kalah:pits=8"), "kalah-1.txt");
        assert_eq!(save("second", "kalah"), "kalah-2.txt");
        assert_eq!(save("third", "../elsewhere"), "game-1.txt");
        assert_eq!(fs::read_to_string(folder.path().join("kalah-1.txt")).unwrap(), "first");
    }
}
