//! What the user has chosen to see of descent, and the key to the families' colours.

use std::ops::Range;

use egui::Ui;

use crate::config::World;
use crate::picture::map::scene;
use crate::picture::map::shapes::{CritterLook, Look};
use crate::window::runner::DescentWants;
use crate::window::screens::world::legend;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, Tip, grouped};

const MOST_IN_KEY: usize = 3;

/// What the user has chosen to see of descent.
#[derive(Clone, Default)]
pub struct DescentViews {
    pub is_tree_open: bool,
    /// In critters' windows.
    pub paints_by_ancestor: bool,
    /// The species of the Families chart and of the tree.
    pub species: usize,
    /// The bit of the tree.
    pub(super) bit: usize,
    /// The critter and the bits of the trait that was clicked last.
    pub(super) picked: Option<(u64, Range<usize>)>,
    /// Whether its story was on the screen in this frame.
    pub(super) is_story_shown: bool,
}

impl DescentViews {
    /// Call it once, after the frame's views.
    pub fn take_wants(&mut self) -> DescentWants {
        let is_story_shown = std::mem::take(&mut self.is_story_shown);
        DescentWants {
            tree: self.is_tree_open.then_some((self.species, self.bit)),
            story: self.picked.clone().filter(|_| is_story_shown),
        }
    }
}

/// A share for people. Only 0 and 1 themselves read as none and all.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        small if 0.0 < small && small < 1.0 => "<1%".into(),
        large if 99.0 < large && large < 100.0 - 1e-7 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// Keeps `chosen` to a species with genomes, and offers the choice if there are several.
pub fn choose_species(ui: &mut Ui, world: &World, chosen: &mut usize) {
    let offered: Vec<_> = world.species().iter().enumerate().filter(|(_, species)| species.has_genome()).collect();
    if offered.iter().all(|(number, _)| number != chosen) {
        *chosen = offered.first().map_or(0, |&(number, _)| number);
    }
    if offered.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for (number, species) in offered {
                Control::new(&species.name, "Show the descent of this species.").choice(ui, chosen, number);
            }
        });
    }
}

/// The largest families, under the choice of colours.
pub fn family_key(ui: &mut Ui, view: &View) {
    let (world, descent, palette) = (&view.frame.world, &view.frame.descent, view.palette);
    if descent.shares.is_none() {
        ui.small(descent.excuse(view.frame.tick));
        return;
    }
    let help = "A family is a founder and its descendants, or several founders under one name. \
                    A critter has the colour of the family that gave it most of its genome.";
    ui.small(format!("Families left: {}", grouped(descent.families.len() as u64))).tip(help);
    ui.spacing_mut().item_spacing.y = 0.0;
    for one in descent.families.iter().take(MOST_IN_KEY) {
        let look =
            CritterLook { colour: palette.family(one.family), ..scene::figure(world, one.species, false, palette) };
        let name = descent.name_of(one.family);
        legend::row(ui, Some(Look::Critter(look)), &name, percent(one.share), None, palette)
            .tip(format!("The share of the living's bits that descend from {name}."));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_none_and_all_read_as_such() {
        assert_eq!([0.0, 0.001, 0.456, 0.999, 1.0].map(super::percent), ["0%", "<1%", "46%", ">99%", "100%"]);
    }
}
