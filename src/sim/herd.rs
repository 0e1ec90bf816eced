//! One species' critters, as hecs entities of one archetype.
//!
//! An entity is a slot: a birth overwrites it, and sorting permutes the values. Entities are added
//! and removed only at the end, so a slot's number is its row in every column. Nothing is saved,
//! hashed or seeded by `Entity`.

use std::any::TypeId;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hecs::{ArchetypeColumn, ArchetypeColumnMut, Component, Entity};

use super::compass::Pose;
use super::raw::prefer_huge_pages;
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
    world: hecs::World,
    /// By slot.
    entities: Vec<Entity>,
    bits_per_trait: u8,
    has_minds: bool,
}

impl Herd {
    pub fn new(bits_per_trait: u8) -> Self {
        Self { world: hecs::World::new(), entities: Vec::new(), bits_per_trait, has_minds: false }
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Adds a critter in a new last slot. `expected` more are to follow.
    pub fn push(&mut self, Record { body, pedigree, wits }: Record, expected: u32) {
        self.has_minds = matches!(wits, Wits::Mind(_));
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
            self.world.reserve::<B>(expected);
            self.entities.reserve(expected as usize);
        }
        self.entities.push(self.world.spawn(components));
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
            self.world.despawn(entity).expect("every slot is an entity");
        }
    }

    /// hecs keeps the archetype without components first.
    #[inline(always)]
    fn archetype_with<T: Component>(&self) -> Option<&hecs::Archetype> {
        // Its own search for a component that is not there would show in a small world's tick.
        let is = |other: TypeId| TypeId::of::<T>() == other;
        let absent =
            is(TypeId::of::<HighBits>()) && self.bits_per_trait <= 2 || is(TypeId::of::<Mind>()) && !self.has_minds;
        self.world.archetypes().nth(1).filter(|_| !absent)
    }

    pub fn column<T: Component>(&self) -> Column<ArchetypeColumn<'_, T>> {
        Column(self.archetype_with::<T>().and_then(|archetype| archetype.get::<&T>()))
    }

    /// The borrow is checked at run time, so that other columns can be read meanwhile.
    pub fn column_mut<T: Component>(&self) -> Column<ArchetypeColumnMut<'_, T>> {
        Column(self.archetype_with::<T>().and_then(|archetype| archetype.get::<&mut T>()))
    }

    pub fn columns(&self) -> Columns<'_> {
        Columns {
            bodies: self.column(),
            pedigrees: self.column(),
            low: self.column(),
            high: self.column(),
            minds: self.column(),
            bits_per_trait: self.bits_per_trait,
        }
    }

    pub fn columns_mut(&mut self) -> ColumnsMut<'_> {
        ColumnsMut {
            bodies: self.column_mut(),
            pedigrees: self.column_mut(),
            low: self.column_mut(),
            high: self.column_mut(),
            minds: self.column_mut(),
        }
    }
}

impl Clone for Herd {
    fn clone(&self) -> Self {
        let (mut herd, columns) = (Self::new(self.bits_per_trait), self.columns());
        (0..self.len()).for_each(|slot| herd.push(columns.record(slot), self.len() as u32));
        herd
    }
}

/// A component of every slot; empty if the species has no such component.
pub(super) struct Column<C>(Option<C>);

impl<T: 'static, C: std::ops::Deref<Target = [T]>> std::ops::Deref for Column<C> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<T: 'static, C: std::ops::DerefMut<Target = [T]>> std::ops::DerefMut for Column<C> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}

pub(super) struct Columns<'a> {
    pub bodies: Column<ArchetypeColumn<'a, Body>>,
    pub pedigrees: Column<ArchetypeColumn<'a, Pedigree>>,
    low: Column<ArchetypeColumn<'a, Plane>>,
    high: Column<ArchetypeColumn<'a, HighBits>>,
    pub minds: Column<ArchetypeColumn<'a, Mind>>,
    bits_per_trait: u8,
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
        genome_in(&self.low, &self.high, slot, self.bits_per_trait)
    }

    pub fn record(&self, slot: usize) -> Record {
        let wits = self.genome(slot).map(Wits::Genome).or_else(|| self.minds.get(slot).cloned().map(Wits::Mind));
        Record { body: self.bodies[slot], pedigree: self.pedigrees[slot], wits: wits.unwrap_or(Wits::None) }
    }
}

pub(super) struct ColumnsMut<'a> {
    pub bodies: Column<ArchetypeColumnMut<'a, Body>>,
    pub pedigrees: Column<ArchetypeColumnMut<'a, Pedigree>>,
    pub low: Column<ArchetypeColumnMut<'a, Plane>>,
    high: Column<ArchetypeColumnMut<'a, HighBits>>,
    minds: Column<ArchetypeColumnMut<'a, Mind>>,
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
        swap(&mut self.bodies, a, b);
        swap(&mut self.pedigrees, a, b);
        swap(&mut self.low, a, b);
        swap(&mut self.high, a, b);
        swap(&mut self.minds, a, b);
    }
}
