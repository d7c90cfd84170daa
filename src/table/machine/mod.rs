//! [`Table`]: moves and endings. The submodules add saving, absence, pauses, offers and notices.

mod absence;
mod notices;
mod offers;
mod pause;
mod saving;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;

pub(crate) use self::pause::KEPT_FOR_DAYS;
use super::clock::Clocks;
use super::progress::Progress;
use super::{
    Ask, BadLog, Cause, Denied, Entry, Header, Identity, Name, Notice, NoticeKind, OfferKind,
    Pending, ending_of, log,
};
use crate::engine::Level;
use crate::games::{Ending, GameRng, Reason, Seat, Seats, View, list};

/// What a table needs besides its header and log. Neither is stored.
#[derive(Clone, Copy)]
pub(crate) struct TableConfig {
    /// How long the game waits for a player who has dropped out.
    pub(crate) grace: Duration,
    /// Decides the deals, so it is as secret as they are.
    pub(crate) seed: [u8; 32],
}

/// A move that a bot or a stand-in must make.
#[derive(Debug)]
pub(crate) struct BotTurn {
    pub(crate) seat: Seat,
    pub(crate) level: Level,
    pub(crate) ask: Ask,
    /// How long it may think.
    pub(crate) time: Duration,
}

pub(crate) struct Table {
    header: Arc<Header>,
    config: TableConfig,
    log: Vec<Entry>,
    /// How much of the log is stored.
    saved: usize,
    progress: Progress,
    /// Stopped from each change until it is stored, so that a slow disk costs nobody time.
    clocks: Option<Clocks>,
    /// The clocks to go back to if the unsaved entries are lost. Boxed, as `pending` is.
    clocks_before: Option<Box<Clocks>>,
    /// When the first unsaved entry was made. Graces stand still from then, as the clocks do.
    unsaved_since: Option<Instant>,
    storage_works: bool,
    /// Boxed to keep every table's task small.
    pending: Box<Pending>,
    /// The people who are at the table.
    present: Seats,
    /// The people who have not been back since a restart. Their clocks stay stopped.
    not_returned: Seats,
    /// When each absent player's grace runs out.
    graces: Vec<(Seat, Instant)>,
    /// When the position was last stored, or the game reopened.
    turn_began: Instant,
    notices: Vec<Notice>,
}

impl Table {
    const BOT_TIME: Duration = Duration::from_secs(1);

    /// Starts a game with everyone present. The driver shows it with [`Self::join_notices`].
    pub(crate) fn new(header: Header, config: TableConfig, now: Instant) -> Self {
        let grace =
            header.tournament.map_or(config.grace, |_| Self::tournament_grace(config.grace));
        let mut table = Self {
            config: TableConfig { grace, ..config },
            log: Vec::new(),
            saved: 0,
            progress: Progress::new(&header.terms),
            clocks: header
                .terms
                .clock
                .map(|control| Clocks::new(control, header.players.len(), now)),
            clocks_before: None,
            unsaved_since: None,
            storage_works: true,
            pending: Box::default(),
            present: header.people(),
            not_returned: Seats::NONE,
            graces: Vec::new(),
            turn_began: now,
            notices: Vec::new(),
            header: Arc::new(header),
        };
        table.deal(now);
        table
    }

    /// It is also the time for a first move, so it cannot be zero.
    pub(crate) fn tournament_grace(usual: Duration) -> Duration {
        if usual.is_zero() { Duration::from_secs(30) } else { usual }
    }

    /// Restores a stored game with nobody present. Any graces start now.
    pub(crate) fn restore(
        header: Header,
        log: Vec<Entry>,
        pending: Pending,
        config: TableConfig,
        now: Instant,
    ) -> Result<Self, BadLog> {
        let progress = Progress::replay(&header.terms, &log)?;
        let pending = Box::new(pending);
        let mut table =
            Self { saved: log.len(), log, progress, pending, ..Self::new(header, config, now) };
        if let Some(clocks) = &mut table.clocks {
            clocks.set_from(&table.log);
        }
        table.pending.offers.retain(|offer| offer.kind != OfferKind::Rematch);
        table.not_returned = table.header.people();
        table.set_absent(table.header.people(), now);
        (table.clocks_before, table.unsaved_since) = (None, None);
        table.run_clocks(now);
        Ok(table)
    }

    pub(crate) fn header(&self) -> &Arc<Header> {
        &self.header
    }

