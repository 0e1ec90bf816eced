//! The tables of an experiment of any kind. Their columns are named as in a sweep's.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::text_cell;
use crate::study::findings::Findings;

/// A line for each row, with the mean and the interval of each figure.
pub(crate) fn write_findings(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let parts = |name: &str| ["mean", "low", "high"].map(|part| text_cell(&format!("{name}_{part}")).into_owned());
    let columns = findings.figures.iter().flat_map(|figure| parts(&figure.name));
    table.write_record(["treatment".into(), "runs".into()].into_iter().chain(columns))?;
    for row in &findings.rows {
        let cells = (0..findings.figures.len()).map(|figure| row.cell(figure));
        let numbers =
            cells.flat_map(|cell| cell.map(|cell| [Some(cell.mean), cell.low, cell.high]).unwrap_or_default());
        let numbers = numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        table.write_record([text_cell(&row.label).into(), row.runs.to_string()].into_iter().chain(numbers))?;
    }
    table.flush()
}

/// A line for each run, with all its figures.
pub(crate) fn write_experiment_runs(out: &mut dyn Write, lines: &[Map<String, Value>]) -> io::Result<()> {
    let columns: Map<_, _> =
        lines.iter().flat_map(|line| line.keys()).map(|name| (name.clone(), Value::Null)).collect();
    let mut table = csv::Writer::from_writer(out);
    table.write_record(columns.keys().map(|name| text_cell(name).into_owned()))?;
    for line in lines {
        table.write_record(columns.keys().map(|column| match line.get(column) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text_cell(text).into(),
            Some(figure) => figure.to_string(),
        }))?;
    }
    table.flush()
}
