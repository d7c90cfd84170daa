//! Replaces the server in local play: takes commands, drives a table, and produces events.
//!
//! One person sees the game from their seat. Several people share a spectator's view, and each is
//! shown their own only when asked to move, so that "you" never changes its meaning in mid-story.

mod commands;

use std::sync::atomic::Ordering;
use std::time::Instant;

use rand::RngExt;
use smol_str::SmolStr;
use tokio::task::{JoinHandle, spawn_blocking};

use super::autosave::Autosave;
use super::players::PlayerList;
use super::setup::{self, Setup};
use crate::engine::{self, Budget};
use crate::games::{GameRng, Seat, Seats, list};
use crate::protocol::{Event, Failure, Message};
use crate::table::{Ask, BotTurn, Notice, NoticeKind, Serial, Table};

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

    fn start_search(&mut self, BotTurn { seat, level, ask, time }: BotTurn) -> Search {
        let (view, seed) = (self.table.view(Some(seat)), self.rng.random());
        let budget = Budget::new(time).remembering(self.table.header().serial.0.cast_unsigned());
        let limits = budget.clone();
        let word = spawn_blocking(move || engine::choose(&view, seat, level, &limits, seed));
        Search { seat, ask, budget, word }
    }

    /// Whose view everyone gets: the only person's, or else a spectator's.
    fn reader(&self) -> Option<Seat> {
        self.people().first().filter(|_| self.people().len() == 1)
    }

    fn mover(&self) -> Option<Seat> {
        self.people().iter().find(|&seat| self.table.check_turn(seat).is_ok())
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
            let (spec, names) = (&header.terms.spec, list(header.names(), "and"));
            let (title, intro) = (&spec.variant().title, spec.description().intro);
            Some(format!("{names} are playing {title} at this computer.\n{intro}"))
        }
        NoticeKind::Paused { .. } => Some("The game is paused. Type 'resume' to go on.".into()),
        _ => None,
    }
}
