//! Which runs a sweep is made of, and their order.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::design_file::read_columns;
use crate::config::Source;
use crate::error::{Error, Result};
use crate::study::findings::{Fan, Measured, Trend};
use crate::study::lists::{Axis, MOST, Seeds, length};

/// The key of the axis that `--from` adds.
const FROM_TICK: &str = "from_tick";
/// As many as a chart has colours.
const MOST_TRENDS: usize = 6;

/// Every combination of the axes' values, the last axis changing fastest, each with every seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// `None` for a breeding world, which says itself when it ends.
    pub ticks: Option<u64>,
    pub seeds: Seeds,
    pub vary: Vec<Axis>,
    /// Figures that each run records besides the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<String>,
    /// This many of the first axes are the columns of `--design`: they change together, a row at a time.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub linked: usize,
    /// The ticks of `--from`, at which the runs fork. Where there are any, they are the values of the last axis.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<u64>,
    /// What each run is judged by besides its survival.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// The name of a program's own rule, which acts on each run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

fn check_runs(runs: usize) -> Result<()> {
    match runs {
        ..=MOST => Ok(()),
        _ => Err(Error::input("these values and seeds make more runs than the limit of a million")),
    }
}

impl Design {
    /// Reads the lists of `--seeds` and `--vary`. They are counted first, so that too many are refused at once.
    pub fn parse(ticks: Option<u64>, seeds: &str, vary: &[impl AsRef<str>]) -> Result<Self> {
        let (in_seeds, in_vary) = (|error: Error| error.within("--seeds"), |error: Error| error.within("--vary"));
        let mut runs = length(seeds).map_err(in_seeds)?;
        for axis in vary {
            runs = runs.saturating_mul(Axis::split(axis.as_ref()).and_then(|(_, list)| length(list)).map_err(in_vary)?);
        }
        check_runs(runs)?;
        let vary = vary.iter().map(|axis| axis.as_ref().parse()).collect::<Result<_>>().map_err(in_vary)?;
        let (figures, from) = Default::default();
        Ok(Self {
            ticks,
            seeds: seeds.parse().map_err(in_seeds)?,
            vary,
            figures,
            linked: 0,
            from,
            outcome: None,
            rule: None,
        })
    }

    /// This design from each of some ticks of a run's past.
    pub fn with_moments(mut self, from: Vec<u64>) -> Result<Self> {
        check_runs(self.runs().saturating_mul(from.len()))?;
        self.vary.push(Axis { key: FROM_TICK.into(), values: from.iter().map(u64::to_string).collect() });
        Ok(Self { from, ..self })
    }

    /// The axes whose values are those of a key of the world.
    pub fn keys(&self) -> usize {
        self.vary.len() - usize::from(!self.from.is_empty())
    }

    /// The chance of the outcome against the tick of the fork. `cells` has that of each combination, and `name` tells
    /// what sets a combination apart besides that tick.
    pub fn trend(&self, cells: &[Option<Measured>], name: impl Fn(usize) -> String) -> Option<Trend> {
        let outcome = self.outcome.as_ref().filter(|_| !self.from.is_empty())?;
        let curve = |(nth, cells): (usize, &[Option<Measured>])| {
            Fan::of_moments(name(nth * self.from.len()), self.from.iter().copied().zip(cells.iter().copied()))
        };
        let curves = cells.chunks(self.from.len()).enumerate().take(MOST_TRENDS).map(curve).collect();
        Some(Trend { title: format!("The chance of {outcome}, from each tick"), curves })
    }

    /// This design for each row of a CSV table. `breeding` says whether its keys are those of a breeding world.
    pub fn with_table(self, table: &Source, breeding: bool) -> Result<Self> {
        let columns = read_columns(table, breeding).map_err(|error| error.within("--design"))?;
        check_runs(self.runs().saturating_mul(columns[0].values.len()))?;
        Ok(Self { linked: columns.len(), vary: [columns, self.vary].concat(), ..self })
    }

