//! The weakest of a species, found by counting among those near the last cutoff, with no sort and no copy of the herd.

use std::hint::select_unpredictable as select;

use wide::{CmpLt, i16x8};

use crate::sim::rules::weakest::Candidates;
use crate::sim::store::{Body, State, each};

/// A herd of up to this many has a bit for each critter in one word.
const FEW: usize = 64;

#[derive(Clone, Copy)]
struct Weak {
    strength: i32,
    slot: u32,
}

#[derive(Default)]
pub struct WeakestFinder {
    /// By species: the strength of the last one replaced. It only says where to look first.
    last_cutoffs: Vec<i32>,
    /// By thread.
    weak: Vec<Vec<Weak>>,
}

impl WeakestFinder {
    pub fn find(&mut self, world: &State, species: usize, count: usize) -> Candidates {
        let (bodies, cap) = (world.bodies(species), world.species[species].greatest_strength());
        if bodies.len() <= FEW && cap < i16::MAX.into() {
            return among_few(bodies, count, cap);
        }
        self.last_cutoffs.resize(self.last_cutoffs.len().max(species + 1), cap);
        let last = self.last_cutoffs[species].min(cap);
        let mut limit = last + (cap - last) / 4;
        while self.gather(bodies, limit, world.threads()) < count {
            limit += (cap - limit + 1) / 2;
        }
        let cutoff = self.cutoff(count, limit);
        self.last_cutoffs[species] = cutoff;
        let mut candidates = Candidates::default();
        for &Weak { strength, slot } in self.weak.iter().flatten().filter(|weak| weak.strength <= cutoff) {
            if strength < cutoff { candidates.certain.push(slot) } else { candidates.tied.push(slot) }
        }
        candidates
    }

    /// Lists, in order of slots, all that are no stronger than `limit`.
    fn gather(&mut self, bodies: &[Body], limit: i32, threads: usize) -> usize {
        const BATCH: usize = 64;
        self.weak.resize_with(threads, Vec::new);
        self.weak.iter_mut().for_each(Vec::clear);
        let stretch = bodies.len().div_ceil(threads);
        each(threads, bodies.chunks(stretch).zip(&mut self.weak).enumerate(), |(number, (bodies, list))| {
            let (mut found, mut slot) = (std::mem::take(list), (number * stretch) as u32);
            for bodies in bodies.chunks(BATCH) {
                // A bit for each, the first lowest: there is no branch on any one of them.
                let mut weak = bodies
                    .iter()
                    .rfold(0u64, |bits, body| 2 * bits + u64::from((body.strength as u32) < limit as u32 + 1));
                while weak != 0 {
                    let nth = weak.trailing_zeros();
                    found.push(Weak { strength: bodies[nth as usize].strength, slot: slot + nth });
                    weak &= weak - 1;
                }
                slot += BATCH as u32;
            }
            // Nearly all may tie once, as at a world's first matings. That much room is not kept.
            found.shrink_to((2 * found.len()).max(1 << 16));
            *list = found;
        });
        self.weak.iter().map(Vec::len).sum()
    }

    /// The strength of the `count`th weakest of those gathered, found by counting a digit at a time.
    fn cutoff(&self, count: usize, limit: i32) -> i32 {
        const DIGIT: u32 = 7;
        let (mut prefix, mut wanted) = (0, count as u32);
        for shift in (0..=limit.max(1).ilog2() / DIGIT).rev().map(|digit| digit * DIGIT) {
            let mut counts = [0u32; 1 << DIGIT];
            for Weak { strength, .. } in self.weak.iter().flatten() {
                counts[(strength >> shift) as usize % counts.len()] += u32::from(strength >> shift >> DIGIT == prefix);
            }
            let mut digit = 0;
            while counts[digit] < wanted {
                wanted -= counts[digit];
                digit += 1;
            }
            prefix = prefix << DIGIT | digit as i32;
        }
        prefix
    }
}

/// Compares eight strengths at a time, and finds the cutoff bit by bit: it is the highest that fewer than `count` are below.
fn among_few(bodies: &[Body], count: usize, cap: i32) -> Candidates {
    let mut strengths = [i16::MAX; FEW];
    strengths.iter_mut().zip(bodies).for_each(|(strength, body)| *strength = body.strength as i16);
    let eights: [i16x8; FEW / 8] = bytemuck::cast(strengths);
    let below = |limit: i16| {
        eights.iter().rfold(0u64, |set, eight| set << 8 | eight.cmp_lt(i16x8::splat(limit)).move_mask() as u64)
    };
    let cutoff = (0..=cap.max(1).ilog2()).rfold(0, |cutoff, bit| {
        let higher = cutoff | 1 << bit;
        // A comparison that holds gives -1.
        let weaker = -eights.iter().map(|eight| eight.cmp_lt(i16x8::splat(higher))).sum::<i16x8>().reduce_add();
        select((weaker as usize) < count, higher, cutoff)
    });
    let (mut candidates, certain) = (Candidates::default(), below(cutoff));
    for (slots, mut set) in [(&mut candidates.certain, certain), (&mut candidates.tied, below(cutoff + 1) & !certain)] {
        while set != 0 {
            slots.push(set.trailing_zeros());
            set &= set - 1;
        }
    }
    candidates
}
