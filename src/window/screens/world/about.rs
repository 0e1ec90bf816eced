//! The tabs About and Genes: what the world is and how it has gone, and the population's consensus.

use std::collections::BTreeSet;

use egui::{RichText, Ui};

use super::circles;
use super::placement::CHART;
use super::view::View;
use crate::config::{Edit, World, plain};
use crate::picture::graphics::export::one_line;
use crate::window::widgets::controls::{Control, Tip, grouped, section};
use crate::window::widgets::layout;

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

/// What some scheduled strokes paint, each thing once.
fn fills_in_words<'a>(world: &World, edits: impl Iterator<Item = &'a Edit>) -> String {
    let words = |edit: &Edit| match edit {
        Edit::Fill(fill) if fill.is_region => Some("A region's cells change.".into()),
        Edit::Fill(fill) => Some(match (plain(&fill.what).as_str(), world.has_sea()) {
            ("empty", true) => "Land rises from the sea.".into(),
            ("wall", true) => "The sea covers some land.".into(),
            ("empty", false) => "An area is cleared.".into(),
            _ => format!("An area is filled with {}.", fill.what),
        }),
        _ => None,
    };
    edits.filter_map(words).collect::<BTreeSet<String>>().into_iter().collect::<Vec<_>>().join(" ")
}

pub fn about(ui: &mut Ui, view: &View) {
    let (frame, world) = (view.frame, &view.frame.world);
    let title = if world.title().is_empty() { &view.document.name } else { world.title() };
    ui.label(RichText::new(title).heading().strong());
    if !world.about().is_empty() {
        ui.label(world.about().trim());
    }
    if layout::is_compact(ui.ctx()) && Control::new("Watch the chart", CHART.help).button(ui) {
        layout::open(ui.ctx(), CHART.name);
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
        if let Edit::Fill(_) = change.edit {
            let due = world.schedule().iter().take_while(|other| other.at == change.at);
            ui.label(fills_in_words(world, due.map(|change| &change.edit)));
        }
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

/// `region` is the one that the user has chosen, or `None` for the whole world.
pub fn consensus(ui: &mut Ui, view: &View, region: &mut Option<usize>) {
    let species = view.frame.world.species();
    if !species.iter().any(|species| species.has_genome()) {
        ui.label("Nobody in this world has a genome. Click a critter to see how it decides.");
    }
    let world = &view.frame.world;
    region.take_if(|region| *region >= world.regions().len());
    if !world.regions().is_empty() {
        ui.horizontal_wrapped(|ui| {
            Control::new("Everywhere", "The consensus of the whole world.").choice(ui, region, None);
            for (number, name) in world.region_names().enumerate() {
                Control::new(name, "The consensus of the critters in this region.").choice(ui, region, Some(number));
            }
        });
    }
    for (number, (one, genome)) in
        species.iter().zip(&view.frame.consensus).enumerate().filter(|(_, (one, _))| one.has_genome())
    {
        let vocabulary = world.vocabulary(number);
        let title = if species.len() > 1 { format!("Consensus of {}", one.name) } else { "Consensus".into() };
        let title = ui.label(RichText::new(title).heading().strong());
        title.tip("Each bit as most of the population has it.");
        let Some(genome) = genome else {
            ui.label("None is alive.");
            continue;
        };
        circles::genome(ui, genome, &vocabulary, None, false, view.palette);
        circles::habits(ui, genome, &vocabulary, view.frame.states_met.get(number));
        circles::copy(ui, genome);
        ui.add_space(10.0);
    }
}
