//! The past, in bounded memory: points for the charts, and stages between changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::genes::AlleleFates;
use super::heritages::HeritageCensus;
use super::meals::{EarlierMeals, meals_of_poison};
use super::measures::Measures;
use super::shares::Shares;
use crate::sim::descent::families::Families;
use crate::sim::store::{Figures, State};

/// When there are this many, neighbours merge.
const MAX_POINTS: usize = 1024;

/// A species' figures, added up over some ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The population after each tick.
    pub critter_ticks: u64,
    /// Every critter's strength after each tick.
    pub total_strength: f64,
    /// The least and greatest strength; `None` for nobody.
    pub range: Option<(u32, u32)>,
    /// In these ticks.
    pub births: u64,
    /// In these ticks.
    pub meals: u64,
}

impl Tally {
    fn of_tick(now: &Figures, before: &Figures) -> Self {
        Self {
            critter_ticks: now.population.into(),
            total_strength: now.total_strength as i64 as f64,
            range: (now.population > 0).then_some((now.min_strength, now.max_strength)),
            births: now.births.saturating_sub(before.births),
            meals: now.meals.saturating_sub(before.meals),
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.critter_ticks = self.critter_ticks.wrapping_add(other.critter_ticks);
        self.total_strength += other.total_strength;
        self.range =
            self.range.zip(other.range).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))).or(self.range).or(other.range);
        self.births = self.births.wrapping_add(other.births);
        self.meals = self.meals.wrapping_add(other.meals);
    }

    fn per_critter_tick(&self, total: f64) -> Option<f64> {
        (self.critter_ticks > 0).then(|| total / self.critter_ticks as f64)
    }

    /// `None` for nobody, as are the rates.
    pub fn mean_strength(&self) -> Option<f64> {
        self.per_critter_tick(self.total_strength)
    }

    /// Meals per critter-tick.
    pub fn meal_rate(&self) -> Option<f64> {
        self.per_critter_tick(self.meals as f64)
    }

    /// Births per critter-tick.
    pub fn birth_rate(&self) -> Option<f64> {
        self.per_critter_tick(self.births as f64)
    }
}

/// One point of the charts: the `ticks` states up to and including that at `tick`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The last of them.
    pub tick: u64,
    /// How many they are.
    pub ticks: u64,
    pub(crate) species: SmallVec<[Tally; 1]>,
    total_plants: f64,
    /// The meals of poison in these ticks, by all species. Only where some food is poison.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    poisonous_meals: Option<u64>,
    /// Only where someone asked for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) measures: Option<Box<Measures>>,
    /// As they were at `tick`. Only where families are followed, and not until the point spans all its ticks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shares: Option<Box<Shares>>,
    /// As they were at `tick`, in a world that has any. Not until the point spans all its ticks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) heritages: Option<Arc<HeritageCensus>>,
}

impl Point {
    /// One state alone, with no meals or births.
    pub(in crate::sim) fn of_state(tick: u64, state: &State) -> Self {
        let (census, heritages) = (&state.census, HeritageCensus::of(state).map(Arc::new));
        let species = census.species.iter().map(|figures| Tally::of_tick(figures, figures)).collect();
        Self { ticks: 1, species, total_plants: census.plants.into(), heritages, ..Self::empty(tick, 0) }
    }

    /// A point that spans no tick yet.
    fn empty(tick: u64, species: usize) -> Self {
        let species = smallvec::smallvec![Tally::default(); species];
        Self {
            tick,
            ticks: 0,
            species,
            total_plants: 0.0,
            poisonous_meals: None,
            measures: None,
            shares: None,
            heritages: None,
        }
    }

    /// All species' meals per critter-tick, a poisonous one counting as -1. `None` where no food is poison.
    pub(crate) fn net_meal_rate(&self) -> Option<f64> {
        let mut all = Tally::default();
        self.species.iter().for_each(|tally| all.add(tally));
        all.per_critter_tick(all.meals as f64 - 2.0 * self.poisonous_meals? as f64)
    }

    fn add_poisonous_meals(&mut self, meals: Option<u64>) {
        self.poisonous_meals = self.poisonous_meals.into_iter().chain(meals).reduce(u64::wrapping_add);
    }

    /// Each species' figures.
    pub fn species(&self) -> &[Tally] {
        &self.species
    }

