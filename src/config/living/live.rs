//! The values of a living world, and how `--set`, the switches, Change props and the schedule change them.
//!
//! A [`World`] is an origin, and never changes. Here each change states the values anew and resolves them again, so
//! nothing that is derived can go stale. What critters already have, such as their brains, is stated too.

use crate::config::keys::critters::MAX_REGIONS;
use crate::config::text::names::checked_word;
use crate::config::text::source::Origin;
use crate::config::world::edit::{Applied, Author, Edit, GivenValue, Props, Switch, Switches};
use crate::config::world::stated::Stated;
use crate::config::{KeyTable, MAX_SEED, Path, ScheduledChange, Setting, Species, Value, World};
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct LiveValues {
    /// As the file, its schedule and the edits state them.
    stated: World,
    switches: Switches,
    /// `stated`, overruled by the switches; `None` if none is set.
    overruled: Option<World>,
}

impl LiveValues {
    pub fn new(origin: &World) -> Self {
        Self { stated: origin.clone(), switches: Switches::default(), overruled: None }
    }

    /// The values that a save has noted.
    pub fn restore(origin: &World, props: &Props, switches: Switches, seed: u64) -> Result<Self> {
        Self::overruling(origin.with_props(props)?.with_seed(seed), switches)
    }

    fn overruling(stated: World, switches: Switches) -> Result<Self> {
        let any = switches.set().next().is_some();
        let overruled = any.then(|| stated.restated(stated.stated.with_switches(switches))).transpose()?;
        Ok(Self { stated, switches, overruled })
    }

    /// The values in force, and the changes still to come.
    pub fn world(&self) -> &World {
        self.overruled.as_ref().unwrap_or(&self.stated)
    }

    /// As [`Self::world`], but for the switches.
    pub fn stated(&self) -> &World {
        &self.stated
    }

    pub fn switches(&self) -> Switches {
        self.switches
    }

    pub fn props(&self) -> Props {
        self.stated.props_for(&self.stated)
    }

    /// Takes off the schedule the next change that is due by this tick.
    #[inline]
    pub fn take_due(&mut self, tick: u64) -> Option<ScheduledChange> {
        self.stated.schedule().first().filter(|change| change.at <= tick)?;
        self.overruled.as_mut().and_then(World::pass_change);
        self.stated.pass_change()
    }

    /// The values after an edit. Those of cells and critters leave them as they are.
    pub fn edited(&self, edit: &Edit, author: Author) -> Result<(Self, Applied)> {
        let (mut stated, mut switches) = (self.stated.clone(), self.switches);
        match edit {
            Edit::Set(settings) if author == Author::User => return self.set_by_user(settings),
            Edit::Set(settings) => stated = stated.with_live_settings(settings, &Origin::default())?,
            Edit::Props(props) => stated = stated.with_props(props)?,
            Edit::AddRegion(name) => stated = stated.with_region(name)?,
            &Edit::Switch(switch, on) => switches.0[switch as usize] = Some(on),
            &Edit::Reseed(seed) if seed > MAX_SEED => {
                return Err(Error::input(format!("the seed is {seed}, over the limit of 2^53")));
            }
            &Edit::Reseed(seed) => stated = stated.with_seed(seed),
            _ => return Ok((self.clone(), Applied::default())),
        }
        Ok((Self::overruling(stated, switches)?, Applied::default()))
    }

    /// The values that critters have for themselves, which an edit sets for all of them. Props set only those that
    /// they change.
    pub fn given_by(&self, edit: &Edit) -> Vec<GivenValue> {
        let world = self.world();
        let mut owned = Vec::new();
        for (number, species) in world.species.iter().enumerate() {
            owned.extend(species.evolving().map(|(_, value)| (number, value.key.to_owned())));
        }
        match edit {
            Edit::Set(settings) => owned.retain(|(number, key)| {
                let mut paths = settings.iter().map(|setting| &setting.path);
                paths.any(|path| path.key.name == key && world.reaches(path, &world.species[*number]))
            }),
            Edit::Props(props) => {
                let Ok(later) = self.stated.with_props(props) else { return Vec::new() };
                owned.retain(|(number, key)| world.species[*number].get(key) != later.species[*number].get(key));
            }
            _ => owned.clear(),
        }
        owned
    }

