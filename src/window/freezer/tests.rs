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
    let key = other.entries[1].key.clone();
    assert_eq!(other.rename(&key, "Mine at 0").unwrap_err().to_string(), "The freezer already holds mine at 0.");
    assert!(other.rename(&key, " ").is_err());
    other.rename(&key, " Größe ").unwrap();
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
fn genomes_suit_any_senses_and_say_what_they_lose() {
    let [classic, sighted, berries] =
        ["", "critters.sight = 2", "foods.berry.count = 5\ncritters.eats = ['plant', 'berry']"];
    let losses = |from: &str, to: &str| {
        let (frozen, world) = (population(from), to.parse::<World>().unwrap());
        frozen.hosts_in(&world).ok().map(|hosts| world.losses(hosts[0], &frozen.specimens).unwrap_or_default())
    };
    assert_eq!(population(sighted).genomes()[0].shape(), population(berries).genomes()[0].shape());
    assert_eq!([losses(classic, sighted), losses(sighted, sighted)], [Some("".into()), Some("".into())]);
    assert!([classic, berries].iter().all(|to| losses(sighted, to).unwrap().contains("rows for eyes")));
    assert_eq!([losses(classic, "base = 'learners'"), losses(classic, "critters.bits_per_trait = 4")], [None, None]);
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

fn exported_and_imported(frozen: &Frozen) -> Frozen {
    let mut text = Vec::new();
    frozen.write_genomes(&mut text).unwrap();
    Frozen::of_file(&Source::decode("ada.txt", &text).unwrap()).unwrap()
}

fn host_names(frozen: &Frozen, world: &World) -> Vec<String> {
    frozen.hosts_in(world).unwrap().into_iter().map(|place| world.species()[place].name.to_string()).collect()
}

#[test]
fn sharks_arrive_as_sharks_and_strangers_as_either() {
    let reef = Run::new(World::built_in("reef").unwrap()).unwrap();
    let sharks = reef.world().species().iter().position(|species| &*species.name == "shark").unwrap();
    let frozen = Frozen::of_population(&reef, "reef", sharks).unwrap();
    for frozen in [&frozen, &exported_and_imported(&frozen)] {
        assert_eq!(host_names(frozen, reef.world()), ["shark"]);
        assert_eq!(frozen.sample().unwrap().species_name(), Some("shark"));
    }
    assert_eq!(host_names(&population(""), reef.world()), ["fish", "shark"]);
}

#[test]
fn foods_values_bodies_and_genes_outlast_storing_and_exporting() {
    let foods = "foods.berry.count = 5\nfoods.nut.count = 5\ncritters.eats = ['plant', 'berry', 'nut']";
    for world in ["base = 'wilds'", "base = 'mendel'", "base = 'cave'", foods] {
        let frozen = population(world);
        let first = &frozen.specimens[0];
        assert!(first.values.len() + first.genes.len() + first.anatomy.as_ref().unwrap().foods.len() > 0, "{world}");
        assert_eq!(Frozen::from_stored(&frozen.to_stored()).as_ref(), Some(&frozen), "{world}");
        let (imported, home) = (exported_and_imported(&frozen), world.parse::<World>().unwrap());
        let adopted = |frozen: &Frozen| -> Vec<_> {
            let adopted = frozen.specimens.iter().map(|specimen| home.species()[0].adopt(specimen).unwrap());
            adopted.map(|specimen| (specimen.genome, specimen.values, specimen.genes)).collect()
        };
        assert_eq!(adopted(&imported), adopted(&frozen), "{world}");
        assert_eq!(home.losses(0, &imported.specimens), None, "{world}");
    }
    let as_long = "foods = { a.count = 1, b.count = 1, c.count = 1 }\n\
                   critters = { eats = ['plant', 'a', 'b', 'c'], sight = 2, bits_per_trait = 1 }";
    let as_long: World = as_long.parse().unwrap();
    let classic = exported_and_imported(&population(""));
    assert_eq!(as_long.species()[0].genome_shape().bits(), classic.genomes()[0].shape().bits());
    assert!(as_long.losses(0, &classic.specimens).unwrap().contains("336 bare bits"));
    let renamed: World = foods.replace("berry", "toadstool").parse().unwrap();
    let losses = renamed.losses(0, &exported_and_imported(&population(foods)).specimens).unwrap();
    assert!(losses.contains("food berry") && !losses.contains("nut"), "{losses}");
}

fn stored_samples() -> Freezer {
    Freezer::new(Storage::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/kept")))
}

#[test]
fn a_stored_entry_keeps_its_species_foods_values_and_genes() {
    let freezer = stored_samples();
    let voles = freezer.entries().find(|frozen| frozen.name == "coats at 13").unwrap();
    assert_eq!((voles.species.as_deref(), voles.specimens.len()), (Some("vole"), 6));
    let first = &voles.specimens[0];
    assert_eq!((first.values["sight"], &*first.genes["coat"]), (2.0, "D/d"));
    assert!(World::built_in("cave").unwrap().losses(0, &voles.specimens).unwrap().contains("food berry"));
}

#[test]
fn the_first_releases_entries_open_with_their_species_and_senses() {
    let freezer = stored_samples();
    let [cave, sharks, ..] = freezer.entries().collect::<Vec<_>>()[..] else { panic!("{:?}", names(&freezer)) };
    assert_eq!(host_names(sharks, &World::built_in("reef").unwrap()), ["shark"]);
    assert_eq!((cave.species.as_deref(), cave.specimens.len()), (None, 4));
    assert_eq!(World::built_in("cave").unwrap().losses(0, &cave.specimens), None);
    assert!(World::built_in("valleys").unwrap().losses(0, &cave.specimens).unwrap().contains("rows for eyes"));
}
