//! Prepares an SVG for resvg where its text needs fallback fonts. Left to itself, resvg fails on lines that
//! mix scripts, overlaps the syllables of Indic scripts, and breaks a line that starts from the right.

use resvg::usvg::fontdb::{Database, FaceInfo, Language};

use super::fonts::{FallbackFonts, needs_fallback};

/// An invisible letter that runs from left to right.
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// The SVG with each run of letters that need a fallback in a `tspan` that names its font. Those fonts are
/// added to `database`. Our markup is ASCII, so such letters occur only in text.
pub fn add(svg: &str, fallbacks: &FallbackFonts, database: &mut Database) -> String {
    let (mut marked, mut added) = (String::with_capacity(svg.len()), Vec::new());
    for (face, text) in runs(svg, fallbacks) {
        let Some(face) = face else {
            // After a fallback run, the rest of that line needs a span too.
            let (rest_of_line, markup) = text.split_at(text.find('<').unwrap_or(text.len()));
            if !added.is_empty() {
                marked += &format!("<tspan {}>{rest_of_line}</tspan>", baseline(&marked));
            }
            marked += markup;
            continue;
        };
        let family = format!("fallback-{}", face.id);
        if !added.contains(&face.id) {
            added.push(face.id);
            let families = vec![(family.clone(), Language::English_UnitedStates)];
            database.push_face_info(FaceInfo { families, ..face.clone() });
        }
        // The first mark takes the `dy`, which has to fall on the leftmost letter. The last takes the last `dx`.
        let dx: String = shifts(&text, &fallbacks.advances(face, &text)).iter().map(|em| format!(" {em}em")).collect();
        marked += &format!(
            r#"<tspan {} dx="0{dx}" font-family="{family}">{LEFT_TO_RIGHT_MARK}{text}{LEFT_TO_RIGHT_MARK}</tspan>"#,
            baseline(&marked)
        );
    }
    marked
}

/// The `y` and `dy` of the `text` element that `svg` ends in. A span that repeats them stays on the line, but is
/// shaped by itself; resvg loses glyphs when it shapes spans of several fonts together.
fn baseline(svg: &str) -> String {
    let tag = svg.rsplit("<text ").next().and_then(|element| element.split('>').next()).unwrap_or_default();
    let attributes = tag.split(' ').filter(|attribute| attribute.starts_with("y=") || attribute.starts_with("dy="));
    attributes.collect::<Vec<_>>().join(" ")
}

/// The SVG cut where the font changes. `None` is the built-in font, and markup.
fn runs<'a>(svg: &str, fallbacks: &'a FallbackFonts) -> Vec<(Option<&'a FaceInfo>, String)> {
    let mut runs: Vec<(Option<&FaceInfo>, String)> = Vec::new();
    for letter in svg.chars() {
        // Joiners, which have no outline, and spaces stay in the run, so that right-to-left words keep their order.
        let before = runs.last().and_then(|&(face, _)| face);
        let face = match letter {
            ' ' => before,
            _ if needs_fallback(letter) => fallbacks.face_for(letter).or(before),
            _ => None,
        };
        match runs.last_mut() {
            Some((_, text)) if face.map(|face| face.id) == before.map(|face| face.id) => text.push(letter),
            _ => runs.push((face, letter.into())),
        }
    }
    runs
}

/// For each letter of `text`, and for its end, the room in em to add before it. resvg gives a cluster of
/// glyphs the advance of its widest, where it needs their sum.
fn shifts(text: &str, advances: &[(usize, f32)]) -> Vec<f32> {
    let mut shifts = vec![0.0; text.chars().count() + 1];
    for cluster in advances.chunk_by(|a, b| a.0 == b.0) {
        let widths = cluster.iter().map(|&(_, advance)| advance);
        let next = advances.iter().map(|&(start, _)| start).filter(|&start| start > cluster[0].0).min();
        let letters_before = text[..next.unwrap_or(text.len())].chars().count();
        shifts[letters_before] = widths.clone().sum::<f32>() - widths.fold(0.0, f32::max);
    }
    shifts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_of_a_mixed_line_is_a_span_on_the_same_baseline() {
        let mut hack = Database::new();
        hack.load_font_data(epaint_default_fonts::HACK_REGULAR.to_vec());
        let svg = r#"<svg><text x="1" y="2" dy="3em">a ձուկ գայլ b</text></svg>"#;
        let marked = add(svg, &FallbackFonts::new(hack), &mut Database::new());
        assert!(marked.contains(">\u{200e}ձուկ գայլ \u{200e}</tspan>"), "{marked}");
        assert!(marked.ends_with(r#"<tspan y="2" dy="3em">b</tspan></text></svg>"#), "{marked}");
    }

    #[test]
    fn a_syllable_of_two_glyphs_gets_the_room_of_both() {
        // Three syllables, of three bytes a letter: one of one letter, then two of two.
        let advances = [(0, 0.5), (3, 0.25), (3, 0.75), (9, 0.5), (9, 0.125)];
        assert_eq!(shifts("मलिया", &advances), [0.0, 0.0, 0.0, 0.25, 0.0, 0.125]);
    }
}
