//! A lesson: a question, a world to try it in, and the experiments that answer it. It is read from a file.

use serde::Deserialize;
use toml::Spanned;
use xxhash_rust::xxh3::xxh3_64;

use super::page_data::PageData;
use super::step::Step;
use super::work::{Answers, Evidence, MeasurementResult, Work};
use crate::config::{NO_BREAK_SPACES, NoFiles, Source, World, built_in_text};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::experiment::ExperimentKeys;
use crate::study::inputs::Inputs;

/// The most characters of any one text, be it the teacher's or the student's.
pub const MOST_LETTERS: usize = 10_000;
/// The most choices, steps or measurements.
const MOST_ITEMS: usize = 20;
const MOST_MIB: usize = 1;

#[derive(Clone)]
pub struct Lesson {
    /// The file. It names no other, so it is all that a link has to hold.
    pub text: String,
    pub title: String,
    /// One line for lists, which does not give the answer away.
    pub about: String,
    pub question: String,
    /// The predictions to choose from. Without any, the student writes her own.
    pub choices: Vec<String>,
    pub world: World,
    /// That world's file.
    pub world_text: String,
    /// The value of the key `world`.
    stated_world: String,
    pub steps: Vec<Step>,
    pub measurements: Vec<LessonMeasurement>,
    /// What her conclusion should speak of.
    pub conclude: String,
    /// She may read it once she has written her conclusion.
    pub answer: String,
    /// Her work so far, if the lesson was read from a page that she has saved.
    pub work_on_page: Option<Box<Work>>,
}

#[derive(Clone)]
pub struct LessonMeasurement {
    pub title: String,
    pub experiment: ExperimentKeys,
    /// The experiment's keys as the file states them, in alphabetical order.
    keys: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    title: String,
    #[serde(default)]
    about: String,
    question: String,
    #[serde(default)]
    choices: Vec<String>,
    /// A built-in world's name, or the text of a world file.
    world: Spanned<String>,
    #[serde(default)]
    step: Vec<Spanned<Step>>,
    /// Each has a `title`, and [`ExperimentKeys`].
    #[serde(default)]
    measurement: Vec<Spanned<toml::Table>>,
    conclude: Option<String>,
    #[serde(default)]
    answer: String,
}

impl LessonMeasurement {
    fn read(mut table: toml::Table) -> Result<Self> {
        let Some(toml::Value::String(title)) = table.remove("title") else {
            return Err(Error::input("a measurement needs a title, in quotes"));
        };
        if let Some(key) = ["conclude", "answer"].into_iter().find(|key| table.contains_key(*key)) {
            return Err(Error::input(format!("move `{key}` up, above the first [[step]] or [[measurement]]")));
        }
        let keys = table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        let experiment = table.try_into().map_err(|error: toml::de::Error| error.to_string().trim().replace('\n', " "));
        Ok(Self { title, keys, experiment: experiment.map_err(Error::input)? })
    }
}

impl Lesson {
    /// Whether a file is meant as a lesson or as a lesson's page, and not as a world, be it a sound one or not.
    pub fn is_meant(text: &str) -> bool {
        let is_sign = |line: &str| {
            let name = line.split(['=', '#']).next().unwrap_or_default().trim();
            matches!(name, "question" | "[[step]]" | "[[measurement]]")
        };
        // Such a line may also stand within a world's `about`.
        let has_key =
            |table: toml::Table| ["question", "step", "measurement"].iter().any(|key| table.contains_key(*key));
        PageData::is_in(text) || text.lines().any(is_sign) && text.parse().map_or(true, has_key)
    }

    /// Reads a lesson and finds what is wrong with it, without running a tick. `allow` may refuse any of its worlds.
    pub fn read(source: &Source, allow: impl Fn(&World) -> Result<()>) -> Result<Self> {
        let text = &source.text;
        if PageData::is_in(text) {
            let page = PageData::read(text).map_err(|error| error.within(&source.name))?;
            let lesson = Self::read_file(&Source::new(&source.name, &page.lesson)?, allow)?;
            return Ok(Self { work_on_page: Some(page.work.into()), ..lesson });
        }
        Self::read_file(source, allow)
    }

