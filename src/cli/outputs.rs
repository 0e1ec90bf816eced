//! The one way in which commands plan, check and write their outputs.
//!
//! ```text
//! let mut outputs = Outputs::new(&disk);                       // after reading every input
//! let picture = outputs.file("--png", self.png.as_deref())?;   // checks it, and touches nothing
//! let table = outputs.stream("--table", self.table.as_deref())?;
//! …the work…
//! picture.write(|out| out.write_all(&draw()));                 // does nothing if it was not asked for
//! table.write(|out| write_table(out));                         // is written even if the picture failed
//! outputs.finish(&summary)                                     // fails if any of them did
//! ```

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::console;
use crate::error::{Error, Result};
use crate::files::record::Existing;
use crate::files::{
    Destination, Disk, check_writable, holds_save, io_error, is_same_file, is_save, link_target, lock, try_claim,
    write_atomically,
};

/// The outputs that a command has been asked for.
pub(super) struct Outputs<'a> {
    /// It has read the command's inputs.
    disk: &'a Disk,
    planned: Vec<Rc<Planned>>,
}

struct Planned {
    flag: &'static str,
    path: PathBuf,
    destination: Destination,
    has_failed: Cell<bool>,
}

impl<'a> Outputs<'a> {
    pub fn new(disk: &'a Disk) -> Self {
        Self { disk, planned: Vec::new() }
    }

    /// Plans an output for which `-` makes no sense, such as a PNG.
    pub fn file(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Output> {
        if path == Some(Path::new("-")) {
            return Err(Error::input(format!("{flag} -: this needs a file, and cannot go to standard output")));
        }
        self.stream(flag, path)
    }

    /// Plans an output for which `-` is standard output.
    pub fn stream(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Output> {
        let Some(path) = path else { return Ok(Output(None)) };
        if is_save(path) {
            return Err(refusal(flag, path, "the ending .hexsave is for saves; choose another name"));
        } else if is_save(&link_target(path)) || holds_save(path) {
            return Err(refusal(flag, path, "this is a save, which is never overwritten by anything else"));
        }
        self.check_is_no_input(flag, path)?;
        self.plan(flag, path)
    }

    /// Plans `--save`. The one input that it may replace is the save that the command goes on from.
    pub fn save(&mut self, path: Option<&Path>, opened: &Path) -> Result<Output> {
        let Some(path) = path else { return Ok(Output(None)) };
        if !is_save(path) {
            return Err(refusal("--save", path, "a save's name has to end in .hexsave"));
        } else if !(holds_save(opened) && is_same_file(path, opened)) {
            self.check_is_no_input("--save", path)?;
        }
        self.plan("--save", path)
    }

    /// Plans an output that is written as the work goes. If its file is there, no other process can have it from now on.
    pub fn record(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Option<PlannedRecord>> {
        let Output(Some(planned)) = self.stream(flag, path)? else { return Ok(None) };
        let is_there = planned.destination == Destination::File && planned.path.exists();
        let file = is_there.then(|| planned.open_locked()).transpose()?;
        Ok(Some(PlannedRecord { planned, file }))
    }

    fn check_is_no_input(&self, flag: &str, path: &Path) -> Result<()> {
        let is_toml = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let is_world = path.exists()
            && Destination::of(path) == Destination::File
            && (is_toml(path) || is_toml(&link_target(path)));
        if is_world || self.disk.has_read(path) {
            let why = "a world file, or a file that this command reads, is never overwritten; choose another name";
            return Err(refusal(flag, path, why));
        }
        Ok(())
    }

    fn plan(&mut self, flag: &'static str, path: &Path) -> Result<Output> {
        let destination = if path == Path::new("-") { Destination::StandardOutput } else { Destination::of(path) };
        if destination == Destination::StandardOutput {
            if let Some(other) = self.on_standard_output() {
                return Err(Error::input(format!("{} and {flag} cannot both go to standard output", other.flag)));
            }
        } else if let Some(other) = self.planned.iter().find(|other| is_same_file(&other.path, path)) {
            return Err(refusal(flag, path, &format!("{} writes that file too; give each its own", other.flag)));
        } else if destination == Destination::File && console::is_redirected_to(path) {
            return Err(refusal(flag, path, "the shell sends this command's printing there too; give each its own"));
        } else {
            check_writable(path).map_err(|error| error.within(flag))?;
        }
        let planned = Rc::new(Planned { flag, path: path.into(), destination, has_failed: Cell::new(false) });
        self.planned.push(planned.clone());
        Ok(Output(Some(planned)))
    }

    fn on_standard_output(&self) -> Option<&Planned> {
        self.planned.iter().map(Rc::as_ref).find(|planned| planned.destination == Destination::StandardOutput)
    }

    /// Whether nobody is left to see anything: the one output was a pipe, and it has closed.
    pub fn are_unread(&self) -> bool {
        self.planned.len() == 1 && console::is_pipe_closed()
    }

    /// Prints the summary (to standard error, if something else has standard output), and fails if any output has.
    pub fn finish(self, summary: &str) -> Result<()> {
        match self.on_standard_output() {
            Some(_) => console::tell(summary),
            None => console::print(summary)?,
        }
        let failed = self.planned.iter().filter(|planned| planned.has_failed.get());
        match failed.map(|planned| planned.flag).collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => Ok(()),
            flags => Err(Error::failure(format!("{flags} could not be written, as is said above; all else was"))),
        }
    }
}

fn refusal(flag: &str, path: &Path, why: &str) -> Error {
    Error::input(format!("{flag} {}: {why}", path.display()))
}

impl Planned {
    fn open_locked(&self) -> Result<File> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path);
        let file = file.map_err(|error| io_error(&self.path, error))?;
        lock(try_claim(&file, false), &self.path).map(|_| file)
    }

