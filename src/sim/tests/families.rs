//! Families and their shares, against a plain record of each bit's founder.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::random_worlds::{random_edit, random_world};
use super::*;
use crate::brain::Luck;
use crate::sim::{Event, Family};

/// The founder of each bit of everyone who ever lived.
#[derive(Default)]
struct PlainRecord(BTreeMap<u64, Vec<u64>>);

impl PlainRecord {
    fn add_founder(&mut self, run: &Run, species: usize, id: u64) {
        let species = &run.world().species()[species];
        self.0.insert(id, vec![id; if species.has_genome() { species.genome_shape().bits() } else { 0 }]);
    }

    fn follow(&mut self, run: &Run, events: &[Event]) {
        for event in events {
            match event {
                Event::Birth { who, parents: [Some(first), second], inheritance: Some(inheritance), .. } => {
                    let mut founders = self.0[first].clone();
                    for bits in inheritance.from_second_parent() {
                        founders[bits.clone()].copy_from_slice(&self.0[&second.unwrap()][bits]);
                    }
                    self.0.insert(who.id, founders);
                }
                Event::Birth { who, .. } => self.add_founder(run, who.species, who.id),
                _ => {}
            }
        }
    }
}

fn reopened(run: &Run) -> Run {
    let mut bytes = Vec::new();
    run.encode(&mut bytes).unwrap();
    Run::decode(&mut std::io::Read::take(&bytes[..], bytes.len() as u64), &Default::default()).unwrap()
}

#[test]
fn in_random_worlds_each_bit_has_its_founder_through_edits_and_saves_and_no_hash_changes() {
    let mosaics = (0..60).into_par_iter().map(|seed| {
        let luck = &mut Luck::new(seed);
        let mut listened = Run::new(random_world(luck)).unwrap();
        let (mut followed, mut record) = (listened.clone(), PlainRecord::default());
        if followed.follow_families().is_err() {
            return 0;
        }
        listened.record_descent(true);
        listened.critters().for_each(|critter| record.add_founder(&listened, critter.species, critter.id));
        for tick in 0..60 {
            if luck.chance(0.1) {
                let (edit, before) = (random_edit(luck, &listened), listened.events().len());
                assert_eq!(listened.apply(edit.clone()).ok(), followed.apply(edit).ok());
                record.follow(&listened, &listened.events()[before..]);
            }
            if tick == 40 {
                followed = reopened(&followed);
            }
            listened.step();
            followed.step();
            record.follow(&listened, listened.events());
            assert!(followed.events().is_empty(), "nobody asked for events");
        }
        assert_eq!(listened.state_hash(), followed.state_hash(), "seed {seed}");
        let (families, mut counts, mut mosaics) = (followed.families().unwrap(), BTreeMap::new(), 0);
        for critter in followed.critters() {
            let found = families.founders_of(critter.id).flat_map(|(bits, founder)| bits.map(move |_| founder.id));
            assert_eq!(found.collect::<Vec<_>>(), record.0[&critter.id], "seed {seed}");
            let each_bits_part =
                1.0 / (followed.state.population(critter.species) * record.0[&critter.id].len()) as f64;
            record.0[&critter.id].iter().for_each(|&id| *counts.entry(id).or_insert(0.0) += each_bits_part);
            mosaics += usize::from(families.founders_of(critter.id).count() > 2);
        }
        assert_eq!(families.founders().len(), counts.len(), "seed {seed}");
        assert!(families.founders().iter().all(|founder| (founder.share - counts[&founder.id]).abs() < 1e-9));
        mosaics
    });
    assert!(mosaics.filter(|&mosaics| mosaics > 0).count() > 5, "too few worlds have sex");
}

fn zeros_and_ones(values: &str) -> World {
    let family = |bit: &str| format!("[[family]]\nname = 'all {bit}'\ngenomes = '{}'\n", bit.repeat(336));
    let common =
        "mutation_rate = 0\ndecide_randomly = true\nmove_cost = 0\nturn_cost = 0\nrest_cost = 0\nbump_cost = 0";
    format!("base = 'nursery'\n[critters]\n{common}\n{values}\n{}{}", family("0"), family("1")).parse().unwrap()
}

