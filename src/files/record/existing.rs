//! A record that a resumed run or breeding finds on disk, and what can be said of it.

use std::fs::File;
use std::path::Path;

use crate::error::Error;

/// A record that is already on disk.
#[derive(Clone, Copy)]
pub(crate) struct Existing<'a> {
    pub path: &'a Path,
    pub file: &'a File,
}

/// A run or a breeding that was opened from a save.
pub(crate) struct Resumed<'a, T> {
    pub as_saved: &'a T,
    /// With the changes that this command makes. The lines after the save may come from either.
    pub now: &'a T,
}

/// Where to go on in a record. The default starts it afresh.
#[derive(Default)]
pub(crate) struct Continuation {
    /// The bytes that stay.
    pub keep: u64,
    /// The tick or generation of the last lines that stay.
    pub last: Option<u64>,
    /// What the user should be told: that lines are dropped, or missing.
    pub warnings: Vec<String>,
}

impl Existing<'_> {
    pub(super) fn refuse_line(self, line: u64) -> Error {
        Error::input(format!(
            "{}, line {line}: this run did not write that, so it will not add to the file; name another, or delete it",
            self.path.display()
        ))
    }

    /// `unit` is "tick" or "generation".
    pub(super) fn dropped_warning(self, unit: &str, saved: u64, last: u64) -> String {
        format!(
            "{} went on to {unit} {last}, but the save is from {unit} {saved}: its later lines are dropped, and the \
             record goes on from the save",
            self.path.display()
        )
    }

    pub(super) fn gap_warning(self, unit: &str, last: Option<u64>, saved: u64) -> String {
        let path = self.path.display();
        match last {
            Some(last) => format!("{path} has a gap: it stops at {unit} {last}, and goes on from {unit} {saved}"),
            None => format!("{path} has a gap: it holds nothing from before {unit} {saved}"),
        }
    }
}

/// Whether two lines are the same, even if a spreadsheet has rounded the numbers of one.
pub(super) fn is_same_line(one: &str, other: &str) -> bool {
    let same_cell = |(one, other): (&str, &str)| match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(one), Ok(other)) => (one - other).abs() < 1e-7,
        _ => one == other,
    };
    let (cells, others) = (one.split(','), other.split(','));
    one == other || cells.clone().count() == others.clone().count() && cells.zip(others).all(same_cell)
}
