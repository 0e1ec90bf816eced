//! A brain at a glance, as the original drew it: six positions around the critter, ahead at the
//! top; in each, the four textures; in each of those, a circle for each of the seven actions (move
//! at the top, the five turns clockwise, rest in the centre), sized by its trait.
//!
//! So each row of a genome is a *wheel* of actions. Each further sense has a panel of wheels under the classic view.

use super::body::Features;
use super::foods;
use super::shapes::{BodyPlan, CritterLook, Look};
use crate::brain::{Action, Anatomy, Senses, Stimulus, Texture, TraitTable, Vocabulary, Weights};
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage, distance};
use crate::picture::graphics::palette::{Colour, Palette};

/// The size of the classic view. The unit is half the width of a position's hexagon.
const CLASSIC_SIZE: Position = [6.0, 6.75];
const CENTRE: Position = [3.0, 3.1];
const WHEEL_RADIUS: f32 = 0.415;
/// Two panels stand side by side.
const PANEL: Position = [3.0, 3.3];
/// For the key to taking and dropping.
const KEY_HEIGHT: f32 = 0.45;

/// One circle: what a row of the genome adds to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraitCircle {
    pub row: usize,
    pub action: usize,
}

impl TraitCircle {
    /// The bits of its trait, the most significant first.
    pub fn bits(self, shape: crate::brain::Shape) -> std::ops::Range<usize> {
        let count = usize::from(shape.bits_per_trait());
        let first = (self.row * shape.actions() + self.action) * count;
        first..first + count
    }
}

/// Where the circles of an anatomy lie.
pub struct CircleLayout {
    anatomy: Anatomy,
    /// By row.
    wheels: Vec<(Stimulus, Position)>,
    /// The first row and the centre of each.
    panels: Vec<(Stimulus, Position)>,
    pub size: Position,
}

impl CircleLayout {
    pub fn of(anatomy: Anatomy) -> Self {
        let top = CLASSIC_SIZE[1] + if anatomy.carries { KEY_HEIGHT } else { 0.0 };
        let (mut wheels, mut panels) = (Vec::new(), Vec::new());
        let stimuli = anatomy.stimuli();
        let count = stimuli.iter().filter(|&&stimulus| opens_a_panel(stimulus)).count();
        for stimulus in stimuli {
            if opens_a_panel(stimulus) {
                let (column, row) = (panels.len() % 2, panels.len() / 2);
                let x =
                    if column == 0 && panels.len() + 1 == count { CENTRE[0] } else { PANEL[0] * (column as f32 + 0.5) };
                panels.push((stimulus, [x, top + PANEL[1] * row as f32 + 1.5]));
            }
            let [x, y] = panels.last().map_or(CENTRE, |&(_, centre)| centre);
            let centre = match stimulus {
                Stimulus::Touch { position, texture } => texture_centre(position, texture as usize),
                Stimulus::Food { position, .. }
                | Stimulus::Seen { position }
                | Stimulus::Block { position }
                | Stimulus::Prey { position }
                | Stimulus::Hunter { position } => around([x, y], position, 0.9),
                Stimulus::Load { laden } => [x + if laden { 0.55 } else { -0.55 }, y + 0.3],
            };
            wheels.push((stimulus, centre));
        }
        Self { anatomy, wheels, panels, size: [CLASSIC_SIZE[0], top + PANEL[1] * count.div_ceil(2) as f32] }
    }

