use std::path::{Path, PathBuf};

use super::*;
use crate::config::World;
use crate::files::Saved;
use crate::replay::Replay;
use crate::sim::Run;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::kept_run::{KeptRun, KeptState, Version};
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

    fn version(&self) -> Version {
        Version { changes: self.run.seed(), progress: self.run.tick() }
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
    (2..=12).for_each(|seed| _ = runs.put_aside(nursery(seed, 1, 1), None));
    runs
}

fn names(runs: &EarlierRuns, keys: &[String]) -> Vec<String> {
    let name = |key: &String| runs.earlier.iter().find(|kept| kept.key == *key).unwrap().heading.description.clone();
    keys.iter().map(name).collect()
}

/// The key of the run at a place, counted from the oldest.
fn key(runs: &EarlierRuns, place: usize) -> String {
    runs.earlier[place].key.clone()
}

/// What a window does in each frame, once the folder's time has moved on.
fn follow(runs: &mut EarlierRuns) {
    runs.follow_storage();
    std::thread::sleep(Duration::from_millis(20));
}

/// The seed and last tick of a run that is no longer in memory.
fn replayed(runs: &mut EarlierRuns, place: usize) -> (u64, u64) {
    let Some((Recalled::Stored(text), _)) = runs.recall(&key(runs, place)) else { panic!("it is gone, or alive") };
    let start = KeptRun::from_text(&text).unwrap().start().unwrap();
    (start.life.into_run().unwrap().seed(), start.resumption.unwrap().end)
}

#[test]
fn neither_many_runs_nor_a_large_one_push_a_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut runs = busy_launch(folder.path());
    assert_eq!((runs.listed().count(), replayed(&mut runs, 0)), (12, (1, 500)));
    runs.put_aside(nursery(13, 0, 2 * LIVE_BYTES), None);
    assert_eq!(replayed(&mut runs, 11), (12, 1));
    assert!(matches!(runs.recall(&key(&runs, 12)), Some((Recalled::Alive(_), _))));
}

#[test]
fn after_a_crash_the_last_run_and_the_longest_are_offered() {
    let folder = tempfile::tempdir().unwrap();
    busy_launch(folder.path()).write_present(&*nursery(13, 0, 1));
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
    assert_eq!(next.listed().next().unwrap().1, "seed 13 (just now)");
}

/// Has `runs` go on with its oldest run, as far as `ticks`.
fn take_up(runs: &mut EarlierRuns, ticks: u64, meanwhile: impl FnOnce()) {
    let (_, from) = runs.recall(&key(runs, 0)).unwrap();
    runs.put_aside(nursery(2, 0, 1), Some(from));
    meanwhile();
    runs.write_present(&*nursery(1, ticks, 1));
}

fn lengths(folder: &Path) -> Vec<u64> {
    let mut lengths: Vec<_> = launch(folder).earlier.iter().map(|entry| entry.heading.length).collect();
    lengths.sort();
    lengths
}

#[test]
fn a_run_that_is_taken_up_again_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    launch(folder.path()).write_present(&*nursery(1, 5, 1));
    take_up(&mut launch(folder.path()), 6, || {
        assert_eq!(lengths(folder.path()), [0, 5], "until the new one is stored")
    });
    assert_eq!(lengths(folder.path()), [0, 6]);
}

#[test]
fn a_window_goes_on_from_where_another_has_come_to_since() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(folder.path());
    first.write_present(&*nursery(1, 5, 1));
    let mut second = launch(folder.path());
    first.put_aside(nursery(1, 19, 1), None);
    assert_eq!(replayed(&mut second, 0), (1, 19));
}

#[test]
fn a_run_that_two_windows_go_on_with_is_kept_by_both() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(folder.path());
    first.write_present(&*nursery(1, 5, 1));
    take_up(&mut launch(folder.path()), 6, || {
        first.write_present(&*nursery(1, 7, 1));
        follow(&mut first);
    });
    assert_eq!(lengths(folder.path()), [0, 6, 7]);

    let mut third = launch(folder.path());
    third.earlier.retain(|entry| entry.heading.length == 7);
    take_up(&mut third, 8, || ());
    follow(&mut first);
    assert_eq!((lengths(folder.path()), first.listed().count()), (vec![0, 0, 6, 7, 8], 4));
}

fn stored_sample(key: &str) -> Start {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/kept");
    KeptRun::from_text(&Storage::in_folder(&folder).get(key).unwrap()).unwrap().start().unwrap()
}

#[test]
fn a_kept_run_with_genes_a_wall_and_an_abandoned_future_replays_as_it_ran() {
    let start = stored_sample("run-voles");
    let kept = start.resumption.unwrap();
    assert_eq!((kept.journal.len(), kept.abandoned.len(), kept.shown, kept.end), (4, 1, 13, 14));
    let run = Replay::new(start.life.into_run().unwrap(), kept.journal, kept.end).finish(&()).unwrap();
    assert_eq!(run.state_hash(), 0xcd43_ffc2_954e_601d);
}

#[test]
fn the_runs_that_the_first_release_kept_still_open() {
    let resumption = stored_sample("run-painted").resumption.unwrap();
    assert_eq!((resumption.journal.len(), resumption.shown), (3, 14));
    let Saved::Breeding(mut breeding) = stored_sample("run-ghosts").life else { panic!("it is no breeding") };
    assert_eq!(breeding.edited_teams()[0].programs[0].1, "(+ runner 77)");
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
    let Some((Recalled::Stored(cut), _)) = runs.recall("run-cut") else { panic!("it has no record") };
    assert!(KeptRun::from_text(&cut).err().unwrap().to_string().contains("damaged"));
}
