//! What the runner tells the window: the size of the view, never of the world.

use super::change::Change;
use super::descent::{Descent, DescentWants};
use super::taxa::TaxaOptions;
use super::timeline::Abandoned;
use super::watch::Watch;
use crate::brain::TraitTable;
use crate::brain::habits::StatesMet;
use crate::config::{Entry, World};
use crate::error::Error;
use crate::files::Moment;
use crate::measure::living::Living;
use crate::measure::taxa::Chronicle;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::group_colours::GroupKey;
use crate::picture::map::scene::{Scene, Viewport};
use crate::picture::map::tint::Tint;
use crate::sim::{Census, History, Point, Run};
use crate::window::freezer::Frozen;
use crate::window::world_text::WorldText;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Above this many critters of a species, their strengths come as a histogram.
const MOST_BARS: u32 = 200;
const MOST_BINS: u32 = 25;

/// What the window wants to see.
#[derive(Clone, PartialEq)]
pub struct ViewOptions {
    pub view: Viewport,
    pub tint: Tint,
    pub palette: &'static Palette,
    pub strengths: bool,
    pub consensus: bool,
    /// Whether the open chart shows figures that a save may lack.
    pub needs_measures: bool,
    pub descent: DescentWants,
    pub taxa: TaxaOptions,
    /// The region whose consensus it is; `None` for the whole world.
    pub region: Option<usize>,
}

pub struct Frame {
    pub tick: u64,
    pub seed: u64,
    /// The values now.
    pub world: World,
    /// The world file of this moment.
    pub text: Arc<WorldText>,
    pub census: Census,
    pub matable: u32,
    /// How many there are of each food, plants first.
    pub foods: Vec<u32>,
    /// The critters in each region.
    pub regions: Vec<u32>,
    pub scene: Scene,
    /// While critters are coloured by group.
    pub groups: GroupKey,
    pub descent: Descent,
    /// While they are wanted: the species that have arisen, as far as they are known, or why they cannot be.
    pub taxa: Option<Result<Arc<Chronicle>, String>>,
    pub living: Living,
    /// How many of each kind the user has caught.
    pub catches: BTreeMap<String, u32>,
    pub starved: bool,
    pub starved_regions: Vec<usize>,
    pub blow_ups: Vec<String>,
    /// Only while nothing moves, since it takes a pass over everything.
    pub state_hash: Option<u64>,
    /// Ticks a second, as measured.
    pub rate: f64,
    /// Why it cannot be rewound, if it cannot.
    pub hindrance: Option<String>,
    pub is_replayable: bool,
    /// The furthest tick, and the charts up to it.
    pub latest: u64,
    pub history: History,
    pub old_futures: Vec<Arc<[Point]>>,
    /// The journal up to the furthest tick, and a number that goes up whenever it changes.
    pub journal: Arc<[Entry]>,
    pub revision: u64,
    pub abandoned: Arc<Vec<Abandoned>>,
    /// How many changes can be undone, one after another.
    pub undo_depth: usize,
    /// The last that the chart marks.
    pub last_marked_change: Option<Change>,
    pub can_redo: bool,
    /// The tick that it is winding to.
    pub goal: Option<u64>,
    /// Whether anything has happened that no save holds.
    pub unsaved: bool,
    pub bytes: u64,
    pub watches: Vec<Watch>,
    /// By species, if wanted.
    pub strengths: Vec<Strengths>,
    pub consensus: Vec<Option<TraitTable>>,
    /// By species, while any genome is shown.
    pub states_met: Vec<Arc<StatesMet>>,
    pub replies: Vec<Reply>,
}

/// What came of a command.
pub enum Reply {
    News(String),
    /// News of a change, which can be undone.
    Changed(String),
    /// News of an undo, which can be reversed.
    Undone(String),
    Warning(String),
    Failed(Error),
    /// A file has been written. Where there are later ticks, it comes with the one that it holds.
    Written(PathBuf, Option<u64>),
    /// It has paused of its own accord.
    Halted,
    Copy(Box<Run>),
    Moment(Result<Moment, Error>),
    /// A copy of the present moment, and the revision of the journal.
    Fork(Box<Run>, u64),
    Reinitialized(Box<Run>),
    Frozen(Frozen),
}

pub enum Strengths {
    Each(Vec<Bar>),
    /// How many have a strength in each span of `width`, from 0.
    Histogram {
        width: u32,
        counts: Vec<u32>,
    },
}

pub struct Bar {
    pub id: u64,
    pub strength: u32,
    pub matable: bool,
}

impl Strengths {
    pub fn of(run: &Run, species: usize) -> Self {
        let critters = run.critters_of(species);
        if run.census().species[species].population <= MOST_BARS {
            let bars = critters.map(|c| Bar { id: c.id, strength: c.strength, matable: c.matable });
            return Self::Each(bars.collect());
        }
        let cap = run.world().species()[species].cap() as u32;
        // A large body holds more.
        let cap = cap.max(run.census().species[species].max_strength);
        let width = cap.div_ceil(MOST_BINS);
        let mut counts = vec![0; cap.div_ceil(width) as usize];
        let last = counts.len() - 1;
        critters.for_each(|critter| counts[last.min((critter.strength / width) as usize)] += 1);
        Self::Histogram { width, counts }
    }
}
