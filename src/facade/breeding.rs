//! `hexarium breed`, for programs.

use std::path::Path;

use serde::Serialize;

use super::monitor::Monitor;
use super::run::save;
use super::setup::Setup;
use super::table::Table;
use crate::error::{Error, Result};
use crate::files::{breed_columns, breed_row};
use crate::study::breed::{self, BreedSummary, Cluster};

/// A world that is bred by generations, under way. It uses the current [rayon] thread pool.
///
/// ```
/// use hexarium::{Breeding, Setup};
///
/// let mut breeding = Breeding::new(Setup::open("pegs").set(["population=10"]), &())?;
/// breeding.advance(Some(3), &())?;
/// assert_eq!(breeding.table().numbers("generation").unwrap(), [1.0, 2.0, 3.0]);
/// assert!(breeding.champion(&())?.figure("pegs_left").unwrap() < 32.0);
/// # Ok::<(), hexarium::Error>(())
/// ```
pub struct Breeding {
    breeding: breed::BreedingRun,
    rows: Vec<String>,
}

/// The best of a [`Breeding`], and how good it is. Serialized, it is the object that `hexarium breed --json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Champion(BreedSummary);

impl Breeding {
    /// Before its first generation, or as it was saved.
    ///
    /// # Errors
    /// As [`Setup::world`], and if the world has no `[breed]` table.
    pub fn new(setup: impl Into<Setup>, monitor: &dyn Monitor) -> Result<Self> {
        Ok(Self { breeding: setup.into().resolve_and_warn(monitor)?.into_breeding()?, rows: Vec::new() })
    }

    /// Breeds so many more generations, or with `None` up to the world's goal. A task that is solved ends sooner.
    ///
    /// # Errors
    /// If it is stopped. The generation under way is then given up, and the others are kept.
    pub fn advance(&mut self, generations: Option<u64>, monitor: &dyn Monitor) -> Result<()> {
        let (start, breeding) = (self.breeding.generation(), &mut self.breeding);
        generations.into_iter().for_each(|more| breeding.aim_at_more(more));
        while !breeding.is_finished() {
            monitor.progress(breeding.generation() - start, breeding.goal() - start);
            if monitor.should_stop() || !breeding.step_unless(&Cluster::alone(), &|| monitor.should_stop()) {
                return Err(Error::stopped());
            }
            self.rows.extend(breed_row(breeding));
        }
        Ok(())
    }

    /// The table of `breed --csv`, for the generations since it was made or opened.
    pub fn table(&self) -> Table {
        let header = breed_columns(&self.breeding);
        let mut lines = std::iter::once(&header).chain(&self.rows);
        Table::written_by(|out| lines.try_for_each(|line| writeln!(out, "{line}"))).expect("writing to memory succeeds")
    }

    /// Picks and measures the champion, which takes about as long as a few generations.
    ///
    /// # Errors
    /// Before the first generation, or if it is stopped.
    pub fn champion(&self, monitor: &dyn Monitor) -> Result<Champion> {
        if self.breeding.generation() == 0 {
            return Err(Error::input("there is no champion before the first generation"));
        }
        let summary = self.breeding.summary(&|| monitor.should_stop());
        summary.outcome.is_some().then_some(Champion(summary)).ok_or_else(Error::stopped)
    }

    /// As [`Run::save`](crate::Run::save).
    ///
    /// # Errors
    /// If the name does not end in `.hexsave`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), |out| self.breeding.write_save(out))
    }
}

impl Champion {
    /// Its programs, its moves or its genome, as `breed --champion` writes them.
    pub fn text(&self) -> String {
        self.0.outcome.as_ref().map(|outcome| outcome.champion()).unwrap_or_default()
    }

    /// One of the numbers that a sweep of this task has a column for, such as `held_out.champion` or `pegs_left`.
    pub fn figure(&self, name: &str) -> Option<f64> {
        self.0.figures().into_iter().find_map(|(column, figure)| (column == name).then_some(figure))
    }
}
