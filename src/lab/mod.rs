//! Experiments on worlds and runs, and their statistics. Nothing here touches a file.

pub mod ancestry;
pub mod arena;
pub mod assay;
pub mod breed;
pub mod contest;
pub mod estimate;
pub mod experiment;
pub mod explain;
pub mod harden;
pub mod journal;
pub mod lesson;
pub mod lists;
pub mod mutants;
pub mod pacer;
pub mod reference_rates;
pub mod series;
pub mod stats;
pub mod sweep;
pub mod topic;
pub mod transplant;
pub mod verify;
