//! Lessons, and what a student makes of them.

mod built_in;
#[cfg(test)]
mod claims;
mod lead_up;
mod lesson;
mod page_data;
mod step;
#[cfg(test)]
mod tests;
mod work;

pub use built_in::UNITS;
pub use lesson::{Lesson, LessonMeasurement, MOST_LETTERS};
pub use page_data::{CHART_SIZE, PageData, pack, unpack};
pub use step::{HistoryPage, Step};
pub use work::{Answers, Evidence, KeptMoment, MeasurementResult, Work, merged};
