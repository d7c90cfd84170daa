//! Game clocks with an increment.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::games::{Seat, Seats};

/// A length of time as the protocol and the store write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Millis(u32);

impl From<Duration> for Millis {
    fn from(time: Duration) -> Self {
        Self(time.as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl From<Millis> for Duration {
    fn from(time: Millis) -> Self {
        Self::from_millis(time.0.into())
    }
}

/// As a clock face shows it: `4:05`.
impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.div_ceil(1000);
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}

/// Minutes for the game plus seconds for each move: `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TimeControl {
    base: Millis,
    increment: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A clock is minutes+seconds, as in 5+3: above zero, and at most 1440+3600.")]
pub(crate) struct BadClock;

impl TimeControl {
    const MINUTE: f64 = 60_000.0;
    const SECOND: f64 = 1000.0;

    pub(crate) fn increment(self) -> Duration {
        self.increment.into()
    }

    /// With no minutes, the first move gets one increment.
    fn initial_time(self) -> Duration {
        if self.base.0 == 0 { self.increment() } else { self.base.into() }
    }
}

impl FromStr for TimeControl {
    type Err = BadClock;

    fn from_str(text: &str) -> Result<Self, BadClock> {
        let read = |part: &str, unit: f64, most: f64| {
            let is_decimal = part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let number = part.parse::<f64>().ok().filter(|&number| is_decimal && number <= most);
            number.map(|number| Millis((number * unit).round() as u32)).ok_or(BadClock)
        };
        let (base, increment) = text.split_once('+').ok_or(BadClock)?;
        let base = read(base, Self::MINUTE, 1440.0)?;
        let control = Self { base, increment: read(increment, Self::SECOND, 3600.0)? };
        if control.initial_time().is_zero() { Err(BadClock) } else { Ok(control) }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = f64::from(self.base.0) / Self::MINUTE;
        write!(f, "{minutes}+{}", f64::from(self.increment.0) / Self::SECOND)
    }
}

/// Each seat's time. Several clocks may run at once.
#[derive(Clone, Debug)]
pub(super) struct Clocks {
    increment: Duration,
    /// As of `since`.
    left: Vec<Duration>,
    running: Seats,
    since: Instant,
}

impl Clocks {
    pub(super) fn new(control: TimeControl, seats: usize, now: Instant) -> Self {
        let left = vec![control.initial_time(); seats];
        Self { increment: control.increment(), left, running: Seats::NONE, since: now }
    }

    pub(super) fn left(&self, seat: Seat, now: Instant) -> Duration {
        let left = self.left[seat.index()];
        if self.running.contains(seat) { left.saturating_sub(now - self.since) } else { left }
    }

    pub(super) fn read(&self, now: Instant) -> Vec<Millis> {
        Seats::all(self.left.len()).iter().map(|seat| self.left(seat, now).into()).collect()
    }

    /// Charges the running clocks up to `now`, and from then on runs those of `seats`.
    pub(super) fn run(&mut self, seats: Seats, now: Instant) {
        for seat in self.running.iter() {
            self.left[seat.index()] = self.left(seat, now);
        }
        (self.running, self.since) = (seats, now);
    }

    /// Adds the increment to a stopped clock, and returns its reading.
    pub(super) fn add_increment(&mut self, seat: Seat) -> Millis {
        self.left[seat.index()] += self.increment;
        self.left[seat.index()].into()
    }

    pub(super) fn set(&mut self, seat: Seat, left: Millis) {
        if let Some(clock) = self.left.get_mut(seat.index()) {
            *clock = left.into();
        }
    }

    /// When the next clock runs out, and whose.
    pub(super) fn next_timeout(&self) -> Option<(Instant, Seats)> {
        let least = self.running.iter().map(|seat| self.left[seat.index()]).min()?;
        let seats = self.running.iter().filter(|seat| self.left[seat.index()] == least);
        Some((self.since + least, seats.collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_reads_back() {
        for text in ["5+3", "0.05+0", "0+2", "1440+3600", "1+0.5"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for text in ["5", "0+0", "-1+3", "nan+0", "inf+0", "1e3+0", "1441+0", "5+", "+3", "5+3+1"] {
            assert_eq!(text.parse::<TimeControl>(), Err(BadClock), "{text}");
        }
    }
}
