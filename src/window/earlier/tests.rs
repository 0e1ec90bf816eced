use std::path::{Path, PathBuf};

use super::*;
use crate::config::World;
use crate::sim::Run;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::kept_run::{KeptRun, KeptState};
use crate::window::start::Start;

/// A screen that is only a paused run.
struct Still {
    document: Document,
    run: Run,
    bytes: u64,
}

fn nursery(seed: u64, ticks: u64, bytes: u64) -> Box<Still> {
    let mut run = Run::new(World::built_in("nursery").unwrap().with_seed(seed)).unwrap();
    run.advance(ticks);
    Box::new(Still { document: Document::built_in("nursery").unwrap(), run, bytes })
}

impl Screen for Still {
    fn ask_for_moment(&mut self) {}

    fn document(&self) -> &Document {
        &self.document
    }

    fn describe(&self) -> String {
        format!("seed {}", self.run.seed())
    }

    fn show(&mut self, _: &Context, _: &mut Shell) -> Option<Start> {
        None
    }

    fn offers(&self, _: Export) -> bool {
        false
    }

    fn export(&mut self, _: Export, _: PathBuf, _: &mut Shell) {}

    fn unsaved(&self) -> Option<String> {
        (self.run.tick() > 0).then(|| self.describe())
    }

    fn kept_run(&self) -> Option<KeptRun> {
        let (origin, tick) = (self.run.origin().to_stored().into(), self.run.tick());
        Some(self.kept_run_of(
            tick,
            KeptState::replayed(origin, self.run.journal().into(), Default::default(), [tick; 2], None),
        ))
    }

    fn shelve(&mut self) -> u64 {
        self.bytes
    }
}

fn launch(folder: &Path) -> EarlierRuns {
    EarlierRuns::new(Storage::in_folder(folder))
}

/// A long run, and then eleven presses of R.
fn busy_launch(folder: &Path) -> EarlierRuns {
    let mut runs = launch(folder);
    runs.put_aside(nursery(1, 500, 1), None);
    (2..=12).for_each(|seed| runs.put_aside(nursery(seed, 1, 1), None));
    runs
}

fn names(runs: &EarlierRuns, keys: &[String]) -> Vec<String> {
    let name = |key: &String| runs.earlier.iter().find(|kept| kept.key == *key).unwrap().heading.description.clone();
    keys.iter().map(name).collect()
}

/// The seed and last tick of a run that is no longer in memory.
fn replayed(runs: &mut EarlierRuns, place: usize) -> (u64, u64) {
    let Some((_, Recalled::Stored(text))) = runs.recall(place) else { panic!("it has no record, or is alive") };
    let start = KeptRun::from_text(&text).unwrap().start().unwrap();
    (start.life.into_run().unwrap().seed(), start.resumption.unwrap().course.end)
}

#[test]
fn neither_many_runs_nor_a_large_one_push_a_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut runs = busy_launch(folder.path());
    assert_eq!((runs.listed().count(), replayed(&mut runs, 0)), (12, (1, 500)));
    runs.put_aside(nursery(13, 0, 2 * LIVE_BYTES), None);
    assert_eq!(replayed(&mut runs, 11), (12, 1));
    assert!(matches!(runs.recall(12), Some((_, Recalled::Alive(_)))));
}

#[test]
fn after_a_crash_the_last_run_and_the_longest_are_offered() {
    let folder = tempfile::tempdir().unwrap();
    busy_launch(folder.path()).record_present(&*nursery(13, 0, 1));
    let mut next = launch(folder.path());
    assert_eq!(names(&next, &next.offered)[..2], ["seed 13", "seed 1"]);
    assert_eq!(replayed(&mut next, 0), (1, 500));
}

#[test]
fn after_closing_nothing_is_offered_and_all_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    busy_launch(folder.path()).close(&*nursery(13, 9, 1));
    let next = launch(folder.path());
    assert_eq!((next.offered.len(), next.listed().count()), (0, 13));
    assert_eq!(next.listed().next(), Some((12, "seed 13 (just now)".into())));
}

#[test]
fn a_run_that_is_taken_up_again_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    launch(folder.path()).record_present(&*nursery(1, 5, 1));
    let mut runs = launch(folder.path());
    let key = runs.recall(0).unwrap().0;
    runs.put_aside(nursery(2, 0, 1), Some(key));
    assert_eq!(launch(folder.path()).listed().count(), 2, "the old record stays until there is a new one");
    runs.record_present(&*nursery(1, 6, 1));
    let mut next = launch(folder.path());
    assert_eq!((next.listed().count(), replayed(&mut next, 1)), (2, (1, 6)));
}

#[test]
fn without_storage_runs_last_the_launch_and_closing_asks() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut runs = busy_launch(file.path());
    assert!(runs.fault.is_some() && runs.at_risk().is_some());
    assert_eq!(replayed(&mut runs, 0), (1, 500));
}

#[test]
fn old_records_go_and_damaged_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, mut record) = (Storage::in_folder(folder.path()), nursery(1, 5, 1).kept_run().unwrap());
    let text = record.to_text();
    record.heading.time -= KEPT_SECONDS + 1.0;
    for (key, text) in [("run-old", &*record.to_text()), ("run-junk", "junk"), ("run-cut", &text[..text.len() - 9])] {
        storage.set(key, text).unwrap();
    }
    let mut runs = launch(folder.path());
    assert_eq!((runs.listed().count(), storage.get("run-old")), (1, None));
    let Some((_, Recalled::Stored(cut))) = runs.recall(0) else { panic!("it has no record") };
    assert!(KeptRun::from_text(&cut).err().unwrap().to_string().contains("damaged"));
}
