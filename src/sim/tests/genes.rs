//! Genes, forms, viability, accidents and sexes.

use std::collections::BTreeMap;

use super::*;
use crate::config::{Edit, Sex};
use crate::sim::{Cause, Event};

const COAT: &str = "genes.coat.alleles = { D = 0.5, d = 0.5 }";

/// Two critters that face each other and mate in the next tick, and two weak ones that rest. `parents` is what
/// each of the first two is given, and `values` must not open a table.
fn couple(values: &str, parents: [&str; 2]) -> Run {
    let place = |x, heading, strength, action, more: &str| {
        let genome = always(action);
        format!(
            "[[place]]\nwhat = 'critter'\nat = [{x}, 0]\nheading = {heading}\nstrength = {strength}\ngenome = '{genome}'\n{more}\n"
        )
    };
    let places = [place(0, 0, 90, Action::Move, parents[0]), place(1, 3, 90, Action::Rest, parents[1])];
    let weak = [place(3, 0, 5, Action::Rest, ""), place(4, 0, 9, Action::Rest, "")];
    let text = format!(
        "world = {{ width = 6, height = 3 }}\nplants.count = 0\ncritters.count = 0\n{values}\n{}{}",
        places.concat(),
        weak.concat()
    );
    Run::new(text.parse().unwrap()).unwrap().grown_up()
}

fn newborns(run: &Run) -> Vec<Critter> {
    run.critters().filter(|critter| critter.born > 0).collect()
}

/// How often each description fits a newborn, over many next ticks.
fn offspring<T: Ord>(run: &Run, describe: impl Fn(&Run, &Critter) -> T) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for run in run.futures(1000) {
        newborns(&run).iter().for_each(|child| *counts.entry(describe(&run, child)).or_default() += 1);
    }
    counts
}

fn coat(run: &Run, critter: &Critter) -> String {
    run.genes_at(critter.at)["coat"].clone()
}

/// The test's level is 0.1%, for up to three degrees of freedom.
#[track_caller]
fn assert_ratio<T: std::fmt::Debug>(counts: &BTreeMap<T, usize>, ratio: &[f64]) {
    let each = counts.values().sum::<usize>() as f64 / ratio.iter().sum::<f64>();
    let chi_square: f64 =
        counts.values().zip(ratio).map(|(&seen, part)| (seen as f64 - each * part).powi(2) / (each * part)).sum();
    assert!(counts.len() == ratio.len() && chi_square < [0.1, 10.83, 13.82, 16.27][ratio.len() - 1], "{counts:?}");
}

#[test]
fn two_heterozygotes_have_offspring_in_the_ratio_1_2_1() {
    let counts = offspring(&couple(COAT, ["genes.coat = 'D/d'", "genes.coat = 'd/D'"]), coat);
    assert!(counts.keys().eq(["D/D", "D/d", "d/d"]));
    assert_ratio(&counts, &[1.0, 2.0, 1.0]);
}

#[test]
fn two_genes_give_9_3_3_1() {
    let run = couple(
        &format!("{COAT}\ngenes.tail.alleles = {{ T = 0.5, t = 0.5 }}"),
        ["genes = { coat = 'D/d', tail = 'T/t' }"; 2],
    );
    let is_recessive =
        |run: &Run, child: &Critter| (coat(run, child) == "d/d", run.genes_at(child.at)["tail"] == "t/t");
    assert_ratio(&offspring(&run, is_recessive), &[9.0, 3.0, 3.0, 1.0]);
}

#[test]
fn an_offspring_knows_which_copy_came_from_which_parent() {
    let run = couple(COAT, ["genes.coat = 'd/d'", "genes.coat = 'D/D'"]).stepped();
    let heritage = run.heritage_at(newborns(&run)[0].at).unwrap();
    assert_eq!((newborns(&run)[0].parents, heritage.genes.0[0].copies()), ([Some(1), Some(2)], [1, 0]));
    assert_eq!(heritage.parents_genes.map(|genes| genes.0[0].copies()), [[1, 1], [0, 0]]);
}

#[test]
fn one_copy_comes_from_either_parent_and_a_linked_gene_from_its_own() {
    let single = couple(&format!("{COAT}\ngenes.coat.copies = 1"), ["genes.coat = 'D'", "genes.coat = 'd'"]);
    assert_ratio(&offspring(&single, coat), &[1.0, 1.0]);
    let values = format!("{COAT}\ngenes.coat.linked = true\ncritters.crossover_rate = 0\ncritters.mutation_rate = 0");
    let linked = couple(&values, ["genes.coat = 'D/D'", "genes.coat = 'd/d'"]);
    let counts = offspring(&linked, |run, child| (coat(run, child), child.genome == Some(always(Action::Move))));
    assert_eq!(counts, [(("D/D".into(), true), 1000), (("d/d".into(), false), 1000)].into());
}

#[test]
fn a_copy_mutates_into_each_other_allele_alike() {
    let gene = "genes.coat = { copies = 1, mutation_rate = 0.2, alleles = { A = 1, B = 0, C = 0 } }";
    assert_ratio(&offspring(&couple(gene, ["", ""]), coat), &[8.0, 1.0, 1.0]);
}

