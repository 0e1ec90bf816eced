//! Sight: in each direction, a critter sees whether the first thing beyond the cell it touches is food, or a hunter.

use super::bodies::can_eat;
use crate::brain::POSITIONS;
use crate::sim::store::{Neighbour, Surroundings, WorldView};

#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Nothing,
    Food,
    /// Only with `sees_hunters`. One that is both prey and hunter is seen as food.
    Hunter,
}

/// The line must be clear and lit: from the critter's own cell to that of what it sees.
#[inline]
pub fn look(world: &impl WorldView, around: &Surroundings) -> [Seen; POSITIONS] {
    let (viewer, species) = (around.critter, world.species(around.critter));
    let sight = usize::from(world.values(viewer).sight);
    if sight == 0 || world.is_dark(around.body.pose) {
        return [Seen::Nothing; POSITIONS];
    }
    let sees_hunters = species.feels_hunters && species.sees_hunters;
    std::array::from_fn(|position| {
        let line = world.line_from(viewer, position).take(1 + sight).take_while(|cell| !cell.is_dark);
        let Some((1.., cell)) = line.enumerate().find(|(_, cell)| cell.neighbour != Neighbour::Nothing) else {
            return Seen::Nothing;
        };
        if cell.neighbour == Neighbour::Plant {
            return Seen::Food;
        }
        match world.critter_at_index(cell.grid_index).filter(|&other| other != viewer) {
            Some(other) if can_eat(world, viewer, other) => Seen::Food,
            Some(other) if sees_hunters && can_eat(world, other, viewer) => Seen::Hunter,
            _ => Seen::Nothing,
        }
    })
}
