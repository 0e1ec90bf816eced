//! How a critter is drawn. The unit is a cell's width.

use super::foods::block;
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position};
use crate::picture::graphics::palette::{BLACK, Colour, Palette, WHITE};

/// The red of a shaded hunter's head and jaws. It shows on ground of any shade.
const BLOOD: Colour = Colour([0xe0, 0x1e, 0x46]);
/// From this [`Features::size`], a body has room for its full picture even where others are specks.
const LARGE: u8 = 13;

/// The outline by which a kind of life is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyPlan {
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
    pub plan: BodyPlan,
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
    /// Whether it has just caught its prey.
    pub has_killed: bool,
    pub features: Features,
}

/// What a body shows of its genes and its own values, in steps, so that a crowd has few different looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Features {
    /// In tenths of the usual length.
    pub size: u8,
    /// From 0 for none to [`Features::FULL_JAWS`].
    pub jaws: u8,
    /// A male has a forked tail.
    pub is_male: bool,
    /// For the forms of two genes: a pattern on its back, and a pair of fins. 0 is none.
    pub markings: [u8; 2],
    /// The colour of its right half, if that is not its main colour.
    pub other_half: Option<Colour>,
    /// Whether its colour is its shade. Nothing on it then stands out, so that the ground can hide it.
    pub is_shaded: bool,
    /// Whether such a body has a clear outline all the same, as it needs where its size and its jaws are to be seen.
    pub is_outlined: bool,
}

impl Features {
    pub const FULL_JAWS: u8 = 4;
    pub const PLAIN: Self = Self {
        size: 10,
        jaws: 0,
        is_male: false,
        markings: [0; 2],
        other_half: None,
        is_shaded: false,
        is_outlined: false,
    };
}

impl CritterLook {
    /// The `strength` of a critter that could be no stronger.
    pub const FULL: u8 = 12;

    /// A strong critter that faces east and carries nothing.
    pub fn new(plan: BodyPlan, colour: Colour) -> Self {
        Self {
            plan,
            colour,
            heading: 0,
            strength: Self::FULL,
            ring: None,
            load: None,
            sight: None,
            is_in_the_dark: false,
            has_killed: false,
            features: Features::PLAIN,
        }
    }

    pub fn facing(self, place: Placement) -> Placement {
        place.facing(60.0 * f32::from(self.heading))
    }

    /// Its full picture, facing the way `place` does, whatever its heading.
    pub fn shapes(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        let (features, body) = (self.features, self.plan.body());
        let mut place = place.scaled(f32::from(features.size) / 10.0);
        let mut shapes = self.signs_of_a_kill(place, palette);
        if let Some(ring) = self.ring {
            shapes.push(place.ring(0.44, 0.075, ring));
            place = place.scaled(0.86);
        }
        self.plan.limbs(place, self.colour, &mut shapes);
        shapes.extend([-1.0, 1.0].into_iter().flat_map(|side| self.appendages(place, side, palette)));
        if let Some(outline) = self.outline(palette) {
            shapes.push(place.scaled(self.outline_scale()).polygon(body, outline));
        }
        shapes.push(place.polygon(body, self.colour));
        shapes.extend(features.other_half.map(|colour| place.polygon(&right_half(body), colour)));
        // As strength falls, the body turns pale from the tail forwards.
        let hollow = 1.0 - f32::from(self.strength) / f32::from(Self::FULL);
        if hollow > 0.0 {
            let pale = self.colour.towards(palette.ground, 0.8);
            shapes.push(place.scaled(0.8).polygon(&hind_part(body, hollow), pale));
        }
        shapes.extend(self.head(place, body));
        shapes.extend(self.pattern(place));
        shapes.extend([-1.0, 1.0].into_iter().flat_map(|side| self.eye(place, side)));
        if let Some(colour) = self.load {
            let held = place.moved([0.34, 0.0]).facing(0.0).scaled(0.62);
            shapes.extend(block(held, colour, palette));
        }
        shapes
    }

    /// A few shapes to stand for it, where a cell is only a few pixels wide.
    pub fn specks(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        if self.features.size >= LARGE {
            return self.shapes(place, palette);
        }
        const DART: &[Position] = &[[0.62, 0.0], [-0.42, 0.46], [-0.42, -0.46]];
        let (features, place) = (self.features, place.scaled(f32::from(self.features.size) / 10.0));
        let mut shapes = self.signs_of_a_kill(place, palette);
        let (body, place) =
            if features == Features::PLAIN { (DART, place) } else { (self.plan.body(), place.scaled(1.25)) };
        shapes.extend([-1.0, 1.0].into_iter().flat_map(|side| self.appendages(place, side, palette)));
        shapes.extend(
            self.outline(palette)
                .filter(|_| features.is_shaded)
                .map(|edge| place.scaled(self.outline_scale()).polygon(body, edge)),
        );
        shapes.push(if self.ring.is_some() {
            place.regular(6, 0.52, self.colour)
        } else {
            place.polygon(body, self.colour)
        });
        shapes.extend(features.other_half.map(|colour| place.polygon(&right_half(body), colour)));
        shapes.extend(self.head(place, body));
        shapes.extend(self.pattern(place));
        shapes
    }

