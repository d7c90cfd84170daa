//! What the last seed of a lap captures. Any capture ends the sowing.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Effect, Sowing};
use crate::games::two_row::cell::{Cell, Cells};
use crate::games::two_row::event::{Event, Observer, TakenBy, Transfer};
use crate::games::two_row::rule_set::{Capture, Count, GrandSlam, Reach};

impl<O: Observer> Sowing<'_, O> {
    /// Applies the game's capture to a lap of `lap_seeds` seeds that ended in the pit `last`.
    #[inline(always)]
    pub(super) fn capture(&mut self, last: Cell, lap_seeds: u16) -> ControlFlow<Effect> {
        if self.rules.tuzdyks {
            self.claim_tuzdyk(last)?;
        }
        match self.rules.capture {
            Capture::Nothing => Continue(()),
            Capture::Opposite { even_if_empty } => self.take_opposite(last, even_if_empty),
            Capture::Count(count) => self.take_by_count(last, count, lap_seeds),
            Capture::BeyondGap { if_occupied } => self.take_beyond_gap(last, if_occupied),
            Capture::Weg => self.apply_weg_rule(last),
        }
    }

    #[inline(always)]
    fn take_opposite(&mut self, last: Cell, even_if_empty: bool) -> ControlFlow<Effect> {
        let opposite = self.position.opposite(last);
        let faces_seeds = self.position[opposite] > 0;
        let is_own_empty_pit = self.position[last] == 1 && last.side() == self.mover;
        if !is_own_empty_pit || !(faces_seeds || even_if_empty) {
            return Continue(());
        }
        self.take_all(last, self.mover, TakenBy::Opposite);
        if faces_seeds {
            self.take_all(opposite, self.mover, TakenBy::Opposite);
        }
        Break(Effect::Capture)
    }

    fn take_by_count(&mut self, last: Cell, count: Count, lap_seeds: u16) -> ControlFlow<Effect> {
        if count.reach != Reach::Board && last.side() == self.mover {
            return Continue(());
        }
        if count.reach == Reach::RowPastEntry && last.offset() == 0 {
            if lap_seeds <= self.circuit() {
                return Continue(());
            }
            self.take(Transfer { from: last, seeds: 1, to: self.mover }, TakenBy::FullCircuit);
            return Break(Effect::Capture);
        }
        let run = self.winning_run(last, count);
        if run.is_empty() {
            return Continue(());
        }
        let slam = self.rules.grand_slam != GrandSlam::Allowed
            && (self.position.occupied().on(self.mover.other()) - run).is_empty();
        if slam && !matches!(self.rules.grand_slam, GrandSlam::Ends | GrandSlam::MovesAgain) {
            self.observer.emit(Event::GrandSlamVoided);
            return Break(Effect::GrandSlam);
        }
        let (mut pit, mut rest) = (last, run);
        while rest.contains(pit) {
            self.take_all(pit, self.mover, TakenBy::Count);
            (pit, rest) = (run.before(pit), rest - pit);
        }
        if slam {
            return Break(Effect::GrandSlam);
        }
        Break(if self.leaves_last_four(0) { Effect::LastFour } else { Effect::Capture })
    }

    /// The unbroken run of winning counts that ends in `last`.
    fn winning_run(&self, last: Cell, count: Count) -> Cells {
        let open = self.position.open();
        let within = match count.reach {
            Reach::OnePit => last.into(),
            Reach::Row | Reach::RowPastEntry => open.on(last.side()),
            Reach::Board => open,
        };
        let (mut run, mut pit) = (Cells::NONE, last);
        while count.wins.contains(self.position[pit]) && (within - run).contains(pit) {
            run |= pit;
            pit = open.before(pit);
        }
        run
    }

    fn take_beyond_gap(&mut self, last: Cell, if_occupied: bool) -> ControlFlow<Effect> {
        let mut ahead = self.position.open().cycle_from(last);
        let (gap, beyond) = (ahead.step(), ahead.step());
        let may_capture = !if_occupied || self.position[last] > 1;
        if !may_capture || self.position[gap] > 0 || self.position[beyond] == 0 {
            return Continue(());
        }
        self.take_all(beyond, self.mover, TakenBy::BeyondGap);
        Break(Effect::Capture)
    }

    fn claim_tuzdyk(&mut self, last: Cell) -> ControlFlow<Effect> {
        let same_number = Cell::pit(self.mover, last.offset());
        let allowed = self.position[last] == 3
            && last.side() != self.mover
            && last.offset() + 1 < self.rules.row_length()
            && self.position.claims(self.mover).is_empty()
            && !self.position.claimed.contains(same_number);
        if !allowed {
            return Continue(());
        }
        self.claim(last);
        self.take_all(last, self.mover, TakenBy::NewTuzdyk);
        Break(Effect::Capture)
    }

    fn apply_weg_rule(&mut self, last: Cell) -> ControlFlow<Effect> {
        let is_theirs = self.position.owner(last) != self.mover;
        match (self.position.claimed.contains(last), is_theirs) {
            (true, true) => {
                let seeds = self.position[last].min(2);
                self.take(Transfer { from: last, seeds, to: self.mover }, TakenBy::FromWeg);
                Break(Effect::Capture)
            }
            (true, false) => Break(Effect::Quiet),
            (false, true) if self.position[last] == 4 => {
                self.claim(last);
                Break(Effect::Quiet)
            }
            (false, _) => Continue(()),
        }
    }

    fn claim(&mut self, pit: Cell) {
        self.position.claimed |= pit;
        self.observer.emit(Event::Claimed(pit));
    }
}
