//! An experiment as plain data, which the window's laboratory and the lessons both run.
//!
//! An [`Experiment`] and its [`Material`] give a plan of one of the [`Kind`]s. Each plan calls what the command of that
//! name calls, and enters every finished run in a [`Logbook`], which gives the [`Findings`] so far.

mod assaying;
mod commands;
mod competing;
mod figures;
mod findings;
mod hardening;
mod logbook;
mod material;
mod mutating;
mod sweeping;
#[cfg(test)]
mod tests;

use std::pin::Pin;

use serde::{Deserialize, Serialize};

use self::assaying::Assaying;
use self::competing::Competing;
pub use self::figures::Figure;
pub use self::findings::{Findings, Measured, Row};
use self::hardening::Hardening;
pub use self::logbook::Logbook;
pub use self::material::{Material, NOW};
use self::mutating::Mutating;
use self::sweeping::Sweeping;
use super::lists::{Seeds, length};
use super::pacer::Pacer;
use crate::config::{Setting, World};
use crate::error::{Error, Result};

/// All runs are kept in memory, and all rows are shown.
const MOST_RUNS: usize = 10_000;
const MOST_ROWS: usize = 100;
const MOST_TICKS: u64 = 1 << 40;

/// What is left out has the default of the command. It names no file: its worlds are built-in ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    pub kind: Kind,
    /// Where a sweep's runs start.
    pub from: Start,
    /// In place of the material's world.
    pub world: Option<String>,
    /// The world is first run for so many ticks, and that moment stands for the present one.
    pub after: Option<u64>,
    /// As `--set`: for a sweep's runs, the arena, or the goal of a hardening.
    pub set: Vec<String>,
    pub ticks: Option<u64>,
    /// As `--seeds`.
    pub seeds: Option<String>,
    /// As `--vary`.
    pub vary: Vec<String>,
    /// A sweep is done once for each.
    pub arms: Vec<Arm>,
    /// What a sweep compares: columns of `runs.csv`, or names for `--figure`.
    pub figures: Vec<String>,
    /// A built-in world or `now`, either perhaps with `@REGION`.
    pub arena: Option<String>,
    /// The one whose critters are tried.
    pub species: Option<String>,
    /// Only its critters are assayed.
    pub region: Option<String>,
    /// Of a contest: `now`, `now@REGION`, `random` or `perfect`.
    pub entrants: Vec<String>,
    /// The goal of a hardening. Without one, it is the world itself with `set`.
    pub to: Option<String>,
    pub warmup: Option<u64>,
    pub stage: Option<u64>,
    pub hold: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Sweep,
    Assay,
    Contest,
    Mutants,
    Harden,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    /// Each seed has founders of its own.
    #[default]
    Fresh,
    /// Each seed goes on from the present moment.
    Now,
}

/// One of the treatments that a sweep compares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arm {
    pub name: String,
    pub set: Vec<String>,
    /// Fresh starts are of this world. The present moment is given its values, as by Change props.
    pub world: Option<String>,
}

/// All that remains to do. [`advance`](super::pacer::advance) does it.
pub type Work = Pin<Box<dyn Future<Output = Result<()>> + Send>>;

enum Plan {
    Sweep(Sweeping),
    Assay(Assaying),
    Contest(Box<Competing>),
    Mutants(Box<Mutating>),
    Harden(Box<Hardening>),
}

impl Experiment {
    /// Whether it is done on the material's present moment, and makes none of its own.
    pub fn needs_present_moment(&self) -> bool {
        self.after.is_none()
            && if self.kind == Kind::Sweep { self.from == Start::Now } else { self.kind != Kind::Harden }
    }

    /// Does all of it, on the current thread pool.
    pub fn conduct(&self, material: &Material) -> Result<Findings> {
        let (logbook, work) = self.begin(material, Pacer::on_threads(), |_| Ok(()))?;
        Pacer::finish(async |_| work.await)?;
        Ok(logbook.findings())
    }

