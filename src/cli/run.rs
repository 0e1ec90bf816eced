//! `hexarium run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::outputs::{self, Outputs, is_stdout};
use super::world_args::WorldArgs;
use super::{console, stages};
use crate::error::Result;
use crate::files::{Disk, Log, RUN_COLUMNS, is_save, write_dump, write_events, write_run_rows};
use crate::sim::{Run, Trial};

/// The clock is read, and the bar moved, about once in this many turns.
const TURNS_A_BATCH: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  hexarium run nursery --ticks 3000 --save evolved.hexsave
  hexarium run evolved.hexsave --props evol1 --ticks 3000
  hexarium run evol1 --ticks 3000 --set decide_randomly=true --csv strength.csv --every 10";

/// Runs a world without a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How many more ticks to run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1 << 53))]
    ticks: u64,
    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Saves the run, to go on from later (.hexsave)
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Writes the final state as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Writes each species' figures as the run goes; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes the CSV's rows at every multiple of this tick, and at the first and last
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1 << 53))]
    every: u64,
    /// Writes births, deaths and meals as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Prints the final state as a drawn map, for pasting into a world file
    #[arg(long)]
    ascii: bool,
}

/// What is written as the run goes.
struct Recorders {
    csv: Option<Log>,
    every: u64,
    /// The tick of the table's last rows.
    tabled: Option<u64>,
    events: Option<Log>,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let disk = Disk::default();
        let mut run = self.world.run(&disk)?;
        let outputs = self.check_outputs(&disk)?;
        console::catch_interrupt();
        let mut recorders = self.open_recorders(&mut run)?;
        let (mut trial, mut seconds, start) = (Trial::new(&run, self.ticks), 0.0, run.tick());
        let bar = console::progress(self.ticks, "ticks");
        while !trial.is_over(&run) && !console::is_interrupted() && !outputs.are_unread() {
            let batch = (TURNS_A_BATCH / (u64::from(run.census().total().population) + 64)).max(1);
            let (until, began) = (recorders.next_due(run.tick()).min(run.tick() + batch), Instant::now());
            while run.tick() < until && !trial.is_over(&run) && !console::is_interrupted() {
                trial.step(&mut run);
            }
            seconds += began.elapsed().as_secs_f64();
            recorders.record(&run)?;
            bar.set_position(run.tick() - start);
        }
        drop(bar);
        // A table that cannot be finished is no reason to lose the save.
        let flushed = recorders.finish(&run);
        self.write_results(&run).and(flushed)?;
        run.blow_up_warnings().iter().for_each(console::warn);
        let summary = trial.summary(&run, seconds);
        outputs.summarise(&if self.json { console::json(&summary)? } else { stages::describe(&run, &summary) })
    }

    fn check_outputs<'a>(&self, disk: &'a Disk) -> Result<Outputs<'a>> {
        let mut outputs = Outputs::new(disk);
        outputs.file("--save", self.save.as_deref())?;
        outputs.stream("--dump", self.dump.as_deref())?;
        outputs.stream("--csv", self.csv.as_deref())?;
        outputs.stream("--events", self.events.as_deref())?;
        outputs.stream("--ascii", self.ascii.then_some(Path::new("-")))?;
        Ok(outputs)
    }

    fn open_recorders(&self, run: &mut Run) -> Result<Recorders> {
        let resumes = |path: &Path| is_save(&self.world.path) && !is_stdout(path);
        let create =
            |path: &Path| if is_stdout(path) { Ok(Log::to_stream(path, console::Stdout)) } else { Log::create(path) };
        let mut recorders = Recorders { csv: None, every: self.every, tabled: None, events: None };
        if let Some(path) = &self.csv {
            let (mut log, has_now) =
                if resumes(path) { Log::resume_run_csv(path, run)? } else { (create(path)?, false) };
            if log.kept == 0 {
                log.write(|out| writeln!(out, "{RUN_COLUMNS}"))?;
            }
            recorders.tabled = has_now.then_some(run.tick());
            recorders.csv = Some(log);
        }
        if let Some(path) = &self.events {
            recorders.events = Some(if resumes(path) { Log::resume_events(path, run)? } else { create(path)? });
            run.record_events(true);
        }
        recorders.table(run)?;
        Ok(recorders)
    }

    fn write_results(&self, run: &Run) -> Result<()> {
        if let Some(path) = &self.save {
            outputs::write(path, |out| run.write_save(out))?;
        }
        if let Some(path) = &self.dump {
            outputs::write(path, |out| write_dump(out, run))?;
        }
        if self.ascii {
            console::write_out(|out| out.write_all(run.to_map().as_bytes()))?;
        }
        Ok(())
    }
}

impl Recorders {
    /// The next tick at which there is something to write.
    fn next_due(&self, tick: u64) -> u64 {
        match (&self.events, &self.csv) {
            (Some(_), _) => tick + 1,
            (None, Some(_)) => (tick + 1).next_multiple_of(self.every),
            (None, None) => u64::MAX,
        }
    }

    fn table(&mut self, run: &Run) -> Result<()> {
        match &mut self.csv {
            Some(log) if self.tabled.replace(run.tick()) != Some(run.tick()) => {
                log.write(|out| write_run_rows(out, run)).and_then(|()| log.flush())
            }
            _ => Ok(()),
        }
    }

    fn record(&mut self, run: &Run) -> Result<()> {
        if let Some(log) = &mut self.events {
            log.write(|out| write_events(out, run))?;
        }
        if run.tick().is_multiple_of(self.every) { self.table(run) } else { Ok(()) }
    }

    fn finish(&mut self, run: &Run) -> Result<()> {
        self.table(run)?;
        self.events.as_mut().map_or(Ok(()), Log::flush)
    }
}
