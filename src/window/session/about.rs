//! The tabs About and Genes: what the world is and how it has gone, and the population's consensus.

use egui::{RichText, ScrollArea, Ui};

use super::Session;
use super::circles;
use crate::picture::export::one_line;
use crate::picture::palette::Palette;
use crate::window::app::Shell;
use crate::window::controls::{Control, Tip, grouped, section};

const FIGURES: [Control; 3] = [
    Control::new("strength", "The mean of those alive now."),
    Control::new("meals", "Since tick 0. Only meals show that critters forage."),
    Control::new("births", "Since tick 0. A newborn brings strength into the world."),
];

/// A count that fits a narrow column.
fn brief(count: u64) -> String {
    match count {
        0..1_000_000 => grouped(count),
        1_000_000..1_000_000_000 => format!("{:.1} M", count as f64 / 1e6),
        _ => format!("{:.1} G", count as f64 / 1e9),
    }
}

impl Session {
    pub(super) fn about(&mut self, ui: &mut Ui, _: &mut Shell) {
        ScrollArea::vertical().id_salt("about").auto_shrink(false).show(ui, |ui| self.world_and_figures(ui));
    }

    pub(super) fn genes(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ScrollArea::vertical()
            .id_salt("genes")
            .auto_shrink(false)
            .show(ui, |ui| self.consensus(ui, shell.theme.palette()));
    }

    fn world_and_figures(&mut self, ui: &mut Ui) {
        let (frame, world) = (&self.frame, &self.frame.world);
        let title = if world.title().is_empty() { &self.document.name } else { world.title() };
        ui.label(RichText::new(title).heading().strong());
        if !world.about().is_empty() {
            ui.label(world.about().trim());
        }
        ui.add_space(8.0);
        egui::Grid::new("figures").striped(true).min_row_height(18.0).show(ui, |ui| {
            ui.label("");
            FIGURES.iter().for_each(|figure| figure.label(ui));
            ui.end_row();
            for (species, figures) in world.species().iter().zip(&frame.census.species) {
                ui.label(one_line(&species.name, 9)).tip(&*species.name);
                ui.label(figures.mean_strength().map_or("none".into(), |mean| format!("{mean:.1}")));
                ui.label(brief(figures.meals));
                ui.label(brief(figures.births));
                ui.end_row();
            }
        });
        if let Some(change) = world.schedule().first() {
            section(ui, &format!("Next change, at tick {}", grouped(change.at)));
            change
                .settings()
                .iter()
                .for_each(|setting| drop(ui.label(format!("{} = {}", setting.path.label(), setting.value))));
        }
        ui.add_space(10.0);
        ui.weak("Click a critter to look inside it. Scroll or pinch to zoom, and drag to move about.");
        if let Some(hash) = frame.state_hash {
            let help = "A digest of this moment. `hexarium run --json` and the browser give the same for the same run.";
            ui.label(RichText::new(format!("State hash {hash:016x}")).small().weak()).tip(help);
        }
    }

    fn consensus(&mut self, ui: &mut Ui, palette: &Palette) {
        let species = self.frame.world.species();
        if !species.iter().any(|species| species.has_genome()) {
            ui.label("Nobody in this world has a genome. Click a critter to see how it decides.");
        }
        for (one, genome) in species.iter().zip(&self.frame.consensus).filter(|(species, _)| species.has_genome()) {
            let title = if species.len() > 1 { format!("Consensus of {}", one.name) } else { "Consensus".into() };
            let title = ui.label(RichText::new(title).heading().strong());
            title.tip("Each bit as most of the population has it.");
            let Some(genome) = &genome.as_ref().and_then(|table| table.try_into().ok()) else {
                ui.label("None is alive.");
                continue;
            };
            circles::genome(ui, genome, None, false, palette);
            circles::habits(ui, genome, one);
            circles::copy(ui, genome);
            ui.add_space(10.0);
        }
    }
}
