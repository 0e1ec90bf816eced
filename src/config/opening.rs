//! How the window first shows a world. None of it bears on a run.

use std::sync::Arc;

use super::{Table, ValueKind, World};
use crate::hex::Area;

const COLOURINGS: &[&str] = &["species", "family", "strength", "age", "kinship", "group", "sight", "mutation_rate"];
const CHARTS: &[&str] = &[
    "usual",
    "strength",
    "meals",
    "births",
    "plants",
    "populations",
    "cycle",
    "heredity",
    "piles",
    "groups",
    "diet",
    "sight",
    "mutation_rate",
    "regions",
    "fst",
    "families",
    "founders",
];

table! {
    Opening in Opening {
        /// Ticks a second, to the slider's nearest step. Over 10,000 is as fast as it goes.
        fixed speed: u32 = 10, ValueKind::whole(1, 1_000_000), extra;
        /// The cells to zoom in on. `[]` is the whole world.
        fixed view: Option<Area> = None, ValueKind::Area, extra;
        /// What critters' colours stand for.
        fixed colouring: Arc<str> = "species".into(), ValueKind::Choice(COLOURINGS), extra;
        /// The chart. One that this world lacks gives way to the usual one.
        fixed chart: Arc<str> = "usual".into(), ValueKind::Choice(CHARTS), extra;
    }
}

impl World {
    pub(crate) fn opening(&self) -> &Opening {
        &self.opening
    }

    /// For telling whether two worlds are the same to a simulation.
    pub(crate) fn without_opening(mut self) -> Self {
        self.stated.values.retain(|path, _| path.key.table != Table::Opening);
        Self { opening: Opening::default(), ..self }
    }
}
