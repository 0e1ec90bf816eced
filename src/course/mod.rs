//! A lesson: a question, a world to try it in, and the experiments that answer it. It is read from a file.

mod built_in;
#[cfg(test)]
mod claims;
#[cfg(test)]
mod tests;
mod work;

use serde::Deserialize;
use toml::Spanned;

pub use self::work::{Answers, Evidence, KeptMoment, MeasurementResult};
use crate::config::{NO_BREAK_SPACES, NoFiles, Setting, Source, World, built_in_text};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::experiment::{Experiment, Material};
use crate::study::pacer::Pacer;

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
    pub steps: Vec<Step>,
    pub measurements: Vec<LessonMeasurement>,
    /// What her conclusion should speak of.
    pub conclude: String,
    /// She may read it once she has written her conclusion.
    pub answer: String,
}

/// Something to do. With any key besides `text`, it has a button that does it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: String,
    /// Whether it begins with a new population in the lesson's world.
    #[serde(default)]
    pub restart: bool,
    /// As `--set`: for the new population, or else for the living one.
    #[serde(default)]
    pub set: Vec<String>,
    /// The world then runs for so long, and pauses.
    pub ticks: Option<u64>,
}

#[derive(Clone)]
pub struct LessonMeasurement {
    pub title: String,
    pub experiment: Experiment,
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
    /// Each has a `title`, and the keys of an [`Experiment`].
    #[serde(default)]
    measurement: Vec<Spanned<toml::Table>>,
    conclude: Option<String>,
    #[serde(default)]
    answer: String,
}

impl Step {
    pub fn has_action(&self) -> bool {
        self.restart || !self.set.is_empty() || self.ticks.is_some()
    }

    pub fn settings(&self, world: &World) -> Result<Vec<Setting>> {
        self.set.iter().map(|text| world.setting(text)).collect()
    }

    fn check(&self, world: &World) -> Result<()> {
        let settings = self.settings(world)?;
        match settings.iter().find(|setting| !self.restart && !setting.path.key.live) {
            Some(fixed) => {
                Err(Error::input(format!("{} cannot change in a living world; add restart = true", fixed.path)))
            }
            None => world.with(&settings).map(drop),
        }
    }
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
    /// Whether a file is meant as a lesson and not as a world, be it a sound one or not.
    pub fn is_meant(text: &str) -> bool {
        let is_sign = |line: &str| {
            let name = line.split(['=', '#']).next().unwrap_or_default().trim();
            matches!(name, "question" | "[[step]]" | "[[measurement]]")
        };
        // Such a line may also stand within a world's `about`.
        let has_key =
            |table: toml::Table| ["question", "step", "measurement"].iter().any(|key| table.contains_key(*key));
        text.lines().any(is_sign) && text.parse().map_or(true, has_key)
    }

    /// Reads a lesson and finds what is wrong with it, without running a tick. `allow` may refuse any of its worlds.
    pub fn read(source: &Source, allow: impl Fn(&World) -> Result<()>) -> Result<Self> {
        let text = &source.text;
        if text.len() > MOST_MIB << 20 {
            return Err(Error::input(format!("{} is over the limit of {MOST_MIB} MiB for a lesson", source.name)));
        }
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let place = |offset: usize| format!("{}, line {}", source.name, line(offset));
        let file: LessonFile = toml::from_str(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let advice = typing_advice(text.lines().nth(line(offset) - 1).unwrap_or_default());
            Error::input(format!("{:.300}{advice}", error.message())).within(place(offset))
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
                let material = match one.experiment.needs_present_moment() {
                    true => Material::of_run(Run::new(world.clone())?),
                    false => Material::of_world(world.clone()),
                };
                drop(one.experiment.begin(&material, Pacer::stepwise(), &allow)?);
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
            steps: file.step.into_iter().map(step).collect::<Result<_>>()?,
            measurements: file.measurement.into_iter().map(measurement).collect::<Result<_>>()?,
            conclude: file.conclude.as_deref().unwrap_or("What do you conclude, and from which figures?").trim().into(),
            answer: file.answer.trim().into(),
            world,
        })
    }

    /// What a measurement is done on. `moment` is the student's own, for one that needs it.
    pub fn material(&self, moment: Option<Run>) -> Material {
        moment.map_or_else(|| Material::of_world(self.world.clone()), Material::of_run)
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

/// For a line that cannot be read, and has what comes along from a word processor.
fn typing_advice(line: &str) -> &'static str {
    match line.split_once('=').map(|(_, value)| value.trim_start_matches([' ', '['])) {
        Some(value) if value.starts_with(['“', '”', '‘', '’']) => ". Use straight quotes (\"), not curly ones",
        _ if line.contains(NO_BREAK_SPACES) => ". The line has a no-break space; type it again",
        _ => "",
    }
}
