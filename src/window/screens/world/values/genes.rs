//! The genes of the world's text, with their alleles and forms, to be changed without typing TOML.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

use super::fields::{Fields, small_warning};
use super::gene_edits;
use crate::config::{FormValue, Gene, Key, KeyTable, Path, World};
use crate::error::Result;
use crate::window::runner::Command;
use crate::window::screens::world::view::{Request, View};
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;
use crate::window::world_text::GeneChange;

const ADD_GENE: Control = Control::new("Add a gene…", "A gene has alleles, which are inherited by Mendel's laws.");
const ADD_ALLELE: Control = Control::new("Add an allele…", "Capitals count: A and a are two alleles.");
const ADD_FORM: Control =
    Control::new("Add a form…", "A form is some genotypes, and the values in which they differ from their species.");
/// The values that forms differ in most often, which come first in the menu.
const USUAL_KEYS: [&str; 5] = ["viability", "death_rate", "shade", "size", "eat_reward"];

#[derive(Default)]
pub struct GenesPanel {
    /// What has been typed for each name that is being asked for, by its button and gene.
    names: BTreeMap<(&'static str, Arc<str>), Option<String>>,
    /// Whether a gene has just been added, and is yet to be scrolled to.
    has_new_gene: bool,
}

/// One gene on the screen. It changes the gene by sending the runner a changed copy.
struct GeneControls<'a, 'b> {
    gene: &'a Gene,
    world: &'a World,
    view: &'a mut View<'b>,
    fields: &'a mut Fields,
}

impl GenesPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, fields: &mut Fields) {
        let world = &view.frame.text.world;
        if self.has_new_gene && !world.genes().is_empty() {
            ui.scroll_to_cursor(Some(egui::Align::Min));
            self.has_new_gene = false;
        }
        if !have_same_genes(world, &view.frame.world) {
            ui.horizontal_wrapped(|ui| {
                small_warning(ui, "These genes are for the next population.");
                if Control::new("Start it", "Reinitialize, with the genes as they are here.").button(ui) {
                    view.send(Request::Reinitialize);
                }
            });
        }
        for gene in world.genes().iter() {
            let title = RichText::new(format!("Gene: {}", gene.name)).strong();
            CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
                let mut controls = GeneControls { gene, world, view, fields };
                controls.alleles(ui);
                (0..gene.forms.len()).for_each(|form| _ = ui.push_id(form, |ui| controls.form(ui, form)));
                self.ask(ui, ADD_FORM, "rare", &mut controls, gene_edits::add_form);
                self.ask(ui, ADD_ALLELE, "B", &mut controls, gene_edits::add_allele);
                Control::new("Remove…", "Remove an allele, or the whole gene.").menu(ui, |ui| controls.removals(ui));
            });
        }
    }

    fn ask(
        &mut self,
        ui: &mut Ui,
        button: Control<'static>,
        example: &str,
        controls: &mut GeneControls,
        add: fn(&mut Gene, &str) -> Result<()>,
    ) {
        let typed = self.names.entry((button.name, controls.gene.name.clone())).or_default();
        if field::ask_for_name(ui, button, example, typed).is_some_and(|name| controls.change(|gene| add(gene, &name)))
        {
            *typed = None;
        }
    }

    pub fn offer_another(&mut self, ui: &mut Ui, view: &mut View) {
        let typed = self.names.entry((ADD_GENE.name, "".into())).or_default();
        let Some(name) = field::ask_for_name(ui, ADD_GENE, "coat", typed) else { return };
        let gene = gene_edits::new_gene(&name, &view.frame.text.world);
        if send(view, gene.map(|gene| GeneChange { before: None, after: Some(gene) })) {
            (*typed, self.has_new_gene) = (None, true);
        }
    }
}

/// Whether two worlds' genes are alike in all that cannot change while a world lives.
fn have_same_genes(world: &World, other: &World) -> bool {
    fn outline(gene: &Gene) -> impl PartialEq {
        let alleles: Vec<_> = gene.alleles.iter().map(|allele| &allele.name).collect();
        let forms: Vec<_> = gene.forms.iter().map(|form| (&form.name, &form.genotypes)).collect();
        (&gene.name, gene.species, gene.copies, alleles, forms)
    }
    world.genes().iter().map(outline).eq(other.genes().iter().map(outline))
}

/// Sends a change if the text can take it, or else says why not. Returns whether it was sent.
fn send(view: &mut View, change: Result<GeneChange>) -> bool {
    let checked = change.and_then(|change| view.frame.text.with_gene(&change).map(|_| change));
    view.shell.notices.check(checked).map(|change| view.send(Command::ChangeGene(Box::new(change)))).is_some()
}

impl GeneControls<'_, '_> {
    fn change(&mut self, edit: impl FnOnce(&mut Gene) -> Result<()>) -> bool {
        let mut after = self.gene.clone();
        let edited = edit(&mut after);
        send(self.view, edited.map(|()| GeneChange { before: Some(self.gene.clone()), after: Some(after) }))
    }

