//! Checking a command's output paths before the work starts.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console;
use crate::error::{Error, Result};
use crate::files::{Disk, check_writable, is_save, write_atomically};

pub(super) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// The outputs that a command has been asked for.
pub(super) struct Outputs<'a> {
    disk: &'a Disk,
    /// Each file, and the flag that names it.
    files: Vec<(PathBuf, &'a str)>,
    /// The flag that has standard output.
    stdout: Option<&'a str>,
}

impl<'a> Outputs<'a> {
    /// `disk` has read the command's inputs.
    pub fn new(disk: &'a Disk) -> Self {
        Self { disk, files: Vec::new(), stdout: None }
    }

    /// Checks a path that has to be a file. Only `--save` may name a save.
    pub fn file(&mut self, flag: &'a str, path: Option<&Path>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        let refuse = |why: &str| Err(Error::input(format!("{flag} {}: {why}", path.display())));
        let is_world = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) && path.exists();
        if is_stdout(path) {
            return refuse("this needs a file, and cannot go to standard output");
        } else if is_world || self.disk.has_read(path) {
            return refuse("a world file, or a file it reads, is never overwritten; choose another name");
        } else if flag == "--save" && !is_save(path) {
            return refuse("a save's name has to end in .hexsave, by which it is known when opened");
        } else if flag != "--save" && is_save(path) {
            return refuse("the ending .hexsave is for saves; choose another name");
        }
        check_writable(path).map_err(|error| error.within(flag))?;
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let file = path
            .canonicalize()
            .unwrap_or_else(|_| folder.unwrap_or_default().join(path.file_name().unwrap_or_default()));
        if let Some((_, other)) =
            self.files.iter().find(|(taken, _)| *taken == file && (file.is_file() || !file.exists()))
        {
            return refuse(&format!("{other} writes that file too; give each its own"));
        }
        self.files.push((file, flag));
        Ok(())
    }

    /// Checks a path that may be `-`, for standard output.
    pub fn stream(&mut self, flag: &'a str, path: Option<&Path>) -> Result<()> {
        match (path.is_some_and(is_stdout), self.stdout) {
            (false, _) => self.file(flag, path),
            (true, Some(other)) => Err(Error::input(format!("{other} and {flag} cannot both go to standard output"))),
            (true, None) => {
                self.stdout = Some(flag);
                Ok(())
            }
        }
    }

    /// Whether nobody is left to see anything: the one output was a pipe, and it has closed.
    pub fn are_unread(&self) -> bool {
        self.files.is_empty() && console::is_pipe_closed()
    }

    /// Prints the summary: to standard error, if something else has standard output.
    pub fn summarise(&self, summary: &str) -> Result<()> {
        if self.stdout.is_none() {
            return console::print(summary);
        }
        console::tell(summary);
        Ok(())
    }
}

/// Writes a whole file, or to standard output for `-`.
pub(super) fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if is_stdout(path) { console::write_out(content) } else { write_atomically(path, content) }
}
