//! A hand-in: the page for people, which also holds its content as data, so that it can be verified.

#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod verify;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::verify::{PageVerdict, Verifier};
use super::{Link, LinkKind, Moment};
use crate::config::{MAX_FILE_BYTES, Source, World};
use crate::course::{Answers, Evidence, KeptMoment, Lesson};
use crate::error::Result;
use crate::picture::export::one_line;
use crate::picture::{chart, history};
use crate::report::hand_in_page;
use crate::sim::{ENGINE_REVISION, Run};

const VERSION: u32 = 1;

/// What a page holds as data. It leaves out the pictures and their curves.
#[derive(Serialize, Deserialize)]
struct HandIn {
    engine: u32,
    /// The lesson's file.
    lesson: String,
    answers: Answers,
    evidence: Evidence,
}

/// The page, with links that lead to `site`.
pub(crate) fn hand_in(lesson: &Lesson, answers: &Answers, evidence: &Evidence, site: &str) -> String {
    let results = lesson.measurements.iter().filter_map(|one| evidence.result(lesson, one).cloned());
    let mut plain = Evidence { moments: evidence.moments.clone(), results: results.collect() };
    plain.moments.iter_mut().for_each(|moment| moment.charts.clear());
    plain.results.iter_mut().flat_map(|result| &mut result.findings.rows).for_each(|row| row.fans.clear());
    let data =
        HandIn { engine: ENGINE_REVISION, lesson: lesson.text.clone(), answers: answers.clone(), evidence: plain };
    let link = lesson_address(lesson, site).ok();
    hand_in_page(lesson, answers, evidence, link.as_deref(), &format!("{VERSION}.{}", pack(&data)))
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

/// The present moment of a run, for the page of `lesson`.
pub(crate) fn keep_moment(run: &Run, lesson: &Lesson, site: &str) -> Result<KeptMoment> {
    Ok(KeptMoment {
        link: Moment::of_run(run)?.address(site)?,
        caption: caption(run, lesson),
        charts: chart::svg(&history::charts(run), history::PANEL),
    })
}

/// A run's seed and tick, and the values in which its start differs from the lesson's world.
fn caption(run: &Run, lesson: &Lesson) -> String {
    let (origin, usual) = (run.origin(), &lesson.world);
    let difference = |path: crate::config::Path| {
        let value = origin.get(&path).filter(|value| usual.get(&path).as_ref() != Some(value))?;
        (!["seed", "title", "about"].contains(&path.key.name)).then(|| format!(", {} = {value}", path.label()))
    };
    let differences: String = origin.paths().filter_map(difference).collect();
    one_line(&format!("Tick {}, from seed {}{differences}", run.tick(), origin.seed()), 200)
}

/// Data as a short text of letters, digits, `-` and `_`.
pub(crate) fn pack(data: &impl Serialize) -> String {
    let json = serde_json::to_vec(data).expect("it is plain data");
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(&json, 6))
}

pub(crate) fn unpack<T: DeserializeOwned>(text: &str) -> Option<T> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
    serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MAX_FILE_BYTES).ok()?).ok()
}
