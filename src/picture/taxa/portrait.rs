//! What a taxon looks like.

use crate::config::World;
use crate::measure::taxa::Taxon;
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::scene;
use crate::picture::map::shapes::CritterLook;

/// A critter with the taxon's mean values, in a cell that is `width` wide. It has the taxon's colour, or if it has a
/// shade of its own, it stands on that colour.
pub fn shapes(taxon: &Taxon, world: &World, centre: Position, width: f32, palette: &Palette) -> Vec<DrawnShape> {
    let values: Vec<_> = taxon.values.iter().map(|(&key, &value)| (key, value)).collect();
    let (own, colour) =
        (scene::figure_with(world, taxon.species_number, &values, palette), palette.group(taxon.colour));
    let (look, place) =
        (if own.features.is_shaded { own } else { CritterLook { colour, ..own } }, Placement::at(centre).scaled(width));
    let backdrop = own.features.is_shaded.then(|| place.disc([0.0; 2], 0.5, colour.towards(palette.paper, 0.45)));
    // A large body is drawn larger than a small one, but still fits with its jaws.
    let has_body = ["size", "diet"].iter().any(|key| taxon.values.contains_key(key));
    let shrinking = if has_body { 0.72 * libm::powf(8.0 / f32::from(own.features.size), 0.65) } else { 1.0 };
    backdrop.into_iter().chain(look.shapes(place.scaled(shrinking), palette)).collect()
}

/// The same, as a square picture of its own.
pub fn picture(taxon: &Taxon, world: &World, width: f32, palette: &Palette) -> VectorImage {
    VectorImage { size: [width; 2], shapes: shapes(taxon, world, [width / 2.0; 2], 0.8 * width, palette) }
}
