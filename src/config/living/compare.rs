//! One world beside another: what can be taken over live, what differs, and what has to wait.

use crate::config::world::edit::{Edit, Props, ScheduledChange};
use crate::config::{KeyTable, Path, Setting, Species, World};

impl World {
    /// What `living` can take from this world. Species, foods and regions that this one lacks keep their values.
    pub(crate) fn props_for(&self, living: &Self) -> Props {
        let setting = |world: &Self, path: Path| Some(Setting { value: world.get(&path)?, path });
        let is_general = |path: &Path| path.key.live && !matches!(path.key.table, KeyTable::Critters | KeyTable::Breed);
        let known = |path: &Path| living.stated.localise(path).is_ok();
        let general = self.paths().filter(is_general).filter(known).filter(|path| self.is_worth_stating(path));
        let stated = self
            .stated
            .values
            .iter()
            .filter(|(path, _)| path.key.live && path.key.table == KeyTable::Critters && known(path));
        let strangers = living.species.iter().filter(|species| self.counterpart(species).is_none());
        let kept = strangers.flat_map(|species| {
            Species::KEYS.iter().filter(|key| key.live).map(|key| living.path_of(species, key.name))
        });
        let kept = kept.chain(living.paths().filter(is_general).filter(|path| self.stated.localise(path).is_err()));
        let kept = kept.filter(|path| living.is_worth_stating(path));
        let values = general
            .filter_map(|path| setting(self, path))
            .chain(stated.map(|(path, (value, _))| Setting { path: path.clone(), value: value.clone() }))
            .chain(kept.filter_map(|path| setting(living, path)));
        let schedule = self.schedule().iter().filter_map(|change| match &change.edit {
            Edit::Fill(fill) => living.brush(fill).is_ok().then(|| change.clone()),
            _ => {
                let settings: Vec<_> =
                    change.settings().iter().filter(|setting| known(&setting.path)).cloned().collect();
                (!settings.is_empty()).then(|| ScheduledChange { edit: Edit::Set(settings), ..change.clone() })
            }
        });
        Props { values: values.collect(), schedule: schedule.collect() }
    }

    fn counterpart(&self, species: &Species) -> Option<&Species> {
        self.species.iter().find(|own| crate::config::plain(&own.name) == crate::config::plain(&species.name))
    }

    /// What `file` says otherwise than this living world, and has to wait for a new one.
    pub(crate) fn waiting(&self, file: &Self) -> Vec<String> {
        let general =
            self.paths().filter(|path| !path.key.live && !matches!(path.key.table, KeyTable::Top | KeyTable::Critters));
        let mut waiting: Vec<String> =
            general.filter(|path| self.get(path) != file.get(path)).map(|path| path.to_string()).collect();
        for species in &self.species {
            let Some(theirs) = file.counterpart(species) else { continue };
            let differing =
                Species::KEYS.iter().filter(|key| !key.live && species.get(key.name) != theirs.get(key.name));
            waiting.extend(differing.map(|key| self.path_of(species, key.name).to_string()));
        }
        for (here, there) in [(self, file), (file, self)] {
            waiting.extend(
                here.species
                    .iter()
                    .filter(|species| there.counterpart(species).is_none())
                    .map(|species| format!("the species {}", species.name)),
            );
        }
        let named =
            |world: &Self| world.stated.foods.keys().chain(world.stated.regions.keys()).cloned().collect::<Vec<_>>();
        waiting.extend((named(self) != named(file)).then(|| "the foods and regions".into()));
        let has_more_genes = file.stated.forms.len() > self.stated.forms.len() || file.genes.len() > self.genes.len();
        waiting.extend(has_more_genes.then(|| "the new genes and forms".into()));
        waiting.extend((self.families_toml() != file.families_toml()).then(|| "[[family]]".into()));
        waiting.extend((self.places_toml() != file.places_toml()).then(|| "[[place]]".into()));
        waiting
    }

    /// The live values in which a later state of this world differs. What all species share is named once.
    pub(crate) fn differences(&self, later: &Self) -> Vec<Setting> {
        let mut differences = Vec::new();
        let general: std::collections::BTreeSet<Path> =
            self.general_paths().into_iter().chain(later.general_paths()).collect();
        for key in crate::config::keys().filter(|key| key.live) {
            let paths: Vec<Path> = match key.table {
                KeyTable::Critters => self.species.iter().map(|species| self.path_of(species, key.name)).collect(),
                _ => general.iter().filter(|path| Path::new(path.key) == Path::new(key)).cloned().collect(),
            };
            let changed = paths.iter().filter_map(|path| {
                Some(Setting {
                    value: later.get(path).filter(|value| Some(value) != self.get(path).as_ref())?,
                    path: path.clone(),
                })
            });
            let mut changed: Vec<Setting> = changed.collect();
            if key.table == KeyTable::Critters
                && changed.len() == paths.len()
                && changed.iter().all(|setting| setting.value == changed[0].value)
            {
                changed.truncate(1);
                changed[0].path.species = None;
            }
            differences.extend(changed);
        }
        let of_genes_and_steps = |world: &Self| {
            world
                .paths()
                .filter(|path| path.key.live && (path.gene.is_some() || path.item.is_some()))
                .collect::<Vec<_>>()
        };
        for path in std::collections::BTreeSet::from_iter([self, later].into_iter().flat_map(of_genes_and_steps)) {
            let value = later.get(&path).filter(|value| Some(value) != self.get(&path).as_ref());
            differences.extend(value.map(|value| Setting { path, value }));
        }
        differences
    }

    /// The same for the charts, with the seed but without the title.
    pub(crate) fn changes_in_words(&self, later: &Self) -> Vec<String> {
        let values = self.differences(later).into_iter().filter(|setting| setting.path.key.table != KeyTable::Top);
        let values = values.map(|Setting { path, value }| format!("{} = {}", path.label(), value.bare()));
        values.chain((self.seed() != later.seed()).then(|| format!("seed = {}", later.seed()))).collect()
    }

    /// One value of a species, as a mark on the charts.
    pub(crate) fn value_in_words(&self, species: usize, key: &str) -> Option<String> {
        let species = self.species.get(species)?;
        let value = species.get(key)?;
        Some(format!("{} = {}", self.path_of(species, key).label(), value.bare()))
    }

    /// For each of `settings` that a pending change will undo, a warning.
    pub(crate) fn undone(&self, settings: &[Setting]) -> Vec<String> {
        let reaches = |later: &Path, set: &Path| {
            let [later, set] = [later, set].map(|path| self.stated.localise(path).unwrap_or_else(|_| path.clone()));
            later == set || later.for_species(None) == set
        };
        let warning = |set: &Setting| {
            let mut pending =
                self.schedule().iter().flat_map(|change| change.settings().iter().map(|later| (change.at, later)));
            let (at, later) = pending.find(|(_, later)| reaches(&later.path, &set.path) && later.value != set.value)?;
            Some(format!("{set} holds only until tick {at}, when a [[change]] sets {later}"))
        };
        settings.iter().filter_map(warning).collect()
    }
}
