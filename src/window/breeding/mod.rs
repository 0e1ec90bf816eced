//! The window on a breeding world: the generations as they come, and any of their best at play.

mod arena;
mod breeder;
mod chase;
mod progress;
mod replay;
mod solitaire;
mod subject;

use egui::{CentralPanel, Context, Frame, Key, ScrollArea, SidePanel, TopBottomPanel, Ui};

use self::breeder::{Breeder, Command, Pick, Status};
use self::replay::Replay;
pub(crate) use self::subject::BreedingSession;
use super::controls::{Control, grouped, section};
use super::worker::Worker;
use super::{field, paint};
use crate::config::{MAX_SEED, Table, World};
use crate::error::Result;
use crate::lab::breed::{Breeding, Measure, Outcome};
use crate::picture::palette::Palette;

const BREED: Control =
    Control::new("Breed", "Go on breeding. At the last generation, this adds as many again.").key(Key::Space);
const PAUSE: Control = Control::new("Pause", "Stop breeding, and measure the champion so far.").key(Key::Space);
const STEP: Control = Control::new("One generation", "Breed one more generation.").key(Key::N);
const HURRY: Control = Control::new("Full speed", "Do not wait a tenth of a second after each generation.");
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
    worker: Worker<Breeder>,
    status: Status,
    measure: Measure,
    world: World,
    /// What Reinitialize will start from.
    next_world: World,
    hurried: bool,
    pick: Pick,
    replay: Option<Replay>,
    /// The replay before has ended, and the next has been asked for.
    fetching: bool,
    save: Option<Vec<u8>>,
    trouble: Option<String>,
}

