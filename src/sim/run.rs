//! A run: its origin, its journal, and the state they lead to.

use super::event::Event;
use super::fast::Shortcuts;
use super::order::Order;
use super::record::history::{History, Stage};
use super::rules::{founding, painting};
use super::store::{Census, Figures, State};
use super::tick::tick;
use crate::config::{Applied, Author, Edit, Entry, LiveValues, MAX_SEED, Species, Thing, World};
use crate::error::{Error, Result};
use crate::hex::Cell;

/// The rules that a save was made by. A world and a seed give the same run in every release, so this changes only
/// if a wrong result is corrected.
pub(crate) const ENGINE_REVISION: u32 = 1;

/// With no meal, birth or change of strength for this long, a population that is too weak to act has starved.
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
    pub(super) values: LiveValues,
    pub(super) state: State,
    pub(super) history: History,
    pub(super) order: Order,
    pub(super) shortcuts: Shortcuts,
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
        let state = founding::found(&world)?;
        let (values, history) = (LiveValues::new(&world), History::new(&state.census));
        Ok(Self::assemble(world, values, state, history))
    }

    /// A run with an empty journal.
    pub(super) fn assemble(origin: World, values: LiveValues, mut state: State, history: History) -> Self {
        let shortcuts = Shortcuts::new(&mut state, values.world());
        let (journal, order) = (Vec::new(), Order::default());
        Self { origin, journal, revision: ENGINE_REVISION, values, state, history, order, shortcuts }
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
        while let Some(edit) = self.values.take_due(self.state.tick) {
            // Every edit checks the pending schedule, so this cannot fail.
            let _ = self.perform(&edit, Author::Schedule);
        }
        let Self { state, order, shortcuts, .. } = self;
        let activity = state.census.activity();
        match state.threads() {
            1 => tick(state, order, shortcuts),
            // Entering the pool once spares each phase a hand-over between threads.
            _ => rayon::scope(|_| tick(state, order, shortcuts)),
        }
        state.quiet_ticks = if state.census.activity() == activity { state.quiet_ticks + 1 } else { 0 };
        self.history.record(state.tick, &state.census);
        if self.revision != ENGINE_REVISION {
            self.revision = 0;
        }
    }

    /// Makes a user's edit, and enters it in the journal. One that fails changes nothing.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Applied> {
        let applied = self.perform(&edit, Author::User)?;
        self.journal.push(Entry { tick: self.tick(), edit });
        Ok(applied)
    }

    /// [`Self::apply`], where nobody is to be told what waits.
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<()> {
        self.apply(edit).map(drop)
    }

    /// Replays the entries of `journal` that are due now. It must begin with this run's own journal;
    /// call this before each step, and after the last.
    pub(crate) fn follow(&mut self, journal: &[Entry]) -> Result<()> {
        while let Some(entry) = journal.get(self.journal.len()).filter(|entry| entry.tick <= self.tick()) {
            self.edit(entry.edit.clone())?;
        }
        Ok(())
    }

    fn perform(&mut self, edit: &Edit, author: Author) -> Result<Applied> {
        let (values, applied) = self.values.edited(edit, author)?;
        match edit {
            Edit::Set(_) | Edit::Props(_) | Edit::Switch(..) | Edit::Reseed(_) => self.adopt(values)?,
            Edit::Paint { cells, brush } => self.paint_stroke(cells, *brush)?,
            &Edit::Drag { from, to } => {
                painting::drag(&mut self.state, from, to)?;
                self.history.mark(self.tick(), "moved a critter".into());
            }
            Edit::Genome { id, genome } => {
                painting::edit_genome(&mut self.state, *id, &genome.table())?;
                self.history.mark(self.tick(), format!("edited genome {id}"));
            }
            Edit::Draft(_) => {}
        }
        self.shortcuts.prepare(&mut self.state, self.values.world());
        self.history.resume(&self.state.census);
        Ok(applied)
    }

    /// Takes on new values, and marks in the history those that differ.
    fn adopt(&mut self, values: LiveValues) -> Result<()> {
        self.state.adopt(values.world())?;
        for change in self.world().changes_in_words(values.world()) {
            self.history.mark(self.state.tick, change);
        }
        self.values = values;
        Ok(())
    }

    fn paint_stroke(&mut self, cells: &[Cell], brush: Thing) -> Result<()> {
        let world = self.values.world();
        if let Some(outside) = cells.iter().find(|&&cell| !world.lattice().contains(cell)) {
            return Err(Error::input(format!("{outside} is outside the world")));
        } else if !Thing::all(world.blocks.colours, world.species()).any(|thing| thing == brush) {
            return Err(Error::input("this world has no such species or colour of block"));
        }
        painting::paint(&mut self.state, cells, brush, self.journal.len());
        let what = match brush {
            Thing::Empty => "erased".into(),
            Thing::Plant => "painted plants".into(),
            Thing::Wall => "painted walls".into(),
            Thing::Block(_) => "painted blocks".into(),
            Thing::Critter(species) => format!("painted {}", world.species()[usize::from(species)].name),
        };
        self.history.mark(self.tick(), what);
        Ok(())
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
        self.state.bytes() + self.history.bytes()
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
