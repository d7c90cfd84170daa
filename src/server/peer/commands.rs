//! What a peer does for each command.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;

use super::{Peer, lookups};
use crate::protocol::{self, Command, Failure, Message, Mode};
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::table::{Code, GameId, OfferKind};
use crate::text;

/// How a command ends. There is no message where the lobby or a session sends the events.
pub(super) enum Answer {
    Now(Option<Message>),
    Later(Work),
}

pub(super) type Work = BoxFuture<'static, Result<Option<Message>, Failure>>;

impl Peer {
    /// Runs a command that the door itself gives. No rate limit applies, and its answer is dropped.
    pub(crate) async fn execute(&mut self, command: Command) -> Result<(), Failure> {
        let Answer::Later(work) = self.start(command)? else { return Ok(()) };
        work.await.map(drop)
    }

    pub(super) fn start(&mut self, command: Command) -> Result<Answer, Failure> {
        let (server, id, quota) = (&self.server, self.id, || Arc::clone(self.quota()));
        if command == Command::Offer(OfferKind::Rematch) {
            self.quota().check_new_game()?;
        }
        Ok(match command {
            Command::Nothing => Answer::Now(None),
            Command::Unknown { first_word, .. } => {
                return Err(Failure::unknown_command(&first_word));
            }

            Command::Move { typed, ask } => self.ask_table(Action::Move(typed, ask))?,
            Command::Say(text) => self.ask_table(Action::Say(text))?,
            Command::Hint => self.ask_table(Action::Hint)?,
            Command::Offer(kind) => self.ask_table(Action::Offer(kind))?,
            Command::Decline => self.ask_table(Action::Decline)?,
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
                let token = self.state.token.ok_or_else(|| self.state.no_game())?;
                now(Message::Token { token: token.to_string() })
            }

            Command::Play(game) => self.move_to(Intent::Play(game), None),
            Command::Host(game) => self.move_to(Intent::Host(game), None),
            Command::Bot(game, level) => self.move_to(Intent::Bot(game, level), None),
            Command::Join(code) => {
                let code = Code::parse(&code).ok_or_else(Failure::no_such_code)?;
                self.move_to(Intent::Join(code), None)
            }
            Command::Watch(key) => {
                let private = Code::parse(&key).map(Intent::WatchPrivate);
                let intent = private.or_else(|| GameId::parse(&key).map(Intent::Watch));
                self.move_to(intent.ok_or_else(Failure::no_such_table)?, None)
            }
            Command::Resume(token) if self.state.has_token(&token) => {
                self.ask_table(Action::ResendAll { with_result: true })?
            }
            Command::Resume(token) => later(lookups::resume(server.clone(), quota(), id, token)),
            Command::Leave => self.move_to(Intent::Leave, Some(Message::Left)),
            Command::Quit => self.move_to(Intent::Leave, None),

            Command::Mode(mode) => self.switch_mode(mode),
            Command::Name(name) => {
                let lobby = server.lobby.clone();
                later(async move { lobby.rename(id, name).await.map(|()| None) })
            }
            Command::Colour(colour) => {
                self.style.colour = colour;
                now(Message::Settings { colour, mute: self.muted })
            }
            Command::Mute(mute) => {
                self.muted = mute;
                now(Message::Settings { colour: self.style.colour, mute })
            }
            Command::Tables => later(server.lobby.clone().tables()),
            Command::Who => later(server.lobby.clone().who()),
            Command::History => later(lookups::history(server.clone(), quota())),
            Command::Record(Some(id)) => {
                later(lookups::record(server.clone(), quota(), GameId::parse(&id)))
            }
            Command::Record(None) => {
                let advice = "Type 'record ID' with an id from 'history'.";
                let table = self.state.table().ok_or_else(|| Failure::bad_argument(advice))?;
                later(lookups::record(server.clone(), quota(), Some(table.header.id)))
            }
            Command::Games => now(text::games()),
            Command::Rules(game) => {
                now(text::rules(game.or(self.state.game()).unwrap_or(server.shared.config.game)))
            }
            Command::Help(usage) => now(text::help(usage)),
            Command::Ping => now(Message::Pong),
        })
    }

    pub(super) fn move_to(&self, intent: Intent, answer: Option<Message>) -> Answer {
        let (lobby, id) = (self.server.lobby.clone(), self.id);
        let allowed = if intent.opens_table() { self.quota().check_new_game() } else { Ok(()) };
        later(async move {
            allowed?;
            lobby.move_peer(id, intent).await.map(|()| answer)
        })
    }

    fn ask_table(&self, action: Action) -> Result<Answer, Failure> {
        let session = self.state.session.as_ref().ok_or_else(|| self.state.no_game())?;
        let reply = session.request(self.id, action);
        Ok(later(reply.map(|reply| reply.ok_or_else(Failure::not_playing)?.map(|()| None))))
    }

    /// Repeats where the client is, in the new mode.
    fn switch_mode(&mut self, mode: Mode) -> Answer {
        self.style.mode = mode;
        self.emit(Message::Hello { protocol: protocol::VERSION, name: self.state.name.clone() });
        self.events.extend(self.state.waiting.clone());
        // Away from a table there is nothing to repeat, which is no error.
        match self.ask_table(Action::ResendAll { with_result: false }) {
            Ok(Answer::Later(resent)) => later(resent.map(|_| Ok(None))),
            _ => Answer::Now(None),
        }
    }
}

fn now(message: Message) -> Answer {
    Answer::Now(Some(message))
}

fn later<M: Into<Option<Message>>>(
    work: impl Future<Output = Result<M, Failure>> + Send + 'static,
) -> Answer {
    Answer::Later(work.map(|result| result.map(M::into)).boxed())
}