    /// The same without what its specks do not show, so that fewer looks have to be made.
    pub fn as_speck(self) -> Self {
        if self.features.size >= LARGE { self } else { Self { strength: Self::FULL, sight: None, ..self } }
    }

    /// A colour that shows on its own, by `share` from 0 to 1.
    fn contrasting(self, share: f32) -> Colour {
        let Colour([red, green, blue]) = self.colour;
        let is_pale = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1300;
        self.colour.towards(if is_pale { BLACK } else { WHITE }, share)
    }

    fn outline(self, palette: &Palette) -> Option<Colour> {
        match self.features {
            Features { is_shaded: true, jaws: 1.., .. } => Some(BLOOD),
            Features { is_shaded: true, is_outlined: true, .. } => Some(self.contrasting(0.6)),
            Features { is_shaded: true, .. } => Some(self.contrasting(0.17)),
            _ if self.is_in_the_dark => Some(self.colour.towards(WHITE, 0.7)),
            // A large body lies over its neighbours.
            Features { size: LARGE.., .. } => Some(self.colour.towards(palette.ink, 0.6)),
            _ => None,
        }
    }

    fn outline_scale(self) -> f32 {
        match self.features {
            Features { is_outlined: true, size, .. } => 1.0 + 2.2 / f32::from(size),
            _ if self.is_in_the_dark => 1.16,
            _ => 1.11,
        }
    }

    /// A body in its shade cannot turn red with its diet, so its head does.
    fn head(self, place: Placement, body: &[Position]) -> Option<DrawnShape> {
        let share = [0.0, 0.3, 0.5, 0.62, 0.7][usize::from(self.features.jaws)];
        let turned: Vec<Position> = body.iter().map(|&[x, y]| [-x, -y]).collect();
        let head: Vec<Position> = hind_part(&turned, share).into_iter().map(|[x, y]| [-x, -y]).collect();
        (self.features.is_shaded && share > 0.0).then(|| place.polygon(&head, BLOOD))
    }

    /// A burst behind it.
    fn signs_of_a_kill(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        let ray = |nth: u8| {
            let ray = place.facing(45.0 * f32::from(nth) + 22.5);
            ray.polygon(
                &[[0.2, -0.17], [if nth.is_multiple_of(2) { 1.0 } else { 0.78 }, 0.0], [0.2, 0.17]],
                palette.kill,
            )
        };
        (0..8).filter(|_| self.has_killed).map(ray).collect()
    }

    /// A jaw, half of a male's tail, and a fin.
    fn appendages(self, place: Placement, side: f32, palette: &Palette) -> Vec<DrawnShape> {
        let (features, mut shapes) = (self.features, Vec::new());
        let colour = features.other_half.filter(|_| side > 0.0).unwrap_or(self.colour);
        let limb_colour = if features.is_shaded { self.contrasting(0.17) } else { colour };
        if features.jaws > 0 {
            let reach = f32::from(features.jaws) / f32::from(Features::FULL_JAWS);
            let (elbow, tip) = ([0.3 + 0.16 * reach, 0.2 + 0.15 * reach], [0.46 + 0.32 * reach, 0.07 + 0.05 * reach]);
            let jaw = if features.is_shaded { BLOOD } else { self.colour.towards(palette.ink, 0.65) };
            shapes.push(mirrored(place, &[[0.02, 0.24], [0.3, 0.12], elbow], side, jaw));
            shapes.push(mirrored(place, &[[0.3, 0.12], [0.5, 0.19], elbow], side, jaw));
            shapes.push(mirrored(place, &[[0.36, 0.17], tip, elbow], side, jaw));
        }
        if features.is_male {
            shapes.push(mirrored(
                place,
                &[[-0.15, 0.2], [-0.66, 0.36], [-0.36, -0.02]],
                side,
                if features.is_shaded { limb_colour } else { colour.towards(palette.ink, 0.6) },
            ));
        }
        let fins = usize::from(features.markings[1]).min(3);
        for x in [0.02, -0.18, 0.2].into_iter().take(fins) {
            let fin = [[x + 0.15, 0.15], [x - 0.06, 0.58], [x - 0.15, 0.15]];
            shapes.push(mirrored(place, &fin, side, if features.is_shaded { limb_colour } else { palette.ink }));
        }
        shapes
    }

