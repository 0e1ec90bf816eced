//! The page that a student hands in.

use minijinja::{Value, context};

use crate::course::{Answers, Evidence, Lesson, LessonMeasurement};
use crate::picture::{chart, findings};

const MOST_CHARTS: usize = 6;
const WIDTH: u32 = 510;

/// `record` is all of it again, packed for `hexarium verify`.
pub fn hand_in_page(
    lesson: &Lesson,
    answers: &Answers,
    evidence: &Evidence,
    lesson_link: Option<&str>,
    record: &str,
) -> String {
    let measurement = |measurement: &LessonMeasurement| {
        let Some(result) = evidence.result(lesson, measurement) else { return context! { title => measurement.title } };
        let found = &result.findings;
        let intervals = (0..found.figures.len()).map(|figure| findings::svg(found, figure, [WIDTH, 0]));
        let mut curves: Vec<_> =
            (0..found.figures.len()).filter_map(|figure| found.curves(figure).first().copied()).collect();
        curves.sort_unstable();
        curves.dedup();
        let charts = curves.into_iter().flat_map(|curve| findings::charts(found, curve)).take(MOST_CHARTS);
        let pictures = intervals.chain(charts.map(|chart| chart::svg(&[chart], [WIDTH, 290])));
        context! {
            title => measurement.title,
            findings => found,
            table => found.table(),
            moment => result.moment,
            pictures => pictures.map(Value::from_safe_string).collect::<Vec<_>>(),
        }
    };
    let moments = evidence.moments.iter().map(|moment| {
        context! { link => moment.link, caption => moment.caption, charts => Value::from_safe_string(moment.charts.clone()) }
    });
    let content = context! {
        heading => lesson.title,
        question => lesson.question,
        conclude => lesson.conclude,
        answers,
        missing => lesson.missing(answers, evidence),
        moments => moments.collect::<Vec<_>>(),
        measurements => lesson.measurements.iter().map(measurement).collect::<Vec<_>>(),
        lesson_link,
        record,
    };
    super::render(include_str!("templates/hand_in.html"), &lesson.world, content)
}
