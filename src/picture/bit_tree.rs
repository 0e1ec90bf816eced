//! The tree of the living, with time running to the right. At one bit, each branch has the colour of its state.

use std::collections::BTreeMap;

use super::graphics::drawing::{DrawnShape, Position, VectorImage};
use super::graphics::export::one_line;
use super::graphics::palette::{Colour, LIGHT, Palette};
use crate::sim::{Mutation, Tree};
use crate::study::ancestry::Ancestry;
use crate::study::ancestry::words::trait_in_words;

const WIDTH: f32 = 940.0;
/// Of the tree within the picture. The margins hold the founders' and the living's labels.
const LEFT: f32 = 110.0;
const RIGHT: f32 = WIDTH - 170.0;
const TOP: f32 = 86.0;
/// The height of a label, and of a leaf's row where there is room.
const ROW: f32 = 12.0;
/// With more leaves than this, rows are narrower, and only some have a label.
const MOST_ROWS: usize = 160;

/// Its unit is a pixel. There must be somebody alive. Without a bit, it is the tree of genomes that were never crossed.
pub fn picture(ancestry: &Ancestry, bit: Option<usize>) -> VectorImage {
    let (run, tree, now) = (&ancestry.run, ancestry.genealogy().tree(bit.unwrap_or(0)), ancestry.tick);
    let (rows, row) = (tree.rows(), ROW * (MOST_ROWS as f32 / tree.leaves as f32).min(1.0));
    let bottom = TOP + row * tree.leaves as f32 + 6.0;
    // Most of a long run lies before the common ancestor, and is left out.
    let start =
        tree.common_ancestor().map_or(0, |ancestor| ancestor.born.saturating_sub((now - ancestor.born) / 8 + 1));
    let x = |tick: u64| LEFT + (RIGHT - LEFT) * tick.saturating_sub(start) as f32 / (now - start).max(1) as f32;
    let y = |node: usize| TOP + row * (rows[node] + 0.5);
    let colour = |state: bool| if bit.is_some() { LIGHT.series(usize::from(!state)) } else { LIGHT.accent };
    let line = |points: [Position; 2], state| DrawnShape::Line {
        points: points.into(),
        width: (row / 6.0).max(0.6),
        colour: colour(state),
    };

    let (title, key) = match bit {
        Some(bit) => (
            format!("The living's tree at bit {bit} ({})", trait_in_words(run.world(), ancestry.species, bit)),
            "Blue is 0, and orange is 1. A dot is a mutation. ",
        ),
        None => ("The living's tree".into(), ""),
    };
    let cut =
        if start > 0 { format!("The line from the founder up to tick {start} is left out.") } else { String::new() };
    let which = if row < ROW { format!("some of the {} living", tree.leaves) } else { "the living".into() };
    let mut shapes = vec![
        text([20.0, 22.0], 17.0, title, LIGHT.ink),
        text([20.0, 46.0], 12.0, format!("The numbers are the ids of {which}, and of their ancestors."), LIGHT.muted),
        text([20.0, 62.0], 12.0, format!("{key}{cut}"), LIGHT.muted),
    ];
    shapes.extend(time_axis([start, now], x, [TOP - 6.0, bottom], &LIGHT));

    let (heirs, mut dots) = (heirs(&tree), Vec::new());
    for (number, node) in tree.nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        let (above, end) = (tree.nodes[parent], if number < tree.leaves { now } else { node.born });
        let (mut from, mut state) = (x(above.born), above.state);
        shapes.push(line([[from, y(parent)], [from, y(number)]], state));
        let story = bit.and_then(|bit| ancestry.genealogy().story(tree.nodes[heirs[number].0].critter, bit));
        let is_on_branch = |one: &Mutation| {
            (above.critter, above.born) < (one.critter, one.arose_at)
                && (one.critter, one.arose_at) <= (node.critter, node.born)
        };
        for mutation in story.into_iter().flat_map(|story| story.mutations).filter(is_on_branch) {
            let at = x(mutation.arose_at);
            shapes.extend((at > from).then(|| line([[from, y(number)], [at, y(number)]], state)));
            (from, state) = (at, mutation.to == 1);
            let dot = DrawnShape::Disc {
                centre: [at, y(number)],
                radius: (row / 3.0).max(2.0),
                fill: colour(state).darker(),
            };
            dots.extend((mutation.arose_at >= start).then_some(dot));
        }
        shapes.push(line([[from, y(number)], [x(end), y(number)]], node.state));
    }
    shapes.append(&mut dots);
    shapes.extend(labels(ancestry, &tree, &heirs, |node| [x(tree.nodes[node].born), y(node)]));
    VectorImage { size: [WIDTH, bottom + 46.0], shapes }
}

