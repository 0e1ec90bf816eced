//! `SAVE@TICK`, `fitness` and `sweep --from`.

use hexarium::Setup;
use serde_json::Value;

use crate::kit::{Folder, assert_has, repository};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_tick_of_a_save_stands_wherever_the_save_of_that_tick_would() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 20 --save early.hexsave");
    folder.ok("run early.hexsave --set mate_cost=-5 --ticks 10 --save then.hexsave");
    folder.ok("run then.hexsave --ticks 5 --save late.hexsave");
    folder.ok("run late.hexsave --set mate_cost=-9 --ticks 5 --save late.hexsave");
    for (name, save) in [("then", "then.hexsave"), ("late", "late.hexsave@30")] {
        folder.write(
            &format!("{name}.toml"),
            format!("base = 'valleys'\n[[family]]\nname = 'old'\ngenomes = '{save}@west'"),
        );
    }
    for (command, field) in [
        ("run SAVE --ticks 5", "/state_hash"),
        ("run SAVE@west --ticks 5", "/state_hash"),
        ("assay SAVE@west --ticks 5 --replicates 2", "/species"),
        ("compete SAVE@east random --arena SAVE --ticks 5 --seeds 1", "/entrants/0/share"),
        ("genome SAVE --id 100", "/genome"),
    ] {
        let [then, late] = ["then.hexsave", "late.hexsave@30"].map(|save| {
            let ended = folder.run(&format!("{} --json", command.replace("SAVE", save)));
            serde_json::from_str::<Value>(&ended.out).expect(&ended.err).pointer(field).unwrap().clone()
        });
        assert_eq!(then, late, "{command}");
    }
    assert_eq!(folder.ok("link late.hexsave@30"), folder.ok("link then.hexsave"));
    assert_eq!(folder.ok("check late.toml"), folder.ok("check then.toml"));
    let late = Setup::open(folder.path("late.hexsave")).start(&()).unwrap();
    assert_eq!(
        late.at_tick(30, &()).unwrap().advance(0).state_hash,
        folder.json("run then.hexsave --ticks 0")["state_hash"]
    );

    let west = folder.json("run late.hexsave@30@west --ticks 0 --save west.hexsave");
    assert!(west["regions"]["east"]["population"] == 0 && number(&west["regions"]["west"]["population"]) > 50.0);
    assert_eq!(folder.json("verify west.hexsave")["verified"], true);
    for (command, why) in [
        ("run late.hexsave@41 --ticks 1", "tick 41 is past the end of this run, which is at tick 40"),
        ("run valleys@5 --ticks 1", "of a saved run"),
        ("run late.hexsave@5 --ticks 1 --save late.hexsave", "never overwritten"),
        ("assay late.hexsave@west@5", "is not a tick"),
        ("sweep late.hexsave --from 0..50:10 --ticks 1 --out s", "--from: tick 50 is past the end"),
        ("sweep valleys --from 0 --ticks 1 --out s", "no past"),
        ("sweep late.hexsave --outcome 'meals>many' --ticks 1 --out s", "is not a number"),
        ("fitness valleys", "no past"),
    ] {
        assert_has(&folder.refused(command), &[why]);
    }
}

#[test]
fn fitness_rises_against_the_ancestor_who_is_level_with_itself() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 1500 --save e.hexsave");
    let found = folder.json("fitness e.hexsave --at 0,1500 --seeds 1..10 --ticks 200 --report f.html");
    let [first, last] = [0, 1].map(|moment| &found["moments"][moment]["advantage"]);
    assert!(number(&first["low"]) < 0.0 && number(&first["high"]) > 0.0, "{first}");
    assert!(number(&last["low"]) > number(&first["high"]), "{first} {last}");
    assert_has(&folder.text("f.html"), &["Advantage over tick 0", "<polygon"]);
}

