//! A part of a run as it looks: thing by thing from near, and as a blurred image from afar.

use super::ground::{self, DEEP, Ground, Label};
use super::shapes::{self, BodyPlan, CritterLook, Look};
use super::tint::{Colouring, Tint, TintScale, strength_share};
use crate::brain::BrainKind;
use crate::config::{Species, Thing, World};
use crate::picture::graphics::drawing::{Placement, Position, VectorImage};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::sim::{Critter, PackedThing, Run};
use std::ops::Range;

/// From this many pixels to a cell's width, things have their full shapes and cells their tiles.
const FULL_DETAIL: f32 = 13.0;
/// Below this many, single things would be noise.
const LEAST_DETAIL: f32 = 3.5;
/// A pixel of a [`Density`] is the mean of at most this many columns and rows of the cells that it covers.
const SAMPLE: [usize; 2] = [24, 8];

/// Whether things have their full shapes, in a world of `[width, height]`.
pub fn is_detailed(pixels_per_cell: f32, [width, height]: [u16; 2]) -> bool {
    // A small world can afford its shapes for longer.
    let is_small = u32::from(width) * u32::from(height) <= 10_000;
    pixels_per_cell >= if is_small { 0.7 * FULL_DETAIL } else { FULL_DETAIL }
}

/// What to look at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewport {
    pub columns: Range<u16>,
    pub rows: Range<u16>,
    pub pixels_per_cell: f32,
}

pub enum Scene {
    /// In the order in which to draw them: the ground that is not plain, and then what stands on it.
    Cells(Vec<VisibleThing>),
    Density(Density),
}

/// A thing on a cell.
pub struct VisibleThing {
    pub cell: [u16; 2],
    pub look: Look,
    /// The id, if it is a critter.
    pub id: Option<u64>,
}

/// An image to stretch smoothly between two corners, which may lie past the world's edge.
pub struct Density {
    pub size: [usize; 2],
    pub colours: Vec<Colour>,
    pub corners: [Position; 2],
}

pub fn form(species: &Species) -> BodyPlan {
    match species.brain {
        _ if species.eats.iter().filter(|food| &***food != "plant").count() > species.named_foods.len() => {
            BodyPlan::Hunter
        }
        BrainKind::Genome => BodyPlan::Evolver,
        BrainKind::Learner => BodyPlan::Learner,
        BrainKind::Piler => BodyPlan::Builder,
        _ => BodyPlan::Wanderer,
    }
}

/// A strong critter of a species. Among several species, a matable one's ring keeps their colour.
pub fn figure(world: &World, species: usize, matable: bool, palette: &Palette) -> CritterLook {
    let values = &world.species()[species];
    let sight = values.eyes.then_some(values.sight);
    let plain = CritterLook { sight, ..CritterLook::new(form(values), palette.series(species)) };
    let ring = if world.species().len() > 1 { plain.colour } else { palette.matable };
    if matable { CritterLook { colour: palette.matable, ring: Some(ring), ..plain } } else { plain }
}

/// One critter, with its own heading, strength, load and sight.
pub fn portrait(world: &World, critter: &Critter, sight: Option<u8>, palette: &Palette) -> CritterLook {
    CritterLook {
        heading: critter.heading.index() as u8,
        strength: (strength_share(world, critter) * f32::from(CritterLook::FULL)).round() as u8,
        load: critter.load,
        sight,
        ..figure(world, critter.species, critter.matable, palette)
    }
}

/// How a thing of this kind looks, as in a legend. An empty cell has no look.
pub fn look(world: &World, thing: Thing, palette: &Palette) -> Option<Look> {
    match thing {
        Thing::Empty => None,
        Thing::Plant | Thing::Food(_) => thing.food().map(Look::Food),
        Thing::Wall if world.has_sea() => Some(Look::Ground(Ground::Sea { depth: DEEP, has_wave: true })),
        Thing::Wall => Some(Look::Wall),
        Thing::Block(colour) => Some(Look::Block(colour)),
        Thing::Critter(species) => Some(Look::Critter(figure(world, species.into(), false, palette))),
    }
}

/// What a legend calls a thing.
pub fn name(world: &World, thing: Thing) -> &str {
    if thing == Thing::Wall && world.has_sea() { "sea" } else { world.name_of(thing) }
}

/// How far, in cells, the underlay reaches beyond the world, since a cell of sea is drawn larger than it is.
pub fn underlay_margin(world: &World) -> f32 {
    if world.has_sea() { 0.15 } else { 0.0 }
}

