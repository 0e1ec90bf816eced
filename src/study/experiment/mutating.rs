//! An experiment that tries every one-bit mutant of a population's consensus.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::assaying::Trials;
use super::commands::CommandLine;
use super::{Experiment, Figure, Findings, Logbook, Material, Measured, Row};
use crate::config::World;
use crate::error::Result;
use crate::study::mutants::{Effect, MutantAssay};
use crate::study::pacer::Pacer;
use crate::study::sweep::FinishedRun;

const ROWS: [(Effect, &str); 3] =
    [(Effect::Harmful, "harmful"), (Effect::Helpful, "helpful"), (Effect::Neutral, "neutral")];

pub struct Mutating {
    assay: MutantAssay,
    pub outline: Findings,
}

impl Mutating {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let pool = material.gene_pool(experiment.species.as_deref(), experiment.region.as_deref())?;
        // The command takes a tenth as many seeds as an experiment can have runs.
        let trials = Trials::new(experiment, material, 10)?;
        let assay = MutantAssay::new(&pool, &trials.arena, &trials.settings, trials.seeds.clone(), trials.ticks)?;
        allow(assay.world())?;
        let command = CommandLine::new("genome", &material.save_argument())
            .and("--mutants")
            .with_each("--region", &experiment.region);
        let outline = Findings {
            figures: vec![Figure::new("mutants", "mutants")],
            rows: ROWS.map(|(_, label)| Row::new(label)).into(),
            ..trials.outline("The one-bit mutants of the consensus", command, experiment, material)?
        };
        Ok(Self { assay, outline })
    }

    pub async fn perform(&self, pacer: &Pacer, logbook: &Logbook) -> Result<()> {
        let (trials, done) = (self.assay.trials(), &AtomicUsize::new(0));
        let progress = |done: usize| logbook.note_preparation("Trying the mutants", done as f32 / trials as f32);
        progress(0);
        let rate = |trial: usize| async move {
            let mut foraging = self.assay.start(trial)?;
            while !foraging.is_over() {
                foraging.step();
                pacer.pause().await;
            }
            progress(done.fetch_add(1, Relaxed) + 1);
            Ok(foraging.net_meal_rate())
        };
        let found = self.assay.findings(&pacer.each(trials, rate).await.into_iter().collect::<Result<Vec<_>>>()?);
        for mutant in &found.bits {
            let mut run = FinishedRun { run: mutant.bit, ..FinishedRun::default() };
            let gains =
                [("gain", Some(mutant.gain.mean)), ("gain_low", mutant.gain.low), ("gain_high", mutant.gain.high)];
            run.figures.insert("bit".into(), mutant.bit.into());
            run.figures.extend(gains.map(|(name, gain)| (name.into(), gain.into())));
            logbook.enter_in_order(ROWS.iter().position(|(effect, _)| *effect == mutant.effect).expect("a row"), run);
        }
        logbook.conclude(|findings| {
            findings.verdict = found.verdict();
            for row in &mut findings.rows {
                let mean = row.runs as f64;
                row.cells = vec![Some(Measured { mean, low: None, high: None, count: None })];
            }
        });
        Ok(())
    }
}
