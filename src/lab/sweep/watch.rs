//! One run of many, with its curves sampled as it goes.

use super::finished_run::{FinishedRun, SAMPLES};
use crate::config::World;
use crate::lab::series::{Owner, Series};
use crate::lab::topic::TOPICS;
use crate::sim::{Run, Trial};

/// It advances a tick at a time, so that whoever drives it can stop.
pub struct Watched {
    run: Run,
    trial: Trial,
    start: u64,
    /// The ticks between samples.
    every: u64,
    curves: Vec<(&'static Series, Owner)>,
    outcome: FinishedRun,
}

impl Watched {
    pub fn new(run: Run, ticks: u64) -> Self {
        let (trial, start, every) = (Trial::new(&run, ticks), run.tick(), ticks.div_ceil(SAMPLES).max(1));
        let mut watched =
            Self { curves: swept_series(run.world()), run, trial, start, every, outcome: FinishedRun::default() };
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

    /// A figure that has no value, such as the mean strength of nobody, counts as 0.
    fn sample(&mut self) {
        let values = self.curves.iter().map(|(series, owner)| {
            let name = owner.name.as_ref().map_or(series.name.into(), |owner| format!("{} of {owner}", series.name));
            (name, series.now(&self.run, owner.index).unwrap_or(0.0))
        });
        self.outcome.sample(self.run.tick(), values);
    }

    /// With the figures of `run --json`, except `seconds`, which differs between repeats.
    pub fn finish(mut self) -> FinishedRun {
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

/// The series that a sweep of `world` records, owner by owner and then topic by topic.
fn swept_series(world: &World) -> Vec<(&'static Series, Owner)> {
    let mut swept = Vec::new();
    for series in TOPICS.iter().flat_map(|topic| topic.series()) {
        let owners = (series.owners)(world).into_iter().filter(|owner| (series.is_swept)(world, owner.index));
        swept.extend(owners.map(|owner| (series, owner)));
    }
    swept.sort_by_key(|(_, owner)| owner.index);
    swept
}
