//! A world's `[[change]]` list as time passes: what is due next, what repeats, and the world at a later tick.

use crate::config::resolving::places::thing_named;
use crate::config::world::edit::{Edit, Fill, ScheduledChange};
use crate::config::world::layout::outside;
use crate::config::{Thing, World, advice, excerpt, plain};
use crate::error::{Error, Result};

/// No run reaches this tick.
const END_OF_TIME: u64 = 1 << 53;

/// What a scheduled stroke paints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScheduledPaint {
    Thing(Thing),
    /// The number of a region; `None` takes cells out of theirs.
    Region(Option<u8>),
}

impl ScheduledChange {
    /// Within a tick, those that repeat oftener come first, so that the rarer have the last word.
    pub(in crate::config) fn order(&self) -> (u64, u64) {
        (self.at, self.every.unwrap_or(u64::MAX))
    }

    /// Its last turn up to a tick, by which it is due, and its next one after that.
    fn around(&self, tick: u64) -> (Self, Option<Self>) {
        let last = self.every.map_or(self.at, |every| tick - (tick - self.at) % every);
        let next = self.every.map(|every| Self { at: last + every, ..self.clone() });
        (Self { at: last, ..self.clone() }, next)
    }
}

impl World {
    /// The changes still to come, in order. One that repeats is there once, with its next tick.
    pub(crate) fn schedule(&self) -> &[ScheduledChange] {
        &self.stated.changes.as_deref().unwrap_or_default()[self.stated.changes_passed..]
    }

    /// With another schedule. See [`Self::check_schedule`].
    pub(crate) fn scheduled(&self, mut schedule: Vec<ScheduledChange>) -> Self {
        let mut world = self.clone();
        schedule.sort_by_key(ScheduledChange::order);
        (world.stated.changes, world.stated.changes_passed) = (Some(schedule.into()), 0);
        world
    }

    /// Takes the first change off the schedule, and puts it on again if it repeats.
    pub(in crate::config) fn pass_change(&mut self) -> Option<ScheduledChange> {
        let change = self.schedule().first()?.clone();
        self.stated.changes_passed += 1;
        if let (_, Some(next)) = change.around(change.at) {
            *self = self.scheduled([self.schedule(), &[next]].concat());
        }
        Some(change)
    }

    fn after(self, change: &ScheduledChange) -> Result<Self> {
        let changed = match &change.edit {
            Edit::Set(settings) => self.with_live_settings(settings, &change.origin),
            Edit::Fill(fill) => self.brush(fill).map_err(|why| change.origin.error(why)).map(|_| self),
            _ => Err(Error::input("only values and painting can be scheduled")),
        };
        changed.map_err(|error| Error::input(format!("{error} (in the change at tick {})", change.at)))
    }

    /// The values as scheduled for a tick, with only the later changes left in the schedule.
    pub(crate) fn at_tick(&self, tick: u64) -> Result<Self> {
        let tick = tick.min(END_OF_TIME);
        let (due, later) = self.schedule().split_at(self.schedule().partition_point(|change| change.at <= tick));
        let (mut past, next): (Vec<_>, Vec<_>) = due.iter().map(|change| change.around(tick)).unzip();
        past.sort_by_key(ScheduledChange::order);
        let world = self.scheduled(later.iter().cloned().chain(next.into_iter().flatten()).collect());
        past.iter().try_fold(world, Self::after)
    }

    /// As [`Self::at_tick`], for a run that is about to take this tick. What is due at it and does more than set the
    /// world's values stays in the schedule.
    pub(crate) fn before_tick(&self, tick: u64) -> Result<Self> {
        let world = self.at_tick(tick)?;
        let started = self.schedule().iter().filter(|change| change.at <= tick);
        let due = started.map(|change| change.around(tick).0).filter(|change| change.at == tick);
        let due = due.filter(|change| matches!(change.edit, Edit::Fill(_)) || change.sets_evolvable());
        let mut later = world.schedule().to_vec();
        let mut schedule: Vec<ScheduledChange> = due.collect();
        // One that repeats puts its next turn on the schedule itself.
        later.retain(|change| !schedule.iter().any(|due| due.around(tick).1.as_ref() == Some(change)));
        schedule.append(&mut later);
        Ok(world.scheduled(schedule))
    }

    /// The ticks of the strokes that are scheduled before a tick, and that `other` does not have.
    pub(crate) fn strokes_missed(&self, tick: u64, other: &Self) -> Vec<u64> {
        let strokes = self.schedule().iter().filter(|change| change.at < tick && matches!(change.edit, Edit::Fill(_)));
        strokes.filter(|stroke| !other.schedule().contains(stroke)).map(|stroke| stroke.at).collect()
    }

    /// The world after each change in turn. Of those that repeat, it stops after the first few rounds.
    pub(crate) fn stages(&self) -> impl Iterator<Item = Result<Self>> + use<> {
        let repeating = self.schedule().iter().filter(|change| change.every.is_some()).count();
        let mut world = Some(self.clone());
        let stages = std::iter::from_fn(move || {
            let mut before = world.take()?;
            let change = before.pass_change()?;
            let after = before.after(&change);
            world = after.as_ref().ok().cloned();
            Some(after)
        });
        stages.take(self.schedule().len() + (8 * repeating).min(256))
    }

    /// Checks the stages that are still to come.
    pub(crate) fn check_schedule(&self) -> Result<()> {
        if self.schedule().iter().any(|change| change.every.is_some()) {
            self.stages().take(512).try_for_each(|stage| stage.map(drop))?;
        }
        self.at_tick(END_OF_TIME).map(drop)
    }

    /// What a scheduled stroke paints in this world. An error says why it cannot.
    pub(crate) fn brush(&self, fill: &Fill) -> Result<ScheduledPaint, String> {
        if !self.lattice().contains(fill.area.last) || fill.area.cells().next().is_none() {
            return Err(format!("area is {}, {}", fill.area, outside(self.lattice())));
        } else if !fill.is_region {
            let thing =
                if plain(&fill.what) == "empty" { Thing::Empty } else { thing_named(&fill.what, fill.colour, self)? };
            let is_known = self.things().any(|known| known == thing);
            return if is_known {
                Ok(ScheduledPaint::Thing(thing))
            } else {
                Err("this world has no blocks of that colour".into())
            };
        }
        match self.regions.iter().position(|region| plain(&region.name) == plain(&fill.what)) {
            None if !fill.what.is_empty() || self.regions.is_empty() => {
                let known: Vec<&str> = self.region_names().collect();
                let advice =
                    if known.is_empty() { "add a table [regions.NAME]".into() } else { advice(&fill.what, &known) };
                Err(format!("region is {:?}, which is not in this world; {advice}", excerpt(&fill.what)))
            }
            region => Ok(ScheduledPaint::Region(region.map(|number| number as u8))),
        }
    }
}
