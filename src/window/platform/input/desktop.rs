//! On the desktop, the events come from miniquad.

use egui::{Context, PlatformOutput};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_key_down, is_mouse_button_down};
use macroquad::miniquad::window::{dpi_scale, set_ime_enabled, set_ime_position};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::action::{Button, UserAction};
use super::keys::Keystroke;
use super::{clipboard, frame};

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
const DEAD_KEY_ADVICE: &str = "That key typed nothing. On Linux, accent keys do not reach this window: hold AltGr with the \
                               key for ' and \", and paste accented letters.";

#[derive(Default)]
pub struct Device {
    subscription: usize,
    actions: Vec<UserAction>,
    /// Whether the last action is a keystroke of which only the key, or only the character, has come.
    half_stroke: bool,
    held: Vec<Button>,
    #[cfg(target_os = "linux")]
    backup: super::clipboard_backup::Backup,
    #[cfg(target_os = "macos")]
    accents: super::mac_accents::Accents,
    /// Whether a text was being typed in the last frame. `None` before the first.
    was_typing: Option<bool>,
    warning: Option<&'static str>,
}

impl Device {
    pub fn new(_: &Context) -> Self {
        #[cfg(windows)]
        crate::window::platform::windows::intercept_messages();
        let mut device = Self { subscription: register_input_subscriber(), ..Self::default() };
        device.window_restored_event();
        device
    }

    /// What the user should be told of her last actions.
    pub fn take_warning(&mut self) -> Option<&'static str> {
        self.warning.take()
    }

    pub fn display_scale(&self) -> f32 {
        dpi_scale()
    }

    pub fn actions(&mut self, ctx: &Context) -> Vec<UserAction> {
        repeat_all_miniquad_input(self, self.subscription);
        self.half_stroke = false;
        #[cfg(target_os = "linux")]
        self.backup.restore_if_emptied(ctx);
        // macroquad reports a release when a drag comes back into the window, though the button is still down.
        for (theirs, button) in BUTTONS {
            if is_mouse_button_down(theirs)
                && !self.held.contains(&button)
                && let Some(place) = self.actions.iter().rposition(|action| *action == UserAction::Release(button))
            {
                self.actions.remove(place);
                self.held.push(button);
            }
        }
        #[cfg(target_os = "macos")]
        if frame::is_typing(ctx) {
            let compose = |action| self.accents.compose(action, super::mac_accents::system_layout);
            self.actions = self.actions.drain(..).map(compose).collect();
        }
        if frame::is_typing(ctx) && self.actions.iter().any(is_dead_key) {
            self.warning = Some(DEAD_KEY_ADVICE);
        }
        std::mem::take(&mut self.actions)
    }

    pub fn clipboard() -> Option<String> {
        clipboard::get()
    }

    /// Does what a frame asks of the pointer, the clipboard and the input method.
    pub fn respond(&mut self, ctx: &Context, output: &PlatformOutput, _is_behind: bool) {
        frame::set_cursor(output.cursor_icon);
        if let Some(text) = frame::copied(output) {
            clipboard::set(text);
            #[cfg(target_os = "linux")]
            self.backup.note_copy(text);
        }
        // An input method would swallow the shortcuts, so it is on only while a text is typed.
        let is_typing = frame::is_typing(ctx);
        if self.was_typing.replace(is_typing) != Some(is_typing) {
            set_ime_enabled(is_typing);
        }
        if let Some(corner) = output.ime.map(|ime| ime.cursor_rect.left_bottom() * ctx.pixels_per_point()) {
            set_ime_position(corner.x as i32, corner.y as i32);
        }
    }

    /// The keystroke that a key or a character belongs to. X11 reports the character first, and the others the key.
    fn stroke(&mut self, is_first_half: bool, held: KeyMods, repeat: bool) -> &mut Keystroke {
        let continues = std::mem::replace(&mut self.half_stroke, is_first_half) && !is_first_half;
        if !(continues && matches!(self.actions.last(), Some(UserAction::Key(_)))) {
            let KeyMods { shift, ctrl, alt, logo: meta } = held;
            self.actions.push(UserAction::Key(Keystroke { ctrl, alt, shift, meta, repeat, ..Default::default() }));
        }
        let Some(UserAction::Key(stroke)) = self.actions.last_mut() else {
            unreachable!("one was there, or was added")
        };
        stroke
    }

    fn button(&mut self, theirs: MouseButton, at: [f32; 2], pressed: bool) {
        let Some((_, button)) = BUTTONS.into_iter().find(|(known, _)| *known == theirs) else { return };
        if pressed != self.held.contains(&button) {
            let shift = is_key_down(KeyCode::LeftShift) || is_key_down(KeyCode::RightShift);
            let change = if pressed { UserAction::Press(button) } else { UserAction::Release(button) };
            self.actions.extend([UserAction::Shift(shift), UserAction::Move(at), change]);
            self.held.retain(|&held| held != button);
            self.held.extend(pressed.then_some(button));
        }
    }
}

impl EventHandler for Device {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.actions.push(UserAction::Move([x, y]));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.actions.push(UserAction::Scroll([x, y].map(|turn| turn * WHEEL_POINTS * dpi_scale())));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, [x, y], true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, [x, y], false);
    }

    /// miniquad's name for gaining the focus.
    fn window_restored_event(&mut self) {
        #[cfg(target_os = "linux")]
        self.backup.refresh();
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        self.actions.extend(self.held.drain(..).map(UserAction::Release));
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

/// Whether it is an accent key on X11, whose letter will never come.
fn is_dead_key(action: &UserAction) -> bool {
    let UserAction::Key(Keystroke { character: None, place, ctrl: false, meta: false, .. }) = action else {
        return false;
    };
    IS_X11 && place == "Unknown"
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
