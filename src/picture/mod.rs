//! How things look, apart from what draws them, so that the window and picture files agree.

pub mod chart;
pub mod circle_view;
pub mod drawing;
pub mod export;
#[cfg(not(target_arch = "wasm32"))]
pub mod film;
pub mod fonts;
pub mod history;
pub mod lines;
pub mod palette;
pub mod scene;
pub mod shapes;
pub mod snapshot;
