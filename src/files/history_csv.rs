//! A run's history as a table.

use std::io::{self, Write};

use super::text_cell;
use crate::config::World;
use crate::measure::series::{SERIES, Series, extra_figures};
use crate::sim::History;

/// Every line that the charts can show: a row for each point and species.
pub(crate) fn write_history(out: &mut dyn Write, world: &World, history: &History) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let (usual, extra) = (SERIES.iter().filter(|series| !series.is_extra), extra_figures(world));
    let columns = ["tick", "ticks", "species"].into_iter().chain(usual.clone().map(|series| series.column));
    let columns = columns.chain(["changes"]).map(String::from);
    table.write_record(columns.chain(extra.iter().map(|(series, owner)| series.column_of(owner))))?;
    let mut stages = history.stages().iter().peekable();
    for point in history.points() {
        let begun = std::iter::from_fn(|| stages.next_if(|stage| stage.from <= point.tick));
        let changes = begun.flat_map(|stage| stage.changes.iter().cloned()).collect::<Vec<_>>().join("; ");
        for (number, species) in world.species().iter().enumerate() {
            let figure =
                |series: &Series, owner| series.at(point, owner).map(|value| value.to_string()).unwrap_or_default();
            let place = [point.tick.to_string(), point.ticks.to_string(), text_cell(&species.name).into()];
            let figures = usual.clone().map(|series| figure(series, number)).chain([text_cell(&changes).into()]);
            let extra = extra.iter().map(|(series, owner)| figure(series, owner.index));
            table.write_record(place.into_iter().chain(figures).chain(extra))?;
        }
    }
    table.flush()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;

    #[test]
    fn the_table_has_every_point_and_names_stay_text() {
        let mut run = Run::new("[species.'=1+1']\nsymbol = 'x'".parse().unwrap()).unwrap();
        run.advance(2);
        let _ = run.set(["plants.count=7"]).unwrap();
        run.advance(1);
        let mut bytes = Vec::new();
        write_history(&mut bytes, run.world(), run.history()).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        let rows: Vec<_> = text.lines().collect();
        assert_eq!(rows.len(), 5);
        assert!(rows[1].starts_with("0,1,'=1+1,60,100,100,100,"), "{text}");
        assert!(rows[3].starts_with("2,") && rows[3].ends_with(",plants.count = 7"), "{text}");
    }
}
