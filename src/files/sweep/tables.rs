//! `runs.csv` and `summary.csv`, written in the design's order whatever the order of the logs.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Map, Value};

use crate::files::text_cell;
use crate::measure::stats::Survival;
use crate::study::sweep::{Design, FinishedRun, OUTCOME, Replicates, SweepSummary};

const SURVIVAL_COLUMNS: [&str; 4] = ["survived", "survival_rate", "survival_low", "survival_high"];

const OUTCOME_COLUMNS: [&str; 4] = ["outcome", "outcome_rate", "outcome_low", "outcome_high"];

/// For the tick at which something was fixed, the column of that at which it was lost; and the reverse.
fn opposite_event(column: &str) -> Option<String> {
    let swap = |(one, other)| column.split('.').any(|part| part == one).then(|| column.replace(one, other));
    [("fixed_at", "lost_at"), ("lost_at", "fixed_at")].into_iter().find_map(swap)
}

fn survival_cells(survival: Option<Survival>) -> [Option<f64>; 4] {
    survival
        .map(|Survival { survived, rate, low, high, .. }| [survived as f64, rate, low, high].map(Some))
        .unwrap_or_default()
}

/// Where a sweep's finished runs are kept: in a folder's logs, or in memory.
pub trait FinishedRuns {
    /// Those of these runs that are finished, in order.
    fn read(&self, runs: Range<usize>) -> impl Iterator<Item = io::Result<FinishedRun>>;
}

/// Every run of the design, in order.
impl FinishedRuns for Vec<FinishedRun> {
    fn read(&self, runs: Range<usize>) -> impl Iterator<Item = io::Result<FinishedRun>> {
        self[runs].iter().cloned().map(Ok)
    }
}

pub struct FolderTables<'a, F> {
    design: &'a Design,
    finished: &'a F,
    /// Every figure that any run has, with one of its values. Runs of different tasks differ.
    columns: Map<String, Value>,
}

impl<'a, F: FinishedRuns> FolderTables<'a, F> {
    pub fn new(design: &'a Design, finished: &'a F) -> io::Result<Self> {
        let mut columns = Map::new();
        for outcome in finished.read(0..design.runs()) {
            columns.extend(outcome?.figures);
        }
        Ok(Self { design, finished, columns })
    }

    pub fn write_runs(&self, out: impl Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        let figures = self.columns.keys().cloned();
        self.write_header(&mut table, ["seed".into()].into_iter().chain(figures))?;
        for outcome in self.finished.read(0..self.design.runs()) {
            let outcome = outcome?;
            let (combination, seed) = self.design.run(outcome.run);
            let figures = self.columns.keys().map(|column| match outcome.figures.get(column) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => cell(text),
                Some(figure) => figure.to_string(),
            });
            table.write_record(self.values(combination).chain([seed.to_string()]).chain(figures))?;
        }
        table.flush()
    }

    /// The figures that have a mean.
    fn numbers(&self) -> Vec<&str> {
        let numbers = self.columns.iter().filter(|(_, value)| value.is_number() || value.is_null());
        numbers.map(|(name, _)| name.as_str()).filter(|&name| name != "tick").collect()
    }

    /// The species that have figures of their own, as they do where there are several.
    fn species(&self) -> Vec<String> {
        let names = self.columns.keys().filter_map(|column| column.strip_prefix("species.")?.strip_suffix(".survived"));
        names.map(String::from).collect()
    }

    pub fn summary(&self) -> io::Result<SweepSummary> {
        let mut summary = SweepSummary::new(self.design, &self.numbers(), self.species());
        for combination in 0..self.design.combinations() {
            summary.add(&self.replicates(combination)?, self.design);
        }
        Ok(summary)
    }

    fn replicates(&self, combination: usize) -> io::Result<Replicates> {
        self.finished.read(self.design.runs_of(combination)).collect::<io::Result<_>>().map(Replicates)
    }

    pub fn write_summary(&self, out: impl Write) -> io::Result<()> {
        let (judged, numbers) = (self.design.ticks.is_some(), self.numbers());
        let mut header = vec!["runs".to_owned()];
        if judged {
            header.extend(SURVIVAL_COLUMNS.map(String::from));
        }
        header.extend(numbers.iter().flat_map(|name| ["mean", "low", "high"].map(|part| format!("{name}_{part}"))));
        let species = self.species();
        header
            .extend(species.iter().flat_map(|name| SURVIVAL_COLUMNS.map(|column| format!("species.{name}.{column}"))));
        let events: Vec<_> = numbers.iter().filter_map(|&name| Some((name, opposite_event(name)?))).collect();
        header.extend(events.iter().flat_map(|(name, _)| ["not_yet", "median"].map(|part| format!("{name}_{part}"))));
        header.extend(self.design.outcome.iter().flat_map(|_| OUTCOME_COLUMNS.map(String::from)));
        let mut table = csv::Writer::from_writer(out);
        self.write_header(&mut table, header.into_iter())?;

        for combination in 0..self.design.combinations() {
            let runs = self.replicates(combination)?;
            if runs.0.is_empty() {
                continue;
            }
            let mut figures = vec![Some(runs.0.len() as f64)];
            if judged {
                figures.extend(survival_cells(runs.survival()));
            }
            for name in &numbers {
                let estimate = runs.mean(name).map(|e| [Some(e.mean), e.low, e.high]);
                figures.extend(estimate.unwrap_or_default());
            }
            figures.extend(species.iter().flat_map(|name| survival_cells(runs.survival_of(name))));
            let waiting = events.iter().map(|(name, opposite)| runs.waiting(name, opposite));
            figures.extend(waiting.flat_map(|(not_yet, median)| [Some(not_yet as f64), median]));
            figures.extend(self.design.outcome.iter().flat_map(|_| survival_cells(runs.survival_in(OUTCOME))));
            let figures = figures.iter().map(|figure| figure.map(|f| f.to_string()).unwrap_or_default());
            table.write_record(self.values(combination).chain(figures))?;
        }
        table.flush()
    }

    fn write_header(
        &self,
        table: &mut csv::Writer<impl Write>,
        figures: impl Iterator<Item = String>,
    ) -> csv::Result<()> {
        let keys = self.design.vary.iter().map(|axis| axis.key.clone());
        table.write_record(keys.chain(figures).map(|name| cell(&name)))
    }

    fn values(&self, combination: usize) -> impl Iterator<Item = String> {
        self.design.values(combination).map(|(_, value)| cell(value))
    }
}

/// A negative number starts as a formula does, and must stay a number.
fn cell(text: &str) -> String {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => text.into(),
        _ => text_cell(text).into(),
    }
}
