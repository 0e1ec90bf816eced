//! Puts the shapes of a picture on the screen.

use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use crate::picture::graphics::palette::{Colour, Palette, grey};
use crate::picture::map::shapes::{self, Look};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2};

pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A font of `size`, or larger on a compact screen, where smaller text cannot be read.
pub fn font(ctx: &egui::Context, size: f32) -> FontId {
    FontId::proportional(if super::layout::is_compact(ctx) { size.max(14.0) } else { size })
}

/// Paints `shapes` with their `[0, 0]` at `origin`, and `scale` points to their unit.
pub fn shapes(painter: &Painter, shapes: &[DrawnShape], origin: Pos2, scale: f32) {
    // Laying out text takes the lock that `extend` holds.
    painter.extend(shapes.iter().map(|shape| mark(painter, shape, origin, scale)).collect::<Vec<_>>());
}

/// Paints a drawing as large as fits `rect`, from its top left, and returns the scale.
pub fn drawing(painter: &Painter, drawing: &VectorImage, rect: Rect) -> f32 {
    let scale = (rect.size() / Vec2::from(drawing.size)).min_elem();
    shapes(painter, &drawing.shapes, rect.min, scale);
    scale
}

/// Paints one cell, `side` points wide.
pub fn cell(painter: &Painter, look: Option<Look>, centre: Pos2, side: f32, palette: &Palette) {
    let pose = Placement::at([0.0; 2]);
    // Ground is drawn a little larger than its cell.
    let side = if let Some(Look::Ground(_)) = look { side * 0.88 } else { side };
    // Any shade but the middle one shows on this.
    let is_shaded = matches!(look, Some(Look::Critter(figure)) if figure.features.is_shaded);
    let mut marks = vec![shapes::tile(pose, if is_shaded { grey(0.55) } else { palette.ground })];
    marks.extend(look.iter().flat_map(|look| look.within_a_cell().shapes(pose, palette)));
    shapes(painter, &marks, centre, side);
}

/// Paints a line of text from `left`, ending in dots if it is longer than `width`.
pub fn text_within(painter: &Painter, left: Pos2, width: f32, text: &str, font: FontId, ink: Colour) {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour(ink));
    job.wrap = TextWrapping::truncate_at_width(width);
    let words = painter.layout_job(job);
    painter.galley(Align2::LEFT_CENTER.anchor_size(left, words.size()).min, words, colour(ink));
}

pub fn mark(painter: &Painter, shape: &DrawnShape, origin: Pos2, scale: f32) -> egui::Shape {
    let at = |point: &Position| origin + Vec2::from(point) * scale;
    let stroke = |width: &f32, ink: &Colour| Stroke::new(width * scale, colour(*ink));
    match shape {
        DrawnShape::Polygon { points, fill } => {
            egui::Shape::convex_polygon(points.iter().map(at).collect(), colour(*fill), Stroke::NONE)
        }
        DrawnShape::Disc { centre, radius, fill } => {
            egui::Shape::circle_filled(at(centre), radius * scale, colour(*fill))
        }
        // egui strokes a circle on its outside.
        DrawnShape::Ring { centre, radius, width, colour } => {
            let inner = (radius - width / 2.0) * scale;
            egui::Shape::circle_stroke(at(centre), inner, stroke(width, colour))
        }
        DrawnShape::Line { points, width, colour } => {
            egui::Shape::line(points.iter().map(at).collect(), stroke(width, colour))
        }
        DrawnShape::Text { left, size, text, colour: ink } => {
            // Whole sizes only: each new size takes room in the font atlas.
            let font = font(painter.ctx(), (size * scale).round().max(1.0));
            painter.fonts(|fonts| egui::Shape::text(fonts, at(left), Align2::LEFT_CENTER, text, font, colour(*ink)))
        }
    }
}
