//! A move's events in a few sentences.

mod sowing;

use super::cell::Cell;
use super::event::{End, Event, TakenBy, Transfer};
use super::notation::Notator;
use super::position::{Position, Verdict};
use super::round::stuck_loser;
use super::rule_set::{GrandSlam, MOVE_LIMIT, Notation, Refill, RuleSet};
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
            Event::MovesAgain { .. } if self.drops().next_back()?.is_store() => return None,
            Event::MovesAgain { to_feed: false } => {
                format!("{} again.", self.does(self.mover, "move", "moves"))
            }
            Event::MovesAgain { to_feed: true } => {
                format!(
                    "That was a grand slam: {} must move again to feed.",
                    self.object(self.mover)
                )
            }
            Event::Passed(side) => format!("{} had no move and passed.", self.subject(side)),
            Event::Refilled { side, seeds } => format!(
                "{} had no seeds left, and put {seeds} from the store back on the board.",
                self.subject(side)
            ),
            Event::Ended(end) => self.ending(end, &self.events[index + 1..]),
            Event::NewRound { scores, round, starter } => self.new_round(scores, round, starter),
            Event::Eliminated(side) => {
                let fewest = self.rules.series?.fewest_pits;
                let pits = if fewest == 1 { "a pit".into() } else { count(fewest, "pit") };
                format!("{} too few seeds for {pits}: the match is over.", self.has(side))
            }
            _ => return None,
        })
    }

    fn ending(&self, end: End, later: &[Event]) -> String {
        let what = if self.rules.rounds() > 1 && end != End::MoveLimit { "round" } else { "game" };
        let mut text = format!("{}, which ends the {what}.", self.cause(end));
        let swept =
            |event: &Event| if let Event::Swept(taken) = *event { Some(taken) } else { None };
        let sweep: Vec<Transfer> = later.iter().map_while(swept).collect();
        let left_over = self.after.seeds_in(self.after.open());
        if let Some(loser) = stuck_loser(self.rules, end) {
            return format!("{text} {}, whatever the score.", self.does(loser, "lose", "loses"));
        }
        if !sweep.is_empty() {
            text += &format!(" The board was cleared: {}.", self.shares(&sweep));
        }
        if left_over > 0 && self.after.verdict.is_some() {
            text += &format!(" Nobody gets the {} left on the board.", count(left_over, "seed"));
        }
        if what == "round" && self.before.round == self.rules.rounds() {
            text += " It was the last round, so its score decides the match.";
        }
        let [south, north] = self.after.stores();
        if self.after.verdict == Some(Verdict::Drawn) && south != north {
            text += &match self.rules.ending.target.filter(|_| self.rules.ending.needs_target) {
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
            End::NoMove(side) => format!("{} no legal move", self.has(side)),
            End::TooPoor(side) => format!("{} too few seeds to refill the row", self.has(side)),
            End::EmptyEnds => "Both end pits are empty".into(),
            End::NobodyCanMove => "Nobody has a move left".into(),
            End::Target(side) => format!(
                "{} {} seeds or more",
                self.has(side),
                self.rules.ending.target.unwrap_or_default()
            ),
            End::FewSeeds => {
                let most = self.rules.ending.few_seeds.map_or(0, |(most, _)| most);
                format!("Fewer than {} seeds are left", most + 1)
            }
            End::LastSeeds(side) => format!(
                "{} left {} or fewer in play and won those too",
                self.subject(side),
                count(self.rules.last_seeds.unwrap_or_default(), "seed")
            ),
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
            let (pits, what) = match self.rules.refill() {
                Some(Refill::Territory) => (self.after.won_pits(side), "in the other row"),
                _ => (self.after.closed(side), "closed for lack of seeds"),
            };
            let pits = pits.len();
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

    fn names_pits_alone(&self) -> bool {
        self.notator.needs_row_names() || self.rules.shape.is_folded
    }

    /// "your pit 3", or "S3" where moves name a row.
    fn pit(&self, pit: Cell) -> String {
        if let Some(side) = Side::BOTH.into_iter().find(|&side| self.rules.shape.end(side) == pit) {
            let is_turned = self.rules.notation != Notation::Grid
                && self.names.is_reader(self.before.seat(Side::North));
            let is_right = (side == Side::South) != is_turned;
            format!("the {} end pit", if is_right { "right" } else { "left" })
        } else if self.names_pits_alone() {
            self.notator.label(pit).into()
        } else {
            [&self.whose(pit.side()), " pit ", &self.notator.label(pit)].concat()
        }
    }

    /// "Ben's tuzdyk".
    fn claim(&self, pit: Cell) -> String {
        format!("{} {}", self.whose(self.before.owner(pit)), self.rules.claim_name())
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
