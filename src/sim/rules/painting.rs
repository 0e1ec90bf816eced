//! Changing the world by hand or by its schedule, between ticks: painting, dragging, and editing a genome.

use super::founding::founder;
use crate::brain::{Luck, TraitTable};
use crate::config::{Genotype, Introduction, Place, Thing};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::store::{State, Walker, WorldView};

/// Painting `Empty` erases; no other brush paints over a critter. A painted critter is a founder, with the genotypes `genes`.
pub fn paint(world: &mut State, cells: &[Cell], brush: Thing, genes: &[(usize, Genotype)], luck: &mut Luck) {
    for &at in cells {
        match (world.critter_at(at), brush) {
            (Some(critter), Thing::Empty) => world.erase(critter),
            (Some(_), _) => {}
            (None, Thing::Critter(species)) => {
                let (species, place) = (species.into(), Place { genes: genes.into(), ..Place::plain(brush, at) });
                world.give_birth(founder(world, species, &place, world.population(species), luck));
            }
            (None, _) => world.put(at, brush),
        }
    }
    world.recount();
}

/// Paints founders that are made from specimens.
pub fn introduce(world: &mut State, newcomers: &Introduction, luck: &mut Luck) -> Result<()> {
    let (all_species, number) = (world.species.clone(), usize::from(newcomers.species));
    let adopted = newcomers.specimens.iter().map(|specimen| all_species[number].adopt(specimen));
    let adopted: Vec<_> =
        adopted.collect::<Result<_, _>>().map_err(|why| Error::input(format!("that genome {why}")))?;
    for (&at, specimen) in newcomers.cells.iter().zip(adopted.iter().cycle()) {
        if world.critter_at(at).is_none() {
            let place =
                Place { genome: Some(specimen.genome.clone()), ..Place::plain(Thing::Critter(newcomers.species), at) };
            let mut newcomer = founder(world, number, &place, 0, luck);
            newcomer.heritage.iter_mut().for_each(|heritage| heritage.take_from(specimen, &all_species[number]));
            newcomer.strength = world.species_with(number, newcomer.heritage.as_ref(), at).strength;
            world.give_birth(newcomer);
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
    paint(world, cells, Thing::Wall, &[], luck);
}

/// Gives all the living of a species its stated value of a key that each has for itself.
pub fn give_value(world: &mut State, species: usize, key: &str) {
    let Some(values) = world.species.get(species) else { return };
    let Some((place, _)) = values.evolving().find(|(_, value)| value.key == key) else { return };
    let stated = values.values_of(None).evolvable()[place];
    world.critters(species).for_each(|critter| world.change_heritage(critter, |own| own.values.0[place] = stated));
    world.recount_critters();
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
