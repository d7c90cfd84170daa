//! What local play does for each command.

use std::time::{Duration, Instant};

use super::{LocalServer, Output};
use crate::cli::local::autosave::{Autosave, public_record, whole_record};
use crate::cli::local::players::PlayerList;
use crate::cli::local::setup::{self, Setup};
use crate::engine::{self, Budget};
use crate::games::Seat;
use crate::games::record::Record;
use crate::protocol::informal::Situation;
use crate::protocol::{
    Command, ErrorCode, Event, Failure, GameRequest, Message, Request, Tag, Topic,
};
use crate::table::{Denied, GameId, Notice, OfferKind, Serial, Table};
use crate::text;
use crate::tui::saving;

const HINT_TIME: Duration = Duration::from_millis(500);
const OWN_COMMANDS: [&str; 3] = ["save", "players", "discard"];

const HELP: &str = "\
To move, type one of the moves that the prompt lists and press Enter.
Several moves can share a line, with semicolons between them.
  board   moves   hint       see the board, your moves, or some advice
  undo    draw    resign     take a move back, agree a draw, or give up
  pause   resume  abort      stop the clocks, go on, or call a new game off
  save [FILE]     record     write the moves to a file, or print them
  rematch                    play again with the seats changed
  review  retry N [LEVEL]    after a game, see its mistakes; play on from move N
  play [GAME] [CLOCK]        start a new game: play oware 5+3
  bot [GAME] [LEVEL]         start one against the computer, at level 1 to 5
                             both take north, serious or from POSITION
  players LIST               say who sits where in the next: Ann,bot3
  games   rules [GAME]       what you can play, and how
  name NAME       colour     name the player to move; mark the last move
  quit";

impl LocalServer {
    pub(super) fn read(&self, line: &str) -> (Option<Tag>, Result<Command, Failure>) {
        let (mut request, view) = (Request::parse(line), self.table.view(None));
        // With no queue to suit, `play` takes all the table words.
        let play = line.trim().strip_prefix("play ").map(GameRequest::parse);
        if let Some(Ok(game)) = play {
            return (None, Ok(Command::Play(game)));
        }
        request.read_informally(&Situation {
            is_playing: self.table.ending().is_none(),
            may_join: false,
            knows_word: &|word| OWN_COMMANDS.contains(&word) || view.knows_word(word),
            may_talk: false,
        });
        (request.tag, request.command)
    }

