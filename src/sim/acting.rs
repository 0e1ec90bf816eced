//! Step 1 of a tick: who acts when.
//!
//! A coin says whether the even or the odd bands go first. Within a band the species take their
//! turns in a random order, and so do the critters of a species.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::bands::{Bands, Roster, each};
use super::compass::{Compass, Pose};
use super::encounter::Deeds;
use super::herd::{ColumnsMut, HighBits, Mind, Pedigree};
use super::raw::{SharedBody, prefetch, share};
use super::rules::Rules;
use super::state::State;
use super::turn::Turn;
use super::{Phase, stream};
use crate::brain::{Plane, scale};
use crate::config::MAX_SPECIES;

/// The world while critters act.
pub(super) struct Arena<'a> {
    pub tick: u64,
    pub cells: &'a [AtomicU8],
    pub occupants: &'a [AtomicU32],
    pub compass: &'a Compass,
    pub bands: &'a Bands,
    pub troops: &'a [Troop<'a>],
    pub recording: bool,
    seed: u64,
}

/// A herd while critters act.
pub(super) struct Troop<'a> {
    pub rules: &'a Rules,
    pub bodies: &'a [SharedBody],
    pub pedigrees: &'a [Pedigree],
    pub low: &'a [Plane],
    pub high: &'a [HighBits],
    pub minds: &'a [Mind],
    roster: &'a Roster,
}

/// A thread's working space.
pub(super) type Desk = Vec<Turn>;

impl State {
    /// Leaves what came of it in `self.scratch.deeds`.
    pub(super) fn act(&mut self, threads: usize) {
        let mut troops: SmallVec<[_; 1]> = SmallVec::new();
        for ((herd, rules), roster) in self.herds.iter_mut().zip(self.rules.iter()).zip(&self.rosters) {
            let ColumnsMut { bodies, pedigrees, low, high, minds } = herd.columns_mut();
            troops.push(Troop { rules, bodies: share(bodies), pedigrees, low, high, minds, roster });
        }
        let arena = Arena {
            tick: self.tick,
            seed: self.seed,
            cells: share(&mut self.grid.kinds),
            occupants: share(&mut self.grid.occupants),
            compass: &self.compass,
            bands: &self.bands,
            troops: &troops,
            recording: self.events.is_some(),
        };
        let (deeds, desks) = (&mut self.scratch.deeds, &mut self.scratch.desks);
        deeds.resize_with(self.bands.count(), Deeds::default);
        desks.resize_with(if threads > 1 { 4 * threads } else { 1 }, Desk::default);
        match &mut deeds[..] {
            [only] => arena.act_band(0, only, &mut desks[0]),
            deeds => arena.act_bands(deeds, desks, threads),
        }
    }
}

impl Arena<'_> {
    /// `deeds` alternate between a band that goes first and one that goes second.
    ///
    /// A second band waits only for its two neighbours. So each thread takes a stretch and goes
    /// 0, 2, 1, 4, 3 and so on, which gives the same result and passes through memory once.
    fn act_bands(&self, deeds: &mut [Deeds], desks: &mut [Desk], threads: usize) {
        let count = deeds.len();
        let first = stream(self.seed, self.tick, Phase::BandOrder, 0).next_u32() as usize % 2;
        let length = 2 * (count / 2).div_ceil(desks.len());
        let band = |stretch: usize, nth: usize| (first + stretch * length + nth) % count;
        each(threads, deeds.chunks_mut(length).zip(desks.iter_mut()).enumerate(), |(stretch, (deeds, desk))| {
            for nth in std::iter::once(0).chain((2..deeds.len()).step_by(2).flat_map(|nth| [nth, nth - 1])) {
                self.act_band(band(stretch, nth), &mut deeds[nth], desk);
            }
        });
        each(threads, deeds.chunks_mut(length).zip(desks.iter_mut()).enumerate(), |(stretch, (deeds, desk))| {
            let last = deeds.len() - 1;
            self.act_band(band(stretch, last), &mut deeds[last], desk);
        });
    }

    #[inline(never)]
    fn act_band(&self, band: usize, deeds: &mut Deeds, desk: &mut Desk) {
        let mut rng = stream(self.seed, self.tick, Phase::Acting, band);
        deeds.begin(band, self.troops.len());
        deeds.spots = self.compass.spots(self.bands.rows(band));
        let mut order: [u8; MAX_SPECIES] = std::array::from_fn(|species| species as u8);
        let order = &mut order[..self.troops.len()];
        order.shuffle(&mut rng);
        for troop in order.iter().map(|&species| &self.troops[usize::from(species)]) {
            let count = if self.bands.count() == 1 { troop.bodies.len() } else { troop.roster.count(band) };
            if desk.len() < count {
                desk.resize(count, Turn::default());
            }
            let turns = &mut desk[..count];
            if self.bands.count() == 1 {
                self.deal::<false>(troop, 0..count as u32, turns, 0, &mut rng);
            } else {
                troop
                    .roster
                    .members(band)
                    .fold(0, |dealt, slots| self.deal::<true>(troop, slots.iter().copied(), turns, dealt, &mut rng));
            }
            self.take_turns(troop, turns, deeds, &mut rng);
        }
    }

    /// Shuffles more slots in among the turns dealt so far, and returns how many there are then.
    ///
    /// Nobody moves a critter before its turn, so its place is looked up here: short loops overlap
    /// better in the processor than one long one. In a `LARGE` world the rest is fetched meanwhile.
    #[inline(never)]
    fn deal<const LARGE: bool>(
        &self,
        troop: &Troop,
        slots: impl Iterator<Item = u32>,
        turns: &mut [Turn],
        mut dealt: usize,
        rng: &mut Pcg64Mcg,
    ) -> usize {
        let (bodies, low, compass, mut luck) = (troop.bodies, troop.low, self.compass, rng.clone());
        let (cells, occupants) = (self.cells, self.occupants);
        for slot in slots {
            let (pose, bits) = (Pose(bodies[slot as usize].pose.load(Relaxed)), luck.next_u64());
            if LARGE {
                prefetch(low, slot as usize + 1);
                prefetch(low, slot as usize);
                prefetch(cells, compass.spot(pose));
                prefetch(occupants, compass.spot(pose));
            }
            let place = scale((bits >> 32) as u32, dealt as u32 + 1) as usize;
            let (spot, ring) = (compass.spot(pose) as u32, compass.ring_number(pose));
            turns[dealt] = turns[place];
            turns[place] = Turn { slot, spot, ring: ring.into(), luck: bits as u32 };
            dealt += 1;
        }
        *rng = luck;
        dealt
    }
}
