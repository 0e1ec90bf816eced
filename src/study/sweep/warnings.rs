//! What a sweep was asked for, but will not do as it may seem to.

use super::subject::{Subject, SweepPlan};
use crate::config::{Path, Setting, World};
use crate::error::{Error, Result};

/// The worlds of this many combinations are searched for unused genomes.
const COMBINATIONS_CHECKED: usize = 100;

impl SweepPlan {
    /// Refuses a key that `--set` gives one value, and the sweep several.
    pub fn check_settings(&self, set: &[Setting]) -> Result<()> {
        let mut paths = set.iter().filter_map(|setting| self.world().localise(&setting.path).ok());
        match paths.find_map(|path| self.varied().find(|(_, varied)| **varied == path)) {
            Some((flag, path)) => Err(Error::input(format!("{path} has both a --set and a {flag}; leave one out"))),
            None => Ok(()),
        }
    }

    /// `set` has the settings of `--set`, which the subject already has.
    pub fn warnings(&self, set: &[Setting]) -> Vec<String> {
        let undone = |setting| self.world().undone(std::slice::from_ref(setting)).pop();
        let mut warnings: Vec<_> = self.settings.iter().filter_map(|values| values.iter().find_map(undone)).collect();
        let paths = set.iter().map(|setting| ("--set", &setting.path)).chain(self.varied());
        warnings
            .extend(paths.filter_map(|(flag, path)| {
                Some(format!("{flag} {path} has no effect: {}", self.why_no_effect(path)?))
            }));
        if let (Subject::Forks(runs), None) = (&self.subject, &self.design().rule) {
            warnings.extend(runs.iter().find_map(|run| run.missing_rule_warning()));
        }
        if let Subject::World(_) = self.subject {
            warnings.extend(self.learning_in_place_of_a_control());
            let mut founding = self.worlds().take(COMBINATIONS_CHECKED).map(|world| world.founding_warnings());
            warnings.extend(founding.find(|found| !found.is_empty()).unwrap_or_default());
        }
        warnings
    }

    /// Each varied key, with the option that names it.
    fn varied(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        self.settings.iter().enumerate().map(|(axis, values)| (self.design().flag(axis), &values[0].path))
    }

    /// The world of each combination.
    pub fn worlds(&self) -> impl Iterator<Item = World> {
        (0..self.design().combinations()).filter_map(|combination| match &self.subject {
            Subject::World(world) => world.with(&self.settings(combination)).ok(),
            Subject::Forks(runs) => self.start_of(runs, combination).world().changed(&self.settings(combination)).ok(),
        })
    }

    /// A key has an effect if it has one in any combination.
    fn why_no_effect(&self, path: &Path) -> Option<String> {
        if path.key.name == "seed" {
            return Some("each run has a seed of --seeds".into());
        }
        let mut reasons =
            self.worlds().map(|world| world.why_no_effect(path, matches!(self.subject, Subject::Forks(_))));
        reasons.next()?.filter(|_| reasons.all(|why| why.is_some()))
    }

    /// Where no brain is stated, `evolve = false` makes learners.
    fn learning_in_place_of_a_control(&self) -> Option<String> {
        let (axis, values) =
            self.settings.iter().enumerate().find(|(_, values)| values[0].path.key.name == "evolve")?;
        let brains = |value: &Setting| {
            let mut settings = self.settings(0);
            settings[axis] = value.clone();
            let world = self.world().with(&settings).ok()?;
            Some(world.species().iter().map(|species| species.has_genome()).collect::<Vec<_>>())
        };
        let brain = Path::of(values[0].path.key.table, "brain").for_species(values[0].path.species.clone());
        (brains(&values[0]) != brains(values.iter().find(|other| **other != values[0])?)).then(|| {
            format!(
                "{} {} compares evolution with learning, since evolve = false makes learners; for a control that \
                 does neither, add --set {brain}=genome",
                self.design().flag(axis),
                values[0].path
            )
        })
    }
}
