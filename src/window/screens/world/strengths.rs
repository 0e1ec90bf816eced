//! The strengths frame: a bar for each critter, or a histogram when they are too many.

use egui::{Context, Id, Ui};

use super::placement::side_width;
use super::view::View;
use crate::picture::graphics::palette::Colour;
use crate::window::runner::{Bar, Command, Strengths};
use crate::window::widgets::controls::{Tip, grouped};
use crate::window::widgets::layout::Floating;
use crate::window::widgets::paint;
use crate::window::widgets::plots::{self, Pen};

/// It first opens with its lower edge at `bottom`.
pub fn show(ctx: &Context, view: &mut View, is_open: &mut bool, bottom: f32) {
    let (species, palette) = (view.frame.world.species(), view.palette);
    let height = (170.0 * species.len() as f32).min(ctx.screen_rect().height() - 200.0);
    let corner = egui::pos2(6.0, bottom - 6.0);
    let size = [side_width(ctx.screen_rect().width()) - 26.0, height];
    let window = Floating { title: "Strengths", id: Id::new("strengths"), is_open };
    window.show(
        ctx,
        |window| window.default_size(size).pivot(egui::Align2::LEFT_BOTTOM).default_pos(corner),
        |ui| {
            let height = (ui.available_height() / species.len() as f32 - 30.0).max(80.0);
            for (number, (one, strengths)) in species.iter().zip(&view.frame.strengths).enumerate() {
                let (name, cap, colour) = (&one.name, f64::from(one.cap()), palette.series(number));
                match strengths {
                    Strengths::Each(critters) => {
                        ui.weak(format!("A bar for each {name}"));
                        if let Some(id) = bar_for_each(ui, name, height, critters, cap, [colour, palette.matable]) {
                            view.send(Command::Watch(id));
                        }
                    }
                    Strengths::Histogram { width, counts } => {
                        let all = grouped(counts.iter().map(|&count| u64::from(count)).sum());
                        ui.weak(format!("{name}: all {all}, by strength"));
                        histogram(ui, name, height, f64::from(*width), counts, colour);
                    }
                }
            }
        },
    );
}

/// Gives the id of the critter whose bar was clicked. `colours` are the plain and the matable one.
fn bar_for_each(ui: &mut Ui, name: &str, height: f32, critters: &[Bar], cap: f64, colours: [Colour; 2]) -> Option<u64> {
    // A large body holds more than its species' cap.
    let top = critters.iter().map(|critter| f64::from(critter.strength)).fold(cap, f64::max);
    let axes = plots::axes(name, [0.0, critters.len().max(1) as f64], [0.0, top * 1.08]);
    let shown = axes.height(height).show_axes([false, true]).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    for (place, critter) in critters.iter().enumerate() {
        pen.bar(place as f64, 1.0, critter.strength.into(), paint::colour(colours[usize::from(critter.matable)]));
    }
    let critter = critters.get(shown.transform.value_from_position(shown.response.hover_pos()?).x as usize)?;
    let matable = if critter.matable { ", can mate" } else { "" };
    let tip = format!("Critter {}: strength {}{matable}\nClick to look inside it.", critter.id, critter.strength);
    shown.response.tip(tip).clicked().then_some(critter.id)
}

fn histogram(ui: &mut Ui, name: &str, height: f32, width: f64, counts: &[u32], colour: Colour) {
    let top = plots::round_up(counts.iter().copied().max().unwrap_or(0).into());
    let shown =
        plots::axes(name, [0.0, width * counts.len() as f64], [0.0, top * 1.08]).height(height).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    for (place, &count) in counts.iter().enumerate() {
        pen.bar(place as f64 * width, width, count.into(), paint::colour(colour));
    }
}
