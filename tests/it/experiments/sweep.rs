//! `hexarium sweep`.

use serde_json::{Value, json};

use crate::kit::{Folder, assert_has, repository};

const SWEEP: &str = "sweep nursery --ticks 300 --seeds 1..4 --vary mateCost=-5,-60 --vary regrow=0.2..0.3:0.05";
pub const RESULTS: [&str; 4] = ["runs.csv", "summary.csv", "manifest.json", "report.html"];

#[track_caller]
pub fn assert_same_results(folder: &Folder, one: &str, other: &str) {
    for name in RESULTS {
        assert!(folder.text(&format!("{one}/{name}")) == folder.text(&format!("{other}/{name}")), "{name} differs");
    }
}

#[test]
fn a_row_is_the_run_that_its_values_and_seed_give() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out s"));
    let runs = folder.table("s/runs.csv");
    assert_eq!(runs.len(), 2 * 3 * 4);
    for row in [&runs[6], &runs[23]] {
        let (cost, regrow, seed) = (&row["critters.mate_cost"], &row["plants.regrow"], &row["seed"]);
        let alone =
            folder.json(&format!("run nursery --ticks 300 --seed {seed} --set mate_cost={cost} --set regrow={regrow}"));
        for (name, figure) in alone
            .as_object()
            .unwrap()
            .iter()
            .filter(|(name, figure)| *name != "seconds" && !figure.is_object() && !figure.is_null())
        {
            assert_eq!(row[name], figure.to_string().trim_matches('"'), "{name}");
        }
    }
    assert_eq!((&*runs[6]["plants.regrow"], &*runs[23]["survived"]), ("0.25", "false"));

    let summary = folder.table("s/summary.csv");
    let meals: f64 = runs[..4].iter().map(|row| row["meals"].parse::<f64>().unwrap()).sum();
    assert!((summary[0]["meals_mean"].parse::<f64>().unwrap() - meals / 4.0).abs() < 1e-9);
    assert_eq!((&*summary[5]["survived"], &summary[5]["survival_high"][..6]), ("0", "0.4898"));
    let manifest: Value = serde_json::from_str(&folder.text("s/manifest.json")).unwrap();
    assert_eq!(manifest["world"], folder.ok("check nursery"));
    assert_eq!(manifest["command"], format!("hexarium {SWEEP}"));
    assert_has(&folder.text("s/report.html"), &["<table class=\"heat\">", "0 of 4", "<polygon"]);
}

#[test]
fn a_design_runs_its_rows_with_each_varied_value() {
    let folder = Folder::new();
    folder.write("d.csv", "\u{feff}mateCost;mutation_rate\r\n-5;0,01\r\n-5;0\r\n-10;0,01\r\n;\r\n");
    let sweep = "sweep nursery --ticks 50 --seeds 1..2 --design d.csv --vary replace=weakest,random --out s";
    assert_eq!(folder.json(sweep)["combinations"][5]["values"]["critters.mutation_rate"], 0.01);
    let runs = folder.table("s/runs.csv");
    let alone =
        folder.json("run nursery --ticks 50 --seed 2 --set mate_cost=-5 --set mutation_rate=0 --set replace=random");
    assert_eq!((runs.len(), &json!(runs[7]["state_hash"])), (12, &alone["state_hash"]));
    assert!(!folder.text("s/report.html").contains("Heat maps"));

    folder.write("d.csv", "mate_cost,mutation_rate\n-5,0.01\n-5,0\n-10,0.01");
    assert_eq!(folder.json(sweep)["performed"], 0);
    folder.ok("sweep nursery --ticks 5 --seed 1 --design d.csv --out alone");
    assert_has(&folder.text("alone/report.html"), &["mate_cost -10, mutation_rate 0.01"]);
    for (arguments, why) in [
        ("--design d.csv --vary mutation_rate=0,1", "listed twice"),
        ("--design d.csv --set mutation_rate=0", "both a --set and a --design"),
        ("--design d.xlsx", "as CSV"),
        ("--design none.csv", "no file none.csv"),
    ] {
        assert_has(&folder.refused(&format!("sweep nursery --ticks 5 {arguments} --out t")), &[why]);
    }
}

