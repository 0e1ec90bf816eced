//! The state as bytes, for saves and for the hash. Numbers are little-endian.
//!
//! First come the counters, then the grid without its critters, then any zones and their meals, and then each species' critters in the order of their slots.

use std::io::{self, Read};

use bytemuck::{Pod, Zeroable};

use crate::brain::TraitTable;
use crate::config::{Genotype, Genotypes, MAX_FOODS, OwnValues, Sex, Thing, World};
use crate::error::{Error, Result};
use crate::sim::store::{Body, BrainState, Heritage, LivingSpecies, PackedThing, Pedigree, Pose, State};

const _: () = assert!(cfg!(target_endian = "little"), "saves are written as they lie in memory");

/// No honest counter comes near this, and below it none can overflow.
const MAX_COUNT: u64 = 1 << 56;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredHerd {
    population: u32,
    owed: u32,
    births: u64,
    deaths: u64,
    meals: u64,
}

/// Then come, as far as its species has them, the words of its genome, its load, its memory, its own values, its
/// sex, and for each gene its copies and those of its parents.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredCritter {
    pose: u32,
    strength: i32,
    mated: u64,
    id: u64,
    born: u64,
    parents: [u64; 2],
}

pub fn encode<E>(state: &State, put: &mut impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
    put(bytemuck::cast_slice(&[state.tick, state.next_id, state.quiet_ticks]))?;
    for (figures, &owed) in state.census.species.iter().zip(&state.owed) {
        let (population, births, deaths, meals) = (figures.population, figures.births, figures.deaths, figures.meals);
        put(bytemuck::bytes_of(&StoredHerd { population, owed, births, deaths, meals }))?;
    }
    for y in 0..state.grid.lattice.height {
        let terrain =
            state.grid.row(y).iter().map(|&thing| if thing.is_critter() { PackedThing::EMPTY } else { thing });
        put(bytemuck::cast_slice(&terrain.collect::<Vec<_>>()))?;
    }
    if let Some(zones) = &state.zones {
        let zone = |cell| zones.at(state.grid.index(cell)) as u8;
        put(&state.grid.lattice.cells().map(zone).collect::<Vec<_>>())?;
        zones.meals.iter().try_for_each(|meals| put(bytemuck::cast_slice(meals)))?;
    }
    for (herd, species) in state.herds.iter().zip(state.species.iter()) {
        let columns = herd.columns();
        for slot in 0..herd.len() {
            let (Body { pose, strength, mated }, Pedigree { id, born, parents }) =
                (columns.bodies[slot], columns.pedigrees[slot]);
            put(bytemuck::bytes_of(&StoredCritter { pose: pose.0, strength, mated, id, born, parents }))?;
            if let Some(genome) = columns.genome(slot, species.genome_shape) {
                put(bytemuck::cast_slice(genome.words))?;
            }
            if let Some(load) = columns.loads.get(slot) {
                put(&[load.get().map_or(0, |colour| colour + 1)])?;
            }
            if let Some(memory) = columns.memories.get(slot) {
                put(bytemuck::cast_slice(&memory.lock()))?;
            }
            if let Some(Heritage { values, sex, genes, parents_genes: [first, second] }) = columns.heritages.get(slot) {
                species.own_values.iter().try_for_each(|own| put(&values.0[own.place].to_le_bytes()))?;
                sex.iter().try_for_each(|&sex| put(&[sex as u8]))?;
                species
                    .genes
                    .iter()
                    .try_for_each(|&(gene, _)| put(&[genes, first, second].map(|all| all.0[gene].0)))?;
            }
        }
    }
    Ok(())
}

/// The counters with which a stored state begins.
pub struct StateHead {
    counters: [u64; 3],
    herds: Vec<StoredHerd>,
}

impl StateHead {
    pub fn read(input: &mut impl Read, species: usize) -> Result<Self> {
        let head = Self { counters: read(input)?, herds: (0..species).map(|_| read(input)).collect::<Result<_>>()? };
        let counts = head.herds.iter().flat_map(|herd| [herd.births, herd.deaths, herd.meals]);
        require(counts.chain(head.counters).all(|count| count < MAX_COUNT), "counting")?;
        Ok(head)
    }

    /// The bytes that follow, if the state is one of this world.
    pub fn length_of_rest(&self, world: &World) -> Option<u64> {
        let critters = |(species, herd): (&LivingSpecies, &StoredHerd)| {
            let genome = if species.has_genome() { 8 * species.genome_shape.words() } else { 0 };
            let memory = species.brain_with_memory.as_ref().map_or(0, |brain| 4 * brain.memory());
            u64::from(herd.population)
                * (size_of::<StoredCritter>()
                    + genome
                    + usize::from(species.can_carry())
                    + memory
                    + 8 * species.own_values.len()
                    + usize::from(species.sexes)
                    + 3 * species.genes.len()) as u64
        };
        let (cells, meals) = (world.lattice().area(), (1 + world.regions().len()) * (MAX_FOODS + self.herds.len()));
        Some(
            (cells + usize::from(world.has_zones()) * (cells + 8 * meals)) as u64
                + LivingSpecies::all(world).ok()?.iter().zip(&self.herds).map(critters).sum::<u64>(),
        )
    }
}

