//! Mends what the bridge from macroquad to egui gets wrong, mostly on X11.

use egui::{Context, Event, Vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, is_key_down};
use macroquad::miniquad::{EventHandler, KeyMods};

/// Hears the same keys as the bridge does.
///
/// The bridge judges a character by the modifiers of the key before it. So it types the V of
/// Ctrl+V, and then swallows the next character.
pub struct Input {
    subscription: usize,
    believes_ctrl: bool,
    stray: Vec<char>,
    swallowed: String,
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, _: KeyCode, held: KeyMods, _: bool) {
        self.believes_ctrl = held.ctrl;
    }

    fn key_up_event(&mut self, _: KeyCode, held: KeyMods) {
        self.believes_ctrl = held.ctrl;
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        // Windows gives AltGr as Ctrl with Alt.
        match (held.ctrl && !held.alt, self.believes_ctrl) {
            (true, false) => self.stray.push(character),
            (false, true) if !character.is_control() => self.swallowed.push(character),
            _ => {}
        }
    }
}

impl Input {
    pub fn new() -> Self {
        let subscription = register_input_subscriber();
        Self { subscription, believes_ctrl: false, stray: Vec::new(), swallowed: String::new() }
    }

    pub fn mend(&mut self, ctx: &Context) {
        repeat_all_miniquad_input(self, self.subscription);
        // The bridge takes a notch of the wheel on X11 for a ninetieth of a line.
        let notch = if cfg!(target_os = "linux") { 90.0 } else { 1.0 };
        let points = if cfg!(target_arch = "wasm32") { 15.0 } else { 50.0 };
        ctx.input_mut(|input| {
            self.mend_typing(&mut input.events);
            let turned = input.events.iter().fold(Vec2::ZERO, |sum, event| match event {
                Event::MouseWheel { delta, .. } => sum + *delta,
                _ => sum,
            });
            input.smooth_scroll_delta = turned * notch * points;
            input.modifiers.shift = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
        });
    }

    fn mend_typing(&mut self, events: &mut Vec<Event>) {
        for stray in self.stray.drain(..).map(|character| Event::Text(character.into())) {
            events.iter().position(|event| *event == stray).map(|place| events.remove(place));
        }
        if !self.swallowed.is_empty() {
            let with_ctrl = |event: &Event| matches!(event, Event::Key { modifiers, .. } if modifiers.ctrl);
            let place = events.iter().rposition(with_ctrl).map_or(0, |last| last + 1);
            events.insert(place, Event::Text(std::mem::take(&mut self.swallowed)));
        }
    }
}
