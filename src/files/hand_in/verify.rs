//! Whether a hand-in shows what its lesson and its links give.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{HandIn, VERSION, caption, unpack};
use crate::config::Source;
use crate::course::{Answers, Lesson, LessonMeasurement, MeasurementResult};
use crate::error::{Error, Result};
use crate::files::Moment;
use crate::monitor::Monitor;
use crate::sim::{ENGINE_REVISION, Run};
use crate::study::experiment::Findings;
use crate::study::pacer::{Pacer, advance};

/// The name of the `meta` element that holds the data.
const MARK: &str = "hexarium-hand-in";

#[derive(Default, Serialize)]
pub(crate) struct PageVerdict {
    pub verified: bool,
    /// Why it is not verified.
    pub fault: Option<String>,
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
    /// By fingerprint and moment, since a whole class hands in the same measurements.
    repeated: BTreeMap<(String, Option<String>), Findings>,
}

fn too_slow() -> Error {
    Error::failure("it takes too long to repeat; give more --seconds")
}

impl Verifier {
    pub fn new(patience: Duration) -> Self {
        Self { patience, repeated: BTreeMap::new() }
    }

    pub fn verify(&mut self, page: Result<String>) -> PageVerdict {
        let mut verdict = PageVerdict::default();
        let fault = page.and_then(|page| self.check(&page, &mut verdict)).err().map(|error| error.to_string());
        PageVerdict { verified: fault.is_none(), fault, ..verdict }
    }

    /// Fills in the verdict as far as it gets.
    fn check(&mut self, page: &str, verdict: &mut PageVerdict) -> Result<()> {
        let deadline = Instant::now() + self.patience;
        let HandIn { engine, lesson, answers, evidence } = data_of(page)?;
        verdict.answers = answers.clone();
        let lesson = Lesson::read(&Source::new("its lesson", &lesson)?, |_| Ok(()))?;
        verdict.title = lesson.title.clone();
        let digest = || format!("{:08x}", xxh3_64(lesson.text.as_bytes()) as u32);
        verdict.lesson = lesson.built_in_name().map_or_else(digest, Into::into);
        verdict.missing = lesson.missing(&answers, &evidence);
        if engine != ENGINE_REVISION {
            return Err(Error::input("it was made by a release that runs differently from this one"));
        }

        let plain = crate::report::hand_in_page(&lesson, &answers, &evidence, None, "");
        if statements(page) != statements(&plain) {
            return Err(Error::input("its words, tables or links were changed after it was made"));
        }
        for (number, moment) in (1..).zip(&evidence.moments) {
            let run = replay(&moment.link, deadline).map_err(|error| error.within(format_args!("moment {number}")))?;
            if caption(&run, &lesson) != moment.caption {
                return Err(Error::input(format!("moment {number} is not what its heading says")));
            }
            verdict.moments += 1;
        }
        for (number, measurement) in (1..).zip(&lesson.measurements) {
            let Some(result) = evidence.result(&lesson, measurement) else { continue };
            let repeated = self.repeat(&lesson, measurement, result, deadline);
            let repeated = repeated.map_err(|error| error.within(format_args!("measurement {number}")))?;
            if !agree(&result.findings, repeated) {
                return Err(Error::input(format!("measurement {number} gives other figures when it is repeated")));
            }
            verdict.measurements += 1;
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        lesson: &Lesson,
        measurement: &LessonMeasurement,
        result: &MeasurementResult,
        deadline: Instant,
    ) -> Result<&Findings> {
        let key = (result.fingerprint.clone(), result.moment.clone());
        if !self.repeated.contains_key(&key) {
            let moment = result.moment.as_ref().filter(|_| measurement.experiment.needs_present_moment());
            let material = lesson.material(moment.map(|link| replay(link, deadline)).transpose()?);
            let pacer = Pacer::on_threads();
            let (logbook, mut work) = measurement.experiment.begin(&material, pacer.clone(), |_| Ok(()))?;
            // Dropping the sender ends the timer's wait.
            let (_sender, ended) = mpsc::channel::<()>();
            std::thread::spawn(move || {
                if ended.recv_timeout(deadline.saturating_duration_since(Instant::now()))
                    == Err(RecvTimeoutError::Timeout)
                {
                    pacer.cancel();
                }
            });
            advance(work.as_mut()).ok_or_else(too_slow)??;
            self.repeated.insert(key.clone(), logbook.findings());
        }
        Ok(&self.repeated[&key])
    }
}

fn data_of(page: &str) -> Result<HandIn> {
    let Some((_, rest)) = page.split_once(&format!("name=\"{MARK}\" content=\"")) else {
        return Err(Error::input("this is not a page that a lesson has made"));
    };
    let damaged = || Error::input("it is damaged or cut short");
    let (version, packed) = rest.split('"').next().and_then(|record| record.split_once('.')).ok_or_else(damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) if page.contains("</footer>") => unpack(packed).ok_or_else(damaged),
        Ok(newer) if newer > VERSION => Err(Error::input("it is from a newer Hexarium; update to verify it")),
        _ => Err(damaged()),
    }
}

fn replay(link: &str, deadline: Instant) -> Result<Run> {
    let run = Moment::read(link)?.reach(&Deadline(deadline));
    run.map_err(|error| if error.is_stopped() { too_slow() } else { error })?.into_run()
}

struct Deadline(Instant);

impl Monitor for Deadline {
    fn should_stop(&self) -> bool {
        Instant::now() > self.0
    }
}

/// As people read them: the last digits of an interval may differ between a browser and this machine.
fn agree(stated: &Findings, repeated: &Findings) -> bool {
    (stated.table(), &stated.method, &stated.verdict) == (repeated.table(), &repeated.method, &repeated.verdict)
}

/// What a page states: the student's words, its second headings, its table cells and its links to moments.
///
/// They are the same after a browser has saved the page again, or a later release has reworded the rest.
fn statements(page: &str) -> Vec<String> {
    let statement = |element: &str| {
        let (tag, text) = element.split_once('>')?;
        let is_stated = ["td", "th", "h1", "h3"].contains(&tag.split(' ').next()?)
            || ["class=\"verdict", "class=\"kind"].iter().any(|class| tag.contains(class));
        let link = tag.strip_prefix("a href=\"").filter(|address| address.contains("#moment="));
        link.or(is_stated.then_some(text)).map(plain_text)
    };
    page.split('<').filter_map(statement).collect()
}

/// Without white space, and with only those escapes that every writer of HTML makes.
fn plain_text(html: &str) -> String {
    let escapes = [("&#x27;", "'"), ("&#39;", "'"), ("&#x2f;", "/"), ("&quot;", "\""), ("&nbsp;", "")];
    escapes.iter().fold(html.replace(char::is_whitespace, ""), |text, (escape, meant)| text.replace(escape, meant))
}
