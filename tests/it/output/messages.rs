//! Nothing is ignored in silence, what is said is true, and what is written can be read.

use crate::kit::{Folder, assert_has};

#[test]
fn a_built_in_world_that_stands_in_for_a_file_is_named() {
    let folder = Folder::new();
    folder.write("evol1.toml.txt", "seed = 7").write("heir.toml", "base = 'evol1.toml'").write("mine.toml.txt", "");
    for command in [
        "run evol1.toml --ticks 1",
        "run heir.toml --ticks 1",
        "run nursery --props evol1.toml --ticks 1",
        "check evol1.toml",
        "genome evol1.toml",
        "assay nursery --arena evol1.toml --ticks 1",
        "sweep evol1.toml --ticks 1 --seeds 1 --out s",
        "harden nursery evol1.toml --warmup 5 --stage 5 --hold 5 --seeds 1 --out h.toml",
    ] {
        assert_has(&folder.warnings(command), &["warning", "built-in", "evol1.toml.txt"]);
    }
    assert_eq!(folder.ok("check evol1.toml"), folder.ok("check evol1"));
    assert_has(&folder.write("desert.toml", "base = 'desert'").warnings("check desert"), &["did you mean desert.toml"]);
    assert_eq!(folder.warnings("check evol1") + &folder.warnings("check desert.toml"), "");
    assert_has(&folder.refused("check mine.toml"), &["mine.toml.txt"]);
}

#[test]
fn genomes_that_get_no_founder_are_named() {
    let folder = Folder::new();
    let export = folder.ok("genome nursery --export -");
    folder.write("one.txt", &export).write("two.txt", export.repeat(2)).write("w.toml", "critters.genomes = 'two.txt'");
    for command in ["run w.toml --ticks 1", "check w.toml", "genome w.toml", "sweep w.toml --ticks 1 --seeds 1 --out s"]
    {
        assert_has(&folder.warnings(command), &["120 genomes", "first 60", "critters.count"]);
    }
    assert_eq!(
        folder.warnings("check w.toml --set critters.count=120")
            + &folder.warnings("check w.toml --set genomes=one.txt"),
        ""
    );
    assert_has(&folder.warnings("check w.toml --set perfect_genomes=true"), &["perfect_genomes overrules"]);
}

#[test]
fn a_setting_that_cannot_matter_is_named_with_its_cause() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 5 --save a.hexsave");
    folder
        .write("later.toml", "critters = { brain = 'genome', evolve = false }\n[[change]]\nat = 9\nset.evolve = true");
    let warnings = |command: &str| {
        std::fs::remove_dir_all(folder.path("s")).ok();
        folder.warnings(&command.replace("sweep", "sweep --ticks 1 --seeds 1 --out s"))
    };
    for (command, cause) in [
        ("run nursery --ticks 1 --set learning_rate=0.5", "brain of critter is \"genome\""),
        ("check learners --set mutation_rate=0.1", "brain of critter is \"learner\""),
        ("check nursery --set brain=genome --set evolve=false --set mate_cost=-1", "evolve is false"),
        ("check nursery --set crossover_rate=0 --set crossover=uniform", "crossover_rate is 0"),
        ("check nursery --set texture=hard", "no blocks"),
        ("check nursery --set mate_cost=-1 --set mateCost=-2", "set twice"),
        ("run a.hexsave --ticks 1 --set perfect_genomes=true", "new founders"),
        ("run nursery --ticks 1 --every 5", "--csv"),
        ("assay a.hexsave --ticks 1 --set mate_cost=-1", "neither mates"),
        ("breed foragers --generations 0 --set critters.mutation_rate=0.1", "[breed]"),
        ("harden nursery evol1 --warmup 5 --stage 5 --hold 5 --seeds 1 --out h.toml --set discount=0", "brain of"),
        ("sweep nursery --vary learning_rate=0.1,0.2", "brain of critter"),
        ("sweep nursery --set seed=3", "--seeds"),
        ("sweep a.hexsave --vary perfect_genomes=true,false", "new founders"),
        ("sweep nursery --vary evolve=true,false", "--set critters.brain=genome"),
    ] {
        assert_has(&warnings(command), &["warning", cause]);
    }
    for command in [
        "check nature-nurture --set learning_rate=0.5",
        "check later.toml --set mate_cost=-1",
        "sweep nursery --vary evolve=true,false --set critters.brain=genome",
        "sweep a.hexsave --vary evolve=true,false",
        "sweep nursery --vary brain=genome,learner --set learning_rate=0.5",
        "sweep nursery --vary crossover_rate=0,1 --vary crossover=uniform,one-point",
    ] {
        // In one tick, values that have an effect may not have shown it yet.
        assert!(warnings(command).lines().all(|line| line.contains("gave the same runs")), "{command}");
    }
}

#[test]
fn a_world_with_the_largest_file_of_genomes_is_printed_so_that_it_reads_back() {
    let folder = Folder::new();
    folder
        .write("g.txt", format!("{}\n", "01".repeat(168)).repeat(49_700))
        .write("w.toml", "critters.genomes = 'g.txt'");
    let printed = folder.ok("check w.toml");
    assert!(printed.len() > 16 << 20);
    assert!(folder.write("again.toml", &printed).ok("check again.toml") == printed);
    folder.ok("harden w.toml desert --warmup 5 --stage 5 --hold 5 --seeds 1 --out h.toml");
    folder.ok("run h.toml --ticks 1");
}

