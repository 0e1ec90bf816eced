//! The text of a world file, and the names in it.

pub mod names;
pub mod source;