    fn read_file(source: &Source, allow: impl Fn(&World) -> Result<()>) -> Result<Self> {
        let text = &source.text;
        if text.len() > MOST_MIB << 20 {
            return Err(Error::input(format!("{} is over the limit of {MOST_MIB} MiB for a lesson", source.name)));
        }
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let place = |offset: usize| format!("{}, line {}", source.name, line(offset));
        let file: LessonFile = toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let advice = typing_advice(text.lines().nth(line(offset) - 1).unwrap_or_default());
            Error::input(format!("{:.300}{advice}", in_plain_words(error.message()))).within(place(offset))
        })?;
        file.check_sizes().map_err(|error| error.within(&source.name))?;

        let (stated, span) = (file.world.get_ref(), file.world.span());
        let world = match stated.contains('=') {
            // Blank lines before it make its messages count lines as the lesson's file does.
            true => {
                let before = line(span.end).saturating_sub(stated.matches('\n').count() + 1);
                World::parse(&("\n".repeat(before) + stated), &source.name, &NoFiles)?
            }
            false => World::built_in(stated.trim()).map_err(|error| error.within(place(span.start)))?,
        };
        if world.breed.is_some() {
            return Err(
                Error::input("a lesson cannot use a world that is bred by generations").within(place(span.start))
            );
        }
        allow(&world)?;

        let step = |step: Spanned<Step>| {
            step.get_ref().check(&world).map_err(|error| error.within(place(step.span().start)))?;
            Ok(step.into_inner())
        };
        let measurement = |table: Spanned<toml::Table>| {
            let place = place(table.span().start);
            let checked = LessonMeasurement::read(table.into_inner()).and_then(|one| {
                let inputs = match one.experiment.needs_present_moment() {
                    true => Inputs::of_run(Run::new(world.clone())?),
                    false => Inputs::of_world(world.clone()),
                };
                one.experiment.check(&inputs, &allow)?;
                Ok(one)
            });
            checked.map_err(|error| error.within(place))
        };
        Ok(Self {
            text: text.clone(),
            title: file.title.trim().into(),
            about: file.about.trim().into(),
            question: file.question.trim().into(),
            choices: file.choices,
            world_text: built_in_text(stated.trim()).unwrap_or(stated).into(),
            stated_world: stated.clone(),
            steps: file.step.into_iter().map(step).collect::<Result<_>>()?,
            measurements: file.measurement.into_iter().map(measurement).collect::<Result<_>>()?,
            conclude: file.conclude.as_deref().unwrap_or("What do you conclude, and from which figures?").trim().into(),
            answer: file.answer.trim().into(),
            world,
            work_on_page: None,
        })
    }

    /// What a measurement is done on. `moment` is the student's own, for one that needs it.
    pub fn inputs(&self, moment: Option<Run>) -> Inputs<'static> {
        moment.map_or_else(|| Inputs::of_world(self.world.clone()), Inputs::of_run)
    }

    /// A digest of its file.
    pub fn digest(&self) -> String {
        format!("{:08x}", xxh3_64(self.text.as_bytes()) as u32)
    }

    /// A digest of what it asks and does. It outlasts corrections to its other words, and tells variants apart.
    pub fn identity(&self) -> String {
        let steps = self.steps.iter().map(|step| (step.restart, &step.set, step.ticks)).collect::<Vec<_>>();
        let measurements = self.measurements.iter().map(|one| &one.keys).collect::<Vec<_>>();
        let parts = (&self.title, &self.question, &self.choices, &self.stated_world, steps, measurements);
        format!("{:016x}", xxh3_64(&serde_json::to_vec(&parts).expect("they are plain data")))
    }

    /// A digest of a measurement and its world. A result outlasts a change to the lesson's words, but not to these.
    pub fn fingerprint(&self, measurement: &LessonMeasurement) -> String {
        format!("{:016x}", xxh3_64(format!("{}\n{}", self.world_text, measurement.keys).as_bytes()))
    }

    pub fn result<'a>(&self, measurement: &LessonMeasurement, evidence: &'a Evidence) -> Option<&'a MeasurementResult> {
        let fingerprint = self.fingerprint(measurement);
        evidence.results.iter().find(|result| result.fingerprint == fingerprint)
    }

    /// What she has yet to do, for a sentence such as "Still missing: …".
    pub fn missing(&self, answers: &Answers, evidence: &Evidence) -> Vec<&'static str> {
        let parts = [
            ("name", answers.name.trim().is_empty()),
            ("prediction", !answers.is_committed),
            ("measurement", self.measurements.iter().any(|one| self.result(one, evidence).is_none())),
            ("conclusion", answers.conclusion.trim().is_empty()),
        ];
        parts.into_iter().filter_map(|(part, is_missing)| is_missing.then_some(part)).collect()
    }

    /// Its title in lower-case letters, digits and hyphens, for the names of files.
    pub fn file_stem(&self) -> String {
        let words = self.title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
        if stem.is_empty() { "lesson".into() } else { stem }
    }
}

impl LessonFile {
    fn check_sizes(&self) -> Result<()> {
        let titles = self.measurement.iter().filter_map(|table| table.get_ref().get("title")?.as_str());
        let steps = self.step.iter().map(|step| &step.get_ref().text);
        let texts = [&self.title, &self.about, &self.question, &self.answer].into_iter().chain(&self.conclude);
        let mut texts = texts.chain(&self.choices).chain(steps).map(String::as_str).chain(titles);
        let fault = if self.title.trim().is_empty() || self.question.trim().is_empty() {
            "a lesson needs a title and a question".into()
        } else if self.choices.len().max(self.step.len()).max(self.measurement.len()) > MOST_ITEMS {
            format!("a lesson can have at most {MOST_ITEMS} each of choices, steps and measurements")
        } else if texts.any(|text| text.chars().count() > MOST_LETTERS) {
            format!("one of its texts is over the limit of {MOST_LETTERS} characters")
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }
}

/// A message of the TOML reader, without the names that Rust has for types.
fn in_plain_words(message: &str) -> String {
    let words = [
        ("expected u64", "expected a whole number from 0, without quotes"),
        ("expected a sequence", "expected a list in square brackets"),
        ("expected a string", "expected text in quotes"),
        ("expected a boolean", "expected true or false, without quotes"),
        ("expected struct Step", "expected [[step]] tables"),
        ("expected a map", "expected a table"),
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("found string", "found the text"),
        ("found integer", "found the number"),
        ("found floating point", "found the number"),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
        ("unknown variant", "there is no choice"),
        ("unknown field", "there is no key"),
        ("missing field", "it lacks the key"),
    ];
    words.iter().fold(message.trim().into(), |message, (rust, plain)| message.replace(rust, plain))
}

/// For a line that cannot be read, and has what comes along from a word processor.
fn typing_advice(line: &str) -> &'static str {
    match line.split_once('=').map(|(_, value)| value.trim_start_matches([' ', '['])) {
        Some(value) if value.starts_with(['“', '”', '‘', '’']) => ". Use straight quotes (\"), not curly ones",
        _ if line.contains(NO_BREAK_SPACES) => ". The line has a no-break space; type it again",
        _ => "",
    }
}
