//! Dispersal without a search at each mating: the cells within reach of a cell stay the same until a wall changes.
//!
//! They are kept as windows on the grid, each of which is searched for critters in one step.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use wide::u8x16;

use crate::brain::Luck;
use crate::config::Replace;
use crate::sim::rules::dispersal::Mating;
use crate::sim::store::{PackedThing, Slots, State, Walker};

/// The cells of a window.
const WIDTH: usize = 16;
/// So many windows have a bit for each cell in one word.
const GROUP: usize = 64 / WIDTH;
/// Past this many windows in all, further walks are not kept.
const MOST_KEPT: usize = 1 << 17;
/// A farther walk costs too much to keep.
const FARTHEST: u16 = 24;
/// The cells of such a walk on open ground.
const MOST_CELLS: usize = 3 * FARTHEST as usize * (FARTHEST as usize + 1) + 1;
/// Up to so many critters that tie, sorting is the quickest way to order them.
const MOST_SORTED: usize = 24;
/// In a larger world too few matings would find their walk kept.
const LARGEST_GRID: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Windows {
    /// The grid index of each one's first cell.
    starts: [u32; GROUP],
    /// The cells that the walk reaches.
    reached: u64,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// 0 if any may be replaced, and `i32::MAX` for one that is spared.
    strength: i32,
    slot: u32,
    /// Its place in [`KeptWalks::ranks`].
    cell: u32,
}

/// The walks of one species.
#[derive(Default)]
pub struct KeptWalks {
    /// By grid index: its part of `windows`, which is empty until it has been walked from.
    walks: Vec<Range<u32>>,
    windows: Vec<Windows>,
    /// For each cell of each of `windows`: how many cells its walk reaches before it.
    ranks: Vec<u32>,
    /// Room for the critters of one walk.
    found: Vec<Candidate>,
    /// Room for their slots, by the ranks of their cells.
    slots_by_rank: Vec<u32>,
}

impl KeptWalks {
    /// `None` if the walk is not kept, and there is no room for it.
    pub fn replaced(&mut self, world: &State, mating: &Mating, walker: &mut Walker, luck: &mut Luck) -> Option<Slots> {
        let from = world.grid.index(mating.at);
        if self.walks.get(from).is_none_or(Range::is_empty) {
            self.keep(world, mating, walker)?;
        }
        let [weakest, second] = self.find(world, mating, self.walks[from].clone());
        let cutoff = if mating.offspring == 1 || second == i32::MAX { weakest } else { second };
        let (found, mut replaced, mut tied) = (&mut self.found[..], Slots::new(), 0);
        if cutoff == i32::MAX {
            return Some(replaced);
        }
        let mut certain = 0;
        for nth in 0..found.len() {
            let one = found[nth];
            certain = select(one.strength < cutoff, one.slot, certain);
            found[tied] = one;
            tied += usize::from(one.strength == cutoff);
        }
        if weakest < cutoff {
            replaced.push(certain);
        }
        let (tied, missing) = (&mut found[..tied], tied.min(mating.offspring - replaced.len()));
        if tied.len() <= MOST_SORTED {
            tied.sort_unstable_by_key(|one| self.ranks[one.cell as usize]);
        } else {
            order_slots(tied, &self.ranks, &mut self.slots_by_rank);
        }
        luck.draw_to_front(tied, missing);
        tied[..missing].iter().for_each(|one| replaced.push(one.slot));
        Some(replaced)
    }

    /// Lists the mating's species within a walk, and returns the two least strengths.
    #[inline]
    fn find(&mut self, world: &State, mating: &Mating, walk: Range<u32>) -> [i32; 2] {
        let (bodies, pedigrees) = (world.bodies(mating.species), world.pedigrees(mating.species));
        let (things, occupants) = (bytemuck::cast_slice::<_, u8>(&world.grid.things), &world.grid.occupants[..]);
        let marked = u8x16::splat(PackedThing::critter(mating.species, true).0);
        let mut least = [i32::MAX; 2];
        self.found.clear();
        for (number, Windows { starts, reached }) in walk.clone().zip(&self.windows[walk.start as usize..]) {
            let in_window = |start: u32| {
                let cells = *things[start as usize..].first_chunk::<WIDTH>().expect("a window lies within the grid");
                (u8x16::new(cells) | u8x16::splat(1)).cmp_eq(marked).move_mask() as u64
            };
            let mut critters = reached & starts.iter().rfold(0, |set, &start| set << WIDTH | in_window(start));
            while critters != 0 {
                let nth = critters.trailing_zeros() as usize;
                critters &= critters - 1;
                let slot = occupants[starts[nth / WIDTH] as usize + nth % WIDTH];
                let strength = select(mating.replace == Replace::Weakest, bodies[slot as usize].strength, 0);
                let strength = select(pedigrees[slot as usize].id < mating.first_newborn, strength, i32::MAX);
                least = [least[0].min(strength), least[1].min(strength).max(least[0])];
                self.found.push(Candidate { strength, slot, cell: number * u64::BITS + nth as u32 });
            }
        }
        least
    }

    #[cold]
    fn keep(&mut self, world: &State, mating: &Mating, walker: &mut Walker) -> Option<()> {
        let (grid, first) = (&world.grid, self.windows.len());
        if mating.dispersal > FARTHEST
            || !(WIDTH..=LARGEST_GRID).contains(&grid.things.len())
            || first * GROUP > MOST_KEPT
        {
            return None;
        }
        let cells = walker.within(world, mating.at, mating.dispersal);
        let mut cells = Vec::from_iter(cells.iter().map(|&cell| grid.index(cell)).zip(0..));
        cells.sort_unstable();
        let (mut cells, mut window) = (cells.into_iter().peekable(), first * GROUP);
        while let Some(start) = cells.peek().map(|&(index, _)| index.min(grid.things.len() - WIDTH)) {
            self.windows.resize(window / GROUP + 1, Windows::default());
            self.ranks.resize(self.windows.len() * GROUP * WIDTH, 0);
            let Windows { starts, reached } = &mut self.windows[window / GROUP];
            starts[window % GROUP] = start as u32;
            while let Some((index, rank)) = cells.next_if(|&(index, _)| index < start + WIDTH) {
                *reached |= 1 << (window % GROUP * WIDTH + index - start);
                self.ranks[window * WIDTH + index - start] = rank;
            }
            window += 1;
        }
        self.slots_by_rank.resize(MOST_CELLS, 0);
        self.walks.resize(grid.things.len(), 0..0);
        self.walks[grid.index(mating.at)] = first as u32..self.windows.len() as u32;
        Some(())
    }
}

/// Puts the critters' slots in the order in which the walk meets them, without comparing any two.
fn order_slots(critters: &mut [Candidate], ranks: &[u32], slots_by_rank: &mut [u32]) {
    let (mut taken, mut next) = ([0u64; MOST_CELLS.div_ceil(64)], 0);
    for one in critters.iter() {
        let rank = ranks[one.cell as usize] as usize;
        taken[rank / 64] |= 1 << (rank % 64);
        slots_by_rank[rank] = one.slot;
    }
    for (word, mut bits) in taken.into_iter().enumerate() {
        while bits != 0 {
            critters[next].slot = slots_by_rank[64 * word + bits.trailing_zeros() as usize];
            (bits, next) = (bits & (bits - 1), next + 1);
        }
    }
}
