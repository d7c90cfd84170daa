//! A record in the notation of its game's own players.

use std::fmt::{self, Formatter};

use super::replay::{self, ReplayError};
use super::write::tag;
use super::{Reading, Record, bao, default_name, sheet};
use crate::games::scene::Side;
use crate::games::two_row::{Position, Sown, TwoRow};
use crate::games::{Ending, Game, Reason, Score, Seat, clean, hyphenate};

/// Auale keeps its lines below 80 columns.
const OGN_COLUMNS: usize = 79;

/// A move of Oware or Toguz, and how much the mover's score grew by it.
type SheetMove = (Sown, u16);

impl Reading {
    /// OGN for Oware, a score sheet for Toguz and Bestemshe, and Donkers's form for Bao. Any other
    /// game, and a start that those cannot express, gets this program's own format.
    pub(crate) fn export(&self) -> Result<String, ReplayError> {
        let Record { spec, ending, .. } = &self.record;
        let (first, last) = (self.record.first_position()?, self.record.game()?);
        let ending = ending.clone().or_else(|| last.outcome().map(Ending::from));
        let export = Export { reading: self, first, last, ending };
        let text = match &*spec.variant().name {
            _ if spec.carried().is_some() => None,
            "oware" => export.ogn(),
            "toguz" | "bestemshe" => export.score_sheet(),
            bao::KISWAHILI | bao::KUJIFUNZA => export.bao(),
            _ => None,
        };
        text.map_or_else(|| export.own_format(), Ok)
    }
}

struct Export<'a> {
    reading: &'a Reading,
    first: Game,
    last: Game,
    ending: Option<Ending>,
}

