//! What a peer does for each command.

use std::sync::Arc;

use futures::FutureExt;
use smol_str::SmolStr;

use super::Peer;
use super::answer::{Answer, done, later, now};
use super::lookups;
use super::past_games::{self, GameKey};
use super::paste::{PASTED, nothing_pasted};
use crate::games::GameSpec;
use crate::protocol::{Command, Failure, Message, Mode, TournamentCommand};
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::server::mutes::Mutes;
use crate::table::{Code, GameId, Token};
use crate::text;

impl Peer {
    /// The game that was named, or else the one at hand, or else the server's default.
    pub(super) fn game_meant(&self, named: Option<GameSpec>) -> GameSpec {
        named
            .or_else(|| self.state.game())
            .unwrap_or_else(|| self.server.shared.config.game.clone())
    }

    /// Runs a command that the door itself gives. No rate limit applies, and its answer is dropped.
    pub(crate) async fn execute(&mut self, command: Command) -> Result<(), Failure> {
        let Answer::Later(work) = self.start(command)? else { return Ok(()) };
        work.await.map(drop)
    }

    pub(super) fn start(&mut self, command: Command) -> Result<Answer, Failure> {
        self.check_sanctions(&command)?;
        let (server, id, quota) = (&self.server, self.id, || Arc::clone(self.quota()));
        let lobby = || server.lobby.clone();
        let default_game = &server.shared.config.game;
        Ok(match command {
            Command::Nothing => Answer::Now(None),
            Command::Unknown { first_word, .. } => {
                return Err(Failure::unknown_command(&first_word));
            }

            Command::Move { typed, ask } => self.ask_table(Action::Move(typed, ask))?,
            Command::Say(text) if self.state.is_in_lobby() => done(lobby().say(id, text)),
            Command::Say(text) => self.ask_table(Action::Say(text))?,
            Command::Hint => self.ask_table(Action::Hint)?,
            Command::Offer(kind) => self.ask_table(Action::Offer(kind))?,
            Command::Accept(name) => self.accept(name),
            Command::Decline(name) => self.decline(name),
            Command::Wait => self.ask_table(Action::Wait)?,
            Command::Abort => self.ask_table(Action::Abort)?,
            Command::Resign => self.ask_table(Action::Resign)?,
            Command::Board => {
                if let (Some(token), Mode::Text) = (self.state.running_token(), self.style.mode) {
                    self.emit(Message::Token { token: token.to_string() });
                }
                self.ask_table(Action::ResendState)?
            }
            Command::Moves => {
                self.state.table().ok_or_else(|| self.state.no_game())?;
                let legal = self.state.decision().into_iter().flat_map(|state| state.legal());
                now(Message::Moves { legal: legal.collect() })
            }
            Command::Token => {
                let token = self.state.token.or_else(|| self.tournament_token());
                let token = token.ok_or_else(|| self.state.no_game())?;
                now(Message::Token { token: token.to_string() })
            }

            Command::Play(game) => self.move_to(Intent::Play(game.terms(default_game)?), None),
            Command::Host(game) => {
                self.move_to(Intent::Host(game.terms(default_game)?, game.side), None)
            }
            Command::Bot(game, level) => self.play_bot(game, level)?,
            Command::Challenge(text) => self.challenge(text),
            Command::Join(code) => {
                let code = Code::parse(&code).ok_or_else(Failure::no_such_code)?;
                match server.shared.tournaments.get(code) {
                    Some(_) => self.tournament(TournamentCommand::Join(code))?,
                    None => self.move_to(Intent::Join(code), None),
                }
            }
            Command::Invitation(code) => {
                let code = Code::parse(&code).ok_or_else(Failure::no_such_code)?;
                later(self.caller().invitation(code))
            }
            Command::Qr(text) => now(text::qr(text.map_or_else(|| self.own_link(), Ok)?)?),
            Command::Watch(key) => {
                let private = Code::parse(&key).map(Intent::WatchPrivate);
                let intent = private.or_else(|| GameId::parse(&key).map(Intent::Watch));
                self.move_to(intent.ok_or_else(Failure::no_such_table)?, None)
            }
            Command::Resume(typed) => {
                let token = match typed {
                    Some(typed) => Token::parse(&typed).ok_or_else(lookups::no_such_token)?,
                    None => self.state.last_token.ok_or_else(|| {
                        Failure::bad_argument("Type it as: resume TOKEN. 'help resume' says more.")
                    })?,
                };
                match self.state.token == Some(token) {
                    true => self.ask_table(Action::Ready)?,
                    false => done(self.caller().resume(token)),
                }
            }
            Command::Leave => self.move_to(Intent::Leave, Some(Message::Left)),
            Command::Quit => self.move_to(Intent::Quit, None),

            Command::Mode(mode) => self.switch_mode(mode),
            Command::Name(name) => {
                let (caller, places) = (self.caller(), self.club.places.clone());
                done(async move {
                    caller.server.lobby.rename(id, name).await?;
                    caller.update_entries(places).await;
                    Ok(())
                })
            }
            Command::Colour(colour) => {
                self.style.colour = colour;
                now(self.mutes.as_deref().unwrap_or(&Mutes::default()).settings(colour))
            }
            Command::Mute(whom, is_on) => done(lobby().mute(id, whom, is_on)),
            Command::Tables => later(lobby().tables()),
            Command::Who => later(lobby().who()),
            Command::Mine(tokens) => {
                later(self.caller().mine(tokens, (self.state.last_token, self.club.places.clone())))
            }
            Command::History(None) => later(past_games::history(server.clone(), quota())),
            Command::History(Some(name)) => later(self.caller().history_of(name)),
            Command::Record(typed) => {
                later(past_games::record(server.clone(), quota(), self.game_key(typed, "record")?))
            }
            Command::Replay(typed, ply) => {
                let (key, own) = (self.game_key(typed, "replay")?, self.state.last_token);
                later(past_games::replay(server.clone(), quota(), key, own, ply))
            }
            Command::Review(typed, from) => {
                later(self.caller().review(self.studied(typed, "review")?, from))
            }
            Command::Retry(typed, ply, level) => {
                done(self.caller().retry(self.studied(typed, "retry")?, ply, level))
            }
            Command::Paste(request) => self.begin_paste(*request),
            Command::EndPaste => self.end_paste()?,
            Command::Games => now(text::games()),
            Command::Learn(command) => self.learn(command)?,
            Command::Rules(game) => now(text::rules(&self.game_meant(game))),
            Command::Variant(game) => now(text::variant(&self.game_meant(game))),
            Command::Help(topic) => now(text::help(topic)),
            Command::Ping => now(Message::Pong),

            Command::Account(command) => self.account(*command),
            Command::Ratings(game) => later(self.caller().ladder(self.game_meant(game))),
            Command::Profile(name) => later(self.caller().profile(name)),
            Command::Tournament(command) => self.tournament(command)?,
            Command::Operator(command) => self.operate(command)?,
        })
    }

