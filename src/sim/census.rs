//! The pass over all critters between ticks: their figures, who has become matable, and who is in which band.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use smallvec::{SmallVec, smallvec};

use super::bands::{Bands, each};
use super::compass::Compass;
use super::herd::Body;
use super::raw::share;
use super::rules::Rules;
use super::state::State;

const PIECE: usize = 1024;

/// The world's figures now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub species: Vec<Figures>,
    pub plants: u32,
    /// Carried ones too.
    pub blocks: u32,
}

/// A species' figures now. Births, deaths and meals count since tick 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Figures {
    pub population: u32,
    pub total_strength: u64,
    /// Both 0 for nobody.
    pub min_strength: u32,
    pub max_strength: u32,
    pub births: u64,
    pub deaths: u64,
    pub meals: u64,
}

impl Figures {
    pub fn mean_strength(&self) -> Option<f64> {
        (self.population > 0).then(|| self.total_strength as f64 / f64::from(self.population))
    }

    /// The figures of two groups together.
    fn join(self, other: Self) -> Self {
        let weakest = |group: &Self| if group.population > 0 { group.min_strength } else { u32::MAX };
        let population = self.population + other.population;
        Self {
            population,
            total_strength: self.total_strength + other.total_strength,
            min_strength: if population > 0 { weakest(&self).min(weakest(&other)) } else { 0 },
            max_strength: self.max_strength.max(other.max_strength),
            births: self.births + other.births,
            deaths: self.deaths + other.deaths,
            meals: self.meals + other.meals,
        }
    }
}

impl Census {
    /// All species together.
    pub fn total(&self) -> Figures {
        self.species.iter().copied().fold(Figures::default(), Figures::join)
    }

    /// Changes with any meal, birth or change of strength: without the first two, strength only falls.
    pub(super) fn pulse(&self) -> (u64, u64) {
        self.species.iter().fold((0, 0), |(events, strength), figures| {
            (events + figures.meals + figures.births, strength + figures.total_strength)
        })
    }
}

impl State {
    pub(super) fn take_census(&mut self, threads: usize) {
        let (cells, compass, bands, tick) = (share(&mut self.grid.kinds), &*self.compass, &self.bands, self.tick);
        for (((herd, rules), roster), figures) in
            self.herds.iter().zip(self.rules.iter()).zip(&mut self.rosters).zip(&mut self.census.species)
        {
            let bodies = herd.columns().bodies;
            let running =
                Figures { births: figures.births, deaths: figures.deaths, meals: figures.meals, ..Figures::default() };
            if bands.count() == 1 {
                *figures = running.join(survey(bodies, rules, tick, cells, compass));
                continue;
            }
            roster.stretches.resize_with(threads, || vec![Vec::new(); bands.count()]);
            roster.stretches.iter_mut().flatten().for_each(Vec::clear);
            let mut parts: SmallVec<[Figures; 8]> = smallvec![Figures::default(); threads];
            let stretch = bodies.len().div_ceil(threads).max(1);
            each(
                threads,
                bodies.chunks(stretch).zip(&mut roster.stretches).zip(&mut parts).enumerate(),
                |(number, ((bodies, lists), part))| {
                    // A piece at a time, so that the second pass finds it in the cache.
                    for (bodies, first) in bodies.chunks(PIECE).zip((number * stretch..).step_by(PIECE)) {
                        *part = part.join(survey(bodies, rules, tick, cells, compass));
                        enlist(bodies, first as u32, bands, lists);
                    }
                },
            );
            *figures = parts.into_iter().fold(running, Figures::join);
        }
    }
}

#[inline(never)]
fn enlist(bodies: &[Body], first: u32, bands: &Bands, lists: &mut [Vec<u32>]) {
    for (nth, body) in bodies.iter().enumerate() {
        lists[bands.of_row(body.pose.cell().y)].push(first + nth as u32);
    }
}

/// Marks on the grid those whose refractory period ends with this tick.
#[inline(never)]
fn survey(bodies: &[Body], rules: &Rules, tick: u64, cells: &[AtomicU8], compass: &Compass) -> Figures {
    let rested_by = tick.wrapping_sub(rules.values.mating_refractory);
    let (mut total_strength, mut min_strength, mut max_strength) = (0, u32::MAX, 0);
    for body in bodies {
        let strength = body.strength as u32;
        total_strength += u64::from(strength);
        (min_strength, max_strength) = (min_strength.min(strength), max_strength.max(strength));
        if body.mated == rested_by {
            std::hint::cold_path();
            cells[compass.spot(body.pose)].store(rules.kind(body, tick).0, Relaxed);
        }
    }
    Figures { population: bodies.len() as u32, total_strength, min_strength, max_strength, ..Figures::default() }
}
