//! The pictures and the page that `run` makes.

use std::path::{Path, PathBuf};

use super::outputs::{Output, Outputs};
use super::{console, numbers};
use crate::config::{World, plain};
use crate::error::{Error, Result};
use crate::measure::taxa::TaxonFollower;
use crate::picture::charts::history;
use crate::picture::graphics::{export, fonts};
use crate::picture::map::scene;
use crate::picture::map::snapshot::Snapshot;
use crate::picture::map::taxon_colours::TaxonColours;
use crate::picture::map::tint::{Colouring, Tint};
use crate::picture::movie::animation::Animation;
use crate::report::run_page;
use crate::sim::{Run, Summary};

/// Heredity and piles are measured this often in a run, for the charts.
const MEASURES: u64 = 250;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArgs {
    /// Draws the world at the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Draws the run as a moving picture
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The most frames of the GIF after its first, evenly spaced
    #[arg(long, value_name = "N", default_value_t = 100, requires = "gif", value_parser = numbers::whole(1, 2000))]
    frames: u64,
    /// What the critters' colours stand for: species, family, strength, age, kinship, group, taxon, form, genotype, or a value that evolves
    #[arg(long, value_name = "WHAT")]
    colour_by: Option<String>,
    /// Draws the charts of the figures since tick 0 (.svg or .png)
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Writes the run up on one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

/// The pictures that were asked for. It gathers what they need while the run goes.
pub(super) struct Pictures {
    png: Output,
    gif: Output,
    colouring: Colouring,
    /// Where colours stand for taxa. It has seen the tick `start`, and has to see each later one.
    taxa: Option<TaxonFollower>,
    /// Whether families have yet to be followed, for their colours.
    needs_families: bool,
    chart: Output,
    is_chart_png: bool,
    report: Output,
    start: u64,
    /// The ticks between measures.
    measuring: Option<u64>,
    /// The ticks between frames.
    frame_every: Option<u64>,
    animation: Animation,
}

pub(super) fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

impl PictureArgs {
    fn tint(&self, world: &World) -> Result<Tint> {
        let Some(name) = &self.colour_by else { return Ok(Tint::opening_of(world)) };
        if self.png.is_none() && self.gif.is_none() {
            return Err(Error::input("--colour-by needs --png or --gif"));
        }
        let taxon = (plain(name) == Tint::Taxon.name()).then_some(Tint::Taxon);
        Tint::named(name, world).or(taxon).ok_or_else(|| {
            let allowed: Vec<_> = Tint::offered(world).chain([Tint::Taxon]).map(|tint| tint.full_name(world)).collect();
            Error::input(format!("--colour-by {name}: this world can be coloured by {}", allowed.join(", ")))
        })
    }

    pub fn plan(&self, run: &Run, ticks: u64, outputs: &mut Outputs) -> Result<Pictures> {
        if let Some(path) = self.chart.as_deref().filter(|path| !ends_in(path, "svg") && !ends_in(path, "png")) {
            return Err(Error::input(format!("--chart {}: the name has to end in .svg or .png", path.display())));
        }
        let is_chart_png = self.chart.as_deref().is_some_and(|path| ends_in(path, "png"));
        if is_chart_png || self.png.is_some() || self.gif.is_some() || self.report.is_some() {
            fonts::warning_for_pictures(run.world()).into_iter().for_each(console::warn);
        }
        let tint = self.tint(run.world())?;
        let replay = || TaxonFollower::replaying(run, run.tick(), &console::ConsoleProgress::new("ticks"));
        let taxa = (tint == Tint::Taxon).then(replay).transpose().map_err(|error| error.within("--colour-by taxon"))?;
        Ok(Pictures {
            colouring: Colouring::by(tint),
            taxa: taxa.map(|(follower, _)| follower),
            needs_families: tint == Tint::Family && self.colour_by.is_some(),
            png: outputs.file("--png", self.png.as_deref())?,
            gif: outputs.file("--gif", self.gif.as_deref())?,
            chart: outputs.file("--chart", self.chart.as_deref())?,
            is_chart_png,
            report: outputs.file("--report", self.report.as_deref())?,
            start: run.tick(),
            measuring: (self.chart.is_some() || self.report.is_some()).then(|| ticks.div_ceil(MEASURES).max(1)),
            frame_every: self.gif.is_some().then(|| ticks.div_ceil(self.frames).max(1)),
            animation: Animation::default(),
        })
    }
}

impl Pictures {
    pub fn next_due(&self, tick: u64) -> Option<u64> {
        let periods = [self.measuring, self.frame_every, self.taxa.as_ref().map(|_| 1)].into_iter().flatten();
        periods.map(|every| self.start + (tick + 1 - self.start).next_multiple_of(every)).min()
    }

    fn is_due(&self, period: Option<u64>, run: &Run) -> bool {
        period.is_some_and(|every| (run.tick() - self.start).is_multiple_of(every))
    }

    /// To be called at the start, and once for each tick that is due.
    pub fn watch(&mut self, run: &mut Run) {
        if std::mem::take(&mut self.needs_families)
            && let Err(why) = run.follow_families()
        {
            console::warn(format!("--colour-by family: {why}"));
        }
        if (self.png.is_wanted() || self.gif.is_wanted()) && scene::shows_kills(run.world()) {
            run.record_descent(true);
        }
        if let Some(follower) = &mut self.taxa {
            if run.tick() > self.start {
                follower.observe(run);
            }
            run.record_events(true);
        }
        if self.is_due(self.measuring, run) {
            run.measure();
        }
        if self.is_due(self.frame_every, run) {
            self.add_frame(run);
        }
    }

    fn update_taxon_colours(&mut self, run: &Run) {
        if let Some(follower) = &self.taxa {
            self.colouring.taxa = TaxonColours::of(&follower.chronicle(run, run.journal()));
        }
    }

    fn add_frame(&mut self, run: &Run) {
        self.update_taxon_colours(run);
        self.animation.add_frame(run, &mut self.colouring);
    }

    pub fn finish(mut self, run: &mut Run, summary: &Summary) {
        if self.measuring.is_some() {
            run.measure();
        }
        if self.gif.is_wanted() && !self.is_due(self.frame_every, run) {
            self.add_frame(run);
        }
        self.update_taxon_colours(run);
        // Breeding groups get their colours afresh, so that the picture is the same with a GIF as without.
        self.colouring.groups = Default::default();
        self.png.write(|out| out.write_all(&Snapshot::of(run, 960.0, &mut self.colouring).png()));
        self.chart.write(|out| {
            let svg = history::svg(run);
            out.write_all(&if self.is_chart_png { export::png(&svg, 2.0) } else { svg.into() })
        });
        self.report.write(|out| out.write_all(run_page(run, Some(summary)).as_bytes()));
        self.gif.write(|out| self.animation.write(out));
    }
}
