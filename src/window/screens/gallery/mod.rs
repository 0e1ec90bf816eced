//! The built-in worlds and lessons, in groups, each with a picture and a line.

mod pictures;
mod worlds;

use std::sync::LazyLock;

use egui::{
    Align, Color32, Context, Id, Key, Layout, Modal, Rect, RichText, ScrollArea, Sense, TextStyle, Ui, Vec2, vec2,
};

use self::pictures::Pictures;
use super::lesson::{COURSE, LessonChoice};
use crate::config::World;
use crate::course::Lesson;
use crate::picture::palette::Palette;
use crate::picture::thumbnail;
use crate::window::widgets::controls::{Control, Tip};
use crate::window::widgets::layout;
use crate::window::widgets::paint;

pub const OPEN: Control = Control::new("Worlds", "Open the gallery of built-in worlds and lessons.").key(Key::W);

// All lengths are in points.
const WIDEST: f32 = 1500.0;
const NARROWEST_CARD: f32 = 340.0;
const PICTURE: Vec2 = vec2(thumbnail::SIZE[0] / 2.0, thumbnail::SIZE[1] / 2.0);
const PADDING: f32 = 6.0;

#[derive(Clone, Copy)]
pub enum GalleryChoice {
    World(&'static str),
    Lesson(LessonChoice),
}

struct Card {
    /// No two cards have the same.
    name: &'static str,
    title: String,
    line: String,
    help: String,
    /// What its picture shows.
    world: World,
    choice: GalleryChoice,
}

/// Each group's heading and cards.
static GROUPS: LazyLock<Vec<(&str, Vec<Card>)>> = LazyLock::new(|| {
    let card = |&(name, line): &(&'static str, &str)| {
        let world = World::built_in(name).ok()?;
        let help = format!("{}\nIts name: {name}", world.about().trim());
        Some(Card {
            name,
            title: world.title().into(),
            line: line.into(),
            help,
            world,
            choice: GalleryChoice::World(name),
        })
    };
    let lesson_card = |(number, (name, lesson)): (usize, &'static (&str, Lesson))| Card {
        name: &lesson.title,
        title: format!("{number}. {}", lesson.title),
        line: lesson.about.clone(),
        help: format!("{}\nIts name: {name}", lesson.question),
        world: lesson.world.clone(),
        choice: GalleryChoice::Lesson(LessonChoice::BuiltIn(name)),
    };
    let mut groups: Vec<_> =
        worlds::GROUPS.iter().map(|&(heading, worlds)| (heading, worlds.iter().filter_map(card).collect())).collect();
    groups.insert(1, ("Lessons", (1..).zip(COURSE.iter()).map(lesson_card).collect()));
    groups
});

#[derive(Default)]
pub struct Gallery {
    is_open: bool,
    /// The number of the group to go to.
    wanted: Option<usize>,
    /// Whether the first card in view is yet to get the keyboard's focus.
    wants_focus: bool,
    /// The card that an arrow key has led to in the last frame.
    arrowed: Option<Id>,
    pictures: Option<Pictures>,
}

impl Gallery {
    pub fn open(&mut self) {
        self.is_open = true;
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
            self.headings(ui);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.groups(ui, palette)).inner
        });
        self.pictures.iter_mut().for_each(|pictures| pictures.keep_going(ctx));
        self.is_open &= !shown.should_close() && shown.inner.is_none();
        shown.inner
    }

    /// A button for each group, and one to close.
    fn headings(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            self.is_open = !Control::new("Close", "Go back to the present world.\nKey: Escape").button(ui);
            let mut buttons = |ui: &mut Ui| {
                for (number, (heading, _)) in GROUPS.iter().enumerate() {
                    if Control::new(heading, "Go to this group.").item(ui) {
                        self.wanted = Some(number);
                    }
                }
            };
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                match layout::is_compact(ui.ctx()) {
                    true => Control::new("Go to…", "Go to a group.").menu(ui, buttons),
                    false => buttons(ui),
                }
            });
        });
    }

    fn groups(&mut self, ui: &mut Ui, palette: &'static Palette) -> Option<GalleryChoice> {
        let pictures = self.pictures.get_or_insert_with(|| Pictures::new(palette));
        let (gap, mut choice, mut rows) = (ui.spacing().item_spacing.x, None, Vec::new());
        self.arrowed.inspect(|&id| ui.memory_mut(|memory| memory.request_focus(id)));
        let columns = ((ui.available_width() / NARROWEST_CARD) as usize).max(1);
        let width = ((ui.available_width() + gap) / columns as f32 - gap).floor();
        for (number, (heading, cards)) in GROUPS.iter().enumerate() {
            ui.add_space(6.0);
            let heading = ui.label(RichText::new(*heading).heading().strong());
            let mut is_wanted = false;
            if self.wanted.take_if(|wanted| *wanted == number).is_some() {
                heading.scroll_to_me(Some(Align::Min));
                is_wanted = is_by_key(ui.ctx());
            }
            for row in cards.chunks(columns) {
                let mut ids = Vec::new();
                ui.horizontal(|ui| {
                    for card in row {
                        let response = card.show(ui, width, pictures);
                        if std::mem::take(&mut is_wanted)
                            || ui.is_rect_visible(response.rect) && std::mem::take(&mut self.wants_focus)
                        {
                            response.request_focus();
                        }
                        choice = response.clicked().then_some(card.choice).or(choice);
                        if response.gained_focus() || self.arrowed == Some(response.id) {
                            response.scroll_to_me(None);
                        }
                        ids.push(response.id);
                    }
                });
                rows.push(ids);
            }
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

impl Card {
    fn show(&self, ui: &mut Ui, width: f32, pictures: &mut Pictures) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(vec2(width, PICTURE.y + 2.0 * PADDING), Sense::click());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (painter, visuals, palette) = (ui.painter_at(rect), ui.style().interact(&response), pictures.palette);
        let fill = if response.hovered() { visuals.weak_bg_fill } else { ui.visuals().faint_bg_color };
        painter.rect_filled(rect, 6.0, fill);
        let frame = Rect::from_min_size(rect.min + Vec2::splat(PADDING), PICTURE);
        painter.rect_filled(frame, 0.0, paint::colour(palette.paper));
        if let Some(picture) = pictures.get(self.name, &self.world) {
            let place = Rect::from_center_size(frame.center(), picture.size_vec2() / 2.0);
            let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
            painter.image(picture.id(), place, whole, Color32::WHITE);
        }
        let mut corner = frame.right_top() + vec2(10.0, 2.0);
        let texts = [
            (&self.title, TextStyle::Heading, visuals.text_color()),
            (&self.line, TextStyle::Body, ui.visuals().text_color()),
        ];
        for (text, style, colour) in texts {
            let words =
                painter.layout(text.clone(), style.resolve(ui.style()), colour, rect.right() - PADDING - corner.x);
            painter.galley(corner, words.clone(), colour);
            corner.y += words.size().y + 4.0;
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand).tip(&self.help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::BUILT_IN;
    use crate::measure::topic::Topic;
    use crate::picture::tint::Tint;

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
