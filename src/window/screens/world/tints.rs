//! The legend's last part: what the critters' colours stand for.

use egui::{Rect, Sense, Ui, vec2};

use super::view::View;
use super::{descent, legend};
use crate::measure::topic::sample_note;
use crate::picture::graphics::palette::{Colour, Palette};
use crate::picture::map::group_colours::GroupKey;
use crate::picture::map::key::{self, KeyEntry};
use crate::picture::map::scene::{self, Scene};
use crate::picture::map::shapes::{CritterLook, Look};
use crate::picture::map::tint::{STEPS, Tint};
use crate::window::widgets::controls::{Control, Tip, grouped, section};
use crate::window::widgets::paint;

const GROUPS_A_ROW: usize = 3;

fn help(tint: Tint) -> &'static str {
    match tint {
        Tint::Species => "Each as it looks: in the colour of its species or form, or in its shade.",
        Tint::Family => "The family that gave it most of its genome. At first, each founder is a family.",
        Tint::Strength => "From none to the most that a critter can have.",
        Tint::Age => "From newborn to the oldest in view.",
        Tint::Kinship => "How much genome it shares with the critter last clicked, or else with the consensus.",
        Tint::Group => "A colour for each breeding group: critters that are linked by pairs that could have offspring.",
        Tint::Taxon => "A colour for each species that has arisen.",
        Tint::Form(_) => "A colour and a marking for each form of the gene.",
        Tint::Genotype(_) => "Each half of a body has the colour of one of its copies of the gene, so carriers show.",
        Tint::Value(_) => "Each critter's own value, which it passes on.",
    }
}

pub fn show(ui: &mut Ui, view: &View, tint: &mut Tint) {
    section(ui, "Colour critters by");
    let (world, palette) = (&view.frame.world, view.palette);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for one in Tint::offered(world) {
            Control::new(&one.full_name(world).replace(['_', '.'], " "), help(one)).choice(ui, tint, one);
        }
    });
    let tint = *tint;
    if let Some([low, high]) = tint.ends(world) {
        ramp(ui, palette);
        egui::Sides::new().height(12.0).show(ui, |ui| ui.small(low), |ui| ui.small(high));
    } else if tint == Tint::Family {
        descent::family_key(ui, view);
    } else if tint == Tint::Group {
        group_key(ui, view);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for KeyEntry { look, name, count } in key::entries(world, tint, &view.frame.living.heritages, palette) {
            let count = count.map(|count| grouped(count.into())).unwrap_or_default();
            legend::row(ui, Some(Look::Critter(look)), &name, count, None, palette);
        }
    });
    if tint != Tint::Species && matches!(view.frame.scene, Scene::Density(_)) {
        ui.small("Zoom in to see them.");
    }
    ui.add_space(4.0);
}

fn group_key(ui: &mut Ui, view: &View) {
    let palette = view.palette;
    let (world, GroupKey { coloured, others, is_sampled }) = (&view.frame.world, &view.frame.groups);
    let species = (0..world.species().len()).find(|&species| world.has_breeding_groups(species)).unwrap_or(0);
    let look =
        |colour: Colour| Some(Look::Critter(CritterLook { colour, ..scene::figure(world, species, false, palette) }));
    if *is_sampled {
        ui.small(sample_note());
    }
    let small = (*others > 0).then_some((palette.untinted, *others, "The critters in groups of fewer than five."));
    let apart = "The size of a group. None of it could have offspring with a critter of another group.";
    let groups: Vec<_> =
        coloured.iter().map(|&(colour, size)| (palette.group(colour), size, apart)).chain(small).collect();
    // The room is kept, so that what is below stands still while groups come and go.
    let rows = groups.len().div_ceil(GROUPS_A_ROW).max(3);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0 * rows as f32), Sense::hover());
    let size = vec2(room.width() / GROUPS_A_ROW as f32, 22.0);
    for (place, (colour, count, help)) in groups.into_iter().enumerate() {
        let corner = room.min + size * vec2((place % GROUPS_A_ROW) as f32, (place / GROUPS_A_ROW) as f32);
        let rect = Rect::from_min_size(corner, size);
        paint::cell(ui.painter(), look(colour), rect.left_center() + vec2(11.0, 0.0), 19.0, palette);
        let font = paint::font(ui.ctx(), 13.0);
        paint::text_within(
            ui.painter(),
            rect.left_center() + vec2(23.0, 0.0),
            size.x - 23.0,
            &count.to_string(),
            font,
            palette.ink,
        );
        ui.interact(rect, ui.id().with(("group", place)), Sense::hover()).tip(help);
    }
}

fn ramp(ui: &mut Ui, palette: &Palette) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    for step in 0..=STEPS {
        let part = bar.split_left_right_at_fraction(f32::from(step) / f32::from(STEPS + 1)).1;
        ui.painter().rect_filled(part, 0.0, paint::colour(palette.ramp(f32::from(step) / f32::from(STEPS))));
    }
}
