//! The whole window: its menus, the screen below them, and the loop that draws it.

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod lessons;
mod main_loop;
mod menus;
mod state;
mod welcome;
