//! What came of asking the user for a file.

use crate::config::Source;
use crate::error::Result;
use crate::window::export::Export;
use crate::window::start::Start;

pub enum Choice {
    /// The work of opening it, which may take a while.
    Open(Box<dyn FnOnce() -> Result<Start> + Send>),
    /// A file of genomes, for the freezer.
    Genomes(Result<Source>),
    Write(Export, Result<std::path::PathBuf>),
}
