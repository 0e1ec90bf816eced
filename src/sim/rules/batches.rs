//! Removing, adding and changing many critters at once, between ticks. A batch with any fault changes nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::dying::kill;
use super::founding::founder;
use crate::brain::{Luck, TraitTable};
use crate::config::{Attributes, Genotype, Place, StepKind, Thing, plain};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::event::Cause;
use crate::sim::store::{CritterRef, Heritage, LivingSpecies, State};

/// It is a death, so a fixed population is restocked in the next tick.
pub fn remove(world: &mut State, ids: &[u64], cause: Cause) -> Result<()> {
    let critters = find_all(world, ids)?;
    for species in 0..world.species.len() {
        let dead: Vec<_> = critters.iter().copied().filter(|critter| critter.species == species).collect();
        kill(world, species, &dead, cause, &mut Vec::new());
    }
    world.recount_critters();
    Ok(())
}

/// They are founders, with whatever `attributes` do not give them. Each takes an empty cell, or that of a plant.
pub fn add(world: &mut State, species: usize, cells: &[Cell], attributes: &Attributes, luck: &mut Luck) -> Result<()> {
    let mut taken = BTreeSet::new();
    let is_free = |cell: Cell| world.thing(cell) == Thing::Empty || world.thing(cell).food().is_some();
    if let Some(cell) = cells.iter().find(|&&cell| !is_free(cell) || !taken.insert(cell)) {
        return Err(Error::input(format!(
            "{cell} is not free: a critter needs an empty cell, or that of a plant, to itself"
        )));
    }
    let checked = check_all(attributes, cells.iter().map(|_| &world.species[species]))?;
    for (&at, given) in cells.iter().zip(checked) {
        let place = Place { genome: given.genome.clone(), ..Place::plain(Thing::Critter(species as u8), at) };
        let mut newcomer = founder(world, species, &place, world.population(species), luck);
        newcomer.heritage.iter_mut().for_each(|heritage| given.give_to(heritage));
        let own = newcomer.heritage.as_ref();
        let values = world.species_with(species, own, at).values_of(own.map(|own| &own.values));
        newcomer.strength = given.strength.unwrap_or(values.strength).min(values.cap());
        world.give_birth(newcomer);
    }
    world.recount();
    Ok(())
}

pub fn update(world: &mut State, ids: &[u64], attributes: &Attributes) -> Result<()> {
    let critters = find_all(world, ids)?;
    let checked = check_all(attributes, critters.iter().map(|critter| &world.species[critter.species]))?;
    for (critter, given) in critters.into_iter().zip(checked) {
        given.genome.iter().for_each(|genome| world.set_genome(critter, genome));
        given.strength.into_iter().for_each(|strength| world.set_strength(critter, strength));
        world.change_heritage(critter, |heritage| given.give_to(heritage));
    }
    world.recount_critters();
    Ok(())
}

pub fn find_all(world: &State, ids: &[u64]) -> Result<Vec<CritterRef>> {
    let (mut places, mut found) = (FxHashMap::default(), vec![None; ids.len()]);
    if let Some((_, id)) = ids.iter().enumerate().find(|&(place, &id)| places.insert(id, place).is_some()) {
        return Err(Error::input(format!("critter {id} is named twice")));
    }
    for species in 0..world.species.len() {
        for (slot, pedigree) in world.pedigrees(species).iter().enumerate() {
            places.get(&pedigree.id).into_iter().for_each(|&place| found[place] = Some(CritterRef { species, slot }));
        }
    }
    let alive = |(critter, id): (Option<CritterRef>, &u64)| {
        critter.ok_or_else(|| Error::input(format!("critter {id} is not alive")))
    };
    found.into_iter().zip(ids).map(alive).collect()
}

/// One critter's part of some [`Attributes`], checked against its species.
#[derive(Default)]
struct Given {
    strength: Option<i32>,
    genome: Option<TraitTable>,
    genes: Vec<(usize, Genotype)>,
    /// By place in `EVOLVABLE`.
    values: Vec<(usize, f64)>,
}

impl Given {
    fn give_to(&self, heritage: &mut Heritage) {
        heritage.set_genes(&self.genes);
        self.values.iter().for_each(|&(place, value)| heritage.values.0[place] = value);
    }
}

fn check_all<'a>(
    attributes: &Attributes,
    species: impl ExactSizeIterator<Item = &'a LivingSpecies>,
) -> Result<Vec<Given>> {
    let count = species.len();
    if let Some((name, length)) = attributes.lengths().find(|&(_, length)| length > 1 && length != count) {
        return Err(Error::input(format!(
            "{name} has {length} items, but there are {count} critters; give one for all, or one for each"
        )));
    }
    species.enumerate().map(|(nth, species)| check(attributes, nth, species).map_err(Error::input)).collect()
}

fn check(attributes: &Attributes, nth: usize, species: &LivingSpecies) -> Result<Given, String> {
    fn item<T>(list: &[T], nth: usize) -> Option<&T> {
        list.get(nth).or(list.first())
    }
    let genome =
        item(&attributes.genome, nth).map(|genome| species.fit(genome).map_err(|why| format!("a genome {why}")));
    let strength = item(&attributes.strength, nth).map(|&strength| i32::try_from(strength).unwrap_or(i32::MAX));
    let mut given = Given { strength, genome: genome.transpose()?, ..Given::default() };
    for (name, genotype) in attributes.genes.iter().filter_map(|(name, list)| Some((name, item(list, nth)?))) {
        let gene = species.genes.iter().find(|(_, gene)| plain(&gene.name) == plain(name));
        let (place, gene) = gene.ok_or_else(|| format!("a {} has no gene named {name}", species.name))?;
        given.genes.push((*place, gene.parse(genotype)?));
    }
    for (key, &value) in attributes.values.iter().filter_map(|(key, list)| Some((key, item(list, nth)?))) {
        let own = species.evolving().zip(&species.own_values).find(|((_, own), _)| own.key == key);
        let ((_, evolvable), own) = own.ok_or_else(|| {
            format!(
                "a {} has no {key} of its own; name it in evolves or inherits, or set it for the whole species",
                species.name
            )
        })?;
        if !own.range.contains(&value) || evolvable.step == StepKind::One && value.fract() != 0.0 {
            let kind = if evolvable.step == StepKind::One { "a whole number" } else { "a number" };
            return Err(format!(
                "{key} is {value}, but must be {kind} from {} to {}",
                own.range.start(),
                own.range.end()
            ));
        }
        given.values.push((own.place, value));
    }
    Ok(given)
}
