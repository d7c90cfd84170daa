//! Writing records and standings to files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::games::clean;

const MAX_COPIES: usize = 1000;

/// Saves to `file`, or to a new file named after the game. Both results are messages for the user.
pub(crate) fn save(text: &str, file: Option<&str>, game: &str) -> Result<String, String> {
    match file {
        Some(file) => report(fs::write(file, text).map(|()| clean(file))),
        None => save_new(text, game, "txt"),
    }
}

pub(super) fn save_new(text: &str, name: &str, extension: &str) -> Result<String, String> {
    report(create_in(Path::new(""), text, name, extension))
}

fn report(saved: io::Result<String>) -> Result<String, String> {
    saved
        .map(|file| format!("Saved as {file}."))
        .map_err(|error| format!("The file could not be saved: {error}."))
}

/// `name` may come from a server, so it must not choose the folder or replace a file.
fn create_in(folder: &Path, text: &str, name: &str, extension: &str) -> io::Result<String> {
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
    let stem: String = name.chars().take_while(is_plain).take(20).collect();
    let stem = if stem.is_empty() { "game" } else { &stem };
    for number in 1..=MAX_COPIES {
        let name = format!("{stem}-{number}.{extension}");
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
        let save = |text, game| create_in(folder.path(), text, game, "txt").unwrap();
        assert_eq!(save("first", "kalah:pits=8"), "kalah-1.txt");
        assert_eq!(save("second", "kalah"), "kalah-2.txt");
        assert_eq!(save("third", "../elsewhere"), "game-1.txt");
        assert_eq!(fs::read_to_string(folder.path().join("kalah-1.txt")).unwrap(), "first");
    }
}
