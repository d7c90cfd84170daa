//! Replaces the server in local play: takes commands, drives a table, and produces events.
//!
//! One person sees the game from their seat. Several people share a spectator's view, and each is
//! shown their own only when asked to move, so that "you" never changes its meaning in mid-story.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rand::RngExt;
use smol_str::SmolStr;
use tokio::task::{JoinHandle, spawn_blocking};

use super::autosave::{Autosave, public_record, whole_record};
use super::players::PlayerList;
use super::setup::{self, Setup};
use crate::engine::{self, Budget};
use crate::games::record::Record;
use crate::games::{GameRng, Seat, Seats, list};
use crate::protocol::informal::Situation;
use crate::protocol::{
    Command, ErrorCode, Event, Failure, GameRequest, Message, Request, Tag, Topic,
};
use crate::table::{Ask, BotTurn, Denied, GameId, Notice, NoticeKind, OfferKind, Serial, Table};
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
  play [GAME] [CLOCK]        start a new game: play oware 5+3
  bot [GAME] [LEVEL]         start one against the computer, at level 1 to 5
                             both take north, serious or from POSITION
  players LIST               say who sits where in the next: Ann,bot3
  games   rules [GAME]       what you can play, and how
  name NAME       colour     name the player to move; mark the last move
  quit";

#[derive(Debug)]
pub(super) enum Output {
    Event(Event),
    /// Asks one of several people for a move, and shows the game as they may see it.
    Turn(Notice),
    /// The named person is next. Their hand stays hidden until `board`.
    Handover(String),
    Note(String),
    Quit,
}

pub(super) struct LocalServer {
    table: Table,
    players: PlayerList,
    rng: GameRng,
    /// With several people: the ask that was last shown.
    prompted: Option<(Seat, Ask)>,
    search: Option<Search>,
    /// `None` for a script, whose games are not worth offering again.
    autosave: Option<Autosave>,
    output: Vec<Output>,
}

struct Search {
    seat: Seat,
    ask: Ask,
    budget: Budget,
    word: JoinHandle<Option<SmolStr>>,
}

impl LocalServer {
    pub(super) fn new(
        setup: Setup,
        autosave: Option<Autosave>,
        mut rng: GameRng,
    ) -> Result<Self, Failure> {
        let players = setup.players.clone();
        let table = setup::table(setup, Serial(1), &mut rng)?;
        let mut server =
            Self { table, players, rng, prompted: None, search: None, autosave, output: vec![] };
        server.announce_start();
        Ok(server)
    }

