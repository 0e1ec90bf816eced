//! The news, with the latest first, and what the user has missed apart from the rest.

use egui::Ui;

use crate::measure::taxa::{Chronicle, NewsItem};
use crate::window::runner::Command;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, grouped, section};

/// Of what is new, and of what is not, so many items are told unless all are asked for.
const HEADLINES: usize = 8;

#[derive(Default)]
pub struct NewsPage {
    shows_all: bool,
    /// The furthest tick that the page has shown.
    seen_to: u64,
    /// That tick when the user last left the page.
    read_to: u64,
}

impl NewsPage {
    /// Call it in each frame.
    pub fn note_whether_shown(&mut self, is_shown: bool) {
        if !is_shown {
            self.read_to = self.seen_to;
        }
    }

    /// Gives the id of the taxon whose item the pointer is on.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, chronicle: &Chronicle) -> Option<u32> {
        (self.seen_to, self.read_to) = (chronicle.tick, self.read_to.min(view.frame.latest));
        let most = if self.shows_all { usize::MAX } else { HEADLINES };
        let spans = [(self.read_to + 1..=chronicle.tick), (0..=self.read_to)];
        let [new, old] = spans.map(|ticks| chronicle.headlines(ticks, most));
        if self.shows_all || new.len() + old.len() < chronicle.news.len() {
            Control::new("All the news", "Also tell the items that matter less.").switch(ui, &mut self.shows_all);
        }
        let mut lit = None;
        for (heading, items) in [("Since you last looked", new), ("Earlier", old)] {
            if self.read_to > 0 && !items.is_empty() {
                section(ui, heading);
            }
            lit = items.into_iter().rev().fold(lit, |lit, item| show_item(ui, view, item).or(lit));
        }
        lit
    }
}

fn show_item(ui: &mut Ui, view: &mut View, item: &NewsItem) -> Option<u32> {
    let row = ui.horizontal_wrapped(|ui| {
        if Control::new(&format!("Tick {}", grouped(item.tick)), "Go to this moment.").button(ui) {
            view.send_paused(Command::Seek(item.tick));
        }
        ui.label(&item.text);
    });
    item.taxon.filter(|_| ui.rect_contains_pointer(row.response.rect))
}
