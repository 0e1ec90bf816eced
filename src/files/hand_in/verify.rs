//! Whether a hand-in shows what its lesson and its links give.
//!
//! First the page is compared with its own data. Then that data is compared with replays and repeated measurements.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::making::caption;
use super::shown;
use crate::config::{Source, World};
use crate::course::{Answers, Lesson, LessonMeasurement, MeasurementResult, PageData, Work};
use crate::error::{Error, Result};
use crate::files::moment::Moment;
use crate::monitor::Monitor;
use crate::report::hand_in_page;
use crate::sim::{ENGINE_REVISION, Run};
use crate::study::experiment::Findings;

#[derive(Default, Serialize)]
pub(crate) struct PageVerdict {
    pub verified: bool,
    /// Why it is not verified.
    pub fault: Option<String>,
    /// What a teacher should know of a page that is verified.
    pub notes: Vec<String>,
    pub title: String,
    /// A built-in lesson's name, or else a digest of the lesson's file.
    pub lesson: String,
    pub moments: usize,
    pub measurements: usize,
    pub missing: Vec<&'static str>,
    pub answers: Answers,
}

pub(crate) struct Verifier {
    /// The longest that one page may take.
    patience: Duration,
    /// The lesson that every page must be of, if the teacher has named one.
    assigned: Option<Lesson>,
    /// By fingerprint and moment, since a whole class hands in the same measurements.
    repeated: BTreeMap<(String, Option<String>), Findings>,
}

struct Deadline(Instant);

impl Monitor for Deadline {
    fn should_stop(&self) -> bool {
        Instant::now() > self.0
    }
}

impl Verifier {
    pub fn new(patience: Duration, assigned: Option<Lesson>) -> Self {
        Self { patience, assigned, repeated: BTreeMap::new() }
    }

    pub fn verify(&mut self, page: Result<String>) -> PageVerdict {
        let mut verdict = PageVerdict::default();
        let fault = page.and_then(|page| self.check(&page, &mut verdict)).err().map(|error| match error.is_stopped() {
            true => "it takes too long to repeat; give more --seconds".into(),
            false => error.to_string(),
        });
        PageVerdict { verified: fault.is_none(), fault, ..verdict }
    }

