//! The order of the bands, on one thread or many, and of the species within each.

use rand::Rng;
use rand::seq::SliceRandom;

use super::shuffle::{Turn, shuffle};
use crate::brain::Luck;
use crate::config::MAX_SPECIES;
use crate::sim::luck::{Phase, stream};
use crate::sim::store::{Acting, BandResults, Memory, SharedState, State, TurnResults, each};

/// A thread's working space.
type TurnBuffer = Vec<Turn>;

/// Buffers that spare a tick from allocating. Nothing in them bears on the next tick's result.
#[derive(Default)]
pub struct TurnOrder {
    results: TurnResults,
    buffers: Vec<TurnBuffer>,
}

impl TurnOrder {
    /// Gives every critter one turn. `take` is handed a species' number, and some of its turns in the order to take them in.
    #[inline]
    pub fn each_turn(&mut self, world: &mut State, take: impl Fn(&mut Acting, usize, &[Turn]) + Sync) -> &TurnResults {
        let (threads, results, buffers) = (world.threads(), &mut self.results.bands, &mut self.buffers);
        results.resize_with(world.bands.count(), BandResults::default);
        buffers.resize_with(if threads > 1 { 4 * threads } else { 1 }, TurnBuffer::default);
        world.lend(|world, memories| match &mut results[..] {
            [only] => one_band(world, 0, only, memories, &mut buffers[0], &take),
            results => all_bands(world, results, buffers, threads, &take),
        });
        self.results.add_to(world);
        &self.results
    }
}

/// `results` alternate between a band that goes first and one that goes second.
///
/// A second band waits only for its two neighbours. So each thread takes a stretch and goes
/// 0, 2, 1, 4, 3 and so on, which gives the same result and passes through memory once.
fn all_bands(
    world: &SharedState,
    results: &mut [BandResults],
    buffers: &mut [TurnBuffer],
    threads: usize,
    take: &(impl Fn(&mut Acting, usize, &[Turn]) + Sync),
) {
    let count = results.len();
    let first = stream(world.seed, world.tick, Phase::BandOrder, 0).next_u32() as usize % 2;
    let length = 2 * (count / 2).div_ceil(buffers.len());
    let band = |stretch: usize, nth: usize| (first + stretch * length + nth) % count;
    each(threads, results.chunks_mut(length).zip(buffers.iter_mut()).enumerate(), |(stretch, (results, buffer))| {
        for nth in std::iter::once(0).chain((2..results.len()).step_by(2).flat_map(|nth| [nth, nth - 1])) {
            one_band(world, band(stretch, nth), &mut results[nth], &mut [], buffer, take);
        }
    });
    each(threads, results.chunks_mut(length).zip(buffers.iter_mut()).enumerate(), |(stretch, (results, buffer))| {
        let last = results.len() - 1;
        one_band(world, band(stretch, last), &mut results[last], &mut [], buffer, take);
    });
}

#[inline(never)]
fn one_band(
    shared: &SharedState,
    band: usize,
    results: &mut BandResults,
    unshared_memories: &mut [&mut [Memory]],
    buffer: &mut TurnBuffer,
    take: &impl Fn(&mut Acting, usize, &[Turn]),
) {
    results.begin(band, shared.herds.len());
    let luck = Luck(stream(shared.seed, shared.tick, Phase::Acting, band));
    let world = &mut Acting { shared, results, luck, unshared_memories: &mut [] };
    let mut order: [u8; MAX_SPECIES] = std::array::from_fn(|species| species as u8);
    let order = &mut order[..shared.herds.len()];
    order.shuffle(&mut world.luck.0);
    for species in order.iter().map(|&species| usize::from(species)) {
        world.unshared_memories = unshared_memories.get_mut(species).map(std::mem::take).unwrap_or_default();
        let turns = shuffle(shared, &shared.herds[species], band, buffer, &mut world.luck);
        take(world, species, turns);
    }
}
