//! The values that `evolves` can make each critter's own.

use std::collections::BTreeMap;
use std::ops::{Deref, RangeInclusive};

use super::Species;

/// How a value changes from parent to offspring, when it does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// Up or down by 1.
    One,
    /// Multiplied by a log-normal factor.
    Factor,
}

pub(crate) struct Evolvable {
    pub key: &'static str,
    pub step: Step,
    /// The values that it stays within.
    pub range: fn(&Species) -> RangeInclusive<f64>,
    /// What founders start with.
    start: fn(&Species) -> f64,
}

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

macro_rules! evolvable {
    ($($key:ident: $type:ty, $step:expr, $range:expr;)*) => {
        pub(crate) const EVOLVABLE: &[Evolvable] =
            &[$(Evolvable { key: stringify!($key), step: $step, range: $range, start: |species| species.$key.into() },)*];

        /// The keys as they hold for one critter: its own where they evolve, and all others as its species has them.
        pub(crate) struct CritterValues<'a> {
            species: &'a Species,
            $(pub $key: $type,)*
        }

        impl Species {
            #[inline(always)]
            pub fn values_of(&self, own: Option<&OwnValues>) -> CritterValues<'_> {
                let [$($key,)*] = own.map_or([f64::NAN; EVOLVABLE.len()], |own| own.0);
                CritterValues { species: self, $($key: if $key.is_nan() { self.$key } else { $key as $type },)* }
            }
        }
    };
}

// A line here lets a key evolve, in every rule that reads it from `CritterValues`.
evolvable! {
    sight: u8, Step::One, |species| 0.0..=species.max_sight.into();
    mutation_rate: f64, Step::Factor, |_| 0.0..=1.0;
}

impl Deref for CritterValues<'_> {
    type Target = Species;

    #[inline(always)]
    fn deref(&self) -> &Species {
        self.species
    }
}

/// A critter's own values, by their place in [`EVOLVABLE`]. One that does not evolve is NaN.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnValues(pub [f64; EVOLVABLE.len()]);

impl Species {
    /// The values that evolve, each with its place in [`EVOLVABLE`].
    pub fn evolving(&self) -> impl Iterator<Item = (usize, &'static Evolvable)> {
        let evolves = |value: &Evolvable| self.has_genome() && self.evolves.iter().any(|name| &**name == value.key);
        EVOLVABLE.iter().enumerate().filter(move |(_, value)| evolves(value))
    }

    /// What a founder starts with; `None` if nothing evolves.
    pub fn founders_values(&self) -> Option<OwnValues> {
        self.evolving().next()?;
        let mut own = OwnValues([f64::NAN; EVOLVABLE.len()]);
        self.evolving().for_each(|(place, value)| own.0[place] = (value.start)(self));
        Some(own)
    }

    /// What a founder starts with that brings `values` by their keys. They are kept within this species' ranges.
    pub fn own_values_from(&self, values: &BTreeMap<String, f64>) -> Option<OwnValues> {
        let mut own = self.founders_values()?;
        for (place, evolving) in self.evolving() {
            let (Some(&value), range) = (values.get(evolving.key), (evolving.range)(self)) else { continue };
            let value = if evolving.step == Step::One { value.round() } else { value };
            own.0[place] = value.clamp(*range.start(), *range.end());
        }
        Some(own)
    }
}