    pub(super) fn execute(&mut self, command: Command) -> Result<(), Failure> {
        let now = Instant::now();
        match command {
            Command::Move { typed, ask } => self.table.play(self.actor()?, &typed, ask, now)?,
            Command::Unknown { first_word, typed, ask } => {
                let argument = typed.split_once(' ').map(|(_, rest)| rest);
                match &*first_word {
                    "save" => self.save(argument)?,
                    "players" => self.set_players(argument.unwrap_or_default())?,
                    "discard" => self.autosave.iter_mut().for_each(Autosave::discard_offered),
                    word if self.table.view(None).knows_word(word) => {
                        self.table.play(self.actor()?, &typed, ask, now)?;
                    }
                    word => return Err(Failure::unknown_command(word)),
                }
            }
            Command::Play(request) => self.restart(request, self.players.clone())?,
            Command::Bot(request, level) => self.restart(request, self.players.versus(level))?,
            Command::Offer(OfferKind::Rematch) => self.rematch()?,
            Command::Offer(kind) => self.offer_and_accept(kind)?,
            Command::Resume(None) => self.resume()?,
            Command::Abort => self.table.abort(self.actor()?, now)?,
            Command::Accept(_) | Command::Decline(_) => return Err(Denied::NoOffer.into()),
            Command::Resign => self.table.resign(self.actor()?, now)?,
            Command::Name(name) => {
                self.table.rename(self.actor()?, name.clone());
                if self.reader().is_some() {
                    self.emit(Message::Named { name: name.to_string() });
                }
            }
            Command::Board => self.show_board(),
            Command::Moves => {
                let legal = self.current_ask().iter().flat_map(Notice::legal).collect();
                self.emit(Message::Moves { legal });
            }
            Command::Hint => self.hint()?,
            Command::Record(_) => {
                let text = public_record(&self.table).to_string();
                self.emit(Message::Record { id: self.table.header().id.to_string(), text });
            }
            Command::Review(_, from) => self.review(from)?,
            Command::Retry(_, ply, level) => {
                let request = GameRequest::retry(&self.finished_record()?, ply)?;
                self.restart(request, self.players.versus(level))?;
            }
            Command::Colour(colour) => self.emit(Message::Settings {
                colour,
                mute: false,
                muted: Vec::new(),
                mute_spectators: false,
            }),
            Command::Games => self.emit(text::games()),
            Command::Rules(game) => {
                self.emit(text::rules(game.as_ref().unwrap_or(&self.table.header().terms.spec)));
            }
            Command::Variant(game) => {
                self.emit(text::variant(game.as_ref().unwrap_or(&self.table.header().terms.spec)));
            }
            Command::Help(Topic::Overview) => self.output.push(Output::Note(HELP.into())),
            Command::Help(topic) => self.emit(text::help(topic)),
            Command::Ping => self.emit(Message::Pong),
            Command::Quit | Command::Leave => self.output.push(Output::Quit),
            Command::Nothing => {}
            Command::Learn(_) => {
                let why = "Lessons have a command of their own. Quit, and run: mancala learn";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
            _ => {
                let why = "That needs a server: see 'mancala connect'. 'help' lists what works.";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
        }
        Ok(())
    }

    /// The seat that a command acts for.
    fn actor(&self) -> Result<Seat, Failure> {
        let no_person = || ErrorCode::NotPlaying.failure("The computer plays every seat.");
        self.mover().or(self.people().first()).ok_or_else(no_person)
    }

    fn restart(&mut self, request: GameRequest, players: PlayerList) -> Result<(), Failure> {
        let record = Record::new(request.game.as_ref().unwrap_or(&self.table.header().terms.spec));
        self.start(Setup { record, request, players, clocks: None })
    }

    fn start(&mut self, setup: Setup) -> Result<(), Failure> {
        self.table = setup::table(setup, self.next_serial(), &mut self.rng)?;
        self.announce_start();
        Ok(())
    }

    /// Ends a pause, or else goes on with an earlier run's game.
    fn resume(&mut self) -> Result<(), Failure> {
        if self.table.is_paused() {
            self.people().iter().for_each(|seat| self.table.arrive(seat, Instant::now()));
            self.flush_notices();
            // Whoever resumes last is sent no state, and its new ask.
            if let Some(seat) = self.reader() {
                self.emit(Event::Table(self.table.current_state(Some(seat), Instant::now())));
            }
            return Ok(());
        }
        let nothing = || ErrorCode::NotFound.failure("No game is paused or was interrupted.");
        self.start(self.autosave.as_ref().and_then(Autosave::offered_game).ok_or_else(nothing)?)?;
        self.autosave.iter_mut().for_each(Autosave::discard_offered);
        Ok(())
    }

    fn rematch(&mut self) -> Result<(), Denied> {
        self.table.ending().ok_or(Denied::StillPlaying)?;
        let header = self.table.rematch(GameId::random(&mut self.rng), self.next_serial());
        self.table = Table::new(header, setup::table_config(&mut self.rng), Instant::now());
        self.announce_start();
        Ok(())
    }

    fn next_serial(&self) -> Serial {
        Serial(self.table.header().serial.0 + 1)
    }

    fn set_players(&mut self, typed: &str) -> Result<(), Failure> {
        let players = typed.parse().map_err(|why: String| Failure::bad_argument(why))?;
        self.players.replace_with(players);
        self.output.push(Output::Note("Those players sit down at the next 'play'.".into()));
        Ok(())
    }

    /// People at one keyboard accept each other's offers at once. A bot still declines a draw.
    fn offer_and_accept(&mut self, kind: OfferKind) -> Result<(), Failure> {
        let now = Instant::now();
        let last = self.table.current_state(None, now).state().and_then(|state| state.last_seat);
        let first = last.filter(|&seat| self.people().contains(seat)).unwrap_or(self.actor()?);
        self.table.offer(first, kind, now)?;
        for seat in self.people().without(first).iter() {
            if self.table.offer_to_accept(seat).is_ok() {
                self.table.offer(seat, kind, now)?;
            }
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let seat = self.actor()?;
        self.table.check_hint(seat)?;
        let advice = engine::hint(&self.table.view(Some(seat)), seat, &Budget::new(HINT_TIME));
        if let Some(advice) = advice {
            self.emit(Message::Hint { word: advice.word, reason: advice.reason });
        }
        Ok(())
    }

    fn finished_record(&self) -> Result<Record, Failure> {
        self.table.ending().ok_or_else(Failure::still_running)?;
        Ok(Record { id: Some(self.table.header().id.to_string()), ..whole_record(&self.table) })
    }

    /// The whole game, or only the part that begins with move `from`.
    fn review(&mut self, from: Option<u32>) -> Result<(), Failure> {
        let (record, mut graded, mut next) =
            (self.finished_record()?, Vec::new(), from.or(Some(1)));
        while let Some(first) = next.filter(|_| from.is_none() || graded.is_empty()) {
            let part = engine::review_part(&record, first).map_err(Failure::bad_argument)?;
            graded.extend(part.moves);
            next = part.next;
        }
        self.emit(Message::Review(Box::new(text::review(&record, &graded, next))));
        Ok(())
    }

    fn save(&mut self, file: Option<&str>) -> Result<(), Failure> {
        let record = whole_record(&self.table);
        let saved = saving::save(&record.to_string(), file, &record.spec.variant().name);
        let saved = saved.map_err(|why| ErrorCode::StorageFailed.failure(why))?;
        let next = if record.ending.is_some() { "replay" } else { "local" };
        self.output.push(Output::Note(format!("{saved} 'mancala {next} --file' opens it.")));
        Ok(())
    }
}
