//! Experiments on worlds and runs, and their statistics. Nothing here touches a file.

pub mod breed;
pub mod stats;
