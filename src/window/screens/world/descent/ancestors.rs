//! A critter's genome, painted by the founder that each bit descends from, and the story of one trait.

use std::ops::Range;

use egui::{Ui, vec2};

use super::choices::{DescentViews, percent};
use crate::brain::TraitTable;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::circle_view::{self, TraitCircle};
use crate::sim::{Family, Founder, Mutation, Story};
use crate::study::ancestry::words::trait_in_words;
use crate::window::runner::{Descent, Watch};
use crate::window::screens::world::circles;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::plots;

const MOST_FOUNDERS: usize = 4;
/// Of a bit's mutations, so many of the latest are told.
const MOST_MUTATIONS: usize = 4;

pub fn ancestors_switch(ui: &mut Ui, views: &mut DescentViews) {
    let help = "Paint each trait by the family that it comes from. A click on one then tells its story.";
    Control::new("Ancestors", help).switch(ui, &mut views.paints_by_ancestor);
}

pub fn ancestors(ui: &mut Ui, view: &View, views: &mut DescentViews, watch: &Watch, genome: &TraitTable) {
    let (id, species, descent) = (watch.critter.id, watch.critter.species, &view.frame.descent);
    let Some(stretches) = descent.ancestors.get(&id).filter(|stretches| !stretches.is_empty()) else {
        let dead = "Only the ancestry of the living is kept. Rewind to a tick at which it lived.";
        ui.weak(if watch.missed.is_some() { dead.into() } else { descent.excuse(view.frame.tick) });
        return;
    };
    let (shape, vocabulary, palette) = (genome.shape(), view.frame.world.vocabulary(species), view.palette);
    let family_at = |bit: usize| stretches[stretches.partition_point(|(bits, _)| bits.end <= bit)].1.family;
    let picked = views.picked.clone().filter(|(of, bits)| *of == id && bits.end <= shape.bits());
    let picked = picked.map(|(_, bits)| (shape.trait_of(bits.start), bits));
    let ringed = picked.as_ref().map(|&((row, action), _)| TraitCircle { row, action });
    let drawing = circle_view::of_ancestry(genome, &vocabulary, |bit| palette.family(family_at(bit)), ringed, palette);
    let value = |row, action| format!("The trait is {} of {}.", genome.get(row, action), shape.max_trait());
    let tip = |circle: TraitCircle| format!("{} Click for its story.", value(circle.row, circle.action));
    if let Some((circle, _)) = circles::view(ui, &drawing, &vocabulary, tip) {
        views.picked = Some((id, circle.bits(shape)));
        ui.ctx().request_repaint();
    }
    founders(ui, descent, stretches, shape.bits(), palette);
    let Some(((row, action), bits)) = picked else {
        ui.weak("Click a trait for its story.");
        return;
    };
    ui.strong(format!(
        "To {}: {} of {}",
        trait_in_words(&view.frame.world, species, bits.start),
        genome.get(row, action),
        shape.max_trait()
    ));
    views.is_story_shown = true;
    let stories: Vec<_> = descent.stories.iter().filter(|(bit, _)| bits.contains(bit)).collect();
    if stories.is_empty() {
        ui.weak(descent.excuse(view.frame.tick));
    }
    for &(bit, ref story) in stories {
        let family = Some(family_at(bit)).filter(|family| matches!(family, Family::Named(_)));
        ui.label(story_in_words(bit, 1 << (bits.end - 1 - bit), story, family.map(|one| descent.name_of(one))));
        if Control::new(&format!("Tree of bit {bit}"), "See how all the living came by this bit.").button(ui) {
            (views.is_tree_open, views.species, views.bit) = (true, species, bit);
        }
    }
}

/// The families that gave it most.
fn founders(ui: &mut Ui, descent: &Descent, stretches: &[(Range<usize>, Founder)], length: usize, palette: &Palette) {
    let mut counts = std::collections::BTreeMap::new();
    stretches.iter().for_each(|(bits, founder)| *counts.entry(founder.family).or_insert(0) += bits.len());
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for &(family, count) in counts.iter().take(MOST_FOUNDERS) {
            let words = format!("{}: {}", descent.name_of(family), percent(count as f64 / length as f64));
            plots::legend_entry(ui, palette.family(family), false, &words);
        }
        if counts.len() > MOST_FOUNDERS {
            ui.small(format!("and {} more", counts.len() - MOST_FOUNDERS));
        }
    });
}

/// `worth` is what the bit adds to its trait, and `family` the name of its founder's, if that has one.
fn story_in_words(
    bit: usize,
    worth: u8,
    Story { founder, first, mutations }: &Story,
    family: Option<String>,
) -> String {
    let family = family.map(|name| format!(" of {name}")).unwrap_or_default();
    let mut words = format!("Bit {bit}, worth {worth}, comes from founder {founder}{family}, who had {first}.");
    let untold = mutations.len().saturating_sub(MOST_MUTATIONS);
    if mutations.is_empty() {
        words += " It has never changed.";
    } else if untold > 0 {
        words += &format!(" It has flipped {} times, most lately:", grouped(mutations.len() as u64));
    }
    for &Mutation { arose_at, critter, fixed_at, to, by_hand, .. } in &mutations[untold..] {
        let how = if by_hand { "was edited" } else { "mutated" };
        let fixed = fixed_at.map(|tick| format!(" By tick {} all the living had inherited that.", grouped(tick)));
        words += &format!("\nAt tick {} it {how} to {to} in critter {critter}.", grouped(arose_at));
        words += &fixed.unwrap_or_default();
    }
    words
}
