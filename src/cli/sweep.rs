//! `hexarium sweep`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Map, Value, json};

use super::outputs::Outputs;
use super::world_args::{Threads, WorldArgs};
use super::{console, numbers, signals};
use crate::error::{Error, Result};
use crate::facade::{self, Monitor};
use crate::files::sweep::{Folder, REPORT, RESULTS};
use crate::measure::stats::Survival;
use crate::study::command_line::CommandLine;
use crate::study::sweep::{Design, Shard, SweepPlan, SweepProtocol, SweepSummary};

/// More would scroll past; `summary.csv` has them all.
const MOST_ROWS: usize = 100;

const EXAMPLES: &str = "\
Examples:
  hexarium sweep nursery --ticks 3000 --seeds 1..30 --vary mate_cost=-5..-25:5 --out costs
  hexarium sweep evolved.hexsave --ticks 3000 --vary plants.count=10,20,40 --vary eat_reward=15,40 --out forks
  hexarium sweep nursery --ticks 3000 --design pairs.csv --out pairs
  hexarium sweep drift.hexsave --from 0..500:50 --ticks 3000 --outcome 'family.amber.share>=1' --out tape
  hexarium sweep ghosts --seeds 1..10 --vary pheromone=true,false --out trails

Run the same command again to finish a sweep that was stopped.";

