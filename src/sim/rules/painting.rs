//! Changing the world by hand, between ticks: painting, dragging, and editing a genome.

use super::founding::founder;
use crate::brain::TraitTable;
use crate::config::{Place, Thing};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::luck::Phase;
use crate::sim::store::{State, View};

/// Painting `Empty` erases; no other brush paints over a critter. A painted critter is a founder.
/// `stroke` tells the luck of this stroke from that of others at the same tick.
pub fn paint(world: &mut State, cells: &[Cell], brush: Thing, stroke: usize) {
    let luck = &mut world.luck(Phase::Painting, stroke);
    for &at in cells {
        match (world.critter_at(at), brush) {
            (Some(critter), Thing::Empty) => world.erase(critter),
            (Some(_), _) => {}
            (None, Thing::Critter(species)) => {
                world.give_birth(founder(world, species.into(), &Place::plain(brush, at), luck))
            }
            (None, _) => world.put(at, brush),
        }
    }
    world.recount();
}

pub fn drag(world: &mut State, from: Cell, to: Cell) -> Result<()> {
    let critter = world.critter_at(from).ok_or_else(|| Error::input(format!("there is no critter at {from}")))?;
    if world.thing(to) != Thing::Empty {
        return Err(Error::input(format!("a critter can only be put on an empty cell, and {to} is not one")));
    }
    world.relocate(critter, to);
    world.recount();
    Ok(())
}

pub fn edit_genome(world: &mut State, id: u64, genome: &TraitTable) -> Result<()> {
    let critter = world.find(id).ok_or_else(|| Error::input(format!("critter {id} is not alive")))?;
    world.species(critter).admits(genome.shape()).map_err(|why| Error::input(format!("that genome {why}")))?;
    world.set_genome(critter, genome);
    Ok(())
}
