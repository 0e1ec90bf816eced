//! The food web of the living taxa, drawn from their meals: plants at the bottom, and each eater above its food.

use std::collections::BTreeMap;

use super::portrait;
use crate::config::{Thing, World};
use crate::measure::taxa::{Chronicle, Meal, Taxon};
use crate::picture::bit_tree::text;
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage, distance};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::palette::{Colour, Palette};
use crate::picture::map::scene;

/// The room of one taxon or plant.
const NODE: Position = [104.0, 104.0];
/// A smaller share of an eater's meals gets no arrow.
const LEAST_SHARE: f64 = 0.05;
const HIGHEST_LEVEL: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Plant(Thing),
    Taxon(u32),
}

impl Node {
    fn of(meal: &Meal) -> Option<Self> {
        meal.plant.map(Self::Plant).or(meal.taxon.map(Self::Taxon))
    }
}

pub struct FoodWeb {
    pub image: VectorImage,
    places: Vec<(Node, Position)>,
}

impl FoodWeb {
    /// An arrow runs from a food to its eater, as wide as its share of that one's meals.
    pub fn of(chronicle: &Chronicle, world: &World, width: f32, palette: &Palette) -> Self {
        let (levels, mut by_level) = (levels(chronicle), vec![Vec::new(); HIGHEST_LEVEL + 1]);
        for taxon in chronicle.living() {
            by_level[levels[&taxon.id].min(HIGHEST_LEVEL)].push(Node::Taxon(taxon.id));
            for plant in main_meals(taxon).filter_map(|meal| meal.plant).map(Node::Plant) {
                if !by_level[0].contains(&plant) {
                    by_level[0].push(plant);
                }
            }
        }
        let rows: Vec<&[Node]> =
            by_level.iter().rev().flat_map(|level| level.chunks(((width / NODE[0]) as usize).max(1))).collect();
        let mut places = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            // Rows lean to either side in turn, so that an arrow which skips one does not run through it.
            let lean = if number % 2 == 0 { -0.2 } else { 0.2 }
                * (width / row.len() as f32 - NODE[0]).clamp(0.0, 2.5 * NODE[0]);
            let x = |nth: usize| width * (nth as f32 + 0.5) / row.len() as f32 + lean;
            places.extend(row.iter().enumerate().map(|(nth, &node)| (node, [x(nth), NODE[1] * number as f32 + 26.0])));
        }
        let place_of = |wanted: Node| places.iter().find(|(node, _)| *node == wanted).map(|&(_, place)| place);
        let mut shapes = Vec::new();
        for (eater, meal) in chronicle.living().flat_map(|taxon| main_meals(taxon).map(move |meal| (taxon, meal))) {
            if let Some((from, to)) = Node::of(meal).and_then(place_of).zip(place_of(Node::Taxon(eater.id))) {
                shapes.extend(arrow(
                    from,
                    to,
                    1.0 + 4.0 * meal.share as f32,
                    palette.group(eater.colour).towards(palette.paper, 0.35),
                ));
            }
        }
        for &(node, [x, y]) in &places {
            let name = match node {
                Node::Plant(thing) => {
                    let look = scene::look(world, thing, palette);
                    shapes.extend(
                        look.into_iter().flat_map(|look| look.shapes(Placement::at([x, y]).scaled(36.0), palette)),
                    );
                    world.name_of(thing)
                }
                Node::Taxon(id) => {
                    shapes.extend(portrait::shapes(chronicle.taxon(id), world, [x, y], 36.0, palette));
                    &chronicle.taxon(id).name
                }
            };
            let name = one_line(name, 16);
            let half = 3.0 * name.chars().count() as f32;
            shapes.push(Placement::at([x, y + 28.0]).rectangle([-half, -7.0], [half, 7.0], palette.paper));
            shapes.push(text([x - half, y + 28.0], 12.0, name, palette.ink));
        }
        let height = (NODE[1] * rows.len() as f32 - 36.0).max(1.0);
        Self { image: VectorImage { size: [width, height], shapes }, places }
    }

    /// The id of the taxon that a point is on.
    pub fn taxon_at(&self, point: Position) -> Option<u32> {
        let (node, _) = self.places.iter().find(|(_, place)| distance(*place, point) < 36.0)?;
        if let Node::Taxon(id) = node { Some(*id) } else { None }
    }
}

fn main_meals(taxon: &Taxon) -> impl Iterator<Item = &Meal> {
    taxon.eats.iter().filter(|meal| meal.share >= LEAST_SHARE)
}

/// By id: 1 for a grazer, and for a hunter 1 more than the highest of its main prey.
fn levels(chronicle: &Chronicle) -> BTreeMap<u32, usize> {
    let mut levels: BTreeMap<u32, usize> = chronicle.living().map(|taxon| (taxon.id, 1)).collect();
    for _ in 1..HIGHEST_LEVEL {
        for taxon in chronicle.living().filter(|taxon| taxon.hunts) {
            let prey = main_meals(taxon).filter_map(|meal| meal.taxon).filter(|&prey| prey != taxon.id);
            let highest = prey.filter_map(|prey| levels.get(&prey).copied()).max().unwrap_or(1);
            levels.insert(taxon.id, highest + 1);
        }
    }
    levels
}

/// It stops short of both portraits. One that eats its own kind gets a ring round it.
fn arrow(from: Position, to: Position, width: f32, colour: Colour) -> Vec<DrawnShape> {
    if from == to {
        return vec![Placement::at(to).ring(22.0, width, colour)];
    }
    let place = Placement::at(from).facing(libm::atan2f(to[1] - from[1], to[0] - from[0]).to_degrees());
    // Below a portrait is its name.
    let tip = distance(from, to) - if to[1] < from[1] { 44.0 } else { 24.0 };
    let (neck, wing) = (tip - 7.0 - width, 3.0 + width);
    vec![
        place.line(&[[22.0, 0.0], [neck + 1.0, 0.0]], width, colour),
        place.polygon(&[[tip, 0.0], [neck, wing], [neck, -wing]], colour),
    ]
}
