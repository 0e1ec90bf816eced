//! How a breeding came to be: its first world and the changes since. With that it is saved and replayed.

use serde::{Deserialize, Serialize};

use super::{BreedingRun, Cluster};
use crate::config::{Breed, Setting, World};
use crate::error::{Error, Result};
use crate::replay::Replay;
use crate::replay::journal::{Intervention, Journaled, other_release, settings_in_words};
use crate::sim::ENGINE_REVISION;

/// Raise this when a breeding world and seed come to breed differently. Saves note it, for `verify`.
pub(crate) const REVISION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct BreedingJournal {
    /// The world before the first generation, as a world file.
    origin: String,
    changes: Vec<BreedingChange>,
    /// Of the breeding engine and of the critter engine, 0 for one that it does not use. `None` if several have bred it.
    revisions: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edited_teams: Vec<EditedTeam>,
}

/// Where in the breeding a genome comes from.
#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerOrigin {
    /// The generation that it led, or after which it was picked as the champion.
    pub generation: u64,
    /// `None` for the best of all islands.
    pub island: Option<usize>,
    pub is_champion: bool,
}

/// A team whose programs the user has changed. It is saved with the breeding, and has no part in it.
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct EditedTeam {
    pub origin: PlayerOrigin,
    /// Each ghost's program as it was bred, and as it is typed.
    pub programs: Vec<(String, String)>,
}

/// Values that were set after a generation.
#[derive(Clone, Serialize, Deserialize)]
struct BreedingChange {
    generation: u64,
    set: Vec<Setting>,
}

/// The first line of a stored breeding. The second is the engine's state.
#[derive(Serialize, Deserialize)]
struct StoredHeader {
    journal: BreedingJournal,
    world: String,
    goal: u64,
}

/// All that it takes to breed up to a generation again.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BreedingRecipe {
    journal: BreedingJournal,
    pub generation: u64,
    goal: u64,
}

impl BreedingRecipe {
    /// The world before the first generation. It fails if this release cannot follow the recipe.
    pub fn origin(&self) -> Result<World> {
        let world = World::from_stored(&self.journal.origin)?;
        if self.journal.revisions == Some(revisions(&world)) { Ok(world) } else { Err(other_release()) }
    }

    pub fn replay(&self) -> Result<Replay<BreedingRun>> {
        Ok(Replay::new(BreedingRun::new(self.origin()?)?, self.clone(), self.generation))
    }
}

fn revisions(world: &World) -> [u32; 2] {
    let has_critters = world.breed.as_ref().is_some_and(|breed| breed.task.breeds_critters());
    [REVISION, if has_critters { ENGINE_REVISION } else { 0 }]
}

impl BreedingJournal {
    pub fn new(world: &World) -> Self {
        Self {
            origin: world.to_stored(),
            changes: Vec::new(),
            revisions: Some(revisions(world)),
            edited_teams: Vec::new(),
        }
    }

    /// Notes that this release breeds a generation.
    pub fn note_engine(&mut self, world: &World) {
        self.revisions = self.revisions.filter(|&noted| noted == revisions(world));
    }
}

impl BreedingRun {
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
        self.journal.changes.push(BreedingChange { generation: self.generation(), set });
        (self.world, self.engine) = (changed.world, changed.engine);
        Ok(())
    }

    /// Each change since the start, and the generation after which it was made.
    pub fn changes(&self) -> impl Iterator<Item = (u64, &[Setting])> {
        self.journal.changes.iter().map(|change| (change.generation, &change.set[..]))
    }

    #[cfg(feature = "window")]
    pub(crate) fn edited_teams(&mut self) -> &mut Vec<EditedTeam> {
        &mut self.journal.edited_teams
    }

    /// All that is needed to go on, as two lines of JSON.
    pub fn encode(&self) -> String {
        let header = StoredHeader { journal: self.journal.clone(), world: self.world.to_stored(), goal: self.goal };
        format!("{}\n{}", serde_json::to_string(&header).expect("a header is plain data"), self.engine.state())
    }

    pub fn decode(text: &str) -> Result<Self> {
        let damaged = |why: String| Error::input(format!("{why:.200}"));
        let (header, state) = text.split_once('\n').unwrap_or((text, ""));
        let StoredHeader { journal, world, goal } =
            serde_json::from_str(header).map_err(|error| damaged(error.to_string()))?;
        let mut breeding = Self::new(World::from_stored(&world)?)?;
        breeding.engine.restore(state).map_err(damaged)?;
        Ok(Self { journal, goal: goal.min(Breed::MAX_GENERATIONS), ..breeding })
    }
}

impl Journaled for BreedingRun {
    const TIME_UNIT: &str = "generation";

    type Journal = BreedingRecipe;

    fn time(&self) -> u64 {
        self.generation()
    }

    fn is_replayable(&self) -> bool {
        self.journal.revisions == Some(revisions(&self.world))
    }

    fn at_origin(&self) -> Result<Self> {
        Self::new(World::from_stored(&self.journal.origin)?)
    }

    fn copy_of_journal(&self) -> BreedingRecipe {
        BreedingRecipe { journal: self.journal.clone(), generation: self.generation(), goal: self.goal }
    }

    /// A change that is dated after the last generation, as in a forged save, is made then, so that it shows.
    fn follow_journal(&mut self, recipe: &BreedingRecipe) -> Result<()> {
        let now = self.generation();
        let mut due = recipe.journal.changes.iter().filter(|change| change.generation.min(recipe.generation) == now);
        due.try_for_each(|change| self.change(change.set.clone()))?;
        self.goal = recipe.goal.min(Breed::MAX_GENERATIONS);
        self.journal.edited_teams.clone_from(&recipe.journal.edited_teams);
        Ok(())
    }

    fn step_once(&mut self) {
        self.step(&Cluster::alone());
    }

    fn hash_text(&self) -> String {
        self.state_hash()
    }

    /// The same values and state mean the same champion and future.
    fn discrepancy(&self, replayed: &Self) -> Option<&'static str> {
        let agrees = self.state_hash() == replayed.state_hash() && self.world.to_toml() == replayed.world.to_toml();
        (!agrees).then_some("state")
    }

    fn interventions(&self) -> Vec<Intervention> {
        self.changes().map(|(at, settings)| Intervention { at, what: settings_in_words(settings) }).collect()
    }
}
