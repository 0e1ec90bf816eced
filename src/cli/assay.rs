//! `hexarium assay`.

use std::path::PathBuf;

use serde_json::json;

use super::world_args::{Threads, open_as_it_is};
use super::{console, numbers, signals};
use crate::error::Result;
use crate::facade::Assay;
use crate::files::split_region;
use crate::study::assay::{CONTESTANT_NAMES, Findings};

const EXAMPLES: &str = "\
Examples:
  hexarium run nursery --ticks 3000 --save evolved.hexsave
  hexarium assay evolved.hexsave
  hexarium assay evolved.hexsave --arena desert --replicates 50
  hexarium assay valleys.hexsave@west --arena valleys@east";

/// Did they get better? Compares the foraging of evolved genomes, their founders, random deciders and the perfect genome
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave), or SAVE@REGION for the critters of one region
    save: PathBuf,
    /// Only this species [default: all that have genomes]
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    /// The world, or WORLD@REGION, that gives the arena its size, plants and blocks [default: where they are now]
    #[arg(long, value_name = "WORLD", alias = "props")]
    arena: Option<PathBuf>,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The length of each trial
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// The number of arenas, each with its own seed
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = numbers::whole(2, Assay::MOST_REPLICATES))]
    replicates: u64,
    /// The first arena's seed
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = numbers::seed())]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Prints the findings as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let disk = console::disk();
        let (save, region) = split_region(&self.save);
        let run = open_as_it_is(&save, &disk)?.into_run()?;
        let arena = self.arena.as_deref().map(|path| disk.arena(path)).transpose()?;
        let &Self { ticks, replicates, seed, .. } = self;
        let assay =
            Assay { species: self.species.clone(), region, arena, set: self.set.clone(), ticks, replicates, seed };
        let findings = assay.conduct(&run, &console::Bar::new("trials")).map_err(Threads::explain_shortage)?;
        if self.json {
            return console::print(json!({
                "version": env!("CARGO_PKG_VERSION"),
                "tick": run.tick(),
                "seed": self.seed,
                "ticks": self.ticks,
                "replicates": self.replicates,
                "species": findings,
            }));
        }
        let findings: String = findings.iter().map(|(name, findings)| describe(name, findings)).collect();
        console::print(format_args!(
            "{}{} at tick {}: {} arenas of {} ticks, without mating or starving{findings}",
            console::title(run.world()),
            assay.region.map_or(String::new(), |region| format!(", {region},")),
            run.tick(),
            self.replicates,
            self.ticks
        ))
    }
}

fn describe(species: &str, findings: &Findings) -> String {
    let Findings { evolved, founders, random, perfect, .. } = findings;
    let mut rows = vec![[species, "meals per critter-tick (95% interval)", "of perfect"].map(String::from).to_vec()];
    for (name, meals) in CONTESTANT_NAMES.into_iter().zip([evolved, founders, random, perfect]) {
        let share = if perfect.mean > 0.0 { format!("{:.0}%", 100.0 * meals.mean / perfect.mean) } else { "-".into() };
        rows.push(vec![name.into(), format!("{meals:.4}"), share]);
    }
    format!("\n\n{}\n\n{}", console::table(&rows, &[0, 1]), findings.verdict())
}
