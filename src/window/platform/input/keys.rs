//! Which key a keystroke is, on any keyboard layout.
//!
//! A shortcut goes by the character that the layout gives, so German `Z` and `]` are where they are
//! printed. Where that character means nothing to us, it goes by the key's place on a US keyboard,
//! so French digits need no Shift, and a Russian layout has every letter.

use egui::{Event, Key, Modifiers};
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct Keystroke {
    /// What the layout gives.
    pub character: Option<char>,
    /// The key at that place on a US keyboard, as [`Key::from_name`] knows it.
    pub place: String,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// Command on a Mac, and the Windows key elsewhere.
    pub meta: bool,
    /// Whether the key is being held down.
    pub repeat: bool,
}

impl Keystroke {
    fn key(&self) -> Option<Key> {
        let by_place = Key::from_name(&self.place);
        match self.character {
            // Many layouts have + where zooming expects =.
            Some('+') => Some(Key::Equals),
            Some(character) if character.is_ascii_alphanumeric() || "[]=- ".contains(character) => {
                Key::from_name(&character.to_string())
            }
            Some(character) if character.is_ascii_punctuation() => {
                by_place.filter(|key| (Key::Num0..=Key::Num9).contains(key))
            }
            _ => by_place,
        }
    }

    fn modifiers(&self) -> Modifiers {
        // Many layouts need AltGr, which Windows gives as Ctrl with Alt, or a Mac's Option, for a sign such as `]`.
        let makes_sign = self.alt && self.character.is_some_and(|character| character.is_ascii_punctuation());
        let (ctrl, alt) = (self.ctrl && !makes_sign, self.alt && !makes_sign);
        Modifiers { alt, ctrl, shift: self.shift, mac_cmd: self.meta, command: ctrl && !alt || self.meta }
    }

    pub fn may_end_typing(&self) -> bool {
        self.modifiers().command || matches!(self.key(), Some(Key::Enter | Key::Tab | Key::Escape))
    }

    pub fn is_paste(&self) -> bool {
        self.modifiers().command && self.key() == Some(Key::V)
    }

    pub fn is_save(&self) -> bool {
        self.modifiers().command && self.key() == Some(Key::S)
    }

    /// The key going down and up, and its character if the user is `typing`.
    pub fn events(&self, typing: bool) -> Vec<Event> {
        let modifiers = self.modifiers();
        let stroke = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        match (self.key(), self.character) {
            (Some(Key::C), _) if modifiers.command => vec![Event::Copy],
            (Some(Key::X), _) if modifiers.command => vec![Event::Cut],
            (_, Some(character)) if typing && !modifiers.command => vec![Event::Text(character.into())],
            (Some(key), _) => vec![stroke(key, true), stroke(key, false)],
            (None, _) => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(character: char, place: &str) -> Keystroke {
        Keystroke { character: Some(character), place: place.into(), ..Default::default() }
    }

    #[test]
    fn shortcuts_follow_the_character_or_else_the_place() {
        for (layout, character, place, key) in [
            ("German", 'z', "Y", Some(Key::Z)),
            ("German", ']', "9", Some(Key::CloseBracket)),
            ("German", '=', "0", Some(Key::Equals)),
            ("German", '+', "CloseBracket", Some(Key::Equals)),
            ("French", '&', "1", Some(Key::Num1)),
            ("French", 'à', "0", Some(Key::Num0)),
            ("French", '-', "6", Some(Key::Minus)),
            ("French", ',', "M", None),
            ("Russian", 'т', "N", Some(Key::N)),
            ("Russian", 'ъ', "CloseBracket", Some(Key::CloseBracket)),
        ] {
            assert_eq!(stroke(character, place).key(), key, "{character} on a {layout} keyboard");
        }
    }

    #[test]
    fn altgr_types_and_meta_commands() {
        let altgr = |character| Keystroke { ctrl: true, alt: true, ..stroke(character, "9") };
        assert_eq!(altgr(']').modifiers(), Modifiers::NONE);
        assert_eq!(altgr('€').events(true), [Event::Text("€".into())]);
        assert_eq!(Keystroke { meta: true, ..stroke('с', "C") }.events(true), [Event::Copy]);
    }
}