    /// For all but an ordinary file.
    fn open_stream(&self) -> io::Result<Box<dyn Write>> {
        Ok(match self.destination {
            Destination::StandardOutput => Box::new(console::Stdout),
            Destination::StandardError => Box::new(io::stderr()),
            _ => Box::new(File::options().append(true).open(&self.path)?),
        })
    }

    /// A pipe that its reader has closed, as `head` does, is no failure.
    fn explain(&self, result: io::Result<()>) -> Result<()> {
        match result {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io_error(&self.path, error)),
            _ => Ok(()),
        }
    }

    /// Tells of a failure at once, but not at every checkpoint.
    fn note(&self, result: Result<()>) {
        if let (false, Err(error)) = (self.has_failed.replace(result.is_err()), result) {
            console::tell(format_args!("error: {}: {error}", self.flag));
        }
    }
}

/// An output that is written whole, if it was asked for.
pub(super) struct Output(Option<Rc<Planned>>);

impl Output {
    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    /// A file is replaced in one step. A failure is told now, and ends the command in [`Outputs::finish`].
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let Some(planned) = &self.0 else { return };
        planned.note(match planned.destination {
            Destination::File => write_atomically(&planned.path, content),
            _ => planned.explain(planned.open_stream().and_then(|stream| {
                let mut out = BufWriter::new(stream);
                content(&mut out).and_then(|()| out.flush())
            })),
        });
    }
}

/// A record that has not been touched yet.
pub(super) struct PlannedRecord {
    planned: Rc<Planned>,
    file: Option<File>,
}

impl PlannedRecord {
    pub fn existing(&self) -> Option<Existing<'_>> {
        self.file.as_ref().map(|file| Existing { path: &self.planned.path, file })
    }

    /// Goes on after the first `keep` bytes of its file. With none, it writes the header.
    pub fn start(self, keep: u64, header: Option<String>) -> Result<Record> {
        let Self { planned, file } = self;
        let out = if planned.destination == Destination::File {
            let mut file = file.map_or_else(|| planned.open_locked(), Ok)?;
            file.set_len(keep).and_then(|()| file.seek(io::SeekFrom::End(0))).map(|_| Box::new(file) as Box<dyn Write>)
        } else {
            planned.open_stream()
        };
        let out = Some(BufWriter::with_capacity(1 << 16, out.map_err(|error| io_error(&planned.path, error))?));
        let mut record = Record { planned, out };
        if let Some(header) = header.filter(|_| keep == 0) {
            record.write(|out| writeln!(out, "{header}").and_then(|()| out.flush()));
        }
        Ok(record)
    }
}

/// An output that grows by lines. After a failure it takes no more, and the work goes on without it.
pub(super) struct Record {
    planned: Rc<Planned>,
    out: Option<BufWriter<Box<dyn Write>>>,
}

impl Record {
    pub fn is_open(&self) -> bool {
        self.out.is_some()
    }

    pub fn write(&mut self, lines: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Some(Err(error)) = self.out.as_mut().map(|out| lines(out)) {
            // Taken apart, it does not try to write what it still holds.
            drop(self.out.take().map(BufWriter::into_parts));
            self.planned.note(self.planned.explain(Err(error)));
        }
    }

    pub fn flush(&mut self) {
        self.write(|out| out.flush());
    }
}
