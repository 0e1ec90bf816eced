//! A card for each built-in world and lesson, in groups.

use std::sync::LazyLock;

use egui::{Color32, Rect, Sense, TextStyle, Ui, Vec2, vec2};

use super::pictures::Thumbnails;
use super::worlds;
use crate::config::World;
use crate::course::{Lesson, UNITS};
use crate::picture::thumbnail;
use crate::window::screens::lesson::{COURSE, LessonChoice};
use crate::window::widgets::controls::Tip;
use crate::window::widgets::paint;

// All lengths are in points.
const PICTURE: Vec2 = vec2(thumbnail::SIZE[0] / 2.0, thumbnail::SIZE[1] / 2.0);
const PADDING: f32 = 6.0;

#[derive(Clone, Copy)]
pub enum GalleryChoice {
    World(&'static str),
    Lesson(LessonChoice),
}

pub struct Card {
    /// No two cards have the same.
    name: &'static str,
    title: String,
    line: String,
    help: String,
    /// What its picture shows.
    world: World,
    pub choice: GalleryChoice,
}

pub const LESSONS: &str = "Lessons";

pub struct CardGroup {
    /// That of its button. The units of the course share one.
    pub name: &'static str,
    pub heading: String,
    cards: Vec<Card>,
}

/// The lessons come last.
pub static GROUPS: LazyLock<Vec<CardGroup>> = LazyLock::new(|| {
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
    let group = |group: &worlds::WorldGroup| CardGroup {
        name: group.name,
        heading: group.question.into(),
        cards: group.worlds.iter().filter_map(card).collect(),
    };
    let mut lessons = (1..).zip(COURSE.iter()).map(lesson_card);
    let units = UNITS.iter().map(|(title, unit)| CardGroup {
        name: LESSONS,
        heading: format!("{LESSONS}: {}", title),
        cards: lessons.by_ref().take(unit.len()).collect(),
    });
    worlds::GROUPS.iter().map(group).chain(units).collect()
});

impl CardGroup {
    /// Those whose words, or whose group's, hold every word of `search`.
    pub fn cards_with(&self, search: &str) -> Vec<&Card> {
        let search = search.to_lowercase();
        let is_found = |card: &&Card| {
            let words = || [self.name, &self.heading, &card.title, &card.line, &card.help].join(" ").to_lowercase();
            search.split_whitespace().all(|word| words().contains(word))
        };
        self.cards.iter().filter(is_found).collect()
    }
}

impl Card {
    pub fn show(&self, ui: &mut Ui, width: f32, pictures: &mut Thumbnails) -> egui::Response {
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
