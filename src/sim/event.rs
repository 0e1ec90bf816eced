//! What happened to whom, for those who ask. Listening changes nothing.

use smallvec::SmallVec;

use crate::brain::{Action, Senses, Stretches};
use crate::config::{Genotypes, Sex, Thing};
use crate::hex::Cell;

/// A critter, living or dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Who {
    /// The place of its species among the world's.
    pub species: usize,
    /// Never used twice in a run.
    pub id: u64,
}

/// Why a critter died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// By an offspring.
    Replaced,
    /// By another critter, or caught by hand.
    Eaten,
    /// In an open population, at strength 0 or at a cost that it could not pay.
    Starved,
    /// By hand, or by the schedule.
    Erased,
    /// In an open population, by a food that took all its strength.
    Poisoned,
    /// By the chance `death_rate`.
    Accident,
    /// By [`Run::remove`](crate::Run::remove).
    Removed,
}

/// Where each bit of a newborn's genome came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inheritance {
    pub(crate) from_second: Stretches,
    pub(crate) flipped: SmallVec<[u16; 8]>,
}

impl Inheritance {
    /// The stretches of bits that came from the second parent, in order. All others came from the first.
    pub fn from_second_parent(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.from_second.iter().map(|bits| bits.start.into()..bits.end.into())
    }

    /// A genome of this length in stretches, in order, each with its parent: 0 for the first and 1 for the second.
    #[inline]
    pub(crate) fn stretches(&self, length: u16) -> impl Iterator<Item = (usize, std::ops::Range<u16>)> {
        let ends = self.from_second.iter().flat_map(|bits| [bits.start, bits.end]).chain([length]);
        let all = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).enumerate();
        all.map(|(nth, bits)| (nth % 2, bits)).filter(|(_, bits)| !bits.is_empty())
    }

    /// The bits that then mutated, in order.
    pub fn flipped(&self) -> impl Iterator<Item = usize> {
        self.flipped.iter().map(|&bit| bit.into())
    }
}

/// Something that happened to a critter. See [`Run::record_events`](crate::Run::record_events).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A critter was born, or painted.
    #[non_exhaustive]
    Birth {
        /// The tick during which it happened, counted from 0.
        tick: u64,
        /// The newborn.
        who: Who,
        /// Its cell.
        at: Cell,
        /// Two ids after a mating, one after a split, and none for a founder.
        parents: [Option<u64>; 2],
        /// `None` for a founder, without a genome, and after a program's own crossover, which does not tell.
        inheritance: Option<Inheritance>,
        /// Its copies of its species' genes.
        genes: Genotypes,
        /// `None` in a species without `sexes`.
        sex: Option<Sex>,
    },
    /// A critter died. Its offspring can still be born later in that tick.
    #[non_exhaustive]
    Death {
        /// The tick during which it happened.
        tick: u64,
        /// The dead.
        who: Who,
        /// Its last cell.
        at: Cell,
        /// Why.
        cause: Cause,
    },
    /// A critter ate.
    #[non_exhaustive]
    Meal {
        /// The tick during which it happened.
        tick: u64,
        /// The eater.
        who: Who,
        /// Where the food was.
        at: Cell,
        /// A plant, a named food, or a critter.
        food: Thing,
        /// `None` for a plant or a named food.
        prey: Option<Who>,
    },
    /// A critter's genome was changed by hand.
    #[non_exhaustive]
    GenomeEdit {
        /// The tick before which it happened.
        tick: u64,
        /// Whose.
        who: Who,
        /// The bits that changed, in order.
        flipped: Vec<usize>,
    },
    /// A critter named in [`Run::watch`](crate::Run::watch) took its turn.
    #[non_exhaustive]
    Turn {
        /// The tick during which it happened.
        tick: u64,
        /// The critter.
        who: Who,
        /// What it sensed, after those before it had acted.
        senses: Senses,
        /// What it tried to do.
        action: Action,
        /// Whether it had the strength for that.
        succeeded: bool,
    },
}

/// Which events are wanted.
#[derive(Clone, Copy, Default)]
pub(super) struct Listening {
    /// All but turns.
    pub to_all: bool,
    /// Births, deaths and edits of genomes. Without meals, those cost little.
    pub to_descent: bool,
    /// The same, for the run's own following of families or a genealogy. They are not passed on.
    pub for_families: bool,
    /// The same, for a program's own columns.
    pub for_columns: bool,
}

impl Listening {
    pub fn to_lives(self) -> bool {
        self.to_all || self.to_descent || self.for_families || self.for_columns
    }
}
