//! From what is stated to a checked world.

pub mod breeding;
pub mod checks;
pub mod defaults;
pub mod family_counts;
pub mod genes;
pub mod places;
pub mod specimens;
