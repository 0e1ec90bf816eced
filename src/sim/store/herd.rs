//! One species' critters, as hecs entities of one archetype.
//!
//! An entity is a slot: a birth overwrites it, and sorting permutes the values. Entities are added
//! and removed only at the end, so a slot's number is its row in every column. Nothing is saved,
//! hashed or seeded by `Entity`.

use hecs::Entity;

use super::columns::{Archetype, Columns, ColumnsMut, Components};
use super::components::{Body, BrainState, ClassicGenome, Load, Memory, Pedigree};
use crate::brain::{Shape, TableRef, TraitTable};

#[derive(Default)]
pub struct Herd {
    archetype: Archetype,
    /// By slot.
    entities: Vec<Entity>,
    /// The size that it is about to reach.
    expected: u32,
}

impl Herd {
    pub fn expecting(expected: u32) -> Self {
        Self { expected, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Adds a critter in a new last slot.
    pub fn push(&mut self, components: Components) {
        let room = std::mem::take(&mut self.expected);
        self.entities.reserve(room as usize);
        self.entities.push(self.archetype.spawn(components, room));
    }

    /// Removes a critter, whose slot goes to the last one.
    pub fn swap_remove(&mut self, slot: usize) {
        let last = self.len() - 1;
        self.columns_mut().swap(slot, last);
        if let Some(entity) = self.entities.pop() {
            self.archetype.despawn(entity);
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> Columns<'_> {
        self.archetype.columns()
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> ColumnsMut<'_> {
        self.archetype.columns_mut()
    }
}

impl Clone for Herd {
    fn clone(&self) -> Self {
        let (mut herd, columns) = (Self::expecting(self.len() as u32), self.columns());
        (0..self.len()).for_each(|slot| herd.push(columns.copy(slot)));
        herd
    }
}

/// Whether genomes of this shape are kept as [`ClassicGenome`].
pub fn is_classic(shape: Shape) -> bool {
    shape == Shape::touch(1) || shape == Shape::touch(2)
}

impl Components {
    pub fn of_critter(body: Body, pedigree: Pedigree, brain: BrainState, can_carry: bool) -> Self {
        let mut components = Self { load: can_carry.then(Load::default), ..Self::new(body, pedigree) };
        match brain {
            BrainState::None => {}
            BrainState::Memory(numbers) => components.memory = Some(Memory::new(numbers)),
            BrainState::Genome(genome) if is_classic(genome.shape()) => {
                components.classic_genome = Some(ClassicGenome(std::array::from_fn(|word| genome.words()[word])));
            }
            BrainState::Genome(genome) => components.genome = Some(genome),
        }
        components
    }
}

impl<'a> Columns<'a> {
    /// `None` in a species without genomes. `shape` is the species'.
    #[inline]
    pub fn genome(&self, slot: usize, shape: Shape) -> Option<TableRef<'a>> {
        match self.classic_genomes.get(slot) {
            Some(classic) => Some(TableRef { words: &classic.0, shape }),
            None => self.genomes.get(slot).map(TraitTable::as_ref),
        }
    }

    /// The colour of the block that it carries.
    #[inline]
    pub fn load(&self, slot: usize) -> Option<u8> {
        self.loads.get(slot)?.get()
    }
}

impl ColumnsMut<'_> {
    #[inline]
    pub fn set_genome(&mut self, slot: usize, genome: &TraitTable) {
        match self.classic_genomes.get_mut(slot) {
            Some(classic) => classic.0.copy_from_slice(genome.words()),
            None => self.genomes[slot].clone_from(genome),
        }
    }
}
