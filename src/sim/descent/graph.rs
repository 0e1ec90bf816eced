//! Which parent gave which bits, as tskit records it: a node for each genome, and an edge for each stretch that it
//! inherited. Now and then [`Graph::simplify`] drops what tells nothing about the living.

use std::ops::Range;

/// One genome of one critter. Down any line of descent, these only increase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
    first_edge: u32,
}

impl Node {
    pub fn new(ancestor: Ancestor, tick: u64, region: Option<usize>) -> Self {
        Self { ancestor, tick, region: region.map(|region| region as u8), first_edge: 0 }
    }
}

/// The bits from `left` up to `right`, and a node. As an edge, that is the parent which gave them.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub left: u16,
    pub right: u16,
    pub node: u32,
}

/// Parents come before their children. A founder is a node without edges.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// By child, and then in order of their bits.
    edges: Vec<Segment>,
    size_when_simplified: usize,
}

/// A graph is simplified when it has doubled and grown by this much, so that the cost for each birth is bounded.
const LEAST_GROWTH: usize = 16_384;

impl Graph {
    #[inline]
    pub fn add(&mut self, node: Node, edges: impl Iterator<Item = (Range<u16>, u32)>) -> u32 {
        self.nodes.push(Node { first_edge: self.edges.len() as u32, ..node });
        edges.for_each(|(bits, node)| self.edges.push(Segment { left: bits.start, right: bits.end, node }));
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn edges_of(&self, child: u32) -> &[Segment] {
        let end = self.nodes.get(child as usize + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        &self.edges[self.nodes[child as usize].first_edge as usize..end]
    }

    /// The next node up the line of one bit, which the living must have inherited from `child`. `None` for a founder.
    pub fn parent(&self, child: u32, bit: u16) -> Option<u32> {
        let edges = self.edges_of(child);
        Some(edges.get(edges.partition_point(|edge| edge.right <= bit))?.node)
    }

    pub fn is_due_to_simplify(&self) -> bool {
        self.nodes.len() + self.edges.len() > 2 * self.size_when_simplified + LEAST_GROWTH
    }

    /// Keeps the `living` and the founders that they descend from, and any other node for the bits at which two of their
    /// lines meet in it. Edges pass over the rest. The numbers in `living` become the new ones.
    ///
    /// It goes from the youngest to the oldest, and hands each parent the segments through which it has living heirs.
    pub fn simplify(&mut self, living: &mut [&mut u32], length: u16) {
        let mut is_alive = vec![false; self.nodes.len()];
        living.iter().for_each(|node| is_alive[**node as usize] = true);
        let (mut handed, mut is_kept) = (SegmentLists::new(self.nodes.len()), is_alive.clone());
        let (mut heirs, mut kept_bits, mut passed_on) = (Vec::new(), Vec::new(), Vec::new());
        let mut new_edges: Vec<(u32, Segment)> = Vec::with_capacity(self.size_when_simplified);
        for node in (0..self.nodes.len() as u32).rev() {
            handed.take(node, &mut heirs);
            if heirs.is_empty() && !is_alive[node as usize] {
                continue;
            }
            let edges = self.edges_of(node);
            kept_bits.clear();
            match is_alive[node as usize] || edges.is_empty() {
                true => kept_bits.push(Segment { left: 0, right: length, node }),
                false => find_overlaps(&mut heirs, node, &mut kept_bits),
            }
            is_kept[node as usize] = !kept_bits.is_empty();
            passed_on.clone_from(&kept_bits);
            for heir in &heirs {
                let mut left = heir.left;
                for kept in clipped(&kept_bits, heir) {
                    passed_on.extend((left < kept.left).then_some(Segment { left, right: kept.left, ..*heir }));
                    new_edges.push((heir.node, kept));
                    left = kept.right;
                }
                passed_on.extend((left < heir.right).then_some(Segment { left, ..*heir }));
            }
            for segment in &passed_on {
                clipped(edges, segment).for_each(|edge| handed.add(edge.node, Segment { node: segment.node, ..edge }));
            }
        }
        let numbers = self.rebuild(&is_kept, new_edges);
        living.iter_mut().for_each(|node| **node = numbers[**node as usize]);
    }

    /// Returns the new number of each node that is kept.
    fn rebuild(&mut self, is_kept: &[bool], mut edges: Vec<(u32, Segment)>) -> Vec<u32> {
        edges.sort_unstable_by_key(|(child, edge)| u64::from(*child) << 16 | u64::from(edge.left));
        edges.dedup_by(|(child, edge), (earlier_child, earlier)| {
            let continues = (*child, edge.node, edge.left) == (*earlier_child, earlier.node, earlier.right);
            earlier.right = if continues { edge.right } else { earlier.right };
            continues
        });
        let (mut numbers, mut edges, mut kept) = (vec![0; self.nodes.len()], edges.into_iter().peekable(), 0);
        self.edges.clear();
        for old in (0..self.nodes.len()).filter(|&old| is_kept[old]) {
            self.nodes[kept] = Node { first_edge: self.edges.len() as u32, ..self.nodes[old] };
            while let Some((_, edge)) = edges.next_if(|&(child, _)| child as usize == old) {
                self.edges.push(Segment { node: numbers[edge.node as usize], ..edge });
            }
            numbers[old] = kept as u32;
            kept += 1;
        }
        self.nodes.truncate(kept);
        self.size_when_simplified = kept + self.edges.len();
        numbers
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }
}

/// The parts of `ordered`, which do not overlap, that lie within the bits of `within`.
#[inline]
fn clipped(ordered: &[Segment], within: &Segment) -> impl Iterator<Item = Segment> {
    let Segment { left, right, .. } = *within;
    let overlapping =
        ordered[ordered.partition_point(|one| one.right <= left)..].iter().take_while(move |one| one.left < right);
    overlapping.map(move |one| Segment { left: one.left.max(left), right: one.right.min(right), node: one.node })
}

/// Adds to `overlaps`, in order and as segments of `node`, the bits that two or more of `segments` cover.
#[inline]
fn find_overlaps(segments: &mut [Segment], node: u32, overlaps: &mut Vec<Segment>) {
    segments.sort_unstable_by_key(|segment| segment.left);
    let mut covered_to = 0;
    for segment in segments {
        let (left, right) = (segment.left, segment.right.min(covered_to));
        match overlaps.last_mut() {
            _ if left >= right => {}
            Some(last) if left <= last.right => last.right = last.right.max(right),
            _ => overlaps.push(Segment { left, right, node }),
        }
        covered_to = covered_to.max(segment.right);
    }
}

/// A linked list of segments for each node, in one allocation.
struct SegmentLists {
    first: Vec<u32>,
    /// Each with the place of the next. Place 0 ends a list.
    links: Vec<(Segment, u32)>,
    first_free: u32,
}

impl SegmentLists {
    fn new(nodes: usize) -> Self {
        Self { first: vec![0; nodes], links: vec![(Segment { left: 0, right: 0, node: 0 }, 0)], first_free: 0 }
    }

    #[inline]
    fn add(&mut self, list: u32, segment: Segment) {
        let (first, link) = (&mut self.first[list as usize], self.first_free);
        if link == 0 {
            self.links.push((segment, *first));
            *first = self.links.len() as u32 - 1;
        } else {
            self.first_free = std::mem::replace(&mut self.links[link as usize], (segment, *first)).1;
            *first = link;
        }
    }

    /// Moves a list into `segments`.
    #[inline]
    fn take(&mut self, list: u32, segments: &mut Vec<Segment>) {
        segments.clear();
        let mut place = std::mem::take(&mut self.first[list as usize]);
        while place != 0 {
            let (segment, next) = &mut self.links[place as usize];
            segments.push(*segment);
            (place, self.first_free) = (std::mem::replace(next, self.first_free), place);
        }
    }
}
