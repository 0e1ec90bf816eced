//! The parts that a critter is made of. `columns.rs` lists them.

use std::sync::atomic::{AtomicI32, AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, Zeroable};

use super::memory::Share;
use super::neighbours::Pose;
use crate::brain::{POSITIONS, TraitTable};

/// What changes from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Body {
    pub pose: Pose,
    pub strength: i32,
    /// The tick of its birth or last mating: the refractory period can change live.
    pub mated: u64,
}

/// The strength of a critter that died in this tick, and is not yet removed.
pub const DEAD: i32 = -1 << 30;

/// A [`Body`] that several threads can reach.
#[repr(C, align(8))]
pub struct SharedBody {
    pub pose: AtomicU32,
    pub strength: AtomicI32,
    pub mated: AtomicU64,
}

// SAFETY: both are `repr(C)`, with the same integers in the same order.
#[allow(unsafe_code)]
unsafe impl Share for Body {
    type Shared = SharedBody;
}

impl SharedBody {
    #[inline(always)]
    pub fn get(&self) -> Body {
        Body { pose: self.pose(), strength: self.strength.load(Relaxed), mated: self.mated.load(Relaxed) }
    }

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        Pose(self.pose.load(Relaxed))
    }
}

/// Who it is, which the tick seldom needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pedigree {
    pub id: u64,
    pub born: u64,
    /// Ids start at 1; 0 is no parent.
    pub parents: [u64; 2],
}

impl Pedigree {
    pub fn parents(&self) -> [Option<u64>; 2] {
        self.parents.map(|id| (id > 0).then_some(id))
    }
}

/// The words of a classic genome of one or two bits a trait, in 48 bytes. Any other is kept as a [`TraitTable`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct ClassicGenome(pub [u64; POSITIONS]);

/// What a brain other than a genome remembers. Only its own turn locks it.
pub struct Memory(Mutex<Box<[f32]>>);

impl Memory {
    pub fn new(numbers: Box<[f32]>) -> Self {
        Self(Mutex::new(numbers))
    }

    pub fn lock(&self) -> MutexGuard<'_, Box<[f32]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut [f32] {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::new(self.lock().clone())
    }
}

/// The block that it carries: the colour plus 1, or 0 for none.
#[derive(Default)]
pub struct Load(AtomicU8);

impl Load {
    pub fn get(&self) -> Option<u8> {
        self.0.load(Relaxed).checked_sub(1)
    }

    pub fn set(&self, colour: Option<u8>) {
        self.0.store(colour.map_or(0, |colour| colour + 1), Relaxed);
    }
}

impl Clone for Load {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// What a newborn will decide with.
pub enum BrainState {
    /// It decides at random.
    None,
    Genome(TraitTable),
    Memory(Box<[f32]>),
}
