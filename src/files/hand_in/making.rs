//! Making a page, and the links that it holds.

use super::shown;
use crate::config::{Source, World};
use crate::course::{CHART_SIZE, KeptMoment, Lesson, PageData, Work};
use crate::error::Result;
use crate::files::link::{Link, LinkKind};
use crate::files::moment::Moment;
use crate::measure::topic::Topic;
use crate::picture::charts::{chart, history};
use crate::picture::graphics::export::one_line;
use crate::report::hand_in_page;
use crate::sim::{ENGINE_REVISION, Run};

/// The page, with links that lead to `site`.
pub(crate) fn hand_in(lesson: &Lesson, work: &Work, site: &str) -> String {
    let mut work = work.clone();
    let results = lesson.measurements.iter().filter_map(|one| lesson.result(one, &work.evidence).cloned());
    work.evidence.results = results.collect();
    let link = lesson_address(lesson, site).ok();
    let digest = Some(shown::digest(&hand_in_page(lesson, &work, link.as_deref(), "")));
    let data = PageData { engine: ENGINE_REVISION, lesson: lesson.text.clone(), work, digest };
    hand_in_page(lesson, &data.work, link.as_deref(), &data.to_text())
}

/// A built-in lesson's link only names it.
pub(crate) fn lesson_address(lesson: &Lesson, site: &str) -> Result<String> {
    let text = lesson.built_in_name().map_or_else(|| lesson.text.clone(), Into::into);
    Link { kind: LinkKind::Lesson, text }.address(site)
}

/// The lesson of a link, which holds its file or a built-in one's name. `allow` may refuse any of its worlds.
pub(crate) fn linked_lesson(link: &Link, allow: impl Fn(&World) -> Result<()>) -> Result<Lesson> {
    match link.text.contains('=') {
        true => Lesson::read(&Source::new("the link's lesson", &link.text)?, allow),
        false => Lesson::built_in(&link.text),
    }
}

/// The present moment of a run, for the page of `lesson`. One that is kept for a step has the charts that the lesson's
/// steps show, and one that she has asked for has them all.
pub(crate) fn keep_moment(run: &Run, lesson: &Lesson, of_step: Option<usize>, site: &str) -> Result<KeptMoment> {
    let link = Moment::of_run(run)?.address(site)?;
    let watched = lesson.steps.iter().map(|step| step.with_chart(&lesson.world)).collect::<Result<Vec<_>>>()?;
    let is_wanted = |topic: &Topic| of_step.is_none() || watched.iter().any(|world| topic.is_on_opening_chart(world));
    let charts = history::charts_of(run, is_wanted).into_iter().map(|one| chart::svg(&[one], CHART_SIZE)).collect();
    Ok(KeptMoment { link, caption: caption(run, lesson), charts, of_step })
}

pub(super) fn caption(run: &Run, lesson: &Lesson) -> String {
    one_line(&lesson.caption(run), 200)
}
