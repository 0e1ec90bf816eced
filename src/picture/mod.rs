//! What pictures contain, independent of the renderer, so that the window and picture files agree.

#[cfg(not(target_arch = "wasm32"))]
pub mod animation;
pub mod bit_tree;
pub mod chart;
pub mod circle_view;
pub mod drawing;
pub mod export;
pub mod findings;
mod font_spans;
pub mod fonts;
mod foods;
pub mod ground;
pub mod group_colours;
pub mod history;
mod indexed;
pub mod lines;
#[cfg(not(target_arch = "wasm32"))]
mod lzw;
pub mod muller;
pub mod palette;
pub mod scene;
pub mod shapes;
pub mod snapshot;
mod stencil;
pub mod thumbnail;
pub mod tint;
