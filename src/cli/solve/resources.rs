//! The flags that bound the solver.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use crate::engine::solver::Limits;

const MIB: u64 = 1 << 20;

/// What the program takes besides the solver's tables: its code, stacks and part-used pages.
const OVERHEAD: u64 = 12 * MIB;
const MIN_MEMORY: u64 = 16 * MIB;
const MAX_MEMORY: u64 = 1 << 40;

#[derive(Debug, clap::Args)]
pub(super) struct Resources {
    /// The most memory to use, as in 200M or 4G. A small problem takes less
    #[arg(long, value_name = "SIZE", default_value = "900M", value_parser = parse_size)]
    memory: u64,
    /// How many threads to use, up to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 3600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_seconds: u32,
}

impl Resources {
    pub(super) fn limits(&self) -> Limits {
        let asked = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let threads = asked.or_else(|| thread::available_parallelism().ok());
        Limits {
            memory: self.memory - OVERHEAD,
            threads: threads.unwrap_or(NonZeroUsize::MIN),
            time: Duration::from_secs(self.max_seconds.into()),
        }
    }
}

/// Reads mebibytes, or gibibytes with a `G`.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "" | "m" | "mb" | "mib" => Some(MIB),
        "g" | "gb" | "gib" => Some(1024 * MIB),
        _ => None,
    };
    let bytes =
        number.trim().parse::<f64>().ok().zip(unit).map(|(n, unit)| (n * unit as f64) as u64);
    bytes.filter(|bytes| (MIN_MEMORY..=MAX_MEMORY).contains(bytes)).ok_or("give 16M to 1024G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_the_usual_spellings() {
        for text in ["512", "512M", "512 MiB", "512mb", "0.5G"] {
            assert_eq!(parse_size(text), Ok(512 * MIB), "{text}");
        }
        for text in ["", "G", "15", "-1G", "2T", "1e9", "99999999999999999999G", "nan"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
