//! The freezer's list, and what can be done with each entry.

use std::sync::Arc;

use egui::{Id, Ui};

use crate::config::World;
use crate::window::export::Export;
use crate::window::freezer::{Frozen, MOST_FROZEN};
use crate::window::shell::Shell;
use crate::window::undo::Cause;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;

const NAME: Control = Control::new("Name", "Type over it to rename it. Painted critters found a family of this name.");
const IMPORT: Control = Control::new("Import…", "Add a file of genomes, such as one that a classmate has exported.");
const EXPORT: Control = Control::new("Export…", "Save its genomes as a file, for a world file or `hexarium compete`.");
const CONTEST: Control = Control::new("Start a contest…", "See which of them leave more descendants.");
const DISCARD: Control = Control::new("Discard", "Take it out of the freezer.");
const PAINT_HELP: &str = "Tick it, then click or drag in the world. Reinitialize does not bring these critters back.";

/// What the freezer asks of the run in the window.
pub enum Request {
    /// The living of this species.
    Freeze(usize),
    /// To take up or put down the brush that paints these critters.
    Paint(Arc<Frozen>),
    /// To set up a contest in the laboratory.
    Contest,
}

/// `brush` is the entry that is being painted with, if any.
pub fn show(ui: &mut Ui, shell: &mut Shell, world: &World, brush: Option<&Frozen>) -> Option<Request> {
    let mut request = None;
    ui.horizontal_wrapped(|ui| {
        request = freeze_buttons(ui, world).map(Request::Freeze);
        if IMPORT.button(ui) {
            shell.chooser.ask_for_genomes();
        }
        if CONTEST.button_if(ui, !shell.freezer.entries.is_empty()) {
            request = Some(Request::Contest);
        }
    });
    if shell.freezer.entries.is_empty() {
        ui.weak(
            "The freezer is empty. Freeze the population, or one critter from its own window. \
                 They stay here when you close Hexarium, to be painted into any world or entered in a contest.",
        );
    }
    for place in (0..shell.freezer.entries.len()).rev() {
        ui.separator();
        request = entry(ui, shell, place, world, brush).or(request);
    }
    if let Some(caveat) = shell.freezer.caveat().filter(|_| !shell.freezer.entries.is_empty()) {
        ui.separator();
        ui.weak(caveat);
    }
    request
}

/// A button for each species with genomes. Gives the species whose button was pressed.
fn freeze_buttons(ui: &mut Ui, world: &World) -> Option<usize> {
    let help = format!("Keep the genomes and evolved values of the living, or of an even sample of {MOST_FROZEN}.");
    let species: Vec<_> = world.species().iter().enumerate().filter(|(_, species)| species.has_genome()).collect();
    if species.len() < 2 {
        let pressed = Control::new("Freeze the population", &help).button_if(ui, !species.is_empty());
        return pressed.then(|| species[0].0);
    }
    let pressed =
        species.iter().filter(|(_, one)| Control::new(&format!("Freeze each {}", one.name), &help).button(ui));
    pressed.map(|&(number, _)| number).reduce(|first, _| first)
}

fn entry(ui: &mut Ui, shell: &mut Shell, place: usize, world: &World, brush: Option<&Frozen>) -> Option<Request> {
    let entry = &shell.freezer.entries[place];
    let (frozen, is_stored) = (entry.frozen.clone(), entry.is_stored);
    let fault = frozen.species_in(world).err().map(|fault| fault.to_string());
    let typed = field::text(ui, Id::new(&entry.key), NAME, frozen.name.clone(), Some(f32::INFINITY));
    ui.weak(frozen.describe());
    for warning in fault.iter().map(String::as_str).chain((!is_stored).then_some("It could not be stored: export it."))
    {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    let (mut paints, mut discards) = (false, false);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        paints = Control::new("Paint", PAINT_HELP).switch_if(ui, fault.is_none(), &mut (brush == Some(&*frozen)));
        if EXPORT.button(ui) {
            shell.freezer.exporting = Some(frozen.clone());
            shell.chooser.ask_to_write(Export::Genomes, &frozen.name.replace(['/', '\\', ':', ','], ""));
        }
        discards = DISCARD.button(ui);
    });
    if let Some(name) = typed {
        shell.notices.check(shell.freezer.rename(place, &name));
    }
    if discards {
        shell.discard(&shell.freezer.entries[place].key.clone(), Cause::Action);
    }
    paints.then_some(Request::Paint(frozen))
}
