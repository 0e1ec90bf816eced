//! The states that species with wide genomes meet, by which the window puts their habits into words.

use std::sync::Arc;

use crate::brain::habits::StatesMet;
use crate::sim::Run;
use crate::study::explain::Critters;
use crate::window::platform::clock::TimeBudget;
use crate::window::platform::worker::now;

/// Fewer than the `genome` command takes, since a frame waits for them.
const STEPS_WATCHED: u64 = 40_000;
/// What was met is taken to hold for this many ticks.
const FRESH_TICKS: u64 = 500;

#[derive(Default)]
pub struct Encounters {
    /// By species; empty for those with classic genomes, or none.
    met: Vec<Arc<StatesMet>>,
    /// The revision of the journal, and the tick.
    taken_at: Option<(u64, u64)>,
    budget: TimeBudget,
}

impl Encounters {
    /// While the run moves, they may be older than they should be.
    pub fn of(&mut self, run: &Run, revision: u64, is_still: bool) -> Vec<Arc<StatesMet>> {
        let is_fresh =
            self.taken_at.is_some_and(|(old, tick)| old == revision && tick.abs_diff(run.tick()) < FRESH_TICKS);
        let began = now();
        if !is_fresh && (is_still || self.budget.allows(began)) {
            let met = run.world().species().iter().enumerate().map(|(number, species)| {
                let is_wide = species.has_genome() && !species.anatomy().is_classic();
                Arc::new(if is_wide {
                    Critters::all_of(number).states_met(run, STEPS_WATCHED)
                } else {
                    StatesMet::default()
                })
            });
            (self.met, self.taken_at) = (met.collect(), Some((revision, run.tick())));
            self.budget.spent(began, 0.05);
        }
        self.met.clone()
    }
}
