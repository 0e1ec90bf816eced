//! A genealogy in the terms of a tskit tree sequence, from which each living genome can be rebuilt.

use super::genealogy::Genealogy;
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
        let mut simplified = self.clone();
        simplified.simplify();
        let births =
            Vec::from_iter(samples.iter().filter_map(|sample| simplified.living.get(&sample.critter).copied()));
        let mut tables = TreeSequence { samples: samples.len(), nodes: samples, ..TreeSequence::default() };
        tables.add_ancestors(&simplified.graph, &births, self.length, now);
        simplified.add_mutations(&mut tables, &births, now);
        tables.sort();
        tables
    }

    /// `births` has each sample's node.
    fn add_mutations(&self, tables: &mut TreeSequence, births: &[u32], now: u64) {
        let graph = &self.graph;
        // By node: the last bit whose lines have reached it, and the row of the latest mutation of that bit on its line.
        let mut reached: Vec<(Option<u16>, Option<u32>)> = vec![(None, None); graph.nodes.len()];
        for bit in 0..self.length {
            let founder = births.first().and_then(|&first| graph.line(first, bit).last());
            let ancestral = founder.is_some_and(|founder| graph.founders_bit(founder, bit));
            tables.ancestral_states.push(ancestral);
            for &birth in births {
                let unseen = graph.line(birth, bit).take_while(|&node| reached[node as usize].0 != Some(bit));
                for node in Vec::from_iter(unseen).into_iter().rev() {
                    let above = graph.parent(node, bit);
                    let founder = above.filter(|&above| graph.edges_of(above).is_empty());
                    let fixed =
                        founder.iter().flat_map(|&founder| self.fixed_below(founder, bit)).map(|(flip, _)| flip);
                    let differs = above.is_none() && graph.founders_bit(node, bit) != ancestral;
                    let ticks = fixed.chain(graph.flips_at(node, bit)).map(|flip| flip.tick);
                    let mut latest = above.and_then(|above| reached[above as usize].1);
                    for tick in ticks.chain(differs.then_some(graph.nodes[node as usize].tick)) {
                        // It has to lie on its branch, whose ends may have been made older.
                        let time_of = |node: u32| tables.nodes[tables.row_of(node) as usize].time;
                        let oldest = above.map_or(f64::MAX, |above| time_of(above) - LEAST_AGE_GAP / 2.0);
                        let time = ((now - tick) as f64).clamp(time_of(node), oldest);
                        let state = !latest.map_or(ancestral, |row| tables.mutations[row as usize].state);
                        let (node, parent) = (tables.row_of(node), latest.replace(tables.mutations.len() as u32));
                        tables.mutations.push(MutationRow { bit, node, state, time, parent });
                    }
                    reached[node as usize] = (Some(bit), latest);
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
