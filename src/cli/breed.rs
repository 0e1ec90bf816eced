//! `hexarium breed`. Under MPI every rank runs this, and only the first reads, writes and prints.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::outputs::{Output, Outputs, Record};
use super::world_args::WorldArgs;
use super::{console, numbers, signals};
use crate::config::Breed;
use crate::error::{Error, Result};
use crate::files::record::{Continuation, Resumed, continue_breeding};
use crate::files::{Disk, Opened, Saved, breed_columns, breed_row};
use crate::study::breed::{BreedSummary, BreedingRun, Cluster, GenerationScores};

/// The least time between two checkpoints, unless they are asked for by generation.
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(5);
/// After a signal to stop, picking and measuring the champion may take this long.
const TIME_TO_MEASURE: Duration = Duration::from_millis(500);
/// About this many generations have a row in the summary for people.
const ROWS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  hexarium breed ghosts --csv ghosts.csv --save ghosts.hexsave
  hexarium breed ghosts.hexsave --generations 50 --json
  hexarium breed pegs --set encoding=moves
  hexarium breed foragers --champion forager.txt
  mpirun -n 4 hexarium breed ghosts --set islands=32     (if built with --features mpi)";

/// Breeds by generations: ghost teams, peg solitaire, foragers or builders
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("props", |props| props.hide(true)))]
#[command(mut_arg("set", |set| set.help("Changes a value, as in breed.islands=4, or just pheromone=false. Repeatable")))]
pub(super) struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// How many more generations to breed [default: up to the world's `generations`, or a save's goal]
    #[arg(long, value_name = "N", value_parser = numbers::whole(0, Breed::MAX_GENERATIONS))]
    generations: Option<u64>,
    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Writes each generation's best and mean as it goes; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Saves the breeding, to go on from later (.hexsave): at the end, and every few seconds as a checkpoint
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Makes the checkpoints at every multiple of this generation instead
    #[arg(long, value_name = "K", requires = "save", value_parser = numbers::at_least(1))]
    checkpoint_every: Option<u64>,
    /// Writes the champion as text; a critter's is a file for the key `genomes`. - is standard output
    #[arg(long, value_name = "FILE")]
    champion: Option<PathBuf>,
}

/// The outputs, which only the first rank has.
struct Writer<'a> {
    args: &'a Args,
    outputs: Outputs<'a>,
    save: Output,
    champion: Output,
    csv: Option<Record>,
    bar: ProgressBar,
    began: Instant,
    next_checkpoint: Instant,
}

/// What all ranks do after a generation. Of several ranks' wishes, the last named here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
enum Next {
    Breed,
    Checkpoint,
    Stop,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let cluster = Cluster::join();
        if let Some(ranks) = Cluster::unjoined_ranks() {
            console::warn(format_args!(
                "built without --features mpi, so each of the {ranks} ranks breeds all islands"
            ));
        }
        // The first rank learns of any other's error. Were those to fail too, mpirun might end it before it has spoken.
        self.breed(&cluster).or_else(|error| if cluster.is_first() { Err(error) } else { Ok(()) })
    }

    fn breed(&self, cluster: &Cluster) -> Result<()> {
        let disk = console::disk();
        let opened =
            if cluster.is_first() { self.open(&disk).map(Some) } else { self.world.threads.start().map(|()| None) };
        let (breeding, mut writer) = cluster.agree(opened)?.unzip();
        let mut breeding = BreedingRun::broadcast(breeding, cluster)?;
        signals::catch();
        while !breeding.is_finished() {
            if !breeding.step_unless(cluster, &signals::should_stop) {
                break;
            }
            let wish = writer.as_mut().map_or(Next::Breed, |writer| writer.record(&breeding));
            match cluster.all_gather(vec![wish]).into_iter().max() {
                Some(Next::Breed) => {}
                Some(Next::Checkpoint) => {
                    breeding.gather(cluster);
                    writer.iter_mut().for_each(|writer| writer.save(&breeding));
                }
                _ => break,
            }
        }
        breeding.gather(cluster);
        writer.map_or(Ok(()), |writer| writer.finish(&breeding))
    }

    fn open<'a>(&'a self, disk: &'a Disk) -> Result<(BreedingRun, Writer<'a>)> {
        let opened = self.world.open(disk)?;
        let is_resumed = matches!(opened, Opened::Saved(_));
        let mut breeding = opened.into_breeding()?;
        match self.generations {
            Some(more) => breeding.aim_at_more(more),
            None if breeding.is_finished() && !breeding.is_solved() => {
                console::tell("This breeding has reached its goal; --generations N breeds N more.");
            }
            None => {}
        }
        if self.champion.is_some() && breeding.goal() == 0 {
            return Err(Error::input("--champion: there is none before the first generation"));
        }
        let mut outputs = Outputs::new(disk);
        let save = outputs.save(self.save.as_deref(), &self.world.path)?;
        let champion = outputs.stream("--champion", self.champion.as_deref())?;
        let csv = outputs.record("--csv", self.csv.as_deref())?;
        let mut continuation = Continuation::default();
        if let Some(existing) = csv.as_ref().and_then(|csv| csv.existing()).filter(|_| is_resumed) {
            let unchanged = self.world.unchanged(disk)?;
            let as_saved = if let Some(Opened::Saved(Saved::Breeding(saved))) = &unchanged { saved } else { &breeding };
            let bar = console::progress(breeding.generation(), "generations compared with the table");
            continuation =
                continue_breeding(existing, &Resumed { as_saved, now: &breeding }, &|n| bar.set_position(n))?;
        }

        continuation.warnings.iter().for_each(console::warn);
        signals::catch();
        let csv = csv.map(|csv| csv.start(continuation.keep, Some(breed_columns(&breeding)))).transpose()?;
        let bar = console::progress(breeding.goal().saturating_sub(breeding.generation()), "generations");
        let began = Instant::now();
        Ok((breeding, Writer { args: self, outputs, save, champion, csv, bar, began, next_checkpoint: began }))
    }
}

