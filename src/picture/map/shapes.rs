//! Where cells lie, and what stands on them. The unit is a cell's width.

use super::foods;
use super::ground::Ground;
use crate::picture::graphics::drawing::{Placement, Position, Shape, distance};
use crate::picture::graphics::palette::{BLACK, Colour, Palette, WHITE};

/// From one row's centres to the next's.
pub const ROW_HEIGHT: f32 = 0.866_025_4;
/// From a cell's centre to its corners.
pub const CELL_RADIUS: f32 = 0.577_350_26;

/// The centre of cell `[x, y]`.
pub fn centre([x, y]: [u16; 2]) -> Position {
    [f32::from(x) + 0.5 + f32::from(y % 2) / 2.0, f32::from(y) * ROW_HEIGHT + CELL_RADIUS]
}

/// The size of the picture of a whole grid.
pub fn extent([width, height]: [u16; 2]) -> Position {
    [f32::from(width) + 0.5, (f32::from(height) - 1.0) * ROW_HEIGHT + 2.0 * CELL_RADIUS]
}

/// The cell of a `[width, height]` grid that `point` lies in.
pub fn cell_at(point: Position, [width, height]: [u16; 2]) -> Option<[u16; 2]> {
    let above = ((point[1] - CELL_RADIUS) / ROW_HEIGHT).floor();
    let nearest_in = |y: f32| {
        let shift = y.rem_euclid(2.0) / 2.0;
        let x = (point[0] - shift).floor();
        (distance(point, [x + 0.5 + shift, y * ROW_HEIGHT + CELL_RADIUS]), x, y)
    };
    let (upper, lower) = (nearest_in(above), nearest_in(above + 1.0));
    let (_, x, y) = if upper.0 <= lower.0 { upper } else { lower };
    let inside = (0.0..f32::from(width)).contains(&x) && (0.0..f32::from(height)).contains(&y);
    inside.then_some([x as u16, y as u16])
}

/// A cell's hexagon, a little small so that a seam shows between neighbours.
pub fn tile(place: Placement, fill: Colour) -> Shape {
    place.facing(30.0).regular(6, CELL_RADIUS * 0.95, fill)
}

/// The outline by which a kind of life is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// A drop with a pointed nose: it follows a genome.
    Evolver,
    /// A round head with feelers.
    Learner,
    /// A fish: it wanders at random.
    Wanderer,
    /// A dart with fins: it eats other critters.
    Hunter,
    /// A cart with two prongs: it carries blocks.
    Builder,
}

/// How one critter looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CritterLook {
    pub form: Form,
    pub colour: Colour,
    /// 0 to 5, clockwise from east.
    pub heading: u8,
    /// How much of the body is filled, from 0 to [`CritterLook::FULL`].
    pub strength: u8,
    /// The ring that a matable critter wears.
    pub ring: Option<Colour>,
    /// The colour of the block it carries.
    pub load: Option<u8>,
    /// How many cells it sees, in a species that can see at all.
    pub sight: Option<u8>,
    /// It has a pale outline there, so that its own colour can be anything.
    pub is_in_the_dark: bool,
}

/// How a cell's ground looks, or what is on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    Ground(Ground),
    /// 0 is a plant, and the named foods follow.
    Food(usize),
    Block(u8),
    Wall,
    Critter(CritterLook),
}

impl Look {
    /// Its full picture, for a cell centred on `place`.
    pub fn shapes(self, place: Placement, palette: &Palette) -> Vec<Shape> {
        match self {
            Look::Ground(ground) => ground.shapes(place, palette),
            Look::Food(food) => foods::shapes(food, place, palette),
            Look::Block(colour) => block(place, colour, palette),
            Look::Wall => vec![self.speck(place, palette)],
            Look::Critter(figure) => figure.shapes(figure.facing(place), palette),
        }
    }

    /// Its full picture or, if not `is_detailed`, its speck and that of its load.
    pub fn drawn(self, place: Placement, is_detailed: bool, palette: &Palette) -> Vec<Shape> {
        match self {
            _ if is_detailed => self.shapes(place, palette),
            Look::Critter(CritterLook { load: Some(colour), .. }) => {
                vec![self.speck(place, palette), Look::Block(colour).speck(place.scaled(0.6), palette)]
            }
            _ => vec![self.speck(place, palette)],
        }
    }

