//! The whole world as the window shows it, with its tick and a legend.

use resvg::tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

use super::ground::{Ground, Label};
use super::key;
use super::scene::{self, Density, Scene, Viewport, VisibleThing};
use super::shapes::{self, CritterLook, Look};
use super::taxon_colours::TaxonColours;
use super::tint::{Colouring, STEPS, Tint};
use crate::config::Thing;
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use crate::picture::graphics::export::{self, one_line};
use crate::picture::graphics::fonts::width_in_letters;
use crate::picture::graphics::palette::{Colour, LIGHT};
use crate::sim::{Family, Run};

// All lengths are in pixels.
const MARGIN: f32 = 12.0;
const LINE_HEIGHT: f32 = 28.0;
const LETTER_WIDTH: f32 = 8.0;
const LEAST_WIDTH: f32 = 420.0;
const WIDEST_CELL: f32 = 56.0;
/// The key to taxa has so many rows, of entries with room for so many letters.
const TAXON_ROWS: usize = 2;
const TAXON_LETTERS: usize = 14;
const WORLD_CORNER: Position = [MARGIN, MARGIN + LINE_HEIGHT];

/// It holds nothing of the run, so it can be rendered later. Its size is the same at every tick.
pub struct Snapshot {
    drawing: VectorImage,
    pixels_per_cell: f32,
    /// The size of the world in the picture.
    world_size: Position,
    density: Option<Density>,
}

impl Snapshot {
    /// The world's longer side takes up to `side` pixels.
    pub fn of(run: &Run, side: f32, colouring: &mut Colouring) -> Self {
        colouring.follow(run);
        let lattice = run.world().lattice();
        let extent = shapes::extent([lattice.width, lattice.height]);
        let pixels_per_cell = (side / extent[0].max(extent[1])).min(WIDEST_CELL);
        let world_size = extent.map(|cells| (cells * pixels_per_cell).ceil());
        let width = world_size[0].max(LEAST_WIDTH) + 2.0 * MARGIN;
        let view = Viewport { columns: 0..lattice.width, rows: 0..lattice.height, pixels_per_cell };

        let is_detailed = scene::is_detailed(pixels_per_cell, [lattice.width, lattice.height]);
        let margin = scene::underlay_margin(run.world()) * pixels_per_cell;
        let ground = scene::underlay(run.world(), is_detailed, &LIGHT);
        let mut shapes = vec![
            heading(run, width),
            Placement::at(WORLD_CORNER).rectangle([-margin; 2], world_size.map(|side| side + margin), ground),
        ];
        let mut density = None;
        let scene = Scene::of(run, &view, colouring, &LIGHT);
        let labels = scene.labels();
        match scene {
            Scene::Cells(things) => cells(run, &things, &view, is_detailed, &mut shapes),
            Scene::Density(image) => density = Some(image),
        }
        for Label { region, corner, .. } in labels {
            shapes.extend(label(
                &run.world().regions()[region].name,
                corner.map(|along| along * pixels_per_cell),
                width,
            ));
        }
        let mut top = WORLD_CORNER[1] + world_size[1] + MARGIN / 2.0;
        if colouring.tint == Tint::Taxon {
            top = taxon_key(run, &colouring.taxa, top, width, &mut shapes);
        }
        let bottom = legend(legend_entries(run, colouring.tint), top, width, is_detailed, &mut shapes);
        Self { drawing: VectorImage { size: [width, bottom], shapes }, pixels_per_cell, world_size, density }
    }

    /// `None` if the world is too large to be drawn with shapes.
    pub fn drawing(&self) -> Option<&VectorImage> {
        self.density.is_none().then_some(&self.drawing)
    }

    pub fn pixels(&self) -> Pixmap {
        let mut picture = export::pixels(&export::svg(&self.drawing, 1.0, &LIGHT), 1.0);
        if let Some(density) = &self.density {
            self.paint(density, &mut picture);
        }
        picture
    }

    pub fn png(&self) -> Vec<u8> {
        self.pixels().encode_png().expect("writing to memory succeeds")
    }

