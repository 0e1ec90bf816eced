//! World files, saves, the library and the released hashes.

mod facade;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod opening;
mod released;
mod saves;
mod world_files;
