//! The gallery's pictures. Each world is run for a moment in the background, and drawn as it then is.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::config::World;
use crate::error::Result;
use crate::measure::topic::Topic;
use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::export;
use crate::picture::graphics::palette::Palette;
use crate::picture::thumbnail;
use crate::sim::Run;
use crate::study::breed::{BreedingRun, Leader};
use crate::window::platform::worker::{IDLE, Job, Worker};
use crate::window::screens::breeding;

/// A world is drawn as it is after so many seconds in the window, unless that takes more turns than these.
const SECONDS: u64 = 25;
const MOST_TURNS: u64 = 1_500_000;
/// A world of more cells is drawn from a square of this side, which is as crowded.
const MOST_CELLS: u64 = 250_000;
const SAMPLE_SIDE: u64 = 80;

pub struct Thumbnails {
    pub palette: &'static Palette,
    worker: Worker<Drawing>,
    /// By the card's name. `None` until it is drawn.
    textures: HashMap<&'static str, Option<TextureHandle>>,
}

impl Thumbnails {
    pub fn new(palette: &'static Palette) -> Self {
        let job = Drawing { palette, waiting: VecDeque::new(), current: None, finished: Vec::new() };
        Self { palette, worker: Worker::start(job), textures: HashMap::new() }
    }

    /// The first call for a name has its world drawn.
    pub fn get(&mut self, name: &'static str, world: &World) -> Option<&TextureHandle> {
        let order = || {
            self.worker.send((name, world.clone()));
            None
        };
        self.textures.entry(name).or_insert_with(order).as_ref()
    }

    /// To be called in every frame, after [`Self::get`].
    pub fn keep_going(&mut self, ctx: &Context) {
        for (name, image) in self.worker.poll().into_iter().flatten() {
            self.textures.insert(name, Some(ctx.load_texture(name, image, TextureOptions::LINEAR)));
            ctx.request_repaint();
        }
        self.worker.keep_going(ctx);
    }
}

struct Drawing {
    palette: &'static Palette,
    waiting: VecDeque<(&'static str, World)>,
    current: Option<(&'static str, Model)>,
    finished: Vec<(&'static str, ColorImage)>,
}

impl Job for Drawing {
    type Command = (&'static str, World);
    type Report = Vec<(&'static str, ColorImage)>;

    fn obey(&mut self, order: Self::Command) {
        self.waiting.push_back(order);
    }

    fn work(&mut self) -> Duration {
        let Some((name, model)) = &mut self.current else {
            let Some((name, world)) = self.waiting.pop_front() else { return IDLE };
            // Without the memory for it, a card has no picture.
            self.current = Model::new(world).ok().map(|model| (name, model));
            return Duration::ZERO;
        };
        if model.is_ready() {
            self.finished.extend(model.drawing(self.palette).map(|drawing| (*name, pixels(&drawing, self.palette))));
            self.current = None;
        } else {
            model.step();
        }
        Duration::ZERO
    }

    fn report(&mut self) -> Option<Self::Report> {
        Some(std::mem::take(&mut self.finished)).filter(|finished| !finished.is_empty())
    }
}

/// As large as fits a thumbnail.
fn pixels(drawing: &VectorImage, palette: &Palette) -> ColorImage {
    let scale = (thumbnail::SIZE[0] / drawing.size[0]).min(thumbnail::SIZE[1] / drawing.size[1]);
    let pixmap = export::pixels(&export::svg(drawing, scale, palette), 1.0);
    ColorImage::from_rgba_premultiplied([pixmap.width() as usize, pixmap.height() as usize], pixmap.data())
}

/// A world on its way to the moment that is drawn.
enum Model {
    Run { run: Box<Run>, ticks: u64, needs_measures: bool },
    Breeding(Box<BreedingRun>),
}

impl Model {
    fn new(world: World) -> Result<Self> {
        if world.breed.is_some() {
            return Ok(Self::Breeding(Box::new(BreedingRun::new(world)?)));
        }
        let world = sample_of(world)?;
        let critters: u64 = world.species().iter().map(|species| u64::from(species.count)).sum();
        let ticks = (SECONDS * u64::from(world.opening().speed)).min(MOST_TURNS / critters.max(60));
        let needs_measures = Topic::opening_of(&world).series().any(|series| series.needs_measures());
        Ok(Self::Run { run: Box::new(Run::new(world)?), ticks, needs_measures })
    }

    fn is_ready(&self) -> bool {
        match self {
            Self::Run { run, ticks, .. } => run.tick() >= *ticks,
            Self::Breeding(breeding) => breeding.generation() > 0,
        }
    }

    fn step(&mut self) {
        match self {
            Self::Run { run, ticks, needs_measures } => {
                if *needs_measures && run.tick().is_multiple_of(ticks.div_ceil(thumbnail::SAMPLES as u64)) {
                    run.measure();
                }
                run.step();
            }
            Self::Breeding(breeding) => breeding.step_in_part(),
        }
    }

    fn drawing(&self, palette: &Palette) -> Option<VectorImage> {
        match self {
            Self::Run { run, .. } => Some(thumbnail::of(run, palette)),
            Self::Breeding(bred) => breeding::still(bred.leader(Leader::Island(0))?.1, bred.world(), palette).ok(),
        }
    }
}

fn sample_of(world: World) -> Result<World> {
    let cells = u64::from(world.width()) * u64::from(world.height());
    if cells <= MOST_CELLS {
        return Ok(world);
    }
    let count = |key: String, count: u32| format!("{key}={}", u64::from(count) * SAMPLE_SIDE.pow(2) / cells);
    let critters = world.species().iter().map(|one| count(world.path_of(one, "count").to_string(), one.count));
    let things = [count("plants.count".into(), world.plants.count), count("blocks.count".into(), world.blocks.count)];
    world.set(critters.chain(things).chain(["width", "height"].map(|side| format!("{side}={SAMPLE_SIDE}"))))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::config::BUILT_IN;
    use crate::picture::graphics::palette::DARK;

    #[test]
    fn every_built_in_world_has_a_picture() {
        for (name, _) in BUILT_IN {
            let mut model = Model::new(World::built_in(name).unwrap()).expect(name);
            if let Model::Run { ticks, .. } = &mut model {
                *ticks = 2;
            }
            while !model.is_ready() {
                model.step();
            }
            let picture = pixels(&model.drawing(&DARK).expect(name), &DARK);
            assert!(picture.pixels.iter().collect::<HashSet<_>>().len() > 20, "{name} is blank");
        }
    }
}
