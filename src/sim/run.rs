//! A run: its origin, its journal, and the state they lead to.

use std::sync::Arc;

use super::descent::families::Families;
use super::descent::genealogy::{self, Genealogy};
use super::event::Event;
use super::fast::Shortcuts;
use super::notes::Notes;
use super::order::TurnOrder;
use super::record::history::{History, Stage};
use super::rules::families::deal_families;
use super::rules::founding;
use super::store::{Census, Figures, Scratch, State, Walker, has_room, with_helpers_awake};
use super::tick::tick;
use crate::config::{Edit, Entry, LiveValues, MAX_SEED, Population, Species, World};
use crate::error::{Error, Result};

/// The rules that a save was made by. A world and a seed give the same run in every release, so this changes only
/// if a wrong result is corrected.
pub(crate) const ENGINE_REVISION: u32 = 1;

/// With no meal, birth or change of strength for this long, a population that is too weak to act has starved.
const STARVED_AFTER: u64 = 100;

/// From this many critters, threads that are already awake save more than they cost.
const AWAKE_FROM: usize = 5_000;

/// A world, alive. A clone goes on exactly as the original does.
///
/// Large worlds use the current [rayon] thread pool, with the same result on any number of threads.
#[derive(Clone)]
pub struct Run {
    pub(super) origin: World,
    pub(super) journal: Vec<Entry>,
    /// The engine that ran it; 0 if several have.
    pub(super) revision: u32,
    pub(super) values: LiveValues,
    pub(super) state: State,
    pub(super) history: History,
    pub(super) order: Scratch<TurnOrder>,
    pub(super) shortcuts: Shortcuts,
    pub(super) walker: Scratch<Walker>,
    pub(super) families: Option<Box<Families>>,
    /// One for each species with genomes, if they are kept.
    pub(super) genealogies: Vec<Genealogy>,
    pub(super) notes: Notes,
    /// The name of the program's rule that is making edits now, and of the last one in the journal.
    pub(super) acting_rule: Option<Arc<str>>,
    pub(super) latest_rule: Option<Arc<str>>,
}

impl Run {
    /// The world at tick 0.
    ///
    /// # Errors
    /// If the world is one for `hexarium breed`, is too large for memory, or names `own_operators` that are not supplied.
    pub fn new(world: World) -> Result<Self> {
        if world.breed.is_some() {
            return Err(Error::input("this world is bred by generations, not run by ticks; use `hexarium breed`"));
        }
        let mut state = founding::found(&world)?;
        let members = deal_families(&mut state, &world)?;
        let (values, history) = (LiveValues::new(&world), History::new(&state));
        let mut run = Self::assemble(world, values, state, history);
        if !members.is_empty() {
            let named = run.origin.families().iter().zip(members);
            let named = named.map(|(family, members)| (&*family.name, family.species, members));
            run.start_families(Families::new(&run.state, named))?;
        }
        Ok(run)
    }

    /// Has the events made that families and genealogies follow.
    pub(super) fn listen_for_descent(&mut self) -> Result<()> {
        if self.state.species.iter().any(|species| species.has_genome() && species.operators.crossover.is_some()) {
            return Err(Error::input(
                "descent cannot be followed through a program's own crossover, which does not tell which parent gave \
                 which bit",
            ));
        }
        self.state.listening.for_families = true;
        Ok(())
    }

    pub(super) fn start_families(&mut self, families: Families) -> Result<()> {
        self.listen_for_descent()?;
        if self.history.points().last().is_some_and(|point| point.shares.is_none()) {
            self.history.note_shares(&families);
        }
        self.families = Some(Box::new(families));
        Ok(())
    }

    /// Shows the events from `first` on to those who follow descent, and keeps them only if they were asked for.
    /// Founders among them join the family `joining`.
    #[inline]
    pub(super) fn follow_descent(&mut self, first: usize, joining: Option<&str>) {
        let state = &mut self.state;
        if !state.listening.to_lives() {
            return;
        }
        self.notes.follow(&state.events[first..]);
        self.families.iter_mut().for_each(|families| families.follow(&state.events[first..], state.tick, joining));
        if !self.genealogies.is_empty() && genealogy::check_size(state).is_err() {
            self.genealogies.clear();
        }
        self.genealogies.iter_mut().for_each(|genealogy| genealogy.follow(&state.events[first..], state));
        if !(state.listening.to_all || state.listening.to_descent) {
            state.events.retain(|event| matches!(event, Event::Turn { .. }));
        }
    }

    /// A run with an empty journal.
    pub(super) fn assemble(origin: World, values: LiveValues, mut state: State, history: History) -> Self {
        let shortcuts = Shortcuts::new(&mut state, values.world());
        Self {
            origin,
            journal: Vec::new(),
            revision: ENGINE_REVISION,
            values,
            state,
            history,
            order: Scratch::default(),
            shortcuts,
            walker: Scratch::default(),
            families: None,
            genealogies: Vec::new(),
            notes: Notes::default(),
            acting_rule: None,
            latest_rule: None,
        }
    }

    /// Reinitialize: a new population from `file`, with the next seed. Switches that were set still win.
    pub(crate) fn reinitialize(&self, file: &World) -> Result<Self> {
        self.restart(file, (self.seed() + 1) % (MAX_SEED + 1))
    }

    /// Reinitialize with a chosen seed.
    pub(crate) fn restart(&self, file: &World, seed: u64) -> Result<Self> {
        let switches = self.values.switches();
        let mut run = Self::new(file.with_switches(switches)?.with_seed(seed))?;
        for (switch, on) in switches.set() {
            run.edit(Edit::Switch(switch, on))?;
        }
        Ok(run)
    }

