//! The built-in worlds and lessons, in groups, each with a picture and a line.

mod cards;
mod pictures;
mod worlds;

use egui::{Align, Context, Id, Key, Layout, Modal, RichText, ScrollArea, Ui, vec2};

pub use self::cards::GalleryChoice;
use self::cards::{GROUPS, LESSONS};
use self::pictures::Thumbnails;
use crate::picture::graphics::palette::Palette;
use crate::window::widgets::controls::Control;
use crate::window::widgets::{field, layout};

pub const OPEN: Control = Control::new("Worlds", "Open the gallery of built-in worlds and lessons.").key(Key::W);
const SEARCH: Control = Control::new("Search", "Show only the worlds and lessons that speak of all these words.");

// All lengths are in points.
const WIDEST: f32 = 1500.0;
const NARROWEST_CARD: f32 = 340.0;

#[derive(Default)]
pub struct Gallery {
    is_open: bool,
    search: String,
    /// The number of the group to go to.
    wanted: Option<usize>,
    /// Whether the first card in view is yet to get the keyboard's focus.
    wants_focus: bool,
    /// The card that an arrow key has led to in the last frame.
    arrowed: Option<Id>,
    pictures: Option<Thumbnails>,
}

impl Gallery {
    pub fn open(&mut self) {
        (self.is_open, self.search) = (true, String::new());
    }

    pub fn open_at_lessons(&mut self) {
        self.open();
        self.wanted = GROUPS.iter().position(|group| group.name == LESSONS);
    }

    /// Gives what the user has picked, if anything.
    pub fn show(&mut self, ctx: &Context, palette: &'static Palette) -> Option<GalleryChoice> {
        if !self.is_open {
            self.wants_focus = is_by_key(ctx);
            return None;
        }
        self.pictures.take_if(|pictures| !std::ptr::eq(pictures.palette, palette));
        let margins = if layout::is_compact(ctx) { vec2(16.0, 16.0) } else { vec2(64.0, 56.0) };
        let size = (ctx.screen_rect().size() - margins).min(vec2(WIDEST, f32::INFINITY));
        let shown = Modal::new(Id::new("gallery")).show(ctx, |ui| {
            ui.set_width(size.x);
            ui.set_height(size.y);
            self.header(ui);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.groups(ui, palette)).inner
        });
        self.pictures.iter_mut().for_each(|pictures| pictures.keep_going(ctx));
        self.is_open &= !shown.should_close() && shown.inner.is_none();
        shown.inner
    }

    /// The field to search in, a button for each group, and one to close.
    fn header(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            self.is_open = !Control::new("Close", "Go back to the present world.\nKey: Escape").button(ui);
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                let search = field::single_line(ui, &mut self.search).hint_text(SEARCH.name).desired_width(140.0);
                let search = SEARCH.explain(ui.add(search));
                self.wants_focus |= search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if search.changed() {
                    self.wanted = GROUPS.iter().position(|group| !group.cards_with(&self.search).is_empty());
                }
                let mut buttons = |ui: &mut Ui| {
                    for (number, group) in GROUPS.iter().enumerate() {
                        let is_first = GROUPS[..number].iter().all(|earlier| earlier.name != group.name);
                        if is_first && Control::new(group.name, "Go to this group.").item(ui) {
                            (self.wanted, self.search) = (Some(number), String::new());
                        }
                    }
                };
                match layout::is_compact(ui.ctx()) {
                    true => Control::new("Go to…", "Go to a group.").menu(ui, buttons),
                    false => buttons(ui),
                }
            });
        });
    }

    fn groups(&mut self, ui: &mut Ui, palette: &'static Palette) -> Option<GalleryChoice> {
        let pictures = self.pictures.get_or_insert_with(|| Thumbnails::new(palette));
        let (gap, mut choice, mut rows) = (ui.spacing().item_spacing.x, None, Vec::new());
        self.arrowed.inspect(|&id| ui.memory_mut(|memory| memory.request_focus(id)));
        let columns = ((ui.available_width() / NARROWEST_CARD) as usize).max(1);
        let width = ((ui.available_width() + gap) / columns as f32 - gap).floor();
        for (number, group) in GROUPS.iter().enumerate() {
            let cards = group.cards_with(&self.search);
            if cards.is_empty() {
                continue;
            }
            ui.add_space(6.0);
            let heading = ui.label(RichText::new(&group.heading).heading().strong());
            let mut is_wanted = false;
            if self.wanted.take_if(|wanted| *wanted == number).is_some() {
                heading.scroll_to_me(Some(Align::Min));
                is_wanted = is_by_key(ui.ctx()) && self.search.is_empty();
            }
            for row in cards.chunks(columns) {
                let mut ids = Vec::new();
                ui.horizontal(|ui| {
                    for card in row {
                        let response = card.show(ui, width, pictures);
                        let is_first_wanted = std::mem::take(&mut is_wanted);
                        if is_first_wanted || ui.is_rect_visible(response.rect) && std::mem::take(&mut self.wants_focus)
                        {
                            response.request_focus();
                        }
                        choice = response.clicked().then_some(card.choice).or(choice);
                        // The first card of a wanted group comes into view with its heading.
                        if response.gained_focus() && !is_first_wanted || self.arrowed == Some(response.id) {
                            response.scroll_to_me(None);
                        }
                        ids.push(response.id);
                    }
                });
                rows.push(ids);
            }
        }
        if rows.is_empty() {
            ui.weak("No world or lesson speaks of all these words.");
        }
        self.arrowed = after_arrow(ui.ctx(), &rows).inspect(|_| ui.ctx().request_repaint());
        choice
    }
}

/// The card that an arrow key leads to. egui itself would go to whichever control is nearest.
fn after_arrow(ctx: &Context, rows: &[Vec<Id>]) -> Option<Id> {
    let focused = ctx.memory(|memory| memory.focused())?;
    let place = |(row, ids): (usize, &Vec<Id>)| Some((row, ids.iter().position(|&id| id == focused)?));
    let (row, column) = rows.iter().enumerate().find_map(place)?;
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    let [up, down, left, right] = arrows.map(|key| usize::from(ctx.input(|input| input.key_pressed(key))));
    let ids = &rows[(row + down).saturating_sub(up).min(rows.len() - 1)];
    (up + down + left + right > 0).then(|| ids[(column + right).saturating_sub(left).min(ids.len() - 1)])
}

/// Whether what has been pressed in this frame was pressed with the keyboard.
fn is_by_key(ctx: &Context) -> bool {
    !ctx.input(|input| input.pointer.any_released())
}

#[cfg(test)]
mod tests {
    use crate::config::{BUILT_IN, World};
    use crate::measure::topic::Topic;
    use crate::picture::map::tint::Tint;

    #[test]
    fn built_in_worlds_open_with_what_they_state() {
        for (name, _) in BUILT_IN {
            let world = World::built_in(name).unwrap();
            assert_eq!(Tint::opening_of(&world).name(), &*world.opening().colouring, "{name}");
            let chart = Topic::named(&world.opening().chart);
            assert!(chart.is_none_or(|chart| chart == Topic::opening_of(&world)), "{name}");
        }
    }
}
