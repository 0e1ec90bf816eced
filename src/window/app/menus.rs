//! The row of menus.

use egui::{Align, Context, Key, Layout, ScrollArea, TopBottomPanel, Ui};

use super::Subject;
use crate::window::earlier::EarlierRuns;
use crate::window::export::Export;
use crate::window::screens::gallery;
use crate::window::screens::lesson::{self, LessonChoice};
use crate::window::widgets::controls::Control;
use crate::window::widgets::theme::Theme;

const OPEN: Control =
    Control::new("Open…", "Open a world or a lesson (.toml), or a saved run (.hexsave).").command_key(Key::O);
const SAVE: Control =
    Control::new("Save the run…", "Save this moment and its history, to go on with or to hand in.").command_key(Key::S);
const OPEN_LINK: Control =
    Control::new("Open a link…", "Open a link to a moment or a lesson. You can also just paste it.");
const COPY_LINK: Control = Control::new("Copy link", "Copy an address that opens this very moment, with its history.");
const LESSONS: Control = Control::new("Lessons", "Do a lesson, or go on with one.");
const EARLIER: Control = Control::new("Earlier runs", "Go back to any run of this sitting, or of the last 30 days.");
const FREEZER: Control =
    Control::new("Freezer", "Critters and populations that you keep between sittings.").key(Key::F);
const UNDO: Control =
    Control::new("Undo the last change", "Go back to just before the last stroke, value or edit.").command_key(Key::Z);
const REDO: Control = Control::new("Redo", "Bring back what was undone, and the ticks after it.").command_key(Key::Y);
const EXPORTS: [(Export, Control); 6] = [
    (Export::Save, SAVE),
    (Export::World, Control::new("Save the world as…", "Save the world file, with the values you have changed.")),
    (Export::ChartTable, Control::new("Chart as CSV…", "Every line of the charts, for a spreadsheet.")),
    (Export::ChartPicture, Control::new("Chart as PNG…", "The charts up to this moment, as a picture for print.")),
    (Export::Screenshot, Control::new("Screenshot…", "A picture of the whole window.")),
    (Export::Report, Control::new("Report…", "A one-page write-up of this run, with its charts and changes.")),
];

#[derive(Clone, Copy)]
pub enum Wish {
    Open,
    OpenLink,
    CopyLink,
    Gallery,
    Lesson(LessonChoice),
    BuiltIn(&'static str),
    Export(Export),
    Freezer,
    Undo,
    Redo,
    /// By its place among the earlier runs.
    Earlier(usize),
}

pub fn show(ctx: &Context, theme: &mut Theme, subject: &dyn Subject, earlier: &EarlierRuns) -> Option<Wish> {
    let mut wish = None;
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 9.5;
        ui.spacing_mut().item_spacing.x = 2.0;
        Control::new("File", "Open, save and export.")
            .menu(ui, |ui| wish = scrolled(ui, |ui| file(ui, subject, earlier)));
        Control::new("Edit", "Undo and redo.").menu(ui, |ui| wish = edit(ui, subject));
        wish = gallery::OPEN.button(ui).then_some(Wish::Gallery).or(wish);
        Control::new("View", "Light or dark, and the size of text.").menu(ui, |ui| theme.menu(ui));
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| subject.status(ui));
    };
    TopBottomPanel::top("menus").show(ctx, |ui| egui::menu::bar(ui, bar));
    let keys = [(OPEN, Wish::Open), (SAVE, Wish::Export(Export::Save)), (FREEZER, Wish::Freezer)];
    wish.or(keys.into_iter().find(|(control, _)| control.pressed(ctx)).map(|(_, wish)| wish)).or_else(|| undo_keys(ctx))
}

/// A text that is being typed has an undo of its own.
fn undo_keys(ctx: &Context) -> Option<Wish> {
    let shift = ctx.input(|input| input.modifiers.shift);
    let keys = [(UNDO, if shift { Wish::Redo } else { Wish::Undo }), (REDO, Wish::Redo)];
    keys.into_iter()
        .find(|(control, _)| !crate::window::platform::input::is_typing(ctx) && control.pressed(ctx))
        .map(|(_, wish)| wish)
}

fn edit(ui: &mut Ui, subject: &dyn Subject) -> Option<Wish> {
    let undo = UNDO.item_if(ui, subject.can_undo()).then_some(Wish::Undo);
    REDO.item_if(ui, subject.can_redo()).then_some(Wish::Redo).or(undo)
}

fn file(ui: &mut Ui, subject: &dyn Subject, earlier: &EarlierRuns) -> Option<Wish> {
    let mut wish = OPEN.item(ui).then_some(Wish::Open);
    for (control, its_wish) in [(OPEN_LINK, Wish::OpenLink), (COPY_LINK, Wish::CopyLink)] {
        wish = control.item(ui).then_some(its_wish).or(wish);
    }
    LESSONS.menu(ui, |ui| wish = scrolled(ui, |ui| lesson::menu(ui).map(Wish::Lesson)));
    ui.add_enabled_ui(!earlier.is_empty(), |ui| {
        EARLIER.menu(ui, |ui| wish = scrolled(ui, |ui| earlier_runs(ui, earlier)));
    });
    if FREEZER.item_if(ui, subject.has_freezer()) {
        wish = Some(Wish::Freezer);
    }
    for (export, control) in EXPORTS {
        if matches!(export, Export::Save | Export::ChartTable) {
            ui.separator();
        }
        if control.item_if(ui, subject.offers(export)) {
            wish = Some(Wish::Export(export));
        }
    }
    wish
}

fn earlier_runs(ui: &mut Ui, earlier: &EarlierRuns) -> Option<Wish> {
    let help = "Go back to it. The present run is kept in turn.";
    let picked = earlier.listed().filter(|(_, name)| Control::new(name, help).item(ui));
    picked.map(|(place, _)| Wish::Earlier(place)).reduce(|first, _| first)
}

/// A menu that may be longer than the screen.
fn scrolled(ui: &mut Ui, list: impl FnOnce(&mut Ui) -> Option<Wish>) -> Option<Wish> {
    let room = ui.ctx().screen_rect().height() - 40.0 - ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, list).inner
}
