//! The files that can be made of an experiment.

use std::io::{self, Write};

use super::Measurement;
use crate::files::{write_experiment_runs, write_findings};
use crate::report::experiment_page;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takeaway {
    Table,
    Runs,
    Report,
    /// The save that its commands name.
    Moment,
    /// The world file that its commands name.
    World,
    Ladder,
    /// The genomes of the frozen entrant with this place.
    Entrant(usize),
}

impl Takeaway {
    /// What follows the material's name in the name of its file, and the ending.
    pub fn name_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("-summary", "csv"),
            Self::Runs => ("-runs", "csv"),
            Self::Report => ("-experiment", "html"),
            Self::Moment => ("", "hexsave"),
            Self::World => ("", "toml"),
            Self::Ladder => ("-ladder", "toml"),
            Self::Entrant(_) => ("", "txt"),
        }
    }
}

impl Measurement {
    /// What a file is called, before what [`Takeaway::name_and_ending`] adds.
    pub fn file_stem(&self, takeaway: Takeaway) -> String {
        match takeaway {
            Takeaway::Entrant(place) => self.material.frozen_stem(place),
            _ => self.material.name.clone(),
        }
    }

    /// The names of its frozen entrants.
    pub fn frozen(&self) -> impl Iterator<Item = &str> {
        self.material.frozen.iter().map(|(name, _)| &**name)
    }

    pub fn offers(&self, takeaway: Takeaway) -> bool {
        let is_named = |file: &str| self.findings().commands.iter().any(|command| command.contains(file));
        match takeaway {
            Takeaway::Table | Takeaway::Runs | Takeaway::Report => self.findings().rows.iter().any(|row| row.runs > 0),
            Takeaway::Moment => self.material.now.is_some() && is_named(".hexsave"),
            Takeaway::World => is_named(&format!("{}.toml", self.material.name)),
            Takeaway::Ladder => self.findings().ladder.is_some(),
            Takeaway::Entrant(place) => place < self.material.frozen.len(),
        }
    }

    pub fn write(&self, takeaway: Takeaway, out: &mut dyn Write) -> io::Result<()> {
        let (findings, material) = (self.findings(), &self.material);
        let moment = material.now.as_ref().filter(|_| self.offers(Takeaway::Moment));
        match takeaway {
            Takeaway::Table => write_findings(out, findings),
            Takeaway::Runs => write_experiment_runs(out, findings, &self.logbook.runs()),
            Takeaway::Report => {
                out.write_all(experiment_page(moment.map_or(&material.world, |run| run.world()), findings).as_bytes())
            }
            Takeaway::Moment => moment.ok_or_else(|| io::Error::other("it has no moment to save"))?.write_save(out),
            Takeaway::World => out.write_all(material.world.to_toml().as_bytes()),
            Takeaway::Ladder => out.write_all(findings.ladder.as_deref().unwrap_or_default().as_bytes()),
            Takeaway::Entrant(place) => {
                let (_, pool) = material.frozen.get(place).ok_or_else(|| io::Error::other("it has no such entrant"))?;
                pool.specimens().iter().try_for_each(|specimen| writeln!(out, "{}", specimen.genome))
            }
        }
    }
}
