//! What the window can show: a world, a breeding, an experiment, a lesson and the gallery.

pub mod breeding;
pub mod gallery;
pub mod laboratory;
pub mod lesson;
pub mod world;
