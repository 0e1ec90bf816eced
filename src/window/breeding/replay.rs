//! One genome at play, with the controls of a video player.

use egui::{Key, Rect, ScrollArea, SidePanel, Slider, TopBottomPanel, Ui, Vec2};

use super::arena::Foraging;
use super::chase::Chase;
use super::solitaire::Solitaire;
use crate::config::World;
use crate::error::Result;
use crate::lab::breed::Player;
use crate::picture::drawing::Drawing;
use crate::picture::palette::Palette;
use crate::window::controls::Control;
use crate::window::paint;
use crate::window::worker::now;

const PLAY: Control = Control::new("Play", "Play the game on, or again from its start.").key(Key::P);
const HOLD: Control = Control::new("Hold", "Hold the game where it is.").key(Key::P);
const BACK: Control = Control::new("Back", "Take back one step of the game.").key(Key::ArrowLeft);
const STEP: Control = Control::new("Step", "Play one step of the game.").key(Key::ArrowRight);
const SEEK: Control = Control::new("", "Drag to any step of the game.");

/// How long a game's end stays in view before the next game may take its place.
const LINGER_SECONDS: f64 = 0.8;

/// A game that can be played again and again.
pub(crate) trait Scene {
    fn length(&self) -> u32;
    fn seconds_a_step(&self) -> f64;
    fn rewind(&mut self);
    fn step(&mut self);
    /// How it is going, in a few words.
    fn tally(&self) -> String;
    /// `progress`, from 0 to 1, is how far the last step's movements have come.
    fn drawing(&self, progress: f32, palette: &Palette) -> Drawing;
    /// Shows the genome, and says whether the user has made it another game.
    fn details(&mut self, ui: &mut Ui, palette: &Palette) -> bool;
}

pub(crate) struct Replay {
    name: String,
    scene: Box<dyn Scene>,
    steps: u32,
    stepped_at: f64,
    playing: bool,
    handled: bool,
}

impl Replay {
    pub fn new(name: String, player: Player, world: &World) -> Result<Self> {
        let breed = world.breed.as_ref().expect("only breeding worlds have players");
        let scene: Box<dyn Scene> = match player {
            Player::Team(team) => Box::new(Chase::new(team, breed, world.seed())),
            Player::Solitaire(jumps) => Box::new(Solitaire::new(jumps, breed)?),
            Player::Forager(genome) => Box::new(Foraging::new(genome, world, breed)?),
        };
        Ok(Self { name, scene, steps: 0, stepped_at: now(), playing: true, handled: false })
    }

    pub fn has_ended(&self) -> bool {
        self.steps == self.scene.length() && now() > self.stepped_at + self.scene.seconds_a_step() + LINGER_SECONDS
    }

    /// Whether the user has used any of its controls.
    pub fn is_handled(&self) -> bool {
        self.handled
    }

    pub fn show(&mut self, ui: &mut Ui, palette: &Palette) {
        self.playing &= self.steps < self.scene.length();
        if self.playing && self.progress() == 1.0 {
            self.seek(self.steps + 1);
        }
        let width = (ui.available_width() * 0.36).clamp(150.0, 440.0);
        SidePanel::right("genome").resizable(false).exact_width(width).show_inside(ui, |ui| {
            ui.add_space(8.0);
            ui.label(egui::RichText::new(&self.name).size(15.0).strong());
            ui.label(self.scene.tally());
            ui.separator();
            let changed =
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.scene.details(ui, palette)).inner;
            if changed {
                self.scene.rewind();
                (self.steps, self.playing, self.handled) = (0, true, true);
            }
        });
        TopBottomPanel::bottom("replay").show_inside(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| self.controls(ui));
        });
        let (drawing, room) =
            (self.scene.drawing(self.progress(), palette), ui.available_rect_before_wrap().shrink(8.0));
        let size = Vec2::from(drawing.size);
        let fitted = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0));
        paint::drawing(ui.painter(), &drawing, fitted);
        if self.playing || self.progress() < 1.0 {
            ui.ctx().request_repaint();
        }
    }

    fn progress(&self) -> f32 {
        ((now() - self.stepped_at) / self.scene.seconds_a_step()).clamp(0.0, 1.0) as f32
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (length, mut wanted) = (self.scene.length(), self.steps);
        if if self.playing { HOLD } else { PLAY }.button(ui) {
            (self.playing, self.handled) = (!self.playing, true);
            if self.steps == length {
                self.seek(0);
                return;
            }
        }
        wanted -= u32::from(BACK.button_if(ui, self.steps > 0));
        wanted += u32::from(STEP.button_if(ui, self.steps < length));
        ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(20.0);
        SEEK.explain(ui.add(Slider::new(&mut wanted, 0..=length)));
        if wanted != self.steps {
            (self.playing, self.handled) = (false, true);
            self.seek(wanted);
        }
    }

    /// Only a single step forward is shown moving.
    fn seek(&mut self, step: u32) {
        self.stepped_at = if step == self.steps + 1 { now() } else { now() - self.scene.seconds_a_step() };
        if step < self.steps {
            self.scene.rewind();
            self.steps = 0;
        }
        (self.steps..step).for_each(|_| self.scene.step());
        self.steps = step;
    }
}

/// The point that is `share` of the way from one to another.
pub(crate) fn between(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [0, 1].map(|axis| egui::lerp(from[axis]..=to[axis], share))
}
