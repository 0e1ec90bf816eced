//! Families in world files and in every output, and `hexarium ancestry`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::kit::{Folder, assert_has, repository};

fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

fn living(folder: &Folder, world: &str) -> Vec<Value> {
    let dump: Value = serde_json::from_str(&folder.ok(&format!("run {world} --ticks 0 --dump -"))).unwrap();
    list(&dump["critters"]).clone()
}

#[test]
fn shares_are_in_every_output_and_go_on_after_a_save() {
    let folder = Folder::new();
    let whole = folder.json("run drift --ticks 150 --csv whole.csv --every 50 --report a.html --chart a.svg");
    folder.ok("run drift --ticks 50 --save half.hexsave --csv parts.csv --every 50");
    let resumed = folder.json("run half.hexsave --ticks 100 --csv parts.csv --every 50 --save half.hexsave");
    assert_eq!((&resumed["families"], folder.text("parts.csv")), (&whole["families"], folder.text("whole.csv")));
    folder.ok("verify half.hexsave");

    let (share, rows) = (whole["families"]["blue"]["share"].to_string(), folder.table("whole.csv"));
    assert_eq!([&rows[0]["family.blue.share"], &rows[3]["family.blue.share"]], ["0.2", &share]);
    assert_has(&folder.text("a.html"), &["The family <b>blue</b>", "families"]);
    assert_has(&folder.text("a.svg"), &["violet"]);
    assert_has(&folder.ok("run rivals --ticks 1000"), &["designed has been fixed since tick", "wild was lost at tick"]);
    assert!(folder.json("run nursery --ticks 1").get("families").is_none());

    folder.ok("sweep drift --ticks 150 --seeds 1..2 --vary family.blue.count=12,0 --out s");
    let runs = folder.table("s/runs.csv");
    assert_eq!(
        [&runs[0]["family.blue.share"], &runs[2]["family.blue.lost_at"], &runs[2]["family.blue.fixed_at"]],
        [&share, "0", ""]
    );
}

#[test]
fn a_family_comes_from_a_region_of_a_save_or_from_a_file_and_its_save_needs_neither() {
    let folder = Folder::new();
    folder.ok("run cave --ticks 30 --set sight=2 --set step_rate=1 --set mutation_rate=0.05 --set mating_refractory=1 --save cave.hexsave");
    let traits = |critter: &Value| (critter["genome"].to_string(), critter["values"].to_string());
    let saved = living(&folder, "cave.hexsave");
    let dark: BTreeSet<_> = saved.iter().filter(|critter| critter["region"] == "cave").map(traits).collect();
    let world = "base = 'cave'\n[[family]]\nname = 'from the dark'\ngenomes = 'cave.hexsave'\nregion = 'cave'";
    folder.write("moved.toml", world).ok("run moved.toml --ticks 0 --save moved.hexsave");
    std::fs::remove_file(folder.path("cave.hexsave")).unwrap();
    folder.ok("verify moved.hexsave");
    assert!(dark.len() > 3 && dark.len() < saved.iter().map(traits).collect::<BTreeSet<_>>().len());
    assert_eq!(living(&folder, "moved.hexsave").iter().map(traits).collect::<BTreeSet<_>>(), dark);

    folder.write("ones.txt", format!("# one genome\r\n{}\r\n", "1".repeat(336)));
    folder.write("file.toml", "family = [{ name = 'ones', genomes = ['ones.txt'], count = 7 }]");
    assert_eq!(living(&folder, "file.toml").iter().filter(|critter| critter["genome"] == "1".repeat(336)).count(), 7);
}

