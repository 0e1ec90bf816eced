//! A Muller plot: each line of descent is a band as wide as its share, within the band of the line that it came from.

use std::collections::BTreeMap;

use super::charts::chart::{Chart, Curve};
use super::charts::history::change_notes;
use super::graphics::palette::{Colour, GROUP_HUES, LIGHT};
use crate::measure::changes::numbered_changes;
use crate::sim::{Family, Run};
use crate::study::ancestry::muller::{Line, LineStart, LinesOf, Muller};
use crate::study::ancestry::words::trait_in_words;

/// The size at which it is drawn.
pub const SIZE: [u32; 2] = [940, 480];
/// The palette's hues for groups that are cool, for a bit that is 0, and warm, for one that is 1.
const HUES_OF_STATE: [&[usize]; 2] = [&[1, 5, 9, 3], &[0, 4, 6, 2]];
/// How far towards the paper the colours of lines without a name are.
const PALENESS: [f32; 2] = [0.5, 0.78];

/// Of one species of a run.
pub fn chart(plot: &Muller, run: &Run, species: usize) -> Chart {
    let bands: Vec<Vec<[f64; 2]>> = (0..plot.ticks.len()).map(|sample| plot.bands(sample)).collect();
    let colours = colours(plot, &bands);
    let curve = |(number, (line, (colour, is_named))): (usize, (&Line, (Colour, bool)))| {
        // Before its first sample it has no width, and after its last its offshoots cover it.
        let first = (0..bands.len()).find(|&sample| bands[sample][number][1] > bands[sample][number][0]).unwrap_or(0);
        let last = (0..bands.len()).rfind(|&sample| line.own_share(sample) > 0.0).unwrap_or(first);
        let samples = first.saturating_sub(1)..bands.len().min(last + 2);
        let band =
            samples.map(|sample| (plot.ticks[sample] as f64, bands[sample][number][0], bands[sample][number][1]));
        let name = if is_named { name(plot, line, run) } else { String::new() };
        Curve { name, colour, line: Vec::new(), band: band.collect() }
    };
    let lines = "Each band is a founder's line, or a mutant's that grew to a tenth, within the line that it came from.";
    let (title, mut notes) = match plot.subject {
        LinesOf::Founders => (
            "The founders' shares".into(),
            vec!["Each band is the share of the living's bits that descend from one founder, or one named family."],
        ),
        LinesOf::Clones => ("Lines of descent".into(), vec![lines]),
        LinesOf::Bit(bit) => (
            format!("Bit {bit} ({})", trait_in_words(run.world(), species, bit)),
            vec![lines, "Cool colours have 0, and warm ones have 1."],
        ),
    };
    notes.extend(colours.iter().any(|(_, is_named)| !is_named).then_some("The legend leaves out the pale bands."));
    Chart {
        title,
        x_label: "tick".into(),
        curves: plot.lines.iter().zip(colours.iter().copied()).enumerate().map(curve).collect(),
        has_solid_bands: true,
        marks: numbered_changes(run.stages()).map(|(number, stage)| (stage.from as f64, number.to_string())).collect(),
        notes: notes.into_iter().map(String::from).chain(change_notes(run)).collect(),
        top: 1.0,
        x_includes: vec![0.0, run.tick() as f64],
        ..Chart::default()
    }
}

fn name(plot: &Muller, line: &Line, run: &Run) -> String {
    let name = match line.start {
        LineStart::Family(family) => run.families().map(|all| all.name_of(Family::Named(family))).unwrap_or_default(),
        LineStart::Founder(id) => format!("founder {id}"),
        LineStart::Mutant { critter, arose_at } => format!("mutant {critter} of tick {arose_at}"),
    };
    if let LinesOf::Bit(_) = plot.subject { format!("{name} has {}", u8::from(line.state)) } else { name }
}

