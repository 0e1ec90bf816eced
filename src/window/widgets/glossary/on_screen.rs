//! Finding the terms in all that a frame has painted, so that no panel has to mark its own.

use egui::epaint::TextShape;
use egui::{Context, FontFamily, Id, LayerId, Order, Pos2, Rect, Shape, Stroke};

use super::terms::{self, Term};
use crate::window::platform::input;
use crate::window::widgets::tips::{self, TipTarget};

/// How far beside a word a tap still counts, in points.
const TAP_MARGIN: f32 = 8.0;

/// A term, or the part of it that is on one line.
struct Occurrence {
    term: &'static Term,
    layer: LayerId,
    /// As much of it as can be seen.
    rect: Rect,
    /// Whether it is the first of its term in its text.
    is_first: bool,
}

/// Underlines the technical terms, and explains the term that is pointed at or tapped. Call it after all panels.
pub fn explain_terms(ctx: &Context) {
    let all = occurrences(ctx);
    let stroke = Stroke::new(1.0, ctx.style().visuals.weak_text_color());
    for one in all.iter().filter(|one| one.term.is_technical && one.is_first) {
        if !tips::is_on_control(ctx, one.layer, one.rect.center()) {
            let ends = [one.rect.left_bottom(), one.rect.right_bottom()];
            ctx.layer_painter(one.layer).extend(Shape::dashed_line(&ends, stroke, 1.0, 2.0));
        }
    }
    let tapped = tips::tapped(ctx).and_then(|place| nearest(ctx, &all, place, TAP_MARGIN));
    let pointed = tapped.or_else(|| nearest(ctx, &all, ctx.pointer_hover_pos()?, 0.0));
    let pointed =
        pointed.filter(|one| !input::is_typing(ctx) || !tips::is_on_control(ctx, one.layer, one.rect.center()));
    tips::set_footnote(ctx, pointed.filter(|one| one.term.is_technical).map(|one| one.term.meaning));
    if let Some(&Occurrence { term, layer, rect, .. }) = pointed.filter(|_| !tips::is_claimed(ctx)) {
        let target = TipTarget { id: Id::new(term.meaning), layer, rect: rect.expand(TAP_MARGIN) };
        target.show_when_due(ctx, |ui| _ = ui.label(term.meaning));
    }
}

fn nearest<'a>(ctx: &Context, all: &'a [Occurrence], place: Pos2, margin: f32) -> Option<&'a Occurrence> {
    let top = tips::layer_at(ctx, place);
    let near = all.iter().filter(|one| one.layer == top && one.rect.expand(margin).contains(place));
    near.min_by(|a, b| a.rect.distance_to_pos(place).total_cmp(&b.rect.distance_to_pos(place)))
}

fn occurrences(ctx: &Context) -> Vec<Occurrence> {
    let mut layers = vec![LayerId::background()];
    ctx.memory(|memory| layers.extend(memory.layer_ids().filter(|layer| *layer != LayerId::background())));
    let mut all = Vec::new();
    ctx.graphics(|graphics| {
        for layer in layers.into_iter().filter(|layer| layer.order != Order::Tooltip) {
            for painted in graphics.get(layer).into_iter().flat_map(|list| list.all_entries()) {
                if let Shape::Text(text) = &painted.shape {
                    add_occurrences(text, layer, painted.clip_rect, &mut all);
                }
            }
        }
    });
    all
}

fn add_occurrences(text: &TextShape, layer: LayerId, clip: Rect, all: &mut Vec<Occurrence>) {
    if text.galley.job.sections.first().is_none_or(|first| first.format.font_id.family == FontFamily::Monospace) {
        return;
    }
    let (mut letters, mut rects) = (Vec::new(), Vec::new());
    for row in &text.galley.rows {
        for glyph in &row.glyphs {
            letters.push(u8::try_from(glyph.chr).map_or(b' ', |letter| letter.to_ascii_lowercase()));
            rects.push(glyph.logical_rect().translate(text.pos.to_vec2()));
        }
        if row.ends_with_newline {
            letters.push(b'\n');
            rects.push(Rect::NOTHING);
        }
    }
    let found = terms::find(&letters);
    for (number, (place, term)) in found.iter().enumerate() {
        let is_first = found[..number].iter().all(|(_, earlier)| earlier.meaning != term.meaning);
        let lines = rects[place.clone()].chunk_by(|one, next| one.left() <= next.left());
        let seen = lines.map(|line| line[0].union(line[line.len() - 1]).intersect(clip)).filter(Rect::is_positive);
        all.extend(seen.map(|rect| Occurrence { term, layer, rect, is_first }));
    }
}
