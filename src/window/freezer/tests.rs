use super::*;
use crate::config::{Source, World};
use crate::sim::Run;

fn run(text: &str) -> Run {
    Run::new(text.parse().unwrap()).unwrap()
}

fn population(text: &str) -> Frozen {
    Frozen::of_population(&run(text), "mine", 0).unwrap()
}

/// The time of a file or a folder may move on only every few milliseconds.
fn wait_for_the_folders_clock() {
    std::thread::sleep(std::time::Duration::from_millis(20));
}

fn names(freezer: &Freezer) -> Vec<&str> {
    freezer.entries().map(|frozen| frozen.name.as_str()).collect()
}

#[test]
fn entries_outlast_the_launch_and_two_windows_keep_each_others() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Freezer::new(Storage::in_folder(folder.path()));
    let frozen = population("critters = { sight = 2, evolves = ['sight'] }");
    let (mut one, mut other) = (open(), open());
    one.add(frozen.clone()).unwrap();
    wait_for_the_folders_clock();
    other.add(frozen.clone()).unwrap();
    assert_eq!(names(&other), ["mine at 0", "mine at 0 (2)"]);
    assert_eq!(other.rename(1, "Mine at 0").unwrap_err().to_string(), "The freezer already holds mine at 0.");
    assert!(other.rename(1, " ").is_err());
    other.rename(1, " Größe ").unwrap();
    assert_eq!(open().entries().next(), Some(&frozen));
    assert_eq!(frozen.specimens[0].values["sight"], 2.0);

    let discarded = other.discard(&other.entries[0].key.clone()).unwrap();
    assert_eq!(names(&open()), ["Größe"]);
    other.insert(discarded).unwrap();
    one.follow_storage();
    assert_eq!(names(&one), ["mine at 0", "Größe"]);
}

#[test]
fn what_cannot_be_stored_stays_for_the_launch_and_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut freezer = Freezer::new(Storage::in_folder(file.path()));
    assert!(freezer.add(population("")).unwrap_err().to_string().contains("will be lost when you close"));
    freezer.follow_storage();
    assert_eq!(freezer.at_risk().unwrap(), "mine at 0, in the freezer");
}

#[test]
fn a_large_population_is_sampled_evenly() {
    let run = run("world = { width = 50, height = 50 }\ncritters.count = 900");
    let every_third: Vec<_> = run.genomes(0).step_by(3).collect();
    assert_eq!(Frozen::of_population(&run, "", 0).unwrap().genomes(), every_third);
}

#[test]
fn genomes_suit_only_the_senses_that_they_are_for() {
    let [classic, sighted, berries] =
        ["", "critters.sight = 2", "foods.berry.count = 5\ncritters.eats = ['plant', 'berry']"];
    let suits = |from: &str, to: &str| population(from).species_in(&to.parse::<World>().unwrap()).is_ok();
    assert_eq!(population(sighted).genomes()[0].shape(), population(berries).genomes()[0].shape());
    assert!(suits(classic, sighted) && suits(sighted, sighted));
    assert!(!suits(sighted, classic) && !suits(sighted, berries) && !suits(classic, "base = 'learners'"));
}

#[test]
fn an_export_is_imported_again_and_a_bad_file_names_its_line() {
    let (frozen, mut text) = (population("critters = { sight = 2, evolves = ['sight'] }"), Vec::new());
    frozen.write_genomes(&mut text).unwrap();
    let imported = Frozen::of_file(&Source::decode("class/ada.txt", &text).unwrap()).unwrap();
    assert_eq!((imported.name.as_str(), imported.genomes()), ("ada", frozen.genomes()));
    let fault = |text: &str| Frozen::of_file(&Source::new("a.txt", text).unwrap()).unwrap_err().to_string();
    assert!(fault("# mine\n0101").contains("line 2"), "{}", fault("# mine\n0101"));
    assert_eq!(fault("# nobody"), "a.txt holds no genome.");
}
