//! Pictures as files hold them: SVG, and PNG.

use std::collections::BTreeSet;
use std::sync::Arc;

use minijinja::HtmlEscape;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Source;
use resvg::usvg::{Options, Tree};

use super::drawing::{DrawnShape, Position, VectorImage};
use super::fonts::{BUILT_IN_FONT, FallbackFonts, needs_fallback};
use super::palette::Palette;

/// A drawing on the palette's paper, `scale` pixels to its unit.
pub fn svg(drawing: &VectorImage, scale: f32, palette: &Palette) -> String {
    let [width, height] = drawing.size.map(|side| (side * scale).ceil());
    let shapes: String = drawing.shapes.iter().map(|shape| element(shape, scale) + "\n").collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">
<rect width="{width}" height="{height}" fill="{}"/>
{shapes}</svg>
"#,
        palette.paper
    )
}

fn element(shape: &DrawnShape, scale: f32) -> String {
    let px = |length: &f32| (length * scale * 100.0).round() / 100.0;
    let path =
        |points: &[Position]| -> String { points.iter().map(|[x, y]| format!("{},{} ", px(x), px(y))).collect() };
    let circle = |[x, y]: &Position, r| format!(r#"circle cx="{}" cy="{}" r="{}""#, px(x), px(y), px(r));
    let stroke = |width, colour| format!(r#"fill="none" stroke="{colour}" stroke-width="{}""#, px(width));
    match shape {
        DrawnShape::Polygon { points, fill } => {
            format!(r#"<polygon points="{}" fill="{fill}"/>"#, path(points))
        }
        DrawnShape::Disc { centre, radius, fill } => format!(r#"<{} fill="{fill}"/>"#, circle(centre, radius)),
        DrawnShape::Ring { centre, radius, width, colour } => {
            format!("<{} {}/>", circle(centre, radius), stroke(width, colour))
        }
        DrawnShape::Line { points, width, colour } => {
            format!(r#"<polyline points="{}" {}/>"#, path(points), stroke(width, colour))
        }
        DrawnShape::Text { left: [x, y], size, text, colour } => format!(
            r#"<text x="{}" y="{}" dy="0.35em" font-size="{}" fill="{colour}">{}</text>"#,
            px(x),
            px(y),
            px(size),
            HtmlEscape(&one_line(text, usize::MAX))
        ),
    }
}

/// A user's text on one line of at most `most` letters, without those that XML cannot hold.
pub fn one_line(text: &str, most: usize) -> String {
    let printable = |letter: char| match letter {
        '\u{fffe}' | '\u{ffff}' => ' ',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    let mut letters = text.chars().map(printable);
    let mut line: String = letters.by_ref().take(most).collect();
    if letters.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// The pixels of an SVG picture made by this program, at `zoom` times its size.
///
/// Letters that the built-in font has are drawn with it, so most pictures are the same on every machine.
pub fn pixels(svg: &str, zoom: f32) -> Pixmap {
    render(svg, zoom, FallbackFonts::of_system)
}

/// `fallbacks` is called only if the picture needs them.
fn render<'a>(svg: &str, zoom: f32, fallbacks: impl Fn() -> &'a FallbackFonts) -> Pixmap {
    let mut options = Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_source(Source::Binary(Arc::new(BUILT_IN_FONT)));
    fonts.set_sans_serif_family("Ubuntu");
    for letter in svg.chars().filter(|&letter| needs_fallback(letter)).collect::<BTreeSet<_>>() {
        if let Some(face) = fallbacks().face_for(letter) {
            fonts.push_face_info(face.clone());
        }
    }
    let tree = Tree::from_str(svg, &options).expect("our own SVG is well formed");
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * zoom) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a picture has a size");
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    pixmap
}

/// The bytes of a PNG file of [`pixels`].
pub fn png(svg: &str, zoom: f32) -> Vec<u8> {
    pixels(svg, zoom).encode_png().expect("writing to memory succeeds")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::palette::LIGHT;

    #[test]
    fn text_stays_text_and_is_drawn() {
        let text = DrawnShape::Text {
            left: [0.0, 0.5],
            size: 0.8,
            text: "</text><script>\u{0}&\u{ffff}".into(),
            colour: LIGHT.ink,
        };
        let drawing = VectorImage { size: [10.0, 1.0], shapes: vec![text] };
        let svg = svg(&drawing, 20.0, &LIGHT);
        assert!(!svg.contains("<script"));
        let inked = pixels(&svg, 1.0).pixels().iter().filter(|pixel| pixel.red() < 160).count();
        assert!(inked > 50, "{inked} dark pixels");
    }

    #[test]
    fn letters_that_the_built_in_font_lacks_are_drawn_with_another() {
        let mut database = resvg::usvg::fontdb::Database::new();
        database.load_font_data(epaint_default_fonts::HACK_REGULAR.to_vec());
        let (hack, none) = (FallbackFonts::new(database), FallbackFonts::new(Default::default()));
        let picture = |fonts: &FallbackFonts, text: &str| {
            let text = DrawnShape::Text { left: [0.0, 0.5], size: 0.8, text: text.into(), colour: LIGHT.ink };
            let svg = svg(&VectorImage { size: [10.0, 1.0], shapes: vec![text] }, 20.0, &LIGHT);
            render(&svg, 1.0, || fonts).take()
        };
        // Two Armenian names.
        assert!(picture(&none, "ձուկ meals") == picture(&none, "գայլ meals"), "both are boxes");
        assert!(picture(&hack, "ձուկ meals") != picture(&hack, "գայլ meals"));
        assert!(picture(&hack, "fish meals") == picture(&none, "fish meals"));
    }

    #[test]
    fn a_long_line_is_cut() {
        assert_eq!(one_line("a\nlong title", 6), "a lon…");
        assert_eq!(one_line("größer", 6), "größer");
    }
}
