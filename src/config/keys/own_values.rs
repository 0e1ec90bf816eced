//! The values that each critter of a species has for itself.

use std::collections::BTreeMap;
use std::ops::{Deref, RangeInclusive};

use crate::config::{EVOLVABLE, Evolvable, Species, Step, ValueKind};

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
                let [$($key,)*] = own.map_or([f64::NAN; EVOLVABLE.len()], |own| own.0);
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

    /// What a value stays within as it evolves.
    pub fn range_of(&self, value: &Evolvable) -> RangeInclusive<f64> {
        match Self::KEYS.iter().find(|key| key.name == value.key).expect("only keys can evolve").kind {
            _ if value.key == "sight" => 0.0..=self.max_sight.into(),
            ValueKind::Real { min, max } => min..=max,
            ValueKind::Whole { min, max } => min as f64..=max as f64,
            _ => unreachable!("only numbers can evolve"),
        }
    }

    /// What a founder starts with; `None` if nothing evolves.
    pub fn founders_values(&self) -> Option<OwnValues> {
        self.evolving().next()?;
        let mut own = OwnValues([f64::NAN; EVOLVABLE.len()]);
        self.evolving().for_each(|(place, _)| own.0[place] = self.values_of(None).evolvable()[place]);
        Some(own)
    }

    /// What a founder starts with that brings `values` by their keys. They are kept within this species' ranges.
    pub fn own_values_from(&self, values: &BTreeMap<String, f64>) -> Option<OwnValues> {
        let mut own = self.founders_values()?;
        for (place, evolving) in self.evolving() {
            let (Some(&value), range) = (values.get(evolving.key), self.range_of(evolving)) else { continue };
            let value = if evolving.step == Step::One { value.round() } else { value };
            own.0[place] = value.clamp(*range.start(), *range.end());
        }
        Some(own)
    }
}
