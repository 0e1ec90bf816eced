//! What the commands show of regions, foods, breeding groups and evolved values.

use crate::kit::{Folder, assert_has};

#[test]
fn the_summary_and_tables_have_only_the_figures_that_a_world_uses() {
    let folder = Folder::new();
    let plain = folder.ok("run nursery --ticks 5 --csv plain.csv");
    assert!(!["group", "region", "F_ST"].iter().any(|word| plain.contains(word)), "{plain}");
    assert!(folder.text("plain.csv").lines().next().unwrap().ends_with(",largest_pile"));
    folder.ok("sweep nursery --ticks 5 --seeds 1..2 --out plain");
    assert!(!folder.table("plain/runs.csv")[0].contains_key("fst"));

    let printed = folder.ok("run archipelago --ticks 50 --csv a.csv --every 25 --save a.hexsave");
    assert_has(&printed, &["one breeding group", "mean sight", "berry meals", "F_ST among the regions"]);
    let summary = folder.json("run a.hexsave --ticks 30 --csv a.csv --every 25");
    let rows = folder.table("a.csv");
    let last = |column: &str| rows.last().unwrap()[column].parse::<f64>().unwrap();
    assert_eq!(rows.len(), 5, "a resumed run adds to its table");
    assert!((last("fst") - summary["fst"].as_f64().unwrap()).abs() < 1e-12);
    assert_eq!(Some(last("population.heath")), summary["regions"]["heath"]["population"].as_f64());
}

#[test]
fn a_large_populations_groups_are_said_to_be_sampled() {
    let folder = Folder::new();
    let large = "--set width=60 --set height=60 --set critters.count=1200 --set perfect_genomes=true";
    let printed = folder.ok(&format!("run nursery {large} --set mate_within=0.2 --ticks 2 --chart chart.svg"));
    for text in [printed, folder.text("chart.svg")] {
        assert_has(&text, &["a sample of 1000"]);
    }
}

#[test]
fn genome_tells_each_valleys_habits_and_its_export_seeds_the_world() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 1500 --save v.hexsave");
    let eats_berries = |region: &str| {
        let explained = folder.json(&format!("genome v.hexsave --region {region} --export {region}.txt"));
        assert_eq!(explained["rows"][24], "it touches berry ahead");
        let mut habits = explained["habits"].as_array().unwrap().iter();
        let facing = habits.find(|habit| habit["situation"] == "food_ahead" && habit["food"] == "berry");
        facing.unwrap()["met"]["moves"].as_f64().unwrap()
    };
    assert!(eats_berries("east") > eats_berries("west") + 0.5);
    folder.ok("run valleys --ticks 0 --set perfect_genomes=false --set genomes=west.txt --dump seeded.json");
    assert_has(&folder.text("seeded.json"), &[folder.text("west.txt").lines().next().unwrap()]);
    assert_has(&folder.refused("genome v.hexsave --region north"), &["east, west"]);
}

#[test]
fn pictures_take_the_colourings_that_a_world_has() {
    let folder = Folder::new();
    let picture = |options: &str| {
        folder.ok(&format!("run mutators --ticks 0 --png world.png {options}"));
        folder.bytes("world.png")
    };
    assert!(picture("") == picture("--colour-by mutation_rate") && picture("") != picture("--colour-by species"));
    assert_has(&folder.refused("run nursery --ticks 0 --png world.png --colour-by group"), &["age, kinship"]);
}
