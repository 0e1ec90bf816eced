//! The breeding worlds do what their `about` and docs/breeding.md say. `.ci/worlds` runs the ignored tests on
//! three seeds, and with `HEXARIUM_SEEDS=20` they print that page's figures.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::Value;

use crate::kit::Folder;

/// A figure of the summary of each of so many seeds, in rising order.
fn over_seeds(seeds: u32, world: &str, figure: impl Fn(&Value) -> f64 + Sync) -> Vec<f64> {
    let breed = |seed| figure(&Folder::new().json(&format!("breed {world} --seed {seed} --threads 1")));
    let mut figures: Vec<f64> = (1..=seeds).into_par_iter().map(breed).collect();
    figures.sort_by(f64::total_cmp);
    println!(
        "{world}: least {:.3}, median {:.3}, most {:.3}",
        figures[0],
        median(&figures),
        figures[figures.len() - 1]
    );
    figures
}

/// For the worlds that take seconds.
fn few_seeds() -> u32 {
    std::env::var("HEXARIUM_SEEDS").map_or(3, |seeds| seeds.parse().expect("HEXARIUM_SEEDS is a number"))
}

fn median(figures: &[f64]) -> f64 {
    crate::kit::median(figures.iter().copied())
}

fn against(yardstick: &str, summary: &Value) -> f64 {
    summary["held_out"]["champion"].as_f64().unwrap() / summary["held_out"][yardstick].as_f64().unwrap()
}

fn games_to_solve(summary: &Value) -> f64 {
    assert_eq!(summary["pegs_left"], 1);
    summary["evaluations"].as_f64().unwrap()
}

#[test]
fn bred_ghosts_heed_each_other_and_catch_more_than_greedy_ones() {
    let summary = Folder::new().json("breed ghosts");
    assert!(against("greedy", &summary) > 1.1 && against("random", &summary) > 10.0, "{summary}");
    assert!(summary["programs"].to_string().contains("ghost"));
}

#[test]
#[ignore = "run by .ci/worlds"]
fn ghosts_beat_greedy_chasers_in_every_seed() {
    let ratios = over_seeds(few_seeds(), "ghosts", |summary| against("greedy", summary));
    assert!(ratios[0] >= 1.1 && median(&ratios) >= 1.2);
}

#[test]
fn the_english_board_is_solved_by_legal_jumps_and_the_last_peg_takes_longest() {
    let folder = Folder::new();
    let summary = folder.json("breed pegs --csv pegs.csv");
    let places = (0..7).flat_map(|x| (0..7).map(move |y| [x, y]));
    let holes: BTreeSet<[i32; 2]> = places.filter(|at| at.iter().any(|along| (2..5).contains(along))).collect();
    let mut pegs: BTreeSet<_> = holes.iter().copied().filter(|&at| at != [3, 3]).collect();
    for [from, over, to] in serde_json::from_value::<Vec<[[i32; 2]; 3]>>(summary["moves"].clone()).unwrap() {
        let [dx, dy] = [0, 1].map(|axis| over[axis] - from[axis]);
        assert!(dx.abs() + dy.abs() == 1 && to == [over[0] + dx, over[1] + dy] && holes.contains(&to));
        assert!(pegs.remove(&from) && pegs.remove(&over) && pegs.insert(to));
    }
    assert_eq!((pegs.len(), summary["pegs_left"].as_u64()), (1, Some(1)));
    let table = folder.text("pegs.csv");
    let at_three = table.lines().position(|row| row.split(',').nth(2) == Some("3")).unwrap();
    assert!(4 * at_three < table.lines().count(), "{table}");
}

#[test]
fn priorities_solve_the_english_board_in_20_seeds() {
    let games = over_seeds(20, "pegs", games_to_solve);
    assert!(games[19] <= 1e6 && median(&games) < 60_000.0);
}

#[test]
fn the_original_encoding_solves_it_in_20_seeds() {
    assert!(over_seeds(20, "pegs --set encoding=moves", games_to_solve)[19] <= 5e6);
}

#[test]
fn a_few_hundred_games_solve_the_triangle_with_or_without_breeding() {
    assert!(games_to_solve(&Folder::new().json("breed pegs-triangle")) < 500.0);
    for world in ["pegs-triangle", "pegs-triangle --set mutation_rate=1"] {
        assert!(median(&over_seeds(20, world, games_to_solve)) < 400.0);
    }
}

#[test]
fn a_board_without_a_solution_stops_at_the_limit() {
    let summary = Folder::new().json("breed pegs --set 'board=o o . . o' --generations 30");
    assert_eq!((summary["pegs_left"].as_u64(), summary["generation"].as_u64()), (Some(2), Some(30)));
}

#[test]
fn the_champion_forager_rivals_the_perfect_genome_and_thrives_in_evol1() {
    let folder = Folder::new();
    let summary = folder.json("breed foragers --champion forager.txt");
    assert!(against("perfect", &summary) > 0.95, "{summary}");
    assert!(folder.json("breed foragers --generations 1")["mean"].as_f64().unwrap() < 0.03);
    folder.write("seeded.toml", "base = 'evol1'\n[critters]\ngenomes = 'forager.txt'");
    let seeded = folder.json("run seeded.toml --ticks 1000");
    assert!(seeded["survived"] == true && seeded["meals"].as_u64().unwrap() > 5000, "{seeded}");
    for genomes in ["forager.txt", summary["genome"].as_str().unwrap()] {
        let typed = folder.json(&format!("run evol1 --ticks 1000 --set genomes={genomes}"));
        assert_eq!(typed["state_hash"], seeded["state_hash"]);
    }
}

#[test]
#[ignore = "run by .ci/worlds"]
fn foragers_rival_the_perfect_genome_in_every_seed() {
    let shares = over_seeds(few_seeds(), "foragers", |summary| against("perfect", summary));
    assert!(shares[0] >= 0.9 && median(&shares) >= 0.95);
}

#[test]
#[ignore = "run by .ci/worlds"]
fn a_bred_builder_outdoes_the_piler_and_heaps_up_the_yard() {
    let folder = Folder::new();
    let summary = folder.json("breed builders --champion builder.txt");
    assert!(against("piler", &summary) > 1.1 && against("random", &summary) > 2.0, "{summary}");
    let piles = |seeded: &str| folder.json(&format!("run yard --ticks 2000 {seeded}"))["piles"].as_u64().unwrap();
    assert!(2 * piles("--set genomes=builder.txt") < piles(""));
}

#[test]
#[ignore = "run by .ci/worlds"]
fn builders_do_better_than_without_selection_or_slips() {
    let ratio = |world| median(&over_seeds(few_seeds(), world, |summary| against("piler", summary)));
    let bred = ratio("builders");
    assert!(bred > ratio("builders --set tournament_size=1 --set elite=0"));
    assert!(bred > ratio("builders --set slip_rate=0"));
}
