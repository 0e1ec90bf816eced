//! A text, the world that it gives, and what can be written into it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::differences::{settings_between, values_unlike};
use super::rewrite;
use crate::config::{Draft, Edit, KeyTable, MAX_FILE_BYTES, MAX_SEED, Path, Setting, Switch, Value, World};
use crate::error::{Error, Result};
use crate::hex::Drawing;
use crate::sim::Run;
use crate::window::platform::host;

#[derive(Clone)]
pub struct WorldText {
    pub text: String,
    /// What the text gives.
    pub world: World,
    /// Whether the text needs other files: a `base`, or a file of genomes.
    pub names_files: bool,
    /// Whether Reinitialize takes the text's seed. Otherwise that is the seed with which this run began.
    pub seed_chosen: bool,
    /// The keys that have been set by hand since the text was loaded.
    pub(super) by_hand: BTreeSet<String>,
    /// What was typed and not applied when the run was saved.
    pub typed: Option<String>,
    /// Why what has been painted is not in the text, if it is not.
    pub painting_fault: Option<Error>,
}

pub fn is_seed(path: &Path) -> bool {
    *path == Path::of(KeyTable::Top, "seed")
}

fn is_share(path: &Path) -> bool {
    path.gene.is_some() && path.item.is_some()
}

fn switch_key(switch: Switch) -> &'static str {
    match switch {
        Switch::DecideRandomly => "decide_randomly",
        Switch::PerfectGenomes => "perfect_genomes",
    }
}

/// Whether the toolbar has a switch for this key.
pub fn has_switch(path: &Path) -> bool {
    [Switch::DecideRandomly, Switch::PerfectGenomes].map(switch_key).contains(&path.key.name) && path.gene.is_none()
}

impl WorldText {
    /// A text as it was loaded, and the world that it gave.
    pub fn new(text: String, world: World) -> Self {
        let names_files = !text.parse::<World>().is_ok_and(|alone| alone.to_stored() == world.to_stored());
        Self { text, names_files, ..Self::of_world(world) }
    }

    pub(super) fn of_world(world: World) -> Self {
        let (text, by_hand) = (world.to_toml(), BTreeSet::new());
        Self { text, world, names_files: false, seed_chosen: false, by_hand, typed: None, painting_fault: None }
    }

    pub(super) fn of_draft(draft: &Draft) -> Result<Self> {
        let Draft { text, standalone, seed_chosen, by_hand, typed, .. } = draft.clone();
        let world = World::from_stored(standalone.as_ref().unwrap_or(&text))?;
        Ok(Self { text, world, names_files: standalone.is_some(), seed_chosen, by_hand, typed, painting_fault: None })
    }

    pub fn to_draft(&self) -> Draft {
        Draft {
            text: self.text.clone(),
            standalone: self.names_files.then(|| self.world.to_stored()),
            seed_chosen: self.seed_chosen,
            by_hand: self.by_hand.clone(),
            ..Draft::default()
        }
    }

    /// Makes this the text that a new `run` began with.
    pub fn begin(&self, run: &mut Run) -> Result<()> {
        run.apply(Edit::Draft(Arc::new(Draft { first: true, ..self.to_draft() }))).map(drop)
    }

    /// This text with the values that `edit` gives to the living world.
    pub fn after(&self, edit: &Edit) -> Result<Self> {
        match edit {
            Edit::Set(settings) => {
                let is_of_this_world = |path: &Path| !is_seed(path) && self.world.localise(path).is_ok();
                self.with(&settings.iter().filter(|set| is_of_this_world(&set.path)).cloned().collect::<Vec<_>>())
            }
            &Edit::Switch(switch, on) => {
                let paths = self.world.species().iter().map(|species| self.world.path_of(species, switch_key(switch)));
                self.with(&paths.map(|path| Setting { path, value: Value::Flag(on) }).collect::<Vec<_>>())
            }
            Edit::AddRegion(name) if self.world.region_named(name).is_err() => {
                let text = rewrite::with_table(&self.text, &["regions", name])?;
                Ok(Self { text, world: self.world.with_region(name)?, ..self.clone() })
            }
            // The window's own Change props is followed by a draft.
            Edit::Props(props) => Ok(Self::of_world(self.world.with_props(props)?)),
            _ => Ok(self.clone()),
        }
    }

    /// The edit that gives values to the `living` world or, if none of them can change there, to the next population.
    pub fn edit_that_sets(&self, settings: Vec<Setting>, living: &World) -> Result<Edit> {
        if settings.iter().all(|Setting { path, .. }| !path.key.live || living.localise(path).is_err()) {
            let mut text = self.with(&settings)?;
            host::check_limits(&text.world)?;
            text.seed_chosen |= settings.iter().any(|setting| is_seed(&setting.path));
            return Ok(Edit::Draft(Arc::new(text.to_draft())));
        }
        living.changed(&settings)?;
        let edit = Edit::Set(settings);
        self.after(&edit).map_err(|error| error.within("no new population could start with this"))?;
        Ok(edit)
    }

