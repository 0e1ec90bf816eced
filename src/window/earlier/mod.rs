//! Every run of this window, of other windows, and of earlier launches. Each is in storage, under a key that only the
//! window that made it writes to. The latest also stay in memory as they are; the others are replayed when wanted.

mod listed_run;
mod offer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::{Context, Rect};

use self::listed_run::{KEY_PREFIX, ListedRun};
use self::offer::OfferChoice;
use super::kept_run::KeptRunHeader;
use super::platform::host::Storage;
use super::platform::worker::now;
use super::screen::Screen;
use super::shell::Shell;
use crate::error::Error;

/// The run that was put aside last always stays in memory, and more while they fit in these limits.
const LIVE_BYTES: u64 = 128 << 20;
const LIVE_RUNS: usize = 10;
/// The limits for the runs of earlier launches.
const KEPT_SECONDS: f64 = 30.0 * 86_400.0;
const KEPT_RUNS: usize = 200;
/// The least seconds between two writes of a run that only goes on, and the most of the time that they take.
const WRITE_INTERVAL: f64 = 1.0;
const WRITE_SHARE: f64 = 0.02;

/// An earlier run that is wanted.
pub enum Recalled {
    Alive(Box<dyn Screen>),
    Stored(String),
}

/// Which earlier run has been recalled, and when it had last changed by then.
pub struct Provenance {
    key: String,
    time: f64,
}

pub struct EarlierRuns {
    storage: Storage,
    /// The run in the window, and when it may next be written if it only goes on.
    present: ListedRun,
    next_write: f64,
    /// Another window's run that the present one goes on from, until the present one is stored.
    superseded: Option<Provenance>,
    /// The latest is last.
    earlier: Vec<ListedRun>,
    /// The keys of the runs with which it offers to go on.
    offered: Vec<String>,
    /// Why a run could not be stored, until that has been told.
    fault: Option<Error>,
    has_failed: bool,
}

impl EarlierRuns {
    pub fn new(storage: Storage) -> Self {
        let (present, earlier, offered) = (ListedRun::own(), Vec::new(), Vec::new());
        let mut runs = Self {
            storage,
            present,
            next_write: 0.0,
            superseded: None,
            earlier,
            offered,
            fault: None,
            has_failed: false,
        };
        runs.follow_storage();
        let too_old = runs.earlier.partition_point(|entry| entry.heading.time < now() - KEPT_SECONDS);
        let dropped = too_old.max(runs.earlier.len().saturating_sub(KEPT_RUNS));
        runs.earlier.drain(..dropped).for_each(|entry| runs.storage.remove(&entry.key));
        runs.offered = offer::unfinished(&runs.storage, &runs.earlier);
        runs
    }

