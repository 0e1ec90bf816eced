//! `hexarium run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::outputs::Outputs;
use super::pictures::PictureArgs;
use super::recorders::RecordArgs;
use super::world_args::WorldArgs;
use super::{console, numbers, signals, stages};
use crate::error::Result;
use crate::files::record::Resumed;
use crate::files::{Opened, write_dump};
use crate::sim::{Run, Trial};

/// The clock is read, and the bar moved, about once in this many turns.
const TURNS_A_BATCH: u64 = 1 << 20;

/// From this many ticks, a batch is worth waking threads for.
const LONG_BATCH: u64 = 10;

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
    #[arg(long, value_name = "N", value_parser = numbers::at_least(0))]
    ticks: u64,
    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Saves the run, to go on from later (.hexsave)
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also saves at every multiple of this tick, so that a run that is killed loses little
    #[arg(long, value_name = "K", requires = "save", value_parser = numbers::at_least(1))]
    checkpoint_every: Option<u64>,
    /// Writes the final state as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Prints the final state as a drawn map, for pasting into a world file
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    pictures: PictureArgs,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let disk = console::disk();
        let opened = self.world.open(&disk)?;
        let is_resumed = matches!(opened, Opened::Saved(_));
        let mut run = opened.into_run()?;

        let mut outputs = Outputs::new(&disk);
        let save = outputs.save(self.save.as_deref(), &self.world.path)?;
        let dump = outputs.stream("--dump", self.dump.as_deref())?;
        let mut records = self.records.plan(&run, &mut outputs)?;
        let mut pictures = self.pictures.plan(&run, self.ticks, &mut outputs)?;
        let ascii = outputs.stream("--ascii", self.ascii.then_some(Path::new("-")))?;
        if is_resumed && records.has_existing_files() {
            let unchanged = self.world.unchanged(&disk)?.map(Opened::into_run).transpose()?;
            records.resume(&Resumed { as_saved: unchanged.as_ref().unwrap_or(&run), now: &run })?;
        }

        run.missing_rule_warning().filter(|_| self.ticks > 0).iter().for_each(console::warn);
        signals::catch();
        let mut recorders = records.start(&mut run)?;
        pictures.watch(&mut run);
        let (mut trial, mut seconds, start) = (Trial::new(&run, self.ticks), 0.0, run.tick());
        let bar = console::progress(self.ticks, "ticks");
        while !trial.is_over(&run) && !signals::should_stop() && !outputs.are_unread() {
            let checkpoint = self.checkpoint_every.map(|every| (run.tick() + 1).next_multiple_of(every));
            let due = [checkpoint, recorders.next_due(run.tick()), pictures.next_due(run.tick())];
            seconds += batch(&mut run, &mut trial, due.into_iter().flatten().min());
            recorders.record(&run);
            pictures.watch(&mut run);
            if checkpoint == Some(run.tick()) {
                // The records first: a resumed run can drop rows that are ahead of its save, but not make up any.
                recorders.flush();
                save.write(|out| run.write_save(out));
            }
            bar.set_position(run.tick() - start);
        }
        drop(bar);

        recorders.write_tables(&run);
        recorders.flush();
        save.write(|out| run.write_save(out));
        recorders.finish();
        dump.write(|out| write_dump(out, &run));
        ascii.write(|out| out.write_all(run.to_map().as_bytes()));
        let summary = trial.summary(&run, seconds);
        pictures.finish(&mut run, &summary);
        run.blow_up_warnings().iter().for_each(console::warn);
        outputs.finish(&if self.json { console::json(&summary)? } else { stages::describe(&run, &summary) })
    }
}

/// Runs one tick or more, but not past `due`, and returns the seconds that took.
fn batch(run: &mut Run, trial: &mut Trial, due: Option<u64>) -> f64 {
    let ticks = TURNS_A_BATCH / (u64::from(run.census().total().population) + 64);
    let (until, began) = (due.unwrap_or(u64::MAX).min(run.tick() + ticks), Instant::now());
    let is_long = until >= run.tick() + LONG_BATCH;
    let mut steps = |run: &mut Run| {
        trial.step(run);
        while run.tick() < until && !trial.is_over(run) && !signals::should_stop() {
            trial.step(run);
        }
    };
    if is_long {
        run.with_all_threads(steps)
    } else {
        steps(run)
    }
    began.elapsed().as_secs_f64()
}
