//! Where the world is kept: the grid, the critters of each species in hecs, and the counts of both.
//!
//! It decides nothing. The rules reach it through small verbs: those of [`State`] between turns, and those of
//! [`Acting`] during one.

mod acting;
mod bands;
mod census;
mod columns;
mod components;
mod grid;
mod herd;
mod heritage;
mod memory;
mod neighbours;
mod population;
mod results;
mod scratch;
mod sowing;
mod species;
mod state;
mod threads;
mod view;
mod walk;
mod zones;

pub(super) use acting::{Acting, SharedHerd, SharedState};
#[cfg(test)]
pub(super) use bands::{Bands, Roster};
pub use census::{Census, Figures};
pub(super) use components::{Body, BrainState, ClassicGenome, DEAD, Memory, Pedigree};
pub(crate) use grid::PackedThing;
pub(super) use grid::{Grid, grid_index};
pub(crate) use heritage::Heritage;
pub(super) use memory::{has_room, prefetch, share};
pub(super) use neighbours::Pose;
pub(super) use population::Newborn;
pub(super) use results::{BandResults, Offspring, TurnResults};
pub(super) use scratch::Scratch;
pub(super) use sowing::EmptyCells;
pub(super) use species::{LivingSpecies, Neighbour};
#[cfg(feature = "window")]
pub(crate) use state::founding_bytes;
pub(super) use state::{CensusPiece, State};
pub(super) use threads::{each, with_helpers_awake};
pub(super) use view::{CritterRef, Slots, Surroundings, WorldView};
pub(super) use walk::Walker;
pub(super) use zones::Zones;