    /// The option that gave an axis, for messages.
    pub fn flag(&self, axis: usize) -> &'static str {
        if axis < self.linked { "--design" } else { "--vary" }
    }

    /// Whether an axis changes together with the one before it.
    pub fn follows_previous(&self, axis: usize) -> bool {
        (1..self.linked).contains(&axis)
    }

    pub fn combinations(&self) -> usize {
        let independent = self.vary.iter().enumerate().filter(|&(number, _)| !self.follows_previous(number));
        independent.map(|(_, axis)| axis.values.len()).product()
    }

    pub fn runs(&self) -> usize {
        self.combinations() * self.seeds.0.len()
    }

    /// The numbers of a combination's runs.
    pub fn runs_of(&self, combination: usize) -> std::ops::Range<usize> {
        let seeds = self.seeds.0.len();
        combination * seeds..(combination + 1) * seeds
    }

    /// The combination and seed of a run.
    pub fn run(&self, run: usize) -> (usize, u64) {
        let seeds = &self.seeds.0;
        (run / seeds.len(), seeds[run % seeds.len()])
    }

    /// Which of each axis' values a combination has.
    pub fn places(&self, combination: usize) -> impl Iterator<Item = usize> {
        let mut stride = self.combinations();
        self.vary.iter().enumerate().map(move |(axis, Axis { values, .. })| {
            stride /= if self.follows_previous(axis) { 1 } else { values.len() };
            combination / stride % values.len()
        })
    }

    /// Each axis' key, and its value in a combination.
    pub fn values(&self, combination: usize) -> impl Iterator<Item = (&str, &str)> {
        self.vary.iter().zip(self.places(combination)).map(|(axis, place)| (&*axis.key, &*axis.values[place]))
    }
}

/// One of several equal parts of a sweep, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    part: usize,
    of: usize,
}

impl Shard {
    /// Runs are dealt out in turn, so that every shard gets its share of the slow combinations.
    pub fn holds(self, run: usize) -> bool {
        run % self.of == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/');
        match numbers.and_then(|(part, of)| part.parse().ok().zip(of.parse().ok())) {
            Some((part, of)) if (1..=of).contains(&part) => Ok(Self { part, of }),
            _ => Err(Error::input("expected K/N with K from 1 to N, such as 3/10")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-of-{}", self.part, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design(axes: &[&str]) -> Result<Design> {
        Design::parse(Some(1), "7,8", axes)
    }

    #[test]
    fn seeds_change_fastest_and_the_first_key_slowest() {
        let design = design(&["a=1,2", "b=x,y,z"]).unwrap();
        assert_eq!(design.runs(), 12);
        assert_eq!(design.run(9), (4, 8));
        assert_eq!(design.values(4).collect::<Vec<_>>(), [("a", "2"), ("b", "y")]);
    }

    #[test]
    fn the_columns_of_a_table_change_together() {
        let table = Source::new("d.csv", "strength,regrow\n10,1\n20,1\n30,0").unwrap();
        let crossed = design(&["b=x,y"]).unwrap().with_table(&table, false).unwrap();
        assert_eq!(crossed.runs(), 12);
        assert_eq!(crossed.values(3).collect::<Vec<_>>(), [("strength", "20"), ("regrow", "1"), ("b", "y")]);
        assert!(design(&["a=1..1000", "b=1..200"]).unwrap().with_table(&table, false).is_err());
    }

    #[test]
    fn more_than_a_million_runs_are_refused() {
        assert!(design(&["a=1..1000", "b=1..500"]).is_ok());
        assert!(design(&["a=1..1000", "b=1..501"]).is_err());
        assert!(design(&["a=1..1000"; 9]).is_err());
    }

    #[test]
    fn every_run_is_in_exactly_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|run| shards.iter().filter(|shard| shard.holds(run)).count() == 1));
        for wrong in ["0/3", "4/3", "1/0", "3", "a/b"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
    }
}
