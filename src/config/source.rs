//! A world's text, and places in it.

use std::fmt::Display;
use std::sync::Arc;

use crate::error::{Error, Result};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// Finds the files that a world file names.
pub(crate) trait Loader {
    /// The file `name`, relative to the source named `from`, or `None` if there is no such file.
    fn load(&self, name: &str, from: &str) -> Result<Option<Source>>;
}

/// For text that stands alone: its `base` can only be a built-in world.
pub(crate) struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &str, _: &str) -> Result<Option<Source>> {
        Ok(None)
    }
}

pub(crate) struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Result<Self> {
        Self::check_size(name, text.len())?;
        Ok(Self::of_any_size(name, text))
    }

    /// For a world within a save, which may hold its bases and files of genomes as well.
    pub(super) fn of_any_size(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1).collect();
        Self { name: name.into(), text, line_starts }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::check_size(name, bytes.len())?;
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) if !text.contains('\0') => Ok(Self::of_any_size(name, &text)),
            (text, ..) => {
                let line = text.split(['\u{fffd}', '\0']).next().map_or(0, |good| good.matches('\n').count()) + 1;
                Err(Error::input(format!(
                    "{name}, line {line}: this is not text in UTF-8; save the file with that encoding"
                )))
            }
        }
    }

    fn check_size(name: &str, bytes: usize) -> Result<()> {
        match bytes > MAX_FILE_BYTES {
            true => Err(Error::input(format!("{name} is over the limit of 16 MiB for a world file"))),
            false => Ok(()),
        }
    }

    /// Where the byte at `offset` is.
    pub(super) fn origin(&self, offset: usize) -> Origin {
        Origin(Some((self.name.clone(), 1 + self.line_starts.partition_point(|&start| start as usize <= offset))))
    }
}

/// The file and line that stated something. What came from elsewhere has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin(Option<(Arc<str>, usize)>);

impl Origin {
    pub fn below(&self, lines: usize) -> Self {
        Self(self.0.clone().map(|(file, line)| (file, line + lines)))
    }

    pub fn line(&self) -> Option<usize> {
        self.0.as_ref().map(|&(_, line)| line)
    }

    pub fn error(&self, message: impl Display) -> Error {
        match &self.0 {
            Some((file, line)) => Error::input(format!("{file}, line {line}: {message}")),
            None => Error::input(message.to_string()),
        }
    }
}
