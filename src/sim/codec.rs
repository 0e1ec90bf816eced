//! A run as bytes, for saves and for the hash. Numbers are little-endian.
//!
//! A save's body is a JSON head (its length first), then the state: counters, the grid without its
//! critters, and each species' critters in the order of their slots. The hash is of the state alone.

use std::io::{self, Read, Write};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::compass::Pose;
use super::edit::Switches;
use super::herd::{Body, Mind, Pedigree, Record, Wits};
use super::state::State;
use super::{Entry, History, Kind, Run};
use crate::brain::{Genome, Plane};
use crate::config::{MAX_SEED, Props, Thing, World};
use crate::error::{Error, Result};

const _: () = assert!(cfg!(target_endian = "little"), "saves are written as they lie in memory");

/// No honest counter comes near this, and below it none can overflow.
const MAX_COUNT: u64 = 1 << 56;

#[derive(Serialize, Deserialize)]
struct Head {
    /// The release that wrote it, for people.
    release: String,
    revision: u32,
    origin: String,
    journal: Vec<Entry>,
    props: Props,
    switches: Switches,
    seed: u64,
    history: History,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredHerd {
    population: u32,
    owed: u32,
    births: u64,
    deaths: u64,
    meals: u64,
}

/// Then come the planes of its genome, or its load and memory.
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

impl Run {
    /// A digest of the tick, every cell, and every critter in order. It is the same on any number of
    /// threads, in the browser, and across any save and resume.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let Ok(()) = self.state.encode::<std::convert::Infallible>(&mut |bytes| {
            hasher.update(bytes);
            Ok(())
        });
        hasher.digest()
    }

    pub(crate) fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let head = serde_json::to_vec(&Head {
            release: env!("CARGO_PKG_VERSION").into(),
            revision: self.revision,
            origin: self.origin.to_stored(),
            journal: self.journal.clone(),
            props: self.stated.props_for(&self.stated),
            switches: self.switches,
            seed: self.seed(),
            history: self.history.clone(),
        })?;
        out.write_all(&(head.len() as u64).to_le_bytes())?;
        out.write_all(&head)?;
        self.state.encode(&mut |bytes| out.write_all(bytes))
    }

    /// Trusts nothing in `input`, whose limit is its length.
    pub(crate) fn decode(input: &mut io::Take<impl Read>) -> Result<Self> {
        let length: u64 = read(input)?;
        let mut head: Head =
            serde_json::from_reader(input.by_ref().take(length)).map_err(|error| Error::input(error.to_string()))?;
        let origin = World::from_stored(&head.origin)?;
        require(head.seed <= MAX_SEED && origin.breed.is_none(), "world")?;
        let stated = origin.with_props(&head.props)?.with_seed(head.seed);
        let world = head.switches.overrule(&stated);
        let state = State::decode(input, &world)?;
        require(input.limit() == 0, "length")?;
        require(head.history.fits(state.tick, state.herds.len()), "history")?;
        require(
            head.journal.is_sorted_by_key(|entry| entry.tick)
                && head.journal.last().is_none_or(|entry| entry.tick <= state.tick),
            "journal",
        )?;
        head.history.resume(&state.census);
        let Head { revision, journal, switches, history, .. } = head;
        Ok(Self { origin, journal, revision, stated, switches, world, state, history })
    }
}

fn require(sound: bool, what: &str) -> Result<()> {
    if sound { Ok(()) } else { Err(Error::input(format!("its {what} makes no sense"))) }
}

fn fill(input: &mut impl Read, items: &mut [impl Pod]) -> Result<()> {
    input
        .read_exact(bytemuck::cast_slice_mut(items))
        .map_err(|error| Error::input(format!("its state is incomplete ({error})")))
}

fn read<T: Pod>(input: &mut impl Read) -> Result<T> {
    let mut item = [T::zeroed()];
    fill(input, &mut item)?;
    Ok(item[0])
}