/// The colour of the world's rectangle, which shows between tiles and in the notches of its edge.
pub fn underlay(world: &World, is_detailed: bool, palette: &Palette) -> Colour {
    match (world.has_sea(), is_detailed) {
        (true, _) => palette.sea[1],
        (false, true) => palette.backdrop,
        (false, false) => palette.ground,
    }
}

/// The whole of a small world, in full detail. The unit is a cell's width.
pub fn draw(run: &Run, palette: &Palette) -> VectorImage {
    let lattice = run.world().lattice();
    let view = Viewport { columns: 0..lattice.width, rows: 0..lattice.height, ..Viewport::default() };
    let place = |cell| Placement::at(shapes::centre(cell));
    let mut marks: Vec<_> = lattice.cells().map(|cell| shapes::tile(place(cell.into()), palette.ground)).collect();
    marks.extend(
        visible_things(run, &view, &Colouring::default(), palette)
            .iter()
            .flat_map(|thing| thing.look.shapes(place(thing.cell), palette)),
    );
    VectorImage { size: shapes::extent([lattice.width, lattice.height]), shapes: marks }
}

impl Scene {
    /// Each region in view, and where to name it.
    pub fn labels(&self) -> Vec<Label> {
        let Self::Cells(things) = self else { return Vec::new() };
        ground::labels(things.iter().map_while(|thing| match thing.look {
            Look::Ground(ground) => Some((thing.cell, ground)),
            _ => None,
        }))
    }

    /// Its cost goes with the pixels of the view, and not with the size of the world.
    pub fn of(run: &Run, view: &Viewport, colouring: &Colouring, palette: &Palette) -> Self {
        match view.pixels_per_cell < LEAST_DETAIL {
            true => Self::Density(Density::of(run, view, palette)),
            false => Self::Cells(visible_things(run, view, colouring, palette)),
        }
    }
}

fn visible_things(run: &Run, view: &Viewport, colouring: &Colouring, palette: &Palette) -> Vec<VisibleThing> {
    let (world, ground) = (run.world(), ground::in_view(run, &view.columns, &view.rows).into_iter());
    let mut visible_things: Vec<_> =
        ground.map(|(cell, ground)| VisibleThing { cell, look: Look::Ground(ground), id: None }).collect();
    let stands = |thing: PackedThing| !thing.is_critter() && (thing != PackedThing::WALL || !world.has_sea());
    for y in view.rows.clone() {
        let row = run.row(y);
        let things = view.columns.clone().filter(|&x| stands(row[usize::from(x)]));
        visible_things.extend(things.filter_map(|x| {
            Some(VisibleThing { cell: [x, y], look: look(world, row[usize::from(x)].thing(), palette)?, id: None })
        }));
    }
    let critters = || run.critters_in(view.columns.clone(), view.rows.clone());
    let scale = TintScale::over(run, colouring, critters());
    visible_things.extend(critters().map(|critter| {
        let mut figure = portrait(world, &critter, run.sight_at(critter.at), palette);
        figure.is_in_the_dark = run.region_at(critter.at).is_some_and(|region| world.regions()[region].dark);
        if colouring.tint != Tint::Species {
            figure.colour = scale.colour(&critter, palette);
            figure.ring = figure.ring.and(colouring.tint.shows_mating().then_some(palette.matable));
        }
        VisibleThing { cell: critter.at.into(), look: Look::Critter(figure), id: Some(critter.id) }
    }));
    visible_things
}

