//! What can be taken out of the window as a file.

use std::io::{self, Write};

use macroquad::texture::get_screen_data;
use resvg::tiny_skia::{IntSize, Pixmap};

use crate::files::write_history;
use crate::picture::charts::history;
use crate::picture::graphics::export::png;
use crate::report;
use crate::sim::Run;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Export {
    Save,
    World,
    ChartTable,
    ChartPicture,
    Screenshot,
    Report,
    /// The page of a lesson.
    HandIn,
    Experiment(ExperimentFile),
    /// Of an entry of the freezer.
    Genomes,
}

/// The files that can be made of an experiment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExperimentFile {
    Table,
    Runs,
    Report,
    /// The save that its commands name.
    Moment,
    /// The world file that its commands name.
    World,
    Ladder,
    /// The genomes of the frozen entrant with this place.
    Entrant(usize),
}

impl ExperimentFile {
    /// What follows the inputs' stem in the name of its file, and the ending.
    pub fn name_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("-summary", "csv"),
            Self::Runs => ("-runs", "csv"),
            Self::Report => ("-experiment", "html"),
            Self::Moment => ("", "hexsave"),
            Self::World => ("", "toml"),
            Self::Ladder => ("-ladder", "toml"),
            Self::Entrant(_) => ("", "txt"),
        }
    }
}

impl Export {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Save => "hexsave",
            Self::World => "toml",
            Self::ChartTable => "csv",
            Self::ChartPicture | Self::Screenshot => "png",
            Self::Report | Self::HandIn => "html",
            Self::Experiment(file) => file.name_and_ending().1,
            Self::Genomes => "txt",
        }
    }

    /// Writes one of those that take the run itself.
    pub fn of_run(self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Report => out.write_all(report::run_page(run, None).as_bytes()),
            Self::ChartTable => write_history(out, run.world(), run.history()),
            Self::ChartPicture => out.write_all(&png(&history::svg(run), 2.0)),
            _ => run.write_save(out),
        }
    }

    /// The name to offer, for a document called `name`.
    pub fn file_name(self, name: &str) -> String {
        let what = match self {
            Self::Save | Self::World | Self::Genomes | Self::HandIn => "",
            Self::ChartTable | Self::ChartPicture => "-chart",
            Self::Screenshot => "-screenshot",
            Self::Report => "-report",
            Self::Experiment(file) => file.name_and_ending().0,
        };
        format!("{name}{what}.{}", self.ending())
    }
}

/// What has just been drawn, as a PNG file.
pub fn screenshot(out: &mut dyn Write) -> io::Result<()> {
    let screen = get_screen_data();
    let top_first = screen.bytes.chunks(4 * screen.width().max(1)).rev().flatten().copied().collect();
    let size = IntSize::from_wh(screen.width.into(), screen.height.into());
    let picture = size.and_then(|size| Pixmap::from_vec(top_first, size));
    out.write_all(&picture.ok_or_else(|| io::Error::other("the window has no size"))?.encode_png()?)
}
