//! One run of many, with its curves sampled as it goes.

use super::charted::Charted;
use super::finished_run::{FinishedRun, SAMPLES};
use super::genetics::Genetics;
use super::tree_figures::{self, is_tree_figure};
use crate::error::Result;
use crate::measure::series;
use crate::measure::taxa::TaxonFollower;
use crate::sim::{Run, Trial};
use crate::study::pacer::Pacer;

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
    /// If a figure of the tree is asked for: the follower, and the columns of all that are asked for.
    taxa: Option<(TaxonFollower, Vec<String>)>,
    outcome: FinishedRun,
}

impl Watched {
    /// It also records the [charted](Charted) figures, and those of the tree, with these columns.
    pub fn new(mut run: Run, ticks: u64, figures: &[String]) -> Self {
        // The points of a long past span many ticks, and would give a fork the rates from before it.
        if run.tick() > 0 {
            run.restart_points();
        }
        let (trial, start, every) = (Trial::new(&run, ticks), run.tick(), ticks.div_ceil(SAMPLES).max(1));
        let genetics = Genetics::new(&run, ticks);
        let taxa = figures.iter().any(|name| is_tree_figure(name)).then(|| (TaxonFollower::default(), figures.into()));
        if taxa.is_some() {
            run.record_events(true);
        }
        let mut curves = Charted::all(run.world());
        let figures: Vec<_> = curves
            .iter()
            .filter(|one| one.series.is_always_a_column() || figures.contains(&one.column()))
            .map(Charted::column)
            .collect();
        curves.retain(|one| (one.series.is_swept)(run.world(), one.owner.index) || figures.contains(&one.column()));
        let mut watched =
            Self { curves, figures, run, trial, genetics, taxa, start, every, outcome: FinishedRun::default() };
        watched.sample();
        watched
    }

    pub async fn run_to_end(self, pacer: &Pacer<'_>) -> Result<FinishedRun> {
        self.run_with(|_| Ok(()), pacer).await
    }

    pub async fn run_with(
        mut self,
        mut before_tick: impl FnMut(&mut Run) -> Result<()>,
        pacer: &Pacer<'_>,
    ) -> Result<FinishedRun> {
        while !self.trial.is_over(&self.run) {
            before_tick(&mut self.run)?;
            self.follow_taxa();
            self.run.check_room_to_grow()?;
            self.genetics.before_tick(&self.run);
            self.trial.step(&mut self.run);
            if self.trial.is_over(&self.run) || (self.run.tick() - self.start).is_multiple_of(self.every) {
                self.sample();
            }
            pacer.pause().await;
        }
        Ok(self.finish())
    }

    /// Once at each tick, after its edits.
    fn follow_taxa(&mut self) {
        self.taxa.iter_mut().for_each(|(follower, _)| follower.observe(&self.run));
    }

    fn sample(&mut self) {
        let point = series::present(&self.run, self.curves.iter().any(|one| one.series.needs_measures()));
        // A rate is over ticks, of which the present state has none.
        let value = |one: &Charted| match one.series.is_rate() {
            true => one.series.now(&self.run, one.owner.index).filter(|_| self.run.tick() > self.start),
            false => one.series.at(&point, one.owner.index),
        };
        let values = self.curves.iter().map(|one| (one.curve(), value(one)));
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
        self.follow_taxa();
        if let Some((follower, wanted)) = &self.taxa {
            self.outcome.add_figures("", tree_figures::of(follower, &self.run, wanted));
        }
        for (name, points) in self.run.recorded() {
            let last = points.last().filter(|&&(tick, _)| tick >= self.start).map(|&(_, figure)| figure);
            let is_taken = name == "seed" || self.outcome.figures.contains_key(name);
            self.outcome.figures.insert(if is_taken { format!("own.{name}") } else { name.into() }, last.into());
        }
        self.outcome
    }

    /// Each has its value at the end. A rate, which is noisy, has the mean of the last fifth of its samples.
    fn add_charted_figures(&mut self) {
        for (charted, (_, samples)) in self.curves.iter().zip(&self.outcome.curves) {
            let late = samples[samples.len() * 4 / 5..].iter().flatten().map(|&sample| f64::from(sample));
            let (column, count) = (charted.column(), late.clone().count());
            let value = || match charted.series.is_rate() {
                true => (count > 0).then(|| late.sum::<f64>() / count as f64),
                false => charted.series.now(&self.run, charted.owner.index),
            };
            if self.figures.contains(&column) {
                self.outcome.figures.entry(column).or_insert_with(|| value().into());
            }
        }
    }
}
