//! Every value of the world, to change while it runs.

use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

use super::Session;
use crate::config::{Kind, MAX_SEED, Path, Setting, Table, Value, World};
use crate::sim::Edit;
use crate::window::app::Shell;
use crate::window::controls::{Control, Tip};
use crate::window::document::is_seed;
use crate::window::export::Export;
use crate::window::field;
use crate::window::runner::Command;

/// The paths that bear on a world, under headings, with those that are changed most often first.
pub fn groups(world: &World) -> Vec<(String, Vec<Path>)> {
    let table = |table: Table| table.keys().iter().map(Path::new).collect();
    let species = world.species().iter().map(|species| {
        let keys = Table::Critters.keys().iter().filter(|key| species.heeds(key.name));
        let mut paths: Vec<_> = keys.map(|key| world.path_of(species, key.name)).collect();
        paths.sort_by_key(|path| (!path.key.live, path.key.kind == Kind::Flag));
        (if world.species().len() > 1 { species.name.to_string() } else { "Critters".into() }, paths)
    });
    let others = [("Blocks", Table::Blocks), ("Size and map", Table::World), ("Title and seed", Table::Top)];
    let plants = std::iter::once(("Plants".into(), table(Table::Plants)));
    plants.chain(species).chain(others.map(|(title, which)| (title.into(), table(which)))).collect()
}

impl Session {
    pub(super) fn values(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let unwritten = self.document.unwritten(&self.frame.by_hand);
        ui.horizontal_wrapped(|ui| {
            let (name, help) = match self.document.path {
                Some(_) => ("Save to the file", "Write the changed values into the world file. Its comments stay."),
                None => ("Save as a file…", "Save a copy of this world with the changed values, to work on."),
            };
            if Control::new(name, help).button_if(ui, !unwritten.is_empty()) {
                match self.document.path.clone() {
                    Some(path) => shell.notices.written(&path, self.write_world(&path)),
                    None => shell.chooser.ask_to_write(Export::World, &self.document.name),
                }
            }
            if !unwritten.is_empty() {
                let list: Vec<_> = unwritten.iter().map(|setting| setting.path.label()).collect();
                ui.weak(format!("{} changed", list.len())).tip(list.join("\n"));
            }
        });
        self.file_watch_switch(ui);
        ScrollArea::vertical().id_salt("values").auto_shrink(false).show(ui, |ui| {
            let open = if self.frame.world.species().len() > 1 { 1 } else { 2 };
            for (place, (title, paths)) in groups(&self.frame.world).into_iter().enumerate() {
                let header = CollapsingHeader::new(RichText::new(title).strong()).id_salt((place, open));
                let fields = |ui: &mut Ui| paths.iter().for_each(|path| self.value(ui, path, shell));
                let shown = header.default_open(place < open).show_unindented(ui, fields);
                shown.header_response.tip("Show or hide these values.");
            }
        });
    }

    fn value(&mut self, ui: &mut Ui, path: &Path, shell: &mut Shell) {
        let Some(living) = self.frame.world.get(path) else { return };
        let stated = self.document.world.get(path).unwrap_or_else(|| living.clone());
        let edit = self.document.edits.iter().find(|edit| edit.path == *path);
        let now = Setting { path: path.clone(), value: living };
        let next_seed = Value::Whole(((self.frame.seed + 1) % (MAX_SEED + 1)) as i64);
        let shown = match edit {
            _ if path.key.live => &now.value,
            Some(edit) => &edit.value,
            None if is_seed(&now) => &next_seed,
            None => &stated,
        };
        let waits = *shown != now.value;
        let change = field::show(ui, path, shown, &stated);
        if is_seed(&now) {
            ui.small(format!("For Reinitialize. This run's is {}.", self.frame.seed));
        } else if waits {
            ui.label(RichText::new("Waits for Reinitialize.").small().color(ui.visuals().warn_fg_color));
        }
        let Some(setting) = change.and_then(|change| shell.notices.check(change)) else { return };
        if path.key.live {
            self.runner.send(Command::Edit(Edit::Set(vec![setting])));
        } else {
            shell.notices.check(self.document.postpone(setting, &self.frame.by_hand));
        }
    }
}
