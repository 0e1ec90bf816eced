//! Finding a ladder: a panel of populations takes, each time, most of the longest step it can survive.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::route::{NOTCHES, Route, Rung};
use crate::config::Edit;
use crate::error::Result;
use crate::sim::{Run, Trial};
use crate::study::pacer::Pacer;

/// A panel that can survive no step stays where it is for this many stages before it gives up.
const MOST_STAGES_WAITED: usize = 4;
/// A last step longer than this has no margin of safety, so it must lose nobody.
const SHORT_STEP: u64 = 2;

/// In ticks.
#[derive(Clone, Copy)]
pub struct SearchTiming {
    /// Before the first change.
    pub warmup: u64,
    /// Between changes.
    pub stage: u64,
    /// After the last change, at the least.
    pub hold: u64,
}

impl SearchTiming {
    /// The length of a run of this ladder. Its last fifth, by which it is judged, follows the last change.
    pub fn ticks(self, rungs: &[Rung]) -> u64 {
        rungs.last().map_or(self.warmup, |last| last.at + self.hold.max(last.at.div_ceil(4)))
    }
}

/// Populations that have come the same way, and all survived it.
#[derive(Clone)]
pub struct Panel<'a> {
    route: &'a Route,
    pacer: &'a Pacer<'a>,
    runs: Vec<Run>,
    rungs: Vec<Rung>,
}

impl<'a> Panel<'a> {
    /// A population for each seed, in the first world. It fails only for want of memory.
    pub fn found(route: &'a Route, seeds: &[u64], pacer: &'a Pacer<'a>) -> Result<Self> {
        let runs = seeds.iter().map(|&seed| Run::new(route.start.with_seed(seed))).collect::<Result<_>>()?;
        Ok(Self { route, pacer, runs, rungs: Vec::new() })
    }

    pub fn size(&self) -> usize {
        self.runs.len()
    }

    /// One population may be unlucky, unless there are few.
    pub fn allowed_losses(&self) -> usize {
        usize::from(self.size() >= 20)
    }

    fn notch(&self) -> u64 {
        self.rungs.last().map_or(0, |rung| rung.notch)
    }

    /// Runs all populations for some ticks, and drops those that do not survive them.
    pub async fn keep_survivors(&mut self, ticks: u64) {
        // Each is taken by the thread that runs it, so none is copied.
        let (runs, pacer): (&Vec<_>, _) = (&self.runs.drain(..).map(|run| Mutex::new(Some(run))).collect(), self.pacer);
        let survivor = |number: usize| async move {
            let mut run = runs[number].lock().ok()?.take()?;
            survives(&mut run, ticks, pacer).await.then_some(run)
        };
        self.runs = pacer.each(runs.len(), survivor).await.into_iter().flatten().collect();
    }

    /// Whether nearly all would survive a step to this notch. Values that do not go together count as fatal.
    async fn survives_step(&self, notch: u64, ticks: u64) -> bool {
        let (step, lost) = (&Edit::Set(self.route.step(self.notch(), notch)), &AtomicUsize::new(0));
        let allowed = if notch == NOTCHES && notch - self.notch() > SHORT_STEP { 0 } else { self.allowed_losses() };
        // Which losses are seen first depends on the threads, but whether there are too many does not.
        let is_bearable = |number: usize| async move {
            let mut run = self.runs[number].clone();
            lost.load(Relaxed) <= allowed
                && run.apply(step.clone()).is_ok()
                && (survives(&mut run, ticks, self.pacer).await || lost.fetch_add(1, Relaxed) < allowed)
        };
        !self.pacer.each(self.size(), is_bearable).await.contains(&false)
    }

    /// The furthest notch that is survived, by bisection.
    async fn furthest_safe_notch(&self, pace: SearchTiming) -> u64 {
        if self.survives_step(NOTCHES, pace.hold).await {
            return NOTCHES;
        }
        let (mut safe, mut fatal) = (self.notch(), NOTCHES);
        while fatal - safe > 1 {
            let notch = safe.midpoint(fatal);
            *(if self.survives_step(notch, pace.stage).await { &mut safe } else { &mut fatal }) = notch;
        }
        safe
    }

    /// Climbs as far as it can, with steps of `step_quarters` quarters of the longest that is survived.
    pub async fn climb(mut self, pace: SearchTiming, step_quarters: u64) -> Vec<Rung> {
        let mut waited = 0;
        while self.size() > 0 && self.notch() < NOTCHES && waited <= MOST_STAGES_WAITED {
            let (here, reach) = (self.notch(), self.furthest_safe_notch(pace).await);
            let notch = if reach == NOTCHES { reach } else { here + ((reach - here) * step_quarters).div_ceil(4) };
            let step = Edit::Set(self.route.step(here, notch));
            if notch > here && self.runs.iter_mut().all(|run| run.apply(step.clone()).is_ok()) {
                self.rungs.push(Rung { at: self.runs[0].tick(), notch });
                waited = 0;
            } else {
                waited += 1;
            }
            self.pacer.monitor.progress(self.notch(), NOTCHES);
            self.keep_survivors(pace.stage).await;
        }
        self.rungs
    }

    /// How many of this fresh panel survive a ladder that another has found.
    pub async fn count_survivors(&self, rungs: &[Rung], ticks: u64) -> usize {
        let world = &self.route.world(rungs);
        let survived = |number: usize| async move {
            let mut run = self.runs[number].clone();
            let left = ticks - run.tick();
            run.apply(Edit::Props(world.props_for(world))).is_ok() && survives(&mut run, left, self.pacer).await
        };
        self.pacer.each(self.size(), survived).await.into_iter().filter(|&survived| survived).count()
    }
}

/// Runs some ticks, and judges them. A search meets many starved populations, and does not wait for them.
async fn survives(run: &mut Run, ticks: u64, pacer: &Pacer<'_>) -> bool {
    let (mut trial, judged_from) = (Trial::new(run, ticks), run.tick() + ticks - ticks.div_ceil(5));
    while !trial.is_over(run) {
        trial.step(run);
        if run.tick() <= judged_from && is_doomed(run) {
            return false;
        }
        pacer.pause().await;
    }
    trial.summary(run, 0.0).survived
}

/// Starved, and already too weak to count as surviving.
fn is_doomed(run: &Run) -> bool {
    run.has_starved() && run.world().schedule().is_empty() && !Trial::new(run, 0).summary(run, 0.0).survived
}
