//! What a connection does for each command.

use std::pin::pin;
use std::time::Duration;

use smol_str::SmolStr;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::{Connection, End, Outcome, PAIRING_DELAY, Socket};
use crate::protocol::{
    self, ByeReason, Command, ErrorCode, Event, Failure, Input, Message, Mode, Request,
};
use crate::server::limits::connection::Idleness;
use crate::server::lobby::Intent;
use crate::server::messages::Action;
use crate::table::Ask;
use crate::text::{self};

/// A move that a script sends along with its connection waits this long for a game.
const EARLY_MOVE_WAIT: Duration = Duration::from_secs(1);

impl<S: Socket> Connection<S> {
    /// Carries out one input, and renders all of its answer.
    pub(super) async fn take(&mut self, input: Input) -> Result<(), End> {
        let now = Instant::now();
        self.idleness = Idleness::new(now);
        let Some(Request { tag, command, chooses_game, is_unfinished: is_cut_off }) =
            Request::from_input(&input)
        else {
            if input == Input::End {
                return Err(End::Bye(ByeReason::EndOfInput));
            }
            self.wire.answer_timing_mark();
            return Ok(());
        };
        self.awaits_pairing &= !chooses_game;
        let rate = self.server.shared.config.max_rate;
        let (mut prompts_again, mut quits) = (false, false);
        let result = match command.map(|command| self.recognise(command)) {
            Ok(Command::Move { .. }) if is_cut_off => Err(cut_off()),
            // Accepted moves are free, so a move is counted only once it has been refused.
            Ok(Command::Move { typed, ask }) => self.play(typed, ask).await?.map_err(|failure| {
                prompts_again = true;
                self.throttle.count(rate, now).err().unwrap_or(failure)
            }),
            Ok(Command::Nothing) => self.throttle.count(rate, now).or(Ok(())),
            Ok(Command::Quit) => {
                quits = true;
                Box::pin(self.go(Intent::Leave)).await?.or(Ok(()))
            }
            command => match self.throttle.count(rate, now).and(command) {
                Ok(command) => Box::pin(self.carry_out(command)).await?,
                Err(failure) => Err(failure),
            },
        };
        match (result, tag) {
            (Ok(()), None) => {}
            (Ok(()), Some(tag)) => self.send(&Message::Ok { tag }.into()),
            (Err(failure), tag) => self.send(&Message::Error { failure, tag }.into()),
        }
        if let Some(decision) =
            self.state.decision().filter(|_| prompts_again && self.style.mode == Mode::Text)
        {
            self.send(&Event::Prompt(decision.clone()));
        }
        match () {
            () if quits => Err(End::Bye(ByeReason::Quit)),
            () if self.throttle.is_flooded() => Err(End::Bye(ByeReason::TooFast)),
            () => Ok(()),
        }
    }

    /// Turns a word that the game at hand knows into a move.
    fn recognise(&self, command: Command) -> Command {
        let state = self.state.table().and_then(|notice| notice.state());
        match command {
            Command::Unknown { first_word, typed, ask }
                if state.is_some_and(|state| state.view.knows_word(&first_word)) =>
            {
                Command::Move { typed, ask }
            }
            command => command,
        }
    }

    async fn play(&mut self, typed: SmolStr, ask: Option<Ask>) -> Outcome {
        if self.state.session.is_none() {
            Box::pin(self.await_first_game()).await?;
        }
        self.ask_table(Action::Move(typed, ask)).await
    }

    async fn await_first_game(&mut self) -> Result<(), End> {
        if self.awaits_pairing {
            self.wait(pin!(sleep_until(self.connected + PAIRING_DELAY))).await?;
            self.pair().await?;
        }
        let deadline = self.connected + EARLY_MOVE_WAIT;
        while self.state.table().is_none() && Instant::now() < deadline {
            self.wire.flush(&mut self.mailbox).await?;
            let Ok(delivery) = timeout_at(deadline, self.mailbox.recv()).await else {
                break;
            };
            self.receive(delivery)?;
        }
        Ok(())
    }

