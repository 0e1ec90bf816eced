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

use crate::config::{Loader, Source};
use crate::error::Result;
use crate::window::document::Start;
use crate::window::export::Export;

/// What finds the files that a world file names.
pub fn loader() -> impl Loader {
    #[cfg(target_arch = "wasm32")]
    return crate::config::NoFiles;
    #[cfg(not(target_arch = "wasm32"))]
    crate::files::Disk::default()
}

/// What came of asking the user for a file.
pub enum Choice {
    /// The work of opening it, which may take a while.
    Open(Box<dyn FnOnce() -> Result<Start> + Send>),
    /// A file of genomes, for the freezer.
    Genomes(Result<Source>),
    Write(Export, Result<std::path::PathBuf>),
}
