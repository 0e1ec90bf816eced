//! Sweeps, assays, contests, hardening and breeding.

mod breeding;
mod breeding_worlds;
mod contests;
mod fossil_record;
mod front_ends;
mod laboratory;
#[cfg(target_os = "linux")]
mod library;
mod library_experiments;
#[cfg(feature = "mpi")]
mod mpi;
mod statistics;
pub mod sweep;
mod what_is_measured;