    pub(crate) fn log(&self) -> &[Entry] {
        &self.log
    }

    pub(crate) fn pending(&self) -> &Pending {
        &self.pending
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        ending_of(&self.log)
    }

    pub(crate) fn view(&self, reader: Option<Seat>) -> View {
        self.progress.game.shared_view(reader)
    }

    /// The seat's pending decision, whether a person or a bot plays it.
    pub(crate) fn ask(&self, seat: Seat) -> Option<Ask> {
        let ask = || Ask::new(self.header.serial, self.progress.asked_at(seat));
        (self.to_move().contains(seat) && !self.is_paused()).then(ask)
    }

    /// Plays a person's move. With an `ask`, a late or repeated move is refused.
    pub(crate) fn play(
        &mut self,
        seat: Seat,
        typed: &str,
        ask: Option<Ask>,
        now: Instant,
    ) -> Result<(), Denied> {
        self.tick(now);
        if ask.is_some() && ask != self.ask(seat) && !self.is_paused() {
            return Err(Denied::StaleMove);
        }
        self.check_turn(seat)?;
        self.make_move(seat, typed, now)
    }

    /// Plays the computer's answer to a [`BotTurn`], unless the game has moved on.
    pub(crate) fn play_bot(
        &mut self,
        seat: Seat,
        word: &str,
        ask: Ask,
        now: Instant,
    ) -> Result<(), Denied> {
        self.tick(now);
        if self.ask(seat) != Some(ask) {
            return Err(Denied::StaleMove);
        }
        self.make_move(seat, word, now)
    }

    /// The decision that a person may make now.
    pub(crate) fn check_turn(&self, seat: Seat) -> Result<Ask, Denied> {
        self.check_unpaused(seat)?;
        self.ask(seat).ok_or_else(|| {
            let names = self.to_move().iter().map(|seat| &self.header.players[seat.index()].name);
            let names = list(names, "and");
            let is_secret = self.progress.last.as_ref().is_some_and(|last| last.story.is_secret());
            if is_secret { Denied::AlreadyChosen(names) } else { Denied::NotYourTurn(names) }
        })
    }

    /// The decision on which a person may have advice now.
    pub(crate) fn check_hint(&self, seat: Seat) -> Result<Ask, Denied> {
        self.check_playing(seat)?;
        if self.header.terms.serious { Err(Denied::Serious) } else { self.check_turn(seat) }
    }

    pub(crate) fn resign(&mut self, seat: Seat, now: Instant) -> Result<(), Denied> {
        self.tick(now);
        self.check_playing(seat)?;
        self.forfeit(seat.into(), Reason::Resigned, now);
        Ok(())
    }

    /// Calls off a game in which some seat has yet to move.
    pub(crate) fn abort(&mut self, seat: Seat, now: Instant) -> Result<(), Denied> {
        self.tick(now);
        self.check_abort(seat).map(|()| self.end_without_winner(Reason::Aborted, now))
    }

    pub(crate) fn check_abort(&self, seat: Seat) -> Result<(), Denied> {
        self.check_playing(seat)?;
        self.check_not_tournament()?;
        if self.may_abort() { Ok(()) } else { Err(Denied::TooLateToAbort) }
    }

    /// Ends a running game that nobody wins: with no result if `reason` is `Aborted`.
    pub(crate) fn end_without_winner(&mut self, reason: Reason, now: Instant) {
        if self.ending().is_none() {
            self.end((reason != Reason::Aborted).then_some(Seats::NONE), reason, now);
        }
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: Name) {
        let player = &mut Arc::make_mut(&mut self.header).players[seat.index()];
        let was = std::mem::replace(&mut player.name, name);
        self.notify_others(seat, NoticeKind::Renamed { seat, was });
    }

    pub(crate) fn set_identity(&mut self, seat: Seat, identity: Identity) {
        Arc::make_mut(&mut self.header).players[seat.index()].identity = identity;
    }

    /// Tells the others that a player has taken advice.
    pub(crate) fn announce_hint(&mut self, seat: Seat) {
        self.notify_others(seat, NoticeKind::Hinted { seat });
    }

