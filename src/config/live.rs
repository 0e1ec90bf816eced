//! Changing the values of a living world: by `--set`, by its schedule, or by Change props.

use serde::{Deserialize, Serialize};

use super::source::Origin;
use super::{Change, Path, Setting, Species, Table, Value, World};
use crate::error::{Error, Result};

/// All of a world that can change live. It is what Change props takes from a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Props {
    values: Vec<Setting>,
    schedule: Vec<Change>,
}

impl World {
    /// This living world with other values for live keys. Its schedule is not checked again.
    pub(crate) fn changed(&self, settings: &[Setting]) -> Result<Self> {
        let mut world = self.clone();
        world.change(settings, &Origin::default())?;
        Ok(world)
    }

    fn change(&mut self, settings: &[Setting], origin: &Origin) -> Result<()> {
        if let Some(fixed) = settings.iter().find(|setting| !setting.path.key.live) {
            return Err(origin.error(format!("{} cannot change in a living world", fixed.path)));
        }
        self.stated.set(settings, origin)?;
        self.reread(|path| settings.iter().any(|setting| setting.path.key.name == path.key.name))?;
        for Setting { path, value } in settings.iter().filter(|setting| setting.path.key.name == "evolve") {
            let path = self.stated.localise(path)?;
            let reached = |species: &&Species| path.species.as_ref().is_none_or(|name| *name == species.name);
            if *value == Value::Flag(true) && !self.species.iter().filter(reached).any(Species::has_genome) {
                return Err(origin.error(format!(
                    "{path} cannot become true: only a genome evolves, and a brain never changes live"
                )));
            }
        }
        Ok(())
    }

    fn reread(&mut self, wanted: impl Fn(&Path) -> bool) -> Result<()> {
        self.read_stated(|path| path.key.live && wanted(path));
        self.species.iter_mut().for_each(|species| species.evolve &= species.has_genome());
        self.check()
    }

    /// Checks every stage that is still to come.
    pub(crate) fn check_schedule(&self) -> Result<()> {
        self.at_tick(u64::MAX).map(drop)
    }

    /// The world as scheduled for a tick, with only the later changes left in its schedule.
    pub(crate) fn at_tick(&self, tick: u64) -> Result<Self> {
        let mut world = self.clone();
        for change in self.schedule().iter().take_while(|change| change.at <= tick) {
            world.changes_passed += 1;
            world
                .change(&change.set, &change.origin)
                .map_err(|error| Error::input(format!("{error} (in the change at tick {})", change.at)))?;
        }
        Ok(world)
    }

    /// This living world with a flag of every species overruled, whatever is stated.
    pub(crate) fn overruled(mut self, key: &str, on: bool) -> Self {
        self.species.iter_mut().for_each(|species| species.set(key, &Value::Flag(on)));
        self
    }

    /// This world with another schedule, in order of ticks. See [`Self::check_schedule`].
    pub(crate) fn scheduled(&self, schedule: Vec<Change>) -> Self {
        let mut world = self.clone();
        (world.stated.changes, world.changes_passed) = (Some(schedule.into()), 0);
        world
    }

    /// What `living` can take from this world. Species that this one lacks keep their values.
    pub(crate) fn props_for(&self, living: &Self) -> Props {
        let setting = |world: &Self, path: Path| Some(Setting { value: world.get(&path)?, path });
        let general =
            self.paths().filter(|path| path.key.live && !matches!(path.key.table, Table::Critters | Table::Breed));
        let known = |path: &Path| living.stated.localise(path).is_ok();
        let stated = self
            .stated
            .values
            .iter()
            .filter(|(path, _)| path.key.live && path.key.table == Table::Critters && known(path));
        let strangers = living.species.iter().filter(|species| self.counterpart(species).is_none());
        let kept = strangers.flat_map(|species| {
            Species::KEYS.iter().filter(|key| key.live).map(|key| living.path_of(species, key.name))
        });
        let values = general
            .filter_map(|path| setting(self, path))
            .chain(stated.map(|(path, (value, _))| Setting { path: path.clone(), value: value.clone() }))
            .chain(kept.filter_map(|path| setting(living, path)));
        let schedule = self.schedule().iter().map(|change| Change {
            set: change.set.iter().filter(|setting| known(&setting.path)).cloned().collect(),
            ..change.clone()
        });
        Props { values: values.collect(), schedule: schedule.filter(|change| !change.set.is_empty()).collect() }
    }

    /// This living world with every live value, and its schedule, replaced.
    pub(crate) fn with_props(&self, props: &Props) -> Result<Self> {
        if !props.schedule.is_sorted_by(|a, b| a.at < b.at) {
            return Err(Error::input("the changes are out of order"));
        }
        let mut world = self.scheduled(props.schedule.clone());
        world.stated.values.retain(|path, _| !path.key.live);
        for key in Species::KEYS.iter().filter(|key| key.live) {
            world.species.iter_mut().for_each(|species| species.set(key.name, &(key.default)()));
        }
        for Setting { path, value } in props.values.iter().filter(|setting| setting.path.key.live) {
            world.stated.values.insert(self.stated.localise(path)?, (value.clone(), Origin::default()));
        }
        world.reread(|_| true)?;
        world.check_schedule()?;
        Ok(world)
    }

    fn counterpart(&self, species: &Species) -> Option<&Species> {
        self.species.iter().find(|own| super::plain(&own.name) == super::plain(&species.name))
    }

    /// What `file` says otherwise than this living world, and has to wait for a new one.
    pub(crate) fn waiting(&self, file: &Self) -> Vec<String> {
        let general =
            self.paths().filter(|path| !path.key.live && !matches!(path.key.table, Table::Top | Table::Critters));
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
        waiting.extend((self.places_toml() != file.places_toml()).then(|| "[[place]]".into()));
        waiting
    }

    /// The live values in which a later state of this world differs. What all species share is named once.
    pub(crate) fn differences(&self, later: &Self) -> Vec<Setting> {
        let mut differences = Vec::new();
        for key in super::keys().filter(|key| key.live) {
            let paths: Vec<Path> = match key.table {
                Table::Critters => self.species.iter().map(|species| self.path_of(species, key.name)).collect(),
                _ => vec![Path::new(key)],
            };
            let changed = paths.iter().filter_map(|path| {
                Some(Setting {
                    value: later.get(path).filter(|value| Some(value) != self.get(path).as_ref())?,
                    path: path.clone(),
                })
            });
            let mut changed: Vec<Setting> = changed.collect();
            if changed.len() == paths.len() && changed.iter().all(|setting| setting.value == changed[0].value) {
                changed.truncate(1);
                changed[0].path.species = None;
            }
            differences.extend(changed);
        }
        differences
    }

    /// For each of `settings` that a pending change will undo, a warning.
    pub(crate) fn undone(&self, settings: &[Setting]) -> Vec<String> {
        let reaches = |later: &Path, set: &Path| {
            let [later, set] = [later, set].map(|path| self.stated.localise(path).unwrap_or_else(|_| path.clone()));
            Path::new(later.key) == Path::new(set.key) && (set.species.is_none() || later.species == set.species)
        };
        let warning = |set: &Setting| {
            let mut pending =
                self.schedule().iter().flat_map(|change| change.set.iter().map(|later| (change.at, later)));
            let (at, later) = pending.find(|(_, later)| reaches(&later.path, &set.path) && later.value != set.value)?;
            Some(format!("{set} holds only until tick {at}, when a [[change]] sets {later}"))
        };
        settings.iter().filter_map(warning).collect()
    }
}
