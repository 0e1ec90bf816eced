//! The pixels that a shape covers, kept for the next shape that is like it. A GIF's frames repeat a few hundred shapes.

use std::collections::HashMap;

use crate::picture::graphics::drawing::{DrawnShape, Position, VectorImage};
use crate::picture::graphics::export;
use crate::picture::graphics::fonts::width_in_letters;
use crate::picture::graphics::palette::{Colour, LIGHT};

/// A pixel is covered by 0 to this many parts.
pub const WHOLE: u8 = 3;
/// Shapes are alike if they differ by less than one of these parts of a pixel.
const PARTS_OF_A_PIXEL: f32 = 4.0;
const MOST_KEPT: usize = 20_000;

/// Pixels in a row that are covered alike, from the stencil's corner.
pub struct Span {
    pub x: u16,
    pub y: u16,
    pub length: u16,
    pub cover: u8,
}

#[derive(Default)]
pub struct Stencils {
    /// By a shape's kind and measures, and its text.
    kept: HashMap<(Vec<i32>, String), Vec<Span>>,
}

impl Stencils {
    /// A shape's spans, and the pixel at which their corner lies.
    pub fn of(&mut self, shape: &DrawnShape) -> (&[Span], [i32; 2]) {
        let (kind, points, lengths, text): (_, &[Position], _, _) = match shape {
            DrawnShape::Polygon { points, .. } => (0, points, [0.0; 2], ""),
            DrawnShape::Disc { centre, radius, .. } => (1, std::slice::from_ref(centre), [*radius, 0.0], ""),
            DrawnShape::Ring { centre, radius, width, .. } => (2, std::slice::from_ref(centre), [*radius, *width], ""),
            DrawnShape::Line { points, width, .. } => (3, points, [0.0, *width], ""),
            DrawnShape::Text { left, size, text, .. } => (4, std::slice::from_ref(left), [*size, 0.0], &**text),
        };
        let reach = lengths[0] + 2.0 * lengths[1] + 1.0;
        let extreme = |pick: fn(f32, f32) -> f32, axis: usize| points.iter().map(|point| point[axis]).reduce(pick);
        let corner = [0, 1].map(|axis| (extreme(f32::min, axis).unwrap_or(0.0) - reach).floor());
        let within = |point: &Position| [point[0] - corner[0], point[1] - corner[1]];
        let measures = points.iter().flat_map(within).chain(lengths).map(|px| (px * PARTS_OF_A_PIXEL + 0.5) as i32);

        if self.kept.len() > MOST_KEPT {
            self.kept.clear();
        }
        let spans = self.kept.entry((measures.chain([kind]).collect(), text.into())).or_insert_with(|| {
            let mut size = [0, 1].map(|axis| extreme(f32::max, axis).unwrap_or(0.0) + reach - corner[axis]);
            size[0] += lengths[0] * width_in_letters(text) as f32;
            spans_of(&VectorImage { size, shapes: vec![in_black(shape, within)] })
        });
        (spans, corner.map(|px| px as i32))
    }
}

/// The same shape with each point `moved`.
fn in_black(shape: &DrawnShape, moved: impl Fn(&Position) -> Position) -> DrawnShape {
    let mut shape = shape.clone();
    let (points, colour) = match &mut shape {
        DrawnShape::Polygon { points, fill: colour } | DrawnShape::Line { points, colour, .. } => {
            (&mut points[..], colour)
        }
        DrawnShape::Disc { centre: point, fill: colour, .. }
        | DrawnShape::Ring { centre: point, colour, .. }
        | DrawnShape::Text { left: point, colour, .. } => (std::slice::from_mut(point), colour),
    };
    points.iter_mut().for_each(|point| *point = moved(point));
    *colour = Colour([0; 3]);
    shape
}

fn spans_of(drawing: &VectorImage) -> Vec<Span> {
    let (picture, paper) = (export::pixels(&export::svg(drawing, 1.0, &LIGHT), 1.0), f32::from(LIGHT.paper.0[0]));
    let cover = |red: u8| ((1.0 - f32::from(red) / paper) * f32::from(WHOLE) + 0.5) as u8;
    let covers: Vec<u8> = picture.pixels().iter().map(|pixel| cover(pixel.red())).collect();
    let mut spans = Vec::new();
    for (y, row) in (0..).zip(covers.chunks(picture.width() as usize)) {
        let mut x = 0;
        for alike in row.chunk_by(u8::eq) {
            spans.extend((alike[0] > 0).then_some(Span { x, y, length: alike.len() as u16, cover: alike[0] }));
            x += alike.len() as u16;
        }
    }
    spans
}
