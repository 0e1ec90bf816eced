//! Carrying out commands, and running ticks between them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::change;
use super::command::{Command, FreezeTarget};
use super::descent::DescentWants;
use super::frame::{Frame, Reply};
use super::state::Runner;
use super::timeline::BUDGET_MIB;
use super::watch::{self, Watch};
use crate::config::{Draft, Edit};
use crate::error::{Error, Result};
use crate::files::Moment;
use crate::sim::{Critter, Run};
use crate::window::export::Export;
use crate::window::freezer::Frozen;
use crate::window::platform::clock::{Pace, TickClock, TimeBudget};
use crate::window::platform::host;
use crate::window::platform::worker::{IDLE, Job, now};

/// Seconds of ticking between looks at the commands.
const TICKING_SECONDS: f64 = 0.003;

impl Runner {
    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            _ if self.goal.is_some() && command.needs_the_moment() => self.postponed.push(command),
            Command::Show(wants) => {
                self.timeline.tracing.wants_genealogy = wants.descent != DescentWants::default();
                self.wants = *wants;
            }
            Command::Speed(speed) => {
                self.pace = Pace::new(speed);
                if self.runs_on && self.goal.is_some() {
                    self.wind_to(self.timeline.run().tick());
                }
            }
            Command::SpeedIfRunning(_) if self.pace.is_paused() => {}
            Command::SpeedIfRunning(speed) => self.pace = Pace::new(speed),
            Command::RunTo(tick) => {
                self.carry_out(Command::Seek(tick))?;
                self.runs_on = true;
            }
            Command::Step => self.tick(now())?,
            Command::Back => {
                let from = self.goal.unwrap_or(self.timeline.run().tick());
                self.carry_out(Command::Seek(from.saturating_sub(1)))?;
            }
            Command::Seek(tick) => match self.timeline.hindrance() {
                Some(why) if tick < self.timeline.run().tick() => return Err(Error::input(why)),
                _ => self.wind_to(tick),
            },
            Command::Edit(edit) => self.edit(edit)?,
            Command::ChangeGene(change) => self.change_gene(&change)?,
            Command::Catch(id) => self.catch(id)?,
            Command::ChangeProps(loaded) => self.change_props(*loaded)?,
            Command::Reinitialize(typed) => self.reinitialize(typed.map(|typed| *typed))?,
            Command::Undo => self.undo(change::last(self.timeline.journal()))?,
            Command::UndoMarked => self.undo(change::last_marked(self.timeline.run().journal()))?,
            Command::Redo => {
                let shown = self.timeline.redo()?;
                self.wind_to(shown);
                self.replies.push(Reply::Changed("The change is back.".into()));
            }
            Command::Carry { id, to } => {
                let critter = self.timeline.run().critter(id);
                let from = critter.ok_or_else(|| Error::input(format!("Critter {id} is no longer alive.")))?.at;
                if from != to {
                    self.edit(Edit::Drag { from, to })?;
                }
            }
            Command::Watch(id) => match self.timeline.run().critter(id) {
                Some(critter) => self.watch(critter),
                None => self.replies.push(Reply::News(format!("Critter {id} is no longer alive."))),
            },
            Command::WatchSeen { id, tick } => {
                if self.timeline.run().critter(id).is_none() && self.timeline.hindrance().is_none() {
                    self.halt();
                    self.wind_to(tick);
                }
                self.carry_out(Command::Watch(id))?;
            }
            Command::WatchNear(cell, reach) => {
                let is_new = |critter: &Critter| self.watches.iter().all(|watch| watch.critter.id != critter.id);
                watch::nearest(self.timeline.run(), cell, reach, is_new).into_iter().for_each(|one| self.watch(one));
            }
            Command::Unwatch(id) => self.watches.retain(|watch| watch.critter.id != id),
            Command::Write { export, path, typed } => self.write(export, path, typed)?,
            Command::Freeze { target, world_name } => self.replies.push(Reply::Frozen(match target {
                FreezeTarget::Critter(id) => Frozen::of_critter(self.timeline.run(), &world_name, id)?,
                FreezeTarget::Population(species) => Frozen::of_population(self.timeline.run(), &world_name, species)?,
            })),
            Command::Fork => match self.timeline.run().bytes_without_descent() >> 20 {
                ..=BUDGET_MIB => {
                    self.replies.push(Reply::Fork(Box::new(self.plain_copy()), self.timeline.revision));
                }
                mib => {
                    return Err(Error::input(format!(
                        "This world is too large to fork here: each copy takes {mib} MiB. Save it, and use `hexarium sweep`."
                    )));
                }
            },
            Command::Copy => self.replies.push(Reply::Copy(Box::new(self.timeline.run().clone()))),
            Command::PauseAfter(ticks) => self.pause_at = Some(self.timeline.run().tick().saturating_add(ticks)),
            Command::Moment => self.replies.push(Reply::Moment(Moment::of_run(self.timeline.run()))),
            Command::Shelve => {
                (self.pace, self.goal) = (Pace::default(), None);
                self.postponed.clear();
                self.timeline.forget_snapshots();
            }
        }
        Ok(())
    }

    /// The moment that is shown, without the descent that only the window follows, and that would slow it elsewhere.
    fn plain_copy(&self) -> Run {
        let mut run = self.timeline.run().clone();
        run.forget_descent();
        run
    }

    fn write(&mut self, export: Export, path: PathBuf, typed: Option<String>) -> Result<()> {
        let (text, run) = (self.text(), self.timeline.run());
        let is_as_shown = typed == text.typed && run.families().is_none();
        let mut for_save = (export == Export::Save && !is_as_shown).then(|| self.plain_copy());
        if let Some(run) = for_save.as_mut().filter(|_| typed != text.typed) {
            run.edit(Edit::Draft(Arc::new(Draft { typed, ..text.to_draft() })))?;
        }
        host::write(&path, |out| export.of_run(for_save.as_ref().unwrap_or(run), out))?;
        let earlier_tick = Some(run.tick()).filter(|&tick| tick < self.timeline.end());
        if export == Export::Save && earlier_tick.is_none() {
            self.saved = Some((self.timeline.revision, run.tick()));
        }
        self.replies.push(Reply::Written(path, earlier_tick));
        Ok(())
    }

    /// It pauses, since a critter in a running world may live for less than a second.
    fn watch(&mut self, critter: Critter) {
        self.halt();
        self.watches.retain(|watch| watch.critter.id != critter.id || watch.missed.is_none());
        if self.watches.iter().all(|watch| watch.critter.id != critter.id) {
            self.watches.push(Watch::new(self.timeline.run(), critter));
        }
    }

    fn tick(&mut self, time: f64) -> Result<()> {
        self.timeline.measure_in_time(&mut self.measuring, time);
        let alive = self.watches.iter().filter(|watch| watch.missed.is_none());
        let watched: Vec<_> = alive.map(|watch| watch.critter.id).collect();
        let turns = self.taxa.step(&mut self.timeline, self.wants.taxa, &watched)?;
        self.watches.iter_mut().for_each(|watch| watch.after_tick(self.timeline.run(), &turns));
        self.stale = true;
        Ok(())
    }

    /// Does some of any replay that finds what the views lack, and says whether it did.
    fn replay_a_little(&mut self) -> Result<bool> {
        // The open chart comes first.
        let is_filling = self.chart_gaps.fill_a_little(&mut self.timeline, self.wants.needs_measures)?;
        let is_following = self.taxa.replay_a_little(&self.timeline, self.wants.taxa);
        Ok(is_filling || self.timeline.trace()? || is_following)
    }

    fn tick_for_a_moment(&mut self) -> Result<Duration> {
        let mut clock = TickClock::start();
        let until = clock.time() + TICKING_SECONDS;
        while clock.time() < until {
            let time = clock.time();
            let is_replaying = self.goal.is_none() && self.replay_a_little()?;
            self.stale |= is_replaying;
            if let Some(goal) = self.goal {
                self.stale = true;
                self.timeline.measure_in_time(&mut self.measuring, time);
                if self.runs_on && (self.timeline.end()..goal).contains(&self.timeline.run().tick()) {
                    self.tick(time)?;
                } else if self.timeline.approach(goal)? && !(self.runs_on && self.timeline.run().tick() < goal) {
                    self.goal = None;
                    self.find_watched();
                    std::mem::take(&mut self.postponed).into_iter().for_each(|command| self.obey(command));
                }
            } else if self.pace.is_paused() {
                return Ok(if is_replaying { Duration::ZERO } else { IDLE });
            } else if let Err(wait) = self.pace.take(time) {
                return Ok(if is_replaying { Duration::ZERO } else { Duration::from_secs_f64(wait.max(1e-4)) });
            } else {
                let starved = self.timeline.run().has_starved();
                self.tick(time)?;
                if self.pause_at.take_if(|tick| *tick <= self.timeline.run().tick()).is_some() {
                    self.halt();
                }
                // Going on would only squeeze the story into a corner of the chart.
                if !starved && self.timeline.run().has_starved() && self.timeline.run().world().schedule().is_empty() {
                    self.halt();
                }
            }
            // A replay may take many ticks at a time.
            clock.after_tick(Some(self.timeline.run()).filter(|_| !is_replaying));
        }
        Ok(Duration::ZERO)
    }
}

impl Job for Runner {
    type Command = Command;
    type Report = Frame;

    fn obey(&mut self, command: Command) {
        if let Err(error) = self.carry_out(command) {
            self.replies.push(Reply::Failed(error));
        }
        (self.stale, self.framing) = (true, TimeBudget::default());
    }

    fn work(&mut self) -> Duration {
        self.tick_for_a_moment().unwrap_or_else(|error| {
            self.halt();
            self.replies.push(Reply::Failed(error));
            IDLE
        })
    }

    fn report(&mut self) -> Option<Frame> {
        let began = now();
        if !self.stale || self.pace.is_flat_out(began) && !self.framing.allows(began) {
            return None;
        }
        let frame = self.frame();
        self.stale = false;
        self.framing.spent(began, 0.2);
        Some(frame)
    }
}
