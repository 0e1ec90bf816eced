//! The tree of the living at one bit. After a crossover, neighbouring bits can have different trees.

use super::genealogy::{Genealogy, Living};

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
        self.tree_of(&self.living(), bit)
    }

    /// That of each bit's tree.
    pub fn common_ancestors(&self) -> Vec<Option<TreeNode>> {
        let living = self.living();
        let has_one_founder = |bit| self.variants.fixed(bit).next().is_some();
        let ancestor = |bit| has_one_founder(bit).then(|| self.tree_of(&living, bit).common_ancestor())?;
        (0..self.length()).map(ancestor).collect()
    }

    fn tree_of(&self, living: &[&Living], bit: usize) -> Tree {
        let graph = &self.graph;
        let line = |node: u32| std::iter::successors(Some(node), |&node| graph.parent(node, bit as u16));
        // Go up from each of the living until its line meets an earlier one, or ends. There the tree has a node.
        let (mut is_reached, mut inner) = (vec![false; graph.nodes.len()], Vec::new());
        for critter in living {
            let ends_here = |&node: &u32| {
                std::mem::replace(&mut is_reached[node as usize], true) || graph.edges_of(node).is_empty()
            };
            inner.extend(
                line(critter.node).find(ends_here).map(|node| (std::cmp::Reverse(node), critter.variants[bit])),
            );
        }
        inner.sort_unstable();
        inner.dedup_by_key(|(node, _)| *node);

        let place = |node: u32| inner.binary_search_by_key(&std::cmp::Reverse(node), |&(node, _)| node).ok();
        // `heirs_variant` is that of any of the living that descend from the node.
        let describe = |node: u32, heirs_variant: u32, is_leaf: bool| {
            let (ancestor, born) = (graph.nodes[node as usize].ancestor, graph.nodes[node as usize].tick);
            let mut variants = self.variants.line(heirs_variant).map(|variant| self.variants.get(variant));
            let state = variants.find(|variant| variant.ancestor() <= ancestor).is_some_and(|variant| variant.state);
            let parent = line(node).skip(usize::from(!is_leaf)).find_map(place).map(|place| living.len() + place);
            TreeNode { critter: ancestor.critter, born, parent, state }
        };
        let leaves = living.iter().map(|critter| describe(critter.node, critter.variants[bit], true));
        let ancestors = inner.iter().map(|&(node, variant)| describe(node.0, variant, false));
        Tree { nodes: leaves.chain(ancestors).collect(), leaves: living.len() }
    }
}