    /// The work, and the logbook that it will fill. `allow` may refuse any of the worlds that would be run.
    pub fn begin(
        &self,
        material: &Material,
        pacer: Pacer,
        allow: impl Fn(&World) -> Result<()>,
    ) -> Result<(Logbook, Work)> {
        self.check_keys()?;
        let mut material = material.for_experiment(self, &allow)?;
        let mut plan = self.plan(&material, &allow)?;
        let logbook = Logbook::new(plan.outline());
        let (experiment, entries) = (self.clone(), logbook.clone());
        let work = async move {
            if let Some((ticks, run)) = experiment.after.zip(material.now.as_mut()) {
                while run.tick() < ticks {
                    run.step();
                    entries.note_preparation("Evolving the population", run.tick() as f32 / ticks as f32);
                    pacer.pause().await;
                }
                plan = experiment.plan(&material, &|_| Ok(()))?;
                entries.start_again(plan.outline());
            }
            match plan {
                Plan::Sweep(plan) => plan.perform(&pacer, &entries).await,
                Plan::Assay(plan) => plan.perform(&pacer, &entries).await,
                Plan::Contest(plan) => plan.perform(&pacer, &entries).await,
                Plan::Mutants(plan) => plan.perform(&pacer, &entries).await,
                Plan::Harden(plan) => plan.perform(&pacer, &entries).await,
            }
            .inspect(|()| entries.amend(|findings| findings.is_complete = true))
        };
        Ok((logbook, Box::pin(work)))
    }

    fn plan(&self, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Plan> {
        Ok(match self.kind {
            Kind::Sweep => Plan::Sweep(Sweeping::new(self, material, allow)?),
            Kind::Assay => Plan::Assay(Assaying::new(self, material, allow)?),
            Kind::Contest => Plan::Contest(Box::new(Competing::new(self, material, allow)?)),
            Kind::Mutants => Plan::Mutants(Box::new(Mutating::new(self, material, allow)?)),
            Kind::Harden => Plan::Harden(Box::new(Hardening::new(self, material, allow)?)),
        })
    }

    /// Refuses a key that its kind would ignore, and a length that is out of range.
    fn check_keys(&self) -> Result<()> {
        let (kind, keys): (_, &[&str]) = match self.kind {
            Kind::Sweep => ("a sweep", &["after", "ticks", "vary", "arms", "figures"]),
            Kind::Assay | Kind::Mutants => ("an assay", &["after", "ticks", "arena", "species", "region"]),
            Kind::Contest => ("a contest", &["after", "ticks", "arena", "species", "entrants"]),
            Kind::Harden => ("a hardening", &["to", "warmup", "stage", "hold"]),
        };
        let lengths = [
            ("after", self.after),
            ("ticks", self.ticks),
            ("warmup", self.warmup),
            ("stage", self.stage),
            ("hold", self.hold),
        ];
        let others = [
            ("vary", !self.vary.is_empty()),
            ("arms", !self.arms.is_empty()),
            ("figures", !self.figures.is_empty()),
            ("arena", self.arena.is_some()),
            ("species", self.species.is_some()),
            ("region", self.region.is_some()),
            ("entrants", !self.entrants.is_empty()),
            ("to", self.to.is_some()),
        ];
        let mut stated = lengths.map(|(key, ticks)| (key, ticks.is_some())).into_iter().chain(others);
        if let Some((key, _)) = stated.find(|(key, is_stated)| *is_stated && !keys.contains(key)) {
            return Err(Error::input(format!("{kind} has no use for `{key}`")));
        }
        match lengths.iter().find(|(_, ticks)| ticks.is_some_and(|ticks| !(1..=MOST_TICKS).contains(&ticks))) {
            Some((key, _)) => Err(Error::input(format!("`{key}` must be from 1 to 2^40"))),
            None => Ok(()),
        }
    }

    /// The list as it is written, and its seeds, for a table of so many rows.
    fn seeds_or<'a>(&'a self, default: &'a str, rows: usize) -> Result<(&'a str, Vec<u64>)> {
        let list = self.seeds.as_deref().unwrap_or(default).trim();
        let runs = length(list).map_err(|error| error.within("seeds"))?.saturating_mul(rows);
        if runs > MOST_RUNS || rows > MOST_ROWS {
            return Err(Error::input(format!(
                "this makes {runs} runs in {rows} rows, and the limits here are {MOST_RUNS} and {MOST_ROWS}; the \
                 command line can do more"
            )));
        }
        let Seeds(seeds) = list.parse().map_err(|error: Error| error.within("seeds"))?;
        Ok((list, seeds))
    }
}

impl Plan {
    fn outline(&self) -> Findings {
        match self {
            Self::Sweep(plan) => plan.outline.clone(),
            Self::Assay(plan) => plan.outline.clone(),
            Self::Contest(plan) => plan.outline.clone(),
            Self::Mutants(plan) => plan.outline.clone(),
            Self::Harden(plan) => plan.outline.clone(),
        }
    }
}

/// Reads the texts of a `set`.
fn settings<'a>(world: &World, texts: impl IntoIterator<Item = &'a String>) -> Result<Vec<Setting>> {
    texts.into_iter().map(|text| world.setting(text).map_err(|error| error.within("set"))).collect()
}