    async fn carry_out(&mut self, command: Command) -> Outcome {
        let (lobby, id) = (self.server.lobby.clone(), self.id);
        let answer =
            match command {
                Command::Nothing | Command::Quit => return Ok(Ok(())),
                Command::Move { typed, ask } => return self.play(typed, ask).await,
                Command::Unknown { first_word, .. } => Err(Failure::unknown_command(&first_word)),
                Command::Mode(mode) => return self.switch_mode(mode).await,
                Command::Name(name) => return self.wait(pin!(lobby.rename(id, name))).await,
                Command::Play(wish) => return self.go(Intent::Play(wish)).await,
                Command::Host(wish) => return self.go(Intent::Host(wish)).await,
                Command::Bot(wish, level) => return self.go(Intent::Bot(wish, level)).await,
                Command::Join(code) => return self.join(&code).await,
                Command::Watch(key) => return self.watch(&key).await,
                Command::Resume(token) => return self.resume(&token).await,
                Command::Record(Some(id)) => self.record_by_id(&id).await?,
                Command::Leave => self.go(Intent::Leave).await?.map(|()| {
                    self.state.waiting = None;
                    Message::Left
                }),
                Command::Say(text) => return self.ask_table(Action::Say(text)).await,
                Command::Hint => return self.ask_table(Action::Hint).await,
                Command::Offer(kind) => return self.ask_table(Action::Offer(kind)).await,
                Command::Decline => return self.ask_table(Action::Decline).await,
                Command::Resign => return self.ask_table(Action::Resign).await,
                Command::Board => {
                    if let Some(token) =
                        self.state.token_worth_keeping().filter(|_| self.style.mode == Mode::Text)
                    {
                        self.send(&Message::Token { token: token.to_string() }.into());
                    }
                    return self.ask_table(Action::Look).await;
                }
                Command::Moves => {
                    self.state.table().ok_or_else(|| self.state.no_game()).map(|_| Message::Moves {
                        legal: self
                            .state
                            .decision()
                            .into_iter()
                            .flat_map(|notice| notice.legal())
                            .collect(),
                    })
                }
                Command::Token => self
                    .state
                    .token
                    .map(|token| Message::Token { token: token.to_string() })
                    .ok_or_else(|| self.state.no_game()),
                Command::Record(None) => match self.state.table() {
                    Some(notice) => self.record(Some(notice.header.id)).await?,
                    None => Err(ErrorCode::BadArgument
                        .failure("Type 'record ID' with an id from 'history'.")),
                },
                Command::Tables => self.wait(pin!(lobby.tables())).await?,
                Command::Who => self.wait(pin!(lobby.who())).await?,
                Command::History => self.history().await?,
                Command::Games => Ok(text::games()),
                Command::Rules(game) => Ok(text::rules(
                    game.or(self.state.game()).unwrap_or(self.server.shared.config.game),
                )),
                Command::Help(topic) => Ok(text::help(topic)),
                Command::Ping => Ok(Message::Pong),
                Command::Colour(on) => {
                    self.style.colour = on;
                    Ok(Message::Settings { colour: on, mute: self.muted })
                }
                Command::Mute(on) => {
                    self.muted = on;
                    Ok(Message::Settings { colour: self.style.colour, mute: on })
                }
            };
        Ok(answer.map(|event| self.send(&event.into())))
    }

    async fn switch_mode(&mut self, mode: Mode) -> Outcome {
        self.catch_up()?;
        self.style.mode = mode;
        self.send(
            &Message::Hello { protocol: protocol::VERSION, name: self.state.name.clone() }.into(),
        );
        if let Some(waiting) = self.state.waiting.clone() {
            self.send(&waiting);
        }
        // Where it is at no table, or no longer, there is simply nothing to repeat.
        Ok(self.ask_table(Action::Recap { with_result: false }).await?.or(Ok(())))
    }

    pub(super) async fn go(&mut self, intent: Intent) -> Outcome {
        let lobby = self.server.lobby.clone();
        self.wait(pin!(lobby.go(self.id, intent))).await
    }

    pub(super) async fn ask_table(&mut self, action: Action) -> Outcome {
        let Some(session) = &self.state.session else {
            return Ok(Err(self.state.no_game()));
        };
        let answer = self.wait(pin!(session.ask(self.id, action))).await?;
        Ok(answer.unwrap_or_else(|| Err(Failure::not_playing())))
    }
}

fn cut_off() -> Failure {
    ErrorCode::BadArgument
        .failure("A move may be cut short unless its line is ended, so it was not played.")
}
