//! The model, in plain code. Each file goes with a heading under Submodels in `docs/model.md`, and these files alone
//! can run every world. Start at `turn.rs`.
//!
//! A rule takes the `world`, and changes it through the verbs of `store`. It draws all chance from a `Luck`, and the
//! order of those draws is part of every released run.

pub mod acting;
pub mod batches;
pub mod bodies;
pub mod camouflage;
pub mod deciding;
pub mod dispersal;
pub mod dying;
pub mod evolving_values;
pub mod families;
pub mod founding;
pub mod genes;
pub mod heritage;
pub mod inheriting;
pub mod mating;
pub mod painting;
pub mod regrowth;
pub mod replacing;
pub mod restocking;
pub mod sensing;
pub mod sight;
pub mod splitting;
pub mod turn;
pub mod upkeep;
pub mod viability;
pub mod weakest;
