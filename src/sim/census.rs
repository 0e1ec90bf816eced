//! The pass over all critters between ticks: their figures, who has become matable, and who is in which band.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use smallvec::{SmallVec, smallvec};

use super::Kind;
use super::bands::each;
use super::compass::Compass;
use super::herd::Body;
use super::raw::share;
use super::rules::Rules;
use super::state::State;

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
    pub matable: u32,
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
            matable: self.matable + other.matable,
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
            let bodies = herd.column::<Body>();
            let running =
                Figures { births: figures.births, deaths: figures.deaths, meals: figures.meals, ..Figures::default() };
            if bands.count() == 1 {
                *figures = running.join(survey(&bodies, rules, tick, cells, compass, |_, _| {}));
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
                    let enlist = |nth: usize, body: &Body| {
                        lists[bands.of_row(body.pose.cell().y)].push((number * stretch + nth) as u32)
                    };
                    *part = survey(bodies, rules, tick, cells, compass, enlist);
                },
            );
            *figures = parts.into_iter().fold(running, Figures::join);
        }
    }
}

/// Marks on the grid those whose refractory period ends with this tick.
#[inline(always)]
fn survey(
    bodies: &[Body],
    rules: &Rules,
    tick: u64,
    cells: &[AtomicU8],
    compass: &Compass,
    mut visit: impl FnMut(usize, &Body),
) -> Figures {
    let (rested_by, floor) = (tick as i64 - rules.values.mating_refractory as i64, rules.mating_floor);
    let mut figures = Figures { population: bodies.len() as u32, min_strength: u32::MAX, ..Figures::default() };
    for (nth, body) in bodies.iter().enumerate() {
        figures.total_strength += u64::from(body.strength as u32);
        figures.min_strength = figures.min_strength.min(body.strength as u32);
        figures.max_strength = figures.max_strength.max(body.strength as u32);
        figures.matable += u32::from((body.strength > floor) & (body.mated as i64 <= rested_by));
        if body.mated as i64 == rested_by {
            std::hint::cold_path();
            cells[compass.spot(body.pose)].store(Kind::critter(rules.number, body.strength > floor).0, Relaxed);
        }
        visit(nth, body);
    }
    figures
}
