//! Seeded runs of everything that can happen at a table, with what must hold after each step.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::table::has_moves;

const GAMES: [&str; 3] = ["kalah:pits=4", "oware", "nimmt:players=3,deals=1"];
const CLOCKS: [&str; 3] = ["", "2+5", "3d"];
const OFFERS: [OfferKind; 4] =
    [OfferKind::Pause, OfferKind::Pause, OfferKind::Undo, OfferKind::Draw];
const SECONDS: [u64; 6] = [1, 1, 5, 31, 31, 100_000];

struct Run {
    f: Fixture,
    rng: GameRng,
    /// Every ask that has been answered or replaced, with its seat.
    past_asks: HashSet<(Seat, String)>,
    /// How often each state of interest was reached.
    seen: HashMap<&'static str, usize>,
}

impl Run {
    fn step(&mut self) {
        let Fixture { table, now } = &mut self.f;
        let (rng, now) = (&mut self.rng, *now);
        let seat = table.header().seats().iter().choose(rng).unwrap();
        let word =
            |table: &Table, seat, rng: &mut _| table.view(Some(seat)).legal(seat).choose(rng);
        table.tick(now);
        let bot_turn = table.bot_turns(now).next();
        let before = (table.log().len(), table.pending().clone());
        let result = match rng.random_range(0..100) {
            0..12 => return self.wait(),
            12..15 => return self.restart(),
            15..30 => {
                table.arrive(seat, now);
                Ok(())
            }
            30..35 => match bot_turn {
                Some(BotTurn { seat, ask, .. }) => {
                    table.play_bot(seat, &word(table, seat, rng).unwrap(), ask, now)
                }
                None => Ok(()),
            },
            _ if !table.present.contains(seat) => Ok(()),
            35..43 => {
                table.depart(seat, now);
                Ok(())
            }
            43..53 => table.offer(seat, *OFFERS.choose(rng).unwrap(), now),
            53..57 => table.offer_to_accept(seat).and_then(|kind| match kind {
                OfferKind::Draw => table.decline(seat),
                kind => table.offer(seat, kind, now),
            }),
            57..61 => table.wait(seat, now),
            61 => table.abort(seat, now),
            _ => {
                table.play(seat, &word(table, seat, rng).unwrap_or_default(), table.ask(seat), now)
            }
        };
        if result.is_err() {
            assert_eq!(
                (table.log().len(), table.pending().clone()),
                before,
                "{result:?} changed something"
            );
        }
        if rng.random_ratio(1, 20) {
            table.save_failed(now);
            table.probe_storage(now);
        }
        self.f.save();
    }

    /// Time alone ends a kept game only by a clock of days, and changes nothing in a paused one.
    fn wait(&mut self) {
        let table = &self.f.table;
        let (was_paused, was_kept, days) =
            (table.is_paused(), table.is_kept(), table.days_left(self.f.now));
        let (before, seconds) =
            ((self.f.clocks(), table.log().len()), *SECONDS.choose(&mut self.rng).unwrap());
        let stand_ins = table.stand_ins();
        self.f.advance(seconds);
        if was_paused {
            assert_eq!((self.f.clocks(), self.f.table.log().len()), before);
            self.count("time passed in a pause");
        }
        if was_kept && days.is_none_or(|left| left.as_secs() > seconds) {
            assert!(self.f.table.ending().is_none() && self.f.table.stand_ins() == stand_ins);
        } else if was_kept {
            self.count("the days ran out");
        }
    }

    /// As after `kill -9`, with what is stored going through its JSON.
    fn restart(&mut self) {
        let Fixture { table, now } = &self.f;
        let (was_kept, left) = (table.is_kept(), table.time_to_keep(*now));
        let facts = |f: &Fixture| {
            let asks: Vec<_> =
                f.table.header().seats().iter().map(|seat| f.table.ask(seat)).collect();
            let clocks = was_kept.then(|| f.clocks());
            (f.table.view(None).key(), f.table.is_paused(), f.table.stand_ins(), asks, clocks)
        };
        let (before, json) =
            (facts(&self.f), serde_json::to_string(&(table.log(), table.pending())));
        let (log, pending): (_, Pending) = serde_json::from_str(&json.unwrap()).unwrap();
        assert!(pending == *table.pending() && pending.fits(table.header().seats()));
        self.f = self.f.restored(log);
        self.f.table.catch_up(left, self.f.now);
        assert_eq!(facts(&self.f), before);
        if self.f.table.is_paused() {
            self.count("a pause was restored");
        }
    }

    fn check(&mut self, asks_before: &[(Seat, String)]) {
        let table = &self.f.table;
        if table.is_paused() {
            assert!(!table.awaited().is_empty(), "a pause waits for nobody");
            assert!(table.deadline().is_none() && self.asks().is_empty());
            assert!(table.bot_turns(self.f.now).next().is_none());
        } else if table.ending().is_none() && !table.is_kept() && !table.absent().is_empty() {
            assert!(table.deadline().is_some(), "someone is away, and no grace runs");
        }
        let asks = self.asks();
        assert!(asks.iter().all(|ask| !self.past_asks.contains(ask)), "an ask came back");
        self.past_asks.extend(asks_before.iter().filter(|ask| !asks.contains(ask)).cloned());
    }

    fn asks(&self) -> Vec<(Seat, String)> {
        let seats = self.f.table.header().seats().iter();
        seats.filter_map(|seat| Some((seat, self.f.table.ask(seat)?.to_string()))).collect()
    }

    fn count(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }
}

#[test]
fn nobody_loses_by_a_pause_and_every_state_survives_a_restart() {
    let mut seen = HashMap::new();
    for seed in 0..1500 {
        let mut rng = GameRng::seed_from_u64(seed);
        let (game, clock) = (GAMES.choose(&mut rng).unwrap(), CLOCKS.choose(&mut rng).unwrap());
        let terms = Terms::new(game.parse().unwrap(), clock.parse().ok());
        let f = Fixture::with_terms(Terms { keep: terms.keep || rng.random(), ..terms });
        let mut run = Run { f, rng, past_asks: HashSet::new(), seen };
        for _ in 0..200 {
            let (asks, was_paused, length) =
                (run.asks(), run.f.table.is_paused(), run.f.table.log().len());
            run.step();
            run.check(&asks);
            let added = run.f.table.log()[length..].to_vec();
            if added.contains(&Entry::Unpause) {
                let table = &run.f.table;
                let needed = if table.header().terms.is_slow() {
                    table.to_move()
                } else {
                    table.header().seats()
                };
                assert_eq!(table.absent().without(needed), table.absent(), "seed {seed}");
                run.count("a pause ended");
            }
            assert!(!was_paused || !has_moves(&added), "seed {seed}");
            if added.iter().any(|entry| matches!(entry, Entry::Reclaim(_))) {
                run.count("a seat was taken back");
            }
            if run.f.table.ending().is_some() {
                break;
            }
        }
        seen = run.seen;
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count > 50), "{seen:?}");
}
