//! [`Tournament`]: a state machine without I/O. This part has its rounds, and `entries` its people.
//!
//! A driver changes a copy, stores that, and only then shows it. It calls [`Tournament::advance`]
//! at [`Tournament::deadline`], and passes each game's result to [`Tournament::record`].

mod entries;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rand::Rng;
use serde::{Deserialize, Serialize};

pub(crate) use self::entries::{Entrant, Person, PersonId};
use super::{Board, GameResult, Points, Settings, Standing, System, robin, standings, swiss};
use crate::games::Seat;
use crate::table::{AccountId, GameId, Name};

/// How long it waits for its maker to start it, or to release a hold.
const WAIT_FOR_MAKER: SignedDuration = SignedDuration::from_hours(7 * 24);

/// Its JSON, which leaves out the rounds, is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    settings: Settings,
    maker: Person,
    /// In the order of entering. From the start on, none is taken out.
    entrants: Vec<Entrant>,
    /// Those whom the maker has removed, and who may not come back.
    removed: Vec<Person>,
    last_person: PersonId,
    /// The number of rounds, from the start on.
    planned: Option<usize>,
    is_held: bool,
    /// The maker has asked for no further round.
    is_ending: bool,
    ending: Option<EndReason>,
    /// When it was made, started, held or released, or a round ended.
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    since: Timestamp,
    #[serde(skip)]
    rounds: Vec<Arc<[Board]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Open,
    Finished,
    #[serde(other)]
    Running,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EndReason {
    ByMaker,
    TooFewPlayers,
    /// Some players would have had to meet again.
    NoPairing,
    /// It waited a week for its maker.
    Expired,
    #[serde(other)]
    Complete,
}

/// A refusal changes nothing, and its message says what would work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("That tournament is over. 'tournaments' lists the others.")]
    Finished,
    #[error("The tournament has started already.")]
    Started,
    #[error("The tournament has not started. It waits for 'tournament start'.")]
    NotStarted,
    #[error("A tournament needs two entrants. The maker plays only after 'tournament join CODE'.")]
    TooFewEntrants,
    #[error("The tournament is at its limit of {} entrants.", Tournament::MAX_ENTRANTS)]
    Full,
    #[error(
        "It is too late to enter. A Swiss takes entries in its first half, and a round robin until it starts."
    )]
    TooLate,
    #[error(
        "An entrant has that name. If it is you, type 'resume TOKEN', or ask the maker to remove that entry. Otherwise take another name."
    )]
    NameTaken,
    #[error("The tournament's maker has removed you from it.")]
    Removed,
    #[error("You are not playing in that tournament.")]
    NotEntered,
    #[error("No entrant has that name. 'standings' lists them.")]
    NoSuchEntrant,
}

impl Tournament {
    pub(crate) const MAX_ENTRANTS: usize = 256;

    pub(crate) fn new(
        settings: Settings,
        (name, account): (Name, Option<AccountId>),
        now: Timestamp,
    ) -> Self {
        Self {
            settings,
            maker: Person { id: PersonId::MAKER, name, account },
            entrants: Vec::new(),
            removed: Vec::new(),
            last_person: PersonId::MAKER,
            planned: None,
            is_held: false,
            is_ending: false,
            ending: None,
            since: now,
            rounds: Vec::new(),
        }
    }

