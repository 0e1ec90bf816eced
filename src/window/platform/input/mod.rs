//! Gives egui what the user does with pointers, fingers and keys.
//!
//! A device, `desktop` or `page`, reports [`UserAction`]s. They wait in a queue, and each press, release
//! and shortcut gets a frame of its own. So a quick tap on a slow machine does what a slow click
//! does on a quick one: the press ends the typing in a field, and only then is the button clicked.

mod action;
#[cfg(not(target_arch = "wasm32"))]
mod clipboard;
#[cfg(target_os = "linux")]
mod clipboard_backup;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod frame;
mod keys;
#[cfg(any(target_os = "macos", test))]
mod mac_accents;
#[cfg(target_arch = "wasm32")]
mod page;
mod touch;

use std::collections::VecDeque;

use egui::{Context, CursorIcon, Event, Id, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Response, Vec2};

use self::action::{Button, TouchStage, UserAction};
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::Device;
pub use self::frame::is_typing;
#[cfg(target_arch = "wasm32")]
pub use self::page::Device;
use self::touch::Gestures;

/// How far apart the two presses of a double click may be, in points.
const DOUBLE_CLICK_DISTANCE: f32 = 16.0;

impl UserAction {
    fn needs_own_frame(&self, typing: bool) -> bool {
        match self {
            Self::Press(button) | Self::Release(button) => *button == Button::Primary,
            Self::Touch(touch) => touch.phase != TouchStage::Move,
            Self::Key(stroke) => !typing || stroke.may_end_typing(),
            Self::Leave | Self::EndTyping => true,
            _ => false,
        }
    }
}

/// Lets a finger drag `area` of a widget in any direction. Elsewhere a swipe up or down scrolls.
pub fn claim_swipes(response: &Response, area: Rect) {
    if response.ctx.rect_contains_pointer(response.layer_id, area) {
        response.ctx.data_mut(|data| data.insert_temp(Id::new("swipes claimed"), true));
    }
}

/// Whether a finger is scrolling or pinching, and so points at nothing.
pub fn is_gesturing(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::new("gesturing"))).unwrap_or(false)
}

#[derive(Default)]
pub struct UserInput {
    queue: VecDeque<UserAction>,
    gestures: Gestures,
    pointer: Pos2,
    last_press: Pos2,
    shift: bool,
    /// Whether Ctrl+S has ended the typing, and is itself still to come.
    is_saving: bool,
    /// Whether what was under the pointer in the last frame can be dragged up and down.
    over_draggable: bool,
}

/// What the actions of one frame come to.
#[derive(Default)]
struct Batch {
    events: Vec<Event>,
    scroll: Vec2,
}

impl UserInput {
    pub fn new(ctx: &Context) -> Self {
        // However slow the frames, a press and a release in one place are a click.
        ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self::default()
    }

    pub fn add(&mut self, actions: impl IntoIterator<Item = UserAction>) {
        for action in actions {
            // A key that is held down must not run ahead of the frames.
            let repeats = matches!(&action, UserAction::Key(stroke) if stroke.repeat);
            if !(repeats && self.queue.contains(&action)) {
                self.queue.push_back(action);
            }
        }
    }

    /// Whether actions are waiting for further frames.
    pub fn is_behind(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Runs one frame of `show` on a screen of `pixels`, with `scale` pixels to a point, at a `time` in seconds.
    pub fn run(
        &mut self,
        ctx: &Context,
        (pixels, scale): (Vec2, f32),
        time: f64,
        mut show: impl FnMut(&Context),
    ) -> egui::FullOutput {
        self.queue.extend(self.gestures.coast(time));
        let Batch { events, mut scroll } = self.next_batch(ctx, scale, time);
        // Space runs and pauses wherever Tab has put the focus. Enter presses what has the focus.
        let spaced = events.iter().any(|event| matches!(event, Event::Key { key: Key::Space, .. }));
        let is_shortcut = spaced && !is_typing(ctx) && ctx.memory(|memory| memory.top_modal_layer().is_none());
        let focus = ctx.memory(|memory| memory.focused()).filter(|_| is_shortcut);
        focus.inspect(|&id| ctx.memory_mut(|memory| memory.surrender_focus(id)));

        let mut raw = RawInput { events, time: Some(time), ..Default::default() };
        raw.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, pixels / scale));
        raw.modifiers.shift = self.shift;
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(scale);
        ctx.data_mut(|data| data.insert_temp(Id::new("gesturing"), self.gestures.is_under_way()));
        let output = ctx.run(raw, |ctx| {
            // egui would spread a wheel event over several frames, and trail behind a finger.
            ctx.input_mut(|input| input.smooth_scroll_delta = std::mem::take(&mut scroll));
            show(ctx);
        });