    /// For an edit that can always be made.
    fn update(&mut self, edit: impl FnOnce(&mut Gene)) {
        self.change(|gene| {
            edit(gene);
            Ok(())
        });
    }

    fn path(&self, table: KeyTable, key: &str) -> Path {
        Path { gene: Some(self.gene.name.clone()), ..Path::of(table, key) }
    }

    fn alleles(&mut self, ui: &mut Ui) {
        let gene = self.gene;
        for allele in &gene.alleles {
            self.fields.show(ui, &Path::of_allele(&gene.name, &allele.name), self.view);
        }
        self.fields.show(ui, &self.path(KeyTable::Genes, "mutation_rate"), self.view);
        ui.horizontal_wrapped(|ui| {
            let counts = [(2, "two copies", "One from each parent."), (1, "one copy", "From either parent.")];
            for (copies, name, help) in counts {
                if Control::new(name, help).choice(ui, &mut { gene.copies }, copies) && copies != gene.copies {
                    self.update(|gene| gene_edits::set_copies(gene, copies));
                }
            }
        });
        if self.world.species().len() > 1 {
            ui.horizontal_wrapped(|ui| {
                for (number, species) in self.world.species().iter().enumerate() {
                    let control = Control::new(&species.name, "The species that has this gene.");
                    if control.choice(ui, &mut { gene.species }, number) && number != gene.species {
                        self.update(|gene| gene.species = number);
                    }
                }
            });
        }
    }

    fn form(&mut self, ui: &mut Ui, number: usize) {
        let (gene, form) = (self.gene, &self.gene.forms[number]);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.label(format!("Form {}: ", form.name));
            for genotype in gene.genotypes() {
                let help =
                    "The genotypes that have this form are lit. Click one to give it the form, or to take it away.";
                if Control::new(&gene.spell(genotype), help).choice(ui, &mut form.genotypes.contains(&genotype), true) {
                    self.change(|gene| gene_edits::toggle_genotype(gene, number, genotype));
                }
            }
        });
        for value in &form.values {
            self.fields.show(ui, &self.path_of_form(number, value.key, value.region), self.view);
        }
        ui.horizontal_wrapped(|ui| {
            Control::new("Differs in…", "Give this form a value of its own.").menu(ui, |ui| {
                for (region, name) in self.world.region_names().enumerate() {
                    let help = "A value that holds only there.";
                    Control::new(&format!("In {name}"), help).menu(ui, |ui| self.offer_keys(ui, number, Some(region)));
                }
                self.offer_keys(ui, number, None);
            });
            Control::new("Drop…", "Remove one of its values, or the whole form.").menu(ui, |ui| {
                for (place, value) in form.values.iter().enumerate() {
                    let name = field::name(&self.path_of_form(number, value.key, value.region));
                    if Control::new(&name, "Let it have its species' value again.").item(ui) {
                        self.update(|gene| _ = gene.forms[number].values.remove(place));
                    }
                }
                if Control::new("The whole form", "Its genotypes then have their species' values.").item(ui) {
                    self.update(|gene| _ = gene.forms.remove(number));
                }
            });
        });
    }

    fn path_of_form(&self, form: usize, key: &str, region: Option<usize>) -> Path {
        let region = region.map(|region| self.world.regions()[region].name.clone());
        Path { form: Some(self.gene.forms[form].name.clone()), region, ..self.path(KeyTable::Forms, key) }
    }

    /// The keys that a form does not yet differ in. The one that is picked starts at the value that it has now.
    fn offer_keys(&mut self, ui: &mut Ui, form: usize, region: Option<usize>) {
        let (species, values) = (&self.world.species()[self.gene.species], &self.gene.forms[form].values);
        let is_free = |key: &Key| values.iter().all(|value| (value.key, value.region) != (key.name, region));
        let mut keys: Vec<&Key> =
            KeyTable::Forms.keys().iter().filter(|key| key.live && species.heeds(key.name) && is_free(key)).collect();
        keys.sort_by_key(|key| USUAL_KEYS.iter().position(|&usual| usual == key.name).unwrap_or(USUAL_KEYS.len()));
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for key in keys {
                if Control::new(&key.name.replace('_', " "), key.help).item(ui)
                    && let Some(value) = self.world.get(&self.path_of_form(form, key.name, region))
                {
                    self.update(|gene| gene.forms[form].values.push(FormValue { key: key.name, value, region }));
                }
            }
        });
    }

    fn removals(&mut self, ui: &mut Ui) {
        let gene = self.gene;
        for (number, allele) in gene.alleles.iter().enumerate() {
            let name = format!("The allele {}", allele.name);
            if Control::new(&name, "The others share out its copies.").item_if(ui, gene.alleles.len() > 1) {
                self.update(|gene| gene_edits::remove_allele(gene, number));
            }
        }
        if Control::new("The whole gene", "The next population will not have it.").item(ui) {
            send(self.view, Ok(GeneChange { before: Some(gene.clone()), after: None }));
        }
    }
}
