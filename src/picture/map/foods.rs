//! A shape for each food and each block, so that they differ in greyscale too.

use crate::picture::graphics::drawing::{DrawnShape, Placement, Position};
use crate::picture::graphics::palette::{BLACK, Colour, Palette, WHITE};

/// Food 0 is plants, and the named foods follow.
pub fn shapes(food: usize, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
    const KINDS: [fn(Placement, Colour) -> Vec<DrawnShape>; 8] =
        [sprout, berries, nut, mushroom, grain, flower, root, star];
    KINDS[food % KINDS.len()](place, palette.food(food))
}

const LEAF: [Position; 6] = [[0.0, 0.0], [0.3, -0.19], [0.62, -0.19], [1.0, 0.0], [0.62, 0.19], [0.3, 0.19]];

fn leaf(root: Placement, degrees: f32, length: f32, fill: Colour) -> DrawnShape {
    root.facing(degrees).scaled(length).polygon(&LEAF, fill)
}

fn sprout(place: Placement, green: Colour) -> Vec<DrawnShape> {
    let (root, shade) = (place.moved([0.0, 0.17]), green.towards(BLACK, 0.15));
    vec![
        place.line(&[[0.0, 0.32], [0.0, 0.1]], 0.05, shade),
        leaf(root, -152.0, 0.38, shade),
        leaf(root, -28.0, 0.38, shade),
        leaf(root, -90.0, 0.5, green),
    ]
}

fn berries(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    let berry = |[x, y]: Position| {
        [place.disc([x, y], 0.125, colour), place.disc([x - 0.04, y - 0.04], 0.03, colour.lighter())]
    };
    let stalk = place.line(&[[0.0, -0.1], [0.02, -0.22], [0.1, -0.29]], 0.045, colour.darker());
    [stalk].into_iter().chain([[-0.13, -0.04], [0.13, -0.04], [0.0, 0.17]].into_iter().flat_map(berry)).collect()
}

fn nut(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    vec![
        place.line(&[[0.0, -0.15], [0.04, -0.3]], 0.05, colour.darker()),
        place.polygon(&[[-0.18, -0.06], [0.18, -0.06], [0.15, 0.16], [0.0, 0.3], [-0.15, 0.16]], colour),
        place.polygon(&[[-0.23, -0.03], [-0.19, -0.16], [0.0, -0.22], [0.19, -0.16], [0.23, -0.03]], colour.darker()),
    ]
}

fn mushroom(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    vec![
        place.rectangle([-0.07, 0.0], [0.07, 0.28], colour.lighter()),
        place.polygon(
            &[[-0.29, 0.05], [-0.23, -0.14], [-0.08, -0.25], [0.08, -0.25], [0.23, -0.14], [0.29, 0.05]],
            colour,
        ),
        place.disc([-0.08, -0.1], 0.045, colour.towards(WHITE, 0.8)),
        place.disc([0.12, -0.05], 0.035, colour.towards(WHITE, 0.8)),
    ]
}

fn grain(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    let pair = |y| [-135.0, -45.0].map(|degrees| leaf(place.moved([0.0, y]), degrees, 0.28, colour));
    let stalk = [
        place.line(&[[0.0, 0.34], [0.0, -0.1]], 0.04, colour.darker()),
        leaf(place.moved([0.0, -0.08]), -90.0, 0.28, colour),
    ];
    stalk.into_iter().chain([0.02, 0.2].into_iter().flat_map(pair)).collect()
}

fn flower(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    let petals = (0..5u8).map(|petal| place.facing(72.0 * f32::from(petal) - 90.0).disc([0.17, 0.0], 0.11, colour));
    petals.chain([place.disc([0.0; 2], 0.09, colour.darker())]).collect()
}

fn root(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    let leaves = [-125.0, -55.0].map(|degrees| leaf(place.moved([0.0, -0.1]), degrees, 0.27, colour.darker()));
    leaves.into_iter().chain([place.polygon(&[[-0.15, -0.12], [0.15, -0.12], [0.0, 0.34]], colour)]).collect()
}

fn star(place: Placement, colour: Colour) -> Vec<DrawnShape> {
    (0..5u8).map(|arm| leaf(place, 72.0 * f32::from(arm) - 90.0, 0.33, colour)).collect()
}

/// A cube, with as many pips as its colour's number, so that colours differ in greyscale too.
pub fn block(place: Placement, colour: u8, palette: &Palette) -> Vec<DrawnShape> {
    let fill = palette.block(colour);
    let mut shapes = vec![
        place.polygon(&[[-0.32, -0.17], [-0.17, -0.32], [0.32, -0.32], [0.17, -0.17]], fill.lighter()),
        place.polygon(&[[0.17, -0.17], [0.32, -0.32], [0.32, 0.17], [0.17, 0.32]], fill.darker()),
        place.rectangle([-0.32, -0.17], [0.17, 0.32], fill),
    ];
    let face = place.moved([-0.075, 0.075]);
    let spread = if colour > 1 { 0.13 } else { 0.0 };
    shapes.extend((0..colour).map(|pip| {
        let turn = 45.0 + 360.0 * f32::from(pip) / f32::from(colour);
        face.facing(turn).disc([spread, 0.0], 0.05, palette.ground)
    }));
    shapes
}
