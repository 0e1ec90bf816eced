//! The freezer beside a run: taking critters from it, and painting them into it.

use egui::{Context, Id, Rect, Ui};

use super::brush::{Brush, FrozenBrush, Tool};
use super::placement::side_width;
use super::view::{Request, View};
use crate::config::World;
use crate::window::export::Export;
use crate::window::freezer::{FreezerEntry, MOST_FROZEN};
use crate::window::runner::{Command, FreezeTarget};
use crate::window::undo::UndoReason;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;
use crate::window::widgets::layout::Floating;

const NAME: Control = Control::new("Name", "Type over it to rename it. Painted critters found a family of this name.");
const IMPORT: Control = Control::new("Import…", "Add a file of genomes, such as one that a classmate has exported.");
const EXPORT: Control = Control::new("Export…", "Save them as a file of genomes, for a world or `hexarium compete`.");
const CONTEST: Control = Control::new("Start a contest…", "See which of them leave more descendants.");
const DISCARD: Control = Control::new("Discard", "Take it out of the freezer. Undo brings it back.");
const PAINT_HELP: &str = "Tick it, then click or drag in the world. Reinitialize does not bring these critters back.";

pub fn show(ctx: &Context, room: Rect, view: &mut View, brush: &mut Brush) {
    let (world, freezer) = (&view.frame.world, &view.shell.freezer);
    // The entry may have been renamed or discarded, and Reinitialize may have brought another world.
    let is_usable = |held: &FrozenBrush| {
        let mut hosts = held.frozen.hosts_in(world).into_iter().flatten();
        freezer.entries().any(|frozen| std::ptr::eq(frozen, &*held.frozen) || *frozen == *held.frozen)
            && hosts.any(|species| brush.tool == Tool::PaintFrozen(species as u8))
    };
    brush.frozen = brush.frozen.take().filter(is_usable).filter(|_| freezer.is_open);
    if brush.frozen.is_none() && matches!(brush.tool, Tool::PaintFrozen(_)) {
        brush.tool = Tool::Look;
    }

    let mut is_open = freezer.is_open;
    let size = [side_width(ctx.screen_rect().width()) - 22.0, (room.height() - 40.0).min(380.0)];
    Floating { title: "Freezer", id: Id::new("freezer"), is_open: &mut is_open }.show(
        ctx,
        |window| window.default_pos([4.0, room.top() + 4.0]).default_size(size),
        |ui| panel(ui, view, brush),
    );
    view.shell.freezer.is_open = is_open;
}

fn panel(ui: &mut Ui, view: &mut View, brush: &mut Brush) {
    let entries = view.shell.freezer.entries.clone();
    ui.horizontal_wrapped(|ui| {
        if let Some(species) = freeze_buttons(ui, &view.frame.world) {
            freeze(view, FreezeTarget::Population(species));
        }
        if IMPORT.button(ui) {
            view.shell.chooser.ask_for_genomes();
        }
        if CONTEST.button_if(ui, !entries.is_empty()) {
            view.send(Request::SetUpContest);
        }
    });
    for entry in entries.iter().rev() {
        ui.separator();
        row(ui, view, brush, entry);
    }
    if entries.is_empty() {
        ui.weak(
            "The freezer is empty. Freeze the population, or one critter from its own window. \
             They stay here when you close Hexarium, to be painted into any world or entered in a contest.",
        );
    } else if let Some(caveat) = view.shell.freezer.caveat() {
        ui.separator();
        ui.weak(caveat);
    }
}

/// A button for each species with genomes. Gives the species whose button was pressed.
fn freeze_buttons(ui: &mut Ui, world: &World) -> Option<usize> {
    let help = format!("Keep all that the living pass on, or that an even sample of {MOST_FROZEN} does.");
    let species: Vec<_> = world.species().iter().enumerate().filter(|(_, species)| species.has_genome()).collect();
    if species.len() < 2 {
        let pressed = Control::new("Freeze the population", &help).button_if(ui, !species.is_empty());
        return pressed.then(|| species[0].0);
    }
    let pressed =
        species.iter().filter(|(_, one)| Control::new(&format!("Freeze each {}", one.name), &help).button(ui));
    pressed.map(|&(number, _)| number).reduce(|first, _| first)
}

fn row(ui: &mut Ui, view: &mut View, brush: &mut Brush, FreezerEntry { key, frozen, is_stored }: &FreezerEntry) {
    let (world, shell) = (&view.frame.world, &mut *view.shell);
    if let Some(name) = field::text(ui, Id::new(key), NAME, frozen.name.clone(), Some(f32::INFINITY)) {
        shell.notices.check(shell.freezer.rename(key, &name));
    }
    ui.weak(frozen.describe());
    let (hosts, is_held) = (frozen.hosts_in(world), brush.frozen.as_ref().is_some_and(|held| held.frozen == *frozen));
    let losses = match brush.tool {
        Tool::PaintFrozen(species) if is_held => world.losses(species.into(), &frozen.specimens),
        _ => None,
    };
    let warnings = [
        hosts.as_ref().err().map(ToString::to_string),
        losses.map(|losses| format!("Painted here, they lose {losses}.")),
        (!is_stored).then(|| "It could not be stored: export it.".into()),
    ];
    for warning in warnings.into_iter().flatten() {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for species in hosts.unwrap_or_default() {
            let is_plain = world.species().iter().filter(|species| species.has_genome()).count() == 1;
            let name = if is_plain { "Paint".into() } else { format!("Paint as {}", world.species()[species].name) };
            let tool = Tool::PaintFrozen(species as u8);
            let mut is_on = is_held && brush.tool == tool;
            if Control::new(&name, PAINT_HELP).switch(ui, &mut is_on) {
                brush.tool = if is_on { tool } else { Tool::Look };
                brush.frozen = is_on.then(|| FrozenBrush::new(frozen.clone()));
            }
        }
        if EXPORT.button(ui) {
            shell.freezer.exporting = Some(frozen.clone());
            shell.chooser.ask_to_write(Export::Genomes, &frozen.name.replace(['/', '\\', ':', ','], ""));
        }
        if DISCARD.button(ui) {
            shell.discard(key, UndoReason::Action);
        }
    });
}

pub fn freeze_button(ui: &mut Ui, view: &mut View, id: u64, is_alive: bool) {
    let help = "Keep this critter in the freezer, to paint into any world or to enter in a contest.";
    if Control::new("Freeze", help).button_if(ui, is_alive) {
        freeze(view, FreezeTarget::Critter(id));
    }
}

fn freeze(view: &mut View, target: FreezeTarget) {
    view.send(Command::Freeze { target, world_name: view.document.name.clone() });
}
