//! What `run` writes as it goes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console;
use super::outputs::{Outputs, is_stdout};
use crate::error::{Error, Result};
use crate::files::{
    Lineage, Log, RUN_COLUMNS, allele_columns, allele_count, write_allele_rows, write_events, write_run_rows,
};
use crate::sim::Run;

#[derive(clap::Args)]
#[command(next_help_heading = "Records (- is standard output; a resumed run adds to its own)")]
pub(super) struct Records {
    /// Writes each species' figures as the run goes
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the frequency of each bit of the genome, as CSV
    #[arg(long, value_name = "FILE")]
    alleles: Option<PathBuf>,
    /// Writes the rows of --csv and --alleles at every multiple of this tick, and at the first and last
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1 << 53))]
    every: u64,
    /// Writes every critter's parents, birth and death, as CSV in the ALife Data Standard
    #[arg(long, value_name = "FILE")]
    lineage: Option<PathBuf>,
    /// Writes births, deaths and meals as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

pub(super) struct Recorders {
    tables: Vec<Table>,
    every: u64,
    lineage: Option<Lineage>,
    events: Option<Log>,
}

/// A file with rows for some ticks.
struct Table {
    log: Log,
    rows: fn(&mut dyn Write, &Run) -> io::Result<()>,
    /// The tick of its last rows.
    last: Option<u64>,
}

impl Records {
    pub fn check(&self, run: &Run, outputs: &mut Outputs) -> Result<()> {
        if self.alleles.is_some() && allele_count(run) == 0 {
            return Err(Error::input("--alleles: no species of this world has a genome"));
        }
        outputs.stream("--csv", self.csv.as_deref())?;
        outputs.stream("--alleles", self.alleles.as_deref())?;
        outputs.stream("--lineage", self.lineage.as_deref())?;
        outputs.stream("--events", self.events.as_deref())
    }

    /// A run that is `resumed` adds to the files that it wrote before.
    pub fn open(&self, run: &mut Run, resumed: bool) -> Result<Recorders> {
        run.record_events(self.lineage.is_some() || self.events.is_some());
        let resumes = |path: &Path| resumed && !is_stdout(path);
        let create =
            |path: &Path| if is_stdout(path) { Ok(Log::to_stream(path, console::Stdout)) } else { Log::create(path) };
        let table = |path: &Path, columns: &str, rows, resume: fn(&Path, &Run) -> Result<(Log, bool)>| {
            let (mut log, has_now) = if resumes(path) { resume(path, run)? } else { (create(path)?, false) };
            if log.kept == 0 {
                log.write(|out| writeln!(out, "{columns}"))?;
            }
            Ok(Table { log, rows, last: has_now.then_some(run.tick()) })
        };
        let tables = [
            self.csv.as_deref().map(|path| table(path, RUN_COLUMNS, write_run_rows, Log::resume_run_csv)),
            self.alleles
                .as_deref()
                .map(|path| table(path, &allele_columns(run), write_allele_rows, Log::resume_alleles)),
        ];
        let lineage =
            |path| if resumes(path) { Lineage::resume(path, run) } else { Lineage::begin(create(path)?, run) };
        let events = |path| if resumes(path) { Log::resume_events(path, run) } else { create(path) };
        let mut recorders = Recorders {
            tables: tables.into_iter().flatten().collect::<Result<_>>()?,
            every: self.every,
            lineage: self.lineage.as_deref().map(lineage).transpose()?,
            events: self.events.as_deref().map(events).transpose()?,
        };
        recorders.tabulate(run)?;
        Ok(recorders)
    }
}

impl Recorders {
    /// The next tick at which there is something to write.
    pub fn next_due(&self, tick: u64) -> Option<u64> {
        if self.lineage.is_some() || self.events.is_some() {
            return Some(tick + 1);
        }
        (!self.tables.is_empty()).then(|| (tick + 1).next_multiple_of(self.every))
    }

    /// To be called once for each tick that is due.
    pub fn record(&mut self, run: &Run) -> Result<()> {
        self.lineage.iter_mut().try_for_each(|lineage| lineage.record(run))?;
        self.events.iter_mut().try_for_each(|log| log.write(|out| write_events(out, run)))?;
        if run.tick().is_multiple_of(self.every) { self.tabulate(run) } else { Ok(()) }
    }

    fn tabulate(&mut self, run: &Run) -> Result<()> {
        for Table { log, rows, last } in &mut self.tables {
            if last.replace(run.tick()) != Some(run.tick()) {
                log.write(|out| rows(out, run))?;
                log.flush()?;
            }
        }
        Ok(())
    }

    /// After this, the files hold all that a save made now would count on.
    pub fn flush(&mut self) -> Result<()> {
        self.lineage.iter_mut().try_for_each(Lineage::flush)?;
        self.events.iter_mut().try_for_each(Log::flush)
    }

    pub fn finish(mut self, run: &Run) -> Result<()> {
        self.tabulate(run)?;
        self.flush()?;
        self.lineage.map_or(Ok(()), |lineage| lineage.finish(run))
    }
}
