//! The window: macroquad draws the world, and egui the panels on top of it. macroquad is not
//! thread-safe, so only this module names it, and only on the main thread.
//!
//! The `app` holds one `session` (a run, or a `breeding`) and the `document` it came from. The run
//! itself lives in a `runner`, which takes commands and gives frames. `host` is all that differs
//! between the desktop and the browser. The run's `world_text` is the one source of its values, and `earlier`
//! keeps every run, in storage too. `input` gives egui what the user does, `layout` places panels on any
//! size of screen, and `renderer` draws them.

mod app;
mod breeding;
mod camera;
mod clock;
mod controls;
mod document;
mod earlier;
mod export;
mod field;
mod fonts;
mod frames;
mod freezer;
mod gallery;
mod host;
mod input;
mod laboratory;
mod layout;
mod lesson;
mod links;
mod menus;
mod notices;
mod paint;
mod plots;
#[cfg(any(target_arch = "wasm32", test))]
mod query;
mod renderer;
mod runner;
mod session;
mod theme;
mod transcript;
mod worker;
mod world_text;

#[cfg(target_arch = "wasm32")]
pub use host::main;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use host::{open, open_lesson};