    /// The circle that `point` of the drawing lies in.
    pub fn circle_at(&self, point: Position) -> Option<TraitCircle> {
        let apart = |circle: &TraitCircle| distance(self.centre(*circle), point);
        self.circles()
            .filter(|circle| apart(circle) <= self.trait_radius() * 1.15)
            .min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    pub fn stimulus(&self, circle: TraitCircle) -> Stimulus {
        self.wheels[circle.row].0
    }

    /// Taking and dropping are at a wheel's left and right, and the seven others move closer to make room.
    pub fn centre(&self, circle: TraitCircle) -> Position {
        let [x, y] = self.wheels[circle.row].1;
        match Action::numbered(circle.action) {
            Action::Rest => [x, y],
            Action::Take => [x - 0.33, y],
            Action::Drop => [x + 0.33, y],
            _ => around([x, y], circle.action, self.trait_radius() * 2.25),
        }
    }

    fn trait_radius(&self) -> f32 {
        if self.anatomy.carries { 0.098 } else { 0.118 }
    }

    fn circles(&self) -> impl Iterator<Item = TraitCircle> + use<> {
        let actions = self.anatomy.actions();
        (0..self.wheels.len()).flat_map(move |row| (0..actions).map(move |action| TraitCircle { row, action }))
    }
}

fn opens_a_panel(stimulus: Stimulus) -> bool {
    use Stimulus::{Block, Food, Hunter, Load, Prey, Seen};
    matches!(
        stimulus,
        Food { position: 0, .. }
            | Seen { position: 0 }
            | Block { position: 0 }
            | Load { laden: false }
            | Prey { position: 0 }
            | Hunter { position: 0 }
    )
}

/// The point `radius` from `centre`, `sixths` of a turn clockwise from the top.
fn around(centre: Position, sixths: usize, radius: f32) -> Position {
    Placement::at(centre).facing(60.0 * sixths as f32 - 90.0).point([radius, 0.0])
}

fn texture_centre(position: usize, texture: usize) -> Position {
    let [x, y] = around(CENTRE, position, 2.06);
    let offset = |second: bool| if second { 0.425 } else { -0.425 };
    [x + offset(texture % 2 == 1), y + offset(texture >= 2)]
}

/// A texture has the colour of what mostly feels so.
fn texture_colour(texture: usize, palette: &Palette) -> Colour {
    [palette.muted, palette.plant, palette.series(0), palette.matable][texture]
}

fn colour(stimulus: Stimulus, vocabulary: &Vocabulary, palette: &Palette) -> Colour {
    match stimulus {
        Stimulus::Touch { texture, .. } => texture_colour(texture as usize, palette),
        Stimulus::Food { nth, .. } => palette.food(vocabulary.named_foods[nth].0),
        Stimulus::Seen { .. } => palette.accent,
        Stimulus::Prey { .. } => palette.series(1),
        Stimulus::Hunter { .. } => palette.hunter,
        Stimulus::Block { .. } | Stimulus::Load { .. } => palette.block(1),
    }
}

/// A genome, with the rows that are `sensed` right now ringed.
pub fn of_genome(
    genome: &TraitTable,
    vocabulary: &Vocabulary,
    sensed: Option<&Senses>,
    palette: &Palette,
) -> VectorImage {
    let most = f32::from(genome.shape().max_trait());
    draw(|circle| f32::from(genome.get(circle.row, circle.action)) / most, vocabulary, sensed, palette)
}

/// A genome with a colour for each bit, and one circle ringed. A trait's first bit is outermost.
pub fn of_ancestry(
    genome: &TraitTable,
    vocabulary: &Vocabulary,
    colour_of_bit: impl Fn(usize) -> Colour,
    ringed: Option<TraitCircle>,
    palette: &Palette,
) -> VectorImage {
    let (layout, shape) = (CircleLayout::of(vocabulary.anatomy), genome.shape());
    let mut drawing = draw(|_| 0.0, vocabulary, None, palette);
    for circle in layout.circles() {
        // Even a trait of 0 must be large enough to show its colour.
        let value = f32::from(genome.get(circle.row, circle.action)) / f32::from(shape.max_trait());
        let (radius, place) = (layout.trait_radius() * (0.55 + 0.45 * value), Placement::at(layout.centre(circle)));
        let mut colours: Vec<_> = circle.bits(shape).map(&colour_of_bit).collect();
        colours.dedup();
        for (nth, &colour) in colours.iter().enumerate() {
            let part = (1.0 - nth as f32 / colours.len() as f32).sqrt();
            drawing.shapes.push(mark(Action::numbered(circle.action), place, radius * part, colour));
        }
    }
    drawing.shapes.extend(ringed.map(|circle| Placement::at(layout.centre(circle)).ring(0.15, 0.045, palette.ink)));
    drawing
}

pub fn weight(weights: &Weights, circle: TraitCircle) -> f32 {
    weights.as_flattened()[circle.row][circle.action]
}

/// A learner's weights, against the largest of them.
pub fn of_weights(weights: &Weights, sensed: Option<&Senses>, palette: &Palette) -> VectorImage {
    let largest = weights.as_flattened().as_flattened().iter().fold(1e-6, |most, weight| weight.abs().max(most));
    // By area, or one large weight would make dots of the rest.
    let size = |weight: f32| (weight.abs() / largest).sqrt().copysign(weight);
    let felt = sensed.map(|senses| Senses::new(senses.textures));
    draw(|circle| size(weight(weights, circle)), &Vocabulary::classic("food"), felt.as_ref(), palette)
}

/// Draws the traits that `value` gives, from 0 to 1. A learner's weights go down to -1, and those
/// below 0 are hollow.
fn draw(
    value: impl Fn(TraitCircle) -> f32,
    vocabulary: &Vocabulary,
    sensed: Option<&Senses>,
    palette: &Palette,
) -> VectorImage {
    let layout = CircleLayout::of(vocabulary.anatomy);
    let mut shapes: Vec<_> =
        (0..6).map(|position| Placement::at(around(CENTRE, position, 2.06)).regular(6, 1.16, palette.ground)).collect();
    shapes.extend(
        layout.panels.iter().flat_map(|&(first, centre)| panel(first, Placement::at(centre), vocabulary, palette)),
    );
    for &(stimulus, centre) in &layout.wheels {
        let pale = colour(stimulus, vocabulary, palette).towards(palette.ground, 0.84);
        shapes.push(Placement::at(centre).disc([0.0; 2], WHEEL_RADIUS, pale));
    }
    let ring = |row: usize| Placement::at(layout.wheels[row].1).ring(WHEEL_RADIUS + 0.005, 0.045, palette.ink);
    shapes.extend(sensed.into_iter().flat_map(Senses::rows).map(ring));
    shapes.extend(layout.circles().map(|circle| {
        let (value, place) = (value(circle), Placement::at(layout.centre(circle)));
        let colour = colour(layout.stimulus(circle), vocabulary, palette);
        let radius = layout.trait_radius() * (0.15 + 0.85 * value.abs().min(1.0));
        match value < 0.0 {
            true => place.ring(radius * 0.88, radius * 0.24, colour),
            false => mark(Action::numbered(circle.action), place, radius, colour),
        }
    }));
    let body = CritterLook::new(BodyPlan::Evolver, palette.muted);
    shapes.extend(body.shapes(Placement::at(CENTRE).scaled(1.3).facing(-90.0), palette));
    key(vocabulary.anatomy, palette, &mut shapes);
    VectorImage { size: layout.size, shapes }
}

/// A triangle that points up for taking, one that points down for dropping, and a disc for any other action.
fn mark(action: Action, place: Placement, radius: f32, colour: Colour) -> DrawnShape {
    match action {
        Action::Take => place.facing(-90.0).regular(3, radius * 1.1, colour),
        Action::Drop => place.facing(90.0).regular(3, radius * 1.1, colour),
        _ => place.disc([0.0; 2], radius, colour),
    }
}

/// What lies behind the wheels of a sense: its picture, and its name.
fn panel(first: Stimulus, place: Placement, vocabulary: &Vocabulary, palette: &Palette) -> Vec<DrawnShape> {
    let critter = CritterLook::new(BodyPlan::Evolver, palette.muted);
    let upright = |look: CritterLook, at| look.shapes(place.moved(at).scaled(0.8).facing(-90.0), palette);
    let mut shapes = vec![place.disc([0.0; 2], 1.4, palette.ground)];
    shapes.extend(match first {
        Stimulus::Food { nth, .. } => foods::shapes(vocabulary.named_foods[nth].0, place.scaled(1.1), palette),
        Stimulus::Seen { .. } => upright(CritterLook { sight: Some(6), ..critter }, [0.0; 2]),
        Stimulus::Prey { .. } => {
            upright(CritterLook { features: Features { size: 7, ..Features::PLAIN }, ..critter }, [0.0; 2])
        }
        Stimulus::Hunter { .. } => {
            let features = Features { jaws: Features::FULL_JAWS, ..Features::PLAIN };
            upright(CritterLook { colour: palette.hunter, features, ..critter }, [0.0, 0.1])
        }
        Stimulus::Load { .. } => {
            [upright(critter, [-0.55, -0.55]), upright(CritterLook { load: Some(0), ..critter }, [0.55, -0.55])]
                .concat()
        }
        _ => Look::Block(0).shapes(place.scaled(0.8), palette),
    });
    let name = crate::picture::graphics::export::one_line(vocabulary.sense(first), 16);
    let left = place.point([-0.065 * crate::picture::graphics::fonts::width_in_letters(&name) as f32, 1.6]);
    shapes.push(DrawnShape::Text { left, size: 0.26, text: name, colour: palette.ink });
    shapes
}

/// Names the textures, each beside a small copy of where it lies within a position.
fn key(anatomy: Anatomy, palette: &Palette, shapes: &mut Vec<DrawnShape>) {
    let name = |place: Placement, name: &str| DrawnShape::Text {
        left: place.point([0.26, 0.0]),
        size: 0.26,
        text: name.into(),
        colour: palette.ink,
    };
    for (texture, words) in Texture::ALL.map(Texture::name).into_iter().enumerate() {
        let place = Placement::at([0.5 + 1.42 * texture as f32, 6.47]);
        shapes.extend((0..4).map(|corner| {
            let at = [corner % 2, corner / 2].map(|side| side as f32 * 0.18 - 0.09);
            place.disc(at, 0.08, if corner == texture { texture_colour(texture, palette) } else { palette.rule })
        }));
        shapes.push(name(place, words));
    }
    for (action, words, x) in
        [(Action::Take, "take", 1.92), (Action::Drop, "drop", 3.34)].into_iter().filter(|_| anatomy.carries)
    {
        let place = Placement::at([x, 6.47 + KEY_HEIGHT]);
        shapes.extend([mark(action, place, 0.14, palette.muted), name(place, words)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trait_has_a_circle_of_its_own_within_the_drawing() {
        for anatomy in
            [Anatomy::default(), Anatomy { other_foods: 2, eyes: true, carries: true, prey: true, hunters: true }]
        {
            let layout = CircleLayout::of(anatomy);
            assert_eq!(layout.circles().count(), anatomy.shape(1).bits());
            for circle in layout.circles() {
                let centre = layout.centre(circle);
                assert_eq!(layout.circle_at(centre), Some(circle));
                assert!((0..2).all(|axis| (0.1..layout.size[axis] - 0.1).contains(&centre[axis])));
            }
            assert_eq!(layout.circle_at(CENTRE), None);
        }
    }

    #[test]
    fn moving_when_the_cell_ahead_is_empty_is_at_the_top() {
        let layout = CircleLayout::of(Anatomy::default());
        let top = layout.circles().min_by(|&a, &b| layout.centre(a)[1].total_cmp(&layout.centre(b)[1]));
        assert_eq!(top, Some(TraitCircle { row: 0, action: 0 }));
    }
}
