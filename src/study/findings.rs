//! What an experiment has found: a row for each treatment, and a column for each figure.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::measure::estimate::Estimate;
use crate::measure::stats::{Spread, Survival};

/// Lesson pages and a student's progress store this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// What was run, for how long, and with which seeds.
    pub method: String,
    pub figures: Vec<Figure>,
    pub rows: Vec<Row>,
    /// The runs that each row is to have.
    pub seeds: usize,
    /// The conclusion that the command draws, if it draws one.
    pub verdict: String,
    /// What was asked for, but does not do what it may seem to.
    pub warnings: Vec<String>,
    /// Run in this order, they give the same figures.
    pub commands: Vec<String>,
    /// The world file that a hardening has made.
    pub ladder: Option<String>,
    pub is_complete: bool,
    /// A figure against the moment of the past that its row is of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
    /// A second table, with its caption and then its headings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<(String, Vec<Vec<String>>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Its column in `runs.csv`.
    pub name: String,
    pub label: String,
    /// The name of its curve over time, if it has one.
    pub curve: Option<String>,
}

/// A curve over many runs, with a band around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fan {
    pub name: String,
    pub points: Vec<(u64, Spread)>,
    /// The ticks at which no run has a value, in rising order. No line crosses them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<u64>,
    /// For a share, which goes its own way in each run, the runs' own lines as `[tick, value]`.
    #[serde(skip)]
    pub runs: Vec<Vec<[f64; 2]>>,
}

/// Curves whose line is a mean or a chance, and whose band is its interval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trend {
    pub title: String,
    pub curves: Vec<Fan>,
}

impl Figure {
    pub fn new(name: &str, label: &str) -> Self {
        Self { name: name.into(), label: label.into(), curve: None }
    }
}

impl Fan {
    /// A curve of a [`Trend`].
    pub fn of_moments(name: String, cells: impl Iterator<Item = (u64, Option<Measured>)>) -> Self {
        let spread = |cell: Measured| Spread { low: cell.ends()[0], median: cell.mean, high: cell.ends()[1] };
        Self { name, points: cells.filter_map(|(tick, cell)| Some((tick, spread(cell?)))).collect(), ..Self::default() }
    }

    /// Its points, in stretches without a gap.
    pub fn segments(&self) -> impl Iterator<Item = &[(u64, Spread)]> {
        let gaps_before = |tick: u64| self.gaps.partition_point(|&gap| gap < tick);
        self.points.chunk_by(move |earlier, later| gaps_before(earlier.0) == gaps_before(later.0))
    }

    /// `(tick, low, high)`, with NaN between its segments.
    pub fn band(&self) -> Vec<(f64, f64, f64)> {
        self.joined(|tick, spread| (tick, spread.low, spread.high))
    }

    /// `(tick, median)`, with NaN between its segments.
    pub fn line(&self) -> Vec<(f64, f64)> {
        self.joined(|tick, spread| (tick, spread.median))
    }

    fn joined<T>(&self, point: impl Fn(f64, Spread) -> T) -> Vec<T> {
        let (mut all, nothing) = (Vec::new(), Spread { low: f64::NAN, median: f64::NAN, high: f64::NAN });
        for segment in self.segments() {
            all.extend((!all.is_empty()).then(|| point(segment[0].0 as f64, nothing)));
            all.extend(segment.iter().map(|&(tick, spread)| point(tick as f64, spread)));
        }
        all
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    /// What sets its runs apart from the present moment or the world, as for `--set`.
    pub set: Vec<String>,
    /// Those that have finished.
    pub runs: usize,
    /// One for each figure; `None` where no run has a value.
    pub cells: Vec<Option<Measured>>,
    pub fans: Vec<Fan>,
}

/// A mean, or a share of the runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub mean: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// For a share: so many of so many runs.
    pub count: Option<(u64, u64)>,
}

impl Findings {
    /// The figure of that name in a row.
    pub fn get(&self, row: usize, figure: &str) -> Option<Measured> {
        self.rows.get(row)?.cell(self.figures.iter().position(|known| known.name == figure)?)
    }

    /// For people, with the headings first.
    pub fn table(&self) -> Vec<Vec<String>> {
        let headings = [String::new()].into_iter().chain(self.figures.iter().map(|figure| figure.label.clone()));
        let texts = |row: &Row| {
            let cells = (0..self.figures.len()).map(|figure| row.text(figure));
            [row.label.clone()].into_iter().chain(cells).collect()
        };
        [headings.collect()].into_iter().chain(self.rows.iter().map(texts)).collect()
    }

    /// The ends of an axis that holds 0 and all intervals of a figure. That of a share ends at 1.
    pub fn span(&self, figure: usize) -> [f64; 2] {
        let reach = |[low, high]: [f64; 2], cell: Measured| {
            let top = if cell.count.is_some() { 1.0 } else { cell.ends()[1] };
            [low.min(cell.ends()[0]), high.max(top)]
        };
        let [low, high] = self.rows.iter().filter_map(|row| row.cell(figure)).fold([0.0; 2], reach);
        [low, if high > low { high } else { low + 1.0 }]
    }

    pub fn all_curves(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for fan in self.rows.iter().flat_map(|row| &row.fans) {
            names.extend((!names.contains(&&*fan.name)).then_some(&*fan.name));
        }
        names
    }

    /// The names of the curves to show with a figure: its own, or else those that belong to no figure.
    pub fn curves(&self, figure: usize) -> Vec<&str> {
        let names = self.all_curves();
        let own = self.figures.get(figure).and_then(|figure| figure.curve.as_deref());
        let mut shown = names.clone();
        shown.retain(|&name| match own {
            Some(own) => name == own,
            None => self.figures.iter().all(|figure| figure.curve.as_deref() != Some(name)),
        });
        if shown.is_empty() { names } else { shown }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, runs: usize, cells: Vec<Option<Measured>>) -> Self {
        Self { label: label.into(), runs, cells, ..Self::default() }
    }

    pub fn cell(&self, figure: usize) -> Option<Measured> {
        *self.cells.get(figure)?
    }

    pub fn text(&self, figure: usize) -> String {
        self.cell(figure).map_or("–".into(), |cell| cell.to_string())
    }

    pub fn fan(&self, curve: &str) -> Option<&Fan> {
        self.fans.iter().find(|fan| fan.name == curve)
    }
}

impl Measured {
    /// Those of its interval, or the mean twice.
    pub fn ends(self) -> [f64; 2] {
        [self.low, self.high].map(|end| end.unwrap_or(self.mean))
    }
}

impl From<Estimate> for Measured {
    fn from(Estimate { mean, low, high }: Estimate) -> Self {
        Self { mean, low, high, count: None }
    }
}

impl From<Survival> for Measured {
    fn from(Survival { survived, runs, rate, low, high }: Survival) -> Self {
        Self { mean: rate, low: Some(low), high: Some(high), count: Some((survived, runs)) }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            Some((survived, runs)) => Survival::new(survived, runs).fmt(f),
            None if self.low.is_none() && self.mean.fract() == 0.0 => self.mean.fmt(f),
            None => Estimate { mean: self.mean, low: self.low, high: self.high }.fmt(f),
        }
    }
}
