//! Dropping from a graph what tells nothing about the living, as tskit's `simplify` does.
//!
//! It keeps the living and the founders that they descend from, and any other node for the bits at which two of their
//! lines meet in it. Edges pass over the rest, and flips move down to the next node that is kept.

use super::graph::{Graph, Node, Segment};

/// What is to be kept, by the graph's old numbers.
pub struct Kept {
    is_kept: Vec<bool>,
    /// Each with its child.
    edges: Vec<(u32, Segment)>,
    pub flips: Vec<KeptFlip>,
    /// By bit; `None` if nobody lives.
    pub roots: Vec<Option<Roots>>,
}

#[derive(Clone, Copy)]
pub struct KeptFlip {
    /// Its place in the graph's `flips`.
    pub place: u32,
    pub bit: u16,
    /// The node that has it now, and the one that will.
    pub node: u32,
    pub heir: u32,
}

/// The top of one bit's trees.
#[derive(Clone, Copy)]
pub struct Roots {
    /// The oldest of the founders that the living have it from, and the next oldest.
    pub oldest: u32,
    pub next: Option<u32>,
    /// The one child through which all of them who have it from the oldest do so, if there is one.
    pub only_child: Option<u32>,
}

impl Kept {
    /// It goes from the youngest to the oldest, and hands each parent the segments through which it has living heirs.
    pub fn of(graph: &Graph, living: impl Iterator<Item = u32>, length: u16) -> Self {
        let mut is_kept = vec![false; graph.nodes.len()];
        living.for_each(|node| is_kept[node as usize] = true);
        let mut kept = Self { is_kept, edges: Vec::new(), flips: Vec::new(), roots: vec![None; length.into()] };
        let mut handed = SegmentLists::new(graph.nodes.len());
        let (mut heirs, mut kept_bits, mut passed_on) = (Vec::new(), Vec::new(), Vec::new());
        for node in (0..graph.nodes.len() as u32).rev() {
            let is_alive = kept.is_kept[node as usize];
            handed.take(node, &mut heirs);
            if heirs.is_empty() && !is_alive {
                continue;
            }
            let (edges, whole) = (graph.edges_of(node), Segment { left: 0, right: length, node });
            if edges.is_empty() {
                kept.note_founder(node, heirs.iter().chain(is_alive.then_some(&whole)));
            }
            kept_bits.clear();
            match is_alive || edges.is_empty() {
                true => kept_bits.push(whole),
                false => find_overlaps(&mut heirs, node, &mut kept_bits),
            }
            kept.is_kept[node as usize] = !kept_bits.is_empty();
            if kept_bits.is_empty() {
                kept.pass_on(graph, node, &heirs, &mut handed);
                continue;
            }
            passed_on.clone_from(&kept_bits);
            for heir in &heirs {
                let mut left = heir.left;
                for own in clipped(&kept_bits, heir) {
                    passed_on.extend((left < own.left).then_some(Segment { left, right: own.left, ..*heir }));
                    kept.edges.push((heir.node, own));
                    left = own.right;
                }
                passed_on.extend((left < heir.right).then_some(Segment { left, ..*heir }));
            }
            kept.pass_on(graph, node, &passed_on, &mut handed);
        }
        kept
    }

    /// `segments` are the bits of a node that the living have, each with the first kept node on its way to them.
    #[inline(always)]
    fn pass_on(&mut self, graph: &Graph, node: u32, segments: &[Segment], handed: &mut SegmentLists) {
        let edges = graph.edges_of(node);
        for segment in segments {
            clipped(edges, segment).for_each(|edge| handed.add(edge.node, Segment { node: segment.node, ..edge }));
        }
        for place in graph.flips_of(node) {
            let bit = graph.flips[place].bit;
            if let Some(heir) = segments.iter().find(|segment| (segment.left..segment.right).contains(&bit)) {
                self.flips.push(KeptFlip { place: place as u32, bit, node, heir: heir.node });
            }
        }
    }

    /// Founders must come from the youngest to the oldest. One that lives is among its own heirs.
    fn note_founder<'a>(&mut self, founder: u32, heirs: impl Iterator<Item = &'a Segment>) {
        for heir in heirs {
            for roots in &mut self.roots[heir.left.into()..heir.right.into()] {
                *roots = Some(match *roots {
                    Some(known) if known.oldest == founder => Roots { only_child: None, ..known },
                    known => {
                        Roots { oldest: founder, next: known.map(|known| known.oldest), only_child: Some(heir.node) }
                    }
                });
            }
        }
    }

    /// Leaves only these in the graph, and returns the new number of each node that is kept.
    pub fn rebuild(self, graph: &mut Graph) -> Vec<u32> {
        let Self { is_kept, mut edges, mut flips, .. } = self;
        edges.sort_unstable_by_key(|(child, edge)| u64::from(*child) << 16 | u64::from(edge.left));
        edges.dedup_by(|(child, edge), (earlier_child, earlier)| {
            let continues = (*child, edge.node, edge.left) == (*earlier_child, earlier.node, earlier.right);
            earlier.right = if continues { edge.right } else { earlier.right };
            continues
        });
        flips.sort_unstable_by_key(|flip| (u64::from(flip.heir) << 16 | u64::from(flip.bit), flip.place));
        let kept_flips = Vec::from_iter(flips.iter().map(|flip| graph.flips[flip.place as usize]));
        graph.flips.clone_from(&kept_flips);

        let (mut numbers, mut edges) = (vec![0; graph.nodes.len()], edges.into_iter().peekable());
        let (mut count, mut first_flip) = (0, 0);
        graph.edges.clear();
        for old in (0..graph.nodes.len()).filter(|&old| is_kept[old]) {
            graph.nodes[count] = Node { first_edge: graph.edges.len() as u32, first_flip, ..graph.nodes[old] };
            while let Some((_, edge)) = edges.next_if(|&(child, _)| child as usize == old) {
                graph.edges.push(Segment { node: numbers[edge.node as usize], ..edge });
            }
            first_flip +=
                flips[first_flip as usize..].iter().take_while(|flip| flip.heir as usize == old).count() as u32;
            numbers[old] = count as u32;
            count += 1;
        }
        graph.nodes.truncate(count);
        graph.founders.retain(|&(node, _)| is_kept[node as usize]);
        graph.founders.iter_mut().for_each(|(node, _)| *node = numbers[*node as usize]);
        numbers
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
