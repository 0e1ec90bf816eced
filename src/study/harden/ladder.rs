//! The best ladder that a search finds, and the runs that confirm it.

use std::collections::BTreeSet;

use super::route::{NOTCHES, Route, Rung};
use super::search::{Panel, SearchTiming};
use crate::config::{KeyTable, Path, Setting, Value, World};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::pacer::Pacer;

/// The populations that search, and as many again that test what those find.
const PANEL: usize = 40;

/// Seeds for the search that `seed` picks, none of them among `reserved`.
pub fn search_seeds(seed: u64, reserved: &[u64]) -> Vec<u64> {
    let reserved: BTreeSet<_> = reserved.iter().collect();
    let first = 1_000_000 + seed % (1 << 40) * 1000;
    (first..).filter(|other| !reserved.contains(other)).take(2 * PANEL).collect()
}

/// The ladder that gets furthest, and of those the safest. One that nearly arrives, or that loses
/// too many of the second panel, is searched for again with longer stages, and at last shorter steps.
pub async fn search(route: &Route, pace: SearchTiming, seeds: &[u64], pacer: &Pacer<'_>) -> Result<Vec<Rung>> {
    pacer.monitor.begin("parts of the way");
    pacer.monitor.progress(0, NOTCHES);
    let (first, second) = seeds.split_at(seeds.len() / 2);
    let population_bytes = Run::new(route.start.clone())?.bytes();
    let found = |seeds| Panel::found(route, seeds, pacer).map_err(|_| memory_shortage(population_bytes));
    let (mut searchers, mut testers) = (found(first)?, found(second)?);
    searchers.keep_survivors(pace.warmup).await;
    testers.keep_survivors(pace.warmup).await;
    let mut best = ((0, 0), Vec::new());
    // Each search costs some three times the last, so it is tried only if an earlier one got to `least_notch`.
    for (step_quarters, slowdown, least_notch) in [(2, 1, 0), (2, 2, NOTCHES * 7 / 8), (1, 4, NOTCHES)] {
        if best.0.0 < least_notch {
            break;
        }
        let slower = SearchTiming { stage: pace.stage * slowdown, hold: pace.hold * slowdown, ..pace };
        let rungs = searchers.clone().climb(slower, step_quarters).await;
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
pub fn verdict(route: &Route, rungs: &[Rung]) -> String {
    let steps = route.world(rungs).schedule().len();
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
pub fn titled(route: &Route, rungs: &[Rung], goal: &World, about: &str) -> Result<World> {
    let [start, goal] = [&route.start, goal].map(|world| Some(world.title()).filter(|title| !title.is_empty()));
    let title = format!("{} hardened towards {}", start.unwrap_or("A world"), goal.unwrap_or("A world"));
    let text = |key, text: &str| Setting { path: Path::of(KeyTable::Top, key), value: Value::Text(text.into()) };
    route.world(rungs).with(&[text("title", &title.replace(char::is_control, " ")), text("about", about)])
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

/// The world and the ticks of the ladder, of a single jump after the warm-up, and of founders that start with the last
/// values. All three face their last values for equally long.
pub fn confirming_runs(route: &Route, rungs: &[Rung], pace: SearchTiming) -> Result<[(World, u64); 3]> {
    let (jump, ticks) = ([Rung { at: pace.warmup, notch: NOTCHES }], pace.ticks(rungs));
    let hold = rungs.last().map_or(pace.hold, |last| ticks - last.at);
    Ok([
        (route.world(rungs), ticks),
        (route.world(&jump), SearchTiming { hold, ..pace }.ticks(&jump)),
        (route.start.changed(&route.step(0, NOTCHES))?, hold),
    ])
}
