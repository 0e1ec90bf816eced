//! The whole ancestry of one species' living, bit by bit: who their ancestors were, and which mutations they inherited.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::{Ancestor, Graph, Node};
use super::slab::Slab;
use super::variants::Variants;
use crate::error::{Error, Result};
use crate::sim::event::{Event, Inheritance};
use crate::sim::store::{CritterRef, State, View};

/// The most bits that the living may have in all, which is that of 30,000 classic genomes. Each takes about 60 bytes.
const MOST_LIVING_BITS: u64 = 10_080_000;

/// Whether a genealogy can be kept of this many critters.
pub(in crate::sim) fn check_size(state: &State) -> Result<()> {
    let with_genomes = state.species.iter().filter(|species| species.has_genome());
    let bits: u64 = with_genomes.map(|one| (state.population(one.number) * one.genome_shape.bits()) as u64).sum();
    if bits <= MOST_LIVING_BITS {
        return Ok(());
    }
    Err(Error::input(format!(
        "at tick {} the living's genomes have {bits} bits in all, and a genealogy is kept of at most {MOST_LIVING_BITS} \
         (30,000 critters of 336 bits); name families with [[family]] to follow shares in a world of this size",
        state.tick
    )))
}

/// A bit that flipped, at a birth or by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Mutation {
    pub bit: usize,
    /// The tick during which it arose.
    pub arose_at: u64,
    /// The id of the first to have it.
    pub critter: u64,
    /// The first tick at which all the living had inherited it.
    pub fixed_at: Option<u64>,
    /// What the bit became: 0 or 1.
    pub to: u8,
    pub by_hand: bool,
}

/// How one bit of a living critter came to be as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Story {
    /// The id of the founder that it descends from.
    pub founder: u64,
    /// What that one had: 0 or 1.
    pub first: u8,
    /// In order.
    pub mutations: Vec<Mutation>,
}

/// Its memory follows the living's ancestry, and not the length of the run, but for the mutations that are fixed.
#[derive(Clone, Debug)]
pub(crate) struct Genealogy {
    pub(in crate::sim) species: usize,
    /// The bits of a genome.
    pub(super) length: u16,
    /// Whether any genome has come from two parents. Until then all bits have one tree.
    pub has_mixed_genomes: bool,
    pub(super) graph: Graph,
    pub(super) variants: Variants,
    /// Each one's place in `living`, by its id. Nothing depends on the map's order.
    places: FxHashMap<u64, u32>,
    living: Slab<Living>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Living {
    /// 0 in a free place.
    pub id: u64,
    pub node: u32,
    /// By bit.
    pub variants: Vec<u32>,
}

impl Genealogy {
    /// The living of a species that has genomes are its founders.
    pub(in crate::sim) fn new(state: &State, species: usize) -> Self {
        let length = state.species[species].genome_shape.bits() as u16;
        let (variants, places) = (Variants::new(length), FxHashMap::default());
        let mut genealogy = Self {
            species,
            length,
            has_mixed_genomes: false,
            graph: Graph::default(),
            variants,
            places,
            living: Slab::default(),
        };
        state.critters(species).for_each(|critter| genealogy.add_founder(state, critter));
        genealogy
    }

    /// Takes in the events of a tick or an edit, which led to `state`.
    pub(in crate::sim) fn follow(&mut self, events: &[Event], state: &State) {
        for event in events {
            match event {
                Event::Birth { who, .. } | Event::GenomeEdit { who, .. } if who.species != self.species => {}
                Event::Birth {
                    tick, who, at, parents: [Some(first), second], inheritance: Some(inheritance), ..
                } => {
                    let child = Node::new(Ancestor { critter: who.id, edits: 0 }, *tick, state.region_at(*at));
                    self.add_child(child, [*first, second.unwrap_or(*first)], inheritance);
                }
                Event::Birth { at, .. } => {
                    self.add_founder(state, state.critter_at(*at).expect("a founder is still where it was put"));
                }
                Event::GenomeEdit { tick, who, flipped } => self.edit(who.id, flipped, *tick),
                _ => {}
            }
        }
        // Deaths come last, since a parent can die before its offspring are born.
        for event in events {
            if let Event::Death { who, .. } = event
                && let Some(place) = self.places.remove(&who.id)
            {
                self.remove(place, state.tick);
            }
        }
        if self.graph.is_due_to_simplify() {
            self.simplify();
        }
    }

    fn add_founder(&mut self, state: &State, critter: CritterRef) {
        let (founder, born) = (Ancestor { critter: state.who(critter).id, edits: 0 }, state.pedigree(critter).born);
        let genome = state.genome(critter).expect("its species has genomes").to_table();
        let variants =
            genome.bits().enumerate().map(|(bit, state)| self.variants.add_founders(bit, state, founder, born));
        let (variants, place) = (variants.collect(), self.living.take());
        let region = state.region_at(state.body(critter).pose.cell());
        self.add(place, Node::new(founder, born, region), std::iter::empty(), variants);
    }

