//! A small picture of a run for the gallery: the middle of its world, over the lines of the chart that it opens with.

use super::charts::lines::{self, ChartLine};
use super::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use super::graphics::palette::Palette;
use super::map::scene::{self, Scene, Viewport};
use super::map::shapes;
use super::map::tint::{Colouring, Tint};
use crate::measure::topic::{ChartKind, EATERS, Topic};
use crate::sim::{Point, Run};

// All lengths are in pixels.
pub const SIZE: Position = [300.0, 220.0];
const WORLD_SIZE: Position = [SIZE[0], 160.0];
const CHART_MARGIN: f32 = 8.0;
/// The least width of a cell. Of a world that is too large for it, only the middle shows.
const NARROWEST_CELL: f32 = 4.0;
/// A small world is shown in detail, with cells this wide.
const NEAR_CELL: f32 = 30.0;
/// About how many points a line has.
pub const SAMPLES: usize = 40;

pub fn of(run: &Run, palette: &Palette) -> VectorImage {
    let mut shapes = middle_of_world(run, palette);
    shapes.push(Placement::at([0.0; 2]).rectangle([0.0, WORLD_SIZE[1]], SIZE, palette.backdrop));
    shapes.extend(chart(run, palette));
    VectorImage { size: SIZE, shapes }
}

fn middle_of_world(run: &Run, palette: &Palette) -> Vec<DrawnShape> {
    let lattice = run.world().lattice();
    let extent = shapes::extent([lattice.width, lattice.height]);
    let filling = (WORLD_SIZE[0] / extent[0]).max(WORLD_SIZE[1] / extent[1]);
    let is_near = filling >= NEAR_CELL / 2.5;
    let pixels_per_cell = filling.max(if is_near { NEAR_CELL } else { NARROWEST_CELL });
    let corner = [0, 1].map(|axis| (WORLD_SIZE[axis] - extent[axis] * pixels_per_cell) / 2.0);
    let middle = |cells: u16, pixels: f32| {
        let reach = (pixels / pixels_per_cell / 2.0) as u16 + 2;
        (cells / 2).saturating_sub(reach)..(cells / 2 + reach).min(cells)
    };
    let (columns, rows) =
        (middle(lattice.width, WORLD_SIZE[0]), middle(lattice.height, WORLD_SIZE[1] / shapes::ROW_HEIGHT));
    let view = Viewport { columns, rows, pixels_per_cell };
    let mut colouring = Colouring::by(Tint::opening_of(run.world()));
    colouring.follow(run);

    let on = |cell| Placement::at(corner).scaled(pixels_per_cell).moved(shapes::centre(cell));
    let ground = scene::underlay(run.world(), is_near, palette);
    let mut shapes = vec![Placement::at([0.0; 2]).rectangle([0.0; 2], WORLD_SIZE, ground)];
    if is_near && !run.world().has_sea() {
        let cells = view.rows.clone().flat_map(|y| view.columns.clone().map(move |x| [x, y]));
        shapes.extend(cells.map(|cell| shapes::tile(on(cell), palette.ground)));
    }
    if let Scene::Cells(things) = Scene::of(run, &view, &colouring, palette) {
        shapes.extend(things.iter().flat_map(|thing| thing.look.drawn(on(thing.cell), is_near, palette)));
    }
    shapes
}

/// The lines alone, from 0 to their greatest value, or over their range if the axis is logarithmic.
fn chart(run: &Run, palette: &Palette) -> Vec<DrawnShape> {
    // A chart that is not made of lines gives way to the nearest that is.
    let topic = match Topic::opening_of(run.world()) {
        topic if topic.kind == ChartKind::Lines => topic,
        _ if (EATERS.suits)(run.world()) => &EATERS,
        _ => Topic::main_one_of(run.world()),
    };
    let curve = |line: &ChartLine| -> Vec<[f64; 2]> {
        let height = |value: f64| if topic.is_logarithmic { (value > 0.0).then(|| value.ln()) } else { Some(value) };
        let place = |point| Some((point, height(line.series.at(point, line.owner.index)?)?));
        let places: Vec<_> = run.history().points().iter().filter_map(place).collect();
        let mean = |places: &[(&Point, f64)]| {
            let sum = places.iter().map(|(_, height)| height).sum::<f64>();
            [places[places.len() / 2].0.tick as f64, sum / places.len() as f64]
        };
        places.chunks((places.len() / SAMPLES).max(1)).map(mean).collect()
    };
    let lines = lines::of_topic(topic, run.world(), palette);
    let curves: Vec<_> = lines.iter().map(curve).collect();
    let heights = || curves.iter().flatten().map(|&[_, height]| height);
    let low = heights().fold(if topic.is_logarithmic { f64::INFINITY } else { 0.0 }, f64::min);
    let high = heights().fold(low + 1e-9, f64::max);
    let at = |&[tick, height]: &[f64; 2]| {
        let shares = [tick / run.tick().max(1) as f64, (height - low) / (high - low)].map(|share| share as f32);
        let room = [SIZE[0], SIZE[1] - WORLD_SIZE[1]].map(|side| side - 2.0 * CHART_MARGIN);
        [CHART_MARGIN + shares[0] * room[0], SIZE[1] - CHART_MARGIN - shares[1] * room[1]]
    };
    let drawn = |(line, curve): (&ChartLine, &Vec<_>)| DrawnShape::Line {
        points: curve.iter().map(at).collect(),
        width: 3.0,
        colour: line.colour,
    };
    lines.iter().zip(&curves).map(drawn).collect()
}
