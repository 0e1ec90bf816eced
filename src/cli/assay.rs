//! `hexarium assay`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use super::world_args::{Threads, open_as_it_is, warn_of_no_effect};
use super::{console, numbers, signals};
use crate::config::{MAX_SEED, Setting};
use crate::error::{Error, Result};
use crate::lab::assay::{Assay, CONTESTANT_NAMES, CONTESTANTS, Findings, species_with_genomes};

const EXAMPLES: &str = "\
Examples:
  hexarium run nursery --ticks 3000 --save evolved.hexsave
  hexarium assay evolved.hexsave
  hexarium assay evolved.hexsave --arena desert --replicates 50";

/// Did they get better? Compares the foraging of evolved genomes, their founders, random deciders and the perfect genome
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave)
    save: PathBuf,
    /// Only this species [default: all that have genomes]
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    /// The world that gives the arena its size, plants and blocks [default: the save's, as it is now]
    #[arg(long, value_name = "WORLD", alias = "props")]
    arena: Option<PathBuf>,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The length of each trial
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// The number of arenas, each with its own seed
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = numbers::whole(2, 1_000_000))]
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
        let run = open_as_it_is(&self.save, &disk)?.into_run()?;
        if !run.is_replayable() {
            console::warn("this save is from a release that runs differently, so its founders are drawn anew");
        }
        let world = match &self.arena {
            Some(path) => disk.open(path)?.into_world(),
            None => run.world().clone(),
        };
        let settings = self.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>>>();
        let settings = settings.map_err(|error: Error| error.within("--set"))?;
        let species = species_with_genomes(&run, self.species.as_deref())?;
        let assays = species.iter().map(|&species| Assay::new(&run, species, &world, &settings));
        let assays = assays.collect::<Result<Vec<_>>>()?;
        let mut unused = settings.clone();
        unused.retain(|setting| assays.iter().all(|assay| assay.world().why_no_effect(&setting.path, false).is_some()));
        warn_of_no_effect(assays[0].world(), &unused, false);
        world.repeated(&settings).iter().for_each(console::warn);

        let seeds: Vec<_> = (0..self.replicates).map(|nth| (self.seed + nth) % (MAX_SEED + 1)).collect();
        let bar = console::progress((species.len() * CONTESTANTS * seeds.len()) as u64, "trials");
        let mut findings = BTreeMap::new();
        for (&species, assay) in species.iter().zip(assays) {
            findings.insert(
                &*run.world().species()[species].name,
                assay.conduct(&seeds, self.ticks, || bar.inc(1)).map_err(Threads::explain_shortage)?,
            );
        }
        drop(bar);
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
            "{} at tick {}: {} arenas of {} ticks, without mating or starving{findings}",
            console::title(run.world()),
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
