//! The census of some critters, four at a time.

use std::sync::atomic::Ordering::Relaxed;

use wide::{CmpEq, i32x4};

use super::marks::marked;
use crate::sim::store::{Body, CensusPiece, Figures};

/// So many have a bit each in one word, and their strengths add up within an `i32`.
const BATCH: usize = 64;

/// Counts some critters, and marks those whose refractory period ends with this tick.
#[inline(never)]
pub fn count_and_mark_rested(piece: CensusPiece, tick: u64) -> Figures {
    let mark = |body: &Body| {
        piece.cells[piece.neighbours.grid_index(body.pose)].store(marked(piece.species, body, tick).0, Relaxed);
    };
    // The lower half of a tick is enough, since marking a critter once too often does no harm.
    let rested_since = i32x4::splat(tick.wrapping_sub(piece.species.mating_refractory) as i32);
    let (in_fours, others) = piece.bodies.split_at(piece.bodies.len() / 4 * 4);
    let mut figures = CensusPiece { bodies: others, ..piece }.count();
    others.iter().for_each(mark);

    let (mut least, mut greatest) = (i32x4::splat(i32::MAX), i32x4::ZERO);
    for batch in in_fours.chunks(BATCH) {
        let (mut totals, mut rested) = (i32x4::ZERO, 0u64);
        for four in batch.as_chunks::<4>().0.iter().rev() {
            let [_, strengths, mated, _] = i32x4::transpose(bytemuck::cast(*four));
            (totals, least, greatest) = (totals + strengths, least.min(strengths), greatest.max(strengths));
            rested = rested << 4 | mated.cmp_eq(rested_since).move_mask() as u64;
        }
        figures.total_strength += totals.reduce_add() as u64;
        while rested != 0 {
            mark(&batch[rested.trailing_zeros() as usize]);
            rested &= rested - 1;
        }
    }
    Figures {
        population: piece.bodies.len() as u32,
        min_strength: figures.min_strength.min(least.reduce_min() as u32),
        max_strength: figures.max_strength.max(greatest.reduce_max() as u32),
        ..figures
    }
}
