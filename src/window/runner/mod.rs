//! The run behind the window. It takes commands and gives frames, so no tick holds up a control.

mod clock;
mod frame;
mod timeline;
mod watch;

pub use frame::{Bar, Frame, Reply, Strengths, Wants};
pub use timeline::BUDGET_MIB;
pub use watch::Watch;

use super::worker::{IDLE, Job, now};
use crate::config::World;
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::picture::scene::{Scene, Tint};
use crate::sim::{Applied, Critter, Edit, Run};
use clock::{Pace, Ration};
use std::time::Duration;
use timeline::Timeline;

/// Seconds of ticking between looks at the commands.
const STINT: f64 = 0.003;

/// Up to this size, a pass over the whole world is too quick to notice.
const SMALL_BYTES: u64 = 8 << 20;

type Question = Box<dyn FnOnce(&Run) -> Result<Reply> + Send>;

pub enum Command {
    Show(Box<Wants>),
    /// In ticks a second; 0 pauses.
    Speed(f64),
    Step,
    Back,
    Seek(u64),
    Edit(Edit),
    ChangeProps(Box<World>),
    /// Moves a critter, wherever it has got to by now.
    Carry {
        id: u64,
        to: Cell,
    },
    Watch(u64),
    /// Watches the critter that is nearest to a cell, within so many cells.
    WatchNear(Cell, u16),
    Unwatch(u64),
    /// Works something out from the moment that is shown.
    Ask(Question),
    /// Pauses and frees memory, when another run takes the window.
    Shelve,
}

pub struct Runner {
    timeline: Timeline,
    wants: Wants,
    pace: Pace,
    /// The tick that it is winding to.
    goal: Option<u64>,
    watches: Vec<Watch>,
    replies: Vec<Reply>,
    unsaved: bool,
    /// Whether the last frame is out of date.
    stale: bool,
    framing: Ration,
    measuring: Ration,
}

impl Runner {
    pub fn new(run: Run, wants: Wants) -> Self {
        Self {
            timeline: Timeline::new(run, BUDGET_MIB << 20),
            wants,
            pace: Pace::default(),
            goal: None,
            watches: Vec::new(),
            replies: Vec::new(),
            unsaved: false,
            stale: true,
            framing: Ration::default(),
            measuring: Ration::default(),
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Show(wants) => self.wants = *wants,
            Command::Speed(speed) => self.pace = Pace::new(speed),
            Command::Step => self.tick(now())?,
            Command::Back => {
                let from = self.goal.unwrap_or(self.timeline.run().tick());
                self.carry_out(Command::Seek(from.saturating_sub(1)))?;
            }
            Command::Seek(tick) => match self.timeline.hindrance() {
                Some(why) => return Err(Error::input(why)),
                None => self.goal = Some(tick),
            },
            Command::Edit(edit) => self.change(|run| run.apply(edit), None)?,
            Command::ChangeProps(world) => {
                let before = self.timeline.run().world().clone();
                self.change(|run| run.change_props(&world), Some(before))?;
            }
            Command::Carry { id, to } => {
                let critter = self.timeline.run().critter(id);
                let from = critter.ok_or_else(|| Error::input(format!("Critter {id} is no longer alive.")))?.at;
                if from != to {
                    self.change(|run| run.apply(Edit::Drag { from, to }), None)?;
                }
            }
            Command::Watch(id) => match self.timeline.run().critter(id) {
                Some(critter) => self.watch(critter),
                None => self.replies.push(Reply::News(format!("Critter {id} is no longer alive."))),
            },
            Command::WatchNear(cell, reach) => {
                watch::nearest(self.timeline.run(), cell, reach).into_iter().for_each(|critter| self.watch(critter));
            }
            Command::Unwatch(id) => self.watches.retain(|watch| watch.critter.id != id),
            Command::Ask(question) => {
                let reply = question(self.timeline.run())?;
                self.unsaved &= !matches!(reply, Reply::Saved(_));
                self.replies.push(reply);
            }
            Command::Shelve => {
                self.pace = Pace::default();
                self.timeline.forget_snapshots();
            }
        }
        Ok(())
    }

