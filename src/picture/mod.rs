//! What pictures contain, independent of the renderer, so that the window and picture files agree.
//!
//! `graphics` has the shapes and colours that the rest is made of. `map` draws the world, `charts` draws its figures,
//! and `movie` turns maps into a GIF.

pub mod bit_tree;
pub mod charts;
pub mod graphics;
pub mod map;
#[cfg(not(target_arch = "wasm32"))]
pub mod movie;
pub mod muller;
pub mod taxa;
pub mod thumbnail;