impl State {
    fn encode<E>(&self, put: &mut impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        put(bytemuck::cast_slice(&[self.tick, self.next_id, self.quiet_ticks]))?;
        for (figures, &owed) in self.census.species.iter().zip(&self.owed) {
            put(bytemuck::bytes_of(&StoredHerd {
                population: figures.population,
                owed,
                births: figures.births,
                deaths: figures.deaths,
                meals: figures.meals,
            }))?;
        }
        for y in 0..self.grid.lattice.height {
            put(&self
                .grid
                .row(y)
                .iter()
                .map(|kind| if kind.is_critter() { Kind::EMPTY.0 } else { kind.0 })
                .collect::<Vec<u8>>())?;
        }
        for herd in &self.herds {
            let columns = herd.columns();
            for (slot, (&Body { pose, strength, mated }, &Pedigree { id, born, parents })) in
                columns.bodies.iter().zip(columns.pedigrees.iter()).enumerate()
            {
                put(bytemuck::bytes_of(&StoredCritter { pose: pose.0, strength, mated, id, born, parents }))?;
                if let Some(genome) = columns.genome(slot) {
                    put(bytemuck::cast_slice(&genome.planes()[..genome.bits_per_trait().div_ceil(2).into()]))?;
                } else if let Some(mind) = columns.minds.get(slot) {
                    put(&[mind.load().map_or(0, |colour| colour + 1)])?;
                    put(bytemuck::cast_slice(&mind.memory()))?;
                }
            }
        }
        Ok(())
    }

    fn decode(input: &mut io::Take<impl Read>, world: &World) -> Result<Self> {
        let counters: [u64; 3] = read(input)?;
        let herds = world.species().iter().map(|_| read(input)).collect::<Result<Vec<StoredHerd>>>()?;
        let (lattice, populations) = (world.lattice(), herds.iter().map(|herd| herd.population).collect::<Vec<_>>());
        let total = |count: fn(&StoredHerd) -> u32| herds.iter().map(|herd| u64::from(count(herd))).sum::<u64>();
        // Nothing is allocated that the bytes at hand could not fill.
        let needed = lattice.area() as u64 + total(|herd| herd.population) * size_of::<StoredCritter>() as u64;
        require(needed <= input.limit() && total(|herd| herd.owed) <= lattice.area() as u64, "size")?;
        require(
            herds
                .iter()
                .flat_map(|herd| [herd.births, herd.deaths, herd.meals])
                .chain(counters)
                .all(|count| count < MAX_COUNT),
            "counting",
        )?;

        let mut state = Self::empty(world, &populations)?;
        [state.tick, state.next_id, state.quiet_ticks] = counters;
        let terrain: Vec<Kind> = Thing::all(world.blocks.colours, &[]).map(Kind::from).collect();
        for y in 0..lattice.height {
            fill(input, state.grid.row_mut(y))?;
            require(state.grid.row(y).iter().all(|kind| terrain.contains(kind)), "grid")?;
        }
        for (species, herd) in herds.iter().enumerate() {
            let figures = &mut state.census.species[species];
            (figures.births, figures.deaths, figures.meals, state.owed[species]) =
                (herd.births, herd.deaths, herd.meals, herd.owed);
            for _ in 0..herd.population {
                let record = state.decode_critter(input, species, world.blocks.colours)?;
                state.settle(species, record, herd.population);
            }
        }
        state.recount();
        Ok(state)
    }

    fn decode_critter(&self, input: &mut impl Read, species: usize, colours: u8) -> Result<Record> {
        let StoredCritter { pose, strength, mated, id, born, parents } = read(input)?;
        let (pose, rules) = (Pose(pose), &self.rules[species]);
        let seated = self.grid.lattice.contains(pose.cell())
            && self.grid.kind(pose.cell()) == Kind::EMPTY
            && pose == Pose::new(pose.cell(), pose.heading());
        require(
            seated
                && (0..=rules.cap).contains(&strength)
                && born.max(mated) <= self.tick
                && (1..self.next_id).contains(&id),
            "population",
        )?;
        let wits = if rules.values.has_genome() {
            let (mut planes, bits) = ([Plane::default(); 2], rules.values.bits_per_trait);
            fill(input, &mut planes[..bits.div_ceil(2).into()])?;
            Wits::Genome(Genome::from_planes(planes, bits))
        } else if let Some(brain) = &rules.brain {
            let (load, mut memory) = (read::<u8>(input)?, vec![0f32; brain.memory()]);
            fill(input, &mut memory)?;
            require(load <= colours, "population")?;
            Wits::Mind(Mind::new(memory.into(), load.checked_sub(1)))
        } else {
            Wits::None
        };
        Ok(Record { body: Body { pose, strength, mated }, pedigree: Pedigree { id, born, parents }, wits })
    }
}
