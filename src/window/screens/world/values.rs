//! Every value of the world, to change while it runs.

use std::collections::BTreeMap;

use egui::{CollapsingHeader, RichText, Ui};

use super::brush::Brush;
use super::file_watch::FileWatch;
use super::new_region::{self, NewRegion};
use super::view::{Request, View};
use crate::config::{Path, Species, Table, Value, ValueKind, World};
use crate::error::Error;
use crate::picture::export::one_line;
use crate::sim::Edit;
use crate::window::export::Export;
use crate::window::widgets::controls::{Control, Tip};
use crate::window::widgets::field;
use crate::window::widgets::layout::scrolled;
use crate::window::world_text::{is_seed, values_added, values_unlike};

/// The paths that bear on a world, under headings, with those that are changed most often first.
pub fn groups(world: &World) -> Vec<(String, Vec<Path>)> {
    let general = world.general_paths();
    let those =
        |wanted: &dyn Fn(&Path) -> bool| general.iter().filter(|path| wanted(path)).cloned().collect::<Vec<_>>();
    let table = |table: Table| those(&|path| path.key.table == table && path.food.is_none() && path.region.is_none());
    let species = world.species().iter().map(|species| {
        let keys = Table::Critters.keys().iter().filter(|key| species.heeds(key.name));
        let mut paths: Vec<_> = keys.map(|key| world.path_of(species, key.name)).collect();
        paths.sort_by_key(|path| (!path.key.live, path.key.kind == ValueKind::Flag));
        (if world.species().len() > 1 { species.name.to_string() } else { "Critters".into() }, paths)
    });
    let foods = world.foods().iter().map(|food| {
        (format!("Food: {}", food.name), those(&|path| path.food.as_ref() == Some(&food.name) && path.region.is_none()))
    });
    let regions = world.regions().iter().map(|region| {
        let mut paths = those(&|path| path.region.as_ref() == Some(&region.name));
        paths.sort_by_key(|path| !path.key.live);
        (format!("Region: {}", region.name), paths)
    });
    let others = [("Blocks", Table::Blocks), ("Size and map", Table::World), ("Title and seed", Table::Top)];
    let plants = std::iter::once(("Plants".into(), table(Table::Plants)));
    plants
        .chain(species)
        .chain(foods)
        .chain(regions)
        .chain(others.map(|(title, which)| (title.into(), table(which))))
        .collect()
}

/// Whether a world uses the rule that a key belongs to. The others wait under "More rules".
fn is_used(world: &World, path: &Path) -> bool {
    let any = |holds: fn(&Species) -> bool| world.species().iter().any(holds);
    match path.key.name {
        "sight" | "sight_cost" if any(|species| species.eyes) => true,
        "step_rate" | "step_size" if any(|species| !species.evolves.is_empty()) => true,
        "reward" if world.has_zones() => true,
        _ => path.region.is_some() || world.is_worth_stating(path),
    }
}

fn evolves(world: &World, species: &Species, path: &Path) -> bool {
    species.evolving().any(|(_, value)| world.path_of(species, value.key) == *path)
}

/// What was entered for a value, and why the world cannot take it.
struct Refused {
    entered: String,
    why: Error,
}

#[derive(Default)]
pub struct ValuesPanel {
    /// They stay in their fields until they are mended or given up.
    refused: BTreeMap<Path, Refused>,
    new_region: NewRegion,
}

impl ValuesPanel {
    /// Why a value that its field shows is not the world's, if one is not.
    pub fn refusal(&self) -> Option<&Error> {
        self.refused.values().next().map(|refused| &refused.why)
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, file_watch: &mut FileWatch, brush: &mut Brush) {
        let text = &view.frame.text;
        self.refused.retain(|path, _| view.frame.world.get(path).is_some());
        let mut unwritten = values_unlike(&text.world, &view.document.world);
        unwritten.extend(values_added(&text.world, &view.document.world));
        unwritten.retain(|setting| text.seed_chosen || !is_seed(&setting.path));
        ui.horizontal_wrapped(|ui| {
            let (name, help) = match view.document.path {
                Some(_) => ("Save to the file", "Write the changed values into the world file. Its comments stay."),
                None => ("Save as a file…", "Save a copy of this world with the changed values, to work on."),
            };
            if Control::new(name, help).button_if(ui, !unwritten.is_empty()) {
                match view.document.path {
                    Some(_) => view.send(Request::SaveValues),
                    None => view.shell.chooser.ask_to_write(Export::World, &view.document.name),
                }
            }
            if !unwritten.is_empty() {
                let list: Vec<_> = unwritten.iter().map(|setting| setting.path.label()).collect();
                ui.weak(format!("{} changed", list.len())).tip(list.join("\n"));
            }
        });
        file_watch.switch(ui, view.document);
        scrolled(ui, "values", |ui| {
            let open = if view.frame.world.species().len() > 1 { 1 } else { 2 };
            let mut unused = Vec::new();
            for (place, (title, paths)) in groups(&view.frame.world).into_iter().enumerate() {
                // By the file, so that a value does not move when it is changed.
                let (used, more): (Vec<_>, Vec<_>) =
                    paths.into_iter().partition(|path| is_used(&view.document.world, path));
                let header = CollapsingHeader::new(RichText::new(&title).strong()).id_salt((place, open));
                let fields = |ui: &mut Ui| {
                    used.iter().for_each(|path| self.value(ui, path, view));
                    let region = used.first().and_then(|path| path.region.as_ref());
                    region.into_iter().for_each(|region| new_region::offer_food_values(ui, view, region));
                };
                let shown = header.default_open(place < open).show_unindented(ui, fields);
                shown.header_response.tip("Show or hide these values.");
                unused.extend((!more.is_empty()).then_some((title, more)));
            }
            let shown = CollapsingHeader::new(RichText::new("More rules").strong()).show_unindented(ui, |ui| {
                for (title, paths) in unused {
                    ui.weak(title);
                    paths.iter().for_each(|path| self.value(ui, path, view));
                }
            });
            shown.header_response.tip("The values that this world does not use.");
            self.new_region.show(ui, view, brush);
        });
    }

    fn value(&mut self, ui: &mut Ui, path: &Path, view: &mut View) {
        let Some(living) = view.frame.world.get(path) else { return };
        let (text, seed) = (&view.frame.text, view.frame.seed);
        let next = text.world.get(path).unwrap_or_else(|| living.clone());
        let usual = view.document.world.get(path).unwrap_or_else(|| next.clone());
        let shown = match path.key.live {
            true => living.clone(),
            false if is_seed(path) => Value::Whole(text.next_seed(seed) as i64),
            false => next.clone(),
        };
        let entered = field::edit(ui, path, &shown, &usual, self.refused.get(path).map(|refused| &*refused.entered));
        if is_seed(path) {
            ui.small(format!("For Reinitialize. This run's is {seed}."));
        } else if view.frame.world.species().iter().any(|species| evolves(&view.frame.world, species, path)) {
            ui.small("Each critter has its own. A change gives it to all.");
        } else if next != living && path.key.live {
            ui.small(format!("A new population starts with {}.", next.bare()));
        } else if next != living {
            ui.label(RichText::new("Waits for Reinitialize.").small().color(ui.visuals().warn_fg_color));
        }
        if let Some(refused) = self.refused.get(path) {
            ui.label(RichText::new(format!("Not applied: {}", refused.why)).small().color(ui.visuals().warn_fg_color));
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
