//! On the desktop, the events come from miniquad.

use egui::{Context, PlatformOutput};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_key_down, is_key_pressed, is_mouse_button_down};
use macroquad::miniquad::window::dpi_scale;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::action::{Action, Button};
use super::frame;
use super::keys::Keystroke;

const IS_X11: bool = cfg!(target_os = "linux");
/// Points that content moves for each unit that miniquad reports of the wheel.
const WHEEL_POINTS: f32 = match () {
    () if IS_X11 => 50.0,
    () if cfg!(windows) => 50.0 / 120.0,
    () => 1.0,
};
const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Primary),
    (MouseButton::Right, Button::Secondary),
    (MouseButton::Middle, Button::Middle),
];
/// On X11 miniquad does not tell a key's place. These are the Russian letters, and the US keys at their places.
const RUSSIAN_PLACES: [&str; 2] = ["йцукенгшщзхъфывапролдячсмить", "qwertyuiop[]asdfghjklzxcvbnm"];
const DEAD_KEY_ADVICE: &str = "That key typed nothing. On Linux, accent keys do not reach this window: \
    hold AltGr with the key for ' and \", and paste accented letters.";

pub struct Device {
    subscription: usize,
    actions: Vec<Action>,
    /// Whether the last action is a keystroke of which only the key, or only the character, has come.
    half_stroke: bool,
    held: Vec<Button>,
    /// What was last copied in this window.
    copied: Option<String>,
    warning: Option<&'static str>,
}

impl Device {
    pub fn new(_: &Context) -> Self {
        Self {
            subscription: register_input_subscriber(),
            actions: Vec::new(),
            half_stroke: false,
            held: Vec::new(),
            copied: None,
            warning: None,
        }
    }

    /// What the user should be told of her last actions.
    pub fn take_warning(&mut self) -> Option<&'static str> {
        self.warning.take()
    }

    pub fn display_scale(&self) -> f32 {
        dpi_scale()
    }

    pub fn actions(&mut self, ctx: &Context) -> Vec<Action> {
        repeat_all_miniquad_input(self, self.subscription);
        self.half_stroke = false;
        if macroquad_has_emptied_clipboard() {
            self.copied.as_deref().into_iter().for_each(clipboard::set);
        }
        // macroquad reports a release when a drag comes back into the window, though the button is still down.
        for (theirs, button) in BUTTONS {
            if is_mouse_button_down(theirs)
                && !self.held.contains(&button)
                && let Some(place) = self.actions.iter().rposition(|action| *action == Action::Release(button))
            {
                self.actions.remove(place);
                self.held.push(button);
            }
        }
        let is_dead = |action: &Action| matches!(action, Action::Key(Keystroke { character: None, place, .. }) if place == "Unknown");
        if IS_X11 && frame::is_typing(ctx) && self.actions.iter().any(is_dead) {
            self.warning = Some(DEAD_KEY_ADVICE);
        }
        std::mem::take(&mut self.actions)
    }

    pub fn clipboard() -> Option<String> {
        clipboard::get()
    }

    /// Does what a frame asks of the pointer and the clipboard.
    pub fn respond(&mut self, _: &Context, output: &PlatformOutput, _is_behind: bool) {
        frame::set_cursor(output.cursor_icon);
        if let Some(text) = frame::copied(output) {
            clipboard::set(text);
            self.copied = Some(text.into());
        }
    }

    /// The keystroke that a key or a character belongs to. X11 reports the character first, and the others the key.
    fn stroke(&mut self, is_first_half: bool, held: KeyMods, repeat: bool) -> &mut Keystroke {
        let continues = std::mem::replace(&mut self.half_stroke, is_first_half) && !is_first_half;
        if !(continues && matches!(self.actions.last(), Some(Action::Key(_)))) {
            let KeyMods { shift, ctrl, alt, logo: meta } = held;
            self.actions.push(Action::Key(Keystroke { ctrl, alt, shift, meta, repeat, ..Default::default() }));
        }
        let Some(Action::Key(stroke)) = self.actions.last_mut() else { unreachable!("one was there, or was added") };
        stroke
    }

    fn button(&mut self, theirs: MouseButton, at: [f32; 2], pressed: bool) {
        let Some((_, button)) = BUTTONS.into_iter().find(|(known, _)| *known == theirs) else { return };
        if pressed != self.held.contains(&button) {
            let shift = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
            let change = if pressed { Action::Press(button) } else { Action::Release(button) };
            self.actions.extend([Action::Shift(shift), Action::Move(at), change]);
            self.held.retain(|&held| held != button);
            self.held.extend(pressed.then_some(button));
        }
    }
}

impl EventHandler for Device {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.actions.push(Action::Move([x, y]));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.actions.push(Action::Scroll([x, y].map(|turn| turn * WHEEL_POINTS * dpi_scale())));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, [x, y], true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, [x, y], false);
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        self.actions.extend(self.held.drain(..).map(Action::Release));
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        let stroke = self.stroke(!IS_X11, held, repeat);
        let russian = stroke.character.filter(|_| key == KeyCode::Unknown).and_then(russian_place);
        stroke.place = russian.map_or_else(|| place(key), String::from);
    }

    fn char_event(&mut self, character: char, held: KeyMods, repeat: bool) {
        // A Mac gives arrows and function keys as characters for private use.
        let is_printed = !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character);
        let stroke = self.stroke(IS_X11, held, repeat);
        stroke.character = match character {
            // Windows gives Ctrl with a letter as that letter's control character.
            '\u{1}'..='\u{1a}' if cfg!(windows) && held.ctrl && stroke.place.len() == 1 => {
                Some(char::from(character as u8 - 1 + b'a'))
            }
            _ => is_printed.then_some(character),
        };
    }
}

/// macroquad's own widgets, which cannot be switched off, copy an empty text in every frame in which Ctrl+C or Ctrl+X is
/// held. On a Mac they do not reach the clipboard.
fn macroquad_has_emptied_clipboard() -> bool {
    !cfg!(target_os = "macos")
        && [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down)
        && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key))
}

/// egui's name for a key, which for most is miniquad's too.
fn place(key: KeyCode) -> String {
    match key {
        KeyCode::KpEnter => "Enter".into(),
        KeyCode::LeftBracket => "[".into(),
        KeyCode::RightBracket => "]".into(),
        _ => format!("{key:?}").trim_start_matches("Key").into(),
    }
}

fn russian_place(letter: char) -> Option<char> {
    let (letter, [russian, us]) = (letter.to_lowercase().next()?, RUSSIAN_PLACES);
    russian.chars().zip(us.chars()).find(|&(known, _)| known == letter).map(|(_, place)| place)
}

#[cfg(not(target_os = "macos"))]
mod clipboard {
    pub use macroquad::miniquad::window::{clipboard_get as get, clipboard_set as set};
}

/// miniquad has none on a Mac.
#[cfg(target_os = "macos")]
mod clipboard {
    use copypasta::{ClipboardContext, ClipboardProvider};

    pub fn get() -> Option<String> {
        ClipboardContext::new().ok()?.get_contents().ok()
    }

    pub fn set(text: &str) {
        ClipboardContext::new().and_then(|mut clipboard| clipboard.set_contents(text.into())).ok();
    }
}
