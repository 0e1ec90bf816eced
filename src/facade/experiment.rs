//! An experiment of any kind, by its keys.

use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value};

use super::monitor::{Monitor, reading};
use super::setup::Setup;
use super::table::Table;
use crate::error::{Error, Result};
use crate::files::{Disk, write_experiment_runs, write_findings};
use crate::study::contest::ContestProtocol;
use crate::study::experiment::{self, AnyProtocol};
use crate::study::inputs::Inputs;

/// An experiment of any kind, with the keys of a lesson's `[[measurement]]`. Nothing is read or checked until it is
/// conducted.
///
/// | kind | command | its inputs | other keys |
/// |---|---|---|---|
/// | `harden` | `harden` | `subject`, `to` | `set`, `warmup`, `stage`, `hold`, `seeds`, `seed` |
/// | `mutants` | `genome --mutants` | `subject`, `arena` | `id`, `species`, `region`, `set`, `ticks`, `seeds` |
/// | `fitness` | `fitness` | `subject`, `arena` | `at`, `ancestor`, `species`, `set`, `ticks`, `seeds` |
/// | `assay` | `assay` | `subject`, `arena` | `species`, `region`, `set`, `ticks`, `seeds` |
/// | `contest` | `compete` | `arena` | `entrants` (paths), `round_robin`, `species`, `set`, `ticks`, `seeds` |
/// | `sweep` | `sweep` | `subject` | `from`, `outcome`, `vary`, `arms`, `figures`, `set`, `ticks`, `seeds` |
///
/// ```
/// use hexarium::{Experiment, Setup};
///
/// let harden = Experiment::new("harden").input("subject", Setup::open("nursery")).with("set", ["eat_reward=30"]);
/// let results = harden.with("warmup", 9).with("stage", 9).with("hold", 9).with("seeds", "1..3").conduct(&())?;
/// assert_eq!(results.table.numbers("survived_mean").unwrap().len(), 3);
/// assert!(results.ladder.unwrap().contains("[[change]]"));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[must_use]
pub struct Experiment {
    keys: Map<String, Value>,
    inputs: Vec<(String, Setup)>,
}

/// What an [`Experiment`] found. Serialized, it is the object that its command prints with `--json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// A row for each `treatment`, with the `_mean`, `_low` and `_high` of each figure.
    pub table: Table,
    /// A row for each run, trial or mutant.
    pub runs: Table,
    /// What was done, in words.
    pub method: String,
    /// What that shows, if it draws a conclusion.
    pub verdict: String,
    /// The world file that `harden` has made, if it found a step.
    pub ladder: Option<String>,
    json: Value,
}

impl Serialize for Results {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl Experiment {
    /// Of that kind, with its command's defaults.
    pub fn new(kind: &str) -> Self {
        Self { keys: Map::new(), inputs: Vec::new() }.with("kind", kind)
    }

    /// Gives a key a number, a flag, a text or a list of texts.
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.keys.insert(key.into(), serde_json::to_value(value).unwrap_or_else(|error| error.to_string().into()));
        self
    }

    /// Gives a key a world, a run, or a path such as `SAVE@TICK@REGION`.
    pub fn input(mut self, key: &str, setup: impl Into<Setup>) -> Self {
        self.inputs.push((key.into(), setup.into()));
        self
    }

    /// Does all of it, on the current [rayon] thread pool.
    ///
    /// # Errors
    /// If a key or its value is not allowed, an input is missing or cannot be read, or it is stopped.
    pub fn conduct(mut self, monitor: &dyn Monitor) -> Result<Results> {
        let mut inputs = Inputs::default();
        for (key, setup) in self.inputs {
            self.keys.insert(key.clone(), setup.hold(&key, &mut inputs, monitor)?.into());
        }
        let (has_subject, has_arena) = (self.keys.contains_key("subject"), self.keys.contains_key("arena"));
        let mut experiment = experiment::ExperimentKeys::try_from(self.keys)?;
        reading(Disk::default(), monitor, |disk| {
            if let AnyProtocol::Contest(contest) = &mut experiment.protocol {
                let paths: Vec<_> = contest.entrants.drain(..).map(Into::into).collect();
                disk.enter(&paths, contest, &mut inputs)?;
                contest.arena = if has_arena { contest.arena.clone() } else { ContestProtocol::ARENA.into() };
                return disk.hold(Path::new(&contest.arena), &mut inputs).map(drop);
            } else if experiment.world.is_some() {
                return Ok(());
            } else if !has_subject {
                return Err(Error::input("this experiment needs a `subject`: a world or a run"));
            }
            experiment.protocol.names().iter().try_for_each(|name| disk.hold(Path::new(name), &mut inputs).map(drop))
        })?;
        let execution = experiment.execute(&inputs, monitor)?;
        let findings = execution.findings();
        Ok(Results {
            table: Table::written_by(|out| write_findings(out, &findings))?,
            runs: Table::written_by(|out| write_experiment_runs(out, &execution.lines()))?,
            json: execution.json(),
            method: findings.method,
            verdict: findings.verdict,
            ladder: findings.ladder,
        })
    }
}
