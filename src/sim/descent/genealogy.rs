//! The whole ancestry of one species' living, bit by bit: who their ancestors were, and which mutations they inherited.

use rustc_hash::FxHashMap;

use super::fixing::RecentLives;
use super::graph::{Ancestor, Flip, Graph, Node};
use super::simplifying::{Kept, KeptFlip};
use crate::error::{Error, Result};
use crate::sim::event::{Event, Inheritance};
use crate::sim::store::{CritterRef, State, WorldView};

/// The most bits that the living may have in all, which is that of 30,000 classic genomes.
const MOST_LIVING_BITS: u64 = 10_080_000;

/// A graph is simplified when it has grown to this many times its size, and by [`LEAST_GROWTH`] more. So the cost for
/// each birth is bounded. More would save time, and take memory.
const GROWTH_FACTOR: usize = 3;
const LEAST_GROWTH: usize = 32_768;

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
    size_when_simplified: usize,
    recent: RecentLives,
    /// By bit. These have left the graph, so that simplifying does not go through them again and again.
    fixed: Vec<Fixed>,
    /// Each one's node, by its id. Nothing depends on the map's order.
    pub(super) living: FxHashMap<u64, u32>,
}

/// The mutations of a bit that have been fixed, all of which arose among the heirs of one founder.
#[derive(Clone, Debug, Default)]
struct Fixed {
    founder: u64,
    /// In order, each with the tick at which it was fixed.
    flips: Vec<(Flip, u64)>,
}

