//! What the `about` of each world with genes or sexes promises, over 20 seeds and beside a control.

use hexarium::{Run, Sex};

use crate::kit::{allele_share, genotypes, mean, over_seeds, sampled, world};

fn share(run: &Run, gene: &str, allele: &str, region: &str) -> f64 {
    allele_share(&genotypes(run, gene, Some(region)), allele)
}

#[test]
fn mendel_is_in_hardy_weinberg_proportions_unless_offspring_stay_near() {
    let inbreeding = |run: &Run| {
        let coats = genotypes(run, "coat", None);
        let dark = allele_share(&coats, "D");
        1.0 - mean(coats.iter().map(|coat| f64::from(coat == "D/d"))) / (2.0 * dark * (1.0 - dark))
    };
    let [mixed, local] = ["dispersal=0", "dispersal=2"].map(|dispersal| {
        mean(over_seeds(&world("mendel", &[dispersal]), 1..=20, |mut run| {
            run.advance(500);
            sampled(&mut run, 5, 100, inbreeding)
        }))
    });
    println!("mendel: inbreeding {mixed:.3}, and {local:.3} with dispersal 2");
    assert!(mixed.abs() < 0.02 && local > 0.15);
}

#[test]
#[ignore = "it takes too long; .ci/worlds runs it"]
fn sickle_keeps_its_allele_in_the_marsh_until_that_is_drained() {
    let runs = over_seeds(&world("sickle", &[]), 1..=20, |mut run| {
        run.advance(700);
        let marsh = sampled(&mut run, 8, 100, |run| share(run, "blood", "S", "marsh"));
        let dry = share(&run, "blood", "S", "dry");
        _ = run.set(["genes.blood.forms.normal.regions.marsh.viability=1"]).unwrap();
        run.advance(1000);
        [marsh, dry, share(&run, "blood", "S", "marsh")]
    });
    let [marsh, dry, drained] = [0, 1, 2].map(|figure| mean(runs.iter().map(|run| run[figure])));
    println!("sickle: S is {marsh:.3} in the marsh, {dry:.3} on the dry land, and {drained:.3} after draining");
    assert!((marsh - 0.15 / 0.95).abs() < 0.02 && dry < 0.03 && drained < 0.05);
}

#[test]
fn moths_follow_their_ground_only_if_it_hides_them() {
    let course = |camouflage| {
        over_seeds(&world("moths", &[camouflage]), 1..=20, |mut run| {
            let dark = |run: &Run| mean(genotypes(run, "wing", None).iter().map(|wing| f64::from(wing != "d/d")));
            [1000, 3000, 4000].map(|ticks| sampled(&mut run, 1, ticks, dark))
        })
    };
    let (hidden, seen) = (course("species.moth.camouflage=0.9"), course("species.moth.camouflage=0"));
    let followed = |runs: &[[f64; 3]]| {
        runs.iter().filter(|&&[before, sooty, after]| before < 0.1 && sooty > 0.8 && after < 0.2).count()
    };
    let means = |runs: &[[f64; 3]]| [0, 1, 2].map(|moment| mean(runs.iter().map(|run| run[moment])));
    println!(
        "moths: {:.2?} dark, as promised in {}; without camouflage {:.2?}",
        means(&hidden),
        followed(&hidden),
        means(&seen)
    );
    assert!(followed(&hidden) >= 18 && followed(&seen) == 0 && means(&seen).iter().all(|&dark| dark < 0.25));

    // Without camouflage, drift still moves the share, but the soot has no part in that.
    let hash = |ground: &str| {
        let mut run = Run::new(world("moths", &["species.moth.camouflage=0", ground])).unwrap();
        run.advance(500).state_hash
    };
    assert_eq!(hash("ground=0.1"), hash("ground=0.9"));
}

#[test]
#[ignore = "it takes too long; .ci/worlds runs it"]
fn resistance_takes_the_side_of_the_drug_and_recedes_only_if_it_has_a_cost() {
    let runs = over_seeds(&world("resistance", &[]), 1..=20, |mut run| {
        assert_eq!(allele_share(&genotypes(&run, "pump", None), "R"), 0.0);
        run.advance(1500);
        let after_the_drug = |viability: f64| {
            let (mut run, cost) = (run.clone(), format!("genes.pump.forms.resistant.viability={viability}"));
            _ = run.set(["genes.pump.forms.sensitive.regions.drug.death_rate=0.01", &cost]).unwrap();
            sampled(&mut run, 1, 3000, |run| share(run, "pump", "R", "drug"))
        };
        [share(&run, "pump", "R", "drug"), share(&run, "pump", "R", "clean"), after_the_drug(0.8), after_the_drug(1.0)]
    });
    let [drug, clean, costly, free] = [0, 1, 2, 3].map(|figure| mean(runs.iter().map(|run| run[figure])));
    println!(
        "resistance: {drug:.2} with the drug and {clean:.2} without; then {costly:.2}, or {free:.2} if it is free"
    );
    assert!(drug > 0.9 && clean < 0.15 && costly < 0.2 && free > 0.6);
}

#[test]
#[ignore = "it takes too long; .ci/worlds runs it"]
fn sons_come_to_a_half_from_either_side_if_their_share_evolves() {
    let males = |run: &Run| mean(run.critters().map(|critter| f64::from(critter.sex == Some(Sex::Male))));
    for start in [0.1, 0.9] {
        let late = |step_rate: &str, ticks| {
            over_seeds(&world("sons", &[&format!("sons={start}"), step_rate]), 1..=20, |mut run| {
                run.advance(ticks);
                sampled(&mut run, 10, 100, males)
            })
        };
        let (evolved, fixed) = (late("step_rate=0.1", 5000), mean(late("step_rate=0", 1000)));
        println!("sons: from {start} to {evolved:.2?}, and {fixed:.2} without steps");
        assert!(evolved.iter().all(|males| (0.4..=0.6).contains(males)) && (fixed - start).abs() < 0.02);
    }
}
