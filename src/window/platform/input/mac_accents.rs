//! Accent keys on a Mac.
//!
//! miniquad reports such a key with no character, and the next key without its accent. So from an accent key until its
//! letter, the keys are put to the system's keyboard layout, as a text field would put them.

use super::action::UserAction;
use super::keys::Keystroke;

/// The places of the keys that type, in the order of the Mac's numbers for them.
const PLACES: &str = "A S D F H G Z X C V - B Q W E R Y T 1 2 3 4 6 5 Equal 9 7 Minus 8 0 ] O U [ I P - L J Apostrophe K \
                      Semicolon Backslash Comma Slash N M Period - Space GraveAccent";

#[derive(Default)]
pub struct Accents {
    /// The layout's number for the accent that waits for its letter, or 0.
    waiting: u32,
}

impl Accents {
    /// What an action comes to while a text is typed.
    ///
    /// The `layout` gives the text of the key with some number. For an accent it gives none, and changes `waiting`.
    pub fn compose(&mut self, action: UserAction, layout: impl Fn(u16, &Keystroke, &mut u32) -> String) -> UserAction {
        let stroke = match &action {
            UserAction::Key(stroke) if stroke.character.is_none() || self.waiting != 0 => stroke,
            UserAction::Press(_) => return self.give_up(action),
            _ => return action,
        };
        match PLACES.split(' ').position(|place| place == stroke.place) {
            Some(number) if !stroke.ctrl && !stroke.meta => {
                let text = layout(number as u16, stroke, &mut self.waiting);
                // The accent key itself does no more than tell whether Shift is held.
                if text.is_empty() { UserAction::Shift(stroke.shift) } else { self.give_up(UserAction::Text(text)) }
            }
            _ if ["Shift", "Alt", "CapsLock"].iter().any(|modifier| stroke.place.ends_with(modifier)) => action,
            _ => self.give_up(action),
        }
    }

    fn give_up(&mut self, action: UserAction) -> UserAction {
        self.waiting = 0;
        action
    }
}

#[cfg(target_os = "macos")]
pub use carbon::system_layout;

#[cfg(target_os = "macos")]
// The layout's data live as long as their source, which is released last. These calls need the main thread, and get it.
#[allow(unsafe_code)]
mod carbon {
    use std::ffi::c_void;

    use super::Keystroke;

    type Object = *const c_void;

    const KEY_DOWN: u16 = 0;
    const SHIFT: u32 = 1 << 1;
    const OPTION: u32 = 1 << 3;

    #[link(name = "Carbon", kind = "framework")]
    unsafe extern "C" {
        static kTISPropertyUnicodeKeyLayoutData: Object;
        fn TISCopyCurrentKeyboardLayoutInputSource() -> Object;
        fn TISGetInputSourceProperty(source: Object, key: Object) -> Object;
        fn CFDataGetBytePtr(data: Object) -> Object;
        fn CFRelease(object: Object);
        fn LMGetKbdType() -> u8;
        fn UCKeyTranslate(
            layout: Object,
            key: u16,
            action: u16,
            modifiers: u32,
            keyboard_type: u32,
            options: u32,
            dead_key_state: &mut u32,
            capacity: usize,
            length: &mut usize,
            text: *mut u16,
        ) -> i32;
    }

    pub fn system_layout(key: u16, stroke: &Keystroke, waiting: &mut u32) -> String {
        let held = u32::from(stroke.shift) * SHIFT + u32::from(stroke.alt) * OPTION;
        let (mut text, mut length) = ([0; 8], 0);
        unsafe {
            let source = TISCopyCurrentKeyboardLayoutInputSource();
            if source.is_null() {
                return String::new();
            }
            let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
            if !data.is_null() {
                let (layout, kind, room) = (CFDataGetBytePtr(data), LMGetKbdType().into(), text.len());
                UCKeyTranslate(layout, key, KEY_DOWN, held, kind, 0, waiting, room, &mut length, text.as_mut_ptr());
            }
            CFRelease(source);
        }
        String::from_utf16_lossy(text.get(..length).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a German Mac the acute accent is key 0x18, and E is 0x0e.
    fn german(key: u16, stroke: &Keystroke, waiting: &mut u32) -> String {
        match (key, *waiting, stroke.shift) {
            (0x18, 0, _) => {
                *waiting = 1;
                ""
            }
            (0x0e, 1, false) => "é",
            (0x0e, 1, true) => "É",
            (0x31, 1, _) => "´",
            other => panic!("the layout is asked about {other:?}"),
        }
        .into()
    }

    fn typed(keys: &[(&str, Option<char>)]) -> String {
        let mut accents = Accents::default();
        let text = |&(place, character): &(&str, Option<char>)| {
            let shift = character.is_some_and(char::is_uppercase);
            let stroke = Keystroke { place: place.into(), character, shift, ..Default::default() };
            match accents.compose(UserAction::Key(stroke), german) {
                UserAction::Text(text) => text,
                UserAction::Key(stroke) => stroke.character.into_iter().collect(),
                _ => String::new(),
            }
        };
        keys.iter().map(text).collect()
    }

    #[test]
    fn an_accent_joins_the_next_letter_alone() {
        let (acute, e) = (("Equal", None), ("E", Some('e')));
        assert_eq!(typed(&[e, acute, e, e]), "eée");
        assert_eq!(typed(&[acute, ("LeftShift", None), ("E", Some('E'))]), "É");
        assert_eq!(typed(&[acute, ("Space", Some(' '))]), "´");
        assert_eq!(typed(&[acute, ("Backspace", None), e]), "e");
    }
}
