//! An experiment that is an assay.

use super::commands::CommandLine;
use super::{Experiment, Figure, Findings, Logbook, Material, NOW, Row, settings};
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::study::assay::{self, Assay, CONTESTANT_NAMES, CONTESTANTS, species_with_genomes};
use crate::study::pacer::Pacer;
use crate::study::sweep::FinishedRun;

const TICKS: u64 = 500;
const SEEDS: &str = "1..20";
const FIGURE: &str = "meals_per_critter_tick";

/// Where, for how long and how often critters forage.
pub struct Trials {
    pub arena: World,
    /// What the command calls the arena, unless it is the save's own world.
    arena_argument: Option<String>,
    pub settings: Vec<Setting>,
    pub seeds: Vec<u64>,
    pub ticks: u64,
}

impl Trials {
    /// For a table of so many rows.
    pub fn new(experiment: &Experiment, material: &Material, rows: usize) -> Result<Self> {
        let home = experiment.region.as_ref().map(|region| format!("{NOW}@{region}"));
        let named = experiment.arena.as_deref().or(home.as_deref());
        let (arena, argument) = material.arena(named.unwrap_or(NOW))?;
        let (_, seeds) = experiment.seeds_or(SEEDS, rows)?;
        if seeds.len() < 2 || seeds.windows(2).any(|pair| pair[1] != pair[0] + 1) {
            return Err(Error::input("seeds: an assay takes two or more in a row, as in 1..20"));
        }
        let (settings, ticks) = (settings(&arena, &experiment.set)?, experiment.ticks.unwrap_or(TICKS));
        Ok(Self { arena, arena_argument: named.map(|_| argument), settings, seeds, ticks })
    }

    /// All but the figures and the rows. `who` forage, and `command` lacks the options of these trials.
    pub fn outline(
        &self,
        who: &str,
        command: CommandLine,
        experiment: &Experiment,
        material: &Material,
    ) -> Result<Findings> {
        let Self { seeds, ticks, .. } = self;
        let command = command
            .with_each("--species", &experiment.species)
            .with_each("--arena", &self.arena_argument)
            .with_each("--set", &experiment.set)
            .with("--ticks", ticks)
            .with("--seed", seeds[0])
            .with("--replicates", seeds.len());
        Ok(Findings {
            method: format!(
                "{who} of tick {} forage for {ticks} ticks, without mating or starving, in arenas with seeds {}..{}.",
                experiment.after.unwrap_or(material.present_moment()?.tick()),
                seeds[0],
                seeds[seeds.len() - 1]
            ),
            seeds: seeds.len(),
            commands: material.preparation(experiment).into_iter().chain([command.into()]).collect(),
            ..Findings::default()
        })
    }
}

pub struct Assaying {
    /// One for each species, with what stands before its lines where there are several.
    assays: Vec<(String, Assay)>,
    seeds: Vec<u64>,
    ticks: u64,
    pub outline: Findings,
}

impl Assaying {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let (run, region) = (material.present_moment()?, experiment.region.as_deref());
        let species = species_with_genomes(run, experiment.species.as_deref())?;
        let trials = Trials::new(experiment, material, species.len() * CONTESTANTS)?;
        let assay = |&number: &usize| {
            let assay = Assay::new(run, number, region, &trials.arena, &trials.settings)?;
            let name = &run.world().species()[number].name;
            allow(assay.world())?;
            Ok((if species.len() > 1 { format!("{name}: ") } else { String::new() }, assay))
        };
        let assays = species.iter().map(assay).collect::<Result<Vec<_>>>()?;
        let command = CommandLine::new("assay", &material.save_argument_in(region));
        let rows =
            assays.iter().flat_map(|(prefix, _)| CONTESTANT_NAMES.map(|name| Row::new(format!("{prefix}{name}"))));
        let outline = Findings {
            figures: vec![Figure::new(FIGURE, "meals per critter-tick")],
            rows: rows.collect(),
            ..trials.outline("The genomes", command, experiment, material)?
        };
        Ok(Self { assays, seeds: trials.seeds, ticks: trials.ticks, outline })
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
