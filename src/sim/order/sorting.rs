//! Putting each herd's slots in order of rows, so that a band's critters lie together in memory.
//! The shuffle starts from the order of the slots, so this is part of every released run.

use std::sync::atomic::Ordering::Relaxed;

use crate::sim::store::{Body, State, each, share};

/// A critter strays some eight rows in this many ticks.
const SORT_EVERY: u64 = 64;

#[inline]
pub fn sort_now_and_then(world: &mut State) {
    if world.bands.count() > 1 && world.tick.is_multiple_of(SORT_EVERY) {
        sort_by_row(world);
    }
}

fn sort_by_row(world: &mut State) {
    let threads = world.threads();
    let (neighbours, occupants) = (&world.neighbours, share(&mut world.grid.occupants));
    for herd in &mut world.herds {
        let swaps = swaps(slots_by_row(herd.columns().bodies, world.grid.lattice.height));
        herd.columns_mut().permute(&swaps, threads);
        let length = herd.len().div_ceil(threads).max(1);
        each(threads, herd.columns().bodies.chunks(length).enumerate(), |(number, bodies)| {
            for (slot, body) in ((number * length) as u32..).zip(bodies) {
                occupants[neighbours.grid_index(body.pose)].store(slot, Relaxed);
            }
        });
    }
}

/// A counting sort, which keeps the order within a row.
fn slots_by_row(bodies: &[Body], height: u16) -> Vec<u32> {
    let mut starts = vec![0u32; height.into()];
    bodies.iter().for_each(|body| starts[usize::from(body.pose.cell().y)] += 1);
    starts.iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
    let mut slots = vec![0u32; bodies.len()];
    for (slot, body) in bodies.iter().enumerate() {
        let next = &mut starts[usize::from(body.pose.cell().y)];
        slots[*next as usize] = slot as u32;
        *next += 1;
    }
    slots
}

/// From where each slot's value is to come, to the slot it swaps with when slots are filled in order.
/// A second copy of a million critters would not fit the memory we allow.
fn swaps(mut sources: Vec<u32>) -> Vec<u32> {
    let mut destinations = vec![0u32; sources.len()];
    sources.iter().zip(0..).for_each(|(&source, slot)| destinations[source as usize] = slot);
    for slot in 0..sources.len() {
        // The value that is pushed out of this slot will have to be fetched from its new place.
        let (source, displaced_to) = (sources[slot], destinations[slot]);
        sources[displaced_to as usize] = source;
        destinations[source as usize] = displaced_to;
    }
    sources
}
