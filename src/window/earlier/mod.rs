//! Every run of this launch and of the last ones. Each has a record in storage, which is kept up to
//! date. The latest also stay in memory as they are; the others are replayed when they are wanted.

mod offer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::Context;

use super::kept_run::{Heading, Version};
use super::platform::host::Storage;
use super::platform::worker::now;
use super::screen::Screen;
use super::shell::Shell;
use crate::error::{Error, Result};

/// The run that was put aside last always stays in memory, and more while they fit in these limits.
const LIVE_BYTES: u64 = 128 << 20;
const LIVE_RUNS: usize = 10;
/// The limits for the runs of other launches.
const KEPT_SECONDS: f64 = 30.0 * 86_400.0;
const KEPT_RUNS: usize = 200;
/// The least seconds between two records of a run that only goes on, and the most of the time that they take.
const RECORD_INTERVAL: f64 = 1.0;
const RECORD_SHARE: f64 = 0.02;
/// How the keys of records begin.
const RUN_PREFIX: &str = "run-";

/// One run, and how it stands in storage.
#[derive(Default)]
struct Kept {
    key: String,
    heading: Heading,
    /// Its record, and the version that this is of.
    record: Option<String>,
    version: Option<Version>,
    next_record: f64,
    /// Whether the storage has that record.
    is_stored: bool,
    /// The key of its record from before it was taken up again.
    old_key: Option<String>,
    is_of_this_launch: bool,
    /// The run itself once it has been put aside, with its bytes.
    alive: Option<(Box<dyn Screen>, u64)>,
}

/// An earlier run that is wanted.
pub enum Recalled {
    Alive(Box<dyn Screen>),
    Stored(String),
}

pub struct EarlierRuns {
    storage: Storage,
    /// The run in the window.
    present: Kept,
    /// The latest is last.
    earlier: Vec<Kept>,
    /// What the keys of this launch begin with, and how many it has given out.
    launch: String,
    keys_used: u32,
    /// The keys of the runs with which it offers to go on.
    offered: Vec<String>,
    /// Why a record could not be stored, until that has been told.
    fault: Option<Error>,
    has_failed: bool,
}

impl EarlierRuns {
    pub fn new(storage: Storage) -> Self {
        let read = |key: String| {
            let record = storage.get(&key)?;
            let heading = Heading::from_text(&record)?;
            Some(Kept { key, heading, record: Some(record), is_stored: true, ..Kept::default() })
        };
        let keys = storage.keys().into_iter().filter(|key| key.starts_with(RUN_PREFIX));
        let mut earlier: Vec<Kept> = keys.filter_map(read).collect();
        earlier.sort_by(|a, b| a.heading.time.total_cmp(&b.heading.time).then_with(|| a.key.cmp(&b.key)));
        let too_old = earlier.partition_point(|kept| kept.heading.time < now() - KEPT_SECONDS);
        let dropped = too_old.max(earlier.len().saturating_sub(KEPT_RUNS));
        earlier.drain(..dropped).for_each(|kept| storage.remove(&kept.key));
        let (launch, offered) = (format!("{RUN_PREFIX}{:.0}", now() * 1e6), offer::unfinished(&storage, &earlier));
        let present = Kept::default();
        let mut runs =
            Self { storage, present, earlier, launch, keys_used: 0, offered, fault: None, has_failed: false };
        runs.present = runs.fresh();
        runs
    }

