//! What is kept of each run of a sweep, and what the runs of one combination add up to.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::measure::stats::{Spread, Survival};

/// A curve is sampled at its start and at most this many times more, however long the run.
pub const SAMPLES: u64 = 100;

/// One finished run. Sweep folders store this.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FinishedRun {
    /// Its number in the design.
    pub run: usize,
    /// Its cells in `runs.csv`, by column.
    pub figures: Map<String, Value>,
    /// The ticks or generations at which the curves were sampled, ascending.
    pub times: Vec<u64>,
    /// A name, and a value for each time.
    pub curves: Vec<(String, Vec<f32>)>,
}

impl FinishedRun {
    /// Adds a time, with the value then of each curve, always in the same order.
    pub fn sample(&mut self, time: u64, values: impl IntoIterator<Item = (String, f64)>) {
        self.times.push(time);
        for (index, (name, value)) in values.into_iter().enumerate() {
            if index == self.curves.len() {
                self.curves.push((name, Vec::new()));
            }
            self.curves[index].1.push(value as f32);
        }
    }

    /// Adds the fields of a JSON object, naming nested ones by their path, as `species.fish.meals`.
    pub fn add_figures(&mut self, prefix: &str, object: Map<String, Value>) {
        for (name, value) in object {
            match value {
                Value::Object(inner) => self.add_figures(&format!("{prefix}{name}."), inner),
                figure => drop(self.figures.insert(format!("{prefix}{name}"), figure)),
            }
        }
    }

    /// A run that has ended keeps its last value.
    fn value_at(&self, curve: &str, time: u64) -> Option<f64> {
        let (_, values) = self.curves.iter().find(|(name, _)| name == curve)?;
        let sample = self.times.partition_point(|&sampled| sampled <= time);
        values.get(sample.checked_sub(1)?).map(|&value| value.into())
    }
}

/// The finished runs of one combination.
pub struct Replicates(pub Vec<FinishedRun>);

/// A curve over many runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fan {
    pub name: String,
    pub points: Vec<(u64, Spread)>,
}

impl Replicates {
    /// `None` where runs are not judged by survival, or none has finished.
    pub fn survival(&self) -> Option<Survival> {
        self.survival_in("survived")
    }

    /// Of one of several species.
    pub fn survival_of(&self, species: &str) -> Option<Survival> {
        self.survival_in(&format!("species.{species}.survived"))
    }

    /// The share of the runs in which a figure is true; `None` if it is true or false in none.
    pub fn survival_in(&self, figure: &str) -> Option<Survival> {
        let verdicts = self.figure(figure).filter_map(Value::as_bool);
        Some(verdicts.collect::<Survival>()).filter(|survival| survival.runs > 0)
    }

    /// A figure, from the runs in which it is a number.
    pub fn numbers(&self, figure: &str) -> Vec<f64> {
        self.figure(figure).filter_map(Value::as_f64).collect()
    }

    /// Each curve, at the times of the longest run.
    pub fn fans(&self) -> Vec<Fan> {
        let Some(longest) = self.0.iter().max_by_key(|run| run.times.last()) else {
            return Vec::new();
        };
        let fan = |(name, _): &(String, _)| {
            let point = |&time| {
                let values = self.0.iter().filter_map(|run| run.value_at(name, time));
                Some((time, Spread::of(values.collect())?))
            };
            Fan { name: name.clone(), points: longest.times.iter().filter_map(point).collect() }
        };
        longest.curves.iter().map(fan).collect()
    }

    fn figure(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter_map(move |run| run.figures.get(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_of(points: &[(u64, f64)]) -> FinishedRun {
        let mut outcome = FinishedRun::default();
        for &(time, value) in points {
            outcome.sample(time, [("best".to_owned(), value)]);
        }
        outcome
    }

    #[test]
    fn a_run_that_ends_early_stays_in_the_band() {
        let runs = [&[(0, 1.0), (3, 9.0)][..], &[(0, 3.0), (5, 4.0), (10, 5.0)]];
        let fans = Replicates(runs.map(run_of).into()).fans();
        let medians = fans[0].points.iter().map(|(time, spread)| (*time, spread.median));
        assert_eq!(medians.collect::<Vec<_>>(), [(0, 2.0), (5, 6.5), (10, 7.0)]);
    }
}
