//! What each built-in world promises, measured over seeds.

mod archipelago;
mod critter_worlds;
mod ecosystem;
mod gene_theory;
mod gene_worlds;
mod place_worlds;
mod wilds;
