//! `hexarium run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::outputs::{self, Outputs};
use super::pictures::Pictures;
use super::recorders::Records;
use super::world_args::WorldArgs;
use super::{console, stages};
use crate::error::Result;
use crate::files::{Disk, is_save, write_dump};
use crate::sim::{Run, Trial};

/// The clock is read, and the bar moved, about once in this many turns.
const TURNS_A_BATCH: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  hexarium run nursery --ticks 3000 --save evolved.hexsave
  hexarium run evolved.hexsave --props evol1 --ticks 3000
  hexarium run evol1 --ticks 3000 --set decide_randomly=true --csv strength.csv --every 10
  hexarium run ladder --ticks 17000 --report ladder.html --gif ladder.gif --lineage tree.csv
  hexarium run reef --ticks 1000000 --save reef.hexsave --checkpoint-every 10000";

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
    /// Also saves at every multiple of this tick, so that a run that is killed loses little
    #[arg(long, value_name = "K", requires = "save", value_parser = clap::value_parser!(u64).range(1..=1 << 53))]
    checkpoint_every: Option<u64>,
    /// Writes the final state as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Prints the final state as a drawn map, for pasting into a world file
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    pictures: Pictures,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let disk = Disk::default();
        let mut run = self.world.run(&disk)?;
        let outputs = self.check_outputs(&disk, &run)?;
        console::catch_interrupt();
        let mut recorders = self.records.open(&mut run, is_save(&self.world.path))?;
        let mut camera = self.pictures.camera(&mut run, self.ticks);
        let (mut trial, mut seconds, start) = (Trial::new(&run, self.ticks), 0.0, run.tick());
        let bar = console::progress(self.ticks, "ticks");
        while !trial.is_over(&run) && !console::is_interrupted() && !outputs.are_unread() {
            let checkpoint = self.checkpoint_every.map(|every| (run.tick() + 1).next_multiple_of(every));
            let due = [checkpoint, recorders.next_due(run.tick()), camera.next_due(run.tick())];
            seconds += batch(&mut run, &mut trial, due.into_iter().flatten().min());
            recorders.record(&run)?;
            camera.watch(&mut run);
            if checkpoint == Some(run.tick()) {
                // The records first: a resumed run can drop rows that are ahead of its save, but not make up any.
                recorders.flush().and_then(|()| self.write_save(&run))?;
            }
            bar.set_position(run.tick() - start);
        }
        drop(bar);
        let summary = trial.summary(&run, seconds);
        // A table that cannot be finished is no reason to lose the save.
        let recorded = recorders.finish(&run);
        self.write_results(&run).and(recorded)?;
        camera.finish(&mut run, &summary)?;
        run.blow_up_warnings().iter().for_each(console::warn);
        outputs.summarise(&if self.json { console::json(&summary)? } else { stages::describe(&run, &summary) })
    }

    fn check_outputs<'a>(&self, disk: &'a Disk, run: &Run) -> Result<Outputs<'a>> {
        let mut outputs = Outputs::new(disk);
        outputs.file("--save", self.save.as_deref())?;
        outputs.stream("--dump", self.dump.as_deref())?;
        self.records.check(run, &mut outputs)?;
        self.pictures.check(&mut outputs)?;
        outputs.stream("--ascii", self.ascii.then_some(Path::new("-")))?;
        Ok(outputs)
    }

    fn write_save(&self, run: &Run) -> Result<()> {
        self.save.iter().try_for_each(|path| outputs::write(path, |out| run.write_save(out)))
    }

    fn write_results(&self, run: &Run) -> Result<()> {
        self.write_save(run)?;
        if let Some(path) = &self.dump {
            outputs::write(path, |out| write_dump(out, run))?;
        }
        if self.ascii {
            console::write_out(|out| out.write_all(run.to_map().as_bytes()))?;
        }
        Ok(())
    }
}

/// Runs one tick or more, but not past `due`, and returns the seconds that took.
fn batch(run: &mut Run, trial: &mut Trial, due: Option<u64>) -> f64 {
    let ticks = TURNS_A_BATCH / (u64::from(run.census().total().population) + 64);
    let (until, began) = (due.unwrap_or(u64::MAX).min(run.tick() + ticks), Instant::now());
    loop {
        trial.step(run);
        if run.tick() >= until || trial.is_over(run) || console::is_interrupted() {
            return began.elapsed().as_secs_f64();
        }
    }
}
