//! The values that `evolves` can make each critter's own.

/// How a value changes from parent to offspring, when it does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StepKind {
    /// Up or down by 1.
    One,
    /// Multiplied by a log-normal factor.
    Factor,
    /// Plus a normal amount.
    Amount,
}

pub(crate) struct Evolvable {
    pub key: &'static str,
    pub step: StepKind,
}

/// Hands the list to another macro. A line at its end lets a key evolve, within the key's own range: the value is
/// then founded, inherited, stored and shown, and every rule that reads it from `CritterValues` follows it.
macro_rules! with_evolvable_keys {
    ($then:ident) => {
        $then! {
            sight: u8, One;
            mutation_rate: f64, Factor;
            size: f64, Factor;
            diet: f64, Amount;
            shade: f64, Amount;
            sons: f64, Amount;
        }
    };
}

macro_rules! list {
    ($($key:ident: $type:ty, $step:ident;)*) => {
        pub(crate) const EVOLVABLE: &[Evolvable] = &[$(Evolvable { key: stringify!($key), step: StepKind::$step },)*];
    };
}
with_evolvable_keys!(list);

impl Evolvable {
    /// The place of a key in [`EVOLVABLE`]. As a constant, it fails to compile for any other.
    pub const fn place_of(key: &str) -> usize {
        let mut place = 0;
        while !EVOLVABLE[place].key.as_bytes().eq_ignore_ascii_case(key.as_bytes()) {
            place += 1;
        }
        place
    }
}

/// An evolved value for people, with three digits that count, since a rate may be of any size.
pub(crate) fn evolved_value(value: f64) -> String {
    format!("{value:.2e}").parse::<f64>().unwrap_or(value).to_string()
}
