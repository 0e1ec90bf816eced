//! From text to what it states.

pub mod built_in;
pub mod family_lists;
pub mod gene_tables;
pub mod lists;
pub mod loader;
pub mod open;
pub mod reader;
pub mod region_tables;
