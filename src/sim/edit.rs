//! What a user does to a run. Each edit goes into the journal, as a value with its tick.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::brain::Genome;
use crate::config::{MAX_SEED, Path, Props, Setting, Table, Thing, Value, World};
use crate::error::{Error, Result};
use crate::hex::Cell;

/// The two switches that, once set, win over the file and its schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Switch {
    DecideRandomly,
    PerfectGenomes,
}

impl Switch {
    const ALL: [Self; 2] = [Self::DecideRandomly, Self::PerfectGenomes];

    fn key(self) -> &'static str {
        ["decide_randomly", "perfect_genomes"][self as usize]
    }

    /// The switch, stated for each species.
    fn settings(self, on: bool, world: &World) -> Vec<Setting> {
        world
            .species()
            .iter()
            .map(|species| Setting { path: world.path_of(species, self.key()), value: Value::Flag(on) })
            .collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Switches([Option<bool>; 2]);

impl Switches {
    fn set(self) -> impl Iterator<Item = (Switch, bool)> {
        Switch::ALL.into_iter().zip(self.0).filter_map(|(switch, on)| Some((switch, on?)))
    }

    pub fn edits(self) -> impl Iterator<Item = Edit> {
        self.set().map(|(switch, on)| Edit::Switch(switch, on))
    }

    pub fn overrule(self, world: &World) -> World {
        self.set().fold(world.clone(), |world, (switch, on)| world.overruled(switch.key(), on))
    }

    pub fn stated_in(self, file: &World) -> Result<World> {
        file.with(&self.set().flat_map(|(switch, on)| switch.settings(on, file)).collect::<Vec<_>>())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    /// Keys that cannot change live are left out, and named in [`Applied::waiting`].
    Set(Vec<Setting>),
    /// See [`Run::change_props`].
    Props(Props),
    Switch(Switch, bool),
    /// Goes on with other luck.
    Reseed(u64),
    /// `Thing::Empty` erases. No other brush paints over a critter.
    Paint {
        cells: Vec<Cell>,
        brush: Thing,
    },
    /// Moves a critter to an empty cell.
    Drag {
        from: Cell,
        to: Cell,
    },
    Genome {
        id: u64,
        genome: Genome,
    },
    /// The text of the world file that the next population starts from. The living world stays as it is.
    Draft(std::sync::Arc<super::Draft>),
}

/// An edit made at a tick, before that tick ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub tick: u64,
    pub edit: Edit,
}

/// What a user should be told after a change of values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// What cannot change in a living world, and was left as it is.
    pub waiting: Vec<String>,
    /// Values that a pending `[[change]]` will undo.
    pub warnings: Vec<String>,
}

impl Run {
    /// Changes values of the living world, each `KEY=VALUE` as for `--set`.
    ///
    /// # Errors
    /// If a key is unknown or reaches no species, or a value is not allowed. Then nothing changes.
    pub fn set<S: AsRef<str>>(&mut self, settings: impl IntoIterator<Item = S>) -> Result<Applied> {
        self.apply(Edit::Set(settings.into_iter().map(|text| Setting::parse(text.as_ref())).collect::<Result<_>>()?))
    }

    /// Change props: the living population takes on a world's values as scheduled for this tick,
    /// and the rest of its schedule. The seed stays.
    ///
    /// # Errors
    /// If those values do not suit the living world. Then nothing changes.
    pub fn change_props(&mut self, file: &World) -> Result<Applied> {
        if file.breed.is_some() {
            return Err(Error::input("a world that is bred by generations has no props for living critters"));
        }
        let file = file.at_tick(self.tick())?;
        self.apply(Edit::Props(file.props_for(&self.stated)))?;
        Ok(Applied { waiting: self.stated.waiting(&file), warnings: Vec::new() })
    }

