//! The values that each critter of a species has for itself.

use std::collections::BTreeMap;
use std::ops::{Deref, RangeInclusive};

use crate::config::{EVOLVABLE, Evolvable, Species, StepKind, Value, ValueKind};

macro_rules! critter_values {
    ($($key:ident: $type:ty, $step:ident;)*) => {
        /// The keys as they hold for one critter: its own where they evolve, and all others as its species has them.
        pub(crate) struct CritterValues<'a> {
            species: &'a Species,
            $(pub $key: $type,)*
        }

        impl Species {
            #[inline(always)]
            pub fn values_of(&self, own: Option<&OwnValues>) -> CritterValues<'_> {
                let [$($key,)*] = own.unwrap_or(&OwnValues::NONE).0;
                CritterValues { species: self, $($key: if $key.is_nan() { self.$key } else { $key as $type },)* }
            }
        }

        impl CritterValues<'_> {
            /// The values that can evolve, by their place in [`EVOLVABLE`].
            pub fn evolvable(&self) -> [f64; EVOLVABLE.len()] {
                [$(self.$key.into(),)*]
            }
        }
    };
}
with_evolvable_keys!(critter_values);

impl CritterValues<'_> {
    /// The most strength that it can have.
    #[inline(always)]
    pub fn cap(&self) -> i32 {
        self.times_size(self.species.cap())
    }

    /// The strength at which it splits; 0 for never.
    #[inline(always)]
    pub fn strength_to_split(&self) -> i32 {
        self.times_size(self.split_at)
    }

    #[inline(always)]
    fn times_size(&self, strength: i32) -> i32 {
        (f64::from(strength) * self.size + 0.5) as i32
    }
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

impl OwnValues {
    pub const NONE: Self = Self([f64::NAN; EVOLVABLE.len()]);
}

impl Species {
    /// The values that `evolves` or `inherits` makes each critter's own, with their places in [`EVOLVABLE`].
    pub fn evolving(&self) -> impl Iterator<Item = (usize, &'static Evolvable)> {
        let is_own = |value: &Evolvable| self.evolves.iter().chain(&*self.inherits).any(|name| &**name == value.key);
        EVOLVABLE.iter().enumerate().filter(move |(_, value)| self.has_genome() && is_own(value))
    }

    /// The species with one of those values at an end of its range, for each value and each end.
    pub fn at_extremes(&self) -> Vec<Self> {
        let mut extremes = Vec::new();
        for (_, value) in self.evolving() {
            for end in <[f64; 2]>::from(self.range_of(value).into_inner()) {
                let mut species = self.clone();
                species.set(
                    value.key,
                    &if value.step == StepKind::One { Value::Whole(end as i64) } else { Value::Real(end) },
                );
                extremes.push(species);
            }
        }
        extremes
    }

    /// What a value stays within as it evolves.
    pub fn range_of(&self, value: &Evolvable) -> RangeInclusive<f64> {
        match Self::KEYS.iter().find(|key| key.name == value.key).expect("only keys can evolve").kind {
            _ if value.key == "sight" => 0.0..=self.max_sight.into(),
            ValueKind::Real { min, max } => min..=max,
            ValueKind::Whole { min, max } => min as f64..=max as f64,
            _ => unreachable!("only numbers can evolve"),
        }
    }

    /// What a founder starts with that brings `values` by their keys. They are kept within this species' ranges.
    pub fn founders_values(&self, values: &BTreeMap<String, f64>) -> OwnValues {
        let (mut own, stated) = (OwnValues::NONE, self.values_of(None).evolvable());
        for (place, evolving) in self.evolving() {
            let (value, range) = (*values.get(evolving.key).unwrap_or(&stated[place]), self.range_of(evolving));
            let value = if evolving.step == StepKind::One { value.round() } else { value };
            own.0[place] = value.clamp(*range.start(), *range.end());
        }
        own
    }
}
