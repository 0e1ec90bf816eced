//! A world's text, and places in it.

use std::fmt::Display;
use std::sync::Arc;

use crate::error::{Error, Result};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;
/// Genomes that are listed in a world file do not count towards its limit, so that `check` can print the files of
/// genomes that a world names, one for each species. This is the limit with them.
const MAX_BYTES_WITH_GENOMES: usize = 1100 << 20;
/// The first bytes of every save.
pub(crate) const SAVE_MAGIC: [u8; 8] = *b"HEXSAVE\n";

pub(crate) struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    pub text: String,
    /// Whether it is the world within a save or a link, which Hexarium wrote.
    pub(in crate::config) is_stored: bool,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Result<Self> {
        Self::check_size(name, text.as_bytes())?;
        Ok(Self::of_any_size(name, text))
    }

    /// For a world within a save, which may hold its bases and files of genomes as well.
    pub(in crate::config) fn stored(text: &str) -> Self {
        Self { is_stored: true, ..Self::of_any_size("its world", text) }
    }

    fn of_any_size(name: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n");
        let line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1).collect();
        Self { name: name.into(), text, is_stored: false, line_starts }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(&SAVE_MAGIC) {
            return Err(Error::input(format!(
                "{name} is a save, not a world file or a file of genomes; `hexarium check` prints a save's world, and \
                 `hexarium genome --export` its genomes"
            )));
        }
        Self::check_size(name, bytes)?;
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

    /// Whether a world file is within the limit of size.
    pub fn fits(bytes: &[u8]) -> bool {
        let is_listed_genome = |line: &[u8]| {
            let bits = line.trim_ascii().strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\","));
            bits.is_some_and(|bits| bits.len() > 100 && bits[..100].iter().all(|bit| matches!(bit, b'0' | b'1')))
        };
        let counted = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !is_listed_genome(line));
        bytes.len() <= MAX_FILE_BYTES
            || bytes.len() <= MAX_BYTES_WITH_GENOMES && counted.map(<[u8]>::len).sum::<usize>() <= MAX_FILE_BYTES
    }

    fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
        match Self::fits(bytes) {
            true => Ok(()),
            false => Err(Error::input(format!("{name} is over the limit of 16 MiB for a world file"))),
        }
    }

    /// Where the byte at `offset` is.
    pub(in crate::config) fn origin(&self, offset: usize) -> Origin {
        Origin(Some((self.name.clone(), 1 + self.line_starts.partition_point(|&start| start as usize <= offset))))
    }
}

/// The file and line that stated something. What came from elsewhere has none.
#[derive(Clone, Debug, Default)]
pub(in crate::config) struct Origin(Option<(Arc<str>, usize)>);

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
