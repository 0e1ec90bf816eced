//! Step 3 of a tick: missing plants grow on random empty cells.

use std::hint::select_unpredictable as select;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::bands::each;
use super::luck::{binomial, hypergeometric};
use super::raw::prefetch;
use super::state::State;
use super::{Kind, Phase, stream};
use crate::brain::scale;

impl State {
    /// Shares the new plants among the bands by their empty cells, just as one draw over the whole grid would.
    pub(super) fn regrow(&mut self, threads: usize) {
        let missing = self.plants.count.saturating_sub(self.census.plants);
        if missing == 0 {
            return;
        }
        let (seed, tick, bands, width) = (self.seed, self.tick, &self.bands, usize::from(self.grid.lattice.width));
        let critters = |band| match bands.count() {
            1 => self.herds.iter().map(|herd| herd.len()).sum::<usize>(),
            _ => self.rosters.iter().map(|roster| roster.count(band)).sum(),
        };
        let empties: SmallVec<[u32; 4]> = (0..bands.count())
            .map(|band| (bands.rows(band).len() * width - critters(band)) as u32 - self.things[band])
            .collect();
        let mut rng = stream(seed, tick, Phase::Sharing, 0);
        let mut all_empty: u32 = empties.iter().sum();
        let mut growing = binomial(missing, self.plants.regrow, &mut rng).min(all_empty);
        self.census.plants += growing;

        let first = self.compass.spots(0..0).start as usize;
        let mut rest = &mut self.grid.kinds[first..];
        let plots = empties.iter().zip(&mut self.things).enumerate().filter_map(|(band, (&empty, things))| {
            let plot = rest.split_off_mut(..bands.rows(band).len() * (width + 1))?;
            let share = if empty == all_empty || growing == 0 {
                growing
            } else {
                hypergeometric(all_empty, empty, growing, &mut rng)
            };
            (all_empty, growing, *things) = (all_empty - empty, growing - share, *things + share);
            (share > 0).then_some((band, plot, empty, share))
        });
        each(threads, plots, |(band, plot, empty, share)| {
            if bands.count() > 4 && share as usize > plot.len() / 64 {
                (0..plot.len()).step_by(64).for_each(|spot| prefetch(plot, spot));
            }
            sow(plot, empty, share, Kind::PLANT, &mut stream(seed, tick, Phase::Sowing, band))
        });
    }
}

/// Puts `count` things on a uniform choice of a plot's `empty` cells.
pub(super) fn sow(plot: &mut [Kind], empty: u32, count: u32, kind: Kind, rng: &mut Pcg64Mcg) {
    // Guessing costs what is sown, until guesses mostly miss; then one scan of the plot is cheaper.
    let length = plot.len() as u32;
    let crowded = (length / 16).min(count.saturating_mul(16));
    let guessed = count.min(empty.saturating_sub(crowded));
    let (mut left, mut luck) = (guessed, rng.clone());
    while left > 0 {
        let cell = &mut plot[((u128::from(luck.next_u64()) * u128::from(length)) >> 64) as usize];
        let hit = *cell == Kind::EMPTY;
        *cell = select(hit, kind, *cell);
        left -= u32::from(hit);
    }
    *rng = luck;
    if guessed < count {
        let mut spots: Vec<u32> = empty_spots(plot).collect();
        for _ in guessed..count {
            plot[spots.swap_remove(scale(rng.next_u32(), spots.len() as u32) as usize) as usize] = kind;
        }
    }
}

pub(super) fn empty_spots(plot: &[Kind]) -> impl Iterator<Item = u32> {
    memchr::memchr_iter(Kind::EMPTY.0, bytemuck::cast_slice(plot)).map(|spot| spot as u32)
}