    /// The moves that bots and stand-ins must make now.
    pub(crate) fn bot_turns(&self, now: Instant) -> impl Iterator<Item = BotTurn> {
        let due = if self.storage_works { self.to_move() } else { Seats::NONE };
        let due = due.without(self.active_players());
        due.iter().filter_map(move |seat| {
            let bot = self.header.players[seat.index()].bot;
            let mut time = Self::BOT_TIME / due.len() as u32;
            if let (Some(clocks), Some(control), Some(_)) =
                (&self.clocks, self.header.terms.clock, bot)
            {
                let left = clocks.left(seat, now);
                time = time.min(left / 30 + control.increment() / 2).min(left / 3);
            }
            let level = bot.unwrap_or_else(stand_in_level);
            Some(BotTurn { seat, level, ask: self.ask(seat)?, time })
        })
    }

    /// What to show now, in order.
    pub(crate) fn take_notices(&mut self) -> impl Iterator<Item = Notice> + use<> {
        std::mem::take(&mut self.notices).into_iter()
    }

    pub(crate) fn to_move(&self) -> Seats {
        if self.ending().is_some() { Seats::NONE } else { self.progress.game.to_move() }
    }

    /// The people who can still win.
    fn active_players(&self) -> Seats {
        let people = self.header.people().without(self.progress.forfeited);
        if self.ending().is_some() { Seats::NONE } else { people }
    }

    fn check_playing(&self, seat: Seat) -> Result<(), Denied> {
        match self.ending() {
            Some(_) if self.header.tournament.is_some() => Err(Denied::TournamentGameOver),
            Some(_) => Err(Denied::GameOver),
            None if self.progress.forfeited.contains(seat) => Err(Denied::Forfeited),
            None => Ok(()),
        }
    }

    fn check_unpaused(&self, seat: Seat) -> Result<(), Denied> {
        self.check_playing(seat)?;
        if self.is_paused() { Err(Denied::Paused) } else { Ok(()) }
    }

    fn check_not_tournament(&self) -> Result<(), Denied> {
        self.header.tournament.map_or(Ok(()), |_| Err(Denied::Tournament))
    }

    fn may_abort(&self) -> bool {
        self.header.tournament.is_none() && log::movers(&self.log) != self.header.seats()
    }

    fn count_entries(&self, is_counted: fn(&Entry) -> bool) -> usize {
        self.log.iter().filter(|entry| is_counted(entry)).count()
    }

    fn make_move(&mut self, seat: Seat, typed: &str, now: Instant) -> Result<(), Denied> {
        let word = self.progress.play(seat, typed, self.log.len())?.word.clone();
        self.stop_clocks(now);
        let left = self.clocks.as_mut().map(|clocks| {
            // A stand-in's moves would otherwise earn time for a player who comes back.
            if !self.progress.forfeited.contains(seat) {
                clocks.credit_move(seat);
            }
            clocks.left(seat, now).into()
        });
        self.append(Entry::Move(seat, word, left), now);
        self.deal(now);
        self.lapse_offers();
        self.notify_state(Cause::Move, now);
        if let Some(outcome) = self.progress.game.outcome() {
            let winners = match self.progress.forfeited {
                Seats::NONE => outcome.winners,
                out => self.progress.game.leaders(self.header.seats().without(out)),
            };
            self.finish(Ending { winners: Some(winners), ..outcome.into() }, now);
        }
        Ok(())
    }

    fn deal(&mut self, now: Instant) {
        if !self.progress.game.to_move().is_empty() {
            return;
        }
        // A stream for each place in the log, so that a restart does not repeat a deal.
        let mut rng = GameRng::from_seed(self.config.seed);
        rng.set_stream(self.log.len() as u64);
        while let Some(word) = self.progress.game.draw(&mut rng) {
            self.progress.deal(&word, self.log.len()).expect("a game accepts its own draw");
            self.append(Entry::Deal(word), now);
        }
    }

    fn end(&mut self, winners: Option<Seats>, reason: Reason, now: Instant) {
        self.finish(Ending { winners, score: self.progress.game.score(), reason }, now);
    }

    fn finish(&mut self, ending: Ending, now: Instant) {
        self.lapse_offers();
        self.log_clocks(now);
        self.append(Entry::End(Box::new(ending.clone())), now);
        self.notify_all(NoticeKind::Over(ending));
    }

    /// Rebuilds the game after the log was cut back or an undo was added to it.
    fn replay(&mut self) {
        self.progress
            .rewind(&self.header.terms, &self.log)
            .expect("these moves were accepted before");
    }
}

/// Fast, and strong enough not to give the game away.
fn stand_in_level() -> Level {
    Level::new(3).unwrap_or(Level::DEFAULT)
}
