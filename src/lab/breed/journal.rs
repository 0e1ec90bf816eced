//! How a breeding came to be: its first world and the changes since. With that it is saved and replayed.

use serde::{Deserialize, Serialize};

use super::{Breeding, Cluster};
use crate::config::{Breed, Setting, TaskName, World};
use crate::error::{Error, Result};
use crate::sim::ENGINE_REVISION;

/// Raise this when a breeding world and seed come to breed differently. Saves note it, for `verify`.
pub(crate) const REVISION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Journal {
    /// The world before the first generation, as a world file.
    origin: String,
    changes: Vec<Change>,
    /// Of the breeding engine and of the critter engine, 0 for one that it does not use. `None` if several have bred it.
    revisions: Option<[u32; 2]>,
}

/// Values that were set after a generation.
#[derive(Clone, Serialize, Deserialize)]
struct Change {
    generation: u64,
    set: Vec<Setting>,
}

/// The first line of a stored breeding. The second is the engine's state.
#[derive(Serialize, Deserialize)]
struct Header {
    journal: Journal,
    world: String,
    goal: u64,
}

fn revisions(world: &World) -> [u32; 2] {
    let has_critters = world.breed.as_ref().is_some_and(|breed| breed.task == TaskName::Foragers);
    [REVISION, if has_critters { ENGINE_REVISION } else { 0 }]
}

impl Journal {
    pub fn new(world: &World) -> Self {
        Self { origin: world.to_stored(), changes: Vec::new(), revisions: Some(revisions(world)) }
    }

    /// Notes that this release breeds a generation.
    pub fn note_engine(&mut self, world: &World) {
        self.revisions = self.revisions.filter(|&noted| noted == revisions(world));
    }
}

impl Breeding {
    /// Goes on with other values, or another seed. An error changes nothing.
    pub fn change(&mut self, mut set: Vec<Setting>) -> Result<()> {
        set.retain(|setting| self.world.get(&setting.path).as_ref() != Some(&setting.value));
        if set.is_empty() {
            return Ok(());
        } else if let Some(fixed) = set.iter().find(|setting| Breed::is_shaped_by(setting.path.key)) {
            return Err(Error::input(format!("{} cannot change once breeding has begun", fixed.path)));
        }
        let mut changed = Self::new(self.world.with(&set)?)?;
        changed.engine.restore(&self.engine.state()).map_err(Error::input)?;
        if changed.breed().generations != self.breed().generations {
            self.goal = changed.goal;
        }
        self.journal.changes.push(Change { generation: self.generation(), set });
        (self.world, self.engine) = (changed.world, changed.engine);
        Ok(())
    }

    /// Each change since the start, and the generation after which it was made.
    pub fn changes(&self) -> impl Iterator<Item = (u64, &[Setting])> {
        self.journal.changes.iter().map(|change| (change.generation, &change.set[..]))
    }

    /// Whether this release bred every generation, so that a replay must give the same state.
    pub fn is_replayable(&self) -> bool {
        self.journal.revisions == Some(revisions(&self.world))
    }

    /// Breeds it again from its first world. `goes_on` hears of each generation, and can stop it short.
    pub fn replay(&self, mut goes_on: impl FnMut(u64) -> bool) -> Result<Self> {
        let mut again = Self::new(World::from_stored(&self.journal.origin)?)?;
        for (generation, set) in self.changes().chain([(self.generation(), &[][..])]) {
            while again.generation() < generation.min(self.generation()) {
                if !goes_on(again.generation()) {
                    return Ok(again);
                }
                again.step(&Cluster::alone());
            }
            again.change(set.to_vec())?;
        }
        Ok(again)
    }

    /// Whether the two have the same values and state, and so the same champion and future.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.state_hash() == other.state_hash() && self.world.to_toml() == other.world.to_toml()
    }

    /// All that is needed to go on, as two lines of JSON.
    pub fn encode(&self) -> String {
        let header = Header { journal: self.journal.clone(), world: self.world.to_stored(), goal: self.goal };
        format!("{}\n{}", serde_json::to_string(&header).expect("a header is plain data"), self.engine.state())
    }

    pub fn decode(text: &str) -> Result<Self> {
        let damaged = |why: String| Error::input(format!("{why:.200}"));
        let (header, state) = text.split_once('\n').unwrap_or((text, ""));
        let Header { journal, world, goal } =
            serde_json::from_str(header).map_err(|error| damaged(error.to_string()))?;
        let mut breeding = Self::new(World::from_stored(&world)?)?;
        breeding.engine.restore(state).map_err(damaged)?;
        Ok(Self { journal, goal: goal.min(Breed::MAX_GENERATIONS), ..breeding })
    }
}
