//! Links in the window: copying one, asking for one, and replaying one with its progress shown.

use egui::{Context, Event, Id, Key, Modal, ProgressBar, TextEdit, Ui};

use super::background::{BackgroundReplay, ReplayGoal, ReplayReport};
use super::platform::host;
use super::platform::input;
use super::start::Start;
use super::widgets::controls::{Control, grouped};
use super::widgets::notices::Notices;
use crate::error::Result;
use crate::files::{Moment, is_link, length_warning};
use crate::replay::Recipe;
use crate::replay::journal::Journaled;
use crate::sim::Run;

/// Puts the link to a moment on the clipboard.
pub fn copy(ctx: &Context, moment: Result<Moment>, notices: &mut Notices) {
    let linked = moment.and_then(|moment| Ok((moment.address(&host::site())?, moment)));
    if let Some((address, moment)) = notices.check(linked.map_err(|error| error.within("No link was copied"))) {
        copy_address(ctx, address, &format!("{} {}", moment.time_unit(), grouped(moment.time())), notices);
    }
}

/// Puts a link to `what` on the clipboard.
pub fn copy_address(ctx: &Context, address: String, what: &str, notices: &mut Notices) {
    notices.tell(format!("Copied a link to {what}. It has {} characters.", grouped(address.len() as u64)));
    if let Some(warning) = length_warning(&address) {
        notices.warn(format!("Take care: {warning}."));
    }
    ctx.copy_text(address);
}

/// A link that has been pasted outside any text.
pub fn pasted(ctx: &Context) -> Option<String> {
    let link = |event: &Event| match event {
        Event::Paste(text) if is_link(text) => Some(text.clone()),
        _ => None,
    };
    ctx.input(|input| input.events.iter().find_map(link)).filter(|_| !input::is_typing(ctx))
}

fn modal<T>(ctx: &Context, name: &str, content: impl FnOnce(&mut Ui) -> T) -> egui::ModalResponse<T> {
    Modal::new(Id::new(name)).show(ctx, |ui| {
        ui.set_width((ctx.screen_rect().width() - 60.0).min(420.0));
        ui.heading(name);
        content(ui)
    })
}

/// Asks for a link while `typed` is there, and gives it once it is to be opened.
pub fn ask(ctx: &Context, typed: &mut Option<String>) -> Option<String> {
    let text = typed.as_mut()?;
    let dialog = modal(ctx, "Open a link", |ui| {
        let field = ui.add(TextEdit::singleline(text).hint_text("Paste it here").desired_width(f32::INFINITY));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if text.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let buttons = |ui: &mut Ui| {
            let open = Control::new("Open", "Open the moment or the lesson that it holds.").main_button(ui);
            (open || entered, Control::new("Cancel", "Stay with this world.").button(ui))
        };
        ui.horizontal(buttons).inner
    });
    let (open, cancel) = dialog.inner;
    typed.take_if(|_| open || cancel || dialog.should_close()).filter(|text| open && !text.trim().is_empty())
}

/// A replay, with a dialog that shows its progress. Dropping it cancels it.
pub struct Replaying {
    title: &'static str,
    replay: BackgroundReplay,
    /// In ticks or generations.
    done: u64,
    length: u64,
    unit: &'static str,
}

pub enum LinkProgress {
    Going,
    Cancelled,
    Ended(Box<Result<Start>>),
}

impl Replaying {
    pub fn start(moment: Moment) -> Result<Self> {
        host::check_limits(&moment.origin()?)?;
        Ok(Self::new("Opening a link", moment.time_unit(), ReplayGoal::Linked(moment)))
    }

    /// Of the steps of a lesson that lead up to what the student is to see.
    pub fn of_steps(recipe: Recipe) -> Self {
        Self::new("Getting the world ready", Run::TIME_UNIT, ReplayGoal::Run(recipe))
    }

    fn new(title: &'static str, unit: &'static str, destination: ReplayGoal) -> Self {
        Self { title, done: 0, length: destination.time(), unit, replay: BackgroundReplay::start(destination) }
    }

    pub fn show(&mut self, ctx: &Context) -> LinkProgress {
        match self.replay.poll(ctx) {
            Some(ReplayReport::At(time)) => self.done = time,
            Some(ReplayReport::Ended(saved)) => return LinkProgress::Ended(Box::new(saved.and_then(Start::of_link))),
            None => {}
        }
        let dialog = modal(ctx, self.title, |ui| {
            let [done, length] = [self.done, self.length].map(grouped);
            ui.label(format!("Replaying {} {done} of {length}.", self.unit));
            ui.add(ProgressBar::new(self.done as f32 / self.length.max(1) as f32));
            Control::new("Cancel", "Stay with this world.").button(ui)
        });
        let escaped = ctx.input(|input| input.key_pressed(Key::Escape));
        if dialog.inner || escaped { LinkProgress::Cancelled } else { LinkProgress::Going }
    }
}
