//! The first screen's three ways on: a bar under the menus, until one is taken or the bar is closed.

use egui::{Context, TopBottomPanel, Ui};

use super::menus::MenuRequest;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

/// The world on which the bar is shown, if the window opens with it.
pub const FIRST_WORLD: &str = "nursery";

const ORIGINAL_HELP: &str = "Find out why random genomes starve in a nasty world, and what lets them evolve.";
const WILDS: Control = Control::new("The wilds", "Watch grazers, hunters and new species arise from one ancestor.");
const LESSONS: Control = Control::new("The lessons", "Predict, try, measure and conclude, in a short lesson.");
const CLOSE: Control = Control::new("Close this bar", "All worlds and lessons are also under Worlds.");

pub fn show(ctx: &Context, is_open: &mut bool) -> Option<MenuRequest> {
    let is_narrow = ctx.screen_rect().width() < 480.0;
    let bar = |ui: &mut Ui| {
        if layout::is_compact(ctx) {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
        } else {
            ui.weak("Where next?");
        }
        let original = Control::new(if is_narrow { "The original" } else { "The original experiment" }, ORIGINAL_HELP);
        let ways = [
            (original, MenuRequest::BuiltIn("evol1")),
            (WILDS, MenuRequest::BuiltIn("wilds")),
            (LESSONS, MenuRequest::Lessons),
        ];
        let taken = ways.into_iter().filter(|(control, _)| control.button(ui)).reduce(|first, _| first);
        *is_open = !CLOSE.sign(ui, "×");
        taken.map(|(_, request)| request)
    };
    TopBottomPanel::top("welcome").show(ctx, |ui| ui.horizontal(bar).inner).inner
}
