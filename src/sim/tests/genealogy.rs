//! The genealogy, against a plain record that keeps each bit's whole line for everyone.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rayon::prelude::*;

use super::random_worlds::{random_edit, random_world};
use super::*;
use crate::brain::Luck;
use crate::config::Edit;
use crate::sim::{Event, TreeSequence};

/// Each genome that a bit has passed through, from the founder's on: the critter, the tick, and whether it flipped there.
type Line = Vec<(u64, u64, bool)>;

/// For some bits of the first species.
struct PlainRecord {
    bits: Vec<usize>,
    /// By id, and then as in `bits`.
    lines: BTreeMap<u64, Vec<Rc<Line>>>,
    /// By bit, and the length of the line up to the mutation, and the mutant.
    fixed_at: BTreeMap<(usize, usize, u64), u64>,
}

impl PlainRecord {
    fn add(&mut self, id: u64, tick: u64, parent_at: impl Fn(usize) -> Option<u64>, flipped: &[usize]) {
        let line = |(nth, &bit): (usize, &usize)| {
            let before = parent_at(bit).map_or(Vec::new(), |parent| self.lines[&parent][nth].to_vec());
            Rc::new([before, vec![(id, tick, flipped.contains(&bit))]].concat())
        };
        self.lines.insert(id, self.bits.iter().enumerate().map(line).collect());
    }

    fn follow(&mut self, run: &Run, events: &[Event]) {
        for event in events {
            match event {
                Event::Birth { who, tick, parents, inheritance, .. } if who.species == 0 => {
                    let inheritance = inheritance.clone().unwrap_or_default();
                    let parent_at =
                        |bit| parents[usize::from(inheritance.from_second_parent().any(|bits| bits.contains(&bit)))];
                    self.add(who.id, *tick, parent_at, &inheritance.flipped().collect::<Vec<_>>());
                }
                Event::GenomeEdit { who, tick, flipped } if who.species == 0 => {
                    self.add(who.id, *tick, |_| Some(who.id), flipped)
                }
                _ => {}
            }
        }
        for (nth, &bit) in self.bits.iter().enumerate() {
            for (place, &(critter, ..)) in self.shared_line(run, nth).iter().enumerate().filter(|(_, step)| step.2) {
                self.fixed_at.entry((bit, place, critter)).or_insert(run.tick());
            }
        }
    }

    /// The start that the lines of all the living have in common.
    fn shared_line(&self, run: &Run, nth: usize) -> Line {
        let lines: Vec<&Line> = run.critters_of(0).map(|critter| &*self.lines[&critter.id][nth]).collect();
        let Some(first) = lines.first() else { return Vec::new() };
        let shared = lines.iter().map(|line| line.iter().zip(*first).take_while(|(a, b)| a == b).count()).min();
        first[..shared.unwrap()].to_vec()
    }
}

/// As tskit does it: a sample has the state of the nearest mutation above it.
fn genome_from(tables: &TreeSequence, sample: u32) -> Vec<bool> {
    let state = |bit: u16| {
        let parent = |&node: &u32| {
            let edge = tables.edges.iter().find(|edge| edge.child == node && (edge.left..edge.right).contains(&bit))?;
            assert!(tables.nodes[edge.parent as usize].time > tables.nodes[node as usize].time);
            Some(edge.parent)
        };
        let latest_in = |node| tables.mutations.iter().rfind(|mutation| (mutation.bit, mutation.node) == (bit, node));
        let nearest = std::iter::successors(Some(sample), parent).find_map(latest_in);
        nearest.map_or(tables.ancestral_states[usize::from(bit)], |mutation| mutation.state)
    };
    (0..tables.ancestral_states.len() as u16).map(state).collect()
}

