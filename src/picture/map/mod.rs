//! The world as it looks: its ground, and what stands on it.

pub mod appearance;
mod body;
mod cells;
pub mod circle_view;
mod foods;
pub mod gene_style;
pub mod ground;
pub mod group_colours;
pub mod key;
pub mod scene;
pub mod shapes;
pub mod snapshot;
pub mod taxon_colours;
pub mod tint;
