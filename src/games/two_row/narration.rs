//! A move's events in a few sentences.

use super::cell::Cell;
use super::event::{End, Event, TakenBy, Transfer};
use super::notation::Notator;
use super::position::{Position, Verdict};
use super::rule_set::{GrandSlam, Laps, MOVE_LIMIT, Origin, Refill, RuleSet, Stores};
use crate::games::scene::Side;
use crate::games::{SeatNames, count, list};

pub(super) fn tell(
    notator: Notator<'_>,
    events: &[Event],
    after: &Position,
    names: &SeatNames<'_>,
) -> String {
    let Notator { rules, position: before } = notator;
    let narrator = Narrator { notator, rules, before, after, events, names, mover: before.turn };
    let mut sentences = narrator.sowing();
    sentences.extend((0..events.len()).filter_map(|index| narrator.consequence(index)));
    sentences.join(" ")
}

struct Narrator<'a> {
    notator: Notator<'a>,
    rules: &'a RuleSet,
    before: &'a Position,
    after: &'a Position,
    events: &'a [Event],
    names: &'a SeatNames<'a>,
    mover: Side,
}

impl Narrator<'_> {
    /// What was sown, what was taken on the way, and what the last seed did.
    fn sowing(&self) -> Vec<String> {
        let mut laps = self.events.iter().filter_map(|event| match *event {
            Event::Lifted { from, seeds } => Some((from, seeds)),
            _ => None,
        });
        let (Some((from, seeds)), Some(last)) = (laps.next(), self.drops().next_back()) else {
            return Vec::new();
        };
        let relays = laps.count();
        let origin = if self.notator.needs_row_names() {
            self.pit(from)
        } else {
            format!("pit {}", self.notator.label(from))
        };
        let how = match relays {
            0 if self.rules.origin == Origin::KeepsOne && self.before[from] > 1 => {
                ", leaving one behind".into()
            }
            0 => String::new(),
            _ => format!(
                ", then {}, {}from the pit {} the sowing ended",
                count(relays, "more handful"),
                if relays > 1 { "each " } else { "" },
                if self.rules.laps == Laps::NextPit { "beyond where" } else { "where" }
            ),
        };
        let (mover, sown) = (self.subject(self.mover), count(seeds, "seed"));
        let mut sentences = vec![format!("{mover} sowed {sown} from {origin}{how}.")];
        for side in Side::BOTH {
            sentences.extend(self.banked_in_passing(side, last).filter(|_| relays > 0));
            sentences.extend(self.fell_in_tuzdyk(side));
        }
        sentences.extend(self.fours_in_passing());
        // Such a last seed has been counted already, or is counted with the ending.
        let in_tuzdyk = self.rules.tuzdyks && self.before.claimed.contains(last);
        let from_hand = last.is_store() && self.rules.last_four;
        if !in_tuzdyk && !from_hand {
            let seed = if seeds == 1 && relays == 0 { "It" } else { "The last" };
            sentences.push(format!("{seed} {}.", self.landing(last)));
        }
        sentences
    }

    fn banked_in_passing(&self, side: Side, last: Cell) -> Option<String> {
        let store = Cell::store(side);
        let seeds = self.drops().filter(|&cell| cell == store).count() - usize::from(last == store);
        (seeds > 0 && self.rules.stores != Stores::Neither).then(|| {
            format!("On the way {} went into {} store.", count(seeds, "seed"), self.whose(side))
        })
    }

    fn fours_in_passing(&self) -> Option<String> {
        let mut fours: Vec<Transfer> = self.transfers(TakenBy::Four).collect();
        if self.closing_four().is_some() {
            fours.pop();
        }
        (!fours.is_empty()).then(|| {
            format!("On the way {} reached 4: {}.", count(fours.len(), "pit"), self.shares(&fours))
        })
    }

    /// A four that ended a relay, which is told as the last seed's capture.
    fn closing_four(&self) -> Option<Transfer> {
        let last_drop = self.events.iter().rposition(|event| matches!(event, Event::Dropped(_)))?;
        match self.events.get(last_drop + 1) {
            Some(&Event::Taken(taken, TakenBy::Four)) if self.rules.laps == Laps::Relay => {
                Some(taken)
            }
            _ => None,
        }
    }

    fn fell_in_tuzdyk(&self, side: Side) -> Option<String> {
        let seeds = total(self.transfers(TakenBy::InTuzdyk).filter(|taken| taken.to == side));
        (seeds > 0).then(|| {
            let whose = self.whose(side);
            format!("{} fell in {whose} tuzdyk and went to {whose} store.", count(seeds, "seed"))
        })
    }

    /// What the last seed did, without its subject.
    fn landing(&self, last: Cell) -> String {
        if last.is_store() {
            let again = match self.events.contains(&Event::MovesAgain) {
                true if self.names.is_reader(self.before.seat(self.mover)) => ": move again".into(),
                true => format!(": {} moves again", self.object(self.mover)),
                false => String::new(),
            };
            return format!("reached {} store{again}", self.whose(last.side()));
        }
        let (pit, mover) = (self.pit(last), self.object(self.mover));
        if self.events.contains(&Event::Claimed(last)) {
            let (seeds, claim) =
                (if self.rules.tuzdyks { 3 } else { 4 }, self.notator.claim_name());
            let whose = self.whose(self.mover);
            return format!(
                "made {seeds} in {pit}, which is now {whose} {claim}: the seeds that fall there \
                 count for {mover}"
            );
        }
        let capture = self.events.iter().find_map(|event| match *event {
            Event::Taken(_, TakenBy::Four | TakenBy::InTuzdyk) => None,
            Event::Taken(taken, rule) => Some((taken, rule)),
            _ => None,
        });
        match capture {
            Some((first, rule)) => self.capture(last, first, rule),
            None if self.before.claimed.contains(last) => format!("fell in {}", self.claim(last)),
            None if self.closing_four().is_some() => {
                format!("made 4 in {pit}: {mover} captured 4 seeds")
            }
            None => match self.rules.laps {
                Laps::Single => format!("fell in {pit}"),
                Laps::Relay => format!("fell in {pit}, which was empty"),
                Laps::NextPit => format!("fell in {pit}, and the next two pits were empty"),
            },
        }
    }

    fn capture(&self, last: Cell, first: Transfer, rule: TakenBy) -> String {
        let (pit, mover) = (self.pit(last), self.object(self.mover));
        let seeds = count(total(self.transfers(rule)), "seed");
        match (rule, self.transfers(rule).count() - 1) {
            (TakenBy::Opposite, 0) => {
                format!("fell in {pit}, which was empty: {mover} banked it")
            }
            (TakenBy::Opposite, _) => format!(
                "fell in {pit}, which was empty: {mover} captured it and the {} opposite",
                count(total(self.transfers(rule).skip(1)), "seed")
            ),
            (TakenBy::BeyondGap, _) => format!(
                "fell in {pit}, before an empty pit: {mover} captured the {seeds} beyond, in {}",
                self.pit(first.from)
            ),
            (TakenBy::FromWeg, _) => {
                format!("fell in {}: {mover} took {seeds}", self.claim(last))
            }
            (TakenBy::FullCircuit, _) => {
                format!("fell in {pit} after a full circuit: {mover} captured that seed alone")
            }
            (_, 0) => format!("made {} in {pit}: {mover} captured {seeds}", first.seeds),
            (_, more) => format!(
                "made {} in {pit}: {mover} captured that pit and the {} before it, {seeds} in all",
                first.seeds,
                if more == 1 { "one".into() } else { more.to_string() }
            ),
        }
    }

    /// A sentence for an event that the sowing's own do not cover.
    fn consequence(&self, index: usize) -> Option<String> {
        let (mover, opponent) = (self.subject(self.mover), self.mover.other());
        Some(match self.events[index] {
            Event::Swapped => format!(
                "{mover} swapped sides and took over south, with its opening. {} north.",
                self.does(opponent, "now play", "now plays")
            ),
            Event::Taken(taken, TakenBy::Gift) => format!(
                "{mover} had no other move, so the {} in pit {} went to {} store.",
                count(taken.seeds, "seed"),
                self.notator.label(taken.from),
                self.whose(taken.to)
            ),
            Event::GrandSlamVoided if self.rules.grand_slam != GrandSlam::Loses => format!(
                "Taking all of {} seeds would be a grand slam, so nothing was captured.",
                self.whose(opponent)
            ),
            Event::MovesAgain if self.drops().next_back()?.is_store() => return None,
            Event::MovesAgain if self.rules.again_after_capture => {
                format!("{} again.", self.does(self.mover, "move", "moves"))
            }
            Event::MovesAgain => {
                format!(
                    "That was a grand slam: {} must move again to feed.",
                    self.object(self.mover)
                )
            }
            Event::Passed(side) => format!("{} had no move and passed.", self.subject(side)),
            Event::Ended(end) => self.ending(end, &self.events[index + 1..]),
            Event::NewRound { scores, round, starter } => self.new_round(scores, round, starter),
            Event::Eliminated(side) => {
                format!("{} too few seeds for a pit: the match is over.", self.has(side))
            }
            _ => return None,
        })
    }

    fn ending(&self, end: End, later: &[Event]) -> String {
        let what = if self.rules.rounds > 1 && end != End::MoveLimit { "round" } else { "game" };
        let mut text = format!("{}, which ends the {what}.", self.cause(end));
        let swept =
            |event: &Event| if let Event::Swept(taken) = *event { Some(taken) } else { None };
        let sweep: Vec<Transfer> = later.iter().map_while(swept).collect();
        let left_over = self.after.seeds_in(self.after.open());
        if !sweep.is_empty() {
            text += &format!(" The board was cleared: {}.", self.shares(&sweep));
        } else if left_over > 0 && self.after.verdict.is_some() {
            text += &format!(" Nobody gets the {} left on the board.", count(left_over, "seed"));
        }
        if what == "round" && self.before.round == self.rules.rounds {
            text += " It was the last round, so its score decides the match.";
        }
        let [south, north] = self.after.stores();
        if self.after.verdict == Some(Verdict::Drawn) && south != north {
            text += &match self.rules.target_score().filter(|_| self.rules.win_needs_target) {
                Some(target) => format!(" A win needs {target} seeds, so it is a draw."),
                None => " That is a draw, whatever the score.".into(),
            };
        }
        text
    }

    fn cause(&self, end: End) -> String {
        let mover = self.subject(self.mover);
        let cycle = self.rules.cycle;
        match end {
            End::EmptyRow(side) => format!("{} no seeds left to sow", self.has(side)),
            End::CannotFeed(side) => {
                format!("{} cannot feed {}", self.subject(side), self.object(side.other()))
            }
            End::OnlyEndless(side) => format!("{} no move but endless relays", self.has(side)),
            End::NobodyCanMove => "Nobody has a move left".into(),
            End::Target(side) => format!(
                "{} {} seeds or more",
                self.has(side),
                self.rules.target_score().unwrap_or_default()
            ),
            End::FewSeeds => {
                format!("Fewer than {} seeds are left", self.rules.fewest_seeds.unwrap_or_default())
            }
            End::LastFour => format!("{mover} left 4 seeds or fewer in play and won those too"),
            End::GrandSlam if self.rules.grand_slam == GrandSlam::Loses => {
                format!("{mover} lost by playing a grand slam")
            }
            End::GrandSlam => "That was a grand slam".into(),
            End::Repetition => match cycle.map_or(0, |cycle| cycle.occurrences) {
                2 => "This position has now occurred twice".into(),
                times => format!("This position has now occurred {times} times"),
            },
            End::NoProgress => format!(
                "Nothing has been won for {} moves",
                cycle.and_then(|cycle| cycle.quiet_moves).unwrap_or_default()
            ),
            End::MoveLimit => format!("That was move {MOVE_LIMIT}"),
        }
    }

    fn new_round(&self, scores: [u16; 2], round: u8, starter: Side) -> String {
        let [south, north] =
            Side::BOTH.map(|side| format!("{} {}", self.object(side), scores[side.index()]));
        let changes = Side::BOTH.into_iter().filter_map(|side| {
            let (pits, what) = match self.rules.refill {
                Some(Refill::Territory) => (self.after.won_pits(side), "in the other row"),
                _ => (self.after.closed(side), "closed for lack of seeds"),
            };
            let pits = pits.iter().count();
            (pits > 0).then(|| format!(" {} {} {what}.", self.has(side), count(pits, "pit")))
        });
        format!(
            "Round {} scores: {south}, {north}. The pits were refilled.{} {} round {round}.",
            round - 1,
            changes.collect::<String>(),
            self.does(starter, "start", "starts")
        )
    }

    /// "8 seeds for you and 4 seeds for Ben".
    fn shares(&self, transfers: &[Transfer]) -> String {
        let shares = [self.mover, self.mover.other()].into_iter().filter_map(|side| {
            let seeds = total(transfers.iter().copied().filter(|taken| taken.to == side));
            (seeds > 0).then(|| format!("{} for {}", count(seeds, "seed"), self.object(side)))
        });
        list(shares, "and")
    }

    fn drops(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.events.iter().filter_map(|event| match *event {
            Event::Dropped(cell) => Some(cell),
            _ => None,
        })
    }

    fn transfers(&self, wanted: TakenBy) -> impl Iterator<Item = Transfer> {
        self.events.iter().filter_map(move |event| match *event {
            Event::Taken(taken, rule) if rule == wanted => Some(taken),
            _ => None,
        })
    }

    /// "your pit 3", or "S3" where moves name a row.
    fn pit(&self, pit: Cell) -> String {
        if self.notator.needs_row_names() {
            self.notator.label(pit).into()
        } else {
            format!("{} pit {}", self.whose(pit.side()), self.notator.label(pit))
        }
    }

    /// "Ben's tuzdyk".
    fn claim(&self, pit: Cell) -> String {
        format!("{} {}", self.whose(self.before.owner(pit)), self.notator.claim_name())
    }

    fn subject(&self, side: Side) -> &str {
        self.names.subject(self.before.seat(side))
    }

    fn object(&self, side: Side) -> &str {
        self.names.object(self.before.seat(side))
    }

    fn whose(&self, side: Side) -> String {
        self.names.possessive(self.before.seat(side))
    }

    fn has(&self, side: Side) -> String {
        self.does(side, "have", "has")
    }

    fn does(&self, side: Side, you: &str, they: &str) -> String {
        self.names.does(self.before.seat(side), you, they)
    }
}

fn total(transfers: impl Iterator<Item = Transfer>) -> u16 {
    transfers.map(|taken| taken.seeds).sum()
}
