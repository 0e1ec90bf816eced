//! `compete`, transplants and `genome --mutants`.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::kit::{Folder, assert_has};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn wins(standings: &Value) -> Vec<u64> {
    standings["entrants"].as_array().unwrap().iter().map(|entrant| entrant["wins"].as_u64().unwrap()).collect()
}

/// It holds `perfect.txt`, and `idle.txt` with a genome that decides at random.
fn folder_with_genomes() -> Folder {
    let folder = Folder::new();
    folder.ok("run nursery --set perfect_genomes=true --ticks 0 --save perfect.hexsave");
    folder.ok("genome perfect.hexsave --id 1 --export perfect.txt");
    folder.write("idle.txt", "0".repeat(336));
    folder
}

#[test]
fn twins_win_half_each() {
    let standings = folder_with_genomes().json("compete perfect.txt perfect.txt --seeds 1..200 --ticks 150");
    let (wins, undecided) = (wins(&standings), standings["undecided"].as_u64().unwrap());
    assert_eq!(wins[0] + wins[1] + undecided, 200);
    // Three standard deviations of a fair coin.
    assert!(wins[0].abs_diff(wins[1]) <= 42 && undecided < 20, "{standings}");
    for (entrant, name) in standings["entrants"].as_array().unwrap().iter().zip(["perfect", "perfect (2)"]) {
        assert_eq!(entrant["name"], name);
        assert!((number(&entrant["share"]["mean"]) - 0.5).abs() < 0.08, "{entrant}");
    }
}

#[test]
fn the_fitter_entrant_wins_on_any_threads_and_is_reported() {
    let folder = folder_with_genomes();
    let contest = "compete random perfect idle.txt --seeds 1..8 --ticks 300 --set critters.count=61";
    let standings = folder.json(&format!("{contest} --threads 1 --report contest.html"));
    assert_eq!((wins(&standings), &standings["undecided"]), (vec![0, 8, 0], &json!(0)));
    assert!((number(&standings["entrants"][1]["win_rate"]["low"]) - 0.675_592).abs() < 1e-5);
    assert_eq!(folder.json(&format!("{contest} --threads 3")), standings);
    assert_has(
        &folder.text("contest.html"),
        &["perfect wins", "20 founders of each entrant, which breed true", "<polygon"],
    );
}

#[test]
fn entrants_breed_true_unless_that_is_set_otherwise() {
    let folder = Folder::new();
    folder.write("a.toml", "base = 'nursery'\n[[change]]\nat = 1\nset = { crossover_rate = 1 }");
    let is_whole_critters = |more: &str| {
        let standings = folder.json(&format!("compete perfect perfect --arena a.toml --seeds 1 --ticks 60 {more}"));
        let critters = 60.0 * number(&standings["entrants"][0]["share"]["mean"]);
        (critters - critters.round()).abs() < 1e-9
    };
    assert!(is_whole_critters("") && !is_whole_critters("--set crossover_rate=1"));
}

#[test]
fn a_contest_in_which_all_starve_has_no_winner() {
    let folder = Folder::new();
    for population in ["fixed", "open"] {
        let starving = format!("--set plants.count=0 --set mating_refractory=40 --set population={population}");
        let standings = folder.json(&format!("compete perfect random --seeds 1..4 --ticks 600 {starving}"));
        assert_eq!(
            (wins(&standings), &standings["undecided"], &standings["starved"]),
            (vec![0, 0], &json!(4), &json!(4))
        );
    }
}

