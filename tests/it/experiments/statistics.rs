//! Intervals cover the truth, and luck is not called a result.

use hexarium::{Contest, Entrant, Estimate, Standings, Sweep, World};

use crate::kit::{Folder, world};

fn covers(estimate: Estimate, truth: f64) -> bool {
    estimate.low <= Some(truth) && Some(truth) <= estimate.high
}

/// Five families of four, which drift.
fn small_drift() -> World {
    world("drift", &["critters.count=20", "width=10", "height=10"])
}

/// `sets` contests between twins, each on `games` seeds of its own.
fn twins(sets: u64, games: u64, ticks: u64) -> Vec<Standings> {
    let contest = |set: u64| {
        let contest = Contest::new([Entrant::open("perfect"), Entrant::open("perfect")]).arena(small_drift());
        contest.seeds(format!("{}..{}", set * games + 1, (set + 1) * games)).ticks(ticks).conduct(&()).unwrap()
    };
    (0..sets).map(contest).collect()
}

#[test]
fn twins_have_a_winner_or_an_advantage_in_about_one_contest_of_twenty() {
    for (games, ticks) in [(4, 100), (20, 40)] {
        let all = twins(200, games, ticks);
        let winners = all.iter().filter(|standings| standings.winner.is_some()).count();
        let covered = all.iter().filter(|standings| covers(standings.entrants[0].advantage.unwrap(), 0.0)).count();
        let shares = all.iter().filter(|standings| covers(standings.entrants[0].share, 0.5)).count();
        println!("{games} games: {winners} winners; of 200 intervals, {covered} cover 0 and {shares} a half");
        assert!(winners <= if games == 4 { 0 } else { 14 } && covered >= 184 && shares >= 184);
        assert!(games == 4 || covered <= 198, "an interval that always covers is too wide");
    }
}

/// Critters that split, and whose two forms differ in their viability alone.
const VIABILITIES: &str = "base = 'resistance'\n[genes.pump]\nmutation_rate = 0.0\n\
    forms.sensitive.regions.drug.death_rate = 0.01";

#[test]
fn the_advantage_of_a_form_is_that_of_its_viability() {
    let arena: World = VIABILITIES.parse().unwrap();
    let genome = hexarium::Run::new(arena.clone()).unwrap().genomes(0).next().unwrap();
    let entrants = || ["S", "R"].map(|allele| Entrant::of_text(format!("{genome} # genes.pump = {allele}")));
    for viability in [1.0, 0.9, 0.7] {
        let contest = Contest::new(entrants()).arena(arena.clone()).seeds("1..30").ticks(200);
        let standings =
            contest.set([format!("genes.pump.forms.resistant.viability={viability}")]).conduct(&()).unwrap();
        assert_advantage_follows_from(viability, &standings);
    }
}

#[test]
fn so_is_that_of_a_form_that_mates() {
    let (arena, genome) = (world("mendel", &[]), "0".repeat(336));
    for (viability, ticks, seeds) in [(0.8, 150, 20), (0.5, 150, 20), (0.5, 5, 200), (0.2, 150, 20)] {
        let entrants = ["d/d", "D/D"].map(|genotype| Entrant::of_text(format!("{genome} # genes.coat = {genotype}")));
        let contest = Contest::new(entrants).arena(arena.clone()).seeds(format!("1..{seeds}")).ticks(ticks);
        let standings = contest.set([format!("genes.coat.forms.dark.viability={viability}")]).conduct(&()).unwrap();
        assert_advantage_follows_from(viability, &standings);
    }
}

/// The first entrant's advantage is the difference of the viabilities over the population's mean. That mean rises with its
/// share, which on the way from a half to its end is on average midway between the two.
fn assert_advantage_follows_from(rivals_viability: f64, standings: &Standings) {
    let (found, share) = (standings.entrants[0].advantage.unwrap(), (0.5 + standings.entrants[0].share.mean) / 2.0);
    let expected = (1.0 - rivals_viability) / (share + (1.0 - share) * rivals_viability);
    println!("viability {rivals_viability}, mean share {share:.2}: {found}, against {expected:.3}");
    assert!((found.mean - expected).abs() < 0.02 + 0.03 * expected, "{found}, against {expected}");
}

#[test]
fn the_interval_of_a_share_stays_within_its_bounds_and_covers_the_truth() {
    for ticks in [30, 300] {
        let mut covered = 0;
        for set in 0..40 {
            let sweep = Sweep::new(small_drift()).ticks(ticks).seeds(format!("{}..{}", set * 10 + 1, set * 10 + 10));
            let summary = sweep.perform(&()).unwrap().summary;
            for family in small_drift().family_names() {
                let [low, high] =
                    ["low", "high"].map(|end| summary.numbers(&format!("family.{family}.share_{end}")).unwrap()[0]);
                assert!(0.0 <= low && high <= 1.0, "{low} to {high}");
                covered += usize::from(low <= 0.2 && 0.2 <= high);
            }
        }
        println!("{ticks} ticks: {covered} of 200");
        assert!(covered >= 188, "{ticks} ticks: {covered} of 200");
    }
}

#[test]
fn the_median_time_of_a_loss_allows_for_the_runs_in_which_it_is_yet_to_come() {
    let folder = Folder::new();
    let sweep = |ticks: u64| {
        folder.ok(&format!(
            "sweep drift --set critters.count=20 --set width=10 --set height=10 --ticks {ticks} --out {ticks}"
        ));
        let cell = |name: &str| {
            folder.table(&format!("{ticks}/summary.csv"))[0][&format!("family.amber.{name}")].parse::<f64>().ok()
        };
        let is_open = |run: &&std::collections::BTreeMap<String, String>| {
            run["family.amber.lost_at"].is_empty() && run["family.amber.fixed_at"].is_empty()
        };
        assert_eq!(
            cell("lost_at_not_yet"),
            Some(folder.table(&format!("{ticks}/runs.csv")).iter().filter(is_open).count() as f64)
        );
        ["lost_at_not_yet", "lost_at_mean", "lost_at_median"].map(cell)
    };
    let ([waiting, early_mean, early_median], [none_waiting, mean, median]) = (sweep(150), sweep(1500));
    assert!(waiting > Some(0.0) && none_waiting == Some(0.0), "{waiting:?} {none_waiting:?}");
    assert!(early_mean < mean && early_median >= median, "{early_mean:?} {mean:?} {early_median:?} {median:?}");
    assert_eq!(sweep(2)[2], None);
}
