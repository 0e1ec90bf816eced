//! A Muller plot: each line of descent is a band as wide as its share, within the band of the line that it came from.

use super::chart::{Chart, Curve};
use super::lines::numbered_changes;
use super::palette::{Colour, LIGHT};
use crate::sim::{Family, Run};
use crate::study::ancestry::muller::{Line, LineStart, LinesOf, Muller};
use crate::study::ancestry::words::trait_in_words;

/// The size at which it is drawn.
pub const SIZE: [u32; 2] = [940, 480];
/// The legend names at most this many founders, those with the largest shares at the end.
const NAMED_FOUNDERS: usize = 8;

/// The colour of a bit that is 0 or 1.
pub fn colour_of_state(state: bool) -> Colour {
    LIGHT.series(usize::from(!state))
}

/// Of one species of a run.
pub fn chart(plot: &Muller, run: &Run, species: usize) -> Chart {
    let bands: Vec<Vec<[f64; 2]>> = (0..plot.ticks.len()).map(|sample| plot.bands(sample)).collect();
    let (colours, names) = (colours(plot), names(plot, bands.last().map_or(&[], Vec::as_slice), run));
    let curve = |(number, (line, name)): (usize, (&Line, String))| {
        // Before its first sample it has no width, and after its last its offshoots cover it.
        let first = (0..bands.len()).find(|&sample| bands[sample][number][1] > bands[sample][number][0]).unwrap_or(0);
        let last = (0..bands.len()).rfind(|&sample| line.own_share(sample) > 0.0).unwrap_or(first);
        let samples = first.saturating_sub(1)..bands.len().min(last + 2);
        let band =
            samples.map(|sample| (plot.ticks[sample] as f64, bands[sample][number][0], bands[sample][number][1]));
        Curve { name, colour: colours[number], line: Vec::new(), band: band.collect() }
    };
    let (title, note) = match plot.subject {
        LinesOf::Founders => (
            "The founders' shares".into(),
            "Each band is the share of the living's bits that descend from one founder.",
        ),
        LinesOf::Clones => (
            "Lines of descent".into(),
            "Each band is a founder's line, or a mutant's that grew to a tenth, within the line that it came from.",
        ),
        LinesOf::Bit(bit) => (
            format!("Bit {bit} ({})", trait_in_words(run.world(), species, bit)),
            "Each band is a founder's line, or a mutant's that grew to a tenth, within the line that it came from. Blue is 0, and orange is 1.",
        ),
    };
    Chart {
        title,
        x_label: "tick".into(),
        curves: plot.lines.iter().zip(names).enumerate().map(curve).collect(),
        has_solid_bands: true,
        marks: numbered_changes(run.stages()).map(|(number, stage)| (stage.from as f64, number.to_string())).collect(),
        notes: [note.into()].into_iter().chain(super::history::change_notes(run)).collect(),
        top: 1.0,
        x_includes: vec![0.0, run.tick() as f64],
        ..Chart::default()
    }
}

fn colours(plot: &Muller) -> Vec<Colour> {
    // Steps of the golden ratio give neighbours unlike shades.
    let shade = |colour: Colour, number: usize| match (number as f32 * 0.618).fract() * 0.75 - 0.55 {
        light @ ..0.0 => colour.towards(LIGHT.paper, -light),
        dark => colour.towards(LIGHT.ink, dark),
    };
    let colour = |(number, line): (usize, &Line)| match (
        plot.subject,
        line.start,
        line.parent.map(|parent| plot.lines[parent].start),
    ) {
        (LinesOf::Bit(_), ..) => shade(colour_of_state(line.state), number),
        (_, LineStart::Family(family), _) => LIGHT.series(family),
        (_, _, Some(LineStart::Family(family))) => shade(LIGHT.series(family), number),
        _ => LIGHT.group(number),
    };
    plot.lines.iter().enumerate().map(colour).collect()
}

/// For the legend; most are empty. `last` has the lines' bands at the end.
fn names(plot: &Muller, last: &[[f64; 2]], run: &Run) -> Vec<String> {
    let width = |number: usize| last[number][1] - last[number][0];
    let is_candidate = |&number: &usize| {
        matches!(plot.lines[number], Line { parent: None, start: LineStart::Founder(_), .. }) && width(number) > 0.0
    };
    let mut largest: Vec<usize> = (0..plot.lines.len()).filter(is_candidate).collect();
    largest.sort_by(|&a, &b| width(b).total_cmp(&width(a)));
    largest.truncate(NAMED_FOUNDERS);
    let name = |(number, line): (usize, &Line)| match (line.start, run.families()) {
        (LineStart::Family(family), Some(families)) => families.name_of(Family::Named(family)),
        (LineStart::Founder(id), _) if largest.contains(&number) => format!("founder {id}"),
        _ => String::new(),
    };
    plot.lines.iter().enumerate().map(name).collect()
}
