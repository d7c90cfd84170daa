//! Typed lines: moves, talk, and the commands of the protocol.

use super::downloads::FileKind;
use super::secret_form::SecretCommand;
use super::secrets::{NOT_SENT, secret_start};
use super::tournament_menu::confirm_leaving;
use super::tournament_view::View;
use super::{Action, App, Tab};
use crate::games;
use crate::protocol::informal::{self, Situation};
use crate::protocol::{
    Command, ErrorCode, Failure, OperatorCommand, Request, Topic, TournamentCommand,
};

const OWN_COMMANDS: [&str; 6] = ["menu", "lobby", "save", "players", "discard", "account"];

impl App {
    /// `verb` is `say` or `announce`.
    pub(super) fn talk(&mut self, verb: &str, text: &str) {
        match secret_start(text) {
            Some(_) => self.show_error(&format!("{NOT_SENT} If not, begin with another word.")),
            None => self.send(format!("{verb} {text}")),
        }
    }

    pub(super) fn submit(&mut self, typed: String) {
        let bare = typed.trim_start_matches('/');
        if secret_start(bare).is_some() {
            return self.submit_secret(bare);
        }
        if let Ok(command) = bare.to_lowercase().parse::<SecretCommand>()
            && !self.is_local()
        {
            return self.ask_secret(command);
        }
        let line = match self.rewrite(&typed) {
            Ok(meant) => meant.unwrap_or(typed),
            Err(failure) => return self.show_error(&failure.message),
        };
        let action = match Request::parse(&line).command {
            Ok(Command::Move { typed, .. }) => return self.play(&typed),
            Ok(Command::Unknown { first_word, typed, .. }) => match &*first_word {
                "menu" if self.game.is_some() => Action::Menu,
                "lobby" => Action::Lobby,
                "account" if !self.is_local() => Action::Account,
                "save" if typed == first_word || !self.is_local() => Action::Save,
                "save" | "players" | "discard" | "account" => Action::Send(line),
                _ => return self.play(&typed),
            },
            Ok(Command::Resign) if self.is_playing() => Action::ConfirmResign,
            Ok(Command::Quit) => Action::ConfirmQuit,
            Ok(Command::Leave) if self.waiting.is_some() => Action::Send(line),
            Ok(Command::Tables) if !self.is_local() => Action::Tab(Tab::Watch),
            Ok(Command::History(None)) if !self.is_local() => Action::Tab(Tab::Past),
            Ok(Command::Leave | Command::Games | Command::Tables | Command::History(None)) => {
                Action::Lobby
            }
            Ok(Command::Record(Some(id))) if self.game.is_none() => Action::ReviewOf(id.into()),
            Ok(Command::Review(Some(id), _)) if !self.is_local() => Action::ReviewOf(id.into()),
            Ok(Command::Record(_) | Command::Review(..)) => Action::Review,
            // The server would take this program's own lines for the record.
            Ok(Command::Paste(_)) => {
                return self.show_error("To study a file, run: mancala analyse --file FILE");
            }
            Ok(Command::Help(Topic::Overview)) => Action::Keys,
            Ok(Command::Rules(None)) => Action::Rules,
            Ok(Command::Mode(_) | Command::Colour(_) | Command::Nothing) => Action::Nothing,
            // Local play takes more words than a server does, and refuses the rest itself.
            _ if self.is_local() => Action::Send(line),
            Ok(Command::Mine(_)) => Action::Tab(Tab::Own),
            Ok(Command::Ratings(None)) => Action::Tab(Tab::Ladder),
            Ok(Command::Ratings(Some(game))) => Action::Ladder(game.variant().name.to_string()),
            Ok(Command::Tournament(command)) => self.tournament_action(command, line),
            Ok(_) => Action::Send(line),
            // The server may have games that this program lacks.
            Err(failure) if failure.code == ErrorCode::UnknownGame => Action::Send(line),
            Err(failure) => return self.show_error(&failure.message),
        };
        self.perform(action);
    }

    /// Only the command that needs the secret is sent, so that no answer can repeat it.
    fn submit_secret(&mut self, line: &str) {
        let Request { tag, command, .. } = Request::parse(line);
        match command {
            Ok(Command::Account(_) | Command::Operator(OperatorCommand::Unlock(_)))
                if tag.is_none() =>
            {
                self.send_secret(line)
            }
            Ok(_) => self.show_error(&format!("{NOT_SENT} To log in, type 'login' alone.")),
            Err(failure) => self.show_error(&failure.message),
        }
    }

    /// The commands that only look at a tournament open its screen.
    fn tournament_action(&self, command: TournamentCommand, line: String) -> Action {
        let (typed, action): (_, fn(String) -> Action) = match command {
            TournamentCommand::List => return Action::Tab(Tab::Tournaments),
            TournamentCommand::Leave(_) if self.is_playing() => {
                return confirm_leaving(true, Action::Send(line));
            }
            TournamentCommand::Show(code) | TournamentCommand::Standings(code) => {
                (code, |code| Action::Tournament(code, View::Standings))
            }
            TournamentCommand::Crosstable(code, _) => {
                (code, |code| Action::Tournament(code, View::Crosstable))
            }
            TournamentCommand::Records(code) => {
                (code, |code| Action::Download(code, FileKind::Records))
            }
            TournamentCommand::Csv(code) => (code, |code| Action::Download(code, FileKind::Csv)),
            _ => return Action::Send(line),
        };
        let at_hand = || {
            let shown = self.tournament.as_ref().map(|screen| &screen.code);
            let at_table = self.game.as_ref().and_then(|game| game.start.tournament.as_ref());
            shown.or(at_table).or(self.places.first().map(|place| &place.saved.code)).cloned()
        };
        typed.map(|code| code.to_string()).or_else(at_hand).map_or(Action::Send(line), action)
    }

    /// The server reads the client's JSON-mode lines strictly, so this is done here.
    fn rewrite(&self, typed: &str) -> Result<Option<String>, Failure> {
        let game = self.game.as_ref();
        let rules =
            game.and_then(|game| self.spec(&game.start.game)).as_ref().map(games::Game::new);
        let knows_word = |word: &str| {
            let mut choices = game.iter().flat_map(|game| &game.picker.choices);
            OWN_COMMANDS.contains(&word)
                || rules.as_ref().is_some_and(|rules| rules.knows_word(word))
                || choices.any(|choice| choice.word.eq_ignore_ascii_case(word))
        };
        let (is_playing, may_talk) = (self.is_playing(), !self.is_local());
        let situation =
            Situation { is_playing, may_join: !is_playing, knows_word: &knows_word, may_talk };
        informal::rewrite(typed, &situation)
    }
}
