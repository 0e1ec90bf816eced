//! `hexarium ancestry`, for programs.

use std::io::{self, Write};

use serde::Serialize;

use super::monitor::{Counter, Monitor};
use crate::error::{Error, Result};
use crate::sim::{Founder, Run};
use crate::study::ancestry::costs::Costs;
use crate::study::ancestry::formats::{TSKIT_TABLES, write_newick};
use crate::study::ancestry::{self, genealogy_of};
use crate::study::assay::species_with_genomes;

/// Where the living of one species came from. Serialized, it is the object that `hexarium ancestry --json` prints.
///
/// ```
/// let mut run = hexarium::Setup::open("nursery").start(&())?;
/// run.advance(300);
/// let ancestry = hexarium::Ancestry::of(&run, None, &())?;
/// assert!(ancestry.founders().len() < 60 && ancestry.newick(14)?.ends_with(";\n"));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Ancestry {
    findings: ancestry::Ancestry,
    /// The replay, which has the genealogy.
    #[serde(skip)]
    run: Run,
    #[serde(skip)]
    species: usize,
}

impl Ancestry {
    /// Replays a run from its start. Without a name, it traces the first species that has living genomes.
    ///
    /// # Errors
    /// If nobody alive has a genome, there are too many to trace, a program's own crossover or mutation is in use, or it
    /// is stopped.
    pub fn of(run: &Run, species: Option<&str>, monitor: &dyn Monitor) -> Result<Self> {
        let candidates = species_with_genomes(run, species)?;
        let species = candidates[0];
        if candidates.len() > 1 {
            let name = &run.world().species()[species].name;
            monitor.warn(&format!("several species have genomes, and this traces {name}"));
        }
        let run = ancestry::replay(run, run.tick(), |replay| {
            monitor.progress(replay.tick(), run.tick());
            if monitor.should_stop() { Err(Error::stopped()) } else { Ok(()) }
        })?;
        Ok(Self { findings: ancestry::Ancestry::of(&run, species)?, run, species })
    }

    /// Those from whom any living bit descends, the largest share first.
    pub fn founders(&self) -> Vec<Founder> {
        let founders = self.run.families().expect("a genealogy includes them").founders();
        founders.into_iter().filter(|founder| founder.species == self.species).collect()
    }

    /// Gives each substitution its `cost`: what the living lose if it is undone, over so many trials of so many ticks.
    ///
    /// # Errors
    /// Without 2 to 100,000 replicates and a tick, or if it is stopped.
    pub fn measure_costs(&mut self, replicates: u64, ticks: u64, monitor: &dyn Monitor) -> Result<()> {
        if ticks == 0 || !(2..=100_000).contains(&replicates) {
            return Err(Error::input("costs need at least 1 tick, and from 2 to 100,000 replicates"));
        }
        let costs = Costs::new(&self.run, self.species, replicates, ticks)?;
        let counter = Counter::new(monitor, costs.trials(self.findings.standing().count()) as usize);
        self.findings.add_costs(&costs, || counter.add_one(), || monitor.should_stop())
    }

    /// The tree of one bit, with the living's ids as leaves.
    ///
    /// # Errors
    /// If these genomes have no such bit.
    pub fn newick(&self, bit: usize) -> Result<String> {
        let last = self.findings.bits - 1;
        if bit > last {
            return Err(Error::input(format!("--bit is {bit}, but these genomes have the bits 0 to {last}")));
        }
        let tree = genealogy_of(&self.run, self.species)?.tree(bit);
        Ok(text(|out| write_newick(out, &tree, self.run.tick())))
    }

    /// The tables that `tskit.load_text` takes, by the names of its arguments. The samples are in the order of
    /// [`Run::critters`].
    pub fn tskit_tables(&self) -> Vec<(&'static str, String)> {
        let tables = self.run.tree_sequence(self.species).expect("its genealogy is kept");
        TSKIT_TABLES.into_iter().map(|(name, write)| (name, text(|out| write(out, &tables)))).collect()
    }
}

fn text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory succeeds");
    String::from_utf8(bytes).expect("it is made of text")
}
