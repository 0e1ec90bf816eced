//! Inner windows, which on a compact screen are tabs.

use egui::containers::AreaState;
use egui::{Context, Id, Pos2, ScrollArea, Ui, Vec2, Window};

use super::tabs::{open, tab};
use crate::window::platform::input;
use crate::window::widgets::compact::is_compact;
use crate::window::widgets::controls::Control;

/// A window that the user opens and closes. Its content scrolls.
pub struct Floating<'a> {
    pub title: &'a str,
    pub id: Id,
    /// Closing it makes this false.
    pub is_open: &'a mut bool,
}

/// A window's pivot, and the size of its content.
type Place = (Pos2, Vec2);

/// egui pushes a window into a screen that has shrunk, and leaves it there. This takes it back.
#[derive(Clone, Copy, Default)]
struct Placement {
    screen: Vec2,
    latest: Option<Place>,
    /// Where it was before the screen changed, until the user moves it.
    home: Option<Place>,
    /// The last frame in which it was open.
    frame: Option<u64>,
}

impl Floating<'_> {
    /// `place` gives egui's window its first position and size.
    pub fn show(self, ctx: &Context, place: impl FnOnce(Window) -> Window, content: impl FnOnce(&mut Ui)) {
        if !*self.is_open {
            return;
        }
        let key = self.id.with("placement");
        let mut placement: Placement = ctx.data(|data| data.get_temp(key)).unwrap_or_default();
        let (screen, frame) = (ctx.screen_rect().size(), ctx.cumulative_pass_nr());
        if std::mem::replace(&mut placement.screen, screen) != screen {
            placement.home = placement.home.or(placement.latest);
        }
        let is_new = placement.frame.replace(frame).is_none_or(|last| last + 1 < frame);
        if is_compact(ctx) {
            self.show_as_tab(ctx, is_new, content);
        } else {
            self.show_as_window(ctx, &mut placement, place, content);
        }
        ctx.data_mut(|data| data.insert_temp(key, placement));
    }

    fn show_as_tab(self, ctx: &Context, is_new: bool, content: impl FnOnce(&mut Ui)) {
        if is_new {
            open(ctx, self.title);
        }
        tab(ctx, Control::new(self.title, "Show or hide it."), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.horizontal(|ui| {
                    *self.is_open = !Control::new("Close", "Close this panel, and remove its tab.").button(ui);
                    ui.strong(self.title);
                });
                content(ui);
            });
        });
    }

    fn show_as_window(
        self,
        ctx: &Context,
        placement: &mut Placement,
        place: impl FnOnce(Window) -> Window,
        content: impl FnOnce(&mut Ui),
    ) {
        let is_handled = ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let mut window = place(Window::new(self.title)).id(self.id).open(self.is_open);
        if let Some((pivot, size)) = placement.home.filter(|_| !is_handled) {
            window = window.current_pos(pivot).min_size(size.min(ctx.screen_rect().size() - egui::vec2(20.0, 60.0)));
        }
        let shown = window.show(ctx, |ui| {
            let inside = ui.max_rect();
            ScrollArea::vertical().auto_shrink(false).show(ui, content);
            inside
        });
        let Some(shown) = shown else { return };
        let (outside, inside) = (shown.response.rect, shown.inner);
        input::claim_swipes(&shown.response, inside.map_or(outside, |inside| outside.with_max_y(inside.top())));
        let size = inside.map(|inside| inside.size()).or(placement.latest.map(|(_, size)| size));
        let now = AreaState::load(ctx, self.id).and_then(|area| area.pivot_pos).zip(size);
        if std::mem::replace(&mut placement.latest, now) != now {
            placement.home = placement.home.filter(|_| !is_handled);
            ctx.request_repaint();
        }
    }
}