    pub(super) fn move_to(&self, intent: Intent, answer: Option<Message>) -> Answer {
        let caller = self.caller();
        later(async move { caller.go(intent).await.map(|()| answer) })
    }

    pub(super) fn ask_table(&self, action: Action) -> Result<Answer, Failure> {
        self.request(action).map(done)
    }

    pub(super) fn request(
        &self,
        action: Action,
    ) -> Result<impl Future<Output = Result<(), Failure>> + use<>, Failure> {
        let session = self.state.session.as_ref().ok_or_else(|| self.state.no_game())?;
        Ok(session.request(self.id, action).map(|reply| reply.ok_or_else(Failure::not_playing)?))
    }

    /// The game that was named, or else the one that was pasted, or else the peer's own.
    fn game_key(&self, typed: Option<SmolStr>, command: &str) -> Result<GameKey, Failure> {
        let advice = || format!("Type '{command} ID' with an id from 'history', or a token.");
        let pasted = self.pasted_game().map(GameKey::Pasted);
        match typed.as_deref() {
            Some(PASTED) => pasted.ok_or_else(nothing_pasted),
            Some(typed) => GameKey::parse(typed),
            None => {
                pasted.or(self.state.latest_game()).ok_or_else(|| Failure::bad_argument(advice()))
            }
        }
    }

    /// The same, for a command that asks the computer about the game.
    fn studied(&self, typed: Option<SmolStr>, command: &str) -> Result<GameKey, Failure> {
        match self.game_key(typed, command)? {
            key @ GameKey::Pasted(_) => self.check_not_playing().map(|()| key),
            key => Ok(key),
        }
    }

    fn own_link(&self) -> Result<String, Failure> {
        let link = match (self.state.waiting(), self.club.places.last()) {
            (Some(Message::Hosted(hosted)), _) => hosted.link.clone(),
            (_, Some(&(code, _))) => {
                self.server.shared.config.web_url.as_ref().map(|url| url.tournament(code))
            }
            _ => {
                return Err(Failure::bad_argument(
                    "Type 'host' first for a link, or else 'qr TEXT'.",
                ));
            }
        };
        let no_page = "This server has no web page, so a friend needs the code. 'qr TEXT' works.";
        link.ok_or_else(|| Failure::bad_argument(no_page))
    }

    /// Repeats where the client is, in the new mode.
    fn switch_mode(&mut self, mode: Mode) -> Answer {
        self.style.mode = mode;
        self.emit_hello();
        self.events.extend(self.state.waiting.clone());
        // Away from a table there is nothing to repeat, which is no error.
        match self.ask_table(Action::ResendAll) {
            Ok(Answer::Later(resent)) => later(resent.map(|_| Ok(None))),
            _ => Answer::Now(None),
        }
    }
}