    fn paint(&self, Density { size, colours, corners }: &Density, picture: &mut Pixmap) {
        let mut image = Pixmap::new(size[0] as u32, size[1] as u32).expect("a world has cells");
        for (pixel, &Colour([red, green, blue])) in image.pixels_mut().iter_mut().zip(colours) {
            *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        }
        let [across, down] = [0, 1].map(|axis| corners[1][axis] * self.pixels_per_cell / size[axis] as f32);
        let stretch = Transform::from_scale(across, down).post_translate(WORLD_CORNER[0], WORLD_CORNER[1]);
        let shader = Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, stretch);
        let world_size = Rect::from_xywh(WORLD_CORNER[0], WORLD_CORNER[1], self.world_size[0], self.world_size[1])
            .expect("a world has a size");
        picture.fill_rect(world_size, &Paint { shader, ..Paint::default() }, Transform::identity(), None);
    }
}

fn cells(run: &Run, things: &[VisibleThing], view: &Viewport, is_detailed: bool, shapes: &mut Vec<DrawnShape>) {
    let on = |cell| Placement::at(WORLD_CORNER).scaled(view.pixels_per_cell).moved(shapes::centre(cell));
    let all = view.rows.clone().flat_map(|y| view.columns.clone().map(move |x| [x, y]));
    shapes
        .extend(all.filter(|_| is_detailed && !run.world().has_sea()).map(|cell| shapes::tile(on(cell), LIGHT.ground)));
    shapes.extend(things.iter().flat_map(|thing| thing.look.drawn(on(thing.cell), is_detailed, &LIGHT)));
}

/// A region's name, below and to the right of a place of the world, as far as the picture's `width` allows.
fn label(name: &str, [x, y]: Position, width: f32) -> [DrawnShape; 2] {
    let name = one_line(name, 24);
    let half = 3.8 * width_in_letters(&name) as f32 + 5.0;
    let tag = Placement::at(WORLD_CORNER).moved([(x + 4.0 + half).min(width - 2.0 * MARGIN - half), y + 13.0]);
    let words = DrawnShape::Text { left: tag.point([5.0 - half, 0.0]), size: 13.0, text: name, colour: LIGHT.ink };
    [tag.rectangle([-half, -9.0], [half, 9.0], LIGHT.paper), words]
}

fn heading(run: &Run, width: f32) -> DrawnShape {
    let title = one_line(run.world().title(), (width / LETTER_WIDTH) as usize - 30);
    let title = if title.is_empty() { "Seed".into() } else { format!("{title}, seed") };
    text([MARGIN, MARGIN + 10.0], format!("{title} {}, tick {}", run.seed(), run.tick()))
}

fn text(left: Position, text: String) -> DrawnShape {
    DrawnShape::Text { left, size: 16.0, text, colour: LIGHT.ink }
}

/// Names what the world starts with, and what the critters' colours stand for. It is the same at every tick.
fn legend_entries(run: &Run, tint: Tint) -> Vec<(Look, String)> {
    let (world, mut entries) = (run.origin(), Vec::new());
    let figure = |species, is_matable| scene::figure(world, species, is_matable, &LIGHT);
    let tinted = |colour| Look::Critter(CritterLook { colour, ..figure(0, false) });
    if let Some([low, high]) = tint.ends(world) {
        let name = tint.name().replace('_', " ");
        entries.extend(
            [(0, format!("{name}: {low}")), (STEPS / 2, "to".into()), (STEPS, high)]
                .map(|(step, words)| (tinted(LIGHT.ramp(f32::from(step) / f32::from(STEPS))), words)),
        );
    } else if tint == Tint::Family {
        let named = world.family_names().enumerate();
        entries.extend(named.map(|(number, name)| (tinted(LIGHT.family(Family::Named(number))), one_line(name, 24))));
        if entries.is_empty() {
            entries.push((tinted(LIGHT.family(Family::Founder(1))), "a colour for each founder".into()));
        }
    } else if tint == Tint::Group {
        entries.push((tinted(LIGHT.group(0)), "a colour for each breeding group".into()));
        entries.push((tinted(LIGHT.untinted), "in a group of under five".into()));
    } else if tint != Tint::Taxon {
        let key = key::entries(world, tint, &Default::default(), &LIGHT);
        if tint == Tint::Species && (key.is_empty() || world.species().len() > 1) {
            let species = world.species_names().enumerate();
            entries.extend(species.map(|(number, name)| (Look::Critter(figure(number, false)), one_line(name, 24))));
        }
        entries.extend(key.into_iter().map(|entry| (Look::Critter(entry.look), one_line(&entry.name, 24))));
        let can_mate = world.species().iter().any(|species| species.evolve && species.cap() > -species.mate_cost);
        let mating = scene::mating_look(world, tint, &LIGHT).filter(|_| can_mate);
        entries.extend(mating.map(|look| (Look::Critter(look), "can mate".into())));
    }
    let grows = |food: usize| world.growths().iter().any(|growth| growth.food == food && growth.count > 0);
    let foods = (0..=world.foods().len()).filter(|&food| food > 0 || grows(0)).map(Thing::of_food);
    let has_walls = world.by_hand().any(|place| place.thing == Thing::Wall);
    for thing in
        foods.chain((world.blocks.count > 0).then_some(Thing::Block(0))).chain(has_walls.then_some(Thing::Wall))
    {
        entries.extend(scene::look(world, thing, &LIGHT).map(|look| (look, one_line(scene::name(world, thing), 24))));
    }
    let dark = world.regions().iter().position(|region| region.dark);
    entries.extend(dark.map(|region| (Look::Ground(Ground::of_region(world, Some(region))), "dark".into())));
    entries
}

