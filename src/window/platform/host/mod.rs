//! What the window needs from its surroundings. The desktop and the browser offer the same names.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod rest;
mod storage;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use {desktop::*, rest::Rest};

pub use storage::Storage;

use crate::config::Loader;

/// What finds the files that a world file names.
pub fn loader() -> impl Loader {
    #[cfg(target_arch = "wasm32")]
    return crate::config::NoFiles;
    #[cfg(not(target_arch = "wasm32"))]
    crate::files::Disk::default()
}
