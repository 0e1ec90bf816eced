//! Asking the user for a file to open or to write. The desktop and the browser offer the same names.

#[cfg(target_arch = "wasm32")]
mod browser;
mod choice;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::Chooser;
pub use choice::Choice;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Chooser, start_of};
