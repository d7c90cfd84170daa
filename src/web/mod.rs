//! The web page: plain files, embedded in the server as they are.

macro_rules! embed {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
}

/// Each file's path and content.
pub(crate) const FILES: &[(&str, &str)] = embed!["index.html",];
