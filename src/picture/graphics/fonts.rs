//! Fonts for the letters that the built-in font lacks. It has Latin, Greek and Cyrillic.
//!
//! The system's fonts are listed only when such a letter first turns up, so an ordinary start does not
//! wait for them. In the browser there are none.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style};
use ttf_parser::Face;

use crate::config::World;

pub const BUILT_IN_FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
/// The most letters that a warning quotes.
const MOST_QUOTED: usize = 12;

static BUILT_IN_FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(BUILT_IN_FONT, 0).expect("it is a font"));

static SYSTEM_FONTS: LazyLock<FallbackFonts> = LazyLock::new(|| {
    #[cfg_attr(target_arch = "wasm32", allow(unused_mut))]
    let mut database = Database::new();
    #[cfg(not(target_arch = "wasm32"))]
    database.load_system_fonts();
    FallbackFonts::new(database)
});

/// Whether a letter needs a font other than the built-in one.
pub fn needs_fallback(letter: char) -> bool {
    !letter.is_ascii() && BUILT_IN_FACE.glyph_index(letter).is_none()
}

/// The width of a text in Latin letters, roughly. Letters from Unicode's first East Asian block on count double.
pub fn width_in_letters(text: &str) -> usize {
    text.chars().map(|letter| if letter >= '\u{2e80}' { 2 } else { 1 }).sum()
}

/// What to tell the user if a PNG or GIF file cannot show some letters of a world's title or of its species' names.
pub fn warning_for_pictures(world: &World) -> Option<String> {
    let names = world.species().iter().map(|species| &*species.name).chain([world.title()]);
    let lacking = |&letter: &char| {
        letter.is_alphanumeric() && needs_fallback(letter) && FallbackFonts::of_system().face_for(letter).is_none()
    };
    let letters: BTreeSet<_> = names.flat_map(str::chars).filter(lacking).collect();
    (!letters.is_empty()).then(|| {
        format!(
            "no font on this computer has the letters {}, so PNG and GIF pictures show boxes for them; install a \
             font for their script, such as one of the Noto fonts",
            letters.iter().take(MOST_QUOTED).collect::<String>()
        )
    })
}

/// A set of fonts, and which of them draws each letter.
pub struct FallbackFonts {
    database: Database,
    /// Plain sans-serif faces come first.
    preferred: Vec<ID>,
    found: Mutex<BTreeMap<char, Option<ID>>>,
}

impl FallbackFonts {
    pub fn of_system() -> &'static Self {
        &SYSTEM_FONTS
    }

    pub fn new(database: Database) -> Self {
        // macOS has a font of this name, whose every letter is a box.
        let mut faces: Vec<_> = database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
        faces.sort_by_key(|&face| {
            let name = &face.post_script_name;
            (face.style != Style::Normal, face.weight.0.abs_diff(400), face.monospaced, !name.contains("Sans"), name)
        });
        Self { preferred: faces.iter().map(|face| face.id).collect(), database, found: Mutex::default() }
    }

    /// The most preferred face that has an outline for `letter`.
    pub fn face_for(&self, letter: char) -> Option<&FaceInfo> {
        let has_letter = |&id: &ID| {
            let has_outline = |bytes: &[u8], index| {
                let face = Face::parse(bytes, index).ok()?;
                face.glyph_bounding_box(face.glyph_index(letter)?)
            };
            self.database.with_face_data(id, has_outline).flatten().is_some()
        };
        let mut found = self.found.lock().expect("no panic while locked");
        self.database.face((*found.entry(letter).or_insert_with(|| self.preferred.iter().copied().find(has_letter)))?)
    }

    /// The whole file that holds a face.
    pub fn file_of(&self, face: &FaceInfo) -> Option<Vec<u8>> {
        self.database.with_face_data(face.id, |bytes, _| bytes.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn european_names_need_no_other_font() {
        assert!(!"Größe Ψάρι Рыба żółw …".chars().any(needs_fallback));
        assert!("鱼سمكमछली".chars().all(needs_fallback));
    }

    #[test]
    fn a_letter_that_no_font_has_is_named_in_a_warning() {
        let warning = |title: &str| warning_for_pictures(&format!("title = '{title}'").parse().unwrap());
        assert_eq!(warning("Größe"), None);
        // Khitan small script is in no common font, but this computer may have one.
        let letter = '\u{18b00}';
        let is_named = warning(&format!("a{letter}")).is_some_and(|warning| warning.contains(letter));
        assert_eq!(is_named, FallbackFonts::of_system().face_for(letter).is_none());
    }
}
