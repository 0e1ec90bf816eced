//! The files that can be made of an experiment.

use std::io::{self, Write};

use super::measurement::Measurement;
use crate::files::{write_experiment_runs, write_findings};
use crate::report::experiment_page;
use crate::study::inputs::{Held, Input, NOW, START};
use crate::study::sample::Sample;
use crate::window::export::ExperimentFile;

impl Measurement {
    /// What a file is called, before what [`ExperimentFile::name_and_ending`] adds.
    pub fn file_stem(&self, file: ExperimentFile) -> String {
        match file {
            ExperimentFile::Entrant(place) => {
                self.frozen().nth(place).map_or("", |(file, _)| file.trim_end_matches(".txt"))
            }
            _ => &self.work.inputs().stem,
        }
        .into()
    }

    /// The file and the genomes of each of its frozen entrants.
    pub fn frozen(&self) -> impl Iterator<Item = (&str, &Sample)> {
        self.work.inputs().held.iter().filter_map(|held| match &held.input {
            Input::Genomes(sample) => Some((&*held.argument, sample)),
            _ => None,
        })
    }

    /// The input of that name, if a command names its file.
    fn file(&self, name: &str) -> Option<&Held<'static>> {
        let is_named = |file: &str| self.findings().commands.iter().any(|command| command.contains(file));
        self.work.inputs().get(name).filter(|held| {
            [".toml", ".hexsave"].iter().any(|ending| held.argument.ends_with(ending) && is_named(ending))
        })
    }

    pub fn offers(&self, file: ExperimentFile) -> bool {
        match file {
            ExperimentFile::Table | ExperimentFile::Runs | ExperimentFile::Report => {
                self.findings().rows.iter().any(|row| row.runs > 0)
            }
            ExperimentFile::Moment => self.file(NOW).is_some(),
            ExperimentFile::World => self.file(START).is_some(),
            ExperimentFile::Ladder => self.findings().ladder.is_some(),
            ExperimentFile::Entrant(place) => place < self.frozen().count(),
        }
    }

    pub fn write(&self, file: ExperimentFile, out: &mut dyn Write) -> io::Result<()> {
        let (findings, missing) = (self.findings(), || io::Error::other("this experiment has no such file"));
        let input = |name| self.work.inputs().get(name).map(|held| &held.input).ok_or_else(missing);
        let world = |name| input(name)?.world().map_err(io::Error::other);
        match file {
            ExperimentFile::Table => write_findings(out, findings),
            ExperimentFile::Runs => write_experiment_runs(out, &self.work.lines()),
            ExperimentFile::Report => {
                let world = world(if self.offers(ExperimentFile::Moment) { NOW } else { START })?;
                out.write_all(experiment_page(world, findings).as_bytes())
            }
            ExperimentFile::Moment => input(NOW)?.saved_run().map_err(io::Error::other)?.write_save(out),
            ExperimentFile::World => out.write_all(world(START)?.to_toml().as_bytes()),
            ExperimentFile::Ladder => out.write_all(findings.ladder.as_deref().unwrap_or_default().as_bytes()),
            ExperimentFile::Entrant(place) => self.frozen().nth(place).ok_or_else(missing)?.1.write(out).map(drop),
        }
    }
}
