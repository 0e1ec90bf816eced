//! The panels of a breeding: its controls, its chart, its champion and its islands.

use egui::{CentralPanel, Context, Frame, Key, LayerId, ScrollArea, SidePanel, TopBottomPanel, Ui};

use super::breeder::{Breeder, BreederCommand, BreedingStatus, Pick};
use super::values::NextValues;
use super::viewer::Viewer;
use super::{foraging, progress};
use crate::config::{MAX_SEED, World};
use crate::picture::graphics::palette::Palette;
use crate::study::breed::{BreedingRun, ChampionResult, Measure};
use crate::window::platform::worker::Worker;
use crate::window::widgets::controls::{Control, grouped, section};
use crate::window::widgets::layout;
use crate::window::widgets::paint;

const BREED: Control =
    Control::new("Breed", "Go on breeding. At the last generation, this adds as many again.").key(Key::Space);
const PAUSE: Control = Control::new("Pause", "Stop breeding, and measure the champion so far.").key(Key::Space);
const STEP: Control = Control::new("One generation", "Breed one more generation.").key(Key::N);
const FULL_SPEED: Control = Control::new("Full speed", "Do not wait a tenth of a second after each generation.");
const REINITIALIZE: Control =
    Control::new("Reinitialize", "Start again with the next seed, and with any values you have changed.").key(Key::R);
const LATEST: Control = Control::new(
    "Watch the champion",
    "Watch the champion; while breeding goes on, the best of the latest generation.",
)
.key(Key::C);
const COPY: Control = Control::new("Copy", "Copy the champion as text.");
const SEED: Control = Control::new(
    "Seed a world",
    "Leave this breeding, and open a critter world whose founders all have the champion's genome.",
);

pub(crate) struct BreedingView {
    pub worker: Worker<Breeder>,
    pub status: BreedingStatus,
    measure: Measure,
    world: World,
    /// What Reinitialize will start from.
    pub next_values: NextValues,
    full_speed: bool,
    pub viewer: Viewer,
    save: Option<Vec<u8>>,
}