#[test]
fn viabilities_multiply_and_an_offspring_that_fails_replaces_nobody() {
    let gene = |name, viability| {
        format!(
            "genes.{name} = {{ alleles.A = 1, forms.frail = {{ genotypes = ['A/A'], viability = {viability} }} }}\n"
        )
    };
    let run = couple(&(gene("coat", 0.5) + &gene("tail", 0.8) + "critters.viability = 0.1"), ["", ""]);
    let mut births = BTreeMap::new();
    for run in run.futures(2000) {
        let born = newborns(&run).len();
        // The weakest goes first.
        assert_eq!([run.critter(3).is_none(), run.critter(4).is_none()], [born > 0, born > 1]);
        *births.entry(born).or_default() += 1;
    }
    assert_ratio(&births, &[0.36, 0.48, 0.16]);
}

#[test]
fn viability_is_that_of_the_region_in_which_it_would_be_born() {
    let form = "genes.coat = { alleles.A = 1, forms.frail = { genotypes = ['A/A'], regions.marsh.viability = 0 } }";
    for (area, births) in [("[0, 0, 1, 2]", 2), ("[3, 0, 5, 2]", 0)] {
        let run = couple(&format!("regions.marsh.area = {area}\n{form}"), ["", ""]).stepped();
        assert_eq!(newborns(&run).len(), births);
    }
}

#[test]
fn a_form_has_its_own_values_everywhere_or_in_a_region() {
    let form = "genotypes = ['D/D'], rest_cost = -7, regions.marsh.rest_cost = -30";
    let values =
        format!("{COAT}\ngenes.coat.forms.dark = {{ {form} }}\nregions.marsh.area = [3, 0, 5, 2]\ncritters.count = 0");
    let mut run = Run::new(
        format!("plants.count = 0\n{values}\ncritters.genomes = ['{}']", always(Action::Rest)).parse().unwrap(),
    )
    .unwrap();
    for (x, genotype) in [(0, "D/D"), (1, "D/d"), (4, "D/D"), (5, "d/d")] {
        let genes = [("coat".into(), genotype.into())].into();
        run.edit(Edit::PaintGenotypes { cells: vec![Cell::new(x, 0)], species: 0, genes }).unwrap();
    }
    let mut run = run.stepped();
    assert_eq!(run.strengths(), [93, 99, 70, 99]);
    _ = run.set(["genes.coat.forms.dark.rest_cost=0"]).unwrap();
    assert_eq!(run.stages()[1].changes, ["coat.dark.rest_cost = 0"]);
    assert_eq!(run.stepped().strengths(), [93, 98, 40, 98]);
}

#[test]
fn founders_have_the_stated_shares_exactly() {
    let run = Run::new(
        World::built_in("mendel").unwrap().set(["genes.coat.alleles.D=0.2", "sexes=true", "sons=0.25"]).unwrap(),
    )
    .unwrap();
    let copies: usize = run.critters().map(|critter| coat(&run, &critter).matches('D').count()).sum();
    assert_eq!((copies, run.critters().filter(|critter| critter.sex == Some(Sex::Male)).count()), (240, 150));
}

#[test]
fn a_split_passes_on_both_copies() {
    let values = format!(
        "{COAT}\ncritters = {{ count = 1, population = 'open', split_at = 50 }}\nfamily = [{{ name = 'a', genes.coat = 'D/d' }}]"
    );
    let run = Run::new(values.parse().unwrap()).unwrap().grown_up();
    assert_eq!(offspring(&run, coat), [("D/d".into(), 1000)].into());
}

#[test]
fn a_mating_needs_both_sexes_and_the_mother_decides_the_share_of_sons() {
    let same = couple("critters.sexes = true", ["sex = 'male'"; 2]);
    assert_eq!(same.felt(Cell::new(0, 0)).unwrap()[0], Texture::Fuzzy);
    assert_eq!(same.stepped().strengths(), [87, 89, 4, 8]);
    let values = format!(
        "critters.sexes = true\ncritters.sons = 0\n{COAT}\ngenes.coat.forms.keen = {{ genotypes = ['D/D'], sons = 0.75 }}"
    );
    let (mother, father) = ("sex = 'female'\ngenes.coat = 'D/D'", "sex = 'male'\ngenes.coat = 'd/d'");
    for parents in [[mother, father], [father, mother]] {
        assert_ratio(&offspring(&couple(&values, parents), |_, child| child.sex == Some(Sex::Male)), &[1.0, 3.0]);
    }
}

#[test]
fn accidents_take_their_share_and_a_fixed_population_is_restocked() {
    for (population, left) in [("fixed", 2000..=2000), ("open", 1740..=1860)] {
        let text = format!(
            "world = {{ width = 80, height = 80 }}\ncritters = {{ count = 2000, death_rate = 0.1, population = '{population}' }}"
        );
        let mut run = Run::new(text.parse().unwrap()).unwrap();
        run.record_descent(true);
        let run = run.stepped();
        let accidents =
            run.events().iter().filter(|event| matches!(event, Event::Death { cause: Cause::Accident, .. }));
        assert!((140..=260).contains(&accidents.count()) && left.contains(&run.census().total().population));
    }
}

#[test]
fn the_newcomer_after_a_catch_is_the_child_of_a_female_and_a_male() {
    for dispersal in [0, 1] {
        let values =
            format!("{COAT}\ncritters.sexes = true\ncritters.mate_cost = -500\ncritters.dispersal = {dispersal}");
        let mut run = couple(&values, ["sex = 'female'\ngenes.coat = 'D/D'", "sex = 'male'\ngenes.coat = 'd/d'"]);
        [3, 4].into_iter().for_each(|id| run.edit(Edit::Catch(id)).unwrap());
        let counts = offspring(&run, |run, child| (coat(run, child), child.parents.iter().flatten().sum::<u64>()));
        assert_eq!(counts, [(("D/d".into(), 3), 2000)].into());
    }
}
