//! The page that a student hands in.
//!
//! `verify` compares a page's words with those that its template gives, so they are part of the stored format.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};

use crate::course::{CHART_SIZE, Lesson, LessonMeasurement, Work};
use crate::picture::charts::{chart, findings};

const MOST_CHARTS: usize = 6;

/// As an image, a chart can do nothing to the page, whoever has stored it.
fn image(svg: &str) -> Value {
    Value::from_safe_string(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg.trim())))
}

/// `data` is all of it again, packed.
pub fn hand_in_page(lesson: &Lesson, work: &Work, lesson_link: Option<&str>, data: &str) -> String {
    let measurement = |measurement: &LessonMeasurement| {
        let Some(result) = lesson.result(measurement, &work.evidence) else {
            return context! { title => measurement.title };
        };
        let found = &result.findings;
        let intervals = (0..found.figures.len()).map(|figure| findings::svg(found, figure, [CHART_SIZE[0], 0]));
        let mut curves: Vec<_> =
            (0..found.figures.len()).filter_map(|figure| found.curves(figure).first().copied()).collect();
        curves.sort_unstable();
        curves.dedup();
        let charts = curves.into_iter().flat_map(|curve| findings::charts(found, curve)).take(MOST_CHARTS);
        let pictures = intervals.chain(charts.map(|chart| chart::svg(&[chart], CHART_SIZE)));
        context! {
            title => measurement.title,
            findings => found,
            table => found.table(),
            moment => result.moment,
            charts => pictures.map(|svg| image(&svg)).collect::<Vec<_>>(),
        }
    };
    let moments = work.evidence.moments.iter().map(|moment| {
        let charts: Vec<_> = moment.charts.trim().split_inclusive("</svg>").map(image).collect();
        context! { link => moment.link, caption => moment.caption, charts }
    });
    let content = context! {
        heading => lesson.title,
        question => lesson.question,
        conclude => lesson.conclude,
        answers => work.answers,
        missing => lesson.missing(&work.answers, &work.evidence),
        moments => moments.collect::<Vec<_>>(),
        measurements => lesson.measurements.iter().map(measurement).collect::<Vec<_>>(),
        lesson_link,
        data,
    };
    super::render(include_str!("templates/hand_in.html"), &lesson.world, content)
}
