//! `hexarium genome --mutants`.

use std::path::PathBuf;

use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::brain::ACTION_WORDS;
use crate::config::{MAX_SEED, Setting};
use crate::error::Result;
use crate::files::{Disk, no_effect_warnings};
use crate::sim::Run;
use crate::study::explain::Explanation;
use crate::study::mutants::{Effect, MutantAssay, MutantFindings};
use crate::study::transplant::GenePool;

/// How many of the most harmful, and of the most helpful, are listed.
const LISTED: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "Mutants")]
pub(super) struct MutantArgs {
    /// Assays every mutant that differs in one bit: how many harm, help or do nothing
    #[arg(long)]
    mutants: bool,
    /// The world, or WORLD@REGION, in which they forage [default: where their parent is now]
    #[arg(long, value_name = "WORLD", requires = "mutants")]
    arena: Option<PathBuf>,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "mutants")]
    set: Vec<String>,
    /// The length of each trial
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = numbers::at_least(1), requires = "mutants")]
    ticks: u64,
    /// The number of arenas, each with its own seed
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = numbers::whole(2, 1000), requires = "mutants")]
    replicates: u64,
    /// The first arena's seed
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = numbers::seed(), requires = "mutants")]
    seed: u64,
}

/// The object that `genome --json` prints.
#[derive(serde::Serialize)]
pub(super) struct WithMutants<'a> {
    #[serde(flatten)]
    pub explanation: &'a Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutants: Option<MutantFindings>,
}

impl MutantArgs {
    /// Assays the mutants of the consensus of `pool`, if that is asked for.
    pub fn assay(
        &self,
        run: &Run,
        region: Option<&str>,
        pool: impl FnOnce() -> Result<GenePool>,
        disk: &Disk,
    ) -> Result<Option<MutantFindings>> {
        if !self.mutants {
            return Ok(None);
        }
        signals::exit_on_ctrl_c();
        let world = match (&self.arena, region) {
            (Some(path), _) => disk.arena(path)?,
            (None, Some(name)) => run.region_as_world(name)?,
            (None, None) => run.world().clone(),
        };
        let settings = self.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>>>();
        let settings = settings.map_err(|error| error.within("--set"))?;
        let seeds = (0..self.replicates).map(|nth| (self.seed + nth) % (MAX_SEED + 1)).collect();
        let assay = MutantAssay::new(&pool()?, &world, &settings, seeds, self.ticks)?;
        no_effect_warnings(assay.world(), &settings, false).iter().for_each(console::warn);
        let bar = console::progress(assay.trials() as u64, "trials");
        assay.conduct(|| bar.inc(1), || false).map(Some).map_err(Threads::explain_shortage)
    }

    pub fn describe(&self, findings: &MutantFindings, Explanation { genome, vocabulary, .. }: &Explanation) -> String {
        let change = |bit: usize| {
            let (row, action) = genome.shape().trait_of(bit);
            let condition = vocabulary.condition(vocabulary.anatomy.stimuli()[row]);
            format!(
                "{} inclined to {} when {condition}",
                if genome.bit(bit) { "less" } else { "more" },
                ACTION_WORDS[action]
            )
        };
        let mut ranked: Vec<_> = findings.bits.iter().collect();
        ranked.sort_by(|a, b| b.gain.mean.abs().total_cmp(&a.gain.mean.abs()));
        let greatest = |effect| ranked.iter().filter(move |mutant| mutant.effect == effect).take(LISTED);
        let mut rows = vec![["bit", "gain in meals (95% interval)", "the mutant is"].map(String::from).to_vec()];
        for mutant in greatest(Effect::Harmful).chain(greatest(Effect::Helpful)) {
            rows.push(vec![mutant.bit.to_string(), format!("{:.4}", mutant.gain), change(mutant.bit)]);
        }
        let table = (rows.len() > 1).then(|| format!("\n\nThe greatest effects:\n{}", console::table(&rows, &[2])));
        format!(
            "In {} arenas of {} ticks it gets {:.4} meals per critter-tick.\n{}{}",
            self.replicates,
            self.ticks,
            findings.parent,
            findings.verdict(),
            table.unwrap_or_default()
        )
    }
}
