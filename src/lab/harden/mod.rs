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
use crate::error::Result;
use crate::sim::Run;

/// The populations that search, and as many again that rehearse what those find.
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

/// Seeds for the search that `luck` picks, none of them among `reserved`.
pub fn search_seeds(luck: u64, reserved: &[u64]) -> Vec<u64> {
    let reserved: BTreeSet<_> = reserved.iter().collect();
    let first = 1_000_000 + luck % (1 << 40) * 1000;
    (first..).filter(|seed| !reserved.contains(seed)).take(2 * PANEL).collect()
}

/// The ladder that gets furthest, and of those the safest. One that nearly arrives, or that loses
/// too many in its rehearsal, is searched for again with longer stages, and at last shorter steps.
pub fn search(way: &Way, pace: Pace, seeds: &[u64], progress: impl Fn(u64)) -> Result<Vec<Rung>> {
    let (first, second) = seeds.split_at(seeds.len() / 2);
    let (scouts, cast) = (Panel::raise(way, first, pace.warmup)?, Panel::raise(way, second, pace.warmup)?);
    let mut best = ((0, 0), Vec::new());
    // Each search costs some three times the last, so it has to be earned by the notch reached so far.
    for (boldness, patience, earned_at) in [(2, 1, 0), (2, 2, NOTCHES * 7 / 8), (1, 4, NOTCHES)] {
        if best.0.0 < earned_at {
            break;
        }
        let slower = Pace { stage: pace.stage * patience, hold: pace.hold * patience, ..pace };
        let rungs = scouts.clone().climb(slower, boldness, &progress);
        let merit = (rungs.last().map_or(0, |rung| rung.notch), cast.rehearse(&rungs, pace.ticks(&rungs)));
        if merit <= best.0 {
            break;
        }
        best = (merit, rungs);
        if merit.0 == NOTCHES && cast.size() - merit.1 <= cast.bearable_loss() {
            break;
        }
    }
    Ok(best.1)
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
            let fate = |&seed: &u64| Ok(Run::new(world.with_seed(seed))?.advance(ticks).survived);
            let fates = seeds.par_iter().with_max_len(1).map(fate).inspect(|_| progress());
            Ok(fates.collect::<Result<Vec<_>>>()?.into_iter().collect())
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
