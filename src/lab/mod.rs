//! Experiments on worlds and runs, and their statistics. Nothing here touches a file.

pub mod assay;
pub mod breed;
pub mod explain;
pub mod harden;
pub mod lists;
pub mod stats;
pub mod sweep;
pub mod verify;
