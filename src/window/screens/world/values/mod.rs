//! The tab Values: every value of the world, to change while it runs, and its regions and genes.

mod fields;
mod gene_edits;
mod genes;
mod groups;
mod panel;
mod regions;

pub use groups::groups;
pub use panel::ValuesPanel;
pub use regions::NewRegion;