impl BreedingView {
    pub fn new(breeding: Breeding) -> Self {
        let (world, measure) = (breeding.world().clone(), breeding.measure());
        let mut view = Self {
            worker: Worker::start(Breeder::start(breeding)),
            status: Status::default(),
            measure,
            next_world: world.clone(),
            world,
            hurried: false,
            pick: Pick::Latest,
            replay: None,
            fetching: false,
            save: None,
            trouble: None,
        };
        view.watch(Pick::Latest);
        view
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The save comes from [`Self::take_save`] in a later frame.
    pub fn request_save(&mut self) {
        self.worker.send(Command::Save);
    }

    pub fn take_save(&mut self) -> Option<Vec<u8>> {
        self.save.take()
    }

    /// Returns the world to open in its place, if the user asks for one: a breeding world or a critter world.
    pub fn show(&mut self, ctx: &Context, palette: &Palette) -> Option<World> {
        self.listen();
        let again = TopBottomPanel::top("breeding controls").show(ctx, |ui| self.controls(ui)).inner;
        let size = ctx.screen_rect().size();
        let mut seeded = None;
        SidePanel::left("breeding side").resizable(false).exact_width((size.x * 0.3).clamp(250.0, 340.0)).show(
            ctx,
            |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| seeded = self.side(ui, palette));
            },
        );
        TopBottomPanel::bottom("breeding chart").exact_height((size.y * 0.24).max(110.0)).show(ctx, |ui| {
            if let Some(leader) = progress::chart(ui, &self.status, self.measure, self.pick, palette) {
                self.watch(Pick::Leader(leader));
            }
        });
        let backdrop = Frame::new().fill(paint::colour(palette.backdrop));
        CentralPanel::default().frame(backdrop).show(ctx, |ui| match &mut self.replay {
            Some(replay) => replay.show(ui, palette),
            None => drop(ui.centered_and_justified(|ui| ui.weak("Waiting for the first generation."))),
        });
        self.worker.keep_going(ctx);
        again.then(|| self.next_world.with_seed((self.world.seed() + 1) % (MAX_SEED + 1))).or(seeded)
    }

    fn listen(&mut self) {
        if let Some(report) = self.worker.poll() {
            let crowned = report.status.outcome.is_some() && self.status.outcome.is_none();
            self.status = report.status;
            self.save = report.save.or(self.save.take());
            if let Some((name, player)) = report.fetched {
                self.replay = self.noting(Replay::new(name, player, &self.world));
                self.fetching = false;
            }
            if crowned && self.follows_latest() {
                self.watch(Pick::Latest);
            }
        }
        let ended = self.replay.as_ref().is_some_and(Replay::has_ended);
        if ended && self.status.running && self.follows_latest() && !self.fetching {
            self.watch(Pick::Latest);
        }
    }

    /// A replay that the user has taken in hand is never swapped for another.
    fn follows_latest(&self) -> bool {
        self.pick == Pick::Latest && self.replay.as_ref().is_none_or(|replay| !replay.is_handled())
    }

    fn watch(&mut self, pick: Pick) {
        (self.pick, self.fetching) = (pick, true);
        self.worker.send(Command::Fetch(pick));
    }

    fn noting<T>(&mut self, result: Result<T>) -> Option<T> {
        self.trouble = result.as_ref().err().map(ToString::to_string);
        result.ok()
    }

    /// Says whether Reinitialize was pressed.
    fn controls(&mut self, ui: &mut Ui) -> bool {
        let row = |ui: &mut Ui| {
            let Status { generation, goal, running, solved, .. } = self.status;
            ui.add_enabled_ui(!solved, |ui| {
                if if running { PAUSE } else { BREED }.main_button(ui) {
                    self.worker.send(if running { Command::Pause } else { Command::Run });
                }
                if STEP.button(ui) {
                    self.worker.send(Command::Step);
                }
            });
            let again = REINITIALIZE.button(ui);
            if HURRY.switch(ui, &mut self.hurried) {
                self.worker.send(Command::Hurry(self.hurried));
            }
            ui.separator();
            let end = if solved { ", solved".into() } else { format!(" of {}", grouped(goal)) };
            ui.label(format!("Generation {}{end}", grouped(generation)));
            ui.weak(format!("seed {}", self.world.seed()));
            again
        };
        Frame::new().inner_margin(egui::vec2(0.0, 4.0)).show(ui, |ui| ui.horizontal_wrapped(row).inner).inner
    }

    /// Returns a critter world that the champion is to be seeded into.
    fn side(&mut self, ui: &mut Ui, palette: &Palette) -> Option<World> {
        let mut seeded = None;
        section(ui, self.world.title());
        egui::CollapsingHeader::new("About this world")
            .default_open(true)
            .show_unindented(ui, |ui| ui.label(self.world.about()));
        section(ui, "Champion");
        match &self.status.outcome {
            Some(outcome) => ui.label(outcome.to_string()),
            None if self.status.running || self.status.generation == 0 => {
                ui.weak("It is picked and measured when breeding stops.")
            }
            None => ui.weak("Picking and measuring it…"),
        };
        ui.horizontal_wrapped(|ui| {
            if LATEST.button(ui) {
                self.watch(Pick::Latest);
            }
            if COPY.button_if(ui, self.status.outcome.is_some()) {
                self.status.outcome.iter().for_each(|outcome| ui.ctx().copy_text(outcome.champion()));
            }
            if let Some(Outcome::Foragers { genome, .. }) = self.status.outcome {
                SEED.menu(ui, |ui| seeded = arena::worlds_to_seed(ui, genome));
            }
        });
        section(ui, "Islands");
        if let Some(leader) = progress::islands(ui, &self.status, self.measure, self.pick, palette) {
            self.watch(Pick::Leader(leader));
        }
        ui.add_space(8.0);
        egui::CollapsingHeader::new("Values for Reinitialize").show_unindented(ui, |ui| self.values(ui));
        if let Some(trouble) = &self.trouble {
            ui.colored_label(ui.visuals().warn_fg_color, trouble);
        }
        seeded
    }

    fn values(&mut self, ui: &mut Ui) {
        let world = &self.next_world;
        let heeded = |key| world.breed.as_ref().is_some_and(|breed| breed.heeds(key));
        let paths =
            world.paths().filter(|path| path.key.table == Table::Breed && path.key.name != "task" && heeded(path.key));
        let changes = paths.filter_map(|path| field::show(ui, &path, &world.get(&path)?, &self.world.get(&path)?));
        if let Some(change) = changes.reduce(|first, _| first)
            && let Some(world) = self.noting(change.and_then(|setting| self.next_world.with(&[setting])))
        {
            self.next_world = world;
        }
    }
}
