//! World text to checked values. Files are reached only through a [`Loader`].
//!
//! `reading` turns a file and its bases into what is stated. `resolving` fills in the defaults and holds the keys
//! against each other, which gives a [`World`]. `living` changes the values of a world that is running.

#[macro_use]
mod keys;
mod living;
mod printing;
mod reading;
mod resolving;
mod text;
mod world;

pub(crate) use keys::board;
pub(crate) use keys::breed::{Breed, Encoding, ParentSelection, PegLattice, TaskName};
pub(crate) use keys::critters::{
    Blocks, Extent, MAX_COLOURS, MAX_FOODS, MAX_SEED, MAX_SPECIES, Plants, Population, Region, Replace, Species,
};
pub(crate) use keys::declare::{Key, KeyTable};
pub(crate) use keys::evolvable::{EVOLVABLE, Evolvable, StepKind, evolved_value};
pub(crate) use keys::index::keys;
pub(crate) use keys::own_values::{CritterValues, OwnValues};
pub(crate) use keys::path::{Path, Setting};
pub(crate) use keys::specimen::{NamedGenotypes, Specimen};
pub(crate) use keys::value::{Value, ValueKind};
pub(crate) use living::live::LiveValues;
pub(crate) use living::schedule::ScheduledPaint;
pub(crate) use reading::built_in::{BUILT_IN, built_in_text};
pub(crate) use reading::loader::{Loader, NoFiles};
pub(crate) use reading::reader::genomes_in;
pub(crate) use text::names::{NO_BREAK_SPACES, advice, excerpt, nearest, plain};
pub(crate) use text::source::{MAX_FILE_BYTES, SAVE_MAGIC, Source};
pub use world::batch::Attributes;
pub(crate) use world::batch::Ids;
pub use world::checked::World;
pub(crate) use world::draft::Draft;
pub use world::edit::Applied;
pub(crate) use world::edit::{
    Author, Edit, Entry, Fill, GivenValue, Introduction, Props, ScheduledChange, Switch, Switches,
};
pub(crate) use world::families::{FoundingFamily, MAX_FAMILIES, StatedFamily, Stock};
pub(crate) use world::genes::{Allele, Form, FormValue, Gene, Genotype, GivenGenotypes};
pub use world::genes::{Genotypes, Sex};
pub(crate) use world::layout::Place;
pub(crate) use world::regions::Growth;
pub use world::thing::Thing;
pub(crate) use world::variants::Variants;
