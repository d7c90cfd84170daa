//! The answers to `help`, `rules`, `variant` and `games`.

use std::sync::{Arc, LazyLock};

use smol_str::SmolStr;

use super::drawing;
use crate::games::{Game, GameSpec, Setting, Values, Variant, catalogue};
use crate::protocol::wire::{GameInfo, OptionInfo, OptionValues, Rules};
use crate::protocol::{Message, Topic};

const OVERVIEW: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
In a game
  board   moves   hint       see the board, your moves, or some advice
  undo    draw    rematch    make an offer; the answer is 'yes' or 'no'
  pause   resume TOKEN       stop for now; go on, also after a lost connection
  resign  leave   review     give up; leave the table; afterwards, see mistakes
Finding a game
  play [GAME] [CLOCK]        meet anyone who wants the same: play oware 5+3
  bot [GAME] [LEVEL]         play the computer, at level 1 to 5
  host [GAME] [CLOCK]        open a private table; a friend types: join CODE
  challenge NAME [GAME]      offer a game to someone who is here
  tables  who     watch ID   see what is on and who is here, and watch
Anywhere
  games   rules [GAME]       what you can play, and how
  learn [GAME]               lessons, in which you make the moves
  say TEXT        mute       talk to the table or the lobby, or hide the talk
  name NAME       quit       set your name; disconnect
More help
  help terms                 choose a side, a position, or a game with no hints
  help away                  play over days, or when you cannot stay
  help club                  accounts, ratings and tournaments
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
  review [ID]   retry N      its mistakes; play on from move N against a bot
  paste [GAME]               send a record from elsewhere, to study it
Inviting
  invitation CODE            what a friend's table is for, before you join
  qr                         draw your table's link, for a phone's camera
Settings
  mute NAME   unmute NAME    hide one person, under any name; or 'spectators'
  colour                     mark the last move in colour
Games of your own
  variant [GAME]             print a game as a file, to change into your own
For programs
  mode json   ping           one JSON object a line; check the connection";

const TERMS: &str = "\
After the game, 'host', 'bot' and 'challenge' take these, in any order:
  5+3                        5 minutes each, and 3 seconds more for each move
  3d                         3 days for each move, up to 14; see 'help away'
  south   north   random     your side; south moves first
  serious                    no hints, and no move is taken back
  rated                      serious, and it moves ratings; see 'help club'
  public                     list the game, so that anyone can watch
  keep                       the table waits a week, even if you disconnect
  from POSITION              last on the line: start from this JSON position
'play' takes a clock, 'serious' and 'rated'. For example:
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
Note the token, which 'token' shows. With an account, 'mine' lists them all.
'mine TOKEN' says whose move it is, without sitting down.";

const CLUB: &str = "\
An account keeps your name, your games and your ratings. Guests can do the rest.
  register NAME PASSWORD     make one; use a password that you use nowhere else
  login NAME PASSWORD        on any device; you are told where it is your move
  logout   password OLD NEW  be a guest again; change the password
  unregister PASSWORD        delete the account
  mine                       your unfinished games
  challenge NAME GAME 3d     this works even while they are away
Ratings, one for each game
  play GAME CLOCK rated      'host' and 'challenge' take 'rated' too
  ratings [GAME]             the ladder; 1662? is a rating that is uncertain
  profile [NAME]             someone's ratings; 'history NAME' has their games
Tournaments
  tournaments                those that are on
  tournament join CODE       enter one
  standings   crosstable     how it stands
  help tournament            how to make and run one
Whoever runs the server: see 'help operator'.";

const TOURNAMENTS: &str = "\
tournament new swiss|robin GAME[/GAME...] [CLOCK] [rounds=N] [break=SECONDS]
  Anyone may make one, for 2 to 256 entrants; add 'rated' to rate its games. In
  a Swiss, those with equal points meet; in a round robin, all meet. Rounds take
  the games in turn. By default the clock is 10+5, and a break is 15 seconds.
  For example: tournament new swiss kalah/oware 5+3 rounds=4
For entrants, whose games open by themselves
  tournament join CODE       enter, or come back; a Swiss allows late entry
  tournament leave           withdraw; this resigns a game that is running
For the maker, who plays only after joining
  tournament start           begin the first round
  tournament hold            keep the next round back, until: tournament release
  tournament remove NAME     pair an entrant no more; their running game counts
  tournament end             play no further round; running games still count
For anyone; without a code, your own tournament is meant
  tournament show [CODE]     its terms and its link; 'qr' draws the link
  standings [CODE]           the table, and the games of this round
  crosstable [CODE]          every result
  tournament records [CODE]  all its finished games, as one file
  tournament csv [CODE]      the standings, for a spreadsheet";

const OPERATOR: &str = "\
operator KEY
  The key is in the server's --operator-key-file. Each act is logged.
  kick NAME                  disconnect someone, who may come back
  ban NAME      unban NAME   shut out an account, or a guest
  silence NAME               stop their talk and new names; 'unsilence' ends it
  sanctions                  who is banned or silenced
  announce TEXT              tell everyone
  reset NAME                 give an account a new password, to pass on
  tournament end CODE        the operator may run any tournament
A guest is known only by their address. So a guest's ban or silence also covers
the guests who connect from there later, which may be a whole classroom. Give
an address in place of a name to cover those who are connected too.";

pub(crate) fn help(topic: Topic) -> Message {
    let text = match topic {
        Topic::Overview => OVERVIEW.into(),
        Topic::More => MORE.into(),
        Topic::Terms => TERMS.into(),
        Topic::Away => AWAY.into(),
        Topic::Club => CLUB.into(),
        Topic::Tournaments => TOURNAMENTS.into(),
        Topic::Operator => OPERATOR.into(),
        Topic::Command(usage) => format!("{usage}\n{}", usage.description),
    };
    Message::Help { text }
}

pub(crate) fn rules(game: &GameSpec) -> Message {
    let with_value =
        |setting: Setting<'_>| OptionInfo { value: Some(setting.shown()), ..option_info(setting) };
    Message::Rules(Box::new(Rules {
        game: game.to_string(),
        text: drawing::rules_page(game).join("\n"),
        paragraphs: game.description().rules.split("\n\n").map(String::from).collect(),
        sources: game.variant().sources.clone(),
        options: game.settings().map(with_value).collect(),
        seats: game.seats(),
        layout: Some(Game::new(game).view(None).scene()),
    }))
}

pub(crate) fn variant(game: &GameSpec) -> Message {
    Message::Variant { game: game.to_string(), text: game.to_file() }
}

pub(crate) fn games() -> Message {
    static GAMES: LazyLock<Arc<[GameInfo]>> =
        LazyLock::new(|| catalogue::games().iter().map(game_info).collect());
    Message::Games { games: Arc::clone(&GAMES) }
}

fn game_info(game: &GameSpec) -> GameInfo {
    let Variant { name, title, group, summary, .. } = game.variant();
    let [name, title, group, summary] = [name, title, group, summary].map(SmolStr::clone);
    let (sides, undo) = (game.has_sides(), !Game::new(game).has_secrets());
    let options = game.settings().map(option_info).collect();
    GameInfo { name, title, group, summary, options, sides, undo }
}

fn option_info(Setting { option, default, .. }: Setting<'_>) -> OptionInfo {
    OptionInfo {
        name: option.name.clone(),
        values: option.values.describe(),
        default: option.values.show(default),
        help: option.help.clone(),
        allowed: Some(match option.values.clone() {
            Values::Range(min, max) => OptionValues::Range { min, max },
            Values::Words(words) => OptionValues::Words { words },
        }),
        value: None,
    }
}