    /// Fills in the verdict as far as it gets.
    fn check(&mut self, page: &str, verdict: &mut PageVerdict) -> Result<()> {
        let deadline = Deadline(Instant::now() + self.patience);
        let data = PageData::read(page)?;
        verdict.answers = data.work.answers.clone();
        let lesson = Lesson::read(&Source::new("its lesson", &data.lesson)?, |_| Ok(()))?;
        (verdict.title, verdict.lesson, verdict.missing) =
            (lesson.title.clone(), lesson.label(), lesson.missing(&data.work.answers, &data.work.evidence));
        if let Some(assigned) = self.assigned.as_ref().filter(|assigned| !assigned.is_same_as(&lesson)) {
            return Err(Error::input(format!(
                "it is of another lesson than {}, or of an altered one",
                assigned.label()
            )));
        } else if data.engine != ENGINE_REVISION {
            return Err(Error::input("it was made by a release that runs differently from this one"));
        } else if !shows_its_data(page, &lesson, &data) {
            return Err(Error::input("its words, figures, pictures or links were changed after it was made"));
        }
        for (number, moment) in (1..).zip(&data.work.evidence.moments) {
            let run = replay(&moment.link, &deadline).map_err(|error| error.within(format_args!("moment {number}")))?;
            if caption(&run, &lesson) != moment.caption {
                return Err(Error::input(format!("moment {number} is not what its heading says")));
            }
            verdict.moments += 1;
        }
        for (number, measurement) in (1..).zip(&lesson.measurements) {
            let Some(result) = lesson.result(measurement, &data.work.evidence) else { continue };
            let repeated = self.repeat(&lesson, measurement, result, &deadline);
            let repeated = repeated.map_err(|error| error.within(format_args!("measurement {number}")))?;
            let remark =
                compare(result, repeated).map_err(|fault| Error::input(format!("measurement {number} {fault}")));
            verdict.notes.extend(remark?.map(|note| format!("measurement {number} {note}")));
            verdict.measurements += 1;
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        lesson: &Lesson,
        measurement: &LessonMeasurement,
        result: &MeasurementResult,
        deadline: &Deadline,
    ) -> Result<&Findings> {
        let key = (result.fingerprint.clone(), result.moment.clone());
        if !self.repeated.contains_key(&key) {
            let moment = result.moment.as_ref().filter(|_| measurement.experiment.needs_present_moment());
            let inputs = lesson.inputs(moment.map(|link| replay(link, deadline)).transpose()?);
            self.repeated.insert(key.clone(), measurement.experiment.conduct(&inputs, deadline)?);
        }
        Ok(&self.repeated[&key])
    }
}

fn replay(link: &str, deadline: &Deadline) -> Result<Run> {
    Moment::read(link)?.reach(deadline)?.into_run()
}

/// Whether the page says what its data would have it say. Pictures are drawn differently in each release, so they
/// are held to the page's digest.
fn shows_its_data(page: &str, lesson: &Lesson, PageData { work, digest, .. }: &PageData) -> bool {
    let (mut work, pieces) = (work.clone(), page.split("<svg"));
    let (drawn, rest): (Vec<_>, String) = pieces.map(|piece| piece.split_once("</svg>").unwrap_or(("", piece))).unzip();
    let has_its_pictures = match digest {
        Some(digest) => shown::digest(page) == *digest,
        None => {
            work.evidence.results.iter_mut().for_each(|result| result.findings.warnings.clear());
            !page.contains("<img") && prints_its_figures(&drawn.concat(), &work)
        }
    };
    // What follows this heading is the same on every page, and may be reworded, but for the world.
    let account =
        |page: &str| page.rsplit_once("<h2>To repeat it").map(|(account, _)| shown::words(account, &["href"]));
    let world = rest.rsplit_once("<pre>").and_then(|(_, text)| text.split('<').next()).map(shown::unescaped);
    let world = world.and_then(|text| World::from_stored(&text).ok());
    has_its_pictures
        && account(&rest) == account(&hand_in_page(lesson, &work, None, ""))
        && world.is_some_and(|world| world.to_toml() == lesson.world.to_toml())
}

/// Whether the charts of a page of version 1, which has no digest, print each figure of its tables.
fn prints_its_figures(charts: &str, work: &Work) -> bool {
    let mut printed = shown::words(&format!("<svg{charts}"), &[]).into_iter();
    let mut tables = work.evidence.results.iter().map(|result| &result.findings);
    tables.all(|findings| {
        let texts =
            (0..findings.figures.len()).flat_map(|figure| findings.rows.iter().map(move |row| row.text(figure)));
        texts.map(|text| format!(":{}", text.replace(' ', ""))).all(|due| printed.any(|text| text.ends_with(&due)))
    })
}

/// Compares them as people read them, since the last digits of an interval may differ between a browser and this
/// machine. It gives the rest of a sentence: a note, or the fault.
fn compare(result: &MeasurementResult, repeated: &Findings) -> Result<Option<String>, &'static str> {
    let stated = &result.findings;
    let words = |it: &Findings| (it.table(), it.method.clone(), it.verdict.clone(), it.warnings.clone());
    let is_same = words(stated) == words(repeated);
    if !result.is_of_earlier_release() {
        let agrees = is_same && stated.commands == repeated.commands;
        return if agrees { Ok(None) } else { Err("gives other figures or words when it is repeated") };
    }
    // It may have gained figures since.
    let means = |it: &Findings| {
        let mean = |row, name: &str| it.get(row, name).map(|cell| (format!("{:.6}", cell.mean), cell.count));
        let row = |number| stated.figures.iter().map(|figure| mean(number, &figure.name)).collect::<Vec<_>>();
        it.rows.iter().enumerate().map(|(number, one)| (one.label.clone(), row(number))).collect::<Vec<_>>()
    };
    let numbers =
        |text: &str| text.replace(',', "").split(|letter: char| !letter.is_ascii_digit()).map(String::from).collect();
    let [stated_numbers, due_numbers]: [Vec<String>; 2] = [&*stated.method, &*repeated.method].map(numbers);
    if means(stated) != means(repeated) || !stated_numbers.iter().all(|number| due_numbers.contains(number)) {
        return Err("gives other figures when it is repeated. An earlier release made it, and some of that release's \
                    results have been corrected; open the page and repeat the measurement");
    }
    let note = "is from an earlier release: its means hold, but this one gives other intervals or words.";
    Ok((!is_same).then(|| format!("{note} {}", repeated.verdict).trim_end().into()))
}