    fn fresh(&mut self) -> Kept {
        self.keys_used += 1;
        Kept { key: format!("{}-{:05}", self.launch, self.keys_used), is_of_this_launch: true, ..Kept::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// The place of the run that was put aside last.
    pub fn last_place(&self) -> usize {
        self.earlier.len().saturating_sub(1)
    }

    /// The place and name of each, from the latest back.
    pub fn listed(&self) -> impl Iterator<Item = (usize, String)> {
        self.earlier.iter().enumerate().rev().map(|(place, kept)| (place, kept.name()))
    }

    /// Gives the run at a place, and its key. It stays in the list until it has taken the window.
    pub fn recall(&mut self, place: usize) -> Option<(String, Recalled)> {
        let kept = self.earlier.get_mut(place)?;
        let alive = kept.alive.take().map(|(screen, _)| Recalled::Alive(screen));
        Some((kept.key.clone(), alive.or_else(|| kept.record.clone().map(Recalled::Stored))?))
    }

    /// Takes the run that has `left` the window, for a new one or for the one that was `kept_as` that key.
    pub fn put_aside(&mut self, mut left: Box<dyn Screen>, kept_as: Option<String>) {
        let bytes = left.shelve();
        self.record_present(&*left);
        let mut next = self.fresh();
        // Another window may be going on with the same record, so each takes a key of its own.
        self.earlier.retain(|kept| Some(&kept.key) != kept_as.as_ref());
        next.old_key = kept_as;
        let kept = std::mem::replace(&mut self.present, next);
        self.earlier.push(Kept { alive: Some((left, bytes)), ..kept });
        self.free_memory();
    }

    /// A run that its record cannot bring back stays alive, whatever it takes.
    fn free_memory(&mut self) {
        let (mut runs, mut bytes) = (0, 0);
        for kept in self.earlier.iter_mut().rev() {
            let Some((_, own)) = &kept.alive else { continue };
            (runs, bytes) = (runs + 1, bytes + own);
            if runs > 1 && (runs > LIVE_RUNS || bytes > LIVE_BYTES) && kept.record.is_some() {
                kept.alive = None;
            }
        }
    }

    /// Brings the records up to date. Call it every frame.
    pub fn keep(&mut self, ctx: &Context, present: &dyn Screen, shell: &mut Shell) {
        for place in 0..self.earlier.len() {
            let kept = &mut self.earlier[place];
            // Its last ticks are reported after it has been put aside.
            if let Some((mut screen, bytes)) = kept.alive.take() {
                screen.catch_up(shell);
                let is_new = kept.record(&*screen);
                kept.alive = Some((screen, bytes));
                if is_new {
                    self.store(Some(place));
                    // Storing may have dropped runs from the list.
                    ctx.request_repaint();
                    break;
                }
            }
        }
        let (version, wait) = (present.version(), self.present.next_record - now());
        match self.present.version {
            Some(kept) if kept == version => {}
            Some(kept) if kept.changes == version.changes && wait > 0.0 => {
                ctx.request_repaint_after(Duration::from_secs_f64(wait));
            }
            _ => self.record_present(present),
        }
        if let Some(fault) = self.fault.take() {
            shell.notices.warn(format!("Runs are not being kept for later: {fault}. Save what you want to keep."));
        }
    }

    fn record_present(&mut self, present: &dyn Screen) {
        let began = now();
        if self.present.record(present) {
            self.store(None);
        }
        self.present.next_record = began + RECORD_INTERVAL.max((now() - began) / RECORD_SHARE);
    }

    /// Stores the record of the run at a place, or else of the present one.
    fn store(&mut self, place: Option<usize>) {
        let kept = place.map_or(&self.present, |place| &self.earlier[place]);
        let mut outcome = kept.store(&self.storage);
        let mut dropped = Vec::new();
        // The oldest runs of other launches make room, unless that has not helped before.
        if outcome.is_err() && !self.has_failed && kept.bytes() <= Storage::MOST_BYTES {
            let mut freed = 0;
            for old in self.earlier.iter().filter(|old| !old.is_of_this_launch) {
                if outcome.is_err() && freed < kept.bytes() {
                    self.storage.remove(&old.key);
                    freed += old.bytes();
                    dropped.push(old.key.clone());
                    outcome = kept.store(&self.storage);
                }
            }
        }
        let kept = place.map_or(&mut self.present, |place| &mut self.earlier[place]);
        kept.is_stored = outcome.is_ok();
        kept.old_key.take_if(|_| outcome.is_ok()).into_iter().for_each(|key| self.storage.remove(&key));
        self.earlier.retain(|old| !dropped.contains(&old.key));
        if outcome.is_err() && !std::mem::replace(&mut self.has_failed, true) {
            self.fault = outcome.err();
        }
    }

    /// An earlier run that neither a file nor the storage holds.
    pub fn at_risk(&self) -> Option<String> {
        let kept = self.earlier.iter().rev().find(|kept| kept.heading.unsaved && !kept.is_stored)?;
        Some(format!("{}, under File > Earlier runs", kept.heading.description))
    }

    pub fn is_all_stored(&self) -> bool {
        self.present.is_stored && self.at_risk().is_none()
    }

    /// Ends the launch, as the user has asked. The next will not offer to go on.
    pub fn close(&mut self, present: &dyn Screen) {
        self.record_present(present);
        self.withdraw_offer();
    }
}

impl Kept {
    /// Makes its record anew if `screen` has changed, and says whether there is one to store.
    fn record(&mut self, screen: &dyn Screen) -> bool {
        if self.version.replace(screen.version()) == self.version {
            return false;
        }
        let record = screen.kept_run();
        self.heading = record.as_ref().map_or_else(|| screen.heading(0), |record| record.heading.clone());
        (self.record, self.is_stored) = (record.map(|record| record.to_text()), false);
        self.record.is_some()
    }

    fn bytes(&self) -> usize {
        self.record.as_ref().map_or(0, String::len)
    }

    fn store(&self, storage: &Storage) -> Result<()> {
        if self.bytes() > Storage::MOST_BYTES {
            let limit = Storage::MOST_BYTES >> 20;
            return Err(Error::failure(format!("{} takes over {limit} MiB", self.heading.description)));
        }
        storage.set(&self.key, self.record.as_deref().unwrap_or_default())
    }

    fn name(&self) -> String {
        let age = match ((now() - self.heading.time) / 60.0) as u64 {
            _ if self.is_of_this_launch => return self.heading.description.clone(),
            0..2 => "just now".into(),
            minutes @ 2..120 => format!("{minutes} minutes ago"),
            minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        format!("{} ({age})", self.heading.description)
    }
}