impl Writer<'_> {
    /// Notes a generation.
    fn record(&mut self, breeding: &BreedingRun) -> Next {
        self.bar.inc(1);
        if let (Some(csv), Some(row)) = (&mut self.csv, breed_row(breeding)) {
            csv.write(|out| writeln!(out, "{row}"));
            csv.flush();
        }
        let is_due = match self.args.checkpoint_every {
            Some(every) => breeding.generation().is_multiple_of(every),
            None => self.args.save.is_some() && Instant::now() >= self.next_checkpoint,
        };
        if self.outputs.are_unread() {
            Next::Stop
        } else if is_due && !breeding.is_finished() {
            Next::Checkpoint
        } else {
            Next::Breed
        }
    }

    fn save(&mut self, breeding: &BreedingRun) {
        let began = Instant::now();
        self.save.write(|out| breeding.write_save(out));
        // However large the populations, saving takes at most a tenth of the time.
        self.next_checkpoint = Instant::now() + CHECKPOINT_PAUSE.max(9 * began.elapsed());
    }

    fn finish(mut self, breeding: &BreedingRun) -> Result<()> {
        self.save(breeding);
        drop(self.bar);
        let seconds = self.began.elapsed().as_secs_f64();
        let stopped_at = OnceLock::new();
        let is_overdue = || signals::should_stop() && stopped_at.get_or_init(Instant::now).elapsed() > TIME_TO_MEASURE;
        let summary = BreedSummary { seconds, ..breeding.summary(&is_overdue) };
        let champion = summary.outcome.as_ref().map(|outcome| outcome.champion()).or_else(|| breeding.record_holder());
        if summary.outcome.is_none() && champion.is_some() {
            console::warn(
                "stopped before the champion was picked and measured, so --champion gets the best of any generation; \
                 `hexarium breed SAVE --generations 0` does the rest",
            );
        }
        if let Some(champion) = champion {
            self.champion.write(|out| out.write_all(champion.as_bytes()));
        } else if self.champion.is_wanted() {
            console::warn("--champion is not written: breeding was stopped within its first generation");
        }
        self.outputs.finish(&if self.args.json { console::json(&summary)? } else { describe(breeding, &summary) })
    }
}

fn describe(breeding: &BreedingRun, summary: &BreedSummary) -> String {
    let BreedSummary { seed, generation, evaluations, state_hash, seconds, .. } = summary;
    let mut parts = vec![format!("{}, seed {seed}, after generation {generation}", console::title(breeding.world()))];
    if let Some(outcome) = &summary.outcome {
        parts.extend([
            table(breeding),
            format!("The champion:\n{}", outcome.champion().trim_end()),
            outcome.to_string(),
        ]);
    }
    let changes = breeding.changes().flat_map(|(generation, set)| set.iter().map(move |setting| (generation, setting)));
    let changes: String =
        changes.map(|(generation, setting)| format!("After generation {generation}: {setting}\n")).collect();
    parts
        .push(format!("{changes}State hash {state_hash}. {evaluations} evaluations in all; this took {seconds:.2} s."));
    parts.join("\n\n")
}

fn table(breeding: &BreedingRun) -> String {
    let (mut history, measure) = (breeding.history(), breeding.measure());
    let last = history.pop();
    let row = |point: &GenerationScores| {
        vec![point.generation.to_string(), measure.show(point.best), measure.show(point.mean)]
    };
    let header = vec!["generation".into(), format!("{}: best", measure.name), "mean".into()];
    let shown = history.iter().step_by(history.len().div_ceil(ROWS).max(1)).chain(&last);
    console::table(&std::iter::once(header).chain(shown.map(row)).collect::<Vec<_>>(), &[])
}