/// Trusts nothing in `input`, whose limit is its length.
pub fn decode(input: &mut io::Take<impl Read>, head: &StateHead, world: &World) -> Result<State> {
    let (lattice, populations) = (world.lattice(), head.herds.iter().map(|herd| herd.population).collect::<Vec<_>>());
    let owed: u64 = head.herds.iter().map(|herd| u64::from(herd.owed)).sum();
    // Nothing is allocated that the bytes at hand could not fill.
    let fits = head.length_of_rest(world).is_none_or(|needed| needed <= input.limit());
    require(fits && owed <= lattice.area() as u64, "size")?;

    let mut state = State::empty(world, &populations)?;
    [state.tick, state.next_id, state.quiet_ticks] = head.counters;
    let terrain: Vec<PackedThing> =
        Thing::all(world.blocks.colours, world.foods().len(), 0).map(PackedThing::from).collect();
    for y in 0..lattice.height {
        fill(input, state.grid.row_mut(y))?;
        require(state.grid.row(y).iter().all(|thing| terrain.contains(thing)), "grid")?;
    }
    if let Some(zones) = &mut state.zones {
        let mut of_cells = vec![0u8; lattice.area()];
        fill(input, &mut of_cells)?;
        require(of_cells.iter().all(|&zone| usize::from(zone) < zones.meals.len()), "regions")?;
        lattice.cells().zip(of_cells).for_each(|(cell, zone)| zones.set(&state.grid, cell, zone));
        zones.meals.iter_mut().try_for_each(|meals| fill(input, meals))?;
        require(zones.meals.iter().flatten().all(|&meals| meals < MAX_COUNT), "counting")?;
    }
    for (species, herd) in head.herds.iter().enumerate() {
        let figures = &mut state.census.species[species];
        (figures.births, figures.deaths, figures.meals) = (herd.births, herd.deaths, herd.meals);
        state.owed[species] = herd.owed;
        for _ in 0..herd.population {
            decode_critter(input, &mut state, species, world.blocks.colours)?;
        }
    }
    state.recount();
    Ok(state)
}

fn decode_critter(input: &mut impl Read, state: &mut State, number: usize, colours: u8) -> Result<()> {
    let StoredCritter { pose, strength, mated, id, born, parents } = read(input)?;
    let (pose, species) = (Pose(pose), &state.species[number]);
    let has_room = state.thing(pose.cell()) == Thing::Empty && pose == Pose::new(pose.cell(), pose.heading());
    let is_possible = (0..=species.greatest_strength()).contains(&strength)
        && born.max(mated) <= state.tick
        && (1..state.next_id).contains(&id);
    require(has_room && is_possible, "population")?;
    let mut brain = BrainState::None;
    if species.has_genome() {
        let mut words = smallvec::SmallVec::<[u64; 12]>::from_elem(0, species.genome_shape.words());
        fill(input, &mut words)?;
        brain = BrainState::Genome(TraitTable::from_stored(species.genome_shape, &words));
    }
    let load = if species.can_carry() { read::<u8>(input)? } else { 0 };
    require(load <= colours, "population")?;
    if let Some(remembering) = &species.brain_with_memory {
        let mut memory = vec![0f32; remembering.memory()];
        fill(input, &mut memory)?;
        brain = BrainState::Memory(memory.into());
    }
    let heritage = species.has_heritage().then(|| decode_heritage(input, species)).transpose()?;
    let (body, pedigree) = (Body { pose, strength, mated }, Pedigree { id, born, parents });
    state.restore(number, body, pedigree, brain, load.checked_sub(1), heritage);
    Ok(())
}

fn decode_heritage(input: &mut impl Read, species: &LivingSpecies) -> Result<Heritage> {
    let (mut values, mut all_genes) = (OwnValues::NONE, [Genotypes::default(); 3]);
    for own in &species.own_values {
        values.0[own.place] = read(input)?;
        require(own.range.contains(&values.0[own.place]), "population")?;
    }
    let sex = species.sexes.then(|| read::<u8>(input)).transpose()?;
    require(sex.is_none_or(|sex| sex < 2), "population")?;
    for (place, gene) in species.genes.iter() {
        for (genes, genotype) in all_genes.iter_mut().zip(read::<[u8; 3]>(input)?.map(Genotype)) {
            let [first, second] = genotype.copies();
            require(first.max(second) < gene.alleles.len() && (gene.copies == 2 || first == second), "population")?;
            genes.0[*place] = genotype;
        }
    }
    let ([genes, parents_genes @ ..], sex) = (all_genes, sex.map(|sex| [Sex::Female, Sex::Male][usize::from(sex)]));
    Ok(Heritage { values, sex, genes, parents_genes })
}

pub fn require(sound: bool, what: &str) -> Result<()> {
    if sound { Ok(()) } else { Err(Error::input(format!("its {what} makes no sense"))) }
}

fn fill(input: &mut impl Read, items: &mut [impl Pod]) -> Result<()> {
    input
        .read_exact(bytemuck::cast_slice_mut(items))
        .map_err(|error| Error::input(format!("its state is incomplete ({error})")))
}

pub fn read<T: Pod>(input: &mut impl Read) -> Result<T> {
    let mut item = [T::zeroed()];
    fill(input, &mut item)?;
    Ok(item[0])
}
