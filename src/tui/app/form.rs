//! The form for a new game: the opponent, the clock and the game's options.

use crate::engine::Level;
use crate::games::catalogue::Values;
use crate::games::{Entry, GameSpec, Seat};
use crate::tui::format;
use crate::tui::input::Key;

const CLOCKS: [&str; 7] = ["none", "1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

/// Label, command and help text.
const OPPONENTS: [(&str, &str, &str); 3] = [
    ("The computer", "bot", "The game starts at once."),
    ("Anyone", "play", "Waits for someone who wants the same game and clock."),
    ("A friend", "host", "Gives you a code, which your friend uses to join."),
];

#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) spec: GameSpec,
    pub(crate) selected: usize,
    is_local: bool,
    /// The options that were set. The others follow their defaults, which may depend on these.
    given: Vec<Option<u16>>,
    opponent: usize,
    /// The bot level of each seat, or 0 for a person. Online, only index 1 is used.
    levels: [u8; Seat::MAX],
    clock: usize,
}

pub(crate) struct Row {
    pub(crate) label: String,
    pub(crate) value: String,
    pub(crate) help: &'static str,
}

#[derive(Clone, Copy)]
enum Field {
    Opponent,
    Level,
    Seat(usize),
    Clock,
    Option(usize),
}

impl Form {
    pub(super) fn new(entry: &'static Entry, is_local: bool) -> Self {
        let mut levels = [Level::DEFAULT.get(); Seat::MAX];
        levels[0] = 0;
        let (spec, given) = (GameSpec::plain(entry), vec![None; entry.options.len()]);
        let selected = usize::from(is_local);
        Self { spec, selected, is_local, given, opponent: 0, levels, clock: 0 }
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        self.fields().into_iter().map(|field| self.row(field)).collect()
    }

    pub(super) fn press(&mut self, key: Key) {
        let fields = self.fields();
        self.selected = key.move_selection(self.selected, fields.len());
        let forwards = match key {
            Key::Right | Key::Char(' ') => true,
            Key::Left => false,
            _ => return,
        };
        let step = |at: usize, length: usize| (at + if forwards { 1 } else { length - 1 }) % length;
        let (best, below) = (usize::from(Level::BEST.get()), fields.len() - self.selected);
        match fields[self.selected] {
            Field::Opponent => self.opponent = step(self.opponent, OPPONENTS.len()),
            Field::Level => self.levels[1] = step(usize::from(self.levels[1]) - 1, best) as u8 + 1,
            Field::Seat(seat) => self.levels[seat] = step(self.levels[seat].into(), best + 1) as u8,
            Field::Clock => self.clock = step(self.clock, CLOCKS.len()),
            Field::Option(index) => {
                self.step_option(index, step);
                // The number of seats may have changed, and the rows above with it.
                self.selected = self.fields().len() - below;
            }
        }
    }

    /// The commands that start the game.
    pub(super) fn commands(&self) -> Vec<String> {
        let clock = CLOCKS[self.clock].parse().ok();
        if !self.is_local {
            let level = Level::new(self.levels[1]).filter(|_| self.opponent == 0);
            let (_, verb, _) = OPPONENTS[self.opponent];
            return vec![format::game_command(verb, Some(self.spec), level, clock)];
        }
        let player = |&level: &u8| if level == 0 { "person".into() } else { format!("bot{level}") };
        let players: Vec<String> = self.levels.iter().take(self.spec.seats()).map(player).collect();
        let play = format::game_command("play", Some(self.spec), None, clock);
        vec![format!("players {}", players.join(",")), play]
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = match (self.is_local, self.opponent) {
            (true, _) => (0..self.spec.seats()).map(Field::Seat).collect(),
            (false, 0) => vec![Field::Opponent, Field::Level],
            (false, _) => vec![Field::Opponent],
        };
        fields.push(Field::Clock);
        fields.extend((0..self.given.len()).map(Field::Option));
        fields
    }

    fn row(&self, field: Field) -> Row {
        const LEVELS: &str = "Level 1 is gentle, and 5 is the computer's best.";
        let (label, value, help) = match field {
            Field::Opponent => {
                let (label, _, help) = OPPONENTS[self.opponent];
                ("Opponent".into(), label.into(), help)
            }
            Field::Level => ("Level".into(), self.levels[1].to_string(), LEVELS),
            Field::Seat(seat) => {
                let label = format!("Player {}", seat + 1);
                match self.levels[seat] {
                    0 => (label, "A person".into(), "Someone at this keyboard."),
                    level => (label, format!("Computer, level {level}"), LEVELS),
                }
            }
            Field::Clock => {
                let help = "Minutes for the game + seconds for each move.";
                ("Clock".into(), CLOCKS[self.clock].into(), help)
            }
            Field::Option(index) => {
                let option = &self.spec.entry().options[index];
                let value = option.values.show(self.spec.value(option.name).unwrap_or_default());
                (format::capitalised(&option.name.replace('_', " ")), value, option.help)
            }
        };
        Row { label, value, help }
    }

    /// Steps an option to the next value that the game accepts.
    fn step_option(&mut self, index: usize, step: impl Fn(usize, usize) -> usize) {
        let entry = self.spec.entry();
        let option = &entry.options[index];
        let (low, length) = match option.values {
            Values::Range(low, high) => (low, usize::from(high - low) + 1),
            Values::Words(words) => (0, words.len()),
        };
        let mut given = self.given.clone();
        let mut at = usize::from(self.spec.value(option.name).unwrap_or(low).saturating_sub(low));
        for _ in 0..length {
            at = step(at, length);
            given[index] = Some(low + at as u16);
            let settings = entry.options.iter().zip(&given).filter_map(|(option, &value)| {
                Some(format!("{}={},", option.name, option.values.show(value?)))
            });
            if let Ok(spec) = format!("{}:{}", entry.name, settings.collect::<String>()).parse() {
                return (self.spec, self.given) = (spec, given);
            }
        }
    }
}
