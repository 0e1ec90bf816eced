//! How the window first shows a world. None of it bears on a run.

use std::sync::Arc;

use crate::config::ValueKind;
use crate::hex::Area;

const COLOURINGS: &[&str] = &["species", "family", "strength", "age", "kinship", "group", "form", "genotype"];
#[rustfmt::skip]
const CHARTS: &[&str] = &[
    "usual", "strength", "meals", "births", "plants", "populations", "cycle", "heredity", "piles", "groups", "diet",
    "regions", "fst", "families", "founders", "alleles", "genotypes", "forms", "males", "eaters", "cloud", "distribution",
];

table! {
    Opening in Opening {
        /// Ticks a second, to the slider's nearest step. Over 10,000 is as fast as it goes.
        fixed speed: u32 = 10, ValueKind::whole(1, 1_000_000), extra;
        /// The cells to zoom in on. `[]` is the whole world.
        fixed view: Option<Area> = None, ValueKind::Area, extra;
        /// What critters' colours stand for.
        fixed colouring: Arc<str> = "species".into(), ValueKind::ChoiceOrEvolvable(COLOURINGS), extra;
        /// The chart that is shown first. If this world has no such chart, the usual one is shown.
        fixed chart: Arc<str> = "usual".into(), ValueKind::ChoiceOrEvolvable(CHARTS), extra;
    }
}
