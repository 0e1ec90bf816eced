//! A run: its origin, its journal, and the state they lead to.

use super::edit::Switches;
use super::state::State;
use super::{Census, ENGINE_REVISION, Entry, Event, History, Stage};
use crate::config::{MAX_SEED, World};
use crate::error::{Error, Result};

/// With no meal, birth or change of strength for this long, a population has starved.
const STARVED_AFTER: u64 = 100;

/// A world, alive. A clone goes on exactly as the original does.
///
/// Large worlds use the current [rayon] thread pool, with the same result on any number of threads.
#[derive(Clone)]
pub struct Run {
    pub(super) origin: World,
    pub(super) journal: Vec<Entry>,
    /// The engine that ran it; 0 if several have.
    pub(super) revision: u32,
    /// The values now, as the file, its schedule and the edits state them.
    pub(super) stated: World,
    pub(super) switches: Switches,
    /// `stated`, overruled by the switches.
    pub(super) world: World,
    pub(super) state: State,
    pub(super) history: History,
}

impl Run {
    /// The world at tick 0.
    ///
    /// # Errors
    /// If the world is one for `hexarium breed`, or too large for memory.
    pub fn new(world: World) -> Result<Self> {
        if world.breed.is_some() {
            return Err(Error::input("this world is bred by generations, not run by ticks; use `hexarium breed`"));
        }
        let state = State::found(&world)?;
        Ok(Self {
            origin: world.clone(),
            journal: Vec::new(),
            revision: ENGINE_REVISION,
            stated: world.clone(),
            switches: Switches::default(),
            world,
            history: History::new(&state.census),
            state,
        })
    }

    /// Reinitialize: a new population from `file`, with the next seed. Switches that were set still win.
    pub(crate) fn reinitialize(&self, file: &World) -> Result<Self> {
        self.restart(file, (self.seed() + 1) % (MAX_SEED + 1))
    }

    /// Reinitialize with a chosen seed.
    pub(crate) fn restart(&self, file: &World, seed: u64) -> Result<Self> {
        let mut run = Self::new(self.switches.stated_in(file)?.with_seed(seed))?;
        for edit in self.switches.edits() {
            run.apply(edit)?;
        }
        Ok(run)
    }

    /// Runs one tick, after any change that is scheduled for it.
    pub fn step(&mut self) {
        if self.stated.schedule().first().is_some_and(|change| change.at <= self.state.tick) {
            // Every edit checks the pending schedule, so this cannot fail.
            let stated = self.stated.at_tick(self.state.tick).unwrap_or_else(|_| self.stated.scheduled(Vec::new()));
            self.adopt(stated);
        }
        self.state.step();
        self.history.record(self.state.tick, &self.state.census);
        if self.revision != ENGINE_REVISION {
            self.revision = 0;
        }
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The seed that the coming ticks draw on.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The values now, with the changes that are still to come.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world as it was at tick 0.
    pub(crate) fn origin(&self) -> &World {
        &self.origin
    }

    pub(crate) fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// Whether this release's engine ran every tick, so that a replay must give the same state.
    pub(crate) fn is_replayable(&self) -> bool {
        self.revision == ENGINE_REVISION
    }

    pub(crate) fn census(&self) -> &Census {
        &self.state.census
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn stages(&self) -> &[Stage] {
        self.history.stages()
    }

    /// Whether everybody is dead or has stopped for good. Those who pay for nothing cannot starve.
    pub(crate) fn has_starved(&self) -> bool {
        let pays = |species: &crate::config::Species| {
            species.move_cost.min(species.turn_cost).min(species.rest_cost).min(species.bump_cost) < 0
        };
        let mut living =
            self.world.species().iter().zip(&self.census().species).filter(|(_, figures)| figures.population > 0);
        self.state.quiet_ticks >= STARVED_AFTER && living.all(|(species, _)| pays(species))
    }

    /// Roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> u64 {
        let history = self.history.points().len()
            * (size_of::<super::Point>() + self.state.herds.len() * size_of::<super::Tally>());
        self.state.bytes() + history as u64
    }

    pub(crate) fn record_events(&mut self, wanted: bool) {
        self.state.events = wanted.then(Vec::new);
    }

    /// What happened in the last tick, and by hand since.
    pub(crate) fn events(&self) -> &[Event] {
        self.state.events.as_deref().unwrap_or_default()
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("seed", &self.seed())
            .field("tick", &self.tick())
            .field("census", self.census())
            .finish_non_exhaustive()
    }
}
