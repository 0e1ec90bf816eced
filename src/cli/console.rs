//! The terminal: printing that survives a closed pipe, and a progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use same_file::Handle;

use crate::error::{Error, Result};
use crate::facade::Monitor;
use crate::files::{Disk, io_error};
pub(super) use crate::study::lists::{quoted, typed};

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

/// Standard output. Once its reader has gone, what is written is dropped.
pub(super) struct Stdout;

fn ignoring_closed_pipe<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            PIPE_CLOSED.store(true, Relaxed);
            Ok(instead)
        }
        other => other,
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ignoring_closed_pipe(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        ignoring_closed_pipe(io::stdout().flush(), ())
    }
}

pub(super) fn is_pipe_closed() -> bool {
    PIPE_CLOSED.load(Relaxed)
}

/// A result, and the end of its line.
pub(super) fn print(text: impl Display) -> Result<()> {
    MONITOR.state().1 = None;
    let mut out = io::BufWriter::new(Stdout);
    writeln!(out, "{text}").and_then(|()| out.flush()).map_err(|error| io_error(Path::new("to standard output"), error))
}

pub(super) fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::failure(error.to_string()))
}

/// A message. If even standard error is closed, there is nobody to tell.
pub(super) fn tell(message: impl Display) {
    MONITOR.state().1 = None;
    writeln!(io::stderr(), "{message}").ok();
}

pub(super) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// For reading a command's inputs. Its warnings are printed.
pub(super) fn disk() -> Disk {
    Disk::with_monitor(&MONITOR)
}

/// Whether standard output or standard error goes to this ordinary file.
pub(super) fn is_redirected_to(path: &Path) -> bool {
    let file = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    file.is_some() && [Handle::stdout(), Handle::stderr()].into_iter().any(|stream| stream.ok() == file)
}

/// A bar that shows on a terminal only, and is gone when dropped.
pub(super) fn progress(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"));
    let bar = ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    // The first unit may take long.
    bar.tick();
    bar
}

/// For work that says itself what it counts.
pub(super) static MONITOR: ConsoleProgress = ConsoleProgress::new("steps");

/// Prints the warnings of the library's work, and shows a bar while that is under way.
pub(super) struct ConsoleProgress(Mutex<(&'static str, Option<ProgressBar>)>);

impl ConsoleProgress {
    pub const fn new(unit: &'static str) -> Self {
        Self(Mutex::new((unit, None)))
    }

    fn state(&self) -> MutexGuard<'_, (&'static str, Option<ProgressBar>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Monitor for ConsoleProgress {
    fn begin(&self, unit: &'static str) {
        *self.state() = (unit, None);
    }

    fn progress(&self, done: u64, total: u64) {
        let (unit, bar) = &mut *self.state();
        bar.get_or_insert_with(|| progress(total, unit)).set_position(done);
        bar.take_if(|_| done >= total);
    }

    fn warn(&self, message: &str) {
        warn(message);
    }
}

/// A world's title, fit to head a summary.
pub(super) fn title(world: &crate::config::World) -> String {
    Some(world.title()).filter(|title| !title.is_empty()).unwrap_or("A world").replace(char::is_control, " ")
}

/// Rows with their columns lined up: figures to the right, and the columns in `text` to the left.
pub(super) fn table(rows: &[Vec<String>], text: &[usize]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate();
        let padded =
            cells.map(
                |(column, (cell, &width))| {
                    if text.contains(&column) { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
                },
            );
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// An experiment's findings, for a kind that has no words of its own for them.
pub(super) fn findings(findings: &crate::study::findings::Findings) -> String {
    let grid = findings.grid.iter().flat_map(|(caption, rows)| [caption.clone(), table(rows, &[0])]);
    let parts =
        [findings.method.clone(), table(&findings.table(), &[0]), findings.verdict.clone()].into_iter().chain(grid);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