#[test]
fn with_families_of_zeros_and_of_ones_a_share_is_the_count_of_ones() {
    let kinds = ["crossover = 'one-point'", "crossover = 'two-point'", "crossover = 'uniform'", "dispersal = 3"];
    for values in kinds.into_iter().chain(["population = 'open'\nmax_strength = 200\nsplit_at = 150"]) {
        let mut run = Run::new(zeros_and_ones(values)).unwrap();
        for _ in 0..5 {
            let share = run.advance(40).families["all 1"].share;
            let ones: usize = run.genomes(0).map(|genome| genome.bits().filter(|&bit| bit).count()).sum();
            assert_eq!(share, ones as f64 / (336 * run.state.population(0)) as f64, "{values}");
        }
        assert!(run.census().total().births > 100, "{values}");
    }
}

#[test]
fn fixation_and_loss_have_their_ticks_until_a_newcomer_is_painted() {
    let mut run = Run::new(zeros_and_ones("crossover_rate = 0").set(["critters.count=20"]).unwrap()).unwrap();
    while run.genomes(0).any(|genome| Some(genome) != run.genomes(0).next()) {
        run.step();
    }
    let [winner, loser] = if run.genomes(0).next().unwrap().bit(0) { ["all 1", "all 0"] } else { ["all 0", "all 1"] };
    let (tick, families) = (run.tick(), reopened(&run).advance(10).families);
    assert_eq!((families[winner].share, families[winner].fixed_at, families[winner].lost_at), (1.0, Some(tick), None));
    assert_eq!((families[loser].share, families[loser].fixed_at, families[loser].lost_at), (0.0, None, Some(tick)));

    let free = run.world().lattice().cells().find(|&cell| run.thing(cell) == Thing::Empty).unwrap();
    run.paint([free], Thing::Critter(0)).unwrap();
    let (families, id) = (run.advance(0).families, run.critter_at(free).unwrap().id);
    assert_eq!((families[winner].share, families[winner].fixed_at), (20.0 / 21.0, None));
    assert_eq!(run.families().unwrap().main_family(id), Some(Family::Founder(id)));
}

#[test]
fn families_count_towards_their_species_and_share_what_is_left() {
    let counts = |text: &str| {
        let mut run = Run::new(text.parse().unwrap()).unwrap();
        let summary = run.advance(0);
        let count = |family: &crate::sim::FamilySummary| (family.share * f64::from(summary.population)).round() as u32;
        (summary.population, summary.families.values().map(count).collect::<Vec<_>>())
    };
    assert_eq!(counts("family = [{ name = 'a', count = 10 }]"), (60, vec![10]));
    assert_eq!(counts("family = [{ name = 'a', count = 50 }, { name = 'b', count = 20 }]"), (70, vec![50, 20]));
    assert_eq!(counts("family = [{ name = 'a', count = 9 }, { name = 'b' }, { name = 'c' }]"), (60, vec![9, 26, 25]));
    let placed = format!("place = [{{ what = 'critter', at = [1, 1], genome = '{}' }}]", always(Action::Rest));
    assert_eq!(counts(&format!("family = [{{ name = 'a', count = 60 }}]\n{placed}")), (61, vec![60]));
}

#[test]
fn a_family_starts_in_its_region_with_its_values() {
    let text = format!(
        "critters = {{ evolves = ['sight'] }}\nregions.north.area = [0, 0, 19, 4]\n\
         family = [{{ name = 'rest' }}, {{ name = 'keen', count = 40, starts_in = 'north', genomes = '{}', values.sight = [5] }}]",
        always(Action::Rest)
    );
    let world: World = text.parse().unwrap();
    let run = Run::new(world.to_toml().parse().unwrap()).unwrap();
    let is_keen = |critter: &Critter| run.families().unwrap().main_family(critter.id) == Some(Family::Named(1));
    let keen: Vec<_> =
        run.critters().filter(is_keen).map(|one| (one.at.y < 5, run.own_values_at(one.at)[0].1)).collect();
    assert_eq!(keen, [(true, 5.0); 40]);
    run.assert_sound();
}
