//! What can be done to a living world. A run's journal and a world's schedule both hold these edits.

use std::num::NonZeroU64;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::brain::TraitTable;
use crate::config::text::source::Origin;
use crate::config::{Attributes, Draft, EVOLVABLE, Ids, NamedGenotypes, Setting, Specimen, Thing};
use crate::hex::{Area, Cell};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    /// Keys that cannot change live are left out, and named in [`Applied::waiting`].
    Set(Vec<Setting>),
    /// Change props.
    Props(Props),
    Switch(Switch, bool),
    /// Goes on with other luck.
    Reseed(u64),
    /// `Thing::Empty` erases. No other brush paints over a critter.
    Paint {
        cells: Vec<Cell>,
        brush: Thing,
    },
    /// Puts cells into a region, or with `None` into none.
    PaintRegion {
        cells: Vec<Cell>,
        region: Option<u8>,
    },
    /// Paints a wall that closes: critters in its way are moved aside.
    Wall(Vec<Cell>),
    /// Adds a region of this name, with no cells yet.
    AddRegion(Arc<str>),
    Fill(Fill),
    Introduce(Arc<Introduction>),
    /// Paints founders of a species with some genotypes. Their other genes are those of any founder.
    PaintGenotypes {
        cells: Vec<Cell>,
        species: u8,
        genes: NamedGenotypes,
    },
    /// Takes the critter with this id as a hunter would, so that a fixed population is restocked.
    Catch(u64),
    /// Ends these lives, after which a fixed population is restocked.
    Remove(Arc<Ids>),
    /// Puts founders of a species on some cells.
    Add(Arc<(u8, Vec<Cell>, Attributes)>),
    Update(Arc<(Ids, Attributes)>),
    /// Moves a critter to an empty cell.
    Drag {
        from: Cell,
        to: Cell,
    },
    Genome {
        id: u64,
        genome: TraitTable,
    },
    /// A user's name for a taxon. The living world stays as it is.
    NameTaxon {
        taxon: u32,
        name: String,
    },
    /// The text of the world file that the next population starts from. The living world stays as it is.
    Draft(Arc<Draft>),
}

/// Paints an area, as a schedule does. It goes by name, so that it can be taken over from another world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fill {
    /// The name of a thing, or of a region.
    pub what: String,
    pub is_region: bool,
    /// Of blocks, from 1.
    pub colour: Option<u8>,
    pub area: Area,
}

/// Paints founders whose genomes are given, as from the freezer. It does not paint over a critter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Introduction {
    /// The name of the family that they found or join.
    pub family: String,
    pub species: u8,
    pub cells: Vec<Cell>,
    /// The cells take them in turn.
    pub specimens: Vec<Specimen>,
}

/// Who makes an edit. A switch wins over the schedule, but not over the user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    User,
    Schedule,
}

/// An edit that the user made at a tick, before that tick ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub tick: u64,
    pub edit: Edit,
    /// The evolving values that it gave to all the living. A replay gives just those, as the release that made it did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<GivenValue>,
    /// The name of the program's rule that made it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Arc<str>>,
}

/// The number of a species, and the key of a value that each of its critters has for itself.
pub(crate) type GivenValue = (usize, String);

/// An edit that a world file schedules for just before a tick runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredChange", into = "StoredChange")]
pub(crate) struct ScheduledChange {
    pub at: u64,
    /// It comes again after this many ticks.
    pub every: Option<u64>,
    pub edit: Edit,
    /// Whether a value that evolves is given to all the living too, or only to later founders.
    pub living: bool,
    pub(in crate::config) origin: Origin,
}

impl ScheduledChange {
    pub fn new(at: u64, set: Vec<Setting>) -> Self {
        Self { at, every: None, edit: Edit::Set(set), living: true, origin: Origin::default() }
    }

    /// The values that it sets.
    pub fn settings(&self) -> &[Setting] {
        if let Edit::Set(settings) = &self.edit { settings } else { &[] }
    }

    pub fn sets_evolvable(&self) -> bool {
        self.settings().iter().any(|setting| EVOLVABLE.iter().any(|value| value.key == setting.path.key.name))
    }
}

impl PartialEq for ScheduledChange {
    fn eq(&self, other: &Self) -> bool {
        (self.order(), &self.edit) == (other.order(), &other.edit)
    }
}

/// A [`ScheduledChange`] as saves hold it.
#[derive(Serialize, Deserialize)]
struct StoredChange {
    at: u64,
    set: Vec<Setting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    every: Option<NonZeroU64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    paint: Option<Fill>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    living: bool,
}

impl From<StoredChange> for ScheduledChange {
    fn from(stored: StoredChange) -> Self {
        let edit = stored.paint.map_or(Edit::Set(stored.set), Edit::Fill);
        let every = stored.every.map(|every| every.get().min(1 << 53));
        Self { at: stored.at.min(1 << 54), every, edit, living: stored.living, origin: Origin::default() }
    }
}

impl From<ScheduledChange> for StoredChange {
    fn from(change: ScheduledChange) -> Self {
        let paint = if let Edit::Fill(fill) = &change.edit { Some(fill.clone()) } else { None };
        let (every, living) = (change.every.and_then(NonZeroU64::new), change.living && change.sets_evolvable());
        Self { at: change.at, set: change.settings().into(), every, paint, living }
    }
}

/// All of a world that can change live. It is what Change props takes from a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Props {
    pub(in crate::config) values: Vec<Setting>,
    pub(in crate::config) schedule: Vec<ScheduledChange>,
}

/// The two switches that, once set, win over the file and its schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Switch {
    DecideRandomly,
    PerfectGenomes,
}

impl Switch {
    const ALL: [Self; 2] = [Self::DecideRandomly, Self::PerfectGenomes];

    pub fn key(self) -> &'static str {
        ["decide_randomly", "perfect_genomes"][self as usize]
    }
}

/// By switch; `None` until it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Switches(pub(in crate::config) [Option<bool>; 2]);

impl Switches {
    /// Those that are set.
    pub fn set(self) -> impl Iterator<Item = (Switch, bool)> {
        Switch::ALL.into_iter().zip(self.0).filter_map(|(switch, on)| Some((switch, on?)))
    }
}

/// What a user should be told after a change of values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "some values may have been left as they were"]
pub struct Applied {
    /// What cannot change in a living world, and was left as it is.
    pub waiting: Vec<String>,
    /// Values that a pending `[[change]]` will undo.
    pub warnings: Vec<String>,
}
