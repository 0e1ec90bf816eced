//! The axis along which a value that evolves is counted, charted and coloured.

use crate::config::{EVOLVABLE, Species, StepKind};

/// The ends of a logarithmic scale for a value that can be 0, such as a rate.
const RATES: [f64; 2] = [1e-5, 0.1];
/// How many classes a distribution has, unless its values are whole numbers.
const CLASSES: usize = 30;

/// It follows from the value's declaration, and stays the same all through a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub ends: [f64; 2],
    pub spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spacing {
    /// Each whole number is a class.
    Whole,
    Even,
    Logarithmic,
}

impl Scale {
    /// For the value at `place` in [`EVOLVABLE`]. It spans its range in all the species in which it evolves.
    pub fn of<'a>(species: impl IntoIterator<Item = &'a Species>, place: usize) -> Self {
        let value = &EVOLVABLE[place];
        let ranges = species
            .into_iter()
            .filter(|one| one.evolving().any(|(own, _)| own == place))
            .map(|one| one.range_of(value));
        let ends = ranges.map(|range| [*range.start(), *range.end()]);
        let [low, high] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0, 1.0]);
        if value.step == StepKind::Factor {
            return Self { ends: if low > 0.0 { [low, high] } else { RATES }, spacing: Spacing::Logarithmic };
        }
        let spacing = if value.step == StepKind::One { Spacing::Whole } else { Spacing::Even };
        Self { ends: [low, if high > low { high } else { low + 1.0 }], spacing }
    }

    /// How far along it a value lies, from 0 to 1. A whole number lies in the middle of its class.
    pub fn position(self, value: f64) -> f64 {
        let ([low, high], value) = (self.ends, value.clamp(self.ends[0], self.ends[1]));
        match self.spacing {
            Spacing::Whole => (value - low + 0.5) / (high - low + 1.0),
            Spacing::Even => (value - low) / (high - low),
            Spacing::Logarithmic => libm::log(value / low) / libm::log(high / low),
        }
    }

    /// How many of the values lie in each of some classes of equal width along it.
    pub fn distribution(self, values: impl Iterator<Item = f64>) -> Vec<u32> {
        let classes = if self.spacing == Spacing::Whole { (self.ends[1] - self.ends[0]) as usize + 1 } else { CLASSES };
        let mut counts = vec![0; classes];
        values.for_each(|value| counts[((self.position(value) * classes as f64) as usize).min(classes - 1)] += 1);
        counts
    }

    /// A few round values to write along it.
    pub fn round_values(self) -> Vec<f64> {
        let [low, high] = self.ends;
        match self.spacing {
            Spacing::Whole => {
                (low as i64..=high as i64).step_by((high - low) as usize / 6 + 1).map(|n| n as f64).collect()
            }
            Spacing::Even => (0..=4).map(|quarter| low + (high - low) * f64::from(quarter) / 4.0).collect(),
            Spacing::Logarithmic => {
                let factor = if high / low > 200.0 { 10.0 } else { 2.0 };
                let values = std::iter::successors(Some(low), |value| Some(value * factor));
                values.take_while(|&value| value < high * 1.001).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_fall_into_their_classes_and_those_beyond_into_the_last() {
        let sight = Scale { ends: [0.0, 3.0], spacing: Spacing::Whole };
        assert_eq!(sight.distribution([0.0, 1.0, 1.0, 3.0].into_iter()), [1, 2, 0, 1]);
        let size = Scale { ends: [1.0, 64.0], spacing: Spacing::Logarithmic };
        let counts = size.distribution([1.0, 8.1, 64.0, 99.0].into_iter());
        assert_eq!([counts[0], counts[CLASSES / 2], counts[CLASSES - 1]], [1, 1, 2]);
        assert_eq!(size.round_values(), [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0]);
    }
}
