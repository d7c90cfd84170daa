//! The table as it is shown just now, and the animation that leads to the next position.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::games::scene::{Board, Card, End, Place, Scene, Side};
use crate::games::{Seat, Seats, Step, count};

/// A longer move jumps from here to its end.
const MAX_BEATS: usize = 5000;
/// A move has doubled its speed after this many beats, and goes on gaining.
const DOUBLING: u32 = 20;

#[derive(Debug, Default)]
pub(crate) struct Stage {
    /// Turned so that the reader's side is at the bottom.
    pub(crate) scene: Option<Scene>,
    pub(crate) accents: Accents,
    animation: Option<Animation>,
}

/// What the latest move has touched.
#[derive(Debug, Default)]
pub(crate) struct Accents {
    /// Where the hand is, or where it stopped.
    pub(crate) place: Option<Place>,
    /// The pits that were captured, each with the seeds that it lost.
    pub(crate) captured: Vec<(Place, u16)>,
    pub(crate) cards: Vec<Card>,
    /// The row of cards that is about to be taken.
    pub(crate) row: Option<usize>,
    /// A few words on what is happening.
    pub(crate) caption: String,
    in_hand: u16,
}

#[derive(Debug)]
struct Animation {
    beats: VecDeque<(Beat, Duration)>,
    due: Instant,
    end: Scene,
}

/// One change to look at.
#[derive(Clone, Copy, Debug)]
enum Beat {
    Lift(Place, u16),
    Drop(Place),
    Remove { from: Place, seeds: u16, to: Option<Place>, is_capture: bool },
    TurnOver(Card),
    Point { row: usize, heads: u16 },
    Take { seat: Seat, row: usize, heads: u16 },
    Put(Card, usize),
    Reset,
}

impl Stage {
    pub(crate) fn is_moving(&self) -> bool {
        self.animation.is_some()
    }

    /// Shows a position at once, and keeps the accents.
    pub(super) fn show(&mut self, scene: Scene, reader: Option<Seat>) {
        (self.scene, self.animation) = (Some(facing(scene, reader)), None);
    }

    /// Starts the steps that lead to `end`, to be done `within` this time.
    pub(super) fn play(
        &mut self,
        steps: &[Step],
        end: Scene,
        reader: Option<Seat>,
        within: Duration,
        now: Instant,
    ) {
        if steps.is_empty() {
            return self.show(end, reader);
        }
        self.accents = Accents::default();
        // A shared screen showed the mover's hand, and now everyone is looking.
        if let (Some(Scene::Cards(table)), None) = (&mut self.scene, reader) {
            (table.hand, table.chosen) = (Vec::new(), None);
        }
        if let (Some(Scene::Cards(table)), Some(Step::Reveal { .. })) =
            (&mut self.scene, steps.first())
        {
            table.shown.clear();
            table.choosing = Seats::NONE;
        }
        let beats = paced(steps.iter().flat_map(beats).take(MAX_BEATS), within);
        self.animation = Some(Animation { beats, due: now, end: facing(end, reader) });
        self.advance(now);
    }

    pub(super) fn advance(&mut self, now: Instant) {
        while self.animation.as_ref().is_some_and(|animation| animation.due <= now) {
            self.step();
        }
    }

    pub(super) fn skip(&mut self) {
        while self.is_moving() {
            self.step();
        }
    }

    fn step(&mut self) {
        let Some(animation) = &mut self.animation else { return };
        let Some((beat, length)) = animation.beats.pop_front() else {
            self.scene = self.animation.take().map(|animation| animation.end);
            return self.accents.caption.clear();
        };
        animation.due += length;
        if let Some(scene) = &mut self.scene {
            beat.apply(scene, &mut self.accents);
        }
    }
}

