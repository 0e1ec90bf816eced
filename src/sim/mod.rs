//! The living world. No I/O and no clock; only this module names hecs.
//!
//! Start at `tick.rs`, and follow it into `rules/`. Each part below imports only from those before it.

mod luck;

mod event;

mod store;

mod rules;

mod order;

mod fast;

mod tick;

mod descent;
#[cfg(feature = "window")]
mod descent_transfer;

mod record;

mod notes;

mod run;

mod editing;
mod following;
mod inspect;
mod journal;
mod own_rules;
mod save;
mod summary;

#[cfg(test)]
mod tests;

pub use descent::families::{Families, Family, FamilySummary, Founder};
#[cfg(feature = "window")]
pub(crate) use descent::genealogy::Story;
pub(crate) use descent::genealogy::{Genealogy, Mutation};
pub(crate) use descent::tree_sequence::TreeSequence;
pub(crate) use descent::trees::Tree;
pub use event::{Cause, Event, Inheritance, Who};
pub use inspect::Critter;
pub(crate) use inspect::{Intention, Prospect};
pub(crate) use luck::{Phase, stream};
pub use own_rules::Paint;
pub(crate) use record::genes::GeneCount;
pub(crate) use record::heritages::{EATERS, HeritageCensus};
pub use record::history::{History, Point, Stage, Tally};
pub(crate) use record::scale::{Scale, Spacing};
pub(crate) use record::shares::Shares;
pub(crate) use record::{
    groups::GROUP_SAMPLE, variation::LARGE_GROUP, variation::SpeciesVariation, variation::Variation,
};
pub(crate) use rules::acting::Effect;
pub(crate) use run::ENGINE_REVISION;
pub use run::Run;
pub(crate) use store::Heritage;
pub(crate) use store::PackedThing;
#[cfg(feature = "window")]
pub(crate) use store::founding_bytes;
pub use store::{Census, Figures};
pub use summary::Trial;
pub use summary::{GeneSummary, LocalSummary, RegionSummary, SpeciesSummary, Summary};
