//! What each built-in world promises, measured over seeds.

mod archipelago;
mod critter_worlds;
mod ecosystem;
mod place_worlds;
