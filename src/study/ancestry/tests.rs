use super::muller::{LineStart, LinesOf};
use super::*;
use crate::brain::{Luck, Operators, TraitTable};
use crate::config::World;
use crate::sim::Run;

fn run_of(name: &str, settings: &[&str], ticks: u64) -> Run {
    let mut run = Run::new(World::built_in(name).unwrap().set(settings).unwrap()).unwrap();
    run.advance(ticks);
    run
}

#[test]
fn a_muller_plot_fills_its_height_and_nests_each_line_in_its_parent() {
    let small = ["critters.count=20", "width=10", "height=10", "mutation_rate=0.02"];
    for (crossover_rate, bit, subject) in
        [(1, None, LinesOf::Founders), (1, Some(9), LinesOf::Bit(9)), (0, None, LinesOf::Clones)]
    {
        let saved = run_of("drift", &[&small[..], &[&format!("crossover_rate={crossover_rate}")]].concat(), 900);
        let options = AncestryOptions { bit: bit.map(|bit| bit as u64), wants_muller: true, ..Default::default() };
        let Ancestry { run, muller: Some(plot), .. } = Ancestry::trace(&saved, options, &()).unwrap() else { panic!() };
        assert_eq!((plot.subject, plot.ticks.last()), (subject, Some(&900)));
        for bands in (0..plot.ticks.len()).map(|sample| plot.bands(sample)) {
            assert!((bands.iter().map(|band| band[1]).fold(0.0, f64::max) - 1.0).abs() < 1e-5);
            let nested = plot.lines.iter().zip(&bands).filter_map(|(line, band)| Some((band, bands[line.parent?])));
            assert!(nested.into_iter().all(|(band, parent)| band[0] > parent[0] - 1e-9 && band[1] < parent[1] + 1e-9));
        }
        // Each mutant line is as wide as the part of the living whose story has that mutation.
        let (Some(bit), last) = (bit, plot.bands(plot.ticks.len() - 1)) else { continue };
        let stories: Vec<_> = run.critters().map(|one| run.genealogy(0).unwrap().story(one.id, bit).unwrap()).collect();
        let mut heirs_in_all = 0;
        for (line, [low, high]) in plot.lines.iter().zip(last) {
            let LineStart::Mutant { critter, .. } = line.start else { continue };
            let heirs = stories.iter().filter(|story| story.mutations.iter().any(|one| one.critter == critter)).count();
            assert!((high - low - heirs as f64 / 20.0).abs() < 1e-5);
            heirs_in_all += heirs;
        }
        assert!(heirs_in_all > 0);
    }
}

#[test]
fn newick_has_a_tree_for_each_founder() {
    let run = run_of("nursery", &["critters.count=2", "mating_refractory=100"], 7);
    assert_eq!(Ancestry::of(&run, None, &()).unwrap().newick_of_genomes().unwrap(), "(2:7);\n(1:7);\n");
}

#[test]
fn without_mutation_the_genealogy_does_not_grow_with_the_run() {
    let mut run = run_of("drift", &["critters.count=20", "width=7", "height=7", "crossover_rate=1"], 0);
    run.keep_genealogy().unwrap();
    let mut peak = |ticks| (0..ticks).map(|_| (run.step(), run.genealogy(0).unwrap().bytes()).1).max().unwrap();
    // The early part is long enough for the graph to be simplified a few times.
    let (early, late) = (peak(30_000), peak(90_000));
    assert!(run.census().total().births > 20_000 && late < early + early / 10, "{early} {late}");
}

#[test]
fn a_programs_own_crossover_or_mutation_is_named_as_the_obstacle() {
    let crossing = Operators::new().crossover(|_: &mut TraitTable, _: &mut TraitTable, _: &mut Luck| {});
    let mutating = Operators::new().mutate(|genome: &mut TraitTable, _: &mut Luck| genome.flip(0));
    for (operators, words) in [(crossing, "own crossover"), (mutating, "own mutate")] {
        let run = Run::new(World::built_in("nursery").unwrap().with_operators(operators).unwrap()).unwrap();
        assert!(Ancestry::of(&run, None, &()).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn each_of_the_living_has_a_row_in_a_drawn_tree_and_no_branches_cross() {
    let tree = Ancestry::of(&run_of("nursery", &[], 60), None, &()).unwrap().genealogy().tree(0);
    let rows = tree.rows();
    for ancestor in tree.leaves..tree.nodes.len() {
        let descends =
            |&leaf: &usize| std::iter::successors(Some(leaf), |&n| tree.nodes[n].parent).any(|n| n == ancestor);
        let mut heirs: Vec<f32> = (0..tree.leaves).filter(descends).map(|leaf| rows[leaf]).collect();
        heirs.sort_by(f32::total_cmp);
        assert!(heirs.windows(2).all(|pair| pair[1] == pair[0] + 1.0));
        assert!((heirs[0]..=heirs[heirs.len() - 1]).contains(&rows[ancestor]));
    }
    let mut of_leaves: Vec<usize> = rows[..tree.leaves].iter().map(|&row| row as usize).collect();
    of_leaves.sort_unstable();
    assert!(of_leaves.into_iter().eq(0..60));
}