    /// Gives a stored tournament its rounds back. A break begins anew. `None` if they do not fit.
    pub(crate) fn restore(mut self, rounds: Vec<Arc<[Board]>>, now: Timestamp) -> Option<Self> {
        let mut seats = rounds.iter().flat_map(|round| round.iter().flat_map(|it| it.seats()));
        if seats.any(|(player, ..)| player >= self.entrants.len()) {
            return None;
        }
        self.rounds = rounds;
        // A result is stored with its game, before the tournament hears of it.
        self.boards().to_vec().into_iter().for_each(|board| self.withdraw_no_shows(board));
        if self.status() == Status::Running && !self.is_held {
            self.since = now;
        }
        Some(self)
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn status(&self) -> Status {
        match (self.ending, self.planned) {
            (Some(_), _) => Status::Finished,
            (None, Some(_)) => Status::Running,
            (None, None) => Status::Open,
        }
    }

    pub(crate) fn ending(&self) -> Option<EndReason> {
        self.ending
    }

    pub(crate) fn is_held(&self) -> bool {
        self.is_held
    }

    /// Those that have begun.
    pub(crate) fn rounds(&self) -> &[Arc<[Board]>] {
        &self.rounds
    }

    /// Before the start, as many as the present field would play.
    pub(crate) fn planned_rounds(&self) -> usize {
        match self.planned {
            Some(_) if self.is_ending => self.rounds.len(),
            Some(planned) => planned,
            None => self.settings.rounds_for(self.entrants.len()),
        }
    }

    /// Those of the latest round.
    pub(crate) fn boards(&self) -> &[Board] {
        self.rounds.last().map_or(&[], |round| round)
    }

    /// An entrant's board in the latest round: its number from 1, and their seat.
    pub(crate) fn board_of(&self, entrant: usize) -> Option<(usize, Board, Seat)> {
        (1..).zip(self.boards()).find_map(|(number, &board)| {
            let (_, seat, _) = board.seats().find(|&(player, ..)| player == entrant)?;
            Some((number, board, seat))
        })
    }

    pub(crate) fn has_running_games(&self) -> bool {
        self.boards().iter().any(|board| board.result.is_none())
    }

    pub(crate) fn standings(&self) -> Vec<Standing> {
        standings(self.settings.system, self.entrants.len(), &self.rounds)
    }

    /// The first round follows at the next [`Self::advance`].
    pub(crate) fn start(&mut self, now: Timestamp) -> Result<(), Refusal> {
        match self.status() {
            Status::Finished => return Err(Refusal::Finished),
            Status::Running => return Err(Refusal::Started),
            Status::Open if self.entrants.len() < 2 => return Err(Refusal::TooFewEntrants),
            Status::Open => (self.planned, self.since) = (Some(self.planned_rounds()), now),
        }
        Ok(())
    }

    /// Holds the next round back, or releases it. After a release, the break runs anew.
    pub(crate) fn hold(&mut self, is_held: bool, now: Timestamp) -> Result<(), Refusal> {
        match self.status() {
            Status::Finished => return Err(Refusal::Finished),
            Status::Open => return Err(Refusal::NotStarted),
            Status::Running if self.is_held == is_held => {}
            Status::Running => (self.is_held, self.since) = (is_held, now),
        }
        Ok(())
    }

    /// No further round begins. The running games are played out, and count.
    pub(crate) fn end(&mut self) -> Result<(), Refusal> {
        self.check_unfinished().map(|()| self.is_ending = true)
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.is_ending
    }

    /// Does nothing unless the game is one of the latest round, and has no result yet.
    pub(crate) fn record(&mut self, game: GameId, result: GameResult, now: Timestamp) {
        let Some(boards) = self.rounds.last_mut() else { return };
        let Some(index) = boards.iter().position(|it| it.running_game() == Some(game)) else {
            return;
        };
        Arc::make_mut(boards)[index].result = Some(result);
        self.withdraw_no_shows(self.boards()[index]);
        self.since = now;
    }

    /// When [`Self::advance`] next has something to do. `None` while games run, and at the end.
    pub(crate) fn deadline(&self) -> Option<Timestamp> {
        if self.ending.is_some() || self.has_running_games() {
            return None;
        }
        let wait = match self.reason_to_end() {
            Some(_) => return Some(Timestamp::UNIX_EPOCH),
            None if self.waits_for_maker() => WAIT_FOR_MAKER,
            None if self.rounds.is_empty() => SignedDuration::ZERO,
            None => self.settings.break_time.try_into().unwrap_or(WAIT_FOR_MAKER),
        };
        Some(self.since.checked_add(wait).unwrap_or(Timestamp::MAX))
    }

    /// The deadline, if a round begins then.
    pub(crate) fn next_round_at(&self) -> Option<Timestamp> {
        self.deadline().filter(|_| !self.is_about_to_end() && !self.waits_for_maker())
    }

    /// Whether no further round will begin, as things stand.
    pub(crate) fn is_about_to_end(&self) -> bool {
        self.reason_to_end().is_some()
    }

    /// Begins a round or ends the tournament, if either is due. Pairing may take a tenth of a second.
    pub(crate) fn advance(&mut self, now: Timestamp, rng: &mut impl Rng) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        self.since = now;
        self.ending = self.reason_to_end().or(self.waits_for_maker().then_some(EndReason::Expired));
        if self.ending.is_some() {
            return;
        }
        let Some(mut boards) = self.pair(rng) else {
            self.ending = Some(EndReason::NoPairing);
            return;
        };
        for board in &mut boards {
            let Some(north) = board.north else { continue };
            board.result = match [board.south, north].map(|it| self.entrants[it].is_withdrawn) {
                [true, true] => Some(GameResult::BothForfeited),
                [true, false] => Some(GameResult::SouthForfeited),
                [false, true] => Some(GameResult::NorthForfeited),
                [false, false] => None,
            };
            board.game = board.result.is_none().then(|| GameId::random(rng));
        }
        self.rounds.push(boards.into());
    }

    fn pair(&self, rng: &mut impl Rng) -> Option<Vec<Board>> {
        let (settings, round) = (&self.settings, self.rounds.len());
        let is_same_game = |earlier| settings.game(earlier) == settings.game(round);
        match settings.system {
            System::Robin => Some(robin::pair(self.entrants.len(), round + 1)),
            System::Swiss => swiss::pair(self.playing().collect(), &self.rounds, is_same_game, rng),
        }
    }

    fn waits_for_maker(&self) -> bool {
        self.planned.is_none() || self.is_held
    }

    fn reason_to_end(&self) -> Option<EndReason> {
        match self.planned {
            Some(planned) if self.rounds.len() >= planned => Some(EndReason::Complete),
            _ if self.is_ending => Some(EndReason::ByMaker),
            Some(_) if self.playing().count() < 2 => Some(EndReason::TooFewPlayers),
            _ => None,
        }
    }

    /// Someone who has entered again since the round began stays in.
    fn withdraw_no_shows(&mut self, board: Board) {
        let Some(result) = board.result.filter(|it| !it.is_played() && board.game.is_some()) else {
            return;
        };
        for (player, seat, _) in board.seats() {
            let entrant = &mut self.entrants[player];
            entrant.is_withdrawn |= result.points()[seat.index()] == Points::ZERO
                && entrant.entered_after < self.rounds.len();
        }
    }

    fn check_unfinished(&self) -> Result<(), Refusal> {
        self.ending.map_or(Ok(()), |_| Err(Refusal::Finished))
    }
}
