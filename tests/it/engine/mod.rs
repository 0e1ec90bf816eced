//! World files, saves, the library and the released hashes.

mod facade;
mod genes;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod opening;
mod own_rules;
mod released;
mod saves;
mod transplants;
mod world_files;