    /// Runs one tick, after any change that is scheduled for it.
    pub fn step(&mut self) {
        self.state.events.clear();
        while let Some(change) = self.values.take_due(self.state.tick) {
            self.perform_scheduled(&change);
        }
        let Self { state, order, shortcuts, walker, .. } = self;
        let (activity, first_event) = (state.census.activity(), state.events.len());
        match state.threads() {
            1 => tick(state, order, shortcuts, walker),
            // Entering the pool once spares each phase a hand-over between threads.
            _ => rayon::scope(|_| tick(state, order, shortcuts, walker)),
        }
        state.quiet_ticks = if state.census.activity() == activity { state.quiet_ticks + 1 } else { 0 };
        self.history.record(state);
        self.follow_descent(first_event, None);
        self.families.iter().for_each(|families| self.history.note_shares(families));
        if self.revision != ENGINE_REVISION {
            self.revision = 0;
        }
    }

    /// Lets `steps` run many ticks in a row. In a world of middle size, whose ticks are too short to wake threads for
    /// each, it keeps them awake meanwhile. It is for a program that has rayon's pool to itself.
    pub(crate) fn with_all_threads(&mut self, steps: impl FnOnce(&mut Self) + Send) {
        let usual = self.state.threaded_from;
        let is_middling = (AWAKE_FROM..usual).contains(&(self.census().total().population as usize));
        let helpers = (self.state.bands.count() / 2).min(rayon::current_num_threads()).saturating_sub(1);
        if !is_middling || helpers == 0 {
            return steps(self);
        }
        self.state.threaded_from = AWAKE_FROM;
        with_helpers_awake(helpers, || steps(self));
        self.state.threaded_from = usual;
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The seed that the coming ticks draw on.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The values now, with the changes that are still to come, as a world that another run could start from.
    pub fn world(&self) -> &World {
        self.values.world()
    }

    /// The world as it was at tick 0.
    pub fn origin(&self) -> &World {
        &self.origin
    }

    pub(crate) fn journal(&self) -> &[Entry] {
        &self.journal
    }

    /// Whether this release's engine ran every tick, so that a replay must give the same state.
    pub(crate) fn is_replayable(&self) -> bool {
        self.revision == ENGINE_REVISION
    }

    /// The figures now. Unlike a [`Summary`](crate::Summary) they cost nothing, so they can be read at every tick.
    pub fn census(&self) -> &Census {
        &self.state.census
    }

    /// The past, as the charts show it.
    pub fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn stages(&self) -> &[Stage] {
        self.history.stages()
    }

    /// Whether everybody is dead, or has stopped for want of strength. Those that idle at no cost have not starved.
    pub(crate) fn has_starved(&self) -> bool {
        let is_spent = |(species, figures): (&Species, &Figures)| {
            let dearest = species.move_cost.min(species.turn_cost).min(species.rest_cost).min(species.bump_cost);
            let is_weak =
                |mean: f64| mean < species.strength_to_survive() && figures.max_strength < dearest.unsigned_abs();
            figures.mean_strength().is_none_or(is_weak)
        };
        self.state.quiet_ticks >= STARVED_AFTER
            && self.world().species().iter().zip(&self.census().species).all(is_spent)
    }

    /// Roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> u64 {
        let descent =
            self.families.iter().map(|families| families.bytes()).chain(self.genealogies.iter().map(Genealogy::bytes));
        self.state.bytes() + self.history.bytes() + descent.sum::<u64>()
    }

    /// A clone, if there is memory for one.
    ///
    /// # Errors
    /// If there is not.
    pub fn try_clone(&self) -> Result<Self> {
        check_room(self.bytes() + self.bytes() / 4, "a copy of this run").map(|()| self.clone())
    }

    /// A population that grows moves to a place of twice the size, and failing to allocate that would end the program.
    ///
    /// # Errors
    /// If there might not be memory for another tick.
    pub fn check_room_to_grow(&self) -> Result<()> {
        let can_grow = self.world().species().iter().any(|species| species.population == Population::Open);
        let bytes = if can_grow { self.state.bytes() - 5 * self.world().lattice().area() as u64 } else { 0 };
        check_room(3 * bytes, "this growing population")
    }

    /// Whether [`Self::events`] is to tell of births, deaths, meals and edited genomes. Listening changes no result.
    pub fn record_events(&mut self, wanted: bool) {
        self.state.listening.to_all = wanted;
    }

    /// As [`Self::record_events`], but without the meals, which are most of the cost.
    pub fn record_descent(&mut self, wanted: bool) {
        self.state.listening.to_descent = wanted;
    }

    /// The ids of the critters whose turns [`Self::events`] is to tell of.
    pub fn watch(&mut self, ids: &[u64]) {
        self.state.watched = ids.into();
    }

    /// What happened in the last tick, and by hand since, in order: as much as was asked for.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// Empties [`Self::events`], so that it tells only of the edits that follow.
    pub fn clear_events(&mut self) {
        self.state.events.clear();
    }
}

fn check_room(bytes: u64, what: &str) -> Result<()> {
    // Asking for less would cost a small world more than it could tell.
    if bytes < 4 << 20 || has_room(bytes) {
        return Ok(());
    }
    Err(Error::out_of_memory(format!(
        "{what} needs about {} MiB more memory, which is more than there is; make the world smaller, or lower its counts",
        bytes >> 20
    )))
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