#[test]
fn a_row_has_diversity_generations_and_the_late_rate_of_meals() {
    let folder = Folder::new();
    folder.ok("sweep nursery --ticks 200 --seed 3 --out s");
    folder.ok("run nursery --ticks 200 --seed 3 --every 40 --csv run.csv");
    let (row, ticks) = (&folder.table("s/runs.csv")[0], folder.table("run.csv"));
    let number = |cell: &String| cell.parse::<f64>().unwrap();
    for (column, expected) in [
        ("diversity", number(&ticks[5]["diversity"])),
        ("generations", number(&ticks[5]["births"]) / 60.0),
        ("late_meal_rate", (number(&ticks[5]["meals"]) - number(&ticks[4]["meals"])) / 60.0 / 40.0),
    ] {
        assert!((number(&row[column]) - expected).abs() < 1e-4, "{column}: {} is not {expected}", row[column]);
    }
    folder.ok("sweep commons --ticks 10 --seed 1 --out several");
    assert!(number(&folder.table("several/runs.csv")[0]["species.evolver.diversity"]) > 0.0);
}

#[test]
fn threads_and_shards_make_no_difference() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out one --threads 1"));
    folder.ok(&format!("{SWEEP} --out three --threads 3"));
    assert_same_results(&folder, "one", "three");

    std::thread::scope(|scope| {
        for shard in ["1/3", "2/3", "3/3"] {
            let folder = &folder;
            scope.spawn(move || {
                assert_eq!(folder.json(&format!("{SWEEP} --out shared --shard {shard}"))["performed"], 8)
            });
        }
    });
    assert_same_results(&folder, "one", "shared");

    folder.ok(&format!("{SWEEP} --out a --shard 1/2"));
    assert_has(&folder.text("a/report.html"), &["Unfinished", "12 of the 24"]);
    folder.ok(&format!("{SWEEP} --out b --shard 2/2"));
    assert_eq!(folder.json(&format!("{SWEEP} --out merged --merge a b"))["performed"], 0);
    assert_same_results(&folder, "one", "merged");
}

#[test]
fn a_save_is_forked() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 500 --save e.hexsave");
    folder.ok("sweep e.hexsave --ticks 100 --seeds 1..3 --vary plants.count=20,80 --out s");
    let runs = folder.table("s/runs.csv");
    let alone = folder.json("run e.hexsave --ticks 100 --set plants.count=80 --seed 2");
    assert_eq!((&*runs[4]["tick"], &json!(runs[4]["state_hash"])), ("600", &alone["state_hash"]));
    assert_ne!(runs[4]["state_hash"], runs[5]["state_hash"]);
    assert_has(&folder.refused("sweep e.hexsave --ticks 1 --vary width=30,40 --out t"), &["world.width cannot change"]);

    folder.ok("run nursery --ticks 501 --save e.hexsave");
    let other = folder.refused("sweep e.hexsave --ticks 100 --seeds 1..3 --vary plants.count=20,80 --out s");
    assert_has(&other, &["another population"]);
}

#[test]
fn a_breeding_world_is_swept_like_any_other() {
    let folder = Folder::new();
    let small = "ghosts --set generations=2 --set islands=1 --set population=6";
    folder.ok(&format!("sweep {small} --seeds 1..2 --vary pheromone=true,false --out s"));
    let (runs, alone) =
        (folder.table("s/runs.csv"), folder.json(&format!("breed {small} --seed 2 --set pheromone=false")));
    assert_eq!(json!(runs[3]["state_hash"]), alone["state_hash"]);
    assert_eq!(runs[3]["held_out.champion"].parse().ok(), alone["held_out"]["champion"].as_f64());
    assert_has(&folder.text("s/report.html"), &["pheromone false", "generation"]);
    assert_has(&folder.refused("sweep ghosts --ticks 5 --out t"), &["generations"]);
}

#[test]
fn a_wrong_sweep_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    for (arguments, why) in [
        ("--vary plants.count=100,200,390", "with plants.count = 390"),
        ("--vary mate_cost=-5..5:5", "is 5, but must be"),
        ("--vary matecots=1", "did you mean mate_cost"),
        ("--vary edges=wrap,Wrap", "`wrap` is listed twice"),
        ("--vary regrow=1 --vary plants.regrow=0", "listed twice"),
        ("--vary regrow=1,0 --set plants.regrow=0.5", "both a --set and a --vary"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary regrow", "KEY=VALUES"),
        ("--vary regrow=0..1:1e-15", "a million"),
        ("--vary strength=1..1000 --vary eat_reward=1..1000", "a million"),
        ("--seeds 0..9007199254740992", "a million"),
        ("--shard 0/2", "from 1 to N"),
        ("--merge nowhere", "no sweep to merge"),
    ] {
        assert_has(&folder.refused(&format!("sweep nursery --ticks 10 --out s {arguments}")), &[why]);
        assert!(!folder.path("s").exists(), "{arguments}");
    }
}

