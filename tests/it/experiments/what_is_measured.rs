//! Each experiment measures what it says: in regions, among other species, after changes, and with evolved values.

use serde_json::Value;

use super::fossil_record::SMALL_REEF;
use crate::kit::{Folder, assert_has};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn each_critter_is_assayed_and_explained_where_it_lives() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 3000 --save v.hexsave");
    let assay =
        |what: &str| folder.json(&format!("assay {what} --ticks 100 --replicates 3"))["species"]["critter"].take();
    let whole = assay("v.hexsave");
    assert!(number(&whole["gain"]["low"]) > 0.03, "{whole}");
    assert_eq!(assay("v.hexsave --arena valleys"), whole);
    let explained = folder.json("genome v.hexsave");
    for region in ["west", "east"] {
        assert_eq!(whole["regions"][region], assay(&format!("v.hexsave@{region}")));
        assert_eq!(explained["regions"][region], folder.json(&format!("genome v.hexsave --region {region}")));
    }
    let text = folder.ok("assay v.hexsave --ticks 100 --replicates 3");
    assert!(text.matches("forage better").count() == 3 && !text.contains("of perfect"), "{text}");
    assert_has(
        &folder.ok("genome v.hexsave --svg g.svg"),
        &["consensus in east", "consensus in west", "The picture is of"],
    );

    folder.write("corner.toml", "base = 'nursery'\nregions.corner.area = [0, 0, 9, 9]");
    assert_has(
        &folder.ok("assay corner.toml --ticks 5 --replicates 2"),
        &["critter in corner", "critter in elsewhere"],
    );
}

#[test]
fn a_save_as_arena_has_its_present_walls_and_its_other_species_as_they_are() {
    let folder = Folder::new();
    let wall = "what = 'wall', area = [0, 0, 19, 7]";
    folder.write("later.toml", format!("base = 'nursery'\nchange = [{{ at = 1, paint = [{{ {wall} }}] }}]"));
    folder
        .write("always.toml", format!("base = 'nursery'\nplace = [{{ {wall} }}]"))
        .ok("run later.toml --ticks 2 --save w.hexsave");
    let perfect = |what: &str| {
        folder.json(&format!("assay {what} --ticks 30 --replicates 2"))["species"]["critter"]["perfect"].take()
    };
    assert!(perfect("w.hexsave") == perfect("always.toml") && perfect("w.hexsave") != perfect("nursery"));

    folder
        .write("reef.toml", SMALL_REEF)
        .write("fed.toml", format!("{SMALL_REEF}\nspecies.shark.perfect_genomes = true"));
    folder.ok("run fed.toml --ticks 1 --save r.hexsave");
    folder.ok("run r.hexsave --set species.shark.perfect_genomes=false --ticks 0 --save r.hexsave");
    let starved = |arena: &str| {
        let contest = format!("compete perfect random --species fish --arena {arena} --seeds 1..4 --ticks 100");
        folder.json(&format!("{contest} --set species.shark.count=200"))["starved"].take()
    };
    assert_eq!([starved("r.hexsave"), starved("reef.toml")], [4, 0], "its sharks are perfect, and the world's are not");
}

#[test]
fn a_fork_of_a_long_run_has_its_own_rates() {
    let folder = Folder::new();
    folder.ok("run nursery --set critters.count=6 --set perfect_genomes=true --set mutation_rate=0 --ticks 40000 --save long.hexsave");
    folder
        .ok("sweep long.hexsave --ticks 10 --seeds 1..9 --figure meals_per_critter_tick --vary decide_randomly=true,false --out s");
    let rates: Vec<f64> =
        folder.table("s/summary.csv").iter().map(|row| row["meals_per_critter_tick_mean"].parse().unwrap()).collect();
    assert!(rates[0] < 0.1 && rates[1] > 0.25, "{rates:?}");
}

#[test]
fn a_sweep_whose_arms_are_equal_says_so() {
    let folder = Folder::new();
    let warned = folder.warnings("sweep valleys --ticks 20 --seeds 1..2 --vary plants.count=10,220 --out s");
    assert_has(&warned, &["all rows gave the same runs on every seed", "regions.west.plants.count"]);
    assert_has(&folder.text("s/report.html"), &["gave the same runs"]);
    assert_eq!(
        folder.warnings("sweep valleys --ticks 20 --seeds 1..2 --vary regions.west.plants.count=10,110 --out t"),
        ""
    );
}

/// `seers.hexsave` is a run of `cave` whose critters see far, and go to what they see.
fn folder_with_seers() -> Folder {
    let folder = Folder::new();
    let touch = folder.json("genome nursery --set perfect_genomes=true")["genome"].take();
    let seeing: String = (0..6).map(|action| format!("{}01{}", "00".repeat(action), "00".repeat(6 - action))).collect();
    let critters = format!("perfect_genomes = false\nsight = 6\ngenomes = ['{}{seeing}']", touch.as_str().unwrap());
    folder
        .write("seers.toml", format!("base = 'cave'\n[critters]\n{critters}"))
        .ok("run seers.toml --ticks 0 --save seers.hexsave");
    folder
}

