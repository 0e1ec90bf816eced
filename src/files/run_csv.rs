//! The table that `run --csv` writes: a row for each species at a tick.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::measure::series::{Owner, Series, extra_figures, present};
use crate::sim::Run;

const RUN_COLUMNS: &str = "tick,species,population,mean_strength,min_strength,max_strength,matable,births,deaths,meals,plants,diversity,agreement,piles,largest_pile";

/// They are those of the run's origin, so that no change of values alters them. A single tick has no rates.
fn extra_columns(run: &Run) -> impl Iterator<Item = (&'static Series, Owner)> {
    extra_figures(run.origin()).into_iter().filter(|(series, _)| !series.is_rate())
}

pub(crate) fn run_columns(run: &Run) -> String {
    let extra = extra_columns(run).map(|(series, owner)| quoted(&series.column_of(&owner)));
    [RUN_COLUMNS.into()].into_iter().chain(extra).collect::<Vec<_>>().join(",")
}

/// A cell as a CSV writer would write it, for lines that are put together without one.
pub(super) fn quoted(cell: &str) -> String {
    if cell.contains([',', '"', '\n', '\r']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() }
}

/// A user's text as a cell that no spreadsheet takes for a formula.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    match text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

pub(crate) fn write_run_rows(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let (census, point) = (run.census(), present(run, true));
    let measures = point.measures.as_ref().expect("they were asked for");
    let extra: Vec<_> = extra_columns(run).map(|(series, owner)| series.at(&point, owner.index)).collect();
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
            &extra,
        ))?;
    }
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
