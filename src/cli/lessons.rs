//! `hexarium lessons`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::link::{Site, print_link};
use super::{console, signals};
use crate::course::{Lesson, UNITS};
use crate::error::{Error, Result};
use crate::files::{Disk, lesson_address, link_in};
use crate::study::experiment::Findings;

/// Lists the built-in lessons, or prints one to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexarium lessons
  hexarium lessons random --open             Do one in the window
  hexarium lessons random > mine.toml        Start a lesson of your own
  hexarium lessons mine.toml --measure       See what its measurements give
  hexarium mine.toml                         Try it in the window
  hexarium link mine.toml                    Share it")]
pub(super) struct Args {
    /// A built-in lesson's name, a lesson's file, or a link to a lesson
    name: Option<PathBuf>,
    /// Runs the lesson's measurements, and prints their tables
    #[arg(long, requires = "name", conflicts_with = "link")]
    measure: bool,
    /// Opens the lesson in the window
    #[arg(long, requires = "name", conflicts_with_all = ["link", "measure", "json"])]
    open: bool,
    /// Prints links that open the lessons in a browser
    #[arg(long)]
    link: bool,
    /// Prints the digest of the lesson's file, by which `hexarium verify` lists a lesson that is not built in
    #[arg(long, requires = "name", conflicts_with_all = ["link", "measure", "json", "open"])]
    digest: bool,
    #[command(flatten)]
    site: Site,
    /// Prints each lesson's name, unit, title, about, question, link, digest and text as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let Some(name) = &self.name else { return self.list() };
        let lesson = find(name, &console::disk())?;
        if self.open {
            return super::window::open_lesson(lesson);
        }
        console::print(match (self.measure, self.json) {
            (true, true) => {
                console::json(&json!({ "measurements": measure(&lesson)?.iter().map(as_json).collect::<Value>() }))?
            }
            (true, false) => measure(&lesson)?.iter().map(as_text).collect::<Vec<_>>().join("\n\n"),
            (false, true) => console::json(&self.describe(&lesson))?,
            (false, false) if self.link => return print_link(&lesson_address(&lesson, &self.site.address())?),
            (false, false) if self.digest => lesson.digest(),
            (false, false) => lesson.text.trim_end().into(),
        })
    }

    fn list(&self) -> Result<()> {
        if self.json {
            let lessons: Value = Lesson::all_built_in().map(|(_, lesson)| self.describe(&lesson)).collect();
            return console::print(console::json(&json!({ "lessons": lessons }))?);
        }
        let row = |(name, lesson): (&str, Lesson)| {
            let last = if self.link { lesson_address(&lesson, &self.site.address())? } else { lesson.about };
            Ok(vec![name.into(), lesson.title, last])
        };
        console::print(console::table(&Lesson::all_built_in().map(row).collect::<Result<Vec<_>>>()?, &[0, 1, 2]))
    }

    fn describe(&self, lesson: &Lesson) -> Value {
        let Lesson { title, about, question, text, .. } = lesson;
        let (name, link) = (lesson.built_in_name(), lesson_address(lesson, &self.site.address()).ok());
        let unit = UNITS.iter().find(|(_, lessons)| lessons.iter().any(|lesson| Some(lesson.0) == name));
        json!({
            "name": name, "unit": unit.map(|unit| unit.0), "title": title, "about": about, "question": question,
            "link": link, "digest": lesson.digest(), "text": text,
        })
    }
}

pub(super) fn find(name: &Path, disk: &Disk) -> Result<Lesson> {
    if link_in(name).is_some() {
        return disk.lesson(name)?.ok_or_else(|| Error::input("this link holds a moment, not a lesson"));
    }
    match disk.source(name)? {
        Some(source) => Lesson::read(&source, |_| Ok(())),
        None if name.extension().is_some() => Err(Error::input(format!("there is no file {}", name.display()))),
        None => Lesson::built_in(&name.to_string_lossy()),
    }
}

/// Each measurement's title and findings. One that starts from the student's own moment is left out, with a warning.
fn measure(lesson: &Lesson) -> Result<Vec<(&str, Findings)>> {
    signals::exit_on_ctrl_c();
    let (bar, mut found) = (console::progress(lesson.measurements.len() as u64, "measurements"), Vec::new());
    for (number, one) in bar.wrap_iter((1..).zip(&lesson.measurements)) {
        match one.experiment.needs_present_moment() {
            true => console::warn(format_args!(
                "measurement {number} starts from the student's own moment, and is left out"
            )),
            false => found.push((&*one.title, one.experiment.conduct(&lesson.inputs(None), &())?)),
        }
    }
    Ok(found)
}

fn as_json((title, findings): &(&str, Findings)) -> Value {
    let row = |(number, row): (usize, &crate::study::experiment::Row)| {
        let figures =
            findings.figures.iter().map(|figure| (figure.name.clone(), json!(findings.get(number, &figure.name))));
        json!({ "label": row.label, "figures": Value::Object(figures.collect()) })
    };
    let rows: Value = findings.rows.iter().enumerate().map(row).collect();
    json!({ "title": title, "method": findings.method, "rows": rows, "commands": findings.commands })
}

fn as_text((title, findings): &(&str, Findings)) -> String {
    let table = console::table(&findings.table(), &[0]);
    let lines = [title, &*findings.method, &table, &findings.verdict]
        .into_iter()
        .chain(findings.warnings.iter().map(|text| &**text));
    let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
