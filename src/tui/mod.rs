//! The full-screen client.
//!
//! [`App`] is all of its state, and changes only by a pure function from an [`Input`] and the time
//! to effects. `view` draws it, and `runtime` connects both to a terminal and a [`Backend`]: a
//! server, or local play. Games arrive as layouts and steps, so playing needs no rules.

mod app;
mod format;
pub(crate) mod input;
mod runtime;
pub(crate) mod saving;
mod signals;
mod stored;
mod terminal;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod view;

use std::env;
use std::io::{self, IsTerminal};

pub(crate) use self::app::{App, ConnectOptions, MAX_PLACES};
pub(crate) use self::input::{BackendRequest, Input};
pub(crate) use self::runtime::Backend;
pub(crate) use self::stored::{SavedLogin, SavedPlace, SavedSeat, mine_commands};
use self::view::Theme;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Display")]
pub(crate) struct DisplayOptions {
    /// Print lines instead of using the full screen
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Show each move at once, not seed by seed
    #[arg(long)]
    no_animation: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
}

impl DisplayOptions {
    pub(crate) fn is_full_screen(&self) -> bool {
        let is_capable = env_var("TERM").is_none_or(|term| term != "dumb");
        !self.plain && is_capable && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub(crate) async fn run(&self, mut app: App, backend: impl Backend) -> anyhow::Result<()> {
        app.animates = !self.no_animation;
        let theme =
            Theme { colour: env_var("NO_COLOR").is_none(), ascii: self.ascii || !has_unicode() };
        runtime::run(app, backend, theme, !self.no_mouse).await
    }
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(env_var);
    cfg!(windows)
        || locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"))
}

/// An empty variable counts as unset.
fn env_var(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
