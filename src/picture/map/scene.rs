//! A part of a run as it looks: thing by thing from near, and as a blurred image from afar.

use super::appearance::{Appearance, SpeciesStyle, body_plan};
use super::body::Features;
use super::gene_style::GeneStyle;
use super::ground::{self, DEEP, Ground, Label};
use super::shapes::{self, BodyPlan, CritterLook, Look};
use super::tint::{Colouring, Tint, TintScale};
use crate::config::{Species, Thing, World};
use crate::picture::graphics::drawing::{Placement, Position, VectorImage};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::sim::{Cause, Critter, Event, PackedThing, Run};
use std::collections::HashSet;
use std::ops::Range;

/// From this many pixels to a cell's width, things have their full shapes and cells their tiles.
const FULL_DETAIL: f32 = 13.0;
/// Below this many, single things would be noise.
const LEAST_DETAIL: f32 = 3.5;
/// A pixel of a [`Density`] is the mean of at most this many columns and rows of the cells that it covers.
const SAMPLE: [usize; 2] = [24, 8];
/// In a world of more cells than this, noting every death would cost more than seeing kills is worth.
const LARGEST_WITH_KILLS: usize = 100_000;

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

/// A strong critter of a species.
pub fn figure(world: &World, species: usize, matable: bool, palette: &Palette) -> CritterLook {
    let style = SpeciesStyle::of(world, species, palette);
    let look = style.look(&Appearance::of_species(&world.species()[species]), palette);
    if matable && style.is_plain { able_to_mate(look, world, Tint::Species, palette) } else { look }
}

/// A strong critter of a species that has these values of its own.
pub fn figure_with(world: &World, species: usize, values: &[(&str, f64)], palette: &Palette) -> CritterLook {
    let usual = Appearance::of_species(&world.species()[species]);
    let appearance = values.iter().fold(usual, |appearance, &(key, value)| appearance.with(key, value));
    SpeciesStyle::of(world, species, palette).look(&appearance, palette)
}

/// Among several species its ring keeps their colour. Among families it does too, or the rings would drown them.
fn able_to_mate(look: CritterLook, world: &World, tint: Tint, palette: &Palette) -> CritterLook {
    match tint {
        Tint::Species if world.species().len() > 1 => {
            CritterLook { colour: palette.matable, ring: Some(look.colour), ..look }
        }
        Tint::Species => CritterLook { colour: palette.matable, ring: Some(palette.matable), ..look },
        Tint::Family => CritterLook { ring: Some(look.colour), ..look },
        _ => CritterLook { ring: tint.shows_mating().then_some(palette.matable), ..look },
    }
}

/// How one that can mate looks, for a legend. `None` if none is drawn so.
pub fn mating_look(world: &World, tint: Tint, palette: &Palette) -> Option<CritterLook> {
    let wears_rings =
        |&species: &usize| world.species()[species].evolve && SpeciesStyle::of(world, species, palette).is_plain;
    let species = (0..world.species().len()).find(wears_rings).filter(|_| tint.shows_mating())?;
    Some(able_to_mate(figure(world, species, false, palette), world, tint, palette))
}

/// How a weak one looks, for a legend. `None` if no body shows its strength.
pub fn weak_look(world: &World, palette: &Palette) -> Option<CritterLook> {
    let species = SpeciesStyle::all(world, palette).iter().position(|style| style.is_plain)?;
    Some(CritterLook { strength: 3, ..figure(world, species, false, palette) })
}

/// One critter as the map shows it when coloured by species.
pub fn portrait_of(world: &World, critter: &Critter, appearance: &Appearance, palette: &Palette) -> CritterLook {
    let style = SpeciesStyle::of(world, critter.species, palette);
    let look =
        CritterLook { heading: critter.heading.index() as u8, load: critter.load, ..style.look(appearance, palette) };
    if critter.matable && style.is_plain { able_to_mate(look, world, Tint::Species, palette) } else { look }
}

/// Whether kills can be seen in a world. For that, its run must [record](Run::record_descent) its deaths.
pub fn shows_kills(world: &World) -> bool {
    let hunts = |species: &Species| species.prey_ratio > 0.0 || body_plan(species) == BodyPlan::Hunter;
    world.lattice().area() <= LARGEST_WITH_KILLS && world.species().iter().any(hunts)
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
        (false, false) => Ground::of_region(world, None).colour(palette),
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
    visible_things.extend(visible_critters(run, view, colouring, palette));
    visible_things
}

