//! `mancala connect` and `mancala local`, run as a user runs them.

#[cfg(unix)]
mod full_screen;
mod lines;
mod support;
