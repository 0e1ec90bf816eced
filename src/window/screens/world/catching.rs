//! The Catch tool, with which the user is the hunter: what a tap takes, what it shows, and the score.

use std::collections::BTreeMap;

use egui::{Align2, Key, Painter, Pos2, Stroke, vec2};

use super::overlay;
use crate::config::World;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::scene::{Scene, VisibleThing};
use crate::picture::map::shapes::Look;
use crate::window::widgets::camera::Lens;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::paint::{self, colour};

pub const CATCH: Control = Control::new(
    "Catch",
    "Be the hunter: click or tap the critters that you can spot. The survivors breed, and the chart shows the result.",
)
.key(Key::K);
/// Slow enough to aim, in ticks a second. Some ticks are needed, for the survivors to restock the world.
pub const TICKS_A_SECOND: f64 = 1.0;
/// The least width of a cell while hunting, in points, for a mouse and for a finger.
pub const LEAST_CELL: [f32; 2] = [18.0, 28.0];
/// How far from a critter's middle a tap still takes it, in cells.
const REACH: f32 = 0.8;
const SPLASH_SECONDS: f64 = 0.6;

/// Whether hunting by eye could change what this world's critters pass on.
pub fn suits(world: &World) -> bool {
    let has_looks = |species| ["shade", "size", "diet"].iter().any(|key| world.varies_in(species, key));
    !world.genes().is_empty() || (0..world.species().len()).any(has_looks)
}

/// The critter that a tap at `at` takes, as it is seen.
pub fn prey_at(scene: &Scene, lens: Lens, at: Pos2) -> Option<&VisibleThing> {
    let Scene::Cells(things) = scene else { return None };
    let distance = |thing: &VisibleThing| lens.centre_of(thing.cell).distance(at);
    let within_reach = things.iter().filter(|thing| thing.id.is_some() && distance(thing) < REACH * lens.scale);
    within_reach.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// What a tap leaves on the screen for a moment.
pub struct Splash {
    pub at: Pos2,
    pub time: f64,
    /// What it has caught.
    pub prey: Option<Look>,
}

impl Splash {
    /// A ring spreads, and the prey is lifted out of it. Says whether it is still to be seen.
    pub fn draw(&self, painter: &Painter, time: f64, cell: f32, palette: &Palette) -> bool {
        let age = ((time - self.time) / SPLASH_SECONDS).min(1.0) as f32;
        let (ink, reach) = if self.prey.is_some() { (palette.accent, 1.6) } else { (palette.muted, 0.5) };
        let stroke = Stroke::new(3.0, colour(ink).gamma_multiply(1.0 - age));
        painter.circle_stroke(self.at, cell * (0.4 + reach * age), stroke);
        // It rises, since the finger hides where it was.
        let (lifted, side) = (self.at - vec2(0.0, 30.0 + 50.0 * age.sqrt()), cell * 1.8 * (1.0 - age.powi(4)));
        self.prey.into_iter().for_each(|prey| paint::cell(painter, Some(prey), lifted, side, palette));
        painter.ctx().request_repaint();
        age < 1.0
    }
}

pub fn score(painter: &Painter, catches: &BTreeMap<String, u32>, palette: &Palette) {
    let mut kinds: Vec<_> = catches.iter().collect();
    kinds.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let kinds: Vec<String> = kinds.iter().take(3).map(|(kind, count)| format!("{kind} {count}")).collect();
    let text = match catches.values().sum::<u32>() {
        0 => "Catch all that you can spot. Drag to hunt elsewhere.".into(),
        all => format!("Caught {} ({})", grouped(all.into()), kinds.join(", ")),
    };
    overlay::tag(painter, painter.clip_rect().left_top() + vec2(10.0, 8.0), Align2::LEFT_TOP, text, palette);
}