    /// The mean number of plants.
    pub fn plants(&self) -> f64 {
        self.total_plants / self.ticks as f64
    }

    /// A species' mean population.
    pub fn population(&self, species: usize) -> f64 {
        self.species[species].critter_ticks as f64 / self.ticks as f64
    }

    fn merge(&mut self, later: Self) {
        (self.tick, self.ticks) = (later.tick, self.ticks + later.ticks);
        self.species.iter_mut().zip(&later.species).for_each(|(tally, later)| tally.add(later));
        self.total_plants += later.total_plants;
        self.add_poisonous_meals(later.poisonous_meals);
        (self.shares, self.heritages) = (later.shares, later.heritages);
        self.measures = later.measures.or(self.measures.take());
    }
}

/// The ticks from one change to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// Its first tick.
    pub from: u64,
    /// What changed at its start, in words. The first stage may have nothing.
    pub changes: Vec<String>,
    /// By species.
    pub species: Vec<Tally>,
}

/// A run's past in bounded memory: as it grows longer, each point comes to span more ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The first is tick 0 alone; the others span equal numbers of ticks, but for the last.
    points: Vec<Point>,
    span: u64,
    stages: Vec<Stage>,
    #[serde(default, skip_serializing_if = "EarlierMeals::is_empty")]
    pub(in crate::sim) earlier_meals: EarlierMeals,
    #[serde(default, skip_serializing_if = "AlleleFates::is_empty")]
    pub(in crate::sim) allele_fates: AlleleFates,
    /// The figures that were last recorded.
    #[serde(skip)]
    last: Vec<Figures>,
    #[serde(skip)]
    last_meals_of_poison: Option<u64>,
}

impl History {
    pub(in crate::sim) fn new(state: &State) -> Self {
        let census = &state.census;
        let stage = Stage { from: 0, changes: Vec::new(), species: vec![Tally::default(); census.species.len()] };
        let (point, mut allele_fates) = (Point::of_state(0, state), AlleleFates::default());
        allele_fates.follow(state);
        Self {
            points: vec![point],
            span: 1,
            stages: vec![stage],
            earlier_meals: EarlierMeals::default(),
            allele_fates,
            last: census.species.clone(),
            last_meals_of_poison: meals_of_poison(state),
        }
    }

    /// Goes on from this state: what was done by hand belongs to no tick.
    pub(in crate::sim) fn resume(&mut self, state: &State) {
        self.last.clone_from(&state.census.species);
        self.last_meals_of_poison = meals_of_poison(state);
        self.allele_fates.follow(state);
    }

    /// Forgets its points, but not its stages. The present then stands where tick 0 does, and has no rates.
    pub(in crate::sim) fn restart_points(&mut self, state: &State) {
        (self.points, self.span) = (vec![Point::of_state(0, state)], 1);
    }

    /// Whether it can be the history of a run at this tick with this many species.
    pub(in crate::sim) fn fits(&self, tick: u64, species: usize) -> bool {
        let point_fits = |point: &Point| {
            point.species.len() == species
                && (1..=self.span).contains(&point.ticks)
                && point.measures.as_ref().is_none_or(|measures| measures.heredity.len() == species)
        };
        (1..=tick.max(1)).contains(&self.span)
            && self.points.len() <= MAX_POINTS + 1
            && self.points.iter().all(point_fits)
            && self.points.first().is_some_and(|point| (point.tick, point.ticks) == (0, 1))
            && self.points.windows(2).all(|pair| pair[1].tick.checked_sub(pair[0].tick) == Some(pair[1].ticks))
            && self.points.last().is_some_and(|point| point.tick == tick)
            && self.stages.iter().all(|stage| stage.species.len() == species && stage.from <= tick)
            && self.stages.first().is_some_and(|stage| stage.from == 0)
            && self.stages.is_sorted_by(|a, b| a.from < b.from)
    }

    pub(in crate::sim) fn bytes(&self) -> u64 {
        (self.points.len() * (size_of::<Point>() + self.last.len() * size_of::<Tally>())) as u64 + self.shares_bytes()
    }

    pub(in crate::sim) fn shares_bytes(&self) -> u64 {
        self.points.iter().filter_map(|point| point.shares.as_ref()).map(|shares| shares.bytes() as u64).sum()
    }

