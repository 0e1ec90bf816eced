//! The legend panel: the tools, the legend (whose entries are the brushes), and the colours.

use egui::{Align2, FontId, Key, Response, Sense, Slider, Ui, vec2};

use super::brush::{Brush, Tool};
use super::view::View;
use crate::config::{NamedGenotypes, Species, Thing, World};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::appearance::body_plan;
use crate::picture::map::scene;
use crate::picture::map::shapes::{BodyPlan, CritterLook, Look};
use crate::picture::map::tint::Tint;
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::paint;

const TOOLS: [(Tool, Control); 3] = [
    (
        Tool::Look,
        Control::new("Look", "Click a critter to look inside it, or press I for the nearest. Drag to move about.")
            .key(Key::L),
    ),
    (Tool::Move, Control::new("Move", "Drag a critter to an empty cell.").key(Key::M)),
    (Tool::Paint(Thing::Empty), Control::new("Erase", "Click or drag to clear cells.").key(Key::E)),
];

/// A species in a sentence.
pub fn nature(species: &Species) -> String {
    let decides = match body_plan(&Species { eats: [].into(), ..species.clone() }) {
        BodyPlan::Evolver => "It follows its genome.".into(),
        BodyPlan::Learner => "It learns from what its actions bring.".into(),
        BodyPlan::Builder => "It carries blocks to other blocks.".into(),
        _ => format!("Its brain is \"{}\".", species.brain.name()),
    };
    let food = if species.eats.is_empty() { "nothing".into() } else { species.eats.join(", ") };
    format!("{decides} Its food: {food}.")
}

fn worth(reward: i32) -> String {
    if reward < 0 { format!("{reward}, which is poison") } else { format!("+{reward}") }
}

fn food_in_words(world: &World, food: usize) -> String {
    let opening = if food == 0 { "Food. It feels soft." } else { "Food, which genomes can tell from plants." };
    let usual = world.reward(food, 0);
    let local = (1..).zip(world.region_names()).filter_map(|(zone, name)| {
        world
            .reward(food, zone)
            .filter(|&reward| Some(reward) != usual)
            .map(|reward| format!("In {name}: {}.", worth(reward)))
    });
    let usual = usual.map(|reward| format!("It gives {}.", worth(reward)));
    [opening.into()].into_iter().chain(usual).chain(local).collect::<Vec<_>>().join("\n")
}

fn region_in_words(world: &World, region: usize, population: u32) -> String {
    let dark = world.regions()[region].dark.then(|| "Nobody sees here, nor into here.".into());
    let foods = (0..=world.foods().len()).filter_map(|food| {
        Some(format!("{}: {}.", world.name_of(Thing::of_food(food)), worth(world.reward(food, 1 + region)?)))
    });
    let opening = format!("The region {}, with {} critters.", world.regions()[region].name, grouped(population.into()));
    [opening].into_iter().chain(dark).chain(foods).collect::<Vec<_>>().join("\n")
}

pub fn tools(ui: &mut Ui, brush: &mut Brush) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (tool, control) in TOOLS {
            control.choice(ui, &mut brush.tool, tool);
        }
    });
    ui.separator();
}

pub fn entries(ui: &mut Ui, view: &View, held: &mut Brush, tint: Tint) {
    let (world, census, palette) = (&view.frame.world, &view.frame.census, view.palette);
    ui.weak("Legend (pick to paint)");
    let mut brush =
        |ui: &mut Ui, tool, name: &str, count, help: &str| brush_entry(ui, view, held, tool, name, count, help);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, (species, figures)) in world.species().iter().zip(&census.species).enumerate() {
            brush(
                ui,
                Tool::Paint(Thing::Critter(number as u8)),
                &species.name,
                Some(figures.population),
                &nature(species),
            );
        }
        if let Some(look) = scene::mating_look(world, tint, palette) {
            let row = entry(ui, Some(Look::Critter(look)), "can mate", Some(view.frame.matable), None, palette);
            row.tip("In a ring. It feels hard to its own kind.");
        }
        if let Some(look) = scene::weak_look(world, palette) {
            entry(ui, Some(Look::Critter(look)), "weak", None, None, palette)
                .tip("A body empties as strength runs out.");
        }
        if let Some(seeing) = world.species().iter().position(|species| species.eyes) {
            let look = Look::Critter(CritterLook { sight: Some(4), ..scene::figure(world, seeing, false, palette) });
            entry(ui, Some(look), "can see", None, None, palette).tip("Eyes grow with sight. The blind have none.");
        }
        for (food, &count) in view.frame.foods.iter().enumerate() {
            let thing = Thing::of_food(food);
            brush(ui, Tool::Paint(thing), world.name_of(thing), Some(count), &food_in_words(world, food));
        }
        for colour in 0..world.blocks.colours {
            let (name, count) = match world.blocks.colours {
                1 => ("block".into(), Some(census.blocks)),
                _ => (format!("block {}", colour + 1), None),
            };
            brush(ui, Tool::Paint(Thing::Block(colour)), &name, count, "In the way, but a piler can carry it.");
        }
        brush(ui, Tool::Paint(Thing::Wall), scene::name(world, Thing::Wall), None, "In the way, for good.");
    });
    ui.add_enabled_ui(!matches!(held.tool, Tool::Look | Tool::Move | Tool::Catch), |ui| {
        let size = Control::new(
            "Brush",
            "How many cells the brush covers, once a thing to paint is picked. Each has its own size.",
        );
        ui.horizontal(|ui| {
            size.label(ui);
            size.explain(ui.add(Slider::new(held.rings(), 0..=8).show_value(false)));
        });
    });
}

