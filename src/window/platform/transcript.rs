//! Every text on the screen and where it is, so that a test can read the window and find its
//! controls as a person would.

use egui::{Context, LayerId, Rect, Shape};
use serde_json::{Value, json};

/// JSON with the window's `size`, the `pointer`, whether a button is `down`, the number of its
/// `releases`, and the `texts` from back to front: each `text`, its visible `box`, its font's `size`, and
/// whether it is `cut` off at the side. `targets` are the boxes of all that can be clicked, `cells`
/// is the box that the world's cells fill, and `focus` that of the control with the keyboard's focus.
/// All is in pixels. `frame` counts the frames that have been built.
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
    let pointer = ctx.input(|input| input.pointer.clone());
    let releases = ctx.data_mut(|data| {
        let releases = data.get_temp_mut_or(egui::Id::new("releases"), 0);
        *releases += u32::from(pointer.any_released());
        *releases
    });
    let pixels = |at: egui::Pos2| [at.x, at.y].map(|points| (points * scale).round());
    let (size, down, pointer) = (pixels(screen.max), pointer.any_down(), pointer.latest_pos().map(pixels));
    let corners = |rect: Rect| [pixels(rect.min), pixels(rect.max)].concat();
    let targets: Vec<_> = ctx.viewport(|viewport| {
        let widgets = viewport.this_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        let clickable = widgets.filter(|widget| widget.sense.senses_click() && widget.interact_rect.is_positive());
        clickable.map(|widget| corners(widget.rect)).collect()
    });
    let cells = ctx.data_mut(|data| data.remove_temp::<Option<Rect>>(egui::Id::new("cells"))).flatten().map(corners);
    let focus = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id)).map(|it| corners(it.rect));
    let frame = ctx.cumulative_pass_nr();
    json!({
        "size": size, "pointer": pointer, "down": down, "releases": releases, "frame": frame,
        "texts": texts, "targets": targets, "cells": cells, "focus": focus,
    })
    .to_string()
}

/// Notes where the world's cells are, which macroquad draws and egui knows nothing of.
pub fn note_cells(ctx: &Context, cells: Rect) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::new("cells"), Some(cells)));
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
                    "size": text.galley.job.sections.first().map(|part| part.format.font_id.size * scale),
                    "cut": seen.width() < whole.width() * scale - 2.0,
                }));
            }
        }
        _ => {}
    }
}
