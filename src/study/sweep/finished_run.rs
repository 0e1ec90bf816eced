//! What is kept of each run of a sweep, and what the runs of one combination add up to.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::measure::estimate::Estimate;
use crate::measure::stats::{Spread, Survival, median_time};
use crate::study::findings::{Fan, Figure, Measured, Row};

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
    /// A name, and a value for each time. A mean of nobody has none.
    pub curves: Vec<(String, Vec<Option<f32>>)>,
}

impl FinishedRun {
    /// Adds a time, with the value then of each curve, always in the same order.
    pub fn sample(&mut self, time: u64, values: impl IntoIterator<Item = (String, Option<f64>)>) {
        self.times.push(time);
        for (index, (name, value)) in values.into_iter().enumerate() {
            if index == self.curves.len() {
                self.curves.push((name, Vec::new()));
            }
            self.curves[index].1.push(value.map(|value| value as f32));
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

    /// Its figures, after what tells it from the other runs of an experiment.
    pub fn line(&self, treatment: &str, seed: u64) -> Map<String, Value> {
        let first = [("treatment".into(), treatment.into()), ("seed".into(), seed.into())];
        first.into_iter().chain(self.figures.clone()).collect()
    }

    /// A run that has ended keeps its last value.
    fn value_at(&self, curve: &str, time: u64) -> Option<f64> {
        let (_, values) = self.curves.iter().find(|(name, _)| name == curve)?;
        let sample = self.times.partition_point(|&sampled| sampled <= time);
        values.get(sample.checked_sub(1)?)?.map(f64::from)
    }
}

/// The finished runs of one combination.
pub struct Replicates(pub Vec<FinishedRun>);

/// Whether a column's values lie from 0 to 1, and often at either end.
pub fn is_share(column: &str) -> bool {
    let is_of_alleles = column.starts_with("gene.") && !column.ends_with(".inbreeding") || column.contains(".alleles.");
    is_of_alleles
        || column.ends_with(".share")
        || ["diet.", "form.", "tree."].iter().any(|start| column.starts_with(start))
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

    /// The mean of a figure, with the interval that suits it.
    pub fn mean(&self, figure: &str) -> Option<Estimate> {
        if is_share(figure) { Estimate::of_shares(&self.numbers(figure)) } else { Estimate::of(&self.numbers(figure)) }
    }

    /// For the tick at which something was fixed or lost: the runs in which neither has happened yet, and the median
    /// that allows for them. A run in which the other happened first has no part in either.
    pub fn waiting(&self, figure: &str, other: &str) -> (usize, Option<f64>) {
        let is_empty = |run: &FinishedRun, name| run.figures.get(name).is_none_or(Value::is_null);
        let not_yet = self.0.iter().filter(|run| is_empty(run, figure) && is_empty(run, other)).count();
        (not_yet, median_time(self.numbers(figure), not_yet))
    }

    /// A digest of the states in which they ended, if there are so many.
    pub fn digest(&self, seeds: usize) -> Option<u64> {
        let hashes: String = self.figure("state_hash").filter_map(Value::as_str).collect();
        (self.0.len() == seeds).then(|| xxh3_64(hashes.as_bytes()))
    }

    /// As a row of an experiment's findings.
    pub fn row(&self, label: &str, figures: &[Figure]) -> Row {
        let cell = |Figure { name, .. }: &Figure| {
            self.survival_in(name).map(Measured::from).or_else(|| self.mean(name).map(Into::into))
        };
        Row { fans: self.fans(), ..Row::new(label, self.0.len(), figures.iter().map(cell).collect()) }
    }

    /// The line of a curve in each run, as `[time, value]`, up to its first gap.
    pub fn lines_of(&self, curve: &str) -> impl Iterator<Item = Vec<[f64; 2]>> {
        let line = move |run: &FinishedRun| {
            run.times.iter().map_while(|&time| Some([time as f64, run.value_at(curve, time)?])).collect()
        };
        self.0.iter().map(line)
    }

    /// Each curve, at the times of the longest run.
    pub fn fans(&self) -> Vec<Fan> {
        let Some(longest) = self.0.iter().max_by_key(|run| run.times.last()) else {
            return Vec::new();
        };
        let fan = |(name, _): &(String, _)| {
            let mut fan = Fan { name: name.clone(), ..Fan::default() };
            for &time in &longest.times {
                match Spread::of(self.0.iter().filter_map(|run| run.value_at(name, time)).collect()) {
                    Some(spread) => fan.points.push((time, spread)),
                    None => fan.gaps.push(time),
                }
            }
            fan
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
            outcome.sample(time, [("best".to_owned(), Some(value).filter(|value| !value.is_nan()))]);
        }
        outcome
    }

    #[test]
    fn a_mean_of_nobody_is_a_gap_and_not_a_0() {
        let runs = [[(0, 4.0), (1, f64::NAN), (2, f64::NAN), (3, 6.0)], [(0, 4.0), (1, 2.0), (2, f64::NAN), (3, 6.0)]];
        let fan = Replicates(runs.map(|points| run_of(&points)).into()).fans().remove(0);
        let medians = |segment: &[(u64, Spread)]| segment.iter().map(|(_, spread)| spread.median).collect();
        assert_eq!(fan.segments().map(medians).collect::<Vec<Vec<_>>>(), [vec![4.0, 2.0], vec![6.0]]);
    }

    #[test]
    fn a_run_that_ends_early_stays_in_the_band() {
        let runs = [&[(0, 1.0), (3, 9.0)][..], &[(0, 3.0), (5, 4.0), (10, 5.0)]];
        let fans = Replicates(runs.map(run_of).into()).fans();
        let medians = fans[0].points.iter().map(|(time, spread)| (*time, spread.median));
        assert_eq!(medians.collect::<Vec<_>>(), [(0, 2.0), (5, 6.5), (10, 7.0)]);
    }
}
