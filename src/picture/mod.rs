//! How things look, apart from what draws them, so that the window and picture files agree.

pub mod chart;
pub mod circle_view;
pub mod drawing;
pub mod export;
pub mod palette;
pub mod scene;
pub mod series;
pub mod shapes;
