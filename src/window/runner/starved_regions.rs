//! Finding the regions whose critters have starved while others live on.

use crate::sim::Run;
use crate::window::platform::clock::TimeBudget;
use crate::window::platform::worker::now;

/// Fewer than this may be strays.
const FEWEST_CRITTERS: u32 = 5;

#[derive(Default)]
pub struct StarvedRegions {
    found: Vec<usize>,
    /// The revision of the journal, and the tick.
    found_at: Option<(u64, u64)>,
    budget: TimeBudget,
}

impl StarvedRegions {
    /// It takes a pass over all critters, so while the run moves they may be those of a moment ago.
    pub fn of(&mut self, run: &Run, revision: u64, is_still: bool) -> Vec<usize> {
        let (moment, began) = (Some((revision, run.tick())), now());
        if self.found_at != moment && (is_still || self.budget.allows(began)) {
            (self.found, self.found_at) = (find(run), moment);
            self.budget.spent(began, 0.01);
        }
        self.found.clone()
    }
}

/// The regions in which nobody can pay for every action.
pub fn find(run: &Run) -> Vec<usize> {
    // For each, how many live there, until one of them is found to be strong.
    let mut weak = vec![Some(0); run.world().regions().len()];
    if weak.is_empty() {
        return Vec::new();
    }
    for (region, critter) in run.critters().filter_map(|critter| Some((run.region_at(critter.at)?, critter))) {
        let species = &run.world().species()[critter.species];
        let dearest = species.move_cost.min(species.turn_cost).min(species.rest_cost).min(species.bump_cost);
        weak[region] = weak[region].filter(|_| critter.strength < dearest.unsigned_abs()).map(|count| count + 1);
    }
    (0..weak.len()).filter(|&region| weak[region] >= Some(FEWEST_CRITTERS)).collect()
}