#[test]
fn a_folder_that_holds_something_else_is_refused() {
    let folder = Folder::new();
    folder.ok("sweep nursery --ticks 10 --seeds 1..2 --vary mate_cost=-5 --out s");
    let before = folder.text("s/runs.csv");
    for (arguments, why) in [
        ("evol1 --ticks 10 --seeds 1..2 --vary mate_cost=-5", "another world"),
        ("nursery --ticks 11 --seeds 1..2 --vary mate_cost=-5", "other ticks"),
        ("nursery --ticks 10 --seeds 1..3 --vary mate_cost=-5", "other seeds"),
        ("nursery --ticks 10 --seeds 1..2 --vary mate_cost=-6", "other values"),
    ] {
        assert_has(&folder.refused(&format!("sweep {arguments} --out s")), &["another sweep", why]);
    }
    let respelled = folder.json("sweep nursery --ticks 10 --seeds 1,2 --vary critters.MateCost=-5.0 --out s");
    assert_eq!((&respelled["performed"], folder.text("s/runs.csv")), (&json!(0), before));

    folder.write("mine/report.html", "my own");
    assert_has(&folder.refused("sweep nursery --ticks 10 --out mine"), &["report.html that is not of a sweep"]);
    assert_eq!(folder.text("mine/report.html"), "my own");
}

/// A copy of the folder that release 0.1.0 wrote, without its tables.
fn stored_sweep() -> (Folder, &'static str) {
    let folder = Folder::new();
    for name in ["world.toml", "manifest.json", "progress/all.log"] {
        folder.write(&format!("s/{name}"), std::fs::read(repository("tests/saves/sweep").join(name)).unwrap());
    }
    (folder, "sweep s/world.toml --ticks 20 --seeds 1..2 --vary mate_cost=-5,-20 --out s")
}

#[test]
fn a_folder_of_the_first_release_opens() {
    let (folder, sweep) = stored_sweep();
    let opened = folder.json(sweep);
    assert_eq!((&opened["finished"], &opened["performed"]), (&json!(4), &json!(0)));
    assert_eq!(folder.text("s/runs.csv"), std::fs::read_to_string(repository("tests/saves/sweep/runs.csv")).unwrap());
}

#[test]
fn a_folder_of_the_first_release_goes_on_and_only_its_new_runs_have_the_new_columns() {
    let (folder, sweep) = stored_sweep();
    let log = folder.bytes("s/progress/all.log");
    assert_eq!(folder.write("s/progress/all.log", &log[..log.len() - 10]).json(sweep)["performed"], 1);
    let runs = folder.table("s/runs.csv");
    assert_eq!(runs[3]["state_hash"], "dda63602eee49582");
    assert_eq!(runs.iter().map(|row| row["diversity"].is_empty()).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn a_stored_folder_with_a_design_opens() {
    let folder = Folder::new();
    for name in ["design.csv", "manifest.json", "progress/all.log"] {
        folder.write(&format!("s/{name}"), std::fs::read(repository("tests/saves/sweep-design").join(name)).unwrap());
    }
    folder.write("world.toml", std::fs::read(repository("tests/saves/sweep/world.toml")).unwrap());
    let opened = folder.json("sweep world.toml --ticks 2 --seed 1 --design s/design.csv --out s");
    assert_eq!((&opened["finished"], &opened["performed"]), (&json!(2), &json!(0)));
}

#[test]
fn runs_of_two_engines_are_not_mixed() {
    let (folder, sweep) = stored_sweep();
    let mut manifest: Value = serde_json::from_str(&folder.text("s/manifest.json")).unwrap();
    manifest["engine"] = json!([0]);
    folder.write("s/manifest.json", manifest.to_string());
    assert_eq!(folder.json(sweep)["finished"], 4);
    let log = folder.bytes("s/progress/all.log");
    folder.write("s/progress/all.log", &log[..log.len() - 10]);
    assert_has(&folder.refused(sweep), &["runs differently"]);
    manifest["format"] = json!(999);
    assert_has(&folder.write("s/manifest.json", manifest.to_string()).refused(sweep), &["newer release"]);
}