#[test]
fn a_value_that_evolves_is_given_to_all_by_every_command_that_sets_it() {
    let folder = folder_with_seers();
    folder.ok("run seers.hexsave --set sight=0 --ticks 0 --save blind.hexsave");
    for (command, field) in [
        ("assay SAVE@light --ticks 40 --replicates 2", "/species/critter/evolved"),
        ("compete SAVE@light perfect --arena SAVE@light --ticks 40 --seeds 1..2", "/entrants/0/share"),
        ("genome SAVE@light --mutants --ticks 2 --replicates 2", "/mutants/parent"),
    ] {
        let found = |save: &str, set: &str| {
            folder.json(&format!("{} {set}", command.replace("SAVE", save))).pointer(field).cloned()
        };
        assert_eq!(found("seers.hexsave", "--set sight=0"), found("blind.hexsave", ""), "{command}");
        assert_ne!(found("seers.hexsave", ""), found("blind.hexsave", ""), "{command}");
    }
    folder.ok("sweep seers.hexsave --ticks 1 --seed 1 --vary sight=0,3 --figure sight --out s");
    let sights: Vec<f64> = folder.table("s/runs.csv").iter().map(|run| run["sight"].parse().unwrap()).collect();
    assert!(sights[0] < 0.2 && (sights[1] - 3.0).abs() < 0.2, "{sights:?}");

    let found =
        folder.json("harden seers.toml seers.toml --set sight=0 --warmup 5 --stage 5 --hold 5 --seeds 1 --out h.toml");
    let end = folder.json(&format!("run h.toml --ticks {}", found["ticks"]));
    assert!(number(&end["species"]["critter"]["values"]["sight"]) < 0.5, "{end}");
}

#[test]
fn evolved_values_travel_with_an_export_and_what_cannot_is_named() {
    let folder = folder_with_seers();
    folder.ok("genome seers.hexsave --export seers.txt");
    let entrant = |name: &str| {
        folder.json(&format!("compete {name} perfect --arena cave --ticks 40 --seeds 1..2"))["entrants"].take()
    };
    assert_eq!(entrant("seers.txt"), entrant("seers.hexsave"));
    for command in ["assay seers.hexsave --arena valleys --replicates 2", "compete seers.txt perfect --seeds 1"] {
        assert_has(&folder.warnings(&format!("{command} --ticks 1")), &["lose", "rows for eyes"]);
    }
}

#[test]
fn foods_go_by_name_in_an_assay() {
    let folder = Folder::new();
    let world = |poison: &str, others: &str| {
        format!(
            "base = 'nursery'\nplants.count = 0\nfoods.{poison} = {{ count = 50, reward = -40 }}\nfoods.nut.count = 80\n\
             [critters]\nperfect_genomes = true\nmutation_rate = 0.003\neats = ['{poison}', 'nut'{others}]"
        )
    };
    let with_apples = format!("foods.apple.count = 0\n{}", world("berry", ", 'apple'"));
    folder.write("a.toml", world("berry", "")).write("b.toml", with_apples).write("c.toml", world("toadstool", ""));
    folder.ok("run a.toml --ticks 3000 --save a.hexsave");
    let assay = "assay a.hexsave --ticks 100 --replicates 4 --arena";
    let meals =
        |arena: &str| number(&folder.json(&format!("{assay} {arena}"))["species"]["critter"]["evolved"]["mean"]);
    assert!(
        meals("a.toml") > 0.13 && (meals("b.toml") / meals("a.toml") - 1.0).abs() < 0.07,
        "{} {}",
        meals("a.toml"),
        meals("b.toml")
    );
    assert_has(&folder.warnings(&format!("{assay} c.toml")), &["lose", "berry"]);
}

#[test]
fn named_genes_and_bodies_are_swept_and_assayed() {
    let folder = Folder::new();
    folder.ok("sweep mendel --ticks 2 --seeds 1..2 --vary genes.coat.alleles.D=0.1,0.9 --out s");
    let rows = folder.table("s/summary.csv");
    for (row, share) in rows.iter().zip([0.1, 0.9]) {
        assert!((row["gene.coat.D_mean"].parse::<f64>().unwrap() - share).abs() < 0.03, "{row:?}");
        assert!(row.contains_key("form.coat.dark_mean") && row["genes.coat.fixed_at.D_not_yet"] == "2", "{row:?}");
    }
    folder.ok("run wilds --set size=30 --set size_cost=-50 --set death_rate=1 --ticks 0 --save w.hexsave");
    let assay = "assay w.hexsave --ticks 10 --replicates 2";
    assert!(number(&folder.json(assay)["species"]["critter"]["evolved"]["mean"]) > 0.2);
    assert_has(&folder.ok(assay), &["not whether hunting pays"]);
    assert_has(
        &folder.write("reef.toml", SMALL_REEF).ok("assay reef.toml --ticks 2 --replicates 2"),
        &["catches of fish"],
    );
}