#[test]
fn hunters_of_each_tick_are_tried_among_the_prey_of_each() {
    let folder = Folder::new();
    folder.write("small.toml", SMALL_REEF).ok("run small.toml --ticks 20 --save r.hexsave");
    let fitness = "fitness r.hexsave --at 0,20 --seeds 1..2 --ticks 40";
    let found = folder.json(fitness);
    let hunts = found["hunts"].as_array().unwrap();
    let ticks: Vec<_> = hunts.iter().map(|hunt| [&hunt["hunter_tick"], &hunt["prey_tick"]].map(number)).collect();
    assert_eq!(ticks, [[0.0, 0.0], [0.0, 20.0], [20.0, 0.0], [20.0, 20.0]]);
    assert!(hunts[0]["hunter"] == "shark" && hunts[0]["meals"] != hunts[1]["meals"], "{found}");
    assert_has(&folder.ok(fitness), &["fish of tick 20", "shark of tick 20", "fish of 0  fish of 20"]);
}

pub const SMALL_REEF: &str = "base = 'reef'\nworld = { width = 30, height = 30 }\nplants.count = 360\n\
    species.fish.count = 180\nspecies.shark.count = 50";

#[test]
fn in_drift_the_chance_of_fixation_from_a_moment_is_the_share_at_that_moment() {
    let folder = Folder::new();
    folder.ok("run drift --set critters.count=20 --set width=10 --set height=10 --ticks 60 --save d.hexsave");
    let shares = |tick: &Value| folder.json(&format!("run d.hexsave@{tick} --ticks 0"))["families"].take();
    let last = shares(&60.into());
    let (family, _) = last
        .as_object()
        .unwrap()
        .iter()
        .max_by(|a, b| number(&a.1["share"]).total_cmp(&number(&b.1["share"])))
        .unwrap();
    let sweep = format!(
        "sweep d.hexsave --from 0..60:20 --ticks 700 --seeds 1..100 --outcome 'family.{family}.share>=1' --out s"
    );
    let mut seen = Vec::new();
    for row in folder.json(&sweep)["combinations"].as_array().unwrap() {
        let (share, chance) =
            (number(&shares(&row["values"]["from_tick"])[family]["share"]), number(&row["outcome"]["rate"]));
        // Three standard errors.
        assert!((chance - share).abs() <= 0.3 * (share * (1.0 - share)).sqrt(), "{share}: {row}");
        seen.push(share);
    }
    assert!(seen.len() == 4 && seen[3] > seen[0] + 0.15, "{seen:?}");
    assert_eq!(
        (&*folder.table("s/runs.csv")[100]["from_tick"], &*folder.table("s/runs.csv")[100]["tick"]),
        ("20", "720")
    );
    assert_has(&folder.text("s/report.html"), &["Replaying the tape", "The chance of family."]);
    assert_eq!(folder.json(&sweep)["performed"], 0);
}

#[test]
fn a_stored_folder_with_an_outcome_opens() {
    let folder = Folder::new();
    for name in ["manifest.json", "progress/all.log"] {
        folder.write(&format!("s/{name}"), std::fs::read(repository("tests/saves/sweep-tape").join(name)).unwrap());
    }
    folder.write("world.toml", std::fs::read(repository("tests/saves/sweep/world.toml")).unwrap());
    folder.ok("run world.toml --ticks 4 --save a.hexsave");
    let opened = folder.json("sweep a.hexsave --from 0,4 --ticks 2 --seed 1 --outcome 'births>0' --out s");
    assert_eq!((&opened["finished"], &opened["performed"]), (&2.into(), &0.into()));
}

#[test]
fn a_taxon_stands_for_its_members() {
    let folder = Folder::new();
    folder.ok("run islands --ticks 4000 --save i.hexsave");
    let taxa = folder.json("chronicle i.hexsave@3900")["taxa"].take();
    let taxon = taxa.as_array().unwrap().iter().rfind(|taxon| taxon["died_at"].is_null()).unwrap();
    let (selector, members) =
        (format!("'i.hexsave@3900@{}'", taxon["name"].as_str().unwrap()), number(&taxon["population"]));
    assert!(members < number(&folder.json("run i.hexsave@3900 --ticks 0")["population"]), "{taxa}");
    assert_eq!(number(&folder.json(&format!("run {selector} --ticks 0"))["population"]), members);
    assert_eq!(folder.ok(&format!("genome {selector} --export -")).lines().count() as f64, members);
    assert_has(&folder.refused("assay i.hexsave@9@Nobody"), &["no region is named", "these live at tick 9"]);
}
