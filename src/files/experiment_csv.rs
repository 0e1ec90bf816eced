//! The tables of an experiment that was done in the window. Their columns are named as in a sweep's.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::text_cell;
use crate::study::experiment::Findings;
use crate::study::sweep::FinishedRun;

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

/// A line for each of the rows' runs, with all its figures.
pub(crate) fn write_experiment_runs(
    out: &mut dyn Write,
    findings: &Findings,
    runs: &[Vec<FinishedRun>],
) -> io::Result<()> {
    let columns: Map<_, _> = runs.iter().flatten().flat_map(|run| run.figures.clone()).collect();
    let mut table = csv::Writer::from_writer(out);
    table.write_record(
        ["treatment".into()].into_iter().chain(columns.keys().map(|name| text_cell(name).into_owned())),
    )?;
    for (row, runs) in findings.rows.iter().zip(runs) {
        for run in runs {
            let cells = columns.keys().map(|column| match run.figures.get(column) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => text_cell(text).into(),
                Some(figure) => figure.to_string(),
            });
            table.write_record([text_cell(&row.label).into()].into_iter().chain(cells))?;
        }
    }
    table.flush()
}