/// Each line's colour, and whether the legend names it. Named families keep the colours that they have elsewhere. The
/// lines that cover most each get a full colour that no other has, and the rest get pale ones. Of those that it can
/// have, a line takes the one that is least like the lines that it touches.
fn colours(plot: &Muller, bands: &[Vec<[f64; 2]>]) -> Vec<(Colour, bool)> {
    let borders = borders(plot, bands);
    let of_family =
        |line: &Line| if let LineStart::Family(n) = line.start { Some((LIGHT.series(n), true)) } else { None };
    let mut colours: Vec<Option<(Colour, bool)>> = plot.lines.iter().map(of_family).collect();
    let mut in_legend: Vec<Colour> = colours.iter().flatten().map(|&(colour, _)| colour).collect();
    let has_families = !in_legend.is_empty();
    let area = |line: &Line| (0..bands.len()).map(|sample| line.own_share(sample)).sum::<f64>();
    let mut order: Vec<_> = plot.lines.iter().map(area).enumerate().filter(|&(n, _)| colours[n].is_none()).collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (number, _) in order {
        let hues: Vec<Colour> = match plot.subject {
            LinesOf::Bit(_) => {
                HUES_OF_STATE[usize::from(plot.lines[number].state)].iter().map(|&n| LIGHT.group(n)).collect()
            }
            _ => (0..GROUP_HUES).map(|hue| LIGHT.group(hue)).collect(),
        };
        // Beside families, a full colour could be taken for one of theirs.
        let mut choices: Vec<_> =
            hues.iter().copied().filter(|hue| !has_families && !in_legend.contains(hue)).collect();
        let is_named = !choices.is_empty();
        if !is_named {
            choices
                .extend(PALENESS.iter().flat_map(|&pale| hues.iter().map(move |hue| hue.towards(LIGHT.paper, pale))));
        }
        let likeness = |colour: &Colour| -> f64 {
            let coloured = borders[number].iter().filter_map(|(&other, &length)| Some((colours[other]?.0, length)));
            coloured
                .map(|(other, length)| f64::from(length) / (1.0 + f64::from(difference(*colour, other))).powi(3))
                .sum()
        };
        let colour = choices.into_iter().min_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(LIGHT.muted);
        in_legend.extend(is_named.then_some(colour));
        colours[number] = Some((colour, is_named));
    }
    colours.into_iter().flatten().collect()
}

/// By line: the others that it touches, and at how many samples.
fn borders(plot: &Muller, bands: &[Vec<[f64; 2]>]) -> Vec<BTreeMap<usize, u32>> {
    let mut borders = vec![BTreeMap::new(); plot.lines.len()];
    for (sample, bands) in bands.iter().enumerate() {
        // Half of a line's own share shows below its offshoots, and half above.
        let halves = |(number, [low, high]): (usize, &[f64; 2])| {
            let quarter = plot.lines[number].own_share(sample) / 4.0;
            (quarter > 0.0).then_some([(low + quarter, number), (high - quarter, number)])
        };
        let mut middles: Vec<(f64, usize)> = bands.iter().enumerate().filter_map(halves).flatten().collect();
        middles.sort_by(|a, b| a.0.total_cmp(&b.0));
        for pair in middles.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            *borders[pair[0].1].entry(pair[1].1).or_default() += 1;
            *borders[pair[1].1].entry(pair[0].1).or_default() += 1;
        }
    }
    borders
}

fn difference(a: Colour, b: Colour) -> u32 {
    (0..3).map(|channel| u32::from(a.0[channel].abs_diff(b.0[channel]))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;
    use crate::study::ancestry::{Ancestry, AncestryOptions};

    #[test]
    fn a_colour_of_the_legend_is_one_bands_alone_and_long_borders_show() {
        for (name, bit) in [("nursery", None), ("nursery", Some(14)), ("drift", None)] {
            let mut run = Run::new(World::built_in(name).unwrap()).unwrap();
            run.advance(400);
            let options = AncestryOptions { bit, wants_muller: true, ..AncestryOptions::default() };
            let plot = Ancestry::trace(&run, options, &()).unwrap().muller.unwrap();
            let curves = chart(&plot, &run, 0).curves;
            let wearers = |colour| curves.iter().filter(|curve| curve.colour == colour).count();
            let named: Vec<_> = curves.iter().filter(|curve| !curve.name.is_empty()).collect();
            assert!(named.len() >= 4 && named.iter().all(|curve| wearers(curve.colour) == 1), "{name}");
            let bands: Vec<_> = (0..plot.ticks.len()).map(|sample| plot.bands(sample)).collect();
            for (curve, borders) in curves.iter().zip(borders(&plot, &bands)) {
                let long = borders.into_iter().filter(|&(_, length)| length >= 40);
                assert!(
                    long.into_iter().all(|(other, _)| difference(curve.colour, curves[other].colour) >= 60),
                    "{name}"
                );
            }
        }
    }
}