    /// The marking on its back, by which a form is known without its colour.
    fn pattern(self, place: Placement) -> Vec<DrawnShape> {
        let ink = self.contrasting(if self.features.is_shaded { 0.25 } else { 0.85 });
        let band = |x: f32| place.rectangle([x - 0.045, -0.25], [x + 0.045, 0.25], ink);
        let spot = |at: Position, radius| place.disc(at, radius, ink);
        match self.features.markings[0].checked_sub(1).map(|marking| marking % 6) {
            None => Vec::new(),
            Some(0) => vec![spot([-0.17, 0.0], 0.125)],
            Some(1) => vec![band(-0.14)],
            Some(2) => vec![place.rectangle([-0.36, -0.05], [0.02, 0.05], ink)],
            Some(3) => vec![spot([-0.16, -0.14], 0.08), spot([-0.16, 0.14], 0.08)],
            Some(4) => vec![band(-0.05), band(-0.22)],
            Some(_) => vec![place.moved([-0.16, 0.0]).ring(0.13, 0.06, ink)],
        }
    }

    /// In a species that can see, eyes grow with sight, and the blind have none.
    fn eye(self, place: Placement, side: f32) -> Vec<DrawnShape> {
        match self.sight {
            None if self.features.is_shaded && self.features.jaws == 0 => {
                vec![place.disc([0.14, 0.1 * side], 0.05, self.contrasting(0.4))]
            }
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

/// A convex polygon on the right of a body for a `side` of 1, and on its left for -1.
fn mirrored(place: Placement, points: &[Position], side: f32, fill: Colour) -> DrawnShape {
    let mut points: Vec<_> = points.iter().map(|&[x, y]| [x, y * side]).collect();
    let [a, b, c] = [points[0], points[1], points[2]];
    if (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]) {
        points.reverse();
    }
    place.polygon(&points, fill)
}

fn right_half(body: &[Position]) -> Vec<Position> {
    let tail = body.iter().map(|point| point[0]).fold(0.0, f32::min);
    body.iter().copied().filter(|point| point[1] >= 0.0).chain([[tail, 0.0]]).collect()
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

impl BodyPlan {
    /// Convex, and facing east.
    #[rustfmt::skip]
    fn body(self) -> &'static [Position] {
        match self {
            BodyPlan::Evolver => &[
                [0.47, 0.0], [0.12, 0.26], [-0.04, 0.32], [-0.2, 0.29], [-0.33, 0.19], [-0.39, 0.06],
                [-0.39, -0.06], [-0.33, -0.19], [-0.2, -0.29], [-0.04, -0.32], [0.12, -0.26],
            ],
            BodyPlan::Learner => &[
                [0.27, 0.08], [0.19, 0.23], [0.04, 0.31], [-0.12, 0.31], [-0.27, 0.23], [-0.35, 0.08],
                [-0.35, -0.08], [-0.27, -0.23], [-0.12, -0.31], [0.04, -0.31], [0.19, -0.23], [0.27, -0.08],
            ],
            BodyPlan::Wanderer => &[
                [0.44, 0.0], [0.3, 0.16], [0.1, 0.24], [-0.1, 0.19], [-0.27, 0.0],
                [-0.1, -0.19], [0.1, -0.24], [0.3, -0.16],
            ],
            BodyPlan::Hunter => &[[0.56, 0.0], [0.14, 0.22], [-0.42, 0.05], [-0.42, -0.05], [0.14, -0.22]],
            BodyPlan::Builder => &[[0.24, 0.24], [-0.34, 0.24], [-0.34, -0.24], [0.24, -0.24]],
        }
    }

    fn limbs(self, place: Placement, colour: Colour, shapes: &mut Vec<DrawnShape>) {
        for side in [-1.0, 1.0] {
            let limb = |points: &[Position], fill| mirrored(place, points, side, fill);
            match self {
                BodyPlan::Evolver => {}
                BodyPlan::Learner => shapes.extend([
                    place.line(&[[0.15, 0.08 * side], [0.42, 0.19 * side]], 0.05, colour),
                    place.disc([0.42, 0.19 * side], 0.065, colour),
                ]),
                BodyPlan::Wanderer => {
                    shapes.push(limb(&[[-0.14, 0.0], [-0.46, 0.22], [-0.38, 0.0]], colour));
                }
                BodyPlan::Hunter => shapes.extend([
                    limb(&[[0.16, 0.16], [-0.22, 0.46], [-0.12, 0.08]], colour),
                    limb(&[[-0.3, 0.0], [-0.54, 0.22], [-0.46, 0.0]], colour),
                ]),
                BodyPlan::Builder => shapes.extend([
                    limb(&[[0.14, 0.2], [0.14, 0.34], [-0.3, 0.34], [-0.3, 0.2]], colour.darker()),
                    limb(&[[0.47, 0.17], [0.47, 0.24], [0.2, 0.24], [0.2, 0.13]], colour),
                ]),
            }
        }
    }
}
