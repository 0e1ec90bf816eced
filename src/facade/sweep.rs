//! `hexarium sweep`, for programs and for the command.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::monitor::{Monitor, reading};
use super::setup::Setup;
use super::table::Table;
use crate::config::Source;
use crate::error::{Error, Result};
use crate::files::Disk;
use crate::files::sweep::{FinishedRuns, Folder, FolderTables};
use crate::sim::Run;
use crate::study::sweep::{self, FinishedRun, OwnRule, SweepProtocol};

/// What a sweep's folder names as its command.
const COMMAND: &str = "(a program, through the library)";

/// Runs a world over many seeds and values, on the current [rayon] thread pool.
///
/// ```
/// use hexarium::{Setup, Sweep};
///
/// let sweep = Sweep::new(Setup::open("nursery")).ticks(50).seeds("1..3").vary("plants.count=0,100");
/// let meals = sweep.perform(&())?.summary.numbers("meals_mean").unwrap();
/// assert!(meals[0] == 0.0 && meals[1] > 0.0);
/// # Ok::<(), hexarium::Error>(())
/// ```
#[must_use]
pub struct Sweep {
    setup: Setup,
    protocol: SweepProtocol,
    design: Option<DesignTable>,
    rule: Option<OwnRule>,
    out: Option<PathBuf>,
}

enum DesignTable {
    File(PathBuf),
    Text(String),
}

/// What a [`Sweep`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepTables {
    /// `runs.csv`: a row for each run.
    pub runs: Table,
    /// `summary.csv`: a row for each combination, with 95% intervals.
    pub summary: Table,
}

impl Sweep {
    /// Of a world, of a breeding world, or of forks of a run. It has the seeds 1 to 30, and varies nothing.
    pub fn new(setup: impl Into<Setup>) -> Self {
        Self::of(setup.into(), SweepProtocol::default())
    }

    /// `setup` takes the place of the protocol's subject and settings.
    pub(crate) fn of(setup: Setup, protocol: SweepProtocol) -> Self {
        Self { setup, protocol, design: None, rule: None, out: None }
    }

    /// The length of each run. A breeding world takes none.
    pub fn ticks(mut self, ticks: u64) -> Self {
        self.protocol.ticks = Some(ticks);
        self
    }

    /// As `--seeds`: `1..30` or `3,7,11`.
    pub fn seeds(mut self, list: impl Into<String>) -> Self {
        self.protocol.seeds = list.into();
        self
    }

    /// As `--vary`: `mate_cost=-5,-10` or `regrow=0.2..0.3:0.025`. Each call adds a key.
    pub fn vary(mut self, key_and_values: impl Into<String>) -> Self {
        self.protocol.vary.push(key_and_values.into());
        self
    }

    /// As `--design`: a CSV file with keys in its first row, and a row of values for each combination.
    pub fn design(self, file: impl Into<PathBuf>) -> Self {
        Self { design: Some(DesignTable::File(file.into())), ..self }
    }

    /// As [`Self::design`], with the text of such a file.
    pub fn design_text(self, csv: impl Into<String>) -> Self {
        Self { design: Some(DesignTable::Text(csv.into())), ..self }
    }

    /// As `--figure`: also records a line of the charts, such as `agreement`. Each call adds one.
    pub fn figure(mut self, name: impl Into<String>) -> Self {
        self.protocol.figures.push(name.into());
        self
    }

    /// As `--from`: the runs fork from each of these ticks of a run's past, as in `0..5000:500`.
    pub fn from_ticks(mut self, list: impl Into<String>) -> Self {
        self.protocol.from = Some(list.into());
        self
    }

    /// As `--outcome`: also gives the chance that a figure ends past a threshold, as in `family.amber.share>=1`.
    pub fn outcome(mut self, condition: impl Into<String>) -> Self {
        self.protocol.outcome = Some(condition.into());
        self
    }

    /// Calls a rule in each run, as [`Run::advance_with_rule`] does. Each run gets a clone of it, and the last of each
    /// figure that it [records](Run::record) is a column of the tables. A folder knows a rule only by its name.
    pub fn rule(
        self,
        name: impl Into<String>,
        every: u64,
        rule: impl FnMut(&mut Run) -> Result<()> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self { rule: Some(OwnRule::new(name.into(), every, rule)), ..self }
    }

