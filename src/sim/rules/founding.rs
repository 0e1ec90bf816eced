//! Founding: the world at tick 0. What the file does not put down starts on uniformly random empty cells.

use super::regrowth::grow_in_zones;
use crate::brain::{Luck, TraitTable};
use crate::config::{Place, Thing, World};
use crate::error::Result;
use crate::hex::Heading;
use crate::sim::luck::Phase;
use crate::sim::store::{BrainState, LivingSpecies, Newborn, State};

pub fn found(origin: &World) -> Result<State> {
    let founders: Vec<u32> = (0..origin.species().len()).map(|species| origin.founders(species)).collect();
    let mut world = State::empty(origin, &founders)?;
    let luck = &mut world.luck(Phase::Founding, 0);

    let (mut empty, mut plants, mut blocks) =
        (origin.lattice().area() as u32, origin.plants.count, origin.blocks.count);
    for place in origin.by_hand() {
        match place.thing {
            Thing::Critter(species) => world.add_founder(founder(&world, species.into(), &place, luck)),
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
            world.add_founder(founder(&world, species, &Place::plain(Thing::Critter(species as u8), at), luck));
        }
    }
    world.recount();
    grow_in_zones(&mut world, luck, |_| 1.0);
    Ok(world)
}

/// It has full strength and a random heading, unless its place says otherwise.
pub fn founder(world: &State, species: usize, place: &Place, luck: &mut Luck) -> Newborn {
    Newborn {
        species,
        at: place.at,
        heading: place.heading.unwrap_or_else(|| any_heading(luck)),
        strength: place.strength.unwrap_or(world.species[species].strength),
        parent: None,
        brain: match &place.genome {
            Some(genome) => BrainState::Genome(genome.clone()),
            None => founders_brain(&world.species[species], world.population(species), luck),
        },
        own_values: world.species[species].founders_values(),
        inheritance: None,
    }
}

/// What the `nth` founder of a species decides with.
pub fn founders_brain(species: &LivingSpecies, nth: usize, luck: &mut Luck) -> BrainState {
    match &species.brain_with_memory {
        Some(brain) => {
            let mut memory = vec![0.0; brain.memory()];
            brain.wake(&mut memory, luck);
            BrainState::Memory(memory.into())
        }
        None if !species.has_genome() => BrainState::None,
        None if species.perfect_genomes => BrainState::Genome(species.anatomy.perfect(species.bits_per_trait)),
        None if species.genomes.is_empty() => BrainState::Genome(TraitTable::random(species.genome_shape, luck)),
        None => BrainState::Genome(species.genomes[nth % species.genomes.len()].clone()),
    }
}

pub fn any_heading(luck: &mut Luck) -> Heading {
    Heading::new(luck.index(6))
}
