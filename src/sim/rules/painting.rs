//! Changing the world by hand or by its schedule, between ticks: painting, dragging, and editing a genome.

use super::founding::founder;
use crate::brain::{Luck, TraitTable};
use crate::config::{EVOLVABLE, Introduction, Place, Specimen, Thing};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::store::{Newborn, State, View, Walker};

/// Painting `Empty` erases; no other brush paints over a critter. A painted critter is a founder.
pub fn paint(world: &mut State, cells: impl Iterator<Item = Cell>, brush: Thing, luck: &mut Luck) {
    for at in cells {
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

/// Paints founders whose genomes and own values are given.
pub fn introduce(world: &mut State, newcomers: &Introduction, luck: &mut Luck) -> Result<()> {
    let (number, thing) = (usize::from(newcomers.species), Thing::Critter(newcomers.species));
    let species = &world.species[number];
    let fit = |specimen: &Specimen| {
        let genome = species.fit(&specimen.genome).map_err(|why| Error::input(format!("that genome {why}")))?;
        Ok((genome, species.own_values_from(&specimen.values)))
    };
    let fitted = newcomers.specimens.iter().map(fit).collect::<Result<Vec<_>>>()?;
    for (&at, (genome, own_values)) in newcomers.cells.iter().zip(fitted.into_iter().cycle()) {
        if world.critter_at(at).is_none() {
            let place = Place { genome: Some(genome), ..Place::plain(thing, at) };
            world.give_birth(Newborn { own_values, ..founder(world, number, &place, luck) });
        }
    }
    world.recount();
    Ok(())
}

pub fn paint_region(world: &mut State, cells: impl Iterator<Item = Cell>, region: Option<u8>) {
    cells.for_each(|cell| world.put_in_region(cell, region));
    world.recount();
}

/// A wall must close, so a critter in its way is put on one of the nearest empty cells outside it: one that it can
/// walk to if there is any. If the world has none at all, it is erased. `is_wall` tells which cells are among `cells`.
pub fn build_wall(
    world: &mut State,
    cells: &[Cell],
    is_wall: impl Fn(Cell) -> bool,
    walker: &mut Walker,
    luck: &mut Luck,
) {
    for &at in cells {
        let Some(critter) = world.critter_at(at) else { continue };
        let is_free = |cell| (!is_wall(cell) && world.thing(cell) == Thing::Empty).then_some(cell);
        let free = luck.choose(&walker.nearest(world, at, 0, is_free));
        match free.or_else(|| luck.choose(&walker.nearest_over_walls(world, at, is_free))) {
            Some(to) => world.relocate(critter, to),
            None => world.erase(critter),
        }
    }
    paint(world, cells.iter().copied(), Thing::Wall, luck);
}

/// Gives all the living of a species its stated value of a key that each has for itself.
pub fn give_value(world: &mut State, species: usize, key: &str) {
    let place = EVOLVABLE.iter().position(|value| value.key == key);
    let Some((place, stated)) = place.zip(world.species.get(species).and_then(|one| one.founders_values())) else {
        return;
    };
    for critter in world.critters(species) {
        let mut own = world.own_values(critter).copied().unwrap_or(stated);
        own.0[place] = stated.0[place];
        world.set_own_values(critter, own);
    }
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
    let genome = world.species(critter).fit(genome).map_err(|why| Error::input(format!("that genome {why}")))?;
    world.set_genome(critter, &genome);
    Ok(())
}
