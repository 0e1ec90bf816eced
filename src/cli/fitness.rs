//! `hexarium fitness`.

use std::path::PathBuf;

use super::outputs::Outputs;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::error::Result;
use crate::files::write_findings;
use crate::report::experiment_page;
use crate::study::experiment::{AnyProtocol, ExperimentKeys};
use crate::study::fitness::FitnessProtocol;
use crate::study::inputs::Inputs;

const EXAMPLES: &str = "\
Examples:
  hexarium fitness evolved.hexsave --report fitness.html
  hexarium fitness evolved.hexsave --at 1000..3000:250 --ancestor 1000";

/// Fitness through time: the critters of each past moment compete against their ancestor
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave), or SAVE@REGION
    save: PathBuf,
    /// The ticks whose critters compete, as in 0..5000:500 [default: about ten, from the whole run]
    #[arg(long, value_name = "LIST")]
    at: Option<String>,
    /// The tick of those that they compete against
    #[arg(long, value_name = "TICK", default_value_t = FitnessProtocol::default().ancestor, value_parser = numbers::at_least(0))]
    ancestor: u64,
    /// Only this species [default: all that have genomes]
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    /// The world in which they meet [default: the save, as it is now]
    #[arg(long, value_name = "WORLD")]
    arena: Option<PathBuf>,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The longest that a game lasts
    #[arg(long, value_name = "N", default_value_t = FitnessProtocol::default().ticks, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// A game is played on each, for each tick
    #[arg(long, value_name = "LIST", default_value_t = FitnessProtocol::default().seeds)]
    seeds: String,
    /// Writes the advantage at each tick as a table; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes a web page with the curve
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let (disk, mut inputs) = (console::disk(), Inputs::default());
        let experiment = ExperimentKeys::from(AnyProtocol::Fitness(FitnessProtocol {
            subject: disk.hold(&self.save, &mut inputs)?,
            at: self.at.clone(),
            ancestor: self.ancestor,
            species: self.species.clone(),
            arena: self.arena.as_deref().map(|path| disk.hold(path, &mut inputs)).transpose()?,
            set: self.set.clone(),
            ticks: self.ticks,
            seeds: self.seeds.clone(),
        }));
        let mut outputs = Outputs::new(&disk);
        let (csv, report) =
            (outputs.stream("--csv", self.csv.as_deref())?, outputs.stream("--report", self.report.as_deref())?);

        let execution = experiment.execute(&inputs, &console::MONITOR).map_err(Threads::explain_shortage)?;
        let (findings, world) = (execution.findings(), inputs.held[0].input.world()?);
        csv.write(|out| write_findings(out, &findings));
        report.write(|out| out.write_all(experiment_page(world, &findings).as_bytes()));
        outputs.finish(&if self.json { execution.json().to_string() } else { console::findings(&findings) })
    }
}
