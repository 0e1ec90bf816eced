//! What a taxon looks like.

use crate::config::World;
use crate::measure::taxa::Taxon;
use crate::picture::graphics::drawing::{Placement, Position, Shape, VectorImage};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::scene;
use crate::picture::map::shapes::CritterLook;

/// A critter with the taxon's mean values, in its colour, in a cell that is `width` wide.
pub fn shapes(taxon: &Taxon, world: &World, centre: Position, width: f32, palette: &Palette) -> Vec<Shape> {
    let plain = scene::figure(world, taxon.species_number, false, palette);
    let sight = taxon.values.get("sight").map(|sight| sight.round() as u8).or(plain.sight);
    let look = CritterLook { colour: palette.group(taxon.colour), sight, ..plain };
    look.shapes(Placement::at(centre).scaled(width), palette)
}

/// The same, as a square picture of its own.
pub fn picture(taxon: &Taxon, world: &World, width: f32, palette: &Palette) -> VectorImage {
    VectorImage { size: [width; 2], shapes: shapes(taxon, world, [width / 2.0; 2], 0.8 * width, palette) }
}