#[test]
fn a_wrong_family_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 0 --save valleys.hexsave");
    for (keys, message) in [
        ("count = 5", "needs a name"),
        ("name = 'a'\n[[family]]\nname = 'A'", "the name of an earlier one"),
        ("name = 'a'\ngenome = 'random'", "did you mean genomes?"),
        ("name = 'a'\ngenomes = 3", "\"random\", \"perfect\""),
        ("name = 'a'\ngenomes = []", "an empty list"),
        ("name = 'a'\ngenomes = 'gone.hexsave'", "which is not there"),
        ("name = 'a'\ngenomes = 'valleys.hexsave'\nregion = 'north'", "allowed: east, west"),
        ("name = 'a'\nregion = 'west'", "write starts_in"),
        ("name = 'a'\nspecies = 'fish'", "not in this world"),
        ("name = 'a'\ncount = -1", "count"),
        ("name = 'a'\n[critters]\nbrain = 'piler'", "needs genomes"),
    ] {
        assert_has(
            &folder.write("a.toml", format!("[[family]]\n{keys}")).refused("check a.toml"),
            &["a.toml, line", message],
        );
    }
    folder.write("a.toml", "[[family]]\nname = 'a'\ngenomes = 'valleys.hexsave'");
    assert_has(&folder.warnings("check a.toml"), &["lose their genomes' rows for food berry"]);
    assert_has(&folder.refused("check drift --set family.blu.count=3"), &["did you mean blue?"]);
}

#[test]
fn the_events_of_births_rebuild_every_genome() {
    let folder = Folder::new();
    let bits =
        |critter: &Value| (critter["id"].as_u64().unwrap(), critter["genome"].as_str().unwrap().as_bytes().to_vec());
    let mut genomes: BTreeMap<u64, Vec<u8>> = living(&folder, "nursery").iter().map(bits).collect();
    let events = folder.ok("run nursery --set crossover=two-point --ticks 100 --events - --save a.hexsave");
    for birth in
        events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|line| line["event"] == "birth")
    {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let [mut genome, second] = [0, 1].map(|nth| genomes[&birth["parents"][nth].as_u64().unwrap()].clone());
        for stretch in list(&birth["from_second_parent"]).iter().map(|ends| number(&ends[0])..number(&ends[1])) {
            genome[stretch.clone()].copy_from_slice(&second[stretch]);
        }
        list(&birth["flipped"]).iter().for_each(|bit| genome[number(bit)] ^= 1);
        genomes.insert(birth["id"].as_u64().unwrap(), genome);
    }
    assert!(
        genomes.len() > 200 && living(&folder, "a.hexsave").iter().map(bits).all(|(id, genome)| genomes[&id] == genome)
    );
}

#[test]
fn ancestry_replays_the_first_releases_saves() {
    let folder = Folder::new();
    for name in ["critters", "window"] {
        folder.write("old.hexsave", std::fs::read(repository(&format!("tests/saves/{name}.hexsave"))).unwrap());
        let found = folder.json("ancestry old.hexsave --no-costs --bit 3 --tree a.nwk --muller a.png");
        let shares = list(&found["founders"]).iter().map(|founder| founder["share"].as_f64().unwrap());
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);
        let newick = folder.text("a.nwk");
        let leaves = newick.split(['(', ',']).filter_map(|part| part.split_once(':')?.0.parse().ok());
        let of_species =
            living(&folder, "old.hexsave").into_iter().filter(|critter| critter["species"] == found["species"]);
        assert_eq!(
            leaves.collect::<BTreeSet<u64>>(),
            of_species.map(|critter| critter["id"].as_u64().unwrap()).collect()
        );
    }
}

#[test]
fn undoing_a_mutation_that_lets_critters_eat_costs_meals_and_a_silent_one_nothing() {
    use hexarium::{Action, Run, Shape, TraitTable, World};
    let mut idler = TraitTable::blank(Shape::CLASSIC);
    (0..4).for_each(|texture_ahead| idler.set(texture_ahead, Action::Turn(1).index(), 1));
    let world: World = format!("[critters]\ncount = 1\ngenomes = ['{idler}']").parse().unwrap();
    let (mut run, mut eater) = (Run::new(world).unwrap(), idler.clone());
    run.advance(5);
    eater.flip(14);
    // A bit for a mate ahead, of which a lone critter meets none.
    eater.flip(42);
    run.set_genome(1, &eater).unwrap();
    let (folder, mut save) = (Folder::new(), Vec::new());
    run.write_save(&mut save).unwrap();
    let found = folder.write("a.hexsave", save).json("ancestry a.hexsave");
    let [eating, silent] = &list(&found["substitutions"])[..] else { panic!("{found}") };
    assert_eq!(
        ["bit", "arose_at", "critter", "fixed_at", "change"].map(|key| &eating[key]),
        [14, 5, 1, 5, 2].map(|n| json!(n)).each_ref()
    );
    assert_eq!((&eating["by_hand"], &eating["trait"]), (&json!(true), &json!("move ahead when it is soft ahead")));
    assert!(eating["cost"]["low"].as_f64().unwrap() > 0.0, "{eating}");
    assert_eq!(silent["cost"], json!({ "mean": 0.0, "low": 0.0, "high": 0.0 }));
}

