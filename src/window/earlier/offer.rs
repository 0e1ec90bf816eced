//! After a reload, a discarded tab or a crash: the offer to go on.

use egui::{Align2, Area, Context, Frame, Key, Order, Rect, RichText, Ui, vec2};

use super::{EarlierRuns, Kept};
use crate::window::platform::host::Storage;
use crate::window::platform::worker::now;
use crate::window::widgets::controls::Control;

/// The key of the time at which the user last answered the offer, or closed the window.
const SETTLED: &str = "settled";
const MOST_OFFERED: usize = 3;

/// The keys of the runs to offer: the one that was in the window last, and the longest that are not saved.
pub(super) fn unfinished(storage: &Storage, earlier: &[Kept]) -> Vec<String> {
    let settled = storage.get(SETTLED).and_then(|time| time.parse().ok()).unwrap_or(0.0);
    let mut others: Vec<&Kept> = earlier.iter().filter(|kept| kept.heading.time > settled).collect();
    let last = others.pop();
    others.retain(|kept| kept.heading.unsaved);
    others.sort_by_key(|kept| kept.heading.length);
    let is_worth_offering = |last: &&Kept| last.heading.unsaved || last.heading.length > 0 || !others.is_empty();
    let offered = last.filter(is_worth_offering).into_iter().chain(others.iter().rev().copied());
    offered.take(MOST_OFFERED).map(|kept| kept.key.clone()).collect()
}

impl EarlierRuns {
    /// Shows the offer while it stands, within `room`. Gives the place of the run that is picked.
    pub fn offer(&mut self, ctx: &Context, room: Option<Rect>) -> Option<usize> {
        let place = |key: &String| self.earlier.iter().position(|kept| kept.key == *key);
        let places: Vec<usize> = self.offered.iter().filter_map(place).collect();
        if places.is_empty() {
            return None;
        }
        let room = room.unwrap_or(ctx.screen_rect());
        let (mut picked, mut declined) = (None, false);
        let card = |ui: &mut Ui| {
            ui.set_width((room.width() - 40.0).clamp(200.0, 380.0));
            ui.label(RichText::new("Go on where you left off?").heading());
            for place in places {
                if Control::new(&self.earlier[place].name(), "Go on with this run.").button(ui) {
                    picked = Some(place);
                }
            }
            ui.weak("All your runs are under File > Earlier runs.");
            declined = Control::new("Not now", "Stay with this world.").key(Key::Escape).button(ui);
        };
        let area = Area::new("offer to go on".into()).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(room.center_bottom() - vec2(0.0, 44.0))
            .show(ctx, |ui| Frame::popup(ui.style()).inner_margin(10).show(ui, card));
        if declined || picked.is_some() {
            self.withdraw_offer();
            // The run in the window has to be offered next time, even if it stays paused.
            self.present.version = None;
        }
        picked
    }

    pub(super) fn withdraw_offer(&mut self) {
        self.offered.clear();
        // If this fails, the offer is only made once too often.
        self.storage.set(SETTLED, &now().to_string()).ok();
    }
}