#[test]
fn a_folder_plays_a_round_robin() {
    let folder = folder_with_genomes();
    let perfect = folder.text("perfect.txt");
    folder.write("class/Ada & Bo.txt", format!("\u{feff}# ours\r\n{}\r\n", perfect.trim()));
    folder.write("class/cy", "0".repeat(336)).write("class/di.hexsave", folder.bytes("perfect.hexsave"));
    folder.write("class/.DS_Store", [0, 1]).write("class/marks.csv", "name,mark");
    let tournament = "compete class --seeds 1..4 --ticks 200 --report class/results.html";
    assert_has(&folder.warnings(tournament), &["marks.csv is left out"]);
    let standings = folder.json(tournament);
    assert_eq!((&standings["games"], &standings["entrants"][1]["name"]), (&json!(12), &json!("cy")));
    assert_eq!(standings["matches"][0], json!({"entrants": [0, 1], "wins": [4, 0], "undecided": 0}));
    assert_eq!(
        standings["matches"][1]["wins"],
        json!(wins(&folder.json("compete perfect.txt perfect.hexsave --seeds 1..4 --ticks 200")))
    );
    assert_has(&folder.text("class/results.html"), &["Ada &amp; Bo", "<b>4–0</b>"]);
    assert_has(&folder.write("class/ed.txt", "0101").refused(tournament), &["ed.txt, line 1"]);
}

#[test]
fn a_wrong_contest_is_refused_with_its_cause() {
    let folder = folder_with_genomes();
    folder.ok("run valleys --ticks 0 --save valleys.hexsave");
    folder.write("long.txt", "0".repeat(504));
    for (command, why) in [
        ("compete perfect", "at least two entrants"),
        ("compete perfect nobody", "there is no file nobody"),
        ("compete idle.txt long.txt", "idle has 336 bits and long has 504 bits"),
        ("compete perfect.hexsave@1 perfect", "past the end"),
        ("compete idle.txt@0 perfect", "is not a save"),
        ("assay valleys.hexsave@wets", "did you mean west?"),
        ("compete perfect random --arena nursery@west", "has no regions"),
        ("compete perfect random --set critters.count=1", "too few for 2 entrants"),
        ("compete perfect random --species fish", "the arena has: critter"),
        ("compete perfect random --set seed=2", "cannot change seed"),
        ("compete perfect random --arena pilers", "has no genome"),
        ("compete perfect random --arena yard", "neither mates nor splits"),
        ("compete perfect random --arena ghosts", "bred by generations"),
        ("compete perfect idle.txt --report idle.txt", "idle.txt"),
    ] {
        assert_has(&folder.refused(command), &[why]);
    }
}

#[test]
fn the_arena_takes_other_traits_classic_genomes_links_and_families_of_its_own() {
    let folder = folder_with_genomes();
    folder.write("long.txt", "0".repeat(504)).ok("run valleys --ticks 0 --save v.hexsave");
    folder.write("named.toml", "base = 'nursery'\n[[family]]\nname = 'own'\ngenomes = 'random'\ncount = 70");
    for contest in ["long.txt perfect", "idle.txt perfect --arena cave", "idle.txt perfect --arena named.toml"] {
        assert_eq!(wins(&folder.json(&format!("compete {contest} --seeds 1 --ticks 100"))), [0, 1], "{contest}");
    }
    let share = |save: &str| {
        let contest = format!("compete '{save}@west' perfect --arena '{save}@east' --seeds 1 --ticks 30");
        folder.json(&contest)["entrants"][0]["share"].take()
    };
    assert_eq!(share(folder.ok("link v.hexsave").trim()), share("v.hexsave"));
    let assay = folder.json("assay perfect.hexsave --arena named.toml --ticks 20 --replicates 2");
    assert!(number(&assay["species"]["critter"]["evolved"]["mean"]) > 0.2, "{assay}");
}

/// For each seed of `valleys` and each side: the residents' share at home, after a contest with the other side.
fn shares_at_home(seeds: u64, evolving: &str) -> Vec<f64> {
    let of_seed = |seed| {
        let folder = Folder::new();
        folder.ok(&format!("run valleys --seed {seed} {evolving} --save v.hexsave --threads 1"));
        [["west", "east"], ["east", "west"]].map(|[home, away]| {
            let entrants = format!("v.hexsave@{home} v.hexsave@{away} --arena valleys@{home}");
            let standings = folder.json(&format!("compete {entrants} --seeds 1..4 --ticks 400 --threads 1"));
            number(&standings["entrants"][0]["share"]["mean"])
        })
    };
    let shares: Vec<f64> = (1..=seeds).into_par_iter().flat_map(of_seed).collect();
    println!("{evolving}: {shares:.2?}");
    shares
}

