//! Gives egui a font of the system for each letter on screen that its own fonts lack.

use std::collections::BTreeSet;

use egui::epaint::text::{FontData, FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontFamily, FontId, Id, LayerId, Shape};

use crate::picture::graphics::fonts::FallbackFonts;

const NO_FONT: &str = if cfg!(target_arch = "wasm32") {
    "Some letters show as boxes: in a browser, Hexarium has Latin, Greek and Cyrillic letters only. The desktop \
     program also uses the computer's fonts."
} else {
    "Some letters show as boxes, since no font on this computer has them. Install a font for their script, such as \
     one of the Noto fonts, and start Hexarium again."
};
const NO_SHAPING: &str = "The window draws each letter by itself, from left to right, so Arabic, Hebrew and Indic names \
                          are not joined or ordered as they should be. Pictures and reports write them properly.";

/// What has been dealt with since the window opened.
#[derive(Clone, Default)]
struct FontState {
    letters: BTreeSet<char>,
    faces: BTreeSet<String>,
    warnings: BTreeSet<&'static str>,
}

/// Call it after all else of a frame is drawn. Returns a warning for the user; none is given twice.
pub fn add_for_text_on_screen(ctx: &Context) -> Option<&'static str> {
    let mut letters = non_ascii_letters_on_screen(ctx);
    ctx.fonts(|fonts| letters.retain(|&letter| !fonts.has_glyph(&FontId::default(), letter)));
    if letters.is_empty() {
        return None;
    }
    let id = Id::new("fallback fonts");
    let mut state: FontState = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut warning = None;
    for letter in letters {
        if !state.letters.insert(letter) {
            continue;
        } else if add_font_for(ctx, letter, &mut state.faces).is_none() {
            warning = Some(NO_FONT);
        } else if needs_shaping(letter) {
            warning = warning.or(Some(NO_SHAPING));
        }
        ctx.request_repaint();
    }
    let warning = warning.filter(|warning| state.warnings.insert(warning));
    ctx.data_mut(|data| data.insert_temp(id, state));
    warning
}

fn non_ascii_letters_on_screen(ctx: &Context) -> BTreeSet<char> {
    fn collect(shape: &Shape, letters: &mut BTreeSet<char>) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, letters)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                letters
                    .extend(text.galley.text().chars().filter(|letter| !letter.is_ascii() && letter.is_alphanumeric()));
            }
            _ => {}
        }
    }
    let layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
    let mut letters = BTreeSet::new();
    ctx.graphics(|graphics| {
        let shapes = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        shapes.for_each(|clipped| collect(&clipped.shape, &mut letters));
    });
    letters
}

/// `None` if the system has no font for it. `added` has the names of the faces that egui has been given.
fn add_font_for(ctx: &Context, letter: char, added: &mut BTreeSet<String>) -> Option<()> {
    let fonts = FallbackFonts::of_system();
    let face = fonts.face_for(letter)?;
    if added.insert(face.post_script_name.clone()) {
        // It is kept until the program ends, and egui would copy a font that it owns at every change of scale.
        let data = FontData { index: face.index, ..FontData::from_static(fonts.file_of(face)?.leak()) };
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        ctx.add_font(FontInsert::new(&face.post_script_name, data, families.into()));
    }
    Some(())
}

/// Whether its script is written from right to left, or joins or reorders letters: the Unicode blocks from
/// Hebrew to Sinhala, and Myanmar and Khmer.
fn needs_shaping(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{dff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}
