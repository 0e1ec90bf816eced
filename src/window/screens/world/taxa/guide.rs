//! The field guide: a card for each species, on which it can be renamed.

use egui::{Id, Sense, Ui, Vec2};

use crate::measure::taxa::{Chronicle, Taxon};
use crate::picture::taxa::portrait;
use crate::window::runner::Command;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, section};
use crate::window::widgets::{field, paint};

const PORTRAIT: f32 = 56.0;

/// Gives the id of the taxon whose card the pointer is on.
pub fn show(ui: &mut Ui, view: &mut View, chronicle: &Chronicle) -> Option<u32> {
    let (living, dead): (Vec<_>, Vec<_>) = chronicle.taxa.iter().partition(|taxon| taxon.died_at.is_none());
    let mut lit = None;
    for (heading, taxa) in [("Alive", living), ("Extinct, as they were at their peak", dead)] {
        if !taxa.is_empty() {
            section(ui, heading);
        }
        for taxon in taxa {
            let rect = ui.horizontal_top(|ui| card(ui, view, chronicle, taxon)).response.rect;
            lit = lit.or(ui.rect_contains_pointer(rect).then_some(taxon.id));
            ui.add_space(6.0);
        }
    }
    lit
}

fn card(ui: &mut Ui, view: &mut View, chronicle: &Chronicle, taxon: &Taxon) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
    paint::drawing(ui.painter(), &portrait::picture(taxon, &view.frame.world, PORTRAIT, view.palette), rect);
    ui.vertical(|ui| {
        let label = format!("Name of species {}", taxon.id);
        let control = Control::new(&label, "Type to rename it. Saves and links keep the name.");
        if let Some(name) = field::text(ui, Id::new(&label), control, taxon.name.clone(), Some(180.0)) {
            match chronicle.renaming(taxon.id, &name) {
                Ok(edit) => {
                    // An edit in the past would cut off the future.
                    if view.frame.tick < view.frame.latest {
                        view.send_paused(Command::Seek(view.frame.latest));
                    }
                    view.send(edit);
                }
                Err(error) => view.shell.notices.warn(error.to_string()),
            }
        }
        ui.label(format!("It {} {}.", if taxon.died_at.is_none() { "is" } else { "was" }, taxon.description));
        chronicle.facts(taxon).into_iter().for_each(|fact| _ = ui.small(fact));
    });
}
