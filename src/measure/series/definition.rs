//! What a series is, and how its values are read from a history.

use crate::config::World;
use crate::measure::owner::{self, Hue, Owner};
use crate::measure::topic::Topic;
use crate::sim::{Point, Run, Shares};

/// The most points of the history that are averaged into one point of a rate.
const MOST_POINTS_AVERAGED: usize = 8;

type Owners = dyn Fn(&World) -> Vec<Owner> + Send + Sync;
type Value = dyn Fn(&Point, usize) -> Option<f64> + Send + Sync;

/// A figure that has a value at each point of a run's history, for each of its owners.
pub struct Series {
    /// The name of its column in a table.
    pub column: &'static str,
    /// What follows the owner's name in that, if anything.
    pub(super) column_ending: Option<&'static str>,
    /// Its name in a legend.
    pub name: &'static str,
    pub topic: &'static Topic,
    pub stroke: Stroke,
    /// Its colour, where it does not take that of its owner.
    pub hue: Hue,
    pub(super) sampling: Sampling,
    /// Those for whom it has a value in a world.
    pub owners: Box<Owners>,
    /// Its value at a point, for the owner with that index.
    pub(super) value: Box<Value>,
    /// Whether a sweep records it, for the owner with that index.
    pub is_swept: fn(&World, usize) -> bool,
    /// A table has a column for each of its owners, and so none in a world that does not use it.
    pub is_extra: bool,
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Solid,
    Dashed,
    /// The lower edge of a band around its topic's first line.
    BandLow,
    /// The upper edge of that band.
    BandHigh,
}

/// How a series' values come about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampling {
    /// From the census of every tick.
    EveryTick,
    /// Events per critter-tick. Over a few ticks they are mostly noise, so neighbouring points are averaged.
    Rate,
    /// Only at the points where [`Run::measure`] was called.
    OnRequest,
    /// From the count of genes, sexes and diets that is taken at the last tick of each point.
    Heritages,
}

/// The present state of a run as a point, from which [`Series::at`] reads any figure but a rate.
pub fn present(run: &Run, is_measured: bool) -> Point {
    let mut point = run.present_point();
    point.measures = is_measured.then(|| Box::new(run.measures()));
    point.shares = run.families().filter(|all| all.named().len() > 0).map(|all| Box::new(Shares::of(all)));
    point
}

impl Series {
    /// A solid line for each species, known at every tick, which sweeps do not record.
    pub(super) fn new(
        column: &'static str,
        name: &'static str,
        topic: &'static Topic,
        value: impl Fn(&Point, usize) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self {
            column,
            column_ending: None,
            name,
            topic,
            stroke: Stroke::Solid,
            hue: Hue::Numbered(0),
            sampling: Sampling::EveryTick,
            owners: Box::new(owner::each_species),
            value: Box::new(value),
            is_swept: |_, _| false,
            is_extra: false,
        }
    }

    pub(super) fn of(self, owners: impl Fn(&World) -> Vec<Owner> + Send + Sync + 'static) -> Self {
        Self { owners: Box::new(owners), ..self }
    }

    pub(super) fn drawn(self, stroke: Stroke, hue: Hue) -> Self {
        Self { stroke, hue, ..self }
    }

    pub(super) fn sampled(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    pub(super) fn swept(self) -> Self {
        Self { is_swept: |_, _| true, ..self }
    }

    pub(super) fn extra(self) -> Self {
        Self { is_extra: true, ..self }
    }

    /// The name of one owner's figure, such as `mean_strength`, `population.fish` or `diet.west.berry`.
    pub fn column_of(&self, owner: &Owner) -> String {
        let parts = [self.column].into_iter().chain(owner.path.iter().map(|part| &**part)).chain(self.column_ending);
        parts.collect::<Vec<_>>().join(".")
    }

    /// The same for people, such as "population of fish" or "berry's share of meals in west".
    pub fn label(&self, owner: &Owner) -> String {
        format!("{}{}{}", owner.words[0], self.name, owner.words[1])
    }

    /// Whether it takes a pass over the world.
    pub fn needs_measures(&self) -> bool {
        self.sampling == Sampling::OnRequest
    }

    /// `None` where nobody was alive, or it was not measured. Tick 0 has no rates, since no tick led to it.
    pub fn at(&self, point: &Point, owner: usize) -> Option<f64> {
        (self.value)(point, owner).filter(|_| self.sampling != Sampling::Rate || point.tick > 0)
    }

    /// Its value in the present state of a run. A rate is that of the history's latest point.
    pub fn now(&self, run: &Run, owner: usize) -> Option<f64> {
        if self.sampling == Sampling::Rate {
            return self.at(run.history().points().last()?, owner);
        }
        self.at(&present(run, self.needs_measures()), owner)
    }

    /// Whether a sweep's table has its last value without being asked to.
    pub fn is_always_a_column(&self) -> bool {
        self.sampling == Sampling::Heritages
    }

    pub fn is_rate(&self) -> bool {
        self.sampling == Sampling::Rate
    }

    pub fn is_measured_at(&self, point: &Point) -> bool {
        match self.sampling {
            Sampling::OnRequest => point.measures.is_some(),
            Sampling::Heritages => point.heritages.is_some(),
            Sampling::EveryTick | Sampling::Rate => true,
        }
    }

    /// Its line as `[tick, value]`, in segments that are not to be joined.
    ///
    /// A segment ends where nobody is alive. Two measurements are joined only if they are at most
    /// a hundredth of the points apart, which is a few pixels of a chart.
    pub fn segments(&self, points: &[Point], owner: usize) -> Vec<Vec<[f64; 2]>> {
        let widest_step = points.len().div_ceil(100);
        let measured: Vec<_> = (points.iter().enumerate())
            .filter(|(_, point)| self.is_measured_at(point))
            .map(|(index, point)| (index, self.at(point, owner).map(|value| [point.tick as f64, value])))
            .collect();
        let averaged = match self.sampling {
            Sampling::Rate => points.len().div_ceil(25).min(MOST_POINTS_AVERAGED),
            _ => 1,
        };
        measured
            .chunk_by(|(from, before), (to, after)| before.is_some() && after.is_some() && to - from <= widest_step)
            .map(|segment| segment.iter().filter_map(|&(_, place)| place).collect::<Vec<_>>())
            .filter(|segment| !segment.is_empty())
            .map(|segment| segment.chunks(averaged).map(mean).collect())
            .collect()
    }
}

fn mean(places: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64)
}
