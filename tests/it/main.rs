//! Hexarium as its users meet it: through the library's facade and the command.

mod breeding;
mod breeding_worlds;
mod commands;
mod critter_worlds;
mod ecosystem;
mod kit;
#[cfg(feature = "mpi")]
mod mpi;
mod saves;
mod world_files;
