//! A sweep's folder, which any number of shards may write at once and a kill cannot spoil.
//!
//! ```text
//! manifest.json                      written once
//! runs.csv summary.csv report.html   made from the logs, and replaced whole
//! progress/*.log                     the finished runs; a log has one writer
//! progress/*.lock                    empty; the system drops a lock with its process
//! ```

mod log;
mod tables;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::log::RunIndex;
pub use self::tables::{FinishedRuns, FolderTables};
use super::{check_writable, io_error, lock, write_atomically};
use crate::error::{Error, Result};
use crate::report;
use crate::study::sweep::{FinishedRun, Manifest, Shard, SweepPlan, SweepSummary};

const MANIFEST: &str = "manifest.json";
const PROGRESS: &str = "progress";
const RUNS: &str = "runs.csv";
const SUMMARY: &str = "summary.csv";
pub const REPORT: &str = "report.html";
/// The files that are replaced whenever a sweep ends.
pub const RESULTS: [&str; 3] = [RUNS, SUMMARY, REPORT];

/// A folder that this process may add runs to.
pub struct Folder<'a> {
    path: &'a Path,
    sweep: &'a SweepPlan,
    shard: Option<Shard>,
    manifest: Manifest,
    log: Mutex<File>,
    /// One that shards share and a whole sweep has alone, and one on this log.
    _locks: [File; 2],
    /// Whether the file system has locks. Some, such as Lustre, may not.
    pub has_locks: bool,
}

impl<'a> Folder<'a> {
    /// Begins the sweep in `path`, or goes on with it, and takes the runs of `others` that it lacks.
    pub fn open(
        path: &'a Path,
        sweep: &'a SweepPlan,
        command: String,
        shard: Option<Shard>,
        others: &[PathBuf],
    ) -> Result<Self> {
        // Looking first leaves a folder that is refused untouched.
        let is_taken = RESULTS.into_iter().find(|name| path.join(name).exists());
        let engine = match (stored_manifest(path, sweep)?, is_taken) {
            (Some(manifest), _) => manifest.engine,
            (None, Some(name)) => return Err(refusal(path, &format!("holds a {name} that is not of a sweep"))),
            (None, None) => sweep.engine(),
        };
        for other in others {
            match stored_manifest(other, sweep)? {
                None => return Err(refusal(other, "holds no sweep to merge")),
                Some(theirs) if theirs.engine != engine => return Err(other_release(other, &theirs)),
                Some(_) => {}
            }
        }

        let unwritable = |error| io_error(path, error);
        fs::create_dir_all(path.join(PROGRESS)).map_err(unwritable)?;
        let name = shard.map_or("all".into(), |shard| shard.to_string());
        let writers = progress_file(path, "writers.lock").map_err(unwritable)?;
        let claim = if shard.is_some() { writers.try_lock_shared() } else { writers.try_lock() };
        let own = progress_file(path, &format!("{name}.lock")).map_err(unwritable)?;
        let has_locks = lock(claim.and_then(|()| own.try_lock()), path)?;
        check_writable(&path.join(RUNS))?;
        let manifest = begin(path, sweep, command)?;
        let log = Mutex::new(progress_file(path, &format!("{name}.log")).map_err(unwritable)?);
        let folder = Self { path, sweep, shard, manifest, log, _locks: [writers, own], has_locks };
        folder.merge(others)?;
        Ok(folder)
    }

    /// The runs that this process should do. A release that runs differently cannot add any.
    pub fn missing(&self) -> Result<Vec<usize>> {
        let finished = finished(self.path, self.sweep)?;
        let mine = (0..self.sweep.design().runs()).filter(|&run| self.shard.is_none_or(|shard| shard.holds(run)));
        let missing: Vec<_> = mine.filter(|&run| !finished.has(run)).collect();
        if !missing.is_empty() && self.manifest.engine != self.sweep.engine() {
            return Err(other_release(self.path, &self.manifest));
        }
        Ok(missing)
    }

    pub fn record(&self, outcome: &FinishedRun) -> Result<()> {
        let append = |line: String| self.log.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        log::line(outcome).and_then(append).map_err(|error| io_error(self.path, error))
    }

    /// All that has finished, in any shard.
    pub fn finished(&self) -> Result<impl FinishedRuns + use<>> {
        finished(self.path, self.sweep)
    }

