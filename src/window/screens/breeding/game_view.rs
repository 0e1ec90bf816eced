//! One genome at play, with the controls of a video player.

use egui::{Key, Rect, ScrollArea, SidePanel, Slider, TopBottomPanel, Ui, Vec2};

use super::chase::ChasePlayback;
use super::foraging::ForagingPlayback;
use super::playback::Playback;
use super::solitaire::SolitairePlayback;
use crate::config::World;
use crate::error::Result;
use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::palette::Palette;
use crate::study::breed::{EditedTeam, Player, PlayerOrigin};
use crate::window::platform::worker::now;
use crate::window::widgets::controls::{Control, section};
use crate::window::widgets::layout;
use crate::window::widgets::paint;

const PLAY: Control = Control::new("Play", "Play the game on, or again from its start.").key(Key::P);
const HOLD: Control = Control::new("Hold", "Hold the game where it is.").key(Key::P);
const BACK: Control = Control::new("Back", "Take back one step of the game.").key(Key::ArrowLeft);
const STEP: Control = Control::new("Step", "Play one step of the game.").key(Key::ArrowRight);
const SEEK: Control = Control::new("", "Drag to any step of the game.");

pub(crate) struct GameView {
    pub origin: PlayerOrigin,
    pub playback: Box<dyn Playback>,
    step: u32,
    stepped_at: f64,
    playing: bool,
    was_used: bool,
    is_pointed_at: bool,
}

fn playback(player: Player, world: &World) -> Result<Box<dyn Playback>> {
    let breed = world.breed.as_ref().expect("only breeding worlds have players");
    Ok(match player {
        Player::Team(team) => Box::new(ChasePlayback::new(team, breed, world.seed())),
        Player::Solitaire(jumps) => Box::new(SolitairePlayback::new(jumps, breed)?),
        Player::Colony(genome) => Box::new(ForagingPlayback::new(genome, world, breed)?),
    })
}

/// A game as it stands a few steps in.
pub(crate) fn still(player: Player, world: &World, palette: &Palette) -> Result<VectorImage> {
    let mut playback = playback(player, world)?;
    (0..playback.length().min(4)).for_each(|_| playback.step());
    Ok(playback.drawing(1.0, palette))
}

impl GameView {
    pub fn new(origin: PlayerOrigin, player: Player, world: &World) -> Result<Self> {
        Ok(Self::of_playback(origin, playback(player, world)?))
    }

    /// `None` if the edit has been damaged.
    pub fn of_edit(EditedTeam { origin, programs }: EditedTeam, world: &World) -> Option<Self> {
        let team = programs.iter().map(|(bred, _)| bred.parse().ok()).collect::<Option<_>>()?;
        let playback = ChasePlayback::new(team, world.breed.as_ref()?, world.seed());
        let typed = programs.into_iter().map(|(_, typed)| typed).collect();
        Some(Self::of_playback(origin, Box::new(playback.with_drafts(typed)))).filter(Self::is_edited)
    }

    fn of_playback(origin: PlayerOrigin, playback: Box<dyn Playback>) -> Self {
        Self { origin, playback, step: 0, stepped_at: now(), playing: true, was_used: false, is_pointed_at: false }
    }

    pub fn edited_team(&self) -> Option<EditedTeam> {
        let [bred, typed] = self.playback.edit()?.map(|programs| programs.iter().cloned());
        Some(EditedTeam { origin: self.origin, programs: bred.zip(typed).collect() })
    }

    /// Goes on from the step that another game has reached, unless the game is over by then.
    pub fn take_over_from(&mut self, other: &Self) {
        if other.step < self.playback.length() {
            self.seek(other.step);
        }
    }

    /// Whether the user has used any of its controls, or has the pointer on its genome.
    pub fn is_in_use(&self) -> bool {
        self.was_used || self.is_pointed_at || self.is_edited()
    }

    pub fn is_edited(&self) -> bool {
        self.playback.edit().is_some()
    }

    /// Whose genome it is, when `latest` is the last generation that has been bred.
    pub fn title(&self, latest: u64) -> String {
        let PlayerOrigin { generation, island, is_champion } = self.origin;
        let bred = match island {
            _ if is_champion && generation == latest => "The champion".into(),
            _ if is_champion => format!("The champion after generation {generation}"),
            Some(island) => format!("Best of island {} in generation {generation}", island + 1),
            None => format!("Best of generation {generation}"),
        };
        let name = bred.to_lowercase();
        if self.is_edited() { format!("Your edit of the {}", name.trim_start_matches("the ")) } else { bred }
    }

    pub fn show(&mut self, ui: &mut Ui, latest_generation: u64, palette: &Palette) {
        self.playing &= self.step < self.playback.length();
        if self.playing && self.progress() == 1.0 {
            self.seek(self.step + 1);
        }
        let width = (ui.available_width() * 0.36).clamp(180.0, 440.0);
        let panel = SidePanel::right("genome").resizable(false).exact_width(width);
        let (ctx, genome) = (ui.ctx().clone(), |ui: &mut Ui| self.genome(ui, latest_generation, palette));
        if layout::is_compact(&ctx) {
            layout::tab(&ctx, Control::new("Player", "Who is at play, and its genome."), genome);
        } else {
            panel.show_inside(ui, genome);
        }
        TopBottomPanel::bottom("game").show_inside(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal(|ui| self.controls(ui));
        });
        let (drawing, room) =
            (self.playback.drawing(self.progress(), palette), ui.available_rect_before_wrap().shrink(8.0));
        let size = Vec2::from(drawing.size);
        let fitted = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0));
        paint::drawing(ui.painter(), &drawing, fitted);
        if self.playing || self.progress() < 1.0 {
            ui.ctx().request_repaint();
        }
    }

    /// The title, the score and the genome.
    fn genome(&mut self, ui: &mut Ui, latest_generation: u64, palette: &Palette) {
        self.is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        self.was_used |= self.is_pointed_at && ui.input(|input| input.pointer.any_pressed());
        section(ui, &self.playback.substitute().map_or_else(|| self.title(latest_generation), Into::into));
        ui.label(self.playback.tally());
        ui.separator();
        if ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.playback.details(ui, palette)).inner {
            self.playback.rewind();
            (self.step, self.playing, self.was_used) = (0, true, true);
        }
    }

    fn progress(&self) -> f32 {
        ((now() - self.stepped_at) / self.playback.seconds_a_step()).clamp(0.0, 1.0) as f32
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (length, mut wanted) = (self.playback.length(), self.step);
        if if self.playing { HOLD } else { PLAY }.button(ui) {
            (self.playing, self.was_used) = (!self.playing, true);
            if self.step == length {
                self.seek(0);
                return;
            }
        }
        wanted -= u32::from(BACK.button_if(ui, self.step > 0));
        wanted += u32::from(STEP.button_if(ui, self.step < length));
        ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(20.0);
        SEEK.explain(ui.add(Slider::new(&mut wanted, 0..=length)));
        if wanted != self.step {
            (self.playing, self.was_used) = (false, true);
            self.seek(wanted);
        }
    }

    /// Only a single step forward is shown moving.
    fn seek(&mut self, step: u32) {
        self.stepped_at = if step == self.step + 1 { now() } else { now() - self.playback.seconds_a_step() };
        if step < self.step {
            self.playback.rewind();
            self.step = 0;
        }
        (self.step..step).for_each(|_| self.playback.step());
        self.step = step;
    }
}
