//! What is kept of a run: its history for the charts, the figures that take a pass of their own, and its state as bytes.
//! Nothing here changes the world.

pub mod codec;
pub mod genes;
pub mod groups;
pub mod heritages;
pub mod history;
pub mod meals;
pub mod measures;
pub mod scale;
pub mod shares;
pub mod variation;
