//! When a mutation was fixed: at the first death after which all the living had inherited it.
//!
//! Counting each mutation's carriers at each birth would cost more than all else. So the deaths are only noted, and
//! afterwards gone through for the few mutations that may have been fixed, 64 at a time with a bit for each.

use super::graph::Graph;

/// The births and deaths since a graph was last simplified.
#[derive(Clone, Debug, Default)]
pub struct RecentLives {
    /// The nodes from this one on are the births.
    pub first_born: u32,
    deaths: Vec<Death>,
}

#[derive(Clone, Copy, Debug)]
struct Death {
    node: u32,
    /// How many nodes the graph had then.
    nodes: u32,
    tick: u64,
}

impl RecentLives {
    pub fn begin_anew(&mut self, graph: &Graph) {
        self.first_born = graph.nodes.len() as u32;
        self.deaths.clear();
    }

    #[inline]
    pub fn note_death(&mut self, graph: &Graph, node: u32, tick: u64) {
        self.deaths.push(Death { node, nodes: graph.nodes.len() as u32, tick });
    }

    /// The tick at which each of some mutations was fixed, if that was in this time. Each is given as a node and a bit,
    /// and must have heirs among the `living`. It is quickest if they are in order of node.
    pub fn fixing_ticks(
        &self,
        graph: &Graph,
        living: impl Iterator<Item = u32>,
        mutations: &[(u32, u16)],
        length: u16,
    ) -> Vec<Option<u64>> {
        let mut ticks = vec![None; mutations.len()];
        if mutations.is_empty() || self.deaths.is_empty() {
            return ticks;
        }
        let all = living.chain(self.deaths.iter().map(|death| death.node));
        let (first_living, mut carried) = (Vec::from_iter(all.filter(|&node| node < self.first_born)), Vec::new());
        for (mutations, ticks) in mutations.chunks(64).zip(ticks.chunks_mut(64)) {
            find_carried(graph, mutations, length, &mut carried);
            self.go_through(&first_living, &carried, ticks);
        }
        ticks
    }

    fn go_through(&self, first_living: &[u32], carried: &[u64], ticks: &mut [Option<u64>]) {
        let (mut lacking, mut arisen, mut unfixed) = (Counts::default(), 0, u64::MAX >> (64 - ticks.len()));
        for &node in first_living {
            lacking.add(!carried[node as usize]);
            arisen |= carried[node as usize];
        }
        let mut born = self.first_born;
        for death in &self.deaths {
            for &newborn in &carried[std::mem::replace(&mut born, death.nodes) as usize..death.nodes as usize] {
                lacking.add(!newborn);
                arisen |= newborn;
            }
            let mut fixed = lacking.subtract(!carried[death.node as usize]) & arisen & unfixed;
            unfixed ^= fixed;
            while fixed != 0 {
                ticks[fixed.trailing_zeros() as usize] = Some(death.tick);
                fixed &= fixed - 1;
            }
            if unfixed == 0 {
                return;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.deaths[..])
    }
}

/// Fills `carried` with the set of `mutations` that each node has inherited.
fn find_carried(graph: &Graph, mutations: &[(u32, u16)], length: u16, carried: &mut Vec<u64>) {
    carried.clear();
    carried.resize(graph.nodes.len(), 0);
    // By bit: those of the mutations that are at earlier bits.
    let mut before = vec![0u64; usize::from(length) + 1];
    for (nth, &(node, bit)) in mutations.iter().enumerate() {
        carried[node as usize] |= 1 << nth;
        before[usize::from(bit) + 1..].iter_mut().for_each(|set| *set |= 1 << nth);
    }
    let oldest = mutations.iter().map(|&(node, _)| node).min().unwrap_or(0);
    for node in oldest..graph.nodes.len() as u32 {
        for edge in graph.edges_of(node) {
            let within = before[usize::from(edge.right)] ^ before[usize::from(edge.left)];
            carried[node as usize] |= carried[edge.node as usize] & within;
        }
    }
}

/// 64 counts in binary. The first word has the lowest digit of each, and so on.
#[derive(Default)]
struct Counts(Vec<u64>);

impl Counts {
    /// Adds 1 to a set of them.
    #[inline]
    fn add(&mut self, mut carry: u64) {
        for digits in &mut self.0 {
            (*digits, carry) = (*digits ^ carry, *digits & carry);
        }
        if carry != 0 {
            self.0.push(carry);
        }
    }

    /// Takes 1 from a set of them, and returns the set of all that are 0.
    #[inline]
    fn subtract(&mut self, mut borrow: u64) -> u64 {
        let mut zero = u64::MAX;
        for digits in &mut self.0 {
            (*digits, borrow) = (*digits ^ borrow, !*digits & borrow);
            zero &= !*digits;
        }
        zero
    }
}
