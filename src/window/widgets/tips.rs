//! Tooltips. One shows while the pointer or a finger rests on something, or after a tap on what is not a control.
//!
//! egui's own wait for the pointer to have a speed, which at few frames a second it never has.

use egui::{Align2, Context, Id, LayerId, Order, Pos2, Rect, Response, Ui, vec2};

use crate::window::platform::input;

/// Seconds for which the pointer rests before a tooltip shows.
const TIP_DELAY: f64 = 0.35;
/// The points that the pointer may move before the tooltip of a tap goes.
const TAP_SLACK: f32 = 4.0;

#[derive(Clone, Copy, Default)]
struct TipState {
    /// Where the last tap or click was, if it pressed no control and nothing has happened since.
    tapped: Option<Pos2>,
    /// Whether something that has a tooltip is under the pointer in this frame.
    is_claimed: bool,
    footnote: Option<&'static str>,
}

fn with_state<T>(ctx: &Context, work: impl FnOnce(&mut TipState) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::new("tips"))))
}

/// Call it before all panels.
pub fn begin_frame(ctx: &Context) {
    let (pointer, is_click, has_acted) = ctx.input(|input| {
        let has_acted = input.pointer.any_down() || input.smooth_scroll_delta.y != 0.0 || !input.keys_down.is_empty();
        (input.pointer.latest_pos(), input.pointer.primary_clicked(), has_acted)
    });
    let tap = pointer.filter(|&place| is_click && !is_on_control(ctx, layer_at(ctx, place), place));
    let stays = |place: &Pos2| !has_acted && pointer.is_none_or(|pointer| pointer.distance(*place) <= TAP_SLACK);
    with_state(ctx, |state| (state.tapped, state.is_claimed) = (tap.or(state.tapped.filter(stays)), false));
}

pub(super) fn tapped(ctx: &Context) -> Option<Pos2> {
    with_state(ctx, |state| state.tapped)
}

pub(super) fn is_claimed(ctx: &Context) -> bool {
    with_state(ctx, |state| state.is_claimed)
}

/// A sentence to add to the tooltip of whatever is under the pointer.
pub(super) fn set_footnote(ctx: &Context, footnote: Option<&'static str>) {
    if with_state(ctx, |state| std::mem::replace(&mut state.footnote, footnote)) != footnote {
        ctx.request_repaint();
    }
}

pub(super) fn layer_at(ctx: &Context, place: Pos2) -> LayerId {
    ctx.layer_id_at(place).unwrap_or(LayerId::background())
}

/// Whether a click there would have pressed something in the last frame.
pub(super) fn is_on_control(ctx: &Context, layer: LayerId, place: Pos2) -> bool {
    // An inner window takes clicks all over, by which it comes to the front.
    let background = layer.id.with("move");
    ctx.viewport(|viewport| {
        let mut widgets = viewport.prev_pass.widgets.get_layer(layer);
        widgets.any(|one| {
            one.enabled && one.sense.senses_click() && one.id != background && one.interact_rect.contains(place)
        })
    })
}

pub trait Tip: Sized {
    fn tip_ui(self, content: impl FnOnce(&mut Ui)) -> Self;

    fn tip(self, text: impl Into<String>) -> Self {
        self.tip_ui(|ui| drop(ui.label(text.into())))
    }
}

impl Tip for Response {
    fn tip_ui(self, content: impl FnOnce(&mut Ui)) -> Self {
        let (ctx, target) = (&self.ctx, TipTarget { id: self.id, layer: self.layer_id, rect: self.interact_rect });
        let is_pointed_at = self.contains_pointer() && ctx.pointer_hover_pos().is_some();
        if (is_pointed_at || target.tapped_at(ctx).is_some()) && !(self.has_focus() && input::is_typing(ctx)) {
            let footnote = with_state(ctx, |state| {
                state.is_claimed = true;
                state.footnote
            });
            target.show_when_due(ctx, |ui| {
                content(ui);
                footnote.into_iter().for_each(|footnote| _ = ui.weak(footnote));
            });
        }
        self
    }
}

/// What a tooltip is about.
pub(super) struct TipTarget {
    pub id: Id,
    pub layer: LayerId,
    pub rect: Rect,
}

impl TipTarget {
    fn tapped_at(&self, ctx: &Context) -> Option<Pos2> {
        tapped(ctx).filter(|&place| self.rect.contains(place) && layer_at(ctx, place) == self.layer)
    }

    /// Call it in each frame in which it is pointed at, or has been tapped.
    pub fn show_when_due(&self, ctx: &Context, content: impl FnOnce(&mut Ui)) {
        if let Some(place) = self.tapped_at(ctx) {
            return show_tip(ctx, self, place, content);
        }
        let Some(pointer) = ctx.pointer_hover_pos() else { return };
        let (time, pressed) = ctx.input(|input| (input.time, input.pointer.any_down() || input.pointer.any_released()));
        let pressed = pressed || input::is_gesturing(ctx);
        // After a click it stays away until the pointer moves.
        let due = ctx.data_mut(|data| {
            let fresh = (self.id, pointer, time + TIP_DELAY);
            let (id, at, due) = data.get_temp_mut_or(Id::new("tip"), fresh);
            match () {
                () if pressed => (*id, *at, *due) = (self.id, pointer, f64::INFINITY),
                () if *id != self.id || *at != pointer && *due > time => (*id, *at, *due) = fresh,
                () => {}
            }
            *due
        });
        if due <= time {
            show_tip(ctx, self, pointer, content);
        } else if due.is_finite() {
            ctx.request_repaint_after_secs((due - time) as f32);
        }
    }
}

/// A tooltip goes beside the pointer, or beside the whole menu that its control is in.
fn show_tip(ctx: &Context, target: &TipTarget, pointer: Pos2, content: impl FnOnce(&mut Ui)) {
    const LEAST_WIDTH: f32 = 160.0;
    let screen = ctx.screen_rect().shrink(4.0);
    let menu = ctx.memory(|memory| memory.area_rect(target.layer.id));
    let menu = menu.filter(|_| target.layer.order == Order::Foreground).map(|menu| menu.expand(4.0));
    if menu.is_none() && ctx.memory(|memory| memory.any_popup_open()) {
        return;
    }
    let is_by_finger = ctx.input(|input| input.any_touches()) || tapped(ctx).is_some();
    let top = target.rect.top();
    let (corner, at, room) = match menu {
        Some(menu) if screen.right() - menu.right() > LEAST_WIDTH => {
            (Align2::LEFT_TOP, Pos2::new(menu.right(), top), screen.right() - menu.right())
        }
        Some(menu) if menu.left() > LEAST_WIDTH => (Align2::RIGHT_TOP, Pos2::new(menu.left(), top), menu.left()),
        Some(menu) if screen.bottom() - menu.bottom() > 80.0 => (Align2::LEFT_TOP, menu.left_bottom(), screen.width()),
        Some(_) => return,
        // A finger hides what is below it.
        None if pointer.y > screen.center().y || is_by_finger && pointer.y > 150.0 => {
            (Align2::LEFT_BOTTOM, pointer + vec2(0.0, -20.0), screen.width())
        }
        None => (Align2::LEFT_TOP, pointer + vec2(0.0, 22.0), screen.width()),
    };
    let width = ctx.style().spacing.tooltip_width.min(room - 20.0);
    let area = egui::Area::new(target.id.with("tip")).order(Order::Tooltip).interactable(false);
    area.pivot(corner).fixed_pos(at).default_width(width).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(width);
            content(ui);
        });
    });
}
