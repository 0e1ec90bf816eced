//! An experiment that is an assay.

use super::commands::CommandLine;
use super::{Experiment, Figure, Findings, Logbook, Material, Row, settings};
use crate::config::World;
use crate::error::{Error, Result};
use crate::lab::assay::{self, Assay, CONTESTANT_NAMES, CONTESTANTS, species_with_genomes};
use crate::lab::pacer::Pacer;
use crate::lab::sweep::FinishedRun;

const TICKS: u64 = 500;
const SEEDS: &str = "1..20";
const FIGURE: &str = "meals_per_critter_tick";

pub struct Assaying {
    /// One for each species, with what stands before its lines where there are several.
    assays: Vec<(String, Assay)>,
    seeds: Vec<u64>,
    ticks: u64,
    pub outline: Findings,
}

impl Assaying {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let run = material.present_moment()?;
        let arena = experiment.arena.as_deref().map_or_else(|| Ok(run.world().clone()), World::built_in);
        let arena = arena.map_err(|error| error.within("arena"))?;
        let changes = settings(&arena, &experiment.set)?;
        let species = species_with_genomes(run, experiment.species.as_deref())?;
        let assay = |&number: &usize| {
            let assay = Assay::new(run, number, None, &arena, &changes)?;
            let name = &run.world().species()[number].name;
            allow(assay.world())?;
            Ok((if species.len() > 1 { format!("{name}: ") } else { String::new() }, assay))
        };
        let assays = species.iter().map(assay).collect::<Result<Vec<_>>>()?;
        let (list, seeds) = experiment.seeds_or(SEEDS, assays.len() * CONTESTANTS)?;
        if seeds.len() < 2 || seeds.windows(2).any(|pair| pair[1] != pair[0] + 1) {
            return Err(Error::input("seeds: an assay takes two or more in a row, as in 1..20"));
        }
        let ticks = experiment.ticks.unwrap_or(TICKS);
        let command = CommandLine::new("assay", &material.save_argument())
            .with_each("--species", &experiment.species)
            .with_each("--arena", &experiment.arena)
            .with_each("--set", &experiment.set)
            .with("--ticks", ticks)
            .with("--seed", seeds[0])
            .with("--replicates", seeds.len());
        let rows =
            assays.iter().flat_map(|(prefix, _)| CONTESTANT_NAMES.map(|name| Row::new(format!("{prefix}{name}"))));
        let outline = Findings {
            method: format!(
                "The genomes of tick {} forage for {ticks} ticks, without mating or starving, in arenas with seeds {list}.",
                experiment.after.unwrap_or(run.tick())
            ),
            figures: vec![Figure::new(FIGURE, "meals per critter-tick")],
            rows: rows.collect(),
            seeds: seeds.len(),
            commands: material.preparation(experiment).into_iter().chain([command.into()]).collect(),
            ..Findings::default()
        };
        Ok(Self { assays, seeds, ticks, outline })
    }

    pub async fn perform(&self, pacer: &Pacer, logbook: &Logbook) -> Result<()> {
        let rows = self.outline.rows.len();
        let trial = |number: usize| async move {
            let (place, row) = (number / rows, number % rows);
            let (_, assay) = &self.assays[row / CONTESTANTS];
            let rate = assay.trial(row % CONTESTANTS, self.seeds[place], self.ticks, pacer).await?;
            let mut run = FinishedRun::default();
            run.figures.insert(FIGURE.into(), rate.into());
            logbook.enter(row, &self.seeds, place, run);
            Ok(rate)
        };
        let rates = pacer.each(rows * self.seeds.len(), trial).await.into_iter().collect::<Result<Vec<f64>>>()?;
        let by_row: Vec<Vec<f64>> = (0..rows).map(|row| rates[row..].iter().step_by(rows).copied().collect()).collect();
        let verdicts = (self.assays.iter().zip(by_row.chunks(CONTESTANTS)))
            .map(|((prefix, _), rates)| format!("{prefix}{}", assay::Findings::of(rates).verdict()));
        logbook.amend(|findings| findings.verdict = verdicts.collect::<Vec<_>>().join("\n"));
        Ok(())
    }
}
