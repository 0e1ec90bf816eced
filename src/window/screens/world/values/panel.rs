//! The panel itself.

use egui::{CollapsingHeader, RichText, Ui};

use super::fields::Fields;
use super::genes::GenesPanel;
use super::groups::{groups, is_used};
use super::regions::{self, NewRegion};
use crate::error::Error;
use crate::window::export::Export;
use crate::window::screens::world::brush::Brush;
use crate::window::screens::world::file_watch::FileWatch;
use crate::window::screens::world::view::{Request, View};
use crate::window::widgets::controls::{Control, Tip};
use crate::window::widgets::layout::scrolled;
use crate::window::world_text::{is_seed, values_added, values_unlike};

#[derive(Default)]
pub struct ValuesPanel {
    fields: Fields,
    genes: GenesPanel,
    new_region: NewRegion,
}

impl ValuesPanel {
    /// Why a value that its field shows is not the world's, if one is not.
    pub fn refusal(&self) -> Option<&Error> {
        self.fields.refusal()
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, file_watch: &mut FileWatch, brush: &mut Brush) {
        let text = &view.frame.text;
        self.fields.forget_those_not_in(&text.world);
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
            self.genes.show(ui, view, &mut self.fields);
            let open = if view.frame.world.species().len() > 1 { 1 } else { 2 };
            let mut unused = Vec::new();
            let others =
                groups(&view.frame.world).into_iter().filter(|(_, paths)| paths.iter().all(|path| path.gene.is_none()));
            for (place, (title, paths)) in others.enumerate() {
                // By the file, so that a value does not move when it is changed.
                let (used, more): (Vec<_>, Vec<_>) =
                    paths.into_iter().partition(|path| is_used(&view.document.world, path));
                let header = CollapsingHeader::new(RichText::new(&title).strong()).id_salt((&title, open));
                let fields = |ui: &mut Ui| {
                    used.iter().for_each(|path| self.fields.show(ui, path, view));
                    let region = used.first().and_then(|path| path.region.as_ref());
                    region.into_iter().for_each(|region| regions::offer_food_values(ui, view, region));
                };
                let shown = header.default_open(place < open).show_unindented(ui, fields);
                shown.header_response.tip("Show or hide these values.");
                unused.extend((!more.is_empty()).then_some((title, more)));
            }
            let shown = CollapsingHeader::new(RichText::new("More rules").strong()).show_unindented(ui, |ui| {
                for (title, paths) in unused {
                    ui.weak(title);
                    paths.iter().for_each(|path| self.fields.show(ui, path, view));
                }
            });
            shown.header_response.tip("The values that this world does not use.");
            self.new_region.show(ui, view, brush);
            self.genes.offer_another(ui, view);
        });
    }
}
