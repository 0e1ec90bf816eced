//! `harden`, `assay`, `genome` and `verify`.

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::kit::{Folder, assert_has};

fn evolved() -> Folder {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 3000 --save e.hexsave");
    folder
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_ladder_leads_from_the_nursery_to_the_desert() {
    let folder = Folder::new();
    let found = folder.json("harden nursery desert --seeds 1..20 --out h.toml");
    let survived = |way: &str| number(&found[way]["survived"]);
    assert!(survived("ladder") >= 17.0 && survived("single_jump") <= 3.0 && survived("direct_start") == 0.0, "{found}");
    assert!(found["changes"].as_array().unwrap().len() <= 8, "{found}");
    assert!(found["search_seeds"].as_array().unwrap().iter().all(|seed| number(seed) > 20.0));

    let swept = folder.json(&format!("sweep h.toml --ticks {} --seeds 1..20 --out s", found["ticks"]));
    assert_eq!(swept["combinations"][0]["survival"], found["ladder"]);
    folder.ok(&format!("run h.toml --ticks {} --save end.hexsave", found["ticks"]));
    let [end, desert] = ["check end.hexsave", "check desert"].map(|command| folder.json(command));
    assert_eq!((&end["plants"], &end["critters"]), (&desert["plants"], &desert["critters"]));
}

#[test]
fn where_no_ladder_exists_it_says_how_far_it_got() {
    let folder = Folder::new();
    folder.write("barren.toml", "base = 'nursery'\nplants.count = 0\ncritters = { eat_reward = 0, mate_cost = -100 }");
    let search = "--warmup 200 --stage 50 --hold 150 --seeds 1..5";
    let [one, three] = [1, 3].map(|threads| {
        folder.json(&format!("harden nursery barren.toml {search} --threads {threads} --out {threads}.toml"))
    });
    assert!(one["found"] == false && (0.1..1.0).contains(&number(&one["reached"])), "{one}");
    assert_eq!((&one["ladder"], folder.text("1.toml")), (&three["ladder"], folder.text("3.toml")));
    assert_has(&folder.text("1.toml"), &["No ladder was found", "% of the way", "[[change]]"]);

    assert_has(
        &folder.ok(&format!("harden barren.toml desert {search} --out none.toml")),
        &["0% of the way", "Nothing was written"],
    );
    assert!(!folder.path("none.toml").exists());
    assert_has(&folder.refused("harden nursery desert --out barren.toml"), &["never overwritten"]);
    assert_has(&folder.refused("harden nursery nursery --out same.toml"), &["differ in no value"]);
}

#[test]
fn the_assay_ranks_founders_random_deciders_the_evolved_and_the_perfect() {
    let folder = evolved();
    let assay = folder.json("assay e.hexsave --threads 1");
    assert_eq!(assay, folder.json("assay e.hexsave --threads 3"));
    let meals = &assay["species"]["critter"];
    for pair in ["founders", "random", "evolved", "perfect"].windows(2) {
        assert!(number(&meals[pair[0]]["high"]) < number(&meals[pair[1]]["low"]), "{meals}");
    }
    assert!((number(&meals["perfect"]["mean"]) - 0.405).abs() < 0.01, "{meals}");
    let sparse = folder.json("assay e.hexsave --arena desert");
    assert!(number(&sparse["species"]["critter"]["perfect"]["mean"]) < 0.15);
}

#[test]
fn the_assay_is_blind_to_costs_switches_and_placed_genomes() {
    let folder = Folder::new();
    let placed = |genome: &str| format!("[[place]]\nwhat = 'critter'\nat = [1, 1]\n{genome}");
    let harsh = "critters = { move_cost = -100, decide_randomly = true }\n";
    folder.write("plain.toml", placed(""));
    folder.write("harsh.toml", format!("{harsh}{}", placed(&format!("genome = '{}'", "0".repeat(336)))));
    let [plain, harsh] =
        ["plain", "harsh"].map(|world| folder.json(&format!("assay {world}.toml"))["species"]["critter"].take());
    assert_eq!((&plain["perfect"], &plain["random"]), (&harsh["perfect"], &harsh["random"]));
    assert_eq!(number(&plain["gain"]["mean"]), 0.0, "at tick 0 the evolved are the founders");
    assert_has(&folder.refused("assay learners"), &["has a genome"]);
}

#[test]
fn each_species_of_a_food_chain_is_assayed() {
    let assay = Folder::new().json("assay reef --ticks 20 --replicates 2");
    for meals in ["fish", "shark"].map(|name| &assay["species"][name]) {
        assert!(number(&meals["perfect"]["mean"]) > 3.0 * number(&meals["random"]["mean"]), "{meals}");
    }
}

#[test]
fn a_genome_is_that_of_its_critter_or_the_bits_of_the_majority() {
    let folder = evolved();
    let dump: Value = serde_json::from_str(&folder.ok("run e.hexsave --ticks 0 --dump -")).unwrap();
    let critters = dump["critters"].as_array().unwrap();
    assert_eq!(folder.json(&format!("genome e.hexsave --id {}", critters[7]["id"]))["genome"], critters[7]["genome"]);
    let ones =
        |bit| critters.iter().filter(|critter| critter["genome"].as_str().unwrap().as_bytes()[bit] == b'1').count();
    let majority: String = (0..336).map(|bit| if ones(bit) > 30 { '1' } else { '0' }).collect();
    assert_eq!(folder.json("genome e.hexsave")["genome"], majority);

    assert_has(&folder.ok("genome e.hexsave --svg g.svg --png g.png"), &["Facing a plant, it", "bits are silent"]);
    assert!(folder.text("g.svg").matches("<circle").count() > 168 && folder.bytes("g.png").starts_with(b"\x89PNG"));
    assert_has(&folder.refused("genome e.hexsave --id 1"), &["critter 1 is not alive"]);
    assert_has(&folder.refused("genome reef"), &["--species", "fish, shark"]);
    assert_has(&folder.ok("genome reef --species Shark"), &["Facing prey"]);
}

#[test]
fn an_exported_population_lives_where_random_founders_starve() {
    let folder = evolved();
    folder.ok("genome e.hexsave --export evolved.txt");
    folder.write("seeded.toml", "base = 'evol1'\ncritters.genomes = 'evolved.txt'");
    assert_eq!(folder.ok("genome seeded.toml --export -"), folder.text("evolved.txt"));
    let survived =
        ["seeded.toml", "evol1"].map(|world| folder.json(&format!("run {world} --ticks 1000"))["survived"].take());
    assert_eq!(survived, [true, false]);
}

/// A save with its JSON head changed, and its lengths and checksums made right again.
fn forged(save: &[u8], change: impl Fn(&mut Value)) -> Vec<u8> {
    let end = 40 + u64::from_le_bytes(save[32..40].try_into().unwrap()) as usize;
    let mut head = serde_json::from_slice(&save[40..end]).unwrap();
    change(&mut head);
    let head = head.to_string();
    let body = [&(head.len() as u64).to_le_bytes(), head.as_bytes(), &save[end..save.len() - 8]].concat();
    let header = [&save[..16], &(body.len() as u64).to_le_bytes()].concat();
    [&header[..], &xxh3_64(&header).to_le_bytes(), &body, &xxh3_64(&body).to_le_bytes()].concat()
}

#[test]
fn verify_follows_the_journal_and_sees_through_a_forgery() {
    let folder = Folder::new();
    folder.ok("run ladder --ticks 200 --save v.hexsave --chart c.svg");
    folder.ok("run v.hexsave --ticks 3000 --set mutation_rate=0.01 --seed 9 --save v.hexsave");
    let hash = folder.json("run v.hexsave --ticks 50 --props desert --save v.hexsave")["state_hash"].take();
    let verdict = folder.json("verify v.hexsave");
    assert_eq!((&verdict["verified"], &verdict["replayed_hash"]), (&json!(true), &hash));
    assert_has(
        &folder.ok("verify v.hexsave"),
        &["tick 200: went on with seed 9", "tick 3200: Change props", "Verified"],
    );

    type Forgery = fn(&mut Value);
    let forgeries: [(&str, Forgery); 3] = [
        ("state", |head| head["journal"] = json!([])),
        ("values", |head| head["seed"] = json!(10)),
        ("history", |head| head["history"]["stages"][0]["species"][0]["meals"] = json!(1_000_000)),
    ];
    for (what, change) in forgeries {
        let outcome = folder.write("f.hexsave", forged(&folder.bytes("v.hexsave"), change)).run("verify f.hexsave");
        assert_eq!(outcome.status, Some(1));
        assert_has(&(outcome.out + &outcome.err), &["NOT verified", &format!("do not lead to its {what}")]);
    }
    folder.write("old.hexsave", forged(&folder.bytes("v.hexsave"), |head| head["revision"] = json!(999)));
    assert_has(&folder.refused("verify old.hexsave"), &["a release that runs differently"]);
    assert_has(&folder.refused("verify nursery"), &["only a save"]);
}
