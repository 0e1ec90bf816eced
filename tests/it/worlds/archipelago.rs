//! What the `about` of `archipelago` promises, over 20 seeds and beside a control.
//!
//! A species here is a breeding group of ten or more. Every 250 ticks each group is matched with the earlier one whose
//! genomes are nearest, which gives a tree of species.

use std::collections::BTreeMap;

use hexarium::{Run, TraitTable};

use crate::kit::{diets, median, over_seeds, world};

const LEAST_SPECIES: usize = 10;
const EVERY: u64 = 250;
/// A species that is younger than this when it ends is a splinter, and is not counted.
const LASTING: u64 = 2_000;
const ISLANDS: [[&str; 3]; 2] = [["meadow", "orchard", "grove"], ["pasture", "heath", "shade"]];

/// A breeding group of any size, followed through time.
struct Line {
    genomes: Vec<TraitTable>,
    /// The first and the last tick at which it was large enough for a species.
    large: Option<(u64, u64)>,
}

impl Line {
    fn arose_at(&self) -> Option<u64> {
        self.large.filter(|(first, last)| last - first >= LASTING).map(|(first, _)| first)
    }

    fn distance(&self, genomes: &[TraitTable]) -> u32 {
        let pairs = self.genomes.iter().take(4).flat_map(|a| genomes.iter().take(4).map(move |b| a.differences(b)));
        pairs.flatten().min().unwrap()
    }
}

/// Runs on, and returns the ticks at which lasting species arose, and those at which they died out.
fn follow_species(run: &mut Run, ticks: u64) -> [Vec<u64>; 2] {
    let (mut lines, mut arose, mut died): (Vec<Line>, _, _) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ticks / EVERY {
        (0..EVERY).for_each(|_| run.step());
        let (mut next, mut goes_on) = (Vec::new(), vec![false; lines.len()]);
        for group in run.breeding_groups(0) {
            let genomes: Vec<_> = group.iter().filter_map(|&cell| run.genome_at(cell)).collect();
            // Groups come largest first, so after a split the larger part keeps the name.
            let parent = (0..lines.len()).min_by_key(|&line| lines[line].distance(&genomes));
            let parent = parent.filter(|&line| !std::mem::replace(&mut goes_on[line], true));
            let mut large = parent.and_then(|line| lines[line].large);
            if group.len() >= LEAST_SPECIES {
                large = Some((large.map_or(run.tick(), |(first, _)| first), run.tick()));
            }
            next.push(Line { genomes, large });
        }
        for (line, _) in lines.iter().zip(goes_on).filter(|(line, goes_on)| !goes_on && line.arose_at().is_some()) {
            arose.extend(line.arose_at());
            died.push(run.tick());
        }
        lines = next;
    }
    arose.extend(lines.iter().filter_map(Line::arose_at));
    [arose, died]
}

/// The most species of which each differs from all the others: in 40% of its diet, or by 1.5 in sight. A species has
/// the diet and the sight of an island on which it is alone.
fn unlike_species(run: &mut Run) -> u32 {
    let (diets, regions) = (diets(run, 1_000), run.advance(0).regions);
    let mut ways_of_life = Vec::new();
    for group in run.breeding_groups(0).iter().filter(|group| group.len() >= LEAST_SPECIES) {
        let mut members: BTreeMap<&str, u32> = BTreeMap::new();
        for cell in group {
            *members.entry(ISLANDS[usize::from(cell.y / 21)][usize::from(cell.x / 22)]).or_default() += 1;
        }
        let home = members.into_iter().find(|&(island, members)| 10 * members >= 9 * regions[island].population);
        ways_of_life.extend(home.map(|(island, _)| (&diets[island], regions[island].values["sight"])));
    }
    let differ = |a: usize, b: usize| {
        let ((diet, sight), (other_diet, other_sight)) = (ways_of_life[a], ways_of_life[b]);
        let shared: f64 = diet.iter().map(|(food, share)| share.min(other_diet[food])).sum();
        shared <= 0.6 || (sight - other_sight).abs() >= 1.5
    };
    let members = |set: u32| (0..ways_of_life.len()).filter(move |nth| set >> nth & 1 == 1);
    let all_differ = |&set: &u32| members(set).all(|a| members(set).all(|b| a == b || differ(a, b)));
    (0..1 << ways_of_life.len()).filter(all_differ).map(u32::count_ones).max().unwrap()
}

#[test]
#[ignore = "run by .ci/worlds"]
fn one_ancestor_gives_unlike_species_that_go_on_arising_and_dying_out() {
    let runs = over_seeds(&world("archipelago", &[]), 1..=20, |mut run| {
        (0..140_000).for_each(|_| run.step());
        let [arose, died] = follow_species(&mut run, 59_000);
        let late = |ticks: Vec<u64>| ticks.iter().filter(|&&tick| tick > 150_000).count();
        (late(arose), late(died), unlike_species(&mut run))
    });
    let lively = runs.iter().filter(|&&(arose, died, unlike)| arose > 0 && died > 0 && unlike >= 4).count();
    println!("archipelago: {lively} of 20; arisen and died out in the last quarter, and unlike at the end: {runs:?}");
    assert!(lively >= 16);

    let mixed = over_seeds(&world("archipelago", &["dispersal=0"]), 1..=20, |mut run| {
        run.advance(40_000).species["critter"].groups.iter().filter(|&&size| size as usize >= LEAST_SPECIES).count()
    });
    println!("archipelago, dispersal 0: species {mixed:?}");
    assert_eq!(median(mixed.iter().map(|&species| species as f64)), 1.0);
}