impl Beat {
    fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Drop(_) => 190,
            Self::Lift(..) | Self::Remove { is_capture: false, .. } | Self::Take { .. } => 280,
            Self::TurnOver(_) | Self::Put(..) => 520,
            Self::Remove { .. } | Self::Point { .. } | Self::Reset => 750,
        })
    }

    /// The numbers come from the server, so a beat that does not fit the scene does nothing.
    fn apply(self, scene: &mut Scene, accents: &mut Accents) {
        match (self, scene) {
            (Self::Lift(from, seeds), Scene::Pits(board)) => {
                change(board, from, |had| had.saturating_sub(seeds));
                accents.hold(from, accents.in_hand.saturating_add(seeds));
            }
            (Self::Drop(into), Scene::Pits(board)) => {
                change(board, into, |had| had.saturating_add(1));
                accents.hold(into, accents.in_hand.saturating_sub(1));
            }
            (Self::Remove { from, seeds, to, is_capture }, Scene::Pits(board)) => {
                change(board, from, |had| had.saturating_sub(seeds));
                match to {
                    Some(store) => change(board, store, |had| had.saturating_add(seeds)),
                    None => accents.in_hand = accents.in_hand.saturating_add(seeds),
                }
                accents.caption = format!("{} cleared", count(seeds, "seed"));
                if is_capture {
                    accents.caption = format!("{} captured!", count(seeds, "seed"));
                    accents.captured.push((from, seeds));
                }
            }
            (Self::TurnOver(card), Scene::Cards(table)) => {
                table.shown.push(card);
                table.hand.retain(|&held| held != card);
                table.chosen.take_if(|chosen| *chosen == card);
                accents.caption = "The cards are turned over".into();
            }
            (Self::Point { row, heads }, _) => {
                accents.row = Some(row);
                accents.caption = format!("A row is taken: {}!", count(heads, "head"));
            }
            (Self::Take { seat, row, heads }, Scene::Cards(table)) => {
                table.rows.get_mut(row).into_iter().for_each(Vec::clear);
                if let Some(total) = table.heads.get_mut(seat.index()) {
                    *total = total.saturating_add(heads);
                }
                accents.row = None;
            }
            (Self::Put(card, row), Scene::Cards(table)) => {
                table.rows.get_mut(row).into_iter().for_each(|cards| cards.push(card));
                accents.cards.push(card);
                accents.caption = format!("{} goes to row {}", card.number, row.saturating_add(1));
            }
            (Self::Reset, _) => {
                *accents = Accents { caption: "Laying out afresh".into(), ..Accents::default() };
            }
            _ => {}
        }
    }
}

impl Accents {
    fn hold(&mut self, at: Place, seeds: u16) {
        (self.place, self.in_hand) = (Some(at), seeds);
        self.caption = format!("{} in hand", count(seeds, "seed"));
    }
}

fn beats(step: &Step) -> Vec<Beat> {
    match *step {
        Step::Lift { from, seeds } => vec![Beat::Lift(from, seeds)],
        Step::Sow { ref into } => into.iter().take(MAX_BEATS).copied().map(Beat::Drop).collect(),
        Step::Capture { from, seeds, to } | Step::Sweep { from, seeds, to } => {
            vec![Beat::Remove { from, seeds, to, is_capture: matches!(step, Step::Capture { .. }) }]
        }
        Step::Reset => vec![Beat::Reset],
        Step::Reveal { ref cards } => cards.iter().copied().map(Beat::TurnOver).collect(),
        Step::Take { seat, row, heads } => {
            vec![Beat::Point { row, heads }, Beat::Take { seat, row, heads }]
        }
        Step::Put { card, row, .. } => vec![Beat::Put(card, row)],
    }
}

/// Sowing gains speed as it goes on. Captures do not, so that they stand out even in a long relay.
fn paced(beats: impl Iterator<Item = Beat>, within: Duration) -> VecDeque<(Beat, Duration)> {
    let timed = |(index, beat): (u32, Beat)| match beat {
        Beat::Lift(..) | Beat::Drop(_) => (beat, beat.length() * DOUBLING / (DOUBLING + index)),
        _ => (beat, beat.length()),
    };
    let mut beats: VecDeque<_> = (0..).zip(beats).map(timed).collect();
    let total: Duration = beats.iter().map(|&(_, length)| length).sum();
    if total > within {
        let share = within.div_duration_f64(total);
        beats.iter_mut().for_each(|(_, length)| *length = length.mul_f64(share));
    }
    beats
}

fn change(board: &mut Board, place: Place, to: impl Fn(u16) -> u16) {
    let pits = board.rows.iter_mut().flat_map(|row| &mut row.pits);
    let stores = board.stores.iter_mut().map(|store| (store.place, &mut store.seeds));
    let mut all = pits.map(|pit| (pit.place, &mut pit.seeds)).chain(stores);
    if let Some((_, seeds)) = all.find(|(at, _)| *at == place) {
        *seeds = to(*seeds);
    }
}

fn facing(mut scene: Scene, reader: Option<Seat>) -> Scene {
    if let Scene::Pits(board) = &mut scene
        && !board.fixed
        && reader == Some(board.seats[Side::North.index()])
    {
        board.rows.reverse();
        board.rows.iter_mut().for_each(|row| row.pits.reverse());
        for store in &mut board.stores {
            store.end = if store.end == End::Left { End::Right } else { End::Left };
        }
    }
    scene
}