    #[cfg(feature = "window")]
    pub(in crate::sim) fn forget_shares(&mut self) {
        self.points.iter_mut().for_each(|point| point.shares = None);
    }

    /// `replay` is the history of the same run, up to the same tick.
    #[cfg(feature = "window")]
    pub(in crate::sim) fn take_shares_from(&mut self, replay: &Self) {
        self.points.iter_mut().zip(&replay.points).for_each(|(own, theirs)| own.shares.clone_from(&theirs.shares));
    }

    /// In order, from tick 0 to now: 1,025 at most.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// In order, from tick 0. Each lasts until the next, or until now.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    pub(in crate::sim) fn record(&mut self, state: &State) {
        let (tick, census) = (state.tick, &state.census);
        self.earlier_meals.follow(state);
        self.allele_fates.follow(state);
        if self.points.len() == 1 || self.points.last().is_some_and(|point| point.ticks == self.span) {
            self.open_point(tick);
        }
        let (Some(point), Some(stage)) = (self.points.last_mut(), self.stages.last_mut()) else { return };
        (point.tick, point.ticks) = (tick, point.ticks + 1);
        point.total_plants += f64::from(census.plants);
        if let Some(before) = &mut self.last_meals_of_poison {
            let now = meals_of_poison(state).unwrap_or(*before);
            point.add_poisonous_meals(Some(now - std::mem::replace(before, now)));
        }
        for (((now, before), in_point), in_stage) in
            census.species.iter().zip(&mut self.last).zip(&mut point.species).zip(&mut stage.species)
        {
            let tally = Tally::of_tick(now, before);
            in_point.add(&tally);
            in_stage.add(&tally);
            *before = *now;
        }
        if point.ticks == self.span {
            point.heritages = HeritageCensus::of(state).map(Arc::new);
        }
    }

    fn open_point(&mut self, tick: u64) {
        if self.points.len() > MAX_POINTS {
            let mut points = self.points.split_off(1).into_iter();
            while let Some((mut point, later)) = points.next().zip(points.next()) {
                point.merge(later);
                self.points.push(point);
            }
            self.span *= 2;
        }
        self.points.push(Point::empty(tick, self.last.len()));
    }

    pub(in crate::sim) fn note(&mut self, measures: Measures) {
        self.note_at(self.points.last().map_or(0, |point| point.tick), measures);
    }

    /// Notes them in the point that spans a tick, unless it has some.
    pub(in crate::sim) fn note_at(&mut self, tick: u64, measures: Measures) {
        let place = self.points.partition_point(|point| point.tick < tick);
        if let Some(point) = self.points.get_mut(place) {
            point.measures.get_or_insert_with(|| Box::new(measures));
        }
    }

    /// Notes the shares in the latest point, if that is complete.
    #[inline]
    pub(in crate::sim) fn note_shares(&mut self, families: &Families) {
        if let Some(point) = self.points.last_mut().filter(|point| point.ticks == self.span) {
            point.shares = Some(Box::new(Shares::of(families)));
        }
    }

    /// Keeps each region's past its own, when a new region takes this number.
    pub(in crate::sim) fn add_region(&mut self, region: usize) {
        let variations = self.points.iter_mut().filter_map(|point| point.measures.as_mut()?.variation.as_mut());
        variations.for_each(|variation| Arc::make_mut(variation).add_region(region));
        let heritages = self.points.iter_mut().filter_map(|point| point.heritages.as_mut());
        heritages.for_each(|heritages| Arc::make_mut(heritages).add_region(region));
        self.earlier_meals.add_region(region);
        self.allele_fates.add_region(region);
    }

    /// Starts a stage. Changes at one tick share one.
    pub(in crate::sim) fn mark(&mut self, tick: u64, change: String) {
        if self.stages.last().is_some_and(|stage| stage.from < tick) {
            self.stages.push(Stage {
                from: tick,
                changes: Vec::new(),
                species: vec![Tally::default(); self.last.len()],
            });
        }
        // A value set twice at one tick is listed once, with the later value.
        let subject = |change: &str| change.split(" = ").next().map(str::to_owned);
        if let Some(stage) = self.stages.last_mut() {
            stage.changes.retain(|earlier| subject(earlier) != subject(&change));
            stage.changes.push(change);
        }
    }
}
