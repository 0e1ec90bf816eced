//! The tree of the living at one bit. After a crossover, neighbouring bits can have different trees.

use std::cmp::Reverse;

use super::genealogy::Genealogy;

/// The living, the ancestors in whom their lines meet, and the founders. There is a root for each founder.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    /// The living come first, in order of id, and every other node comes after its children. A living critter that is
    /// also an ancestor has a node as each.
    pub nodes: Vec<TreeNode>,
    /// How many of the nodes are the living.
    pub leaves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TreeNode {
    pub critter: u64,
    /// The tick of its birth, or of the last edit of its genome.
    pub born: u64,
    /// `None` for a founder.
    pub parent: Option<usize>,
    /// What it has at this bit.
    pub state: bool,
}

impl Tree {
    /// The children of each node.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        (0..self.nodes.len())
            .for_each(|node| self.nodes[node].parent.iter().for_each(|&parent| children[parent].push(node)));
        children
    }

    /// The row of each node in a drawing whose branches do not cross. The leaves have the rows from 0, and an ancestor
    /// is midway between its outermost children.
    pub fn rows(&self) -> Vec<f32> {
        let (children, mut open) = (self.children(), self.roots().collect::<Vec<_>>());
        let (mut rows, mut next_row) = (vec![0.0; self.nodes.len()], 0.0);
        while let Some(node) = open.pop() {
            open.extend(&children[node]);
            if node < self.leaves {
                (rows[node], next_row) = (next_row, next_row + 1.0);
            }
        }
        for node in self.leaves..self.nodes.len() {
            rows[node] = (rows[children[node][0]] + rows[children[node][children[node].len() - 1]]) / 2.0;
        }
        rows
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].parent.is_none())
    }

    /// The latest that all the living descend from. `None` if they descend from several founders, or nobody lives.
    pub fn common_ancestor(&self) -> Option<TreeNode> {
        let [root] = self.roots().collect::<Vec<_>>()[..] else { return None };
        match self.nodes.iter().filter(|node| node.parent == Some(root)).collect::<Vec<_>>()[..] {
            [only_child] => Some(*only_child),
            _ => Some(self.nodes[root]),
        }
    }
}

impl Genealogy {
    /// # Panics
    /// If genomes have no such bit.
    pub fn tree(&self, bit: usize) -> Tree {
        assert!(bit < self.length(), "there is no bit {bit}");
        let (graph, living, bit) = (&self.graph, self.living_nodes(), bit as u16);
        // Go up from each of the living until its line meets an earlier one, or ends. There the tree has a node.
        let (mut is_reached, mut inner) = (vec![false; graph.nodes.len()], Vec::new());
        for &critter in &living {
            let ends_here = |&node: &u32| {
                std::mem::replace(&mut is_reached[node as usize], true) || graph.edges_of(node).is_empty()
            };
            inner.extend(graph.line(critter, bit).find(ends_here).map(Reverse));
        }
        inner.sort_unstable();
        inner.dedup();

        // At first, the `state` of all but a founder says whether it differs from its parent's.
        let describe = |node: u32, is_leaf: bool| {
            let (critter, born) = (graph.nodes[node as usize].ancestor.critter, graph.nodes[node as usize].tick);
            let mut flips = 0;
            for above in graph.line(node, bit) {
                if (is_leaf || above != node)
                    && let Ok(place) = inner.binary_search(&Reverse(above))
                {
                    flips += if graph.edges_of(above).is_empty() { self.fixed_below(above, bit).len() } else { 0 };
                    return TreeNode { critter, born, parent: Some(living.len() + place), state: flips % 2 == 1 };
                }
                flips += graph.flips_at(above, bit).len();
            }
            TreeNode { critter, born, parent: None, state: graph.founders_bit(node, bit) }
        };
        let leaves = living.iter().map(|&node| describe(node, true));
        let mut nodes = Vec::from_iter(leaves.chain(inner.iter().map(|node| describe(node.0, false))));
        for node in (0..nodes.len()).rev() {
            nodes[node].state ^= nodes[node].parent.is_some_and(|parent| nodes[parent].state);
        }
        Tree { nodes, leaves: living.len() }
    }
}