    #[inline]
    fn add_child(&mut self, child: Node, parents: [u64; 2], inheritance: &Inheritance) {
        let parents = parents.map(|parent| self.places[&parent]);
        let place = self.living.take();
        let mut variants = std::mem::take(&mut self.living[place].variants);
        variants.clear();
        for (parent, bits) in inheritance.stretches(self.length) {
            self.has_mixed_genomes |= bits.len() < self.length.into();
            variants.extend_from_slice(&self.living[parents[parent]].variants[bits.start.into()..bits.end.into()]);
        }
        inheritance
            .flipped()
            .for_each(|bit| variants[bit] = self.variants.add_mutation(variants[bit], child.ancestor, child.tick));
        let nodes = parents.map(|parent| self.living[parent].node);
        self.add(
            place,
            child,
            inheritance.stretches(self.length).map(|(parent, bits)| (bits, nodes[parent])),
            variants,
        );
    }

    /// The edited genome is the only child of the one before.
    fn edit(&mut self, id: u64, flipped: &[usize], tick: u64) {
        let Some(&before) = self.places.get(&id) else { return };
        let Living { node, mut variants, .. } = self.living[before].clone();
        let edited = Ancestor { critter: id, edits: self.graph.nodes[node as usize].ancestor.edits + 1 };
        flipped.iter().for_each(|&bit| variants[bit] = self.variants.add_mutation(variants[bit], edited, tick));
        let place = self.living.take();
        let region = self.graph.nodes[node as usize].region.map(usize::from);
        self.add(place, Node::new(edited, tick, region), std::iter::once((0..self.length, node)), variants);
        self.remove(before, tick);
    }

    #[inline]
    fn add(&mut self, place: u32, node: Node, edges: impl Iterator<Item = (Range<u16>, u32)>, variants: Vec<u32>) {
        self.variants.add_carrier(&variants);
        self.living[place] = Living { id: node.ancestor.critter, node: self.graph.add(node, edges), variants };
        self.places.insert(node.ancestor.critter, place);
    }

    #[inline]
    fn remove(&mut self, place: u32, tick: u64) {
        self.variants.remove_carrier(&self.living[place].variants, tick);
        self.living[place].id = 0;
        self.living.free(place);
    }

    /// Drops the ancestors that tell nothing about the living. That changes no answer.
    pub(in crate::sim) fn simplify(&mut self) {
        let living = self.living.all_mut().iter_mut().filter(|living| living.id != 0);
        self.graph.simplify(&mut living.map(|living| &mut living.node).collect::<Vec<_>>(), self.length);
    }

    pub(super) fn critter(&self, id: u64) -> Option<&Living> {
        Some(&self.living[*self.places.get(&id)?])
    }

    /// In order of id.
    pub(super) fn living(&self) -> Vec<&Living> {
        let mut living: Vec<_> = self.living.all().iter().filter(|living| living.id != 0).collect();
        living.sort_unstable_by_key(|living| living.id);
        living
    }

    /// The bits of a genome.
    pub fn length(&self) -> usize {
        self.length.into()
    }

    fn mutation(&self, bit: usize, variant: u32) -> Mutation {
        let variant = self.variants.get(variant);
        let Ancestor { critter, edits } = variant.ancestor();
        let (arose_at, fixed_at) = (variant.arose_at, variant.fixed_at());
        Mutation { bit, arose_at, critter, fixed_at, to: variant.state.into(), by_hand: edits > 0 }
    }

    /// Every mutation that all the living have inherited, in the order in which they arose. A later one can have
    /// flipped its bit back.
    pub fn substitutions(&self) -> Vec<Mutation> {
        let of_bit = |bit| self.variants.fixed(bit).skip(1).map(move |variant| self.mutation(bit, variant));
        let mut all: Vec<Mutation> = (0..self.length()).flat_map(of_bit).collect();
        all.sort_by_key(|mutation| mutation.arose_at);
        all
    }

    /// `None` if there is no such critter among the living of this species, or no such bit.
    pub fn story(&self, id: u64, bit: usize) -> Option<Story> {
        let line = self.variants.line(*self.critter(id)?.variants.get(bit)?);
        let mut mutations: Vec<Mutation> = line.map(|variant| self.mutation(bit, variant)).collect();
        let founders = mutations.pop()?;
        mutations.reverse();
        Some(Story { founder: founders.critter, first: founders.to, mutations })
    }

    pub fn bytes(&self) -> u64 {
        let living = self.living.bytes() + self.living.all().len() * self.length() * size_of::<u32>();
        let places = self.places.capacity() * size_of::<(u64, u32)>();
        (self.graph.bytes() + self.variants.bytes() + places + living) as u64
    }
}
