//! The menu of lessons: those of the course, and any others that were opened on this device.

use std::sync::LazyLock;

use egui::Ui;

use super::kept_work::kept_files;
use crate::config::Source;
use crate::course::{Lesson, UNITS};
use crate::error::Result;
use crate::picture::graphics::export::one_line;
use crate::window::platform::host::{self, Storage};
use crate::window::widgets::controls::Control;

/// The built-in lessons, with their names.
pub static COURSE: LazyLock<Vec<(&str, Lesson)>> = LazyLock::new(|| Lesson::all_built_in().collect());

#[derive(Clone, Copy)]
pub enum LessonChoice {
    BuiltIn(&'static str),
    /// By its place among the kept files.
    Kept(usize),
}

impl LessonChoice {
    pub fn lesson(self) -> Result<Lesson> {
        match self {
            Self::BuiltIn(name) => Lesson::built_in(name),
            Self::Kept(place) => {
                let (title, text) = kept_files(&Storage::of_user()).into_iter().nth(place).unwrap_or_default();
                Lesson::read(&Source::new(&title, &text)?, host::check_limits)
            }
        }
    }
}

pub fn menu(ui: &mut Ui) -> Option<LessonChoice> {
    let mut picked = None;
    for (number, (name, lesson)) in (1..).zip(COURSE.iter()) {
        if let Some((unit, _)) = UNITS.iter().find(|(_, lessons)| lessons[0].0 == *name) {
            ui.weak(*unit);
        }
        if Control::new(&format!("{number}. {}", lesson.title), &lesson.about).item(ui) {
            picked = Some(LessonChoice::BuiltIn(name));
        }
    }
    for (place, (title, _)) in kept_files(&Storage::of_user()).iter().enumerate() {
        if place == 0 {
            ui.separator();
        }
        if Control::new(&one_line(title, 60), "A lesson that was opened here from a link or a file.").item(ui) {
            picked = Some(LessonChoice::Kept(place));
        }
    }
    picked
}
