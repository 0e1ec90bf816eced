//! What `run` writes as it goes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::outputs::{Outputs, PlannedRecord, Record};
use super::{console, numbers};
use crate::error::{Error, Result};
use crate::files::record::{Continuation, Resumed, RunRecord, continue_run};
use crate::files::{Lineage, allele_count, write_allele_rows, write_events, write_run_rows};
use crate::sim::Run;

/// Rows that come more slowly than this reach their file at once, for whoever watches it.
const FLUSH_EVERY: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
#[command(next_help_heading = "Records (- is standard output; a resumed run adds to its own)")]
pub(super) struct RecordArgs {
    /// Writes each species' figures as the run goes
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the frequency of each bit of the genome, as CSV
    #[arg(long, value_name = "FILE")]
    alleles: Option<PathBuf>,
    /// Writes the rows of --csv and --alleles at every multiple of this tick, and at the first and last
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = numbers::at_least(1))]
    every: u64,
    /// Writes every critter's parents, birth and death, as CSV in the ALife Data Standard
    #[arg(long, value_name = "FILE")]
    lineage: Option<PathBuf>,
    /// Writes births, deaths and meals as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

/// The records that were asked for, checked but not touched.
pub(super) struct RecordPlan {
    records: Vec<(RunRecord, PlannedRecord, Continuation)>,
    every: u64,
}

impl RecordArgs {
    pub fn plan(&self, run: &Run, outputs: &mut Outputs) -> Result<RecordPlan> {
        if self.alleles.is_some() && allele_count(run) == 0 {
            return Err(Error::input("--alleles: no species of this world has a genome"));
        } else if self.every != 1 && self.csv.is_none() && self.alleles.is_none() {
            console::warn("--every has no effect: it spaces the rows of --csv and --alleles, and neither is asked for");
        }
        let mut records = Vec::new();
        for (format, flag, path) in [
            (RunRecord::Figures, "--csv", &self.csv),
            (RunRecord::Alleles, "--alleles", &self.alleles),
            (RunRecord::Lineage, "--lineage", &self.lineage),
            (RunRecord::Events, "--events", &self.events),
        ] {
            records.extend(outputs.record(flag, path.as_deref())?.map(|plan| (format, plan, Continuation::default())));
        }
        Ok(RecordPlan { records, every: self.every })
    }
}

impl RecordPlan {
    pub fn has_existing_files(&self) -> bool {
        self.records.iter().any(|(_, plan, _)| plan.existing().is_some())
    }

    /// Finds where a resumed run goes on in each file, and refuses those that are not its own.
    pub fn resume(&mut self, resumed: &Resumed<Run>) -> Result<()> {
        for (format, plan, continuation) in &mut self.records {
            let Some(existing) = plan.existing() else { continue };
            let bar = console::progress(resumed.now.tick(), "ticks compared with the record");
            *continuation = continue_run(existing, *format, resumed, self.every, &|tick| bar.set_position(tick))?;
        }
        Ok(())
    }

    /// Opens the files, and writes the tables' first rows.
    pub fn start(self, run: &mut Run) -> Result<Recorders> {
        let mut recorders =
            Recorders { records: Vec::new(), every: self.every, lineage: None, flushed: Instant::now() };
        for (format, plan, Continuation { keep, last, warnings }) in self.records {
            warnings.iter().for_each(console::warn);
            if format == RunRecord::Lineage {
                let kept = plan.existing().map(|existing| existing.lines_within(keep)).transpose()?;
                recorders.lineage = Some(Lineage::new(run, kept.into_iter().flatten()));
            }
            recorders.records.push(Recorder { format, record: plan.start(keep, format.header(run))?, last });
        }
        run.record_events(recorders.records.iter().any(|recorder| recorder.format == RunRecord::Events));
        run.record_descent(recorders.lineage.is_some());
        recorders.write_tables(run);
        recorders.flush();
        Ok(recorders)
    }
}

pub(super) struct Recorders {
    records: Vec<Recorder>,
    every: u64,
    lineage: Option<Lineage>,
    flushed: Instant,
}

struct Recorder {
    format: RunRecord,
    record: Record,
    /// The tick of a table's last rows.
    last: Option<u64>,
}

impl Recorders {
    /// The next tick at which there is something to write.
    pub fn next_due(&self, tick: u64) -> Option<u64> {
        let open = self.records.iter().filter(|recorder| recorder.record.is_open());
        open.map(|recorder| (tick + 1).next_multiple_of(if recorder.format.is_table() { self.every } else { 1 })).min()
    }

    /// To be called once for each tick that is due.
    pub fn record(&mut self, run: &Run) {
        for Recorder { format, record, .. } in &mut self.records {
            match (format, &mut self.lineage) {
                (RunRecord::Lineage, Some(lineage)) => record.write(|out| lineage.write_dead(out, run)),
                (RunRecord::Events, _) => record.write(|out| write_events(out, run)),
                _ => {}
            }
        }
        if run.tick().is_multiple_of(self.every) {
            self.write_tables(run);
        }
    }

    /// Gives each table the rows of this tick, unless it has them.
    pub fn write_tables(&mut self, run: &Run) {
        for Recorder { format, record, last } in &mut self.records {
            if format.is_table() && last.replace(run.tick()) != Some(run.tick()) {
                record.write(|out| match format {
                    RunRecord::Alleles => write_allele_rows(out, run),
                    _ => write_run_rows(out, run),
                });
            }
        }
        if self.flushed.elapsed() >= FLUSH_EVERY {
            self.flush();
        }
    }

    /// After this, the files hold all that a save made now would count on.
    pub fn flush(&mut self) {
        self.records.iter_mut().for_each(|recorder| recorder.record.flush());
        self.flushed = Instant::now();
    }

    /// Ends the lineage with the rows of the living.
    pub fn finish(mut self) {
        let recorder = self.records.iter_mut().find(|recorder| recorder.format == RunRecord::Lineage);
        if let (Some(recorder), Some(lineage)) = (recorder, &self.lineage) {
            recorder.record.write(|out| lineage.write_living(out));
        }
        self.flush();
    }
}