impl Export<'_> {
    fn own_format(&self) -> Result<String, ReplayError> {
        let Reading { record, event, round, .. } = self.reading;
        let (mut game, mut words) = (self.first.clone(), record.words.clone());
        for word in &mut words {
            match replay::play(&mut game, word) {
                Ok(played) => *word = played.word,
                Err(_) => replay::deal(&mut game, word)?,
            }
        }
        // Another program's file may claim any score for a game that stops early. Ours may not.
        let score = self.last.outcome().map_or_else(|| self.last.score(), |it| it.score);
        let ending = self.ending.clone().map(|ending| Ending { score, ..ending });
        let event = event.clone().zip(round.as_ref().and_then(|round| round.parse().ok()));
        let event = record.event.clone().or(event);
        Ok(Record { words, ending, event, ..record.clone() }.to_string())
    }

    fn ogn(&self) -> Option<String> {
        let (spec, fen) = (&self.reading.record.spec, self.fen(Position::hyphen_fen)?);
        let variant = if spec.is_plain() { "Oware Abapa".into() } else { spec.to_string() };
        let mut moves = self.moves()?;
        // A game that was played out has its seeds as its result.
        let result = match &self.ending {
            Some(Ending { score, reason: Reason::Rules, .. }) => {
                Some(hyphenate(&self.without_sweep(&mut moves).unwrap_or_else(|| score.clone())))
            }
            _ => self.result(),
        };
        let rounds = rounds(&moves, |&(Sown { from: (side, pit), .. }, gain)| {
            let letter = sheet::letter(side, pit);
            if gain > 0 { format!("{letter}+{gain}") } else { letter.into() }
        });
        let mut lines: Vec<String> = Vec::new();
        for round in rounds.into_iter().chain(result.clone()) {
            match lines.last_mut().filter(|line| line.len() + round.len() < OGN_COLUMNS) {
                Some(line) => line.extend([" ", &round]),
                None => lines.push(round),
            }
        }
        Some(self.tagged(&variant, ["South", "North"], result, fen, &lines))
    }

    /// Auale sweeps no seeds once a side has 25. If the game ended so, this takes the sweep out of
    /// the last move's gain, and gives the stores.
    fn without_sweep(&self, moves: &mut [SheetMove]) -> Option<Score> {
        let target = self.first.downcast::<TwoRow>()?.target()?;
        let (last, gain) = moves.last_mut().filter(|_| self.first.spec().is_plain())?;
        *gain = (last.store >= target).then_some(last.captured)?;
        let mut stores = self.first.score();
        for (sown, gain) in moves {
            stores[sown.from.0.index()] += *gain;
        }
        Some(stores)
    }

    fn score_sheet(&self) -> Option<String> {
        let (fen, result) = (self.fen(Position::rank_fen)?, self.result());
        let mut lines = rounds(&self.moves()?, |(sown, _)| sown.digits());
        lines.extend(result.clone());
        let title = &self.reading.record.spec.variant().title;
        Some(self.tagged(title, ["White", "Black"], result, fen, &lines))
    }

    /// The tags, in OGN's order, above the lines of moves.
    fn tagged(
        &self,
        variant: &str,
        [south, north]: [&str; 2],
        result: Option<String>,
        fen: Option<String>,
        lines: &[String],
    ) -> String {
        let Reading { record, event, site, round, .. } = self.reading;
        let facts = [
            ("Event", event.as_deref()),
            ("Site", site.as_deref()),
            ("Date", record.date.as_deref()),
            ("Round", round.as_deref()),
            (south, self.player(Seat::FIRST)),
            (north, self.player(Seat::SECOND)),
        ];
        let write = |f: &mut Formatter<'_>| {
            tag(f, "Variant", Some(variant))?;
            for (name, value) in facts {
                // Auale ends a tag at a quote before a bracket, even an escaped one.
                let value = value.unwrap_or("?");
                let end = if value.contains('"') { ")" } else { "]" };
                tag(f, name, Some(value.replace(']', end)))?;
            }
            tag(f, "Result", Some(result.as_deref().unwrap_or("*")))?;
            tag(f, "FEN", fen.as_ref())?;
            tag(f, "Termination", self.early_reason())?;
            writeln!(f)?;
            lines.iter().try_for_each(|line| writeln!(f, "{line}"))
        };
        fmt::from_fn(write).to_string()
    }

    fn bao(&self) -> Option<String> {
        let Reading { record, event, site, .. } = self.reading;
        let is_kujifunza = record.spec.variant().name == bao::KUJIFUNZA;
        let opening = match (record.start.is_some(), is_kujifunza) {
            (false, false) => "official".into(),
            (false, true) => "novice".into(),
            (true, _) => bao::write_opening(&self.first)?,
        };
        let winner = self.ending.as_ref().map(|ending| match ending.winners {
            None => "none",
            Some(seats) => seats.first().map_or("draw", |seat| Side::BOTH[seat.index()].name()),
        });
        let header = |key, value: Option<&str>| {
            format!("{key}: {};", clean(value.unwrap_or_default()).replace(';', ","))
        };
        // Donkers's program misreads the moves after a header that it does not know.
        let reason = self.early_reason().map(|reason| format!(" {reason}")).unwrap_or_default();
        let mut lines = vec![
            header("title", None),
            header("south", self.player(Seat::FIRST)),
            header("north", self.player(Seat::SECOND)),
            header("place", site.as_deref()),
            header("event", event.as_deref()),
            header("date", record.date.as_deref()),
            header("opening", Some(&opening)),
            header("time", None),
            header("winner", winner) + &reason,
        ];
        lines.extend(
            (is_kujifunza && record.spec.is_plain()).then(|| header("takasia", Some("no"))),
        );
        let words = record.replay().ok()?.map(|step| Some(step.ok()?.0.word));
        let words: Vec<_> = words.collect::<Option<_>>()?;
        lines.extend(
            (1..).zip(words.chunks(2)).map(|(n, pair)| format!("{n}: {};", pair.join(" "))),
        );
        Some(lines.join("\n") + "\n")
    }

    /// No tag for the usual start, and `None` for one that the form cannot express.
    fn fen(&self, form: fn(&Position) -> Option<String>) -> Option<Option<String>> {
        if self.reading.record.start.is_none() {
            return Some(None);
        }
        form(self.first.downcast::<TwoRow>()?.now()).map(Some)
    }

    fn moves(&self) -> Option<Vec<SheetMove>> {
        let mut before = self.first.clone();
        let steps = self.reading.record.replay().ok()?.map(|step| {
            let (played, after) = step.ok()?;
            let sown = before.downcast::<TwoRow>()?.sown(played.word.parse().ok()?)?;
            let seat = played.seat.index();
            let gain = after.score()[seat].saturating_sub(before.score()[seat]);
            before = after;
            Some((sown, gain))
        });
        steps.collect()
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    fn result(&self) -> Option<String> {
        let winner = self.ending.as_ref()?.winners?.first();
        Some(winner.map_or("1/2-1/2", |seat| ["1-0", "0-1"][seat.index()]).into())
    }

    fn early_reason(&self) -> Option<Reason> {
        self.ending.as_ref().map(|ending| ending.reason).filter(|&reason| reason != Reason::Rules)
    }

    /// A seat's player, if the record names one.
    fn player(&self, seat: Seat) -> Option<&str> {
        let Record { players, spec, .. } = &self.reading.record;
        Some(&*players[seat.index()]).filter(|name| *name != default_name(spec, seat))
    }
}

/// `1. B e`, `2. A c` and so on, or first `1... e` if north begins.
fn rounds(moves: &[SheetMove], spell: impl Fn(&SheetMove) -> String) -> Vec<String> {
    let rounds = moves.chunk_by(|_, (next, _)| next.from.0 == Side::North);
    let round = |(number, round): (usize, &[SheetMove])| {
        let dots = if round[0].0.from.0 == Side::South { "." } else { "..." };
        format!("{number}{dots} {}", round.iter().map(&spell).collect::<Vec<_>>().join(" "))
    };
    (1..).zip(rounds).map(round).collect()
}