    /// One shape to stand for it, where a cell is only a few pixels wide.
    pub fn speck(self, place: Placement, palette: &Palette) -> Shape {
        let colour = self.colour(palette);
        match self {
            Look::Ground(ground) => ground.speck(place, palette),
            Look::Food(0) => place.regular(4, 0.33, colour),
            Look::Food(_) => place.disc([0.0; 2], 0.27, colour),
            Look::Block(_) => place.rectangle([-0.4, -0.4], [0.4, 0.4], colour),
            Look::Wall => place.facing(30.0).regular(6, CELL_RADIUS * 1.07, colour),
            Look::Critter(CritterLook { ring: Some(_), .. }) => place.regular(6, 0.52, colour),
            Look::Critter(figure) => {
                figure.facing(place).polygon(&[[0.62, 0.0], [-0.42, 0.46], [-0.42, -0.46]], colour)
            }
        }
    }

    /// Its main colour.
    pub fn colour(self, palette: &Palette) -> Colour {
        match self {
            Look::Ground(ground) => ground.colour(palette),
            Look::Food(food) => palette.food(food),
            Look::Block(colour) => palette.block(colour),
            Look::Wall => palette.wall,
            Look::Critter(figure) => figure.colour,
        }
    }
}

/// A cube, with as many pips as its colour's number, so that colours differ in greyscale too.
fn block(place: Placement, colour: u8, palette: &Palette) -> Vec<Shape> {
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

impl CritterLook {
    /// The `strength` of a critter that could be no stronger.
    pub const FULL: u8 = 12;

    /// A strong critter that faces east and carries nothing.
    pub fn new(form: Form, colour: Colour) -> Self {
        Self {
            form,
            colour,
            heading: 0,
            strength: Self::FULL,
            ring: None,
            load: None,
            sight: None,
            is_in_the_dark: false,
        }
    }

    fn facing(self, place: Placement) -> Placement {
        place.facing(60.0 * f32::from(self.heading))
    }

    /// Its full picture, facing the way `place` does, whatever its heading.
    pub fn shapes(self, mut place: Placement, palette: &Palette) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if let Some(ring) = self.ring {
            shapes.push(place.ring(0.44, 0.075, ring));
            place = place.scaled(0.86);
        }
        self.form.limbs(place, self.colour, &mut shapes);
        let body = self.form.body();
        if self.is_in_the_dark {
            shapes.push(place.scaled(1.16).polygon(body, self.colour.towards(WHITE, 0.7)));
        }
        shapes.push(place.polygon(body, self.colour));
        // As strength falls, the body turns pale from the tail forwards.
        let hollow = 1.0 - f32::from(self.strength) / f32::from(Self::FULL);
        if hollow > 0.0 {
            let pale = self.colour.towards(palette.ground, 0.8);
            shapes.push(place.scaled(0.8).polygon(&hind_part(body, hollow), pale));
        }
        shapes.extend([-1.0, 1.0].into_iter().flat_map(|side| self.eye(place, side)));
        if let Some(colour) = self.load {
            let held = place.moved([0.34, 0.0]).facing(0.0).scaled(0.62);
            shapes.extend(block(held, colour, palette));
        }
        shapes
    }

    /// In a species that can see, eyes grow with sight, and the blind have none.
    fn eye(self, place: Placement, side: f32) -> Vec<Shape> {
        match self.sight {
            None => vec![place.disc([0.12, 0.1 * side], 0.075, WHITE), place.disc([0.14, 0.1 * side], 0.042, BLACK)],
            Some(0) => Vec::new(),
            Some(sight) => {
                let radius = 0.05 + 0.05 * f32::from(sight.min(12)).sqrt();
                let eye = place.moved([0.12, (radius + 0.025) * side]).scaled(radius);
                vec![
                    eye.disc([0.0; 2], 1.16, self.colour.darker()),
                    eye.disc([0.0; 2], 1.0, WHITE),
                    eye.disc([0.27, 0.0], 0.55, BLACK),
                ]
            }
        }
    }
}

/// The rearmost `share` of the length of a convex `body`.
fn hind_part(body: &[Position], share: f32) -> Vec<Position> {
    let (tail, nose) = body.iter().fold((0f32, 0f32), |(lo, hi), p| (lo.min(p[0]), hi.max(p[0])));
    let cut = tail + (nose - tail) * share * 0.98;
    let mut part = Vec::new();
    for (&from, &to) in body.iter().zip(body.iter().cycle().skip(1)) {
        if from[0] <= cut {
            part.push(from);
        }
        if (from[0] <= cut) != (to[0] <= cut) {
            part.push([cut, from[1] + (to[1] - from[1]) * (cut - from[0]) / (to[0] - from[0])]);
        }
    }
    part
}