    pub(super) fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.output)
    }

    pub(super) fn people(&self) -> Seats {
        self.table.header().people()
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        self.table.bot_turns(Instant::now()).next().is_some()
    }

    /// The state as seen by the person who is to move.
    pub(super) fn current_ask(&self) -> Option<Notice> {
        self.mover().map(|seat| self.table.current_state(Some(seat), Instant::now()))
    }

    /// Executes a line, and returns whether it was accepted.
    pub(super) fn handle(&mut self, line: &str) -> bool {
        let (tag, command) = self.read(line);
        let result = command.and_then(|command| self.execute(command));
        self.flush();
        let accepted = result.is_ok();
        match (result, tag) {
            (Ok(()), None) => {}
            (Ok(()), Some(tag)) => self.emit(Message::Ok { tag }),
            (Err(failure), tag) => self.emit(Message::Error { failure, tag }),
        }
        accepted
    }

    /// Waits for a bot's move or a clock's expiry, for ever if neither is due. Cancel safe.
    pub(super) async fn advance(&mut self) {
        self.search.take_if(|search| self.table.ask(search.seat) != Some(search.ask));
        if self.search.is_none() {
            let turn = self.table.bot_turns(Instant::now()).next();
            self.search = turn.map(|turn| self.start_search(turn));
        }
        match (&mut self.search, self.table.deadline()) {
            (Some(search), _) => {
                let (seat, ask) = (search.seat, search.ask);
                let word = (&mut search.word).await.ok().flatten();
                self.search = None;
                // A search that failed must not leave the table stuck.
                let word = word.or_else(|| self.table.view(Some(seat)).legal(seat).next());
                self.table.play_bot(seat, &word.unwrap_or_default(), ask, Instant::now()).ok();
            }
            (None, Some(deadline)) => tokio::time::sleep_until(deadline.into()).await,
            (None, None) => std::future::pending().await,
        }
        self.table.tick(Instant::now());
        self.flush();
    }

    /// The game of an earlier run that `resume` would go on with.
    pub(super) fn interrupted_game(&self) -> Option<String> {
        self.autosave.as_ref()?.offer()
    }

    fn read(&self, line: &str) -> (Option<Tag>, Result<Command, Failure>) {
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

    fn start_search(&mut self, BotTurn { seat, level, ask, time }: BotTurn) -> Search {
        let (view, seed) = (self.table.view(Some(seat)), self.rng.random());
        let budget = Budget::new(time);
        let limits = budget.clone();
        let word = spawn_blocking(move || engine::choose(&view, seat, level, &limits, seed));
        Search { seat, ask, budget, word }
    }

    fn execute(&mut self, command: Command) -> Result<(), Failure> {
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
            Command::Colour(colour) => self.emit(Message::Settings {
                colour,
                mute: false,
                muted: Vec::new(),
                mute_spectators: false,
            }),
            Command::Games => self.emit(text::games()),
            Command::Rules(game) => {
                self.emit(text::rules(game.unwrap_or(self.table.header().terms.spec)));
            }
            Command::Help(Topic::Overview) => self.output.push(Output::Note(HELP.into())),
            Command::Help(topic) => self.emit(text::help(topic)),
            Command::Ping => self.emit(Message::Pong),
            Command::Quit | Command::Leave => self.output.push(Output::Quit),
            Command::Nothing => {}
            _ => {
                let why = "That needs a server: see 'mancala connect'. 'help' lists what works.";
                return Err(ErrorCode::NotAllowed.failure(why));
            }
        }
        Ok(())
    }

    /// Whose view everyone gets: the only person's, or else a spectator's.
    fn reader(&self) -> Option<Seat> {
        self.people().first().filter(|_| self.people().len() == 1)
    }

    fn mover(&self) -> Option<Seat> {
        self.people().iter().find(|&seat| self.table.check_turn(seat).is_ok())
    }

    /// The seat that a command acts for.
    fn actor(&self) -> Result<Seat, Failure> {
        let no_person = || ErrorCode::NotPlaying.failure("The computer plays every seat.");
        self.mover().or(self.people().first()).ok_or_else(no_person)
    }

    fn restart(&mut self, request: GameRequest, players: PlayerList) -> Result<(), Failure> {
        let record = Record::new(request.game.unwrap_or(self.table.header().terms.spec));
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

    fn save(&mut self, file: Option<&str>) -> Result<(), Failure> {
        let record = whole_record(&self.table);
        let saved = saving::save(&record.to_string(), file, record.spec.entry().name);
        let saved = saved.map_err(|why| ErrorCode::StorageFailed.failure(why))?;
        let next = if record.ending.is_some() { "replay" } else { "local" };
        self.output.push(Output::Note(format!("{saved} 'mancala {next} --file' opens it.")));
        Ok(())
    }

    fn show_board(&mut self) {
        let notice = self.table.current_state(self.reader(), Instant::now());
        match self.current_ask().filter(|_| self.reader().is_none()) {
            Some(turn) if self.table.view(None).has_secrets() => {
                self.output.push(Output::Turn(turn));
            }
            turn => {
                self.emit(Event::Table(notice));
                self.output.extend(turn.map(Output::Turn));
            }
        }
    }

    fn announce_start(&mut self) {
        for notice in self.table.join_notices(self.reader(), None, Instant::now()) {
            self.emit(Event::Table(notice));
        }
        self.flush();
    }

    fn flush_notices(&mut self) {
        self.table.saved(Instant::now());
        let reader = self.reader();
        let is_shown = |notice: &Notice| {
            let is_between_people =
                matches!(notice.kind, NoticeKind::Offer { .. } | NoticeKind::Presence { .. });
            notice.reader == reader && (reader.is_some() || !is_between_people)
        };
        let notices = self.table.take_notices().filter(is_shown);
        self.output.extend(notices.map(|notice| Output::Event(Event::Table(notice))));
    }

    /// Saves the game, outputs the table's notices, and then prompts the next person.
    fn flush(&mut self) {
        if let Some(Err(error)) = self.autosave.as_mut().map(|it| it.update(&self.table, false)) {
            let note = format!("This game cannot be kept on disk ({error}). 'save' writes a file.");
            self.output.push(Output::Note(note));
            self.autosave = None;
        }
        self.flush_notices();
        // Bots move first, so that their output does not interrupt a person's turn.
        let next = self.mover().filter(|_| self.reader().is_none() && !self.is_computers_turn());
        let due = next.and_then(|seat| Some((seat, self.table.ask(seat)?)));
        let Some((seat, _)) = due.filter(|_| due != self.prompted) else { return };
        self.prompted = due;
        self.output.push(if self.table.view(None).has_secrets() {
            Output::Handover(self.table.header().players[seat.index()].name.to_string())
        } else {
            Output::Turn(self.table.current_state(Some(seat), Instant::now()))
        });
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.output.push(Output::Event(event.into()));
    }
}

/// A clock may have run since the last move.
impl Drop for LocalServer {
    fn drop(&mut self) {
        self.autosave.as_mut().map(|autosave| autosave.update(&self.table, true));
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.budget.stop.store(true, Ordering::Relaxed);
    }
}

/// The words for a notice that a server would put wrongly here. Several people would be told that
/// they are watching, and anyone that a pause lasts for months.
pub(super) fn local_wording(notice: &Notice) -> Option<String> {
    let header = &notice.header;
    match notice.kind {
        NoticeKind::Start { .. } if header.people().len() > 1 => {
            let (entry, names) = (header.terms.spec.entry(), list(header.names(), "and"));
            Some(format!("{names} are playing {} at this computer.\n{}", entry.title, entry.intro))
        }
        NoticeKind::Paused { .. } => Some("The game is paused. Type 'resume' to go on.".into()),
        _ => None,
    }
}
