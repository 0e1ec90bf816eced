//! Logs of finished runs: a line for each, with its checksum, only ever added to.
//!
//! A line that a kill or a full disk has cut short fails its checksum, and that run is done again.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::tables::FinishedRuns;
use crate::study::sweep::FinishedRun;

/// The line starts with its line break, which ends whatever was cut short before it.
pub fn line(outcome: &FinishedRun) -> io::Result<String> {
    let json = serde_json::to_string(outcome)?;
    Ok(format!("\n{} {json}", checksum(json.as_bytes())))
}

fn checksum(json: &[u8]) -> String {
    format!("{:016x}", xxh3_64(json))
}

fn decode<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Option<T> {
    let (stated, json) = line.trim_ascii_end().split_at_checked(17)?;
    let is_whole = stated.starts_with(checksum(json).as_bytes());
    serde_json::from_str(str::from_utf8(json).ok()?).ok().filter(|_| is_whole)
}

/// Where each finished run lies in the logs of a folder. The outcomes stay on disk.
pub struct RunIndex {
    logs: Vec<PathBuf>,
    /// By run: which log, and how far in.
    places: Vec<Option<(usize, u64)>>,
}

impl RunIndex {
    pub fn scan(folder: &Path, runs: usize) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            run: usize,
        }

        let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut logs: Vec<_> = entries.collect::<io::Result<_>>()?;
        logs.retain(|path| path.extension().is_some_and(|ending| ending == "log"));
        let mut places = vec![None; runs];
        for (log, path) in logs.iter().enumerate() {
            let mut offset = 0;
            for line in BufReader::new(File::open(path)?).split(b'\n') {
                let line = line?;
                if let Some(place) = decode(&line).and_then(|Numbered { run }| places.get_mut(run)) {
                    *place = Some((log, offset));
                }
                offset += line.len() as u64 + 1;
            }
        }
        Ok(Self { logs, places })
    }

    pub fn has(&self, run: usize) -> bool {
        self.places[run].is_some()
    }

    pub fn count(&self) -> usize {
        self.places.iter().flatten().count()
    }

    /// Those of these runs that are finished.
    pub fn read(&self, runs: impl Iterator<Item = usize>) -> impl Iterator<Item = io::Result<FinishedRun>> {
        runs.filter_map(|run| self.places[run]).map(|(log, offset)| {
            // Opened anew each time: there may be more shards than a process may hold files.
            let mut file = File::open(&self.logs[log])?;
            file.seek(SeekFrom::Start(offset))?;
            let mut line = Vec::new();
            BufReader::new(file).read_until(b'\n', &mut line)?;
            decode(&line).ok_or_else(|| io::Error::other("a log has changed while being read"))
        })
    }
}

impl FinishedRuns for RunIndex {
    fn read(&self, runs: Range<usize>) -> impl Iterator<Item = io::Result<FinishedRun>> {
        RunIndex::read(self, runs)
    }
}