    /// Lists what other windows have stored. If one has taken up or dropped a run of this window, that is stored again.
    fn follow_storage(&mut self) {
        for key in self.storage.changed_keys(KEY_PREFIX) {
            let own = self.earlier.iter_mut().chain([&mut self.present]).find(|entry| entry.is_own && entry.key == key);
            match own {
                Some(own) if !self.storage.was_seen(&key) => drop(own.store(&self.storage)),
                Some(_) => {}
                None => {
                    self.earlier.retain(|entry| entry.key != key);
                    let Some(entry) = ListedRun::read(&self.storage, key) else { continue };
                    let place = self.earlier.partition_point(|other| other.heading.time <= entry.heading.time);
                    self.earlier.insert(place, entry);
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty()
    }

    /// The key and name of each, from the latest back.
    pub fn listed(&self) -> impl Iterator<Item = (&str, String)> {
        self.earlier.iter().rev().map(|entry| (&*entry.key, entry.name()))
    }

    /// What to add to any promise that runs are kept.
    pub fn caveat(&self) -> Option<&'static str> {
        self.storage.caveat()
    }

    /// Gives a run as it is now. It stays in the list until it has taken the window.
    pub fn recall(&mut self, key: &str) -> Option<(Recalled, Provenance)> {
        let entry = self.earlier.iter_mut().find(|entry| entry.key == key)?;
        let (recalled, time) = match entry.alive.take() {
            Some((screen, _)) => (Recalled::Alive(screen), entry.heading.time),
            None => {
                let text = entry.text.clone().or_else(|| self.storage.get(key))?;
                let time = KeptRunHeader::from_text(&text)?.time;
                (Recalled::Stored(text), time)
            }
        };
        Some((recalled, Provenance { key: key.into(), time }))
    }

    /// Takes the run that has `left` the window, for a new one or for one that was `recalled`. Gives its key.
    pub fn put_aside(&mut self, mut left: Box<dyn Screen>, recalled: Option<Provenance>) -> String {
        let bytes = left.shelve();
        self.write_present(&*left);
        let place = recalled.as_ref().and_then(|from| self.earlier.iter().position(|entry| entry.key == from.key));
        let own = place.map(|place| self.earlier.remove(place)).filter(|entry| entry.is_own);
        // The window that made it may still be going on with it, so it needs a key of its own here.
        self.superseded = recalled.filter(|_| own.is_none());
        let next = own.map_or_else(ListedRun::own, |own| ListedRun { version: None, ..own });
        let mut entry = std::mem::replace(&mut self.present, next);
        (entry.alive, entry.heading.time) = (Some((left, bytes)), now());
        let key = entry.key.clone();
        self.earlier.push(entry);
        self.free_memory();
        key
    }

    /// A run that its text cannot bring back stays alive, whatever it takes.
    fn free_memory(&mut self) {
        let (mut runs, mut bytes) = (0, 0);
        for entry in self.earlier.iter_mut().rev() {
            let Some((_, own)) = &entry.alive else { continue };
            (runs, bytes) = (runs + 1, bytes + own);
            if runs > 1 && (runs > LIVE_RUNS || bytes > LIVE_BYTES) && entry.text.is_some() {
                entry.alive = None;
            }
        }
    }

    /// Brings the list and the storage up to date. Call it every frame.
    pub fn keep(&mut self, ctx: &Context, present: &dyn Screen, shell: &mut Shell) {
        self.follow_storage();
        for place in 0..self.earlier.len() {
            // A run's last ticks are reported after it has been put aside.
            if let Some((mut screen, bytes)) = self.earlier[place].alive.take() {
                screen.catch_up(shell);
                if self.earlier[place].renew(&*screen) {
                    self.store(Some(place));
                }
                self.earlier[place].alive = Some((screen, bytes));
            }
        }
        let (version, wait) = (present.version(), self.next_write - now());
        match self.present.version {
            Some(kept) if kept == version => {}
            Some(kept) if kept.changes == version.changes && wait > 0.0 => {
                ctx.request_repaint_after(Duration::from_secs_f64(wait));
            }
            _ => self.write_present(present),
        }
        if let Some(fault) = self.fault.take() {
            shell.notices.warn(format!("Runs are not being kept for later: {fault}. Save what you want to keep."));
        }
    }

    fn write_present(&mut self, present: &dyn Screen) {
        let began = now();
        if self.present.renew(present) {
            self.store(None);
        }
        if let Some(Provenance { key, time }) = self.superseded.take_if(|_| self.present.is_stored)
            && ListedRun::read(&self.storage, key.clone()).is_some_and(|stored| stored.heading.time == time)
        {
            self.storage.remove(&key);
        }
        self.next_write = began + WRITE_INTERVAL.max((now() - began) / WRITE_SHARE);
    }

    /// Stores the run at a place, or else the present one.
    fn store(&mut self, place: Option<usize>) {
        let place = place.unwrap_or(self.earlier.len());
        let (older, rest) = self.earlier.split_at_mut(place);
        let entry = rest.first_mut().unwrap_or(&mut self.present);
        let (mut outcome, mut freed) = (entry.store(&self.storage), 0);
        // The oldest runs of other launches make room, unless that has not helped before.
        for old in older.iter().filter(|old| !old.is_own) {
            if outcome.is_ok() || self.has_failed || !(freed + 1..=Storage::MOST_BYTES).contains(&entry.bytes()) {
                break;
            }
            freed += self.storage.get(&old.key).map_or(0, |text| text.len());
            self.storage.remove(&old.key);
            outcome = entry.store(&self.storage);
        }
        if outcome.is_err() && !std::mem::replace(&mut self.has_failed, true) {
            self.fault = outcome.err();
        }
    }

    /// Shows the offer to go on while it stands, within `room`. Gives the key of the run that is picked.
    pub fn offer(&mut self, ctx: &Context, room: Rect) -> Option<String> {
        let entry = |key: &String| self.earlier.iter().find(|entry| entry.key == *key);
        let offered: Vec<&ListedRun> = self.offered.iter().filter_map(entry).collect();
        let answer = if offered.is_empty() { None } else { offer::show(ctx, room, &offered) }?;
        offer::settle(&self.storage);
        // The run in the window has to be offered next time, even if it stays paused.
        (self.offered, self.present.version) = (Vec::new(), None);
        if let OfferChoice::GoOn(key) = answer { Some(key) } else { None }
    }

    /// An earlier run that neither a file nor the storage holds.
    pub fn at_risk(&self) -> Option<String> {
        let entry = self.earlier.iter().rev().find(|entry| entry.heading.unsaved && !entry.is_stored)?;
        Some(format!("{}, under File > Earlier runs", entry.heading.description))
    }

    pub fn is_all_stored(&self) -> bool {
        self.present.is_stored && self.at_risk().is_none()
    }

    /// For when the user closes the window. The next launch will not offer to go on.
    pub fn close(&mut self, present: &dyn Screen) {
        self.follow_storage();
        self.write_present(present);
        offer::settle(&self.storage);
    }
}
