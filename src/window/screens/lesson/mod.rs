//! The panel that takes a student through a lesson. It stays while runs come and go beside it.

mod kept_work;
mod menu;
mod panel;
mod parts;
mod showing;
mod text;

pub use menu::{COURSE, LessonChoice, menu};
pub use panel::{LessonPanel, LessonRequest};
