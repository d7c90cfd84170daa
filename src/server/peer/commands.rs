//! What a peer does for each command.

use futures::FutureExt;
use futures::future::ready;

use super::{Peer, Work, lookups};
use crate::protocol::{self, Command, ErrorCode, Failure, Message, Mode};
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::table::{Code, GameId};
use crate::text;

impl Peer {
    /// Runs a command that the door itself gives, so it has no tag and counts against no limit.
    pub(crate) async fn execute(&mut self, command: Command) -> Result<(), Failure> {
        self.start(command)?.await.map(drop)
    }

    pub(super) fn start(&mut self, command: Command) -> Result<Work, Failure> {
        let (server, id) = (&self.server, self.id);
        Ok(match command {
            Command::Nothing => ready(Ok(None)).boxed(),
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
                self.ask_table(Action::Look)?
            }
            Command::Moves => {
                self.state.table().ok_or_else(|| self.state.no_game())?;
                let legal = self.state.decision().into_iter().flat_map(|state| state.legal());
                answer(Message::Moves { legal: legal.collect() })
            }
            Command::Token => {
                let token = self.state.token.ok_or_else(|| self.state.no_game())?;
                answer(Message::Token { token: token.to_string() })
            }

            Command::Play(game) => self.go(Intent::Play(game), None),
            Command::Host(game) => self.go(Intent::Host(game), None),
            Command::Bot(game, level) => self.go(Intent::Bot(game, level), None),
            Command::Join(code) => {
                self.go(Intent::Join(Code::parse(&code).ok_or_else(Failure::no_such_code)?), None)
            }
            Command::Watch(key) => {
                let private = Code::parse(&key).map(Intent::WatchPrivate);
                let intent = private.or_else(|| GameId::parse(&key).map(Intent::Watch));
                self.go(intent.ok_or_else(Failure::no_such_table)?, None)
            }
            Command::Resume(token) if self.state.has_token(&token) => {
                self.ask_table(Action::Recap { with_result: true })?
            }
            Command::Resume(token) => lookups::resume(server.clone(), id, token).boxed(),
            Command::Leave => self.go(Intent::Leave, Some(Message::Left)),
            Command::Quit => self.go(Intent::Leave, None),

            Command::Mode(mode) => self.switch_mode(mode),
            Command::Name(name) => {
                let lobby = server.lobby.clone();
                async move { lobby.rename(id, name).await.map(|()| None) }.boxed()
            }
            Command::Colour(colour) => {
                self.style.colour = colour;
                answer(Message::Settings { colour, mute: self.muted })
            }
            Command::Mute(mute) => {
                self.muted = mute;
                answer(Message::Settings { colour: self.style.colour, mute })
            }
            Command::Tables => answer_later(server.lobby.clone().tables()),
            Command::Who => answer_later(server.lobby.clone().who()),
            Command::History => answer_later(lookups::history(server.clone())),
            Command::Record(Some(id)) => {
                answer_later(lookups::record(server.clone(), GameId::parse(&id)))
            }
            Command::Record(None) => {
                let advice = "Type 'record ID' with an id from 'history'.";
                let table =
                    self.state.table().ok_or_else(|| ErrorCode::BadArgument.failure(advice))?;
                answer_later(lookups::record(server.clone(), Some(table.header.id)))
            }
            Command::Games => answer(text::games()),
            Command::Rules(game) => {
                answer(text::rules(game.or(self.state.game()).unwrap_or(server.shared.config.game)))
            }
            Command::Help(usage) => answer(text::help(usage)),
            Command::Ping => answer(Message::Pong),
        })
    }

    pub(super) fn go(&self, intent: Intent, answer: Option<Message>) -> Work {
        let (lobby, id) = (self.server.lobby.clone(), self.id);
        async move { lobby.go(id, intent).await.map(|()| answer) }.boxed()
    }

    fn ask_table(&self, action: Action) -> Result<Work, Failure> {
        let session = self.state.session.as_ref().ok_or_else(|| self.state.no_game())?;
        let reply = session.request(self.id, action);
        Ok(reply.map(|reply| reply.ok_or_else(Failure::not_playing)?.map(|()| None)).boxed())
    }

    /// Repeats where the client is, in the new mode.
    fn switch_mode(&mut self, mode: Mode) -> Work {
        self.style.mode = mode;
        self.emit(Message::Hello { protocol: protocol::VERSION, name: self.state.name.clone() });
        self.events.extend(self.state.waiting.clone());
        // Away from a table there is nothing to repeat, which is no error.
        match self.ask_table(Action::Recap { with_result: false }) {
            Ok(recap) => recap.map(|_| Ok(None)).boxed(),
            Err(_) => ready(Ok(None)).boxed(),
        }
    }
}

fn answer(message: Message) -> Work {
    answer_later(ready(Ok(message)))
}

fn answer_later(message: impl Future<Output = Result<Message, Failure>> + Send + 'static) -> Work {
    message.map(|message| message.map(Some)).boxed()
}
