//! What is drawn over the world: rings and trails, and the cell pointed at.

use egui::{Align, Align2, Layout, Painter, Pos2, Stroke, Ui, UiBuilder, vec2};

use crate::config::Thing;
use crate::picture::graphics::drawing::distance;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::ground::{Ground, Label};
use crate::picture::map::scene::Scene;
use crate::picture::map::shapes::{self, Look};
use crate::window::runner::Frame;
use crate::window::widgets::camera::Lens;
use crate::window::widgets::paint::{colour, font};

/// A ring and a number on each critter that has a window, and the trail of the one that is `followed`.
pub fn watched(painter: &Painter, lens: Lens, frame: &Frame, followed: Option<u64>, palette: &Palette) {
    let accent = colour(palette.accent);
    for watch in &frame.watches {
        let trail = watch.trail.iter().map(|&(_, cell)| cell.into()).filter(|_| followed == Some(watch.critter.id));
        for (age, (to, from)) in trail.clone().rev().zip(trail.rev().skip(1)).enumerate() {
            // A step across the world's edge is left out.
            if distance(shapes::centre(from), shapes::centre(to)) < 1.1 {
                let fading = accent.gamma_multiply(0.15 + 0.75 * 0.96f32.powi(age as i32));
                let stroke = Stroke::new((lens.scale * 0.1).max(1.5), fading);
                painter.line_segment([lens.centre_of(from), lens.centre_of(to)], stroke);
            }
        }
        if watch.missed.is_none() {
            let (centre, radius) = (lens.centre_of(watch.critter.at.into()), (lens.scale * 0.56).max(6.0));
            painter.circle_stroke(centre, radius, Stroke::new(2.5, accent));
            tag(
                painter,
                centre - vec2(0.0, radius + 5.0),
                Align2::CENTER_BOTTOM,
                watch.critter.id.to_string(),
                palette,
            );
        }
    }
}

pub fn region_names(painter: &Painter, lens: Lens, frame: &Frame, palette: &Palette) {
    for Label { region, corner, is_at_the_top } in frame.scene.labels() {
        let at = (lens.origin + egui::Vec2::from(corner) * lens.scale).max(lens.screen.min) + vec2(8.0, 0.0);
        let (anchor, down) = if is_at_the_top { (Align2::LEFT_BOTTOM, -2.0) } else { (Align2::LEFT_TOP, 4.0) };
        tag(painter, at + vec2(0.0, down), anchor, frame.world.regions()[region].name.to_string(), palette);
    }
}

/// What is on a cell and which region it lies in, as far as the scene shows them.
fn contents(frame: &Frame, cell: [u16; 2]) -> String {
    let (world, Scene::Cells(things)) = (&frame.world, &frame.scene) else { return String::new() };
    let (mut what, mut place, mut zone) = (String::new(), String::new(), 0);
    for thing in things.iter().filter(|thing| thing.cell == cell) {
        match thing.look {
            Look::Ground(Ground::Land { region: None, .. }) => {}
            Look::Ground(Ground::Land { region: Some(region), is_dark, .. }) => {
                let name = &world.regions()[usize::from(region)].name;
                (place, zone) =
                    (format!(" in {name}{}", if is_dark { " (dark)" } else { "" }), 1 + usize::from(region));
            }
            Look::Ground(Ground::Sea { .. }) => what = ": the sea".into(),
            Look::Food(food) => {
                let name = if food == 0 { "a plant" } else { world.name_of(Thing::of_food(food)) };
                what = format!(
                    ": {name}{}",
                    world.reward(food, zone).map(|gain| format!(", worth {gain}")).unwrap_or_default()
                );
            }
            Look::Block(_) => what = ": a block".into(),
            Look::Wall => what = ": a wall".into(),
            Look::Critter(_) => what = format!(": critter {}", thing.id.unwrap_or(0)),
        }
    }
    place + &what
}

/// Names the cell under the pointer, and what is on it.
pub fn pointed(painter: &Painter, lens: Lens, [x, y]: [u16; 2], frame: &Frame, palette: &Palette) {
    let what = contents(frame, [x, y]);
    tag(
        painter,
        lens.screen.left_bottom() + vec2(10.0, -10.0),
        Align2::LEFT_BOTTOM,
        format!("[{x}, {y}]{what}"),
        palette,
    );
}

pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, palette: &Palette) {
    let words = painter.layout_no_wrap(text, font(painter.ctx(), 13.0), colour(palette.ink));
    let rect = anchor.anchor_size(at, words.size());
    let rect = rect.translate(vec2(0.0, (painter.clip_rect().top() - rect.top()).clamp(0.0, rect.height() + 5.0)));
    painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 3.0, colour(palette.paper).gamma_multiply(0.9));
    painter.galley(rect.min, words, colour(palette.ink));
}

/// Controls in the bottom right corner, from right to left.
pub fn corner(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    let room = ui.max_rect().shrink(6.0);
    let row = room.with_min_y(room.bottom() - ui.spacing().interact_size.y);
    let place = UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center));
    let mut corner = ui.new_child(place);
    corner.spacing_mut().item_spacing.x = 3.0;
    controls(&mut corner);
}
