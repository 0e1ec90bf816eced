//! Where each bit of the living came from. These parts follow a run's events, and change nothing.

mod slab;

pub(super) mod families;
mod mosaics;
pub(super) mod stored_families;

mod fixing;
pub(super) mod genealogy;
mod graph;
pub(super) mod origins;
mod simplifying;
pub(super) mod tree_sequence;
pub(super) mod trees;
