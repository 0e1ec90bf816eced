//! Taking a population from one world's values to another's, by a schedule of changes that is searched for.

mod search;
mod way;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

pub use way::{NOTCHES, Rung, Way};

use self::search::Panel;
use super::pacer::Pacer;
use crate::config::{Path, Setting, Table, Value, World};
use crate::error::{Error, Result};
use crate::measure::stats::Survival;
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
    pub const USUAL: Self = Self { warmup: 3000, stage: 1500, hold: 3500 };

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
pub async fn search(way: &Way, pace: Pace, seeds: &[u64], progress: impl Fn(u64), pacer: &Pacer) -> Result<Vec<Rung>> {
    let (first, second) = seeds.split_at(seeds.len() / 2);
    let population_bytes = Run::new(way.start.clone())?.bytes();
    let found = |seeds| Panel::found(way, seeds, pacer).map_err(|_| memory_shortage(population_bytes));
    let (mut searchers, mut testers) = (found(first)?, found(second)?);
    searchers.keep_survivors(pace.warmup).await;
    testers.keep_survivors(pace.warmup).await;
    let mut best = ((0, 0), Vec::new());
    // Each search costs some three times the last, so it is tried only if an earlier one got to `least_notch`.
    for (step_quarters, slowdown, least_notch) in [(2, 1, 0), (2, 2, NOTCHES * 7 / 8), (1, 4, NOTCHES)] {
        if best.0.0 < least_notch {
            break;
        }
        let slower = Pace { stage: pace.stage * slowdown, hold: pace.hold * slowdown, ..pace };
        let rungs = searchers.clone().climb(slower, step_quarters, &progress).await;
        let score =
            (rungs.last().map_or(0, |rung| rung.notch), testers.count_survivors(&rungs, pace.ticks(&rungs)).await);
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

/// The share of the way that a ladder covers.
pub fn reached(rungs: &[Rung]) -> f64 {
    rungs.last().map_or(0.0, |rung| rung.notch as f64 / NOTCHES as f64)
}

/// How far a ladder gets, in words.
pub fn verdict(way: &Way, rungs: &[Rung]) -> String {
    let steps = way.world(rungs).schedule().len();
    match reached(rungs) {
        1.0 => format!("A ladder of {steps} step{} goes all the way.", if steps == 1 { "" } else { "s" }),
        0.0 => {
            "No ladder was found: it got 0% of the way, since the search's populations died in the first world or at \
                the smallest step."
                .into()
        }
        reached => format!(
            "No ladder was found that goes all the way. This one gets {:.0}% of the way; a longer --stage may get further.",
            reached * 100.0
        ),
    }
}

/// The world that climbs a ladder, with a title that names its ends.
pub fn titled(way: &Way, rungs: &[Rung], goal: &World, about: &str) -> Result<World> {
    let [start, goal] = [&way.start, goal].map(|world| Some(world.title()).filter(|title| !title.is_empty()));
    let title = format!("{} hardened towards {}", start.unwrap_or("A world"), goal.unwrap_or("A world"));
    let text = |key, text: &str| Setting { path: Path::of(Table::Top, key), value: Value::Text(text.into()) };
    way.world(rungs).with(&[text("title", &title.replace(char::is_control, " ")), text("about", about)])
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
        let [ladder, single_jump, direct_start] = Self::trials(way, rungs, pace)?.map(|(world, ticks)| {
            let survives = |&seed: &u64| Ok(Run::new(world.with_seed(seed))?.advance(ticks).survived);
            let verdicts = seeds.par_iter().with_max_len(1).map(survives).inspect(|_| progress());
            Ok(verdicts.collect::<Result<Vec<_>>>()?.into_iter().collect())
        });
        Ok(Self { ladder: ladder?, single_jump: single_jump?, direct_start: direct_start? })
    }

    /// The world and the ticks of each of the three.
    pub fn trials(way: &Way, rungs: &[Rung], pace: Pace) -> Result<[(World, u64); 3]> {
        let (jump, ticks) = ([Rung { at: pace.warmup, notch: NOTCHES }], pace.ticks(rungs));
        let hold = rungs.last().map_or(pace.hold, |last| ticks - last.at);
        Ok([
            (way.world(rungs), ticks),
            (way.world(&jump), Pace { hold, ..pace }.ticks(&jump)),
            (way.start.changed(&way.step(0, NOTCHES))?, hold),
        ])
    }
}
