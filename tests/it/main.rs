//! Hexarium as its users meet it: through the library's facade and the command.

mod archipelago;
mod architecture;
mod breeding;
mod breeding_worlds;
mod commands;
mod contests;
mod critter_worlds;
mod descent;
mod descent_theory;
#[cfg(unix)]
mod docs;
mod ecosystem;
mod facade;
// Some of the kit serves only tests that need Unix.
#[cfg_attr(not(unix), allow(dead_code))]
mod kit;
mod laboratory;
mod lessons;
#[cfg(target_os = "linux")]
mod library;
mod library_experiments;
mod limits;
mod links;
#[cfg(target_os = "linux")]
mod memory;
mod messages;
#[cfg(unix)]
mod mishaps;
#[cfg(feature = "mpi")]
mod mpi;
mod opening;
#[cfg(unix)]
mod outputs;
mod own_records;
mod place_worlds;
mod records;
mod released;
mod saves;
mod seeing;
mod sweep;
mod world_files;
