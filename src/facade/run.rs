//! What `hexarium run` does beside ticking, for programs.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use super::monitor::{Monitor, reading};
use super::table::Table;
use crate::config::World;
use crate::error::{Error, Result};
use crate::files::{self, Changes, Disk, check_writable, is_save, write_atomically};
use crate::report;
use crate::sim::{Run, Summary, Trial};
use crate::study::inputs::moments_of;
use crate::study::pacer::Pacer;

impl Run {
    /// As [`Self::advance`], with a call after each tick. If that breaks, the summary is of the ticks that have run.
    ///
    /// # Errors
    /// If a growing population might not fit the memory for another tick. The run is then as its last tick left it.
    pub fn advance_with(
        &mut self,
        ticks: u64,
        mut after_tick: impl FnMut(&mut Self) -> ControlFlow<()>,
    ) -> Result<Summary> {
        let mut trial = Trial::new(self, ticks);
        while !trial.is_over(self) {
            self.check_room_to_grow()?;
            trial.step(self);
            if after_tick(self).is_break() {
                break;
            }
        }
        Ok(trial.summary(self, 0.0))
    }

    /// What `--props` and `--set` do to a saved run: [`Self::change_props`] and then [`Self::set`], with their warnings.
    ///
    /// # Errors
    /// As those two.
    pub fn adjust(&mut self, props: Option<World>, settings: &[String], monitor: &dyn Monitor) -> Result<()> {
        reading(Disk::default(), monitor, |disk| Changes { props, set: settings, seed: None }.apply_to_run(self, disk))
    }

    /// A copy of this run as it was at an earlier tick, which takes a replay.
    ///
    /// # Errors
    /// If the tick is past its present, the run is from a release that runs differently, or it is stopped.
    pub fn at_tick(&self, tick: u64, monitor: &dyn Monitor) -> Result<Self> {
        Ok(Pacer::finish(moments_of(self, &[tick], &Pacer::on_threads(monitor)))?.remove(0))
    }

    /// Writes a save. The file is at every moment either what it was or the whole save.
    ///
    /// # Errors
    /// If the name does not end in `.hexsave`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), |out| self.write_save(out))
    }

    /// Every line that the charts can show, with a row for each species at each point of [`Self::history`].
    pub fn history_table(&self) -> Table {
        Table::written_by(|out| files::write_history(out, self.world(), self.history()))
            .expect("writing to memory succeeds")
    }

    /// The rows that `run --csv` has for this tick.
    pub fn figures_table(&self) -> Table {
        Table::written_by(|out| {
            writeln!(out, "{}", files::run_columns(self)).and_then(|()| files::write_run_rows(out, self))
        })
        .expect("writing to memory succeeds")
    }

    /// Writes [`Self::events`] as `run --events` does, a line of JSON for each birth, death and meal.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_events(&self, mut out: impl Write) -> io::Result<()> {
        files::write_events(&mut out, self)
    }

    /// The world, its charts and its consensus genomes, as a piece of HTML that needs no other file or style.
    pub fn to_html(&self) -> String {
        report::run_figure(self)
    }
}

pub(super) fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_save(path) {
        return Err(Error::input(format!("{}: a save's name has to end in .hexsave", path.display())));
    }
    check_writable(path)?;
    write_atomically(path, write)
}
