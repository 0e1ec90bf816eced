//! `hexarium assay`.

use std::path::PathBuf;

use super::world_args::{Threads, hold_as_it_is};
use super::{console, numbers, signals};
use crate::error::Result;
use crate::files::Disk;
use crate::study::assay::{AssayFindings, AssayProtocol, CONTESTANT_NAMES};
use crate::study::inputs::Inputs;
use crate::study::lists::{MOST, Seeds};
use crate::study::protocol::{Plan, Protocol};

const EXAMPLES: &str = "\
Examples:
  hexarium run nursery --ticks 3000 --save evolved.hexsave
  hexarium assay evolved.hexsave
  hexarium assay evolved.hexsave --arena desert --replicates 50
  hexarium assay evolved.hexsave@500
  hexarium assay valleys.hexsave@west --arena valleys@east";

/// Did they get better? Compares the foraging of evolved genomes, their founders, random deciders and the perfect genome
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave), or SAVE@TICK. Add @REGION or @TAXON to test only those critters
    save: PathBuf,
    /// Only this species [default: all that have genomes]
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    #[command(flatten)]
    trials: TrialArgs,
    #[command(flatten)]
    threads: Threads,
    /// Prints the findings as one JSON object
    #[arg(long)]
    json: bool,
}

/// Where, for how long and how often critters forage.
#[derive(clap::Args)]
pub(super) struct TrialArgs {
    /// The world, or WORLD@REGION, that gives the arena its size, plants and blocks [default: where they are now]
    #[arg(long, value_name = "WORLD", alias = "props")]
    arena: Option<PathBuf>,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// The length of each trial
    #[arg(long, value_name = "N", default_value_t = AssayProtocol::default().ticks, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// The number of arenas, each with its own seed
    #[arg(long, value_name = "N", default_value_t = AssayProtocol::REPLICATES, value_parser = numbers::whole(2, MOST as u64))]
    replicates: u64,
    /// The first arena's seed
    #[arg(long, value_name = "S", default_value_t = AssayProtocol::FIRST_SEED, value_parser = numbers::seed())]
    seed: u64,
    /// The arenas' seeds, in place of those two, as in 1..20
    #[arg(long, value_name = "LIST", conflicts_with_all = ["seed", "replicates"])]
    seeds: Option<String>,
}

impl TrialArgs {
    /// Of the critters that `subject` names among `inputs`.
    pub fn protocol(&self, subject: String, disk: &Disk, inputs: &mut Inputs) -> Result<AssayProtocol> {
        Ok(AssayProtocol {
            subject,
            arena: self.arena.as_deref().map(|path| disk.hold(path, inputs)).transpose()?,
            set: self.set.clone(),
            ticks: self.ticks,
            seeds: self.seeds.clone().unwrap_or_else(|| Seeds::in_a_row(self.seed, self.replicates)),
            ..AssayProtocol::default()
        })
    }
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let (disk, mut inputs) = (console::disk(), Inputs::default());
        let subject = hold_as_it_is(&self.save, &disk, &mut inputs)?;
        let protocol =
            AssayProtocol { species: self.species.clone(), ..self.trials.protocol(subject, &disk, &mut inputs)? };
        let (assay, done) = protocol.conduct(&inputs, &console::MONITOR).map_err(Threads::explain_shortage)?;
        if self.json {
            return console::print(assay.json(&done));
        }
        let mut parts = vec![format!("{}. {}", console::title(&assay.worlds()[0]), assay.findings(&done).method)];
        for (species, findings) in assay.by_species(&done) {
            let regions =
                findings.regions.iter().map(|(region, findings)| (format!("{species} in {region}"), findings));
            let whole = if findings.regions.is_empty() { species.clone() } else { format!("{species} in all") };
            let all = regions.chain((findings.regions.len() != 1).then_some((whole, &findings)));
            parts.extend(all.map(|(who, findings)| describe(&who, findings, !assay.has_poison())));
        }
        console::print(parts.join("\n\n"))
    }
}

/// Among poison the perfect genome is no ceiling, so nothing is then given as a share of it.
fn describe(who: &str, findings: &AssayFindings, has_ceiling: bool) -> String {
    let AssayFindings { evolved, founders, random, perfect, .. } = findings;
    let mut rows = vec![[who, "meals per critter-tick (95% interval)", "of perfect"].map(String::from).to_vec()];
    for (name, meals) in CONTESTANT_NAMES.into_iter().zip([evolved, founders, random, perfect]) {
        rows.push(vec![name.into(), format!("{meals:.4}"), format!("{:.0}%", 100.0 * meals.mean / perfect.mean)]);
    }
    rows.iter_mut().for_each(|row| row.truncate(if has_ceiling && perfect.mean > 0.0 { 3 } else { 2 }));
    format!("{}\n\n{}", console::table(&rows, &[0, 1]), findings.verdict())
}
