//! Dispersal without a search at each mating: the cells within reach of a cell stay the same until a wall changes.

use std::ops::Range;

use crate::sim::rules::dispersal::{Mating, critters_near};
use crate::sim::store::{PackedThing, Slots, State, Walker};

/// Past this many grid indices in all, further walks are not kept.
const MOST_KEPT: usize = 1 << 21;
/// In a larger world too few matings would find their walk kept.
const LARGEST_GRID: usize = 1 << 17;

/// The walks of one species.
#[derive(Default)]
pub struct KeptWalks {
    /// By grid index: its part of `reached`, which is empty until it has been walked from.
    walks: Vec<Range<u32>>,
    reached: Vec<u32>,
    /// Room for the critters' cells of the longest walk.
    found: Vec<u32>,
}

impl Clone for KeptWalks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl KeptWalks {
    pub fn critters_near(&mut self, world: &State, mating: &Mating, walker: &mut Walker) -> Slots {
        let &Mating { species, at: cell, dispersal, .. } = mating;
        let (grid, from) = (&world.grid, world.grid.index(cell));
        if self.walks.get(from).is_none_or(Range::is_empty) {
            if grid.things.len() > LARGEST_GRID || self.reached.len() > MOST_KEPT {
                return critters_near(world, mating, walker);
            }
            let (cells, start) = (walker.within(world, cell, dispersal), self.reached.len());
            self.reached.extend(cells.iter().map(|&cell| grid.index(cell) as u32));
            self.found.resize(self.found.len().max(cells.len()), 0);
            self.walks.resize(grid.things.len(), 0..0);
            self.walks[from] = start as u32..self.reached.len() as u32;
        }
        let (Range { start, end }, marked) = (self.walks[from].clone(), PackedThing::critter(species, true).0);
        let (found, mut count) = (&mut self.found[..], 0);
        // Each cell is written, and kept only if it holds such a critter: there is no branch on any one of them.
        for &index in &self.reached[start as usize..end as usize] {
            found[count] = index;
            count += usize::from(grid.things[index as usize].0 | 1 == marked);
        }
        found[..count].iter().map(|&index| grid.occupants[index as usize]).collect()
    }
}
