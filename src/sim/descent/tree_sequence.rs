//! A genealogy in the terms of a tskit tree sequence, from which each living genome can be rebuilt.

use super::genealogy::{Genealogy, Living};
use super::graph::Graph;

/// tskit wants a parent to be older than its child, so one that was born in the same tick is made older by this.
const LEAST_AGE_GAP: f64 = 1.0 / 1024.0;

/// A bit is a site, and the bits from 0 to a genome's length are the sequence. Times are in ticks before now, and each
/// table is in the order that tskit requires.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeSequence {
    /// The samples come first: the living as they are now, at time 0. The others are genomes as they were born.
    pub nodes: Vec<NodeRow>,
    pub samples: usize,
    /// Those of the youngest parent first.
    pub edges: Vec<EdgeRow>,
    /// By bit: what the first sample's founder had.
    pub ancestral_states: Vec<bool>,
    /// By bit, and the oldest first. A founder that differs from the ancestral state has one too.
    pub mutations: Vec<MutationRow>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeRow {
    pub time: f64,
    pub critter: u64,
    /// Where a sample is, or where an ancestor was born.
    pub region: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeRow {
    pub left: u16,
    pub right: u16,
    pub parent: u32,
    pub child: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MutationRow {
    pub bit: u16,
    /// It arose in this node, or between that and its parent.
    pub node: u32,
    pub state: bool,
    pub time: f64,
    /// The row of the one before it on its line.
    pub parent: Option<u32>,
}

impl Genealogy {
    /// At the tick `now`. The `samples` must be all the living.
    pub(in crate::sim) fn tree_sequence(&self, samples: Vec<NodeRow>, now: u64) -> TreeSequence {
        let living: Vec<_> = samples.iter().filter_map(|sample| self.critter(sample.critter)).collect();
        let (mut graph, mut births) = (self.graph.clone(), living.iter().map(|one| one.node).collect::<Vec<_>>());
        graph.simplify(&mut births.iter_mut().collect::<Vec<_>>(), self.length);
        let mut tables = TreeSequence { samples: samples.len(), nodes: samples, ..TreeSequence::default() };
        tables.add_ancestors(&graph, &births, self.length, now);
        self.add_mutations(&mut tables, &graph, living.into_iter().zip(births), now);
        tables.sort();
        tables
    }

    /// `living` has each sample, with its node in `graph`.
    fn add_mutations<'a>(
        &self,
        tables: &mut TreeSequence,
        graph: &Graph,
        living: impl Iterator<Item = (&'a Living, u32)> + Clone,
        now: u64,
    ) {
        // By variant, once it has been seen: the row of the latest mutation on its line.
        let mut rows: Vec<Option<Option<u32>>> = vec![None; self.variants.count()];
        for bit in 0..self.length {
            let line_of = |critter: &Living| self.variants.line(critter.variants[usize::from(bit)]);
            let founders = living.clone().next().and_then(|(first, _)| line_of(first).last());
            let ancestral = founders.is_some_and(|variant| self.variants.get(variant).state);
            tables.ancestral_states.push(ancestral);
            for (critter, mut node) in living.clone() {
                let unseen = line_of(critter).take_while(|&one| rows[one as usize].is_none());
                let place = |variant: u32| {
                    let had_it =
                        |parent: &u32| graph.nodes[*parent as usize].ancestor >= self.variants.get(variant).ancestor();
                    while let Some(parent) = graph.parent(node, bit).filter(had_it) {
                        node = parent;
                    }
                    (variant, node)
                };
                for (number, node) in unseen.map(place).collect::<Vec<_>>().into_iter().rev() {
                    let (variant, above) = (self.variants.get(number), graph.parent(node, bit));
                    let row = (above.is_some() || variant.state != ancestral).then(|| {
                        // It has to lie on its branch, whose ends may have been made older.
                        let time_of = |node: u32| tables.nodes[tables.row_of(node) as usize].time;
                        let oldest = above.map_or(f64::MAX, |above| time_of(above) - LEAST_AGE_GAP / 2.0);
                        let time = ((now - variant.arose_at) as f64).clamp(time_of(node), oldest);
                        let (node, parent) = (tables.row_of(node), rows[variant.parent as usize].flatten());
                        tables.mutations.push(MutationRow { bit, node, state: variant.state, time, parent });
                        tables.mutations.len() as u32 - 1
                    });
                    rows[number as usize] = Some(row);
                }
            }
        }
    }
}

impl TreeSequence {
    /// Of a node of the graph.
    fn row_of(&self, node: u32) -> u32 {
        self.samples as u32 + node
    }

    /// `births` has each sample's node in `graph`.
    fn add_ancestors(&mut self, graph: &Graph, births: &[u32], length: u16, now: u64) {
        for node in &graph.nodes {
            self.nodes.push(NodeRow {
                time: (now - node.tick) as f64,
                critter: node.ancestor.critter,
                region: node.region,
            });
        }
        for (child, &node) in (0..).zip(births) {
            self.edges.push(EdgeRow { left: 0, right: length, parent: self.row_of(node), child });
        }
        for node in (0..graph.nodes.len() as u32).rev() {
            for edge in graph.edges_of(node) {
                let (parent, child) = (self.row_of(edge.node), self.row_of(node));
                self.edges.push(EdgeRow { left: edge.left, right: edge.right, parent, child });
            }
        }
        // Each node's edges to its children come before those to its parents.
        for &EdgeRow { parent, child, .. } in &self.edges {
            let least = self.nodes[child as usize].time + LEAST_AGE_GAP;
            self.nodes[parent as usize].time = self.nodes[parent as usize].time.max(least);
        }
    }

    fn sort(&mut self) {
        // Times are not negative, so their bits are in the same order as they are.
        let Self { nodes, edges, mutations, .. } = self;
        edges.sort_unstable_by_key(|edge| {
            (nodes[edge.parent as usize].time.to_bits(), edge.parent, edge.child, edge.left)
        });
        let mut numbered: Vec<_> = mutations.drain(..).enumerate().collect();
        numbered.sort_by_key(|(_, one)| (one.bit, std::cmp::Reverse(one.time.to_bits())));
        let mut new_rows = vec![0; numbered.len()];
        for (old_row, one) in numbered {
            new_rows[old_row] = mutations.len() as u32;
            mutations.push(MutationRow { parent: one.parent.map(|parent| new_rows[parent as usize]), ..one });
        }
    }
}