impl Form {
    /// Convex, and facing east.
    #[rustfmt::skip]
    fn body(self) -> &'static [Position] {
        match self {
            Form::Evolver => &[
                [0.47, 0.0], [0.12, 0.26], [-0.04, 0.32], [-0.2, 0.29], [-0.33, 0.19], [-0.39, 0.06],
                [-0.39, -0.06], [-0.33, -0.19], [-0.2, -0.29], [-0.04, -0.32], [0.12, -0.26],
            ],
            Form::Learner => &[
                [0.27, 0.08], [0.19, 0.23], [0.04, 0.31], [-0.12, 0.31], [-0.27, 0.23], [-0.35, 0.08],
                [-0.35, -0.08], [-0.27, -0.23], [-0.12, -0.31], [0.04, -0.31], [0.19, -0.23], [0.27, -0.08],
            ],
            Form::Wanderer => &[
                [0.44, 0.0], [0.3, 0.16], [0.1, 0.24], [-0.1, 0.19], [-0.27, 0.0],
                [-0.1, -0.19], [0.1, -0.24], [0.3, -0.16],
            ],
            Form::Hunter => &[[0.56, 0.0], [0.14, 0.22], [-0.42, 0.05], [-0.42, -0.05], [0.14, -0.22]],
            Form::Builder => &[[0.24, 0.24], [-0.34, 0.24], [-0.34, -0.24], [0.24, -0.24]],
        }
    }

    fn limbs(self, place: Placement, colour: Colour, shapes: &mut Vec<Shape>) {
        for side in [-1.0, 1.0] {
            let limb = |points: &[Position], fill| {
                let mut points: Vec<_> = points.iter().map(|&[x, y]| [x, y * side]).collect();
                if side < 0.0 {
                    points.reverse();
                }
                place.polygon(&points, fill)
            };
            match self {
                Form::Evolver => {}
                Form::Learner => shapes.extend([
                    place.line(&[[0.15, 0.08 * side], [0.42, 0.19 * side]], 0.05, colour),
                    place.disc([0.42, 0.19 * side], 0.065, colour),
                ]),
                Form::Wanderer => {
                    shapes.push(limb(&[[-0.14, 0.0], [-0.46, 0.22], [-0.38, 0.0]], colour));
                }
                Form::Hunter => shapes.extend([
                    limb(&[[0.16, 0.16], [-0.22, 0.46], [-0.12, 0.08]], colour),
                    limb(&[[-0.3, 0.0], [-0.54, 0.22], [-0.46, 0.0]], colour),
                ]),
                Form::Builder => shapes.extend([
                    limb(&[[0.14, 0.2], [0.14, 0.34], [-0.3, 0.34], [-0.3, 0.2]], colour.darker()),
                    limb(&[[0.47, 0.17], [0.47, 0.24], [0.2, 0.24], [0.2, 0.13]], colour),
                ]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::palette::LIGHT;

    #[test]
    fn a_point_near_any_corner_of_a_cell_is_in_that_cell() {
        let size = [16_384, 16_384];
        for cell in [[0, 0], [1, 1], [7, 2], [0, 5], [16_383, 16_383]] {
            for corner in 0..6 {
                let towards = Placement::at(centre(cell)).facing(30.0 + 60.0 * corner as f32);
                assert_eq!(cell_at(towards.point([CELL_RADIUS * 0.95, 0.0]), size), Some(cell));
            }
        }
    }

    #[test]
    fn the_notches_around_the_grid_are_in_no_cell() {
        assert_eq!(cell_at([0.02, 0.02], [3, 3]), None);
        assert_eq!(cell_at([0.2, centre([0, 1])[1]], [3, 3]), None);
        assert_eq!(cell_at([3.3, centre([0, 0])[1]], [3, 3]), None);
    }

    #[test]
    fn a_matable_critter_differs_in_shape_and_not_only_in_colour() {
        let plain = CritterLook::new(Form::Evolver, BLACK);
        let [plain, matable] = [plain, CritterLook { ring: Some(BLACK), ..plain }].map(Look::Critter);
        let place = Placement::at([0.0; 2]);
        assert_ne!(plain.shapes(place, &LIGHT), matable.shapes(place, &LIGHT));
        assert_ne!(plain.speck(place, &LIGHT), matable.speck(place, &LIGHT));
    }
}
