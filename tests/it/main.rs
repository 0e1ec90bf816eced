//! Hexarium as its users meet it: through the library's facade and the command.

mod breeding;
mod breeding_worlds;
mod commands;
mod critter_worlds;
mod ecosystem;
mod kit;
mod laboratory;
#[cfg(unix)]
mod mishaps;
#[cfg(feature = "mpi")]
mod mpi;
mod records;
mod saves;
mod sweep;
mod world_files;
