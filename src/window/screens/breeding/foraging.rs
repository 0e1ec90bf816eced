//! Foragers or builders in their arena, beside the genome that they share.

use egui::{Sense, Ui, Vec2};

use super::playback::Playback;
use crate::brain::TraitTable;
use crate::config::{BUILT_IN, Breed, TaskName, World};
use crate::error::Result;
use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::palette::Palette;
use crate::sim::Run;
use crate::study::arena::ForagingArena;
use crate::study::breed::touching_pairs;
use crate::window::widgets::controls::Control;
use crate::window::widgets::paint;

pub(crate) struct ForagingPlayback {
    arena: ForagingArena,
    genome: TraitTable,
    start: Run,
    run: Run,
    ticks: u32,
    builds: bool,
}

impl ForagingPlayback {
    pub fn new(genome: TraitTable, world: &World, breed: &Breed) -> Result<Self> {
        let arena = ForagingArena::of_breeding(world)?;
        let start = arena.start(std::slice::from_ref(&genome), world.seed())?;
        Ok(Self {
            arena,
            genome,
            run: start.clone(),
            start,
            ticks: breed.steps,
            builds: breed.task == TaskName::Builders,
        })
    }
}

/// Lists the built-in critter worlds that can take `genome`, and returns the one picked, seeded with it.
pub(crate) fn worlds_to_seed(ui: &mut Ui, genome: &TraitTable) -> Option<World> {
    let worlds = BUILT_IN.iter().filter_map(|(name, _)| World::built_in(name).ok()?.seeded_with(genome.clone()).ok());
    let picked = |world: &World| world.breed.is_none() && Control::new(world.title(), world.about()).item(ui);
    worlds.filter(picked).reduce(|first, _| first)
}

impl Playback for ForagingPlayback {
    fn length(&self) -> u32 {
        self.ticks
    }

    fn seconds_a_step(&self) -> f64 {
        if self.builds { 0.01 } else { 0.1 }
    }

    fn rewind(&mut self) {
        self.run = self.start.clone();
    }

    fn step(&mut self) {
        self.run.step();
    }

    fn tally(&self) -> String {
        match self.builds {
            true => format!("Touching pairs of blocks: {}", touching_pairs(&self.run)),
            false => format!("Meals: {}", self.arena.meals(&self.run)),
        }
    }

    fn drawing(&self, _: f32, palette: &Palette) -> VectorImage {
        crate::picture::map::scene::draw(&self.run, palette)
    }

    fn details(&mut self, ui: &mut Ui, palette: &Palette) -> bool {
        let world = self.start.world();
        let Some(species) = world
            .species()
            .iter()
            .position(|species| species.has_genome() && species.genome_shape() == self.genome.shape())
        else {
            return false;
        };
        let circles =
            crate::picture::map::circle_view::of_genome(&self.genome, &world.vocabulary(species), None, palette);
        let size = Vec2::from(circles.size);
        let (rect, _) = ui.allocate_exact_size(size * ui.available_width() / size.x, Sense::hover());
        paint::drawing(ui.painter(), &circles, rect);
        false
    }
}
