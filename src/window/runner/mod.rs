//! The run behind the window. It takes commands and gives frames, so no tick holds up a control.

mod changes;
mod command;
mod descent;
mod encounters;
mod frame;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;

pub use changes::{Change, Loaded};
pub use command::{Command, Sample};
pub use descent::{Descent, DescentWants, LivingTree};
pub use frame::{Bar, Frame, Reply, Strengths, ViewOptions};
pub use timeline::{Abandoned, BUDGET_MIB, Course, OTHER_RELEASE};
pub use watch::{Turn, Watch};

use super::export::Export;
use super::freezer::Frozen;
use super::platform::clock::{Measuring, Pace, TickClock, TimeBudget};
use super::platform::host;
use super::platform::worker::{IDLE, Job, now};
use super::world_text::WorldText;
use crate::error::{Error, Result};
use crate::files::Moment;
use crate::picture::tint::Colouring;
use crate::sim::{Critter, Draft, Edit, Entry, Run};
use encounters::Encounters;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use timeline::Timeline;

/// Seconds of ticking between looks at the commands.
const STINT: f64 = 0.003;

/// How a kept run gets from its origin to where it was left.
pub struct Resumption {
    pub course: Course,
    pub abandoned: Arc<Vec<Abandoned>>,
    pub shown: u64,
    pub typed: Option<String>,
    pub unsaved: bool,
}

pub struct Runner {
    timeline: Timeline,
    wants: ViewOptions,
    colouring: Colouring,
    encounters: Encounters,
    pace: Pace,
    /// The tick that it is winding to.
    goal: Option<u64>,
    /// Whether new ticks are to be run for that, where the goal lies beyond the furthest.
    runs_on: bool,
    /// The tick at which running is to pause.
    pause_at: Option<u64>,
    /// Commands that wait until it is there.
    postponed: Vec<Command>,
    watches: Vec<Watch>,
    replies: Vec<Reply>,
    /// The revision and the furthest tick that need no saving.
    saved: Option<(u64, u64)>,
    /// The text of the moment that is shown, with the revision and the number of entries that it is of.
    text: Option<((u64, usize), Arc<WorldText>)>,
    /// The whole journal, with its revision.
    journal: Option<(u64, Arc<[Entry]>)>,
    /// Whether the last frame is out of date.
    stale: bool,
    framing: TimeBudget,
    measuring: Measuring,
}

impl Runner {
    pub fn new(run: Run, wants: ViewOptions) -> Self {
        Self {
            saved: Some((0, run.tick())),
            timeline: Timeline::new(run, BUDGET_MIB << 20),
            wants,
            colouring: Colouring::default(),
            encounters: Encounters::default(),
            pace: Pace::default(),
            goal: None,
            runs_on: false,
            pause_at: None,
            watches: Vec::new(),
            replies: Vec::new(),
            postponed: Vec::new(),
            text: None,
            journal: None,
            stale: true,
            framing: TimeBudget::default(),
            measuring: Measuring::default(),
        }
    }

    /// Starts to follow descent. For a run at tick 0 that takes no replay, so that its first frame has its colours.
    pub fn begin_tracing(&mut self) {
        self.replies.extend(self.timeline.trace().err().map(Reply::Failed));
    }

    /// Replays a kept run, of which this has only the origin so far.
    pub fn resume(&mut self, Resumption { course, abandoned, shown, unsaved, .. }: Resumption) {
        self.timeline.abandoned = abandoned;
        self.saved = (!unsaved).then_some((0, course.end));
        match self.timeline.plan(course) {
            Ok(()) => self.wind_to(shown),
            Err(error) => self.replies.push(Reply::Failed(error)),
        }
    }

    /// For a run whose start holds work that no file does.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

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
            Command::ChangeProps(loaded) => self.change_props(*loaded)?,
            Command::Reinitialize(typed) => self.reinitialize(typed.map(|typed| *typed))?,
            Command::Undo => self.undo(self.last_change())?,
            Command::UndoLive => self.undo(self.last_live_change())?,
            Command::Redo => {
                let shown = self.timeline.redo()?;
                self.wind_to(shown);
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
                watch::nearest(self.timeline.run(), cell, reach).into_iter().for_each(|critter| self.watch(critter));
            }
            Command::Unwatch(id) => self.watches.retain(|watch| watch.critter.id != id),
            Command::Write { export, path, typed } => self.write(export, path, typed)?,
            Command::Freeze { sample, world_name } => self.replies.push(Reply::Frozen(match sample {
                Sample::Critter(id) => Frozen::of_critter(self.timeline.run(), &world_name, id)?,
                Sample::Population(species) => Frozen::of_population(self.timeline.run(), &world_name, species)?,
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

    fn wind_to(&mut self, tick: u64) {
        (self.goal, self.runs_on) = (Some(tick), false);
    }

    fn last_change(&self) -> Option<Change> {
        changes::latest_first(self.timeline.journal()).next()
    }

    fn last_live_change(&self) -> Option<Change> {
        changes::latest_first(self.timeline.run().journal()).find(|change| change.is_live)
    }

    /// The world file of the moment that is shown.
    fn text(&mut self) -> Arc<WorldText> {
        let run = self.timeline.run();
        let moment = (self.timeline.revision, run.journal().len());
        self.text.take_if(|(of, _)| *of != moment);
        self.text.get_or_insert_with(|| (moment, Arc::new(WorldText::of_run(run)))).1.clone()
    }

    fn journal(&mut self) -> Arc<[Entry]> {
        let timeline = &self.timeline;
        self.journal.take_if(|(revision, _)| *revision != timeline.revision);
        self.journal.get_or_insert_with(|| (timeline.revision, timeline.journal().into())).1.clone()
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

    fn find_watched(&mut self) {
        self.watches.iter_mut().for_each(|watch| watch.after_jump(self.timeline.run()));
    }

    fn tick(&mut self, time: f64) -> Result<()> {
        self.timeline.measure_in_time(&mut self.measuring, time);
        let alive = self.watches.iter().filter(|watch| watch.missed.is_none());
        let turns = self.timeline.step(&alive.map(|watch| watch.critter.id).collect::<Vec<_>>())?;
        self.watches.iter_mut().for_each(|watch| watch.after_tick(self.timeline.run(), &turns));
        self.stale = true;
        Ok(())
    }

    fn stint(&mut self) -> Result<Duration> {
        let mut clock = TickClock::start();
        let until = clock.time() + STINT;
        while clock.time() < until {
            let time = clock.time();
            let is_tracing = self.goal.is_none() && self.timeline.trace()?;
            self.stale |= is_tracing;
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
                return Ok(if is_tracing { Duration::ZERO } else { IDLE });
            } else if let Err(wait) = self.pace.take(time) {
                return Ok(if is_tracing { Duration::ZERO } else { Duration::from_secs_f64(wait.max(1e-4)) });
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
            // Tracing takes many ticks at a time.
            clock.after_tick(Some(self.timeline.run()).filter(|_| !is_tracing));
        }
        Ok(Duration::ZERO)
    }

    fn halt(&mut self) {
        (self.pace, self.goal, self.stale) = (Pace::default(), None, true);
        self.replies.push(Reply::Halted);
    }

    fn is_still(&self) -> bool {
        self.pace.is_paused() && self.goal.is_none()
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
        self.stint().unwrap_or_else(|error| {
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
