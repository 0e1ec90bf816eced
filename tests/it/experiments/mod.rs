//! Sweeps, assays, contests, hardening and breeding.

mod breeding;
mod breeding_worlds;
mod contests;
mod laboratory;
#[cfg(target_os = "linux")]
mod library;
mod library_experiments;
#[cfg(feature = "mpi")]
mod mpi;
pub mod sweep;
