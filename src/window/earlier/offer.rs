//! After a reload, a discarded tab or a crash: the offer to go on.

use egui::{Align2, Area, Context, Frame, Key, Order, Rect, RichText, Ui, vec2};

use super::listed_run::ListedRun;
use crate::window::platform::host::Storage;
use crate::window::platform::worker::now;
use crate::window::widgets::controls::Control;

/// The key of the time at which the user last answered the offer, or closed the window.
const SETTLED: &str = "settled";
const MOST_OFFERED: usize = 3;

/// The keys of the runs to offer: the one that was in the window last, and the longest that are not saved.
pub fn unfinished(storage: &Storage, earlier: &[ListedRun]) -> Vec<String> {
    let settled = storage.get(SETTLED).and_then(|time| time.parse().ok()).unwrap_or(0.0);
    let mut others: Vec<&ListedRun> = earlier.iter().filter(|entry| entry.heading.time > settled).collect();
    let last = others.pop();
    others.retain(|entry| entry.heading.unsaved);
    others.sort_by_key(|entry| entry.heading.length);
    let is_worth_offering = |last: &&ListedRun| last.heading.unsaved || last.heading.length > 0 || !others.is_empty();
    let offered = last.filter(is_worth_offering).into_iter().chain(others.iter().rev().copied());
    offered.take(MOST_OFFERED).map(|entry| entry.key.clone()).collect()
}

/// No run that is kept by now will be offered again. If this fails, the offer is only made once too often.
pub fn settle(storage: &Storage) {
    storage.set(SETTLED, &now().to_string()).ok();
}

pub enum OfferChoice {
    /// With the key of the run.
    GoOn(String),
    NotNow,
}

/// Shows the offer at the bottom of `room`.
pub fn show(ctx: &Context, room: Rect, offered: &[&ListedRun]) -> Option<OfferChoice> {
    let card = |ui: &mut Ui| {
        let mut answer = None;
        ui.set_width((room.width() - 40.0).clamp(200.0, 380.0));
        ui.label(RichText::new("Go on where you left off?").heading());
        for entry in offered {
            if Control::new(&entry.name(), "Go on with this run.").button(ui) {
                answer = Some(OfferChoice::GoOn(entry.key.clone()));
            }
        }
        ui.weak("All your runs are under File > Earlier runs.");
        let declined = Control::new("Not now", "Stay with this world.").key(Key::Escape).button(ui);
        answer.or(declined.then_some(OfferChoice::NotNow))
    };
    let area = Area::new("offer to go on".into()).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM);
    let area = area.fixed_pos(room.center_bottom() - vec2(0.0, 44.0));
    area.show(ctx, |ui| Frame::popup(ui.style()).inner_margin(10).show(ui, card).inner).inner
}
