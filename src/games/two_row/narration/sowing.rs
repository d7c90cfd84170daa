//! What was sown, what was taken on the way, and what the last seed did.
//!
//! The sentences of every move are put together with `concat`, at a third of the cost of `format!`.

use super::{Narrator, total};
use crate::games::count;
use crate::games::scene::Side;
use crate::games::two_row::cell::{Cell, Cells, Way};
use crate::games::two_row::event::{Event, TakenBy, Transfer};
use crate::games::two_row::rule_set::{Laps, Take};

impl Narrator<'_> {
    pub(super) fn sowing(&self) -> Vec<String> {
        let mut laps = self.laps();
        let (Some((from, seeds, way)), Some(last)) = (laps.next(), self.drops().next_back()) else {
            return Vec::new();
        };
        let relays = laps.count();
        let origin = if self.names_pits_alone() {
            self.pit(from)
        } else {
            ["pit ", &self.notator.label(from)].concat()
        };
        let way = match self.notator.caption(from, way) {
            "" => String::new(),
            _ => format!(" {}", self.rules.shape.direction_of(way)),
        };
        let how = match relays {
            0 if self.rules.leaves_one && self.before[from] > 1 => ", leaving one behind".into(),
            0 => String::new(),
            _ => format!(
                ", then {}, {}from the pit {} the sowing ended",
                count(relays, "more handful"),
                if relays > 1 { "each " } else { "" },
                if self.rules.laps == Laps::NextPit { "beyond where" } else { "where" }
            ),
        };
        let (mover, sown) = (self.subject(self.mover), count(seeds, "seed"));
        let mut sentences = Vec::with_capacity(4);
        sentences.push([mover, " sowed ", &sown, &way, " from ", &origin, &how, "."].concat());
        for side in Side::BOTH {
            if relays > 0 {
                sentences.extend(self.banked_in_passing(side, last));
            }
            sentences.extend(self.collected(side));
        }
        sentences.extend(self.taken_in_passing());
        sentences.extend(self.captured_on_the_way());
        // Such a last seed has been counted already, or is counted with the ending.
        let was_collected = self.rules.claims_collect() && self.before.claimed().contains(last);
        let was_cut_short = self.events.iter().any(|event| matches!(event, Event::HandedOver(_)));
        if !was_collected && !was_cut_short {
            let seed =
                if seeds == 1 && sentences.len() == 1 && relays == 0 { "It" } else { "The last" };
            sentences.push([seed, " ", &self.landing(last), "."].concat());
        }
        sentences
    }

    fn laps(&self) -> impl DoubleEndedIterator<Item = (Cell, u16, Way)> {
        self.events.iter().filter_map(|event| match *event {
            Event::Lifted { from, seeds, way } => Some((from, seeds, way)),
            _ => None,
        })
    }

    fn banked_in_passing(&self, side: Side, last: Cell) -> Option<String> {
        let store = Cell::store(side);
        let seeds = self.drops().filter(|&cell| cell == store).count() - usize::from(last == store);
        (seeds > 0).then(|| {
            format!("On the way {} went into {} store.", count(seeds, "seed"), self.whose(side))
        })
    }

    fn taken_in_passing(&self) -> Option<String> {
        let mut taken: Vec<Transfer> = self.transfers(TakenBy::Passing).collect();
        if self.closing_take().is_some() {
            taken.pop();
        }
        let counts = self.rules.passing.filter(|_| !taken.is_empty())?.test.counts;
        let pits = count(taken.len(), "pit");
        Some(format!("On the way {pits} reached {counts}: {}.", self.shares(&taken)))
    }

    /// A pit that a relay's last seed had banked in passing, which is told as that seed's capture.
    fn closing_take(&self) -> Option<Transfer> {
        let last_drop = self.events.iter().rposition(|event| matches!(event, Event::Dropped(_)))?;
        match self.events[last_drop + 1..] {
            [_, Event::HandedOver(_), ..] => None,
            [Event::Taken(taken, TakenBy::Passing), ..] if self.rules.laps == Laps::Relay => {
                Some(taken).filter(|_| self.capture().is_none())
            }
            _ => None,
        }
    }

    fn collected(&self, side: Side) -> Option<String> {
        let seeds = total(self.transfers(TakenBy::Collected).filter(|taken| taken.to == side));
        (seeds > 0).then(|| {
            let (seeds, whose, claim) =
                (count(seeds, "seed"), self.whose(side), self.rules.claim_name());
            format!("{seeds} fell in {whose} {claim} and went to {whose} store.")
        })
    }

    /// What the last seed did, without its subject.
    fn landing(&self, last: Cell) -> String {
        if last.is_store() {
            let again = match self.events.iter().any(|it| matches!(it, Event::MovesAgain { .. })) {
                true if self.names.is_reader(self.before.seat(self.mover)) => ": move again".into(),
                true => format!(": {} moves again", self.object(self.mover)),
                false => String::new(),
            };
            return format!("reached {} store{again}", self.whose(last.side()));
        }
        let (pit, made) = (self.pit(last), self.last_count());
        if self.events.contains(&Event::Claimed(last)) {
            let (whose, claim, mover) =
                (self.whose(self.mover), self.rules.claim_name(), self.object(self.mover));
            let what = match self.rules.claim.as_ref().and_then(|claim| claim.pair) {
                Some(_) => format!("fell in {pit}, which with the pit opposite"),
                None => format!("made {made} in {pit}, which"),
            };
            return format!(
                "{what} is now {whose} {claim}: the seeds that fall there count for {mover}"
            );
        }
        match (self.capture(), self.closing_take()) {
            (Some(take), _) => self.captured(last, take),
            _ if self.before.claimed().contains(last) => format!("fell in {}", self.claim(last)),
            (None, Some(Transfer { seeds, to, .. })) => {
                let taker = self.object(to);
                format!("made {seeds} in {pit}: {taker} captured {}", count(seeds, "seed"))
            }
            (None, None) => ["fell in ", &pit, self.why_stopped(last)].concat(),
        }
    }

    /// Why no further lap followed a last seed that won nothing.
    fn why_stopped(&self, last: Cell) -> &'static str {
        if self.rules.laps == Laps::Single || self.events.contains(&Event::GrandSlamVoided) {
            return "";
        }
        let way = self.laps().next_back().map_or(Way::Forward, |(.., way)| way);
        let mut ahead = self.before.open().cycle_from(last, way);
        let seeds = self.seeds_after_sowing();
        match (self.rules.laps, [ahead.step(), ahead.step()].map(|pit| seeds[pit.index()])) {
            (Laps::Relay, _) if self.last_count() == 1 => ", which was empty",
            (Laps::Relay, _) => ", which is not sown on",
            (_, [0, 0]) => ", and the next two pits were empty",
            (_, [0, _]) => ", and the next pit was empty",
            _ => ", and the next pit is not sown on",
        }
    }

    /// What each cell held when the last seed had fallen.
    fn seeds_after_sowing(&self) -> [u16; 2 * Cell::PER_SIDE] {
        let mut seeds = std::array::from_fn(|index| self.before[Cell(index as u8)]);
        for event in self.events.iter().take_while(|event| !matches!(event, Event::Ended(_))) {
            match *event {
                Event::Dropped(cell) => seeds[cell.index()] += 1,
                Event::Lifted { from, seeds: gone, .. }
                | Event::Taken(Transfer { from, seeds: gone, .. }, _) => {
                    seeds[from.index()] -= gone
                }
                _ => {}
            }
        }
        seeds
    }

    fn last_count(&self) -> u16 {
        let landed =
            |event: &Event| if let Event::Landed { seeds } = *event { Some(seeds) } else { None };
        self.events.iter().rev().find_map(landed).unwrap_or(0)
    }

    /// The events before the last lap, and those from its start on.
    fn split_at_last_lap(&self) -> (&[Event], &[Event]) {
        let start = self.events.iter().rposition(|event| matches!(event, Event::Lifted { .. }));
        self.events.split_at(start.unwrap_or(0))
    }

    fn captured_on_the_way(&self) -> Option<String> {
        let taken: Vec<Transfer> = captures(self.split_at_last_lap().0).map(|it| it.0).collect();
        (!taken.is_empty()).then(|| format!("Captures on the way: {}.", self.shares(&taken)))
    }

    /// That of the last lap.
    fn capture(&self) -> Option<Take> {
        captures(self.split_at_last_lap().1).next().map(|(_, take)| take)
    }

    fn captured(&self, last: Cell, take: Take) -> String {
        let taken: Vec<Transfer> = captures(self.split_at_last_lap().1).map(|it| it.0).collect();
        let (pit, taker, made) = (self.pit(last), self.object(taken[0].to), self.last_count());
        let pits: Cells = taken.iter().map(|it| it.from).collect();
        let (all, others) = (total(taken.iter().copied()), pits - last);
        let seeds = count(all, "seed");
        let in_all = format!("{seeds} from {}", count(taken.len(), "pit"));
        let landed = match made {
            ..=1 => format!("fell in {pit}, which was empty"),
            _ => format!("made {made} in {pit}"),
        };
        let only_facing = (others - self.rules.shape.facing(last)).is_empty();
        match take {
            _ if taken.iter().any(|it| it.to != taken[0].to) => {
                format!("{landed}: that won {}", self.shares(&taken))
            }
            Take::Last if self.before.claimed().contains(last) => {
                format!("fell in {}: {taker} took {seeds}", self.claim(last))
            }
            Take::Last if others.is_empty() => {
                format!("made {made} in {pit}: {taker} captured {seeds}")
            }
            Take::Last if self.runs_backwards(last, &taken) => format!(
                "made {made} in {pit}: {taker} captured that pit and the {} before it, {seeds} in all",
                if others.len() == 1 { "one".into() } else { others.len().to_string() }
            ),
            Take::Both if others.is_empty() => {
                format!("{landed}: {taker} banked {}", if all == 1 { "it" } else { "them" })
            }
            Take::Both if only_facing && pits.contains(last) => format!(
                "{landed}: {taker} captured {} and the {} opposite",
                if taken[0].seeds == 1 { "it" } else { "them" },
                count(all - taken[0].seeds, "seed")
            ),
            Take::Opposite if only_facing => {
                format!("{landed}: {taker} captured the {seeds} opposite")
            }
            Take::Last | Take::Opposite | Take::Both | Take::Nothing => {
                format!("{landed}: {taker} captured {in_all}")
            }
            Take::Next | Take::BeyondGap => {
                let gap = if take == Take::BeyondGap { ", before an empty pit" } else { "" };
                let what = match taken[..] {
                    [only] => format!("the {seeds} beyond, in {}", self.pit(only.from)),
                    _ => in_all,
                };
                format!("fell in {pit}{gap}: {taker} captured {what}")
            }
        }
    }

    /// Whether the pits were taken one by one against the sowing, from the last seed's.
    fn runs_backwards(&self, last: Cell, taken: &[Transfer]) -> bool {
        let way = self.laps().next_back().map_or(Way::Forward, |(.., way)| way);
        let mut behind = self.before.open().cycle_at(last, way.other());
        taken.iter().all(|it| it.from == behind.step())
    }
}

fn captures(events: &[Event]) -> impl Iterator<Item = (Transfer, Take)> {
    events.iter().filter_map(|event| match *event {
        Event::Taken(taken, TakenBy::Capture(take)) => Some((taken, take)),
        _ => None,
    })
}
