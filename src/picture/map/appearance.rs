//! How a body's look follows from its values, so that kin look alike and a new kind is noticed at once.

use super::body::Features;
use crate::picture::graphics::palette::{Colour, Palette};

/// A diet is shown in so many steps.
const DIET_STEPS: f64 = Features::FULL_JAWS as f64;

fn diet_step(diet: Option<f64>) -> u8 {
    (diet.unwrap_or(0.0) * DIET_STEPS).round() as u8
}

/// The more it lives on meat, the redder.
pub fn colour_by_diet(colour: Colour, diet: Option<f64>, palette: &Palette) -> Colour {
    colour.towards(palette.hunter, (f32::from(diet_step(diet)) / 3.0).min(1.0))
}
