//! What the window needs from the desktop or the browser: files, storage, input, fonts, time and drawing.

pub mod clock;
pub mod fonts;
pub mod host;
pub mod input;
#[cfg(any(target_arch = "wasm32", test))]
pub mod query;
pub mod renderer;
pub mod transcript;
pub mod web_workers;
#[cfg(windows)]
pub mod windows;
pub mod worker;
