//! The window: macroquad draws the world, and egui the panels on top of it. macroquad is not
//! thread-safe, so only this module names it, and only on the main thread.
//!
//! Its parts import in one direction, from `platform` to `app`. `docs/architecture.md` lists them.

mod app;
mod background;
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