fn each_valley_wins_at_home(seeds: u64) {
    assert!(shares_at_home(seeds, "--ticks 5000").iter().all(|&share| share > 0.9));
    let mixed = crate::kit::mean(shares_at_home(seeds, "--ticks 5000 --set dispersal=0"));
    assert!(mixed < 0.75, "{mixed}");
}

#[test]
fn each_side_of_the_valleys_beats_the_other_at_home_unless_offspring_go_anywhere() {
    each_valley_wins_at_home(3);
}

#[test]
#[ignore = "run by .ci/worlds"]
fn each_side_of_the_valleys_beats_the_other_at_home_in_20_seeds() {
    each_valley_wins_at_home(20);
}

#[test]
fn an_assay_counts_poison_against_those_who_are_transplanted() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 3000 --save v.hexsave");
    let assay = |arena: &str| {
        folder.json(&format!("assay v.hexsave@west {arena} --ticks 100 --replicates 3"))["species"]["critter"].take()
    };
    let (home, away) = (assay(""), assay("--arena v.hexsave@east"));
    assert!(number(&home["evolved"]["low"]) > 0.03 && number(&away["evolved"]["high"]) < -0.03, "{home} {away}");
    assert!(number(&home["founders"]["mean"]).abs() < 0.02, "{home}");
}

#[test]
fn transplanted_critters_keep_their_sight_which_darkness_makes_useless() {
    let folder = Folder::new();
    // The perfect genome, with rows that send it towards what it sees.
    let seeing: String = (0..6).map(|action| format!("{}01{}", "00".repeat(action), "00".repeat(6 - action))).collect();
    let genome = folder_with_genomes().text("perfect.txt").trim().to_owned() + &seeing;
    folder.write(
        "seers.toml",
        format!("base = 'cave'\n[critters]\nperfect_genomes = false\nsight = 6\ngenomes = ['{genome}']"),
    );
    folder.ok("run seers.toml --ticks 0 --save seers.hexsave");
    let meals = |region: &str| {
        let assay = folder.json(&format!("assay seers.hexsave@light --arena cave@{region} --ticks 150 --replicates 2"));
        number(&assay["species"]["critter"]["evolved"]["mean"])
    };
    assert!(meals("light") > 1.2 * meals("cave"), "{} and {}", meals("light"), meals("cave"));
}

#[test]
fn mutants_of_a_good_genome_harm_and_those_of_silent_bits_change_nothing() {
    let folder = folder_with_genomes();
    let explained = folder.json("genome perfect.hexsave --mutants --ticks 20 --replicates 6");
    let (mutants, bits) = (&explained["mutants"], explained["mutants"]["bits"].as_array().unwrap());
    let [harmful, helpful, neutral] = ["harmful", "helpful", "neutral"].map(|effect| mutants[effect].as_u64().unwrap());
    assert!(harmful > 30 && harmful > 10 * helpful && harmful + helpful + neutral == 336, "{harmful} and {helpful}");
    let silent = explained["silent_bits"].as_array().unwrap();
    assert!(!silent.is_empty() && mutants["identical"].as_u64().unwrap() >= silent.len() as u64);
    for bit in silent {
        assert_eq!(bits[bit.as_u64().unwrap() as usize]["gain"], json!({"mean": 0.0, "low": 0.0, "high": 0.0}));
    }
    let assay = folder.json("assay perfect.hexsave --ticks 20 --replicates 6");
    assert_eq!(mutants["parent"], assay["species"]["critter"]["perfect"]);
}