impl BreedingView {
    pub fn new(mut breeding: BreedingRun, paused: bool) -> Self {
        let edits = std::mem::take(breeding.edited_teams());
        let (world, measure) = (breeding.world().clone(), breeding.measure());
        Self {
            status: BreedingStatus { generation: breeding.generation(), goal: breeding.goal(), ..Default::default() },
            worker: Worker::start(Breeder::new(breeding, paused)),
            measure,
            next_values: NextValues::new(world.clone()),
            viewer: Viewer::new(edits, &world),
            world,
            full_speed: false,
            save: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The save comes from [`Self::take_save`] in a later frame.
    pub fn request_save(&mut self) {
        self.worker.send(BreederCommand::Save(self.viewer.edited_teams()));
    }

    pub fn take_save(&mut self) -> Option<Vec<u8>> {
        self.save.take()
    }

    /// Returns the world to open in its place, if the user asks for one: a breeding world or a critter world.
    pub fn show(&mut self, ctx: &Context, palette: &Palette) -> Option<World> {
        self.take_report();
        // A panel whose contents are wider than it leaves a strip that no panel paints.
        ctx.layer_painter(LayerId::background()).rect_filled(ctx.available_rect(), 0.0, paint::colour(palette.paper));
        let reinitialize = TopBottomPanel::top("breeding controls").show(ctx, |ui| self.controls(ui)).inner;
        let seeded = self.panels(ctx, palette);
        let backdrop = Frame::new().fill(paint::colour(palette.backdrop));
        CentralPanel::default().frame(backdrop).show(ctx, |ui| self.viewer.show(ui, self.status.generation, palette));
        if let Some(fetch) = self.viewer.follow(ctx, &self.status) {
            self.worker.send(BreederCommand::Fetch(fetch));
        }
        self.worker.keep_going(ctx);
        // The values are read only now, since the click on Reinitialize may also have ended the typing of one.
        let next = self.next_values.world().ok().filter(|_| reinitialize);
        next.map(|world| world.with_seed((self.world.seed() + 1) % (MAX_SEED + 1))).or(seeded)
    }

    /// The side panel and the chart, which shares it on a tall screen. Returns a world to seed with the champion.
    fn panels(&mut self, ctx: &Context, palette: &Palette) -> Option<World> {
        let size = ctx.screen_rect().size();
        let is_shared = size.x >= 1500.0 && size.y >= 900.0;
        let width = if is_shared { size.x * 0.27 } else { (size.x * 0.3).clamp(250.0, 340.0) };
        let side = SidePanel::left("breeding side").resizable(false).exact_width(width);
        let chart = || TopBottomPanel::bottom("breeding chart").exact_height((size.y * 0.28).max(130.0));
        let seeded =
            layout::docked(ctx, Control::new("About", "The world, its champion, islands and values."), side, |ui| {
                if is_shared {
                    chart().frame(Frame::NONE).show_inside(ui, |ui| self.chart(ui, palette));
                }
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.side(ui, palette)).inner
            });
        if !is_shared {
            let name = Control::new("Chart", "The best and the mean, by generation.");
            layout::docked(ctx, name, chart(), |ui| self.chart(ui, palette));
        }
        seeded.flatten()
    }

    fn take_report(&mut self) {
        let Some(report) = self.worker.poll() else { return };
        self.status = report.status;
        self.save = report.save.or(self.save.take());
        if let Some(fetched) = report.fetched {
            self.viewer.receive(fetched, &self.world);
        }
    }

    fn watch(&mut self, pick: Pick) {
        self.worker.send(BreederCommand::Fetch(self.viewer.choose(pick)));
    }

    /// Says whether Reinitialize was pressed.
    fn controls(&mut self, ui: &mut Ui) -> bool {
        let row = |ui: &mut Ui| {
            let BreedingStatus { generation, goal, running, solved, .. } = self.status;
            ui.add_enabled_ui(!solved, |ui| {
                if if running { PAUSE } else { BREED }.main_button(ui) {
                    self.worker.send(if running { BreederCommand::Pause } else { BreederCommand::Run });
                }
                if STEP.button(ui) {
                    self.worker.send(BreederCommand::Step);
                }
            });
            let reinitialize = REINITIALIZE.button_if(ui, self.next_values.world().is_ok());
            if FULL_SPEED.switch(ui, &mut self.full_speed) {
                self.worker.send(BreederCommand::FullSpeed(self.full_speed));
            }
            ui.separator();
            let end = if solved { ", solved".into() } else { format!(" of {}", grouped(goal)) };
            ui.label(format!("Generation {}{end}", grouped(generation)));
            ui.weak(format!("seed {}", self.world.seed()));
            if let Err(advice) = self.next_values.world() {
                ui.colored_label(ui.visuals().warn_fg_color, advice);
            }
            reinitialize
        };
        Frame::new().inner_margin(egui::vec2(0.0, 4.0)).show(ui, |ui| ui.horizontal_wrapped(row).inner).inner
    }

    fn chart(&mut self, ui: &mut Ui, palette: &Palette) {
        if let Some(leader) = progress::chart(ui, &self.status, self.measure, self.viewer.pick, palette) {
            self.watch(Pick::Leader(leader));
        }
    }

    /// Returns a critter world that the champion is to be seeded into.
    fn side(&mut self, ui: &mut Ui, palette: &Palette) -> Option<World> {
        section(ui, self.world.title());
        egui::CollapsingHeader::new("About this world")
            .default_open(true)
            .show_unindented(ui, |ui| ui.label(self.world.about()));
        let seeded = self.champion(ui);
        self.viewer.edit_buttons(ui, self.status.generation);
        section(ui, "Islands");
        if let Some(leader) = progress::islands(ui, &self.status, self.measure, self.viewer.pick, palette) {
            self.watch(Pick::Leader(leader));
        }
        ui.add_space(8.0);
        egui::CollapsingHeader::new("Values for Reinitialize")
            .show_unindented(ui, |ui| self.next_values.show(ui, &self.world));
        seeded
    }

    /// Returns a critter world that the champion is to be seeded into.
    fn champion(&mut self, ui: &mut Ui) -> Option<World> {
        section(ui, "Champion");
        match &self.status.outcome {
            Some(outcome) => ui.label(outcome.to_string()),
            None if self.status.running || self.status.generation == 0 => {
                ui.weak("It is picked and measured when breeding stops.")
            }
            None => ui.weak("Picking and measuring it…"),
        };
        let mut seeded = None;
        ui.horizontal_wrapped(|ui| {
            if LATEST.button_if(ui, self.status.generation > 0) {
                self.watch(Pick::Latest);
            }
            if COPY.button_if(ui, self.status.outcome.is_some()) {
                self.status.outcome.iter().for_each(|outcome| ui.ctx().copy_text(outcome.champion()));
            }
            match &self.status.outcome {
                Some(ChampionResult::Foragers { genome, .. } | ChampionResult::Builders { genome, .. }) => {
                    SEED.menu(ui, |ui| seeded = foraging::worlds_to_seed(ui, genome));
                }
                None if self.world.breed.as_ref().is_some_and(|breed| breed.task.breeds_critters()) => {
                    _ = SEED.button_if(ui, false)
                }
                _ => {}
            }
        });
        seeded
    }
}