/// Runs a world over many seeds and values, and writes tables and a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("seed", |seed| seed.help("Just this seed, in place of --seeds")))]
pub(super) struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The length of each run. A breeding world takes none
    #[arg(long, value_name = "N", value_parser = numbers::at_least(0))]
    ticks: Option<u64>,
    /// The seeds of each combination, as in 1..30 or 3,7,11
    #[arg(long, value_name = "LIST", default_value_t = SweepProtocol::default().seeds, conflicts_with = "seed", allow_hyphen_values = true)]
    seeds: String,
    /// A key and its values, as in mate_cost=-5,-10 or regrow=0.2..0.3:0.025. Repeatable
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// A CSV table of values that vary together: keys in its first row, and a row for each combination
    #[arg(long, value_name = "FILE")]
    design: Option<PathBuf>,
    /// Also records a line of the charts, such as agreement or population.fish. Repeatable
    #[arg(long, value_name = "NAME")]
    figure: Vec<String>,
    /// Goes back to each of these ticks of a save, and runs on from there with every seed, as in 0..5000:500
    #[arg(long, value_name = "LIST")]
    from: Option<String>,
    /// Also gives the chance that a figure ends past a threshold, as in 'population.shark>0' [default with --from: survived]
    #[arg(long, value_name = "CONDITION")]
    outcome: Option<String>,
    /// The folder for runs.csv, summary.csv, manifest.json and report.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Does only the Kth of N equal parts. Shards can share one folder at the same time
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// First takes the finished runs of these folders of the same sweep
    #[arg(long, value_name = "DIR", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Prints the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let protocol = SweepProtocol {
            set: self.world.set.clone(),
            from: self.from.clone(),
            ticks: self.ticks,
            seeds: self.world.seed.map_or_else(|| self.seeds.clone(), |seed| seed.to_string()),
            vary: self.vary.clone(),
            figures: self.figure.clone(),
            outcome: self.outcome.clone(),
            ..SweepProtocol::default()
        };
        let (disk, command) = (console::disk(), self.command(&protocol));
        let sweep =
            self.design.iter().fold(facade::Sweep::of(self.world.setup(&disk)?, protocol), facade::Sweep::design);
        let sweep = sweep.plan(&disk, &console::MONITOR)?;
        let mut outputs = Outputs::new(&disk);
        for result in RESULTS.iter().map(|name| self.out.join(name)).filter(|path| path.exists()) {
            outputs.file("--out", Some(&result))?;
        }
        let folder = Folder::open(&self.out, &sweep, command, self.shard, &self.merge)?;
        if self.shard.is_some() && !folder.has_locks {
            console::warn(
                "this file system has no locks, so shards that end together may leave the tables incomplete; when all \
                 have ended, run the command once more without --shard",
            );
        }
        signals::catch();
        let performed = perform(&sweep, &folder)?;
        let (summary, failures) = folder.publish()?;
        summary.equal_arms(sweep.design()).iter().for_each(console::warn);
        outputs.finish(&match self.json {
            true => self.to_json(sweep.design(), &summary, performed).to_string(),
            false => self.describe(sweep.design(), &summary, performed),
        })?;
        if failures.is_empty() { Ok(()) } else { Err(Error::failure(failures.join("; "))) }
    }

    /// The command, without what has no bearing on the results.
    fn command(&self, protocol: &SweepProtocol) -> String {
        let command = CommandLine::new("sweep", &self.world.path.to_string_lossy());
        let command = command.with_each("--props", self.world.props.iter().map(|path| path.display()));
        protocol.options(command, self.design.as_ref().map(|path| path.display().to_string())).into()
    }

    fn to_json(&self, design: &Design, summary: &SweepSummary, performed: usize) -> Value {
        let rows = summary.rows.iter().enumerate().map(|(combination, row)| {
            let values: Map<_, _> =
                design.values(combination).map(|(key, value)| (key.into(), console::typed(value))).collect();
            let means: Map<_, _> =
                summary.figures.iter().cloned().zip(row.means.iter().map(|mean| json!(mean))).collect();
            let species: Map<_, _> = (summary.species.iter().cloned())
                .zip(row.species.iter().map(|survival| json!({ "survival": survival })))
                .collect();
            let mut json = json!({ "values": values, "runs": row.runs, "survival": row.survival, "species": species, "means": means });
            design.outcome.iter().for_each(|_| json["outcome"] = json!(row.outcome.map(outcome_json)));
            json
        });
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "out": self.out.to_string_lossy(),
            "runs": design.runs(),
            "finished": summary.finished(),
            "performed": performed,
            "combinations": rows.collect::<Value>(),
        })
    }

    fn describe(&self, design: &Design, summary: &SweepSummary, performed: usize) -> String {
        let count = match (design.ticks, summary.species.is_empty()) {
            (None, _) => "runs",
            (_, true) => "survived (95% interval)",
            (_, false) => "all survived (95% interval)",
        };
        let species = summary.species.iter().map(|name| format!("{name} survived"));
        let outcome = design.outcome.clone().filter(|outcome| outcome != "survived");
        let keys = design.vary.iter().map(|axis| axis.key.clone()).chain(outcome.clone());
        let mut rows =
            vec![keys.chain([count.into()]).chain(species).chain(summary.figures.iter().take(2).cloned()).collect()];
        for (combination, row) in summary.rows.iter().enumerate().filter(|(_, row)| row.runs > 0).take(MOST_ROWS) {
            let values = design.values(combination).map(|(_, value)| value.replace(char::is_control, " "));
            let values = values.chain(outcome.as_ref().and(row.outcome).map(|outcome| outcome.to_string()));
            let count = row.survival.map_or_else(|| row.runs.to_string(), |survival| survival.to_string());
            let means = row.means.iter().take(2).map(|mean| mean.map_or("-".into(), |mean| mean.to_string()));
            let species =
                row.species.iter().map(|one| one.map_or("-".into(), |one| format!("{} of {}", one.survived, one.runs)));
            rows.push(values.chain([count]).chain(species).chain(means).collect());
        }
        let (finished, runs) = (summary.finished(), design.runs());
        let cut = if summary.rows.len() > MOST_ROWS { "\n… summary.csv has every combination." } else { "" };
        let rest = if finished < runs { " The same command, or the other shards, will do the rest." } else { "" };
        format!(
            "{}{cut}\n\n{finished} of {runs} runs are finished, {performed} of them just now.{rest}\nReport: {}",
            console::table(&rows, &[]),
            self.out.join(REPORT).display()
        )
    }
}

fn outcome_json(Survival { survived, runs, rate, low, high }: Survival) -> Value {
    json!({ "happened": survived, "runs": runs, "rate": rate, "low": low, "high": high })
}

/// Does the runs that are missing until a signal comes, and counts them.
fn perform(sweep: &SweepPlan, folder: &Folder) -> Result<usize> {
    struct UntilSignal(console::ConsoleProgress);
    impl Monitor for UntilSignal {
        fn progress(&self, done: u64, total: u64) {
            self.0.progress(done, total);
        }

        fn should_stop(&self) -> bool {
            signals::should_stop()
        }
    }
    let (monitor, performed) = (UntilSignal(console::ConsoleProgress::new("runs")), AtomicUsize::new(0));
    let keep = |run| folder.record(&run).map(|()| _ = performed.fetch_add(1, Relaxed));
    match sweep.perform_each(&folder.missing()?, &monitor, keep) {
        Err(error) if !error.is_stopped() => Err(Threads::explain_shortage(error)),
        _ => Ok(performed.into_inner()),
    }
}
