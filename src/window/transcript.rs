//! Every text on the screen and where it is, so that a test can read the window and find its
//! controls as a person would.

use egui::{Context, LayerId, Rect, Shape};
use serde_json::{Value, json};

/// JSON with the number of the `frame`, the `pointer`, whether a button is `down`, and the `texts`
/// from back to front: each `text`, its visible `box` in pixels, and whether it is `cut` off at the side.
pub fn of(ctx: &Context) -> String {
    let mut layers = vec![LayerId::background()];
    ctx.memory(|memory| layers.extend(memory.layer_ids().filter(|id| *id != LayerId::background())));
    let (scale, screen) = (ctx.pixels_per_point(), ctx.screen_rect());
    let mut texts = Vec::new();
    ctx.graphics(|graphics| {
        for shown in layers.iter().filter_map(|&id| graphics.get(id)).flat_map(|l| l.all_entries()) {
            collect(&shown.shape, shown.clip_rect.intersect(screen), scale, &mut texts);
        }
    });
    let (pointer, down) = ctx.input(|input| (input.pointer.latest_pos(), input.pointer.any_down()));
    let pointer = pointer.map(|at| [at.x, at.y].map(|points| (points * scale).round()));
    json!({ "frame": ctx.cumulative_pass_nr(), "pointer": pointer, "down": down, "texts": texts }).to_string()
}

fn collect(shape: &Shape, clip: Rect, scale: f32, texts: &mut Vec<Value>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, scale, texts)),
        Shape::Text(text) => {
            let whole = text.visual_bounding_rect();
            let seen = whole.intersect(clip) * scale;
            if seen.is_positive() {
                texts.push(json!({
                    "text": text.galley.text(),
                    "box": [seen.min.x, seen.min.y, seen.max.x, seen.max.y],
                    "cut": seen.width() < whole.width() * scale - 2.0,
                }));
            }
        }
        _ => {}
    }
}