/// Names the most numerous taxa in rows from `top`, and returns where those end. They take the same room at every tick.
fn taxon_key(run: &Run, taxa: &TaxonColours, top: f32, width: f32, shapes: &mut Vec<DrawnShape>) -> f32 {
    let length = LINE_HEIGHT + LETTER_WIDTH * TAXON_LETTERS as f32;
    let columns = ((width - 2.0 * MARGIN) / length) as usize;
    let (room, figure) = (columns * TAXON_ROWS, scene::figure(run.world(), 0, false, &LIGHT));
    let named = if taxa.key.len() > room { room - 1 } else { taxa.key.len() };
    let place =
        |nth: usize| [MARGIN + length * (nth % columns) as f32, top + LINE_HEIGHT * ((nth / columns) as f32 + 0.5)];
    for (nth, (colour, name)) in taxa.key[..named].iter().enumerate() {
        let ([x, y], look) = (place(nth), CritterLook::new(figure.plan, LIGHT.group(*colour)));
        shapes.extend(look.shapes(Placement::at([x + 12.0, y]).scaled(24.0), &LIGHT));
        shapes.push(text([x + LINE_HEIGHT, y], one_line(name, TAXON_LETTERS)));
    }
    shapes.extend((named < taxa.key.len()).then(|| text(place(named), format!("and {} more", taxa.key.len() - named))));
    top + LINE_HEIGHT * TAXON_ROWS as f32
}

/// Sets out the entries in rows from `top`, and returns where they end.
fn legend(entries: Vec<(Look, String)>, top: f32, width: f32, is_detailed: bool, shapes: &mut Vec<DrawnShape>) -> f32 {
    let [mut x, mut y] = [MARGIN, top + LINE_HEIGHT / 2.0];
    for (look, name) in entries {
        let length = LINE_HEIGHT + LETTER_WIDTH * (width_in_letters(&name) + 2) as f32;
        if x > MARGIN && x + length > width {
            [x, y] = [MARGIN, y + LINE_HEIGHT];
        }
        let size = if is_detailed && !matches!(look, Look::Ground(_)) { 24.0 } else { 16.0 };
        shapes.extend(look.within_a_cell().drawn(Placement::at([x + 12.0, y]).scaled(size), is_detailed, &LIGHT));
        shapes.push(text([x + LINE_HEIGHT, y], name));
        x += length;
    }
    y + LINE_HEIGHT / 2.0 + MARGIN / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_of(colour: Colour, world: &str) -> f32 {
        let picture =
            Snapshot::of(&Run::new(world.parse().unwrap()).unwrap(), 400.0, &mut Colouring::default()).pixels();
        let pixels = picture.pixels().iter().map(|pixel| Colour([pixel.red(), pixel.green(), pixel.blue()]));
        pixels.filter(|&pixel| pixel == colour).count() as f32 / (picture.width() * picture.height()) as f32
    }

    #[test]
    fn a_world_full_of_plants_is_green_from_near_and_from_afar() {
        for (side, least) in [(10, 0.03), (50, 0.03), (400, 0.5)] {
            let world = |plants| {
                format!("world = {{ width = {side}, height = {side} }}\ncritters.count = 0\nplants.count = {plants}")
            };
            assert!(share_of(LIGHT.plant, &world(side * side)) > least, "{side} cells a side");
            assert_eq!(share_of(LIGHT.plant, &world(0)), 0.0);
        }
    }

    #[test]
    fn the_thinnest_worlds_are_drawn() {
        for size in ["width = 16384, height = 3", "width = 3, height = 16384"] {
            assert!(share_of(LIGHT.paper, &format!("world = {{ {size} }}")) > 0.5);
        }
    }
}
