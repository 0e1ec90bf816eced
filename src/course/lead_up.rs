//! The state that a step follows: what the steps before it lead to.

use super::lesson::Lesson;
use crate::config::{Edit, Entry, LiveValues, Path, Setting, Value, World};
use crate::error::Result;
use crate::replay::Recipe;
use crate::sim::Run;

/// The steps from the last new population up to some step, as a start, a journal and a tick.
pub struct LeadUp {
    /// How the new population's world differs from the lesson's.
    pub settings: Vec<Setting>,
    origin: World,
    journal: Vec<Entry>,
    tick: u64,
    /// Whether one of those steps leaves it to the student what to do, or for how long.
    is_open_ended: bool,
}

impl Lesson {
    /// The index of the step with which the population of the step at `index` begins.
    pub fn first_step_of_run(&self, index: usize) -> usize {
        self.steps[..=index].iter().rposition(|step| step.restart).unwrap_or(0)
    }

    /// For the step at `index`, which does not restart or else is unseen. An unseen step is part of its own lead-up.
    pub fn lead_up(&self, index: usize) -> Result<LeadUp> {
        let first = self.first_step_of_run(index);
        let end = index + usize::from(self.steps[index].unseen);
        let (steps, restarts) = (&self.steps[first..end], self.steps[first].restart);
        let settings = if restarts { self.steps[first].settings(&self.world)? } else { Vec::new() };
        let origin = self.world.with(&settings)?;
        let (mut journal, mut tick) = (Vec::new(), 0_u64);
        for step in steps {
            if !step.restart && !step.set.is_empty() {
                let edit = Edit::Set(step.settings(&self.world)?);
                journal.push(Entry { tick, given: LiveValues::new(&origin).given_by(&edit), rule: None, edit });
            }
            tick = tick.saturating_add(step.ticks.unwrap_or(0));
        }
        let is_open_ended = !restarts || steps.iter().any(|step| step.ticks.is_none());
        Ok(LeadUp { origin, settings, journal, tick, is_open_ended })
    }
}

impl LeadUp {
    /// Whether the step can go on from this run.
    pub fn is_met_by(&self, run: &Run) -> bool {
        let edits = || run.journal().iter().filter(|entry| !matches!(entry.edit, Edit::Draft(_)));
        let has_origin =
            own_values(run.origin(), &self.origin).chain(own_values(&self.origin, run.origin())).count() == 0;
        if self.is_open_ended {
            let is_made = |due: &Entry| edits().any(|made| made.edit == due.edit);
            return has_origin && run.tick() >= self.tick && self.journal.iter().all(is_made);
        }
        has_origin && (run.origin().seed(), run.tick()) == (self.origin.seed(), self.tick) && edits().eq(&self.journal)
    }

    /// From a new population with [`Self::settings`].
    pub fn recipe(&self, start: &Run) -> Recipe {
        let journal = [start.journal(), &self.journal].concat();
        Recipe::new(start.origin().to_stored().into(), journal.into(), self.tick)
    }
}

/// The values of `world` that `usual` does not have, but for its seed and its words.
fn own_values<'a>(world: &'a World, usual: &'a World) -> impl Iterator<Item = (Path, Value)> + 'a {
    let paths = world.paths().filter(|path| !["seed", "title", "about"].contains(&path.key.name));
    paths
        .filter_map(|path| world.get(&path).filter(|own| usual.get(&path).as_ref() != Some(own)).map(|own| (path, own)))
}

impl Lesson {
    /// A run's seed and tick, and the values in which its start differs from the lesson's world.
    pub fn caption(&self, run: &Run) -> String {
        let values = own_values(run.origin(), &self.world).map(|(path, value)| format!(", {} = {value}", path.label()));
        format!("Tick {}, from seed {}{}", run.tick(), run.origin().seed(), values.collect::<String>())
    }
}
