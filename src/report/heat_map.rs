//! A figure over the values of a sweep's last two keys, as a coloured table.

use serde::Serialize;

use super::short;
use crate::picture::graphics::palette::{BLACK, LIGHT, WHITE};
use crate::study::lists::Axis;
use crate::study::sweep::{CombinationSummary, Design};

/// Further keys get a map for each of their combinations, up to this many.
const MOST_MAPS: usize = 12;
const MOST_CELLS: usize = 10_000;

#[derive(Serialize)]
pub struct HeatMap<'a> {
    caption: String,
    down: &'a Axis,
    across: &'a Axis,
    cells: Vec<Vec<Option<Cell>>>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    fill: String,
    ink: String,
}

/// Maps of one figure, which `read` gives with its text, on one scale that includes `0..=top`. There are none of the
/// columns of `--design`, whose rows fill no grid.
pub fn heat_maps<'a>(
    design: &'a Design,
    rows: &[CombinationSummary],
    (name, top): (&str, f64),
    read: impl Fn(&CombinationSummary) -> Option<(f64, String)>,
) -> Vec<HeatMap<'a>> {
    let [others @ .., down, across] = &design.vary[..] else {
        return Vec::new();
    };
    if others.len() < design.linked {
        return Vec::new();
    }
    let size = down.values.len() * across.values.len();
    let figures = rows.iter().filter_map(&read).map(|(figure, _)| figure);
    let (low, high) = figures.fold((0f64, top), |(low, high), x| (low.min(x), high.max(x)));
    let cell = |row: &CombinationSummary| {
        let (figure, text) = read(row)?;
        let share = ((figure - low) / (high - low).max(f64::MIN_POSITIVE)) as f32;
        Some(Cell {
            text,
            fill: LIGHT.ground.towards(LIGHT.accent, share).to_string(),
            ink: if share > 0.8 { WHITE } else { BLACK }.to_string(),
        })
    };
    let map = |(index, rows): (usize, &[CombinationSummary])| HeatMap {
        caption: caption(name, design.values(index * size).take(others.len())),
        down,
        across,
        cells: rows.chunks(across.values.len()).map(|line| line.iter().map(cell).collect()).collect(),
    };
    rows.chunks(size).take(MOST_MAPS.min(MOST_CELLS / size)).enumerate().map(map).collect()
}

/// What is shown, and at which values.
pub(super) fn caption<'a>(name: &str, values: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    values.fold(name.into(), |caption, (key, value)| format!("{caption}, {} {value}", short(key)))
}