/// For the founders, the ancestors of a twentieth of the living or more, and the living with their regions. Those with
/// most heirs come first, and one that would cover another is left out.
fn labels(
    ancestry: &Ancestry,
    tree: &Tree,
    heirs: &[(usize, usize)],
    place: impl Fn(usize) -> Position,
) -> Vec<DrawnShape> {
    let run = &ancestry.run;
    let region_of = |one: crate::sim::Critter| Some((one.id, &run.world().regions()[run.region_at(one.at)?].name));
    let regions: BTreeMap<_, _> = run.critters_of(ancestry.species).filter_map(region_of).collect();
    let mut order: Vec<usize> = (0..tree.nodes.len()).collect();
    order.sort_by(|&a, &b| heirs[b].1.cmp(&heirs[a].1).then(place(a)[1].total_cmp(&place(b)[1])));
    let (mut shapes, mut taken) = (Vec::new(), Vec::<[f32; 3]>::new());
    for number in order {
        let (id, [x, y]) = (tree.nodes[number].critter, place(number));
        let width = |words: &str| 6.0 * words.chars().count() as f32;
        let ([left, y], words) = if number < tree.leaves {
            let region = regions.get(&id).map(|name| format!(", {}", one_line(name, 18))).unwrap_or_default();
            ([RIGHT + 6.0, y], format!("{id}{region}"))
        } else if tree.nodes[number].parent.is_none() {
            let words = format!("founder {id}");
            ([(x - 6.0 - width(&words)).max(2.0), y], words)
        } else if heirs[number].1 >= (tree.leaves / 20).max(5) {
            ([x - 2.0 - width(&id.to_string()), y - 7.0], id.to_string())
        } else {
            continue;
        };
        let right = left + width(&words);
        if taken.iter().all(|&[from, to, at]| to < left || right < from || (at - y).abs() > ROW - 0.1) {
            taken.push([left, right, y]);
            shapes.push(text([left, y], 10.0, words, LIGHT.ink));
        }
    }
    shapes
}

/// By node: one of the leaves below it, and how many there are.
fn heirs(tree: &Tree) -> Vec<(usize, usize)> {
    let mut heirs: Vec<_> = (0..tree.nodes.len()).map(|node| (node, usize::from(node < tree.leaves))).collect();
    for (node, parent) in tree.nodes.iter().enumerate().filter_map(|(node, one)| Some((node, one.parent?))) {
        heirs[parent] = (heirs[node].0, heirs[parent].1 + heirs[node].1);
    }
    heirs
}

pub(super) fn text(left: Position, size: f32, text: String, colour: Colour) -> DrawnShape {
    DrawnShape::Text { left, size, text, colour }
}

/// Upright lines at round ticks from `start` to `end`, with as many numbers below as there is room for.
pub(super) fn time_axis(
    [start, end]: [u64; 2],
    x: impl Fn(u64) -> f32,
    [top, bottom]: [f32; 2],
    palette: &Palette,
) -> Vec<DrawnShape> {
    let mark = |tick: u64| {
        let number = tick.to_string();
        [
            DrawnShape::Line { points: vec![[x(tick), top], [x(tick), bottom]], width: 1.0, colour: palette.rule },
            text([x(tick) - 3.3 * number.len() as f32, bottom + 12.0], 12.0, number, palette.muted),
        ]
    };
    let name = text([(x(start) + x(end)) / 2.0 - 10.0, bottom + 30.0], 12.0, "tick".into(), palette.muted);
    round_ticks([start, end], x(end) - x(start)).flat_map(mark).chain([name]).collect()
}

/// The ticks that are marked on an axis of some length.
pub(super) fn round_ticks([start, end]: [u64; 2], length: f32) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let most = ((length / 60.0) as u64).clamp(2, 10);
    let step = steps.find(|step| (end - start) / step < most).unwrap_or(u64::MAX);
    (start.div_ceil(step)..=end / step).map(move |nth| nth * step)
}