    /// An edit that fails changes nothing.
    pub(crate) fn apply(&mut self, mut edit: Edit) -> Result<Applied> {
        let mut applied = Applied::default();
        match &mut edit {
            Edit::Set(settings) => applied = self.apply_settings(settings)?,
            Edit::Props(props) => self.adopt(self.stated.with_props(props)?),
            &mut Edit::Switch(switch, on) => {
                self.stated.changed(&switch.settings(on, &self.stated))?;
                self.switches.0[switch as usize] = Some(on);
                self.adopt(self.stated.clone());
            }
            &mut Edit::Reseed(seed) => self.reseed(seed)?,
            Edit::Paint { cells, brush } => self.paint(cells, *brush)?,
            &mut Edit::Drag { from, to } => {
                self.state.drag(from, to)?;
                self.history.mark(self.tick(), "moved a critter".into());
            }
            Edit::Genome { id, genome } => {
                self.state.give_genome(*id, genome)?;
                self.history.mark(self.tick(), format!("edited genome {id}"));
            }
            Edit::Draft(_) => {}
        }
        self.history.resume(&self.state.census);
        self.journal.push(Entry { tick: self.tick(), edit });
        Ok(applied)
    }

    /// Replays the entries of `journal` that are due now. It must begin with this run's own journal;
    /// call this before each step, and after the last.
    pub(crate) fn follow(&mut self, journal: &[Entry]) -> Result<()> {
        while let Some(entry) = journal.get(self.journal.len()).filter(|entry| entry.tick <= self.tick()) {
            self.apply(entry.edit.clone())?;
        }
        Ok(())
    }

    fn apply_settings(&mut self, settings: &[Setting]) -> Result<Applied> {
        let (live, fixed): (Vec<Setting>, Vec<Setting>) =
            settings.iter().cloned().partition(|setting| setting.path.key.live);
        let (mut stated, mut switches) = (self.stated.clone(), self.switches);
        // Setting a switch's own key takes over from the switch.
        for (switch, on) in self.switches.set() {
            for Setting { path, .. } in live.iter().filter(|setting| setting.path.key.name == switch.key()) {
                if switches.0[switch as usize].take().is_some() && path.species.is_some() {
                    stated = stated.changed(&switch.settings(on, &stated))?;
                }
            }
        }
        let stated = stated.changed(&live)?;
        stated.check_schedule()?;
        let mut applied = Applied { waiting: Vec::new(), warnings: stated.undone(&live) };
        let mut seed = self.seed();
        for Setting { path, value } in &fixed {
            match value {
                &Value::Whole(other) if *path == Path::of(Table::Top, "seed") => seed = other as u64,
                _ if stated.get(&stated.localise(path)?).as_ref() != Some(value) => {
                    applied.waiting.push(path.to_string())
                }
                _ => {}
            }
        }
        self.switches = switches;
        self.adopt(stated);
        self.reseed(seed)?;
        Ok(applied)
    }

    /// Takes on new values, and marks in the history those that differ.
    pub(super) fn adopt(&mut self, stated: World) {
        let world = self.switches.overrule(&stated);
        for Setting { path, value } in
            self.world.differences(&world).iter().filter(|setting| setting.path.key.table != Table::Top)
        {
            self.history.mark(self.state.tick, format!("{} = {}", path.label(), value.bare()));
        }
        self.state.adopt(&world);
        (self.stated, self.world) = (stated, world);
    }

    fn reseed(&mut self, seed: u64) -> Result<()> {
        if seed > MAX_SEED {
            return Err(Error::input(format!("the seed is {seed}, over the limit of 2^53")));
        } else if seed != self.seed() {
            (self.state.seed, self.stated, self.world) =
                (seed, self.stated.with_seed(seed), self.world.with_seed(seed));
            self.history.mark(self.tick(), format!("seed = {seed}"));
        }
        Ok(())
    }

    fn paint(&mut self, cells: &[Cell], brush: Thing) -> Result<()> {
        if let Some(outside) = cells.iter().find(|&&cell| !self.world.lattice().contains(cell)) {
            return Err(Error::input(format!("{outside} is outside the world")));
        } else if !Thing::all(self.world.blocks.colours, self.world.species()).any(|thing| thing == brush) {
            return Err(Error::input("this world has no such species or colour of block"));
        }
        self.state.paint(cells, brush, self.journal.len());
        let what = match brush {
            Thing::Empty => "erased".into(),
            Thing::Plant => "painted plants".into(),
            Thing::Wall => "painted walls".into(),
            Thing::Block(_) => "painted blocks".into(),
            Thing::Critter(species) => format!("painted {}", self.world.species()[usize::from(species)].name),
        };
        self.history.mark(self.tick(), what);
        Ok(())
    }
}