impl Genealogy {
    /// The living of a species that has genomes are its founders.
    pub(in crate::sim) fn new(state: &State, species: usize) -> Self {
        let length = state.species[species].genome_shape.bits() as u16;
        let mut genealogy = Self {
            species,
            length,
            has_mixed_genomes: false,
            graph: Graph::default(),
            size_when_simplified: 0,
            recent: RecentLives::default(),
            fixed: vec![Fixed::default(); length.into()],
            living: FxHashMap::default(),
        };
        state.critters(species).for_each(|critter| genealogy.add_founder(state, critter));
        genealogy.recent.begin_anew(&genealogy.graph);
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
                && let Some(node) = self.living.remove(&who.id)
            {
                self.recent.note_death(&self.graph, node, state.tick);
            }
        }
        if self.graph.size() > GROWTH_FACTOR * self.size_when_simplified + LEAST_GROWTH {
            self.simplify();
        }
    }

    fn add_founder(&mut self, state: &State, critter: CritterRef) {
        let (id, region) = (state.who(critter).id, state.region_at(state.body(critter).pose.cell()));
        let node = Node::new(Ancestor { critter: id, edits: 0 }, state.pedigree(critter).born, region);
        let genome = state.genome(critter).expect("its species has genomes").to_table();
        self.living.insert(id, self.graph.add_founder(node, genome));
    }

    #[inline]
    fn add_child(&mut self, child: Node, parents: [u64; 2], inheritance: &Inheritance) {
        let parents = parents.map(|parent| self.living[&parent]);
        let edges = inheritance.stretches(self.length).map(|(parent, bits)| (bits, parents[parent]));
        let node = self.graph.add(child, edges, inheritance.flipped());
        self.has_mixed_genomes |= self.graph.edges_of(node).len() > 1;
        self.living.insert(child.ancestor.critter, node);
    }

    /// The edited genome is the only child of the one before.
    fn edit(&mut self, id: u64, flipped: &[usize], tick: u64) {
        let Some(&before) = self.living.get(&id) else { return };
        let Node { ancestor, region, .. } = self.graph.nodes[before as usize];
        let edited = Node::new(Ancestor { edits: ancestor.edits + 1, ..ancestor }, tick, region.map(usize::from));
        let edges = std::iter::once((0..self.length, before));
        self.living.insert(id, self.graph.add(edited, edges, flipped.iter().copied()));
        self.recent.note_death(&self.graph, before, tick);
    }

    /// Drops the ancestors that tell nothing about the living. That changes no answer.
    pub(in crate::sim) fn simplify(&mut self) {
        let mut kept = Kept::of(&self.graph, self.living.values().copied(), self.length);
        self.set_aside_fixed(&mut kept);
        let numbers = kept.rebuild(&mut self.graph);
        self.living.values_mut().for_each(|node| *node = numbers[*node as usize]);
        self.recent.begin_anew(&self.graph);
        self.size_when_simplified = self.graph.size();
    }

    /// A mutation can only have been fixed of late if all who descend from its founder have it, and any other founder
    /// of its bit is a recent one.
    fn set_aside_fixed(&mut self, kept: &mut Kept) {
        let Kept { flips, roots, .. } = kept;
        let may_be_fixed = |flip: &mut KeptFlip| {
            roots[usize::from(flip.bit)].is_some_and(|roots| {
                roots.only_child == Some(flip.heir) && roots.next.is_none_or(|next| next >= self.recent.first_born)
            })
        };
        let mut candidates = Vec::from_iter(flips.extract_if(.., may_be_fixed));
        candidates.sort_unstable_by_key(|flip| flip.place);
        let ticks = self.fixing_ticks(&Vec::from_iter(candidates.iter().map(|flip| (flip.node, flip.bit))));
        for (flip, fixed_at) in candidates.into_iter().zip(ticks) {
            let (Some(tick), Some(roots)) = (fixed_at, roots[usize::from(flip.bit)]) else {
                flips.push(flip);
                continue;
            };
            let founder = self.graph.nodes[roots.oldest as usize].ancestor.critter;
            let fixed = &mut self.fixed[usize::from(flip.bit)];
            if fixed.founder != founder {
                *fixed = Fixed { founder, flips: Vec::new() };
            }
            fixed.flips.push((self.graph.flips[flip.place as usize], tick));
        }
    }

    fn fixing_ticks(&self, mutations: &[(u32, u16)]) -> Vec<Option<u64>> {
        self.recent.fixing_ticks(&self.graph, self.living.values().copied(), mutations, self.length)
    }

    /// The nodes of the living, in order of id.
    pub(super) fn living_nodes(&self) -> Vec<u32> {
        let mut living = Vec::from_iter(self.living.iter().map(|(&id, &node)| (id, node)));
        living.sort_unstable();
        living.into_iter().map(|(_, node)| node).collect()
    }

    /// The bits of a genome.
    pub fn length(&self) -> usize {
        self.length.into()
    }

    /// The flips of a bit that lie between a founder's node and its children, and when they were fixed.
    pub(super) fn fixed_below(&self, founder: u32, bit: u16) -> &[(Flip, u64)] {
        let (fixed, id) = (&self.fixed[usize::from(bit)], self.graph.nodes[founder as usize].ancestor.critter);
        if fixed.founder == id { &fixed.flips } else { &[] }
    }

    /// The mutations of a bit down from a founder: the fixed ones, and then some `later` ones.
    pub(super) fn mutations(
        &self,
        founder: u32,
        bit: u16,
        later: impl Iterator<Item = (Flip, Option<u64>)>,
    ) -> impl Iterator<Item = Mutation> {
        let fixed = self.fixed_below(founder, bit).iter().map(|&(flip, tick)| (flip, Some(tick)));
        let mut to = u8::from(self.graph.founders_bit(founder, bit));
        fixed.chain(later).map(move |(Flip { bit, mutant, tick }, fixed_at)| {
            to ^= 1;
            Mutation {
                bit: bit.into(),
                arose_at: tick,
                critter: mutant.critter,
                fixed_at,
                to,
                by_hand: mutant.edits > 0,
            }
        })
    }

    /// `None` if there is no such critter among the living of this species, or no such bit.
    pub fn story(&self, id: u64, bit: usize) -> Option<Story> {
        let (graph, bit) = (&self.graph, (bit < self.length()).then_some(bit as u16)?);
        let line = Vec::from_iter(graph.line(*self.living.get(&id)?, bit));
        let flips_of = |&node: &u32| graph.flips_at(node, bit).iter().map(move |&flip| (flip, (node, bit)));
        let (flips, places): (Vec<_>, Vec<_>) = line.iter().rev().flat_map(flips_of).unzip();
        let founder = *line.last()?;
        Some(Story {
            founder: graph.nodes[founder as usize].ancestor.critter,
            first: graph.founders_bit(founder, bit).into(),
            mutations: self.mutations(founder, bit, flips.into_iter().zip(self.fixing_ticks(&places))).collect(),
        })
    }

    pub fn bytes(&self) -> u64 {
        let fixed: usize = self.fixed.iter().map(|fixed| size_of_val(&fixed.flips[..])).sum();
        (self.graph.bytes() + self.recent.bytes() + fixed + self.living.capacity() * size_of::<(u64, u32)>()) as u64
    }
}
