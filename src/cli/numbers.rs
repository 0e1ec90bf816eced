//! Whole numbers after an option, read as `--set` reads them: `100000`, `100_000` or `1e5`.

use crate::config::{MAX_SEED, Value, ValueKind};

/// The most that JSON and a world file hold exactly.
pub(super) const LARGEST: u64 = 1 << 53;

/// A parser for clap.
pub(super) fn whole(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |typed| {
        // TOML allows no leading zeros, which `seq -w` writes.
        let typed = typed.parse::<u64>().map_or_else(|_| typed.into(), |number| number.to_string());
        match ValueKind::whole(least as i64, most as i64).parse(&typed) {
            Ok(Value::Whole(number)) => Ok(number as u64),
            other => Err(format!("it {}", other.err().unwrap_or_default())),
        }
    }
}

pub(super) fn at_least(least: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    whole(least, LARGEST)
}

pub(super) fn seed() -> impl Fn(&str) -> Result<u64, String> + Clone {
    whole(0, MAX_SEED)
}
