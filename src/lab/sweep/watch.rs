//! One run of many, with its curves sampled as it goes.

use super::outcome::{Outcome, SAMPLES};
use crate::config::Population;
use crate::sim::{Run, Trial};

/// It advances a tick at a time, so that whoever drives it can stop.
pub struct Watched {
    run: Run,
    trial: Trial,
    start: u64,
    every: u64,
    outcome: Outcome,
}

impl Watched {
    pub fn new(run: Run, ticks: u64) -> Self {
        let (trial, start, every) = (Trial::new(&run, ticks), run.tick(), ticks.div_ceil(SAMPLES).max(1));
        let mut watched = Self { run, trial, start, every, outcome: Outcome::default() };
        watched.sample();
        watched
    }

    pub fn is_over(&self) -> bool {
        self.trial.is_over(&self.run)
    }

    pub fn step(&mut self) {
        self.trial.step(&mut self.run);
        if self.is_over() || (self.run.tick() - self.start).is_multiple_of(self.every) {
            self.sample();
        }
    }

    /// Each species' mean strength, which is 0 for nobody, and its number if that can change.
    fn sample(&mut self) {
        let (species, mut values) = (self.run.world().species(), Vec::new());
        for (one, figures) in species.iter().zip(&self.run.census().species) {
            let name = |what: &str| if species.len() > 1 { format!("{what} of {}", one.name) } else { what.into() };
            values.push((name("mean strength"), figures.mean_strength().unwrap_or(0.0)));
            values
                .extend((one.population == Population::Open).then(|| (name("population"), figures.population.into())));
        }
        self.outcome.sample(self.run.tick(), values);
    }

    /// With the figures of `run --json`, but for the clock's, which would differ from time to time.
    pub fn finish(mut self) -> Outcome {
        let summary = self.trial.summary(&self.run, 0.0);
        let Ok(serde_json::Value::Object(mut figures)) = serde_json::to_value(&summary) else {
            unreachable!("a summary is a plain object")
        };
        figures
            .retain(|name, _| name != "seed" && name != "seconds" && (name != "species" || summary.species.len() > 1));
        self.outcome.add_figures("", figures);
        self.outcome
    }
}
