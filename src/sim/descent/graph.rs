//! Which parent gave which bits, as tskit records it: a node for each genome, an edge for each stretch that it
//! inherited, and a flip for each mutation. A birth only adds to these lists, and `simplifying.rs` thins them out.

use std::ops::Range;

use crate::brain::TraitTable;

/// One genome of one critter. It is packed since there is one in each node and each flip.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct Ancestor {
    pub critter: u64,
    /// How often its genome had been edited by hand.
    pub edits: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub ancestor: Ancestor,
    /// The tick of its birth, or of the edit.
    pub tick: u64,
    /// Where it was born.
    pub region: Option<u8>,
    pub first_edge: u32,
    pub first_flip: u32,
}

impl Node {
    pub fn new(ancestor: Ancestor, tick: u64, region: Option<usize>) -> Self {
        Self { ancestor, tick, region: region.map(|region| region as u8), first_edge: 0, first_flip: 0 }
    }
}

/// The bits from `left` up to `right`, and a node. As an edge, that is the parent which gave them.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub left: u16,
    pub right: u16,
    pub node: u32,
}

/// A mutation. It belongs to the node in which it arose, or once that is dropped, to the next one down the bit's line.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub bit: u16,
    pub mutant: Ancestor,
    pub tick: u64,
}

/// Parents come before their children. A founder is a node without edges.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// By child, and then in order of their bits.
    pub edges: Vec<Segment>,
    /// By node, then by bit, and then the oldest first.
    pub flips: Vec<Flip>,
    /// The node and the genome of each founder, in order.
    pub founders: Vec<(u32, TraitTable)>,
}

impl Graph {
    /// The edges and the flipped bits must be in order.
    #[inline]
    pub fn add(
        &mut self,
        node: Node,
        edges: impl Iterator<Item = (Range<u16>, u32)>,
        flipped: impl Iterator<Item = usize>,
    ) -> u32 {
        self.nodes.push(Node { first_edge: self.edges.len() as u32, first_flip: self.flips.len() as u32, ..node });
        edges.for_each(|(bits, node)| self.edges.push(Segment { left: bits.start, right: bits.end, node }));
        self.flips.extend(flipped.map(|bit| Flip { bit: bit as u16, mutant: node.ancestor, tick: node.tick }));
        self.nodes.len() as u32 - 1
    }

    pub fn add_founder(&mut self, node: Node, genome: TraitTable) -> u32 {
        let number = self.add(node, std::iter::empty(), std::iter::empty());
        self.founders.push((number, genome));
        number
    }

    #[inline]
    pub fn edges_of(&self, child: u32) -> &[Segment] {
        let end = self.nodes.get(child as usize + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        &self.edges[self.nodes[child as usize].first_edge as usize..end]
    }

    /// A node's part of `flips`.
    #[inline]
    pub fn flips_of(&self, node: u32) -> Range<usize> {
        let end = self.nodes.get(node as usize + 1).map_or(self.flips.len(), |next| next.first_flip as usize);
        self.nodes[node as usize].first_flip as usize..end
    }

    /// Those of one bit, the oldest first.
    pub fn flips_at(&self, node: u32, bit: u16) -> &[Flip] {
        let all = &self.flips[self.flips_of(node)];
        &all[all.partition_point(|flip| flip.bit < bit)..all.partition_point(|flip| flip.bit <= bit)]
    }

    /// The next node up the line of one bit, which the living must have inherited from `child`. `None` for a founder.
    #[inline]
    pub fn parent(&self, child: u32, bit: u16) -> Option<u32> {
        let edges = self.edges_of(child);
        Some(edges.get(edges.partition_point(|edge| edge.right <= bit))?.node)
    }

    /// A node and those that it has a bit from, up to a founder.
    pub fn line(&self, node: u32, bit: u16) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), move |&node| self.parent(node, bit))
    }

    /// What the founder with this node had.
    pub fn founders_bit(&self, node: u32, bit: u16) -> bool {
        self.founders[self.founders.partition_point(|&(founder, _)| founder < node)].1.bit(bit.into())
    }

    pub fn size(&self) -> usize {
        self.nodes.len() + self.edges.len() + self.flips.len()
    }

    pub fn bytes(&self) -> usize {
        let founders = size_of_val(&self.founders[..]);
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + size_of_val(&self.flips[..]) + founders
    }
}
