//! Taking a population from one world's values to another's, by a schedule of changes that is searched for.

mod search;
mod way;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

pub use way::{NOTCHES, Rung, Way};

use self::search::Panel;
use super::stats::Survival;
use crate::config::World;
use crate::error::{Error, Result};
use crate::sim::Run;

/// The populations that search, and as many again that test what those find.
const PANEL: usize = 40;

/// In ticks.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Before the first change.
    pub warmup: u64,
    /// Between changes.
    pub stage: u64,
    /// After the last change, at the least.
    pub hold: u64,
}

impl Pace {
    /// The length of a run of this ladder. Its last fifth, by which it is judged, follows the last change.
    pub fn ticks(self, rungs: &[Rung]) -> u64 {
        rungs.last().map_or(self.warmup, |last| last.at + self.hold.max(last.at.div_ceil(4)))
    }
}

/// Seeds for the search that `seed` picks, none of them among `reserved`.
pub fn search_seeds(seed: u64, reserved: &[u64]) -> Vec<u64> {
    let reserved: BTreeSet<_> = reserved.iter().collect();
    let first = 1_000_000 + seed % (1 << 40) * 1000;
    (first..).filter(|other| !reserved.contains(other)).take(2 * PANEL).collect()
}

/// The ladder that gets furthest, and of those the safest. One that nearly arrives, or that loses
/// too many of the second panel, is searched for again with longer stages, and at last shorter steps.
pub fn search(way: &Way, pace: Pace, seeds: &[u64], progress: impl Fn(u64)) -> Result<Vec<Rung>> {
    let (first, second) = seeds.split_at(seeds.len() / 2);
    let population_bytes = Run::new(way.start.clone())?.bytes();
    let found = |seeds| Panel::found(way, seeds).map_err(|_| memory_shortage(population_bytes));
    let (mut searchers, mut testers) = (found(first)?, found(second)?);
    searchers.keep_survivors(pace.warmup);
    testers.keep_survivors(pace.warmup);
    let mut best = ((0, 0), Vec::new());
    // Each search costs some three times the last, so it is tried only if an earlier one got to `least_notch`.
    for (step_quarters, slowdown, least_notch) in [(2, 1, 0), (2, 2, NOTCHES * 7 / 8), (1, 4, NOTCHES)] {
        if best.0.0 < least_notch {
            break;
        }
        let slower = Pace { stage: pace.stage * slowdown, hold: pace.hold * slowdown, ..pace };
        let rungs = searchers.clone().climb(slower, step_quarters, &progress);
        let score = (rungs.last().map_or(0, |rung| rung.notch), testers.count_survivors(&rungs, pace.ticks(&rungs)));
        if score <= best.0 {
            break;
        }
        best = (score, rungs);
        if score.0 == NOTCHES && testers.size() - score.1 <= testers.allowed_losses() {
            break;
        }
    }
    Ok(best.1)
}

/// A search holds both panels, a copy of the first, and a copy of a population for each thread.
fn memory_shortage(population_bytes: u64) -> Error {
    let populations = (3 * PANEL + rayon::current_num_threads()) as u64;
    Error::failure(format!(
        "the search holds {populations} populations at once, of about {} MiB each and {} MiB in all, which is more memory \
         than there is; harden a smaller world",
        population_bytes.div_ceil(1 << 20),
        (populations * population_bytes) >> 20
    ))
}

/// Survival on seeds that the search never used. All three face their last values for equally long.
#[derive(Serialize)]
pub struct Confirmation {
    pub ladder: Survival,
    /// All the way at once, after the warm-up.
    pub single_jump: Survival,
    /// Founders that start with the last values.
    pub direct_start: Survival,
}

impl Confirmation {
    /// `progress` hears of each run, three for a seed.
    pub fn of(way: &Way, rungs: &[Rung], pace: Pace, seeds: &[u64], progress: impl Fn() + Sync) -> Result<Self> {
        let jump = [Rung { at: pace.warmup, notch: NOTCHES }];
        let rate = |world: World, ticks| -> Result<Survival> {
            let survives = |&seed: &u64| Ok(Run::new(world.with_seed(seed))?.advance(ticks).survived);
            let verdicts = seeds.par_iter().with_max_len(1).map(survives).inspect(|_| progress());
            Ok(verdicts.collect::<Result<Vec<_>>>()?.into_iter().collect())
        };
        let ticks = pace.ticks(rungs);
        let hold = rungs.last().map_or(pace.hold, |last| ticks - last.at);
        Ok(Self {
            ladder: rate(way.world(rungs), ticks)?,
            single_jump: rate(way.world(&jump), Pace { hold, ..pace }.ticks(&jump))?,
            direct_start: rate(way.start.changed(&way.step(0, NOTCHES))?, hold)?,
        })
    }
}