impl Density {
    fn of(run: &Run, view: &Viewport, palette: &Palette) -> Self {
        // Patches keep to the world's own grid, so that panning does not make them shimmer.
        let side = (6.0 / view.pixels_per_cell.max(0.001)).ceil() as usize;
        let patches = |cells: &Range<u16>| usize::from(cells.start) / side..usize::from(cells.end).div_ceil(side);
        let (across, down) = (patches(&view.columns), patches(&view.rows));
        let lattice = run.world().lattice();
        let cells = |patch: usize, size: u16| patch * side..((patch + 1) * side).min(size.into());
        let cell_colours = cell_colours(run.world(), palette);
        let regions = 0..run.world().regions().len();
        let grounds: Vec<_> =
            regions.map(|region| Ground::of_region(run.world(), Some(region)).colour(palette)).collect();
        let ground = |cell: [u16; 2]| run.region_at(cell.into()).map_or(palette.ground, |region| grounds[region]);
        let mut patches = Vec::with_capacity(across.len() * down.len());
        for rows in down.clone().map(|patch| cells(patch, lattice.height)) {
            let rows: Vec<_> = rows.step_by(side.div_ceil(SAMPLE[1])).map(|y| (y as u16, run.row(y as u16))).collect();
            patches.extend(across.clone().map(|patch| {
                let columns = cells(patch, lattice.width);
                let sample =
                    rows.iter().flat_map(|&(y, row)| columns.clone().take(SAMPLE[0]).map(move |x| (x, y, row[x])));
                mean(sample.map(|(x, y, thing)| match thing.is_critter() && run.is_matable_at([x as u16, y].into()) {
                    true => palette.matable,
                    false if thing == PackedThing::EMPTY && !grounds.is_empty() => ground([x as u16, y]),
                    false => cell_colours[usize::from(PackedThing::from(thing.thing()).0)],
                }))
            }));
        }
        let size = [across.len(), down.len()];
        let corner = |x: usize, y: usize| [(x * side) as f32 + 0.25, (y * side) as f32 * shapes::ROW_HEIGHT];
        let corners = [corner(across.start, down.start), corner(across.end, down.end)];
        Self { size, colours: blurred(&blurred(&patches, size), size), corners }
    }
}

/// The colour of each byte that a cell can hold.
fn cell_colours(world: &World, palette: &Palette) -> [Colour; 256] {
    let mut cell_colours = [palette.ground; 256];
    for thing in world.things() {
        cell_colours[usize::from(PackedThing::from(thing).0)] =
            look(world, thing, palette).map_or(palette.ground, |look| look.colour(palette));
    }
    cell_colours
}

fn mean(colours: impl Iterator<Item = Colour>) -> Colour {
    // One addition a cell: 16 bits for each channel's sum, and for their count.
    let sums: u64 = colours.map(|Colour([r, g, b])| u64::from_le_bytes([r, 0, g, 0, b, 0, 1, 0])).sum();
    Colour([0, 16, 32].map(|shift| ((sums >> shift & 0xffff) / (sums >> 48).max(1)) as u8))
}

fn blurred(image: &[Colour], [width, height]: [usize; 2]) -> Vec<Colour> {
    let near = |at: usize, size: usize| at.saturating_sub(1)..(at + 2).min(size);
    let around = |index: usize| {
        let rows = near(index / width, height);
        mean(rows.flat_map(|y| &image[y * width..][near(index % width, width)]).copied())
    };
    (0..image.len()).map(around).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::palette::LIGHT;

    fn scene(world: &str, side: u16, pixels_per_cell: f32) -> Scene {
        let view = Viewport { columns: 0..side, rows: 0..side, pixels_per_cell };
        Scene::of(&Run::new(world.parse().unwrap()).unwrap(), &view, &Colouring::default(), &LIGHT)
    }

    const EVEN: &str = "world = { width = 500, height = 500 }\nplants.count = 62500\ncritters.count = 37500";

    #[test]
    fn from_near_only_what_is_in_view_is_listed() {
        let Scene::Cells(visible_things) = scene(EVEN, 30, 20.0) else { panic!("a blurred image") };
        assert!((300..420).contains(&visible_things.len()), "{} things on 900 cells, 40% full", visible_things.len());
        assert!(visible_things.iter().all(|thing| thing.cell[0] < 30 && thing.cell[1] < 30));
    }

    #[test]
    fn from_afar_an_even_world_is_an_even_colour() {
        for pixels_per_cell in [0.2, 1.0] {
            let Scene::Density(density) = scene(EVEN, 500, pixels_per_cell) else { panic!("cells") };
            let step = |pair: &[Colour]| pair[0].0[0].abs_diff(pair[1].0[0]);
            let steps = density.colours.chunks(density.size[0]).flat_map(|row| row.windows(2).map(step));
            assert!(steps.max() <= Some(12));
            assert!(density.colours.iter().all(|&colour| colour != LIGHT.ground));
        }
    }

    #[test]
    fn each_kind_of_life_has_a_form_of_its_own() {
        let forms = [("valleys", 0), ("learners", 0), ("ocean", 0), ("ocean", 1), ("pilers", 0)]
            .map(|(world, species)| form(&World::built_in(world).unwrap().species()[species]));
        assert_eq!(
            forms,
            [BodyPlan::Evolver, BodyPlan::Learner, BodyPlan::Wanderer, BodyPlan::Hunter, BodyPlan::Builder]
        );
    }
}
