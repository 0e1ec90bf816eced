//! Results in rows and columns.

use std::io::{self, Write};

use crate::error::{Error, Result};

/// A table that a command would write, with the same columns and cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    csv: String,
}

impl Table {
    /// `write` gives it as CSV.
    pub(super) fn written_by(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(|error| Error::failure(format!("cannot make the table: {error}")))?;
        Ok(Self { csv: String::from_utf8(bytes).expect("tables are made of text") })
    }

    /// All of it, with the columns' names in the first line.
    pub fn csv(&self) -> &str {
        &self.csv
    }

    /// The cells under a name; `None` if there is no such column.
    pub fn column(&self, name: &str) -> Option<Vec<String>> {
        let mut reader = csv::Reader::from_reader(self.csv.as_bytes());
        let place = reader.headers().ok()?.iter().position(|column| column == name)?;
        reader.records().map(|row| Some(row.ok()?.get(place)?.to_owned())).collect()
    }

    /// A column as numbers: 1 for `true`, 0 for `false`, and NaN for an empty cell. `None` if it is missing or is text.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        let number = |cell: &String| match &**cell {
            "" => Some(f64::NAN),
            "true" => Some(1.0),
            "false" => Some(0.0),
            cell => cell.parse().ok(),
        };
        self.column(name)?.iter().map(number).collect()
    }
}