    fn merge(&self, others: &[PathBuf]) -> Result<()> {
        let ours = finished(self.path, self.sweep)?;
        let mut lacking: Vec<_> = (0..self.sweep.design().runs()).filter(|&run| !ours.has(run)).collect();
        for other in others {
            let theirs = finished(other, self.sweep)?;
            let mut outcomes = theirs.read(lacking.extract_if(.., |run| theirs.has(*run)));
            outcomes.try_for_each(|outcome| self.record(&outcome.map_err(unreadable(other))?))?;
        }
        Ok(())
    }

    /// Writes the tables and the report of all that has finished, in any shard. Beside the summary,
    /// it gives a message for each of them that could not be written.
    pub fn publish(&self) -> Result<(SweepSummary, Vec<String>)> {
        // Were two shards to do this at once, the one that saw less might write last.
        let _turn = take_turn(self.path)?;
        let finished = finished(self.path, self.sweep)?;
        let tables = FolderTables::new(self.sweep.design(), &finished).map_err(unreadable(self.path))?;
        let summary = tables.summary().map_err(unreadable(self.path))?;
        let page = report::sweep_page(self.sweep.world(), &self.manifest, &summary);
        let written = [
            write_atomically(&self.path.join(RUNS), |out| tables.write_runs(out)),
            write_atomically(&self.path.join(SUMMARY), |out| tables.write_summary(out)),
            write_atomically(&self.path.join(REPORT), |out| out.write_all(page.as_bytes())),
        ];
        Ok((summary, written.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect()))
    }
}

/// The folder's manifest, which is written now if no other shard has been first.
fn begin(folder: &Path, sweep: &SweepPlan, command: String) -> Result<Manifest> {
    let _turn = take_turn(folder)?;
    if let Some(manifest) = stored_manifest(folder, sweep)? {
        return Ok(manifest);
    } else if finished(folder, sweep)?.count() > 0 {
        return Err(refusal(folder, &format!("holds runs, but no {MANIFEST} to say of what")));
    }
    let manifest = sweep.manifest(command);
    write_atomically(&folder.join(MANIFEST), |out| {
        serde_json::to_writer_pretty(&mut *out, &manifest)?;
        writeln!(out)
    })?;
    Ok(manifest)
}

fn finished(folder: &Path, sweep: &SweepPlan) -> Result<RunIndex> {
    RunIndex::scan(&folder.join(PROGRESS), sweep.design().runs()).map_err(unreadable(folder))
}

/// The folder's manifest, if it has one. One of another sweep is an error.
fn stored_manifest(folder: &Path, sweep: &SweepPlan) -> Result<Option<Manifest>> {
    let path = folder.join(MANIFEST);
    let damaged = |error| Error::input(format!("{} is not a sweep's manifest: {error}", path.display()));
    let json: serde_json::Value = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => serde_json::from_slice(&bytes.map_err(unreadable(&path))?).map_err(damaged)?,
    };
    if json["format"].as_u64() > Some(Manifest::FORMAT.into()) {
        return Err(refusal(folder, "was made by a newer release of Hexarium"));
    }
    let manifest: Manifest = serde_json::from_value(json).map_err(damaged)?;
    match sweep.difference(&manifest) {
        None => Ok(Some(manifest)),
        Some(difference) => {
            Err(refusal(folder, &format!("holds another sweep, with {difference} (`{}`)", manifest.command)))
        }
    }
}

fn progress_file(folder: &Path, name: &str) -> io::Result<File> {
    let path = folder.join(PROGRESS).join(name);
    File::options().read(true).append(true).create(true).open(path)
}

/// Waits until no other process is writing the folder's shared files. Without locks it cannot tell, and goes on.
fn take_turn(folder: &Path) -> Result<File> {
    progress_file(folder, "turn.lock").inspect(|turn| drop(turn.lock())).map_err(|error| io_error(folder, error))
}

fn refusal(folder: &Path, why: &str) -> Error {
    Error::input(format!("{} {why}; name another folder", folder.display()))
}

fn other_release(folder: &Path, manifest: &Manifest) -> Error {
    refusal(
        folder,
        &format!("was begun by a release that runs differently ({}), and runs of two are not mixed", manifest.version),
    )
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::input(format!("cannot read {}: {error}", path.display()))
}