        focus.inspect(|&id| ctx.memory_mut(|memory| memory.request_focus(id)));
        let claimed = ctx.data_mut(|data| data.remove_temp(Id::new("swipes claimed"))).unwrap_or(false);
        self.over_draggable = claimed || resizes_vertically(output.platform_output.cursor_icon);
        if self.is_behind() || self.gestures.is_coasting() {
            ctx.request_repaint();
        }
        output
    }

    fn next_batch(&mut self, ctx: &Context, scale: f32, time: f64) -> Batch {
        let (mut batch, typing, mut is_first) = (Batch::default(), is_typing(ctx), true);
        while let Some(action) = self.queue.pop_front_if(|next| is_first || !next.needs_own_frame(typing)) {
            let is_last = action.needs_own_frame(typing);
            is_first = false;
            match action {
                UserAction::Move(to) => batch.events.push(self.move_pointer(to, scale)),
                UserAction::Press(button) => {
                    self.forget_distant_clicks(ctx);
                    batch.events.push(self.button(button, true));
                }
                UserAction::Release(button) => batch.events.push(self.button(button, false)),
                UserAction::Leave => batch.events.push(Event::PointerGone),
                UserAction::Scroll(by) => batch.scroll += Vec2::from(by) / scale,
                UserAction::Zoom(factor) => batch.events.push(Event::Zoom(factor)),
                UserAction::Touch(touch) => {
                    batch.events.push(touch.event(scale));
                    let meant = self.gestures.follow(touch, scale, self.over_draggable, time);
                    // This frame finds what is under the finger, which decides what its first move means.
                    if touch.phase == TouchStage::Start && self.gestures.fingers() == 1 {
                        batch.events.push(self.move_pointer(touch.at, scale));
                    }
                    meant.into_iter().rev().for_each(|action| self.queue.push_front(action));
                }
                UserAction::Key(stroke) if stroke.is_paste() => {
                    Device::clipboard().into_iter().for_each(|text| self.queue.push_front(UserAction::Paste(text)));
                }
                // What is being typed counts first, as it does before a click on Save.
                UserAction::Key(stroke)
                    if typing && stroke.is_save() && !std::mem::replace(&mut self.is_saving, true) =>
                {
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    self.queue.push_front(UserAction::Key(stroke));
                }
                UserAction::Key(stroke) => {
                    (self.shift, self.is_saving) = (stroke.shift, false);
                    batch.events.extend(stroke.events(typing));
                }
                UserAction::Text(text) => batch.events.push(Event::Text(text)),
                UserAction::Paste(text) => {
                    batch.events.push(Event::Paste(text.replace("\r\n", "\n").replace('\r', "\n")))
                }
                UserAction::Shift(down) => self.shift = down,
                UserAction::EndTyping => ctx.memory_mut(|memory| memory.stop_text_input()),
            }
            if is_last {
                break;
            }
        }
        batch
    }

    fn move_pointer(&mut self, pixels: [f32; 2], scale: f32) -> Event {
        self.pointer = Pos2::from(pixels) / scale;
        Event::PointerMoved(self.pointer)
    }

    /// egui goes by time alone, and would take quick clicks on two controls for a double click on the second.
    fn forget_distant_clicks(&mut self, ctx: &Context) {
        let is_distant = self.last_press.distance(self.pointer) > DOUBLE_CLICK_DISTANCE;
        self.last_press = self.pointer;
        if is_distant && !ctx.input(|input| input.pointer.any_down()) {
            ctx.input_mut(|input| input.pointer = egui::PointerState::default());
        }
    }

    fn button(&self, button: Button, pressed: bool) -> Event {
        let button = match button {
            Button::Primary => PointerButton::Primary,
            Button::Secondary => PointerButton::Secondary,
            Button::Middle => PointerButton::Middle,
        };
        let modifiers = Modifiers { shift: self.shift, ..Modifiers::NONE };
        Event::PointerButton { pos: self.pointer, button, pressed, modifiers }
    }
}

fn resizes_vertically(cursor: CursorIcon) -> bool {
    use CursorIcon::*;
    matches!(cursor, ResizeVertical | ResizeNorth | ResizeSouth | ResizeNeSw | ResizeNwSe)
}

#[cfg(test)]
mod tests;
