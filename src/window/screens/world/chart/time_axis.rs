//! What the charts over time share: their span, the mark of the moment that is shown, and rewinding along them.

use std::ops::RangeInclusive;

use egui::{CursorIcon, Response, RichText, Stroke, Ui, pos2};

use crate::measure::changes::numbered_changes;
use crate::picture::graphics::palette::Palette;
use crate::window::runner::{BUDGET_MIB, Frame};
use crate::window::widgets::controls::{Tip, grouped};
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::Pen;

/// The tick at the right edge.
pub fn end(frame: &Frame) -> f64 {
    let futures = frame.old_futures.iter().filter_map(|future| future.last());
    futures.fold(frame.latest.max(100), |end, point| end.max(point.tick)) as f64 * 1.005
}

/// Says how to rewind, or why that cannot be done.
pub fn hint(ui: &mut Ui, frame: &Frame) {
    let hint = match &frame.hindrance {
        Some(why) => why.split(':').next().unwrap_or_default(),
        None if frame.tick < frame.latest => "Change anything now to begin another future.",
        None => "Drag along the chart to rewind.",
    };
    let budget = || format!("Any tick is replayed exactly, from snapshots that take at most {BUDGET_MIB} MiB.");
    ui.label(RichText::new(hint).small().weak()).tip(frame.hindrance.clone().unwrap_or_else(budget));
}

/// Dims the future, and returns the tick to rewind to if the user has clicked or dragged.
/// `figures` fills the tooltip for a tick.
pub fn rewind(
    pen: &Pen,
    response: Response,
    frame: &Frame,
    palette: &Palette,
    figures: impl FnOnce(&mut Ui, u64),
) -> Option<u64> {
    if frame.tick < frame.latest {
        let (x, plot) = (pen.at(frame.tick as f64, 0.0).x, *pen.transform.frame());
        pen.painter.rect_filled(plot.with_min_x(x), 0.0, colour(palette.paper).gamma_multiply(0.5));
        pen.painter.vline(x, plot.y_range(), Stroke::new(2.0, colour(palette.accent)));
    }
    let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let tick_at = |x: f32| (pen.transform.value_from_position(pos2(x, 0.0)).x.round() as u64).min(frame.latest);
    if response.clicked() || response.drag_started() || response.dragged() && response.drag_delta().x != 0.0 {
        return Some(tick_at(pointer.x));
    }
    if !response.dragged() {
        response.tip_ui(|ui| {
            ui.strong(format!("Tick {}", grouped(tick_at(pointer.x))));
            figures(ui, tick_at(pointer.x));
            changes_within(ui, frame, tick_at(pointer.x - 5.0)..=tick_at(pointer.x + 5.0));
        });
    }
    None
}

fn changes_within(ui: &mut Ui, frame: &Frame, ticks: RangeInclusive<u64>) {
    let changes = numbered_changes(frame.history.stages()).filter(|(_, stage)| ticks.contains(&stage.from));
    for (number, stage) in changes.take(8) {
        ui.label(format!("{number}. At tick {}: {}", grouped(stage.from), stage.changes.join(", ")));
    }
}
