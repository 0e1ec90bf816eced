//! A genealogy in the terms of a tskit tree sequence, from which each living genome can be rebuilt.

use super::genealogy::Genealogy;

/// tskit wants a parent to be older than its child, so one that was born in the same tick is made older by this.
const LEAST_AGE_GAP: f64 = 1.0 / 1024.0;

/// A bit is a site, and the bits from 0 to a genome's length are the sequence.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeSequence {
    /// The samples come first: the living as they are now, at time 0. The others are genomes as they were born.
    pub nodes: Vec<NodeRow>,
    pub samples: usize,
    pub edges: Vec<EdgeRow>,
    /// By bit: what the first sample's founder had.
    pub ancestral_states: Vec<bool>,
    /// By bit, and parents first. A founder that differs from the ancestral state has one too.
    pub mutations: Vec<MutationRow>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeRow {
    /// In ticks before now.
    pub time: f64,
    pub critter: u64,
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
    /// The row of the one before it on its line.
    pub parent: Option<u32>,
}

impl Genealogy {
    /// At the tick `now`, with a sample for each of `ids`, which must be all the living.
    pub(in crate::sim) fn tree_sequence(&self, ids: &[u64], now: u64) -> TreeSequence {
        let living: Vec<_> = ids.iter().filter_map(|&id| self.critter(id)).collect();
        let (mut graph, mut births) = (self.graph.clone(), living.iter().map(|one| one.node).collect::<Vec<_>>());
        graph.simplify(&mut births.iter_mut().collect::<Vec<_>>(), self.length);
        let row_of = |node: u32| living.len() as u32 + node;

        let mut tables = TreeSequence { samples: living.len(), ..TreeSequence::default() };
        tables.nodes.extend(living.iter().map(|one| NodeRow { time: 0.0, critter: one.id }));
        let ancestors = graph.nodes.iter();
        tables
            .nodes
            .extend(ancestors.map(|node| NodeRow { time: (now - node.tick) as f64, critter: node.ancestor.critter }));
        let to_samples = (0..).zip(&births).map(|(child, &node)| EdgeRow {
            left: 0,
            right: self.length,
            parent: row_of(node),
            child,
        });
        tables.edges.extend(to_samples);
        for child in (0..graph.nodes.len() as u32).rev() {
            let edges = graph.edges_of(child).iter();
            tables.edges.extend(edges.map(|edge| EdgeRow {
                left: edge.left,
                right: edge.right,
                parent: row_of(edge.node),
                child: row_of(child),
            }));
        }
        // Each node's edges to its children come before those to its parents.
        for &EdgeRow { parent, child, .. } in &tables.edges {
            let least = tables.nodes[child as usize].time + LEAST_AGE_GAP;
            tables.nodes[parent as usize].time = tables.nodes[parent as usize].time.max(least);
        }

        // By variant, once it has been seen: the row of the latest mutation on its line.
        let mut rows: Vec<Option<Option<u32>>> = vec![None; self.variants.count()];
        for bit in 0..self.length {
            let founders = living.first().and_then(|first| self.variants.line(first.variants[usize::from(bit)]).last());
            let ancestral = founders.is_some_and(|variant| self.variants.get(variant).state);
            tables.ancestral_states.push(ancestral);
            for (critter, mut node) in living.iter().zip(births.iter().copied()) {
                let unseen = self
                    .variants
                    .line(critter.variants[usize::from(bit)])
                    .take_while(|&one| rows[one as usize].is_none());
                let place = |variant: u32| {
                    let had_it =
                        |parent: &u32| graph.nodes[*parent as usize].ancestor >= self.variants.get(variant).ancestor();
                    while let Some(parent) = graph.parent(node, bit).filter(had_it) {
                        node = parent;
                    }
                    (variant, node)
                };
                for (number, node) in unseen.map(place).collect::<Vec<_>>().into_iter().rev() {
                    let (variant, is_founders) = (self.variants.get(number), graph.edges_of(node).is_empty());
                    let row = (!is_founders || variant.state != ancestral).then(|| {
                        let parent = rows[variant.parent as usize].flatten();
                        tables.mutations.push(MutationRow { bit, node: row_of(node), state: variant.state, parent });
                        tables.mutations.len() as u32 - 1
                    });
                    rows[number as usize] = Some(row);
                }
            }
        }
        tables
    }
}