/// Returns how many substitutions it checked.
fn check_against_plain_record(mut run: Run, ticks: u64, luck: &mut Luck) -> usize {
    let mut unwatched = run.clone();
    run.follow_families().unwrap();
    run.keep_genealogy().unwrap();
    run.record_descent(true);
    let length = run.genealogy(0).unwrap().length();
    let bits = vec![0, luck.index(length / 2 - 1) + 1, length / 2, length - 1];
    let mut record = PlainRecord { bits, lines: BTreeMap::new(), fixed_at: BTreeMap::new() };
    run.critters_of(0).for_each(|founder| record.add(founder.id, 0, |_| None, &[]));
    for _ in 0..ticks {
        // Other values could end all mating, and leave nothing to check.
        let edit = luck.chance(0.03).then(|| random_edit(luck, &run));
        if let Some(edit) = edit.filter(|edit| !matches!(edit, Edit::Set(_) | Edit::Props(_))) {
            let before = run.events().len();
            assert_eq!(run.apply(edit.clone()), unwatched.apply(edit));
            record.follow(&run, &run.events()[before..]);
        }
        // A scheduled change can fix a mutation before the tick runs, as an edit can.
        while let Some(change) = run.values.take_due(run.tick()) {
            let before = run.events().len();
            run.perform_scheduled(&change);
            record.follow(&run, &run.events()[before..]);
        }
        run.step();
        unwatched.step();
        record.follow(&run, run.events());
        if luck.chance(0.1) {
            run.genealogies.iter_mut().for_each(|genealogy| genealogy.simplify());
        }
    }
    assert_eq!(run.state_hash(), unwatched.state_hash());

    let (genealogy, origins, mut checked) = (run.genealogy(0).unwrap(), run.clone().origins(0).unwrap(), 0);
    let founders = run.families().unwrap().founders().into_iter().filter(|founder| founder.species == 0);
    let all_bits = (run.critters_of(0).count() * length) as f64;
    assert_eq!(origins.founders_bits, founders.map(|one| (one.id, (one.share * all_bits).round() as u64)).collect());
    for (nth, &bit) in record.bits.iter().enumerate() {
        let shared = record.shared_line(&run, nth);
        let flips = shared.iter().enumerate().filter(|(_, step)| step.2);
        let due: Vec<_> =
            flips.map(|(place, &(id, tick, _))| (id, tick, Some(record.fixed_at[&(bit, place, id)]))).collect();
        let found = origins.substitutions.iter().filter(|mutation| mutation.bit == bit);
        assert_eq!(found.map(|one| (one.critter, one.arose_at, one.fixed_at)).collect::<Vec<_>>(), due);
        checked += due.len();

        let tree = genealogy.tree(bit);
        let ancestor = tree.common_ancestor().map(|node| (node.critter, node.born));
        assert_eq!(ancestor, shared.last().map(|&(id, tick, _)| (id, tick)));
        assert_eq!(origins.common_ancestors[bit], ancestor);
        for (leaf, node) in tree.nodes[..tree.leaves].iter().enumerate() {
            let (line, story) = (&record.lines[&node.critter][nth], genealogy.story(node.critter, bit).unwrap());
            let flips = line.iter().enumerate().filter(|(_, step)| step.2);
            let mutants = flips.map(|(place, step)| (step.0, record.fixed_at.get(&(bit, place, step.0)).copied()));
            assert_eq!(
                (story.founder, story.mutations.iter().map(|one| (one.critter, one.fixed_at)).collect()),
                (line[0].0, mutants.collect::<Vec<_>>())
            );
            assert_eq!(story.mutations.last().map_or(story.first, |last| last.to), u8::from(node.state));
            assert_eq!(node.state, run.genome_at(run.critter(node.critter).unwrap().at).unwrap().bit(bit));
            // Its ancestors in the tree are the founder, and those at which another's line parts from its own.
            let others = tree.nodes[..tree.leaves].iter().filter(|other| other.critter != node.critter);
            let shared = others
                .map(|other| line.iter().zip(&*record.lines[&other.critter][nth]).take_while(|(a, b)| a == b).count());
            let due: BTreeSet<usize> = shared.map(|count| count.max(1) - 1).chain([0]).collect();
            let above = std::iter::successors(tree.nodes[leaf].parent, |&node| tree.nodes[node].parent);
            let found: Vec<u64> = above.map(|node| tree.nodes[node].critter).collect();
            assert_eq!(found, due.into_iter().rev().map(|place| line[place].0).collect::<Vec<_>>());
        }
    }
    let tables = run.tree_sequence(0).unwrap();
    for (sample, genome) in (0..).zip(run.genomes(0)).take(2) {
        assert_eq!(genome_from(&tables, sample), genome.bits().collect::<Vec<_>>());
    }
    checked
}

#[test]
fn random_worlds_have_the_trees_and_stories_of_the_plain_record() {
    (0..24).into_par_iter().for_each(|seed| {
        let luck = &mut Luck::new(seed);
        let run = Run::new(random_world(luck)).unwrap();
        if run.world().species()[0].has_genome() {
            check_against_plain_record(run, 50, luck);
        }
    });
}

#[test]
fn mutations_are_fixed_when_the_plain_record_says_under_each_crossover() {
    for crossover in ["crossover=one-point", "crossover=two-point", "crossover=uniform", "crossover_rate=0"] {
        let small = ["critters.count=8", "width=5", "height=5", "plants.count=8", "mutation_rate=0.3", "mate_cost=0"];
        let world = World::built_in("nursery")
            .unwrap()
            .set(small)
            .unwrap()
            .set([crossover, "move_cost=0", "turn_cost=0", "rest_cost=0", "bump_cost=0", "decide_randomly=true"])
            .unwrap();
        let checked =
            |seed| check_against_plain_record(Run::new(world.with_seed(seed)).unwrap(), 500, &mut Luck::new(seed));
        assert!((0..3).into_par_iter().map(checked).sum::<usize>() > 10, "{crossover}");
    }
}
