//! The answers to `help`, `rules` and `games`.

use smol_str::SmolStr;

use super::drawing;
use crate::games::{Entry, GameSpec, catalogue};
use crate::protocol::wire::{GameInfo, OptionInfo};
use crate::protocol::{Message, Usage};

const OVERVIEW: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
In a game
  board   moves   hint       see the board, your moves, or some advice
  undo    draw    rematch    make an offer or accept one; 'decline' says no
  resign  leave              give up, or give up and leave the table
  say TEXT        mute       talk to the table, or hide the talk
Finding a game
  play [GAME] [CLOCK]        meet anyone who wants the same: play oware 5+3
  bot [GAME] [LEVEL]         play the computer, at level 1 to 5
  host [GAME] [CLOCK]        open a private table; a friend types: join CODE
  tables  who     watch ID   see what is on and who is here, and watch
  token   resume TOKEN       get your seat back after a lost connection
Learning
  games   rules [GAME]       what you can play, and how
  history record [ID]        finished games, and their moves
Other
  name NAME       colour     set your name; mark the last move in colour
  mode json       ping       for programs
  help COMMAND    quit       more on one command; disconnect";

/// The page on one command, or the overview.
pub(crate) fn help(command: Option<Usage>) -> Message {
    let page = command.map(|usage| format!("{usage}\n{}", usage.description));
    Message::Help { text: page.unwrap_or_else(|| OVERVIEW.into()) }
}

pub(crate) fn rules(game: GameSpec) -> Message {
    Message::Rules { game: game.to_string(), text: drawing::rules_page(&game).join("\n") }
}

pub(crate) fn games() -> Message {
    Message::Games { games: catalogue::entries().map(game_info).collect() }
}

fn game_info(entry: &'static Entry) -> GameInfo {
    let plain = GameSpec::plain(entry);
    let options = entry.options.iter().map(|option| OptionInfo {
        name: SmolStr::new_static(option.name),
        values: option.values.describe(),
        default: option.values.show((option.default)(&plain)),
        help: SmolStr::new_static(option.help),
    });
    let [name, title, group, summary] =
        [entry.name, entry.title, entry.group.title(), entry.summary].map(SmolStr::new_static);
    GameInfo { name, title, group, summary, options: options.collect() }
}
