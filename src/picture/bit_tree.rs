//! The tree of the living at one bit, with time running to the right and each branch in the colour of its state.

use super::drawing::{Shape, VectorImage};
use super::muller::colour_of_state;
use super::palette::{Colour, LIGHT};
use crate::sim::{Genealogy, Mutation, Run, Tree};
use crate::study::ancestry::words::trait_in_words;

const WIDTH: f32 = 940.0;
/// Of the tree within the picture. The margins hold the founders' and the living's ids.
const LEFT: f32 = 100.0;
const RIGHT: f32 = WIDTH - 80.0;
const TOP: f32 = 70.0;
const ROW: f32 = 12.0;
/// With more leaves than this, rows are narrower and have no ids.
const MOST_LABELLED: usize = 120;

/// Its unit is a pixel. There must be somebody alive.
pub fn picture(run: &Run, species: usize, genealogy: &Genealogy, bit: usize) -> VectorImage {
    let (tree, now) = (genealogy.tree(bit), run.tick());
    let row = ROW * (MOST_LABELLED as f32 / tree.leaves as f32).min(1.0);
    let (is_labelled, bottom) = (tree.leaves <= MOST_LABELLED, TOP + row * tree.leaves as f32 + 6.0);
    // Most of a long run lies before the common ancestor, and is left out.
    let start =
        tree.common_ancestor().map_or(0, |ancestor| ancestor.born.saturating_sub((now - ancestor.born) / 8 + 1));
    let x = |tick: u64| LEFT + (RIGHT - LEFT) * tick.saturating_sub(start) as f32 / (now - start).max(1) as f32;
    let text = |left, size, text: String, colour| Shape::Text { left, size, text, colour };
    let line = |points: [[f32; 2]; 2], colour: Colour| Shape::Line {
        points: points.into(),
        width: (row / 6.0).max(0.4),
        colour,
    };

    let title = format!("The living's tree at bit {bit} ({})", trait_in_words(run.world(), species, bit));
    let cut =
        if start > 0 { format!(" The line from the founder up to tick {start} is left out.") } else { String::new() };
    let key = format!("Blue is 0, and orange is 1. A dot is a mutation.{cut}");
    let mut shapes = vec![text([20.0, 22.0], 17.0, title, LIGHT.ink), text([20.0, 46.0], 12.0, key, LIGHT.muted)];
    for tick in round_ticks(start, now) {
        shapes.push(Shape::Line {
            points: vec![[x(tick), TOP - 6.0], [x(tick), bottom]],
            width: 1.0,
            colour: LIGHT.rule,
        });
        shapes.push(text(
            [x(tick) - 3.3 * tick.to_string().len() as f32, bottom + 12.0],
            12.0,
            tick.to_string(),
            LIGHT.muted,
        ));
    }
    shapes.push(text([(LEFT + RIGHT) / 2.0 - 10.0, bottom + 30.0], 12.0, "tick".into(), LIGHT.muted));

    let (rows, heirs) = rows_and_heirs(&tree);
    let y = |node: usize| TOP + row * (rows[node] + 0.5);
    let mut dots = Vec::new();
    for (number, node) in tree.nodes.iter().enumerate() {
        let Some(parent) = node.parent else {
            let left = (x(node.born) - 88.0).max(4.0);
            shapes.extend(
                (is_labelled || tree.roots().nth(20).is_none())
                    .then(|| text([left, y(number)], 11.0, format!("founder {}", node.critter), LIGHT.ink)),
            );
            continue;
        };
        let (above, end) = (tree.nodes[parent], if number < tree.leaves { now } else { node.born });
        let (mut from, mut state) = (x(above.born), above.state);
        shapes.push(line([[from, y(parent)], [from, y(number)]], colour_of_state(state)));
        let mutations = genealogy.story(tree.nodes[heirs[number]].critter, bit).map(|story| story.mutations);
        let is_on_branch = |one: &Mutation| {
            (above.critter, above.born) < (one.critter, one.arose_at)
                && (one.critter, one.arose_at) <= (node.critter, node.born)
        };
        for mutation in mutations.into_iter().flatten().filter(is_on_branch) {
            let at = x(mutation.arose_at);
            shapes.extend((at > from).then(|| line([[from, y(number)], [at, y(number)]], colour_of_state(state))));
            (from, state) = (at, mutation.to == 1);
            let dot = Shape::Disc {
                centre: [at, y(number)],
                radius: (row / 3.0).max(2.0),
                fill: colour_of_state(state).darker(),
            };
            dots.extend((mutation.arose_at >= start).then_some(dot));
        }
        shapes.push(line([[from, y(number)], [x(end), y(number)]], colour_of_state(node.state)));
        if number < tree.leaves && is_labelled {
            shapes.push(text([RIGHT + 6.0, y(number)], 10.0, node.critter.to_string(), LIGHT.ink));
        }
    }
    shapes.append(&mut dots);
    VectorImage { size: [WIDTH, bottom + 46.0], shapes }
}

/// By node: its row, which for an ancestor is midway between its children's, and one of the leaves below it.
fn rows_and_heirs(tree: &Tree) -> (Vec<f32>, Vec<usize>) {
    let (children, mut open) = (tree.children(), tree.roots().collect::<Vec<_>>());
    let (mut rows, mut heirs, mut next_row) =
        (vec![0.0; tree.nodes.len()], (0..tree.nodes.len()).collect::<Vec<_>>(), 0.0);
    while let Some(node) = open.pop() {
        open.extend(&children[node]);
        if node < tree.leaves {
            (rows[node], next_row) = (next_row, next_row + 1.0);
        }
    }
    for node in tree.leaves..tree.nodes.len() {
        let (first, last) = (children[node][0], children[node][children[node].len() - 1]);
        (rows[node], heirs[node]) = ((rows[first] + rows[last]) / 2.0, heirs[first]);
    }
    (rows, heirs)
}

/// Up to ten round ticks from `start` to `end`.
fn round_ticks(start: u64, end: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| (end - start) / step < 10).unwrap_or(u64::MAX);
    (start.div_ceil(step)..=end / step).map(move |nth| nth * step)
}
