//! The field of one value, with what there is to say about it.

use std::collections::BTreeMap;

use egui::{RichText, Ui};

use crate::config::{Edit, Path, Species, Value, World};
use crate::error::Error;
use crate::picture::graphics::export::one_line;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;
use crate::window::world_text::is_seed;

/// What was entered for a value, and why the world cannot take it.
struct Refused {
    entered: String,
    why: Error,
}

#[derive(Default)]
pub struct Fields {
    /// They stay in their fields until they are mended or given up.
    refused: BTreeMap<Path, Refused>,
}

pub fn small_warning(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(ui.visuals().warn_fg_color));
}

fn evolves(world: &World, path: &Path) -> bool {
    let is_own = |species: &Species| species.evolving().any(|(_, value)| world.path_of(species, value.key) == *path);
    world.species().iter().any(is_own)
}

/// `None` if the world lacks what the path names.
fn value_in(world: &World, path: &Path) -> Option<Value> {
    world.get(&world.localise(path).ok()?)
}

impl Fields {
    /// Why a value that its field shows is not the world's, if one is not.
    pub fn refusal(&self) -> Option<&Error> {
        self.refused.values().next().map(|refused| &refused.why)
    }

    pub fn forget_those_not_in(&mut self, world: &World) {
        self.refused.retain(|path, _| value_in(world, path).is_some());
    }

    pub fn show(&mut self, ui: &mut Ui, path: &Path, view: &mut View) {
        let (text, seed, living) = (&view.frame.text, view.frame.seed, value_in(&view.frame.world, path));
        // A gene that waits for Reinitialize is only in the text, and one species of the living may not be there.
        let Some(next) = value_in(&text.world, path).or(living.clone()) else { return };
        let living = living.unwrap_or_else(|| next.clone());
        let usual = view.document.world.get(path).unwrap_or_else(|| next.clone());
        let shown = match path.key.live {
            true => living.clone(),
            false if is_seed(path) => Value::Whole(text.next_seed(seed) as i64),
            false => next.clone(),
        };
        let entered = field::edit(ui, path, &shown, &usual, self.refused.get(path).map(|refused| &*refused.entered));
        if is_seed(path) {
            ui.small(format!("For Reinitialize. This run's is {seed}."));
        } else if evolves(&view.frame.world, path) {
            ui.small("Each critter has its own. A change gives it to all.");
        } else if next != living && path.key.live {
            ui.small(format!("A new population starts with {}.", next.bare()));
        } else if next != living && !is_painted(path, view) {
            small_warning(ui, "Waits for Reinitialize.");
        }
        if let Some(refused) = self.refused.get(path) {
            small_warning(ui, format!("Not applied: {}", refused.why));
            let name = format!("Keep {}", one_line(&shown.bare(), 12));
            if Control::new(&name, "Give up what you have typed here.").button(ui) {
                self.refused.remove(path);
                view.shell.notices.check(Ok(()));
            }
        }
        let Some(entered) = entered else { return };
        let checked = field::read(path, &entered)
            .and_then(|setting| text.edit_that_sets(vec![setting.clone()], &view.frame.world).map(|_| setting));
        match &checked {
            Ok(_) => self.refused.remove(path),
            Err(why) => self.refused.insert(path.clone(), Refused { entered, why: why.clone() }),
        };
        if let Some(setting) = view.shell.notices.check(checked).filter(|setting| setting.value != shown) {
            view.send(Edit::Set(vec![setting]));
        }
    }
}

/// Whether it holds a region's cells, and those have been painted. The living world then has them already.
fn is_painted(path: &Path, view: &View) -> bool {
    let has_strokes = || view.frame.journal.iter().any(|entry| matches!(entry.edit, Edit::PaintRegion { .. }));
    path.region.is_some() && matches!(path.key.name, "map" | "area") && has_strokes()
}
