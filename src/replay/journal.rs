//! What runs and breedings share: each is an origin and a journal of changes, from which it can be made again.

use std::sync::Arc;

use serde::Serialize;

use crate::config::{Edit, Entry, Setting, Switch};
use crate::error::{Error, Result};
use crate::sim::Run;

/// A change that was made to a run or a breeding from outside, in words.
#[derive(Serialize)]
pub struct Intervention {
    /// The tick, or the generation.
    pub at: u64,
    pub what: String,
}

/// A run or a breeding, as a [`Replay`](super::Replay) needs it. Its time is in ticks or in generations.
pub(crate) trait Journaled: Sized {
    /// "tick" or "generation".
    const TIME_UNIT: &str;

    type Journal;

    fn time(&self) -> u64;

    /// Whether this release's rules made all of it, so that a replay must give the same state.
    fn is_replayable(&self) -> bool;

    fn check_replayable(&self) -> Result<()> {
        if self.is_replayable() { Ok(()) } else { Err(other_release()) }
    }

    /// A new one from the same origin, at time 0.
    fn at_origin(&self) -> Result<Self>;

    fn copy_of_journal(&self) -> Self::Journal;

    /// Makes the changes that `journal` has for the present time.
    fn follow_journal(&mut self, journal: &Self::Journal) -> Result<()>;

    /// One tick or generation.
    fn step_once(&mut self);

    /// The state hash, as it is printed.
    fn hash_text(&self) -> String;

    /// The part of it that a replay does not bear out, if any.
    fn discrepancy(&self, replayed: &Self) -> Option<&'static str>;

    /// The journal, for people.
    fn interventions(&self) -> Vec<Intervention>;
}

pub fn other_release() -> Error {
    Error::input(format!(
        "this was made, wholly or in part, by a release that runs differently from this one ({}), so it cannot be \
         replayed here; use the release that made it, or go on from a save",
        env!("CARGO_PKG_VERSION")
    ))
}

impl Journaled for Run {
    const TIME_UNIT: &str = "tick";

    type Journal = Arc<[Entry]>;

    fn time(&self) -> u64 {
        self.tick()
    }

    fn is_replayable(&self) -> bool {
        Run::is_replayable(self)
    }

    fn at_origin(&self) -> Result<Self> {
        Self::new(self.origin().clone())
    }

    fn copy_of_journal(&self) -> Self::Journal {
        self.journal().into()
    }

    fn follow_journal(&mut self, journal: &Self::Journal) -> Result<()> {
        self.follow(journal)
    }

    fn step_once(&mut self) {
        self.step();
    }

    fn hash_text(&self) -> String {
        format!("{:016x}", self.state_hash())
    }

    /// The hash covers the state alone, but people also read the values, the charts and the stages.
    fn discrepancy(&self, replayed: &Self) -> Option<&'static str> {
        let points = |run: &Run| run.history().points().iter().map(|point| point.species.clone()).collect::<Vec<_>>();
        let stages =
            |run: &Run| run.stages().iter().map(|stage| (stage.from, stage.species.clone())).collect::<Vec<_>>();
        // Those that were painted in are followed only in a run that was asked to.
        let named_families = |run: &Run| {
            let named = run.families().into_iter().flat_map(|families| families.named());
            named.take(run.origin().families().len()).map(|(_, family)| family).collect::<Vec<_>>()
        };
        let [claimed, found] = [self, replayed].map(Run::world);
        if self.state_hash() != replayed.state_hash() {
            Some("state")
        } else if !claimed.differences(found).is_empty()
            || (claimed.seed(), claimed.schedule()) != (found.seed(), found.schedule())
        {
            Some("values")
        } else if points(self) != points(replayed) || stages(self) != stages(replayed) {
            Some("history")
        } else if named_families(self) != named_families(replayed) {
            Some("families")
        } else {
            None
        }
    }

    /// A world's own schedule is not in it, nor is text that left the run as it was.
    fn interventions(&self) -> Vec<Intervention> {
        let changes = self.journal().iter().filter(|entry| !matches!(entry.edit, Edit::Draft(_)));
        let changes: Vec<&Entry> = changes.collect();
        let listed = changes.chunk_by(|a, b| a.rule.is_some() && a.rule == b.rule).map(|alike| {
            let (count, last) = (alike.len(), alike[alike.len() - 1].tick);
            let by_rule =
                alike[0].rule.as_ref().map(|rule| format!("the rule {rule} made {count} edit(s), up to tick {last}"));
            Intervention { at: alike[0].tick, what: by_rule.unwrap_or_else(|| words(&alike[0].edit)) }
        });
        listed.collect()
    }
}

/// An edit, for people.
pub fn words(edit: &Edit) -> String {
    match edit {
        Edit::Set(settings) => settings_in_words(settings),
        Edit::Props(_) => "Change props".into(),
        Edit::Switch(switch, on) => {
            let name = if *switch == Switch::DecideRandomly { "Decide randomly" } else { "Perfect genomes" };
            format!("{name} {}", if *on { "on" } else { "off" })
        }
        Edit::Reseed(seed) => format!("went on with seed {seed}"),
        Edit::Paint { cells, .. } => format!("painted or erased {} cell(s) by hand", cells.len()),
        Edit::PaintRegion { cells, .. } => format!("changed the region of {} cell(s) by hand", cells.len()),
        Edit::Introduce(newcomers) => {
            format!("painted {} from the freezer on {} cell(s) by hand", newcomers.family, newcomers.cells.len())
        }
        Edit::Wall(cells) => format!("painted a wall on {} cell(s) by hand", cells.len()),
        Edit::AddRegion(name) => format!("added the region {name}"),
        Edit::PaintGenotypes { cells, genes, .. } => {
            let genotypes: Vec<_> = genes.iter().map(|(gene, genotype)| format!("{gene} {genotype}")).collect();
            format!("painted critters with {} on {} cell(s) by hand", genotypes.join(", "), cells.len())
        }
        Edit::Remove(ids) => format!("removed {} critter(s)", ids.0.len()),
        Edit::Add(added) => format!("added {} critter(s)", added.1.len()),
        Edit::Update(update) => format!("changed {} critter(s)", update.0.0.len()),
        Edit::Catch(id) => format!("caught critter {id} by hand"),
        Edit::NameTaxon { name, .. } => format!("named a species {name}"),
        Edit::Fill(fill) => format!("painted the area {}", fill.area),
        Edit::Drag { from, to } => format!("moved a critter from {from} to {to} by hand"),
        Edit::Genome { id, .. } => format!("edited the genome of critter {id} by hand"),
        Edit::Draft(_) => "edited the world's text".into(),
    }
}

/// Values that were set together, for people.
pub fn settings_in_words(settings: &[Setting]) -> String {
    format!("set {}", settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}
