//! The freezer beside a run: taking critters from it, and painting them into it.

use std::sync::Arc;

use egui::{Context, Id, Rect, Ui};

use super::Session;
use super::freezer_panel::{self, Request};
use super::stage::Tool;
use crate::config::Introduction;
use crate::hex::Cell;
use crate::sim::Edit;
use crate::window::freezer::Frozen;
use crate::window::runner::{Command, Sample};
use crate::window::shell::Shell;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout::Floating;

/// The frozen critters that the brush paints.
#[derive(Clone)]
pub struct FrozenBrush {
    frozen: Arc<Frozen>,
    /// How many have been painted, so that the next stroke goes on with others.
    used: usize,
}

impl FrozenBrush {
    pub fn stroke(&mut self, species: u8, cells: Vec<Cell>) -> Edit {
        let all = &self.frozen.specimens;
        let specimens = all.iter().cycle().skip(self.used % all.len()).take(cells.len().min(all.len())).cloned();
        self.used += cells.len();
        let family = self.frozen.name.clone();
        Edit::Introduce(Arc::new(Introduction { family, species, cells, specimens: specimens.collect() }))
    }
}

impl Session {
    pub(super) fn freezer(&mut self, ctx: &Context, room: Rect, shell: &mut Shell) {
        let stage = &mut self.outlook.stage;
        // The entry may have been renamed or discarded, and Reinitialize may have brought another world.
        let is_usable = |brush: &FrozenBrush| {
            let species = brush.frozen.species_in(&self.frame.world).ok();
            shell.freezer.entries().any(|frozen| std::ptr::eq(frozen, &*brush.frozen) || *frozen == *brush.frozen)
                && species.is_some_and(|species| stage.tool == Tool::PaintFrozen(species as u8))
        };
        stage.frozen = stage.frozen.take().filter(is_usable).filter(|_| shell.freezer.is_open);
        if stage.frozen.is_none() && matches!(stage.tool, Tool::PaintFrozen(_)) {
            stage.tool = Tool::Look;
        }

        let (mut is_open, mut request) = (shell.freezer.is_open, None);
        let brush = stage.frozen.as_ref().map(|brush| &*brush.frozen);
        let size = [super::panels::side_width(ctx.screen_rect().width()) - 22.0, (room.height() - 40.0).min(380.0)];
        Floating { title: "Freezer", id: Id::new("freezer"), is_open: &mut is_open }.show(
            ctx,
            |window| window.default_pos([4.0, room.top() + 4.0]).default_size(size),
            |ui| request = freezer_panel::show(ui, shell, &self.frame.world, brush),
        );
        shell.freezer.is_open = is_open;
        match request {
            Some(Request::Freeze(species)) => self.freeze(Sample::Population(species)),
            Some(Request::Contest) => self.set_up_contest(ctx),
            Some(Request::Paint(frozen)) if brush == Some(&*frozen) => stage.tool = Tool::Look,
            Some(Request::Paint(frozen)) => {
                if let Some(species) = shell.notices.check(frozen.species_in(&self.frame.world)) {
                    (stage.tool, stage.frozen) =
                        (Tool::PaintFrozen(species as u8), Some(FrozenBrush { frozen, used: 0 }));
                }
            }
            None => {}
        }
    }

    pub(super) fn freeze_button(&mut self, ui: &mut Ui, id: u64, is_alive: bool) {
        let help = "Keep this critter in the freezer, to paint into any world or to enter in a contest.";
        if Control::new("Freeze", help).button_if(ui, is_alive) {
            self.freeze(Sample::Critter(id));
        }
    }

    fn freeze(&mut self, sample: Sample) {
        self.runner.send(Command::Freeze { sample, world_name: self.document.name.clone() });
    }
}