/// The largest last, since they lie over their neighbours.
fn visible_critters(run: &Run, view: &Viewport, colouring: &Colouring, palette: &Palette) -> Vec<VisibleThing> {
    let (world, tint) = (run.world(), colouring.tint);
    let critters = || run.critters_in(view.columns.clone(), view.rows.clone());
    let (scale, styles) = (TintScale::over(run, colouring, critters()), SpeciesStyle::all(world, palette));
    let gene = if let Tint::Form(gene) | Tint::Genotype(gene) = tint {
        Some(GeneStyle::of(world, gene, palette))
    } else {
        None
    };
    // A hunter stands where its prey did.
    let kill =
        |event: &Event| if let Event::Death { at, cause: Cause::Eaten, .. } = *event { Some(at.into()) } else { None };
    let events = if shows_kills(world) { run.events() } else { &[] };
    let kills: HashSet<[u16; 2]> = events.iter().filter_map(kill).collect();
    let look = |critter: &Critter| {
        let (style, appearance) = (&styles[critter.species], Appearance::of(run, critter));
        let own = CritterLook {
            heading: critter.heading.index() as u8,
            load: critter.load,
            is_in_the_dark: run.region_at(critter.at).is_some_and(|region| world.regions()[region].dark),
            has_killed: !kills.is_empty() && kills.contains(&<[u16; 2]>::from(critter.at)),
            ..style.look(&appearance, palette)
        };
        let look = match (tint, gene.as_ref().filter(|gene| gene.gene.species == critter.species).zip(appearance.genes))
        {
            (Tint::Species, _) => own,
            (Tint::Taxon, _) => CritterLook { colour: scale.colour(critter, palette), ..own },
            (Tint::Form(_), Some((gene, genes))) => gene.by_form(own, genes),
            (_, Some((gene, genes))) => gene.by_genotype(own, genes),
            (_, None) => {
                let features = Features { is_shaded: false, ..own.features };
                CritterLook { colour: scale.colour(critter, palette), features, ..own }
            }
        };
        if critter.matable && style.is_plain { able_to_mate(look, world, tint, palette) } else { look }
    };
    let mut looks: Vec<_> = critters().map(|critter| (look(&critter), critter.at, critter.id)).collect();
    looks.sort_by_key(|(look, ..)| look.features.size);
    looks
        .into_iter()
        .map(|(look, at, id)| VisibleThing { cell: at.into(), look: Look::Critter(look), id: Some(id) })
        .collect()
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
        let outside = Ground::of_region(run.world(), None).colour(palette);
        let wears_rings = SpeciesStyle::all(run.world(), palette).iter().all(|style| style.is_plain);
        let ground = |cell: [u16; 2]| run.region_at(cell.into()).map_or(outside, |region| grounds[region]);
        let mut patches = Vec::with_capacity(across.len() * down.len());
        for rows in down.clone().map(|patch| cells(patch, lattice.height)) {
            let rows: Vec<_> = rows.step_by(side.div_ceil(SAMPLE[1])).map(|y| (y as u16, run.row(y as u16))).collect();
            patches.extend(across.clone().map(|patch| {
                let columns = cells(patch, lattice.width);
                let sample =
                    rows.iter().flat_map(|&(y, row)| columns.clone().take(SAMPLE[0]).map(move |x| (x, y, row[x])));
                mean(sample.map(|(x, y, thing)| {
                    match thing.is_critter() && wears_rings && run.is_matable_at([x as u16, y].into()) {
                        true => palette.matable,
                        false if thing == PackedThing::EMPTY && grounds.is_empty() => outside,
                        false if thing == PackedThing::EMPTY => ground([x as u16, y]),
                        false => cell_colours[usize::from(PackedThing::from(thing.thing()).0)],
                    }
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
            .map(|(world, species)| body_plan(&World::built_in(world).unwrap().species()[species]));
        assert_eq!(
            forms,
            [BodyPlan::Evolver, BodyPlan::Learner, BodyPlan::Wanderer, BodyPlan::Hunter, BodyPlan::Builder]
        );
    }

    /// Each critter of a run, with its look under a colouring.
    fn looks(run: &Run, tint: Tint) -> Vec<(Critter, CritterLook)> {
        let view = Viewport { columns: 0..run.world().width(), rows: 0..run.world().height(), pixels_per_cell: 20.0 };
        let with_critter = |thing: VisibleThing| match thing.look {
            Look::Critter(look) => (run.critter_at(thing.cell.into()).unwrap(), look),
            _ => unreachable!("they are critters"),
        };
        visible_critters(run, &view, &Colouring::by(tint), &LIGHT).into_iter().map(with_critter).collect()
    }

    fn run_of(name: &str, settings: &[&str]) -> Run {
        Run::new(World::built_in(name).unwrap().set(settings).unwrap()).unwrap()
    }

    #[test]
    fn a_carrier_looks_like_its_form_until_it_is_coloured_by_genotype() {
        let run = run_of("mendel", &[]);
        let different = |tint| {
            let looks = looks(&run, tint).into_iter().map(|(_, look)| CritterLook { heading: 0, ..look });
            looks.collect::<HashSet<_>>().len()
        };
        assert_eq!([Tint::Species, Tint::Form(0), Tint::Genotype(0)].map(different), [2, 2, 3]);
        for (critter, look) in looks(&run, Tint::Genotype(0)) {
            let [first, second] = run.heritage_at(critter.at).unwrap().genes.0[0].copies();
            assert_eq!(look.features.other_half.is_some(), first != second);
        }
    }

    #[test]
    fn a_moth_has_the_colour_of_the_ground_that_hides_it() {
        let run = run_of("moths", &["species.moth.shade=0.2", "world.ground=0.2", "genes.wing.alleles.D=0.5"]);
        let ground = Ground::of_region(run.world(), None).colour(&LIGHT);
        for (critter, look) in looks(&run, Tint::Species) {
            let is_hidden = run.values_at(critter.at).unwrap().shade == 0.2;
            assert_eq!(look.colour == ground && look.ring.is_none(), is_hidden);
        }
    }

    #[test]
    fn each_kill_of_the_last_tick_shows_on_a_hunter() {
        let mut run = run_of("ocean", &[]);
        assert!(shows_kills(run.world()) && !shows_kills(run_of("evol1", &[]).world()));
        run.record_descent(true);
        let is_kill = |event: &&Event| matches!(event, Event::Death { cause: Cause::Eaten, .. });
        while !run.events().iter().any(|event| is_kill(&event)) {
            run.step();
        }
        let killers: Vec<_> = looks(&run, Tint::Species).into_iter().filter(|(_, look)| look.has_killed).collect();
        assert!(!killers.is_empty() && killers.iter().all(|(_, look)| look.plan == BodyPlan::Hunter));
    }
}
