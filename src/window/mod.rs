//! The window: macroquad draws the world, and egui the panels on top of it. macroquad is not
//! thread-safe, so only this module names it, and only on the main thread.
//!
//! The `app` holds one `session` (a run, or a `breeding`) and the `document` it came from. The run
//! itself lives in a `runner`, which takes commands and gives frames. `host` is all that differs
//! between the desktop and the browser.

mod app;
mod breeding;
mod camera;
mod controls;
mod document;
mod export;
mod field;
mod frames;
mod host;
mod input;
mod menus;
mod notices;
mod paint;
mod plots;
mod rewrite;
mod runner;
mod session;
mod theme;
mod transcript;
mod worker;

#[cfg(target_arch = "wasm32")]
pub use host::main;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use host::open;