#[test]
fn ancestry_works_with_wide_genomes_and_regions() {
    let folder = Folder::new();
    let worlds = ["valleys", "islands", "cave", "mutators", "nursery --set carries=true --set blocks.count=20"];
    for (world, bits) in worlds.into_iter().zip([420, 336, 420, 336, 576]) {
        folder.ok(&format!("run {world} --ticks 60 --save a.hexsave"));
        let found =
            folder.json(&format!("ancestry a.hexsave --bit {} --tree a.svg --muller b.svg --tskit t", bits - 1));
        assert_eq!(
            (list(&found["common_ancestors"]).len(), folder.text("t/sites.txt").lines().count()),
            (bits, bits + 1)
        );
    }
}

#[test]
fn ancestry_refuses_what_it_cannot_trace() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 5 --save a.hexsave");
    folder.ok("run nursery --ticks 100 --save mixed.hexsave");
    folder.ok(
        "run nursery --ticks 150 --set population=open --set plants.count=0 --set mate_cost=-200 --save dead.hexsave",
    );
    folder.ok("run pilers --ticks 5 --save pilers.hexsave");
    folder.ok("run nursery --ticks 0 --set width=200 --set height=200 --set critters.count=30001 --save big.hexsave");
    for (arguments, message) in [
        ("nursery", "this is a world"),
        ("pilers.hexsave", "no critter of this world has a genome"),
        ("big.hexsave", "at most 10080000"),
        ("a.hexsave --bit 336 --tree t", "the bits 0 to 335"),
        ("mixed.hexsave --tree t", "name the bit"),
        ("dead.hexsave --tree t --bit 0", "so there is no tree; trace tick"),
        ("dead.hexsave --tskit dead", "see --at"),
        ("a.hexsave --muller a.pdf", ".svg or .png"),
        ("a.hexsave --at 6", "ends at tick 5"),
        ("a.hexsave --species fish", "these have: critter"),
        ("a.hexsave --tskit a.hexsave", "needs a folder"),
    ] {
        assert_has(&folder.refused(&format!("ancestry {arguments}")), &[message]);
    }
    assert!(!folder.path("t").exists() && !folder.path("dead/nodes.txt").exists());
    assert_has(&folder.ok("ancestry dead.hexsave --muller dead.svg"), &["Nobody is left"]);
}

#[test]
fn without_crossover_a_tree_needs_no_bit_and_a_crowded_drawing_has_labels() {
    let folder = Folder::new();
    folder.ok("run drift --ticks 30 --set critters.count=200 --save a.hexsave");
    let founders = list(&folder.json("ancestry a.hexsave --no-costs --tree a.nwk")["founders"]).len();
    folder.ok("ancestry a.hexsave --no-costs --tree b.nwk --bit 77");
    assert_eq!((folder.text("a.nwk").lines().count(), folder.text("a.nwk")), (founders, folder.text("b.nwk")));
    folder.ok("ancestry a.hexsave --no-costs --tree a.svg");
    let svg = folder.text("a.svg");
    let is_labelled = |critter: &&Value| svg.contains(&format!(">{}</text>", critter["id"]));
    assert!(living(&folder, "a.hexsave").iter().filter(is_labelled).count() >= 100 && svg.contains(">founder "));
}
