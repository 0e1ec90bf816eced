//! The row of menus.

use egui::{Align, Context, Key, Layout, ScrollArea, TopBottomPanel, Ui};

use crate::window::earlier::EarlierRuns;
use crate::window::export::Export;
use crate::window::screen::Screen;
use crate::window::screens::gallery;
use crate::window::screens::lesson::{self, LessonChoice};
use crate::window::shell::Shell;
use crate::window::undo::UndoHistory;
use crate::window::widgets::controls::Control;

const OPEN: Control = Control::new(
    "Open…",
    "Open a world or a lesson (.toml), a saved run (.hexsave), or your saved page of a lesson (.html).",
)
.command_key(Key::O);
const SAVE: Control =
    Control::new("Save the run…", "Save this moment and its history, to go on with or to hand in.").command_key(Key::S);
const OPEN_LINK: Control =
    Control::new("Open a link…", "Open a link to a moment or a lesson. You can also just paste it.");
const COPY_LINK: Control = Control::new("Copy link", "Copy an address that opens this very moment, with its history.");
const LESSONS: Control = Control::new("Lessons", "Do a lesson, or go on with one.");
const EARLIER: Control = Control::new("Earlier runs", "Go back to any run of the last 30 days.");
const FREEZER: Control =
    Control::new("Freezer", "Critters and populations that you keep for other worlds and other days.").key(Key::F);
const MANUAL: Control = Control::new(
    "The manual",
    "Read the tutorial and the guides. To look up a term on the screen, point at it or tap it.",
);
const UNDO: Control =
    Control::new("Undo the last change", "Take back the last stroke, value, edit, Reinitialize or Discard.")
        .command_key(Key::Z);
const REDO: Control = Control::new("Redo", "Bring back what was undone, and the ticks after it.").command_key(Key::Y);
const EXPORTS: [(Export, Control); 6] = [
    (Export::Save, SAVE),
    (Export::World, Control::new("Save the world as…", "Save the world file, with the values you have changed.")),
    (Export::ChartTable, Control::new("Chart as CSV…", "Every line of the charts, for a spreadsheet.")),
    (Export::ChartPicture, Control::new("Chart as PNG…", "The charts up to this moment, as a picture for print.")),
    (Export::Screenshot, Control::new("Screenshot…", "A picture of the whole window.")),
    (Export::Report, Control::new("Report…", "A one-page write-up of this run, with its charts and changes.")),
];

pub enum MenuRequest {
    Open,
    OpenLink,
    CopyLink,
    Gallery,
    /// The gallery, at its lessons.
    Lessons,
    Lesson(LessonChoice),
    BuiltIn(&'static str),
    Export(Export),
    Freezer,
    Manual,
    Undo,
    /// Whatever has been changed in the run since.
    UndoLastStep,
    Redo,
    /// By its key.
    Earlier(String),
}

pub fn show(ctx: &Context, shell: &mut Shell, screen: &dyn Screen, earlier: &EarlierRuns) -> Option<MenuRequest> {
    let mut request = None;
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 9.5;
        ui.spacing_mut().item_spacing.x = 2.0;
        Control::new("File", "Open, save and export.")
            .menu(ui, |ui| request = scrolled(ui, |ui| file(ui, screen, earlier)));
        Control::new("Edit", "Undo and redo.").menu(ui, |ui| request = edit(ui, screen, &shell.history));
        request = gallery::OPEN.button(ui).then_some(MenuRequest::Gallery).or(request.take());
        Control::new("View", "Light or dark, the size of text, and the manual.").menu(ui, |ui| {
            shell.theme.menu(ui);
            ui.separator();
            request = MANUAL.item(ui).then_some(MenuRequest::Manual);
        });
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| screen.status(ui));
    };
    TopBottomPanel::top("menus").show(ctx, |ui| egui::menu::bar(ui, bar));
    let keys = [(OPEN, MenuRequest::Open), (SAVE, MenuRequest::Export(Export::Save)), (FREEZER, MenuRequest::Freezer)];
    request
        .or(keys.into_iter().find(|(control, _)| control.pressed(ctx)).map(|(_, request)| request))
        .or_else(|| undo_keys(ctx))
}

/// A text that is being typed has an undo of its own.
fn undo_keys(ctx: &Context) -> Option<MenuRequest> {
    let shift = ctx.input(|input| input.modifiers.shift);
    let keys = [(UNDO, if shift { MenuRequest::Redo } else { MenuRequest::Undo }), (REDO, MenuRequest::Redo)];
    keys.into_iter()
        .find(|(control, _)| !crate::window::platform::input::is_typing(ctx) && control.pressed(ctx))
        .map(|(_, request)| request)
}

fn edit(ui: &mut Ui, screen: &dyn Screen, history: &UndoHistory) -> Option<MenuRequest> {
    let undo = UNDO.item_if(ui, history.can_undo()).then_some(MenuRequest::Undo);
    REDO.item_if(ui, screen.can_redo() || history.can_redo()).then_some(MenuRequest::Redo).or(undo)
}

fn file(ui: &mut Ui, screen: &dyn Screen, earlier: &EarlierRuns) -> Option<MenuRequest> {
    let mut request = OPEN.item(ui).then_some(MenuRequest::Open);
    for (control, its_request) in [(OPEN_LINK, MenuRequest::OpenLink), (COPY_LINK, MenuRequest::CopyLink)] {
        request = control.item(ui).then_some(its_request).or(request);
    }
    LESSONS.menu(ui, |ui| request = scrolled(ui, |ui| lesson::menu(ui).map(MenuRequest::Lesson)));
    ui.add_enabled_ui(!earlier.is_empty(), |ui| {
        EARLIER.menu(ui, |ui| request = scrolled(ui, |ui| earlier_runs(ui, earlier)));
    });
    if FREEZER.item_if(ui, screen.has_freezer()) {
        request = Some(MenuRequest::Freezer);
    }
    for (export, control) in EXPORTS {
        if matches!(export, Export::Save | Export::ChartTable) {
            ui.separator();
        }
        if control.item_if(ui, screen.offers(export)) {
            request = Some(MenuRequest::Export(export));
        }
    }
    request
}

fn earlier_runs(ui: &mut Ui, earlier: &EarlierRuns) -> Option<MenuRequest> {
    let help = "Go back to it. The present run is kept in turn.";
    let picked = earlier.listed().filter(|(_, name)| Control::new(name, help).item(ui));
    let request = picked.map(|(key, _)| MenuRequest::Earlier(key.into())).reduce(|first, _| first);
    if let Some(caveat) = earlier.caveat() {
        ui.add(egui::Label::new(egui::RichText::new(caveat).weak()).wrap());
    }
    request
}

/// A menu that may be longer than the screen.
fn scrolled(ui: &mut Ui, list: impl FnOnce(&mut Ui) -> Option<MenuRequest>) -> Option<MenuRequest> {
    let room = ui.ctx().screen_rect().height() - 40.0 - ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, list).inner
}
