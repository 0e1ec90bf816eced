//! Pictures of the species that arose in a run. Their unit is a pixel.

pub mod portrait;
pub mod tree;
pub mod web;
