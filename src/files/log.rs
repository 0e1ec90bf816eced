//! A file of lines that is written as a run goes, and that a resumed run adds to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::io_error;
use crate::error::{Error, Result};

/// What a resumed run makes of a line that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Keep,
    /// It was written after the save. It goes, with all that follows.
    Later,
    /// This run cannot have written it.
    Foreign,
}

pub(crate) struct Log {
    path: PathBuf,
    out: BufWriter<Box<dyn Write + Send>>,
    /// The lines kept from before.
    pub kept: u64,
}

impl Log {
    pub fn to_stream(name: &Path, out: impl Write + Send + 'static) -> Self {
        Self { path: name.into(), out: BufWriter::new(Box::new(out)), kept: 0 }
    }

    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self::to_stream(path, File::create(path).map_err(|error| io_error(path, error))?))
    }

    /// Goes on after the lines that `judge` keeps. A foreign line leaves the file as it is.
    pub fn resume(path: &Path, mut judge: impl FnMut(&str) -> Verdict) -> Result<Self> {
        if !path.is_file() {
            return Self::create(path);
        }
        let failed = |error| io_error(path, error);
        let mut file = File::options().read(true).write(true).open(path).map_err(failed)?;
        let (mut lines, mut line, mut kept, mut length) = (BufReader::new(&file), Vec::new(), 0, 0);
        // A last line without its end was cut off when the run was killed.
        while lines.read_until(b'\n', &mut line).map_err(failed)? > 0 && (line.ends_with(b"\n") || kept == 0) {
            match judge(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim_end()) {
                Verdict::Keep if line.ends_with(b"\n") => (kept, length) = (kept + 1, length + line.len() as u64),
                Verdict::Keep | Verdict::Later => break,
                Verdict::Foreign => {
                    return Err(Error::input(format!(
                        "{}, line {}: this run did not write that, so it will not add to the file; name another, or delete it",
                        path.display(),
                        kept + 1
                    )));
                }
            }
            line.clear();
        }
        file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failed)?;
        Ok(Self { kept, ..Self::to_stream(path, file) })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).map_err(|error| io_error(&self.path, error))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write(|out| out.flush())
    }
}
