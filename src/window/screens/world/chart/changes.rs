//! The marks of changes: a line across the plot for each, and its label in a strip above, where it covers no curve.

use egui::{Rangef, Rect, Stroke, TextStyle, Ui, pos2, vec2};

use crate::measure::changes::numbered_changes;
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::palette::Palette;
use crate::sim::Stage;
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::Pen;

/// The least distance between two labels, in points.
const GAP: f32 = 4.0;

/// Takes the room for the labels, if there are any. Call it just before the plot.
pub fn allocate_strip(ui: &mut Ui, stages: &[Stage]) -> Option<Rect> {
    let height = ui.text_style_height(&TextStyle::Small) - ui.spacing().item_spacing.y;
    numbered_changes(stages).next().map(|_| ui.allocate_space(vec2(ui.available_width(), height.max(1.0))).1)
}

/// Each line gets its number, and words beside that where they fit whole. Where labels crowd, the latest
/// get the room; the chart's tooltip has them all.
pub fn draw(ui: &Ui, pen: &Pen, strip: Option<Rect>, stages: &[Stage], palette: &Palette) {
    let Some(strip) = strip else { return };
    let plot = *pen.transform.frame();
    let mut marks: Vec<_> = numbered_changes(stages)
        .map(|(number, stage)| (pen.at(stage.from as f64, 0.0).x.round(), number, stage))
        .collect();
    marks.reverse();
    marks.dedup_by_key(|(x, ..)| *x);

    let font = TextStyle::Small.resolve(ui.style());
    let mut taken: Vec<Rangef> = Vec::new();
    // Paints a text at the first of the `lefts` for its width that is free, and gives the range that it takes.
    let mut place = |text: String, ink, lefts: &dyn Fn(f32) -> Vec<f32>| {
        let galley = ui.painter().layout_no_wrap(text, font.clone(), colour(ink));
        let width = galley.size().x;
        let range = lefts(width).into_iter().map(|left| Rangef::new(left, left + width)).find(|range| {
            let is_inside = strip.left() <= range.min && range.max <= strip.right();
            is_inside && taken.iter().all(|other| !other.intersects(range.expand(GAP - 0.5)))
        })?;
        ui.painter().galley(pos2(range.min, plot.top() - galley.size().y), galley, colour(ink));
        taken.push(range);
        Some(range)
    };
    let mut numbered = Vec::new();
    for &(x, number, stage) in &marks {
        pen.painter.vline(x, plot.y_range(), Stroke::new(1.0, colour(palette.muted)));
        numbered
            .extend(place(number.to_string(), palette.accent, &|width| vec![x - width / 2.0]).map(|at| (at, stage)));
    }
    // A change that repeats is put in words once.
    let mut told = Vec::new();
    for (number, stage) in numbered {
        if told.contains(&&stage.changes) {
            continue;
        }
        let words = place(summary(stage), palette.ink, &|width| vec![number.max + GAP, number.min - GAP - width]);
        told.extend(words.map(|_| &stage.changes));
    }
}

fn summary(stage: &Stage) -> String {
    let first = one_line(&stage.changes[0], 40);
    match stage.changes.len() - 1 {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
