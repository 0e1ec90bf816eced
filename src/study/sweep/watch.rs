//! One run of many, with its curves sampled as it goes.

use super::Charted;
use super::finished_run::{FinishedRun, SAMPLES};
use super::genetics::Genetics;
use crate::measure::series;
use crate::sim::{Run, Trial};

/// It advances a tick at a time, so that whoever drives it can stop.
pub struct Watched {
    run: Run,
    trial: Trial,
    genetics: Genetics,
    start: u64,
    /// The ticks between samples.
    every: u64,
    curves: Vec<Charted>,
    /// The columns of those that are to be figures too.
    figures: Vec<String>,
    outcome: FinishedRun,
}

impl Watched {
    pub fn new(run: Run, ticks: u64) -> Self {
        Self::with_figures(run, ticks, &[])
    }

    /// It also records the [charted](Charted) figures with these columns.
    pub fn with_figures(run: Run, ticks: u64, figures: &[String]) -> Self {
        let (trial, start, every) = (Trial::new(&run, ticks), run.tick(), ticks.div_ceil(SAMPLES).max(1));
        let genetics = Genetics::new(&run, ticks);
        let mut curves = Charted::all(run.world());
        curves.retain(|one| (one.series.is_swept)(run.world(), one.owner.index) || figures.contains(&one.column()));
        let mut watched = Self {
            curves,
            figures: figures.into(),
            run,
            trial,
            genetics,
            start,
            every,
            outcome: FinishedRun::default(),
        };
        watched.sample();
        watched
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn is_over(&self) -> bool {
        self.trial.is_over(&self.run)
    }

    pub fn step(&mut self) {
        self.genetics.before_tick(&self.run);
        self.trial.step(&mut self.run);
        if self.is_over() || (self.run.tick() - self.start).is_multiple_of(self.every) {
            self.sample();
        }
    }

    /// A figure that has no value, such as the mean strength of nobody, counts as 0.
    fn sample(&mut self) {
        let point = series::present(&self.run, self.curves.iter().any(|one| one.series.needs_measures()));
        // A rate is over ticks, of which the present state has none.
        let value = |one: &Charted| match one.series.is_rate() {
            true => one.series.now(&self.run, one.owner.index),
            false => one.series.at(&point, one.owner.index),
        };
        let values = self.curves.iter().map(|one| (one.curve(), value(one).unwrap_or(0.0)));
        self.outcome.sample(self.run.tick(), values);
    }

    /// With the figures of `run --json`, except `seconds`, which differs between repeats, and those of [`Genetics`].
    pub fn finish(mut self) -> FinishedRun {
        let summary = self.trial.summary(&self.run, 0.0);
        let Ok(serde_json::Value::Object(mut figures)) = serde_json::to_value(&summary) else {
            unreachable!("a summary is a plain object")
        };
        figures
            .retain(|name, _| name != "seed" && name != "seconds" && (name != "species" || summary.species.len() > 1));
        figures.retain(|name, _| name != "fst" || summary.regions.len() > 1);
        if let Some(families) = figures.shift_remove("families") {
            figures.insert("family".into(), families);
        }
        self.outcome.add_figures("", figures);
        self.outcome.add_figures("", self.genetics.figures(&self.run));
        self.add_charted_figures();
        self.outcome
    }

    /// Each has its value at the end. A rate, which is noisy, has the mean of the last fifth of its samples.
    fn add_charted_figures(&mut self) {
        for (charted, (_, samples)) in self.curves.iter().zip(&self.outcome.curves) {
            let (column, late) = (charted.column(), &samples[samples.len() * 4 / 5..]);
            let value = || match charted.series.is_rate() {
                true => Some(late.iter().map(|&sample| f64::from(sample)).sum::<f64>() / late.len() as f64),
                false => charted.series.now(&self.run, charted.owner.index),
            };
            if self.figures.contains(&column) {
                self.outcome.figures.entry(column).or_insert_with(|| value().into());
            }
        }
    }
}
