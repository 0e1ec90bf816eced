//! The families' shares over time, one band on top of another.

use std::collections::BTreeSet;

use egui::{Mesh, Ui};

use super::{changes, time_axis};
use crate::picture::graphics::palette::Palette;
use crate::sim::{Family, Shares};
use crate::window::runner::Frame;
use crate::window::screens::world::descent::{choose_species, percent};
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

/// The most points of the history that are drawn.
const MOST_COLUMNS: usize = 260;
const MOST_IN_LEGEND: usize = 4;
const MOST_IN_TOOLTIP: usize = 8;

/// Returns the tick to rewind to, if the user has clicked or dragged.
pub fn show(ui: &mut Ui, frame: &Frame, species: &mut usize, palette: &Palette) -> Option<u64> {
    choose_species(ui, &frame.world, species);
    let (species, columns) = (*species, columns(frame));
    legend(ui, frame, species, palette);
    let strip = changes::allocate_strip(ui, frame.history.stages());
    let shown = plots::axes("history", [0.0, time_axis::end(frame)], [0.0, 1.04]).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    let step = columns.len().div_ceil(MOST_COLUMNS).max(1);
    let drawn: Vec<_> = columns.iter().step_by(step).chain(columns.last()).copied().collect();
    bands(&pen, frame, species, &drawn, palette);
    changes::draw(ui, &pen, strip, frame.history.stages(), palette);
    time_axis::rewind(&pen, shown.response, frame, palette, |ui, tick| {
        let Some(&(_, shares)) = columns.get(columns.partition_point(|&(at, _)| at < tick)) else { return };
        let mut largest: Vec<_> = families_in(shares, frame, species).map(|one| (shares.get(one), one)).collect();
        largest.sort_by(|a, b| b.0.total_cmp(&a.0));
        for &(share, family) in largest.iter().take(MOST_IN_TOOLTIP) {
            let words = format!("{}: {}", frame.descent.name_of(family), percent(share));
            plots::legend_entry(ui, palette.family(family), false, &words);
        }
    })
}

/// The ticks whose shares are known.
fn columns(frame: &Frame) -> Vec<(u64, &Shares)> {
    let recorded = frame.history.points().iter().filter_map(|point| Some((point.tick, point.shares.as_deref()?)));
    let now = frame.descent.shares.as_ref().filter(|_| frame.tick == frame.latest);
    recorded.chain(now.map(|shares| (frame.tick, shares))).collect()
}

/// The families of a species that have a share.
fn families_in(shares: &Shares, frame: &Frame, species: usize) -> impl Iterator<Item = Family> {
    let is_ours = move |&number: &usize| frame.descent.named.get(number).is_some_and(|&(_, of)| of == species);
    let named = (0..shares.named.len()).filter(|&number| shares.named[number] > 0.0).filter(is_ours);
    let founders = shares.founders.iter().filter(move |&&(_, of, _)| usize::from(of) == species);
    named.map(Family::Named).chain(founders.map(|&(id, ..)| Family::Founder(id)))
}

fn bands(pen: &Pen, frame: &Frame, species: usize, columns: &[(u64, &Shares)], palette: &Palette) {
    let mut mesh = Mesh::default();
    for pair in columns.windows(2) {
        let families: BTreeSet<_> = pair.iter().flat_map(|(_, shares)| families_in(shares, frame, species)).collect();
        let mut floors = [0.0; 2];
        for family in families {
            let first = mesh.vertices.len() as u32;
            for (&(tick, shares), floor) in pair.iter().zip(&mut floors) {
                for rise in [0.0, shares.get(family)] {
                    *floor += rise;
                    mesh.colored_vertex(pen.at(tick as f64, *floor), colour(palette.family(family)));
                }
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    pen.painter.add(mesh);
}

fn legend(ui: &mut Ui, frame: &Frame, species: usize, palette: &Palette) {
    let descent = &frame.descent;
    match descent.shares {
        Some(_) => ui.small("A band is how much the living have inherited from one family."),
        None => ui.small(descent.excuse(frame.tick)),
    };
    plots::legend(ui, |ui| {
        let named = descent.named.iter().enumerate().filter(|(_, (_, of))| *of == species);
        // Founders' names change places at every tick, so they would make the chart jump.
        for (number, (name, _)) in named.take(MOST_IN_LEGEND) {
            plots::legend_entry(ui, palette.family(Family::Named(number)), false, name);
        }
        if descent.shares.is_some() {
            let living = descent.families.iter().filter(|one| one.species == species).count();
            ui.small(format!("Families left: {living}."));
        }
        time_axis::hint(ui, frame);
    });
}
