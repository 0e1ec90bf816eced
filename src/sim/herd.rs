//! One species' critters, as hecs entities of one archetype.
//!
//! An entity is a slot: a birth overwrites it, and sorting permutes the values. Entities are added
//! and removed only at the end, so a slot's number is its row in every column. Nothing is saved,
//! hashed or seeded by `Entity`.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hecs::Entity;

use super::compass::Pose;
use super::raw::{Store, prefer_huge_pages};
use crate::brain::{Genome, Plane};

/// What changes from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub(super) struct Body {
    pub pose: Pose,
    pub strength: i32,
    /// The tick of its birth or last mating: the refractory period can change live.
    pub mated: u64,
}

/// The strength of a critter that died in this tick, and is not yet removed.
pub(super) const GONE: i32 = -1 << 30;

/// What the tick seldom needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pedigree {
    pub id: u64,
    pub born: u64,
    /// Ids start at 1; 0 is no parent.
    pub parents: [u64; 2],
}

/// The third and fourth bits of each trait, in species that have them. The first two are a bare [`Plane`].
#[derive(Clone, Copy)]
pub(super) struct HighBits(pub Plane);

/// The state of a brain that is not a genome. Only its own turn locks the memory.
pub(super) struct Mind {
    memory: Mutex<Box<[f32]>>,
    /// The colour of the block it carries, plus 1.
    load: AtomicU8,
}

impl Mind {
    pub fn new(memory: Box<[f32]>, load: Option<u8>) -> Self {
        Self { memory: Mutex::new(memory), load: AtomicU8::new(load.map_or(0, |colour| colour + 1)) }
    }

    pub fn memory(&self) -> MutexGuard<'_, Box<[f32]>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn load(&self) -> Option<u8> {
        self.load.load(Relaxed).checked_sub(1)
    }

    pub fn carry(&self, load: Option<u8>) {
        self.load.store(load.map_or(0, |colour| colour + 1), Relaxed);
    }
}

impl Clone for Mind {
    fn clone(&self) -> Self {
        Self::new(self.memory().clone(), self.load())
    }
}

/// What a critter decides with.
#[derive(Clone)]
pub(super) enum Wits {
    None,
    Genome(Genome),
    Mind(Mind),
}

/// All components of one critter.
#[derive(Clone)]
pub(super) struct Record {
    pub body: Body,
    pub pedigree: Pedigree,
    pub wits: Wits,
}

pub(super) struct Herd {
    store: Store,
    /// By slot.
    entities: Vec<Entity>,
    bits_per_trait: u8,
}

impl Herd {
    pub fn new(bits_per_trait: u8) -> Self {
        Self { store: Store::default(), entities: Vec::new(), bits_per_trait }
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Adds a critter in a new last slot. `expected` more are to follow.
    pub fn push(&mut self, Record { body, pedigree, wits }: Record, expected: u32) {
        match wits {
            Wits::None => self.spawn((body, pedigree), expected),
            Wits::Mind(mind) => self.spawn((body, pedigree, mind), expected),
            Wits::Genome(genome) => match genome.planes() {
                [low, high] if self.bits_per_trait > 2 => self.spawn((body, pedigree, low, HighBits(high)), expected),
                [low, _] => self.spawn((body, pedigree, low), expected),
            },
        }
    }

    fn spawn<B: hecs::Bundle + 'static>(&mut self, components: B, expected: u32) {
        if self.entities.is_empty() {
            self.store.change(|world| world.reserve::<B>(expected));
            self.entities.reserve(expected as usize);
        }
        self.entities.push(self.store.change(|world| world.spawn(components)));
        if self.len() == 1 {
            let columns = self.columns();
            prefer_huge_pages(columns.bodies.as_ptr(), expected as usize);
            prefer_huge_pages(columns.pedigrees.as_ptr(), expected as usize);
            prefer_huge_pages(columns.low.as_ptr(), columns.low.len() * expected as usize);
        }
    }

    /// Removes a critter, whose slot goes to the last one.
    pub fn swap_remove(&mut self, slot: usize) {
        let last = self.len() - 1;
        self.columns_mut().swap(slot, last);
        if let Some(entity) = self.entities.pop() {
            self.store.change(|world| world.despawn(entity)).expect("every slot is an entity");
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> Columns<'_> {
        self.store.columns(self.bits_per_trait)
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> ColumnsMut<'_> {
        self.store.columns_mut()
    }
}

impl Clone for Herd {
    fn clone(&self) -> Self {
        let (mut herd, columns) = (Self::new(self.bits_per_trait), self.columns());
        (0..self.len()).for_each(|slot| herd.push(columns.record(slot), self.len() as u32));
        herd
    }
}

/// Each component of every slot. A column is empty if the species has no such component.
pub(super) struct Columns<'a> {
    pub bodies: &'a [Body],
    pub pedigrees: &'a [Pedigree],
    pub low: &'a [Plane],
    pub high: &'a [HighBits],
    pub minds: &'a [Mind],
    pub bits_per_trait: u8,
}

/// The genome in a slot, if the species has genomes.
#[inline]
pub(super) fn genome_in(low: &[Plane], high: &[HighBits], slot: usize, bits_per_trait: u8) -> Option<Genome> {
    Some(Genome::from_planes(
        [*low.get(slot)?, high.get(slot).map_or_else(Plane::default, |bits| bits.0)],
        bits_per_trait,
    ))
}

impl Columns<'_> {
    pub fn genome(&self, slot: usize) -> Option<Genome> {
        genome_in(self.low, self.high, slot, self.bits_per_trait)
    }

    pub fn record(&self, slot: usize) -> Record {
        let wits = self.genome(slot).map(Wits::Genome).or_else(|| self.minds.get(slot).cloned().map(Wits::Mind));
        Record { body: self.bodies[slot], pedigree: self.pedigrees[slot], wits: wits.unwrap_or(Wits::None) }
    }
}

pub(super) struct ColumnsMut<'a> {
    pub bodies: &'a mut [Body],
    pub pedigrees: &'a mut [Pedigree],
    pub low: &'a mut [Plane],
    pub high: &'a mut [HighBits],
    pub minds: &'a mut [Mind],
}

impl ColumnsMut<'_> {
    #[inline]
    pub fn set_genome(&mut self, slot: usize, genome: &Genome) {
        let [low, high] = genome.planes();
        self.low[slot] = low;
        if let Some(bits) = self.high.get_mut(slot) {
            bits.0 = high;
        }
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        fn swap<T>(column: &mut [T], a: usize, b: usize) {
            if !column.is_empty() {
                column.swap(a, b);
            }
        }
        swap(self.bodies, a, b);
        swap(self.pedigrees, a, b);
        swap(self.low, a, b);
        swap(self.high, a, b);
        swap(self.minds, a, b);
    }
}
