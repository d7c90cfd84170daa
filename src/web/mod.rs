//! The web page: plain files, embedded in the server as they are.

macro_rules! embed {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
}

/// Each file's path and content.
pub(crate) const FILES: &[(&str, &str)] = embed![
    "account.js",
    "alerts.js",
    "board/animator.js",
    "board/board.js",
    "board/cards.js",
    "board/describe.js",
    "board/fit.js",
    "board/focus.js",
    "board/keyframes.js",
    "board/pits.js",
    "board/players.js",
    "board/seeds.js",
    "challenges.js",
    "chat.js",
    "client.js",
    "connection.js",
    "dom.js",
    "forms.js",
    "game.js",
    "icons.js",
    "images/grain.svg",
    "images/head.svg",
    "images/icon.svg",
    "index.html",
    "lesson/attempt.js",
    "lesson/words.js",
    "main.js",
    "names.js",
    "news.js",
    "notices.js",
    "play.js",
    "plot.js",
    "review/graph.js",
    "review/pasted.js",
    "review/play-on.js",
    "review/verdict.js",
    "routes.js",
    "rules.js",
    "screens/account.js",
    "screens/barred.js",
    "screens/catalogue.js",
    "screens/club.js",
    "screens/courses.js",
    "screens/fetched.js",
    "screens/history.js",
    "screens/home.js",
    "screens/invitation.js",
    "screens/ladder.js",
    "screens/lesson.js",
    "screens/listing.js",
    "screens/lobby.js",
    "screens/login.js",
    "screens/missing.js",
    "screens/new-tournament.js",
    "screens/open.js",
    "screens/operator.js",
    "screens/own-games.js",
    "screens/profile.js",
    "screens/projector.js",
    "screens/replay.js",
    "screens/return.js",
    "screens/setup.js",
    "screens/table.js",
    "screens/tournament.js",
    "screens/tournaments.js",
    "screens/waiting.js",
    "settings.js",
    "sharing.js",
    "sound.js",
    "storage.js",
    "styles/base.css",
    "styles/cards.css",
    "styles/club.css",
    "styles/lesson.css",
    "styles/lobby.css",
    "styles/pits.css",
    "styles/projector.css",
    "styles/review.css",
    "styles/table.css",
    "table/actions.js",
    "table/decision.js",
    "table/keyboard.js",
    "table/prompt.js",
    "table/situation.js",
    "tournament/controls.js",
    "tournament/crosstable.js",
    "tournament/follow.js",
    "tournament/places.js",
    "tournament/tables.js",
    "tournament/words.js",
    "words.js",
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_in(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web");
        let is_served = |path: &PathBuf| {
            ["html", "css", "js", "svg"].iter().any(|kind| path.extension() == Some(kind.as_ref()))
        };
        let on_disk: BTreeSet<_> = files_in(folder.clone()).into_iter().filter(is_served).collect();
        assert_eq!(on_disk, FILES.iter().map(|(path, _)| folder.join(path)).collect());
    }
}
