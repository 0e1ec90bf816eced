//! Sight: in each direction, a critter sees whether the first thing beyond the cell it touches is food.

use super::bodies::can_eat;
use crate::brain::POSITIONS;
use crate::sim::store::{Neighbour, Surroundings, View};

/// The line must be clear and lit: from the critter's own cell to that of the food.
#[inline]
pub fn look(world: &impl View, around: &Surroundings) -> [bool; POSITIONS] {
    let sight = usize::from(world.values(around.critter).sight);
    if sight == 0 || world.is_dark(around.body.pose) {
        return [false; POSITIONS];
    }
    let is_prey = |grid_index| {
        world
            .critter_at_index(grid_index)
            .is_some_and(|other| other != around.critter && can_eat(world, around.critter, other))
    };
    std::array::from_fn(|position| {
        let line = world.line_from(around.critter, position).take(1 + sight).take_while(|cell| !cell.is_dark);
        let first = line.enumerate().find(|(_, cell)| cell.neighbour != Neighbour::Nothing);
        matches!(first, Some((1.., cell)) if cell.neighbour == Neighbour::Plant || is_prey(cell.grid_index))
    })
}
