//! Founding: the world at tick 0. What the file does not put down starts on uniformly random empty cells.

use std::collections::BTreeSet;

use super::heritage::{deal_genes_and_sexes, founders_heritage};
use super::inheriting::Inherited;
use super::regrowth::grow_in_zones;
use crate::brain::{Luck, TraitTable};
use crate::config::{Place, Thing, World};
use crate::error::Result;
use crate::hex::{Cell, Heading};
use crate::sim::luck::Phase;
use crate::sim::store::{BrainState, CritterRef, LivingSpecies, Newborn, State, WorldView};

pub fn found(origin: &World) -> Result<State> {
    let founders: Vec<u32> = (0..origin.species().len()).map(|species| origin.founders(species)).collect();
    let mut world = State::empty(origin, &founders)?;
    let luck = &mut world.luck(Phase::Founding, 0);

    let (mut empty, mut plants, mut blocks) =
        (origin.lattice().area() as u32, origin.plants.count, origin.blocks.count);
    for place in origin.by_hand() {
        match place.thing {
            Thing::Critter(species) => {
                world.add_founder(founder(&world, species.into(), &place, world.population(species.into()), luck))
            }
            thing => world.put(place.at, thing),
        }
        plants = plants.saturating_sub((place.thing == Thing::Plant).into());
        blocks = blocks.saturating_sub(place.thing.block_colour().is_some().into());
        empty -= 1;
    }

    let critters = (0..)
        .zip(founders)
        .map(|(species, count)| (Thing::Critter(species), count - world.population(species.into()) as u32));
    let colours = u32::from(origin.blocks.colours);
    let blocks = (0..colours).map(|colour| (Thing::Block(colour as u8), (blocks + colours - 1 - colour) / colours));
    for (thing, count) in
        critters.chain(blocks).chain([(Thing::Plant, if origin.has_zones() { 0 } else { plants })]).collect::<Vec<_>>()
    {
        world.scatter(thing, count, empty, luck);
        empty -= count;
    }

    // Scattered founders get their ids in reading order.
    for at in origin.lattice().cells() {
        if let Some(species) = world.reserved_for(at) {
            let place = Place::plain(Thing::Critter(species as u8), at);
            world.add_founder(founder(&world, species, &place, world.population(species), luck));
        }
    }
    deal_heritage(&mut world, origin);
    world.recount();
    grow_in_zones(&mut world, luck, |_| 1.0);
    Ok(world)
}

/// Founders get their genes and sexes in the stated shares, unless their `genomes` or their places give them some.
fn deal_heritage(world: &mut State, origin: &World) {
    let luck = &mut world.luck(Phase::Founding, 2);
    let placed = origin.by_hand().filter(|place| !place.genes.is_empty() || place.sex.is_some());
    let placed: BTreeSet<Cell> = placed.map(|place| place.at).collect();
    for (number, species) in world.species.clone().iter().enumerate().filter(|(_, species)| species.has_heritage()) {
        if species.perfect_genomes || species.genomes.iter().all(|specimen| specimen.genes.is_empty()) {
            let is_free = |&founder: &CritterRef| !placed.contains(&world.body(founder).pose.cell());
            let founders: Vec<_> = world.critters(number).filter(is_free).collect();
            deal_genes_and_sexes(world, number, &founders, luck);
        }
    }
}

/// The `nth` founder of a species has full strength and a random heading, unless its place says otherwise.
pub fn founder(world: &State, number: usize, place: &Place, nth: usize, luck: &mut Luck) -> Newborn {
    let species = &world.species[number];
    let heading = place.heading.unwrap_or_else(|| any_heading(luck));
    let specimen = (place.genome.is_none() && !species.perfect_genomes && !species.genomes.is_empty())
        .then(|| &species.genomes[nth % species.genomes.len()]);
    let brain = match place.genome.as_ref().or(specimen.map(|specimen| &specimen.genome)) {
        Some(genome) => BrainState::Genome(genome.clone()),
        None => new_brain(species, luck),
    };
    let mut heritage = founders_heritage(species, luck);
    if let Some(heritage) = &mut heritage {
        specimen.into_iter().for_each(|specimen| heritage.take_from(specimen, species));
        heritage.set_genes(&place.genes);
        heritage.sex = place.sex.or(heritage.sex);
    }
    let values =
        world.species_with(number, heritage.as_ref(), place.at).values_of(heritage.as_ref().map(|own| &own.values));
    let strength = place.strength.unwrap_or(values.strength).min(values.cap());
    Newborn { species: number, at: place.at, heading, strength, parents: [0; 2], brain, heritage, inheritance: None }
}

/// An offspring that has yet to be given its cell, its heading and its strength.
pub fn newborn(world: &State, species: usize, parents: [u64; 2], inherited: Inherited, luck: &mut Luck) -> Newborn {
    let brain = inherited.genome.map_or_else(|| new_brain(&world.species[species], luck), BrainState::Genome);
    let (heritage, inheritance) = (inherited.heritage.map(|own| *own), inherited.inheritance.map(|own| *own));
    Newborn {
        species,
        at: Cell::new(0, 0),
        heading: Heading::default(),
        strength: 0,
        parents,
        brain,
        heritage,
        inheritance,
    }
}

/// What a critter that is given no genome decides with.
fn new_brain(species: &LivingSpecies, luck: &mut Luck) -> BrainState {
    match &species.brain_with_memory {
        Some(brain) => {
            let mut memory = vec![0.0; brain.memory()];
            brain.wake(&mut memory, luck);
            BrainState::Memory(memory.into())
        }
        None if !species.has_genome() => BrainState::None,
        None if species.perfect_genomes => BrainState::Genome(species.anatomy.perfect(species.bits_per_trait)),
        None => BrainState::Genome(TraitTable::random(species.genome_shape, luck)),
    }
}

pub fn any_heading(luck: &mut Luck) -> Heading {
    Heading::new(luck.index(6))
}
