//! What the window has to tell: news that fades, and troubles that stay until they are dismissed.

use super::controls::Control;
use crate::error::Result;
use crate::window::platform::host;
use crate::window::platform::worker::now;
use egui::{Align, Align2, Context, Frame, Layout, Rect, RichText, Ui};
use std::path::Path;
use std::time::Duration;

const NEWS_SECONDS: f64 = 7.0;

/// The latest of each sort.
#[derive(Default)]
pub struct Notices {
    trouble: Option<String>,
    news: Option<News>,
    /// Where they cover no control.
    pub area: Option<Rect>,
    pub files_written: u32,
}

struct News {
    text: String,
    until: f64,
    offer: Option<Offer>,
}

/// What the button beside some news does.
#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    /// Goes back to the run that was in the window before.
    EarlierRun,
    Undo,
    Redo,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.news = Some(News { text: text.into(), until: now() + NEWS_SECONDS, offer: None });
    }

    /// News with a button that reverses what it tells of.
    pub fn tell_with(&mut self, text: impl Into<String>, offer: Offer) {
        self.news = Some(News { text: text.into(), until: now() + 2.0 * NEWS_SECONDS, offer: Some(offer) });
    }

    /// Adds a line to the news.
    pub fn add(&mut self, line: &str) {
        match &mut self.news {
            Some(news) => news.text = format!("{}\n{line}", news.text),
            None => self.tell(line),
        }
    }

    pub fn forget_news(&mut self) {
        self.news = None;
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.trouble = Some(text.into());
    }

    /// Shows the error, or else takes down the last one, which this success has mended.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        self.trouble = result.as_ref().err().map(ToString::to_string);
        if result.is_err() {
            self.news = None;
        }
        result.ok()
    }

    /// Says how writing a file went.
    pub fn written(&mut self, path: &Path, result: Result<()>) {
        if self.check(result).is_some() {
            self.files_written += 1;
            self.tell(host::written_in_words(path));
        }
    }

    pub fn has_trouble(&self) -> bool {
        self.trouble.is_some()
    }

    /// Shows them at the top of what the panels have left, and gives the offer that was taken.
    pub fn show(&mut self, ctx: &Context) -> Option<Offer> {
        let area = self.area.take().unwrap_or(ctx.screen_rect().shrink(70.0));
        let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
        self.news.take_if(|news| escaped || news.until <= now());
        if self.trouble.is_none() && self.news.is_none() {
            return None;
        }
        let mut taken = None;
        let width = (area.width() - 40.0).clamp(200.0, 520.0);
        let dismiss = Control::new("Dismiss", "Hide this message.").key(egui::Key::Escape);
        egui::Area::new("notices".into())
            .order(egui::Order::Foreground)
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(area.center_top() + egui::vec2(0.0, 8.0))
            .show(ctx, |ui| {
                if let Some(text) = &self.trouble {
                    let text = RichText::new(text).color(ui.visuals().warn_fg_color);
                    if card(ui, width, text, dismiss) {
                        self.trouble = None;
                    }
                }
                if let Some(news) = &self.news {
                    let button = match news.offer {
                        Some(Offer::EarlierRun) => Control::new("Undo", "Go back to the run that was here before."),
                        Some(Offer::Undo) => Control::new("Undo", "Go back to just before this change."),
                        Some(Offer::Redo) => Control::new("Redo", "Bring back the change, and the ticks after it."),
                        None => dismiss,
                    };
                    ctx.request_repaint_after(Duration::from_secs_f64((news.until - now()).max(0.0)));
                    if card(ui, width, RichText::new(&news.text), button) {
                        taken = news.offer;
                        self.news = None;
                    }
                }
            });
        taken
    }
}

fn card(ui: &mut Ui, width: f32, text: RichText, button: Control) -> bool {
    let row = |ui: &mut Ui| {
        let pressed = button.button(ui);
        ui.vertical(|ui| {
            ui.add_space(2.0);
            ui.add(egui::Label::new(text).wrap());
        });
        pressed
    };
    let layout = Layout::right_to_left(Align::Min);
    let card = Frame::popup(ui.style()).inner_margin(8);
    card.show(ui, |ui| ui.allocate_ui_with_layout(egui::vec2(width, 0.0), layout, row).inner).inner
}
