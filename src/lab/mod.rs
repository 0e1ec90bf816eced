//! Experiments on worlds and runs, and their statistics. Nothing here touches a file.

pub mod arena;
#[cfg(not(target_arch = "wasm32"))]
pub mod assay;
pub mod breed;
#[cfg(not(target_arch = "wasm32"))]
pub mod estimate;
pub mod explain;
#[cfg(not(target_arch = "wasm32"))]
pub mod harden;
pub mod journal;
#[cfg(not(target_arch = "wasm32"))]
pub mod lists;
pub mod reference_rates;
pub mod series;
pub mod stats;
pub mod sweep;
pub mod topic;
pub mod verify;
