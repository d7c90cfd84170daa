//! The answers to `help`, `rules` and `games`.

use std::sync::LazyLock;

use smol_str::SmolStr;

use super::drawing;
use crate::games::catalogue::{self, GameOption, Values};
use crate::games::{Entry, Game, GameSpec};
use crate::protocol::wire::{GameInfo, OptionInfo, OptionValues, Rules};
use crate::protocol::{Message, Topic};

const OVERVIEW: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
In a game
  board   moves   hint       see the board, your moves, or some advice
  undo    draw    rematch    make an offer; the answer is 'yes' or 'no'
  pause   resume TOKEN       stop for now; go on, also after a lost connection
  resign  leave              give up, or give up and leave the table
Finding a game
  play [GAME] [CLOCK]        meet anyone who wants the same: play oware 5+3
  bot [GAME] [LEVEL]         play the computer, at level 1 to 5
  host [GAME] [CLOCK]        open a private table; a friend types: join CODE
  challenge NAME [GAME]      offer a game to someone who is here
  tables  who     watch ID   see what is on and who is here, and watch
Anywhere
  games   rules [GAME]       what you can play, and how
  say TEXT        mute       talk to the table or the lobby, or hide the talk
  name NAME       quit       set your name; disconnect
More help
  help terms                 choose a side, a position, or a game with no hints
  help away                  play over days, or when you cannot stay
  help more   help COMMAND   the other commands; more on one";

const MORE: &str = "\
In a game
  accept  decline            the same as 'yes' and 'no'
  abort                      call it off, while someone has yet to move
  wait                       pause it for an opponent who was cut off
  token                      show what 'resume' needs to give you your seat back
Your games
  mine [TOKEN...]            where they stand, and whose move it is
  record [ID or TOKEN]       the moves of one, by default your last
  replay [ID or TOKEN] [N]   the board of one, after its Nth move
  history                    the latest public games
Inviting
  invitation CODE            what a friend's table is for, before you join
  qr                         draw your table's link, for a phone's camera
Settings
  mute NAME   unmute NAME    hide one person, under any name; or 'spectators'
  colour                     mark the last move in colour
For programs
  mode json   ping           one JSON object a line; check the connection";

const TERMS: &str = "\
After the game, 'host', 'bot' and 'challenge' take these, in any order:
  5+3                        5 minutes each, and 3 seconds more for each move
  3d                         3 days for each move, up to 14; see 'help away'
  south   north   random     your side; south moves first
  serious                    no hints, and no move is taken back
  public                     list the game, so that anyone can watch
  keep                       the table waits a week, even if you disconnect
  from POSITION              last on the line: start from this JSON position
'play' takes a clock and 'serious'. For example:
  host oware 10+5 north serious
  challenge Ann bao 3d
  bot kalah:pits=2 from {\"south\":[1,2],\"north\":[2,1],\"turn\":\"south\"}";

const AWAY: &str = "\
An ordinary game waits only a few minutes for a player who has gone, who then
loses it. These wait longer, and outlast a restart of the server:
  pause                      once all agree, the clocks stop for up to 90 days
  wait                       the same, for an opponent who was cut off
  host GAME keep             the code works for a week; with no clock, the game
                             pauses for anyone who drops out
  host GAME 3d               3 days for each move; come and go as you like
To come back, connect and type 'resume TOKEN'. You are told what you missed.
The token is your only key to the seat, so note it: 'token' shows it.
'mine TOKEN' says whose move it is, without sitting down.";

pub(crate) fn help(topic: Topic) -> Message {
    let text = match topic {
        Topic::Overview => OVERVIEW.into(),
        Topic::More => MORE.into(),
        Topic::Terms => TERMS.into(),
        Topic::Away => AWAY.into(),
        Topic::Command(usage) => format!("{usage}\n{}", usage.description),
    };
    Message::Help { text }
}

pub(crate) fn rules(game: GameSpec) -> Message {
    let entry = game.entry();
    let with_value = |(option, info): (&GameOption, OptionInfo)| OptionInfo {
        value: game.value(option.name).map(|value| option.values.show(value)),
        ..info
    };
    Message::Rules(Box::new(Rules {
        game: game.to_string(),
        text: drawing::rules_page(&game).join("\n"),
        paragraphs: entry.rules.trim_end().split("\n\n").map(String::from).collect(),
        options: entry.options.iter().zip(options(game)).map(with_value).collect(),
        seats: game.seats(),
        layout: Some(Game::new(game).view(None).scene()),
    }))
}

pub(crate) fn games() -> Message {
    static GAMES: LazyLock<Vec<GameInfo>> =
        LazyLock::new(|| catalogue::entries().map(game_info).collect());
    Message::Games { games: GAMES.clone() }
}

fn game_info(entry: &'static Entry) -> GameInfo {
    let plain = GameSpec::plain(entry);
    let [name, title, group, summary] =
        [entry.name, entry.title, entry.group.title(), entry.summary].map(SmolStr::new_static);
    let (sides, undo) = (plain.has_sides(), !Game::new(plain).has_secrets());
    GameInfo { name, title, group, summary, options: options(plain).collect(), sides, undo }
}

/// A default may depend on the game's other options.
fn options(game: GameSpec) -> impl Iterator<Item = OptionInfo> {
    game.entry().options.iter().map(move |option| OptionInfo {
        name: SmolStr::new_static(option.name),
        values: option.values.describe(),
        default: option.values.show((option.default)(&game)),
        help: SmolStr::new_static(option.help),
        allowed: Some(match option.values {
            Values::Range(min, max) => OptionValues::Range { min, max },
            Values::Words(words) => OptionValues::Words {
                words: words.iter().copied().map(SmolStr::new_static).collect(),
            },
        }),
        value: None,
    })
}
