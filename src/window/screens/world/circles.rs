//! A genome or a learner's weights on the screen: the circle view, the sums, and habits.

use std::sync::Arc;

use crate::brain::habits::{self, StatesMet};
use crate::brain::{ACTION_WORDS, Senses, TraitTable, Vocabulary};
use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::circle_view::{self, CircleLayout, TraitCircle};
use crate::window::widgets::controls::{Control, Tip};
use crate::window::widgets::paint;
use egui::{Align2, Rect, RichText, Sense, Stroke, Ui, Vec2, pos2, vec2};

/// Shows a circle view as wide as there is room. `value` words a circle's trait for its tooltip.
/// Gives the circle that was clicked, and whether with the right button.
pub fn view(
    ui: &mut Ui,
    drawing: &VectorImage,
    vocabulary: &Vocabulary,
    value: impl Fn(TraitCircle) -> String,
) -> Option<(TraitCircle, bool)> {
    let (layout, size) = (CircleLayout::of(vocabulary.anatomy), Vec2::from(drawing.size));
    let (rect, response) = ui.allocate_exact_size(size * (ui.available_width() / size.x), Sense::click());
    let scale = paint::drawing(ui.painter(), drawing, rect);
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let Some(spot) = layout.circle_at(((pointer - rect.min) / scale).into()) else {
        let wide = "\nBelow, each further sense has the same six directions.";
        response.tip(format!(
            "The six cells around the critter, ahead at the top. In each, the four textures; in each of those, \
             a circle for each action: move at the top, the five turns around, rest in the centre. \
             The textures felt right now are ringed.{}",
            if vocabulary.anatomy.is_classic() { "" } else { wide }
        ));
        return None;
    };
    let centre = rect.min + Vec2::from(layout.centre(spot)) * scale;
    ui.painter().circle_stroke(centre, 0.13 * scale, Stroke::new(1.5, ui.visuals().hyperlink_color));
    let tip =
        format!("When {}: {}\n{}", vocabulary.condition(layout.stimulus(spot)), ACTION_WORDS[spot.action], value(spot));
    let response = response.tip(tip);
    (response.clicked() || response.secondary_clicked()).then_some((spot, response.secondary_clicked()))
}

/// A genome's circle view. If it is `editable`, gives the genome that a click has made of it.
pub fn genome(
    ui: &mut Ui,
    genome: &TraitTable,
    vocabulary: &Vocabulary,
    sensed: Option<&Senses>,
    editable: bool,
    palette: &Palette,
) -> Option<TraitTable> {
    let most = genome.shape().max_trait();
    let value = |spot: TraitCircle| genome.get(spot.row, spot.action);
    let hint = |now| match now {
        _ if !editable => String::new(),
        now if now == most => " Click to set it to 0, right-click to lower it.".into(),
        0 => format!(" Click to raise it, right-click to set it to {most}."),
        _ => " Click to raise it, right-click to lower it.".into(),
    };
    let words = |spot| format!("The trait is {} of {most}.{}", value(spot), hint(value(spot)));
    let (spot, lower) = view(ui, &circle_view::of_genome(genome, vocabulary, sensed, palette), vocabulary, words)?;
    let mut changed = genome.clone();
    let next = (value(spot) + if lower { most } else { 1 }) % (most + 1);
    changed.set(spot.row, spot.action, next);
    editable.then_some(changed)
}

/// A bar for each action's sum.
pub fn sums(ui: &mut Ui, sums: &[f32], palette: &Palette) {
    let best = sums.iter().copied().fold(f32::MIN, f32::max);
    let least = sums.iter().copied().fold(0.0, f32::min);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    response.tip("Each action's sum over all that is sensed right now. The highest wins.");
    let names: &[&str] = match sums.len() {
        7 => &["move", "60° R", "120° R", "180°", "120° L", "60° L", "rest"],
        _ => &["move", "R", "RR", "180°", "LL", "L", "rest", "take", "drop"],
    };
    let decimals = usize::from(sums.iter().any(|sum| sum.fract() != 0.0));
    let (width, floor) = (rect.width() / sums.len() as f32, rect.bottom() - 15.0);
    for (action, sum) in sums.iter().copied().enumerate() {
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

/// What a genome does, in words. A classic one needs no states that were `met`.
pub fn habits(ui: &mut Ui, genome: &TraitTable, vocabulary: &Vocabulary, met: Option<&Arc<StatesMet>>) {
    let met = met.cloned().unwrap_or_default();
    // They are worked out over thousands of states, so they are kept, with those states to keep their address their own.
    let key = egui::util::hash((genome, vocabulary, (met.count() > 0).then_some(Arc::as_ptr(&met))));
    let id = ui.id().with(("habits", ui.next_auto_id()));
    let kept = ui.data(|data| data.get_temp::<(u64, Arc<StatesMet>, Arc<[String]>)>(id)).filter(|kept| kept.0 == key);
    let lines = kept.map_or_else(|| habit_lines(genome, vocabulary, &met).into(), |(.., lines)| lines);
    for line in lines.iter() {
        ui.label(RichText::new(line).font(paint::font(ui.ctx(), 13.0)));
    }
    ui.data_mut(|data| data.insert_temp(id, (key, met, lines)));
}

fn habit_lines(genome: &TraitTable, vocabulary: &Vocabulary, met: &StatesMet) -> Vec<String> {
    let agreement = format!("agrees with the perfect genome {:.0}% of the time.", 100.0 * genome.agreement());
    let last = match vocabulary.anatomy.is_classic() {
        true => format!("It {agreement}"),
        false => format!("These are shares of what its species meets. By touch alone, it {agreement}"),
    };
    habits::habits(genome, vocabulary, met).iter().map(ToString::to_string).chain([last]).collect()
}

/// The button that puts a genome on the clipboard. Says whether it did.
pub fn copy(ui: &mut Ui, genome: &TraitTable) -> bool {
    let help = "Copy the genome as text, to paste into another critter or a world file.";
    let pressed = Control::new("Copy genome", help).button(ui);
    if pressed {
        ui.ctx().copy_text(genome.to_string());
        ui.data_mut(|data| data.insert_temp(egui::Id::NULL, genome.clone()));
    }
    pressed
}

/// The genome on the clipboard or, since a page may not read that, the one last copied here.
pub fn copied(ctx: &egui::Context) -> String {
    let on_clipboard =
        macroquad::miniquad::window::clipboard_get().filter(|_| crate::window::platform::host::HAS_FILES);
    let genome = on_clipboard.and_then(|text| text.parse::<TraitTable>().ok());
    genome
        .or_else(|| ctx.data(|data| data.get_temp(egui::Id::NULL)))
        .map(|genome| genome.to_string())
        .unwrap_or_default()
}