    /// As `--out`: also keeps the runs, the tables and the report in a folder, and goes on from what is there.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// Does the runs. The monitor counts them.
    ///
    /// # Errors
    /// If any combination is not allowed, before any run starts; if the folder cannot be used; or if it is stopped.
    pub fn perform(mut self, monitor: &dyn Monitor) -> Result<SweepTables> {
        let out = self.out.take();
        let sweep = reading(self.setup.disk(), monitor, |disk| self.plan(disk, monitor))?;
        let Some(path) = out else { return tables(&sweep, &in_memory(&sweep, monitor)?, monitor) };

        let folder = Folder::open(&path, &sweep, COMMAND.into(), None, &[])?;
        sweep.perform_each(&folder.missing()?, monitor, |run| folder.record(&run))?;
        match folder.publish()? {
            (_, failures) if failures.is_empty() => tables(&sweep, &folder.finished()?, monitor),
            (_, failures) => Err(Error::failure(failures.join("; "))),
        }
    }

    /// As `--shard`: does one part of the runs, such as `3/10`, and keeps them in a folder. Other processes can do the
    /// other parts meanwhile, and [`Self::perform`] with that folder then gives the tables.
    ///
    /// # Errors
    /// As [`Self::perform`].
    pub fn perform_shard(self, shard: &str, folder: &std::path::Path, monitor: &dyn Monitor) -> Result<()> {
        let sweep = reading(self.setup.disk(), monitor, |disk| self.plan(disk, monitor))?;
        let folder = Folder::open(folder, &sweep, COMMAND.into(), Some(shard.parse()?), &[])?;
        sweep.perform_each(&folder.missing()?, monitor, |run| folder.record(&run))
    }

    /// Reads and checks all of it. Warnings go to `disk`.
    pub(crate) fn plan(self, disk: &Disk, monitor: &dyn Monitor) -> Result<sweep::SweepPlan> {
        let mut design = self.protocol.design()?;
        let (subject, settings) = self.setup.into_subject(&design.from, disk, monitor)?;
        if let Some(table) = &self.design {
            let table = match table {
                DesignTable::File(path) => disk.table(path),
                DesignTable::Text(csv) => Source::new("the design", csv),
            };
            design = design
                .with_table(&table.map_err(|error| error.within("--design"))?, subject.world().breed.is_some())?;
        }
        let sweep =
            self.rule.into_iter().try_fold(sweep::SweepPlan::new(subject, design)?, sweep::SweepPlan::with_rule)?;
        sweep.check_settings(&settings)?;
        sweep.warnings(&settings).into_iter().for_each(|warning| disk.warn(warning));
        Ok(sweep)
    }
}

fn in_memory(sweep: &sweep::SweepPlan, monitor: &dyn Monitor) -> Result<Vec<FinishedRun>> {
    let finished = Mutex::new(Vec::new());
    sweep.perform_each(&Vec::from_iter(0..sweep.design().runs()), monitor, |run| {
        // Only a report needs the curves.
        let run = FinishedRun { times: Vec::new(), curves: Vec::new(), ..run };
        finished.lock().unwrap_or_else(PoisonError::into_inner).push(run);
        Ok(())
    })?;
    let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    finished.sort_by_key(|run| run.run);
    Ok(finished)
}

fn tables(sweep: &sweep::SweepPlan, finished: &impl FinishedRuns, monitor: &dyn Monitor) -> Result<SweepTables> {
    let unreadable = |error| Error::failure(format!("cannot read the finished runs: {error}"));
    let tables = FolderTables::new(sweep.design(), finished).map_err(unreadable)?;
    tables.summary().map_err(unreadable)?.equal_arms(sweep.design()).iter().for_each(|warning| monitor.warn(warning));
    Ok(SweepTables {
        runs: Table::written_by(|out| tables.write_runs(out))?,
        summary: Table::written_by(|out| tables.write_summary(out))?,
    })
}
