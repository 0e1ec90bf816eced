//! The window: macroquad draws the world, and egui the panels on top of it. macroquad is not
//! thread-safe, so only this module names it, and only on the main thread.
//!
//! The `app` holds one `session` (a run, or a `breeding`) and the `document` it came from. The run
//! itself lives in a `runner`, which takes commands and gives frames. `host` is all that differs
//! between the desktop and the browser. The run's `world_text` is the one source of its values, and `earlier`
//! keeps every run, in storage too. `input` gives egui what the user does, `layout` places panels on any
//! size of screen, and `renderer` draws them.

mod app;
mod chooser;
mod document;
mod earlier;
mod export;
mod freezer;
mod kept_run;
mod links;
mod platform;
mod runner;
mod screen;
mod screens;
mod shell;
mod start;
mod undo;
mod widgets;
mod world_text;

#[cfg(target_arch = "wasm32")]
pub use app::browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use app::desktop::{open, open_lesson};
