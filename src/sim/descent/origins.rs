//! What a genealogy says of the living as a whole: their founders, common ancestors and substitutions.

use std::collections::BTreeMap;

use super::genealogy::{Genealogy, Mutation};

#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    /// By each founder's id: how many of the living's bits descend from it. None has 0.
    pub founders_bits: BTreeMap<u64, u64>,
    /// By bit: the id and the tick of birth of the latest that all the living descend from, if they have one founder.
    pub common_ancestors: Vec<Option<(u64, u64)>>,
    /// Every mutation that all the living have inherited, in the order in which they arose. A later one can have
    /// flipped its bit back.
    pub substitutions: Vec<Mutation>,
}

impl Genealogy {
    pub(in crate::sim) fn origins(&mut self) -> Origins {
        self.simplify();
        let (graph, living, mut origins) = (&self.graph, self.living_nodes(), Origins::default());
        // By node: the last bit whose lines have reached it, and the founder that it has that bit from.
        let (mut reached, mut bits) = (vec![(None, 0); graph.nodes.len()], vec![0u64; graph.nodes.len()]);
        let mut line = Vec::new();
        for bit in 0..self.length {
            let (mut founders, mut oldest_meeting) = (Vec::new(), living.first().copied());
            for &critter in &living {
                let mut node = critter;
                let founder = loop {
                    if reached[node as usize].0 == Some(bit) {
                        oldest_meeting = oldest_meeting.min(Some(node));
                        break reached[node as usize].1;
                    }
                    line.push(node);
                    let Some(parent) = graph.parent(node, bit) else {
                        founders.push(node);
                        break node;
                    };
                    node = parent;
                };
                line.drain(..).for_each(|node| reached[node as usize] = (Some(bit), founder));
                bits[founder as usize] += 1;
            }
            let common = oldest_meeting.filter(|_| founders.len() == 1).map(|node| graph.nodes[node as usize]);
            origins.common_ancestors.push(common.map(|node| (node.ancestor.critter, node.tick)));
            if let [founder] = founders[..] {
                origins.substitutions.extend(self.mutations(founder, bit, std::iter::empty()));
            }
        }
        let founders = graph.founders.iter().map(|&(node, _)| node as usize);
        origins.founders_bits = founders.map(|node| (graph.nodes[node].ancestor.critter, bits[node])).collect();
        origins.substitutions.sort_by_key(|mutation| mutation.arose_at);
        origins
    }
}