/// The regions, two to a row, so that many of them leave room for the rest of the legend.
pub fn regions(ui: &mut Ui, view: &View, held: &mut Brush) {
    let world = &view.frame.world;
    let named = world.regions().iter().zip(&view.frame.regions).enumerate().map(|(number, (region, &population))| {
        let help = region_in_words(world, number, population);
        (Tool::PaintRegion(Some(number as u8)), &*region.name, help)
    });
    let none = (Tool::PaintRegion(None), "none", "No region: lit ground, with the whole world's values.".into());
    ui.weak("Regions (pick to paint)");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for pair in named.chain([none]).collect::<Vec<_>>().chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (tool, name, help)) in columns.iter_mut().zip(pair) {
                    brush_entry(ui, view, held, *tool, name, None, help);
                }
            });
        }
    });
}

/// The choice of a genotype for each gene of the species that is being painted.
fn genotypes(ui: &mut Ui, world: &World, species: usize, chosen: &mut NamedGenotypes) {
    for (_, gene) in world.genes_of(species) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.weak(format!("{}: ", gene.name));
            let mut current = chosen.remove(&*gene.name);
            Control::new("any", "By the founders' shares of the alleles.").choice(ui, &mut current, None);
            for spelled in gene.genotypes().map(|genotype| gene.spell(genotype)) {
                Control::new(&spelled, "Paint critters of this genotype.").choice(
                    ui,
                    &mut current,
                    Some(spelled.clone()),
                );
            }
            chosen.extend(current.map(|spelled| (gene.name.to_string(), spelled)));
        });
    }
}

/// A row that picks a tool, or puts it down again.
fn brush_entry(ui: &mut Ui, view: &View, held: &mut Brush, tool: Tool, name: &str, count: Option<u32>, help: &str) {
    let look = tool.look(&view.frame.world, view.palette);
    let row = entry(ui, look, name, count, Some(held.tool == tool), view.palette);
    if row.tip(format!("{help}\nPick it, then click or drag in the world to paint.")).clicked() {
        held.tool = if held.tool == tool { Tool::Look } else { tool };
    }
    if let (Tool::Paint(Thing::Critter(species)), true) = (tool, held.tool == tool) {
        genotypes(ui, &view.frame.world, species.into(), &mut held.genotypes);
    }
}

/// A row of the legend. Only one that is `picked` or not can be clicked.
fn entry(
    ui: &mut Ui,
    look: Option<Look>,
    name: &str,
    count: Option<u32>,
    picked: Option<bool>,
    palette: &Palette,
) -> Response {
    row(ui, look, name, count.map_or_else(String::new, |count| grouped(count.into())), picked, palette)
}

/// The same, with any words for its `count`.
pub fn row(
    ui: &mut Ui,
    look: Option<Look>,
    name: &str,
    count: String,
    picked: Option<bool>,
    palette: &Palette,
) -> Response {
    let sense = if picked.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y.max(28.0)), sense);
    let (painter, font) = (ui.painter(), FontId::proportional(14.0));
    if let Some(picked) = picked.filter(|&picked| picked || response.hovered()) {
        painter.rect_filled(rect, 4.0, ui.style().interact_selectable(&response, picked).weak_bg_fill);
    }
    paint::cell(painter, look, rect.left_center() + vec2(15.0, 0.0), 24.0, palette);
    let right = rect.right_center() - vec2(4.0, 0.0);
    let figure = painter.text(right, Align2::RIGHT_CENTER, count, font.clone(), paint::colour(palette.muted));
    let left = rect.left_center() + vec2(33.0, 0.0);
    paint::text_within(painter, left, figure.left() - left.x - 3.0, name, font, palette.ink);
    response
}
