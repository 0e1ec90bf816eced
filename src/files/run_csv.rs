//! The table that `run --csv` writes: a row for each species at a tick.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::sim::Run;

pub(crate) const RUN_COLUMNS: &str = "tick,species,population,mean_strength,min_strength,max_strength,matable,births,deaths,meals,plants,diversity,agreement,piles,largest_pile";

/// A user's text as a cell that no spreadsheet takes for a formula.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    match text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

pub(crate) fn write_run_rows(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let (census, measures) = (run.census(), run.measures());
    let mut table = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    for (number, species) in run.world().species().iter().enumerate() {
        let (figures, heredity) = (census.species[number], measures.heredity[number]);
        let of_somebody = |figure: u32| (figures.population > 0).then_some(figure);
        table.serialize((
            (run.tick(), text_cell(&species.name), figures.population),
            (figures.mean_strength(), of_somebody(figures.min_strength), of_somebody(figures.max_strength)),
            (run.matable(number), figures.births, figures.deaths, figures.meals, census.plants),
            (heredity.map(|heredity| heredity.diversity), heredity.map(|heredity| heredity.agreement)),
            measures.piles.map_or((0, 0), |piles| (piles.count, piles.largest)),
        ))?;
    }
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

#[cfg(not(target_arch = "wasm32"))]
impl super::Log {
    /// Opens the table for a resumed run, and says whether it has the rows of this tick already.
    pub fn resume_run_csv(path: &std::path::Path, run: &Run) -> crate::error::Result<(Self, bool)> {
        use super::Verdict;

        let (mut first, mut rows_now) = (true, 0);
        let log = Self::resume(path, |line| {
            if std::mem::take(&mut first) {
                return if RUN_COLUMNS == line { Verdict::Keep } else { Verdict::Foreign };
            }
            let mut cells =
                csv::ReaderBuilder::new().has_headers(false).buffer_capacity(256).from_reader(line.as_bytes());
            let Some(Ok(row)) = cells.records().next() else { return Verdict::Foreign };
            let [tick, births, deaths, meals] =
                [0, 7, 8, 9].map(|column| row.get(column).and_then(|cell| cell.parse::<u64>().ok()));
            let species =
                run.world().species().iter().position(|species| Some(&*text_cell(&species.name)) == row.get(1));
            let (Some(tick), Some(now)) = (tick, species.map(|species| run.census().species[species])) else {
                return Verdict::Foreign;
            };
            // Running totals can only have grown since.
            let mut totals = [births, deaths, meals].into_iter().zip([now.births, now.deaths, now.meals]);
            rows_now += usize::from(tick == run.tick());
            match tick > run.tick() {
                true => Verdict::Later,
                false
                    if totals.all(|(then, now)| then.is_some_and(|then| then <= now))
                        && (tick < run.tick() || meals == Some(now.meals)) =>
                {
                    Verdict::Keep
                }
                false => Verdict::Foreign,
            }
        })?;
        Ok((log, rows_now > 0))
    }
}