    fn set_by_user(&self, settings: &[Setting]) -> Result<(Self, Applied)> {
        let (live, fixed): (Vec<Setting>, Vec<Setting>) =
            settings.iter().cloned().partition(|setting| setting.path.key.live);
        let (mut stated, mut switches) = (self.stated.clone(), self.switches);
        // Setting a switch's own key takes over from the switch. If it names one species, the others stay as switched.
        for (switch, on) in self.switches.set() {
            for Setting { path, .. } in
                live.iter().filter(|setting| setting.path.key.name == switch.key() && setting.path.gene.is_none())
            {
                if switches.0[switch as usize].take().is_some() && path.species.is_some() {
                    stated = stated.with_live_settings(&stated.switch_settings(switch, on), &Origin::default())?;
                }
            }
        }
        let mut stated = stated.with_live_settings(&live, &Origin::default())?;
        stated.check_schedule()?;
        let mut applied = Applied { waiting: Vec::new(), warnings: stated.undone(&live) };
        for Setting { path, value } in &fixed {
            match value {
                &Value::Whole(seed) if *path == Path::of(KeyTable::Top, "seed") => {
                    stated = stated.with_seed(seed as u64)
                }
                _ if stated.get(&stated.localise(path)?).as_ref() != Some(value) => {
                    applied.waiting.push(path.to_string())
                }
                _ => {}
            }
        }
        Ok((Self::overruling(stated, switches)?, applied))
    }
}

impl Stated {
    /// With each switch that is set stated once, for all species.
    fn with_switches(&self, switches: Switches) -> Self {
        let mut stated = self.clone();
        for (switch, on) in switches.set() {
            stated.values.retain(|path, _| path.key.name != switch.key());
            stated.values.insert(Path::of(KeyTable::Critters, switch.key()), (Value::Flag(on), Origin::default()));
        }
        stated
    }
}

/// These give the origin of a world that would start with the values of a living one.
impl World {
    fn switch_settings(&self, switch: Switch, on: bool) -> Vec<Setting> {
        let setting = |species| Setting { path: self.path_of(species, switch.key()), value: Value::Flag(on) };
        self.species.iter().map(setting).collect()
    }

    /// With the switches that are set stated for each species.
    pub(crate) fn with_switches(&self, switches: Switches) -> Result<Self> {
        self.with(&switches.set().flat_map(|(switch, on)| self.switch_settings(switch, on)).collect::<Vec<_>>())
    }

    /// With other values for live keys, and the same brains. Its schedule is not checked again.
    pub(crate) fn changed(&self, settings: &[Setting]) -> Result<Self> {
        self.with_live_settings(settings, &Origin::default())
    }

    pub(in crate::config) fn with_live_settings(&self, settings: &[Setting], origin: &Origin) -> Result<Self> {
        if let Some(fixed) = settings.iter().find(|setting| !setting.path.key.live) {
            return Err(origin.error(format!("{} cannot change in a living world", fixed.path)));
        }
        let mut stated = self.stated.clone();
        stated.set(settings, origin)?;
        for Setting { path, value } in settings.iter().filter(|setting| setting.path.key.name == "evolve") {
            let path = stated.localise(path)?;
            let reached = |species: &&Species| path.species.as_ref().is_none_or(|name| *name == species.name);
            if *value == Value::Flag(true) && !self.species.iter().filter(reached).any(Species::has_genome) {
                return Err(origin.error(format!(
                    "{path} cannot become true: only a genome evolves, and a brain never changes live"
                )));
            }
        }
        self.restated(stated)
    }

    /// With one more region, which has no cells.
    pub(crate) fn with_region(&self, name: &str) -> Result<Self> {
        if self.region_named(name).is_ok() {
            return Err(Error::input(format!("there is a region named {name} already")));
        }
        let mut stated = self.stated.clone();
        let name = checked_word(name, "region", stated.regions.len(), MAX_REGIONS).map_err(Error::input)?;
        stated.regions.insert(name, Origin::default());
        self.restated(stated)
    }

    /// With every live value, and its schedule, replaced, and the same brains.
    pub(crate) fn with_props(&self, props: &Props) -> Result<Self> {
        if !props.schedule.is_sorted_by_key(ScheduledChange::order) {
            return Err(Error::input("the changes are out of order"));
        }
        let mut stated = self.scheduled(props.schedule.clone()).stated;
        stated.values.retain(|path, _| !path.key.live);
        for Setting { path, value } in props.values.iter().filter(|setting| setting.path.key.live) {
            stated.values.insert(self.stated.localise(path)?, (value.clone(), Origin::default()));
        }
        let world = self.restated(stated)?;
        world.check_schedule()?;
        Ok(world)
    }
}
