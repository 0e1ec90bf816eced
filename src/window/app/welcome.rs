//! The first screen's three ways on. They take no room from the world, and stay until one is taken or they are closed.

use egui::{Align2, Area, Context, Frame, Order, Ui, vec2};

use super::menus::MenuRequest;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

/// The world on which they are shown, if the window opens with it.
pub const FIRST_WORLD: &str = "nursery";

const ORIGINAL_HELP: &str = "Find out why random genomes starve in a nasty world, and what lets them evolve.";
const WILDS: Control = Control::new("The wilds", "Watch grazers, hunters and new species arise from one ancestor.");
const LESSONS: Control = Control::new("The lessons", "Predict, try, measure and conclude, in a short lesson.");
const CLOSE: Control = Control::new("Close", "All worlds and lessons are also under Worlds.");

/// From this width on, in points, they stand in the row of menus.
const ROOMY_WIDTH: f32 = 1100.0;

/// On a small screen they lie over the foot of a panel, and so go at the first click elsewhere.
pub fn show(ctx: &Context, is_open: &mut bool) -> Option<MenuRequest> {
    let (area, is_roomy) = (Area::new("welcome".into()).order(Order::Middle), ctx.screen_rect().width() >= ROOMY_WIDTH);
    if is_roomy && !layout::is_compact(ctx) {
        let beside_menus = area.anchor(Align2::CENTER_TOP, vec2(-40.0, 2.0));
        return beside_menus.show(ctx, |ui| buttons(ui, "The original experiment", is_open)).inner;
    }
    let above_tabs = area.anchor(Align2::LEFT_BOTTOM, vec2(4.0, if layout::is_compact(ctx) { -52.0 } else { -4.0 }));
    let shown = above_tabs.show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(4).show(ui, |ui| buttons(ui, "The original", is_open)).inner
    });
    *is_open &= !shown.response.clicked_elsewhere();
    shown.inner
}

fn buttons(ui: &mut Ui, original: &str, is_open: &mut bool) -> Option<MenuRequest> {
    let ways = [
        (Control::new(original, ORIGINAL_HELP), MenuRequest::BuiltIn("evol1")),
        (WILDS, MenuRequest::BuiltIn("wilds")),
        (LESSONS, MenuRequest::Lessons),
    ];
    let row = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 6.0);
        let taken = ways.into_iter().filter(|(control, _)| control.button(ui)).reduce(|first, _| first);
        *is_open = !CLOSE.sign(ui, "×");
        taken.map(|(_, request)| request)
    };
    ui.horizontal(row).inner
}
