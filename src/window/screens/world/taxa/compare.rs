//! The living species side by side, by their looks and their genomes. It tells nothing of who arose from whom.

use egui::{Grid, ScrollArea, Sense, TextWrapMode, Ui, Vec2};

use crate::config::evolved_value;
use crate::measure::taxa::{Chronicle, Likeness, Taxon};
use crate::picture::taxa::portrait;
use crate::window::screens::world::view::View;
use crate::window::widgets::paint;

const PORTRAIT: f32 = 30.0;
/// While a replay is further behind than this, the page stays empty, or it would show the species as they arise.
const MOST_TICKS_BEHIND: u64 = 100;

/// Gives the id of the taxon whose row the pointer is on.
pub fn show(ui: &mut Ui, view: &View, chronicle: &Chronicle) -> Option<u32> {
    if chronicle.tick + MOST_TICKS_BEHIND < view.frame.latest {
        return None;
    }
    let mut living: Vec<&Taxon> = chronicle.living().filter(|taxon| !taxon.genomes.is_empty()).collect();
    living.sort_by_key(|&taxon| (taxon.species_number, &taxon.range, &taxon.name));
    let of_species = living.chunk_by(|one, next| one.species_number == next.species_number);
    let comparable: Vec<_> = of_species.filter(|taxa| taxa.len() > 1).collect();
    if comparable.is_empty() {
        ui.label("No two related species are alive, so there is nothing to compare.");
    }
    comparable.into_iter().fold(None, |lit, taxa| table(ui, view, taxa).or(lit))
}

fn table(ui: &mut Ui, view: &View, taxa: &[&Taxon]) -> Option<u32> {
    let mut lit = None;
    let row = |ui: &mut Ui, number: usize, taxon: &Taxon| {
        let label = ui.horizontal(|ui| heading(ui, view, number, taxon)).response;
        for other in taxa {
            let share = Likeness::Genomes.difference(taxon, other, &view.frame.world).filter(|_| other.id != taxon.id);
            ui.label(share.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share)));
        }
        ui.end_row();
        ui.rect_contains_pointer(label.rect).then_some(taxon.id)
    };
    ScrollArea::horizontal().id_salt(taxa[0].species_number).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing) = (18.0, Vec2::new(6.0, 2.0));
        Grid::new(taxa[0].species_number).striped(true).min_col_width(28.0).show(ui, |ui| {
            ui.label("Bits that differ from:");
            (1..=taxa.len()).for_each(|number| _ = ui.strong(number.to_string()));
            ui.end_row();
            lit = (1..).zip(taxa).fold(None, |lit, (number, taxon)| row(ui, number, taxon).or(lit));
        });
    });
    lit
}

/// Its number and portrait, and beside them its name, its range and its mean values.
fn heading(ui: &mut Ui, view: &View, number: usize, taxon: &Taxon) {
    ui.spacing_mut().item_spacing = Vec2::new(4.0, 0.0);
    ui.strong(number.to_string());
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
    paint::drawing(ui.painter(), &portrait::picture(taxon, &view.frame.world, PORTRAIT, view.palette), rect);
    ui.vertical(|ui| {
        ui.label(&taxon.name);
        let values = taxon.values.iter().map(|(key, &value)| format!("{key} {}", evolved_value(value)));
        let facts: Vec<_> = taxon.range.iter().cloned().chain(values).collect();
        facts.chunks(2).for_each(|line| _ = ui.small(line.join(", ")));
    });
}
