//! A brain at a glance, as the original drew it: six positions around the critter, ahead at the
//! top; in each, the four textures; in each of those, a circle for each of the seven actions (move
//! at the top, the five turns clockwise, rest in the centre), sized by its trait.

use super::drawing::{Placement, Position, Shape, VectorImage, distance};
use super::palette::{Colour, Palette};
use super::shapes::{CritterLook, Form};
use crate::brain::{Felt, Genome, Texture, Weights};

/// The size of the drawing. The unit is half the width of a position's hexagon.
pub const SIZE: Position = [6.0, 6.75];
const CENTRE: Position = [3.0, 3.1];
const TEXTURE_RADIUS: f32 = 0.415;
const TRAIT_RADIUS: f32 = 0.118;

/// One circle: what feeling `texture` (0 to 3) at `position` (0 to 5) adds to `action` (0 to 6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraitCircle {
    pub position: usize,
    pub texture: usize,
    pub action: usize,
}

impl TraitCircle {
    /// The circle that `point` of the drawing lies in.
    pub fn at(point: Position) -> Option<TraitCircle> {
        Self::all().find(|circle| distance(circle.centre(), point) <= TRAIT_RADIUS * 1.15)
    }

    pub fn centre(self) -> Position {
        let texture_centre = texture_centre(self.position, self.texture);
        match self.action {
            6 => texture_centre,
            turn => around(texture_centre, turn, TEXTURE_RADIUS * 0.64),
        }
    }

    fn all() -> impl Iterator<Item = TraitCircle> {
        (0..6 * 4 * 7).map(|i| TraitCircle { position: i / 28, texture: i / 7 % 4, action: i % 7 })
    }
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

/// A genome, with the textures `felt` right now ringed.
pub fn of_genome(genome: &Genome, felt: Option<&Felt>, palette: &Palette) -> VectorImage {
    let value = |circle: TraitCircle| genome.get(circle.position, Texture::ALL[circle.texture], circle.action);
    draw(|circle| f32::from(value(circle)) / f32::from(genome.max_trait()), felt, palette)
}

/// A learner's weights, against the largest of them.
pub fn of_weights(weights: &Weights, felt: Option<&Felt>, palette: &Palette) -> VectorImage {
    let largest = weights.as_flattened().as_flattened().iter().fold(1e-6, |most, weight| weight.abs().max(most));
    // By area, or one large weight would make dots of the rest.
    let size = |weight: f32| (weight.abs() / largest).sqrt().copysign(weight);
    draw(|circle| size(weights[circle.position][circle.texture][circle.action]), felt, palette)
}

/// Draws the traits that `value` gives, from 0 to 1. A learner's weights go down to -1, and those
/// below 0 are hollow.
fn draw(value: impl Fn(TraitCircle) -> f32, felt: Option<&Felt>, palette: &Palette) -> VectorImage {
    let mut shapes = Vec::new();
    for position in 0..6 {
        shapes.push(Placement::at(around(CENTRE, position, 2.06)).regular(6, 1.16, palette.ground));
        for texture in 0..4 {
            let place = Placement::at(texture_centre(position, texture));
            let pale = texture_colour(texture, palette).towards(palette.ground, 0.84);
            shapes.push(place.disc([0.0; 2], TEXTURE_RADIUS, pale));
            if felt.is_some_and(|felt| felt[position] as usize == texture) {
                shapes.push(place.ring(TEXTURE_RADIUS + 0.005, 0.045, palette.ink));
            }
        }
    }
    shapes.extend(TraitCircle::all().map(|circle| {
        let (value, place) = (value(circle), Placement::at(circle.centre()));
        let colour = texture_colour(circle.texture, palette);
        let radius = TRAIT_RADIUS * (0.15 + 0.85 * value.abs().min(1.0));
        match value < 0.0 {
            true => place.ring(radius * 0.88, radius * 0.24, colour),
            false => place.disc([0.0; 2], radius, colour),
        }
    }));
    let body = CritterLook::new(Form::Evolver, palette.muted);
    shapes.extend(body.shapes(Placement::at(CENTRE).scaled(1.3).facing(-90.0), palette));
    key(palette, &mut shapes);
    VectorImage { size: SIZE, shapes }
}

/// Names the textures, each beside a small copy of where it lies within a position.
fn key(palette: &Palette, shapes: &mut Vec<Shape>) {
    for (texture, name) in Texture::ALL.map(Texture::name).into_iter().enumerate() {
        let place = Placement::at([0.5 + 1.42 * texture as f32, 6.47]);
        shapes.extend((0..4).map(|corner| {
            let at = [corner % 2, corner / 2].map(|side| side as f32 * 0.18 - 0.09);
            place.disc(at, 0.08, if corner == texture { texture_colour(texture, palette) } else { palette.rule })
        }));
        let left = place.point([0.26, 0.0]);
        shapes.push(Shape::Text { left, size: 0.26, text: name.into(), colour: palette.ink });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_circle_is_found_at_its_own_centre() {
        assert!(TraitCircle::all().all(|circle| TraitCircle::at(circle.centre()) == Some(circle)));
        assert_eq!(TraitCircle::at(CENTRE), None);
    }

    #[test]
    fn moving_when_the_cell_ahead_is_empty_is_at_the_top() {
        let top = TraitCircle::all().min_by(|a, b| a.centre()[1].total_cmp(&b.centre()[1]));
        assert_eq!(top, Some(TraitCircle { position: 0, texture: 0, action: 0 }));
    }
}
