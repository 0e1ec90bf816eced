//! The wrapping of a `.hexsave`, which tells a truncated, an altered and a newer one apart.
//!
//! | bytes | holds |
//! |---|---|
//! | 8 | `HEXSAVE` and a line feed |
//! | 4 | the format's version |
//! | 4 | what it is a save of |
//! | 8 | the body's length |
//! | 8 | XXH3 of the 24 bytes above |
//! | any | the body |
//! | 8 | XXH3 of the body |
//!
//! The first 32 bytes keep this shape in every version.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::brain::Operators;
use crate::config::SAVE_MAGIC;
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::breed::BreedingRun;

const FORMAT: u32 = 3;
const HEADER: usize = size_of::<Header>();

/// What a save is a save of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Run = 1,
    Breeding = 2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    format: u32,
    content: u32,
    length: u64,
    checksum: u64,
}

impl Header {
    fn due_checksum(&self) -> u64 {
        xxh3_64(&bytemuck::bytes_of(self)[..HEADER - 8])
    }
}

/// Measures and hashes what is written to it.
#[derive(Default)]
struct Digest {
    length: u64,
    hasher: Xxh3,
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a save. `body` is called twice, so that a large state need never be held as bytes.
pub(crate) fn seal(
    out: &mut dyn Write,
    content: Content,
    body: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut digest = Digest::default();
    body(&mut digest)?;
    let header =
        Header { magic: SAVE_MAGIC, format: FORMAT, content: content as u32, length: digest.length, checksum: 0 };
    out.write_all(bytemuck::bytes_of(&Header { checksum: header.due_checksum(), ..header }))?;
    body(out)?;
    out.write_all(&digest.hasher.digest().to_le_bytes())
}

/// Checks a whole save, and returns its body.
fn unseal<R: Read + Seek>(input: R) -> Result<(Content, io::Take<impl BufRead>)> {
    let unreadable = |error: io::Error| Error::input(format!("this save cannot be read: {error}"));
    let truncated = |size: u64, whole: &str| {
        Error::input(format!("this save is truncated: it has {size} bytes of {whole}; copy or download it again"))
    };
    let altered = || Error::input("this save has been altered or damaged: its checksum does not match");
    let mut input = BufReader::new(input);
    let size = input.seek(SeekFrom::End(0)).map_err(unreadable)?;
    let mut header = Header::zeroed();
    let present = size.min(HEADER as u64) as usize;
    input
        .rewind()
        .and_then(|()| input.read_exact(&mut bytemuck::bytes_of_mut(&mut header)[..present]))
        .map_err(unreadable)?;
    if !SAVE_MAGIC.starts_with(&header.magic[..present.min(SAVE_MAGIC.len())]) {
        return Err(Error::input("this is not a Hexarium save, or its start has been altered"));
    } else if present < HEADER {
        return Err(truncated(size, "many more"));
    } else if header.checksum != header.due_checksum() {
        return Err(altered());
    }
    let content = [Content::Run, Content::Breeding].into_iter().find(|&content| content as u32 == header.content);
    let Some(content) = content.filter(|_| header.format <= FORMAT) else {
        return Err(Error::input(format!(
            "this save is from a newer Hexarium (format {}; this release reads up to {FORMAT}); update to open it",
            header.format
        )));
    };
    let whole = header.length.saturating_add(HEADER as u64 + 8);
    if size < whole {
        return Err(truncated(size, &whole.to_string()));
    }
    let (mut digest, mut checksum) = (Digest::default(), [0; 8]);
    io::copy(&mut input.by_ref().take(header.length), &mut digest)
        .and_then(|_| input.read_exact(&mut checksum))
        .map_err(unreadable)?;
    if size > whole || checksum != digest.hasher.digest().to_le_bytes() {
        return Err(altered());
    }
    input.seek(SeekFrom::Start(HEADER as u64)).map_err(unreadable)?;
    Ok((content, input.take(header.length)))
}

/// What a save holds.
pub(crate) enum Saved {
    Run(Box<Run>),
    Breeding(Box<BreedingRun>),
}

impl Saved {
    pub fn read(input: impl Read + Seek) -> Result<Self> {
        Self::read_with(input, &Operators::new())
    }

    pub fn read_with(input: impl Read + Seek, operators: &Operators) -> Result<Self> {
        let (content, mut body) = unseal(input)?;
        let saved = match content {
            Content::Run => Run::decode(&mut body, operators).map(|run| Self::Run(Box::new(run))),
            Content::Breeding => io::read_to_string(body)
                .map_err(|error| Error::input(error.to_string()))
                .and_then(|text| BreedingRun::decode(&text))
                .map(|breeding| Self::Breeding(Box::new(breeding))),
        };
        saved.map_err(|error| error.within("this save cannot be used"))
    }

    pub fn into_run(self) -> Result<Run> {
        match self {
            Self::Run(run) => Ok(*run),
            Self::Breeding(_) => Err(Error::input("this save is of a breeding, not of a run; use `hexarium breed`")),
        }
    }
}

impl Run {
    /// Writes a `.hexsave`: all that is needed to go on, with no other file.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_save(&self, mut out: impl Write) -> io::Result<()> {
        seal(&mut out, Content::Run, |out| self.encode(out))
    }

    /// Reads a `.hexsave` of a run.
    ///
    /// # Errors
    /// If it is truncated, altered, from a newer release, or a save of something else.
    pub fn read_save(input: impl Read + Seek) -> Result<Self> {
        Saved::read(input)?.into_run()
    }

    /// Reads a `.hexsave` of a run whose world has `own_operators`.
    ///
    /// # Errors
    /// As [`Self::read_save`], and if it needs one that is neither among these nor registered.
    pub fn read_save_with(input: impl Read + Seek, operators: &Operators) -> Result<Self> {
        Saved::read_with(input, operators)?.into_run()
    }
}

impl BreedingRun {
    pub fn write_save(&self, out: &mut dyn Write) -> io::Result<()> {
        let text = self.encode();
        seal(out, Content::Breeding, |out| out.write_all(text.as_bytes()))
    }
}
