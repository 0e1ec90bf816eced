//! The lines of the charts, as figures that a sweep can record.

use crate::config::{World, advice};
use crate::error::{Error, Result};
use crate::measure::series::{Owner, Series};
use crate::measure::topic::TOPICS;

/// A series, for one of its owners.
pub struct Charted {
    pub series: &'static Series,
    pub owner: Owner,
}

impl Charted {
    /// Owner by owner, and then topic by topic. The extra series follow.
    pub fn all(world: &World) -> Vec<Self> {
        let of_series =
            |series: &'static Series| (series.owners)(world).into_iter().map(move |owner| Self { series, owner });
        let mut all: Vec<_> = TOPICS.iter().flat_map(|topic| topic.series()).flat_map(of_series).collect();
        all.sort_by_key(|charted| if charted.series.is_extra { usize::MAX } else { charted.owner.index });
        all
    }

    /// Refuses a name that is not the column of one of a world's.
    pub fn check(column: &str, world: &World) -> Result<()> {
        let columns: Vec<_> = Self::all(world).iter().map(Self::column).collect();
        let columns: Vec<_> = columns.iter().map(String::as_str).collect();
        match columns.contains(&column) {
            true => Ok(()),
            false => Err(Error::input(format!("this world charts no {column}; {}", advice(column, &columns)))),
        }
    }

    /// Its name after `--figure`, and in `runs.csv`.
    pub fn column(&self) -> String {
        self.series.column_of(&self.owner)
    }

    /// The name of its curve.
    pub fn curve(&self) -> String {
        self.series.label(&self.owner)
    }
}
