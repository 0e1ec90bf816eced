//! What can be taken out of the window as a file.

use std::io::{self, Write};

use macroquad::texture::get_screen_data;
use resvg::tiny_skia::{IntSize, Pixmap};

use super::laboratory::Takeaway;
use crate::config::World;
use crate::files::text_cell;
use crate::lab::series::{SERIES, Series, extra_figures};
use crate::picture::{chart, export::png, history};
use crate::report;
use crate::sim::{History, Run};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Export {
    Save,
    World,
    ChartTable,
    ChartPicture,
    Screenshot,
    Report,
    Experiment(Takeaway),
    /// Of an entry of the freezer.
    Genomes,
}

impl Export {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Save => "hexsave",
            Self::World => "toml",
            Self::ChartTable => "csv",
            Self::ChartPicture | Self::Screenshot => "png",
            Self::Report => "html",
            Self::Experiment(takeaway) => takeaway.name_and_ending().1,
            Self::Genomes => "txt",
        }
    }

    /// Writes one of those that take the run itself.
    pub fn of_run(self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Report => out.write_all(report::run_page(run, None).as_bytes()),
            Self::ChartTable => chart_table(out, run.world(), run.history()),
            Self::ChartPicture => out.write_all(&png(&chart::svg(&history::charts(run), history::PANEL), 2.0)),
            _ => run.write_save(out),
        }
    }

    /// The name to offer, for a document called `name`.
    pub fn file_name(self, name: &str) -> String {
        let what = match self {
            Self::Save | Self::World | Self::Genomes => "",
            Self::ChartTable | Self::ChartPicture => "-chart",
            Self::Screenshot => "-screenshot",
            Self::Report => "-report",
            Self::Experiment(takeaway) => takeaway.name_and_ending().0,
        };
        format!("{name}{what}.{}", self.ending())
    }
}

/// Every line that the charts can show: a row for each point and species.
fn chart_table(out: &mut dyn Write, world: &World, history: &History) -> io::Result<()> {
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

/// What has just been drawn, as a PNG file.
pub fn screenshot(out: &mut dyn Write) -> io::Result<()> {
    let screen = get_screen_data();
    let top_first = screen.bytes.chunks(4 * screen.width().max(1)).rev().flatten().copied().collect();
    let size = IntSize::from_wh(screen.width.into(), screen.height.into());
    let picture = size.and_then(|size| Pixmap::from_vec(top_first, size));
    out.write_all(&picture.ok_or_else(|| io::Error::other("the window has no size"))?.encode_png()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_every_point_and_names_stay_text() {
        let mut run = Run::new("[species.'=1+1']\nsymbol = 'x'".parse().unwrap()).unwrap();
        run.advance(2);
        let _ = run.set(["plants.count=7"]).unwrap();
        run.advance(1);
        let mut bytes = Vec::new();
        chart_table(&mut bytes, run.world(), run.history()).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        let rows: Vec<_> = text.lines().collect();
        assert_eq!(rows.len(), 5);
        assert!(rows[1].starts_with("0,1,'=1+1,60,100,100,100,"), "{text}");
        assert!(rows[3].starts_with("2,") && rows[3].ends_with(",plants.count = 7"), "{text}");
    }
}