    /// This text with values set by hand.
    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        if settings.is_empty() {
            return Ok(self.clone());
        }
        let world = self.world.with(settings)?;
        // One allele's share changes those of the others.
        let is_rescaled = |path: &Path| {
            is_share(path) && settings.iter().any(|set| is_share(&set.path) && set.path.gene == path.gene)
        };
        let shares =
            world.paths().filter(is_rescaled).filter_map(|path| Some(Setting { value: world.get(&path)?, path }));
        let settings = &settings.iter().cloned().chain(shares).collect::<Vec<_>>();
        let mut changed = Self { text: rewrite::with_settings(&self.text, settings)?, world, ..self.clone() };
        changed.by_hand.extend(settings.iter().map(|setting| setting.path.to_string()));
        Ok(changed)
    }

    /// This text, changed as little as it takes to give `world`.
    pub fn changed_into(&self, world: &World) -> Self {
        let changed = settings_between(&self.world, world).and_then(|settings| self.with(&settings));
        let same = changed.ok().filter(|changed| changed.world.to_toml() == world.to_toml());
        same.unwrap_or_else(|| Self::of_world(world.clone()))
    }

    /// The text for where the files that it names are out of reach.
    pub fn standalone(&self) -> String {
        if self.names_files { self.world.to_toml() } else { self.text.clone() }
    }

    /// The values set by hand that differ from those of a file that gives `file`.
    pub fn set_by_hand(&self, file: &World) -> Vec<Setting> {
        let mut settings = values_unlike(&self.world, file);
        settings.retain(|setting| self.by_hand.contains(&setting.path.to_string()));
        settings
    }

    /// What takes the place of this text when another is `loaded`, which was made by editing `before`.
    ///
    /// Live values are the loaded ones. The seed, the switches and what waits for Reinitialize stay as
    /// they were set by hand, unless it is they that were edited.
    pub fn replaced_by(&self, loaded: Self, before: &World) -> Self {
        let is_untouched = |path: &Path| loaded.world.get(path) == before.get(path);
        let mut staying = self.set_by_hand(&loaded.world);
        staying.retain(|Setting { path, .. }| (!path.key.live || has_switch(path)) && is_untouched(path));
        let seed_chosen = self.seed_chosen || loaded.world.seed() != before.seed();
        // What no longer suits the world is left out.
        let one_by_one = || {
            let add = |text: Self, setting| text.with(std::slice::from_ref(setting)).unwrap_or(text);
            staying.iter().filter(|setting| setting.path.key.name != "map").fold(loaded.clone(), add)
        };
        Self { seed_chosen, ..loaded.with_same_counts(&staying).unwrap_or_else(|_| one_by_one()) }
    }

    /// As [`Self::with`], but a first map does not become the source of the counts that the text leaves out.
    pub(super) fn with_same_counts(&self, settings: &[Setting]) -> Result<Self> {
        let changed = self.with(settings)?;
        let mut counts = values_unlike(&self.world, &changed.world);
        let is_set = |path: &Path| settings.iter().any(|setting| setting.path == *path);
        counts.retain(|Setting { path, .. }| path.key.name == "count" && !is_set(path) && self.map().is_none());
        changed.with(&counts)
    }

    pub(super) fn map(&self) -> Option<Drawing> {
        let map = self.world.get(&Path::of(KeyTable::World, "map"))?;
        Drawing::parse(map.text().filter(|map| !map.trim().is_empty())?).ok()
    }

    pub(super) fn check_room_for_maps(&self, maps: usize) -> Result<()> {
        match 2 * maps * self.world.lattice().area() > MAX_FILE_BYTES {
            true => Err(Error::input("its map would be over the limit of 16 MiB for a world file")),
            false => Ok(()),
        }
    }

    /// The seed of the population after one with `seed`.
    pub fn next_seed(&self, seed: u64) -> u64 {
        if self.seed_chosen { self.world.seed() } else { (seed + 1) % (MAX_SEED + 1) }
    }

    /// Reinitialize: the run that follows `run`.
    pub fn next_run(&self, run: &Run) -> Result<Run> {
        let seed = self.next_seed(run.seed());
        let reseeded =
            self.with(&[Setting { path: Path::of(KeyTable::Top, "seed"), value: Value::Whole(seed as i64) }])?;
        // A switch goes on overruling the schedule, unless the text has been changed against it.
        let mut next = match values_unlike(&self.world, run.world()).iter().any(|setting| has_switch(&setting.path)) {
            true => Run::new(reseeded.world.clone())?,
            false if self.seed_chosen => run.restart(&reseeded.world, seed)?,
            false => run.reinitialize(&reseeded.world)?,
        };
        Self { seed_chosen: false, ..reseeded }.begin(&mut next)?;
        Ok(next)
    }
}

/// Where the genomes of a new population come from, if it has any.
pub fn founders_in_words(world: &World) -> Option<&'static str> {
    let species = || world.species().iter().filter(|species| species.has_genome());
    species().next().map(|_| match () {
        () if species().any(|species| species.perfect_genomes) => "with perfect genomes",
        () if species().any(|species| !species.genomes.is_empty()) => "seeded with the genomes in the world's text",
        () => "with random genomes",
    })
}
