//! Game clocks: minutes with an increment, or days for each move.

use std::fmt;
use std::iter::zip;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Entry;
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

/// As a clock face shows it: `4:05`, `5h 07m` or `2d 23h`.
impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [seconds, minutes, hours] = [1000, 60_000, 3_600_000].map(|unit| self.0.div_ceil(unit));
        match hours {
            ..=2 => write!(f, "{}:{:02}", seconds / 60, seconds % 60),
            3..=24 => write!(f, "{}h {:02}m", minutes / 60, minutes % 60),
            _ => write!(f, "{}d {}h", hours / 24, hours % 24),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TimeControl {
    /// Minutes for the game plus seconds for each move: `5+3`.
    Minutes { base: Millis, increment: Millis },
    /// Days for each move: `3d`.
    Days(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadClock {
    #[error("A clock is minutes+seconds, as in 5+3, up to 1440+3600; or days, as in 3d.")]
    Minutes,
    #[error("A move may take 1 to 14 whole days, as in 3d or 14d.")]
    Days,
}

impl TimeControl {
    const MINUTE: f64 = 60_000.0;
    const SECOND: f64 = 1000.0;
    const MAX_DAYS: u8 = 14;

    pub(crate) fn days(self) -> Option<u8> {
        if let Self::Days(days) = self { Some(days) } else { None }
    }

    pub(crate) fn increment(self) -> Duration {
        match self {
            Self::Minutes { increment, .. } => increment.into(),
            Self::Days(_) => Duration::ZERO,
        }
    }

    /// With no minutes, the first move gets one increment.
    fn initial_time(self) -> Duration {
        match self {
            Self::Minutes { base: Millis(0), increment } => increment.into(),
            Self::Minutes { base, .. } => base.into(),
            Self::Days(days) => Duration::from_hours(24 * u64::from(days)),
        }
    }
}

impl FromStr for TimeControl {
    type Err = BadClock;

    fn from_str(text: &str) -> Result<Self, BadClock> {
        if let Some(days) = text.strip_suffix(['d', 'D']) {
            let days = days.parse().ok().filter(|days| (1..=Self::MAX_DAYS).contains(days));
            return days.map(Self::Days).ok_or(BadClock::Days);
        }
        let read = |part: &str, unit: f64, most: f64| {
            let is_decimal = part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let number = part.parse::<f64>().ok().filter(|&number| is_decimal && number <= most);
            number.map(|number| Millis((number * unit).round() as u32)).ok_or(BadClock::Minutes)
        };
        let (base, increment) = text.split_once('+').ok_or(BadClock::Minutes)?;
        let base = read(base, Self::MINUTE, 1440.0)?;
        let control = Self::Minutes { base, increment: read(increment, Self::SECOND, 3600.0)? };
        if control.initial_time().is_zero() { Err(BadClock::Minutes) } else { Ok(control) }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Minutes { base, increment } => {
                let minutes = f64::from(base.0) / Self::MINUTE;
                write!(f, "{minutes}+{}", f64::from(increment.0) / Self::SECOND)
            }
            Self::Days(days) => write!(f, "{days}d"),
        }
    }
}

/// Each seat's time. Several clocks may run at once.
#[derive(Clone, Debug)]
pub(super) struct Clocks {
    control: TimeControl,
    /// As of `since`.
    left: Vec<Duration>,
    running: Seats,
    since: Instant,
}

impl Clocks {
    pub(super) fn new(control: TimeControl, seats: usize, now: Instant) -> Self {
        let left = vec![control.initial_time(); seats];
        Self { control, left, running: Seats::NONE, since: now }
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

    /// Gives a stopped clock what a move earns: the increment, or all its days again.
    pub(super) fn credit_move(&mut self, seat: Seat) {
        let left = &mut self.left[seat.index()];
        *left = match self.control {
            TimeControl::Minutes { increment, .. } => *left + Duration::from(increment),
            TimeControl::Days(_) => self.control.initial_time(),
        };
    }

    /// Sets stopped clocks to their last readings in a log.
    pub(super) fn set_from(&mut self, log: &[Entry]) {
        self.left.fill(self.control.initial_time());
        for entry in log {
            match entry {
                Entry::Move(seat, _, Some(left)) => self.left[seat.index()] = (*left).into(),
                Entry::Clocks(all) => {
                    zip(&mut self.left, all).for_each(|(clock, left)| *clock = (*left).into());
                }
                _ => {}
            }
        }
    }

    /// Leaves each running clock at most this much from `now`.
    pub(super) fn cut_to(&mut self, most: Duration, now: Instant) {
        self.run(self.running, now);
        for seat in self.running.iter() {
            self.left[seat.index()] = self.left[seat.index()].min(most);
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
        for text in ["5+3", "0.05+0", "0+2", "1440+3600", "1+0.5", "1d", "14d"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn what_is_no_time_is_refused() {
        for text in ["5", "0+0", "-1+3", "nan+0", "inf+0", "1e3+0", "1441+0", "5+", "+3", "5+3+1"] {
            assert_eq!(text.parse::<TimeControl>(), Err(BadClock::Minutes), "{text}");
        }
        for text in ["0d", "15d", "20d", "1.5d", "-1d", "d", "3000000000d"] {
            assert_eq!(text.parse::<TimeControl>(), Err(BadClock::Days), "{text}");
        }
    }

    #[test]
    fn a_long_time_shows_hours_or_days() {
        let shown = [245, 7200, 18_420, 86_400, 255_000, 259_199]
            .map(|seconds| Millis::from(Duration::from_secs(seconds)).to_string());
        assert_eq!(shown, ["4:05", "120:00", "5h 07m", "24h 00m", "2d 23h", "3d 0h"]);
    }
}
