//! A record as the text of its file.

use std::fmt::{self, Display, Formatter};

use super::{FORMAT, Record, is_deal, seat_tag, seats};
use crate::games::{Ending, clean, hyphenate};

const MOVES_PER_LINE: usize = 10;
const COLUMNS: usize = 80;

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        self.write_words(f)
    }
}

impl Record {
    fn write_tags(&self, f: &mut Formatter<'_>) -> fmt::Result {
        tag(f, "Format", Some(format_args!("Mancala {FORMAT}")))?;
        tag(f, "Game", Some(&self.spec))?;
        tag(f, "Revision", self.revision)?;
        tag(f, "Id", self.id.as_ref())?;
        tag(f, "Date", self.date.as_ref())?;
        tag(f, "Event", self.event.as_ref().map(|(name, _)| name))?;
        tag(f, "Round", self.event.as_ref().map(|(_, round)| round))?;
        for (seat, name) in seats(&self.spec).zip(&self.players) {
            tag(f, &seat_tag(&self.spec, seat), Some(name))?;
        }
        tag(f, "Clock", self.clock.as_ref())?;
        for line in self.spec.carried().unwrap_or_default().lines() {
            tag(f, "Rules", Some(line))?;
        }
        tag(f, "Position", self.start.as_ref())?;
        let Some(ending) = &self.ending else { return tag(f, "Result", Some('*')) };
        tag(f, "Result", Some(hyphenate(&ending.score)))?;
        tag(f, "Winner", Some(self.winners(ending)))?;
        tag(f, "Termination", Some(ending.reason))
    }

    fn winners(&self, ending: &Ending) -> String {
        match ending.winners {
            None => "none".into(),
            Some(seats) if seats.is_empty() => "draw".into(),
            Some(seats) => {
                let names: Vec<_> = seats.iter().map(|seat| seat_tag(&self.spec, seat)).collect();
                // `Player2 5 7`, since ten whole tags would not fit the line.
                names.join(" ").replace(" Player", " ")
            }
        }
    }

    /// Each line opens with the number of its first move, and each deal has a line of its own.
    /// Numbers for pairs would mislead, since a player may move several times in a row.
    fn write_words(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut moves, mut on_line, mut width) = (0, 0, 0);
        for word in &self.words {
            if is_deal(word) {
                write!(f, "\n{word}")?;
                on_line = 0;
                continue;
            }
            moves += 1;
            if on_line % MOVES_PER_LINE == 0 || width + 1 + word.len() > COLUMNS {
                let number = format!("{moves}.");
                write!(f, "\n{number}")?;
                (on_line, width) = (0, number.len());
            }
            write!(f, " {word}")?;
            on_line += 1;
            width += 1 + word.len();
        }
        writeln!(f)
    }
}

pub(super) fn tag(f: &mut Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    let Some(value) = value else { return Ok(()) };
    let escaped = clean(&value.to_string()).replace('\\', r"\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{escaped}\"]")
}
