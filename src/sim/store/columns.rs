//! The list of components, and a hecs world that remembers where it keeps each.
//!
//! To give critters a new component, add its line to the list at the end. Spawning, removing, sorting and cloning follow.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::OnceLock;

use hecs::Entity;

use super::components::{Body, ClassicGenome, Load, Memory, Pedigree};
use super::heritage::Heritage;
use super::memory::prefer_huge_pages;
use super::threads::each;
use crate::brain::TraitTable;

/// A hecs world of one archetype.
///
/// hecs searches for a column and counts its borrows atomically, which would take 7% of a small
/// world's tick. Here a borrow of the whole is a borrow of its columns.
#[derive(Default)]
pub struct Archetype {
    world: hecs::World,
    /// Found when first needed, and forgotten whenever the columns may move.
    addresses: OnceLock<Addresses>,
    /// It is kept for its buffers.
    builder: hecs::EntityBuilder,
}

struct Address<T>(NonNull<[T]>);

// SAFETY: a column is reached only through the archetype that owns its components, which are `Send`.
unsafe impl<T: hecs::Component> Send for Address<T> {}
// SAFETY: as above, and they are `Sync`.
unsafe impl<T: hecs::Component> Sync for Address<T> {}

impl<T: hecs::Component> Address<T> {
    fn within(archetype: Option<&hecs::Archetype>) -> Self {
        let column = archetype.and_then(hecs::Archetype::get::<&mut T>);
        Self(column.map_or(NonNull::from(&mut [][..]), |mut column| NonNull::from(&mut *column)))
    }
}

impl Archetype {
    /// The only way to the world itself, since spawning and despawning move its columns.
    fn world_mut(&mut self) -> &mut hecs::World {
        self.addresses.take();
        &mut self.world
    }

    #[inline(always)]
    fn addresses(&self) -> &Addresses {
        self.addresses.get_or_init(|| Addresses::in_world(&self.world))
    }

    /// Adds an entity after the others. hecs can make `room` ahead only for components whose types are known, so it
    /// does that for the original's critters, of which a world can have millions.
    pub fn spawn(&mut self, components: Components, room: u32) -> Entity {
        let Some(genome) = components.classic_genome.filter(|_| components.optional() == 1) else {
            let mut builder = std::mem::take(&mut self.builder);
            components.add_to(&mut builder);
            let entity = self.world_mut().spawn(builder.build());
            self.builder = builder;
            return entity;
        };
        if room > 0 {
            self.world_mut().reserve::<(Body, Pedigree, ClassicGenome)>(room);
        }
        let entity = self.world_mut().spawn((components.body, components.pedigree, genome));
        if room > 0 {
            self.columns().prefer_huge_pages(room as usize);
        }
        entity
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world_mut().despawn(entity).expect("every slot is an entity");
    }
}

macro_rules! components {
    (every critter { $($always:ident in $all:ident: $all_type:ty,)* } some species { $($maybe:ident in $some:ident: $some_type:ty,)* }) => {
        /// The components of one critter. All of a species have the same ones.
        pub struct Components {
            $(pub $always: $all_type,)*
            $(pub $maybe: Option<$some_type>,)*
        }

        impl Components {
            pub fn new($($always: $all_type),*) -> Self {
                Self { $($always,)* $($maybe: None,)* }
            }

            /// How many it has of those that only some species have.
            fn optional(&self) -> usize {
                0 $(+ usize::from(self.$maybe.is_some()))*
            }

            fn add_to(self, builder: &mut hecs::EntityBuilder) {
                $(builder.add(self.$always);)*
                $(self.$maybe.map(|component| builder.add(component));)*
            }
        }

        impl Columns<'_> {
            pub fn copy(&self, slot: usize) -> Components {
                Components { $($always: self.$all[slot],)* $($maybe: self.$some.get(slot).cloned(),)* }
            }
        }

        components!(@columns $($all: $all_type,)* $($some: $some_type,)*);
    };
    (@columns $($column:ident: $type:ty,)*) => {
        /// Each component of every slot. A column is empty if the species has no such component.
        pub struct Columns<'a> {
            $(pub $column: &'a [$type],)*
        }

        pub struct ColumnsMut<'a> {
            $(pub $column: &'a mut [$type],)*
        }

        struct Addresses {
            $($column: Address<$type>,)*
        }

        impl Addresses {
            fn in_world(world: &hecs::World) -> Self {
                let archetype = world.archetypes().find(|archetype| !archetype.is_empty());
                Self { $($column: Address::within(archetype),)* }
            }
        }

        impl Archetype {
            #[inline(always)]
            pub fn columns(&self) -> Columns<'_> {
                let addresses = self.addresses();
                // SAFETY: the columns lie on the heap where they were last found, and their owner is borrowed.
                unsafe { Columns { $($column: addresses.$column.0.as_ref(),)* } }
            }

            #[inline(always)]
            pub fn columns_mut(&mut self) -> ColumnsMut<'_> {
                let addresses = self.addresses();
                // SAFETY: as above. The borrow is exclusive, and columns of different types do not overlap.
                unsafe { ColumnsMut { $($column: &mut *addresses.$column.0.as_ptr(),)* } }
            }
        }

        impl Columns<'_> {
            /// For a herd of one, that has room for `capacity`.
            pub fn prefer_huge_pages(&self, capacity: usize) {
                $(prefer_huge_pages(self.$column.as_ptr(), self.$column.len() * capacity);)*
            }
        }

        impl<'a> ColumnsMut<'a> {
            #[inline(always)]
            pub fn read_only(self) -> Columns<'a> {
                Columns { $($column: self.$column,)* }
            }

            pub fn swap(&mut self, a: usize, b: usize) {
                $(if !self.$column.is_empty() {
                    self.$column.swap(a, b);
                })*
            }

            /// Swaps each slot in turn with the one that `swaps` names for it.
            pub fn permute(self, swaps: &[u32], threads: usize) {
                let jobs: &mut [&mut (dyn FnMut() + Send)] = &mut [$(&mut || permute(self.$column, swaps),)*];
                each(threads, jobs.iter_mut(), |job| job());
            }
        }
    };
}

fn permute<T>(column: &mut [T], swaps: &[u32]) {
    (0..column.len()).zip(swaps).for_each(|(slot, &other)| column.swap(slot, other as usize));
}

components! {
    every critter {
        body in bodies: Body,
        pedigree in pedigrees: Pedigree,
    }
    some species {
        classic_genome in classic_genomes: ClassicGenome,
        genome in genomes: TraitTable,
        memory in memories: Memory,
        load in loads: Load,
        heritage in heritages: Heritage,
    }
}
