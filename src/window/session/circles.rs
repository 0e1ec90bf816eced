//! A genome or a learner's weights on the screen: the circle view, the seven sums, and habits.

use crate::brain::{Felt, Genome, Texture, habits};
use crate::config::Species;
use crate::picture::circle_view::{self, TraitCircle};
use crate::picture::drawing::VectorImage;
use crate::picture::palette::Palette;
use crate::window::controls::{Control, Tip};
use crate::window::paint;
use egui::cache::{ComputerMut, FrameCache};
use egui::{Align2, Rect, RichText, Sense, Stroke, Ui, Vec2, pos2, vec2};

const POSITIONS: [&str; 6] =
    ["ahead", "ahead on the right", "behind on the right", "behind", "behind on the left", "ahead on the left"];
pub const ACTIONS: [&str; 7] =
    ["move ahead", "turn 60° right", "turn 120° right", "turn around", "turn 120° left", "turn 60° left", "rest"];

/// Shows a circle view as wide as there is room. `value` words a circle's trait for its tooltip.
/// Gives the circle that was clicked, and whether with the right button.
pub fn view(ui: &mut Ui, drawing: &VectorImage, value: impl Fn(TraitCircle) -> String) -> Option<(TraitCircle, bool)> {
    let size = Vec2::from(circle_view::SIZE);
    let (rect, response) = ui.allocate_exact_size(size * (ui.available_width() / size.x), Sense::click());
    let scale = paint::drawing(ui.painter(), drawing, rect);
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let Some(spot) = TraitCircle::at(((pointer - rect.min) / scale).into()) else {
        response.tip(
            "The six cells around the critter, ahead at the top. In each, the four textures; in each of those, \
             a circle for each action: move at the top, the five turns around, rest in the centre. \
             The textures felt right now are ringed.",
        );
        return None;
    };
    let centre = rect.min + Vec2::from(spot.centre()) * scale;
    ui.painter().circle_stroke(centre, 0.13 * scale, Stroke::new(1.5, ui.visuals().hyperlink_color));
    let (texture, place) = (Texture::ALL[spot.texture].name(), POSITIONS[spot.position]);
    let tip = format!("When it is {texture} {place}: {}\n{}", ACTIONS[spot.action], value(spot));
    let response = response.tip(tip);
    (response.clicked() || response.secondary_clicked()).then_some((spot, response.secondary_clicked()))
}

/// A genome's circle view. If it is `editable`, gives the genome that a click has made of it.
pub fn genome(ui: &mut Ui, genome: &Genome, felt: Option<&Felt>, editable: bool, palette: &Palette) -> Option<Genome> {
    let most = genome.max_trait();
    let value = |spot: TraitCircle| genome.get(spot.position, Texture::ALL[spot.texture], spot.action);
    let hint = if editable { " Click to raise it, right-click to lower it." } else { "" };
    let words = |spot| format!("The trait is {} of {most}.{hint}", value(spot));
    let (spot, lower) = view(ui, &circle_view::of_genome(genome, felt, palette), words)?;
    let mut changed = *genome;
    let next = (value(spot) + if lower { most } else { 1 }) % (most + 1);
    changed.set(spot.position, Texture::ALL[spot.texture], spot.action, next);
    editable.then_some(changed)
}

/// A bar for each action's sum.
pub fn sums(ui: &mut Ui, sums: [f32; 7], palette: &Palette) {
    let best = sums.into_iter().fold(f32::MIN, f32::max);
    let least = sums.into_iter().fold(0.0, f32::min);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    response.tip("Each action's sum over the six textures felt right now. The highest wins.");
    let names = ["move", "60° R", "120° R", "180°", "120° L", "60° L", "rest"];
    let decimals = usize::from(sums.iter().any(|sum| sum.fract() != 0.0));
    let (width, floor) = (rect.width() / 7.0, rect.bottom() - 15.0);
    for (action, sum) in sums.into_iter().enumerate() {
        let x = rect.left() + width * (action as f32 + 0.5);
        let top = floor - 1.0 - 30.0 * (sum - least) / (best - least).max(1e-6);
        let (fill, ink) = if sum == best { (palette.accent, palette.ink) } else { (palette.rule, palette.muted) };
        let bar = Rect::from_min_max(pos2(x - width * 0.3, top), pos2(x + width * 0.3, floor));
        let (painter, ink) = (ui.painter(), paint::colour(ink));
        painter.rect_filled(bar, 2.0, paint::colour(fill));
        painter.text(
            pos2(x, top),
            Align2::CENTER_BOTTOM,
            format!("{sum:.decimals$}"),
            paint::font(ui.ctx(), 13.0),
            ink,
        );
        painter.text(pos2(x, floor + 1.0), Align2::CENTER_TOP, names[action], paint::font(ui.ctx(), 11.5), ink);
    }
}

/// What a genome does, in words.
pub fn habits(ui: &mut Ui, genome: &Genome, species: &Species) {
    let food = crate::lab::explain::food(species);
    // They are worked out over all 4,096 states, so they are kept.
    let lines = ui.memory_mut(|memory| memory.caches.cache::<FrameCache<Vec<String>, Wording>>().get((genome, food)));
    for line in lines {
        ui.label(RichText::new(line).font(paint::font(ui.ctx(), 13.0)));
    }
}

#[derive(Default)]
struct Wording;

impl ComputerMut<(&Genome, &str), Vec<String>> for Wording {
    fn compute(&mut self, (genome, food): (&Genome, &str)) -> Vec<String> {
        let agreement = format!("It agrees with the perfect genome {:.0}% of the time.", 100.0 * genome.agreement());
        habits::habits(genome, food).iter().map(ToString::to_string).chain([agreement]).collect()
    }
}

/// The button that puts a genome on the clipboard. Says whether it did.
pub fn copy(ui: &mut Ui, genome: &Genome) -> bool {
    let help = "Copy the genome as text, to paste into another critter or a world file.";
    let pressed = Control::new("Copy genome", help).button(ui);
    if pressed {
        ui.ctx().copy_text(genome.to_string());
        ui.data_mut(|data| data.insert_temp(egui::Id::NULL, *genome));
    }
    pressed
}

/// The genome on the clipboard or, since a page may not read that, the one last copied here.
pub fn copied(ctx: &egui::Context) -> String {
    let on_clipboard = macroquad::miniquad::window::clipboard_get().filter(|_| crate::window::host::HAS_FILES);
    let genome = on_clipboard.and_then(|text| text.parse::<Genome>().ok());
    genome
        .or_else(|| ctx.data(|data| data.get_temp(egui::Id::NULL)))
        .map(|genome| genome.to_string())
        .unwrap_or_default()
}
