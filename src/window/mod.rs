//! The window: macroquad draws the world, and egui the panels on top of it. macroquad is not
//! thread-safe, so only this module names it, and only on the main thread.
//!
//! Each part imports only from those above it.
//!
//! | part | job |
//! |---|---|
//! | `platform` | all that differs between the desktop and the browser: input, files, storage, threads and drawing |
//! | `widgets` | controls, charts and layout, for a screen of any size |
//! | `world_text`, `document` | a run's world file, and the file that it came from |
//! | `export`, `freezer` | what is taken out of a run |
//! | `runner` | the run itself, which takes commands and gives frames |
//! | `start`, `kept_run`, `chooser`, `undo`, `shell`, `screen` | what every screen is made from, and shares |
//! | `earlier`, `links` | other runs, to go back to or to open |
//! | `screens` | a world, a breeding, the laboratory, a lesson and the gallery |
//! | `app` | the menus, and which screen is shown |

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
