//! The panel on the left: what the world is, its values, its text, and the population's genes.

use egui::{Context, Key, RichText, ScrollArea, SidePanel, Ui};

use super::Session;
use super::circles;
use crate::picture::export::one_line;
use crate::picture::palette::Palette;
use crate::window::app::Shell;
use crate::window::controls::{Control, Tip, grouped, section};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    About,
    Values,
    Text,
    Genes,
}

const TABS: [(Tab, Control); 4] = [
    (Tab::About, Control::new("About", "What this world is, and how it has gone.").key(Key::Num1)),
    (Tab::Values, Control::new("Values", "Change any value of the world, while it runs.").key(Key::Num2)),
    (Tab::Text, Control::new("Text", "Edit the world file itself.").key(Key::Num3)),
    (Tab::Genes, Control::new("Genes", "The genome that most of the population shares.").key(Key::Num4)),
];

const FIGURES: [Control; 3] = [
    Control::new("strength", "The mean of those alive now."),
    Control::new("meals", "Since tick 0. Only meals show that critters forage."),
    Control::new("births", "Since tick 0. A newborn brings strength into the world."),
];

const NARROWEST: f32 = 262.0;

/// The panel's width at first. Where there is room, a critter's window fits over it.
pub fn width(ctx: &Context) -> f32 {
    let room = ctx.screen_rect().width();
    if room < 1000.0 { NARROWEST } else { (room * 0.24).clamp(304.0, 360.0) }
}

/// A count that fits a narrow column.
fn brief(count: u64) -> String {
    match count {
        0..1_000_000 => grouped(count),
        1_000_000..1_000_000_000 => format!("{:.1} M", count as f64 / 1e6),
        _ => format!("{:.1} G", count as f64 / 1e9),
    }
}

#[derive(Clone, Default)]
pub struct Side {
    pub tab: Tab,
}

impl Side {
    pub fn shows_genes(&self) -> bool {
        self.tab == Tab::Genes
    }
}

impl Session {
    pub(super) fn side(&mut self, ctx: &Context, shell: &mut Shell) {
        let room = ctx.screen_rect().width();
        // A panel remembers its width by its name, and the text needs more than the rest.
        let (name, times) = if self.outlook.side.tab == Tab::Text { ("text", 1.45) } else { ("side", 1.0) };
        let panel = SidePanel::left(egui::Id::new((name, (room / 100.0) as u32)));
        panel.default_width(width(ctx) * times).width_range(NARROWEST..=(room * 0.5).max(NARROWEST)).show(ctx, |ui| {
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (tab, control) in TABS {
                    control.choice(ui, &mut self.outlook.side.tab, tab);
                }
            });
            ui.separator();
            let (scroll, palette) = (ScrollArea::vertical().auto_shrink(false), shell.theme.palette());
            match self.outlook.side.tab {
                Tab::About => scroll.id_salt("about").show(ui, |ui| self.about(ui)).inner,
                Tab::Values => self.values(ui, shell),
                Tab::Text => self.text(ui, shell),
                Tab::Genes => scroll.id_salt("genes").show(ui, |ui| self.genes(ui, palette)).inner,
            }
        });
    }

    fn about(&mut self, ui: &mut Ui) {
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
        ui.weak("Click a critter to look inside it. Scroll to zoom, and drag to move about.");
        if let Some(hash) = frame.state_hash {
            let help = "A digest of this moment. `hexarium run --json` and the browser give the same for the same run.";
            ui.label(RichText::new(format!("State hash {hash:016x}")).small().weak()).tip(help);
        }
    }

    fn genes(&mut self, ui: &mut Ui, palette: &Palette) {
        let species = self.frame.world.species();
        if !species.iter().any(|species| species.has_genome()) {
            ui.label("Nobody in this world has a genome. Click a critter to see how it decides.");
        }
        for (one, genome) in species.iter().zip(&self.frame.consensus).filter(|(species, _)| species.has_genome()) {
            let title = if species.len() > 1 { format!("Consensus of {}", one.name) } else { "Consensus".into() };
            let title = ui.label(RichText::new(title).heading().strong());
            title.tip("Each bit as most of the population has it.");
            let Some(genome) = genome else {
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
