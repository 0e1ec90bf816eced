//! The freezer beside a run: taking critters from it, and painting them into it.

use egui::{Context, Id, Rect, Ui};

use super::brush::{Brush, FrozenBrush, Tool};
use super::freezer_panel;
use super::placement::side_width;
use super::view::{Request, View};
use crate::window::runner::{Command, Sample};
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout::Floating;

pub fn show(ctx: &Context, room: Rect, view: &mut View, brush: &mut Brush) {
    let (world, shell) = (&view.frame.world, &mut *view.shell);
    // The entry may have been renamed or discarded, and Reinitialize may have brought another world.
    let is_usable = |held: &FrozenBrush| {
        let species = held.frozen.species_in(world).ok();
        shell.freezer.entries().any(|frozen| std::ptr::eq(frozen, &*held.frozen) || *frozen == *held.frozen)
            && species.is_some_and(|species| brush.tool == Tool::PaintFrozen(species as u8))
    };
    brush.frozen = brush.frozen.take().filter(is_usable).filter(|_| shell.freezer.is_open);
    if brush.frozen.is_none() && matches!(brush.tool, Tool::PaintFrozen(_)) {
        brush.tool = Tool::Look;
    }

    let (mut is_open, mut request) = (shell.freezer.is_open, None);
    let held = brush.frozen.as_ref().map(|held| &*held.frozen);
    let size = [side_width(ctx.screen_rect().width()) - 22.0, (room.height() - 40.0).min(380.0)];
    Floating { title: "Freezer", id: Id::new("freezer"), is_open: &mut is_open }.show(
        ctx,
        |window| window.default_pos([4.0, room.top() + 4.0]).default_size(size),
        |ui| request = freezer_panel::show(ui, shell, world, held),
    );
    shell.freezer.is_open = is_open;
    match request {
        Some(freezer_panel::Request::Freeze(species)) => freeze(view, Sample::Population(species)),
        Some(freezer_panel::Request::Contest) => view.send(Request::SetUpContest),
        Some(freezer_panel::Request::Paint(frozen)) if held == Some(&*frozen) => brush.tool = Tool::Look,
        Some(freezer_panel::Request::Paint(frozen)) => {
            if let Some(species) = shell.notices.check(frozen.species_in(world)) {
                (brush.tool, brush.frozen) = (Tool::PaintFrozen(species as u8), Some(FrozenBrush::new(frozen)));
            }
        }
        None => {}
    }
}

pub fn freeze_button(ui: &mut Ui, view: &mut View, id: u64, is_alive: bool) {
    let help = "Keep this critter in the freezer, to paint into any world or to enter in a contest.";
    if Control::new("Freeze", help).button_if(ui, is_alive) {
        freeze(view, Sample::Critter(id));
    }
}

fn freeze(view: &mut View, sample: Sample) {
    view.send(Command::Freeze { sample, world_name: view.document.name.clone() });
}