    /// With the world as it was `before`, the reply lists what differs.
    fn change(&mut self, change: impl FnOnce(&mut Run) -> Result<Applied>, before: Option<World>) -> Result<()> {
        let Applied { waiting, mut warnings } = self.timeline.change(change)?;
        (self.unsaved, self.goal) = (true, None);
        self.find_watched();
        if let Some(before) = before {
            let changed = before.differences(self.timeline.run().world());
            let changed: Vec<_> = changed
                .iter()
                .map(|setting| match setting.value.text() {
                    Some(_) => setting.path.label(),
                    None => format!("{} = {}", setting.path.label(), setting.value),
                })
                .collect();
            self.replies.push(Reply::News(match changed.is_empty() {
                true => "Change props: no value of the living world has changed.".into(),
                false => format!("The same critters now live with {}.", changed.join(", ")),
            }));
        }
        warnings.extend((!waiting.is_empty()).then(|| format!("Waiting for Reinitialize: {}.", waiting.join(", "))));
        self.replies.extend((!warnings.is_empty()).then(|| Reply::Warning(warnings.join("\n"))));
        Ok(())
    }

    fn watch(&mut self, critter: Critter) {
        self.watches.retain(|watch| watch.critter.id != critter.id || watch.missed.is_none());
        if self.watches.iter().all(|watch| watch.critter.id != critter.id) {
            self.watches.push(Watch::new(self.timeline.run(), critter));
        }
    }

    fn find_watched(&mut self) {
        self.watches.iter_mut().for_each(|watch| watch.after_jump(self.timeline.run()));
    }

    fn tick(&mut self, time: f64) -> Result<()> {
        self.unsaved |= self.timeline.run().tick() == self.timeline.latest().tick();
        self.measure(time);
        self.timeline.step()?;
        self.watches.iter_mut().for_each(|watch| watch.after_tick(self.timeline.run()));
        self.stale = true;
        Ok(())
    }

    fn measure(&mut self, time: f64) {
        let unmeasured = self.timeline.run().history().points().last().is_some_and(|point| point.measures.is_none());
        if unmeasured && self.measuring.allows(time) {
            self.timeline.measure();
            self.measuring.spent(time, 0.05);
        }
    }

    fn stint(&mut self) -> Result<Duration> {
        let mut time = now();
        let until = time + STINT;
        while time < until {
            if let Some(goal) = self.goal {
                self.stale = true;
                self.measure(time);
                if self.timeline.approach(goal)? {
                    self.goal = None;
                    self.find_watched();
                }
            } else if self.pace.is_paused() {
                return Ok(IDLE);
            } else if let Err(wait) = self.pace.take(time) {
                return Ok(Duration::from_secs_f64(wait.max(1e-4)));
            } else {
                let starved = self.timeline.run().has_starved();
                self.tick(time)?;
                // Going on would only squeeze the story into a corner of the chart.
                if !starved && self.timeline.run().has_starved() && self.timeline.run().world().schedule().is_empty() {
                    self.halt();
                }
            }
            time = now();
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

    pub fn frame(&mut self) -> Frame {
        let at_leisure = self.is_still() && self.timeline.run().bytes() < SMALL_BYTES;
        if at_leisure {
            self.timeline.measure();
        }
        let (run, latest, wants) = (self.timeline.run(), self.timeline.latest(), &self.wants);
        let species = |wanted: bool| (0..run.world().species().len()).filter(move |_| wanted);
        let mut view = wants.view.clone();
        if view.tint == Tint::Kinship(None) {
            view.tint = Tint::Kinship(species(true).find_map(|species| run.consensus(species)));
        }
        Frame {
            tick: run.tick(),
            seed: run.seed(),
            world: run.world().clone(),
            census: run.census().clone(),
            matable: (0..run.census().species.len()).map(|species| run.matable(species)).sum(),
            scene: Scene::of(run, &view, wants.palette),
            by_hand: frame::set_by_hand(run),
            starved: run.has_starved(),
            blow_ups: run.blow_up_warnings(),
            state_hash: at_leisure.then(|| run.state_hash()),
            rate: self.pace.measured,
            rewinding: self.goal.is_some(),
            hindrance: self.timeline.hindrance(),
            latest: latest.tick(),
            history: latest.history().clone(),
            old_futures: self.timeline.old_futures.clone(),
            unsaved: self.unsaved,
            bytes: run.bytes(),
            watches: self.watches.clone(),
            strengths: species(wants.strengths).map(|species| Strengths::of(run, species)).collect(),
            consensus: species(wants.consensus).map(|species| run.consensus(species)).collect(),
            replies: std::mem::take(&mut self.replies),
        }
    }
}

impl Job for Runner {
    type Command = Command;
    type Report = Frame;

    fn obey(&mut self, command: Command) {
        if let Err(error) = self.carry_out(command) {
            self.replies.push(Reply::Failed(error));
        }
        (self.stale, self.framing) = (true, Ration::default());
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
