//! `hexarium verify` on the pages that students have handed in.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::outputs::Outputs;
use super::{console, lessons, numbers};
use crate::config::MAX_FILE_BYTES;
use crate::error::{Error, Result};
use crate::files::{PageVerdict, Verifier, link_in, text_cell};
use crate::picture::graphics::export::one_line;

/// Course sites unpack a class's work into a folder for each student, or for each group and student.
const DEEPEST: usize = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "For a class's pages")]
pub(super) struct PageArgs {
    /// The lesson that was set, as a name, a file or a link. A page of any other is not verified
    #[arg(long, value_name = "LESSON")]
    lesson: Option<PathBuf>,
    /// Writes each page's name, prediction and conclusion as a row of one table; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The longest that one page may take
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = numbers::whole(1, 1_000_000))]
    seconds: u64,
}

impl PageArgs {
    pub fn are_given(&self) -> bool {
        self.lesson.is_some() || self.csv.is_some()
    }
}

#[derive(Serialize)]
struct Report {
    version: &'static str,
    verified: bool,
    pages: Vec<Page>,
    /// The folder's other files.
    skipped: Vec<String>,
}

#[derive(Serialize)]
struct Page {
    file: String,
    #[serde(flatten)]
    verdict: PageVerdict,
}

/// Whether `verify` takes this for pages, and not for a save.
pub(super) fn are_meant(path: &Path) -> bool {
    path.is_dir() || is_page(path) && link_in(path).is_none()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm"))
}

pub(super) fn verify(path: &Path, args: &PageArgs, as_json: bool) -> Result<()> {
    let name = |file: &Path| match file.strip_prefix(path) {
        Ok(within) if path.is_dir() => within.display().to_string(),
        _ => file.display().to_string(),
    };
    let (pages, others): (Vec<_>, Vec<_>) = files(path, DEEPEST)?.into_iter().partition(|file| is_page(file));
    if pages.is_empty() {
        return Err(Error::input(format!("{} holds no pages (.html) to verify", path.display())));
    }
    let disk = console::disk();
    let assigned = args.lesson.as_deref().map(|name| lessons::find(name, &disk)).transpose()?;
    if args.csv.as_deref().is_some_and(is_page) {
        return Err(Error::input("--csv: the ending .html is for pages, which are never overwritten"));
    }
    let mut outputs = Outputs::new(&disk);
    let csv = outputs.stream("--csv", args.csv.as_deref())?;
    let mut verifier = Verifier::new(Duration::from_secs(args.seconds), assigned);
    let bar = console::progress(pages.len() as u64, "pages");
    let verify = |file: &PathBuf| Page { file: name(file), verdict: verifier.verify(read(file)) };
    let pages: Vec<_> = bar.wrap_iter(pages.iter()).map(verify).collect();
    let failed = pages.iter().filter(|page| !page.verdict.verified).count();
    let skipped = others.iter().map(|file| name(file)).collect();
    let report = Report { version: env!("CARGO_PKG_VERSION"), verified: failed == 0, pages, skipped };
    csv.write(|out| report.write_csv(out));
    outputs.finish(&if as_json { console::json(&report)? } else { report.describe() })?;
    match failed {
        0 => Ok(()),
        _ => Err(Error::failure(format!("{failed} of {} pages could not be verified", report.pages.len()))),
    }
}

/// In the order of their names, without hidden ones, such as those that a Mac adds to an archive.
fn files(path: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let unreadable = |error| Error::input(format!("cannot read {}: {error}", path.display()));
    if !path.is_dir() || depth == 0 {
        return path.symlink_metadata().map(|_| vec![path.into()]).map_err(unreadable);
    }
    let mut entries: Vec<_> = path.read_dir().map_err(unreadable)?.flatten().collect();
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(|entry| entry.file_name());
    Ok(entries.iter().map(|entry| files(&entry.path(), depth - 1)).collect::<Result<Vec<_>>>()?.concat())
}

fn read(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(file).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    match read.map_err(|error| Error::input(format!("it cannot be read: {error}")))? {
        length if length > MAX_FILE_BYTES => Err(Error::input("it is over the limit of 16 MiB")),
        _ => Ok(encoding_rs::UTF_8.decode(&bytes).0.into()),
    }
}

fn in_words(verdict: &PageVerdict) -> String {
    let result = match &verdict.fault {
        Some(fault) => format!("NOT verified: {fault}"),
        None if verdict.missing.is_empty() => "verified".into(),
        None => format!("verified, but lacks: {}", verdict.missing.join(", ")),
    };
    verdict.notes.iter().fold(result, |result, note| format!("{result}; {note}"))
}

impl Report {
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Without this mark, Excel misreads names that are not in ASCII.
        out.write_all("\u{feff}".as_bytes())?;
        let mut table = csv::Writer::from_writer(out);
        let columns =
            "page,name,lesson,title,result,choice,prediction,observations,conclusion,conclusion_before_answer";
        table.write_record(columns.split(','))?;
        for Page { file, verdict } in &self.pages {
            let (answers, result) = (&verdict.answers, in_words(verdict));
            let [choice, before] =
                [&answers.choice, &answers.conclusion_before_answer].map(|it| it.clone().unwrap_or_default());
            let about = [file, &answers.name, &verdict.lesson, &verdict.title, &result];
            let words = [&choice, &answers.prediction, &answers.observations, &answers.conclusion, &before];
            table.write_record(about.into_iter().chain(words).map(|text| text_cell(text).into_owned()))?;
        }
        table.flush()
    }

    fn describe(&self) -> String {
        let row = |Page { file, verdict }: &Page| {
            let result = in_words(verdict);
            let counts = [verdict.moments, verdict.measurements].map(|count| count.to_string());
            let names = [file, &verdict.answers.name, &verdict.lesson].map(|text| one_line(text, 60));
            names.into_iter().chain(counts).chain([one_line(&result, 300)]).collect()
        };
        let headings = ["page", "student", "lesson", "moments", "measurements", "result"].map(String::from).into();
        let rows: Vec<Vec<String>> = [headings].into_iter().chain(self.pages.iter().map(row)).collect();
        let skipped =
            self.skipped.iter().map(|file| format!("\nSkipped, since it is no page: {}", one_line(file, 200)));
        let verified = self.pages.iter().filter(|page| page.verdict.verified).count();
        let (table, all) = (console::table(&rows, &[0, 1, 2, 5]), self.pages.len());
        format!("{table}\n{}\nVerified {verified} of {all} pages.", skipped.collect::<String>())
    }
}
