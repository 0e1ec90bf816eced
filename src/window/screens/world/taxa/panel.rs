//! The window that holds the history of life. While it is open, critters have the colours of their species.

use egui::{Context, Id, Rect, ScrollArea, Ui, pos2};

use super::news::NewsPage;
use super::{compare, drawings, guide};
use crate::course::HistoryPage as Page;
use crate::window::runner::TaxaOptions;
use crate::window::screens::world::placement;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::layout::{self, Floating};

const TITLE: &str = "History of life";
const SWITCH: Control = Control::new("Tree of life", "The species that have arisen here, and the news.");
const PAGES: [(Page, Control); 5] = [
    (Page::Tree, Control::new("Branches", "Each species over time, as thick as its population.")),
    (Page::News, Control::new("News", "What has happened, in a few sentences.")),
    (Page::Guide, Control::new("Field guide", "A card for each species.")),
    (Page::Compare, Control::new("Compare", "The living species by their looks and genomes, without their descent.")),
    (Page::Web, Control::new("Food web", "Who eats whom.")),
];

#[derive(Default)]
pub struct TaxaPanel {
    is_open: bool,
    /// Whether it is yet to be brought into view.
    is_wanted: bool,
    page: Page,
    /// The id of the taxon that the pointer is on.
    lit: Option<u32>,
    news: NewsPage,
}

impl TaxaPanel {
    /// For the run that Reinitialize makes.
    pub fn successor(&self) -> Self {
        Self { is_open: self.is_open, page: self.page, ..Self::default() }
    }

    pub fn options(&self) -> TaxaOptions {
        TaxaOptions { are_wanted: self.is_open, lit: self.lit }
    }

    pub fn open_at(&mut self, page: Page) {
        (self.is_open, self.is_wanted, self.page) = (true, true, page);
    }

    pub fn switch(&mut self, ui: &mut Ui) {
        SWITCH.switch(ui, &mut self.is_open);
    }

    /// It opens over the left panel, so that the world stays in sight, but not over a lesson.
    pub fn show(&mut self, ctx: &Context, room: Rect, view: &mut View) {
        let mut is_open = self.is_open;
        let size =
            [placement::side_width(ctx.screen_rect().width()) + 110.0, (room.height() - 50.0).clamp(260.0, 640.0)];
        self.lit = None;
        if std::mem::take(&mut self.is_wanted) {
            layout::open(ctx, TITLE);
        }
        let left = if view.shell.theme.has_side_panel { 0.0 } else { room.left() };
        Floating { title: TITLE, id: Id::new("taxa"), is_open: &mut is_open }.show(
            ctx,
            |window| window.default_pos(pos2(left + 4.0, room.top() + 4.0)).default_size(size),
            |ui| self.content(ui, view),
        );
        self.is_open = is_open;
        self.news.note_whether_shown(is_open && self.page == Page::News);
    }

    fn content(&mut self, ui: &mut Ui, view: &mut View) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            PAGES.into_iter().for_each(|(page, control)| _ = control.choice(ui, &mut self.page, page))
        });
        let frame = view.frame;
        let chronicle = match &frame.taxa {
            Some(Ok(chronicle)) => chronicle,
            Some(Err(why)) => {
                ui.weak(why);
                return;
            }
            None => return,
        };
        let (all, living) = (chronicle.taxa.len(), chronicle.living().count());
        ui.weak(match chronicle.tick < frame.latest {
            true => format!("Replaying the run to find its species: {}%.", 100 * chronicle.tick / frame.latest),
            false => format!("Species up to tick {}: {all}, with {living} alive.", grouped(chronicle.tick)),
        });
        let page = |ui: &mut Ui| match self.page {
            Page::Tree => drawings::tree(ui, view, chronicle),
            Page::News => self.news.show(ui, view, chronicle),
            Page::Guide => guide::show(ui, view, chronicle),
            Page::Compare => compare::show(ui, view, chronicle),
            Page::Web => drawings::web(ui, view, chronicle),
        };
        if layout::is_compact(ui.ctx()) {
            // The tab scrolls as a whole, and a finger could not tell two scrolling areas apart.
            self.lit = ui.scope(page).inner;
            return;
        }
        let area =
            ScrollArea::vertical().id_salt(self.page as u8).min_scrolled_height(200.0).auto_shrink([false, true]);
        self.lit = area.show(ui, page).inner;
    }
}