#[test]
fn a_map_of_species_with_one_first_letter_can_be_pasted_back() {
    let (folder, species) = (Folder::new(), "species = { fish = {}, fox = {} }");
    let map = folder.write("a.toml", species).ok("run a.toml --ticks 5 --ascii");
    folder.write("b.toml", format!("{species}\nworld.map = \"\"\"\n{map}\"\"\""));
    let pasted = folder.run("run b.toml --ticks 0 --ascii");
    assert_eq!(pasted.out, map);
    assert_has(&pasted.err, &["warning", "read as fish, and fox is 'o'"]);
}

#[test]
fn a_save_is_known_by_its_first_bytes_and_a_picture_is_no_world() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 5 --save a.hexsave --csv a.csv --png a.png --gif a.gif");
    folder.write("a.hexsave.bak", folder.bytes("a.hexsave"));
    assert_eq!(folder.json("run a.hexsave.bak --ticks 1 --csv a.csv")["tick"], 6);
    assert_eq!((folder.table("a.csv").len(), &folder.json("verify a.hexsave.bak")["verified"]), (7, &true.into()));
    folder.write("heir.toml", "base = 'a.hexsave'");
    for (command, words) in
        [("check heir.toml", "is a save"), ("check nursery --set genomes=a.hexsave", "genome --export")]
    {
        let message = folder.refused(command);
        assert!(message.contains(words) && !message.contains("UTF-8"), "{message}");
    }
    for picture in ["a.png", "a.gif"] {
        assert_has(&folder.refused(&format!("check {picture}")), &["not text"]);
    }
    assert_has(&folder.write("latin.toml", b"title = 'caf\xe9'").refused("check latin.toml"), &["UTF-8"]);
}

#[test]
fn numbers_after_options_are_read_as_in_set() {
    let folder = Folder::new();
    for typed in ["1e2", "1_00", "0100", "100.0"] {
        let summary = folder.json(&format!("run nursery --ticks {typed} --seed {typed}"));
        assert!(summary["tick"] == 100 && summary["seed"] == 100, "{typed}");
    }
    assert_eq!(folder.json("sweep nursery --ticks 1e1 --seeds 1_000..1_002,2e3 --out s")["runs"], 4);
    for command in
        ["run nursery --ticks", "breed pegs --generations", "assay nursery --replicates", "genome nursery --id"]
    {
        assert_has(&folder.refused(&format!("{command} 10,000")), &["nothing between thousands"]);
    }
}

#[test]
fn a_no_break_space_is_named_where_it_is_the_cause() {
    let folder = Folder::new();
    folder.write("a.toml", "seed =\u{202f}3").write("b.toml", "critters.eats = ['big\u{a0}fish']");
    for command in [
        "check a.toml",
        "check b.toml",
        "run nursery --ticks\u{a0}10",
        "run nursery\u{a0}--ticks 10",
        "run nursery --ticks 10\u{a0}000",
        "check nursery --set plants.count=1\u{202f}000",
        "sweep nursery --ticks 1 --seeds 1\u{a0}000 --out s",
    ] {
        assert_has(&folder.refused(command), &["no-break space"]);
    }
}

#[test]
fn habits_are_put_in_words_by_the_states_that_are_met() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 3000 --save a.hexsave");
    let facing_food = folder.json("genome a.hexsave")["habits"][0].take();
    let [in_all_states, met] =
        [&facing_food["moves"], &facing_food["met"]["moves"]].map(|share| share.as_f64().unwrap());
    assert!((0.63..0.65).contains(&in_all_states) && (0.88..0.96).contains(&met), "{facing_food}");
    assert_has(facing_food["words"].as_str().unwrap(), &[&format!("eats ({:.0}%)", met * 100.0)]);
}

#[test]
fn a_sweep_shows_the_survival_of_each_species() {
    let folder = Folder::new();
    folder.write(
        "w.toml",
        "[species.fed]\nperfect_genomes = true\n[species.unfed]\neats = []\npopulation = 'open'\nbrain = 'random'",
    );
    let sweep = "sweep w.toml --ticks 300 --seeds 1..4 --out s";
    assert_has(&folder.ok(sweep), &["all survived", "fed survived  unfed survived", "4 of 4          0 of 4"]);
    assert_eq!(folder.json(sweep)["combinations"][0]["species"]["fed"]["survival"]["survived"], 4);
    let row = &folder.table("s/summary.csv")[0];
    assert_eq!(
        ["survived", "species.fed.survived", "species.unfed.survived"].map(|column| &*row[column]),
        ["0", "4", "0"]
    );
    assert_has(&folder.text("s/report.html"), &["<th>fed survived</th>", "4 of 4"]);
}

#[test]
#[cfg(target_os = "linux")]
fn harden_counts_all_its_populations_when_memory_is_short() {
    let ended = Folder::new().shell("ulimit -v 600000; hexarium harden million desert --threads 1 --out h.toml");
    assert_eq!(ended.status, Some(1));
    assert_has(&ended.err, &["121 populations at once", "MiB in all"]);
}
